//! What the passing of time does to a game: a clock runs out, an outage is credited to the clocks,
//! or a game that nobody joined is aborted.

use std::sync::Arc;

use crate::{
    api::{ErrorReason, game::Status},
    limits::BRIEF_STALL,
    matches::{Draft, FallbackLevel, Match, Millis, Refusal, Time},
    runtime::{heartbeat::Heartbeat, rules_runner, support::TimeSource},
    store::Access,
};

pub struct Timekeeper {
    heartbeat: Arc<Heartbeat>,
    time: TimeSource,
    waiting_timeout: Millis,
    access: Access,
    /// When this server started.
    started: Time,
}

impl Timekeeper {
    pub fn new(
        heartbeat: &Arc<Heartbeat>,
        time: &TimeSource,
        waiting_timeout: Millis,
        access: Access,
    ) -> Self {
        let started = time.now();
        Self { heartbeat: heartbeat.clone(), time: time.clone(), waiting_timeout, access, started }
    }

    pub fn now(&self) -> Time {
        self.time.now()
    }

    /// Whether time may have brought about events that the log does not have yet.
    pub fn is_overdue(&self, state: &Match, now: Time) -> bool {
        match state.status() {
            _ if self.access != Access::ReadWrite || !state.kind().has_rules() => false,
            Status::Waiting => state.create_time() + self.waiting_timeout <= now,
            _ => state.deadline().is_some_and(|deadline| {
                deadline <= now
                    || self.heartbeat.suspects_outage()
                    || self.outages_to_credit(state, now).is_some()
            }),
        }
    }

    /// Drafts those events, for a game that [`Self::is_overdue`].
    pub async fn overdue_events(&self, state: &Arc<Match>, now: Time) -> Result<Draft, Refusal> {
        let mut draft = Draft::new(state.clone(), now);
        if state.status() == Status::Waiting {
            draft.abort()?;
            return Ok(draft);
        }
        self.heartbeat.record_suspected_outage().await?;
        if let Some((credit, ended)) = self.time_lost(state, now) {
            // Dated after the outage, so that the outage is never credited again.
            draft = Draft::new(state.clone(), now.max(ended));
            draft.credit(credit)?;
        }
        // Judged at `now`, or recording a stall could use up the time that it gives back.
        if draft.state().deadline().is_none_or(|deadline| deadline > now.max(draft.state().time()))
        {
            return Ok(draft);
        }
        let levels = &[FallbackLevel::Full, FallbackLevel::NoSearch];
        // The rules may be busy, and the next seat's turn must not run while this waits for them.
        let time = self.time.clone();
        let time_out = move |draft: &mut Draft| {
            draft.advance_to(time.now());
            draft.time_out_seats()
        };
        match rules_runner::draft_with_fallbacks(&mut draft, levels, time_out).await {
            // The bot cannot make the late seat's move.
            Err(refusal) if refusal.is(ErrorReason::RulesFailed) => draft.abort().map(|()| draft),
            outcome => outcome.map(|()| draft),
        }
    }

    fn outages_to_credit(&self, state: &Match, now: Time) -> Option<(Millis, Time)> {
        let has_run_out = || state.deadline().is_some_and(|deadline| deadline <= now);
        let outages = self.heartbeat.time_lost_since(state.time());
        outages.filter(|&(lost, _)| lost >= BRIEF_STALL.into() || has_run_out())
    }

    /// The time for which nobody could move, and when that ended.
    fn time_lost(&self, state: &Match, now: Time) -> Option<(Millis, Time)> {
        let outages = self.outages_to_credit(state, now);
        let deadline = state.deadline()? + outages.map_or(Millis::ZERO, |(lost, _)| lost);
        if !state.kind().capabilities.is_on_every_server
            && deadline < self.started
            && state.time() < self.started
        {
            // Servers ran and let the deadline pass, so they lacked the rules. No record says
            // since when, so all the time since the last event is given back.
            return Some((self.started.since(state.time()), self.started));
        }
        outages
    }
}
