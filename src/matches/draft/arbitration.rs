//! What an arbiter does: deciding a game, and adding time to a clock.

use super::Draft;
use crate::{
    api::{
        self as pb,
        event::{Kind as EventKind, TimeGiven},
    },
    matches::{Refusal, Who},
};

impl Draft {
    /// Ends the game with these ranks, by seat. No ranks abort it, also before its start.
    pub fn adjudicate(&mut self, ranks: &[u32]) -> Result<(), Refusal> {
        if self.state.is_finished() || !ranks.is_empty() {
            self.state.check_playing()?;
        }
        self.push_with_follow_ups(None, EventKind::Finished(self.state.adjudication(ranks)?))
    }

    /// `giver` is a player or the operator.
    pub fn give_time(&mut self, giver: &Who, request: &pb::GiveTimeRequest) -> Result<(), Refusal> {
        let seat = self.state.seat_numbered("seat", request.seat)?;
        if let Who::Player(giver) = giver {
            self.state.check_giver(giver, seat)?;
        }
        let time = self.state.check_gift(seat, &TimeGiven { time: request.time })?;
        self.state.check_gift_limit(giver, seat)?;
        self.push_with_follow_ups(
            Some(seat),
            EventKind::TimeGiven(TimeGiven { time: Some(time.into()) }),
        )
    }
}
