//! The check on everything that a client is shown.

use std::sync::Arc;

use crate::{
    api::{self as pb, game::Status},
    games::samples::{SecretOwner, secrets_in},
    matches::{Occupant, Who},
    runtime::Runtime,
};

/// Checks what `who` has just been shown, without the server's own code for redaction.
pub async fn check_secrets(
    runtime: &Arc<Runtime>,
    who: &Who,
    game_id: &str,
    events: &[pb::Event],
    game: Option<&pb::Game>,
) {
    let secrets = secrets_in(events, game);
    if secrets.is_empty() {
        return;
    }
    let request = pb::GetGameRequest { game_id: game_id.into(), ..Default::default() };
    let Ok(reply) = runtime.reads.get_game(&Who::Operator, request).await else { return };
    let game = reply.game.unwrap();
    // A fork's secrets are its finished parent's, and its seats may have changed hands since.
    let are_open = game.status() == Status::Finished || game.scripted && !game.parent_id.is_empty();
    for keeper in secrets {
        let SecretOwner::Seat(seat) = keeper else { panic!("the server's own secret left it") };
        let holder = Occupant::read(&game.seats[seat]).unwrap().player().cloned().map(Who::Player);
        assert!(are_open || holder.as_ref() == Some(who), "a secret of seat {seat} left early");
    }
}
