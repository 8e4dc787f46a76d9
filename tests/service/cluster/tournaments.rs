//! One tournament on two servers.

use futures_util::future::join_all;

use super::pair;
use crate::harness::{tournament::Format, *};

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn entries_starts_and_results_that_race_pair_each_round_once() {
    let (one, other) = pair().await;
    let (players, servers) = (one.crowd(16).await, [&one, &other]);
    let request = CreateTournamentRequest { request_id: "once".into(), ..cup(Format::Swiss) };
    let created = join_all(servers.map(|it| it.operator.found(request.clone()))).await;
    assert_eq!(created[0], created[1]);
    let id = &created[0].as_ref().unwrap().id;
    let enter = async |(at, player): (usize, &Client)| {
        player.via(&servers[at % 2].anyone).enter(id).await.unwrap()
    };
    join_all(players.iter().enumerate().map(enter)).await;
    let starts = join_all(servers.map(|it| it.operator.begin(id))).await;
    assert_eq!(starts.iter().filter(|it| it.is_ok()).count(), 1, "{starts:?}");

    for round in 1..=4 {
        let has_games = |it: &Tournament| {
            it.round == round && it.pairings.iter().all(|it| !it.game_id.is_empty())
        };
        let paired = servers[round as usize % 2].anyone.await_tournament(id, has_games).await;
        let decide = async |pairing: &Pairing| {
            let arbiter = &servers[pairing.number as usize % 2].operator;
            match pairing.number % 8 {
                0 => {
                    drop(arbiter.set_result(id, pairing.number, Verdict::FirstWins).await.unwrap())
                }
                _ => drop(arbiter.adjudicate(&pairing.game_id, &[1, 2]).await.unwrap()),
            }
        };
        join_all(undecided(&paired).into_iter().map(decide)).await;
    }
    let ended = other.anyone.await_tournament(id, |it| it.status() == Stage::Finished).await;
    assert_eq!(ended.standings.iter().map(|it| it.points).sum::<f64>(), 32.0);
    assert_eq!(one.operator.list(default()).await.unwrap().len(), 32);
    let feed = one.operator.feed("").await.unwrap();
    assert!(feed.iter().filter_map(|it| Some(it.tournament.as_ref()?.round)).eq([1, 2, 3, 4, 4]));
    succeeds(&mut verify(&one.database)).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn another_server_goes_on_where_one_has_stopped() {
    let (mut one, other) = pair().await;
    let players = one.crowd(4).await;
    let started = one.hold(cup(Format::Knockout), &players).await;
    one.stop().await;
    // As a server leaves it that dies just after the round's last result.
    let results = "UPDATE pairings SET result = 1, set_by_organiser = 1; \
                   UPDATE tournaments SET due = 0, revision = revision + 1";
    one.database.execute(results).await;
    other.anyone.await_tournament(&started.id, |it| it.round == 2).await;
    succeeds(&mut verify(&one.database)).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn watchers_hear_of_a_change_that_no_notification_told_of() {
    let (one, other) = pair().await;
    let started = one.hold(cup(Format::Swiss), &one.crowd(4).await).await;
    let mut watcher = other.anyone.follow(&started.id).await.unwrap();
    watcher.until(|it| it.tournament.as_ref() == Some(&started)).await;
    let change = "UPDATE pairings SET result = 1, set_by_organiser = 1 WHERE number = 1; \
                  UPDATE tournaments SET revision = revision + 1";
    one.database.execute(change).await;
    watcher.until(|it| it.tournament.as_ref().is_some_and(|it| undecided(it).len() == 1)).await;
}
