//! Sign-in with the integrator's own JWTs.

mod claims;
mod errors;
mod fetch;
mod jwk;
mod key_cache;
mod keys;
mod payload;
mod settings;

use std::sync::Arc;

use futures_util::future::try_join_all;

use self::{
    claims::Expected,
    errors::{Fault, SetupError},
    fetch::Source,
    key_cache::Jwks,
    keys::KeySet,
    payload::{Payload, holds},
    settings::Signer,
};
pub use self::{claims::Identity, settings::Jwt};
use crate::{
    api::ErrorReason,
    matches::{Refusal, Time},
};

pub fn invalid_token(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorReason::InvalidToken, message)
}

/// Tells whom a JWT stands for.
pub struct Verifier {
    /// In the operator's order. One `iss` may come twice, with other keys or claims.
    issuers: Vec<Issuer>,
}

impl Verifier {
    /// `None` if there is no issuer.
    pub async fn open(jwts: Vec<Jwt>, now: Time) -> Result<Option<Self>, SetupError> {
        let issuers = try_join_all(jwts.into_iter().map(|jwt| Issuer::open(jwt, now))).await?;
        Ok((!issuers.is_empty()).then_some(Self { issuers }))
    }

    pub async fn verify(&self, token: &str, now: Time) -> Result<Arc<Identity>, Refusal> {
        // The unchecked `iss` only chooses whose keys are tried, so that no token waits for another
        // issuer's JWKS. With one issuer there is nothing to choose.
        let claimed = (self.issuers.len() > 1)
            .then(|| Payload::of(token).and_then(|it| it.claim("iss")).unwrap_or_default());
        let mut fault = Fault::UnknownIssuer;
        for issuer in &self.issuers {
            if claimed.as_ref().is_none_or(|claimed| holds(claimed, &issuer.expected.issuer)) {
                match issuer.verify(token, now).await {
                    Ok(identity) => return Ok(identity),
                    Err(found) => fault = fault.max(found),
                }
            }
        }
        Err(match fault {
            Fault::KeysAway => Refusal::try_again(&fault.to_string()),
            _ => invalid_token(fault.to_string()),
        })
    }
}

struct Issuer {
    expected: Expected,
    keys: Keys,
}

enum Keys {
    Fixed(KeySet),
    Rotating(Arc<Jwks>),
}

impl Issuer {
    async fn open(Jwt { expected, signer }: Jwt, now: Time) -> Result<Self, SetupError> {
        expected.check_complete()?;
        let keys = match signer {
            Signer::Secret(secret) => Keys::Fixed(KeySet::of_secret(&secret)?),
            Signer::File(file) => Keys::Rotating(Jwks::open(Source::File(file), now).await?),
            Signer::Url(url) => Keys::Rotating(Jwks::open(Source::url(&url)?, now).await?),
        };
        Ok(Self { expected, keys })
    }

    async fn verify(&self, token: &str, now: Time) -> Result<Arc<Identity>, Fault> {
        let verify = |keys: &KeySet| keys.verify(token, &self.expected);
        let identity = match &self.keys {
            Keys::Fixed(keys) => verify(keys),
            Keys::Rotating(jwks) => match verify(&*jwks.keys(now).await) {
                Err(Fault::UnknownKey) => {
                    let fetch = jwks.reread(now).await;
                    match verify(&fetch.keys) {
                        Err(Fault::UnknownKey) if fetch.failed => Err(Fault::KeysAway),
                        verdict => verdict,
                    }
                }
                verdict => verdict,
            },
        }?;
        identity.check_time(now)?;
        Ok(identity)
    }
}
