//! Divides the server's capacity among its callers, so that none can crowd the others out.
//!
//! A call uses capacity by the size of its request, and one caller may use up to 75% of what the
//! others leave. An admitted call then waits in one of its caller's own lanes. So however many costly
//! calls one caller sends, only a few of them stand between anyone else and the database.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex},
};

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{sleep, timeout},
};

use super::calls::Lane;
use crate::{
    limits::{
        CALLER_PERCENT_OF_CAPACITY, CALLS_KEPT_FOR_MOVES, FEW_CALLS, MAX_CALLS_IN_FLIGHT,
        MAX_LANE_WAIT, MIN_SHED_PAUSE, NARROW_LANE_CALLS, REQUEST_BYTES_PER_CALL,
        RULES_THREADS_PER_CALLER, SHED_PAUSE_PER_CALL, WIDE_LANE_CALLS,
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
}

impl Cost {
    pub fn new(lane: Lane, request_bytes: usize) -> Self {
        Self { lane, weight: weight_of(request_bytes) }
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
}

/// It exists while the payer has a call in flight.
#[derive(Default)]
struct Account {
    taken: usize,
    lanes: [Option<Arc<Semaphore>>; 3],
}

#[derive(Clone)]
pub struct Capacity {
    usage: Arc<Mutex<Usage>>,
    log_permits: Arc<Cache<Payer, Semaphore>>,
    rules_permits: Arc<Cache<Payer, Semaphore>>,
}

/// A call's capacity and its place in its lane, given back when this is dropped.
pub struct Permit {
    capacity: Capacity,
    payer: Payer,
    weight: usize,
    in_lane: Option<OwnedSemaphorePermit>,
}

impl Default for Capacity {
    fn default() -> Self {
        Self {
            usage: Arc::default(),
            log_permits: Cache::new(0).into(),
            rules_permits: Cache::new(0).into(),
        }
    }
}

impl Capacity {
    /// Waits for a place in the call's lane, or sheds it with TRY_AGAIN.
    pub async fn admit(&self, payer: Payer, cost: Cost) -> Result<Permit, Shed> {
        let (mut permit, lane) = self.take(payer, cost)?;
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
    pub fn charge(&self, payer: Payer, cost: Cost) -> Result<Permit, Shed> {
        self.take(payer, cost).map(|(permit, _)| permit)
    }

    fn take(&self, payer: Payer, cost: Cost) -> Result<(Permit, Arc<Semaphore>), Shed> {
        let (mut usage, weight) = (lock(&self.usage), cost.weight);
        let is_move = cost.lane == Lane::Moves && !matches!(payer, Payer::UnknownTokens(_));
        let own = usage.payers.get(&payer).map_or(0, |account| account.taken);
        // A flood of moves gets none of the reserved capacity, or it could use up all the rest.
        let reserved = if is_move && own < FEW_CALLS { 0 } else { CALLS_KEPT_FOR_MOVES };
        let free = (MAX_CALLS_IN_FLIGHT - reserved).saturating_sub(usage.taken);
        let shed = |what| Shed(Refusal::overloaded(MAX_CALLS_IN_FLIGHT, what));
        if weight > free {
            return Err(shed("calls at once"));
        }
        if 100 * own > CALLER_PERCENT_OF_CAPACITY * (own + free - weight) {
            return Err(shed("calls at once, of which you hold your share"));
        }
        usage.taken += weight;
        let account = usage.payers.entry(payer.clone()).or_default();
        account.taken += weight;
        let new_lane = || Semaphore::new(cost.lane_width(&payer)).into();
        let lane = account.lanes[cost.lane as usize].get_or_insert_with(new_lane).clone();
        Ok((Permit { capacity: self.clone(), payer, weight, in_lane: None }, lane))
    }

    /// The share of a stream, which outlives the permit of the call that opened it.
    pub fn share_of(&self, payer: Payer) -> Arc<dyn Share> {
        Arc::new(Permit { capacity: self.clone(), payer, weight: 0, in_lane: None })
    }
}

impl Share for Permit {
    fn log_turns(&self) -> Arc<Semaphore> {
        self.capacity.log_permits.entry(&self.payer, || Semaphore::new(NARROW_LANE_CALLS))
    }

    fn rules_permits(&self) -> Arc<Semaphore> {
        self.capacity.rules_permits.entry(&self.payer, || Semaphore::new(RULES_THREADS_PER_CALLER))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut usage = lock(&self.capacity.usage);
        usage.taken -= self.weight;
        match usage.payers.get_mut(&self.payer) {
            Some(account) if account.taken > self.weight => account.taken -= self.weight,
            _ => drop(usage.payers.remove(&self.payer)),
        }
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
        let (capacity, greedy) = (Capacity::default(), player());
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
        let usage = lock(&capacity.usage);
        assert_eq!((usage.taken, usage.payers.len()), (0, 0));
    }

    #[test]
    fn a_flood_of_moves_leaves_capacity_for_reads_though_its_token_is_being_checked_too() {
        let (capacity, a_move) = (Capacity::default(), Cost::new(Lane::Moves, 0));
        let payers = [Payer::UnknownTokens(None), Payer::Token([0; 32]), player()];
        let _held = payers.map(|payer| fill(&capacity, &payer, a_move));
        assert!(capacity.take(player(), Cost::new(Lane::Costly, 0)).is_ok());
    }

    #[tokio::test]
    async fn a_costly_call_waits_only_behind_its_own_callers_costly_calls() {
        let (capacity, greedy) = (Capacity::default(), player());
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
