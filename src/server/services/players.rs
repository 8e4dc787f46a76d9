//! `PlayerService`: says who may make each call, and hands it to the runtime.

use tonic::Request;

use super::{
    acts::Act,
    calls::{Api, Reply},
};
use crate::{
    api::{self as pb, player_service_server::PlayerService},
    matches::{Refusal, Who},
};

#[tonic::async_trait]
impl PlayerService for Api {
    async fn create_player(
        &self,
        request: Request<pb::CreatePlayerRequest>,
    ) -> Reply<pb::CreatePlayerResponse> {
        self.call("CreatePlayer", request, |caller, request| async move {
            match caller.who {
                Who::Operator => {}
                _ if self.closed_signup => {
                    return Err(Refusal::not_allowed(
                        "sign-up is closed: only the operator creates players",
                    ));
                }
                _ => self.signups.check(&caller.address)?,
            }
            let call = self.runtime.players.create_player(&caller, request);
            let note = |act: Act, reply: &pb::CreatePlayerResponse| {
                act.on_player(reply.player.as_ref().map_or("", |player| &player.id))
            };
            Act::new(&caller, "CreatePlayer").create(call, note).await
        })
        .await
    }

    async fn get_player(
        &self,
        request: Request<pb::GetPlayerRequest>,
    ) -> Reply<pb::GetPlayerResponse> {
        self.call("GetPlayer", request, |caller, request| async move {
            self.runtime.players.get_player(&caller, request).await
        })
        .await
    }

    async fn update_player(
        &self,
        request: Request<pb::UpdatePlayerRequest>,
    ) -> Reply<pb::UpdatePlayerResponse> {
        self.call("UpdatePlayer", request, |caller, request| async move {
            let act = Act::new(&caller, "UpdatePlayer").updating(&request);
            act.run(self.runtime.players.update_player(&caller, request)).await
        })
        .await
    }

    async fn rotate_token(
        &self,
        request: Request<pb::RotateTokenRequest>,
    ) -> Reply<pb::RotateTokenResponse> {
        self.call("RotateToken", request, |caller, _| async move {
            self.runtime.players.rotate_token(&caller).await
        })
        .await
    }

    async fn delete_player(
        &self,
        request: Request<pb::DeletePlayerRequest>,
    ) -> Reply<pb::DeletePlayerResponse> {
        self.call("DeletePlayer", request, |caller, request| async move {
            let act = Act::new(&caller, "DeletePlayer").on_player(&request.player_id);
            act.run(self.runtime.erasure.delete_player(&caller, request)).await
        })
        .await
    }

    async fn list_leaders(
        &self,
        request: Request<pb::ListLeadersRequest>,
    ) -> Reply<pb::ListLeadersResponse> {
        self.call("ListLeaders", request, |_, request| async move {
            self.runtime.lists.list_leaders(request).await
        })
        .await
    }
}
