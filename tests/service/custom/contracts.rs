//! Code that was written for somewhere else, and scripts that an earlier release stored.

use sha2::{Digest, Sha256};

use crate::harness::*;

#[tokio::test]
async fn a_library_gets_fixed_values_as_it_loads_and_logged_draws_in_play() {
    let library = "const { random } = Math, id = [random(), random(), Date.now(), +new Date()];";
    let parts = "play(state) { state.id = id; state.die = Array.from({ length: 99 }, random); },
        text: (move) => (move === 2 ? String(random()) : 'go'), moves: () => [1]";
    let mut service = Service::with_script(&(library.to_owned() + &counting(parts))).await;
    let (matchup, _) = service.matchup::<2>(custom("count")).await;
    let [one, two] = [view_of(&matchup.play(&["go"]).await), view_of(&matchup.play(&["go"]).await)];
    assert!(one["id"] == two["id"] && one["die"] != two["die"] && one["id"][0] != one["id"][1]);
    assert!(
        one["die"].as_array().unwrap().iter().all(|it| (0.0..1.0).contains(&it.as_f64().unwrap()))
    );
    service.assert_is_whole(&matchup).await;

    let service = Service::with_script(&counting("toMove: () => [Math.random() * 0]")).await;
    let [ada] = service.players().await;
    ada.create(custom("count"), &[me(), me()]).await.refused(ErrorReason::RulesFailed);
}

#[tokio::test]
async fn a_game_verifies_in_any_time_zone() {
    let parts = "play(state) { state.when = [new Date(0).getHours(), +new Date(2020, 6, 1), String(new Date(5))]; }";
    let service = Service::with_script(&counting(parts)).await;
    let (matchup, _) = service.matchup::<2>(custom("count")).await;
    assert_eq!(view_of(&matchup.play(&["1"]).await)["when"][1], 1_593_561_600_000_u64);
    for zone in ["JST-9", "EST5EDT"] {
        succeeds(verify(&service.database).env("TZ", zone)).await;
    }
}

#[tokio::test]
async fn a_game_without_the_mark_takes_no_helper_for_a_part() {
    let service = Service::with_script(&counting("")).await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    ada.resign(&matchup.id).await.unwrap();
    let mut record = ada.export(&matchup.id).await.unwrap();

    // The same record, as release 0.2.0 would have made it of this script.
    let older = counting(
        "about() {}, phase: (n) => n + 1, winners: () => [], timeout: 5, draw: () => '{0}',
        play(state, seat, move, random, times = 5) { count.play(state, seat, move * times); }",
    );
    let (version, source) = (hex::encode(Sha256::digest(&older)), hex::encode(&older));
    let source = match service.database.url.starts_with("postgres") {
        true => format!("'\\x{source}'"),
        false => format!("x'{source}'"),
    };
    service
        .database
        .execute(&format!("INSERT INTO scripts (version, source) VALUES ('{version}', {source})"))
        .await;
    let Some(event::Kind::Created(created)) = &mut record.events[0].kind else { panic!() };
    let rules = CustomRules { name: "count".into(), version, ..default() };
    created.settings.as_mut().unwrap().rules = Some(settings::Rules::Custom(rules));

    let imported = ada.import(record).await.unwrap();
    let game_id = ada.fork(&imported.id, 0).await.unwrap().id;
    ada.play(&game_id, "2").await.unwrap();
    assert_eq!(ending(&ada.get(&game_id).await.unwrap()), (Reason::Completed, vec![0]));
    assert!(
        ada.call(RenderGameRequest { game_id, ..default() })
            .await
            .unwrap()
            .content
            .starts_with("{0}")
    );
    succeeds(&mut verify(&service.database)).await;
}
