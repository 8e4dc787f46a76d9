//! Any server takes any call, and none answers from an old copy.

use std::time::Instant;

use futures_util::future::join_all;
use sqlx::postgres::PgListener;

use super::{await_listeners, cut_listeners, pair, pair_on};
use crate::harness::*;

/// A database on which every notification is lost: its own `pg_notify` hides the real one.
pub async fn deaf_database() -> Database {
    let database = Database::postgres().await;
    let deafen = "CREATE FUNCTION public.pg_notify(text, text) RETURNS void LANGUAGE sql AS '';
        DO $$ BEGIN
            EXECUTE format('ALTER DATABASE %I SET search_path = public, pg_catalog', current_database());
        END $$";
    database.execute(deafen).await;
    database
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_move_on_one_server_is_there_for_the_next_call_on_the_other() {
    let (a, b) = pair_on(deaf_database().await).await;
    let (matchup, [ada, ben]) = a.matchup(lagoon()).await;
    let players = [ada, ben.via(&b.anyone)];
    let others = [&b.anyone, &a.anyone];
    for (turn, cell) in WATER.iter().enumerate() {
        let events = players[turn % 2].play(&matchup.id, cell).await.unwrap();
        // In the first half, the next move itself meets the old copy.
        if turn >= WATER.len() / 2 {
            assert_eq!(
                others[turn % 2].get(&matchup.id).await.unwrap().sequence,
                events[0].sequence
            );
        }
    }
    b.operator.call(DeleteGameRequest { game_id: matchup.id.clone() }).await.unwrap();
    a.anyone.get(&matchup.id).await.refused(ErrorReason::GameNotFound);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_race_has_one_winner_and_spares_the_games_in_the_same_commit() {
    let (a, b) = pair().await;
    let players: [Client; 2] = a.players().await;
    let play = async |game: usize| {
        let matchup = Matchup::start(lagoon(), &players).await;
        let start = matchup.game().await.sequence as usize;
        for (turn, cell) in WATER.iter().enumerate() {
            let request_id = if game % 3 == 1 { format!("{turn}") } else { default() };
            let request = MakeMoveRequest { request_id, ..text_move(&matchup.id, cell) };
            let (here, there) = (&players[turn % 2], players[turn % 2].via(&b.anyone));
            if game.is_multiple_of(3) {
                here.call(request).await.unwrap();
                continue;
            }
            match tokio::join!(here.call(request.clone()), there.call(request)) {
                (Ok(one), Ok(other)) if game % 3 == 1 => assert_eq!(one, other),
                (Ok(_), lost) | (lost, Ok(_)) if game % 3 == 2 => {
                    lost.refused(ErrorReason::NotYourTurn);
                }
                replies => panic!("game {game}: {replies:?}"),
            }
        }
        assert_eq!(matchup.log().await.len(), start + WATER.len());
    };
    join_all((0..24).map(play)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_token_that_ends_on_one_server_ends_on_the_other() {
    let (a, b) = pair().await;
    let [rotated, erased] = a.players().await;
    let mut elsewhere = Vec::new();
    for player in [&rotated, &erased].map(|player| player.via(&b.anyone)) {
        elsewhere.push((player.call(WatchMyGamesRequest::default()).await.unwrap(), player));
    }
    let token = rotated.call(RotateTokenRequest {}).await.unwrap().token;
    rotated.with_token(&token).player("").await.unwrap();
    erased.call(DeletePlayerRequest::default()).await.unwrap();

    for (stream, player) in elsewhere {
        stream.rest().await.refused(ErrorReason::InvalidToken);
        player.list(default()).await.refused(ErrorReason::InvalidToken);
    }
    assert_eq!(b.anyone.with_token(&token).player("").await.unwrap().id, rotated.id);

    // With no stream open, the token only ages out of the other server's memory.
    let [idle] = a.players().await;
    let there = idle.via(&b.anyone);
    there.list(default()).await.unwrap();
    idle.call(DeletePlayerRequest::default()).await.unwrap();
    eventually("the token's end", async || there.list(default()).await.is_err()).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_player_who_was_just_erased_on_one_server_takes_no_seat_on_the_other() {
    let (a, b) = pair().await;
    let [ada, ben] = a.players().await;
    let (waiting, there) = (ben.create(duel(), &[]).await.unwrap().id, ada.via(&b.anyone));
    there.list(default()).await.unwrap();
    ada.call(DeletePlayerRequest::default()).await.unwrap();

    there.create(duel(), &[]).await.refused(ErrorReason::InvalidToken);
    there.join(&waiting).await.refused(ErrorReason::InvalidToken);
    let search = FindGameRequest { settings: Some(duel()), ..default() };
    there.call(search).await.refused(ErrorReason::InvalidToken);
}

/// Plays on `a`, and checks that a watcher and an inbox on `b` get exactly what was played. Returns
/// how many notifications PostgreSQL sent about the game meanwhile.
///
/// It also prints how long the replies and the watcher took, for `docs/performance.md`.
async fn follow(a: &Service, b: &Service, moves: usize, by: &str) -> usize {
    let (matchup, [ada, _]) = a.matchup(lagoon()).await;
    let mut eavesdropper = PgListener::connect(&a.database.url).await.unwrap();
    eavesdropper.listen("tidelog").await.unwrap();
    let mut game = matchup.game().await;
    let (start, mut watched) = (game.sequence as usize, Vec::new());
    let mut watcher = b.anyone.watch(&matchup.id, game.sequence).await.unwrap();
    let mut inbox = ada.via(&b.anyone).call(WatchMyGamesRequest::default()).await.unwrap();
    let (mut replies, mut delays) = (Vec::new(), Vec::new());
    for _ in 0..moves {
        let (request, sent) = (matchup.random_move(&game, 1), Instant::now());
        let reply = matchup.send(request).await.unwrap();
        replies.push(sent.elapsed());
        for event in reply.events {
            let seen = watcher.next().await.event.unwrap();
            assert_eq!(seen.sequence, event.sequence);
            watched.push(seen);
        }
        delays.push(sent.elapsed());
        game = reply.game.unwrap();
    }
    assert_eq!(watched, a.anyone.log(&matchup.id).await.unwrap()[start..]);
    let news =
        inbox.until(|news| news.game.as_ref().is_some_and(|it| it.sequence == game.sequence)).await;
    let listed = news.game.unwrap();
    assert_eq!((listed.seats_to_move, listed.scores), (game.seats_to_move, game.scores));
    for (what, mut times) in [("the reply", replies), (by, delays)] {
        times.sort();
        println!("{what}: median {:.1?}, worst {:.1?}", times[moves / 2], times[moves - 1]);
    }

    // Notifications arrive in order, so none that was sent earlier comes after this one.
    a.database.execute("NOTIFY tidelog, 'the end'").await;
    let mut notifications = 0;
    loop {
        match patiently("a notification", eavesdropper.recv()).await.unwrap().payload() {
            "the end" => return notifications,
            payload => notifications += usize::from(payload.contains(&matchup.id)),
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn watchers_follow_another_server_by_notifications_even_after_a_cut() {
    let (a, b) = pair().await;
    await_listeners(&a.database, 2).await;
    cut_listeners(&a.database).await;
    await_listeners(&a.database, 2).await;

    let mut eavesdropper = PgListener::connect(&a.database.url).await.unwrap();
    eavesdropper.listen("tidelog").await.unwrap();
    let game = a.anyone.sign_up("Ada").await.create(duel(), &[]).await.unwrap();
    let hint = patiently("a hint", eavesdropper.recv()).await.unwrap();
    assert!(hint.payload().contains(&game.id));
    assert!(follow(&a, &b, 100, "by notification").await > 0);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn watchers_follow_another_server_by_polling_when_notifications_are_lost() {
    let (a, b) = pair_on(deaf_database().await).await;
    assert_eq!(follow(&a, &b, 5, "by polling").await, 0);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn servers_that_start_together_migrate_once() {
    let database = Database::postgres().await;
    let mut servers: Vec<_> = (0..6).map(|_| Process::spawn(&mut serve(&database))).collect();
    for server in &mut servers {
        Client::new(&server.address().await).sign_up("Ada").await;
    }
    assert!(database.holds("SELECT COUNT(*) = 6 FROM players").await);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn another_programs_database_is_left_alone() {
    let database = Database::postgres().await;
    database.execute("CREATE TABLE recipes (name TEXT)").await;
    fails_saying(&mut serve(&database), "is not a tidelog database").await;
    assert!(database.holds("SELECT COUNT(*) = 1 FROM pg_tables WHERE schemaname = 'public'").await);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_play_stream_brings_the_other_servers_moves_before_its_own() {
    let (a, b) = pair_on(deaf_database().await).await;
    let (matchup, [ada, ben]) = a.matchup(lagoon()).await;
    let now = matchup.game().await.sequence;
    let mut stream = ben.via(&b.anyone).play_stream().await.unwrap();
    stream.watch(1, &matchup.id, now - 1);
    stream.answer(1).await.unwrap();

    ada.play(&matchup.id, WATER[0]).await.unwrap();
    stream.send(2, Ask::Move(text_move(&matchup.id, WATER[1])));
    stream.send(1, Ask::Unwatch(true));
    let expected = format!("1:{} 1:{} 2:moved 1:done", now + 1, now + 2);
    assert_eq!(outline(&stream.rest().await.unwrap()), expected);
}
