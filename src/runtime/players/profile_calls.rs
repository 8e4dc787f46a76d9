//! The calls that create, read, find and change a player.

use futures_util::{StreamExt, stream};

use super::{Players, draw_token};
use crate::{
    api::{self as pb, ErrorReason},
    limits::{LOADS_PER_LIST, MAX_NAME_CHARS, MAX_SHARED_CACHE_AGE},
    matches::{
        PlayerId, Refusal, Who,
        profile::{Profile, check_name, read_age},
    },
    runtime::{
        accounts::{Caller, hash_external_id, hash_token, player_not_found},
        lobby::Pager,
    },
    store::{CredentialHash, Write},
};

/// What `caller` may see of a player.
fn show(caller: &Who, id: &PlayerId, profile: Profile, ratings: Vec<pb::Rating>) -> pb::Player {
    let is_own = matches!(caller, Who::Player(player) if player == id);
    let sees_private_fields = is_own || *caller == Who::Operator;
    pb::Player {
        id: id.to_string(),
        name: profile.name,
        age: profile.age.filter(|_| is_own),
        ratings,
        external_id: profile.external_id.filter(|_| sees_private_fields).unwrap_or_default(),
        suspended: profile.is_suspended && sees_private_fields,
        blocked_player_ids: Vec::new(),
    }
}

impl Players {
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
            show(&caller.who, &id, profile, Vec::new())
        } else {
            if !caller.is_backend() {
                return Err(Refusal::not_allowed(
                    "only the back-end gives a player an external id",
                ));
            }
            let user = self.identities.find_or_add_user(&request.external_id, &profile, &hash);
            let (id, is_new) = Box::pin(user).await?;
            let player = self.describe(&caller.who, &id).await?;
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
        Ok(pb::GetPlayerResponse { player: Some(self.describe(&caller.who, &player).await?) })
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
        let player = self.describe(&caller.who, player).await?;
        if request.suspended.is_some() && self.store.is_shared() {
            // Waits until the other servers' caches have expired, so that all obey by the reply.
            tokio::time::sleep(MAX_SHARED_CACHE_AGE).await;
        }
        Ok(pb::UpdatePlayerResponse { player: Some(player) })
    }

    /// What will recognise the player if they are erased and come back. Without an external id,
    /// that is their JWT's subject, or their first token.
    async fn hash_for_suspension(&self, player: &PlayerId) -> Result<CredentialHash, Refusal> {
        let profile = self.store.profile(player).await?.ok_or_else(player_not_found)?;
        match profile.external_id {
            Some(external_id) => Ok(hash_external_id(&external_id)),
            None => self.store.first_credential(player).await?.ok_or_else(player_not_found),
        }
    }

    pub async fn list_players(
        &self,
        request: pb::ListPlayersRequest,
    ) -> Result<pb::ListPlayersResponse, Refusal> {
        let start = request.name.trim();
        if start.chars().count() > MAX_NAME_CHARS {
            let problem = format!("is longer than the limit of {MAX_NAME_CHARS} characters");
            return Err(Refusal::invalid("name", problem));
        }
        let filters =
            pb::ListPlayersRequest { page_size: 0, page_token: String::new(), ..request.clone() };
        let pager = Pager::new(request.page_size, "ListPlayers", &filters);
        let after = pager.position(&request.page_token, |position| {
            let (name, id) = position.split_last_chunk::<32>()?;
            Some((name.to_vec(), PlayerId::parse(str::from_utf8(id).ok()?)?))
        })?;
        let mut page =
            self.store.players_named(start, request.suspended_only, after, pager.size + 1).await?;
        let next_page_token =
            pager.cut(&mut page, |(name, id)| [name, id.as_str().as_bytes()].concat());
        let describe =
            |(_, id): (Vec<u8>, PlayerId)| async move { self.describe(&Who::Operator, &id).await };
        let described: Vec<_> =
            stream::iter(page).map(describe).buffered(LOADS_PER_LIST).collect().await;
        let was_just_erased = |why: &Refusal| why.is(ErrorReason::PlayerNotFound);
        let players = described.into_iter().filter(|it| !it.as_ref().is_err_and(was_just_erased));
        Ok(pb::ListPlayersResponse { players: players.collect::<Result<_, _>>()?, next_page_token })
    }

    pub(super) async fn describe(
        &self,
        caller: &Who,
        player: &PlayerId,
    ) -> Result<pb::Player, Refusal> {
        let profile = self.store.profile(player).await?.ok_or_else(player_not_found)?;
        let mut ratings = self.store.ratings(player).await?;
        ratings.sort_by_key(|it| (it.ladder.clone(), it.kind, it.custom_game.clone()));
        let mut blocked = Vec::new();
        if profile.has_blocks && *caller == Who::Player(player.clone()) {
            blocked = self.store.blocked_by(player).await?;
        }
        let blocked_player_ids = blocked.iter().map(PlayerId::to_string).collect();
        Ok(pb::Player { blocked_player_ids, ..show(caller, player, profile, ratings) })
    }
}
