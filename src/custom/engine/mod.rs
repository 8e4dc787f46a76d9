//! What runs an author's rules. A script and a game in Rust each have an [`Engine`].

mod checked;
mod random;
mod session;

pub use checked::CheckedRules;
pub use random::Random;
pub use session::{About, Engine, Fault, Parts, Purpose, Session, Start};
