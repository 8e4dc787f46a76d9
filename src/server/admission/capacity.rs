//! Shares the server among its callers, so that nobody can spend another's part.
//!
//! A call takes room by the size of its request, and a caller may hold only part of the room that
//! is left. An admitted call then waits in one of its caller's own lanes. So however many costly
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

use crate::{
    limits::{
        CALLS_KEPT_FOR_MOVES, FEW_CALLS, MAX_CALLS_IN_FLIGHT, MAX_LANE_WAIT, MIN_SHED_PAUSE,
        NARROW_LANE_CALLS, RULES_THREADS_PER_CALLER, SHARE_OF_FREE_ROOM, SHED_PAUSE_PER_CALL,
        WIDE_LANE_CALLS,
    },
    matches::{PlayerId, Refusal},
    runtime::{
        Cache, lock,
        share::{Share, weight_of},
    },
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

/// A payer's calls run in one lane for each of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lane {
    /// Calls that a clock waits for. Room is kept for them.
    Moves,
    /// Calls that cost little, or wait in a queue of their own.
    Cheap,
    /// All others. They may read or write a whole log.
    Costly,
}

/// What a call is charged.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    lane: Lane,
    /// In calls of the smallest size.
    weight: usize,
}

impl Cost {
    pub fn of(method: &str, request_bytes: usize) -> Self {
        let lane = match method {
            "MakeMove" | "Resign" | "Propose" | "AnswerProposal" | "GiveTime" => Lane::Moves,
            "CreatePlayer" | "SuggestMove" | "AnalyzePosition" | "ListCustomGames" | "Play" => {
                Lane::Cheap
            }
            _ => Lane::Costly,
        };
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
struct Room {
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
pub struct Shares {
    room: Arc<Mutex<Room>>,
    log_turns: Arc<Cache<Payer, Semaphore>>,
    rules_turns: Arc<Cache<Payer, Semaphore>>,
}

/// A call's room and its turn in its lane, given back when this is dropped.
pub struct Permit {
    shares: Shares,
    payer: Payer,
    weight: usize,
    turn: Option<OwnedSemaphorePermit>,
}

impl Default for Shares {
    fn default() -> Self {
        Self {
            room: Arc::default(),
            log_turns: Cache::new(0).into(),
            rules_turns: Cache::new(0).into(),
        }
    }
}

impl Shares {
    /// Waits for the call's turn, or sheds it with TRY_AGAIN.
    pub async fn admit(&self, payer: Payer, cost: Cost) -> Result<Permit, Shed> {
        let (mut permit, lane) = self.take_room(payer, cost)?;
        // A large request runs alone.
        let turns = cost.weight.min(cost.lane_width(&permit.payer)) as u32;
        permit.turn = lane.clone().try_acquire_many_owned(turns).ok();
        if permit.turn.is_none() {
            let turn = Box::pin(timeout(MAX_LANE_WAIT, lane.acquire_many_owned(turns))).await;
            let cause = "the call waited too long behind your others";
            let late = Shed(Refusal::try_again(cause));
            permit.turn = turn.map_err(|_| late)?.ok();
        }
        Ok(permit)
    }

    /// Takes room for work that must not wait in a lane.
    pub fn charge(&self, payer: Payer, cost: Cost) -> Result<Permit, Shed> {
        self.take_room(payer, cost).map(|(permit, _)| permit)
    }

    fn take_room(&self, payer: Payer, cost: Cost) -> Result<(Permit, Arc<Semaphore>), Shed> {
        let (mut room, weight) = (lock(&self.room), cost.weight);
        let is_move = cost.lane == Lane::Moves && !matches!(payer, Payer::UnknownTokens(_));
        let own = room.payers.get(&payer).map_or(0, |account| account.taken);
        // A flood of moves gets none of the kept room, or it could use up all the rest.
        let kept = if is_move && own < FEW_CALLS { 0 } else { CALLS_KEPT_FOR_MOVES };
        let free = (MAX_CALLS_IN_FLIGHT - kept).saturating_sub(room.taken);
        let shed = |what| Shed(Refusal::overloaded(MAX_CALLS_IN_FLIGHT, what));
        if weight > free {
            return Err(shed("calls at once"));
        }
        // A share shrinks with the free room, so no one payer can take it all.
        if own > SHARE_OF_FREE_ROOM * (free - weight) {
            return Err(shed("calls at once, of which you hold your share"));
        }
        room.taken += weight;
        let account = room.payers.entry(payer.clone()).or_default();
        account.taken += weight;
        let new_lane = || Semaphore::new(cost.lane_width(&payer)).into();
        let lane = account.lanes[cost.lane as usize].get_or_insert_with(new_lane).clone();
        Ok((Permit { shares: self.clone(), payer, weight, turn: None }, lane))
    }

    /// The share of a stream, which outlives the permit of the call that opened it.
    pub fn of_stream(&self, payer: Payer) -> Arc<dyn Share> {
        Arc::new(StreamShare { shares: self.clone(), payer })
    }

    fn log_turns(&self, payer: &Payer) -> Arc<Semaphore> {
        self.log_turns.entry(payer, || Semaphore::new(NARROW_LANE_CALLS))
    }

    fn rules_turns(&self, payer: &Payer) -> Arc<Semaphore> {
        self.rules_turns.entry(payer, || Semaphore::new(RULES_THREADS_PER_CALLER))
    }
}

struct StreamShare {
    shares: Shares,
    payer: Payer,
}

impl Share for StreamShare {
    fn log_turns(&self) -> Arc<Semaphore> {
        self.shares.log_turns(&self.payer)
    }

    fn rules_turns(&self) -> Arc<Semaphore> {
        self.shares.rules_turns(&self.payer)
    }
}

impl Share for Permit {
    fn log_turns(&self) -> Arc<Semaphore> {
        self.shares.log_turns(&self.payer)
    }

    fn rules_turns(&self) -> Arc<Semaphore> {
        self.shares.rules_turns(&self.payer)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut room = lock(&self.shares.room);
        room.taken -= self.weight;
        match room.payers.get_mut(&self.payer) {
            Some(account) if account.taken > self.weight => account.taken -= self.weight,
            _ => drop(room.payers.remove(&self.payer)),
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

    /// Takes room until it is refused.
    fn fill(shares: &Shares, payer: &Payer, cost: Cost) -> Vec<Permit> {
        std::iter::from_fn(|| Some(shares.take_room(payer.clone(), cost).ok()?.0)).collect()
    }

    #[test]
    fn greedy_callers_leave_room_for_others_and_a_crowd_leaves_room_for_moves() {
        let (shares, greedy) = (Shares::default(), player());
        let (read, import) = (Cost::of("GetGame", 0), Cost::of("ImportGame", 113 << 10));
        let held = [fill(&shares, &greedy, read), fill(&shares, &player(), import)];
        assert!(held[0].len() > 1000 && !held[1].is_empty());
        assert!(fill(&shares, &player(), read).len() > 30);

        let crowd: Vec<_> = (0..100).map(|_| fill(&shares, &player(), read)).collect();
        assert!(shares.take_room(player(), read).is_err());
        let a_move = Cost::of("MakeMove", 0);
        assert!(shares.take_room(Payer::UnknownTokens(None), a_move).is_err());
        assert!(shares.take_room(player(), a_move).is_ok());

        drop((held, crowd));
        let room = lock(&shares.room);
        assert_eq!((room.taken, room.payers.len()), (0, 0));
    }

    #[test]
    fn a_flood_of_moves_leaves_room_for_reads_though_its_token_is_being_checked_too() {
        let (shares, a_move) = (Shares::default(), Cost::of("MakeMove", 0));
        let payers = [Payer::UnknownTokens(None), Payer::Token([0; 32]), player()];
        let _held = payers.map(|payer| fill(&shares, &payer, a_move));
        assert!(shares.take_room(player(), Cost::of("GetGame", 0)).is_ok());
    }

    #[tokio::test]
    async fn a_costly_call_waits_only_behind_its_own_callers_costly_calls() {
        let (shares, greedy) = (Shares::default(), player());
        let runs = |payer: &Payer, method, bytes| {
            shares.admit(payer.clone(), Cost::of(method, bytes)).now_or_never().map(Result::unwrap)
        };
        let import = runs(&greedy, "ImportGame", 100_000).unwrap();
        assert!(runs(&greedy, "GetGame", 0).is_none());
        assert!(runs(&greedy, "MakeMove", 0).is_some() && runs(&player(), "GetGame", 0).is_some());
        drop(import);
        let reads: Vec<_> = std::iter::from_fn(|| runs(&greedy, "GetGame", 0)).collect();
        assert_eq!(reads.len(), NARROW_LANE_CALLS);
    }
}
