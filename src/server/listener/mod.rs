//! Serves the port: sockets and TLS, each protocol's layers, health and reflection, and the drain at
//! the end.

mod closing;
mod connections;
mod tls;

use std::pin::pin;

use tokio::net::TcpListener;
use tonic::body::Body;
use tonic_health::{ServingStatus, server::HealthReporter};
use tower::{
    layer::layer_fn,
    util::{MapResponseLayer, option_layer},
};
use tower_http::cors::CorsLayer;

pub use self::tls::Tls;
use super::{
    ServerError,
    admission::WithDeadlines,
    http,
    router::{Route, Router, decompressing},
};
use crate::{
    api::DESCRIPTORS,
    limits::{
        CONNECTION_WINDOW_BYTES, DRAIN_TIMEOUT, KEEPALIVE_INTERVAL, MAX_ABANDONED_CALLS,
        MAX_STREAMS_PER_CONNECTION, STREAM_WINDOW_BYTES,
    },
    runtime::Runtime,
};

pub struct Listener {
    pub services: Router,
    pub cors: Option<CorsLayer>,
    pub tls: Option<Tls>,
    pub max_connections: u32,
}

impl Listener {
    /// Serves until `stop` is ready. Then it ends the streams, and lets the calls in flight finish.
    pub async fn serve(
        &self,
        socket: TcpListener,
        runtime: &Runtime,
        stop: impl Future<Output = ()>,
    ) -> Result<(), ServerError> {
        let (reporter, standard) = standard_services()?;
        let router = self.services.with(standard.map(|route| {
            let closing = runtime.closing().clone();
            route.map_response(move |response| closing::end_on(closing.clone(), response))
        }));
        let connections = connections::accept(socket, self.max_connections, self.tls.clone());
        let serving = tonic::transport::Server::builder()
            .accept_http1(true)
            .http2_keepalive_interval(Some(KEEPALIVE_INTERVAL))
            .max_concurrent_streams(MAX_STREAMS_PER_CONNECTION)
            .http2_max_pending_accept_reset_streams(Some(MAX_ABANDONED_CALLS))
            .initial_connection_window_size(CONNECTION_WINDOW_BYTES)
            .initial_stream_window_size(STREAM_WINDOW_BYTES)
            .layer(option_layer(self.cors.clone()))
            .layer(MapResponseLayer::new(http::unbuffered::<Body>))
            .layer(http::layer(router.clone()))
            .layer(tonic_web::GrpcWebLayer::new())
            .layer(layer_fn(WithDeadlines))
            .serve_with_incoming_shutdown(router, connections, runtime.closing().cancelled());
        let mut serving = pin!(serving);
        tokio::select! {
            biased;
            () = self.follow_health(runtime, &reporter) => {}
            served = &mut serving => return served.map_err(ServerError::new),
            () = stop => {}
        }
        self.report(&reporter, false).await;
        runtime.closing().cancel();
        // A client that reads nothing would keep its stream, and so the server, open for ever.
        let drained = tokio::time::timeout(DRAIN_TIMEOUT, serving).await;
        drained.unwrap_or(Ok(())).map_err(ServerError::new)
    }

    async fn follow_health(&self, runtime: &Runtime, reporter: &HealthReporter) {
        let mut health = runtime.heartbeat.health();
        health.mark_changed();
        while health.changed().await.is_ok() {
            let is_healthy = *health.borrow_and_update();
            self.report(reporter, is_healthy).await;
        }
    }

    async fn report(&self, reporter: &HealthReporter, is_serving: bool) {
        let status = if is_serving { ServingStatus::Serving } else { ServingStatus::NotServing };
        for service in Vec::from_iter(self.services.service_names().chain([""])) {
            reporter.set_service_status(service, status).await;
        }
    }
}

/// Health, and both versions of reflection.
fn standard_services() -> Result<(HealthReporter, [Route; 3]), ServerError> {
    let (reporter, health) = tonic_health::server::health_reporter();
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
    };
    let routes = [
        Route::to(decompressing!(health)),
        Route::to(decompressing!(reflection().build_v1().map_err(ServerError::new)?)),
        Route::to(decompressing!(reflection().build_v1alpha().map_err(ServerError::new)?)),
    ];
    Ok((reporter, routes))
}
