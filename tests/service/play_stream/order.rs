//! What comes when, and under which tag.

use crate::harness::*;

fn a_move(id: &str, text: &str) -> Ask {
    Ask::Move(text_move(id, text))
}

over_each_transport! {
    a_watched_games_events_come_once_before_the_answer_and_done_comes_last,
    many_games_share_a_stream_and_each_keeps_its_order,
    unwatch_takes_its_turn_and_frees_the_tag_for_the_very_next_request,
    a_request_that_makes_no_sense_is_refused_and_the_watch_goes_on,
    a_watch_beats_under_its_tag_and_ends_alone_when_its_game_is_erased,
}

async fn a_watched_games_events_come_once_before_the_answer_and_done_comes_last(
    transport: Transport,
) {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let id = &ada.create(duel(), &[me(), me()]).await.unwrap().id;
    let stream = ada.play_over(transport).await.unwrap();
    stream.watch(1, id, 0);
    let texts = ["Sloop A1 h", "Sloop A1 h", "A1", "A1", "A1", "A2"];
    for ((tag, text), seat) in (2..).zip(texts).zip([0, 1, 0, 1, 0, 0]) {
        let request =
            MakeMoveRequest { seat: Some(seat), include_game: true, ..text_move(id, text) };
        stream.send(tag, Ask::Move(request));
    }
    let answers = stream.rest().await.unwrap();
    let end = ada.get(id).await.unwrap().sequence;
    let watched = Vec::from_iter((1..=end - 6).map(|at| format!("1:{at}"))).join(" ");
    let [a, b, c, d, e, f] = [5, 4, 3, 2, 1, 0].map(|back| end - back);
    assert_eq!(
        outline(&answers),
        format!(
            "{watched} 1:{a} 2:moved 1:{b} 3:moved 1:{c} 4:moved 1:{d} 5:moved 6:ILLEGAL_MOVE \
             1:{e} 1:{f} 7:moved 1:done"
        )
    );
}

async fn many_games_share_a_stream_and_each_keeps_its_order(transport: Transport) {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let mut games = Vec::new();
    for _ in 0..60 {
        games.push(ada.create(lagoon(), &[me(), me()]).await.unwrap());
    }
    let stream = ada.play_over(transport).await.unwrap();
    for (at, text) in (0..).zip(WATER) {
        for (tag, game) in (1..).zip(&games) {
            let expected_sequence = game.sequence + at;
            stream.send(
                tag,
                Ask::Move(MakeMoveRequest { expected_sequence, ..text_move(&game.id, text) }),
            );
        }
    }
    let answers = stream.rest().await.unwrap();
    for tag in 1..=60 {
        let own = answers.iter().filter(|answer| answer.tag == tag);
        assert_eq!(outline(own), vec![format!("{tag}:moved+1"); WATER.len()].join(" "));
    }
}

async fn unwatch_takes_its_turn_and_frees_the_tag_for_the_very_next_request(transport: Transport) {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let first = ada.create(lagoon(), &[me(), me()]).await.unwrap();
    let second = ada.create(lagoon(), &[me(), me()]).await.unwrap();
    let (stream, next) = (ada.play_over(transport).await.unwrap(), first.sequence + 1);
    stream.watch(1, &first.id, first.sequence);
    stream.send(2, a_move(&first.id, WATER[0]));
    stream.send(1, Ask::Unwatch(true));
    stream.watch(1, &second.id, second.sequence);
    stream.send(3, a_move(&second.id, WATER[0]));
    stream.send(1, Ask::Unwatch(true));
    stream.send(4, a_move(&second.id, WATER[1]));
    assert_eq!(
        outline(&stream.rest().await.unwrap()),
        format!("1:{next} 2:moved 1:done 1:{next} 3:moved 1:done 4:moved+1")
    );
}

async fn a_request_that_makes_no_sense_is_refused_and_the_watch_goes_on(transport: Transport) {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let now = matchup.game().await.sequence;
    let mut stream = service.anyone.play_over(transport).await.unwrap();
    stream.watch(1, &matchup.id, now);
    for (tag, kind, words) in [
        (1, Some(Ask::Watch(default())), "open watch"),
        (2, Some(Ask::Unwatch(true)), "no open watch"),
        (1, Some(Ask::Unwatch(false)), "unwatch as true"),
        (3, None, "give a watch"),
        (1, Some(Ask::Tournament(default())), "open watch"),
        (4, Some(Ask::Token("late".into())), "the first request on a WebSocket"),
    ] {
        let refusal = stream.ask(tag, kind).await.unwrap_err().saying(words);
        assert_eq!(refusal.reason, ErrorReason::InvalidField);
    }
    ada.resign(&matchup.id).await.unwrap();
    assert_eq!(
        outline(&stream.rest().await.unwrap()),
        format!("1:{} 1:{} 1:done", now + 1, now + 2)
    );
}

async fn a_watch_beats_under_its_tag_and_ends_alone_when_its_game_is_erased(transport: Transport) {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(lagoon()).await;
    let (game_id, after_sequence) = (matchup.id.clone(), matchup.game().await.sequence);
    let mut stream = ada.play_over(transport).await.unwrap();
    let watch = WatchGameRequest { game_id, after_sequence, heartbeat: seconds(1), ..default() };
    assert_eq!(stream.ask(7, Ask::Watch(watch)).await, Ok(Answer::Watched(default())));

    service.operator.call(DeleteGameRequest { game_id: matchup.id }).await.unwrap();
    let end = stream.answers.until(|it| it.kind != Some(Answer::Watched(default()))).await;
    assert_eq!(outline([&end]), "7:GAME_NOT_FOUND");
    let other = ada.create(lagoon(), &[me(), me()]).await.unwrap();
    stream.send(7, a_move(&other.id, WATER[0]));
    assert_eq!(outline(&stream.rest().await.unwrap()), "7:moved+1");
}
