//! Creating, joining and leaving games.

use crate::harness::*;

fn join_seat(id: &str, seat: u32) -> JoinGameRequest {
    JoinGameRequest { game_id: id.into(), seat: Some(seat), ..default() }
}

#[tokio::test]
async fn a_game_waits_for_its_open_seat_and_then_starts() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;

    let game = ada.create(classic(), &[]).await.unwrap();
    assert_eq!((game.kind(), game.status()), (GameKind::Battleship, Status::Waiting));
    assert_eq!((game.sequence, &game.creator_id, game.scripted), (1, &ada.id, false));
    assert_eq!((&game.seats[0].occupant, game.seats[0].name.as_str()), (&seated(&ada), "Ada"));
    assert_eq!((&game.seats[1].occupant, &game.state), (&None, &None));
    assert_eq!(game.create_time, service.clock.after(0));
    assert_eq!(game.settings.unwrap().visibility(), Visibility::Unlisted);
    assert!(game.id.len() >= 16, "{} could be guessed", game.id);
    assert!(game.id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)));

    service.clock.advance(5);
    let joined = ben.join(&game.id).await.unwrap();
    let started = joined.game.unwrap();
    assert_eq!((joined.seat, started.status()), (1, Status::Playing));
    assert_eq!(started.seats[1].name, "Ben");
    assert_eq!(
        (started.create_time, started.update_time),
        (game.create_time, service.clock.after(0))
    );
    assert_eq!(story(&ada.log(&game.id).await.unwrap()), "Created Joined Started");
}

#[tokio::test]
async fn one_caller_may_take_every_seat() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let game = ada.create(lagoon(), &[me(), me(), me()]).await.unwrap();
    assert_eq!(game.status(), Status::Playing);

    for (turn, text) in (0..).zip(&WATER[..4]) {
        assert_eq!(ada.play(&game.id, text).await.unwrap()[0].seat, Some(turn % 3));
    }
}

#[tokio::test]
async fn a_seated_player_who_joins_again_keeps_the_seat() {
    let service = Service::start().await;
    let [ada, ben] = service.players().await;
    let id = ada.create(lagoon(), &[me(), open(), open()]).await.unwrap().id;

    let first = ben.join(&id).await.unwrap();
    assert_eq!(ben.join(&id).await.unwrap(), first);
    assert_eq!(ben.call(join_seat(&id, 1)).await.unwrap(), first);
    assert_eq!(ada.join(&id).await.unwrap().seat, 0);

    let second = ben.call(join_seat(&id, 2)).await.unwrap();
    assert_eq!((second.seat, second.game.unwrap().status()), (2, Status::Playing));
    assert_eq!(ada.join(&id).await.unwrap().seat, 0);
}

#[tokio::test]
async fn an_invitation_keeps_its_seat() {
    let service = Service::start().await;
    let [ada, ben, cleo, dev] = service.players().await;
    let game = ada.create(lagoon(), &[me(), open(), invite(&ben), open()]).await.unwrap();
    assert_eq!(game.seats[2].occupant, Some(seat::Occupant::InvitedPlayerId(ben.id.clone())));

    cleo.call(join_seat(&game.id, 2)).await.refused(ErrorReason::SeatTaken);
    assert_eq!(ben.join(&game.id).await.unwrap().seat, 2);
    assert_eq!(cleo.call(join_seat(&game.id, 3)).await.unwrap().seat, 3);
    assert_eq!(dev.join(&game.id).await.unwrap().seat, 1);
}

#[tokio::test]
async fn a_seat_that_cannot_be_had_is_refused() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let id = ada.create(classic(), &[me(), invite(&ben)]).await.unwrap().id;

    cleo.join(&id).await.refused(ErrorReason::SeatTaken);
    cleo.call(join_seat(&id, 0)).await.refused(ErrorReason::SeatTaken);
    cleo.call(join_seat(&id, 2)).await.invalid("seat");
    cleo.call(join_seat(&id, u32::MAX)).await.invalid("seat");
    ben.join(&id).await.unwrap();
    cleo.join(&id).await.refused(ErrorReason::SeatTaken);
    ben.resign(&id).await.unwrap();
    cleo.join(&id).await.refused(ErrorReason::WrongStatus);
}

#[tokio::test]
async fn leaving_an_open_seat_frees_it() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let id = ada.create(lagoon(), &[me(), open(), open()]).await.unwrap().id;
    ben.join(&id).await.unwrap();

    cleo.leave(&id).await.refused(ErrorReason::NotYourSeat);
    let anothers = LeaveGameRequest { game_id: id.clone(), seat: Some(0) };
    ben.call(anothers).await.refused(ErrorReason::NotYourSeat);
    ben.leave(&id).await.unwrap();

    assert_eq!(cleo.join(&id).await.unwrap().seat, 1);
    assert_eq!(story(&ada.log(&id).await.unwrap()), "Created Joined Left Joined");
    ben.join(&id).await.unwrap();
    ben.leave(&id).await.refused(ErrorReason::WrongStatus);
}

#[tokio::test]
async fn a_game_that_cannot_do_without_the_leaver_is_aborted() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    let private = visible(Visibility::Private, lagoon());
    let cases = [
        ("the creator", lagoon(), vec![me(), open()], &ada, false),
        ("an unseated creator", lagoon(), vec![open(), open()], &ada, false),
        ("an invitee", lagoon(), vec![me(), invite(&ben)], &ben, false),
        ("a seated invitee", lagoon(), vec![me(), invite(&ben), open()], &ben, true),
        ("a private guest", private, vec![me(), invite(&ben), invite(&cleo)], &ben, true),
    ];
    for (who, settings, seats, leaver, joins) in cases {
        let id = ada.create(settings, &seats).await.unwrap().id;
        if joins {
            leaver.join(&id).await.unwrap();
        }
        leaver.leave(&id).await.unwrap();
        let aborted = Outcome { reason: Reason::Aborted.into(), ..default() };
        assert_eq!(ada.get(&id).await.unwrap().outcome, Some(aborted), "{who}");
    }
}

#[tokio::test]
async fn bad_games_are_refused_by_field() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let nobody =
        SeatRequest { occupant: Some(seat_request::Occupant::InvitedPlayerId("nobody".into())) };

    ada.call(CreateGameRequest::default()).await.invalid("settings");
    ada.create(Settings::default(), &[]).await.invalid("settings");
    ada.create(classic(), &[me()]).await.invalid("seats");
    ada.create(classic(), &[me(), open(), open()]).await.invalid("seats");
    ada.create(lagoon(), &vec![me(); 5]).await.invalid("seats");
    ada.create(classic(), &[me(), bot(BotLevel::Unspecified)]).await.invalid("seats");
    ada.create(visible(Visibility::Private, classic()), &[]).await.invalid("seats");
    ada.create(Settings { first_seat: Some(2), ..classic() }, &[]).await.invalid("first_seat");
    ada.create(Settings { visibility: 99, ..classic() }, &[]).await.invalid("visibility");
    ada.create(classic(), &[me(), nobody]).await.refused(ErrorReason::PlayerNotFound);

    assert_eq!(ada.list(default()).await.unwrap(), [""; 0]);
}

#[tokio::test]
async fn an_id_that_names_no_game_is_not_found() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(classic()).await;
    let reversed: String = matchup.id.chars().rev().collect();

    for id in [reversed.as_str(), "nonsense", "' OR 1=1 --", "\0"] {
        ada.get(id).await.refused(ErrorReason::GameNotFound);
        ada.join(id).await.refused(ErrorReason::GameNotFound);
    }
    ada.get("").await.invalid("game_id");
}

#[tokio::test]
async fn a_request_id_creates_one_game_for_each_caller() {
    let mut service = Service::start().await;
    let [ada, ben] = service.players().await;
    let request =
        CreateGameRequest { settings: Some(classic()), request_id: "r".into(), ..default() };
    let first = ada.call(request.clone()).await.unwrap();
    let id = first.game.clone().unwrap().id;
    ben.join(&id).await.unwrap();
    service.restart().await;

    assert_eq!(ada.call(request.clone()).await.unwrap(), first);
    let other = CreateGameRequest { settings: Some(salvo()), ..request.clone() };
    ada.call(other).await.refused(ErrorReason::RequestIdReused);
    assert_ne!(ben.call(request).await.unwrap().game.unwrap().id, id);
    assert_eq!(ada.list(default()).await.unwrap(), [id]);
}

#[tokio::test]
async fn chance_picks_the_first_seat_where_the_settings_do_not() {
    let service = Service::start().await;
    let players = service.crowd(2).await;
    let mut starters = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let settings = Settings { first_seat: None, ..lagoon() };
        let game = Matchup::seeded(settings, &players, Some(seed)).await.game().await;
        assert!(game.scripted);
        starters.extend(game.seats_to_move);
    }
    assert_eq!(starters, [0, 1].into());
}
