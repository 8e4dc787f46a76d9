//! `PlayerService`.

use std::sync::Arc;

use super::{act_log::Act, handler_macro::handlers};
use crate::{
    api::{self as pb, player_service_server::PlayerService},
    server::admission::Api,
};

impl PlayerService for Arc<Api> {
    handlers! {
        |api, caller, request, slots|

        create_player(pb::CreatePlayerRequest) -> pb::CreatePlayerResponse {
            let act = Act::new(&caller, &request);
            let call = api.runtime.players.create_player(&caller, request);
            let note = |act: Act, reply: &pb::CreatePlayerResponse| {
                act.on_player(reply.player.as_ref().map_or("", |player| &player.id))
            };
            act.create(call, note).await
        }

        get_player(pb::GetPlayerRequest) -> pb::GetPlayerResponse {
            api.runtime.players.get_player(&caller, request).await
        }

        update_player(pb::UpdatePlayerRequest) -> pb::UpdatePlayerResponse {
            let act = Act::new(&caller, &request).updating(&request);
            act.run(api.runtime.players.update_player(&caller, request)).await
        }

        rotate_token(pb::RotateTokenRequest) -> pb::RotateTokenResponse {
            api.runtime.players.rotate_token(&caller).await
        }

        delete_player(pb::DeletePlayerRequest) -> pb::DeletePlayerResponse {
            let act = Act::new(&caller, &request).on_player(&request.player_id);
            act.run(api.runtime.erasure.delete_player(&caller, request)).await
        }

        list_leaders(pb::ListLeadersRequest) -> pb::ListLeadersResponse {
            api.runtime.lobby.list_leaders(request).await
        }
    }
}
