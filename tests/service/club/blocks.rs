use futures_util::future::join_all;

use crate::harness::*;

#[tokio::test]
async fn the_two_are_kept_apart_either_way_until_it_is_lifted() {
    let service = Service::start().await;
    let (played, [ada, pest]) = service.matchup(duel()).await;
    ada.resign(&played.id).await.unwrap();
    let invited = pest.create(duel(), &[me(), invite(&ada)]).await.unwrap().id;
    for _ in 0..2 {
        ada.block(&pest.id, true).await.unwrap();
    }
    assert_eq!(ending(&ada.get(&invited).await.unwrap()).0, Reason::Aborted);
    assert_eq!(ada.player("").await.unwrap().blocked_player_ids, std::slice::from_ref(&pest.id));
    for other in [&pest, &service.operator] {
        assert!(other.player(&ada.id).await.unwrap().blocked_player_ids.is_empty());
    }

    let cleo = service.anyone.sign_up("Cleo").await;
    for (one, other) in [(&ada, &pest), (&pest, &ada)] {
        let own = one.create(duel(), &[open(), open()]).await.unwrap().id;
        let shared = cleo.create(lagoon(), &[me(), open(), open()]).await.unwrap().id;
        one.join(&shared).await.unwrap();
        let refusals = [
            one.create(duel(), &[me(), invite(other)]).await.refused(ErrorReason::NotAllowed),
            one.rematch(&played.id).await.refused(ErrorReason::NotAllowed),
            one.found(CreateTournamentRequest {
                player_ids: vec![other.id.clone()],
                ..cup(tournament::Format::Swiss)
            })
            .await
            .refused(ErrorReason::NotAllowed),
            other.join(&own).await.refused(ErrorReason::NotAllowed),
            other.join(&shared).await.refused(ErrorReason::NotAllowed),
        ];
        assert!(refusals.iter().all(|it| !it.message.contains("block")));
    }
    let first = ada.find(seek(duel())).await.id;
    assert_ne!(pest.find(seek(duel())).await.id, first);
    assert_eq!(cleo.find(seek(duel())).await.id, first);
    let held =
        service.hold(cup(tournament::Format::RoundRobin), &[ada.clone(), pest.clone()]).await;
    assert_eq!(ada.get(&held.pairings[0].game_id).await.unwrap().status(), Status::Playing);

    ada.block(&pest.id, false).await.unwrap();
    pest.rematch(&played.id).await.unwrap();
}

#[tokio::test]
async fn only_the_blocker_misses_the_messages() {
    let service = Service::start().await;
    let (Matchup { id, .. }, [ada, pest, cleo]) = service.matchup(lagoon()).await;
    let mut chats = Vec::new();
    for reader in [&ada, &pest, &cleo] {
        chats.push(reader.chat(&id, 0).await.unwrap());
    }
    ada.block(&pest.id, true).await.unwrap();
    pest.say(&id, "boo").await.unwrap();
    ada.say(&id, "hm").await.unwrap();
    assert_eq!(
        [chats[0].said(1).await, chats[1].said(2).await, chats[2].said(2).await],
        ["hm", "boo hm", "boo hm"]
    );
}

#[tokio::test]
async fn blocks_have_a_limit_and_go_with_either_player() {
    let service = Service::start().await;
    let [ada, ben, cleo] = service.players().await;
    ada.block(&ada.id, true).await.invalid("player_id");
    ada.block(&"0".repeat(32), true).await.refused(ErrorReason::PlayerNotFound);
    ada.block(&ben.id, true).await.unwrap();
    ben.block(&cleo.id, true).await.unwrap();
    ben.erase("").await.unwrap();
    assert!(ada.player("").await.unwrap().blocked_player_ids.is_empty());
    succeeds(&mut verify(&service.database)).await;

    let many = "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)";
    service
        .database
        .execute(&format!("{many} INSERT INTO blocks SELECT '{}', 'p' || i FROM n", ada.id))
        .await;
    ada.block(&cleo.id, true).await.refused(ErrorReason::LimitReached).saying("1000");
    fails_saying(&mut verify(&service.database), "blocks by or of no player: 1000").await;
}

#[tokio::test]
async fn no_invitation_slips_past_a_block() {
    let service = Service::start().await;
    for _ in 0..8 {
        let [ada, pest] = service.players().await;
        let seats = [me(), invite(&ada)];
        let pester = async || {
            for _ in 0..4 {
                let _ = pest.create(duel(), &seats).await;
            }
        };
        let (blocked, _) =
            tokio::join!(ada.block(&pest.id, true), join_all((0..3).map(|_| pester())));
        blocked.unwrap();
        assert!(ada.inbox().await.1.is_empty());
    }
}

#[tokio::test]
async fn a_search_passes_over_only_so_many_of_a_blockers_games() {
    let service = Service::start().await;
    let [ada, pest, cleo] = service.players().await;
    ada.block(&pest.id, true).await.unwrap();
    for (limit, count, is_met) in [(1, 15, true), (2, 16, false)] {
        let settings = visible(Visibility::Public, timed(per_move(limit), duel()));
        for _ in 0..count {
            ada.create(settings.clone(), &[]).await.unwrap();
        }
        let behind = cleo.create(settings.clone(), &[]).await.unwrap().id;
        assert_eq!(pest.find(seek(settings)).await.id == behind, is_met);
    }
}
