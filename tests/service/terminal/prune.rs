//! `tidelog prune`.

use super::{
    bulk::{beside, short_game},
    *,
};

const YEAR: u64 = 365 * 24 * 3600;

#[tokio::test]
async fn old_games_are_erased_beside_a_running_server_which_forgets_them_at_once() {
    let (service, desk) = (Service::start().await, Desk::new());
    let players: [_; 2] = service.players().await;
    let ada = &players[0];
    service.clock.step_back(10 * YEAR);
    let old = short_game(&players, visible(Visibility::Private, duel())).await;
    let (running, long) =
        (Matchup::start(duel(), &players).await, Matchup::start(duel(), &players).await);
    service.clock.advance(100 * YEAR);
    ada.resign(&long.id).await.unwrap();

    let dry = beside(&service, &desk, "prune --finished-before 90days --dry-run").await;
    assert!(dry.stdout.starts_with("would erase 1 game that finished before "), "{dry:?}");
    let other = beside(&service, &desk, "prune --finished-before 90days --kind salvo").await;
    assert!(other.stdout.starts_with("erased 0 games"), "{other:?}");
    ada.get(&old).await.unwrap();

    let ran = beside(&service, &desk, "prune --finished-before 90days").await;
    assert!(ran.code == Some(0) && ran.stdout.starts_with("erased 1 game "), "{ran:?}");
    ada.get(&old).await.refused(ErrorReason::GameNotFound);
    ada.rematch(&old).await.refused(ErrorReason::GameNotFound);
    assert_eq!(ada.list(default()).await.unwrap(), [long.id, running.id.clone()]);
    running.play_out(1).await;
    assert!(succeeds(&mut verify(&service.database)).await.contains("2 games verified"));
}

#[tokio::test]
async fn on_sqlite_a_finished_game_is_read_from_memory_before_a_prune_and_after_it() {
    let (service, desk) = (Service::start_on(Database::sqlite(), |_| ()).await, Desk::new());
    let players: [_; 2] = service.players().await;
    let id = short_game(&players, duel()).await;
    for _ in 0..2 {
        let game = players[0].get(&id).await.unwrap();
        // Any query about the game would fail.
        service.database.execute("ALTER TABLE games RENAME TO mislaid").await;
        assert_eq!(players[0].get(&id).await.unwrap(), game);
        service.database.execute("ALTER TABLE mislaid RENAME TO games").await;
        let ran = beside(&service, &desk, "prune --finished-before 2000-01-01").await;
        assert!(ran.stdout.starts_with("erased 0 games"), "{ran:?}");
    }
}

#[tokio::test]
async fn through_a_server_only_the_operator_prunes() {
    let service = Service::start().await;
    let players: [_; 2] = service.players().await;
    let id = short_game(&players, visible(Visibility::Public, duel())).await;
    let desk = Desk::calling(&service.address);
    let token = |caller: &Client| format!(" --token {}", caller.token.as_ref().unwrap());
    for flags in ["", " --dry-run", &token(&players[0])] {
        let complaint =
            desk.complaint(&format!("prune --finished-before 2100-01-01{flags}"), "").await;
        assert!(complaint.contains("only the operator"), "{complaint}");
    }
    for (second, erased) in [(0, "0 games"), (1, "1 game")] {
        players[0].get(&id).await.unwrap();
        let cutoff = format!("2027-01-15T08:00:0{second}Z");
        let line = format!("prune --finished-before {cutoff}{}", token(&service.operator));
        let said = desk.run(&line, "").await.stdout;
        assert_eq!(said, format!("erased {erased} that finished before {cutoff}\n"));
    }
    players[0].get(&id).await.refused(ErrorReason::GameNotFound);
}

#[tokio::test]
async fn a_mistake_prunes_and_creates_nothing() {
    let desk = Desk::new();
    assert!(desk.complaint("prune --finished-before 1day", "").await.contains("does not exist"));
    for line in ["prune", "prune --finished-before 90", "prune --finished-before 2026-02-30"] {
        assert_eq!(desk.run(line, "").await.code, Some(2), "{line}");
    }
    assert_eq!(std::fs::read_dir(&desk.folder).unwrap().count(), 0);
}
