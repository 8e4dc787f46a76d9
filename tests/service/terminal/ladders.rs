//! `tidelog ladder`, and `--ladder` in the other commands.

use super::*;

#[tokio::test]
async fn two_terminals_meet_on_a_ladder_and_lead_it_until_it_is_closed() {
    let service = Service::start().await;
    let (operator, desk) = (Desk::operating(&service), Desk::calling(&service.address));
    assert_eq!(desk.output("ladder list", "").await, "No ladders.\n");
    let create = "ladder create fast connect-four --title Blitz\u{202e}";
    assert_eq!(operator.run(create, "").await.code, Some(2), "it needs a clock");
    operator.output(&format!("{create} --clock 5+3 --per-move 30"), "").await;
    let row = ["fast", "Blitz\u{fffd}", "connect-four", "2", "5m+3s, 30s a move", "open"];
    assert_tells(&desk.output("ladder list", "").await, &row);

    let mut ada = Dialogue::start(desk.command("play --ladder fast"));
    ada.until("The ladder fast looks for players.").await;
    let mut ben = Dialogue::start(desk.command("play --ladder fast --name Ben"));
    ben.until("The game starts").await;
    // Only those who have moved are rated.
    let id = service.operator.list(default()).await.unwrap().remove(0);
    let player = |seat: &Seat| match &seat.occupant {
        Some(seat::Occupant::PlayerId(id)) => service.backend.acting_as(id),
        other => panic!("{other:?}"),
    };
    let players = service.operator.get(&id).await.unwrap().seats.iter().map(player).collect();
    Matchup { id, players }.play(&["1", "2"]).await;
    ben.say("resign");
    let end = ada.until("Press Enter to leave.").await;
    assert!(end.contains("Ada wins by resignation.") && !end.contains("rematch"), "{end}");

    assert!(operator.output("ladder close fast", "").await.contains("closed"));
    assert!(desk.complaint("play --ladder fast", "").await.contains("closed"));
    let leaders = desk.output("ladder leaders fast", "").await;
    assert_tells(&leaders, &["RATING", "\n1  Ada", "\n2  Ben"]);
    let best = desk.json("ladder leaders fast --json --limit 1").await;
    assert_eq!((best.len(), &best[0]["ratings"][0]["ladder"]), (1, &json!("fast")));
}

#[tokio::test]
async fn on_a_database_a_ladder_takes_a_script_and_a_tournament_takes_a_ladder() {
    let desk = Desk::new();
    desk.output("play salvo --seats me,random", "").await;
    std::fs::write(desk.folder.path().join("count.js"), counting("")).unwrap();
    desk.output("ladder create trio count.js --seats 3 --per-move 1m", "").await;
    desk.output("ladder create season salvo --per-move 2days --public", "").await;
    let listed = desk.output("ladder list", "").await;
    assert_tells(&listed, &["season", "salvo", "2days a move", "trio", "count", "3", "1m a move"]);
    assert!(desk.complaint("ladder create Bad! salvo --clock 5", "").await.contains("name"));

    let create = "tournament create Cup --ladder season";
    for own_setting in ["salvo", "--clock 5", "--options {}", "--rated", "--public"] {
        assert_eq!(desk.run(&format!("{create} {own_setting}"), "").await.code, Some(2));
    }
    desk.output(create, "").await;
    let settings = &desk.json("tournament list --json").await[0]["settings"];
    assert_eq!((&settings["ladder"], &settings["rated"]), (&json!("season"), &json!(true)));
}
