//! Calls that arrive together, and calls that are given up half way.

use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test(flavor = "multi_thread")]
async fn twenty_players_for_one_seat_seat_exactly_one() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let crowd = service.crowd(20).await;
    let id = ada.create(classic(), &[]).await.unwrap().id;

    let replies = join_all(crowd.iter().map(|player| player.join(&id))).await;
    let occupant = ada.get(&id).await.unwrap().seats.remove(1).occupant;
    for (player, reply) in crowd.iter().zip(replies) {
        if occupant == seated(player) {
            assert_eq!(reply.unwrap().seat, 1);
        } else {
            reply.refused(ErrorReason::SeatTaken);
        }
    }
    assert_eq!(story(&ada.log(&id).await.unwrap()), "Created Joined Started");
}

#[tokio::test(flavor = "multi_thread")]
async fn four_players_for_four_seats_are_all_seated() {
    let service = Service::start().await;
    let crowd = service.crowd(4).await;
    let id = crowd[0].create(lagoon(), &vec![open(); 4]).await.unwrap().id;

    let replies = join_all(crowd.iter().map(|player| player.join(&id))).await;
    let game = service.anyone.get(&id).await.unwrap();
    assert_eq!(game.status(), Status::Playing);
    for (player, reply) in crowd.iter().zip(replies) {
        assert_eq!(game.seats[reply.unwrap().seat as usize].occupant, seated(player));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn fleets_placed_at_once_both_succeed_also_in_a_game_that_must_load() {
    let mut service = Service::start().await;
    let players = service.crowd(2).await;
    let matchups = join_all((0..10).map(|_| Matchup::start(classic(), &players))).await;
    service.restart().await;

    for matchup in matchups {
        for reply in join_all(players.iter().map(|player| player.play(&matchup.id, "auto"))).await {
            reply.unwrap();
        }
        assert_eq!(story(&matchup.log().await), "Created Joined Started Battleship Battleship");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn one_move_sent_twenty_times_at_once_is_played_once() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let game = ada.create(lagoon(), &[me(), me()]).await.unwrap();
    let request = MakeMoveRequest { request_id: "r".into(), ..text_move(&game.id, WATER[0]) };

    let replies = join_all((0..20).map(|_| ada.call(request.clone()))).await;
    let events = ada.log(&game.id).await.unwrap().split_off(game.sequence as usize);
    assert_eq!(events.len(), 1);
    assert_eq!(replies, vec![Ok(MakeMoveResponse { events, game: None }); 20]);
}

#[tokio::test(flavor = "multi_thread")]
async fn one_creation_sent_twenty_times_at_once_makes_one_game() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let request =
        CreateGameRequest { settings: Some(classic()), request_id: "r".into(), ..default() };

    let replies = join_all((0..20).map(|_| ada.call(request.clone()))).await;
    let games = ada.call(ListGamesRequest::default()).await.unwrap().games;
    let [game] = games.try_into().unwrap();
    assert_eq!(replies, vec![Ok(CreateGameResponse { game: Some(game) }); 20]);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_moves_that_expect_the_same_sequence_one_is_played() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let game = ada.create(lagoon(), &[me(), me()]).await.unwrap();
    let request =
        |text| MakeMoveRequest { expected_sequence: game.sequence, ..text_move(&game.id, text) };

    let mut replies = join_all(WATER.map(|text| ada.call(request(text)))).await;
    replies.retain(Result::is_err);
    assert_eq!(replies.len(), WATER.len() - 1);
    for reply in replies {
        reply.refused(ErrorReason::StaleSequence);
    }
}

/// Drops a call after the runtime, which the server shares, has had so many turns. Over a range of
/// turns, that cancels the call before, during and after its commit.
async fn give_up<T>(turns: usize, call: impl Future<Output = T>) {
    let waiting = async {
        for _ in 0..turns {
            tokio::task::yield_now().await;
        }
    };
    tokio::select! { biased; _ = call => (), () = waiting => () }
}

#[tokio::test]
async fn a_join_or_move_that_is_cancelled_and_retried_happens_once() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    for turns in (1..12).chain([16, 32, 64, 128]) {
        let id = ada.create(classic(), &[]).await.unwrap().id;
        let watcher = ada.watch(&id, 0).await.unwrap();
        let request = MakeMoveRequest { request_id: "r".into(), ..text_move(&id, "auto") };

        give_up(turns, ben.join(&id)).await;
        assert_eq!(ben.join(&id).await.unwrap().seat, 1);
        give_up(turns, ben.call(request.clone())).await;
        assert_eq!(ben.call(request).await.unwrap().events[0].sequence, 4);

        ben.resign(&id).await.unwrap();
        let seen = watcher.rest().await.unwrap();
        let events = seen.iter().flat_map(|message| &message.event);
        assert_eq!(story(events), "Created Joined Started Battleship Resigned Finished");
    }
}

#[tokio::test]
async fn an_event_that_memory_lacks_is_never_stored_over() {
    let mut service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let last = matchup.play(&WATER[..1]).await.sequence;
    service.stop().await;
    let hide = format!(
        "CREATE TABLE hidden AS SELECT * FROM events WHERE sequence = {last};
         DELETE FROM events WHERE sequence = {last}"
    );
    service.database.execute(&hide).await;
    service.resume().await;
    assert_eq!(matchup.game().await.sequence, last - 1);
    service.database.execute("INSERT INTO events SELECT * FROM hidden").await;

    ada.play(&matchup.id, WATER[1]).await.refused(ErrorReason::NotYourTurn);
    assert_eq!(ben.play(&matchup.id, WATER[1]).await.unwrap()[0].sequence, last + 1);
}
