//! Opens the service, serves it, and stops it.

use std::sync::Arc;

use tokio::net::TcpListener;
use tonic::service::Routes;

use super::{
    Config, ServerError,
    admission::{Api, Policy, TrustedProxies, Verifier},
    http::Origins,
    listener::Listener,
    services,
    webhooks::HttpReceiver,
};
use crate::{
    custom,
    limits::MIN_FEED_RETENTION,
    runtime::{Options, Runtime, hash_token},
    store::Access,
};

/// The game service on an open database. Clocks and bots run from the moment that it is opened.
pub struct Server {
    pub(super) api: Arc<Api>,
    listener: Listener,
}

impl Server {
    /// Opens the database, and migrates it if it is older. Needs a tokio runtime.
    pub async fn open(config: Config) -> Result<Self, ServerError> {
        Self::open_with(config, Access::ReadWrite).await
    }

    pub(crate) async fn open_with(config: Config, access: Access) -> Result<Self, ServerError> {
        let origins = Origins::parse(&config.cors_origins).map_err(ServerError::new)?;
        let proxies = TrustedProxies::parse(&config.trusted_proxies).map_err(ServerError::new)?;
        config.check_tokens().map_err(ServerError::new)?;
        if config.feed_retention < MIN_FEED_RETENTION {
            return Err(ServerError::new("the feed's retention must be at least a second"));
        }
        let first_issuer = config.jwts.first().map(|jwt| jwt.issuer().into());
        let jwt = Verifier::open(config.jwts.clone(), config.clock.now().into()).await;
        let hash = |token: &Option<String>| token.as_deref().map(|it| hash_token(it.trim()));
        let policy = Policy {
            operator_token_hash: hash(&config.operator_token),
            backend_token_hash: hash(&config.backend_token),
            jwt: jwt.map_err(ServerError::new)?,
            proxies,
            closed_signup: config.closed_signup,
            quotas: config.quotas,
            has_one_caller: config.has_one_caller,
        };
        let options = Options {
            access,
            catalog: custom::Catalog::new(&config.games).map_err(ServerError::new)?,
            cached_games: config.cached_games,
            cache_bytes: config.cache_bytes,
            clock: config.clock.clone(),
            waiting_timeout: config.waiting_limit(),
            quotas: config.quotas,
            feed_retention: config.feed_retention,
            webhooks: config.webhook.clone().map(|to| Arc::new(HttpReceiver::new(to)) as _),
            first_issuer,
            runs_timers: config.runs_timers,
        };
        let api = Api::new(Runtime::open(&config.database, options).await?, policy);
        let (services, max_connections) = (services::router(&api), config.quotas.connections);
        let Config { tls, front_end, .. } = config;
        Ok(Self { api, listener: Listener { services, origins, tls, max_connections, front_end } })
    }

    /// All of the API's services, to mount on a tonic server of your own or to call
    /// in process. When that server stops, call [`Self::end_streams`] and then [`Self::close`].
    pub fn routes(&self) -> Routes {
        self.listener.services.mountable()
    }

    /// Serves gRPC, gRPC-Web, plain HTTP and the WebSocket, with health and reflection, until `stop`
    /// is ready. Then it ends the streams, lets the calls in flight finish, and closes the database,
    /// within five seconds.
    pub async fn serve(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> Result<(), ServerError> {
        let served = self.listener.serve(listener, &self.api, stop).await;
        self.close().await;
        served
    }

    pub(crate) fn runtime(&self) -> Arc<Runtime> {
        self.api.runtime.clone()
    }

    /// Sets the metrics' gauges whenever it is called.
    pub(crate) fn gauges(&self) -> impl Fn() + Clone + Send + Sync + use<> {
        let runtime = self.api.runtime.clone();
        move || runtime.set_gauges()
    }

    /// Ends every stream with TRY_AGAIN, and stops the clocks and bots. tonic's graceful shutdown
    /// waits for open streams for ever, so call this as it begins.
    pub fn end_streams(&self) {
        self.api.runtime.closing().cancel();
    }

    /// Lets the commands that have begun finish, and closes the database.
    pub async fn close(self) {
        self.api.runtime.close().await;
    }
}

impl Drop for Server {
    /// The background work holds the database, and would otherwise keep it for ever.
    fn drop(&mut self) {
        self.end_streams();
    }
}
