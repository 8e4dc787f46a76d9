//! Who is shown what of a custom game with secrets.

use crate::harness::*;

#[tokio::test]
async fn a_viewer_gets_only_their_view_their_own_moves_and_the_announcements() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(custom("crazy-eights")).await;
    let (id, start) = (&matchup.id, matchup.game().await);
    let text = &custom_state(&start).choices[0].texts[0];
    assert_eq!(view_of(&start)["hand"].as_array().unwrap().len(), 5);
    assert_eq!((start.scores.len(), &custom_state(&start).state), (0, &None));
    for outsider in [&ben, &service.anyone, &service.operator] {
        let seen = outsider.get(id).await.unwrap();
        assert_ne!(view_of(&seen)["hand"], view_of(&start)["hand"]);
        assert_eq!(custom_state(&seen).choices, []);
    }

    let own = ada.play(id, text).await.unwrap().remove(0);
    assert_eq!(&custom_event(&own).move_text, text);
    let lines = custom_event(&own).lines.clone();
    let public = CustomEvent { announcement: Some(to_wire(json!(text))), lines, ..default() };
    let feed = service.operator.feed("").await.unwrap();
    let from_feed = Vec::from_iter(feed.into_iter().filter_map(|it| it.event));
    for log in [ben.log(id).await.unwrap(), service.anyone.log(id).await.unwrap(), from_feed] {
        assert_eq!((custom_event(&log[3]), custom_event(&log[4])), (&default(), &public));
    }
    ben.fork(id, 0).await.refused(ErrorReason::WrongStatus);
    ada.propose(id, proposal::Kind::Takeback).await.refused(ErrorReason::ProposalUnavailable);
}

#[tokio::test]
async fn the_end_opens_every_position_and_a_viewpoint_still_shows_what_a_seat_knew() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(custom("crazy-eights")).await;
    let (id, start) = (&matchup.id, matchup.game().await);
    let text = custom_state(&start).choices[0].texts[0].clone();
    ada.play(id, &text).await.unwrap();
    let end = ben.resign(id).await.unwrap();
    assert_eq!((end.scores[1].total, custom_state(&end).seat), (-5, Some(1)));

    for at in [start.sequence, end.sequence] {
        let opened = service.anyone.get_at(id, at, None).await.unwrap();
        assert_eq!(
            from_wire(&custom_state(&opened).state)["hands"][1].as_array().unwrap().len(),
            5
        );
        let known = service.anyone.get_at(id, at, as_seat(0)).await.unwrap();
        assert_eq!((&custom_state(&known).state, custom_state(&known).seat), (&None, Some(0)));
    }
    assert_eq!(service.anyone.get_at(id, start.sequence, as_seat(0)).await.unwrap(), start);
    let log = service.anyone.log(id).await.unwrap();
    assert_eq!(custom_event(&log[4]).move_text, text);
    assert_eq!(custom_event(&log[3]), &default());
    assert!(ben.fork(id, start.sequence).await.unwrap().scripted);
}

#[tokio::test]
async fn a_caller_with_several_seats_gets_the_view_of_the_one_to_move() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let settings = Settings { first_seat: Some(1), ..custom("crazy-eights") };
    let game = ada.create(settings, &[me(), me()]).await.unwrap();
    assert_eq!(view_of(&game), view_of(&ada.get_at(&game.id, 0, as_seat(1)).await.unwrap()));
}

#[tokio::test]
async fn a_move_is_not_tried_out_where_that_could_tell_a_secret() {
    let unlisted = "moves: undefined, play() { throw new Refusal('no'); }";
    let secret = format!("{unlisted}, open: false, view: () => ({{}})");
    for (parts, reason) in
        [(unlisted, ErrorReason::IllegalMove), (&secret, ErrorReason::NotAllowed)]
    {
        let service = Service::with_script(&counting(parts)).await;
        let (matchup, [ada, _]) = service.matchup(custom("count")).await;
        let request = MakeMoveRequest { validate_only: true, ..text_move(&matchup.id, "1") };
        ada.call(request).await.refused(reason);
    }
}

#[tokio::test]
async fn the_pictures_and_the_replay_of_a_finished_game_show_its_secrets() {
    use render_game_request::Format;

    let service = Service::start().await;
    let (matchup, [_, ben]) = service.matchup(custom("crazy-eights")).await;
    let at_sequence = matchup.game().await.sequence;
    let draw = async |format: Format, viewpoint| {
        let (game_id, format) = (matchup.id.clone(), format.into());
        let request = RenderGameRequest { game_id, at_sequence, format, viewpoint, ..default() };
        service.anyone.call(request).await.unwrap()
    };
    let running = [draw(Format::Text, None).await, draw(Format::Svg, None).await];
    assert!(running.iter().all(|picture| !picture.content.contains("secrets")));

    let state = from_wire(&custom_state(&ben.resign(&matchup.id).await.unwrap()).state);
    let hand: Vec<String> = serde_json::from_value(state["hands"][1].clone()).unwrap();
    let hand = format!("hands[1]: {}", hand.join(" "));
    for (format, running) in [Format::Text, Format::Svg].into_iter().zip(running) {
        let opened = draw(format, None).await.content;
        assert!(opened.contains(&hand) && opened.contains("In the stock: 41"), "{opened}");
        assert_eq!(draw(format, as_spectator()).await, running);
    }
    assert!(!draw(Format::Png, None).await.image.is_empty());

    let home = tempfile::tempdir().unwrap();
    let mut replay = tidelog();
    replay.env("XDG_STATE_HOME", home.path()).args([
        "replay",
        &matchup.id,
        "--server",
        &service.address,
    ]);
    assert!(succeeds(&mut replay).await.contains(&hand));
    assert!(!succeeds(replay.args(["--seat", "0"])).await.contains(&hand));
}
