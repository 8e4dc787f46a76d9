//! Serves the port: sockets and TLS, each protocol's layers, health and reflection, and the drain at
//! the end.

mod closing;
mod connections;
mod protocols;
mod tls;

use std::sync::Arc;

use tokio::net::TcpListener;
use tokio_util::task::TaskTracker;
use tonic::body::Body;
use tonic_health::{ServingStatus, server::HealthReporter};
use tower::ServiceBuilder;

pub use self::tls::Tls;
use super::{
    ServerError,
    admission::{Api, WithDeadlines},
    http::{self, Origins, WebSockets},
    router::{Route, Router, decompressing},
};
use crate::{api::DESCRIPTORS, limits::DRAIN_TIMEOUT, runtime::Runtime};

pub struct Listener {
    pub services: Router,
    pub origins: Origins,
    pub tls: Option<Tls>,
    pub max_connections: u32,
    pub front_end: Option<http::FrontEnd>,
}

impl Listener {
    /// Serves until `stop` is ready. Then it ends the streams, and lets the calls in flight finish.
    pub async fn serve(
        &self,
        socket: TcpListener,
        api: &Arc<Api>,
        stop: impl Future<Output = ()>,
    ) -> Result<(), ServerError> {
        let (runtime, tasks) = (&api.runtime, TaskTracker::new());
        let (reporter, standard) = standard_services()?;
        let router = self.services.with(standard.map(|route| {
            let closing = runtime.closing().clone();
            route.map_response(move |response| closing::end_on(closing.clone(), response))
        }));
        let connections = connections::accept(socket, self.max_connections, self.tls.clone());
        let origins = self.origins.clone();
        let sockets = WebSockets { api: api.clone(), origins, connections: tasks.clone() };
        let service = ServiceBuilder::new()
            .option_layer(self.origins.cors())
            .map_response(http::unbuffered::<Body>)
            .layer(http::layer(router.clone(), sockets, self.front_end.clone()))
            .layer(tonic_web::GrpcWebLayer::new())
            .layer_fn(WithDeadlines)
            .service(router);
        tokio::select! {
            biased;
            () = self.follow_health(runtime, &reporter) => {}
            () = stop => {}
            () = runtime.closing().cancelled() => {}
            () = protocols::serve(connections, service, &tasks, runtime.closing()) => {}
        }
        self.report(&reporter, false).await;
        runtime.closing().cancel();
        tasks.close();
        // A client that reads nothing would keep its stream, and so the server, open for ever.
        let _ = tokio::time::timeout(DRAIN_TIMEOUT, tasks.wait()).await;
        Ok(())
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
