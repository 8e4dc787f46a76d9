//! The bots that a custom game gets, and what they may know.

use crate::harness::*;

async fn hint(player: &Client, id: &str, level: BotLevel) -> Reply<String> {
    let request = SuggestMoveRequest { game_id: id.into(), level: level.into(), seat: None };
    Ok(player.call(request).await?.text)
}

async fn levels(service: &Service) -> Vec<BotLevel> {
    let games = service.anyone.call(ListCustomGamesRequest {}).await.unwrap().games;
    games[0].bot_levels().collect()
}

#[tokio::test]
async fn a_level_that_a_game_cannot_offer_is_refused_with_the_reason() {
    let auto = timed(
        Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(5) },
        custom("count"),
    );
    let service = Service::with_script(&counting("open: false, view: () => ({})")).await;
    assert_eq!(levels(&service).await, [BotLevel::Random]);
    let (matchup, [ada, _]) = service.seeded_matchup(auto.clone(), 0).await;
    let strong = ada.create(custom("count"), &[me(), bot(BotLevel::Strong)]).await;
    strong.invalid("seats[1].bot").saying("no `guess`");
    hint(&ada, &matchup.id, BotLevel::Casual).await.invalid("level");
    hint(&ada, &matchup.id, BotLevel::Unspecified).await.unwrap();
    service.clock.advance(6);
    assert_eq!(matchup.game().await.seats_to_move, [1]);

    let service = Service::with_script(&counting("moves: undefined")).await;
    assert_eq!(levels(&service).await, []);
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    ada.create(auto, &[]).await.invalid("on_timeout").saying("no `moves`");
    hint(&ada, &matchup.id, BotLevel::Unspecified).await.invalid("level");
}

#[tokio::test]
async fn a_games_own_bot_gets_the_view_and_the_level() {
    let parts = "open: false, moves: undefined, view: (state, seat) => ({ seat }),
        bot: (view, seat, level) => [view, level]";
    let service = Service::with_script(&counting(parts)).await;
    assert_eq!(levels(&service).await.len(), 4);
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    let expert = hint(&ada, &matchup.id, BotLevel::Expert).await.unwrap();
    assert_eq!(expert, r#"[{"seat":0},"expert"]"#);
}

#[tokio::test]
async fn the_search_takes_a_win_and_blocks_a_loss() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.seeded_matchup(custom("connect-four"), 0).await;
    matchup.play(&["1", "7", "1", "7", "1"]).await;
    assert_eq!(hint(&ben, &matchup.id, BotLevel::Strong).await.unwrap(), "1");
    matchup.play(&["6"]).await;
    assert_eq!(hint(&ada, &matchup.id, BotLevel::Casual).await.unwrap(), "1");
}

#[tokio::test]
async fn the_search_weighs_chance_and_does_not_peek_at_a_simultaneous_move() {
    let best = async |parts: &str, seed| {
        let service = Service::with_script(&counting(parts)).await;
        let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), seed).await;
        hint(&ada, &matchup.id, BotLevel::Casual).await.unwrap()
    };
    // The move 1 draws. The move 2 wins in so many of ten cases, and else loses.
    let gamble = |odds| {
        format!(
            "play(state, seat, move, random) {{
                state.sum = 10;
                if (move === 2) state.points[random.int(10) < {odds} ? 0 : 1] = 1;
            }}"
        )
    };
    assert_eq!((best(&gamble(2), 0).await, best(&gamble(8), 0).await), ("1".into(), "2".into()));
    // With this seed, the search's first tries of the gamble all lose.
    assert_eq!(best(&gamble(8), 110).await, "2");

    // Seat 0 hides in one of eight holes, or takes a draw. Only a seeker who peeks always finds it.
    let hide = "moves: (state, seat) => [1, 2, 3, 4, 5, 6, 7, 8, ...(seat ? [] : [9])],
        toMove: ({ points }) => [0, 1].filter((seat) => !points[seat]),
        play(state, seat, move) { state.points[seat] = move; },
        scores: ({ points: [hole, sought] }) => (hole === 9 ? [0, 0] : hole === sought ? [0, 1] : [1, 0])";
    assert_ne!(best(hide, 0).await, "9");
}

#[tokio::test]
async fn a_search_gets_only_guessed_states() {
    // The true state makes the move 1 win, and every guess the move 2.
    let service = Service::with_script(&counting(
        "open: false, view: (state) => ({ sum: state.sum }),
        setup: (start) => ({ ...count.setup(start), wins: 1 }),
        guess: (view) => ({ ...count.setup({ seats: 2, first: 0 }), wins: 2 }),
        play(state, seat, move) { state.sum = 10; state.points[move === state.wins ? 0 : 1] = 1; }",
    ))
    .await;
    let (matchup, [ada, _]) = service.seeded_matchup(custom("count"), 0).await;
    assert_eq!(hint(&ada, &matchup.id, BotLevel::Casual).await.unwrap(), "2");
}

#[tokio::test]
async fn eight_bots_finish_a_game_of_dice() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let mut seats = vec![bot(BotLevel::Random); 8];
    seats[7] = bot(BotLevel::Casual);
    let request =
        CreateGameRequest { settings: Some(custom("pig")), seats, seed: Some(1), ..default() };
    let id = ada.call(request).await.unwrap().game.unwrap().id;
    assert_eq!(ending(&ada.watch(&id, 0).await.unwrap().finish().await).0, Reason::Completed);
}

/// The first move of seat 0, among so many seats.
async fn first_move<const SEATS: usize>(parts: &str, level: BotLevel) -> String {
    let service = Service::with_script(&counting(parts)).await;
    let (matchup, players) = service.seeded_matchup::<SEATS>(custom("count"), 0).await;
    hint(&players[0], &matchup.id, level).await.unwrap()
}

/// Parts with 40 moves, each of which costs a tenth of CASUAL's search. The game ends when `wins`
/// holds of a seat's move and the one before, and else goes on for longer than any playout.
pub fn slow(wins: &str) -> String {
    format!(
        "moves: () => Array.from({{ length: 40 }}, (_, at) => at + 1),
        toMove: ({{ turn, points }}) => (points.includes(1) ? [] : [turn]),
        play(state, seat, move) {{
            for (let step = 0; step < 10000; step++);
            const before = state.sum;
            if ({wins}) state.points[seat] = 1;
            [state.sum, state.turn] = [move, 1 - seat];
        }}"
    )
}

#[tokio::test]
async fn with_slow_rules_a_bot_still_takes_a_win_in_one_and_avoids_a_loss_in_one() {
    let win = slow("before === 0 && move === 29");
    assert_eq!(first_move::<2>(&win, BotLevel::Casual).await, "29");
    let secret = format!("{win}, open: false, view: (state) => state, guess: (view) => view");
    assert_eq!(first_move::<2>(&secret, BotLevel::Casual).await, "29");
    let threat = slow("seat === 1 && before !== 17 && move === 33");
    assert_eq!(first_move::<2>(&threat, BotLevel::Casual).await, "17");
}

#[tokio::test]
async fn a_bot_plays_for_its_team_and_for_the_winners_and_not_for_its_score() {
    // The move 1 gives seat 0 the second best score, and the move 2 gives its partner the best.
    let play = "play(state, seat, move) { state.sum = 10; state.points = move === 1 ? [5, 9, 0] : [0, 1, 9]; }";
    let teams = format!("{play}, teams: () => [[0, 2], [1]]");
    assert_eq!(first_move::<3>(&teams, BotLevel::Casual).await, "2");
    let lowest = "play(state, seat, move) { state.sum = 10; state.points = [move, 3 - move]; },
        winners: ({ points }) => [points.indexOf(1)]";
    assert_eq!(first_move::<2>(lowest, BotLevel::Casual).await, "1");
    // Where nobody wins, that is still better than to lose.
    for draw in [1, 2] {
        let parts = format!(
            "play(state, seat, move) {{ state.sum = 10 + move; }},
            winners: ({{ sum }}) => (sum === 10 + {draw} ? [] : [1])"
        );
        assert_eq!(first_move::<2>(&parts, BotLevel::Casual).await, draw.to_string());
    }
}

#[tokio::test]
async fn a_search_waits_for_timeouts_and_passes_over_eliminated_seats() {
    // The move 1 leads until the timeout, which turns the scores round.
    let timed = "toMove: ({ sum }) => (sum === 0 ? [0] : []),
        phase: ({ sum }) => (sum === 1 ? { name: 'wait', seconds: 5 } : null),
        play(state, seat, move) { state.sum = 1; state.points[move - 1] = 1; },
        timeout(state) { state.sum = 2; state.points.reverse(); }";
    assert_eq!(first_move::<2>(timed, BotLevel::Casual).await, "2");
    let named = "toMove: ({ sum }) => (sum === 0 ? [0] : sum < 5 ? [1, 2] : []),
        eliminated: ({ sum }) => (sum > 0 ? [1] : []),
        play(state, seat, move) {
            if (seat === 1) throw new Error('seat 1 is out');
            if (state.sum++ === 0) state.points[move === 2 ? 0 : 2] = 1;
        }";
    assert_eq!(first_move::<3>(named, BotLevel::Casual).await, "2");
}

/// Eight moves, each of which adds 0 to 3 to a shared score. No two lines meet.
pub const ADDING: &str = "cooperative: true, moves: () => [0, 1, 2, 3],
    setup: () => ({ added: [] }),
    toMove: ({ added }) => (added.length < 8 ? [added.length % 2] : []),
    play(state, seat, move) { state.added.push(move); },
    scores: ({ added }) => Array(2).fill(added.reduce((sum, it) => sum + it, 0))";

#[tokio::test]
async fn bots_that_play_together_go_for_the_score() {
    let secret = format!("{ADDING}, open: false, view: (state) => state, guess: (view) => view");
    for (parts, level) in
        [(ADDING, BotLevel::Casual), (&secret, BotLevel::Casual), (ADDING, BotLevel::Strong)]
    {
        let service = Service::with_script(&counting(parts)).await;
        let players: [Client; 2] = service.players().await;
        for seed in 0..3 {
            let matchup = Matchup::seeded(custom("count"), &players, Some(seed)).await;
            let mut score = 0;
            for player in players.iter().cycle().take(8) {
                let added = hint(player, &matchup.id, level).await.unwrap();
                matchup.play(&[&added]).await;
                score += added.parse::<u32>().unwrap();
            }
            assert!(score >= 22, "{level:?} made {score} with seed {seed}");
        }
    }
}
