//! A reader of the feed and a receiver of webhooks, which outlast the server. At the end, what they
//! got is held against the logs.

use std::{collections::HashMap, pin::pin, sync::Arc};

use futures_util::TryStreamExt;

use super::turn_webhooks;
use crate::{
    api::{self as pb, ErrorReason},
    games::samples::secrets_in,
    matches::Refusal,
    rules::Viewer,
    runtime::{Runtime, WebhookMessage},
    simulation::{
        wait::until,
        world::{World, disk::Disk},
    },
};

/// Never ends.
pub async fn follow(world: &World, runtime: &Arc<Runtime>) {
    let read_stream = async || {
        let cursor = world.feed.borrow().last().map(|last| last.cursor.clone()).unwrap_or_default();
        let request = pb::WatchAllGamesRequest { cursor, ..Default::default() };
        let mut stream = pin!(runtime.feed.watch_all_games(request).await?.0);
        while let Some(response) = stream.try_next().await? {
            world.feed.borrow_mut().push(response);
        }
        Ok::<(), Refusal>(())
    };
    loop {
        let end = read_stream().await.map_err(|refusal| refusal.reason());
        assert_eq!(end, Err(ErrorReason::TryAgain), "the feed ended");
    }
}

/// Call it once every game is over.
pub async fn check(world: &World, disk: &Disk) {
    let played = || disk.logs.iter().filter(|(_, log)| !log.state().is_imported());
    until("the feed and the webhooks to reach the end of every game", async || {
        let (feed, webhooks) = (world.feed.borrow(), world.webhooks.0.lock().unwrap());
        let ends = |id: &str, response: &pb::WatchAllGamesResponse| {
            response.game.as_ref().is_some_and(|game| game.id == id && game.outcome.is_some())
        };
        let is_told = |id: &str| match disk.logs.contains_key(id) {
            true => feed.iter().any(|it| ends(id, it)),
            false => feed.iter().any(|it| it.deleted_game_id == id),
        };
        let begun = feed.iter().filter_map(|it| Some(&it.game.as_ref()?.id));
        let has_all = disk.logs.keys().chain(begun).all(|id| is_told(id))
            && played().all(|(id, _)| webhooks.iter().any(|it| ends(id, &it.data)));
        has_all.then_some(())
    })
    .await;
    check_feed(world, disk);
    check_webhooks(world, disk);
}

fn check_feed(world: &World, disk: &Disk) {
    let feed = world.feed.borrow();
    for (id, log) in &disk.logs {
        let got = feed.iter().filter_map(|it| it.event.clone().zip(it.game.as_ref()));
        let got = got.filter(|(_, game)| game.id == *id).map(|(event, game)| {
            assert!(game.state.is_none(), "the feed shows a board");
            let secrets = secrets_in(std::slice::from_ref(&event), Some(game));
            assert!(secrets.is_empty(), "the feed shows a secret");
            (event, game.sequence, game.scores.clone())
        });
        let due = log.events.iter().zip(&log.states).map(|(event, state)| {
            (
                state.redact(event.clone(), Viewer::SPECTATOR),
                state.sequence(),
                state.summary().scores,
            )
        });
        assert!(got.eq(due), "the feed is not the log of {id}");
        assert!(feed.iter().all(|it| it.deleted_game_id != *id), "the feed erased {id}");
        world.count("games checked in the feed");
    }
}

/// A message may come again, but its first coming is in order.
fn check_webhooks(world: &World, disk: &Disk) {
    let webhooks = world.webhooks.0.lock().unwrap();
    let mut firsts = HashMap::<&str, Vec<&WebhookMessage>>::new();
    for message in webhooks.iter().filter(|it| it.data.tournament.is_none()) {
        let secrets = secrets_in(message.data.event.as_slice(), message.data.game.as_ref());
        assert!(secrets.is_empty(), "a webhook shows a secret");
        let of_game = firsts.entry(&message.data.game.as_ref().unwrap().id).or_default();
        match of_game.iter().find(|first| first.id == message.id) {
            Some(first) => {
                assert_eq!((first.kind, first.seat), (message.kind, message.seat));
                world.count("webhooks sent again");
            }
            None => of_game.push(message),
        }
    }
    for (id, log) in &disk.logs {
        let got = firsts.remove(id.as_str()).unwrap_or_default();
        let sequence = |message: &WebhookMessage| message.data.event.as_ref().unwrap().sequence;
        assert!(got.is_sorted_by_key(|it| sequence(it)), "the webhooks of {id} are out of order");
        if log.state().is_imported() {
            assert!(got.is_empty(), "an imported game sent webhooks");
            continue;
        }
        turn_webhooks::check(world, log, &got);
    }
}
