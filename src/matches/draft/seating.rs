//! Joining, leaving and starting.

use rand::seq::IndexedRandom;

use super::Draft;
use crate::{
    api::{BotLevel, ErrorReason, event, event::Kind as EventKind, game::Status, outcome::Reason},
    limits::MAX_EVENTS,
    matches::{Occupant, PlayerId, Refusal, state::Due},
    rules::Seat,
};

fn taken(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorReason::SeatTaken, message)
}

impl Draft {
    /// Seats the player, unless they sit there already.
    pub fn join(&mut self, player: &PlayerId, named: Option<u32>) -> Result<Seat, Refusal> {
        let state = self.state.clone();
        let named = named.map(|number| state.seat_numbered("seat", number)).transpose()?;
        let is_meant = |seat| named.is_none_or(|named| named == seat);
        let own = state.seats_of(player);
        if let Some(seat) = own.filter(is_meant).first() {
            return Ok(seat);
        }
        if state.is_finished() {
            return Err(Refusal::wrong_status("the game is over"));
        }
        let find = |wanted: Occupant| {
            state.seats().filter(|seat| is_meant(seat) && *state.occupant(seat) == wanted).first()
        };
        let invitation = find(Occupant::Invited(player.clone()));
        let seat = invitation.or_else(|| find(Occupant::Open)).ok_or_else(|| match named {
            Some(seat) => taken(format!("{seat} is taken, or kept for another player")),
            None => taken("every seat is taken, or kept for another player"),
        })?;
        let elsewhere = |other| other != seat && state.occupant(other).person() == Some(player);
        if state.is_rated() && state.seats().iter().any(elsewhere) {
            return Err(Refusal::not_allowed(
                "a rated game needs a different player in every seat",
            ));
        }
        // Joining and leaving could repeat without end.
        // Before the start, the revision counts the events that a fork has inherited.
        if state.sequence().saturating_sub(state.revision()) >= MAX_EVENTS {
            return Err(Refusal::limit(format!(
                "this game has reached the limit of {MAX_EVENTS} events, and takes no more joins"
            )));
        }
        self.push_with_follow_ups(
            Some(seat),
            EventKind::Joined(event::Joined { player_id: player.to_string() }),
        )?;
        Ok(seat)
    }

    /// Takes every seat that is kept for the player.
    pub fn accept_invitations(&mut self, player: &PlayerId) -> Result<(), Refusal> {
        let (state, invited) = (self.state.clone(), Occupant::Invited(player.clone()));
        for seat in state.seats().filter(|seat| *state.occupant(seat) == invited).iter() {
            self.join(player, Some(seat.number()))?;
        }
        Ok(())
    }

    /// `by_search` tells whether the player took their seat by FindGame. Such a player did not
    /// choose to be the creator, so the others go on waiting without them.
    pub fn leave(
        &mut self,
        player: &PlayerId,
        named: Option<u32>,
        by_search: bool,
    ) -> Result<(), Refusal> {
        let state = self.state.clone();
        let own = state.seats().filter(|seat| state.occupant(seat).person() == Some(player));
        let is_host = state.is_host(player);
        let leaves_all = is_host && named.is_none();
        let meant = if leaves_all { own } else { state.seats_meant(own, named)? };
        match state.status() {
            Status::Waiting => {}
            Status::Playing => {
                return Err(Refusal::wrong_status("the game has started; resign instead"));
            }
            _ => return Err(Refusal::wrong_status("the game is over")),
        }
        let keeps_waiting = is_host && by_search && state.seats_others(player);
        let left = EventKind::Left(event::Left { keeps_waiting });
        if keeps_waiting {
            return meant.iter().try_for_each(|seat| self.push(Some(seat), left.clone()));
        }
        match if leaves_all { meant.first() } else { meant.only()? } {
            Some(seat) => self.push_with_follow_ups(Some(seat), left),
            None => self.abort(),
        }
    }

    /// Gives up all of the player's seats, if the game still waits.
    pub fn stop_waiting(&mut self, player: &PlayerId, by_search: bool) -> Result<(), Refusal> {
        while self.state.status() == Status::Waiting
            && let Some(seat) = self.state.seats_of(player).first()
        {
            self.leave(player, Some(seat.number()), by_search)?;
        }
        Ok(())
    }

    /// Leaves no seat untaken, so that the game starts. With no bot, it removes those seats.
    /// `by_search` tells whether FindGame made the game.
    pub fn reseat(
        &mut self,
        player: &PlayerId,
        bot: Option<BotLevel>,
        by_search: bool,
    ) -> Result<(), Refusal> {
        let state = self.state.clone();
        if !state.is_host(player) {
            return Err(Refusal::not_allowed("only the game's creator may start it early"));
        }
        match state.status() {
            Status::Waiting => {}
            Status::Playing => return Err(Refusal::wrong_status("the game has started")),
            _ => return Err(Refusal::wrong_status("the game is over")),
        }
        if by_search || state.is_rated() {
            let what = if by_search { "a game of FindGame" } else { "a rated game" };
            return Err(Refusal::not_allowed(format!("{what} starts only once it is full")));
        }
        let (seats, info) = (state.reseated(bot), &state.kind().info);
        let problem = match bot {
            Some(level) => state.kind().check_bot("bot", level).map(|()| None)?,
            None if state.revision() > 0 => Some("a fork keeps all of its parent's seats".into()),
            None => (!info.seats.contains(&seats.len()))
                .then(|| format!("{} needs at least {} seats", info.name, info.seats.start())),
        };
        if let Some(problem) = problem {
            return Err(Refusal::wrong_status(format!("{problem}; wait for more, or name a bot")));
        }
        self.push(None, EventKind::Reseated(event::Reseated { seats }))?;
        if bot.is_none() { self.state.board().try_start() } else { Ok(()) }
    }

    /// Calls the game off.
    pub fn abort(&mut self) -> Result<(), Refusal> {
        self.push_with_follow_ups(None, EventKind::Finished(self.state.finish(Reason::Aborted)))
    }

    /// Whether every seat is taken, so that [`Self::start`] must come next.
    pub fn is_ready(&self) -> bool {
        self.state.due() == Some(Due::Start)
    }

    /// Starts the match and picks the first seat. `ages` has the age of each seat's player.
    pub fn start(&mut self, ages: &[Option<u32>]) -> Result<(), Refusal> {
        let state = &self.state;
        let first = state.chosen_first_seat().unwrap_or_else(|| {
            // `None` sorts first, so there is a youngest only if every seat has an age.
            let youngest = ages.iter().min().filter(|age| state.youngest_starts() && age.is_some());
            let may_start = |seat: &Seat| youngest.is_none() || ages.get(seat.index()) == youngest;
            let seats: Vec<Seat> = state.seats().iter().filter(may_start).collect();
            seats.choose(&mut state.chance("first seat", 0)).copied().unwrap_or_default()
        });
        self.push_with_follow_ups(
            None,
            EventKind::Started(event::Started { first_seat: first.number() }),
        )
    }
}
