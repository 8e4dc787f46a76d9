//! Counts each game's watches on all servers, and remembers for a little who has left.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::{Arc, Mutex},
    time::Duration,
};

use crate::{
    limits::MAX_SEEKER_ABSENCE,
    matches::{GameId, PlayerId, Time},
    runtime::support::{Cache, Signal, TimeSource, lock},
};

/// A game, and who watches it. `None` is everyone who is no player.
pub type Visitor = (GameId, Option<PlayerId>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seen {
    Now,
    /// It is kept for as long as a seeker may be away.
    Until(Time),
}

#[derive(Default)]
struct Record {
    watches: u32,
    /// Of those, the ones on this server.
    own_watches: u32,
    last_end: Time,
}

#[derive(Default)]
struct Records {
    by_visitor: HashMap<Visitor, Record>,
    /// For each game: the players who watch, each once, and every watch without a player.
    heads: HashMap<GameId, u32>,
    /// Records to forget, oldest first, unless their visitors have come back.
    leavers: VecDeque<(Time, Visitor)>,
    /// Those whose `own_watches` the other servers have yet to hear. `None` if there are no others.
    unannounced: Option<HashSet<Visitor>>,
}

pub struct Attendance {
    time: TimeSource,
    records: Mutex<Records>,
    /// One for each game whose presence is watched.
    signals: Cache<GameId, Signal>,
}

/// One watch on this server, which counts until this is dropped.
pub struct Visit {
    attendance: Arc<Attendance>,
    visitor: Visitor,
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.attendance.change(&self.visitor, -1, true, Duration::ZERO);
    }
}

impl Attendance {
    pub fn new(time: &TimeSource, has_peers: bool) -> Self {
        let records = Records { unannounced: has_peers.then(HashSet::new), ..Records::default() };
        Self { time: time.clone(), records: records.into(), signals: Cache::new(0) }
    }

    pub fn visit(self: &Arc<Self>, visitor: Visitor) -> Visit {
        self.change(&visitor, 1, true, Duration::ZERO);
        Visit { attendance: self.clone(), visitor }
    }

    /// Adds or takes away watches on another server, as of some time ago.
    pub(super) fn change_elsewhere(&self, visitor: &Visitor, by: i32, ago: Duration) {
        self.change(visitor, by, false, ago);
    }

    fn change(&self, visitor: &Visitor, by: i32, is_own: bool, ago: Duration) {
        let ((game, player), now) = (visitor, self.time.now());
        let mut records = lock(&self.records);
        let Records { by_visitor, heads, leavers, unannounced } = &mut *records;
        let record = by_visitor.entry(visitor.clone()).or_default();
        let heads_of = |watches: u32| if player.is_some() { watches.min(1) } else { watches };
        let before = heads_of(record.watches);
        record.watches = record.watches.saturating_add_signed(by);
        if is_own {
            record.own_watches = record.own_watches.saturating_add_signed(by);
            unannounced.iter_mut().for_each(|it| _ = it.insert(visitor.clone()));
        }
        if by <= 0 {
            record.last_end = record.last_end.max(now - ago.into());
        }
        let others = heads.remove(game).unwrap_or_default().saturating_sub(before);
        let all = others.saturating_add(heads_of(record.watches));
        heads.extend((all > 0).then(|| (game.clone(), all)));
        if record.watches == 0 {
            leavers.push_back((now, visitor.clone()));
        }
        records.forget_before(now - MAX_SEEKER_ABSENCE.into());
        drop(records);
        self.signals.peek(game).inspect(|signal| signal.raise());
    }

    /// How many watch the game, and when each of these players did, all at one moment.
    pub fn roll_call(&self, game: &GameId, players: &[PlayerId]) -> (u32, Vec<Option<Seen>>) {
        let records = lock(&self.records);
        let seen = |player: &PlayerId| {
            let record = records.by_visitor.get(&(game.clone(), Some(player.clone())))?;
            Some(if record.watches > 0 { Seen::Now } else { Seen::Until(record.last_end) })
        };
        (records.heads.get(game).copied().unwrap_or_default(), players.iter().map(seen).collect())
    }

    /// Whether the player watches the game, or did after this time.
    pub fn has_watched_since(&self, game: &GameId, player: &PlayerId, time: Time) -> bool {
        self.roll_call(game, std::slice::from_ref(player)).1[0]
            .is_some_and(|seen| seen.is_after(time))
    }

    /// Raised whenever someone comes to the game or goes.
    pub(super) fn changes(&self, game: &GameId) -> Arc<Signal> {
        self.signals.entry(game, Signal::default)
    }

    /// This server's counts that have changed since the last call, or else all of them.
    pub(super) fn take_own(&self, all: bool) -> Vec<(Visitor, u32)> {
        let mut records = lock(&self.records);
        let mut visitors = records.unannounced.as_mut().map(std::mem::take).unwrap_or_default();
        if all {
            let own = records.by_visitor.iter().filter(|(_, record)| record.own_watches > 0);
            visitors.extend(own.map(|(visitor, _)| visitor.clone()));
        }
        let count =
            |visitor: &Visitor| records.by_visitor.get(visitor).map_or(0, |it| it.own_watches);
        visitors.into_iter().map(|visitor| (visitor.clone(), count(&visitor))).collect()
    }

    pub(super) fn has_own(&self) -> bool {
        lock(&self.records).by_visitor.values().any(|record| record.own_watches > 0)
    }
}

impl Seen {
    pub fn is_after(self, time: Time) -> bool {
        match self {
            Self::Now => true,
            Self::Until(end) => end > time,
        }
    }
}

impl Records {
    fn forget_before(&mut self, time: Time) {
        while let Some((_, visitor)) = self.leavers.pop_front_if(|(left, _)| *left < time) {
            if self.by_visitor.get(&visitor).is_some_and(|it| it.watches == 0 && it.last_end < time)
            {
                self.by_visitor.remove(&visitor);
            }
        }
    }
}
