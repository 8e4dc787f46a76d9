//! What the operator says about one issuer.

use std::path::PathBuf;

use super::claims::Expected;

/// Whose JWTs stand for players. A token must name this issuer and audience, a subject and an
/// expiry. Each subject becomes a player on first use, even where sign-up is closed.
///
/// ```
/// let issuer = "https://clerk.example.com";
/// let keys = format!("{issuer}/.well-known/jwks.json");
/// let jwt = tidelog::Jwt::with_jwks_url(issuer, "https://play.example.com", keys)
///     .or_audience("http://localhost:5173")
///     .audience_claim("azp");
/// ```
#[derive(Clone)]
pub struct Jwt {
    pub(super) expected: Expected,
    pub(super) signer: Signer,
}

#[derive(Clone)]
pub enum Signer {
    Secret(Vec<u8>),
    File(PathBuf),
    Url(String),
}

impl Jwt {
    /// Tokens signed with HS256, under a secret of at least 32 bytes.
    pub fn with_secret(issuer: &str, audience: &str, secret: impl Into<Vec<u8>>) -> Self {
        Self::new(issuer, audience, Signer::Secret(secret.into()))
    }

    /// Tokens signed by an RSA, P-256, P-384 or Ed25519 key in this JWKS file. Changes to it are
    /// followed.
    pub fn with_jwks_file(issuer: &str, audience: &str, file: impl Into<PathBuf>) -> Self {
        Self::new(issuer, audience, Signer::File(file.into()))
    }

    /// Tokens signed by such a key in the JWKS at this URL. Changes to it are followed.
    pub fn with_jwks_url(issuer: &str, audience: &str, url: impl Into<String>) -> Self {
        Self::new(issuer, audience, Signer::Url(url.into()))
    }

    fn new(issuer: &str, audience: &str, signer: Signer) -> Self {
        Self { expected: Expected::new(issuer, audience), signer }
    }

    pub(in crate::server) fn issuer(&self) -> &str {
        &self.expected.issuer
    }

    /// Takes tokens for this audience too.
    #[must_use]
    pub fn or_audience(mut self, audience: impl Into<String>) -> Self {
        self.expected.audiences.push(audience.into());
        self
    }

    /// Looks for the audience in this claim, such as `azp` or `client_id`, and ignores `aud`.
    #[must_use]
    pub fn audience_claim(mut self, claim: impl Into<String>) -> Self {
        self.expected.audience_claim = claim.into();
        self
    }

    /// Takes tokens that name no audience too, which is safe only if the issuer serves nobody
    /// else. The audience given so far may then be empty.
    #[must_use]
    pub fn audience_optional(mut self) -> Self {
        self.expected.is_audience_optional = true;
        self.expected.audiences.retain(|audience| !audience.is_empty());
        self
    }

    /// Names a new player by the first of these claims that holds a name, in place of `name`.
    /// Dots lead into an object, as in `user_metadata.full_name`.
    #[must_use]
    pub fn name_claims(mut self, claims: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.expected.name_claims = claims.into_iter().map(Into::into).collect();
        self
    }
}
