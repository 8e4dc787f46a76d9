//! Starting with whoever has come: the other seats go to bots, or are removed.

use std::sync::Arc;

use super::{Creation, Match};
use crate::{
    api::{self as pb, BotLevel, game::Status},
    matches::{Occupant, clocks::seat_clock::SeatClock, setup::CheckedSettings},
    rules::{Chance, MalformedEvent},
};

impl Match {
    /// The seats once this bot has each that is not taken. With no bot, those are gone.
    pub(in crate::matches) fn reseated(&self, bot: Option<BotLevel>) -> Vec<pb::Seat> {
        let reseat = |occupant: &Occupant| match occupant.is_seated() {
            true => Some(occupant.write()),
            false => bot.map(|level| Occupant::Bot(level).write()),
        };
        self.occupants().filter_map(reseat).collect()
    }

    pub(super) fn reseat(&mut self, seats: &[pb::Seat]) -> Result<(), MalformedEvent> {
        let bot = self.occupants().zip(seats).find(|(before, _)| !before.is_seated());
        let bot = bot.filter(|_| seats.len() == self.seat_states.len());
        let bot = bot.and_then(|(_, after)| Occupant::read(after).ok()?.bot());
        if self.status != Status::Waiting || seats != self.reseated(bot) {
            return Err("it does more than fill or remove the seats that were not taken".into());
        }
        let Some(level) = bot else { return self.remove_untaken_seats() };
        for seat_state in self.seat_states.iter_mut().filter(|it| !it.occupant.is_seated()) {
            seat_state.occupant = Occupant::Bot(level);
            seat_state.clock = SeatClock::new(self.creation.clock.as_ref(), true);
        }
        Ok(())
    }

    fn remove_untaken_seats(&mut self) -> Result<(), MalformedEvent> {
        if self.revision > 0 {
            return Err("a fork keeps all of its parent's seats".into());
        }
        let taken_before = |end| self.occupants().take(end).filter(|it| it.is_seated()).count();
        let count = taken_before(usize::MAX);
        // If the seat that was to start is removed, the next one starts.
        let first = self.chosen_first_seat().map(|it| taken_before(it.index()) % count.max(1));
        let asked = pb::Settings {
            first_seat: first.map(|first| first as u32),
            rules: Some(self.board.rules()),
            ..self.creation.settings.clone()
        };
        let CheckedSettings { kind, board, settings, .. } =
            CheckedSettings::new(&self.creation.games, &asked, count, &mut Chance::seeded(0))
                .map_err(|invalid| invalid.to_string())?;
        self.creation = Arc::new(Creation { kind, settings, ..Creation::clone(&self.creation) });
        self.board = board;
        self.seat_states.retain(|it| it.occupant.is_seated());
        Ok(())
    }
}
