//! The calls that create, read and change a player.

use std::sync::Arc;

use rand::RngExt;

use super::{
    accounts::{
        Caller, Identities, Profiles, Sessions, hash_external_id, hash_token, player_not_found,
    },
    lobby::Invitations,
    support::Tasks,
};
use crate::{
    api::{self as pb, ErrorReason},
    limits::MAX_SHARED_CACHE_AGE,
    matches::{
        PlayerId, Refusal, Who,
        profile::{Profile, check_name, read_age},
    },
    rules::Chance,
    store::{CredentialHash, Store, StoreError, Write},
};

/// The prefix lets secret scanners recognise a leaked token.
fn draw_token() -> String {
    format!("tl_{}", hex::encode(Chance::fresh().random::<[u8; 32]>()))
}

/// What `caller` may see of a player.
fn show(caller: &Caller, id: &PlayerId, profile: Profile, ratings: Vec<pb::Rating>) -> pb::Player {
    let is_own = caller.player() == Ok(id);
    let sees_private_fields = is_own || caller.who == Who::Operator;
    pb::Player {
        id: id.to_string(),
        name: profile.name,
        age: profile.age.filter(|_| is_own),
        ratings,
        external_id: profile.external_id.filter(|_| sees_private_fields).unwrap_or_default(),
        suspended: profile.is_suspended && sees_private_fields,
    }
}

pub struct Players {
    store: Arc<Store>,
    profiles: Arc<Profiles>,
    sessions: Arc<Sessions>,
    identities: Arc<Identities>,
    invitations: Arc<Invitations>,
    tasks: Tasks,
}

impl Players {
    pub fn new(
        store: &Arc<Store>,
        profiles: &Arc<Profiles>,
        sessions: &Arc<Sessions>,
        identities: &Arc<Identities>,
        invitations: &Arc<Invitations>,
        tasks: &Tasks,
    ) -> Self {
        Self {
            store: store.clone(),
            profiles: profiles.clone(),
            sessions: sessions.clone(),
            identities: identities.clone(),
            invitations: invitations.clone(),
            tasks: tasks.clone(),
        }
    }

    pub async fn create_player(
        &self,
        caller: &Caller,
        request: pb::CreatePlayerRequest,
    ) -> Result<pb::CreatePlayerResponse, Refusal> {
        if let Who::Player(player) = &caller.who {
            self.profiles.check_not_suspended(player).await?;
        }
        check_name("name", &request.name)?;
        let (age, token) = (read_age(request.age.unwrap_or(0))?, draw_token());
        let (profile, hash) =
            (Profile { name: request.name, age, ..Profile::default() }, hash_token(&token));
        let player = if request.external_id.is_empty() {
            let id = PlayerId::draw();
            self.profiles.write(Write::default().add_player(&id, &profile, &hash), None).await??;
            self.profiles.note_new(&id, &profile);
            self.sessions.note_new(hash, &id);
            show(caller, &id, profile, Vec::new())
        } else {
            if !caller.is_backend() {
                return Err(Refusal::not_allowed(
                    "only the back-end gives a player an external id",
                ));
            }
            let user = self.identities.find_or_add_user(&request.external_id, &profile, &hash);
            let (id, is_new) = Box::pin(user).await?;
            let player = self.describe(caller, &id).await?;
            if !is_new {
                return Ok(pb::CreatePlayerResponse { player: Some(player), token: String::new() });
            }
            player
        };
        // Whoever gets the token has just given the age.
        Ok(pb::CreatePlayerResponse { player: Some(pb::Player { age, ..player }), token })
    }

    pub async fn get_player(
        &self,
        caller: &Caller,
        request: pb::GetPlayerRequest,
    ) -> Result<pb::GetPlayerResponse, Refusal> {
        let player = if request.external_id.is_empty() {
            caller.named_or_self(&request.player_id)?
        } else {
            caller.check_operator("only the operator and the back-end look up an external id")?;
            if !request.player_id.is_empty() {
                return Err(Refusal::invalid("external_id", "give it or `player_id`, not both"));
            }
            let player = Box::pin(self.identities.player_with(&request.external_id)).await?;
            let unknown = "no player has this external id";
            player.ok_or_else(|| Refusal::new(ErrorReason::PlayerNotFound, unknown))?
        };
        Ok(pb::GetPlayerResponse { player: Some(self.describe(caller, &player).await?) })
    }

    pub async fn update_player(
        &self,
        caller: &Caller,
        request: pb::UpdatePlayerRequest,
    ) -> Result<pb::UpdatePlayerResponse, Refusal> {
        if let Who::Player(player) = &caller.who {
            self.profiles.check_not_suspended(player).await?;
        }
        let player = &caller.own_or_as_operator(&request.player_id, "change")?;
        let mut write = Write::default();
        if let Some(name) = &request.name {
            check_name("name", name)?;
            write = write.rename(player, name);
        }
        if let Some(age) = request.age {
            write = write.set_age(player, read_age(age)?);
        }
        if let Some(is_suspended) = request.suspended {
            caller.check_operator("only the operator and the back-end suspend a player")?;
            let hash = self.hash_for_suspension(player).await?;
            write = if is_suspended {
                write.suspend(player, &hash)
            } else {
                write.lift_suspension(player)
            };
        }
        let (profiles, invitations) = (self.profiles.clone(), self.invitations.clone());
        let (changed, suspends) = (player.clone(), request.suspended == Some(true));
        let update = async move {
            profiles.write(write, [changed.clone()]).await??;
            if suspends { invitations.withdraw_all_by(&changed).await } else { Ok(()) }
        };
        self.tasks.detach(update).await?;
        let player = self.describe(caller, player).await?;
        if request.suspended.is_some() && self.store.is_shared() {
            // Waits until the other servers' caches have expired, so that all obey by the reply.
            tokio::time::sleep(MAX_SHARED_CACHE_AGE).await;
        }
        Ok(pb::UpdatePlayerResponse { player: Some(player) })
    }

    /// What will recognise the player if they are erased and come back. Without an external id,
    /// that is their credential, which may be a JWT's subject.
    async fn hash_for_suspension(&self, player: &PlayerId) -> Result<CredentialHash, Refusal> {
        let profile = self.store.profile(player).await?.ok_or_else(player_not_found)?;
        match profile.external_id {
            Some(external_id) => Ok(hash_external_id(&external_id)),
            None => self.store.active_credential(player).await?.ok_or_else(player_not_found),
        }
    }

    pub async fn rotate_token(&self, caller: &Caller) -> Result<pb::RotateTokenResponse, Refusal> {
        let player = caller.player()?;
        self.profiles.check_not_suspended(player).await?;
        let in_use = caller.token_hash().ok_or_else(|| {
            Refusal::not_allowed("only a token can rotate itself; a JWT or the back-end cannot")
        })?;
        let token = draw_token();
        let write = Write::default().add_pending(&in_use, player, &hash_token(&token));
        match self.profiles.write(write, None).await? {
            Err(StoreError::Conflict) => Err(Refusal::try_again("the token changed meanwhile")),
            stored => Ok(stored.map(|()| pb::RotateTokenResponse { token })?),
        }
    }

    async fn describe(&self, caller: &Caller, player: &PlayerId) -> Result<pb::Player, Refusal> {
        let profile = self.store.profile(player).await?.ok_or_else(player_not_found)?;
        let mut ratings = self.store.ratings(player).await?;
        ratings.sort_by_key(|rating| (rating.kind, rating.custom_game.clone()));
        Ok(show(caller, player, profile, ratings))
    }
}
