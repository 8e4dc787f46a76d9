//! Fair matchmaking: rating gaps, kept seats, and seekers who leave.

use futures_util::future::join_all;

use crate::harness::*;

fn within(max_rating_gap: u32) -> FindGameRequest {
    FindGameRequest { max_rating_gap, ..seek(lagoon()) }
}

fn for_three(max_rating_gap: u32) -> FindGameRequest {
    FindGameRequest { seat_count: 3, ..within(max_rating_gap) }
}

/// Between two new players, it leaves them 158 above and below 1500.
async fn beat(winner: &Client, loser: &Client) {
    let matchup = Matchup::start(rated(lagoon()), &[winner.clone(), loser.clone()]).await;
    matchup.play(&WATER[..2]).await;
    loser.resign(&matchup.id).await.unwrap();
}

#[tokio::test]
async fn every_gap_binds_a_player_who_joins_by_id() {
    let service = Service::start().await;
    let [star, beaten, ada, ben, cleo] = service.players().await;
    beat(&star, &beaten).await;
    let id = ada.find(for_three(0)).await.id;
    assert_eq!(ben.find(for_three(50)).await.id, id);

    for outsider in [&star, &beaten] {
        outsider.join(&id).await.refused(ErrorReason::NotAllowed).saying("within 50");
        let named = JoinGameRequest { game_id: id.clone(), seat: Some(2), ..default() };
        outsider.call(named).await.refused(ErrorReason::NotAllowed);
    }
    assert_ne!(star.find(for_three(0)).await.id, id);

    // A gap goes with its player, and does not come back with them.
    ben.leave(&id).await.unwrap();
    ben.join(&id).await.unwrap();
    assert_eq!(beaten.join(&id).await.unwrap().game.unwrap().status(), Status::Playing);
    cleo.join(&id).await.refused(ErrorReason::SeatTaken);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_join_that_races_a_search_never_slips_past_its_gap() {
    let service = Service::start().await;
    let [star, beaten, ada, ben] = service.players().await;
    beat(&star, &beaten).await;
    for round in 0..10 {
        let labels = [("round".into(), round.to_string())].into();
        let search = |gap| FindGameRequest {
            settings: Some(Settings { labels: Clone::clone(&labels), ..lagoon() }),
            ..for_three(gap)
        };
        let id = ada.find(search(0)).await.id;
        let (found, joined) = tokio::join!(ben.find(search(50)), star.join(&id));
        assert_ne!(found.id == id, joined.is_ok(), "one of them sits there, and only one");
    }
}

#[tokio::test]
async fn the_latest_gap_counts_but_a_retry_is_not_the_latest() {
    let service = Service::start().await;
    let [star, beaten, ada] = service.players().await;
    beat(&star, &beaten).await;
    let id = ada.find(within(0)).await.id;
    let narrow = FindGameRequest { request_id: "narrow".into(), ..within(50) };

    assert_eq!(ada.find(narrow.clone()).await.id, id);
    star.join(&id).await.refused(ErrorReason::NotAllowed);
    assert_eq!(ada.find(within(1000)).await.id, id);
    ada.find(narrow).await;
    assert_eq!(star.find(within(0)).await.id, id);
}

#[tokio::test]
async fn a_search_goes_by_the_ratings_of_today() {
    let service = Service::start().await;
    let [ada, ben, cleo, dev, eli] = service.players().await;
    let id = ada.find(within(50)).await.id;
    beat(&ada, &ben).await;
    beat(&cleo, &dev).await;

    assert_ne!(eli.find(within(50)).await.id, id);
    assert_eq!(cleo.find(within(50)).await.id, id);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_oldest_game_that_suits_is_found_behind_many_that_do_not() {
    let service = Service::start().await;
    let [star, beaten, ada, ben, cleo] = service.players().await;
    beat(&star, &beaten).await;
    let public = visible(Visibility::Public, lagoon());
    let choosy = beaten.find(within(200)).await.id;
    let stars = (0..20).map(|_| star.create(public.clone(), &[]));
    assert!(join_all(stars).await.iter().all(Result::is_ok));
    let older = ada.create(public.clone(), &[]).await.unwrap().id;
    let empty = star.create(public.clone(), &[open(), open()]).await.unwrap().id;
    ada.create(public, &[]).await.unwrap();

    assert_eq!(ben.find(within(50)).await.id, older);
    assert_eq!(ben.find(within(50)).await.id, empty);
    assert_eq!(cleo.find(within(160)).await.id, choosy);
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_game_is_passed_over_for_as_long_as_a_seat_in_it_is_kept() {
    let service = Service::start().await;
    let [ada, ben, cleo, absent] = service.players().await;
    let public = visible(Visibility::Public, lagoon());
    let kept = ada.create(public, &[me(), invite(&absent), open()]).await.unwrap().id;

    let found = ada.find(for_three(0)).await.id;
    assert_ne!(found, kept);
    assert_eq!(ben.find(for_three(0)).await.id, found);
    let game = cleo.find(for_three(0)).await;
    assert_eq!((game.status(), game.id), (Status::Playing, found));

    absent.join(&kept).await.unwrap();
    assert_eq!(ben.find(for_three(0)).await.id, kept);
}

#[tokio::test]
async fn the_others_keep_waiting_when_the_first_seeker_leaves() {
    let mut service = Service::start_with(|config| config.quotas.games_per_player = 1).await;
    let [ada, ben, cleo, dev] = service.players().await;
    let id = ada.find(for_three(0)).await.id;
    ben.find(for_three(0)).await;
    let (mut inbox, _) = ada.inbox().await;

    ada.leave(&id).await.unwrap();
    let left = event::Kind::Left(event::Left { keeps_waiting: true });
    assert_eq!(ada.log(&id).await.unwrap().pop().unwrap().kind, Some(left));
    assert_eq!(inbox.next().await.removed_game_id, id);
    service.restart().await;
    ada.leave(&id).await.refused(ErrorReason::NotYourSeat);

    // She comes and goes like anyone else, within her quota.
    assert_eq!(ada.find(for_three(0)).await.id, id);
    ada.leave(&id).await.unwrap();
    ada.create(duel(), &[]).await.unwrap();
    ada.join(&id).await.refused(ErrorReason::LimitReached);
    ada.call(DeletePlayerRequest::default()).await.unwrap();
    succeeds(&mut verify(&service.database)).await;

    assert_eq!(cleo.find(for_three(0)).await.id, id);
    assert_eq!(dev.find(for_three(0)).await.status(), Status::Playing);
    ben.resign(&id).await.unwrap();
    cleo.resign(&id).await.unwrap();
    ben.import(ben.export(&id).await.unwrap()).await.unwrap();
}

#[tokio::test]
async fn a_found_game_outlasts_its_first_seekers_erasure_and_ends_with_its_last_seeker() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let id = ada.find(for_three(0)).await.id;
    ben.find(for_three(0)).await;

    ada.call(DeletePlayerRequest::default()).await.unwrap();
    assert_eq!(ben.get(&id).await.unwrap().status(), Status::Waiting);
    ben.leave(&id).await.unwrap();
    assert_eq!(ending(&ben.get(&id).await.unwrap()).0, Reason::Aborted);

    let alone = ben.find(for_three(0)).await.id;
    ben.leave(&alone).await.unwrap();
    assert_eq!(ending(&ben.get(&alone).await.unwrap()).0, Reason::Aborted);
}

#[tokio::test]
async fn a_created_game_still_ends_with_its_creator_though_they_have_searched() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let public = visible(Visibility::Public, lagoon());
    let id = ada.create(public, &[me(), open(), open()]).await.unwrap().id;
    for player in [&ada, &ben] {
        assert_eq!(player.find(for_three(100)).await.id, id);
    }
    ada.leave(&id).await.unwrap();
    assert_eq!(ending(&ben.get(&id).await.unwrap()).0, Reason::Aborted);
}
