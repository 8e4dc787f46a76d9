//! The handshake of the WebSocket, after which `play` has the connection.

use std::sync::Arc;

use http::{
    HeaderMap, Request, Response, StatusCode, Version,
    header::{SEC_WEBSOCKET_PROTOCOL, SEC_WEBSOCKET_VERSION},
};
use hyper_util::rt::TokioIo;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_util::task::TaskTracker;
use tonic::{body::Body, metadata::MetadataMap};

use super::{
    cors::Origins,
    responses::{text, with_headers},
};
use crate::server::{admission::Api, messages::Encoding, play::Socket};

pub const PATH: &str = "/v1/play";
const BINARY: &str = "tidelog.proto";

const FOREIGN_ORIGIN: &str = "\
The page's origin is not this server's own, by the Host header, and not in --cors-origin.
";
const NO_HANDSHAKE: &str = "\
This is a WebSocket, over HTTP/1.1. A proxy must pass on the headers Upgrade and Connection.
";

pub struct WebSockets {
    pub api: Arc<Api>,
    pub origins: Origins,
    /// The server waits for these as it stops.
    pub connections: TaskTracker,
}

impl WebSockets {
    pub fn accept(&self, mut request: Request<Body>) -> Response<Body> {
        // Browsers apply no CORS to sockets.
        if !self.origins.admit(request.headers()) {
            return text(StatusCode::FORBIDDEN, FOREIGN_ORIGIN);
        }
        let response = create_response_with_body(&request, Body::empty);
        let Some(response) = response.ok().filter(|_| request.version() == Version::HTTP_11) else {
            let refusal = text(StatusCode::BAD_REQUEST, NO_HANDSHAKE);
            return with_headers(refusal, [(SEC_WEBSOCKET_VERSION, "13")]);
        };
        let is_binary = offers_binary(request.headers());
        let encoding = if is_binary { Encoding::Protobuf } else { Encoding::Json };
        let (api, upgrading) = (self.api.clone(), hyper::upgrade::on(&mut request));
        let (head, _) = request.into_parts();
        let headers = MetadataMap::from_headers(head.headers);
        let handshake = Box::new(tonic::Request::from_parts(headers, head.extensions, ()));
        self.connections.spawn(async move {
            let Ok(connection) = upgrading.await else { return };
            let socket = Box::pin(Socket::new(TokioIo::new(connection), encoding)).await;
            socket.serve(api, handshake).await;
        });
        with_headers(response, is_binary.then_some((SEC_WEBSOCKET_PROTOCOL, BINARY)))
    }
}

fn offers_binary(headers: &HeaderMap) -> bool {
    let lines = headers.get_all(SEC_WEBSOCKET_PROTOCOL).iter().filter_map(|it| it.to_str().ok());
    lines.flat_map(|line| line.split(',')).any(|offered| offered.trim() == BINARY)
}
