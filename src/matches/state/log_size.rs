//! How long a log has grown. Only play counts, so that nothing else a seat does can end a game.

use prost::Message;

use super::Match;
use crate::{
    api::{self as pb, event::Kind as EventKind},
    limits::{MAX_EVENTS, MAX_LOG_BYTES},
};

#[derive(Clone, Copy, Default)]
pub struct LogSize {
    pub events: u32,
    pub bytes: u32,
}

impl LogSize {
    pub fn add(&mut self, events: usize, bytes: usize) {
        self.events = self.events.saturating_add(events as u32);
        self.bytes = self.bytes.saturating_add(bytes as u32);
    }

    /// Whether it has reached one `divisor`th of either limit.
    fn has_reached(self, divisor: u32) -> bool {
        self.events >= MAX_EVENTS / divisor || self.bytes >= MAX_LOG_BYTES as u32 / divisor
    }
}

impl pb::Event {
    /// Seating, proposals and changes to clocks do not count. They have bounds of their own.
    pub(crate) fn counts_toward_log_limits(&self) -> bool {
        !matches!(
            self.kind,
            Some(
                EventKind::Joined(_)
                    | EventKind::Left(_)
                    | EventKind::TimedOut(_)
                    | EventKind::Proposed(_)
                    | EventKind::Answered(_)
                    | EventKind::TakenBack(_)
                    | EventKind::TimeCredited(_)
                    | EventKind::TimeGiven(_)
            )
        )
    }
}

impl Match {
    pub(super) fn count_event(&mut self, event: &pb::Event) {
        if !self.kind().capabilities.always_ends && event.counts_toward_log_limits() {
            self.played.add(1, event.encoded_len());
        }
    }

    /// Whether a game has gone on for so long that it must be called off.
    pub(in crate::matches) fn has_outgrown_a_record(&self) -> bool {
        self.played.has_reached(1)
    }

    /// Moves that were taken back stay in the log, and may fill half of it.
    pub(in crate::matches) fn has_used_up_takebacks(&self) -> bool {
        self.taken_back.has_reached(2)
    }
}
