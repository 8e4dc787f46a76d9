//! Rules with a bug cost nobody a game, and the mended ones reach it.

use crate::harness::*;

const WEEK: u64 = 7 * 24 * 3600;
const NO_MOVES: &str = "moves: (state) => (state.sum === 1 ? [] : [1, 2])";
const MENDED: &str =
    "upgrade(state) { if (state.sum === 2) throw new Error('no'); state.sum += 4; }";

async fn load(service: &mut Service, parts: &str) {
    let game = script(&counting(parts));
    service.restart_with(move |config| config.games = vec![game.clone()]).await;
}

/// A game whose time has run out after one move.
async fn stuck(parts: &str) -> (Service, Matchup) {
    let service = Service::with_script(&counting(parts)).await;
    let (matchup, _) = service.matchup::<2>(rated(custom("count"))).await;
    matchup.play(&["1"]).await;
    service.clock.advance(60);
    assert_eq!(matchup.game().await.paused_until, service.clock.after(WEEK), "{parts}");
    (service, matchup)
}

#[tokio::test]
async fn a_stuck_game_waits_a_week_and_is_then_aborted_unrated() {
    for parts in [
        NO_MOVES,
        "moves(state) { if (state.sum) throw new Error('bug'); return [1]; }",
        "play(state, seat, move) { if (state.sum) throw new Error('bug'); count.play(state, seat, move); }",
        "phase: () => ({ name: 'for ever', seconds: 60 }), timeout() {}",
    ] {
        let (mut service, matchup) = stuck(parts).await;
        let resume = matchup.players[0].propose(&matchup.id, proposal::Kind::Resume);
        resume.await.refused(ErrorReason::ProposalUnavailable);
        service.clock.advance(WEEK);
        let end =
            matchup.players[0].watch(&matchup.id, 0).await.unwrap().finish().await.outcome.unwrap();
        assert_eq!((end.reason(), end.rating_changes.len()), (Reason::Aborted, 0));
        service.assert_is_whole(&matchup).await;
    }
}

#[tokio::test]
async fn a_seat_with_one_move_that_works_still_forfeits() {
    let parts = "play(state, seat, move) { if (move === 1) throw new Error('bug'); }";
    let service = Service::with_script(&counting(parts)).await;
    let (matchup, _) = service.matchup::<2>(timed(per_move(60), custom("count"))).await;
    service.clock.advance(60);
    assert_eq!(ending(&matchup.game().await), (Reason::Timeout, vec![1]));
}

#[tokio::test]
async fn an_upgrade_resumes_a_stuck_game_with_a_whole_turn_and_replays_show_both_versions() {
    let (mut service, matchup) = stuck(NO_MOVES).await;
    let before = matchup.game().await;
    load(&mut service, MENDED).await;
    for upgraded in [1, 0] {
        let reply = service.operator.upgrade("count", &[]).await.unwrap();
        assert_eq!(reply, UpgradeGamesResponse { upgraded, failed_game_ids: vec![] });
    }
    let game = matchup.game().await;
    let deadline = game.seats[game.seats_to_move[0] as usize].deadline;
    assert_eq!((game.paused_until, deadline), (None, service.clock.after(60)));
    assert_eq!(view_of(&matchup.play(&["1"]).await)["sum"], 6);
    assert!(story(&matchup.log().await).ends_with("Paused RulesChanged Custom Resumed Custom"));

    service.restart().await;
    let then = matchup.players[0].get_at(&matchup.id, before.sequence, None).await.unwrap();
    assert_eq!((version_of(&then), &then.state), (version_of(&before), &before.state));
    assert_ne!(version_of(&then), version_of(&game));
    service.assert_is_whole(&matchup).await;
}

#[tokio::test]
async fn a_game_that_the_new_rules_cannot_take_stays_as_it_was() {
    let mut service = Service::with_script(&counting("")).await;
    let (players, operator) = (service.crowd(2).await, service.operator.clone());
    let start = || Matchup::start(custom("count"), &players);
    let (one, two, other) = (start().await, start().await, Matchup::start(duel(), &players).await);
    let before = two.play(&["2"]).await;
    for broken in [
        "toMove() { throw 1; }",
        "scores() { throw 1; }",
        "open: false, view() { throw 1; }",
        "seats: [3, 4]",
    ] {
        load(&mut service, broken).await;
        assert_eq!(
            operator.upgrade("count", &[]).await.unwrap().failed_game_ids,
            [&*two.id, &*one.id]
        );
    }
    load(&mut service, MENDED).await;
    operator.upgrade("other", &[]).await.refused(ErrorReason::UnknownRules);
    operator.upgrade("count", &[&one.id, &other.id]).await.invalid("game_ids[1]");
    operator.upgrade("count", &[one.id.as_str(); 1001]).await.invalid("game_ids");
    let reply = operator.upgrade("count", &[&one.id, &two.id]).await.unwrap();
    assert_eq!(reply, UpgradeGamesResponse { upgraded: 1, failed_game_ids: vec![two.id.clone()] });
    assert_eq!(two.game().await, before);
}

#[tokio::test]
async fn an_upgrade_rescues_a_game_whose_old_rules_are_gone() {
    let mut service = Service::with_script(&counting("")).await;
    let (matchup, _) = service.matchup::<2>(timed(per_move(60), custom("count"))).await;
    service.database.execute("DELETE FROM scripts").await;
    load(&mut service, MENDED).await;
    service.clock.advance(1000);
    matchup.players[0].get(&matchup.id).await.refused(ErrorReason::UnknownRules);
    assert_eq!(service.operator.upgrade("count", &[]).await.unwrap().upgraded, 1);
    assert_eq!(view_of(&matchup.play(&["1"]).await)["sum"], 5);
}

#[tokio::test]
async fn auto_move_finds_the_one_move_that_works() {
    let parts = "moves: () => Array.from({ length: 50 }, (_, move) => move), bot: () => 7,
        play(state, seat, move) { if (move !== 49) throw new Error('bug'); count.play(state, seat, 1); }";
    let service = Service::with_script(&counting(parts)).await;
    let clock = Clock { on_timeout: clock::OnTimeout::AutoMove.into(), ..per_move(60) };
    let (matchup, _) = service.matchup::<2>(timed(clock, custom("count"))).await;
    service.clock.advance(60);
    assert_eq!(matchup.game().await.seats_to_move, [1]);
}
