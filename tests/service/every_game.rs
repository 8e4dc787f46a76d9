//! What holds for every game: each test runs over all of `VARIANTS`.

use std::fmt::Write;

use futures_util::future::join_all;
use prost_reflect::DynamicMessage;

use crate::harness::*;

async fn seeded_table(service: &Service, variant: &Variant, seed: u64) -> Table {
    Table::seeded((variant.settings)(), &service.crowd(variant.seats).await, Some(seed)).await
}

#[test]
fn every_kind_of_game_has_a_variant() {
    let kinds = api().get_enum_by_name("tidelog.v1.GameKind").unwrap();
    for kind in kinds.values().filter(|kind| kind.number() != 0) {
        let covered = VARIANTS.iter().any(|variant| variant.kind as i32 == kind.number());
        assert!(covered, "add {} to VARIANTS", kind.name());
    }
}

#[tokio::test]
async fn random_play_ends_with_ranks_that_follow_the_scores() {
    let service = &Service::start().await;
    let cases = VARIANTS.iter().flat_map(|variant| (10..12).map(move |seed| (variant, seed)));
    join_all(cases.map(|(variant, seed)| async move {
        let game = seeded_table(service, variant, seed).await.play_out(seed).await;
        let case = format!("{}, seed {seed}", variant.name);
        let outcome = game.outcome.unwrap();
        assert_eq!(outcome.reason(), Reason::Completed, "{case}");

        let first = (0..).zip(&outcome.ranks).filter(|&(_, &rank)| rank == 1).map(|(seat, _)| seat);
        assert_eq!(outcome.winners, Vec::from_iter(first), "{case}");
        let mut standings: Vec<_> = outcome.ranks.iter().zip(&game.scores).collect();
        standings.sort_by_key(|&(rank, _)| rank);
        assert_eq!((standings.len(), *standings[0].0), (variant.seats, 1), "{case}");
        assert!(standings.is_sorted_by_key(|(_, score)| -score.total), "{case}");
    }))
    .await;
}

#[tokio::test]
async fn the_stored_log_folds_to_the_live_position_at_every_sequence() {
    let mut service = Service::start().await;
    let played = join_all(VARIANTS.iter().map(async |variant| {
        let table = seeded_table(&service, variant, 2).await;
        let mut live = vec![table.game().await];
        while let Some(game) = live.last().filter(|game| game.status() == Status::Playing) {
            table.send(table.random_move(game, 2)).await.unwrap();
            live.push(table.game().await);
        }
        (table, live)
    }))
    .await;
    service.restart().await;

    for (table, mut live) in played {
        assert_eq!(live.pop(), Some(table.game().await));
        let request =
            ReplayGameRequest { game_id: table.id.clone(), viewpoint: as_seat(0), ..default() };
        let steps = service.anyone.call(request).await.unwrap().rest().await.unwrap();
        for game in live {
            let step = &steps[game.sequence as usize - 1];
            let event = step.event.as_ref().unwrap();
            assert_eq!(
                (event.sequence, &event.seats_to_move),
                (game.sequence, &game.seats_to_move)
            );
            assert_eq!(step.game.as_ref(), Some(&game));
            // Each such read folds the log from its start.
            if game.sequence % 16 == 4 {
                let read = service.anyone.get_at(&table.id, game.sequence, as_seat(0)).await;
                assert_eq!(read.unwrap(), game);
            }
        }
    }
}

#[tokio::test]
async fn a_refused_move_changes_nothing_not_even_later_chance() {
    let service = Service::start().await;
    join_all(VARIANTS.iter().map(async |variant| {
        let disturbed = seeded_table(&service, variant, 3).await;
        let mut game = disturbed.game().await;
        while game.status() == Status::Playing && game.sequence < 40 {
            let legal = disturbed.random_move(&game, 3);
            let nonsense = text_move(&game.id, "pass").r#move;
            let illegal = MakeMoveRequest { r#move: nonsense, ..legal.clone() };
            disturbed.send(illegal).await.refused(ErrorReason::IllegalMove);
            disturbed.send(MakeMoveRequest { validate_only: true, ..legal.clone() }).await.unwrap();
            assert_eq!(disturbed.game().await, game, "{}", variant.name);

            disturbed.send(legal.clone()).await.unwrap();
            disturbed.send(legal).await.expect_err("the same move twice");
            game = disturbed.game().await;
        }

        let calm = Table::seeded((variant.settings)(), &disturbed.players, Some(3)).await;
        calm.play_until(3, |it| it.sequence == game.sequence).await;
        assert_eq!(disturbed.log().await, calm.log().await, "{}", variant.name);
    }))
    .await;
}

#[tokio::test]
async fn every_position_can_be_drawn() {
    let service = Service::start().await;
    for variant in VARIANTS {
        let table = seeded_table(&service, variant, 4).await;
        table.play_until(4, |game| game.sequence > 8).await;
        let last = table.players[0].resign(&table.id).await.unwrap().sequence;
        for at_sequence in 1..=last {
            let request = RenderGameRequest { game_id: table.id.clone(), at_sequence, ..default() };
            let text = service.anyone.call(request).await.unwrap().content;
            assert!(text.contains("Ada"), "{} at {at_sequence}: {text}", variant.name);
        }
    }
}

/// A change of behaviour shows as a diff in `snapshots/`. Review it with `cargo insta review`.
#[tokio::test]
async fn playthroughs_are_as_recorded() {
    let service = Service::start().await;
    let descriptor = api().get_message_by_name("tidelog.v1.Event").unwrap();
    let transcripts = join_all(VARIANTS.iter().map(async |variant| {
        let table = seeded_table(&service, variant, 1).await;
        table.play_out(1).await;
        let mut transcript = String::new();
        for event in table.log().await {
            let mut message = DynamicMessage::new(descriptor.clone());
            message.transcode_from(&Event { time: None, ..event }).unwrap();
            writeln!(transcript, "{}", serde_json::to_string(&message).unwrap()).unwrap();
        }
        let players = table.players.iter().enumerate();
        players.fold(transcript, |text, (seat, it)| text.replace(&it.id, &format!("player {seat}")))
    }))
    .await;

    for (variant, transcript) in VARIANTS.iter().zip(transcripts) {
        insta::assert_snapshot!(variant.name, transcript);
    }
}
