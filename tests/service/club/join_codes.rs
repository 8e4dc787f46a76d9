use crate::harness::*;

#[tokio::test]
async fn the_id_lets_people_watch_and_the_code_lets_them_sit() {
    let mut service = Service::start().await;
    let [ada, ben, cleo, dev] = service.players().await;
    let settings = by_code(visible(Visibility::Public, lagoon()));
    let Game { id, join_code: code, .. } =
        ada.create(settings, &[me(), open(), invite(&cleo), open()]).await.unwrap();
    assert_eq!(code.len(), 14);
    service.restart().await;

    ben.get(&id).await.unwrap();
    ben.join(&id).await.refused(ErrorReason::NotAllowed).saying("needs its code");
    let with = |code: &str, seat| JoinGameRequest { game_id: id.clone(), code: code.into(), seat };
    ben.call(with("0000-0000-0000", None)).await.refused(ErrorReason::NotAllowed);
    cleo.call(with("", Some(1))).await.refused(ErrorReason::NotAllowed);
    ben.join_with("0000-0000-0000").await.refused(ErrorReason::GameNotFound);
    ben.join_with("0000").await.invalid("code");

    let joinable = ListGamesRequest { joinable: true, ..default() };
    assert!(ben.list(joinable.clone()).await.unwrap().is_empty());
    assert_eq!(cleo.list(joinable).await.unwrap(), std::slice::from_ref(&id));

    assert_eq!(cleo.join(&id).await.unwrap().seat, 2);
    assert_eq!(ben.call(with(&code, Some(3))).await.unwrap().game.unwrap().join_code, code);
    let started = dev.join_with(&code.to_lowercase().replace('-', "")).await.unwrap();
    assert_eq!((started.status(), &*started.join_code), (Status::Playing, ""));
    assert_eq!(dev.join_with(&code).await.unwrap(), started);
    service.anyone.sign_up("Eli").await.join_with(&code).await.refused(ErrorReason::SeatTaken);
    service.assert_is_whole(&Matchup { id, players: vec![ada] }).await;
    dev.join_with(&code).await.refused(ErrorReason::GameNotFound);
}

#[tokio::test]
async fn no_call_shows_the_code_to_anyone_who_may_not_know_it() {
    let service = Service::start().await;
    let [ada, ben, invited, stranger] = service.players().await;
    let settings = by_code(visible(Visibility::Public, lagoon()));
    let created = ada.create(settings, &[open(), open(), invite(&invited)]).await.unwrap();
    let (code, game) = (&created.join_code, &ben.join_with(&created.join_code).await.unwrap());
    let probe = Probe { game, player_id: &ada.id, text: WATER[0], record: &default() };
    let tells = async |caller: &Client, rpc: &str| {
        format!("{:?}", probe.call(caller, rpc).await).contains(code)
    };

    for rpc in ["GetGame", "ListGames", "WatchGame"] {
        for caller in [&ada, &ben, &service.operator, &service.backend] {
            assert!(tells(caller, rpc).await, "{rpc}");
        }
    }
    assert!(tells(&ben, "WatchMyGames").await);
    assert!(!tells(&service.operator, "WatchAllGames").await);
    assert_eq!(ada.get_at(&game.id, 0, as_spectator()).await.unwrap().join_code, "");
    for rpc in rpc_names().iter().filter(|rpc| !["JoinGame", "LeaveGame"].contains(&rpc.as_str())) {
        for caller in [&service.anyone, &stranger, &invited] {
            assert!(!tells(caller, rpc).await, "{rpc}");
        }
    }
}

#[tokio::test]
async fn no_search_finds_a_game_with_a_code_and_a_fork_has_its_own() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let settings = visible(Visibility::Public, lagoon());
    let game = ada.create(by_code(settings.clone()), &[]).await.unwrap();
    assert_ne!(ben.find(seek(settings.clone())).await.id, game.id);
    ben.call(seek(by_code(settings))).await.invalid("settings.join_by_code");
    let mut request = cup(tournament::Format::Swiss);
    request.settings = request.settings.map(by_code);
    ada.found(request).await.invalid("settings.join_by_code");

    ben.join_with(&game.join_code).await.unwrap();
    let request = ForkGameRequest { game_id: game.id, seats: vec![me(), open()], ..default() };
    let fork = ada.call(request).await.unwrap().game.unwrap();
    assert_ne!(fork.join_code, game.join_code);
    assert_eq!(ben.join_with(&fork.join_code).await.unwrap().id, fork.id);
}
