//! An organiser who holds small tournaments among the regulars, and ends their games in every way.
//! At the end, each must be over, and agree with its games, the feed and what the organiser was
//! told.

use std::sync::Arc;

use rand::{RngExt, seq::IndexedRandom};

use crate::{
    api::{self as pb, pairing::Result as PairingResult, tournament::Status},
    games::samples::small_games,
    matches::{Millis, PlayerId, Who},
    runtime::{Caller, Runtime},
    simulation::{
        wait::until,
        world::{SeededRng, World, disk::Disk},
    },
};

const STEPS: usize = 7;
const ORGANISER: &Caller = &Caller::BACKEND;

/// The tournaments as they are, newest first. `None` if a read has failed.
async fn all(runtime: &Runtime) -> Option<Vec<pb::Tournament>> {
    let (reads, mut all) = (&runtime.tournaments.reads, Vec::new());
    for listed in reads.list_tournaments(&Who::Operator, Default::default()).await.ok()?.tournaments
    {
        let request = pb::GetTournamentRequest { tournament_id: listed.id };
        let reply = reads.get_tournament(&Who::Operator, request).await.ok()?;
        all.extend(reply.decode::<pb::GetTournamentResponse>().tournament);
    }
    Some(all)
}

fn has_ended(tournament: &pb::Tournament) -> bool {
    matches!(tournament.status(), Status::Finished | Status::Cancelled)
}

fn is_open(pairing: &&pb::Pairing) -> bool {
    pairing.result() == PairingResult::Unspecified
}

pub async fn organise(world: &World, runtime: &Arc<Runtime>) {
    let mut rng = world.rng();
    // In one life of four, since their games are much work for the checks.
    if !rng.random_ratio(1, 4) {
        return;
    }
    for _ in 0..STEPS {
        let Some(all) = all(runtime).await else { continue };
        match all.into_iter().find(|it| !has_ended(it)) {
            Some(tournament) => make_random_call(world, runtime, &mut rng, tournament).await,
            None => create(world, runtime, &mut rng).await,
        };
    }
}

async fn create(world: &World, runtime: &Runtime, rng: &mut SeededRng) -> Option<()> {
    let per_move = Some(Millis::from(std::time::Duration::from_secs(10)).into());
    let settings = pb::Settings {
        rules: Some(small_games()[..3].choose(rng)?.0.clone()),
        clock: Some(pb::Clock { per_move, ..Default::default() }),
        ..Default::default()
    };
    let request = pb::CreateTournamentRequest {
        name: format!("Cup {}", rng.random::<u64>()),
        format: rng.random_range(1..=3),
        settings: Some(settings),
        start_time: rng.random_ratio(1, 3).then(|| runtime.now().into()),
        player_ids: world.regulars.iter().map(PlayerId::to_string).collect(),
        request_id: rng.random::<u64>().to_string(),
        ..Default::default()
    };
    let send = || runtime.tournaments.creation.create_tournament(ORGANISER, request.clone());
    let reply = match world.call(rng, send()).await {
        Some(reply) => reply,
        None => world.call(rng, send()).await?,
    };
    world.tournaments.borrow_mut().insert(reply.unwrap().tournament?.id, Vec::new());
    Some(())
}

/// The tournament may have moved on, so any of these calls may be refused.
async fn make_random_call(
    world: &World,
    runtime: &Arc<Runtime>,
    rng: &mut SeededRng,
    tournament: pb::Tournament,
) -> Option<()> {
    let (commands, tournament_id) = (&runtime.tournaments.commands, tournament.id.clone());
    let Some(pairing) = tournament.pairings.iter().find(is_open) else {
        let start =
            commands.start_tournament(ORGANISER, pb::StartTournamentRequest { tournament_id });
        return world.call(rng, start).await?.ok().map(drop);
    };
    let game_id = pairing.game_id.clone();
    match rng.random_range(0..16) {
        0 => {
            let request = pb::CancelTournamentRequest { tournament_id };
            world.call(rng, commands.cancel_tournament(ORGANISER, request)).await?.ok()?;
        }
        1 | 2 => {
            let player_id = pairing.player_ids.choose(rng)?.clone();
            let disqualify = pairing.number % 2 == 0;
            let request = pb::LeaveTournamentRequest { tournament_id, player_id, disqualify };
            world.call(rng, commands.leave_tournament(ORGANISER, request)).await?.ok()?;
        }
        3 => {
            let request = pb::DeleteGameRequest { game_id };
            world.call(rng, runtime.erasure.delete_game(request)).await?.ok()?;
        }
        // The same pairing always gets the same result, since a call may land after a later one.
        4..8 => {
            let (pairing_number, result) = (pairing.number, 1 + pairing.number as i32 % 4);
            let request = pb::SetResultRequest { tournament_id, pairing_number, result };
            world.call(rng, commands.set_result(ORGANISER, request)).await?.ok()?;
            world
                .tournaments
                .borrow_mut()
                .entry(tournament.id)
                .or_default()
                .push((pairing_number, result));
        }
        _ => {
            let ranks = [&[1, 2][..], &[2, 1], &[1, 1], &[]].choose(rng)?.to_vec();
            let request = pb::AdjudicateGameRequest { game_id, ranks, ..Default::default() };
            world.call(rng, runtime.arbiter.adjudicate_game(ORGANISER, request)).await?.ok()?;
        }
    }
    world.count("acknowledged changes of a tournament");
    Some(())
}

/// Ends only their games, so a tournament that has begun must get to its end by itself.
pub async fn finish(runtime: &Arc<Runtime>) {
    until("every tournament to end", async || {
        // Waits out any write that is still on its way, which may create another.
        runtime.heartbeat.beat().await.ok()?;
        let mut unfinished = all(runtime).await?;
        unfinished.retain(|it| !has_ended(it));
        for tournament in &unfinished {
            if tournament.start_time.is_none() {
                let request = pb::CancelTournamentRequest { tournament_id: tournament.id.clone() };
                let _ = runtime.tournaments.commands.cancel_tournament(ORGANISER, request).await;
            }
            for pairing in tournament.pairings.iter().filter(is_open) {
                let request = pb::AdjudicateGameRequest::default().with_ranks([1, 2]);
                let request = request.with_game_id(&pairing.game_id);
                let _ = runtime.arbiter.adjudicate_game(ORGANISER, request).await;
            }
        }
        unfinished.is_empty().then_some(())
    })
    .await;
}

/// `verify` holds the pairings to the rules and to their games.
pub async fn check(world: &World, runtime: &Arc<Runtime>, disk: &Disk) {
    let tournaments = until("the tournaments", async || all(runtime).await).await;
    for (id, results) in world.tournaments.take() {
        let tournament = tournaments.iter().find(|it| it.id == id).expect("a tournament is lost");
        for (number, result) in results {
            assert_eq!(tournament.pairings[number as usize - 1].result, result, "a result is lost");
        }
    }
    for tournament in &tournaments {
        let same_name = tournaments.iter().filter(|it| it.name == tournament.name);
        assert_eq!(same_name.count(), 1, "a tournament was created twice");
        let mut games = tournament.pairings.iter().filter_map(|it| disk.logs.get(&it.game_id));
        assert!(games.all(|log| log.state().is_finished()), "a game outlives its tournament");
        let (fed, sent) = until("a tournament's end to be announced", async || {
            let own = |response: &pb::WatchAllGamesResponse| {
                let own = response.tournament.as_ref().filter(|it| it.id == tournament.id);
                own.map(|it| (it.status(), it.round))
            };
            let fed = Vec::from_iter(world.feed.borrow().iter().filter_map(own));
            let webhooks = world.webhooks.0.lock().unwrap();
            let sent = Vec::from_iter(webhooks.iter().filter_map(|it| own(&it.data)));
            let end = (tournament.status(), tournament.round);
            (fed.contains(&end) && sent.contains(&end)).then_some((fed, sent))
        })
        .await;
        // A round that is cancelled before it has its games is not announced.
        let is_cut_short =
            tournament.status() == Status::Cancelled && fed.len() == tournament.round as usize;
        let rounds =
            (1..=tournament.round - u32::from(is_cut_short)).map(|it| (Status::Running, it));
        assert!(
            rounds.chain([(tournament.status(), tournament.round)]).eq(fed.iter().copied()),
            "{fed:?}"
        );
        // A message may come again, but its first coming is in order.
        let firsts = sent.iter().enumerate().filter(|&(at, it)| !sent[..at].contains(it));
        assert!(firsts.map(|(_, it)| it).eq(&fed), "the webhooks are not the feed: {sent:?}");
        world.count(format!("tournaments checked that were {:?}", tournament.status()));
    }
}
