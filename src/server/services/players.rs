//! `PlayerService`.

use std::sync::Arc;

use super::{act_log::Act, handler_macro::handlers};
use crate::{
    api::{self as pb, player_service_server::PlayerService},
    server::admission::{Api, Replies},
};

impl PlayerService for Arc<Api> {
    type ExportPlayerStream = Replies<pb::ExportPlayerResponse>;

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

        create_sign_in_code(pb::CreateSignInCodeRequest) -> pb::CreateSignInCodeResponse {
            let act = Act::new(&caller, &request).on_player(&request.player_id);
            act.run(api.runtime.players.create_sign_in_code(&caller, request)).await
        }

        sign_in(pb::SignInRequest) -> pb::SignInResponse {
            api.runtime.players.sign_in(request).await
        }

        sign_out(pb::SignOutRequest) -> pb::SignOutResponse {
            api.runtime.players.sign_out(&caller, request).await
        }

        link_jwt(pb::LinkJwtRequest) -> pb::LinkJwtResponse {
            let identity = api.verify_jwt_field(&request.jwt).await?;
            api.runtime.players.link_jwt(&caller, identity.subject, &identity.sub).await
        }

        block_player(pb::BlockPlayerRequest) -> pb::BlockPlayerResponse {
            api.runtime.players.block_player(caller.player()?, request).await
        }

        list_players(pb::ListPlayersRequest) -> pb::ListPlayersResponse {
            api.runtime.players.list_players(request).await
        }

        export_player(pb::ExportPlayerRequest) -> Self::ExportPlayerStream {
            let act = Act::new(&caller, &request).on_player(&request.player_id);
            let parts = act.run(api.runtime.players.export_player(request)).await?;
            Ok(api.stream(caller, slots, None, parts))
        }
    }
}
