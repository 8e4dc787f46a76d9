//! Opens the service, serves it, and stops it.

use std::{pin::pin, sync::Arc};

use tokio::net::TcpListener;
use tonic::{
    body::Body,
    codec::CompressionEncoding,
    service::{LayerExt, Routes},
};
use tonic_health::{ServingStatus, server::HealthReporter};
use tower::{
    Layer, ServiceBuilder,
    layer::layer_fn,
    util::{MapResponseLayer, option_layer},
};
use tower_http::cors::CorsLayer;

use super::{
    Config, ServerError, Tls, addresses::TrustedProxies, calls::Api, closing, connections,
    deadline::WithDeadlines, jwt::Verifier, plain_http, shortcut::Shortcut, status, web,
    webhooks::HttpReceiver,
};
use crate::{
    api::{
        DESCRIPTORS,
        game_service_server::{self, GameServiceServer},
        player_service_server::{self, PlayerServiceServer},
        tournament_service_server::{self, TournamentServiceServer},
    },
    custom,
    limits::{
        CONNECTION_WINDOW_BYTES, DRAIN_TIMEOUT, KEEPALIVE_INTERVAL, MAX_ABANDONED_CALLS,
        MAX_MESSAGE_BYTES, MAX_STREAMS_PER_CONNECTION, MIN_FEED_RETENTION, STREAM_WINDOW_BYTES,
    },
    runtime::{Options, Runtime},
    store::Access,
};

/// Lets a service read compressed requests. tonic's services share no trait for it.
macro_rules! decompressing {
    ($service:expr) => {
        $service
            .accept_compressed(CompressionEncoding::Gzip)
            .accept_compressed(CompressionEncoding::Deflate)
    };
}

/// The game service on an open database. Clocks and bots run from the moment that it is opened.
pub struct Server {
    api: Arc<Api>,
    cors: Option<CorsLayer>,
    tls: Option<Tls>,
}

impl Server {
    /// Opens the database, and migrates it if it is older. Needs a tokio runtime.
    pub async fn open(config: Config) -> Result<Self, ServerError> {
        Self::open_with(config, Access::ReadWrite).await
    }

    pub(crate) async fn open_with(config: Config, access: Access) -> Result<Self, ServerError> {
        let cors = web::cors(&config.cors_origins).map_err(ServerError::new)?;
        let proxies = TrustedProxies::parse(&config.trusted_proxies).map_err(ServerError::new)?;
        config.check_tokens().map_err(ServerError::new)?;
        if config.feed_retention < MIN_FEED_RETENTION {
            return Err(ServerError::new("the feed's retention must be at least a second"));
        }
        let jwts: Vec<_> = config.jwt.iter().chain(&config.other_jwts).cloned().collect();
        let first_issuer = jwts.first().map(|jwt| jwt.issuer().into());
        let jwt = Verifier::open(jwts, config.clock.now().into()).await;
        let jwt = jwt.map_err(ServerError::new)?;
        let options = Options {
            access,
            catalog: custom::Catalog::new(&config.games).map_err(ServerError::new)?,
            cached_games: config.cached_games,
            clock: config.clock.clone(),
            waiting_timeout: config.waiting_limit(),
            quotas: config.quotas,
            feed_retention: config.feed_retention,
            webhooks: config.webhook.clone().map(|to| Arc::new(HttpReceiver::new(to)) as _),
            first_issuer,
        };
        let runtime = Runtime::open(&config.database, options).await?;
        Ok(Self { api: Arc::new(Api::new(runtime, &config, jwt, proxies)), cors, tls: config.tls })
    }

    /// The game, player and tournament services, to mount on a tonic server of your own or to call
    /// in process. When that server stops, call [`Self::end_streams`] and then [`Self::close`].
    pub fn routes(&self) -> Routes {
        let players = decompressing!(PlayerServiceServer::from_arc(self.api.clone()));
        let tournaments = decompressing!(TournamentServiceServer::from_arc(self.api.clone()));
        let routes = Routes::new(self.game_service())
            .add_service(players.max_decoding_message_size(MAX_MESSAGE_BYTES))
            .add_service(tournaments.max_decoding_message_size(MAX_MESSAGE_BYTES));
        let explain = ServiceBuilder::new().map_response(status::explain::<axum::body::Body>);
        routes.into_axum_router().layer(explain).into()
    }

    fn game_service(&self) -> GameServiceServer<Arc<Api>> {
        let games = decompressing!(GameServiceServer::new(self.api.clone()));
        games.max_decoding_message_size(MAX_MESSAGE_BYTES)
    }

    /// Serves gRPC, gRPC-Web and plain HTTP, with health and reflection, until `stop` is ready. Then
    /// it ends the streams, lets the calls in flight finish, and closes the database, within five
    /// seconds.
    pub async fn serve(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> Result<(), ServerError> {
        let served = self.serve_until(listener, stop).await;
        self.close().await;
        served
    }

    async fn serve_until(
        &self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> Result<(), ServerError> {
        let (reporter, health) = tonic_health::server::health_reporter();
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
                .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
        };
        let v1 = reflection().build_v1().map_err(ServerError::new)?;
        let v1alpha = reflection().build_v1alpha().map_err(ServerError::new)?;
        let closing = self.api.runtime.closing().clone();
        let ending = MapResponseLayer::new(move |reply| closing::end_on(closing.clone(), reply));
        let routes = self
            .routes()
            .add_service(ending.named_layer(decompressing!(health)))
            .add_service(ending.named_layer(decompressing!(v1)))
            .add_service(ending.named_layer(decompressing!(v1alpha)));
        let connections =
            connections::accept(listener, self.api.quotas.connections, self.tls.clone());
        let games = MapResponseLayer::new(status::explain::<Body>).layer(self.game_service());
        let serving = tonic::transport::Server::builder()
            .accept_http1(true)
            .http2_keepalive_interval(Some(KEEPALIVE_INTERVAL))
            .max_concurrent_streams(MAX_STREAMS_PER_CONNECTION)
            .http2_max_pending_accept_reset_streams(Some(MAX_ABANDONED_CALLS))
            .initial_connection_window_size(CONNECTION_WINDOW_BYTES)
            .initial_stream_window_size(STREAM_WINDOW_BYTES)
            .layer(option_layer(self.cors.clone()))
            .layer(MapResponseLayer::new(web::unbuffered::<Body>))
            .layer(plain_http::layer(routes.clone()))
            .layer(tonic_web::GrpcWebLayer::new())
            .layer(layer_fn(WithDeadlines))
            .serve_with_incoming_shutdown(
                Shortcut { games, routes: routes.prepare() },
                connections,
                self.api.runtime.closing().cancelled(),
            );
        let mut serving = pin!(serving);
        tokio::select! {
            biased;
            () = self.report_health(&reporter) => {}
            served = &mut serving => return served.map_err(ServerError::new),
            () = stop => {}
        }
        report(&reporter, ServingStatus::NotServing).await;
        self.end_streams();
        // A client that reads nothing would keep its stream, and so the server, open for ever.
        let drained = tokio::time::timeout(DRAIN_TIMEOUT, serving).await;
        drained.unwrap_or(Ok(())).map_err(ServerError::new)
    }

    async fn report_health(&self, reporter: &HealthReporter) {
        let mut health = self.api.runtime.heartbeat.health();
        loop {
            let is_healthy = *health.borrow_and_update();
            report(
                reporter,
                if is_healthy { ServingStatus::Serving } else { ServingStatus::NotServing },
            )
            .await;
            if health.changed().await.is_err() {
                return;
            }
        }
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

async fn report(reporter: &HealthReporter, status: ServingStatus) {
    for service in [
        "",
        game_service_server::SERVICE_NAME,
        player_service_server::SERVICE_NAME,
        tournament_service_server::SERVICE_NAME,
    ] {
        reporter.set_service_status(service, status).await;
    }
}
