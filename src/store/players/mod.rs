//! Players: their accounts, external ids, suspensions and ratings.

mod accounts;
mod external_ids;
mod ratings;
mod suspensions;

pub(super) use accounts::owner_of;
pub use accounts::{Credential, CredentialHash, own_credential};
pub(super) use ratings::ladder_key;
