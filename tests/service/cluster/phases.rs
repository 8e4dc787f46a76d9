//! Two servers share a game with a secret timed phase, an undo, a pause and an upgrade.

use super::pair;
use crate::harness::*;

/// At night only seat 1 moves. Each timeout adds to `dawns`.
const NIGHT: &str = "open: false,
    view: ({ sum, dawns }, seat) => ({ dawns, sum: seat === 1 ? sum : null }),
    setup: (start) => ({ ...count.setup(start), dawns: 0 }),
    phase: ({ dawns }) => (dawns ? null : { name: 'night', seconds: 30, secret: true }),
    toMove: ({ dawns }) => [dawns ? 0 : 1],
    undoable: () => true,
    timeout(state, seats, random, say) { state.dawns++; say('Dawn.'); }";

async fn load(service: &mut Service, parts: &str) {
    let (game, clock) = (script(&counting(parts)), service.clock.clone());
    let configure = move |config: &mut tidelog::Config| {
        (config.games, config.clock) = (vec![game.clone()], clock.clone());
    };
    service.restart_with(configure).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_secret_phase_is_undone_paused_and_upgraded_on_two_servers_and_times_out_once() {
    let (mut a, mut b) = pair().await;
    b.clock = a.clock.clone();
    load(&mut a, NIGHT).await;
    load(&mut b, NIGHT).await;
    let (matchup, [ada, ben]) = a.matchup(custom("count")).await;
    let (id, ada_on_b, ben_on_b) = (&matchup.id, ada.via(&b.anyone), ben.via(&b.anyone));

    ben.play(id, "1").await.unwrap();
    ben_on_b.play(id, "2").await.unwrap();
    assert_eq!(view_of(&ben.undo(id).await.unwrap())["sum"], 1);
    assert!(custom_state(&ben_on_b.get(id).await.unwrap()).can_undo);

    a.clock.advance(10);
    b.operator.pause(id, 100).await.unwrap();
    a.clock.advance(60);
    // Only the second server is given the new version, which the first must fetch.
    load(&mut b, &format!("{NIGHT}, upgrade(state) {{ state.sum += 4; }}")).await;
    assert_eq!(b.operator.upgrade("count", &[]).await.unwrap().upgraded, 1);
    let game = ben.get(id).await.unwrap();
    assert_eq!((view_of(&game)["sum"].clone(), game.paused_until), (json!(5), a.clock.after(40)));
    ben.undo(id).await.refused(ErrorReason::ProposalUnavailable);
    let resumed = a.operator.pause(id, 0).await.unwrap();
    assert_eq!(custom_state(&resumed).phase_deadline, a.clock.after(20));

    let mut watchers = Vec::new();
    for ada in [&ada, &ada_on_b] {
        assert!(ada.get(id).await.unwrap().seats_to_move.is_empty());
        let log = ada.log(id).await.unwrap();
        let night = log.iter().skip_while(|it| !matches!(it.kind, Some(event::Kind::Custom(_))));
        assert!(night.into_iter().all(|it| it.seat.is_none() && it.seats_to_move.is_empty()));
        watchers.push(ada.watch(id, resumed.sequence).await.unwrap());
    }
    // Nobody calls, so it is the two servers' timers that race.
    a.clock.advance(20);
    for watcher in &mut watchers {
        let event = watcher.next().await.event.unwrap();
        assert_eq!(custom_event(&event).cause(), custom_event::Cause::PhaseTimeout);
    }
    ada_on_b.play(id, "1").await.unwrap();
    assert_eq!(view_of(&matchup.play(&["1"]).await)["dawns"], 1);
    let told = "TakenBack Paused RulesChanged Custom Resumed Custom Custom Custom";
    assert!(story(&matchup.log().await).ends_with(told), "{}", story(&matchup.log().await));
    succeeds(&mut verify(&a.database)).await;
}
