use export_player_response::Part;

use crate::harness::*;

#[tokio::test]
async fn players_are_found_by_the_start_of_their_name_in_any_case() {
    let mut service = Service::start().await;
    let mut players = Vec::new();
    for name in ["Åsa", "A\u{30a}sne", "Ada", "ada", "Straße", "100%", "Οδυσσέας"] {
        players.push(service.anyone.sign_up(name).await);
    }
    for _as_stored_now_and_by_an_earlier_release in 0..2 {
        for (start, count) in
            [("", 7), ("åS", 2), (" AD ", 2), ("STRASS", 1), ("%", 0), ("ΟΔΥΣ", 1), ("\0", 0)]
        {
            assert_eq!(service.operator.named(start).await.len(), count, "{start}");
        }
        service.stop().await;
        service.database.execute("UPDATE players SET folded_name = NULL").await;
        service.resume().await;
    }
    players[2].call(UpdatePlayerRequest { name: Some("Zed".into()), ..default() }).await.unwrap();
    assert_eq!(service.operator.named("z").await, ["Zed"]);

    let (mut request, mut listed) = (ListPlayersRequest { page_size: 2, ..default() }, Vec::new());
    while listed.is_empty() || !request.page_token.is_empty() {
        let page = service.backend.call(request.clone()).await.unwrap();
        listed.extend(page.players.into_iter().map(|it| it.name));
        request.page_token = page.next_page_token;
    }
    assert_eq!(listed, service.operator.named("").await);
    let suspended = service.operator.suspend(&players[4].id, true).await.unwrap();
    let request = ListPlayersRequest { suspended_only: true, ..default() };
    assert_eq!(service.operator.call(request).await.unwrap().players, [suspended]);
}

#[tokio::test]
async fn an_export_holds_the_players_own_account_devices_messages_and_tournaments() {
    let service = Service::start().await;
    let (Matchup { id, .. }, [ada, ben]) = service.matchup(duel()).await;
    ada.call(UpdatePlayerRequest { age: Some(30), ..default() }).await.unwrap();
    ada.block(&ben.id, true).await.unwrap();
    ada.another_device().await;
    for _more_than_a_page in 0..40 {
        ada.say(&id, "mine").await.unwrap();
    }
    ada.unsay(&id, 1).await.unwrap();
    ben.say(&id, "not hers").await.unwrap();
    let joined = ben.found(cup(tournament::Format::Swiss)).await.unwrap().id;
    ada.enter(&joined).await.unwrap();
    ben.found(cup(tournament::Format::Swiss)).await.unwrap();

    let export = service.operator.call(ExportPlayerRequest { player_id: ada.id.clone() }).await;
    let parts = export.unwrap().rest().await.unwrap().into_iter().map(|it| it.part.unwrap());
    let [
        Part::Player(player),
        Part::Device(first),
        Part::Device(second),
        said @ ..,
        Part::Tournament(cup),
    ] = &Vec::from_iter(parts)[..]
    else {
        panic!()
    };
    assert_eq!((player, &cup.id), (&ada.player("").await.unwrap(), &joined));
    assert_eq!((first.sign_in_time, second.sign_in_time), (None, service.clock.after(0)));
    let is_hers = |part: &Part| matches!(part, Part::Said(it) if it.game_id == id && it.message.as_ref().unwrap().text == "mine");
    assert!(said.len() == 39 && said.iter().all(is_hers));
}
