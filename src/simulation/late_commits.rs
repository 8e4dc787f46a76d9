//! One commit outlasts the writer's timeout, and lands after its caller has been told to try again
//! and memory has been checked against the disk.

use std::{cell::RefCell, pin::pin, rc::Rc, sync::Arc};

use futures_util::{FutureExt, StreamExt};
use tokio::sync::oneshot;

use super::{
    actors::players::any_move,
    wait::until,
    world::{World, requests::Request},
};
use crate::{
    api::{self as pb, ErrorReason, seat_request::Occupant},
    games::samples::small_games,
    matches::{PlayerId, Who},
    runtime::{Caller, Runtime, hash_token},
    store::faults::{self, Fault, FaultInjector, Stage},
};

/// A fault for the next commit whose SQL has certain words. Other commits pass, since the
/// heartbeat, the feed and the webhooks may commit at any moment.
#[derive(Default)]
struct SlowDisk(RefCell<Option<(Stage, &'static str, Fault)>>);

impl SlowDisk {
    /// The commit lands when the result is dropped.
    fn hold(&self, words: &'static str) -> oneshot::Sender<()> {
        let (release, released) = oneshot::channel();
        let fault = Fault::Overdue(Box::pin(async { drop(released.await) }));
        self.0.replace(Some((Stage::BeforeCommit, words, fault)));
        release
    }

    /// The commit lands, but seems to fail.
    fn lose_answer(&self, words: &'static str) {
        self.0.replace(Some((Stage::AfterCommit, words, Fault::Fail)));
    }
}

impl FaultInjector for SlowDisk {
    fn choose(&self, stage: Stage, changes: &str) -> Option<Fault> {
        let mut planned = self.0.borrow_mut();
        planned.take_if(|(at, words, _)| *at == stage && changes.contains(*words)).map(|it| it.2)
    }
}

/// Gives `test` a server, its disk, and a player with their token.
async fn on_slow_disk(test: impl AsyncFnOnce(&Arc<Runtime>, &SlowDisk, PlayerId, &str)) {
    let folder = tempfile::tempdir().unwrap();
    let disk = Rc::new(SlowDisk::default());
    faults::install(disk.clone());
    let runtime = World::new(0, &folder.path().join("tidelog.db"), Vec::new()).open(10).await;
    let request = pb::CreatePlayerRequest { name: "Ada".into(), ..Default::default() };
    let ada = runtime.players.create_player(&Caller::ANONYMOUS, request).await.unwrap();
    test(&runtime, &disk, PlayerId::logged(&ada.player.unwrap().id), &ada.token).await;
    runtime.close().await;
}

/// A game against a bot, in which the player is to move.
async fn bot_game(runtime: &Arc<Runtime>, player: &PlayerId) -> pb::Game {
    let rules = small_games().into_iter().rfind(|&(_, seats)| seats == 2).map(|(rules, _)| rules);
    let occupants = [Occupant::Caller(true), Occupant::Bot(pb::BotLevel::Random.into())];
    let request = pb::CreateGameRequest {
        settings: Some(pb::Settings { rules, first_seat: Some(0), ..Default::default() }),
        seats: occupants.map(|it| pb::SeatRequest { occupant: Some(it) }).into(),
        ..Default::default()
    };
    runtime.lobby.create_game(player, request).await.unwrap().game.unwrap()
}

async fn read(runtime: &Runtime, id: &str) -> pb::Game {
    let request = pb::GetGameRequest { game_id: id.into(), ..Default::default() };
    runtime.reads.get_game(&Who::Operator, request).await.unwrap().game.unwrap()
}

#[tokio::test]
async fn a_late_move_reaches_its_watchers_and_is_answered_without_another_call() {
    on_slow_disk(async |runtime, disk, ada, _| {
        let pb::Game { id, sequence, .. } = bot_game(runtime, &ada).await;
        let request = pb::WatchGameRequest {
            game_id: id.clone(),
            after_sequence: sequence,
            ..Default::default()
        };
        let mut events = pin!(runtime.watchers.watch_game(&Who::Operator, request).await.unwrap());
        let chosen: Request = any_move(runtime, &ada, &id).await;

        let held = disk.hold("INTO events");
        assert!(chosen.send(runtime, &ada).await.unwrap_err().is(ErrorReason::TryAgain));
        assert_eq!(read(runtime, &id).await.sequence, sequence);
        drop(held);

        for seat in [0, 1] {
            let next = tokio::time::timeout(super::wait::PATIENCE, events.next()).await;
            let response = next.expect("the watcher is behind").unwrap().unwrap().response;
            let event = response.decode::<pb::WatchGameResponse>().event.unwrap();
            assert_eq!((event.sequence, event.seat), (sequence + 1 + seat, Some(seat)));
        }
        assert_eq!(read(runtime, &id).await.seats_to_move, [0]);
    })
    .await;
}

#[tokio::test]
async fn a_watcher_that_stops_reading_while_it_catches_up_keeps_no_lock() {
    on_slow_disk(async |runtime, disk, ada, _| {
        let pb::Game { id, sequence, .. } = bot_game(runtime, &ada).await;
        let request = pb::WatchGameRequest::default().with_game_id(&id);
        let request = request.with_after_sequence(sequence);
        let mut events = pin!(runtime.watchers.watch_game(&Who::Operator, request).await.unwrap());
        let chosen = any_move(runtime, &ada, &id).await;

        disk.lose_answer("INTO events");
        assert!(chosen.send(runtime, &ada).await.unwrap_err().is(ErrorReason::TryAgain));
        events.next().now_or_never();

        let resignation = pb::ResignRequest::default().with_game_id(&id);
        runtime.actions.resign(&ada, resignation).await.unwrap();
    })
    .await;
}

#[tokio::test]
async fn a_late_erasure_ends_the_token() {
    on_slow_disk(async |runtime, disk, _, token| {
        let sign_in = async || runtime.sessions.authenticate(hash_token(token)).await;
        let ada = sign_in().await.unwrap();

        let held = disk.hold("DELETE FROM players");
        let refusal = runtime.erasure.delete_player(&ada, Default::default()).await.unwrap_err();
        assert!(refusal.is(ErrorReason::TryAgain));
        assert!(sign_in().await.is_ok());
        drop(held);

        let refusal = until("the token to end", async || sign_in().await.err()).await;
        assert!(refusal.is(ErrorReason::InvalidToken));
    })
    .await;
}

#[tokio::test]
async fn a_late_rename_is_shown_and_other_writes_are_refused_meanwhile() {
    on_slow_disk(async |runtime, disk, ada, _| {
        let id = bot_game(runtime, &ada).await.id;
        let name = async || read(runtime, &id).await.seats.remove(0).name;
        let rename = async |name: &str| {
            let request = pb::UpdatePlayerRequest { name: Some(name.into()), ..Default::default() };
            runtime
                .players
                .update_player(&Caller::OPERATOR, request.with_player_id(ada.as_str()))
                .await
        };

        let held = disk.hold("UPDATE players");
        for name in ["Late", "Refused"] {
            assert!(rename(name).await.unwrap_err().is(ErrorReason::TryAgain));
        }
        assert_eq!(name().await, "Ada");
        drop(held);

        let new = until("the new name", async || Some(name().await).filter(|it| it != "Ada")).await;
        assert_eq!(new, "Late");
    })
    .await;
}

#[tokio::test]
async fn a_late_suspension_takes_hold() {
    on_slow_disk(async |runtime, disk, ada, _| {
        let held = disk.hold("INTO suspensions");
        let id = bot_game(runtime, &ada).await.id;
        let request = pb::UpdatePlayerRequest::default().with_player_id(ada.as_str());
        let reply =
            runtime.players.update_player(&Caller::BACKEND, request.with_suspended(true)).await;
        assert!(reply.unwrap_err().is(ErrorReason::TryAgain));
        // Reads the profile as it still is on disk.
        read(runtime, &id).await;
        drop(held);

        until("the suspension", async || {
            let join = pb::JoinGameRequest::default().with_game_id(&id);
            let refusal = runtime.lobby.join_game(&ada, join).await.err()?;
            refusal.is(ErrorReason::Suspended).then_some(())
        })
        .await;
    })
    .await;
}
