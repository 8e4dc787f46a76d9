//! Serves the page in `web/dev`, and its two calls. No other page may make them.

use std::{collections::HashMap, net::IpAddr};

use axum::{
    Router,
    extract::{Request, State},
    middleware::{Next, from_fn},
    response::{IntoResponse, Response},
    routing::get,
};
use bytes::Bytes;
use http::{
    HeaderMap, StatusCode, Uri,
    header::{
        CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
    },
    uri::Authority,
};

use super::worker::Worker;

macro_rules! embedded {
    ($name:literal, $kind:literal) => {{
        let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/dev/", $name));
        get(move || async move { ([(CONTENT_TYPE, concat!($kind, "; charset=utf-8"))], text) })
    }};
}

/// Pictures bring their own styles.
const POLICY: &str = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; \
                      style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

pub fn routes(worker: Worker) -> Router {
    Router::new()
        .route("/", embedded!("index.html", "text/html"))
        .route("/style.css", embedded!("style.css", "text/css"))
        .route("/main.js", embedded!("main.js", "text/javascript"))
        .route("/dom.js", embedded!("dom.js", "text/javascript"))
        .route("/panel.js", embedded!("panel.js", "text/javascript"))
        .route("/setup.js", embedded!("setup.js", "text/javascript"))
        .route("/table", get(table).post(act))
        .layer(from_fn(guard))
        .with_state(worker)
}

async fn guard(request: Request, next: Next) -> Response {
    if !is_from_here(request.headers(), request.uri().path()) {
        let why = "tidelog dev answers only its own page, at localhost or a loopback address\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let headers = [
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CONTENT_SECURITY_POLICY, POLICY),
    ];
    (headers, next.run(request).await).into_response()
}

/// Any site can point a name of its own at 127.0.0.1, and is then of the same origin. So the host
/// must be one that no DNS server decides.
fn is_from_here(headers: &HeaderMap, path: &str) -> bool {
    let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let Some(host) = host else { return false };
    let address = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
    let site = headers.get("sec-fetch-site");
    (host.host() == "localhost" || address.is_ok_and(|address| address.is_loopback()))
        && headers.get(ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
        // A link on another site may open the page.
        && (path == "/" || site.is_none_or(|site| site == "same-origin" || site == "none"))
}

/// With `?after=REVISION`, it waits for another.
async fn table(State(mut worker): State<Worker>, uri: Uri) -> Response {
    let query: HashMap<_, _> =
        form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).collect();
    let known = query.get("after").and_then(|revision| revision.parse().ok()).unwrap_or(0);
    match worker.snapshots.wait_for(|it| ![0, known].contains(&it.revision)).await {
        Ok(snapshot) => {
            ([(CONTENT_TYPE, "application/json")], snapshot.json.clone()).into_response()
        }
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

async fn act(State(worker): State<Worker>, body: Bytes) -> Response {
    let request = match serde_json::from_slice(&body) {
        Ok(request) => request,
        Err(why) => return (StatusCode::BAD_REQUEST, why.to_string()).into_response(),
    };
    match worker.ask(request).await {
        Ok(()) => table(State(worker), Uri::default()).await,
        Err(why) => (StatusCode::UNPROCESSABLE_ENTITY, why).into_response(),
    }
}
