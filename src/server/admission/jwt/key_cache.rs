//! Follows the issuer's published keys as they rotate.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{Mutex, OwnedMutexGuard, watch},
    task::JoinHandle,
};

use super::{
    errors::SetupError,
    fetch::{ReadError, Source},
    keys::{KeySet, PUBLIC_KEY_ALGORITHMS},
};
use crate::{
    limits::{MAX_JWKS_AGE, MIN_JWKS_AGE},
    matches::Time,
};

/// The outcome of the latest attempt to read the JWKS.
#[derive(Clone)]
pub struct LastFetch {
    /// The last good keys.
    pub keys: Arc<KeySet>,
    pub failed: bool,
    time: Time,
}

impl LastFetch {
    /// A clock that steps back must not delay the next fetch.
    fn age(&self, now: Time) -> Duration {
        now.since(self.time).max(self.time.since(now)).into()
    }
}

type DocumentGuard = OwnedMutexGuard<Option<Vec<u8>>>;

pub struct Jwks {
    source: Source,
    latest: watch::Sender<LastFetch>,
    /// The text of the latest keys. A fetch holds this lock, so only one runs at a time.
    document: Arc<Mutex<Option<Vec<u8>>>>,
}

impl Jwks {
    /// Fails on what looks like a mistake in the settings. If the issuer is only unreachable, the
    /// server starts all the same.
    pub async fn open(source: Source, now: Time) -> Result<Arc<Self>, SetupError> {
        let unread = LastFetch { keys: Arc::new(KeySet::empty()), failed: true, time: now };
        let jwks =
            Arc::new(Self { source, latest: watch::Sender::new(unread), document: Arc::default() });
        let fetched = jwks.fetch(&mut *jwks.document.lock().await, now).await;
        let problem = match fetched {
            Ok(()) if jwks.latest().keys.is_empty() => {
                format!("it has no key for {PUBLIC_KEY_ALGORITHMS}")
            }
            Ok(()) => return Ok(jwks),
            Err(ReadError::Permanent(problem)) => problem,
            Err(ReadError::Transient(problem)) => {
                tracing::warn!(source = %jwks.source, problem, "no JWT works until the JWKS is read");
                return Ok(jwks);
            }
        };
        Err(SetupError::BadJwks { place: jwks.source.to_string(), problem })
    }

    fn latest(&self) -> LastFetch {
        self.latest.borrow().clone()
    }

    /// Keys that are fresh enough. They are renewed at half their age, so that on a busy server
    /// nobody waits for them.
    pub async fn keys(self: &Arc<Self>, now: Time) -> Arc<KeySet> {
        let latest = self.latest();
        if latest.age(now) >= MAX_JWKS_AGE {
            return self.reread(now).await.keys;
        }
        if latest.age(now) >= MAX_JWKS_AGE / 2
            && let Ok(document) = self.document.clone().try_lock_owned()
        {
            self.renew(document, now);
        }
        latest.keys
    }

    /// Fetches the JWKS again, unless that has just been done.
    pub async fn reread(self: &Arc<Self>, now: Time) -> LastFetch {
        if let Some(renewal) = self.renew(self.document.clone().lock_owned().await, now) {
            let _ = renewal.await;
        }
        self.latest()
    }

    /// Fetches in a task of its own, so that it outlives its caller.
    fn renew(self: &Arc<Self>, mut document: DocumentGuard, now: Time) -> Option<JoinHandle<()>> {
        let jwks = self.clone();
        let renew = async move {
            match jwks.fetch(&mut document, now).await {
                Ok(()) if jwks.latest().keys.is_empty() => {
                    tracing::warn!(source = %jwks.source, "the JWKS has no usable key");
                }
                Ok(()) => {}
                Err(problem) => {
                    tracing::warn!(source = %jwks.source, %problem, "keeping the last good JWT keys");
                }
            }
        };
        (self.latest().age(now) >= MIN_JWKS_AGE).then(|| tokio::spawn(renew))
    }

    async fn fetch(&self, known: &mut Option<Vec<u8>>, now: Time) -> Result<(), ReadError> {
        let keys = self.source.read().await.and_then(|document| {
            if known.as_ref() == Some(&document) {
                return Ok(self.latest().keys);
            }
            let keys =
                KeySet::of_jwks(&document).map_err(|it| ReadError::Permanent(it.to_string()))?;
            *known = Some(document);
            Ok(Arc::new(keys))
        });
        self.latest.send_modify(|latest| {
            (latest.failed, latest.time) = (keys.is_err(), now);
            if let Ok(keys) = &keys {
                latest.keys = keys.clone();
            }
        });
        keys.map(drop)
    }
}
