use futures_util::future::join_all;

use crate::harness::*;

/// Both place their ship, and the loser resigns.
pub async fn decide(id: &str, winner: &Client, loser: &Client) -> Game {
    for player in [winner, loser] {
        player.play(id, "auto").await.unwrap();
    }
    loser.resign(id).await.unwrap()
}

async fn leaders(service: &Service, name: &str) -> Reply<Vec<String>> {
    let request = ListLeadersRequest { ladder: name.into(), ..default() };
    Ok(service.anyone.call(request).await?.players.into_iter().map(|it| it.name).collect())
}

#[tokio::test]
async fn a_ladder_rates_a_variant_apart_from_all_else() {
    let mut service = Service::start().await;
    let [ada, ben] = service.players().await;
    for name in ["fast", "slow"] {
        service.operator.add_ladder(ladder(name)).await.unwrap();
    }
    let waiting = ada.find(seek(on_ladder("fast"))).await;
    let settings = waiting.settings.as_ref().unwrap();
    assert!(
        settings.rated
            && settings.ladder == "fast"
            && battleship_rules_of(&waiting).board_size == 5
    );
    ben.join(&waiting.id).await.refused(ErrorReason::NotAllowed);
    assert!(ben.list(ListGamesRequest { joinable: true, ..default() }).await.unwrap().is_empty());
    assert_ne!(ben.find(seek(on_ladder("slow"))).await.id, waiting.id);
    let id = ben.find(seek(on_ladder("fast"))).await.id;
    decide(&id, &ben, &ada).await;

    let [rating] = &ben.player("").await.unwrap().ratings[..] else { panic!() };
    assert_eq!((rating.kind(), &*rating.ladder, rating.wins), (GameKind::Battleship, "fast", 1));
    assert_eq!(leaders(&service, "fast").await.unwrap(), ["Ben", "Ada"]);
    assert!(leaders(&service, "slow").await.unwrap().is_empty());
    leaders(&service, "none").await.invalid("ladder");
    let plain = ListLeadersRequest { kind: GameKind::Battleship.into(), ..default() };
    assert!(ada.call(plain.clone()).await.unwrap().players.is_empty());
    ada.call(ListLeadersRequest { ladder: "fast".into(), ..plain }).await.invalid("ladder");

    ada.rematch(&id).await.refused(ErrorReason::NotAllowed);
    for copy in [ada.fork(&id, 3).await, ada.import(ada.export(&id).await.unwrap()).await] {
        assert!(copy.unwrap().settings.is_some_and(|it| !it.rated && it.ladder.is_empty()));
    }
    service.assert_is_whole(&Matchup { id: id.clone(), players: vec![ada] }).await;
    service.operator.annul(&id).await.unwrap();
    assert!(leaders(&service, "fast").await.unwrap().is_empty());
}

#[tokio::test]
async fn a_ladder_is_made_once_and_only_of_settings_that_can_be_rated() {
    let service = Service::start().await;
    let operator = &service.operator;
    let mut made = join_all((0..4).map(|_| operator.add_ladder(ladder("one")))).await;
    made.dedup();
    let [Ok(one)] = &made[..] else { panic!("{made:?}") };
    assert_eq!(&operator.add_ladder(one.clone()).await.unwrap(), one);
    operator
        .add_ladder(Ladder { title: "Other".into(), ..ladder("one") })
        .await
        .invalid("ladder.name");

    for name in ["", "Fast", "a b", &"x".repeat(41)] {
        operator.add_ladder(ladder(name)).await.invalid("ladder.name");
    }
    let with = |settings| Ladder { settings: Some(settings), ..ladder("two") };
    let faults = [
        (Settings { clock: None, ..rated(duel()) }, "settings.clock"),
        (Settings { first_seat: Some(0), ..rated(duel()) }, "settings.first_seat"),
        (visible(Visibility::Private, rated(duel())), "settings.visibility"),
        (by_code(rated(duel())), "settings.join_by_code"),
        (Settings { ladder: "one".into(), ..rated(duel()) }, "settings.ladder"),
        (rated(custom("lighthouses")), "settings.rated"),
    ];
    for (settings, field) in faults {
        operator.add_ladder(with(settings)).await.invalid(field);
    }
    operator
        .add_ladder(Ladder { seat_count: 3, ..ladder("two") })
        .await
        .invalid("ladder.seat_count");
    operator
        .add_ladder(Ladder { seat_count: 3, ..with(rated(custom("crazy-eights"))) })
        .await
        .unwrap();

    let page = |page_token| service.anyone.call(ListLaddersRequest { page_size: 1, page_token });
    let first = page(String::new()).await.unwrap();
    let second = page(first.next_page_token).await.unwrap();
    assert_eq!(
        (&*first.ladders[0].name, &second.ladders[0], &*second.next_page_token),
        ("two", one, "")
    );

    let [ada] = service.players().await;
    assert_eq!(ada.find(seek(on_ladder("two"))).await.seats.len(), 3);
    ada.call(FindGameRequest { seat_count: 2, ..seek(on_ladder("two")) })
        .await
        .invalid("seat_count");
    ada.call(seek(Settings { rated: true, ..on_ladder("one") })).await.invalid("settings.ladder");
    ada.call(seek(on_ladder("none"))).await.invalid("settings.ladder");
}

#[tokio::test]
async fn only_the_back_end_and_the_operators_tournaments_choose_the_opponents() {
    let service = Service::start().await;
    let players @ [ada, ben, ..] = &service.players::<4>().await;
    service.operator.add_ladder(ladder("season")).await.unwrap();
    let settings = on_ladder("season");
    ada.create(settings.clone(), &[me(), invite(ben)]).await.refused(ErrorReason::NotAllowed);
    service.backend.create(settings.clone(), &[place(ada), open()]).await.invalid("seats");
    let id = service.backend.create(settings.clone(), &[place(ada), place(ben)]).await.unwrap().id;
    decide(&id, ben, ada).await;

    let request =
        CreateTournamentRequest { settings: Some(settings), ..cup(tournament::Format::RoundRobin) };
    ada.found(request.clone()).await.refused(ErrorReason::NotAllowed);
    let first = service.hold(request.clone(), players).await;
    assert_eq!(first.standings.iter().find(|it| it.seed == 1).unwrap().name, "Ben");
    let ladder_of = async |it: &Tournament| {
        ada.get(&undecided(it)[0].game_id).await.unwrap().settings.map(|it| (it.ladder, it.rated))
    };
    assert_eq!(ladder_of(&first).await, Some(("season".into(), true)));

    service.operator.close_ladder("season").await.unwrap();
    service.backend.found(request).await.refused(ErrorReason::WrongStatus);
    assert_eq!(
        ladder_of(&service.play_round(&first, players).await).await,
        Some(("".into(), false))
    );
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn closing_aborts_what_waits_and_counts_what_runs() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    service.operator.add_ladder(ladder("season")).await.unwrap();
    let search = FindGameRequest { request_id: "one".into(), ..seek(on_ladder("season")) };
    let mut ids = Vec::new();
    for seeker in [&ada, &ben, &cleo] {
        ids.push(seeker.find(search.clone()).await.id);
    }
    let crowd = service.crowd(20).await;
    let racing = join_all(crowd.iter().map(|seeker| seeker.call(search.clone())));
    let (closed, _) = tokio::join!(service.operator.close_ladder("season"), racing);
    assert!(closed.as_ref().unwrap().closed);
    let waiting = ListGamesRequest { status: Status::Waiting.into(), ..default() };
    assert!(service.operator.list(waiting).await.unwrap().is_empty());

    assert_eq!(service.operator.close_ladder("season").await, closed);
    assert_eq!(service.operator.add_ladder(ladder("season")).await, closed);
    assert_eq!(cleo.find(search).await.id, ids[2]);
    cleo.call(seek(on_ladder("season"))).await.refused(ErrorReason::WrongStatus);
    decide(&ids[0], &ada, &ben).await;
    assert_eq!(leaders(&service, "season").await.unwrap(), ["Ada", "Ben"]);
}
