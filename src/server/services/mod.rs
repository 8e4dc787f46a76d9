//! A file for each gRPC service. A handler hands its call to the runtime, once `admission` lets it in.

mod act_log;
mod games;
mod handler_macro;
mod players;
mod tournaments;

use std::sync::Arc;

use super::{
    admission::Api,
    router::{Route, Router, decompressing},
};
use crate::{
    api::{
        game_service_server::GameServiceServer, player_service_server::PlayerServiceServer,
        tournament_service_server::TournamentServiceServer,
    },
    limits::MAX_MESSAGE_BYTES,
};

pub fn router(api: &Arc<Api>) -> Router {
    macro_rules! route {
        ($server:ident) => {{
            let server = decompressing!($server::new(api.clone()));
            Route::to(server.max_decoding_message_size(MAX_MESSAGE_BYTES))
        }};
    }
    Router::new([
        route!(GameServiceServer),
        route!(PlayerServiceServer),
        route!(TournamentServiceServer),
    ])
}
