use crate::harness::*;

fn occupants(game: &Game) -> Vec<Option<seat::Occupant>> {
    game.seats.iter().map(|seat| seat.occupant.clone()).collect()
}

#[tokio::test]
async fn the_seats_that_nobody_took_are_removed_and_the_game_is_whole() {
    let mut service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    for settings in [lagoon(), custom("crazy-eights")] {
        let settings = Settings { first_seat: Some(2), ..settings };
        let id = ada.create(settings, &[open(), me(), invite(&cleo), open()]).await.unwrap().id;
        ben.call(JoinGameRequest { game_id: id.clone(), seat: Some(3), ..default() })
            .await
            .unwrap();
        ben.say(&id, "Ready").await.unwrap();
        let (mut inbox, _) = cleo.inbox().await;
        let watch = WatchGameRequest { game_id: id.clone(), viewpoint: as_seat(3), ..default() };
        let mut watch = ben.call(watch).await.unwrap();

        let request =
            StartGameRequest { game_id: id.clone(), request_id: "go".into(), ..default() };
        let game = ada.call(request.clone()).await.unwrap().game.unwrap();
        assert_eq!(occupants(&game), [seated(&ada), seated(&ben)]);
        // The seat that was to start is gone, so the next one does.
        assert_eq!((game.status(), &game.seats_to_move[..]), (Status::Playing, &[1][..]));
        assert_eq!(inbox.next().await.removed_game_id, id);
        assert_eq!(ada.chat(&id, 0).await.unwrap().next().await.message.unwrap().seat, Some(1));
        assert!(story(&ada.log(&id).await.unwrap()).starts_with("Created Joined Reseated Started"));

        let matchup = Matchup { id, players: vec![ada.clone(), ben.clone()] };
        matchup.play_until(1, |it| it.sequence > 8).await;
        watch.until(|it| it.event.as_ref().unwrap().sequence > 8).await;
        assert_eq!(ada.call(request).await.unwrap().game.unwrap(), game);
        ada.start(&matchup.id, BotLevel::Unspecified).await.refused(ErrorReason::WrongStatus);
        service.assert_is_whole(&matchup).await;
        let rematch = ada.rematch(&matchup.id).await.unwrap();
        assert_eq!(rematch.seats.len(), 2);
    }
}

#[tokio::test]
async fn bots_take_the_other_seats_and_have_no_clock() {
    let mut service = Service::start().await;
    let [ada, ben] = service.players().await;
    let id =
        ada.create(timed(in_all(60), lagoon()), &[open(), me(), invite(&ben)]).await.unwrap().id;
    let game = ada.start(&id, BotLevel::Random).await.unwrap();
    let bot = Some(seat::Occupant::Bot(BotLevel::Random.into()));
    assert_eq!(occupants(&game), [bot.clone(), seated(&ada), bot]);
    let is_adas_turn = |it: &WatchGameResponse| it.event.as_ref().unwrap().seats_to_move == [1];
    service.clock.advance(30);
    ada.watch(&id, 0).await.unwrap().until(is_adas_turn).await;
    assert_eq!(ada.get(&id).await.unwrap().seats[0].time_left, seconds(60));
    service.assert_is_whole(&Matchup { id, players: vec![ada] }).await;
}

#[tokio::test]
async fn a_game_that_cannot_start_so_stays_as_it_is() {
    let service = Service::start().await;
    let (parent, [ada, ben]) = service.matchup(lagoon()).await;
    let none = BotLevel::Unspecified;
    let alone = ada.create(lagoon(), &[]).await.unwrap();
    ada.start(&alone.id, none).await.refused(ErrorReason::WrongStatus).saying("at least 2");
    ada.call(StartGameRequest { game_id: alone.id.clone(), bot: 99, ..default() })
        .await
        .invalid("bot");
    assert_eq!(ada.get(&alone.id).await.unwrap(), alone);

    let is_rated = ada.create(rated(lagoon()), &[]).await.unwrap().id;
    ada.start(&is_rated, BotLevel::Random).await.refused(ErrorReason::NotAllowed).saying("rated");
    let found = ben.find(seek(duel())).await.id;
    ben.start(&found, BotLevel::Random).await.refused(ErrorReason::NotAllowed).saying("FindGame");

    parent.play(&WATER[..2]).await;
    let request = ForkGameRequest { game_id: parent.id, seats: vec![me(), open()], ..default() };
    let fork = ada.call(request).await.unwrap().game.unwrap().id;
    ada.start(&fork, none).await.refused(ErrorReason::WrongStatus).saying("fork");
    assert_eq!(ada.start(&fork, BotLevel::Random).await.unwrap().status(), Status::Playing);
}

#[tokio::test]
async fn rules_that_cannot_do_with_fewer_or_with_a_bot_refuse() {
    let odd = "setup(game) { if (game.seats % 2) throw new Error('Pairs only'); return count.setup(game) }, open: false, view: () => null";
    let service = Service::with_script(&counting(odd)).await;
    let [ada] = service.players().await;
    let game = ada.create(custom("count"), &[me(), me(), me(), open()]).await.unwrap();
    ada.start(&game.id, BotLevel::Unspecified).await.refused(ErrorReason::RulesFailed);
    ada.start(&game.id, BotLevel::Strong).await.invalid("bot");
    assert_eq!(ada.get(&game.id).await.unwrap(), game);
}

#[tokio::test]
async fn the_back_end_starts_its_own_and_a_private_game_shuts_out_who_did_not_come() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let seats = [place(&ada), invite(&cleo), place(&ben)];
    let id =
        service.backend.create(visible(Visibility::Private, lagoon()), &seats).await.unwrap().id;
    let (watch, chat) = (cleo.watch(&id, 1).await.unwrap(), cleo.chat(&id, 0).await.unwrap());
    let presence = cleo.presence(&id).await.unwrap();
    ada.start(&id, BotLevel::Unspecified).await.refused(ErrorReason::NotAllowed);
    service.backend.start(&id, BotLevel::Unspecified).await.unwrap();
    ada.say(&id, "Without Cleo").await.unwrap();
    watch.rest().await.refused(ErrorReason::GameNotFound);
    chat.rest().await.refused(ErrorReason::GameNotFound);
    presence.rest().await.refused(ErrorReason::GameNotFound);
}

#[tokio::test]
async fn a_record_that_reseats_a_player_is_refused() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let id = ada.create(lagoon(), &[me(), me(), open()]).await.unwrap().id;
    ada.start(&id, BotLevel::Unspecified).await.unwrap();
    service.operator.adjudicate(&id, &[]).await.unwrap();
    let mut record = ada.export(&id).await.unwrap();
    let Some(event::Kind::Reseated(reseated)) = &mut record.events[1].kind else { panic!() };
    reseated.seats[1].occupant = Some(seat::Occupant::PlayerId("another".into()));
    ada.import(record).await.refused(ErrorReason::InvalidRecord).saying("event 2");
}
