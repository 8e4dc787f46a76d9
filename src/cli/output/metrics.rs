//! Serves Prometheus metrics over HTTP.

use std::time::Duration;

use axum::{Router, routing::get};
use http::header::CONTENT_TYPE;
use metrics::{describe_counter, describe_gauge, describe_histogram};
use metrics_exporter_prometheus::{Matcher, PrometheusBuilder, PrometheusHandle};
use tokio::net::TcpListener;

use crate::cli::failure::Failure;

const SECONDS: [f64; 15] = [
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0,
];
const GROUP_SIZES: [f64; 10] = [1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0];
/// How often histogram samples are put in their buckets. With no scrapes they would pile up.
const UPKEEP_INTERVAL: Duration = Duration::from_secs(1);

pub struct Metrics {
    listener: TcpListener,
    recorder: PrometheusHandle,
}

impl Metrics {
    /// Starts recording metrics.
    pub fn start(listener: TcpListener) -> Result<Self, Failure> {
        let recorder = PrometheusBuilder::new()
            .set_buckets(&SECONDS)?
            .set_buckets_for_metric(Matcher::Suffix("group_size".into()), &GROUP_SIZES)?
            .install_recorder()?;
        describe_counter!("tidelog_calls_total", "Calls, by method and gRPC code.");
        describe_histogram!("tidelog_call_seconds", "Time to answer a call or open a stream.");
        describe_histogram!("tidelog_commit_seconds", "Time to commit a group of writes.");
        describe_histogram!("tidelog_commit_group_size", "Writes that shared a commit.");
        describe_counter!("tidelog_commit_failures_total", "Commits that found no database.");
        describe_counter!("tidelog_job_failures_total", "Runs of background jobs that failed.");
        describe_counter!("tidelog_webhooks_total", "Webhooks delivered, failed or given up.");
        describe_gauge!("tidelog_live_games", "Games in memory.");
        describe_gauge!("tidelog_cache_bytes", "The size of the games in the cache.");
        describe_gauge!("tidelog_watchers", "Open WatchGame streams, and watches on Play.");
        describe_gauge!("tidelog_bot_queue", "Games whose bot thinks or waits to.");
        // Export the counter at 0, or an alert on its increase would miss the first failure.
        metrics::counter!("tidelog_commit_failures_total").absolute(0);
        crate::server::export_trouble_at_zero();
        tracing::info!("metrics at http://{}/metrics", listener.local_addr()?);
        Ok(Self { listener, recorder })
    }

    /// Serves until the process ends. `measure` sets the gauges before each scrape.
    pub fn serve(self, measure: impl Fn() + Clone + Send + Sync + 'static) {
        let recorder = self.recorder.clone();
        let scrape = move || {
            measure();
            let text = recorder.render();
            async { ([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text) }
        };
        let routes = Router::new().route("/metrics", get(scrape));
        tokio::spawn(axum::serve(self.listener, routes).into_future());
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(UPKEEP_INTERVAL).await;
                self.recorder.run_upkeep();
            }
        });
    }
}
