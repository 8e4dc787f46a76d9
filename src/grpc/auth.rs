//! Finds out who is calling.

use subtle::ConstantTimeEq;
use tonic::metadata::MetadataMap;

use super::api::Api;
use crate::{
    domain::Refusal,
    proto::ErrorReason,
    runtime::{Caller, hash_token},
};

fn bearer_token(metadata: &MetadataMap) -> Result<Option<&str>, Refusal> {
    let Some(header) = metadata.get("authorization") else { return Ok(None) };
    match header.to_str().ok().and_then(|header| header.trim().split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(Refusal::new(
            ErrorReason::InvalidToken,
            "the authorization must read \"Bearer TOKEN\"",
        )),
    }
}

impl Api {
    pub(super) async fn identify(&self, metadata: &MetadataMap) -> Result<Caller, Refusal> {
        let Some(token) = bearer_token(metadata)? else { return Ok(Caller::ANONYMOUS) };
        let hash = hash_token(token);
        if self.operator.is_some_and(|operator| operator.ct_eq(&hash).into()) {
            return Ok(Caller::OPERATOR);
        }
        self.runtime.authenticate(hash).await
    }
}
