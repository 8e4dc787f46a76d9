//! Finds the player behind a token, and ends their streams when the token stops working.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
    time::Duration,
};

use sha2::{Digest, Sha256};

use super::caller::{Caller, Session, invalid_token};
use crate::{
    api::ErrorReason,
    limits::{CACHED_PLAYERS, POLL_INTERVAL},
    matches::{PlayerId, Refusal, Who},
    runtime::support::{
        AttemptError, Cache, CachedRead, Counted, Mark, SharedQuery, Signal, Tally, Tasks,
        TimeSource, retry_on_conflict,
    },
    store::{Credential, CredentialHash, Store, StoreError, Write, own_credential},
};

/// A stream sleeps no longer than this towards its JWT's expiry, since the clock may jump forward.
const EXPIRY_CHECK_INTERVAL: Duration = Duration::from_secs(60);

/// A token holds 256 random bits, so a fast hash with no salt protects it.
pub fn hash_token(token: &str) -> CredentialHash {
    Sha256::digest(token).into()
}

/// The credential of a JWT's subject. UTF-8 never holds the byte 0xFF, so neither a token nor
/// another issuer and subject can have the same hash.
pub fn hash_subject(issuer: &str, subject: &str) -> CredentialHash {
    Sha256::digest([issuer.as_bytes(), &[0xFF], subject.as_bytes()].concat()).into()
}

fn expired() -> Refusal {
    invalid_token("the token has expired; sign in again")
}

fn signed_in(player: PlayerId, session: Arc<Session>, mark: Mark) -> Caller {
    Caller { who: Who::Player(player), session: Some((session, mark)), ..Caller::ANONYMOUS }
}

pub struct Sessions {
    store: Arc<Store>,
    time: TimeSource,
    tasks: Tasks,
    cache: Cache<CredentialHash, Session>,
    /// Reads the credentials that are not in the cache. They come in crowds, as after a restart,
    /// and anyone can make them up.
    unknown: Arc<SharedQuery<CredentialHash, Credential>>,
    /// The credentials that have a stream open.
    streaming: Tally<CredentialHash>,
    /// The store's count when the streams were last checked.
    failed_commits: AtomicU64,
}

impl Sessions {
    pub fn new(store: &Arc<Store>, time: &TimeSource, tasks: &Tasks) -> Self {
        let unknown =
            SharedQuery::new(
                store,
                |store, hashes| async move { store.credentials(&hashes).await },
            );
        Self {
            store: store.clone(),
            time: time.clone(),
            tasks: tasks.clone(),
            cache: Cache::new(CACHED_PLAYERS),
            unknown,
            streaming: Tally::default(),
            failed_commits: 0.into(),
        }
    }

    /// Saves the first look-up of a new player's token, which nobody has yet.
    pub fn note_new(&self, hash: CredentialHash, player: &PlayerId) {
        let (player, revoked) = (CachedRead::of(player.clone()), Signal::default());
        self.cache.keep(&hash, &Session { hash, player, revoked }.into());
    }

    /// Whether the credential was valid when it was last used here.
    pub fn knows(&self, hash: &CredentialHash) -> bool {
        self.cache.is_kept(hash)
    }

    /// The player whose token has this hash, if it takes no read to tell.
    pub fn remembered(&self, hash: &CredentialHash) -> Option<Caller> {
        let session = self.cache.kept(hash)?;
        let mark = session.revoked.mark();
        let player = session.player.cached(self.store.is_shared())?;
        Some(signed_in(player, session, mark))
    }

    /// The player whose token has this hash.
    pub async fn authenticate(self: &Arc<Self>, hash: CredentialHash) -> Result<Caller, Refusal> {
        let caller = self.recognise(hash).await?;
        caller.ok_or_else(|| {
            invalid_token("the token is unknown: it may have been replaced, signed out or erased")
        })
    }

    /// The back-end, acting as the player with this id.
    pub async fn act_as(self: &Arc<Self>, id: &str) -> Result<Caller, Refusal> {
        let unknown = || {
            let message = "the header tidelog-act-as names no player; it takes a player id";
            Refusal::new(ErrorReason::PlayerNotFound, message)
        };
        let caller = self.session_without_token(&PlayerId::parse(id).ok_or_else(unknown)?).await?;
        Ok(Caller { by_backend: true, ..caller.ok_or_else(unknown)? })
    }

    /// A session that needs no token, and lasts until the player is erased.
    pub(super) async fn session_without_token(
        self: &Arc<Self>,
        player: &PlayerId,
    ) -> Result<Option<Caller>, Refusal> {
        self.recognise(own_credential(player)).await
    }

    async fn recognise(self: &Arc<Self>, hash: CredentialHash) -> Result<Option<Caller>, Refusal> {
        let new = || Session { hash, player: CachedRead::default(), revoked: Signal::default() };
        let session = self.cache.entry(&hash, new);
        // Taken before the read, so that a revocation during it is not missed.
        let mark = session.revoked.mark();
        // An unknown credential is returned as `Err(None)`, so that it is not cached.
        let read = || async {
            let player = retry_on_conflict(|| self.look_up(hash)).await.map_err(Some)?;
            player.inspect(|_| self.cache.keep(&hash, &session)).ok_or(None)
        };
        match session.player.get(self.store.is_shared(), read).await {
            Ok(player) => Ok(Some(signed_in(player, session, mark))),
            Err(refusal) => {
                let Some(refusal) = refusal else {
                    self.cache.release(&hash);
                    return Ok(None);
                };
                Err(refusal)
            }
        }
    }

    /// The first use of a rotated token revokes the one before it.
    async fn look_up(
        self: &Arc<Self>,
        hash: CredentialHash,
    ) -> Result<Option<PlayerId>, AttemptError> {
        let credential = match self.knows(&hash) {
            true => self.store.credentials(&[hash]).await?.remove(&hash),
            false => self.unknown.get(hash).await?,
        };
        let Some(credential) = credential else { return Ok(None) };
        if let Some(old) = credential.replaces {
            let (sessions, write) = (self.clone(), Write::default().replace_token(&old, &hash));
            self.tasks.detach(async move { Ok(sessions.revoke(&[old], write).await) }).await??;
        }
        Ok(Some(credential.player))
    }

    /// Stores a write that takes credentials away, and ends their sessions. Call it only in a
    /// detached task.
    pub async fn revoke(&self, hashes: &[CredentialHash], write: Write) -> Result<(), StoreError> {
        let stored = self.store.write(write).await;
        for hash in hashes {
            match stored {
                Ok(_) => self.end(hash),
                // It may be on disk all the same, so the next call asks the database.
                Err(_) => drop(self.cache.peek(hash).inspect(|it| it.player.invalidate())),
            }
        }
        stored.map(drop)
    }

    fn end(&self, hash: &CredentialHash) {
        if let Some(session) = self.cache.peek(hash) {
            session.player.invalidate();
            session.revoked.raise();
        }
    }

    /// Polls the caller's token for revocation until the returned guard is dropped.
    pub fn watch_token(&self, caller: &Caller) -> Option<Counted<CredentialHash>> {
        self.streaming.count_up_to(&caller.session.as_ref()?.0.hash, 0)
    }

    /// Waits until the caller's token has been replaced or erased, or has expired.
    pub async fn token_ends(&self, caller: &Caller) -> Refusal {
        let Some((session, mark)) = &caller.session else { return std::future::pending().await };
        let expiry = async {
            let Some(expires) = caller.expires else { return std::future::pending().await };
            while self.time.now() < expires {
                let left = Duration::from(expires.since(self.time.now()));
                Box::pin(tokio::time::sleep(left.min(EXPIRY_CHECK_INTERVAL))).await;
            }
        };
        tokio::select! {
            biased;
            () = session.revoked.raised_since(*mark) => caller.revocation(),
            () = expiry => expired(),
        }
    }

    /// For a caller who was recognised a while ago, when their stream opened.
    pub fn check_still_valid(&self, caller: &Caller) -> Result<(), Refusal> {
        if caller.session.as_ref().is_some_and(|(session, mark)| session.revoked.mark() != *mark) {
            return Err(caller.revocation());
        }
        let has_expired = caller.expires.is_some_and(|expires| expires <= self.time.now());
        if has_expired { Err(expired()) } else { Ok(()) }
    }

    pub fn start_checking_streams(self: &Arc<Self>) {
        self.tasks.every(POLL_INTERVAL, "revoked_tokens", self, Self::end_revoked_streams);
    }

    /// A token may be revoked by another server, or by a commit that seemed to fail.
    async fn end_revoked_streams(self: Arc<Self>) -> Result<(), Refusal> {
        let failed_commits = self.store.failed_commits();
        if self.store.is_shared() || self.failed_commits.load(SeqCst) != failed_commits {
            let hashes = self.streaming.keys();
            let valid = self.store.credentials(&hashes).await?;
            hashes.iter().filter(|hash| !valid.contains_key(*hash)).for_each(|hash| self.end(hash));
            self.failed_commits.store(failed_commits, SeqCst);
        }
        Ok(())
    }
}
