//! Pauses, in which the clocks stand still and moves may still be made.

use crate::{
    api::{self as pb, game::Status, proposal::Kind},
    limits::MAX_PAUSES,
    matches::{Refusal, Time, state::Match},
    rules::{MalformedEvent, Seat},
};

#[derive(Clone, Copy)]
pub struct Pause {
    until: Time,
    cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Agreement,
    Operator,
    RulesFailed,
    /// They had failed, and have worked since.
    RulesMended,
}

impl Match {
    pub fn paused_until(&self) -> Option<Time> {
        self.pause.filter(|_| self.status == Status::Playing).map(|pause| pause.until)
    }

    fn is_paused_by(&self, cause: Cause) -> bool {
        self.pause.is_some_and(|pause| pause.cause == cause)
    }

    /// Whether it waits for an upgrade, or did so when it ended.
    pub fn is_paused_by_its_rules(&self) -> bool {
        self.is_paused_by(Cause::RulesFailed)
    }

    pub(in crate::matches::state) fn is_paused_by_agreement(&self) -> bool {
        self.is_paused_by(Cause::Agreement)
    }

    pub(in crate::matches::state) fn has_mended_rules(&self) -> bool {
        self.is_paused_by(Cause::RulesMended)
    }

    /// The rules have made a move or an upgrade, which ends a pause that waited for that.
    pub(in crate::matches::state) fn note_rules_work(&mut self) {
        if let Some(pause) = self.pause.as_mut().filter(|it| it.cause == Cause::RulesFailed) {
            pause.cause = Cause::RulesMended;
        }
    }

    /// An audit leaves this out, since failing rules pause a game beyond it.
    pub(in crate::matches) fn check_pause_limit(&self) -> Result<(), Refusal> {
        if self.pauses >= MAX_PAUSES {
            return Err(Refusal::limit(format!(
                "the game has had the limit of {MAX_PAUSES} pauses"
            )));
        }
        Ok(())
    }

    /// `proposer` is set if the players have agreed it.
    pub(in crate::matches::state) fn begin_pause(
        &mut self,
        proposer: Option<Seat>,
        paused: &pb::event::Paused,
    ) -> Result<(), MalformedEvent> {
        let until = paused.until.as_ref().and_then(Time::read).ok_or("it has no valid end")?;
        let cause = match proposer {
            _ if paused.rules_failed => Cause::RulesFailed,
            Some(_) => Cause::Agreement,
            None => Cause::Operator,
        };
        if paused.rules_failed {
            // The turn in which no move worked costs no time.
            self.seat_states.iter_mut().for_each(|seat_state| seat_state.clock.forget_turn());
        }
        self.pauses += 1;
        self.set_pause(Some(Pause { until, cause }));
        Ok(())
    }

    pub(in crate::matches::state) fn set_pause(&mut self, pause: Option<Pause>) {
        (self.pause, self.declined) = (pause, Default::default());
        self.proposal.take_if(|proposal| matches!(proposal.kind, Kind::Pause | Kind::Resume));
    }
}
