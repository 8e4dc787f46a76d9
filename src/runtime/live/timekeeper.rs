//! What the passing of time does to a game: a clock runs out, a pause ends, an outage is credited
//! to the clocks, or a game that nobody joined is aborted.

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
            // An outage costs nobody time while the clocks stand still.
            _ if state.paused_until().is_some() => state.paused_until() <= Some(now),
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
        if let Some(until) = state.paused_until() {
            if state.is_paused_by_its_rules() && rules_runner::is_stuck(state, now).await? {
                return draft.abort().map(|()| draft);
            }
            // The clocks have run since then, however late that is noticed.
            draft = Draft::new(state.clone(), until);
            draft.resume()?;
        }
        self.heartbeat.record_suspected_outage().await?;
        let lost = self.time_lost(draft.state(), now);
        // Dated after the outage, so that the outage is never credited again.
        draft.advance_to(lost.map_or(now, |(_, ended)| now.max(ended)));
        lost.map_or(Ok(()), |(credit, _)| draft.credit(credit))?;
        // Judged at `now`, or recording a stall could use up the time that it gives back.
        if draft.state().deadline().is_some_and(|it| it <= now.max(draft.state().time())) {
            self.time_out(&mut draft, now).await?;
        }
        Ok(draft)
    }

    async fn time_out(&self, draft: &mut Draft, now: Time) -> Result<(), Refusal> {
        let is_for_phase = draft.state().phase_deadline().is_some();
        if !is_for_phase && rules_runner::is_stuck(draft.state(), now).await? {
            return draft.pause_for_upgrade();
        }
        let levels = &[FallbackLevel::Full, FallbackLevel::NoSearch];
        // The rules may be busy, and the next seat's turn must not run while this waits for them.
        let time = self.time.clone();
        let time_out = move |draft: &mut Draft| {
            draft.advance_to(time.now());
            draft.time_out()
        };
        match rules_runner::draft_with_fallbacks(draft, levels, time_out).await {
            Err(why) if why.is(ErrorReason::RulesFailed) && is_for_phase => {
                draft.pause_for_upgrade()
            }
            // The bot cannot make the late seat's move.
            Err(why) if why.is(ErrorReason::RulesFailed) => draft.abort(),
            outcome => outcome,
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
