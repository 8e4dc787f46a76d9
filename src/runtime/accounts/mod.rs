//! Players, their tokens and external ids, and their ratings.

mod caller;
mod identities;
mod profiles;
mod ratings;
mod sessions;

pub use caller::{Caller, player_not_found};
pub use identities::{Identities, hash_external_id};
pub use profiles::Profiles;
pub use ratings::Ratings;
pub use sessions::{Sessions, hash_subject, hash_token};
