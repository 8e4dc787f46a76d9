//! `tidelog export --all`, and `import` of what it writes.

use std::fs;

use serde_json::{Value, json};

use super::*;

/// A desk that reads the service's database, beside the running server.
pub async fn beside(service: &Service, desk: &Desk, line: &str) -> Ran {
    let mut command = desk.command(line);
    command.env("TIDELOG_DATABASE", &service.database.url);
    run(command, "").await
}

/// Two fleets, a shot at A1, and a resignation.
pub async fn short_game(players: &[Client], settings: Settings) -> String {
    let matchup = Matchup::start(settings, players).await;
    matchup.play(&["Sloop A1 h", "Sloop A1 v", "A1"]).await;
    players[1].resign(&matchup.id).await.unwrap().id
}

fn records(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn ids(lines: &str) -> Vec<String> {
    records(lines).iter().map(|record| record["gameId"].as_str().unwrap().into()).collect()
}

/// JSON Lines of so many games.
async fn archive(games: usize) -> String {
    let service = Service::start().await;
    let players = [service.anyone.sign_up("Zoë ਊ").await, service.anyone.sign_up("Ben").await];
    for _ in 0..games {
        short_game(&players, duel()).await;
    }
    beside(&service, &Desk::new(), "export --all").await.stdout
}

#[tokio::test]
async fn all_finished_games_that_pass_the_filters_are_exported_oldest_first() {
    let (service, desk) = (Service::start().await, Desk::new());
    let players: [_; 2] = service.players().await;
    let private = short_game(&players, visible(Visibility::Private, duel())).await;
    let cup = Settings { labels: [("cup".into(), "1".into())].into(), ..duel() };
    let public = short_game(&players, visible(Visibility::Public, cup)).await;
    let resigned = Matchup::start(lagoon(), &players).await.id;
    players[0].resign(&resigned).await.unwrap();
    Matchup::start(duel(), &players).await;

    let all = beside(&service, &desk, "export --all").await;
    assert_eq!((all.code, all.stderr.lines().last()), (Some(0), Some("exported 3 games")));
    assert_eq!(ids(&all.stdout), [&*private, &public, &resigned]);
    let shot = &records(&all.stdout)[0]["events"][5]["battleship"]["shotsFired"]["shots"][0];
    assert_eq!(shot["target"], json!({ "row": 0, "column": 0 }));
    for (filter, expected) in [
        ("--label cup=1", vec![&*public]),
        ("--kind blue-lagoon --status finished", vec![&resigned]),
        ("--limit 2", vec![&public, &resigned]),
        ("--mine", vec![]),
        (&format!("--server {}", service.address), vec![&public]),
    ] {
        let ran = beside(&service, &desk, &format!("export --all {filter}")).await;
        assert_eq!(ran.code, Some(0), "{ran:?}");
        assert_eq!(ids(&ran.stdout), expected, "{filter}");
    }
    assert!(desk.complaint("export --all --status playing", "").await.contains("only finished"));
    for line in ["export", "export ID --all", "export ID --mine"] {
        assert_eq!(desk.run(line, "").await.code, Some(2), "{line}");
    }

    service.database.execute("UPDATE events SET checksum = 0 WHERE game = 2").await;
    for _ in 0..2 {
        let ran = beside(&service, &desk, "export --all --output all.jsonl").await;
        assert_eq!(ran.code, Some(1));
        assert_tells(&ran.stderr, &[&public, "checksum", "exported 2 games", "1 damaged"]);
    }
    let file = fs::read_to_string(desk.folder.path().join("all.jsonl")).unwrap();
    assert_eq!(ids(&file), [private, resigned]);
    assert_eq!(fs::read_dir(&desk.folder).unwrap().count(), 1);
}

#[tokio::test]
async fn the_table_has_a_row_for_each_move() {
    let (service, desk) = (Service::start().await, Desk::new());
    let players =
        [service.anyone.sign_up("=1+1").await, service.anyone.sign_up("Zoë, \"Z\"").await];
    let cup = Settings { labels: [("cup".into(), "May 5".into())].into(), ..duel() };
    let duel = short_game(&players, cup).await;
    let matchup = Matchup::start(lagoon(), &players).await;
    matchup.play(&[WATER[0]]).await;
    let asked = players[0].propose(&matchup.id, proposal::Kind::Takeback).await.unwrap();
    players[1].answer(&asked, true).await.unwrap();
    matchup.play(&[WATER[1]]).await;
    players[0].resign(&matchup.id).await.unwrap();

    let table = beside(&service, &desk, "export --all --format csv").await.stdout;
    let readable =
        [(&duel, "DUEL"), (&matchup.id, "LAGOON"), (&players[0].id, "P0"), (&players[1].id, "P1")]
            .iter()
            .fold(table.clone(), |table, (id, name)| table.replace(*id, name));
    let expected = r#"game_id,game,ending,rated,imported,sequence,time,seat,name,player_id,bot,won,move,row,column,result,taken_back,score,scores,labels
DUEL,battleship,resignation,false,false,4,2027-01-15T08:00:00.000Z,0,'=1+1,P0,,true,Sloop A1 h,,,,false,1,"[1,0]","{""cup"":""May 5""}"
DUEL,battleship,resignation,false,false,5,2027-01-15T08:00:00.000Z,1,"Zoë, ""Z""",P1,,false,Sloop A1 v,,,,false,0,"[1,0]","{""cup"":""May 5""}"
DUEL,battleship,resignation,false,false,6,2027-01-15T08:00:00.000Z,0,'=1+1,P0,,true,A1,0,0,hit,false,1,"[1,0]","{""cup"":""May 5""}"
LAGOON,blue-lagoon,resignation,false,false,5,2027-01-15T08:00:00.000Z,0,'=1+1,P0,,false,"settler 0,4",0,4,,true,0,"[0,0]",{}
LAGOON,blue-lagoon,resignation,false,false,9,2027-01-15T08:00:00.000Z,0,'=1+1,P0,,false,"settler 0,8",0,8,,false,0,"[0,0]",{}
"#;
    assert_eq!(readable, format!("\u{feff}{}", expected.replace('\n', "\r\n")));
    for _ in 0..2 {
        assert_eq!(beside(&service, &desk, "export --all -o moves.csv").await.code, Some(0));
    }
    assert_eq!(fs::read_to_string(desk.folder.path().join("moves.csv")).unwrap(), table);
}

#[tokio::test]
async fn lines_are_imported_once_however_they_were_saved() {
    let (lines, desk) = (archive(3).await, Desk::new());
    let first = desk.run("import -", &lines).await;
    assert_eq!((first.code, first.stderr.lines().last()), (Some(0), Some("imported 3 games")));
    let windows = format!("\u{feff}{}\r\n", lines.replace('\n', "\r\n"));
    let forms: [Vec<u8>; 4] = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        lines.trim_end().into(),
    ];
    for form in forms {
        fs::write(desk.folder.path().join("saved.jsonl"), form).unwrap();
        let again = desk.run("import saved.jsonl", "").await;
        assert_eq!((again.code, &again.stdout), (Some(0), &first.stdout), "{}", again.stderr);
    }

    let copies = records(&desk.run("export --all", "").await.stdout);
    assert_eq!(copies.len(), 3);
    for (id, original) in first.stdout.lines().zip(records(&lines)) {
        let copy = copies.iter().find(|copy| copy["gameId"] == id).unwrap();
        assert_eq!(copy["names"], original["names"]);
        assert_eq!(
            copy["events"].as_array().unwrap()[1..],
            original["events"].as_array().unwrap()[1..]
        );
    }

    desk.output("prune --finished-before 2100-01-01", "").await;
    assert_eq!(desk.run("import -", &lines).await.code, Some(0));
    assert_eq!(desk.json("games --json").await.len(), 3);
}

#[tokio::test]
async fn a_bad_line_is_named_and_the_others_are_stored() {
    let (line, desk) = (archive(1).await, Desk::new());
    let (cut, forged) = (&line[..50], line.replace("OUTCOME_HIT", "OUTCOME_MISS"));
    let ran = desk.run("import -", format!("{cut}\n{line}\n{forged}{line}")).await;
    assert_eq!((ran.code, ran.stdout.lines().count()), (Some(1), 2), "{ran:?}");
    assert_tells(&ran.stderr, &["line 1: ", "line 4: ", "event 6", "2 games, and refused 2 lines"]);
    assert_eq!(desk.json("games --json").await.len(), 2);
}

#[tokio::test]
async fn bulk_work_keeps_to_a_servers_rate() {
    let service = Service::start_with(|config| config.quotas.calls_per_second = 2).await;
    let desk = Desk::calling(&service.address);
    let imported = desk.run("import -", archive(1).await.repeat(12)).await;
    assert_eq!((imported.code, imported.stdout.lines().count()), (Some(0), 12), "{imported:?}");
    let exported = desk.run("export --all", "").await;
    assert_eq!(
        (exported.code, exported.stdout.lines().count()),
        (Some(0), 12),
        "{}",
        exported.stderr
    );
}

#[tokio::test]
async fn a_game_with_given_time_and_an_adjudication_is_exported_and_imported_once() {
    let (service, desk) = (Service::start().await, Desk::new());
    let id = service.matchup::<2>(timed(in_all(60), lagoon())).await.0.id;
    service.operator.give_time(&id, 1, 30).await.unwrap();
    service.operator.adjudicate(&id, &[2, 1]).await.unwrap();

    let record = beside(&service, &desk, &format!("export {id}")).await.stdout;
    beside(&service, &desk, "export --all --output one.jsonl").await;
    for (file, input) in [("-", &*record), ("one.jsonl", ""), ("one.jsonl", "")] {
        let ran = desk.run(&format!("import {file}"), input).await;
        assert_eq!(ran.code, Some(0), "{ran:?}");
    }
    let copies = desk.json("games --json").await;
    assert_eq!(copies.len(), 2);
    for copy in copies {
        assert_eq!(copy["seats"][1]["timeLeft"], "90s");
        assert_eq!(copy["outcome"]["reason"], "REASON_ADJUDICATED");
    }
}

#[tokio::test]
async fn a_game_that_spent_its_allowances_is_exported_and_imported_in_every_form() {
    // As JSON, a control character takes six times its size.
    let service = Service::with_script(&counting(
        "play(state, seat) {
            state.turn = 1 - seat;
            state.noise = String(state.points[seat]++ % 2 * 2 + seat).repeat(150000);
            return '\\x01'.repeat(2700);
        }",
    ))
    .await;
    let (matchup, [ada, _]) = service.matchup(custom("count")).await;
    assert_eq!(ending(&matchup.play(&["1"; 49]).await), (Reason::Completed, vec![0]));
    ada.import(ada.export(&matchup.id).await.unwrap()).await.unwrap();

    let desk = Desk::calling(&service.address);
    let record = desk.output(&format!("export {}", matchup.id), "").await;
    assert!(record.len() > 10_000_000);
    let line = serde_json::from_str::<Value>(&record).unwrap().to_string() + "\n";
    for (input, games) in [(record, 1), (line.repeat(2), 2)] {
        let ran = desk.run("import -", input).await;
        assert_eq!((ran.code, ran.stdout.lines().count()), (Some(0), games), "{ran:?}");
    }

    let bearer = format!("Bearer {}", ada.token.as_ref().unwrap());
    let headers = [("content-type", "application/json"), ("authorization", &bearer)];
    let (call, body) =
        ("POST /tidelog.v1.GameService/ImportGame", format!("{{\"record\":{line}}}"));
    assert_eq!(
        crate::plain_http::fetch(&service.address, call, &headers, body).await.status(),
        200
    );
}
