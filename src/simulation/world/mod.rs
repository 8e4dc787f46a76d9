//! What outlasts the server: the clock, the faults, and all that the clients were told.

pub mod disk;
pub mod games;
pub mod journal;
pub mod requests;
pub mod transport;

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    path::Path,
    rc::Rc,
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tokio::sync::Notify;

use self::journal::{ChatJournal, Command, Counts, FeedJournal, User, Visitor, Watch, Webhooks};
use crate::{
    Clock, Quotas,
    api::ErrorReason,
    matches::{PlayerId, Refusal},
    runtime::{Options, Runtime},
    store::{
        Access,
        faults::{Fault, FaultInjector, Stage},
    },
};

pub type SeededRng = ChaCha8Rng;

pub const ISSUER: &str = "https://id.example.com";
pub const WAITING_TIMEOUT: Duration = Duration::from_secs(3600);

struct ManualClock(Mutex<SystemTime>);

impl Clock for ManualClock {
    fn now(&self) -> SystemTime {
        *self.0.lock().unwrap()
    }
}

pub struct World {
    pub database: String,
    /// Players who are never erased.
    pub regulars: Vec<PlayerId>,
    pub visitors: RefCell<Vec<Visitor>>,
    pub users: RefCell<Vec<User>>,
    /// The ids of the games that clients have heard of and still play in, oldest first.
    pub games: RefCell<Vec<String>>,
    /// The tournaments that were acknowledged, each with the results that were set, by pairing.
    pub tournaments: RefCell<HashMap<String, Vec<(u32, i32)>>>,
    pub commands: RefCell<Vec<Command>>,
    pub watches: RefCell<Vec<Rc<Watch>>>,
    /// The sequence of each game as the first regular's `WatchMyGames` last told it.
    pub inbox: RefCell<HashMap<String, u32>>,
    pub feed: FeedJournal,
    pub chat: ChatJournal,
    pub webhooks: Arc<Webhooks>,
    pub counts: RefCell<Counts>,
    /// Which version of [`games::NAME`] is on offer. Each run has the other.
    pub version: Cell<usize>,
    clock: Arc<ManualClock>,
    rng: RefCell<SeededRng>,
    /// Out of 100 commits, how many meet each kind of fault.
    fault_rate: Cell<u32>,
    may_crash: Cell<bool>,
    crashed: Notify,
    committing: Notify,
}

impl World {
    pub fn new(seed: u64, file: &Path, regulars: Vec<PlayerId>) -> Self {
        let start = SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000);
        Self {
            database: file.to_str().unwrap().into(),
            regulars,
            visitors: RefCell::default(),
            users: RefCell::default(),
            games: RefCell::default(),
            tournaments: RefCell::default(),
            commands: RefCell::default(),
            watches: RefCell::default(),
            inbox: RefCell::default(),
            feed: RefCell::default(),
            chat: ChatJournal::default(),
            webhooks: Arc::default(),
            counts: RefCell::default(),
            version: 0.into(),
            clock: Arc::new(ManualClock(start.into())),
            fault_rate: 0.into(),
            rng: SeededRng::seed_from_u64(seed).into(),
            may_crash: false.into(),
            crashed: Notify::new(),
            committing: Notify::new(),
        }
    }

    pub async fn open(&self, cached_games: usize) -> Arc<Runtime> {
        // A server that cannot read its database as it starts gives up.
        let fault_rate = self.fault_rate.replace(0);
        let options = Options {
            access: Access::ReadWrite,
            catalog: games::catalog(self.version.get()),
            cached_games,
            cache_bytes: usize::MAX,
            clock: self.clock.clone(),
            waiting_timeout: WAITING_TIMEOUT,
            quotas: Quotas::DEFAULT,
            feed_retention: Duration::MAX,
            webhooks: Some(self.webhooks.clone()),
            first_issuer: Some(ISSUER.into()),
            runs_timers: true,
        };
        let runtime = Runtime::open(&self.database, options).await.unwrap();
        self.fault_rate.set(fault_rate);
        runtime
    }

    pub fn begin_run(&self, may_crash: bool) {
        self.may_crash.set(may_crash);
        self.version.set(1 - self.version.get());
        self.fault_rate.set(self.rng.borrow_mut().random_range(2..=15));
        self.inbox.take();
        self.commands.borrow_mut().iter_mut().for_each(|command| command.is_being_sent = false);
    }

    pub fn end_faults(&self) {
        self.fault_rate.set(0);
    }

    pub fn is_calm(&self) -> bool {
        self.fault_rate.get() == 0
    }

    /// Waits until the writer has stopped for good, just before a commit or just after one.
    pub async fn crash(&self) {
        self.crashed.notified().await;
    }

    /// For one actor, whose choices then do not depend on how the others interleave.
    pub fn rng(&self) -> SeededRng {
        SeededRng::from_seed(self.rng.borrow_mut().random())
    }

    pub fn let_time_pass(&self, span: Duration) {
        *self.clock.0.lock().unwrap() += span;
    }

    pub fn count(&self, what: impl Into<String>) {
        *self.counts.borrow_mut().entry(what.into()).or_default() += 1;
    }

    /// Makes a call, and now and then hangs up. `None` if it may or may not have happened.
    pub async fn call<T>(
        &self,
        rng: &mut SeededRng,
        call: impl Future<Output = Result<T, Refusal>>,
    ) -> Option<Result<T, Refusal>> {
        let hangs_up = !self.is_calm() && rng.random_ratio(1, 8);
        let at_once = rng.random_ratio(1, 4);
        let reply = tokio::select! {
            biased;
            reply = call => reply,
            () = async { if !at_once { self.committing.notified().await } }, if hangs_up => {
                self.count("cancelled");
                return None;
            }
        };
        if let Err(refusal) = &reply {
            let panicked = refusal.to_string().contains("the server failed");
            assert!(!panicked && !refusal.is(ErrorReason::CorruptLog), "{refusal}");
            if refusal.is(ErrorReason::TryAgain) {
                self.count("told to try again");
                return None;
            }
        }
        Some(reply)
    }
}

impl FaultInjector for World {
    fn choose(&self, stage: Stage, _: &str) -> Option<Fault> {
        if stage == Stage::BeforeCommit {
            self.committing.notify_waiters();
        }
        let (mut rng, fault_rate) = (self.rng.borrow_mut(), self.fault_rate.get());
        let (fault, what) = match stage {
            Stage::Read if rng.random_ratio(fault_rate, 500) => (Fault::Fail, "failed reads"),
            Stage::Read => return None,
            _ if self.may_crash.get() && rng.random_ratio(1, 40) => {
                self.crashed.notify_one();
                return Some(Fault::Halt);
            }
            _ if rng.random_ratio(fault_rate, 100) => {
                (Fault::Stall(Duration::from_millis(rng.random_range(1..10))), "slow commits")
            }
            _ if rng.random_ratio(fault_rate, 300) => {
                let landing = tokio::time::sleep(Duration::from_millis(rng.random_range(20..300)));
                (Fault::Overdue(Box::pin(landing)), "commits that outlast their timeout")
            }
            _ if !rng.random_ratio(fault_rate, 100) => return None,
            Stage::BeforeCommit => (Fault::Fail, "failed commits"),
            Stage::AfterCommit => (Fault::Fail, "lost answers"),
        };
        self.count(what);
        Some(fault)
    }
}
