//! Sends requests, perhaps several times, and notes in the journal what became of each.

use std::sync::Arc;

use futures_util::TryFutureExt;
use rand::RngExt;

use super::play_stream;
use crate::{
    api::ErrorReason,
    matches::{PlayerId, Refusal, Who},
    runtime::Runtime,
    simulation::world::transport::Transport,
    simulation::{
        secrets::check_secrets,
        world::{
            SeededRng, World,
            journal::{Command, Outcome},
            requests::{CallKind, Reply, Request},
        },
    },
};

/// Sends a new command, and mostly goes on until it knows the outcome. Returns whether it was
/// acknowledged.
pub async fn give(
    world: &World,
    runtime: &Arc<Runtime>,
    rng: &mut SeededRng,
    player: PlayerId,
    mut request: Request,
) -> bool {
    let number = world.commands.borrow().len();
    // A visitor's receipts may be erased with them at any moment.
    let stays = player.is_nobody() || world.regulars.contains(&player);
    let id = request.id().filter(|_| stays && rng.random_ratio(9, 10));
    let may_be_resent = id.map(|id| *id = number.to_string()).is_some();
    let (outcome, is_being_sent, was_sent) = (Outcome::Unknown, false, false);
    let command = Command { player, request, outcome, may_be_resent, is_being_sent, was_sent };
    world.commands.borrow_mut().push(command);
    loop {
        send(world, runtime, rng, number).await;
        match world.commands.borrow()[number].outcome {
            Outcome::Unknown if may_be_resent && rng.random_ratio(3, 4) => {}
            Outcome::Acknowledged(_) => return true,
            _ => return false,
        }
    }
}

/// Sends the command with this number in the journal, perhaps not for the first time.
pub async fn send(world: &World, runtime: &Arc<Runtime>, rng: &mut SeededRng, number: usize) {
    let (player, request, was_unknown) = {
        let command = &mut world.commands.borrow_mut()[number];
        let was_unknown = matches!(command.outcome, Outcome::Unknown) && command.was_sent;
        if matches!(command.outcome, Outcome::Refused) {
            command.outcome = Outcome::Unknown;
        }
        (command.is_being_sent, command.was_sent) = (true, true);
        (command.player.clone(), command.request.clone(), was_unknown)
    };
    let reply = match (request, Transport::choose(rng)) {
        (Request::Move(request), Some(transport)) => {
            world.count(format!("moves over {}", transport.name()));
            let moved = play_stream::make_move(transport, runtime, &player, request);
            world.call(rng, moved.map_ok(Reply::from)).await
        }
        (request, _) => world.call(rng, request.send(runtime, &player)).await,
    };
    note(world, number, reply.clone(), was_unknown);
    if let Some(Ok(Reply { game: Some(game), events })) = reply {
        let who = Who::Player(player);
        check_secrets(runtime, &who, &game.id, &events, Some(&game)).await;
    }
    world.commands.borrow_mut()[number].is_being_sent = false;
}

fn note(world: &World, number: usize, reply: Option<Result<Reply, Refusal>>, was_unknown: bool) {
    let command = &mut world.commands.borrow_mut()[number];
    let call_kind = command.request.call_kind();
    match (reply, &command.outcome) {
        (None, _) => {}
        (Some(Ok(reply)), Outcome::Acknowledged(first)) => {
            assert_eq!(reply, **first, "a repeated {call_kind:?} got another reply");
            world.count("repeated with the same reply");
        }
        (Some(Err(refusal)), Outcome::Acknowledged(_)) => {
            assert!(
                refusal.is(ErrorReason::GameNotFound),
                "a repeated {call_kind:?} got: {refusal}"
            );
        }
        (Some(Ok(reply)), _) => {
            let mut games = world.games.borrow_mut();
            let id = reply.game.as_ref().map(|game| game.id.clone());
            let is_new = |id: &String| command.request.game().is_none() && !games.contains(id);
            let id = id.filter(is_new);
            games.extend(id);
            command.may_be_resent &=
                !(call_kind == CallKind::Resign && reply.shows_eliminated(&command.player));
            command.outcome = Outcome::Acknowledged(reply.into());
            world.count(format!("acknowledged {call_kind:?}"));
        }
        // No lock orders two tries at a new game, so a cancelled one may still be on its way.
        (Some(Err(_)), _) if was_unknown && command.request.game().is_none() => {}
        (Some(Err(_)), _) => {
            command.outcome = Outcome::Refused;
            world.count("refused");
        }
    }
}
