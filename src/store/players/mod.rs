//! Players: their accounts, devices, names, blocks, external ids, suspensions and ratings.

mod accounts;
mod blocks;
mod devices;
mod external_ids;
mod names;
mod ratings;
mod suspensions;

pub(super) use accounts::owner_of;
pub use accounts::{Credential, CredentialHash, own_credential};
pub use devices::StoredToken;
pub(super) use ratings::ladder_key;
