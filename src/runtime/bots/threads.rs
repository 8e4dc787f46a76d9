//! The threads on which bots think, so that people's moves stay fast.

use std::{
    num::NonZeroUsize,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, OnceLock, mpsc},
    thread,
};

use futures_util::future::OptionFuture;
use tokio::sync::{Semaphore, oneshot};

use crate::{
    api::{BotLevel, r#move::Kind as Move},
    matches::{BotSearch, Match, PlayerId, Refusal},
    rules::{Chance, RulesFailed, Seat},
    runtime::{
        rules_runner,
        support::{Cache, lock},
    },
};

type Job = Box<dyn FnOnce() + Send>;

/// What a bot thinks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Move,
    Hint,
    Review,
}

/// A search waits only behind those in the same queue, which take about as long.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Queue {
    Quick,
    Deep,
    /// For rules that may be slow at any level, and run on their own threads. They search for half a
    /// second at the higher levels, so all such games share one queue for each.
    SlowSearches(BotLevel),
    /// Their lower levels, by the game's name, so that one whose `bot` is slow delays only itself.
    SlowRules(String),
}

impl Queue {
    fn of(own_threads: &Option<String>, level: BotLevel) -> Self {
        match (own_threads, level) {
            (None, BotLevel::Expert) => Self::Deep,
            (None, _) => Self::Quick,
            (Some(_), BotLevel::Strong | BotLevel::Expert) => Self::SlowSearches(level),
            (Some(name), _) => Self::SlowRules(name.clone()),
        }
    }
}

pub struct BotThreads {
    quick: Pool,
    /// For EXPERT and reviews. Players take turns move by move, so on the same threads one player's
    /// long searches would take nearly all the time from the others' short ones.
    deep: Pool,
    /// The permits to search, in each of the other queues. It has as many as `deep` has threads.
    slow_searches: Cache<Queue, Semaphore>,
    /// As [`Pool::moves_in_jobs`], for those.
    slow_moves: Cache<Queue, Semaphore>,
    queue_places: Cache<(PlayerId, Purpose, Queue), tokio::sync::Mutex<()>>,
}

/// Threads with one queue.
pub struct Pool {
    threads: usize,
    /// The threads start with the first job, and end when this sender is dropped.
    jobs: OnceLock<mpsc::Sender<Job>>,
    /// Bots' moves wait here, and only enough to keep the threads busy go on to `jobs`. Hints go
    /// there at once, since a person is waiting.
    moves_in_jobs: Semaphore,
    /// The same for reviews, so that a move or a hint waits for one position at most.
    reviews_in_jobs: Semaphore,
}

impl Default for BotThreads {
    fn default() -> Self {
        // Not every core, so that people's moves find one free.
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self {
            quick: Pool::new(cores.div_ceil(2)),
            deep: Pool::new(cores.div_ceil(4)),
            slow_searches: Cache::new(0),
            slow_moves: Cache::new(0),
            queue_places: Cache::new(0),
        }
    }
}

impl BotThreads {
    /// The player's one place in this level's queue, for this purpose. Hold it while thinking for
    /// them, so that players take turns however many games each has.
    pub fn queue_place(
        &self,
        player: &PlayerId,
        state: &Match,
        level: BotLevel,
        purpose: Purpose,
    ) -> Arc<tokio::sync::Mutex<()>> {
        let queue = Queue::of(&state.kind().capabilities.own_threads, level);
        self.queue_places.entry(&(player.clone(), purpose, queue), Default::default)
    }

    /// The move of a bot that knows what `seat` knows, typed and as text.
    pub async fn think(
        &self,
        state: &Match,
        seat: Seat,
        level: BotLevel,
        purpose: Purpose,
    ) -> Result<(Move, String), Refusal> {
        let is_move = purpose == Purpose::Move;
        let bot_search = state.bot_search(seat, level, if is_move { "bot" } else { "hint" });
        let own_threads = &state.kind().capabilities.own_threads;
        let Some(threads) = own_threads else {
            return self.pool(level).think(bot_search, purpose).await;
        };
        let (queue, at_once) = (Queue::of(own_threads, level), self.deep.threads);
        let moves = self.slow_moves.entry(&queue, || Semaphore::new(2 * at_once));
        let _queued = OptionFuture::from(is_move.then(|| moves.acquire())).await;
        let searches = self.slow_searches.entry(&queue, || Semaphore::new(at_once));
        let permit = searches.acquire_owned().await.ok();
        rules_runner::search(threads, permit, || think(bot_search)).await
    }

    fn pool(&self, level: BotLevel) -> &Pool {
        if level == BotLevel::Expert { &self.deep } else { &self.quick }
    }

    pub fn pool_for_reviews(&self) -> &Pool {
        &self.deep
    }
}

impl Pool {
    fn new(threads: usize) -> Self {
        Self {
            threads,
            jobs: OnceLock::new(),
            moves_in_jobs: Semaphore::new(2 * threads),
            reviews_in_jobs: Semaphore::new(threads),
        }
    }

    async fn think(
        &self,
        bot_search: (BotSearch, Chance),
        purpose: Purpose,
    ) -> Result<(Move, String), Refusal> {
        let thought = self.run(|| rules_runner::in_place(|| think(bot_search)), purpose).await;
        thought.unwrap_or_else(|| Err(Refusal::try_again("no thread could be started for bots")))
    }

    /// Does the work on one of the threads, unless nobody waits for it by then. `None` if it panics.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        purpose: Purpose,
    ) -> Option<T> {
        let _permit = match purpose {
            Purpose::Move => self.moves_in_jobs.acquire().await.ok(),
            Purpose::Review => self.reviews_in_jobs.acquire().await.ok(),
            Purpose::Hint => None,
        };
        let (answer, thought) = oneshot::channel();
        let _ = self.jobs.get_or_init(|| start_threads(self.threads)).send(Box::new(move || {
            if !answer.is_closed() {
                let _ = answer.send(work());
            }
        }));
        thought.await.ok()
    }
}

fn think((bot_search, mut chance): (BotSearch, Chance)) -> Result<(Move, String), Refusal> {
    Ok(bot_search(&mut chance).ok_or(RulesFailed)?)
}

fn start_threads(count: usize) -> mpsc::Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    let queue = Arc::new(Mutex::new(queue));
    for _ in 0..count {
        let queue = queue.clone();
        let next_job = move || lock(&queue).recv();
        let spawned = thread::Builder::new().name("bot".into()).spawn(move || {
            while let Ok(job) = next_job() {
                // A panic drops the answer, which fails that one job.
                let _ = catch_unwind(AssertUnwindSafe(job));
            }
        });
        if let Err(error) = spawned {
            tracing::error!(%error, "cannot start a thread for bots");
        }
    }
    jobs
}

#[cfg(test)]
mod tests {
    use std::{pin::pin, time::Duration};

    use futures_util::{FutureExt, future::join_all};
    use tokio::time::timeout;

    use super::*;

    #[tokio::test]
    async fn a_hint_passes_the_moves_of_any_number_of_games() {
        let (pool, order) = (Pool::new(1), Arc::new(Mutex::new(Vec::new())));
        let think = |purpose| {
            let order = order.clone();
            let bot_search: BotSearch = Box::new(move |_| {
                lock(&order).push(purpose);
                None
            });
            pool.think((bot_search, Chance::seeded(0)), purpose)
        };
        let moves = 10;
        let purposes = std::iter::repeat_n(Purpose::Move, moves).chain([Purpose::Hint]);
        // Unconstrained, or tokio might poll the hint only after many moves have been made.
        tokio::task::unconstrained(join_all(purposes.map(think))).await;
        let hint = lock(&order).iter().position(|&purpose| purpose == Purpose::Hint).unwrap();
        assert!(hint < moves / 2, "the hint came after {hint} moves");
    }

    #[tokio::test]
    async fn no_other_level_waits_for_experts() {
        let threads = BotThreads::default();
        let think = |level, bot_search: BotSearch, purpose| {
            threads.pool(level).think((bot_search, Chance::seeded(0)), purpose)
        };
        // Each expert thinks until its sender is dropped.
        let (_senders, experts): (Vec<_>, Vec<_>) = (0..threads.quick.threads)
            .map(|_| {
                let (sender, receiver) = mpsc::channel();
                (
                    sender,
                    think(BotLevel::Expert, Box::new(move |_| receiver.recv().ok()), Purpose::Hint),
                )
            })
            .unzip();
        let mut experts = pin!(join_all(experts));
        assert!(experts.as_mut().now_or_never().is_none());

        for purpose in [Purpose::Move, Purpose::Hint] {
            let answer = Box::new(|_: &mut Chance| Some((Move::Text("a1".into()), "a1".into())));
            let thought =
                timeout(Duration::from_secs(60), think(BotLevel::Strong, answer, purpose));
            assert_eq!(thought.await.expect("it waited for the experts").unwrap().1, "a1");
        }
    }

    #[tokio::test]
    async fn a_bots_move_passes_any_number_of_reviews() {
        let (pool, reviewed) = (Pool::new(1), Arc::new(Mutex::new(0)));
        // The reviews stand still until the move has been asked for.
        let (open, gate) = mpsc::channel::<()>();
        let gate = Arc::new(Mutex::new(gate));
        let reviews = (0..10).map(|_| {
            let (gate, reviewed) = (gate.clone(), reviewed.clone());
            let review = move || {
                let _ = lock(&gate).recv();
                *lock(&reviewed) += 1;
            };
            pool.run(review, Purpose::Review)
        });
        let mut reviews = pin!(join_all(reviews));
        let seen = reviewed.clone();
        let mut a_move = pin!(pool.run(move || *lock(&seen), Purpose::Move));
        assert!(reviews.as_mut().now_or_never().is_none());
        assert!(a_move.as_mut().now_or_never().is_none());
        drop(open);
        assert!(a_move.await.unwrap() <= 1);
    }
}
