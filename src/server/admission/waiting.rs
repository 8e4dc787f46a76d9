//! Where a crowd waits for capacity, first come first served. Shed, all of it would call again.

use std::hash::Hash;

use tokio::{
    sync::{Mutex, Semaphore},
    time::timeout,
};

use crate::{
    limits::{MAX_CAPACITY_WAIT, MAX_WAITING_CALLS},
    runtime::{Cache, Signal, Tally},
};

/// What a call that finds no capacity waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WaitsFor {
    /// Its payer holds much already.
    OwnCalls,
    Others,
}

/// `K` is a payer.
pub struct WaitingCalls<K> {
    places: Semaphore,
    counts: Tally<K>,
    /// A payer's calls wait behind each other, so that only its first stands before anyone else's.
    own_lines: Cache<K, Mutex<()>>,
    /// Moves have a line of their own, as they have capacity of their own.
    lines: [Mutex<()>; 2],
    released: Signal,
}

impl<K: Hash + Eq + Clone> Default for WaitingCalls<K> {
    fn default() -> Self {
        let (counts, lines, released) = Default::default();
        let (places, own_lines) = (Semaphore::new(MAX_WAITING_CALLS), Cache::new(0));
        Self { places, counts, own_lines, lines, released }
    }
}

impl<K: Hash + Eq + Clone> WaitingCalls<K> {
    /// Calls `take` whenever it may succeed. `None` if that takes too long, or if there is no place
    /// to wait: the payer has `most` of them.
    pub async fn wait<T>(
        &self,
        payer: &K,
        most: usize,
        is_move: bool,
        take: impl Fn() -> Result<T, WaitsFor>,
    ) -> Option<T> {
        let _place =
            (self.counts.count_up_to(payer, most as u32)?, self.places.try_acquire().ok()?);
        let own_line = self.own_lines.entry(payer, Mutex::default);
        let waiting = async {
            let (_own_turn, mut turn) = (own_line.lock().await, None);
            loop {
                let mark = self.released.mark();
                match take() {
                    Ok(taken) => return taken,
                    Err(WaitsFor::Others) if turn.is_none() => {
                        turn = Some(self.lines[usize::from(is_move)].lock().await);
                        continue;
                    }
                    Err(WaitsFor::Others) => {}
                    Err(WaitsFor::OwnCalls) => turn = None,
                }
                self.released.raised_since(mark).await;
            }
        };
        timeout(MAX_CAPACITY_WAIT, waiting).await.ok()
    }

    /// Call it once capacity has been given back.
    pub fn note_release(&self) {
        if self.places.available_permits() < MAX_WAITING_CALLS {
            self.released.raise();
        }
    }
}
