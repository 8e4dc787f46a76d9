//! Which other origins' pages may call. tonic-web speaks gRPC-Web, but leaves CORS to us.

use std::time::Duration;

use http::{
    HeaderMap, HeaderName, HeaderValue, Method, Uri,
    header::{HOST, ORIGIN},
};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

const RESPONSE_HEADERS: [&str; 5] = [
    "grpc-status",
    "grpc-message",
    "grpc-status-details-bin",
    "grpc-accept-encoding",
    "retry-after",
];
/// The longest that Chromium keeps a preflight's answer.
const PREFLIGHT_AGE: Duration = Duration::from_secs(2 * 3600);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is no origin; write one like https://example.com:8443")]
pub struct BadOrigin(String);

#[derive(Clone)]
pub struct Origins {
    named: Vec<HeaderValue>,
    allows_any: bool,
}

impl Origins {
    pub fn parse(origins: &[String]) -> Result<Self, BadOrigin> {
        let named = origins.iter().filter(|&origin| origin != "*").map(|it| read_origin(it));
        let named = named.collect::<Result<Vec<_>, _>>()?;
        Ok(Self { allows_any: named.len() < origins.len(), named })
    }

    /// `None` if no other origin is allowed.
    pub fn cors(&self) -> Option<CorsLayer> {
        let allowed = match self.allows_any {
            true => AllowOrigin::any(),
            false if self.named.is_empty() => return None,
            false => AllowOrigin::list(self.named.clone()),
        };
        let cors = CorsLayer::new()
            .allow_origin(allowed)
            .allow_methods([Method::GET, Method::POST])
            // gRPC clients and tracers each add headers of their own. No cookie is ever read, so a
            // page gains nothing by a header that any other caller could not send.
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(RESPONSE_HEADERS.map(HeaderName::from_static))
            .max_age(PREFLIGHT_AGE);
        Some(cors)
    }

    /// Whether the request is from no page, from the server's own, or from one that is allowed.
    pub fn admit(&self, headers: &HeaderMap) -> bool {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        // Either scheme, since a proxy may have taken TLS off.
        let own = ["http", "https"].map(|scheme| read_origin(&format!("{scheme}://{host}")).ok());
        let is_known = |origin| own.iter().flatten().chain(&self.named).any(|it| it == origin);
        self.allows_any || headers.get_all(ORIGIN).iter().all(is_known)
    }
}

/// Spells the origin as a browser sends it, since origins are compared letter by letter.
fn read_origin(origin: &str) -> Result<HeaderValue, BadOrigin> {
    let read = || {
        let uri: Uri = origin.parse().ok()?;
        let (scheme, host) = (uri.scheme_str()?, uri.host()?);
        // A path or a user would be dropped in silence, and a wildcard would match no page.
        let written_port = uri.port_u16().map_or(String::new(), |port| format!(":{port}"));
        let plain = format!("{scheme}://{host}{written_port}");
        if !plain.eq_ignore_ascii_case(origin.trim_end_matches('/')) || host.contains('*') {
            return None;
        }
        let port = match (scheme, uri.port_u16()) {
            ("http", Some(80)) | ("https", Some(443)) => "",
            _ => &written_port,
        };
        format!("{scheme}://{host}{port}").to_lowercase().parse().ok()
    };
    read().ok_or_else(|| BadOrigin(origin.into()))
}
