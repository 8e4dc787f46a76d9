//! What a JWT must say, and whom it then stands for.

use std::time::Duration;

use jsonwebtoken::{Algorithm, Validation, errors::ErrorKind};
use serde::Deserialize;

use super::{
    errors::{Fault, SetupError},
    payload::{Payload, holds},
};
use crate::{
    limits::{MAX_ISSUER_CLOCK_LEAD, MAX_NAME_CHARS},
    matches::Time,
    rules::appearance::is_invisible,
    runtime::hash_subject,
};

/// For a player whose token has no usable name, until they choose one.
const NAMELESS: &str = "Player";

#[derive(Clone)]
pub struct Expected {
    pub issuer: String,
    pub audiences: Vec<String>,
    pub audience_claim: String,
    pub is_audience_optional: bool,
    /// The first of these that holds a name gives it.
    pub name_claims: Vec<String>,
}

impl Expected {
    pub fn new(issuer: &str, audience: &str) -> Self {
        Self {
            issuer: issuer.into(),
            audiences: vec![audience.into()],
            audience_claim: "aud".into(),
            is_audience_optional: false,
            name_claims: vec!["name".into()],
        }
    }

    pub fn check_complete(&self) -> Result<(), SetupError> {
        let texts = [&self.issuer, &self.audience_claim].into_iter();
        let mut texts = texts.chain(&self.audiences).chain(&self.name_claims);
        if texts.any(String::is_empty) { Err(SetupError::Empty) } else { Ok(()) }
    }

    pub fn validation(&self, algorithm: Algorithm) -> Validation {
        let mut validation = Validation::new(algorithm);
        validation.set_issuer(&[&self.issuer]);
        validation.set_required_spec_claims(&["iss", "sub", "exp"]);
        // The library knows the audience only as `aud`. `Self::identify` checks it.
        validation.validate_aud = false;
        // The library would read the system's clock. `Identity::check_time` is given ours.
        (validation.validate_exp, validation.validate_nbf) = (false, false);
        validation
    }

    /// Why a token did not pass [`Self::validation`].
    pub fn explain(&self, error: ErrorKind) -> Fault {
        match error {
            ErrorKind::InvalidIssuer => Fault::WrongIssuer(self.issuer.clone()),
            ErrorKind::MissingRequiredClaim(claim) => Fault::MissingClaim(claim),
            _ => Fault::Malformed,
        }
    }

    /// `claims` are those of `token`, which has passed [`Self::validation`].
    pub fn identify(&self, token: &str, claims: &Claims) -> Result<Identity, Fault> {
        let payload = Payload::of(token)?;
        self.check_audience(&payload)?;
        if claims.sub.is_empty() {
            return Err(Fault::MissingClaim("sub".into()));
        }
        let name = |claim: &String| fitting_name(payload.claim(claim).ok()?.as_str()?);
        let time = |seconds: f64| Time((seconds * 1000.0) as i64);
        Ok(Identity {
            subject: hash_subject(&self.issuer, &claims.sub),
            sub: claims.sub.clone(),
            name: self.name_claims.iter().find_map(name).unwrap_or_else(|| NAMELESS.into()),
            expires: time(claims.exp),
            begins: time(claims.nbf.unwrap_or_default()),
        })
    }

    fn check_audience(&self, payload: &Payload) -> Result<(), Fault> {
        let claim = &self.audience_claim;
        let named = payload.claim(claim)?;
        if self.audiences.iter().any(|audience| holds(&named, audience)) {
            Ok(())
        } else if !named.is_null() {
            Err(Fault::WrongAudience { claim: claim.clone(), audiences: self.audiences.clone() })
        } else if self.is_audience_optional {
            Ok(())
        } else {
            Err(Fault::MissingClaim(claim.clone()))
        }
    }
}

#[derive(Deserialize)]
pub struct Claims {
    #[serde(default)]
    sub: String,
    #[serde(default)]
    exp: f64,
    nbf: Option<f64>,
}

/// What a well-signed token says.
pub struct Identity {
    /// The hash of the issuer and `sub`.
    pub subject: [u8; 32],
    pub sub: String,
    pub name: String,
    pub expires: Time,
    begins: Time,
}

impl Identity {
    pub fn check_time(&self, now: Time) -> Result<(), Fault> {
        if self.expires <= now {
            Err(Fault::Expired)
        } else if Duration::from(self.begins.since(now)) > MAX_ISSUER_CLOCK_LEAD {
            Err(Fault::Early)
        } else {
            Ok(())
        }
    }
}

/// The nearest name that `CreatePlayer` would take.
fn fitting_name(claimed: &str) -> Option<String> {
    let spaced = claimed.replace(char::is_control, " ");
    let name: String = spaced.trim().chars().take(MAX_NAME_CHARS).collect();
    Some(name).filter(|name| !is_invisible(name))
}
