//! Pauses that nobody proposes: the operator's, and the wait for an upgrade of rules that fail.

use super::Draft;
use crate::{
    api::event::{self, Kind as EventKind},
    limits::{MAX_CLOCK_SPAN, PAUSE_FOR_UPGRADE},
    matches::{Millis, Refusal},
};

impl Draft {
    pub(super) fn paused(&self, length: Millis, rules_failed: bool) -> EventKind {
        EventKind::Paused(event::Paused { until: Some((self.now + length).into()), rules_failed })
    }

    /// The operator's pause, in place of any other. A length of 0 ends a pause.
    pub fn pause(&mut self, length: Option<&prost_types::Duration>) -> Result<(), Refusal> {
        let length = length.map_or(Some(Millis::ZERO), Millis::read);
        let length = length.filter(|&length| length <= MAX_CLOCK_SPAN.into()).ok_or_else(|| {
            Refusal::invalid("pause", "must be from zero to the limit of 365 days")
        })?;
        self.state.check_playing()?;
        if length == Millis::ZERO {
            return self.resume();
        }
        self.state.check_pause_limit()?;
        self.push_with_follow_ups(None, self.paused(length, self.state.is_paused_by_its_rules()))
    }

    pub fn pause_for_upgrade(&mut self) -> Result<(), Refusal> {
        self.push_with_follow_ups(None, self.paused(PAUSE_FOR_UPGRADE.into(), true))
    }

    /// Does nothing unless the game is paused.
    pub fn resume(&mut self) -> Result<(), Refusal> {
        if self.state.paused_until().is_none() {
            return Ok(());
        }
        self.push_with_follow_ups(None, EventKind::Resumed(event::Resumed {}))
    }
}
