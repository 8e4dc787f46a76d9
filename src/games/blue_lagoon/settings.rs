//! What is fixed when a game is created.

use std::sync::Arc;

use super::{deal::Deal, map::Map};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Villages stay for the second phase, which spreads out from them.
    Standard,
    /// The board is cleared, and the second phase is played like the first.
    FreshStart,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Settings {
    pub map: Arc<Map>,
    pub variant: Variant,
    /// The deals that the creator fixed: none, exploration's, or both.
    pub deals: Vec<Deal>,
}

impl Settings {
    pub fn new(map: Arc<Map>, variant: Variant) -> Self {
        Self { map, variant, deals: Vec::new() }
    }
}
