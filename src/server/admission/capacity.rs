//! Divides the server's capacity among its callers, so that none can crowd the others out.
//!
//! A call uses capacity by the size of its request, and one caller may use up to 75% of what the
//! others leave. An admitted call then waits in one of its caller's own lanes. So however many costly
//! calls one caller sends, only a few of them stand between anyone else and the database.
//!
//! A call that finds no capacity is shed if its caller holds much of it. Otherwise it is one of a
//! crowd, and waits.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
};

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{sleep, timeout},
};

use super::{
    calls::Lane,
    waiting::{WaitingCalls, WaitsFor},
};
use crate::{
    limits::{
        CALLER_PERCENT_OF_CAPACITY, CALLS_KEPT_FOR_MOVES, CROWD_CALLS, FEW_CALLS,
        MAX_CALLS_IN_FLIGHT, MAX_LANE_WAIT, MAX_WAITING_CALLS, MAX_WAITING_REQUEST_BYTES,
        MIN_SHED_PAUSE, NARROW_LANE_CALLS, REQUEST_BYTES_PER_CALL, RULES_THREADS_PER_CALLER,
        SHED_PAUSE_PER_CALL, WIDE_LANE_CALLS,
    },
    matches::{PlayerId, Refusal, Who},
    runtime::{Cache, Caller, lock, share::Share},
    store::CredentialHash,
};

/// Whose share a call is charged to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Payer {
    Player(PlayerId),
    Operator,
    /// Callers with no token.
    Address(Option<IpAddr>),
    /// While a token that has worked before is being checked.
    Token(CredentialHash),
    /// While other tokens from this address are being checked, since anyone can make those up.
    UnknownTokens(Option<IpAddr>),
}

impl Payer {
    pub fn of(caller: &Caller) -> Self {
        match &caller.who {
            Who::Anonymous => Self::Address(caller.address),
            Who::Player(player) => Self::Player(player.clone()),
            Who::Operator => Self::Operator,
        }
    }
}

/// What a request counts as, in calls of the smallest size.
pub fn weight_of(request_bytes: usize) -> usize {
    1 + request_bytes / REQUEST_BYTES_PER_CALL
}

/// What a call is charged.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    lane: Lane,
    /// In calls of the smallest size.
    weight: usize,
    may_wait: bool,
}

impl Cost {
    pub fn new(lane: Lane, request_bytes: usize) -> Self {
        Self {
            lane,
            weight: weight_of(request_bytes),
            may_wait: request_bytes <= MAX_WAITING_REQUEST_BYTES,
        }
    }

    fn is_move(self, payer: &Payer) -> bool {
        self.lane == Lane::Moves && !matches!(payer, Payer::UnknownTokens(_))
    }

    /// How many calls the payer's lane runs at once.
    fn lane_width(self, payer: &Payer) -> usize {
        match (payer, self.lane) {
            (Payer::Player(_) | Payer::Address(_), Lane::Costly) => NARROW_LANE_CALLS,
            _ => WIDE_LANE_CALLS,
        }
    }
}

#[derive(Default)]
struct Usage {
    taken: usize,
    payers: HashMap<Payer, Account>,
    /// The calls of callers who have few, or whose tokens are not known yet.
    crowd_calls: usize,
    is_crowded: bool,
}

/// It exists while the payer has a call in flight.
#[derive(Default)]
struct Account {
    taken: usize,
    lanes: [Option<Arc<Semaphore>>; 3],
}

#[derive(Clone)]
pub struct Capacity(Arc<State>);

struct State {
    usage: Mutex<Usage>,
    waiting: WaitingCalls<Payer>,
    log_permits: Cache<Payer, Semaphore>,
    rules_permits: Cache<Payer, Semaphore>,
    note_crowd: Box<dyn Fn(bool) + Send + Sync>,
}

/// A call's capacity, and the lane that it is to wait in.
type Taken = (Permit, Arc<Semaphore>);

/// A call's capacity and its place in its lane, given back when this is dropped.
pub struct Permit {
    capacity: Capacity,
    payer: Payer,
    weight: usize,
    is_of_crowd: bool,
    in_lane: Option<OwnedSemaphorePermit>,
}

impl Capacity {
    /// `note_crowd` is told when a crowd arrives, and when it has been served.
    pub fn new(note_crowd: impl Fn(bool) + Send + Sync + 'static) -> Self {
        Self(Arc::new(State {
            usage: Mutex::default(),
            waiting: WaitingCalls::default(),
            log_permits: Cache::new(0),
            rules_permits: Cache::new(0),
            note_crowd: Box::new(note_crowd),
        }))
    }

    /// Waits for a place in the call's lane, or sheds it with TRY_AGAIN.
    pub async fn admit(&self, payer: Payer, cost: Cost) -> Result<Permit, Shed> {
        let (mut permit, lane) = match self.take(payer, cost) {
            Ok(taken) => taken,
            Err(refused) => Box::pin(self.wait(refused, cost)).await?,
        };
        // A large request runs alone.
        let places = cost.weight.min(cost.lane_width(&permit.payer)) as u32;
        permit.in_lane = lane.clone().try_acquire_many_owned(places).ok();
        if permit.in_lane.is_none() {
            let waited = Box::pin(timeout(MAX_LANE_WAIT, lane.acquire_many_owned(places))).await;
            let cause = "the call waited too long behind your others";
            let late = Shed(Refusal::try_again(cause));
            permit.in_lane = waited.map_err(|_| late)?.ok();
        }
        Ok(permit)
    }

    /// Takes capacity for work that must not wait in a lane.
    pub async fn charge(&self, payer: Payer, cost: Cost) -> Result<Permit, Shed> {
        match self.take(payer, cost) {
            Ok((permit, _)) => Ok(permit),
            Err(refused) => Ok(Box::pin(self.wait(refused, cost)).await?.0),
        }
    }

    async fn wait(&self, (payer, cause): (Payer, WaitsFor), cost: Cost) -> Result<Taken, Shed> {
        let most = match (&payer, cause) {
            _ if !cost.may_wait => None,
            // One address may be a proxy, with a whole crowd behind it.
            (Payer::UnknownTokens(_), _) => {
                Some(MAX_WAITING_CALLS * CALLER_PERCENT_OF_CAPACITY / 100)
            }
            (_, WaitsFor::Others) => Some(FEW_CALLS),
            (_, WaitsFor::OwnCalls) => None,
        };
        let take = || self.take(payer.clone(), cost).map_err(|(_, cause)| cause);
        if let Some(most) = most
            && let Some(taken) = self.0.waiting.wait(&payer, most, cost.is_move(&payer), take).await
        {
            return Ok(taken);
        }
        let what = match cause {
            WaitsFor::OwnCalls => "calls at once, of which you hold your share",
            WaitsFor::Others => "calls at once",
        };
        Err(Shed(Refusal::overloaded(MAX_CALLS_IN_FLIGHT, what)))
    }

    fn take(&self, payer: Payer, cost: Cost) -> Result<Taken, (Payer, WaitsFor)> {
        let (mut usage, weight) = (lock(&self.0.usage), cost.weight);
        let own = usage.payers.get(&payer).map_or(0, |account| account.taken);
        let has_few = own < FEW_CALLS;
        // A flood of moves gets none of the reserved capacity, or it could use up all the rest.
        let reserved = if cost.is_move(&payer) && has_few { 0 } else { CALLS_KEPT_FOR_MOVES };
        let free = (MAX_CALLS_IN_FLIGHT - reserved).saturating_sub(usage.taken);
        if weight > free || 100 * own > CALLER_PERCENT_OF_CAPACITY * (own + free - weight) {
            return Err((payer, if has_few { WaitsFor::Others } else { WaitsFor::OwnCalls }));
        }
        usage.taken += weight;
        let is_of_crowd = has_few || matches!(payer, Payer::UnknownTokens(_));
        usage.crowd_calls += usize::from(is_of_crowd);
        if !usage.is_crowded && usage.crowd_calls >= CROWD_CALLS {
            usage.is_crowded = true;
            (self.0.note_crowd)(true);
        }
        let account = usage.payers.entry(payer.clone()).or_default();
        account.taken += weight;
        let new_lane = || Semaphore::new(cost.lane_width(&payer)).into();
        let lane = account.lanes[cost.lane as usize].get_or_insert_with(new_lane).clone();
        Ok((Permit { capacity: self.clone(), payer, weight, is_of_crowd, in_lane: None }, lane))
    }

    /// The share of a stream, which outlives the permit of the call that opened it.
    pub fn share_of(&self, payer: Payer) -> Arc<dyn Share> {
        Arc::new(Permit {
            capacity: self.clone(),
            payer,
            weight: 0,
            is_of_crowd: false,
            in_lane: None,
        })
    }
}

impl Share for Permit {
    fn log_turns(&self) -> Arc<Semaphore> {
        self.capacity.0.log_permits.entry(&self.payer, || Semaphore::new(NARROW_LANE_CALLS))
    }

    fn rules_permits(&self) -> Arc<Semaphore> {
        self.capacity
            .0
            .rules_permits
            .entry(&self.payer, || Semaphore::new(RULES_THREADS_PER_CALLER))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut usage = lock(&self.capacity.0.usage);
        usage.taken -= self.weight;
        usage.crowd_calls -= usize::from(self.is_of_crowd);
        if usage.is_crowded && usage.crowd_calls < CROWD_CALLS / 4 {
            usage.is_crowded = false;
            (self.capacity.0.note_crowd)(false);
        }
        match usage.payers.get_mut(&self.payer) {
            Some(account) if account.taken > self.weight => account.taken -= self.weight,
            _ => drop(usage.payers.remove(&self.payer)),
        }
        drop(usage);
        self.capacity.0.waiting.note_release();
    }
}

/// A call that is refused because its caller, or everyone, sends too much.
#[derive(Debug)]
pub struct Shed(pub Refusal);

impl Shed {
    /// Receiving a request costs work even if it is shed. The pause slows a client that sends it
    /// again at once, the more so the larger it is. Drop the request first.
    pub async fn after_pause(self, cost: Cost) -> Refusal {
        Box::pin(sleep(MIN_SHED_PAUSE.max(SHED_PAUSE_PER_CALL * cost.weight as u32))).await;
        self.0
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn player() -> Payer {
        Payer::Player(PlayerId::draw())
    }

    /// Takes capacity until it is refused.
    fn fill(capacity: &Capacity, payer: &Payer, cost: Cost) -> Vec<Permit> {
        std::iter::from_fn(|| Some(capacity.take(payer.clone(), cost).ok()?.0)).collect()
    }

    #[test]
    fn greedy_callers_leave_capacity_for_others_and_a_crowd_leaves_capacity_for_moves() {
        let (capacity, greedy) = (Capacity::new(drop), player());
        let (read, import) = (Cost::new(Lane::Costly, 0), Cost::new(Lane::Costly, 113 << 10));
        let held = [fill(&capacity, &greedy, read), fill(&capacity, &player(), import)];
        assert!(held[0].len() > 1000 && !held[1].is_empty());
        assert!(fill(&capacity, &player(), read).len() > 30);

        let crowd: Vec<_> = (0..100).map(|_| fill(&capacity, &player(), read)).collect();
        assert!(capacity.take(player(), read).is_err());
        let a_move = Cost::new(Lane::Moves, 0);
        assert!(capacity.take(Payer::UnknownTokens(None), a_move).is_err());
        assert!(capacity.take(player(), a_move).is_ok());

        drop((held, crowd));
        let usage = lock(&capacity.0.usage);
        assert_eq!((usage.taken, usage.payers.len()), (0, 0));
    }

    #[test]
    fn a_flood_of_moves_leaves_capacity_for_reads_though_its_token_is_being_checked_too() {
        let (capacity, a_move) = (Capacity::new(drop), Cost::new(Lane::Moves, 0));
        let payers = [Payer::UnknownTokens(None), Payer::Token([0; 32]), player()];
        let _held = payers.map(|payer| fill(&capacity, &payer, a_move));
        assert!(capacity.take(player(), Cost::new(Lane::Costly, 0)).is_ok());
    }

    #[tokio::test]
    async fn a_crowd_waits_in_order_and_a_flood_is_shed() {
        let notes = Arc::new(Mutex::new(Vec::new()));
        let noted = notes.clone();
        let capacity = Capacity::new(move |is_crowded| lock(&noted).push(is_crowded));
        let (greedy, read) = (player(), Cost::new(Lane::Costly, 40));
        let mut held = fill(&capacity, &greedy, read);
        assert!(lock(&notes).is_empty());
        held.extend(std::iter::from_fn(|| Some(capacity.take(player(), read).ok()?.0)));
        let is_shed =
            |payer, cost| matches!(capacity.admit(payer, cost).now_or_never(), Some(Err(_)));
        assert!(is_shed(greedy, read) && is_shed(player(), Cost::new(Lane::Costly, 1000)));

        let mut crowd = Vec::from_iter((0..20).map(|_| capacity.admit(player(), read).boxed()));
        assert!(crowd.iter_mut().all(|call| call.now_or_never().is_none()));
        while !crowd.is_empty() {
            held.pop();
            let served = crowd
                .iter_mut()
                .enumerate()
                .find_map(|(at, call)| Some((at, call.now_or_never()?.unwrap())));
            let (at, permit) = served.unwrap();
            assert_eq!(at, 0);
            held.insert(0, permit);
            drop(crowd.remove(0));
            tokio::task::yield_now().await;
        }
        drop(held);
        assert_eq!(*lock(&notes), [true, false]);
    }

    #[tokio::test]
    async fn a_costly_call_waits_only_behind_its_own_callers_costly_calls() {
        let (capacity, greedy) = (Capacity::new(drop), player());
        let runs = |payer: &Payer, lane, bytes| {
            capacity.admit(payer.clone(), Cost::new(lane, bytes)).now_or_never().map(Result::unwrap)
        };
        let import = runs(&greedy, Lane::Costly, 100_000).unwrap();
        assert!(runs(&greedy, Lane::Costly, 0).is_none());
        assert!(
            runs(&greedy, Lane::Moves, 0).is_some() && runs(&player(), Lane::Costly, 0).is_some()
        );
        drop(import);
        let reads: Vec<_> = std::iter::from_fn(|| runs(&greedy, Lane::Costly, 0)).collect();
        assert_eq!(reads.len(), NARROW_LANE_CALLS);
    }
}
