//! The chance that a custom game's rules are given. What they draw and say is kept for the log.

use std::{collections::BTreeSet, mem, vec};

use rand::RngExt;

use crate::{api::custom_event::Line, limits::MAX_LINES, rules::Chance};

enum Source {
    Chance(Chance),
    Record(vec::IntoIter<u32>),
}

/// The only source of chance that a game's rules may use, and the way that their words get into the log.
pub struct Random {
    source: Source,
    draws: Vec<u32>,
    lines: Vec<Line>,
}

impl Random {
    /// A whole number from 0 to `n` − 1.
    ///
    /// # Panics
    ///
    /// If `n` is 0, or above `u32::MAX`.
    pub fn int(&mut self, n: usize) -> usize {
        let n = u32::try_from(n).ok().filter(|&n| n > 0);
        let n = n.expect("`Random::int` takes a number from 1 to u32::MAX");
        let drawn = match &mut self.source {
            Source::Chance(chance) => chance.random_range(0..n),
            // A record that is too short or out of range then differs from what was drawn.
            Source::Record(draws) => draws.next().map_or(0, |drawn| drawn.min(n - 1)),
        };
        self.draws.push(drawn);
        drawn as usize
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // Stored games hold these draws, so their number and order can never change.
        for last in (1..items.len()).rev() {
            items.swap(last, self.int(last + 1));
        }
    }

    /// Adds a line to the event, for everyone. `{2}` in it stands for the name of seat 2.
    pub fn say(&mut self, text: impl Into<String>) {
        self.add_line(Line { text: text.into(), to: Vec::new() });
    }

    /// The same for some seats, who also learn who else was told.
    pub fn say_to(&mut self, seats: &[usize], text: impl Into<String>) {
        let to = BTreeSet::from_iter(seats.iter().map(|&seat| seat.try_into().unwrap_or(u32::MAX)));
        // In the API, a line for no seat is for everyone.
        if !to.is_empty() {
            self.add_line(Line { text: text.into(), to: to.into_iter().collect() });
        }
    }

    /// One line past the limit is enough to refuse the event.
    fn add_line(&mut self, line: Line) {
        if self.lines.len() <= MAX_LINES {
            self.lines.push(line);
        }
    }

    /// Runs `work` with numbers from `chance`.
    pub(crate) fn borrowing<T>(chance: &mut Chance, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut random = Self::new(mem::replace(chance, Chance::seeded(0)));
        let result = work(&mut random);
        if let Source::Chance(used) = random.source {
            *chance = used;
        }
        result
    }

    pub(crate) fn new(chance: Chance) -> Self {
        Self { source: Source::Chance(chance), draws: Vec::new(), lines: Vec::new() }
    }

    pub(crate) fn replaying(draws: Vec<u32>) -> Self {
        Self { source: Source::Record(draws.into_iter()), draws: Vec::new(), lines: Vec::new() }
    }

    /// What has been drawn and said since the last time that this was asked.
    pub(crate) fn take_log(&mut self) -> (Vec<u32>, Vec<Line>) {
        (mem::take(&mut self.draws), mem::take(&mut self.lines))
    }
}
