//! Speaks HTTP/1.1 or HTTP/2 on each connection. tonic's own server cannot upgrade to a WebSocket.

use std::{convert::Infallible, pin::pin};

use futures_util::{Stream, StreamExt};
use http::{Request, Response};
use hyper::{body::Incoming, service::service_fn};
use hyper_util::{
    rt::{TokioExecutor, TokioIo, TokioTimer},
    server::conn::auto::Builder,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tonic::body::Body;
use tower::{Service, ServiceExt};

use super::connections::Connection;
use crate::limits::{
    CONNECTION_WINDOW_BYTES, KEEPALIVE_INTERVAL, MAX_ABANDONED_CALLS, MAX_STREAMS_PER_CONNECTION,
    STREAM_WINDOW_BYTES,
};

/// Serves each connection in one of `tasks`. After `closing`, it takes no new calls.
pub async fn serve<S>(
    connections: impl Stream<Item = Connection>,
    service: S,
    tasks: &TaskTracker,
    closing: &CancellationToken,
) where
    S: Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
    S: Clone + Send + 'static,
    S::Future: Send,
{
    let (http, mut connections) = (settings(), pin!(connections));
    while let Some(connection) = connections.next().await {
        let (service, addresses) = (service.clone(), connection.addresses.clone());
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(addresses.clone());
            service.clone().oneshot(request.map(Body::new))
        });
        // A token of its own, since each poll takes the token's lock.
        let (http, closing) = (http.clone(), closing.child_token());
        tasks.spawn(async move {
            let connection = TokioIo::new(connection);
            let mut serving = pin!(http.serve_connection_with_upgrades(connection, service));
            if closing.run_until_cancelled(&mut serving).await.is_none() {
                serving.as_mut().graceful_shutdown();
                let _ = serving.await;
            }
        });
    }
}

fn settings() -> Builder<TokioExecutor> {
    let mut http = Builder::new(TokioExecutor::new());
    // With a timer, a request's headers must come within 30 s.
    http.http1().timer(TokioTimer::new());
    http.http2()
        .timer(TokioTimer::new())
        .keep_alive_interval(KEEPALIVE_INTERVAL)
        .max_concurrent_streams(MAX_STREAMS_PER_CONNECTION)
        .max_pending_accept_reset_streams(MAX_ABANDONED_CALLS)
        // One caller's faults must not close the connection of a proxy, which others share.
        .max_local_error_reset_streams(None)
        .initial_connection_window_size(CONNECTION_WINDOW_BYTES)
        .initial_stream_window_size(STREAM_WINDOW_BYTES);
    http
}
