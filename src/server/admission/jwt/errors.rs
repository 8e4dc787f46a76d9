//! Why sign-in cannot be set up, and why a token is refused.

use crate::limits::MIN_JWT_SECRET_BYTES;

/// Says what to fix, and holds no secret.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("the issuer and the audience of JWTs, and the names of claims, must not be empty")]
    Empty,
    #[error(
        "the JWT secret is shorter than {MIN_JWT_SECRET_BYTES} bytes, so it could be guessed; \
         make one with `openssl rand -hex 32`"
    )]
    ShortSecret,
    #[error("the JWKS URL must be like https://example.com/jwks.json")]
    BadUrl,
    #[error("cannot use the JWKS at {place}: {problem}")]
    BadJwks { place: String, problem: String },
}

/// Ordered by how far the token came, so that of several faults the greatest says the most.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Fault {
    #[error("the token is no JWT, or its `iss` is none of this server's issuers")]
    UnknownIssuer,
    #[error("the token is no JWT signed with {0}")]
    WrongAlgorithm(&'static str),
    /// A newer set of keys might accept the token.
    #[error("the JWT is not signed by any key that this server knows")]
    UnknownKey,
    #[error(
        "the JWT is malformed: `iss` and `sub` must be text, `exp` and `nbf` numbers, and no \
         header may be critical"
    )]
    Malformed,
    #[error("the JWT has no valid `{0}`")]
    MissingClaim(String),
    #[error("the JWT's `iss` must be {0:?}")]
    WrongIssuer(String),
    #[error("the JWT's `{claim}` must hold one of this server's audiences, {audiences:?}")]
    WrongAudience { claim: String, audiences: Vec<String> },
    #[error("the JWT is not valid yet: its `nbf` lies ahead")]
    Early,
    #[error("the token has expired; sign in again")]
    Expired,
    /// The token may well be good, so its owner should not be signed out.
    #[error("the issuer's keys cannot be read")]
    KeysAway,
}
