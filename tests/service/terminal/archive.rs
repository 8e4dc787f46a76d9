//! `tidelog games`, `replay`, `export` and `import`.

use std::fs;

use serde_json::{Value, json};

use super::*;

/// A finished game of eight events, in which Zoë hits a carrier and then resigns.
async fn short_game(desk: &Desk) -> String {
    let script = format!("{FLEET}\n{FLEET}\nA1\nJ1\nresign\n");
    let output = desk.output("play battleship --seats me,me --first 0 --name Zoë", script).await;
    game_id(&output).into()
}

#[tokio::test]
async fn games_are_listed_newest_first_and_filtered() {
    let desk = Desk::new();
    let finished = short_game(&desk).await;
    let playing = desk.output("play salvo --seats me,random", "").await;
    let waiting = desk.output("play blue-lagoon --seats me,open --name Ben", "").await;
    let (finished, playing, waiting) = (finished.as_str(), game_id(&playing), game_id(&waiting));
    let matchup = desk.output("games", "").await;
    assert_tells(
        &matchup,
        &["ID", waiting, "Waiting", playing, "salvo", finished, "by resignation"],
    );
    assert!(desk.output("games --limit 2", "").await.ends_with("--limit 0 lists all.\n"));
    for (filter, expected) in [
        ("--kind salvo", vec![playing]),
        ("--kind battleship --limit 1", vec![finished]),
        ("--status waiting", vec![waiting]),
        ("--mine", vec![playing, finished]),
        ("--mine --name Ben", vec![waiting]),
        ("--mine --name Nobody", vec![]),
        ("--my-turn", vec![playing]),
        ("--label room=7", vec![]),
    ] {
        let games = desk.json(&format!("games --json {filter}")).await;
        assert_eq!(games.iter().map(|game| &game["id"]).collect::<Vec<_>>(), expected, "{filter}");
    }
}

#[tokio::test]
async fn a_replay_tells_each_event_in_any_form() {
    let desk = Desk::new();
    let replay = format!("replay {}", short_game(&desk).await);
    let show =
        async |flags: &str, input: &str| desk.output(&format!("{replay}{flags}"), input).await;
    let story =
        ["1. A game of battleship", "5. Zoë (seat 0) fires at A1: hit.", "8. Zoë (seat 1) wins"];
    assert_tells(&show("", "").await, &story);
    for (flags, fleets) in [("", 2), (" --seat 1", 1), (" --spectator", 0)] {
        let page = show(&format!(" --at 4{flags}"), "").await;
        assert_eq!(page.matches(CARRIER).count(), fleets, "{page}");
        assert!(page.ends_with("\n4. Zoë (seat 1) places a fleet.\n"));
    }
    let stepped = show(" --step --at 5", "\nb\n99\n2\nq\n").await;
    assert_tells(&stepped, &["5/8", "6/8", "5/8", "from 1 to 8", "2/8"]);

    let steps = desk.json(&format!("{replay} --json")).await;
    assert_eq!((steps.len(), &steps[7]["game"]["status"]), (8, &json!("STATUS_FINISHED")));
    assert_eq!(desk.json(&format!("{replay} --json --at 5")).await, steps[4..5]);
    let (early, last) = (show(" --svg --at 5", "").await, show(" --svg", "").await);
    assert!(early != last && early.starts_with("<svg") && last.trim_end().ends_with("</svg>"));
    assert!(desk.complaint(&format!("{replay} --at 9"), "").await.contains("which is 8"));
}

#[cfg(unix)]
#[tokio::test]
async fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let id = short_game(&desk).await;
    for line in ["games", &format!("replay {id}"), &format!("export {id}"), "play salvo"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]), "{line}");
    }
}

fn as_sql_prints_times(record: &str) -> String {
    let respell = |line: &str| match line.contains("\"time\"") {
        true => line.replace('T', " ").replace('Z', "+00"),
        false => line.into(),
    };
    record.lines().map(respell).collect()
}

#[tokio::test]
async fn a_record_from_the_future_is_imported_with_a_warning() {
    let desk = Desk::new();
    let record = desk.output(&format!("export {}", short_game(&desk).await), "").await;
    let mut record: Value = serde_json::from_str(&record).unwrap();
    record["events"][7]["time"] = json!("2999-01-01T00:00:00Z");
    let ran = desk.run("import -", record.to_string()).await;
    assert_eq!((ran.code, ran.stdout.len()), (Some(0), 33), "{ran:?}");
    assert!(
        ran.stderr.contains("warning: the record ends in the future, at 2999-01-01"),
        "{ran:?}"
    );
}

#[tokio::test]
async fn a_record_imports_the_same_however_it_was_saved() {
    let (home, away) = (Desk::new(), Desk::new());
    let id = short_game(&home).await;
    let record = home.output(&format!("export {id}"), "").await;
    home.output(&format!("export {id} --output game.json"), "").await;
    assert_eq!(fs::read_to_string(home.folder.path().join("game.json")).unwrap(), record);
    let original = home.output(&format!("replay {id}"), "").await;

    let windows = format!("\u{feff}{}", record.replace('\n', "\r\n"));
    let snake_case = record.replace("seatsToMove", "seats_to_move").replace("formatV", "format_v");
    assert_ne!(snake_case, record);
    let forms: [Vec<u8>; 7] = [
        as_sql_prints_times(&record).into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        snake_case.into(),
        serde_json::from_str::<Value>(&record).unwrap().to_string().into(),
        format!("{{\"record\": {record}}}").into(),
    ];
    for (at, form) in forms.into_iter().enumerate() {
        fs::write(away.folder.path().join("saved.json"), &form).unwrap();
        let copy =
            away.output(if at % 2 == 0 { "import saved.json" } else { "import -" }, form).await;
        assert_eq!(
            away.output(&format!("replay {}", copy.trim()), "").await,
            original,
            "form {at}"
        );
    }
}

#[tokio::test]
async fn an_export_replaces_a_record_but_no_other_file() {
    let desk = Desk::new();
    let export = format!("export {} --output", short_game(&desk).await);
    for _ in 0..2 {
        desk.output(&format!("{export} game.json"), "").await;
    }
    let complaint = desk.complaint(&format!("{export} tidelog.db"), "").await;
    assert!(complaint.contains("tidelog.db exists and is no record"), "{complaint}");
    assert_eq!(desk.json("games --json").await.len(), 1);
}

#[tokio::test]
async fn a_bad_record_is_refused_with_its_fault() {
    let desk = Desk::new();
    let record = desk.output(&format!("export {}", short_game(&desk).await), "").await;
    let mut gap: Value = serde_json::from_str(&record).unwrap();
    gap["events"].as_array_mut().unwrap().remove(4);
    let latin1 = record.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    let faults: [(Vec<u8>, &str); 10] = [
        (format!("```json\n{record}```\n").into(), "it begins with \"```json\""),
        (record.encode_utf16().flat_map(u16::to_le_bytes).collect(), "line 1 is not UTF-8"),
        (record.replacen("\"row\": 4", "\"row\": 5", 1).into(), "Destroyer is not where"),
        (gap.to_string().into(), "event 5"),
        (record.replacen("\"seat\"", "\"chair\"", 1).into(), "'chair' at line"),
        (record.as_bytes()[..200].into(), "EOF while parsing"),
        (record.repeat(2).into(), "trailing characters at line"),
        (latin1, "is not UTF-8; save the file as UTF-8"),
        (vec![0x1f, 0x8b, 8], "unpack it first"),
        (Vec::new(), "it is empty"),
    ];
    for (file, fault) in faults {
        let complaint = desk.complaint("import -", file).await;
        assert!(complaint.contains(fault), "{complaint}");
    }
    assert!(desk.complaint("import lost.json", "").await.contains("cannot read lost.json"));
    assert_eq!(desk.json("games --json").await.len(), 1);

    let running = desk.output("play salvo --seats me,random", "").await;
    let complaint = desk.complaint(&format!("export {}", game_id(&running)), "").await;
    assert!(complaint.contains("once it is over"), "{complaint}");
}

#[cfg(unix)]
#[tokio::test]
async fn an_export_is_for_its_owner_alone() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::new();
    let (id, file) = (short_game(&desk).await, |name| desk.folder.path().join(name));
    for name in ["old.json", "linked.json"] {
        fs::write(file(name), "").unwrap();
        fs::set_permissions(file(name), fs::Permissions::from_mode(0o644)).unwrap();
    }
    symlink("linked.json", file("link.json")).unwrap();
    for (games, name) in
        [(&*id, "new.json"), (&id, "old.json"), (&id, "link.json"), ("--all", "a.csv")]
    {
        assert_eq!(desk.run(&format!("export {games} --output {name}"), "").await.code, Some(0));
        assert!(fs::read_to_string(file(name)).unwrap().contains(&id));
        assert_eq!(file(name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{name}");
    }
    assert!(file("link.json").is_symlink());
}
