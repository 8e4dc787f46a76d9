//! Joining, leaving and starting.

use rand::seq::IndexedRandom;

use super::Draft;
use crate::{
    domain::{Occupant, PlayerId, Refusal, Seat, table::Due},
    proto::{ErrorReason, event, event::Kind as Fact, game::Status, outcome::Reason},
};

fn taken(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorReason::SeatTaken, message)
}

impl Draft {
    /// Seats the player, unless they sit there already.
    pub fn join(&mut self, player: &PlayerId, named: Option<u32>) -> Result<Seat, Refusal> {
        let table = self.table.clone();
        let named = named.map(|number| table.seat_numbered("seat", number)).transpose()?;
        let is_meant = |seat| named.is_none_or(|named| named == seat);
        let own = table.seats_of(player);
        if let Some(seat) = own.filter(is_meant).first() {
            return Ok(seat);
        }
        if table.is_finished() {
            return Err(Refusal::wrong_status("the game is over"));
        }
        let find = |wanted: Occupant| {
            table.seats().filter(|seat| is_meant(seat) && *table.occupant(seat) == wanted).first()
        };
        let invitation = find(Occupant::Invited(player.clone()));
        let seat = invitation.or_else(|| find(Occupant::Open)).ok_or_else(|| match named {
            Some(seat) => taken(format!("{seat} is taken, or kept for another player")),
            None => taken("every seat is taken, or kept for another player"),
        })?;
        let elsewhere = |other| other != seat && table.occupant(other).person() == Some(player);
        if table.is_rated() && table.seats().iter().any(elsewhere) {
            return Err(Refusal::not_allowed(
                "a rated game needs a different player in every seat",
            ));
        }
        self.check_room()?;
        self.record(Some(seat), Fact::Joined(event::Joined { player_id: player.to_string() }))?;
        Ok(seat)
    }

    /// Takes every seat that is kept for the player.
    pub fn accept_invitations(&mut self, player: &PlayerId) -> Result<(), Refusal> {
        let (table, invited) = (self.table.clone(), Occupant::Invited(player.clone()));
        for seat in table.seats().filter(|seat| *table.occupant(seat) == invited).iter() {
            self.join(player, Some(seat.number()))?;
        }
        Ok(())
    }

    pub fn leave(&mut self, player: &PlayerId, named: Option<u32>) -> Result<(), Refusal> {
        let table = self.table.clone();
        let own = table.seats().filter(|seat| table.occupant(seat).person() == Some(player));
        let calls_it_off = table.creator() == player && named.is_none();
        let meant = if calls_it_off { own } else { table.narrow(own, named)? };
        match table.status() {
            Status::Waiting => {}
            Status::Playing => {
                return Err(Refusal::wrong_status("the game has started; resign instead"));
            }
            _ => return Err(Refusal::wrong_status("the game is over")),
        }
        match if calls_it_off { meant.first() } else { meant.only()? } {
            Some(seat) => self.record(Some(seat), Fact::Left(event::Left {})),
            None => self.abort(),
        }
    }

    /// Calls off a game that has not started.
    pub fn abort(&mut self) -> Result<(), Refusal> {
        self.record(None, Fact::Finished(self.table.finish(Reason::Aborted)))
    }

    /// Whether every seat is taken, so that [`Self::start`] must come next.
    pub fn is_ready(&self) -> bool {
        self.table.due() == Some(Due::Start)
    }

    /// `ages` are by seat.
    pub fn start(&mut self, ages: &[Option<u32>]) -> Result<(), Refusal> {
        let table = &self.table;
        let first = table.chosen_first_seat().unwrap_or_else(|| {
            let by_age = table.kind().youngest_starts() && !table.is_rated();
            // `None` sorts first, so there is a youngest only if every seat has an age.
            let youngest = ages.iter().min().filter(|age| by_age && age.is_some());
            let may_start = |seat: &Seat| youngest.is_none() || ages.get(seat.index()) == youngest;
            let seats: Vec<Seat> = table.seats().iter().filter(may_start).collect();
            seats.choose(&mut table.chance("first seat", 0)).copied().unwrap_or_default()
        });
        self.record(None, Fact::Started(event::Started { first_seat: first.number() }))
    }
}
