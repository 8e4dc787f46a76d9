//! The calls about players: their profiles, devices and blocks.

mod blocks;
mod devices;
mod export;
mod profile_calls;

use std::sync::Arc;

use rand::RngExt;

use super::{
    accounts::{Identities, Profiles, Sessions},
    lobby::Invitations,
    support::{Tasks, TimeSource},
};
use crate::{rules::Chance, store::Store};

/// The prefix lets secret scanners recognise a leaked token.
fn draw_token() -> String {
    format!("tl_{}", hex::encode(Chance::fresh().random::<[u8; 32]>()))
}

/// Each file of this module adds its calls to it.
pub struct Players {
    pub(super) store: Arc<Store>,
    pub(super) profiles: Arc<Profiles>,
    pub(super) sessions: Arc<Sessions>,
    pub(super) identities: Arc<Identities>,
    pub(super) invitations: Arc<Invitations>,
    pub(super) time: TimeSource,
    pub(super) tasks: Tasks,
}
