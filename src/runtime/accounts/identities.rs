//! Finds the player behind a JWT's subject or an external id. The subjects of the first issuer are
//! external ids, so one person is one player by either road.

use std::sync::Arc;

use super::{
    caller::{Caller, player_not_found},
    profiles::Profiles,
    sessions::{Sessions, hash_subject},
};
use crate::{
    api::ErrorReason,
    limits::CACHED_PLAYERS,
    matches::{
        PlayerId, Refusal, Time,
        profile::{Profile, check_external_id},
    },
    runtime::support::{AttemptError, Cache, CachedRead, retry_on_conflict},
    store::{CredentialHash, Store, StoreError, Write},
};

/// What a suspension keeps of an external id. No issuer is empty, so this is no subject's hash.
pub fn hash_external_id(external_id: &str) -> CredentialHash {
    hash_subject("", external_id)
}

/// How a person is named. At least one of the two is set.
#[derive(Clone, Copy)]
struct Person<'a> {
    subject: Option<CredentialHash>,
    external_id: Option<&'a str>,
    /// The person has shown a JWT, and is not just named by the back-end.
    signs_in: bool,
}

enum Found {
    Player(PlayerId),
    /// `previous_owner` has the external id from an issuer that is no longer the first.
    Nobody {
        previous_owner: Option<PlayerId>,
    },
}

pub struct Identities {
    store: Arc<Store>,
    sessions: Arc<Sessions>,
    profiles: Arc<Profiles>,
    first_issuer: Option<String>,
    /// A subject stands for one player until they are erased, which their session then shows.
    subjects: Cache<CredentialHash, CachedRead<PlayerId>>,
}

impl Identities {
    pub fn new(
        store: &Arc<Store>,
        sessions: &Arc<Sessions>,
        profiles: &Arc<Profiles>,
        first_issuer: Option<String>,
    ) -> Self {
        Self {
            store: store.clone(),
            sessions: sessions.clone(),
            profiles: profiles.clone(),
            first_issuer,
            subjects: Cache::new(CACHED_PLAYERS),
        }
    }

    /// The player that a verified JWT stands for, who is created on first use. `subject` is the
    /// hash of its issuer and `sub`.
    pub async fn sign_in(
        &self,
        subject: CredentialHash,
        sub: &str,
        name: &str,
        expires: Time,
    ) -> Result<Caller, Refusal> {
        let known = self.subjects.entry(&subject, CachedRead::default);
        let read = || async {
            let external_id = self.external_id_of(subject, sub);
            let person = Person { subject: Some(subject), external_id, signs_in: true };
            let profile = Profile { name: name.into(), ..Profile::default() };
            self.find_or_add(person, &profile, &subject).await.map(|(player, _)| player)
        };
        let caller = retry_on_conflict(|| async {
            let caller =
                self.sessions.session_without_token(&known.get(false, read).await?).await?;
            // The player has been erased, and the next attempt makes a new one.
            caller.ok_or_else(|| {
                known.invalidate();
                AttemptError::Conflict
            })
        });
        let caller = caller.await?;
        self.subjects.keep(&subject, &known);
        Ok(Caller { expires: Some(expires), ..caller })
    }

    /// Makes a verified JWT's subject stand for a player who exists. Doing so again changes nothing.
    pub async fn link(
        &self,
        caller: &Caller,
        subject: CredentialHash,
        sub: &str,
    ) -> Result<(), Refusal> {
        let external_id = self.external_id_of(subject, sub);
        let person = Person { subject: Some(subject), external_id, signs_in: false };
        retry_on_conflict(|| self.try_to_link(caller, subject, person)).await
    }

    async fn try_to_link(
        &self,
        caller: &Caller,
        subject: CredentialHash,
        person: Person<'_>,
    ) -> Result<(), AttemptError> {
        let player = caller.player()?;
        let previous_owner = match self.find(person).await? {
            Found::Player(known) if known == *player => return Ok(()),
            Found::Player(_) => {
                let message = "the JWT's subject is another player; link it before its first use";
                return Err(Refusal::not_allowed(message).into());
            }
            Found::Nobody { previous_owner } => previous_owner,
        };
        let hashes = person.external_id.map(hash_external_id).into_iter().chain([subject]);
        if self.store.suspension_among(&Vec::from_iter(hashes)).await?.is_some() {
            return Err(
                Refusal::new(ErrorReason::Suspended, "the JWT's subject is suspended").into()
            );
        }
        let profile = self.store.profile(player).await?.ok_or_else(player_not_found)?;
        let is_linked =
            profile.external_id.is_some() || self.store.subject_of(player).await?.is_some();
        if is_linked || caller.came_with_jwt() {
            let message = "you are linked to another subject or external id already";
            return Err(Refusal::not_allowed(message).into());
        }
        caller.check_token_works(&self.store.tokens(player).await?)?;
        let write = Write::default().by_device(player, caller.token_hash().as_ref());
        let write = previous_owner.iter().fold(write, Write::release_external_id);
        let write =
            write.link(player, person.external_id, &subject).reserve_subject(player, &subject);
        Ok(self.profiles.write(write, previous_owner.into_iter().chain([player.clone()])).await??)
    }

    fn external_id_of<'a>(&self, subject: CredentialHash, sub: &'a str) -> Option<&'a str> {
        (self.subject_of(sub) == Some(subject) && check_external_id(sub).is_ok()).then_some(sub)
    }

    pub async fn player_with(&self, external_id: &str) -> Result<Option<PlayerId>, Refusal> {
        let person = self.person_with(external_id)?;
        Ok(match retry_on_conflict(|| self.find(person)).await? {
            Found::Player(player) => Some(player),
            Found::Nobody { .. } => None,
        })
    }

    /// The player with this external id, and whether they have just been made with this profile
    /// and token.
    pub async fn find_or_add_user(
        &self,
        external_id: &str,
        profile: &Profile,
        token: &CredentialHash,
    ) -> Result<(PlayerId, bool), Refusal> {
        self.find_or_add(self.person_with(external_id)?, profile, token).await
    }

    fn subject_of(&self, external_id: &str) -> Option<CredentialHash> {
        self.first_issuer.as_ref().map(|issuer| hash_subject(issuer, external_id))
    }

    fn person_with<'a>(&self, external_id: &'a str) -> Result<Person<'a>, Refusal> {
        check_external_id(external_id)?;
        let subject = self.subject_of(external_id);
        Ok(Person { subject, external_id: Some(external_id), signs_in: false })
    }

    /// Also stores what was not known of the player: the id of a subject, or the subject of an id.
    async fn find(&self, person: Person<'_>) -> Result<Found, AttemptError> {
        // The holder first: one who signs in between the two reads then shows in the second.
        let holder = match person.external_id {
            Some(external_id) => self.store.holder_of(external_id).await?,
            None => None,
        };
        let signed_in = match &person.subject {
            Some(subject) => self.store.player_of_subject(subject).await?,
            None => None,
        };
        let (Some(subject), Some(external_id)) = (person.subject, person.external_id) else {
            let player = signed_in.or(holder.map(|holder| holder.player));
            return Ok(player.map_or(Found::Nobody { previous_owner: None }, Found::Player));
        };
        let (player, previous_owner) = match (signed_in, holder) {
            (Some(player), Some(holder)) if holder.player == player => {
                return Ok(Found::Player(player));
            }
            (Some(player), holder) => (player, holder.map(|holder| holder.player)),
            (None, Some(holder)) if holder.subject.is_none() && person.signs_in => {
                (holder.player, None)
            }
            (None, Some(holder)) if holder.subject.is_none() => {
                return Ok(Found::Player(holder.player));
            }
            (None, holder) => {
                return Ok(Found::Nobody { previous_owner: holder.map(|holder| holder.player) });
            }
        };
        let write = previous_owner.iter().fold(Write::default(), Write::release_external_id);
        let write = write.link(&player, Some(external_id), &subject);
        match self.profiles.write(write, previous_owner.into_iter().chain([player.clone()])).await?
        {
            // A full disk must not keep a known player from reading.
            Err(StoreError::Unavailable(_)) if person.signs_in => {}
            stored => stored?,
        }
        Ok(Found::Player(player))
    }

    async fn find_or_add(
        &self,
        person: Person<'_>,
        profile: &Profile,
        credential: &CredentialHash,
    ) -> Result<(PlayerId, bool), Refusal> {
        retry_on_conflict(|| async {
            let previous_owner = match self.find(person).await? {
                Found::Player(player) => return Ok((player, false)),
                Found::Nobody { previous_owner } => previous_owner,
            };
            let player = PlayerId::draw();
            let mut write =
                previous_owner.iter().fold(Write::default(), Write::release_external_id);
            write = write.add_player(&player, profile, credential);
            if let Some(external_id) = person.external_id {
                let subject = person.subject.filter(|_| person.signs_in);
                write = write.add_external_id(&player, external_id, subject.as_ref());
            }
            let hashes = person.external_id.map(hash_external_id).into_iter().chain(person.subject);
            if let Some(hash) = self.store.suspension_among(&Vec::from_iter(hashes)).await? {
                write = write.suspend(&player, &hash);
            }
            self.profiles.write(write, previous_owner).await??;
            Ok((player, true))
        })
        .await
    }
}
