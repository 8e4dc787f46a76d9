//! Watchers, who follow games across restarts.

use std::{
    cell::{Cell, RefCell},
    pin::pin,
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use futures_util::{StreamExt, TryStreamExt, stream::FuturesUnordered};
use rand::{RngExt, seq::IndexedRandom};
use tokio::time::sleep;

use super::play_stream;
use crate::{
    api::{self as pb, ErrorReason},
    matches::{Refusal, Who},
    runtime::Runtime,
    simulation::world::transport::Transport,
    simulation::{
        secrets::check_secrets,
        world::{World, journal::Watch},
    },
};

const PAUSE: Duration = Duration::from_millis(10);

/// Never ends.
pub async fn watch(world: &World, runtime: &Arc<Runtime>) {
    let mut rng = world.rng();
    let open = world.watches.borrow().clone().into_iter().filter(|it| it.end.get().is_none());
    let mut following: FuturesUnordered<_> = open.map(|it| follow(world, runtime, it)).collect();
    let mut inbox = pin!(follow_inbox(world, runtime));
    let mut looks = tokio::time::interval(PAUSE);
    loop {
        tokio::select! {
            Some(()) = following.next() => continue,
            () = &mut inbox => continue,
            _ = looks.tick(), if !world.is_calm() => {}
        }
        let game_id = world.games.borrow().choose(&mut rng).cloned();
        // A game that is watched is never evicted, so most are left alone.
        let Some(game_id) = game_id.filter(|_| following.len() < 2) else { continue };
        let player = Who::Player(world.regulars.choose(&mut rng).unwrap().clone());
        let watch = Rc::new(Watch {
            game_id,
            who: [player, Who::Anonymous, Who::Operator].choose(&mut rng).unwrap().clone(),
            include_game: rng.random_ratio(1, 4),
            is_slow: rng.random_ratio(1, 3),
            transport: Transport::choose(&mut rng),
            seen: RefCell::default(),
            end: Cell::default(),
        });
        world.watches.borrow_mut().push(watch.clone());
        following.push(follow(world, runtime, watch));
    }
}

async fn follow(world: &World, runtime: &Arc<Runtime>, watch: Rc<Watch>) {
    let read_stream = async || {
        let request = pb::WatchGameRequest {
            game_id: watch.game_id.clone(),
            after_sequence: watch.seen.borrow().len() as u32,
            include_game: watch.include_game,
            ..Default::default()
        };
        let mut stream = if let Some(transport) = watch.transport {
            world.count(format!("watches over {}", transport.name()));
            play_stream::watch_game(transport, runtime, &watch.who, request)
        } else {
            runtime.watchers.watch_game(&watch.who, request).await?.map_ok(|it| it.response).boxed()
        };
        while let Some(watched) = stream.try_next().await? {
            let pb::WatchGameResponse { event, game, .. } = watched.decode();
            watch.seen.borrow_mut().extend(event.clone());
            check_secrets(runtime, &watch.who, &watch.game_id, event.as_slice(), game.as_ref())
                .await;
            if watch.is_slow && !world.is_calm() {
                sleep(PAUSE * 3).await;
            }
        }
        Ok::<(), Refusal>(())
    };
    loop {
        match read_stream().await.map_err(|refusal| refusal.reason()) {
            Err(ErrorReason::TryAgain) => {}
            end => return watch.end.set(Some(end)),
        }
    }
}

async fn follow_inbox(world: &World, runtime: &Arc<Runtime>) {
    loop {
        let Ok(stream) = runtime.inboxes.watch_my_games(&world.regulars[0]).await else { continue };
        let mut stream = pin!(stream);
        while let Some(Ok(news)) = stream.next().await {
            world.inbox.borrow_mut().extend(news.game.map(|game| (game.id, game.sequence)));
        }
    }
}
