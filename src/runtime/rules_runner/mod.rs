//! A game's rules are a guest. A custom game's run off the async workers, and nobody waits for them
//! beyond a limit. The built-in games' take microseconds, and run in place. A panic in either
//! refuses that one call.

mod threads;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use futures_util::future::OptionFuture;
use tokio::{
    task::spawn_blocking,
    time::{Instant, timeout_at},
};
use tracing::Span;

use self::threads::{Late, RulesThreads, spare_threads};
use super::support::share;
use crate::{
    api::{self as pb, ErrorReason},
    limits::{MAX_AUDIT_WAIT, MAX_LANE_WAIT, MAX_RULES_WAIT, MAX_SEARCH_WAIT},
    matches::{Draft, FallbackLevel, Kind, Match, Refusal, Registry, Thinker},
    rules::{Chance, RulesFailed, Viewer},
};

pub fn in_place<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(RulesFailed.into()))
}

/// Runs work that calls the rules of this kind of game.
pub async fn run<T: Send + 'static>(
    kind: &Kind,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    match kind.custom {
        None => in_place(work),
        Some(_) => Box::pin(on_a_thread(kind.custom_name().into(), MAX_RULES_WAIT, work)).await,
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
    if draft.state().kind().custom.is_none() || draft.fallback_level == FallbackLevel::None {
        return in_place(|| work(draft));
    }
    let (name, mut copy) = (draft.state().kind().custom_name().into(), draft.clone());
    let work = move || work(&mut copy).map(|()| copy);
    *draft = Box::pin(on_a_thread(name, MAX_RULES_WAIT, work)).await?;
    Ok(())
}

/// Tries `work` with each level in turn, until the rules do not fail. An error adds no event.
pub async fn draft_with_fallbacks(
    into: &mut Draft,
    levels: &[FallbackLevel],
    work: impl Fn(&mut Draft) -> Result<(), Refusal> + Clone + Send + 'static,
) -> Result<(), Refusal> {
    for &fallback_level in levels {
        let mut attempt = into.clone();
        attempt.fallback_level = fallback_level;
        match draft(&mut attempt, work.clone()).await {
            Err(refusal) if refusal.is(ErrorReason::RulesFailed) => {}
            drafted => return drafted.map(|()| *into = attempt),
        }
    }
    Err(RulesFailed.into())
}

/// Runs work that plays a whole record through the rules, which is too long to do in place.
pub async fn audit<T: Send + 'static>(
    kind: Option<Arc<Kind>>,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    match kind.filter(|kind| kind.custom.is_some()) {
        Some(kind) => on_a_thread(kind.custom_name().into(), MAX_AUDIT_WAIT, work).await,
        None => spawn_blocking(work).await.unwrap_or_else(|_| {
            Err(Refusal::new(ErrorReason::InvalidRecord, "the record cannot be played"))
        }),
    }
}

/// [`Match::show`].
pub async fn show(state: &Arc<Match>, viewer: Viewer) -> Result<pb::Game, Refusal> {
    let shown = state.clone();
    show_with(state, move || shown.show(viewer)).await
}

/// If `show` fails, the game is shown without its board.
pub async fn show_with(
    state: &Match,
    show: impl FnOnce() -> pb::Game + Send + 'static,
) -> Result<pb::Game, Refusal> {
    match run(state.kind(), move || Ok(show())).await {
        Err(refusal) if refusal.is(ErrorReason::RulesFailed) => Ok(state.summary()),
        shown => shown,
    }
}

async fn on_a_thread<T: Send + 'static>(
    name: String,
    limit: Duration,
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let (share, span) = (share::current(), Span::current());
    // In a task that holds the caller's share, so that cancelling calls piles up no work, and a
    // stream that is not read keeps no turn.
    let task = tokio::spawn(async move {
        let busy = || Refusal::try_again("the game's rules are busy");
        let begin_by = Instant::now() + MAX_LANE_WAIT;
        let turn = share.as_ref().map(|share| share.rules_turns().acquire_owned());
        let _turn = timeout_at(begin_by, OptionFuture::from(turn)).await.map_err(|_| busy())?;
        let work = move || span.in_scope(|| in_place(work));
        RulesThreads::of(&name).run(begin_by, limit, work).await.map_err(|late| match late {
            Late::NotBegun => busy(),
            Late::NotEnded => left_behind(&name).into(),
        })?
    });
    task.await.unwrap_or_else(|_| Err(Refusal::try_again("the server is stopping")))
}

/// A bot that gives up on rules which hang, so that they cannot keep one of the bots' few threads.
pub fn watched(kind: &Kind, (think, chance): (Thinker, Chance)) -> (Thinker, Chance) {
    if kind.custom.is_none() {
        return (think, chance);
    }
    let name = kind.custom_name().to_owned();
    let watch = move |chance: &mut Chance| {
        let mut chance = std::mem::replace(chance, Chance::fresh());
        wait_for(&name, move || think(&mut chance))
    };
    (Box::new(watch), chance)
}

/// Blocks while a thread of the game's does the work. `None` if that fails or takes too long.
fn wait_for<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> Option<T> + Send + 'static,
) -> Option<T> {
    // With every thread taken the work still goes on, since a failure would abort a game.
    let thread = spare_threads(name).try_acquire_owned();
    let (answer, answered) = mpsc::channel();
    thread::Builder::new()
        .name("rules".into())
        .spawn(move || (answer.send(work()), thread))
        .ok()?;
    match answered.recv_timeout(MAX_SEARCH_WAIT) {
        Err(mpsc::RecvTimeoutError::Timeout) => Err(left_behind(name)).ok(),
        thought => thought.ok().flatten(),
    }
}

fn left_behind(name: &str) -> RulesFailed {
    tracing::error!(rules = name, "the rules cannot be stopped, and keep a thread until they end");
    RulesFailed
}
