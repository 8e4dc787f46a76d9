//! How a server is set up.

use std::{sync::Arc, time::Duration};

use super::{FrontEnd, Jwt, Tls, Webhook, memory};
use crate::{
    custom::CustomGame,
    limits::{
        CACHE_MEMORY_DIVISOR, DEFAULT_CACHED_GAMES, DEFAULT_FEED_RETENTION,
        DEFAULT_WAITING_TIMEOUT, Quotas, SHORT_WAITING_TIMEOUT,
    },
    runtime::{Clock, SystemClock},
};

/// The operator's and the back-end's tokens are chosen by people. In hex, this is 96 bits.
const MIN_TOKEN_CHARS: usize = 24;

/// What a [`Server`](super::Server) is opened with. Start from [`Config::new`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The path of a SQLite file, which is created if need be, or a `postgres://` URL.
    pub database: String,
    /// Games kept in memory, besides those that are being watched or played this instant.
    pub cached_games: usize,
    /// The memory that those games may take. By default a quarter of the machine's, or of the limit
    /// on its container or process.
    pub cache_bytes: usize,
    /// Where the time of day comes from.
    pub clock: Arc<dyn Clock>,
    /// How long a game may wait for players before it is aborted. Zero lifts the limit.
    pub waiting_timeout: Duration,
    /// The token of the operator, who may list, spectate and erase everything. It needs at least
    /// 24 characters, as does the back-end's.
    pub operator_token: Option<String>,
    /// The token of the back-end, which may do all that the operator may, and act as any player.
    pub backend_token: Option<String>,
    /// Whether only the operator and the back-end may create players.
    pub closed_signup: bool,
    /// Whose JWTs stand for players, besides the tokens of `CreatePlayer`. A subject at two issuers is
    /// two players, and the subjects of the first are external ids.
    pub jwts: Vec<Jwt>,
    /// How much callers may use.
    pub quotas: Quotas,
    /// The origins whose pages may call, such as `https://example.com`, or `*`.
    pub cors_origins: Vec<String>,
    /// The proxies whose `X-Forwarded-For` is believed, as addresses or ranges like `10.0.0.0/8`.
    pub trusted_proxies: Vec<String>,
    /// With it, [`Server::serve`](super::Server::serve) takes calls over TLS only.
    pub tls: Option<Tls>,
    /// How long the feed of all games keeps an event.
    pub feed_retention: Duration,
    /// Where to post what happens in all games.
    pub webhook: Option<Webhook>,
    /// The custom games that can be created, besides the built-in ones.
    pub games: Vec<CustomGame>,
    /// Whether it serves one terminal command, which then need leave no capacity to others.
    pub(crate) has_one_caller: bool,
    /// Whether clocks, bots and the feed go on by themselves. An operator's command touches only
    /// what it names.
    pub(crate) runs_timers: bool,
    pub(crate) front_end: Option<FrontEnd>,
}

impl Config {
    pub(crate) const CACHED_GAMES: usize = DEFAULT_CACHED_GAMES;
    pub(crate) const WAITING_TIMEOUT: Duration = DEFAULT_WAITING_TIMEOUT;

    /// The defaults of `tidelog serve`, on this database.
    pub fn new(database: impl Into<String>) -> Self {
        Self {
            database: database.into(),
            cached_games: Self::CACHED_GAMES,
            cache_bytes: usize::try_from(memory::available_bytes() / CACHE_MEMORY_DIVISOR)
                .unwrap_or(usize::MAX),
            clock: Arc::new(SystemClock),
            waiting_timeout: Self::WAITING_TIMEOUT,
            operator_token: None,
            backend_token: None,
            closed_signup: false,
            jwts: Vec::new(),
            quotas: Quotas::DEFAULT,
            cors_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            tls: None,
            feed_retention: DEFAULT_FEED_RETENTION,
            webhook: None,
            games: Vec::new(),
            has_one_caller: false,
            runs_timers: true,
            front_end: None,
        }
    }

    /// How long games really wait. It warns of a value that is likely a mistake.
    pub(super) fn waiting_limit(&self) -> Duration {
        let timeout = self.waiting_timeout;
        if timeout.is_zero() {
            tracing::warn!("the waiting timeout is 0, so games wait for players for ever");
            return Duration::MAX;
        }
        if timeout < SHORT_WAITING_TIMEOUT {
            tracing::warn!(?timeout, "the waiting timeout aborts games before people can join");
        }
        timeout
    }

    pub(super) fn check_tokens(&self) -> Result<(), String> {
        let [operator, backend] =
            [&self.operator_token, &self.backend_token].map(|it| it.as_deref().map(str::trim));
        for (owner, token) in [("operator", operator), ("back-end", backend)] {
            let problem = match token {
                Some("") => "is empty".into(),
                Some(token) if token.chars().count() < MIN_TOKEN_CHARS => {
                    format!("has fewer than {MIN_TOKEN_CHARS} characters, so it could be guessed")
                }
                // No `authorization` header could carry it.
                Some(token) if !token.bytes().all(|byte| matches!(byte, b' '..=b'~')) => {
                    "has a character that is not printable ASCII".into()
                }
                _ => continue,
            };
            return Err(format!(
                "the {owner}'s token {problem}; make one with `openssl rand -hex 32`"
            ));
        }
        if operator.is_some() && operator == backend {
            return Err("the back-end's token must differ from the operator's".into());
        }
        Ok(())
    }
}
