//! Where a JWKS comes from.

use std::{fmt, path::PathBuf};

use reqwest::{Client, StatusCode, Url};
use tokio::{fs::File, io::AsyncReadExt};

use super::errors::SetupError;
use crate::{
    limits::{JWKS_TIMEOUT, MAX_JWKS_BYTES},
    server::outbound,
};

pub enum Source {
    File(PathBuf),
    Url(Url, Client),
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The issuer cannot be reached just now, which may mend itself.
    #[error("{0}")]
    Transient(String),
    #[error("{0}")]
    Permanent(String),
}

impl Source {
    pub fn url(url: &str) -> Result<Self, SetupError> {
        let url = outbound::parse_url(url).ok_or(SetupError::BadUrl)?;
        if outbound::is_exposed(&url) {
            tracing::warn!("the JWKS URL is not https: whoever can alter its traffic can sign in");
        }
        let unusable = |problem| SetupError::BadJwks { place: without_secrets(&url), problem };
        let client = (outbound::client(&url).map_err(unusable)?)
            .timeout(JWKS_TIMEOUT)
            // No redirect may lead from https to http.
            .https_only(url.scheme() == "https")
            .pool_max_idle_per_host(0)
            .build();
        let client = client.map_err(outbound::cause).map_err(unusable)?;
        Ok(Self::Url(url, client))
    }

    /// Reads the JWKS document, and stops once it is past the limit.
    pub async fn read(&self) -> Result<Vec<u8>, ReadError> {
        let mut document = Vec::new();
        match self {
            Self::File(file) => {
                let unreadable = |error: std::io::Error| ReadError::Permanent(error.to_string());
                let mut file =
                    File::open(file).await.map_err(unreadable)?.take(MAX_JWKS_BYTES as u64 + 1);
                file.read_to_end(&mut document).await.map_err(unreadable)?;
            }
            Self::Url(url, client) => {
                let unreachable = |error| ReadError::Transient(outbound::cause(error));
                let mut response = client.get(url.clone()).send().await.map_err(unreachable)?;
                check_status(response.status())?;
                while document.len() <= MAX_JWKS_BYTES
                    && let Some(chunk) = response.chunk().await.map_err(unreachable)?
                {
                    document.extend(chunk);
                }
            }
        }
        if document.len() > MAX_JWKS_BYTES {
            let problem = format!("it is larger than the limit of {MAX_JWKS_BYTES} bytes");
            return Err(ReadError::Permanent(problem));
        }
        Ok(document)
    }
}

fn check_status(status: StatusCode) -> Result<(), ReadError> {
    let problem = format!("the answer was {status}");
    match status.as_u16() {
        200..300 => Ok(()),
        408 | 429 | 500.. => Err(ReadError::Transient(problem)),
        _ => Err(ReadError::Permanent(problem)),
    }
}

/// Without the user and the query, which may hold a secret.
fn without_secrets(url: &Url) -> String {
    url.origin().ascii_serialization() + url.path()
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(file) => file.display().fmt(f),
            Self::Url(url, _) => without_secrets(url).fmt(f),
        }
    }
}
