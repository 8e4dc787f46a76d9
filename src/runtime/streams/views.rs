//! Positions for watchers and replays. All who get one position from one viewpoint share one run of
//! the rules and one encoding of the board.

use std::sync::{Arc, Weak};

use bytes::Bytes;
use futures_util::future::OptionFuture;
use prost::encoding::{decode_key, decode_varint};
use tokio::sync::OnceCell;

use crate::{
    api::{self as pb, ErrorReason},
    limits::MAX_KEPT_VIEW_BYTES,
    matches::{Match, Refusal},
    rules::Viewer,
    runtime::{
        live::{LiveGame, Snapshot},
        presenter::Presenter,
        rules_runner,
        support::{Cache, Encoded, Shared, share},
    },
};

/// All that decides what is shown. With the viewer in it, no secret can reach another viewpoint.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    /// The address of the game in memory. One that is loaded anew may have another log.
    game: usize,
    rewinds: u32,
    sequence: u32,
    viewer: Viewer,
}

/// It lives while anyone waits for it, or has yet to be sent it.
pub struct View {
    shown: OnceCell<Shown>,
    /// Keeps the key's address from being used again.
    _game: Weak<LiveGame>,
}

struct Shown {
    /// Without its board. Each reader adds today's names and the server's time.
    game: pb::Game,
    /// With the number of its field.
    board: Option<(Shared, u32)>,
    /// The board has a deadline, which a client can count down only from the server's time.
    has_timer: bool,
}

impl Shown {
    fn new(mut game: pb::Game, state: &Match) -> Self {
        let has_timer = state.kind().messages.has_timer(&game);
        let board = game.state.take().and_then(|board| {
            let mut field = Vec::with_capacity(board.encoded_len());
            board.encode(&mut field);
            let mut field = Bytes::from(field);
            let (number, _) = decode_key(&mut field).ok()?;
            decode_varint(&mut field).ok()?;
            Some((Shared::new(field), number))
        });
        Self { game, board, has_timer }
    }

    /// If the rules fail, the game is shown without its board.
    async fn of(state: &Arc<Match>, viewer: Viewer) -> Result<Self, Refusal> {
        let shown = state.clone();
        match rules_runner::run(state.kind(), move || Ok(Self::new(shown.show(viewer), &shown)))
            .await
        {
            Err(refusal) if refusal.is(ErrorReason::RulesFailed) => {
                Ok(Self::new(state.summary(), state))
            }
            shown => shown,
        }
    }
}

pub struct Views {
    presenter: Arc<Presenter>,
    held: Cache<Key, View>,
}

impl Views {
    pub fn new(presenter: &Arc<Presenter>) -> Self {
        Self { presenter: presenter.clone(), held: Cache::new(0) }
    }

    /// `state`, which is any position of `game`, as a `Game`. A small view also comes by itself: it
    /// is sent before the next watcher wakes, so that one finds it only if the caller keeps it.
    pub async fn show(
        &self,
        live: &Arc<LiveGame>,
        game: &Snapshot,
        state: &Arc<Match>,
        viewer: Viewer,
        join_code: String,
    ) -> Result<(Encoded, Option<Arc<View>>), Refusal> {
        let (address, sequence) = (Arc::as_ptr(live).addr(), state.sequence());
        let key = Key { game: address, rewinds: game.rewinds, sequence, viewer };
        let new = || View { shown: OnceCell::new(), _game: Arc::downgrade(live) };
        let view = self.held.entry(&key, new);
        if !view.shown.initialized() {
            fill(view.clone(), state.clone(), viewer).await?;
        }
        let Shown { game: summary, board, has_timer } = view.shown.get().ok_or_else(not_shown)?;
        let mut named =
            self.presenter.present(pb::Game { join_code, ..summary.clone() }, game).await?;
        if *has_timer {
            self.presenter.add_server_time(&mut named);
        }
        let Some((board, number)) = board else { return Ok((Encoded::of(&named), None)) };
        let encoded = Encoded::from(board.keeping(view.clone())).inside(&named, *number);
        Ok((encoded, (board.protobuf.len() <= MAX_KEPT_VIEW_BYTES).then(|| view.clone())))
    }
}

async fn fill(view: Arc<View>, state: Arc<Match>, viewer: Viewer) -> Result<(), Refusal> {
    if state.kind().capabilities.own_threads.is_none() {
        // These rules run in place, so nobody stands still half way.
        return view.shown.get_or_try_init(|| Shown::of(&state, viewer)).await.map(drop);
    }
    let permits = share::current().map(|share| share.rules_permits());
    // In a task, since a stream whose client stops reading would keep the others waiting.
    let filling = tokio::spawn(async move {
        // Each takes its own permit first, so that nobody waits for a busy caller's.
        let _permit = OptionFuture::from(permits.map(|it| it.acquire_owned())).await;
        let has_readers = Arc::strong_count(&view) > 1;
        if !has_readers {
            return Err(not_shown());
        }
        view.shown.get_or_try_init(|| Shown::of(&state, viewer)).await.map(drop)
    });
    filling.await.unwrap_or_else(|_| Err(not_shown()))
}

fn not_shown() -> Refusal {
    Refusal::try_again("the game could not be shown")
}
