//! The keys that may sign an issuer's JWTs.

use std::sync::{Arc, Mutex, PoisonError};

use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey, errors::ErrorKind};
use lru::LruCache;
use serde::Deserialize;

use super::{
    claims::{Expected, Identity},
    errors::{Fault, SetupError},
    jwk::Key,
};
use crate::{
    limits::{CACHED_PLAYERS, MIN_JWT_SECRET_BYTES},
    runtime::hash_token,
};

pub const PUBLIC_KEY_ALGORITHMS: &str = "RSA, ES256, ES384 or EdDSA";

#[derive(Debug, thiserror::Error)]
#[error("it is not a JSON object with a list of \"keys\"")]
pub struct NoJwks;

pub struct KeySet {
    keys: Vec<Key>,
    is_secret: bool,
    /// By the token's hash. A client sends one token many times, and a public-key signature costs
    /// more to check than a move does to judge. Kept here so that it goes when the keys do.
    verified: Mutex<LruCache<[u8; 32], Arc<Identity>>>,
}

impl KeySet {
    pub fn of_secret(secret: &[u8]) -> Result<Self, SetupError> {
        let material = DecodingKey::from_secret(secret).ok();
        let material = material.filter(|_| secret.len() >= MIN_JWT_SECRET_BYTES);
        let material = material.ok_or(SetupError::ShortSecret)?;
        let key = Key { id: None, algorithm: Algorithm::HS256, material };
        Ok(Self { keys: vec![key], is_secret: true, ..Self::empty() })
    }

    pub fn of_jwks(document: &[u8]) -> Result<Self, NoJwks> {
        #[derive(Deserialize)]
        struct Document {
            keys: Vec<serde_json::Value>,
        }

        let json = crate::text_file::decode(document).map_err(|_| NoJwks)?;
        let Document { keys } = serde_json::from_str(&json).map_err(|_| NoJwks)?;
        let read = |jwk: &serde_json::Value| {
            let key = Key::read(jwk);
            if key.is_none() {
                let kid = &jwk["kid"];
                tracing::info!(%kid, "skipping a key that cannot check {PUBLIC_KEY_ALGORITHMS}");
            }
            key
        };
        Ok(Self { keys: keys.iter().filter_map(read).collect(), ..Self::empty() })
    }

    /// Stands for a JWKS that has not been read yet.
    pub fn empty() -> Self {
        Self { keys: Vec::new(), is_secret: false, verified: Mutex::new(LruCache::unbounded()) }
    }

    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// Checks all but the token's times.
    pub fn verify(&self, token: &str, expected: &Expected) -> Result<Arc<Identity>, Fault> {
        let verified = || self.verified.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = hash_token(token);
        if let Some(identity) = verified().get(&hash) {
            return Ok(identity.clone());
        }
        let identity = Arc::new(self.check(token, expected)?);
        let mut verified = verified();
        if verified.len() >= CACHED_PLAYERS {
            verified.pop_lru();
        }
        verified.put(hash, identity.clone());
        Ok(identity)
    }

    fn check(&self, token: &str, expected: &Expected) -> Result<Identity, Fault> {
        let header = jsonwebtoken::decode_header(token).ok();
        let header = if self.is_secret {
            header.filter(|it| it.alg == Algorithm::HS256).ok_or(Fault::WrongAlgorithm("HS256"))?
        } else {
            let header = header.filter(|it| it.alg.family() != AlgorithmFamily::Hmac);
            header.ok_or(Fault::WrongAlgorithm(PUBLIC_KEY_ALGORITHMS))?
        };
        let may_have_signed = |key: &&Key| {
            key.algorithm == header.alg
                && (key.id.is_none() || header.kid.is_none() || key.id == header.kid)
        };
        for key in self.keys.iter().filter(may_have_signed) {
            let validation = expected.validation(key.algorithm);
            let read = jsonwebtoken::decode(token, &key.material, &validation);
            match read.map_err(|error| error.into_kind()) {
                Ok(read) => return expected.identify(token, &read.claims),
                Err(
                    ErrorKind::InvalidSignature
                    | ErrorKind::InvalidEcdsaKey
                    | ErrorKind::InvalidEddsaKey,
                ) => {}
                Err(error) => return Err(expected.explain(error)),
            }
        }
        Err(Fault::UnknownKey)
    }
}
