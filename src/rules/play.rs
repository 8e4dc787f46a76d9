//! What a game must define. Rules are pure: no I/O, no wire types, no clock, no ambient chance.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use super::{Chance, IllegalMove, Seat, Seats, Viewer};

/// How well a seat did. Higher is better, and the second number breaks ties.
pub type Merit = (i64, i64);

/// What is true of every match of a game.
#[derive(Clone, Debug)]
pub struct GameInfo {
    /// The game's name, as a person writes it.
    pub name: String,
    pub seats: RangeInclusive<usize>,
    /// Whether the youngest player starts when the settings name no first seat.
    pub youngest_starts: bool,
    /// Whether each seat has secrets of its own. Then no move can be taken back, only a finished
    /// match can be forked, and its fork is scripted.
    pub seats_keep_secrets: bool,
}

/// A stretch of a game that its rules have named. A seat that stays to move in it has one turn.
#[derive(Debug, PartialEq, Eq)]
pub struct Phase {
    pub name: String,
    /// How long it lasts. Meanwhile the seats' clocks stand still.
    pub time: Option<Duration>,
    /// Whether each seat alone may know that it is to move, or has moved.
    pub is_secret: bool,
}

/// What the rules add to the seats' merits, should the game end in this position.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// Set if the rules have ended the game, and name who won. That may be nobody.
    pub winners: Option<Seats>,
    /// Empty, or each seat is in one.
    pub teams: Vec<Seats>,
    /// The seats that have lost because a partner has left.
    pub let_down: Seats,
}

/// What a position says about the seats, in terms that all games share.
pub trait GameState: Send + Sync {
    /// Whose turn it is. Empty when the game is over, or when a follow-up comes between turns.
    fn seats_to_move(&self) -> Seats;

    /// The other seats that may move, though nobody waits for them.
    fn seats_that_may_move(&self) -> Seats {
        Seats::NONE
    }

    /// The seats that the rules have put out.
    fn eliminated(&self) -> Seats {
        Seats::NONE
    }

    fn phase(&self) -> Option<&Arc<Phase>> {
        None
    }

    /// Whether the move that led here may be taken back with nobody's consent.
    fn is_undoable(&self) -> bool {
        false
    }

    fn ending(&self) -> Ending {
        Ending::default()
    }

    /// Whether a follow-up must come before any move, in a game that is not over. One that comes
    /// within a turn leaves that turn's clocks running.
    fn awaits_follow_up(&self) -> bool {
        self.seats_to_move().is_empty()
    }

    /// Skips a seat from now on. The match ends by itself when only one seat is left.
    fn depart(&mut self, _seat: Seat) {}

    /// Whether the game has been played to the end that the rules give it.
    fn is_over(&self) -> bool;

    /// What ranks a seat once the game is over.
    fn merit(&self, seat: Seat) -> Merit;
}

/// The rules of one game.
///
/// A position changes only by events. A move makes one; what it brings about, such as scoring a
/// phase or dealing, follows as further events that belong to no seat.
pub trait Rules: Sized + 'static {
    /// What is fixed when a game is created, checked and with its defaults filled in.
    type Settings: Send + Sync;
    /// A position with all its secrets. It is cloned for every move, so keep it small.
    type State: GameState + Clone;
    /// A position as one viewer may see it.
    type View: Send + 'static;
    type Move;
    /// Something that happened, with the outcome of any chance in it.
    type Event: Clone + Send + Sync;

    fn info(&self) -> GameInfo;

    /// Whether the settings dictate what is normally secret and random, such as a deal.
    fn is_scripted(_settings: &Self::Settings) -> bool {
        false
    }

    /// Whether the settings have the standard board and pieces, which a rated game needs.
    fn is_standard(_settings: &Self::Settings) -> bool {
        true
    }

    /// The position before the first event. `seats` is within [`GameInfo::seats`].
    fn start(settings: &Arc<Self::Settings>, seats: usize, first: Seat) -> Self::State;

    /// Judges a move by one of the seats to move. A refusal must not depend on chance, nor on
    /// anything that the seat cannot see.
    fn decide(
        state: &Self::State,
        seat: Seat,
        chosen: &Self::Move,
        chance: &mut Chance,
    ) -> Result<Self::Event, IllegalMove>;

    /// The event that must come before anyone moves again, if there is one.
    fn follow_up(_state: &Self::State, _chance: &mut Chance) -> Option<Self::Event> {
        None
    }

    /// Folds in an event: a move by `seat`, or a follow-up. It cannot refuse, and draws nothing.
    fn evolve(state: &mut Self::State, seat: Option<Seat>, event: &Self::Event);

    /// The position without what is secret from `viewer`.
    fn view(state: &Self::State, viewer: Viewer) -> Self::View;
}
