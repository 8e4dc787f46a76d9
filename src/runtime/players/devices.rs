//! The calls by which a player gets and ends tokens, and links a JWT.

use super::{Players, draw_token};
use crate::{
    api as pb,
    limits::{MAX_DEVICES, SIGN_IN_CODE_LIFE},
    matches::{PlayerId, Refusal, SignInCode, Who},
    rules::Chance,
    runtime::{
        accounts::{Caller, hash_token, player_not_found},
        support::{AttemptError, retry_on_conflict},
    },
    store::{CredentialHash, StoreError, StoredToken, Write},
};

fn hash_code(code: SignInCode) -> CredentialHash {
    hash_token(&code.to_string())
}

fn hashes<'a>(tokens: impl Iterator<Item = &'a StoredToken>) -> Vec<CredentialHash> {
    tokens.map(|token| token.hash).collect()
}

impl Players {
    pub async fn rotate_token(&self, caller: &Caller) -> Result<pb::RotateTokenResponse, Refusal> {
        let player = caller.player()?;
        self.profiles.check_not_suspended(player).await?;
        let in_use = caller.token_hash().ok_or_else(|| {
            Refusal::not_allowed("only a token can rotate itself; a JWT or the back-end cannot")
        })?;
        let token = draw_token();
        self.write_as_device(Write::default().add_pending(&in_use, player, &hash_token(&token)))
            .await?;
        Ok(pb::RotateTokenResponse { token })
    }

    /// A player has one code at a time, so a retry replaces the code of a reply that was lost.
    pub async fn create_sign_in_code(
        &self,
        caller: &Caller,
        request: pb::CreateSignInCodeRequest,
    ) -> Result<pb::CreateSignInCodeResponse, Refusal> {
        let id = request.player_id.as_str();
        if !id.is_empty() && caller.player().map(PlayerId::as_str) != Ok(id) && !caller.is_backend()
        {
            return Err(Refusal::not_allowed("only the back-end makes a code for another player"));
        }
        if caller.came_with_jwt() {
            let message = "a JWT makes no code, since a token never expires; use a JWT there too";
            return Err(Refusal::not_allowed(message));
        }
        let player = caller.named_or_self(id)?;
        self.profiles.get(&player).await?.ok_or_else(player_not_found)?;
        self.profiles.check_not_suspended(&player).await?;
        let code = SignInCode::from_chance(&mut Chance::fresh());
        let expires = self.time.now() + SIGN_IN_CODE_LIFE.into();
        let write = Write::default().by_device(&player, caller.token_hash().as_ref());
        self.write_as_device(write.set_sign_in_code(&player, &hash_code(code), expires)).await?;
        Ok(pb::CreateSignInCodeResponse {
            code: code.to_string(),
            expire_time: Some(expires.into()),
        })
    }

    pub async fn sign_in(&self, request: pb::SignInRequest) -> Result<pb::SignInResponse, Refusal> {
        let (code, token) = (hash_code(SignInCode::read(&request.code)?), draw_token());
        let player = retry_on_conflict(|| self.spend_code(code, hash_token(&token))).await?;
        let player = self.describe(&Who::Player(player.clone()), &player).await?;
        Ok(pb::SignInResponse { player: Some(player), token })
    }

    async fn spend_code(
        &self,
        code: CredentialHash,
        token: CredentialHash,
    ) -> Result<PlayerId, AttemptError> {
        let now = self.time.now();
        let player = self.store.player_of_code(&code, now).await?.ok_or_else(|| {
            Refusal::invalid("code", "is wrong, has been used or has expired; make another")
        })?;
        let tokens = self.store.tokens(&player).await?;
        let devices = hashes(tokens.iter().filter(|it| it.replaces.is_none()));
        let oldest = devices.first().filter(|_| devices.len() >= MAX_DEVICES);
        let ended =
            hashes(tokens.iter().filter(|it| oldest.is_some_and(|oldest| it.goes_with(oldest))));
        let write =
            Write::default().if_no_token_but(&player, &tokens).sign_in(&player, &code, &token, now);
        self.end_tokens(&player, ended, write).await.map(|()| player)
    }

    /// A suspended player may sign out, since it only takes powers away.
    pub async fn sign_out(
        &self,
        caller: &Caller,
        request: pb::SignOutRequest,
    ) -> Result<pb::SignOutResponse, Refusal> {
        let (player, own) = (caller.player()?, caller.token_hash());
        if own.is_none() && !request.other_devices {
            let message =
                "only a token can sign itself out; a JWT or the back-end can end the others";
            return Err(Refusal::not_allowed(message));
        }
        let ends = |token: &&StoredToken| match request.other_devices {
            true => Some(token.hash) != own,
            false => own.is_some_and(|own| token.goes_with(&own)),
        };
        retry_on_conflict(|| async {
            self.store.profile(player).await?.ok_or_else(player_not_found)?;
            let tokens = self.store.tokens(player).await?;
            caller.check_token_works(&tokens)?;
            let write =
                Write::default().by_device(player, own.as_ref()).if_no_token_but(player, &tokens);
            let ended = hashes(tokens.iter().filter(&ends));
            self.end_tokens(player, ended, write).await
        })
        .await?;
        Ok(pb::SignOutResponse {})
    }

    /// `subject` is the hash of a verified JWT's issuer and `sub`.
    pub async fn link_jwt(
        &self,
        caller: &Caller,
        subject: CredentialHash,
        sub: &str,
    ) -> Result<pb::LinkJwtResponse, Refusal> {
        let player = caller.player()?;
        self.profiles.check_not_suspended(player).await?;
        self.identities.link(caller, subject, sub).await?;
        Ok(pb::LinkJwtResponse { player: Some(self.describe(&caller.who, player).await?) })
    }

    async fn end_tokens(
        &self,
        player: &PlayerId,
        ended: Vec<CredentialHash>,
        write: Write,
    ) -> Result<(), AttemptError> {
        let (sessions, write) = (self.sessions.clone(), write.sign_out(player, &ended));
        Ok(self.tasks.detach(async move { Ok(sessions.revoke(&ended, write).await) }).await??)
    }

    async fn write_as_device(&self, write: Write) -> Result<(), Refusal> {
        match self.profiles.write(write, None).await? {
            Err(StoreError::Conflict) => Err(Refusal::try_again("the token changed meanwhile")),
            stored => Ok(stored?),
        }
    }
}
