//! Who may see a match, whose secrets they see, and which seat they may act for.

use super::Match;
use crate::{
    api::{self as pb, ErrorReason, settings::Visibility, viewpoint},
    matches::{JoinCode, Occupant, PlayerId, Refusal, Who},
    rules::{Seat, Seats, Viewer},
};

fn not_your_seat(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorReason::NotYourSeat, message)
}

impl Match {
    /// The match's creator, and the players seated or invited, with repeats. An imported match has
    /// only its creator, since anyone can write any id into a record.
    pub fn members(&self) -> impl Iterator<Item = &PlayerId> {
        let people = self.occupants().filter_map(|occupant| occupant.person());
        let creator = Some(self.creator()).filter(|creator| !creator.is_nobody());
        creator.into_iter().chain(people.filter(|_| !self.is_imported()))
    }

    /// Whom the server's work on the match counts for: its creator, or in a game of the back-end
    /// its first player.
    pub fn host(&self) -> &PlayerId {
        self.members().next().unwrap_or(self.creator())
    }

    /// The players for whom a seat is kept, with repeats.
    pub fn invitees(&self) -> impl Iterator<Item = &PlayerId> {
        self.occupants().filter(|occupant| !occupant.is_seated()).filter_map(|it| it.person())
    }

    /// Whom the creator has invited, and still waits for. The back-end is no sender of invitations.
    pub fn open_invitations(&self) -> impl Iterator<Item = &PlayerId> {
        let counts = self.status == pb::game::Status::Waiting && !self.creator().is_nobody();
        self.invitees().filter(move |&invitee| counts && invitee != self.creator())
    }

    pub fn is_member(&self, player: &PlayerId) -> bool {
        self.members().any(|member| member == player)
    }

    /// Whether the player is a member, and the match has not gone on without them.
    pub fn involves(&self, player: &PlayerId) -> bool {
        let own = self.seats_of(player);
        if own.is_empty() {
            return self.is_member(player) && !(self.creator_has_left && player == self.creator());
        }
        // A departure that ends the match comes after its last playable position.
        let stayed = |departure: Option<u32>| departure.is_none_or(|at| at > self.last_playable);
        let mut own = own.iter().map(|seat| &self.seat_states[seat.index()]);
        own.any(|seat| stayed(seat.departure) && stayed(seat.elimination))
    }

    /// Whether the player created the match, and has not left it to the others.
    pub(in crate::matches) fn is_host(&self, player: &PlayerId) -> bool {
        player == self.creator() && !self.creator_has_left
    }

    /// Whether anyone but this player is seated.
    pub(in crate::matches) fn seats_others(&self, player: &PlayerId) -> bool {
        self.occupants().any(|occupant| occupant.player().is_some_and(|other| other != player))
    }

    pub fn seats_of(&self, player: &PlayerId) -> Seats {
        let holds = |seat| !self.is_imported() && self.occupant(seat).player() == Some(player);
        self.seats().filter(holds)
    }

    /// Answers "not found" for a private match, unless `who` is a member or the operator.
    pub fn check_admits(&self, who: &Who) -> Result<(), Refusal> {
        let admitted = self.visibility() != Visibility::Private
            || match who {
                Who::Anonymous => false,
                Who::Player(player) => self.is_member(player),
                Who::Operator => true,
            };
        if admitted { Ok(()) } else { Err(Refusal::game_not_found()) }
    }

    pub(super) fn knows_join_code(&self, player: &PlayerId) -> bool {
        player == self.creator() || !self.seats_of(player).is_empty()
    }

    /// Checks that JoinGame may give the player this seat, or any if none is named.
    pub fn check_may_join(
        &self,
        player: &PlayerId,
        seat: Option<u32>,
        code: Option<JoinCode>,
    ) -> Result<(), Refusal> {
        let kept = Occupant::Invited(player.clone());
        let is_kept =
            |it: Seat| *self.occupant(it) == kept && seat.is_none_or(|n| n == it.number());
        let needs_code = self.join_code().is_some()
            && self.status == pb::game::Status::Waiting
            && !self.knows_join_code(player)
            && !self.seats().iter().any(is_kept);
        let problem = match code {
            _ if self.is_on_a_ladder() => "nobody chooses their opponent on a ladder; use FindGame",
            Some(code) if Some(code) != self.join_code() => "that is not this game's code",
            None if needs_code => "a seat in this game needs its code; ask one of its players",
            _ => return Ok(()),
        };
        Err(Refusal::not_allowed(problem))
    }

    /// Whose secrets `who` may see, at any sequence. Call it on the match's latest position.
    pub fn viewer(&self, who: &Who) -> Viewer {
        let own = match who {
            Who::Player(player) => self.seats_of(player),
            Who::Anonymous | Who::Operator => Seats::NONE,
        };
        if self.is_finished() { Viewer::Hindsight(own) } else { Viewer::Seated(own) }
    }

    /// Like [`Self::viewer`], but limited to the viewpoint that a request asks for.
    pub fn viewer_from(&self, who: &Who, from: Option<pb::Viewpoint>) -> Result<Viewer, Refusal> {
        match from.and_then(|viewpoint| viewpoint.kind) {
            None => Ok(self.viewer(who)),
            Some(viewpoint::Kind::Spectator(_)) => Ok(Viewer::SPECTATOR),
            Some(viewpoint::Kind::Seat(number)) => {
                let seat = self.seat_numbered("viewpoint.seat", number)?;
                if self.viewer(who).sees(seat) {
                    return Ok(Viewer::seat(seat));
                }
                Err(not_your_seat(format!(
                    "until the game is over, only its player sees as {seat}"
                )))
            }
        }
    }

    pub(in crate::matches) fn seat_numbered(
        &self,
        field: &str,
        number: u32,
    ) -> Result<Seat, Refusal> {
        let count = self.seat_states.len();
        Seat::new(number, count).ok_or_else(|| {
            Refusal::invalid(field, format!("there is no seat {number}, only 0 to {}", count - 1))
        })
    }

    /// The seat that a request names, or else all of `own`, the caller's seats. Refuses a caller
    /// who has no seat, or names another's.
    pub(in crate::matches) fn seats_meant(
        &self,
        own: Seats,
        named: Option<u32>,
    ) -> Result<Seats, Refusal> {
        match named.map(|number| self.seat_numbered("seat", number)).transpose()? {
            None if own.is_empty() => Err(not_your_seat("you have no seat in this game")),
            None => Ok(own),
            Some(seat) if own.contains(seat) => Ok(seat.into()),
            Some(seat) => Err(not_your_seat(format!("{seat} is not yours"))),
        }
    }

    /// The seat that a player acts for in a running game. `None` if none of theirs is `fitting`.
    pub(in crate::matches) fn acting_seat(
        &self,
        player: &PlayerId,
        named: Option<u32>,
        fitting: Seats,
    ) -> Result<Option<Seat>, Refusal> {
        let own = self.seats_meant(self.seats_of(player), named)?;
        self.check_playing()?;
        own.filter(|seat| fitting.contains(seat)).only()
    }

    /// The player's seat whose turn it is.
    pub fn moving_seat(&self, player: &PlayerId, named: Option<u32>) -> Result<Seat, Refusal> {
        self.acting_seat(player, named, self.seats_to_move())?.ok_or_else(|| self.not_your_turn())
    }

    /// The same, or else the player's seat that may move though nobody waits for it.
    pub(in crate::matches) fn seat_for_move(
        &self,
        player: &PlayerId,
        named: Option<u32>,
    ) -> Result<Seat, Refusal> {
        if let Some(seat) = self.acting_seat(player, named, self.seats_to_move())? {
            return Ok(seat);
        }
        self.acting_seat(player, named, self.seats_that_may_move())?
            .ok_or_else(|| self.not_your_turn())
    }

    fn not_your_turn(&self) -> Refusal {
        let known = self.known_to(Viewer::SPECTATOR, self.seats_to_move());
        let seats = Vec::from_iter(known.iter().map(|seat| seat.to_string())).join(" and ");
        let awaited = if known.is_empty() { "the phase to end" } else { &seats };
        Refusal::new(ErrorReason::NotYourTurn, format!("it is not your turn: wait for {awaited}"))
    }
}

impl Seats {
    /// The one seat in the set, if any. With several, the request must name one.
    pub(in crate::matches) fn only(self) -> Result<Option<Seat>, Refusal> {
        if self.len() > 1 {
            let problem = format!("say which of your seats is meant: {:?}", self.numbers());
            return Err(Refusal::invalid("seat", problem));
        }
        Ok(self.first())
    }
}
