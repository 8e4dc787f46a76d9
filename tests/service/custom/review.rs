//! Analysis and review of the games that the general bots can search.

use review_game_response::Verdict;

use super::bots::{ADDING, slow};
use crate::{
    harness::*,
    review::{position, review},
};

#[tokio::test]
async fn a_review_of_connect_four_finds_the_move_that_threw_the_game_away() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("connect-four"), 0).await;
    // Seat 1 has three in a column too, but is a move behind, and must block.
    let line = ["1", "7", "1", "7", "1", "7", "1"];
    let blocked = ada.call(position(&matchup.id, 0, &line[..5])).await.unwrap();
    assert_eq!((blocked.seat, blocked.moves[0].text.as_str()), (1, "1"));
    matchup.play(&line).await;

    let reviewed = review(&service.anyone, &matchup.id).await.unwrap();
    let [.., blunder, win, last] = &reviewed[..] else { panic!("{reviewed:?}") };
    assert_eq!((reviewed.len(), blunder.verdict()), (8, Verdict::Blunder));
    // A blunder gets a longer search than an analysis does, so the block's values differ.
    assert_eq!(blunder.best.as_ref().unwrap().r#move, blocked.moves[0].r#move);
    assert_eq!(blunder.played.as_ref().unwrap().value, 0.0);
    assert_eq!((win.verdict(), &win.best), (Verdict::Good, &win.played));
    assert_eq!(win.played.as_ref().unwrap().value, 1.0);
    assert!(last.summaries[0].accuracy > last.summaries[1].accuracy, "{last:?}");
    assert_eq!(last.summaries[0].luck, None);
}

#[tokio::test]
async fn the_cards_that_a_seat_cannot_see_change_no_value() {
    let text = std::fs::read_to_string(format!("{EXAMPLE_GAMES}/crazy-eights.js")).unwrap();
    // Seat 0's hand and the first discard are fixed, and the rest is left to chance.
    let dealt = "const own = ['2C', '8D', '5H', 'KH', '3S', '5C'];
        const stock = random.shuffle(PACK.filter((card) => !own.includes(card)));
        stock.splice(-5, 0, own.pop());
        stock.push(...own);";
    let rigged = text.replace("const stock = random.shuffle([...PACK]);", dealt);
    assert_ne!(rigged, text);
    let service = Service::with_script(&rigged).await;
    let players @ [ada, ben] = &service.players().await;
    let mut worlds = Vec::new();
    for seed in [1, 2] {
        let matchup = Matchup::seeded(custom("crazy-eights"), players, Some(seed)).await;
        let (id, start) = (&matchup.id, matchup.game().await.sequence);
        ada.call(position(id, 0, &["2C"])).await.refused(ErrorReason::WrongStatus);
        let analysis = ada.call(position(id, 0, &[])).await.unwrap();
        matchup.play(&["2C"]).await;
        ben.call(position(id, start, &[])).await.refused(ErrorReason::NotYourSeat);
        let hidden = view_of(&ben.resign(id).await.unwrap())["hand"].take();
        let mut reviewed = review(ben, id).await.unwrap();
        worlds.push((hidden, analysis, reviewed.remove(0)));
    }
    let [one, other] = &worlds[..] else { unreachable!() };
    assert_ne!(one.0, other.0);
    assert_eq!((&one.1, &one.2), (&other.1, &other.2));
    assert_eq!((one.1.moves.len(), one.2.played.as_ref().unwrap().text.as_str()), (5, "2C"));
}

#[tokio::test]
async fn a_line_draws_chance_only_once_the_game_is_over() {
    let dice =
        "play(state, seat, move, random) { state.sum += move === 1 ? 10 : 10 + random.int(6); }";
    let service = Service::with_script(&counting(dice)).await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    let id = &matchup.id;
    assert_eq!(ada.call(position(id, 0, &["1"])).await.unwrap().moves, []);
    ada.call(position(id, 0, &["2"])).await.refused(ErrorReason::WrongStatus).saying("chance");
    ada.resign(id).await.unwrap();
    ada.call(position(id, 0, &["2"])).await.unwrap();
}

#[tokio::test]
async fn a_game_that_cannot_be_searched_says_why_and_broken_rules_fail_only_the_call() {
    let broken = "open: false, view: () => ({}), guess() { throw new Error('the secret'); }";
    for (parts, reason, words) in [
        ("moves: undefined", ErrorReason::NotAllowed, "`moves`"),
        ("open: false, view: () => ({})", ErrorReason::NotAllowed, "`guess`"),
        (broken, ErrorReason::RulesFailed, "rules"),
    ] {
        let service = Service::with_script(&counting(parts)).await;
        let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
        matchup.play(&["1"]).await;
        ada.resign(&matchup.id).await.unwrap();
        ada.call(position(&matchup.id, 0, &[])).await.refused(reason).saying(words);
        let refusal = review(&ada, &matchup.id).await.refused(reason);
        assert!(!refusal.message.contains("the secret"), "{refusal:?}");
    }
}

#[tokio::test]
async fn forced_moves_do_not_raise_the_accuracy() {
    // Only the first move is a choice, and it decides the game.
    let parts = "toMove: (state) => (state.sum < 4 ? [0] : []),
        moves: (state) => (state.sum === 0 ? [1, 3] : [1]),
        play(state, seat, move) { state.points[move === 3 ? 0 : 1] += state.sum === 0 ? 1 : 0; state.sum += move; }";
    let service = Service::with_script(&counting(parts)).await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    matchup.play(&["1"; 4]).await;
    let mut reviewed = review(&ada, &matchup.id).await.unwrap();
    let summary = reviewed.pop().unwrap().summaries.remove(0);
    assert_eq!((reviewed.len(), summary.blunders, summary.accuracy), (4, 1, 0.0));
}

#[tokio::test]
async fn a_game_that_is_lost_by_force_is_worth_nothing() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("connect-four"), 0).await;
    // Seat 0 has three in the bottom row, with both ends free.
    let lost = ada.call(position(&matchup.id, 0, &["3", "3", "4", "4", "5"])).await.unwrap();
    assert!(!lost.uncertain && lost.moves.iter().all(|it| it.value == 0.0), "{lost:?}");
    let won = ada.call(position(&matchup.id, 0, &["3", "3", "4", "4"])).await.unwrap();
    assert_eq!((won.uncertain, won.moves[0].value, won.moves[1].value), (false, 1.0, 1.0));
}

#[tokio::test]
async fn with_slow_rules_only_what_is_proved_gets_a_verdict() {
    let service = Service::with_script(&counting(&slow("before === 7 && move === 29"))).await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    assert!(ada.call(position(&matchup.id, 0, &[])).await.unwrap().uncertain);
    matchup.play(&["1", "2", "7", "29"]).await;
    let mut reviewed = review(&ada, &matchup.id).await.unwrap();
    let summaries = reviewed.pop().unwrap().summaries;
    let verdicts = Vec::from_iter(reviewed.iter().map(|it| it.verdict()));
    assert_eq!(
        verdicts,
        [Verdict::Uncertain, Verdict::Uncertain, Verdict::Uncertain, Verdict::Good]
    );
    let values = [2, 3].map(|at| reviewed[at].played.as_ref().unwrap().value);
    assert_eq!(values, [0.0, 1.0]);
    assert_eq!((summaries[0].judged_moves, summaries[1].judged_moves), (0, 1));
}

#[tokio::test]
async fn a_review_of_a_co_operative_game_goes_by_the_score() {
    // Points that are there from the start make no loss look smaller.
    let parts = ADDING.replace("< 8", "< 4").replace("sum + it, 0", "sum + it, 100");
    let service = Service::with_script(&counting(&parts)).await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    matchup.play(&["3", "0", "3", "0"]).await;
    let mut reviewed = review(&ada, &matchup.id).await.unwrap();
    let summaries = reviewed.pop().unwrap().summaries;
    assert!(reviewed.iter().all(|it| it.best.as_ref().unwrap().text == "3"), "{reviewed:?}");
    let told = Vec::from_iter(summaries.iter().map(|it| (it.accuracy, it.judged_moves)));
    assert_eq!(told, [(100.0, 2), (0.0, 2)]);
}

/// Seat 0 moves once: 1 is a draw, and `parts` say what follows 2. Returns the move of a bot, and
/// the value of 2.
async fn offered_a_draw(parts: &str) -> (String, f64) {
    let parts = format!(
        "toMove: ({{ sum }}) => ({{ 0: [0], 2: [1] }})[sum] ?? [],
        moves: (state, seat) => (seat === 0 ? [1, 2] : [1]),
        play(state, seat, move) {{ state.sum += move; if (seat === 1) state.points = [1, 0]; }},
        {parts}"
    );
    let service = Service::with_script(&counting(&parts)).await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    let hint = SuggestMoveRequest { game_id: matchup.id.clone(), ..default() };
    let hint = ada.call(SuggestMoveRequest { level: BotLevel::Casual.into(), ..hint }).await;
    let moves = ada.call(position(&matchup.id, 0, &[])).await.unwrap().moves;
    (hint.unwrap().text, moves.iter().find(|it| it.text == "2").unwrap().value)
}

#[tokio::test]
async fn a_loss_in_one_is_seen_across_chance_an_optional_move_and_a_wait() {
    assert_eq!(offered_a_draw("").await, ("2".into(), 1.0));
    for drawer in [0, 1] {
        let needle = format!(
            "moves: (state, seat) => (seat === 0 ? [1, 2] : Array.from({{ length: 3000 }}, (_, at) => at + 1)),
            play(state, seat, move, random) {{
                state.sum += move;
                if (seat === {drawer}) state.card = random.int(2);
                if (seat === 1) state.points = move === 1777 ? [0, 1] : [1, 0];
            }}"
        );
        assert_eq!(offered_a_draw(&needle).await, ("1".into(), 0.001), "{drawer}");
    }
    let phase = "phase: ({ sum }) => (sum === 2 ? { name: 'answer', seconds: 5 } : null)";
    let waits = format!("{phase}, timeout(state) {{ state.sum = 9; state.points = [0, 1]; }}");
    assert_eq!(offered_a_draw(&waits).await, ("1".into(), 0.0));
    let counters = format!(
        "{phase}, timeout(state) {{ state.sum = 9; state.points = [1, 0]; }},
        toMove: ({{ sum }}) => (sum === 0 ? [0] : []), mayMove: ({{ sum }}) => (sum === 2 ? [1] : []),
        play(state, seat, move) {{ state.sum += move; state.points[1] = seat; }}"
    );
    assert_eq!(offered_a_draw(&counters).await, ("1".into(), 0.0));
}

#[tokio::test]
async fn a_likely_win_is_neither_shown_as_proved_nor_preferred_to_a_sure_one() {
    for gamble in [1, 2] {
        let parts = format!(
            "play(state, seat, move, random) {{
                state.sum = 10;
                state.points[move === {gamble} && random.int(1e6) === 0 ? 1 : 0] = 1;
            }}"
        );
        let value = if gamble == 2 { 0.999 } else { 1.0 };
        assert_eq!(offered_a_draw(&parts).await, ((3 - gamble).to_string(), value));
    }
}

#[tokio::test]
async fn between_equal_scores_those_who_play_together_go_for_the_win() {
    for wins in [1, 2] {
        let parts = format!(
            "cooperative: true, play(state, seat, move) {{ state.sum = 10 + move; }},
            winners: ({{ sum }}) => (sum === 10 + {wins} ? [0, 1] : [])"
        );
        assert_eq!(offered_a_draw(&parts).await, (wins.to_string(), f64::from(wins - 1)));
    }
}

#[tokio::test]
async fn a_move_is_not_blamed_for_points_that_no_playout_kept() {
    // The move 1 banks 10. The move 2 has 40 for a long while, and then nothing.
    let parts = "cooperative: true, setup: () => ({ made: [] }),
        toMove: ({ made }) => (made[0] === 1 || made.length === 30 ? [] : [made.length % 2]),
        play(state, seat, move) { state.made.push(move); },
        scores: ({ made }) => Array(2).fill(made[0] === 1 ? 10 : made.length % 30 ? 40 : 0)";
    let service = Service::with_script(&counting(parts)).await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    matchup.play(&["1"]).await;
    assert_eq!(review(&ada, &matchup.id).await.unwrap()[0].verdict(), Verdict::Uncertain);
}
