//! `tidelog play`, with nothing else running.

use super::*;

#[tokio::test]
async fn a_script_plays_a_bot_to_the_end_and_asks_for_a_rematch() {
    let desk = Desk::new();
    let cells =
        ('A'..='J').flat_map(|row| (1..=10).map(move |column| format!("{row}{column}\r\n")));
    let script = format!("\u{feff}auto\r\n{}", cells.collect::<String>());
    let output = desk.output("play battleship --seats me,random --seed 1 --first 0", script).await;
    assert_tells(&output, &["Ada fires at A1", "Random bot fires", " wins.\n", "tidelog replay"]);
    assert!(!output.contains('\x1b'), "a pipe gets no colours");

    let id = game_id(&output);
    let output = desk.output(&format!("play --game {id}"), "rematch\nauto\n").await;
    let (_, rematch) = output.split_once("Type rematch").unwrap();
    assert_ne!(game_id(rematch), id);
    assert_tells(rematch, &["Ada places a fleet.\nRandom bot fires", "Resume it with"]);
}

#[tokio::test]
async fn bots_alone_play_every_game_to_its_end_and_no_move_goes_untold() {
    for game in ["battleship", "salvo", "blue-lagoon"] {
        let desk = Desk::new();
        let output = desk.output(&format!("play {game} --seats random,random --seed 2"), "").await;
        assert_tells(
            &output,
            &[&format!("of {game}."), "You are watching", " wins.\nSee it again"],
        );
        let replay = desk.output(&format!("replay {}", game_id(&output)), "").await;
        let numbered = replay.lines().filter_map(|line| line.split_once(". "));
        let events = numbered.filter(|(number, _)| number.parse::<u32>().is_ok_and(|it| it > 1));
        let sentences: Vec<_> = events.map(|(_, sentence)| sentence).collect();
        assert!(sentences.len() > 20, "{replay}");
        assert_tells(&output, &sentences);
    }
}

#[tokio::test]
async fn a_typo_gets_the_reason_and_another_try() {
    let script = [
        format!("{FLEET}\nZ9\n{}\n", "A".repeat(20_000)).as_bytes(),
        b"\xff\x1b[2J\nhnit\nb4\nB4\n",
    ]
    .concat();
    let output = Desk::new().output("play battleship --seats me,random --first 0", script).await;
    let reasons = [
        "Z9",
        "limit of 4096 bytes",
        "Cannot read",
        "help lists the commands",
        "fires at B4",
        "B4 has already been",
    ];
    assert_tells(&output, &reasons);
    assert_eq!(output.matches("Ada fires").count(), 1);
    assert!(output.contains(CARRIER) && !output.contains('\x1b'));
}

#[tokio::test]
async fn help_hint_draw_undo_and_resign_work() {
    let desk = Desk::new();
    let line = "play blue-lagoon --seats me,random --first 0 --clock 90+5";
    let output = desk.output(line, "help\n2,2\nundo\naccept\ndraw\nRESIGN\n").await;
    let story = [
        "Clock: Ada 1:",
        "Score the most points",
        "Ada places a settler at 2,2.",
        "are taken back.",
        "No offer awaits",
        "Ada offers a draw.\nRandom bot declines.",
        "Ada resigns.",
        "Random bot wins by resignation.",
    ];
    assert_tells(&output, &story);

    let mut game = Dialogue::start(desk.command("play battleship --seats me,random"));
    game.say("hint");
    let hint = game.until("Hint: ").await;
    game.say(hint.split_once("Hint: ").unwrap().1.trim());
    game.until("Ada places a fleet.").await;
}

#[tokio::test]
async fn the_end_of_input_says_how_to_resume_as_the_same_player() {
    let desk = Desk::new();
    desk.output("play salvo --seats me,random --database my.db", "").await;
    let line = "play battleship --seats me,random --first 0 --database my.db --name Ben";
    let output = desk.output(line, format!("{FLEET}\nJ10\n")).await;
    let id = game_id(&output);
    assert!(output.ends_with(&format!("  tidelog play --game {id} --database my.db --name Ben\n")));

    let resumed = desk.output(&format!("play --game {id} --database ./my.db"), "J9\n").await;
    assert_tells(&resumed, &["Ben fires at J10", "Ben: Fire", "Ben fires at J9"]);
    let wrong = desk.complaint(&format!("play salvo --game {id} --database my.db"), "").await;
    assert!(wrong.contains("a game of battleship, not of salvo"), "{wrong}");
}

#[cfg(unix)]
#[tokio::test]
async fn ctrl_c_leaves_the_game_resumable_and_the_token_private() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    let mut game = Dialogue::start(desk.command("play salvo --seats me,random"));
    let opening = game.until("Place your fleet").await;
    let kill = format!("kill -INT {}", game.child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let resume = format!("play --game {}", game_id(&opening));
    game.until(&resume).await;
    assert!(game.child.wait().unwrap().success());
    assert_tells(&desk.output(&resume, "auto\n").await, &["Ada places a fleet."]);
    let keys = desk.folder.path().join("tidelog/players.jsonl").metadata().unwrap();
    assert_eq!(keys.permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn a_token_that_outlived_its_database_is_replaced() {
    let desk = Desk::new();
    desk.output("play salvo --seats me,random", "").await;
    for suffix in ["", "-wal", "-shm"] {
        let _ = std::fs::remove_file(desk.folder.path().join(format!("tidelog.db{suffix}")));
    }
    desk.output("play salvo --seats me,random", "").await;
    assert_eq!(desk.json("games --mine --json").await.len(), 1);
}

#[tokio::test]
async fn a_hot_seat_that_cannot_be_wiped_shows_no_fleet() {
    let desk = Desk::new();
    let script = format!("{FLEET}\n{FLEET}\nJ1\nJ2\n");
    let output = desk.output("play battleship --seats me,me --first 0", script).await;
    assert_tells(&output, &["Ada (seat 0) fires at J1", "Ada (seat 1) fires at J2"]);
    assert!(!output.contains(CARRIER));
    let replay = format!("replay {}", game_id(&output));
    assert!(!desk.output(&replay, "").await.contains(CARRIER));
    assert!(desk.output(&format!("{replay} --seat 0"), "").await.contains(CARRIER));
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs script, from util-linux, for a terminal"]
async fn a_hot_seat_wipes_the_terminal_between_players() {
    let desk = Desk::new();
    let mut game = desk.in_a_terminal("play battleship --seats me,me --first 0");
    let other_fleet = "Carrier J1 h, auto";
    for (seat, order) in [(0, FLEET), (1, other_fleet), (0, "H1"), (1, "H2")] {
        let veil = game.until(&format!("Hand over to Ada (seat {seat})")).await;
        assert_eq!(veil.contains("\x1b[2J\x1b[3J"), order != FLEET, "{veil}");
        for slip in ["", "help", "A1"] {
            game.say(slip);
            let veil = game.until(&format!("Hand over to Ada (seat {seat})")).await;
            assert!(!veil.contains(" 1  2  3  4"), "a grid is drawn: {veil}");
        }
        game.say("ready");
        let screen = game.until(&format!("Ada (seat {seat}): ")).await;
        let shown = [CARRIER, "J  C  C  C  C  C"].map(|carrier| screen.contains(carrier));
        assert_eq!(shown, [order == "H1", order == "H2"], "{screen}");
        assert!(!screen.contains('\x1b'), "NO_COLOR is respected");
        game.say(order);
    }
    game.until("Hand over").await;
    game.say("quit");
    game.until("Resume it with").await;
}

#[tokio::test]
async fn colour_can_be_forced_and_names_stay_text() {
    let desk = Desk::new();
    let mut command = desk.command("play salvo --seats me,random --name <A\u{202e}b'>");
    command.env("CLICOLOR_FORCE", "1");
    let output = run(command, "auto\n").await.stdout;
    assert_tells(
        &output,
        &["\x1b[1m", "<A\u{fffd}b'> places a fleet", "--name '<A\u{fffd}b'\\''>'"],
    );
    let matchup = desk.output("games", "").await;
    let json = desk.output("games --json", "").await;
    assert!(matchup.contains("<A\u{fffd}b'>") && json.contains("<A\\u202eb'>"));
    assert!(!(output + &matchup + &json).contains('\u{202e}'));
}

#[tokio::test]
async fn mistakes_in_the_command_say_what_to_fix() {
    let desk = Desk::new();
    assert!(desk.complaint("play", "").await.contains("battleship, salvo, blue-lagoon"));
    assert!(desk.complaint("games", "").await.contains("tidelog.db does not exist"));
    assert!(desk.complaint("play salvo --seats me", "").await.contains("seats"));
    desk.output("play salvo --seats me,random", "").await;
    assert!(desk.complaint("play --game 7", "").await.contains("there is no game 7"));
    assert!(desk.complaint("games --token wrong", "").await.contains("check --token"));
    for (line, advice) in [
        ("play salvo --seats me,clever", "me, open, random, casual, strong, expert"),
        ("play salvo --clock soon", "write a time such as"),
        ("play --game 7 --seats me,me", "cannot be used with"),
        ("games --server ftp://localhost", "write http://HOST:PORT"),
    ] {
        let ran = desk.run(line, "").await;
        assert!(ran.code == Some(2) && ran.stderr.contains(advice), "{line}: {ran:?}");
    }
}

#[tokio::test]
async fn a_command_that_is_refused_creates_nothing() {
    let desk = Desk::new();
    for (line, fault) in [
        ("play --game 7 --database typo.db", "typo.db does not exist"),
        ("play --game 7", "tidelog.db does not exist; check --database, or pass --server"),
        ("play salvo --token t --database typo.db", "typo.db does not exist"),
        ("play salvo --seats me", "seats"),
        ("play salvo --name \u{200B}", "can be seen"),
        ("import -", "format_version"),
        ("games", "does not exist"),
        ("replay 7", "does not exist"),
        ("export 7 --output game.json", "does not exist"),
        ("verify", "does not exist"),
        ("backup copy.db", "does not exist"),
        ("copy --from typo.db --to new.db", "does not exist"),
    ] {
        let complaint = desk.complaint(line, "{}").await;
        assert!(complaint.contains(fault), "{line}: {complaint}");
        assert_eq!(desk.folder.path().read_dir().unwrap().count(), 0, "{line}");
    }
}

#[tokio::test]
async fn help_shows_no_secret() {
    for name in ["play", "games", "replay", "export", "import"] {
        let desk = Desk::new();
        let mut command = desk.command(&format!("{name} --help"));
        command.env("TIDELOG_TOKEN", "hunter2").env("TIDELOG_DATABASE", "postgres://a:hunter2@b");
        let help = run(command, "").await.stdout;
        assert!(help.contains("TIDELOG_TOKEN") && !help.contains("hunter2"), "{help}");
    }
}
