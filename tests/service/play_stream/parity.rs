//! A request on Play comes out as the call that it stands for.

use crate::harness::*;

over_each_transport! {
    every_game_shows_each_viewer_what_watch_game_shows,
    the_inbox_and_a_tournament_come_as_their_calls_give_them,
    refusals_are_those_of_the_calls,
    a_move_counts_once_whichever_way_it_is_sent_again,
    it_ends_with_its_token_and_with_the_server,
    its_requests_are_counted_as_their_calls,
}

async fn every_game_shows_each_viewer_what_watch_game_shows(transport: Transport) {
    let service = Service::start().await;
    for variant in VARIANTS {
        let players = service.crowd(variant.seats).await;
        let matchup = Matchup::seeded((variant.settings)(), &players, Some(1)).await;
        let game_id = matchup.id.clone();
        let watch =
            WatchGameRequest { game_id, include_game: true, include_text: true, ..default() };
        let mut viewers = Vec::new();
        for viewer in players.iter().chain([&service.anyone]) {
            let stream = viewer.play_over(transport).await.unwrap();
            stream.send(1, Ask::Watch(watch.clone()));
            viewers.push((stream, viewer.call(watch.clone()).await.unwrap()));
        }
        let mut movers = Vec::new();
        for player in &players {
            movers.push(player.play_over(transport).await.unwrap());
        }
        let mut game = matchup.game().await;
        for _ in 0..8 {
            let request = matchup.any_move(&game, 1).await;
            let moved = movers[request.seat() as usize].ask(2, Ask::Move(request)).await;
            let Ok(Answer::Moved(moved)) = moved else { panic!("{}: {moved:?}", variant.name) };
            game = moved.game.unwrap();
        }
        for (mut stream, mut watcher) in viewers {
            for _ in 0..game.sequence {
                assert_eq!(stream.answer(1).await, Ok(Answer::Watched(watcher.next().await)));
            }
        }
    }
}

async fn the_inbox_and_a_tournament_come_as_their_calls_give_them(transport: Transport) {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let mut stream = ada.play_over(transport).await.unwrap();
    let mut inbox = ada.call(WatchMyGamesRequest::default()).await.unwrap();
    stream.send(1, Ask::MyGames(default()));
    for _game_and_then_its_end in 0..2 {
        assert_eq!(stream.answer(1).await, Ok(Answer::MyGames(inbox.next().await)));
    }
    ada.play(&matchup.id, WATER[0]).await.unwrap();
    assert_eq!(stream.answer(1).await, Ok(Answer::MyGames(inbox.next().await)));
    assert_eq!(stream.ask(1, Ask::Unwatch(true)).await, Ok(Answer::Done(true)));

    let tournament_id = ben.found(cup(tournament::Format::Swiss)).await.unwrap().id;
    let watch = WatchTournamentRequest { tournament_id: tournament_id.clone(), ..default() };
    let mut updates = ada.call(watch.clone()).await.unwrap();
    let first = stream.ask(1, Ask::Tournament(watch)).await;
    assert_eq!(first, Ok(Answer::Tournament(updates.next().await)));
    ben.call(CancelTournamentRequest { tournament_id }).await.unwrap();
    assert_eq!(stream.answer(1).await, Ok(Answer::Tournament(updates.next().await)));
    assert_eq!(outline(&stream.rest().await.unwrap()), "1:done");
}

async fn refusals_are_those_of_the_calls(transport: Transport) {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let good = text_move(&matchup.id, WATER[0]);
    let watch = WatchGameRequest { game_id: matchup.id.clone(), ..default() };
    for (caller, ask) in [
        (&ben, Ask::Move(good.clone())),
        (&service.anyone, Ask::Move(good.clone())),
        (&service.backend, Ask::Move(good.clone())),
        (&ada, Ask::Move(text_move(&matchup.id, "nonsense"))),
        (&ada, Ask::Move(text_move("", WATER[0]))),
        (&ada, Ask::Move(MakeMoveRequest { expected_sequence: 99, ..good.clone() })),
        (&ada, Ask::Move(MakeMoveRequest { request_id: "x".repeat(100_000), ..good })),
        (&ada, Ask::Watch(WatchGameRequest { after_sequence: 99, ..watch.clone() })),
        (&ada, Ask::Watch(WatchGameRequest { heartbeat: seconds(-1), ..watch.clone() })),
        (&ada, Ask::Watch(WatchGameRequest { viewpoint: as_seat(1), ..watch.clone() })),
        (&ada, Ask::Watch(WatchGameRequest { game_id: "0".repeat(32), ..watch })),
        (&service.anyone, Ask::MyGames(default())),
        (&ada, Ask::MyGames(WatchMyGamesRequest { heartbeat: seconds(-1) })),
        (&ada, Ask::Tournament(default())),
        (&ada, Ask::Chat(default())),
        (&ada, Ask::Presence(default())),
    ] {
        let by_call = match ask.clone() {
            Ask::Move(request) => caller.call(request).await.unwrap_err(),
            Ask::Watch(request) => caller.call(request).await.unwrap_err(),
            Ask::MyGames(request) => caller.call(request).await.unwrap_err(),
            Ask::Tournament(request) => caller.call(request).await.unwrap_err(),
            Ask::Chat(request) => caller.call(request).await.unwrap_err(),
            Ask::Presence(request) => caller.call(request).await.unwrap_err(),
            Ask::Unwatch(_) | Ask::Token(_) => unreachable!(),
        };
        let mut stream = caller.play_over(transport).await.unwrap();
        assert_eq!(stream.ask(1, ask).await, Err(Refusal { fields: Vec::new(), ..by_call }));
        assert_eq!(stream.rest().await.unwrap(), []);
    }
    ada.with_token("unknown").play_over(transport).await.refused(ErrorReason::InvalidToken);
}

async fn a_move_counts_once_whichever_way_it_is_sent_again(transport: Transport) {
    let mut service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let request = MakeMoveRequest { request_id: "once".into(), ..text_move(&matchup.id, WATER[0]) };
    let first =
        ada.play_over(transport).await.unwrap().ask(1, Ask::Move(request.clone())).await.unwrap();
    service.restart().await;
    assert_eq!(Answer::Moved(ada.call(request.clone()).await.unwrap()), first);

    let mut stream = ada.play_over(transport).await.unwrap();
    assert_eq!(stream.ask(1, Ask::Move(request.clone())).await, Ok(first));
    stream.watch(2, &matchup.id, matchup.game().await.sequence);
    assert_eq!(stream.ask(1, Ask::Move(request.clone())).await, Ok(Answer::Moved(default())));
    let another = MakeMoveRequest { include_game: true, ..request };
    stream.ask(1, Ask::Move(another)).await.refused(ErrorReason::RequestIdReused);
}

async fn it_ends_with_its_token_and_with_the_server(transport: Transport) {
    let mut service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    let (mut adas, mut bens) =
        (ada.play_over(transport).await.unwrap(), ben.play_over(transport).await.unwrap());
    let token = ada.call(RotateTokenRequest {}).await.unwrap().token;
    let before = ada.with_token(&token).get(&matchup.id).await.unwrap();
    adas.send(1, Ask::Move(text_move(&matchup.id, WATER[0])));
    adas.answers.try_next().await.refused(ErrorReason::InvalidToken);
    assert_eq!(ben.get(&matchup.id).await.unwrap().sequence, before.sequence);

    service.stop().await;
    bens.answers.try_next().await.refused(ErrorReason::TryAgain).saying("stopping");
}

async fn its_requests_are_counted_as_their_calls(transport: Transport) {
    let database = Database::new().await;
    let mut command = serve(&database);
    let (server, anyone) =
        Process::serving(command.args(["--metrics-listen", "127.0.0.1:0"])).await;
    let players = [anyone.sign_up("Ada").await, anyone.sign_up("Ben").await];
    let matchup = Matchup::start(lagoon(), &players).await;
    let mut stream = players[0].play_over(transport).await.unwrap();
    stream.watch(1, &matchup.id, matchup.game().await.sequence);
    stream.send(2, Ask::Move(text_move(&matchup.id, WATER[0])));
    stream.send(3, Ask::Move(text_move(&matchup.id, WATER[1])));
    stream.answers.until(|answer| answer.tag == 3).await;

    let page = server.metrics().await;
    for line in [
        r#"tidelog_calls_total{method="Play",code="OK"} 1"#,
        r#"tidelog_calls_total{method="WatchGame",code="OK"} 1"#,
        r#"tidelog_calls_total{method="MakeMove",code="OK"} 1"#,
        r#"tidelog_calls_total{method="MakeMove",code="FAILED_PRECONDITION"} 1"#,
        "tidelog_watchers 1",
    ] {
        assert!(page.lines().any(|it| it == line), "no {line} in {page}");
    }
}
