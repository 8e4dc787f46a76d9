//! Finds out who is calling.

use std::{net::IpAddr, sync::Arc};

use futures_util::FutureExt;
use subtle::ConstantTimeEq;
use tonic::metadata::MetadataMap;

use super::{
    api::{Api, Rejection},
    capacity::{Cost, Payer},
    jwt::{Identity, invalid_token},
};
use crate::{
    api::ErrorReason,
    matches::Refusal,
    runtime::{Caller, hash_token},
    store::CredentialHash,
};

const ACT_AS: &str = "tidelog-act-as";

fn bearer_token(metadata: &MetadataMap) -> Result<Option<&str>, Refusal> {
    let Some(header) = metadata.get("authorization") else { return Ok(None) };
    match header.to_str().ok().and_then(|header| header.trim().split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(invalid_token("the authorization must read \"Bearer TOKEN\"")),
    }
}

impl Api {
    pub(super) async fn identify(
        &self,
        metadata: &MetadataMap,
        address: Option<IpAddr>,
        cost: Cost,
    ) -> Result<Caller, Rejection> {
        let caller = self.token_holder(metadata, address, cost).await?;
        let mut named = metadata.get_all(ACT_AS).into_iter();
        let Some(player) = named.next() else { return Ok(caller) };
        caller.check_backend("only the back-end's token may send the header tidelog-act-as")?;
        if named.next().is_some() {
            return Err(Refusal::invalid(ACT_AS, "must be sent once").into());
        }
        // An empty value is refused too, or a missing id would act with the back-end's own powers.
        let player = player.to_str().unwrap_or_default();
        let _checking = self.capacity.admit(Payer::Token(hash_token(player)), cost).await?;
        Ok(Box::pin(self.runtime.sessions.act_as(player)).await?)
    }

    async fn token_holder(
        &self,
        metadata: &MetadataMap,
        address: Option<IpAddr>,
        cost: Cost,
    ) -> Result<Caller, Rejection> {
        let Some(token) = bearer_token(metadata)? else { return Ok(Caller::ANONYMOUS) };
        let hash = hash_token(token);
        if self.policy.operator_token_hash.is_some_and(|operator| operator.ct_eq(&hash).into()) {
            return Ok(Caller::OPERATOR);
        }
        if self.policy.backend_token_hash.is_some_and(|backend| backend.ct_eq(&hash).into()) {
            return Ok(Caller::BACKEND);
        }
        // The tokens of `CreatePlayer` have no dot.
        if token.contains('.') {
            let mut signing_in = Box::pin(self.sign_in(token));
            if let Some(from_memory) = signing_in.as_mut().now_or_never() {
                return Ok(from_memory?);
            }
            let _checking = self.capacity.charge(Payer::UnknownTokens(address), cost).await?;
            return Ok(signing_in.await?);
        }
        match self.runtime.sessions.remembered(&hash) {
            Some(caller) => Ok(caller),
            None => Box::pin(self.look_up(hash, address, cost)).await,
        }
    }

    async fn look_up(
        &self,
        hash: CredentialHash,
        address: Option<IpAddr>,
        cost: Cost,
    ) -> Result<Caller, Rejection> {
        let _checking = match self.runtime.sessions.knows(&hash) {
            true => self.capacity.admit(Payer::Token(hash), cost).await?,
            // Unknown tokens share their queries, so they need not wait for each other.
            false => self.capacity.charge(Payer::UnknownTokens(address), cost).await?,
        };
        Ok(self.runtime.sessions.authenticate(hash).await?)
    }

    /// For a JWT in a request's field. Its faults are not INVALID_TOKEN, on which a client would
    /// forget its own token.
    pub async fn verify_jwt_field(&self, jwt: &str) -> Result<Arc<Identity>, Refusal> {
        let unwanted = || Refusal::invalid("jwt", "this server takes no JWTs");
        let verifier = self.policy.jwt.as_ref().ok_or_else(unwanted)?;
        verifier.verify(jwt.trim(), self.runtime.now()).await.map_err(|why| {
            if why.is(ErrorReason::InvalidToken) {
                Refusal::invalid("jwt", why.to_string())
            } else {
                why
            }
        })
    }

    async fn sign_in(&self, token: &str) -> Result<Caller, Refusal> {
        let unwanted = || invalid_token("the token is unknown, and this server takes no JWTs");
        let verifier = self.policy.jwt.as_ref().ok_or_else(unwanted)?;
        let identity = verifier.verify(token, self.runtime.now()).await?;
        let (sub, name) = (&identity.sub, &identity.name);
        self.runtime.identities.sign_in(identity.subject, sub, name, identity.expires).await
    }
}
