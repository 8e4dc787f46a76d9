//! Plain HTTP on the gRPC port: the Connect protocol, boards, the WebSocket, its client and `/healthz`.
//!
//! Each call becomes a gRPC call in this process, with the caller's headers and address. So it
//! meets the same authentication, quotas and metrics, and a new RPC needs nothing here.

mod boards;
mod connect;
mod cors;
mod errors;
mod front_end;
mod grpc;
mod responses;
mod static_files;
mod websocket;

use std::{
    sync::Arc,
    task::{Context, Poll},
};

use futures_util::future::{BoxFuture, Either, OptionFuture};
use http::{Method, Request, Response, StatusCode, Version, header::CONTENT_TYPE};
use tonic::body::Body;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};
use tower::{Layer, Service, layer::layer_fn};

use self::{boards::Board, responses::text};
pub use self::{
    cors::Origins, front_end::FrontEnd, responses::unbuffered, static_files::StaticFiles,
    websocket::WebSockets,
};
use super::router::Router;

const CLIENT_PATH: &str = "/v1/client.js";
const CLIENT: &str = include_str!("../../../clients/typescript/dist/client.js");

const SERVED_HERE: &str = "\
This is tidelog, a game service. It serves:
  POST /tidelog.v1.SERVICE/METHOD   gRPC, gRPC-Web, and Connect with JSON or protobuf
  GET  /v1/games/ID/board.png       or .svg or .txt, with ?at=SEQUENCE&width=PIXELS
  GET  /v1/play                     a WebSocket, for watches and moves
  GET  /v1/client.js                the TypeScript client, as one module
  GET  /healthz
To begin, POST {\"name\": \"Ada\"} as application/json to /tidelog.v1.PlayerService/CreatePlayer
";

/// Passes gRPC and gRPC-Web on, and answers everything else by calling `router`.
pub fn layer<S>(
    router: Router,
    sockets: WebSockets,
    front_end: Option<FrontEnd>,
) -> impl Layer<S, Service = PlainHttp<S>> {
    let sockets = Arc::new(sockets);
    layer_fn(move |grpc| PlainHttp {
        grpc,
        router: router.clone(),
        sockets: sockets.clone(),
        front_end: front_end.clone(),
    })
}

#[derive(Clone)]
pub struct PlainHttp<S> {
    grpc: S,
    router: Router,
    sockets: Arc<WebSockets>,
    front_end: Option<FrontEnd>,
}

impl<S: Service<Request<Body>, Response = Response<Body>>> Service<Request<Body>> for PlainHttp<S> {
    type Response = Response<Body>;
    type Error = S::Error;
    type Future = Either<S::Future, BoxFuture<'static, Result<Response<Body>, S::Error>>>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.grpc.poll_ready(cx)
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        if is_grpc(&request) {
            return Either::Left(self.grpc.call(request));
        }
        if request.uri().path() == websocket::PATH {
            let response = self.sockets.accept(request);
            return Either::Right(Box::pin(async { Ok(response) }));
        }
        let (router, front_end) = (self.router.clone(), self.front_end.clone());
        Either::Right(Box::pin(async move { Ok(answer(router, front_end, request).await) }))
    }
}

fn is_grpc(request: &Request<Body>) -> bool {
    let content_type = request.headers().get(CONTENT_TYPE).map(|it| it.as_bytes());
    match content_type.and_then(|it| it.strip_prefix(b"application/grpc")) {
        _ if request.method() != Method::POST => false,
        Some(b"-web" | b"-web+proto" | b"-web-text" | b"-web-text+proto") => true,
        Some(_) => request.version() == Version::HTTP_2,
        None => false,
    }
}

async fn answer(
    router: Router,
    front_end: Option<FrontEnd>,
    request: Request<Body>,
) -> Response<Body> {
    let (head, body) = request.into_parts();
    let (path, is_head) = (head.uri.path(), head.method == Method::HEAD);
    let is_read = is_head || head.method == Method::GET;
    let response = match (connect::method_at(path), Board::at(path)) {
        (Some(method), _) if head.method == Method::POST => {
            connect::call(router, method, head, body).await
        }
        (Some(_), _) => responses::wrong_method("POST", SERVED_HERE),
        (None, None) if !["/healthz", CLIENT_PATH].contains(&path) => {
            // Boxed, so that other calls do not carry its size.
            let file = front_end.as_ref().filter(|_| is_read).map(|it| Box::pin(it.get(&head)));
            let file = OptionFuture::from(file).await.flatten();
            file.unwrap_or_else(|| text(StatusCode::NOT_FOUND, SERVED_HERE))
        }
        _ if !is_read => responses::wrong_method("GET, HEAD", SERVED_HERE),
        (None, Some(board)) => board.get(router, head).await,
        (None, None) if path == CLIENT_PATH => {
            responses::whole(StatusCode::OK, "text/javascript; charset=utf-8", CLIENT)
        }
        (None, None) => health(router).await,
    };
    if is_head { response.map(|_| Body::empty()) } else { response }
}

async fn health(router: Router) -> Response<Body> {
    let answer = HealthClient::new(router).check(HealthCheckRequest::default()).await;
    match answer.map(|answer| answer.get_ref().status()) {
        Ok(ServingStatus::Serving) => text(StatusCode::OK, "SERVING\n"),
        _ => text(StatusCode::SERVICE_UNAVAILABLE, "NOT_SERVING\n"),
    }
}
