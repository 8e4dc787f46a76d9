//! Who makes a call, and with which credential.

use std::{net::IpAddr, sync::Arc};

use crate::{
    api::ErrorReason,
    matches::{PlayerId, Refusal, Time, Who},
    runtime::support::{CachedRead, Mark, Signal},
    store::{CredentialHash, StoredToken},
};

/// One token or JWT subject that is in use.
pub(super) struct Session {
    pub hash: CredentialHash,
    pub player: CachedRead<PlayerId>,
    /// Raised when the credential is revoked. That can happen again, since an erased player's JWT
    /// subject may sign in anew.
    pub revoked: Signal,
}

#[derive(Clone)]
pub struct Caller {
    pub who: Who,
    /// `None` for a call made in this process.
    pub address: Option<IpAddr>,
    /// A player's session, and the mark of its `revoked` signal from when it was found valid.
    pub(super) session: Option<(Arc<Session>, Mark)>,
    /// When the caller's JWT expires.
    pub(super) expires: Option<Time>,
    /// The token is the back-end's. In its own name it is [`Who::Operator`].
    pub(super) by_backend: bool,
}

pub(super) fn invalid_token(message: &str) -> Refusal {
    Refusal::new(ErrorReason::InvalidToken, message)
}

pub fn player_not_found() -> Refusal {
    Refusal::new(ErrorReason::PlayerNotFound, "there is no such player; check the player id")
}

fn needs_token() -> Refusal {
    invalid_token("this call needs a token: send \"authorization: Bearer TOKEN\"")
}

impl Caller {
    pub const ANONYMOUS: Self = Self::without_session(Who::Anonymous, false);
    pub const OPERATOR: Self = Self::without_session(Who::Operator, false);
    pub const BACKEND: Self = Self::without_session(Who::Operator, true);

    const fn without_session(who: Who, by_backend: bool) -> Self {
        Self { who, address: None, session: None, expires: None, by_backend }
    }

    /// Whether this is the back-end in its own name.
    pub fn is_backend(&self) -> bool {
        self.by_backend && self.who == Who::Operator
    }

    /// The name of the operator or the back-end, for logs and receipts. `None` for anyone else.
    pub fn role(&self) -> Option<&'static str> {
        (self.who == Who::Operator).then_some(if self.by_backend { "back-end" } else { "operator" })
    }

    /// Who a new game's creator would be.
    pub fn creator(&self) -> Result<PlayerId, Refusal> {
        if self.is_backend() { Ok(PlayerId::nobody()) } else { self.player().cloned() }
    }

    pub fn player(&self) -> Result<&PlayerId, Refusal> {
        match &self.who {
            Who::Player(player) => Ok(player),
            Who::Anonymous => Err(needs_token()),
            Who::Operator if self.by_backend => Err(Refusal::not_allowed(
                "the back-end is no player; name one in the header tidelog-act-as",
            )),
            Who::Operator => {
                Err(Refusal::not_allowed("the operator is no player; send a player's token"))
            }
        }
    }

    pub fn check_operator(&self, otherwise: &str) -> Result<(), Refusal> {
        match self.who {
            Who::Operator => Ok(()),
            Who::Anonymous => Err(needs_token()),
            Who::Player(_) => Err(Refusal::not_allowed(otherwise)),
        }
    }

    pub fn check_backend(&self, otherwise: &str) -> Result<(), Refusal> {
        self.check_operator(otherwise)?;
        if self.by_backend { Ok(()) } else { Err(Refusal::not_allowed(otherwise)) }
    }

    /// The player that a request names, or the caller if it names none.
    pub fn named_or_self(&self, id: &str) -> Result<PlayerId, Refusal> {
        if id.is_empty() {
            self.player().cloned()
        } else {
            PlayerId::parse(id).ok_or_else(player_not_found)
        }
    }

    /// The same, where only the operator may name another. `verb` is what they would do to them.
    pub fn own_or_as_operator(&self, id: &str, verb: &str) -> Result<PlayerId, Refusal> {
        if !id.is_empty() && self.player().map(PlayerId::as_str) != Ok(id) {
            self.check_operator(&format!("only the operator may {verb} another player"))?;
        }
        self.named_or_self(id)
    }

    /// Why a stream ends when its session is revoked.
    pub(super) fn revocation(&self) -> Refusal {
        if self.by_backend {
            return player_not_found();
        }
        invalid_token("the token has been replaced, signed out or erased")
    }

    /// Takes the player's tokens as they are stored, since a session may be a second behind.
    pub fn check_token_works(&self, stored: &[StoredToken]) -> Result<(), Refusal> {
        let works = self.token_hash().is_none_or(|own| stored.iter().any(|it| it.hash == own));
        if works { Ok(()) } else { Err(self.revocation()) }
    }

    pub fn came_with_jwt(&self) -> bool {
        self.expires.is_some()
    }

    /// The hash of a token from `CreatePlayer` or `SignIn`. `None` for a JWT, and for the back-end.
    pub fn token_hash(&self) -> Option<CredentialHash> {
        let has_token = self.expires.is_none() && !self.by_backend;
        self.session.as_ref().filter(|_| has_token).map(|(session, _)| session.hash)
    }
}
