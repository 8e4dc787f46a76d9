//! AnalyzePosition and ReviewGame.

use futures_util::future::join_all;
use review_game_response::{Summary, Verdict};

use crate::harness::*;

pub fn position(id: &str, at_sequence: u32, line: &[&str]) -> AnalyzePositionRequest {
    let line = line.iter().flat_map(|text| text_move(id, text).r#move).collect();
    AnalyzePositionRequest { game_id: id.into(), at_sequence, line, ..default() }
}

fn told(moves: &[RatedMove]) -> Vec<(&str, f64)> {
    moves.iter().map(|rated| (rated.text.as_str(), rated.value)).collect()
}

pub async fn review(caller: &Client, id: &str) -> Reply<Vec<ReviewGameResponse>> {
    caller.call(ReviewGameRequest { game_id: id.into() }).await?.rest().await
}

/// Seat 0 hits in the corner, strays, and then sinks the sloop. The shots are events 6 to 10.
const DUEL: [&str; 7] = ["Sloop A1 h", "Sloop A1 h", "A1", "C3", "E5", "B2", "A2"];

#[tokio::test]
async fn a_review_judges_each_shot_by_its_odds_and_tells_luck_from_skill() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(duel()).await;
    matchup.play(&DUEL[..6]).await;
    review(&ada, &matchup.id).await.refused(ErrorReason::WrongStatus);
    let end = matchup.play(&DUEL[6..]).await;

    let mut moves = review(&service.anyone, &matchup.id).await.unwrap();
    let last = moves.pop().unwrap();
    let row = |it: &ReviewGameResponse| {
        let [played, best] = [&it.played, &it.best].map(|rated| rated.clone().unwrap());
        (it.sequence, it.seat, played.text, played.value, best.value, it.verdict())
    };
    // A sloop has 40 berths, of which 2 cover a corner and 4 an inner cell.
    let expected = [
        (6, 0, "A1".to_owned(), 0.05, 0.1, Verdict::Good),
        (7, 1, "C3".to_owned(), 0.1, 0.1, Verdict::Good),
        (8, 0, "E5".to_owned(), 0.0, 0.5, Verdict::Blunder),
        (9, 1, "B2".to_owned(), 0.111, 0.111, Verdict::Good),
        (10, 0, "A2".to_owned(), 0.5, 0.5, Verdict::Good),
    ];
    assert_eq!(Vec::from_iter(moves.iter().map(row)), expected);
    assert_eq!(moves[4].best, moves[4].played);
    assert_eq!(
        moves[0].played.as_ref().unwrap().r#move.clone().unwrap().kind,
        Some(fire(vec![cell(0, 0)]))
    );
    let summaries = vec![
        Summary { accuracy: 63.33, blunders: 1, luck: Some(1.45), judged_moves: 3, ..default() },
        Summary { accuracy: 100.0, luck: Some(-0.211), judged_moves: 2, ..default() },
    ];
    assert_eq!(last, ReviewGameResponse { summaries, ..default() });
    assert_eq!(matchup.game().await, end);
}

#[tokio::test]
async fn a_finished_game_is_analysed_at_any_event_and_along_any_line() {
    let service = Service::start().await;
    let (matchup, _) = service.matchup::<2>(duel()).await;
    let (id, end) = (&matchup.id, matchup.play(&DUEL).await.sequence);
    let analyze = async |request| service.anyone.call::<AnalyzePositionRequest>(request).await;

    let latest = analyze(position(id, 0, &[])).await.unwrap();
    assert_eq!((latest.seat, latest.moves.len()), (0, 5));
    assert_eq!(told(&latest.moves)[..3], [("A2", 0.5), ("B1", 0.5), ("A3", 0.0)]);
    for at in [9, 10, end] {
        assert_eq!(analyze(position(id, at, &[])).await.unwrap(), latest);
    }
    assert_eq!(analyze(position(id, 5, &DUEL[2..6])).await.unwrap(), latest);
    let all = AnalyzePositionRequest { max_moves: u32::MAX, ..position(id, 6, &[]) };
    let all = analyze(all).await.unwrap();
    assert_eq!((all.seat, all.moves.len()), (1, 25));
    assert_eq!(analyze(position(id, 0, &["A2"])).await.unwrap().moves, []);

    // Both seats are to place their fleets.
    analyze(position(id, 3, &[])).await.invalid("seat");
    let by = |seat, request| AnalyzePositionRequest { seat: Some(seat), ..request };
    let placing = analyze(by(1, position(id, 3, &[]))).await.unwrap();
    assert_eq!(placing, AnalyzePositionResponse { seat: 1, moves: Vec::new(), uncertain: false });
    assert_eq!(analyze(by(0, position(id, 3, &DUEL[..6]))).await.unwrap(), latest);

    analyze(by(1, position(id, 0, &[]))).await.refused(ErrorReason::NotYourTurn);
    analyze(by(2, position(id, 0, &[]))).await.invalid("seat");
    analyze(position(id, 1, &[])).await.invalid("at_sequence");
    analyze(position(id, end + 1, &[])).await.refused(ErrorReason::SequenceOutOfRange);
    analyze(position(id, 0, &["B1", "C3"]))
        .await
        .refused(ErrorReason::IllegalMove)
        .saying("line[1]");
    analyze(position(id, 0, &["A2", "D4"])).await.refused(ErrorReason::IllegalMove).saying("ended");
    analyze(position(id, 0, &["B1"; 201])).await.invalid("line");
    analyze(position(id, 0, &[&"B".repeat(5000)])).await.invalid("line[0].text");
}

#[tokio::test]
async fn neither_the_hidden_fleet_nor_the_coming_deal_nor_the_id_changes_a_value() {
    let service = Service::start().await;
    let players = service.crowd(2).await;
    let values = async |settings, seed, moves: &[&str]| {
        let matchup = Matchup::seeded(settings, &players, Some(seed)).await;
        matchup.play(moves).await;
        let request = AnalyzePositionRequest { max_moves: 1000, ..position(&matchup.id, 0, &[]) };
        let running = players[0].call(request.clone()).await.unwrap();
        players[1].resign(&matchup.id).await.unwrap();
        assert_eq!(service.anyone.call(request).await.unwrap(), running);
        assert!(running.moves.len() > 40);
        running
    };
    let other = "Carrier F3 v, Battleship F5 v, Cruiser A7 v, Submarine J6 h, Destroyer E1 h";
    assert_eq!(
        values(classic(), 1, &[FLEET, FLEET, "E1", "A1"]).await,
        values(classic(), 2, &[FLEET, other, "E1", "A1"]).await
    );

    let mut deals = Vec::new();
    for seed in [1, 2] {
        let game = Matchup::seeded(lagoon(), &players, Some(seed)).await.game().await;
        deals.push(Deal { items: lagoon_state(&game).items.clone() });
    }
    let dealt = |second: usize| {
        let deals = vec![deals[0].clone(), deals[second].clone()];
        blue_lagoon(BlueLagoonRules { deals, ..default() })
    };
    assert_eq!(values(dealt(0), 1, &WATER[..2]).await, values(dealt(1), 2, &WATER[..2]).await);
}

#[tokio::test]
async fn a_running_game_is_analysed_only_for_who_may_have_a_hint_and_tells_no_secret() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(duel()).await;
    let id = &matchup.id;
    assert_eq!(ben.call(position(id, 0, &[])).await.unwrap().seat, 1);
    matchup.play(&DUEL[..4]).await;
    assert_eq!(told(&ada.call(position(id, 0, &[])).await.unwrap().moves)[0], ("A2", 0.5));
    assert_eq!(ada.call(position(id, 5, &[])).await.unwrap().moves[0].value, 0.1);
    ada.call(position(id, 6, &[])).await.refused(ErrorReason::NotYourSeat);
    ben.call(position(id, 0, &[])).await.refused(ErrorReason::NotYourTurn);
    for line in ["A2", "B1", "nonsense"] {
        ada.call(position(id, 0, &[line])).await.refused(ErrorReason::WrongStatus);
    }

    let (matchup, [ada, ben]) = service.matchup(rated(lagoon())).await;
    let [cleo] = service.players().await;
    let then = matchup.play(&WATER[..1]).await.sequence - 1;
    for (caller, reason) in [
        (&ada, ErrorReason::NotAllowed),
        (&ben, ErrorReason::NotAllowed),
        (&cleo, ErrorReason::NotYourSeat),
        (&service.operator, ErrorReason::NotAllowed),
        (&service.anyone, ErrorReason::InvalidToken),
    ] {
        for (at, line) in [(0, &[][..]), (then, &[]), (then, &WATER[..1])] {
            caller.call(position(&matchup.id, at, line)).await.refused(reason);
        }
        review(caller, &matchup.id).await.refused(ErrorReason::WrongStatus);
    }
}

#[tokio::test]
async fn a_line_ends_a_phase_only_once_the_game_is_over() {
    let service = Service::start().await;
    let players = service.crowd(2).await;
    let matchup = Matchup::seeded(lagoon(), &players, Some(1)).await;
    let is_settling = |game: &Game| lagoon_state(game).phase() == LagoonPhase::Settlement;
    let now = matchup.play_until(1, is_settling).await;
    // The last move of exploration is followed by its score and the next deal.
    let before = players[0].get_at(&matchup.id, now.sequence - 3, None).await.unwrap();
    let line = Vec::from_iter(matchup.random_move(&before, 1).r#move);
    let request = AnalyzePositionRequest { line, ..position(&matchup.id, before.sequence, &[]) };
    let mover = &players[now.seats_to_move[0] as usize];
    mover.call(request.clone()).await.refused(ErrorReason::WrongStatus).saying("ends a phase");

    let line = Vec::from_iter(matchup.random_move(&now, 1).r#move);
    let tried = mover.call(AnalyzePositionRequest { line, ..position(&matchup.id, 0, &[]) }).await;
    assert_eq!(tried.unwrap().seat, 1 - now.seats_to_move[0]);
    let present = mover.call(position(&matchup.id, 0, &[])).await.unwrap();
    assert_eq!(mover.resign(&matchup.id).await.unwrap().sequence, now.sequence + 2);
    assert_eq!(mover.call(request).await.unwrap(), present);
}

#[tokio::test]
async fn a_review_skips_moves_that_were_taken_back_and_covers_those_that_a_fork_inherits() {
    let service = Service::start().await;
    let (matchup, [ada, ben]) = service.matchup(lagoon()).await;
    matchup.play(&WATER[..2]).await;
    let offered = ben.propose(&matchup.id, proposal::Kind::Takeback).await.unwrap();
    ada.answer(&offered, true).await.unwrap();
    matchup.play(&WATER[2..3]).await;
    let fork = ada.fork(&matchup.id, 0).await.unwrap().id;
    ada.resign(&matchup.id).await.unwrap();
    ada.call(ResignRequest { game_id: fork.clone(), seat: Some(0), ..default() }).await.unwrap();

    let (parents, forks) =
        (review(&ada, &matchup.id).await.unwrap(), review(&ada, &fork).await.unwrap());
    let played =
        Vec::from_iter(parents.iter().flat_map(|it| &it.played).map(|it| it.text.as_str()));
    assert_eq!(played, ["settler 0,4", "settler 1,5"]);
    assert_eq!((&parents[2], parents[2].summaries[0].luck), (&forks[2], None));
    assert_eq!((&parents[1].played, &parents[1].best), (&forks[1].played, &forks[1].best));
    let before = ada.call(position(&fork, forks[1].sequence - 1, &[])).await.unwrap();
    assert_eq!((before.seat, before.moves.first()), (1, forks[1].best.as_ref()));
}

#[tokio::test]
async fn reviews_count_against_the_hint_quota_of_the_player_or_the_address_until_they_are_left() {
    let service = Service::start_with(|config| config.quotas.hints_per_player = 1).await;
    let (long, [ada, ben]) = service.matchup(classic()).await;
    long.play_out(1).await;
    let short = Matchup::start(duel(), &[ada.clone(), ben.clone()]).await;
    short.play(&DUEL).await;

    for (caller, who) in [(&ada, "you are"), (&service.anyone, "your address is")] {
        let mut open = caller.call(ReviewGameRequest { game_id: long.id.clone() }).await.unwrap();
        assert_eq!(open.next().await.sequence, 6);
        let [again, other] = [caller, &ben].map(|it| it.call(position(&short.id, 0, &[])));
        let mut replies = join_all([again, other]).await;
        replies.pop().unwrap().unwrap();
        replies.pop().unwrap().refused(ErrorReason::LimitReached).saying(who).saying("limit of 1");
        drop(open);
        eventually("the quota", async || review(caller, &short.id).await.is_ok()).await;
        review(caller, &short.id).await.unwrap();
    }
}
