//! What a crowd shares and what it costs, counted in bytes and copies.

use std::{
    collections::HashSet,
    sync::Mutex,
    time::{Duration, SystemTime},
};

use futures_util::{FutureExt, StreamExt, future::join_all, stream};
use tempfile::TempDir;

use super::{
    Config, Server,
    play::{Admitted, Answer},
};
use crate::{
    Clock,
    api::{self as pb, game::Status},
    custom::CustomGame,
    limits::{CROWD_CALLS, MAX_RETURN_TIME},
    matches::{PlayerId, Who},
    runtime::{Caller, Encoded, lock},
};

/// Each view is 200 KB, and names whom it is for.
const LARGE: &str = "export default { name: 'large', seats: [2, 2],
  setup: () => ({ n: 0 }), toMove: (s) => [s.n % 2], moves: () => ['go'], scores: () => [0, 0],
  play(s) { s.n++ }, view: (s, seat) => `for ${seat ?? 'all'} `.padEnd(200000, '.') };";

struct SetClock(Mutex<SystemTime>);

impl Clock for SetClock {
    fn now(&self) -> SystemTime {
        *lock(&self.0)
    }
}

fn config(folder: &TempDir) -> Config {
    let games = vec![CustomGame::from_script("large.js", LARGE).unwrap()];
    Config { games, ..Config::new(folder.path().join("tidelog.db").to_string_lossy()) }
}

fn caller(player: &PlayerId) -> Caller {
    let mut caller = Caller::ANONYMOUS;
    caller.who = Who::Player(player.clone());
    caller
}

async fn sign_up(server: &Server) -> PlayerId {
    let request = pb::CreatePlayerRequest::default().with_name("Ada");
    let reply = server.api.runtime.players.create_player(&Caller::ANONYMOUS, request).await;
    PlayerId::parse(&reply.unwrap().player.unwrap().id).unwrap()
}

/// With a minute for each move.
fn settings() -> pb::Settings {
    let minute = prost_types::Duration { seconds: 60, nanos: 0 };
    let rules = pb::CustomRules::default().with_name("large");
    pb::Settings::default()
        .with_custom(rules)
        .with_clock(pb::Clock::default().with_per_move(minute))
}

async fn start_game(server: &Server) -> (pb::Game, [PlayerId; 2]) {
    let (players, lobby) =
        ([sign_up(server).await, sign_up(server).await], &server.api.runtime.lobby);
    let create = pb::CreateGameRequest::default().with_settings(settings().with_first_seat(0));
    let id = lobby.create_game(&players[0], create).await.unwrap().game.unwrap().id;
    let joined = lobby.join_game(&players[1], pb::JoinGameRequest::default().with_game_id(id));
    (joined.await.unwrap().game.unwrap(), players)
}

async fn go(server: &Server, game: &pb::Game, player: &PlayerId) {
    let go = pb::Move::default().with_text("go");
    let request = pb::MakeMoveRequest::default().with_game_id(&game.id).with_move(go);
    server.api.runtime.actions.make_move(player, request).await.unwrap();
}

fn watch(game: &pb::Game) -> pb::WatchGameRequest {
    let request = pb::WatchGameRequest::default().with_game_id(&game.id);
    request.with_after_sequence(game.sequence).with_include_game(true)
}

fn copies(replies: &[Encoded]) -> usize {
    assert!(replies.iter().all(|reply| reply.head.len() < 1000));
    let addresses = replies.iter().map(|reply| reply.tail.as_ref().unwrap().protobuf.as_ptr());
    addresses.collect::<HashSet<_>>().len()
}

#[tokio::test]
async fn watchers_share_one_board_for_each_viewpoint_and_get_no_others() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::open(config(&folder)).await.unwrap();
    let (game, players) = start_game(&server).await;
    let [ada, ben] = players.clone().map(Who::Player);
    let viewers = [(Who::Anonymous, "all"), (ada, "0"), (ben, "1"), (Who::Operator, "all")];
    let viewers = Vec::from_iter(viewers.iter().cycle().take(100));
    let mut streams = Vec::new();
    for (who, _) in &viewers {
        streams
            .push(server.api.runtime.watchers.watch_game(who, watch(&game)).await.unwrap().boxed());
    }

    go(&server, &game, &players[0]).await;
    let next = streams.iter_mut().map(async |it| it.next().await.unwrap().unwrap().response);
    let mut replies = join_all(next).await;
    let replay = pb::ReplayGameRequest::default().with_game_id(&game.id);
    let replay = replay.with_after_sequence(game.sequence);
    let replay = server.api.runtime.replays.replay_game(&Who::Anonymous, replay).await.unwrap();
    replies.push(replay.boxed().next().await.unwrap().unwrap());
    assert_eq!(copies(&replies), 3);
    for (reply, (_, seat)) in replies.iter().zip(viewers) {
        let shown = reply.decode::<pb::WatchGameResponse>().game.unwrap();
        let Some(pb::game::State::Custom(board)) = shown.state else { panic!("no board") };
        let Some(prost_types::value::Kind::StringValue(view)) = board.view.unwrap().kind else {
            panic!("no view")
        };
        assert!(view.starts_with(&format!("for {seat} ")));
        assert_eq!((shown.sequence, &*shown.seats[0].name), (game.sequence + 1, "Ada"));
    }
}

#[tokio::test]
async fn a_play_stream_that_is_not_read_queues_one_large_answer_and_misses_none() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::open(config(&folder)).await.unwrap();
    let (game, players) = start_game(&server).await;
    let open = || {
        let requests = stream::iter([Ok(pb::PlayRequest::default().with_watch(watch(&game)))]);
        let (api, slots) = (server.api.clone(), Default::default());
        Admitted { api, caller: Caller::ANONYMOUS, slots }.answer_in_task(requests.boxed()).boxed()
    };
    let (mut unread, mut read) = (open(), open());
    for player in players.iter().cycle().take(20) {
        go(&server, &game, player).await;
        read.next().await.unwrap().unwrap();
    }

    // The stream's task shares this thread, so it adds nothing meanwhile.
    let queued = std::iter::from_fn(|| unread.next().now_or_never()).count();
    assert_eq!(queued, 1);
    for sequence in game.sequence + 2..=game.sequence + 20 {
        let Some(Ok((_, Answer::Watched(watched)))) = unread.next().await else { panic!() };
        assert_eq!(watched.decode::<pb::WatchGameResponse>().game.unwrap().sequence, sequence);
    }
}

#[tokio::test]
async fn a_tournaments_watchers_and_readers_share_one_copy() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::open(config(&folder)).await.unwrap();
    let (tournaments, ada) = (&server.api.runtime.tournaments, caller(&sign_up(&server).await));
    let create = pb::CreateTournamentRequest::default().with_name("Open").with_settings(settings());
    let create = create.with_format(pb::tournament::Format::Swiss);
    let created = tournaments.creation.create_tournament(&ada, create).await.unwrap();
    let id = created.tournament.unwrap().id;
    let mut streams = Vec::new();
    for _ in 0..50 {
        let request = pb::WatchTournamentRequest::default().with_tournament_id(&id);
        let mut updates =
            tournaments.watchers.watch_tournament(&ada.who, request).await.unwrap().boxed();
        updates.next().await.unwrap().unwrap();
        streams.push(updates);
    }

    let join = pb::JoinTournamentRequest::default().with_tournament_id(&id);
    let joined = tournaments.commands.join_tournament(&ada, join).await.unwrap();
    let mut replies =
        join_all(streams.iter_mut().map(async |it| it.next().await.unwrap().unwrap())).await;
    let get = pb::GetTournamentRequest::default().with_tournament_id(&id);
    replies.extend([joined, tournaments.reads.get_tournament(&ada.who, get).await.unwrap()]);
    assert_eq!(copies(&replies), 1);
    let shown = replies[0].decode::<pb::WatchTournamentResponse>().tournament.unwrap();
    assert_eq!(shown.standings.len(), 1);
}

#[tokio::test]
async fn a_crowd_stops_the_clocks_only_in_the_minute_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let start = SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000);
    let clock = std::sync::Arc::new(SetClock(start.into()));
    let config = Config { clock: clock.clone(), ..config(&folder) };
    let server = Server::open(config.clone()).await.unwrap();
    let (game, _) = start_game(&server).await;
    *lock(&clock.0) += Duration::from_secs(50);
    server.close().await;

    let server = Server::open(config).await.unwrap();
    let after = async |span| {
        *lock(&clock.0) += span;
        let request = pb::GetGameRequest::default().with_game_id(&game.id);
        server.api.runtime.reads.get_game(&Who::Anonymous, request).await.unwrap().game.unwrap()
    };
    let callers = Vec::from_iter((0..CROWD_CALLS).map(|_| caller(&PlayerId::draw())));
    let crowd = || {
        let mut calls = Vec::from_iter(callers.iter().map(|caller| {
            let never = |_| std::future::pending::<Result<(), _>>();
            Box::pin(server.api.call_on_stream(caller, pb::GetGameRequest::default(), never))
        }));
        assert!(calls.iter_mut().all(|call| call.now_or_never().is_none()));
        calls
    };
    let deadline = |seconds| Some((start + Duration::from_secs(seconds)).into());

    let calls = crowd();
    assert_eq!(after(Duration::from_secs(20)).await.seats[0].deadline, deadline(80));
    drop(calls);
    assert_eq!(after(Duration::from_secs(5)).await.seats[0].deadline, deadline(80));
    let _calls = crowd();
    assert_eq!(after(MAX_RETURN_TIME).await.status(), Status::Finished);
}
