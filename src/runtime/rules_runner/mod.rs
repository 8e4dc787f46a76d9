//! Runs a game's rules. Those that may be slow run on their own threads, with a timeout. The others
//! take microseconds, and run in place. A panic in either refuses that one call.
//!
//! Only the rules' own fault or time is `RULES_FAILED`. Any other wait ends in `TRY_AGAIN`.

mod own_time;
mod threads;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, LazyLock},
    time::{Duration, Instant},
};

use futures_util::future::OptionFuture;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    task::spawn_blocking,
};
use tracing::Span;

use self::threads::{Late, Limits, RulesThreads};
use super::support::{Cache, share};
use crate::{
    api::{self as pb, ErrorReason},
    limits::{
        IMPORT_SLICE, MAX_LANE_WAIT, MAX_RULES_TIME, MAX_SEARCH_TIME, RULES_THREADS_FOR_TIMEOUTS,
        RULES_THREADS_PER_CALLER,
    },
    matches::{
        Draft, FallbackLevel, Kind, Match, PackedRecord, PlayerId, Refusal, Registry, Time,
        record::Import,
    },
    rules::{RulesFailed, Viewer},
};

/// The permits of the server's own work: by the game's name, and for all hosts or one.
static SERVER_PERMITS: LazyLock<Cache<(String, Option<PlayerId>), Semaphore>> =
    LazyLock::new(|| Cache::new(0));

pub fn in_place<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(RulesFailed.into()))
}

/// Runs work that calls the rules of this kind of game.
pub async fn run<T: Send + 'static>(
    kind: &Kind,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    match &kind.capabilities.own_threads {
        None => in_place(work),
        Some(threads) => on_a_thread(threads, callers_permit(), MAX_RULES_TIME, work).await,
    }
}

/// The same for work on a request's settings, which may name no game at all.
pub async fn run_for<T: Send + 'static>(
    games: &Registry,
    settings: &pb::Settings,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    match games.owner_of(settings) {
        Some(kind) => run(&kind, work).await,
        None => in_place(work),
    }
}

/// Lets `work` add to the draft. After an error the draft must be dropped.
pub async fn draft(
    draft: &mut Draft,
    work: impl FnOnce(&mut Draft) -> Result<(), Refusal> + Send + 'static,
) -> Result<(), Refusal> {
    if draft.state().kind().capabilities.own_threads.is_none() {
        return in_place(|| work(draft));
    }
    let (kind, mut copy) = (draft.state().kind().clone(), draft.clone());
    *draft = run(&kind, move || work(&mut copy).map(|()| copy)).await?;
    Ok(())
}

/// For departures and timeouts. Tries `work` at each level in turn, until the rules do not fail,
/// and at last without them. An error adds no event.
pub async fn draft_with_fallbacks(
    into: &mut Draft,
    levels: &[FallbackLevel],
    work: impl Fn(&mut Draft) -> Result<(), Refusal> + Clone + Send + Sync + 'static,
) -> Result<(), Refusal> {
    let state = into.state().clone();
    let attempt = |level| {
        let (mut draft, work) = (into.clone(), work.clone());
        draft.fallback_level = level;
        move || work(&mut draft).map(|()| draft)
    };
    let mut drafted = in_place(attempt(FallbackLevel::NoRules));
    // What needs no rules waits for none, however busy or broken they are.
    let needs_rules = match &drafted {
        Ok(draft) => draft.steps().iter().any(|step| step.event.is_on_board()),
        Err(refusal) => refusal.is(ErrorReason::RulesFailed),
    };
    // Each seat that is late may need a move.
    let limit = MAX_RULES_TIME * state.seats_to_move().len().max(1) as u32;
    for &level in if needs_rules { levels } else { &[] } {
        let tried = match &state.kind().capabilities.own_threads {
            None => in_place(attempt(level)),
            Some(threads) => {
                on_a_thread(threads, permits_for(threads, &state), limit, attempt(level)).await
            }
        };
        if !tried.as_ref().is_err_and(|refusal| refusal.is(ErrorReason::RulesFailed)) {
            drafted = tried;
            break;
        }
    }
    *into = drafted?;
    Ok(())
}

/// [`Match::is_stuck`]. Rules that hang are stuck too.
pub async fn is_stuck(state: &Arc<Match>, now: Time) -> Result<bool, Refusal> {
    let capabilities = &state.kind().capabilities;
    let may_be_stuck = capabilities.may_get_stuck || state.is_paused_by_its_rules();
    let Some(threads) = capabilities.own_threads.as_ref().filter(|_| may_be_stuck) else {
        return Ok(false);
    };
    // With permits of its own, so that a forfeit waits behind no slow auto-move.
    let (permits, asked) = (permits_for(&format!("{threads} stuck"), state), state.clone());
    let limit = MAX_RULES_TIME * state.seats_to_move().len().max(1) as u32;
    match on_a_thread(threads, permits, limit, move || Ok(asked.is_stuck(now))).await {
        Err(refusal) if refusal.is(ErrorReason::RulesFailed) => Ok(true),
        answer => answer,
    }
}

/// Runs a bot's search on a game's own threads. `permit` is held until it ends, even if the caller goes away.
pub async fn search<T: Send + 'static>(
    threads: &str,
    permit: Option<OwnedSemaphorePermit>,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    on_a_thread(threads, async { permit }, MAX_SEARCH_TIME, work).await
}

/// [`record::import`](crate::matches::record::import), a slice of time after another. So a record of any length is
/// held only to the limit on each event, other calls get the threads in between, and the work
/// stops when its caller goes away.
pub async fn import(
    games: &Registry,
    record: PackedRecord,
    importer: &PlayerId,
) -> Result<(Draft, Vec<String>), Refusal> {
    let first = record.events().next().map(|event| event.build());
    let kind = first.and_then(|first| games.owner_of(first.settings()?));
    let threads = kind.as_ref().and_then(|kind| kind.capabilities.own_threads.as_deref());
    let (games, importer) = (games.clone(), importer.clone());
    let mut import = off_the_workers(move || Import::begin(&games, record, &importer)).await?;
    while !import.is_audited() {
        let slice = move || {
            let began = Instant::now();
            while !import.is_audited() && began.elapsed() < IMPORT_SLICE {
                import.step()?;
            }
            Ok(import)
        };
        let limit = IMPORT_SLICE + MAX_RULES_TIME;
        import = match threads {
            Some(threads) => on_a_thread(threads, callers_permit(), limit, slice).await,
            None => off_the_workers(slice).await,
        }?;
    }
    off_the_workers(move || import.finish()).await
}

/// For work on a whole log.
pub async fn off_the_workers<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let stopping = |_| Err(Refusal::try_again("the server is stopping"));
    spawn_blocking(|| in_place(work)).await.unwrap_or_else(stopping)
}

/// [`Match::show`]. If the rules fail, the game is shown without its board.
pub async fn show(state: &Arc<Match>, viewer: Viewer) -> Result<pb::Game, Refusal> {
    let shown = state.clone();
    match run(state.kind(), move || Ok(shown.show(viewer))).await {
        Err(refusal) if refusal.is(ErrorReason::RulesFailed) => Ok(state.summary()),
        shown => shown,
    }
}

/// One of the few threads that a caller may keep busy. The server's own work needs none.
fn callers_permit() -> impl Future<Output: Send> + Send {
    OptionFuture::from(share::current().map(|share| share.rules_permits().acquire_owned()))
}

/// The same, but the server's own work on this match is limited too. So timeouts leave threads for
/// people's moves, and one host's matches leave some for the others'.
fn permits_for(threads: &str, state: &Match) -> impl Future<Output: Send> + Send + use<> {
    let permits =
        |host, count| SERVER_PERMITS.entry(&(threads.into(), host), || Semaphore::new(count));
    let needed = match share::current() {
        Some(share) => vec![share.rules_permits()],
        None => vec![
            permits(Some(state.host().clone()), RULES_THREADS_PER_CALLER),
            permits(None, RULES_THREADS_FOR_TIMEOUTS),
        ],
    };
    async {
        let mut held = Vec::new();
        for permits in needed {
            held.push(permits.acquire_owned().await);
        }
        held
    }
}

fn on_a_thread<T: Send + 'static>(
    threads: &str,
    permit: impl Future<Output: Send> + Send + 'static,
    own_time: Duration,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> impl Future<Output = Result<T, Refusal>> {
    let (name, span) = (threads.to_owned(), Span::current());
    let (limits, work) =
        (Limits { queued: MAX_LANE_WAIT, own_time }, move || span.in_scope(|| in_place(work)));
    // In a task that holds the permit, so that cancelling calls piles up no work, and a stream that
    // is not read keeps no permit.
    let task = tokio::spawn(async move {
        RulesThreads::of(&name).run(permit, limits, work).await.map_err(|late| match late {
            Late::NotBegun => Refusal::try_again("the game's rules are busy"),
            Late::NotEnded => {
                let what = "the rules cannot be stopped, and keep a thread until they end";
                tracing::error!(rules = name, "{what}");
                RulesFailed.into()
            }
        })?
    });
    async { task.await.unwrap_or_else(|_| Err(Refusal::try_again("the server is stopping"))) }
}
