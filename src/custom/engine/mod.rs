//! What runs an author's rules. A script and a game in Rust each have an [`Engine`].

mod checked;
mod move_key;
mod random;
mod session;

pub use checked::{CheckedRules, read_teams};
pub use move_key::{KeyHasher, MoveKey};
pub use random::Random;
pub use session::{About, CONTRACT, Engine, Fault, Parts, Purpose, Question, Session, Start};
