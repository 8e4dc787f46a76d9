//! Once the faults are over, no game may be stuck.

use std::{collections::HashSet, sync::Arc};

use crate::{
    api::{self as pb, game::Status},
    matches::{Match, Who},
    runtime::Runtime,
    simulation::{
        actors::{commands::give, players::any_move},
        wait::until,
        world::{WAITING_TIMEOUT, World, disk::Disk, requests::Request},
    },
};

pub async fn finish_all_games(world: &World, runtime: &Arc<Runtime>, disk: &mut Disk) {
    // Nobody calls, since a call might wake a game that the server has lost track of.
    until("the watchers to see what is on disk", async || {
        disk.refresh().await;
        streams_are_current(world, disk).then_some(())
    })
    .await;
    until("memory to agree with the disk", async || {
        disk.refresh().await;
        for state in disk.logs.values().map(|log| log.state()) {
            let request =
                pb::GetGameRequest { game_id: state.id().to_string(), ..Default::default() };
            let game = runtime.reads.get_game(&Who::Operator, request).await.ok()?.game?;
            (game.sequence == state.sequence()).then_some(())?;
        }
        Some(())
    })
    .await;
    world.let_time_pass(WAITING_TIMEOUT);
    until("bots to move and clocks to run out", async || {
        disk.refresh().await;
        let is_due = |state: &Match| {
            let expires = state.create_time() + WAITING_TIMEOUT.into();
            let expiry = (state.status() == Status::Waiting).then_some(expires);
            state.bot_to_move().is_some()
                || state.deadline().or(expiry).is_some_and(|time| time <= runtime.now())
        };
        (!disk.unfinished().any(is_due)).then_some(())
    })
    .await;
    move_and_resign(world, runtime, disk).await;
    until("every stream to end", async || {
        world.watches.borrow().iter().all(|watch| watch.end.get().is_some()).then_some(())
    })
    .await;
    disk.refresh().await;
}

fn streams_are_current(world: &World, disk: &Disk) -> bool {
    let (watches, inbox) = (world.watches.borrow(), world.inbox.borrow());
    let mut open = watches.iter().filter(|watch| watch.end.get().is_none());
    let mut own = disk.unfinished().filter(|state| state.involves(&world.regulars[0]));
    let length = |id| disk.logs.get(id).map(|log| log.events.len());
    // A watcher who has seen more than the log holds is left for `judge` to catch.
    open.all(|watch| length(&watch.game_id).is_some_and(|it| it <= watch.seen.borrow().len()))
        && own.all(|state| inbox.get(state.id().as_str()) >= Some(&state.sequence()))
}

/// Every game must take one more move, where hints can find one, and then come to an end.
async fn move_and_resign(world: &World, runtime: &Arc<Runtime>, disk: &mut Disk) {
    let (mut rng, mut moved) = (world.rng(), HashSet::new());
    until("every game to take a move and end", async || {
        for state in disk.unfinished() {
            let game_id = state.id().to_string();
            let player_in = |seat| state.occupant(seat).player().cloned();
            if let Some(player) = state.seats_to_move().iter().find_map(player_in)
                && !state.is_rated()
                && !moved.contains(&game_id)
            {
                let request = any_move(runtime, &player, &game_id).await;
                if !give(world, runtime, &mut rng, player, request).await {
                    continue;
                }
                moved.insert(game_id.clone());
            }
            for player in state.active().iter().filter_map(player_in) {
                let game_id = game_id.clone();
                let request = match state.status() {
                    Status::Waiting => Request::Leave(pb::LeaveGameRequest { game_id, seat: None }),
                    _ => Request::Resign(pb::ResignRequest { game_id, ..Default::default() }),
                };
                give(world, runtime, &mut rng, player, request).await;
            }
        }
        disk.refresh().await;
        disk.unfinished().next().is_none().then_some(())
    })
    .await;
}
