//! A match after some event: its board, seats, clocks, proposal and outcome.

mod access;
mod allowance;
mod audit;
mod clocks;
mod due;
mod fold;
mod moves;
mod outcome;
mod proposals;
mod ranks;
mod reseating;
mod seat_state;
mod secret_phases;
mod show;
mod turns;
mod version;

use std::sync::Arc;

use clocks::pauses::Pause;
pub(super) use due::Due;
use proposals::takebacks::TakebackHistory;
use seat_state::SeatState;
use secret_phases::SecretPhases;
pub(super) use version::played_settings;

use super::{
    BotSearch, GameId, JoinCode, Kind, Millis, Occupant, PlayerId, Refusal, Registry, Time,
    TournamentId,
    clocks::seat_clock::{SeatClock, TimeControl},
    kinds::board::Board,
    rating::Ladder,
};
use crate::{
    api::{self as pb, ErrorReason, game::Status, outcome::Reason},
    limits::LogSize,
    rules::{Chance, Phase, Seat, Seats, Seed},
};

/// What the `created` event fixed. Only an upgrade changes `kind`, and reseating the first seat.
#[derive(Clone)]
struct Creation {
    id: GameId,
    /// Where another version of its rules is found.
    games: Registry,
    kind: Arc<Kind>,
    /// Without `rules`, which the board keeps more compactly.
    settings: pb::Settings,
    clock: Option<TimeControl>,
    creator: PlayerId,
    scripted: bool,
    imported: bool,
    parent_id: String,
    tournament: Option<TournamentId>,
    join_code: Option<JoinCode>,
    seed: Seed,
    time: Time,
}

#[derive(Clone)]
pub(super) struct Proposal {
    pub kind: pb::proposal::Kind,
    pub proposer: Seat,
    /// The seats that have agreed: the proposer, then the others in the order of their answers.
    pub agreed: Vec<Seat>,
    pub sequence: u32,
    /// How long a pause is asked for.
    pub pause: Option<Millis>,
}

/// One match, as its log's events leave it. It holds every secret, and shows them only through
/// [`Match::show`] and [`Match::redact`].
#[derive(Clone)]
pub struct Match {
    creation: Arc<Creation>,
    seat_states: Vec<SeatState>,
    board: Box<dyn Board>,
    status: Status,
    sequence: u32,
    time: Time,
    /// Set once the game has started.
    first_seat: Option<Seat>,
    /// Goes up whenever the board changes.
    revision: u32,
    /// The sequence of the last event after which the game waited for a move, or for its phase to end.
    last_playable: u32,
    /// Its board had events on it before the start, as only a fork's can.
    has_inherited: bool,
    proposal: Option<Proposal>,
    /// Seats whose proposal was declined since the last move.
    declined: Seats,
    /// The seat that timed out, for which a bot is about to move.
    pending_auto_move: Option<Seat>,
    /// How many moves that bot has made in this turn.
    auto_moves: u8,
    /// The seats that have been told of their running turn, and those that the last event told.
    running_turns: Seats,
    turns_begun: Seats,
    /// Runs from when the phase got its name.
    phase_clock: SeatClock,
    secret_phases: SecretPhases,
    /// A finished match keeps the pause in which it ended.
    pause: Option<Pause>,
    pauses: u32,
    /// Seats that ran out of time together with the one that just forfeited, and go out next.
    pending_forfeits: Seats,
    /// The creator left before the start, and the others went on waiting.
    creator_has_left: bool,
    /// At some time, a stranger could have taken a seat.
    had_open_seat: bool,
    /// Why the match is about to finish, unless it is by the game's own rules.
    ending: Option<Reason>,
    takebacks: Option<TakebackHistory>,
    outcome: Option<Arc<pb::Outcome>>,
    /// The size of the events on the board. Counted only in a game that may never end.
    board_bytes: u32,
    taken_back: LogSize,
    /// The events on the board that no seat made, which have an allowance too.
    spent_by_rules: LogSize,
}

impl Match {
    pub fn id(&self) -> &GameId {
        &self.creation.id
    }

    pub fn kind(&self) -> &Arc<Kind> {
        &self.creation.kind
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let labels = self.labels().map(|(key, value)| 64 + key.len() + value.len());
        size_of::<(Self, Creation)>()
            + size_of_val(&self.seat_states[..])
            + labels.sum::<usize>()
            + self.board.bytes()
            + self.takebacks.as_ref().map_or(0, TakebackHistory::bytes)
    }

    /// Lets go of what only the rules need. It can still fold events, and give summaries. Call it
    /// after each event.
    pub fn keep_only_summary(&mut self) {
        self.board.keep_only_summary();
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn is_finished(&self) -> bool {
        self.status == Status::Finished
    }

    pub fn sequence(&self) -> u32 {
        self.sequence
    }

    /// When the last event happened.
    pub fn time(&self) -> Time {
        self.time
    }

    pub fn create_time(&self) -> Time {
        self.creation.time
    }

    /// [`PlayerId::nobody`] in a game that the back-end made.
    pub fn creator(&self) -> &PlayerId {
        &self.creation.creator
    }

    pub fn is_rated(&self) -> bool {
        self.creation.settings.rated
    }

    /// Where its result is rated, if it is.
    pub fn ladder(&self) -> Ladder {
        self.kind().ladder_for(&self.creation.settings)
    }

    /// Whether that is one of the operator's ladders.
    pub fn is_on_a_ladder(&self) -> bool {
        !self.creation.settings.ladder.is_empty()
    }

    /// A secret, which leaves only by [`Self::join_code_for`].
    pub fn join_code(&self) -> Option<JoinCode> {
        self.creation.join_code
    }

    /// The tournament that paired it.
    pub fn tournament(&self) -> Option<&TournamentId> {
        self.creation.tournament.as_ref()
    }

    /// Whether the youngest player starts, unless the settings say who does. Never where a seat was
    /// open, since a stranger could find out an age by joining with different ones.
    pub fn youngest_starts(&self) -> bool {
        self.kind().info.youngest_starts && !self.is_rated() && !self.had_open_seat
    }

    pub fn is_imported(&self) -> bool {
        self.creation.imported
    }

    pub fn visibility(&self) -> pb::settings::Visibility {
        self.creation.settings.visibility()
    }

    pub fn labels(&self) -> impl Iterator<Item = (&String, &String)> {
        self.creation.settings.labels.iter()
    }

    /// `None` until the game has started.
    pub fn first_seat(&self) -> Option<Seat> {
        self.first_seat
    }

    /// A counter that goes up whenever the board changes.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn outcome(&self) -> Option<&pb::Outcome> {
        self.outcome.as_deref()
    }

    pub fn seats(&self) -> Seats {
        Seat::all(self.seat_states.len()).collect()
    }

    pub fn occupant(&self, seat: Seat) -> &Occupant {
        &self.seat_states[seat.index()].occupant
    }

    pub fn occupants(&self) -> impl Iterator<Item = &Occupant> {
        self.seat_states.iter().map(|seat_state| &seat_state.occupant)
    }

    /// The seats that have neither resigned nor forfeited.
    pub fn remaining(&self) -> Seats {
        self.seats().filter(|seat| self.seat_states[seat.index()].departure.is_none())
    }

    /// Of those, the ones that the rules have put out.
    pub fn eliminated(&self) -> Seats {
        self.remaining().filter(|seat| self.seat_states[seat.index()].elimination.is_some())
    }

    /// The seats that are still in the game, and so have a say in it.
    pub fn active(&self) -> Seats {
        self.remaining().except(self.eliminated())
    }

    fn phase(&self) -> Option<&Arc<Phase>> {
        self.board.state().phase()
    }

    /// The seats that may move, though nobody waits for them.
    pub(super) fn seats_that_may_move(&self) -> Seats {
        let optional = self.board.state().seats_that_may_move();
        if optional.is_empty() || !self.is_at_rest() {
            return Seats::NONE;
        }
        optional.filter(|seat| self.remaining().contains(seat))
    }

    /// Whether it is being played, and waits for a move or for its phase to end.
    pub(super) fn is_at_rest(&self) -> bool {
        self.status == Status::Playing && self.due().is_none()
    }

    /// Who is to move. Nobody is between the events of one command.
    pub fn seats_to_move(&self) -> Seats {
        if self.due().is_none() { self.on_turn() } else { Seats::NONE }
    }

    /// The seats that the board waits for, whose clocks run.
    fn on_turn(&self) -> Seats {
        if self.status != Status::Playing {
            return Seats::NONE;
        }
        self.board.state().seats_to_move().filter(|seat| {
            self.seat_states
                .get(seat.index())
                .is_some_and(|seat_state| seat_state.departure.is_none())
        })
    }

    /// Whether the last event was the last of its command.
    pub fn is_between_commands(&self) -> bool {
        self.due().is_none()
    }

    /// The last event after which a move could be made, here or, in a fork, in its parent.
    pub fn last_playable(&self) -> Option<u32> {
        let is_inherited = self.has_inherited && self.status == Status::Waiting;
        if is_inherited && !self.board.state().is_over() && !self.board.state().awaits_follow_up() {
            return Some(self.sequence);
        }
        Some(self.last_playable).filter(|&sequence| sequence > 0)
    }

    /// A rematch has a parent too, but inherits no events and is never scripted.
    pub fn is_fork(&self) -> bool {
        let Creation { parent_id, imported, scripted, .. } = &*self.creation;
        !parent_id.is_empty() && !imported && (self.has_inherited || *scripted)
    }

    pub fn bot_to_move(&self) -> Option<(Seat, pb::BotLevel)> {
        let bot = |seat| Some((seat, self.occupant(seat).bot()?));
        self.seats_to_move().iter().find_map(bot)
    }

    /// A bot that knows what `seat` knows, and the random numbers for it to use.
    pub fn bot_search(
        &self,
        seat: Seat,
        level: pb::BotLevel,
        purpose: &'static str,
    ) -> (BotSearch, Chance) {
        (self.board.bot_search(seat, level), self.chance_for(seat, purpose))
    }

    /// Random numbers for the seat's next move. They depend on how many moves this seat has made,
    /// not on the sequence, so a seed gives the same match whichever seat is quicker in a
    /// simultaneous turn.
    pub(super) fn chance_for(&self, seat: Seat, purpose: &'static str) -> Chance {
        let moves = self.seat_states[seat.index()].moves;
        self.chance(purpose, u64::from(moves) << 8 | u64::from(seat.number()))
    }

    pub(super) fn chance(&self, purpose: &'static str, occasion: u64) -> Chance {
        Chance::new(self.creation.seed, purpose, occasion)
    }

    pub(super) fn board(&self) -> &dyn Board {
        &*self.board
    }

    /// The seat that the settings name to start, if they do.
    pub(super) fn chosen_first_seat(&self) -> Option<Seat> {
        Seat::new(self.creation.settings.first_seat?, self.seat_states.len())
    }

    pub(super) fn proposal(&self) -> Option<&Proposal> {
        self.proposal.as_ref()
    }

    /// The event at which the seat last timed out, or 0.
    pub(super) fn last_timeout(&self, seat: Seat) -> u32 {
        self.seat_states[seat.index()].last_timeout
    }

    /// Whether the board or the turn has changed for the seat after this event.
    pub(super) fn has_changed_since(&self, seat: Seat, sequence: u32) -> bool {
        self.seat_states[seat.index()].last_change > sequence
    }

    /// Checks that the log has this event. 0 stands for its last.
    pub fn sequence_or_last(&self, sequence: u32) -> Result<u32, Refusal> {
        if sequence > self.sequence {
            let message =
                format!("there is no event {sequence}: the log ends at {}", self.sequence);
            return Err(Refusal::new(ErrorReason::SequenceOutOfRange, message));
        }
        Ok(if sequence == 0 { self.sequence } else { sequence })
    }

    pub fn check_playing(&self) -> Result<(), Refusal> {
        match self.status {
            Status::Playing => Ok(()),
            Status::Finished => Err(Refusal::wrong_status("the game is over")),
            _ => Err(Refusal::wrong_status("the game has not started: a seat is still empty")),
        }
    }

    /// Sets the outcome. A draft sets it again to add the rating changes.
    pub(super) fn set_outcome(&mut self, outcome: pb::Outcome) {
        self.outcome = Some(Arc::new(outcome));
    }
}
