//! `tidelog play` in games with phases, secret roles, undo and pauses.

use super::*;

/// At night seat 1 bites twice, while seat 0 may listen. Dawn puts seat 0 out.
const VILLAGE: &str = "about: 'Survive the night.', open: false,
    setup({ seats, say }) { say('You are the wolf.', { to: [1] }); return { seats, bites: 0, day: false }; },
    view: (state, seat) => ({ seat }),
    draw: (view, seat) => `The view of ${seat}`,
    phase: ({ day }) => (day ? { name: 'day' } : { name: 'night', seconds: 30, secret: true }),
    toMove: ({ day, bites }) => (day || bites < 2 ? [1] : []),
    mayMove: ({ day }) => (day ? [] : [0]),
    moves: (state, seat) => (seat ? ['bite', 'wake'] : ['listen']),
    play(state, seat, move, random, say) {
        if (move === 'bite') state.bites++;
        if (move === 'wake') state.day = true, say('Dawn.');
        say(`You ${move}.`, { to: [seat] });
    },
    timeout(state, seats, random, say) { state.day = true; say('Dawn.'); },
    eliminated: ({ day }) => (day ? [0] : []),
    scores: ({ seats }) => Array(seats).fill(0)";

async fn village() -> (Service, Desk) {
    let service = Service::with_script(&counting(VILLAGE)).await;
    let desk = Desk::calling(&service.address);
    (service, desk)
}

#[tokio::test]
async fn a_player_gets_their_secret_turn_and_lines_and_waits_out_the_phase() {
    let (service, desk) = village().await;
    let mut game = Dialogue::start(desk.command("play count --seats random,me,random"));
    let opening = game.until("Ada: your move, one of bite, wake").await;
    assert_tells(&opening, &["You are the wolf.", "Phase: night, 0:"]);
    ["help", "bite", "bite", "pause 5m"].into_iter().for_each(|line| game.say(line));
    let night = game.until("Waiting for night to end (paused).").await;
    assert_tells(
        &night,
        &["Survive the night.", "You bite.", "You bite.", "end.\n[0:", "Paused for"],
    );
    let listed = desk.output("games", "").await;
    assert!(listed.contains("Waiting for the phase to end (paused)"), "{listed}");
    game.say("resume");
    game.until("The pause is over.").await;
    service.clock.advance(30);
    assert_tells(&game.until("Ada: your move").await, &["Dawn."]);
}

#[tokio::test]
async fn an_optional_move_is_offered_and_a_player_who_is_out_leaves_at_no_cost() {
    let (service, desk) = village().await;
    let (ben, mut game) = (
        service.anyone.sign_up("Ben").await,
        Dialogue::start(desk.command("play count --seats me,open,random")),
    );
    let id = game_id(&game.until("THEIR_NAME").await).to_owned();
    ben.join(&id).await.unwrap();
    let night = game.until("Ada, only if you like: your move, one of listen").await;
    assert!(!night.contains("wolf"), "{night}");
    game.say("listen");
    game.until("You listen.").await;
    service.clock.advance(30);
    game.until("Ben to move. You are out").await;
    ["board", "resign", "quit"].into_iter().for_each(|line| game.say(line));
    let end = game.until("leaving costs nothing").await;
    assert_tells(&end, &["The view of 0", "You are out of the game"]);
    assert!(!ben.get(&id).await.unwrap().seats[0].out);
}

#[tokio::test]
async fn a_shared_pipe_shows_no_secret_turn_or_line() {
    let (service, desk) = village().await;
    let played = desk.output("play count --seats me,me,me", "help\nhowl\nbite\n").await;
    let id = game_id(&played);
    let (listed, replay) = (desk.output("games", "").await, format!("replay {id}"));
    assert_tells(&played, &["Waiting for night to end.", "That is not a legal move"]);
    for output in [&played, &listed, &desk.output(&replay, "").await] {
        for secret in ["wolf", "bite", "listen", "to move", "(seat 1):", "view of 1"] {
            assert!(!output.contains(secret), "{secret}: {output}");
        }
    }
    assert!(!played.contains("Someone"), "{played}");
    service.operator.adjudicate(id, &[]).await.unwrap();
    assert_tells(&desk.output(&replay, "").await, &["[To Ada (seat 1): You bite.]"]);
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs script, from util-linux, for a terminal"]
async fn in_a_secret_phase_the_keyboard_goes_round_every_seat() {
    let (_service, desk) = village().await;
    let mut game = desk.in_a_terminal("play count --seats me,me,me");
    for seat in 0..3 {
        let veil = game.until(&format!("Hand over to Ada (seat {seat})")).await;
        assert_eq!(veil.contains("\x1b[2J\x1b[3J"), seat > 0, "{veil}");
        game.say("ready");
        let mut screen = veil + &game.until("Phase: night").await;
        if seat == 1 {
            game.until("Ada (seat 1): your move").await;
            // This ends the night, which seat 2 must not learn from when it happened.
            game.say("wake");
        }
        screen += &game.until("Enter passes the keyboard on").await;
        assert_eq!(screen.contains("You are the wolf."), seat == 1, "{screen}");
        assert!(!screen.contains("Dawn") && !screen.contains("Someone"), "{screen}");
        game.say("");
    }
    let veil = game.until("Hand over to Ada (seat 1)").await;
    assert!(veil.contains("Dawn.") && !veil.contains("You wake"), "{veil}");
    game.say("ready");
    game.until("You wake.").await;
}

#[tokio::test]
async fn undo_needs_no_consent_where_the_rules_allow_it_and_a_bad_option_is_named() {
    let (desk, play) = (Desk::new(), format!("play {EXAMPLE_GAMES}/quayside.js --first 0"));
    for _ in ["without a database", "with one"] {
        for (options, fault) in [(r#"{"rounds":99}"#, "30"), (r#"{"colour":1}"#, "colour")] {
            let complaint = desk.complaint(&format!("{play} --options {options}"), "").await;
            assert_tells(&complaint, &["options", fault]);
        }
        let played =
            desk.output(&format!("{play} --seats me,random"), "play penny\nundo\nundo\n").await;
        assert_tells(
            &played,
            &["1 to spend", "0 to spend", "Ada undoes a move.", "No move is taken"],
        );
    }
}

#[tokio::test]
async fn sixteen_bots_play_to_a_teams_win_and_a_joint_loss_has_no_winner() {
    let (desk, seats) = (Desk::new(), ["random"; 16].join(","));
    let line = format!("play {EXAMPLE_GAMES}/wreckers.js --seats {seats} --seed 1");
    assert_tells(&desk.output(&line, "").await, &["12 others to move.", " win as a team."]);
    assert_tells(&desk.output("games", "").await, &["(seat 2), 13 others", "win as a team"]);
    let line = format!("play {EXAMPLE_GAMES}/lighthouses.js --seats random,random --seed 1");
    assert_tells(&desk.output(&line, "").await, &["The coast stays dark.", "Nobody wins."]);
}
