//! When a seat may be given time, and by whom.

use crate::{
    api::event::TimeGiven,
    limits::{MAX_CLOCK_SPAN, MAX_GIFTS_BY_OPERATOR, MAX_GIFTS_BY_PLAYERS},
    matches::{Millis, PlayerId, Refusal, Who, state::Match},
    rules::Seat,
};

impl Match {
    /// Checks that a player may give this seat time. The operator may give it to any.
    pub(in crate::matches) fn check_giver(
        &self,
        giver: &PlayerId,
        to: Seat,
    ) -> Result<(), Refusal> {
        let own = self.seats_meant(self.seats_of(giver), None)?;
        self.check_playing()?;
        if own.contains(to) {
            Err(Refusal::not_allowed("time is given to another's seat, not to your own"))
        } else if self.is_rated() {
            Err(Refusal::not_allowed("in a rated game, only the operator gives time"))
        } else if self.tournament().is_some() {
            Err(Refusal::not_allowed("in a tournament, only the operator gives time"))
        } else if !own.iter().any(|seat| self.active().contains(seat)) {
            Err(Refusal::wrong_status("your seat is out of the game already"))
        } else {
            Ok(())
        }
    }

    /// An audit leaves this out, since older logs may hold more.
    pub(in crate::matches) fn check_gift_limit(
        &self,
        giver: &Who,
        to: Seat,
    ) -> Result<(), Refusal> {
        let limit =
            if *giver == Who::Operator { MAX_GIFTS_BY_OPERATOR } else { MAX_GIFTS_BY_PLAYERS };
        if self.seat_states[to.index()].gifts >= limit {
            return Err(Refusal::limit(format!("{to} has had the limit of {limit} gifts of time")));
        }
        Ok(())
    }

    /// Checks that the seat's clock can take the gift, and returns its time.
    pub(in crate::matches) fn check_gift(
        &self,
        to: Seat,
        gift: &TimeGiven,
    ) -> Result<Millis, Refusal> {
        let time = gift.time.as_ref().and_then(Millis::read).filter(|&time| time > Millis::ZERO);
        let time =
            time.ok_or_else(|| Refusal::invalid("time", "must be from a millisecond to 365 days"))?;
        self.check_playing()?;
        let control = self.creation.clock.as_ref();
        let control = control.ok_or_else(|| Refusal::wrong_status("this game has no clock"))?;
        if !self.remaining().contains(to) {
            return Err(Refusal::wrong_status(format!("{to} is out of the game")));
        }
        match self.seat_states[to.index()].clock.longest_span(control) {
            None => Err(Refusal::wrong_status(format!(
                "the clock limits only each move, so {to} can be given time only on its turn"
            ))),
            Some(span) if span + time > MAX_CLOCK_SPAN.into() => {
                Err(Refusal::invalid("time", "would take the clock past the limit of 365 days"))
            }
            Some(_) => Ok(time),
        }
    }
}
