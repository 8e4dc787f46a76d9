//! A file for each gRPC service. A handler hands its call to the runtime, once `admission` lets it in.

mod act_log;
mod chat;
mod codec;
mod encoded;
mod games;
mod handler_macro;
mod ladders;
mod players;
mod records;
mod tournaments;

use std::sync::Arc;

pub use self::codec::ServerCodec;
use super::{
    admission::Api,
    messages::RecordUpload,
    router::{Route, Router, decompressing},
};
use crate::{
    api::{
        chat_service_server::ChatServiceServer, game_service_server::GameServiceServer,
        ladder_service_server::LadderServiceServer, player_service_server::PlayerServiceServer,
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
        route!(GameServiceServer).map_request(RecordUpload::hand_over),
        route!(PlayerServiceServer),
        route!(TournamentServiceServer),
        route!(ChatServiceServer),
        route!(LadderServiceServer),
    ])
}
