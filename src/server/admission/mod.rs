//! Who calls, whether they may, and whether there is capacity. `calls.rs` has each call's terms, and
//! `api.rs` applies them.

mod addresses;
mod api;
mod auth;
mod calls;
mod capacity;
mod deadline;
mod jwt;
mod meter;
mod quotas;
mod rates;
mod streams;
mod waiting;

pub use addresses::TrustedProxies;
pub use api::{Api, Policy, RequestBytes};
pub use calls::Call;
pub use capacity::weight_of;
pub use deadline::{Deadline, WithDeadlines};
pub use jwt::{Jwt, Verifier, invalid_token};
pub use meter::export_trouble_at_zero;
pub use quotas::Slots;
pub use streams::{Replies, read_heartbeat};
