//! Which of the caller's seats has the keyboard, and when it is handed over.
//!
//! To call a seat to the keyboard in a secret phase would give its turn away. So the keyboard then
//! makes a round of all seats, and the phase's end is shown only once that round is over.

use super::{Screen, phase};
use crate::{
    api::{self as pb, game::Status},
    cli::failure::Failure,
    custom::with_stand_ins,
};

impl Screen<'_> {
    /// The caller's seats that have neither resigned nor forfeited.
    pub(super) fn own_seats(&self) -> Vec<u32> {
        let is_in = |&seat: &u32| self.game.seats.get(seat as usize).is_some_and(|it| !it.out);
        self.caller.seats_in(&self.game).into_iter().filter(is_in).collect()
    }

    pub(super) fn is_eliminated(&self, seat: u32) -> bool {
        self.game.seats.get(seat as usize).is_some_and(|it| it.eliminated)
    }

    /// Whether the caller has a seat that is still in the game.
    pub fn is_playing(&self) -> bool {
        self.own_seats().into_iter().any(|seat| !self.is_eliminated(seat))
    }

    /// The seat that input is for: the one that was called, or else one that can move.
    pub fn seat(&self) -> Option<u32> {
        if self.is_in_round || !self.called.is_empty() {
            return self.called.first().copied();
        }
        let rank = |&seat: &u32| {
            (
                !self.to_move.contains(&seat),
                !self.may_move.contains(&seat),
                self.is_eliminated(seat),
                self.revealed_seat != Some(seat),
            )
        };
        self.own_seats().into_iter().min_by_key(rank)
    }

    /// Of the caller's seats, the one that moved last, going by the order of turns.
    pub fn last_mover(&self) -> Option<u32> {
        let (own, next) = (self.own_seats(), *self.game.seats_to_move.first()?);
        own.iter().rfind(|&&seat| seat < next).or(own.last()).copied()
    }

    /// Whether several people may be looking.
    pub(super) fn is_shared(&self) -> bool {
        self.game.status() == Status::Playing && self.caller.seats_in(&self.game).len() > 1
    }

    /// Whether people who keep secrets from each other share this screen.
    pub(super) fn is_hot_seat(&self) -> bool {
        self.is_shared()
            && match self.game.kind() {
                // The terminal lacks its rules, but only a game with secrets hides its scores.
                pb::GameKind::Custom => {
                    self.game.scores.is_empty()
                        || phase::hides_movers(&self.game)
                        || !self.called.is_empty()
                }
                _ => with_stand_ins()
                    .kind_of(&self.game)
                    .is_some_and(|it| it.info.seats_keep_secrets),
            }
    }

    /// Shared output that cannot be wiped gets no secrets.
    pub fn is_public(&self) -> bool {
        self.is_hot_seat() && !self.console.is_screen
    }

    pub fn awaits_hand_over(&self) -> bool {
        self.is_hot_seat()
            && self.console.is_screen
            && self.seat().is_some_and(|seat| self.revealed_seat != Some(seat))
    }

    pub fn hand_over(&mut self) {
        self.revealed_seat = self.seat();
        self.redraw();
    }

    /// Gives one of the caller's seats the keyboard out of turn. Returns whether there is that seat.
    pub fn call(&mut self, seat: u32) -> bool {
        let is_own = self.own_seats().contains(&seat);
        if is_own && self.is_shared() {
            self.called.retain(|&other| other != seat && self.is_in_round);
            self.called.insert(0, seat);
            self.redraw();
        }
        is_own
    }

    /// The seat that was called is done, unless a secret phase still waits for it.
    pub fn pass_on(&mut self) {
        let is_awaited = self.is_in_round && self.is_own_turn();
        if self.called.is_empty() || self.awaits_hand_over() || is_awaited {
            return;
        }
        self.called.remove(0);
        self.redraw();
        if let Some((event, game)) = self.postponed.take_if(|_| self.called.is_empty()) {
            self.learn(&event, game);
        }
    }

    /// In a round, the seat keeps the keyboard, to read what came of its move.
    pub fn note_own_move(&mut self) {
        if !self.is_in_round {
            self.called.clear();
        }
    }

    /// Whether the phase has ended, and the round of hand-overs has yet to.
    pub fn is_behind(&self) -> bool {
        self.postponed.is_some()
    }

    /// Settles which seat is next, and wipes what was for another.
    pub(super) async fn find_seat(&mut self) -> Result<(), Failure> {
        if self.is_public() && self.game.kind() == pb::GameKind::Custom {
            // Nothing here names the seat, so its secret turn may choose it.
            let own = self.caller.client.game(&self.game.id, self.game.sequence, None).await?;
            (self.to_move, self.may_move) = (own.seats_to_move, own.seats_that_may_move);
        }
        let needs_round = self.is_shared()
            && self.console.is_screen
            && self.is_playing()
            && phase::hides_movers(&self.game);
        if needs_round != self.is_in_round {
            let takes_part = |&seat: &u32| needs_round && !self.is_eliminated(seat);
            self.called = self.own_seats().into_iter().filter(takes_part).collect();
            self.is_in_round = needs_round;
        }
        let shown = self.seat().filter(|_| self.is_hot_seat());
        if self.is_shared() && self.revealed_seat.take_if(|seat| Some(*seat) != shown).is_some() {
            self.console.wipe()?;
            self.redraw();
        }
        Ok(())
    }
}
