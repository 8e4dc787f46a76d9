//! Each quota is set by its flag, names itself, spares other players, and strands no game.

use futures_util::{StreamExt, future::join_all, stream};
use tidelog::Quotas;

use crate::harness::*;

const OPERATOR: &str = "the-operator-of-the-test-server";

/// A server with these flags, and two players.
async fn serving(flags: &str) -> (Process, Database, Client, [Client; 2]) {
    let database = Database::new().await;
    let mut command = tidelog();
    command.args(["serve", "--listen", "127.0.0.1:0", "--database", &database.url]);
    command.args(["--operator-token", OPERATOR]).args(flags.split(' '));
    let (server, anyone) = Process::serving(&mut command).await;
    let operator = anyone.with_token(OPERATOR);
    (server, database, anyone, [operator.sign_up("Ada").await, operator.sign_up("Ben").await])
}

#[track_caller]
fn assert_limited(reply: Reply<impl std::fmt::Debug>, limit: &str) {
    reply.refused(ErrorReason::LimitReached).saying(limit);
}

/// Sends a burst's worth, and then more until one is refused.
async fn beyond_the_burst<R: Rpc + Clone>(caller: &Client, request: R) -> Reply<()> {
    for sent in 0..1000 {
        if let Err(refusal) = caller.call(request.clone()).await {
            assert!(sent >= 10, "refused after only {sent}");
            return Err(refusal);
        }
    }
    Ok(())
}

#[tokio::test]
async fn a_player_with_too_many_games_starts_no_more_and_can_finish_them() {
    let (_server, _database, _, players) = serving("--max-games-per-player 2").await;
    let [ada, ben] = &players;
    let finished = Matchup::start(duel(), &players).await;
    ben.resign(&finished.id).await.unwrap();
    let running = Matchup::start(duel(), &players).await;
    let bens = ben.create(duel(), &[]).await.unwrap().id;
    let creation =
        CreateGameRequest { settings: Some(duel()), request_id: "last".into(), ..default() };
    let created = ada.call(creation.clone()).await.unwrap();

    let limit = "limit of 2 unfinished games";
    assert_limited(ada.create(duel(), &[]).await, limit);
    assert_limited(ada.join(&bens).await, limit);
    assert_limited(ada.fork(&finished.id, 3).await, limit);
    assert_limited(ada.rematch(&finished.id).await, limit);
    assert_limited(ada.call(FindGameRequest { settings: Some(duel()), ..default() }).await, limit);

    assert_eq!(ada.call(creation).await.unwrap(), created);
    ada.join(&running.id).await.unwrap();
    running.play_out(1).await;
    ada.join(&bens).await.unwrap();
}

#[tokio::test]
async fn invitations_count_against_no_invitee() {
    let (_server, _database, anyone, [ada, ben]) = serving("--max-games-per-player 1").await;
    for host in [ben, anyone.sign_up("Cleo").await] {
        host.create(duel(), &[me(), invite(&ada)]).await.unwrap();
    }
    assert_eq!(ada.list(default()).await.unwrap().len(), 2);
    ada.create(duel(), &[]).await.unwrap();
}

#[tokio::test]
async fn streams_are_counted_for_each_player_and_in_all_until_they_close() {
    let (_server, _database, anyone, players) =
        serving("--max-streams-per-player 2 --max-streams 3").await;
    let (matchup, [ada, ben]) = (Matchup::start(duel(), &players).await, &players);
    let inbox = ada.call(WatchMyGamesRequest::default()).await.unwrap();
    let _watcher = ada.watch(&matchup.id, 0).await.unwrap();
    assert_limited(ada.watch(&matchup.id, 0).await, "you have the limit of 2 open streams");
    let _spectator = anyone.watch(&matchup.id, 0).await.unwrap();
    assert_limited(ben.watch(&matchup.id, 0).await, "the server has the limit of 3 open streams");

    matchup.play(&["auto", "auto"]).await;
    drop(inbox);
    eventually("room for a stream", async || ada.watch(&matchup.id, 0).await.is_ok()).await;
}

#[tokio::test]
async fn a_connection_too_many_is_closed() {
    let service = Service::start_with(|config| config.quotas.connections = 2).await;
    let list = async |client: &Client| client.list(default()).await;
    let second = Client::new(&service.address);
    list(&service.anyone).await.unwrap();
    list(&second).await.unwrap();
    list(&Client::new(&service.address)).await.unwrap_err();

    list(&service.anyone).await.unwrap();
    drop(second);
    eventually("room", async || list(&Client::new(&service.address)).await.is_ok()).await;
}

#[tokio::test]
async fn a_player_waits_for_only_so_many_hints() {
    let (_server, _database, _, players) = serving("--max-hints-per-player 1").await;
    let matchup = Matchup::start(lagoon(), &players).await;
    let hint = || players[0].call(SuggestMoveRequest { game_id: matchup.id.clone(), ..default() });
    let mut refusal = None;
    eventually("two hints at once", async || {
        refusal = join_all([hint(), hint(), hint()]).await.into_iter().find(Reply::is_err);
        refusal.is_some()
    })
    .await;
    assert_limited(refusal.unwrap(), "limit of 1 hints");
    hint().await.unwrap();
}

#[tokio::test]
async fn calls_are_rationed_by_player_and_without_a_token_by_address() {
    let (_server, _database, anyone, [ada, ben]) =
        serving("--max-calls-per-second 1 --max-anonymous-calls-per-second 2").await;
    let list = ListGamesRequest::default;
    assert_limited(beyond_the_burst(&ada, list()).await, "limit of 1 calls a second by one player");
    assert_limited(beyond_the_burst(&anyone, list()).await, "limit of 2 calls a second without");

    ben.call(list()).await.unwrap();
    anyone.with_token(OPERATOR).call(list()).await.unwrap();
    eventually("Ada's next call", async || ada.call(list()).await.is_ok()).await;
}

#[tokio::test]
async fn sign_ups_are_rationed_for_all_but_the_operator() {
    let (_server, _database, anyone, [ada, _]) = serving("--max-signups-per-minute 1").await;
    let sign_up = CreatePlayerRequest { name: "Cleo".into(), ..default() };
    assert_limited(beyond_the_burst(&anyone, sign_up.clone()).await, "limit of 1 sign-ups");
    assert_limited(ada.call(sign_up.clone()).await, "limit of 1 sign-ups");
    anyone.with_token(OPERATOR).call(sign_up).await.unwrap();
}

#[tokio::test]
async fn no_quotas_lifts_them_all() {
    let flags = "--no-quotas --max-games-per-player 1 --max-streams 1 --max-calls-per-second 1";
    let (_server, _database, _, [ada, _]) = serving(flags).await;
    let mut streams = Vec::new();
    for _ in 0..12 {
        let game = ada.create(duel(), &[]).await.unwrap();
        streams.push(ada.watch(&game.id, 1).await.unwrap());
    }
    assert_eq!(ada.list(default()).await.unwrap().len(), 12);
}

#[tokio::test]
async fn a_front_end_speaks_for_thousands_over_one_connection_with_the_defaults() {
    let service = Service::start_with(|config| config.quotas = Quotas::DEFAULT).await;
    let seat_two = async |_| {
        let (matchup, [ada, ben]) = service.matchup(duel()).await;
        let watchers = [ada.watch(&matchup.id, 3).await, ben.watch(&matchup.id, 3).await];
        (matchup, watchers.map(Result::unwrap))
    };
    let matchups: Vec<_> =
        stream::iter(0..1000).map(seat_two).buffer_unordered(100).collect().await;
    let play = async |(matchup, watchers): (Matchup, [Stream<WatchGameResponse>; 2])| {
        matchup.players[0].play(&matchup.id, "auto").await.unwrap();
        for mut watcher in watchers {
            assert_eq!(watcher.next().await.event.unwrap().sequence, 4);
        }
    };
    stream::iter(matchups).for_each_concurrent(100, play).await;
}
