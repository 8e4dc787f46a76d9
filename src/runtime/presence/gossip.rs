//! Tells the other servers who watches here, and hears the same of them, by notifications alone.
//!
//! A server announces only what has changed, and numbers its announcements. One that misses a number
//! asks for everything again. While a server has watches it announces at least once a second, so
//! that the others can tell when it has died. After the first line, each line is one of:
//!
//! | Line | Means |
//! |---|---|
//! | `GAME COUNT PLAYER` | The player has so many watches of the game here. `PLAYER` may be empty |
//! | `all` | Forget what this server has said. Everything follows |
//! | `ask SERVER` | That server is to say everything again |

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use super::attendance::{Attendance, Visitor};
use crate::{
    limits::{POLL_INTERVAL, PRESENCE_PAUSE},
    matches::{GameId, PlayerId},
    runtime::support::{Tasks, lock},
    store::{Store, StoreError},
};

/// A line is under 80 bytes, and a PostgreSQL notification holds 8,000.
const LINES_PER_NOTIFICATION: usize = 96;
/// A server that is silent for this long has died, or has no watches.
const MAX_SILENCE: Duration = Duration::from_secs(3);
/// Long enough to hear from every server, and to have asked each for what was missed.
const TIME_TO_CATCH_UP: Duration = Duration::from_secs(2);

struct Peer {
    watches: HashMap<Visitor, i32>,
    number: u64,
    heard: Instant,
    has_missed_some: bool,
}

#[derive(Default)]
struct State {
    peers: HashMap<String, Peer>,
    number: u64,
    announced: Option<Instant>,
    is_asked_for_all: bool,
    wants_echo: bool,
    /// The first and the last of this server's own announcements that came back without a gap.
    echoes: Option<(Instant, Instant)>,
}

pub struct Gossip {
    store: Arc<Store>,
    attendance: Arc<Attendance>,
    name: String,
    state: Mutex<State>,
}

impl Gossip {
    /// Begins the first line of an announcement, after its sender's name.
    pub const PREFIX: &str = "presence ";

    pub fn new(store: &Arc<Store>, attendance: &Arc<Attendance>, name: &str) -> Self {
        let (store, attendance) = (store.clone(), attendance.clone());
        Self { store, attendance, name: name.into(), state: Mutex::default() }
    }

    pub fn start(self: &Arc<Self>, tasks: &Tasks) {
        tasks.every(PRESENCE_PAUSE, "presence", self, Self::announce);
    }

    /// Whether someone who is not known to watch really does not. A server that does not hear its
    /// own announcements, as behind a pooler that breaks `LISTEN`, cannot tell.
    pub fn knows_everyone(&self) -> bool {
        let mut state = lock(&self.state);
        state.wants_echo = true;
        let hears = state.echoes.is_some_and(|(first, last)| {
            last.elapsed() < MAX_SILENCE && last - first >= TIME_TO_CATCH_UP
        });
        !self.store.has_notifications()
            || hears && state.peers.values().all(|it| !it.has_missed_some)
    }

    async fn announce(self: Arc<Self>) -> Result<(), StoreError> {
        self.forget_the_silent();
        let Some(lines) = self.lines_to_announce() else { return Ok(()) };
        for chunk in lines.chunks(LINES_PER_NOTIFICATION).chain(lines.is_empty().then_some(&[][..]))
        {
            let number = {
                let mut state = lock(&self.state);
                (state.number, state.announced) = (state.number + 1, Some(Instant::now()));
                state.number
            };
            // If it fails, the others miss this number and ask for everything.
            let (name, lines) = (&self.name, chunk.join("\n"));
            self.store.announce(format!("{name}\n{}{number}\n{lines}", Self::PREFIX)).await?;
        }
        Ok(())
    }

    /// `None` if nothing is due.
    fn lines_to_announce(&self) -> Option<Vec<String>> {
        let mut state = lock(&self.state);
        let is_due =
            state.announced.is_none_or(|it| it.elapsed() >= POLL_INTERVAL - PRESENCE_PAUSE);
        let all = std::mem::take(&mut state.is_asked_for_all);
        let mut lines = Vec::from_iter(all.then(|| "all".to_owned()));
        let unclear = state.peers.iter().filter(|(_, peer)| peer.has_missed_some);
        lines.extend(unclear.map(|(name, _)| format!("ask {name}")));
        for ((game, player), count) in self.attendance.take_own(all) {
            lines.push(format!("{game} {count} {}", player.as_ref().map_or("", PlayerId::as_str)));
        }
        let shows_life =
            is_due && (std::mem::take(&mut state.wants_echo) || self.attendance.has_own());
        (shows_life || !lines.is_empty()).then_some(lines)
    }

    fn forget_the_silent(&self) {
        let mut state = lock(&self.state);
        for (_, mut peer) in state.peers.extract_if(|_, peer| peer.heard.elapsed() > MAX_SILENCE) {
            self.forget_watches(&mut peer);
        }
    }

    fn forget_watches(&self, peer: &mut Peer) {
        for (visitor, count) in std::mem::take(&mut peer.watches) {
            self.attendance.change_elsewhere(&visitor, -count, peer.heard.elapsed());
        }
    }

    /// `announcement` is what follows [`Self::PREFIX`].
    pub fn hear(&self, sender: &str, announcement: &str) {
        let (mut lines, now) = (announcement.lines(), Instant::now());
        let Some(number) = lines.next().and_then(|it| it.parse::<u64>().ok()) else { return };
        let mut state = lock(&self.state);
        let State { peers, echoes, is_asked_for_all, .. } = &mut *state;
        if sender == self.name {
            let unbroken = echoes.filter(|&(_, last)| now - last < MAX_SILENCE);
            *echoes = Some((unbroken.map_or(now, |(first, _)| first), now));
            return;
        }
        let new =
            || Peer { watches: HashMap::new(), number: 0, heard: now, has_missed_some: false };
        let peer = peers.entry(sender.into()).or_insert_with(new);
        peer.has_missed_some |= number.checked_sub(1) != Some(peer.number);
        (peer.number, peer.heard) = (number, now);
        for line in lines {
            if line == "all" {
                self.forget_watches(peer);
                peer.has_missed_some = false;
            } else if let Some(asked) = line.strip_prefix("ask ") {
                *is_asked_for_all |= asked == self.name;
            } else if let Some((visitor, count)) = read_count(line) {
                let before = peer.watches.remove(&visitor).unwrap_or_default();
                // A watch that began and ended between two announcements still counts as seen.
                self.attendance.change_elsewhere(&visitor, count - before, Duration::ZERO);
                peer.watches.extend((count > 0).then_some((visitor, count)));
            }
        }
    }
}

fn read_count(line: &str) -> Option<(Visitor, i32)> {
    let mut words = line.split(' ');
    let (game, count) = (GameId::parse(words.next()?)?, words.next()?.parse().ok()?);
    (count >= 0).then(|| ((game, words.next().and_then(PlayerId::parse)), count))
}
