//! `GET /v1/games/ID/board.png`, `.svg` and `.txt`: `RenderGame` for whatever takes a URL.

use http::{
    HeaderValue, Response, StatusCode,
    header::{AUTHORIZATION, CACHE_CONTROL, CONTENT_SECURITY_POLICY, ETAG, IF_NONE_MATCH, VARY},
    request::Parts,
};
use sha2::{Digest, Sha256};
use tonic::{Status, body::Body};

use super::{
    errors, grpc,
    responses::{TEXT, whole, with_headers},
};
use crate::{
    api::{self as pb, game_service_client::GameServiceClient, render_game_request::Format},
    matches::Refusal,
    server::router::Router,
};

/// An SVG that is opened as a page may run no script and load nothing.
const ONLY_A_PICTURE: &str = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

pub struct Board {
    game_id: String,
    format: Format,
    content_type: &'static str,
}

impl Board {
    pub fn at(path: &str) -> Option<Self> {
        let (game_id, file) = path.strip_prefix("/v1/games/")?.split_once('/')?;
        let (format, content_type) = match file {
            "board.png" => (Format::Png, "image/png"),
            "board.svg" => (Format::Svg, "image/svg+xml"),
            "board.txt" => (Format::Text, TEXT),
            _ => return None,
        };
        Some(Self { game_id: game_id.into(), format, content_type })
    }

    pub async fn get(self, router: Router, head: Parts) -> Response<Body> {
        // Even a past position changes, when a player is renamed or erased and when the game's end
        // uncovers its secrets. So a cache must ask before each use.
        let has_token = head.headers.contains_key(AUTHORIZATION);
        let caching = if has_token { "private, no-store" } else { "public, no-cache" };
        let cached_tags = head.headers.get(IF_NONE_MATCH).cloned();
        let content_type = self.content_type;
        let content = match self.render(router, head).await {
            Ok(content) => content,
            Err(status) => return errors::to_response(&status),
        };

        let tag = format!("\"{}\"", hex::encode(&Sha256::digest(&content)[..16]));
        let mut response = whole(StatusCode::OK, content_type, content);
        if cached_tags.is_some_and(|tags| tags.to_str().is_ok_and(|tags| tags.contains(&tag))) {
            response = Response::default();
            *response.status_mut() = StatusCode::NOT_MODIFIED;
        }
        response.headers_mut().extend(HeaderValue::try_from(tag).map(|tag| (ETAG, tag)));
        let headers = [
            (CACHE_CONTROL, caching),
            (VARY, "authorization, tidelog-act-as"),
            (CONTENT_SECURITY_POLICY, ONLY_A_PICTURE),
        ];
        with_headers(response, headers)
    }

    async fn render(self, router: Router, head: Parts) -> Result<Vec<u8>, Status> {
        let query = head.uri.query().unwrap_or_default();
        let request = pb::RenderGameRequest {
            game_id: self.game_id,
            format: self.format.into(),
            at_sequence: number_in(query, "at")?,
            width: number_in(query, "width")?,
            ..Default::default()
        };
        let mut client = GameServiceClient::new(router).max_decoding_message_size(usize::MAX);
        let reply = client.render_game(grpc::on_behalf_of(head, request)).await?.into_inner();
        Ok(if self.format == Format::Png { reply.image } else { reply.content.into() })
    }
}

/// 0 if it is absent. Other parameters are ignored, since clients add their own to bypass caches.
fn number_in(query: &str, name: &str) -> Result<u32, Refusal> {
    let found = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name);
    let number = found.map_or(Ok(0), |(_, value)| value.parse());
    number.map_err(|_| Refusal::invalid(name, "must be a whole number, from 0"))
}
