//! A game in Rust has every part that a script has.

use std::{ops::RangeInclusive, time::Duration};

use serde::{Deserialize, Serialize};
use tidelog::custom::{self as rust, CustomGame, Phase, Random, Start, Value};

use crate::harness::*;

/// At night seat 0 steals while seat 1 may listen. Dawn puts seat 3 out, and seat 0 then flees.
/// Version 2 counts the loot in pence.
struct Heist<const VERSION: u8, const TOGETHER: bool>;

#[derive(Serialize, Deserialize)]
struct State {
    loot: i32,
    is_night: bool,
    has_fled: bool,
    out: Vec<usize>,
}

impl<const VERSION: u8, const TOGETHER: bool> rust::Game for Heist<VERSION, TOGETHER> {
    type State = State;
    type Move = String;
    type View = Value;

    const NAME: &str = if TOGETHER { "joint-heist" } else { "heist" };
    const VERSION: &str = if VERSION == 1 { "1" } else { "2" };
    const SEATS: RangeInclusive<usize> = 4..=16;
    const ABOUT: &str = "Steal, and flee.";
    const COOPERATIVE: bool = TOGETHER;

    fn options(&self) -> Option<Value> {
        Some(json!({ "loot": { "type": "integer", "minimum": 0, "maximum": 9, "default": 2 } }))
    }

    fn setup(&self, start: &Start, random: &mut Random) -> Result<State, rust::Refusal> {
        random.say_to(&[0], "You are the thief.");
        let loot = start.options["loot"].as_i64().unwrap() as i32;
        Ok(State { loot, is_night: true, has_fled: false, out: vec![] })
    }

    fn to_move(&self, state: &State) -> Vec<usize> {
        if state.has_fled { vec![] } else { vec![0] }
    }

    fn may_move(&self, state: &State) -> Vec<usize> {
        if state.is_night { vec![1] } else { vec![] }
    }

    fn phase(&self, state: &State) -> Option<Phase> {
        state.is_night.then(|| Phase::named("night").lasting(Duration::from_secs(30)).secret())
    }

    fn undoable(&self, _: &State, _: usize, chosen: &String) -> bool {
        chosen == "steal"
    }

    fn play(
        &self,
        state: &mut State,
        seat: usize,
        chosen: String,
        random: &mut Random,
    ) -> Result<Value, rust::Refusal> {
        match chosen.as_str() {
            "steal" => state.loot += if VERSION == 1 { 1 } else { 100 },
            "listen" => random.say_to(&[seat], format!("You hear {} coins.", state.loot)),
            _ => state.has_fled = true,
        }
        Ok(Value::Null)
    }

    fn timeout(&self, state: &mut State, late: &[usize], random: &mut Random) {
        random.say(format!("{{3}} is arrested, and {late:?} overslept."));
        (state.is_night, state.out) = (false, vec![3]);
    }

    fn leave_with(&self, _: &mut State, seat: usize, random: &mut Random) -> bool {
        let door = random.int(1);
        random.say(format!("{{{seat}}} slips out by door {door}."));
        true
    }

    fn eliminated(&self, state: &State) -> Vec<usize> {
        state.out.clone()
    }

    fn teams(&self, _: &State) -> Vec<Vec<usize>> {
        if TOGETHER { vec![] } else { vec![vec![0, 3], vec![1, 2]] }
    }

    fn winners(&self, state: &State) -> Option<Vec<usize>> {
        Some(if state.loot > 2 { vec![0] } else { vec![] })
    }

    fn scores(&self, _: &State) -> Vec<i32> {
        vec![0, 5, 0, 0]
    }

    fn view(&self, state: &State, seat: Option<usize>) -> Option<Value> {
        Some(json!({ "loot": (seat == Some(0)).then_some(state.loot) }))
    }

    fn upgrade(&self, state: &mut Value) {
        state["loot"] = (state["loot"].as_i64().unwrap() * 100).into();
    }
}

fn offer<const VERSION: u8>(config: &mut tidelog::Config) {
    let games = [CustomGame::new(Heist::<VERSION, false>), CustomGame::new(Heist::<VERSION, true>)];
    config.games = games.map(Result::unwrap).into();
}

#[tokio::test]
async fn every_part_works_and_an_upgrade_needs_only_the_new_version() {
    let mut service = Service::start_with(offer::<1>).await;
    let listed = service.anyone.call(ListCustomGamesRequest {}).await.unwrap().games;
    let told = Vec::from_iter(listed.iter().map(|it| (&*it.about, it.cooperative, it.max_seats)));
    assert_eq!(told, [("Steal, and flee.", false, 16), ("Steal, and flee.", true, 16)]);
    let (matchup, [ada, ben, cleo, dev]) = service.matchup(custom("heist")).await;
    let (id, greedy) = (&matchup.id, with_options(json!({ "loot": 10 }), custom("heist")));
    ada.create(greedy, &[me(), me(), me(), me()]).await.invalid("settings.custom.options");

    assert!(custom_state(&matchup.play(&["steal", "steal"]).await).can_undo);
    assert_eq!(view_of(&ada.undo(id).await.unwrap())["loot"], 3);
    let night = ben.get(id).await.unwrap();
    assert_eq!((&night.seats_to_move[..], &night.seats_that_may_move[..]), (&[][..], &[1][..]));
    assert_eq!(custom_state(&night).phase_deadline, service.clock.after(30));
    ben.play(id, "listen").await.unwrap();
    service.clock.advance(30);
    assert!(dev.get(id).await.unwrap().seats[3].eliminated);
    cleo.resign(id).await.unwrap();
    let [hers, his] = [ada.sentences(id).await, ben.sentences(id).await].map(|it| it.join(" "));
    assert!(hers.contains("You are the thief.") && !hers.contains("You hear"), "{hers}");
    let end = "You hear 3 coins. Dev is arrested, and [0] overslept. Cleo resigns. \
               Cleo slips out by door 0.";
    assert!(his.ends_with(end) && !his.contains("thief"), "{his}");

    service.restart_with(offer::<2>).await;
    ada.play(id, "steal").await.refused(ErrorReason::UnknownRules);
    assert_eq!(service.operator.upgrade("heist", &[]).await.unwrap().upgraded, 1);
    service.restart().await;
    let game = matchup.play(&["steal"]).await;
    assert_eq!((version_of(&game), &view_of(&game)["loot"]), ("2", &json!(400)));
    let outcome = matchup.play(&["flee"]).await.outcome.unwrap();
    assert_eq!((outcome.winners, outcome.ranks), (vec![0, 3], vec![1, 3, 4, 1]));
    assert_eq!(outcome.teams.len(), 2);
    assert_eq!(ada.sentences(id).await.last().unwrap(), "Ada and Dev win as a team.");
    assert_eq!(ada.export(id).await.unwrap().events.len(), matchup.log().await.len());

    let together = Matchup::start(custom("joint-heist"), &matchup.players).await;
    service.clock.advance(30);
    assert_eq!(ending(&together.play(&["flee"]).await), (Reason::Completed, vec![]));
    ada.create(rated(custom("joint-heist")), &[me(), open(), open(), open()])
        .await
        .invalid("settings.rated");
}
