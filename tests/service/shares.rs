//! Nobody can spend another's share. How fast the others stay is for
//! `cargo bench --bench load -- greedy` to say.

use std::{
    cell::Cell,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
    time::{Duration, SystemTime},
};

use futures_util::{StreamExt, future::join_all, stream::FuturesUnordered};

use crate::harness::*;

/// Sends a new call for each that ends, unless that was shed for its caller's share.
async fn keep_up<T: std::fmt::Debug, F: Future<Output = Reply<T>>>(
    flood: &mut FuturesUnordered<F>,
    send: impl Fn() -> F,
    is_full: &Cell<bool>,
) {
    while let Some(reply) = flood.next().await {
        if reply.is_err() && reply.refused(ErrorReason::TryAgain).message.contains("your share") {
            is_full.set(true);
        } else {
            flood.push(send());
        }
    }
}

/// Keeps ever more copies of the request in flight, `step` more at a time, until one is shed for the
/// caller's share. The flood then stays at that size for as long as the others play, list and create,
/// and each of their calls must succeed.
async fn others_lose_no_call<R: Rpc<Response: std::fmt::Debug> + Clone>(
    service: &Service,
    greedy: &Client,
    request: R,
    step: usize,
) {
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let (send, is_full) = (|| greedy.call(request.clone()), Cell::new(false));
    let mut flood = FuturesUnordered::from_iter([send()]);
    while !is_full.get() {
        assert!(flood.len() < 1000 * step, "no call was shed");
        flood.extend((0..step).map(|_| send()));
        // A call on the same connection, so that the server takes in each step before the next.
        tokio::select! {
            biased;
            () = keep_up(&mut flood, send, &is_full) => {}
            reply = service.anyone.call(ListCustomGamesRequest {}) => drop(reply.unwrap()),
        }
    }
    let others = async {
        matchup.play(&WATER[..2]).await;
        ada.list(default()).await.unwrap();
        ada.create(duel(), &[]).await.unwrap();
    };
    tokio::select! {
        () = others => {}
        () = keep_up(&mut flood, send, &is_full) => panic!("every call of the flood was shed"),
    }
}

/// A whole game, whose past takes long to fold.
async fn played(service: &Service) -> (String, Client) {
    let (matchup, [ada, _]) = service.matchup(classic()).await;
    matchup.play_out(1).await;
    (matchup.id, ada)
}

#[tokio::test]
async fn one_players_reads_of_the_past_leave_the_others_their_share() {
    let service = Service::start().await;
    let (game_id, greedy) = played(&service).await;
    let read = GetGameRequest { game_id, at_sequence: 150, ..default() };
    others_lose_no_call(&service, &greedy, read, 100).await;
}

#[tokio::test]
async fn one_players_large_imports_leave_the_others_their_share() {
    let service = Service::start().await;
    let (id, greedy) = played(&service).await;
    // An import ignores the id in a record.
    let record = GameRecord { game_id: "0".repeat(30_000), ..greedy.export(&id).await.unwrap() };
    let import = ImportGameRequest { record: Some(record), ..default() };
    others_lose_no_call(&service, &greedy, import, 10).await;
}

#[tokio::test]
async fn one_players_resent_moves_leave_the_others_their_share() {
    let service = Service::start().await;
    let (matchup, [greedy, _]) = service.matchup(lagoon()).await;
    let resent = MakeMoveRequest { request_id: "once".into(), ..text_move(&matchup.id, WATER[0]) };
    greedy.call(resent.clone()).await.unwrap();
    others_lose_no_call(&service, &greedy, resent, 100).await;
}

#[tokio::test]
async fn unknown_games_evict_no_game() {
    let service = Service::start_on(Database::sqlite(), |config| config.cached_games = 1).await;
    let (matchup, _) = service.matchup::<2>(lagoon()).await;
    // From here on the game can be read only from memory.
    service.database.execute("UPDATE events SET checksum = checksum + 1").await;
    let unknown = async |number| service.anyone.get(&format!("{number:032x}")).await;
    for reply in join_all((0..50).map(unknown)).await {
        reply.refused(ErrorReason::GameNotFound);
    }
    assert_eq!(matchup.game().await.status(), Status::Playing);
}

#[tokio::test]
async fn wrong_tokens_count_against_their_address_and_lock_no_player_out() {
    let service = Service::start_with(|config| config.quotas.anonymous_calls_per_second = 1).await;
    let ada = service.operator.sign_up("Ada").await;
    for wrong in ["tl_wrong", "not.a.jwt"] {
        let stranger = service.anyone.with_token(wrong);
        // The rate lets 10 through at once, and no more than 70 before the test gives up on them.
        let refusals = join_all((0..100).map(|_| stranger.list(default()))).await;
        let mut messages = refusals.into_iter().map(|reply| reply.unwrap_err().message);
        assert!(messages.any(|it| it.contains("limit of 1 calls a second")), "{wrong}");
    }
    ada.list(default()).await.unwrap();
}

#[tokio::test]
async fn streams_with_no_token_count_against_their_address() {
    let service = Service::start_with(|config| config.quotas.anonymous_streams = 1).await;
    let (matchup, [ada, _]) = service.matchup(duel()).await;
    let watch = async || service.anyone.watch(&matchup.id, 0).await;
    let first = watch().await.unwrap();
    let refusal = watch().await.refused(ErrorReason::LimitReached);
    refusal.saying("your address has the limit of 1 open streams");
    ada.watch(&matchup.id, 0).await.unwrap();
    drop(first);
    eventually("room for a stream", async || watch().await.is_ok()).await;
}

/// Ten seconds later each time that it is read.
struct LeapingClock(AtomicU64);

impl tidelog::Clock for LeapingClock {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + Duration::from_secs(self.0.fetch_add(10, SeqCst))
    }
}

#[tokio::test]
async fn a_bots_wait_costs_it_no_time() {
    let leaping = Arc::new(LeapingClock(1_800_000_000.into()));
    let service = Service::start_with(move |config| config.clock = leaping.clone()).await;
    let [ada] = service.players().await;
    let clock = Clock { initial: seconds(3), ..default() };
    let bots = [bot(BotLevel::Random), bot(BotLevel::Random)];
    let id = ada.create(timed(clock, classic()), &bots).await.unwrap().id;

    // Each move takes far longer than the whole clock.
    let end = ada.watch(&id, 0).await.unwrap().finish().await;
    assert_eq!(ending(&end).0, Reason::Completed);
    assert!(end.seats.iter().all(|seat| seat.time_left == seconds(3)));
    assert_ne!(end.update_time, end.create_time);
    ada.import(ada.export(&id).await.unwrap()).await.unwrap();
}

#[tokio::test]
async fn a_bot_in_an_older_log_is_charged_its_time() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let settings = timed(Clock { initial: seconds(60), ..default() }, lagoon());
    let id = ada.create(settings, &[me(), bot(BotLevel::Random)]).await.unwrap().id;
    ada.play(&id, WATER[0]).await.unwrap();
    eventually("the bot's move", async || ada.get(&id).await.unwrap().seats_to_move == [0]).await;
    ada.resign(&id).await.unwrap();

    let mut record = ada.export(&id).await.unwrap();
    let bots_move = record.events.iter().position(|event| event.seat == Some(1)).unwrap();
    record.events[bots_move..].iter_mut().for_each(|event| event.time = service.clock.after(7));
    assert_eq!(ada.import(record.clone()).await.unwrap().seats[1].time_left, seconds(60));
    let Some(event::Kind::Created(created)) = &mut record.events[0].kind else { panic!() };
    assert!(std::mem::take(&mut created.untimed_bots));
    assert_eq!(ada.import(record).await.unwrap().seats[1].time_left, seconds(53));
}
