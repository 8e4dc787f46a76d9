//! Results that nobody played for: forfeits, disqualifications, and games that their rules abort.

use std::fs;

use prost::Message;

use super::*;

/// Each pairing as `ROUND RESULT`, with a `!` for a forfeit.
fn results(tournament: &Tournament) -> String {
    let row =
        |it: &Pairing| format!("{} {:?}{}", it.round, it.result(), ["", "!"][it.forfeit as usize]);
    Vec::from_iter(tournament.pairings.iter().map(row)).join(", ")
}

#[tokio::test]
async fn where_neither_comes_to_a_semi_final_neither_goes_on() {
    let service = Service::start().await;
    let players @ [_, ben, ..] = &service.players::<4>().await;
    let started = service.hold(cup(Format::Knockout), players).await;
    service.operator.set_result(&started.id, 2, Verdict::FirstWins).await.unwrap();
    service.clock.advance(60);
    let ended = finished(&service, &started.id).await;
    assert_eq!(results(&ended), "1 BothLose!, 1 FirstWins, 2 Bye");
    assert_eq!(pairing_of(&ended, ben).number, 3);
    assert_eq!(table(&ended), "1 Ben 1/3, 2 Ada 0/1, 2 Cleo 0/1, 2 Dev 0/1");
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_knockout_that_nobody_comes_to_ends_without_a_champion() {
    let service = Service::start().await;
    let id = &service.hold(cup(Format::Knockout), &service.crowd(4).await).await.id;
    service.clock.advance(60);
    let ended = finished(&service, id).await;
    assert_eq!((results(&ended).as_str(), ended.rounds), ("1 BothLose!, 1 BothLose!", 1));
    assert_eq!(table(&ended), "1 Ada 0/1, 1 Ben 0/1, 1 Cleo 0/1, 1 Dev 0/1");

    let corrected = service.operator.set_result(id, 1, Verdict::SecondWins).await.unwrap();
    assert_eq!(results(&corrected), "1 SecondWins, 1 BothLose!");
    assert_eq!(table(&corrected), "1 Dev 1/2, 2 Ada 0/1, 2 Ben 0/1, 2 Cleo 0/1");
    let second_winner = service.operator.set_result(id, 2, Verdict::FirstWins).await;
    second_winner.refused(ErrorReason::WrongStatus).saying("two winners");
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_loss_is_a_forfeit_only_if_the_loser_never_moved() {
    let service = Service::with_script(&counting("")).await;
    let players = service.crowd(12).await;
    let request = with_settings(cup(Format::Swiss), |it| {
        (it.rules, it.rated) = (custom("count").rules, true);
    });
    let started = service.hold(CreateTournamentRequest { rounds: 1, ..request }, &players).await;
    let game = |at: usize| &started.pairings[at].game_id;
    let seated = |at: usize, seat: usize| {
        players.iter().find(|it| it.id == started.pairings[at].player_ids[seat]).unwrap()
    };
    for (at, seat) in [(1, 0), (2, 0), (2, 1), (4, 0)] {
        seated(at, seat).play(game(at), "1").await.unwrap();
    }
    for at in [3, 4] {
        seated(at, 0).resign(game(at)).await.unwrap();
    }
    service.operator.adjudicate(game(5), &[]).await.unwrap();
    service.clock.advance(60);
    assert_eq!(
        results(&finished(&service, &started.id).await),
        "1 SecondWins!, 1 FirstWins!, 1 SecondWins, 1 SecondWins!, 1 SecondWins, 1 BothLose"
    );
}

#[tokio::test]
async fn a_game_that_its_rules_abort_waits_for_the_organiser() {
    let mut service = Service::with_script(&counting(
        "toMove: () => [0, 1], scores() { throw 1; },
        play(state) { state.noise = String(++state.sum % 10).repeat(200000); }",
    ))
    .await;
    let players = service.crowd(2).await;
    let mut waiting = Vec::new();
    for format in [Format::Knockout, Format::Swiss, Format::RoundRobin] {
        let request = with_settings(cup(format), |it| it.rules = custom("count").rules);
        let started = service.hold(request, &players).await;
        let Pairing { game_id, player_ids, .. } = &started.pairings[0];
        let [first, second] =
            [0, 1].map(|at| players.iter().find(|it| it.id == player_ids[at]).unwrap());
        for player in [second; 7].into_iter().chain([first; 20]) {
            player.play(game_id, "1").await.unwrap();
        }
        assert_eq!(ending(&first.get(game_id).await.unwrap()).0, Reason::Aborted);
        waiting.push(started);
    }
    let game_id = waiting[1].pairings[0].game_id.clone();
    service.operator.call(DeleteGameRequest { game_id }).await.unwrap();
    service.restart().await;
    succeeds(&mut verify(&service.database)).await;
    let mut show = tidelog();
    show.args(["tournament", "show", &waiting[0].id, "--database", &service.database.url]);
    assert!(succeeds(&mut show).await.contains("aborted"));
    for started in waiting {
        assert_eq!(service.operator.tournament(&started.id).await.unwrap(), started);
        let ended = service.operator.set_result(&started.id, 1, Verdict::SecondWins).await.unwrap();
        assert_eq!(ended.status(), Stage::Finished);
    }
}

#[tokio::test]
async fn a_leader_who_is_disqualified_ranks_last_also_after_the_end() {
    let mut service = Service::start().await;
    let players @ [ada, ben, cleo, _] = &service.players().await;
    let mut last = service.hold(cup(Format::RoundRobin), players).await;
    for _ in 0..2 {
        last = service.play_round(&last, players).await;
    }
    let id = &last.id;
    for player in [ada, ben] {
        player.disqualify(id, &ada.id).await.refused(ErrorReason::NotAllowed);
    }
    let stranger = service.anyone.sign_up("Eli").await;
    service.backend.disqualify(id, &stranger.id).await.refused(ErrorReason::PlayerNotFound);
    for _ in 0..2 {
        service.backend.disqualify(id, &ada.id).await.unwrap();
    }
    ada.withdraw(id, "").await.unwrap();
    let game = ada.get(&pairing_of(&last, ada).game_id).await.unwrap();
    assert_eq!(ending(&game).0, Reason::Resignation);

    let ranks = |tournament: Tournament| {
        let row = |it: &Standing| format!("{} {} {}", it.rank, it.name, it.disqualified);
        Vec::from_iter(tournament.standings.iter().map(row)).join(", ")
    };
    let ended = service.play_rounds(ben.tournament(id).await.unwrap(), players).await;
    assert_eq!((ended.standings[3].points, ended.standings[3].withdrawn), (2.0, true));
    assert_eq!(ranks(ended), "1 Ben false, 2 Cleo false, 3 Dev false, 4 Ada true");
    service.backend.disqualify(id, &ben.id).await.unwrap();

    let open = service.backend.found(cup(Format::Swiss)).await.unwrap().id;
    cleo.enter(&open).await.unwrap();
    service.backend.disqualify(&open, &cleo.id).await.unwrap();
    assert_eq!(cleo.tournament(&open).await.unwrap().standings, []);

    service.restart().await;
    let corrected = service.anyone.tournament(id).await.unwrap();
    assert_eq!(ranks(corrected), "1 Cleo false, 2 Dev false, 3 Ben true, 4 Ada true");
    succeeds(&mut verify(&service.database)).await;
}

/// The database of release 0.2.0, with a knockout as it stored one in which both lost every pairing.
async fn stored_knockout(id: &str) -> Database {
    let release = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/0.2.0");
    let database = Database::new().await;
    let summary = Tournament {
        id: id.into(),
        format: Format::Knockout.into(),
        status: Stage::Finished.into(),
        settings: cup(Format::Knockout).settings,
        round: 2,
        rounds: 2,
        ..default()
    };
    let summary = hex::encode(summary.encode_to_vec());
    let summary = if database.url.starts_with("postgres") {
        database.execute(&fs::read_to_string(format!("{release}/postgres.sql")).unwrap()).await;
        format!("'\\x{summary}'")
    } else {
        fs::copy(format!("{release}/sqlite.db"), &database.url).unwrap();
        format!("x'{summary}'")
    };
    let rows = format!(
        "INSERT INTO tournaments VALUES (9, '{id}', 3, 3, 0, '', 9, 0, NULL, 0, NULL, 3, {summary});
         INSERT INTO entrants SELECT 9, player, 3, 1, place, 0 FROM entrants;
         INSERT INTO pairings VALUES (9, 1, 1, 0, 3, 4, 0, NULL, 0), (9, 2, 1, 1, 2, 4, 1, NULL, 0),
                                     (9, 3, 2, 0, 1, 4, 0, NULL, 0)"
    );
    database.execute(&rows).await;
    database
}

#[tokio::test]
async fn a_stored_knockout_keeps_those_who_went_on_though_both_lost() {
    let id = &"9".repeat(32);
    let service = Service::start_on(stored_knockout(id).await, |_| ()).await;
    let reached = |it: &Tournament| Vec::from_iter(it.standings.iter().map(|it| it.tie_break));
    let stored = service.operator.tournament(id).await.unwrap();
    assert_eq!(results(&stored), "1 BothLose!, 1 BothLose, 2 BothLose!");
    assert_eq!(reached(&stored), [3.0, 2.0, 1.0, 1.0]);
    succeeds(&mut verify(&service.database)).await;

    service.operator.set_result(id, 3, Verdict::SecondWins).await.unwrap();
    let corrected = service.operator.set_result(id, 3, Verdict::BothLose).await.unwrap();
    assert_eq!(reached(&corrected), [2.0, 2.0, 1.0, 1.0]);
    service.database.execute("UPDATE pairings SET higher_seed_goes_on = 0").await;
    fails_saying(&mut verify(&service.database), "round 2 is not the one that its bracket").await;
}
