//! Round trips to PostgreSQL do not grow with the writes in a commit, the moves or the open streams.

use futures_util::future::join_all;
use sha2::{Digest, Sha256};

use crate::harness::*;

/// A server that is so many milliseconds from its database, there and back.
async fn distant(delay_millis: u64) -> (Service, Proxy, Database) {
    let database = Database::postgres().await;
    let proxy = Proxy::start(&database, delay_millis).await;
    (Service::start_on(proxy.database(), |_| ()).await, proxy, database)
}

/// What some work returns, and the round trips that commits took meanwhile.
async fn counted<T>(proxy: &Proxy, work: impl Future<Output = T>) -> (T, usize) {
    proxy.forget();
    let done = work.await;
    (done, proxy.trips().iter().filter(|trip| trip.is_writers).count())
}

/// Asserts that the call makes one commit, in so many round trips. Those that only prepare a
/// statement are not counted, and nor are the heartbeat's own commits.
async fn in_trips<T>(wanted: usize, proxy: &Proxy, call: impl Future<Output = T>) -> T {
    let before = proxy.trips().len();
    let reply = call.await;
    let mut commits: Vec<Vec<Trip>> = Vec::new();
    for trip in proxy.trips().drain(before..).filter(|it| it.is_writers && !it.sql.is_empty()) {
        match commits.last_mut() {
            Some(open)
                if open[0].sql.starts_with("BEGIN") && open.iter().all(|it| it.sql != "COMMIT") =>
            {
                open.push(trip);
            }
            _ => commits.push(vec![trip]),
        }
    }
    let is_the_calls =
        |trip: &Trip| trip.holds("players") || trip.holds("events") || trip.sql.contains("events");
    commits.retain(|trips| trips.iter().any(is_the_calls));
    assert_eq!(Vec::from_iter(commits.iter().map(Vec::len)), [wanted]);
    reply
}

/// A game's key as an element of an array, which is its length and then its bytes.
fn key(key: i64) -> Vec<u8> {
    [&8_i32.to_be_bytes()[..], &key.to_be_bytes()].concat()
}

async fn crowd(service: &Service, size: usize) -> Vec<Client> {
    join_all((0..size).map(|_| service.anyone.sign_up("Ada"))).await
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn a_crowd_signs_up_plays_and_is_rated_far_from_the_database() {
    let (service, proxy, database) = distant(10).await;
    let (players, trips) = counted(&proxy, crowd(&service, 400)).await;
    assert!(trips < 200, "{trips} trips for 800 statements");

    let play = async |pair: &[Client]| {
        let settings = Some(rated(classic()));
        let creation = CreateGameRequest { settings, request_id: "first".into(), ..default() };
        let id = pair[0].call(creation).await.unwrap().game.unwrap().id;
        pair[1].join(&id).await.unwrap();
        for player in pair {
            player.play(&id, FLEET).await.unwrap();
        }
        pair[0].resign(&id).await.unwrap();
    };
    join_all(players[..200].chunks(2).map(play)).await;
    let stored = "(SELECT COUNT(*) FROM ratings) = 200 AND (SELECT COUNT(*) FROM receipts) = 100";
    assert!(database.holds(stored).await);
    assert!(succeeds(&mut verify(&database)).await.contains("100 games verified"));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_commit_takes_a_few_round_trips_whatever_it_holds() {
    let (service, proxy, _database) = distant(0).await;
    let ada = in_trips(1, &proxy, service.anyone.sign_up("Ada")).await;
    let ben = service.anyone.sign_up("Ben").await;
    let settings = rated(timed(per_move(60), classic()));
    let id = in_trips(4, &proxy, ada.create(settings, &[])).await.unwrap().id;
    in_trips(1, &proxy, ben.join(&id)).await.unwrap();
    ada.play(&id, "auto").await.unwrap();
    service.clock.advance(1);
    in_trips(1, &proxy, ben.play(&id, "auto")).await.unwrap();
    in_trips(1, &proxy, ada.resign(&id)).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn text_in_a_script_stays_text() {
    let service = Service::start_on(Database::postgres().await, |_| ()).await;
    for name in
        ["'); DROP TABLE events; --", r"\' \\x41 $1 ? $$ /*", "Zoë 雪 🐚", "NULL", r#"{"a",b}"#]
    {
        assert_eq!(service.anyone.sign_up(name).await.player("").await.unwrap().name, name);
    }
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn one_query_polls_for_all_inboxes_one_for_all_watchers_and_one_for_all_tokens() {
    let (service, proxy, _database) = distant(0).await;
    let players = crowd(&service, 300).await;
    let open = async |player: &Client| {
        let game = player.create(duel(), &[]).await.unwrap();
        let mut inbox = player.call(WatchMyGamesRequest::default()).await.unwrap();
        inbox.until(|news| news.caught_up).await;
        (inbox, player.watch(&game.id, 0).await.unwrap())
    };
    let _streams = join_all(players.iter().map(open)).await;

    let tags = players.iter().map(|player| player.id.clone().into_bytes()).collect();
    let hash = |player: &Client| Sha256::digest(player.token.as_ref().unwrap()).to_vec();
    let polls: [Vec<Vec<u8>>; 3] =
        [tags, players.iter().map(hash).collect(), (1..=300).map(key).collect()];
    proxy.forget();
    for keys in polls {
        let asks_for_all = |trip: &Trip| keys.iter().all(|key| trip.holds(key));
        eventually("a poll for all", async || proxy.trips().iter().any(asks_for_all)).await;
    }
    let trips = proxy.trips();
    // Presence is announced once, and is no poll.
    let mut about_one =
        trips.iter().filter(|it| it.holds(&players[0].id) && !it.holds("presence "));
    assert!(about_one.all(|trip| players[1..9].iter().any(|other| trip.holds(&other.id))));
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PostgreSQL"]
async fn moves_share_the_query_for_what_other_servers_have_added() {
    let (service, proxy, _database) = distant(50).await;
    let players = crowd(&service, 40).await;
    let seats = [me(), me()];
    let games = join_all(players.iter().map(|it| it.create(lagoon(), &seats))).await;
    proxy.forget();
    let play = async |(player, game): (&Client, Result<Game, _>)| {
        player.play(&game.unwrap().id, WATER[0]).await.unwrap()
    };
    join_all(players.iter().zip(games).map(play)).await;
    let games_in = |trip: &Trip| (1..=40).filter(|&game| trip.holds(key(game))).count();
    assert!(proxy.trips().iter().any(|trip| !trip.is_writers && games_in(trip) > 2));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn no_move_is_refused_when_the_shared_query_gets_no_answer() {
    const SHARED_QUERY: &str = "SELECT key, (SELECT COALESCE(MAX(sequence)";
    let (service, proxy, _database) = distant(0).await;
    proxy.swallow(SHARED_QUERY);
    let (matchup, _) = service.matchup::<2>(lagoon()).await;
    matchup.play(&WATER[..2]).await;
    assert!(proxy.trips().iter().any(|trip| trip.holds(SHARED_QUERY)));
}
