//! BlockPlayer. Sending it again changes nothing.

use super::Players;
use crate::{
    api as pb,
    limits::MAX_BLOCKS,
    matches::{PlayerId, Refusal},
    runtime::{
        accounts::player_not_found,
        support::{AttemptError, retry_on_conflict},
    },
    store::Write,
};

impl Players {
    pub async fn block_player(
        &self,
        player: &PlayerId,
        request: pb::BlockPlayerRequest,
    ) -> Result<pb::BlockPlayerResponse, Refusal> {
        self.profiles.check_not_suspended(player).await?;
        if request.player_id.is_empty() || request.player_id == player.as_str() {
            return Err(Refusal::invalid("player_id", "must name another player"));
        }
        let other = PlayerId::parse(&request.player_id).ok_or_else(player_not_found)?;
        if request.unblock {
            self.profiles
                .write(Write::default().unblock(player, &other), [player.clone()])
                .await??;
        } else {
            retry_on_conflict(|| self.block(player, &other)).await?;
        }
        Ok(pb::BlockPlayerResponse {})
    }

    async fn block(&self, player: &PlayerId, other: &PlayerId) -> Result<(), AttemptError> {
        for either in [player, other] {
            self.store.profile(either).await?.ok_or_else(player_not_found)?;
        }
        let blocked = self.store.blocked_by(player).await?;
        if blocked.len() >= MAX_BLOCKS as usize && !blocked.contains(other) {
            let message =
                format!("you have blocked the limit of {MAX_BLOCKS} players; lift a block");
            return Err(Refusal::limit(message).into());
        }
        let (profiles, invitations) = (self.profiles.clone(), self.invitations.clone());
        let (player, other) = (player.clone(), other.clone());
        let block = async move {
            let stored =
                profiles.write(Write::default().block(&player, &other), [player.clone()]).await?;
            if stored.is_ok() {
                invitations.withdraw_between(&player, &other).await?;
            }
            Ok(stored)
        };
        Ok(self.tasks.detach(block).await??)
    }
}
