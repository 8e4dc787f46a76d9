//! Each fixed limit lets its last value through, and names itself when it refuses the next.

use std::{collections::BTreeMap, fs};

use crate::harness::*;

const MAX_EVENTS: u32 = 5000;

#[tokio::test]
async fn a_request_may_hold_a_megabyte() {
    let service = Service::start().await;
    let named = |bytes| CreatePlayerRequest { name: "a".repeat(bytes), ..default() };
    // The name's tag and length take four bytes.
    service.anyone.call(named((1 << 20) - 4)).await.invalid("name");
    let refusal = service.anyone.call(named((1 << 20) - 3)).await;
    refusal.refused(ErrorReason::LimitReached).saying("limit of 1048576 bytes");
    service.anyone.call(named(1)).await.unwrap();
}

#[tokio::test]
async fn names_and_ages() {
    let service = Service::start().await;
    let sign_up = |letters, age| {
        service.anyone.call(CreatePlayerRequest {
            name: "é".repeat(letters),
            age: Some(age),
            ..default()
        })
    };
    sign_up(64, 150).await.unwrap();
    sign_up(65, 150).await.invalid("name").saying("limit of 64 characters");
    sign_up(64, 151).await.invalid("age").saying("limit of 150 years");
}

#[tokio::test]
async fn text_moves_and_request_ids() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(classic()).await;
    let send = |text_bytes, id_bytes| {
        let request = text_move(&matchup.id, &format!("{:text_bytes$}", "auto"));
        ada.call(MakeMoveRequest { request_id: "r".repeat(id_bytes), ..request })
    };
    send(4097, 64).await.invalid("text").saying("limit of 4096 bytes");
    send(4096, 65).await.invalid("request_id").saying("limit of 64 bytes");
    send(4096, 64).await.unwrap();
}

#[tokio::test]
async fn labels() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let labels = |count, key_bytes, value_bytes| -> BTreeMap<_, _> {
        (0..count).map(|key| (format!("{key:0key_bytes$}"), "v".repeat(value_bytes))).collect()
    };
    let create = |labels| ada.create(Settings { labels, ..classic() }, &[]);
    let list = |labels| ada.list(ListGamesRequest { labels, ..default() });

    let game = create(labels(16, 64, 256)).await.unwrap();
    assert_eq!(list(labels(16, 64, 256)).await.unwrap(), [game.id]);
    for (labels, limit) in [
        (labels(17, 64, 256), "limit of 16 labels"),
        (labels(16, 65, 256), "limit of 64 bytes"),
        (labels(16, 64, 257), "limit of 256 bytes"),
    ] {
        create(labels.clone()).await.invalid("labels").saying(limit);
        list(labels).await.invalid("labels").saying(limit);
    }
}

#[tokio::test]
async fn clocks_and_heartbeats() {
    const YEAR: i64 = 365 * 24 * 3600;
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(timed(per_move(YEAR), classic())).await;
    let longer = ada.create(timed(per_move(YEAR + 1), classic()), &[]).await;
    longer.invalid("per_move").saying("limit of 365 days");

    let watch = |span| {
        ada.call(WatchGameRequest {
            game_id: matchup.id.clone(),
            heartbeat: seconds(span),
            ..default()
        })
    };
    watch(YEAR).await.unwrap();
    watch(YEAR + 1).await.invalid("heartbeat").saying("limit of 365 days");
}

#[tokio::test]
async fn events_in_a_record() {
    let service = Service::start().await;
    let [ada] = service.players().await;
    let event = Event { time: service.clock.after(0), ..default() };
    let blank =
        |count| GameRecord { format_version: 1, events: vec![event.clone(); count], ..default() };
    ada.import(blank(100_000)).await.refused(ErrorReason::InvalidRecord);
    let refusal = ada.import(blank(1_280_001)).await.refused(ErrorReason::LimitReached);
    refusal.saying("limit of 1280000 events");
    // No real events are so small.
    let empty = GameRecord { events: vec![default(); 100_000], ..default() };
    ada.import(empty).await.refused(ErrorReason::LimitReached).saying("values");
}

#[tokio::test]
#[ignore = "makes 5,000 commits, one after another"]
async fn a_full_log_takes_no_joins_but_its_game_can_be_played() {
    let mut service = Service::start_on(Database::sqlite(), |_| ()).await;
    let [ada, ben, cleo] = service.players().await;
    let id = ada.create(duel(), &[open(), open()]).await.unwrap().id;
    for _ in (2..MAX_EVENTS - 2).step_by(2) {
        ben.join(&id).await.unwrap();
        ben.leave(&id).await.unwrap();
    }
    assert_eq!(ben.join(&id).await.unwrap().game.unwrap().sequence, MAX_EVENTS - 2);
    service.stop().await;
    let twin = Database::sqlite();
    fs::copy(&service.database.url, &twin.url).unwrap();
    let is_full = |refusal: Reply<()>| {
        refusal.refused(ErrorReason::LimitReached).saying("limit of 5000 events");
    };

    // One copy fills up while it waits.
    service.resume().await;
    ben.leave(&id).await.unwrap();
    ben.join(&id).await.unwrap();
    is_full(cleo.join(&id).await.map(drop));
    ben.leave(&id).await.unwrap();
    ada.leave(&id).await.unwrap();
    assert_eq!(ending(&ada.get(&id).await.unwrap()).0, Reason::Aborted);

    // The other starts just in time.
    let service = Service::start_on(twin, |_| ()).await;
    ada.redirect(&service.address);
    cleo.join(&id).await.unwrap();
    ben.propose(&id, proposal::Kind::Draw).await.unwrap();
    let played = Matchup { id: id.clone(), players: vec![ben, cleo] }.play_out(1).await;
    assert_eq!(ending(&played).0, Reason::Completed);
    let imported = ada.import(ada.export(&id).await.unwrap()).await.unwrap();
    assert_eq!(imported.sequence, played.sequence);
}
