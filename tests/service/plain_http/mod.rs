//! Plain HTTP/1.1 on the gRPC port, byte by byte.

mod boards;
mod connect;
mod disconnects;
mod proxies;
mod static_files;

use http::{Request, Response};
use serde_json::Value;
use ureq::{Agent, Body};

use crate::{browsers::blocking, harness::*};

/// `line` is a method and a path. Returns as soon as the headers have come.
async fn open_request(
    address: &str,
    line: &str,
    headers: &[(&str, &str)],
    body: impl Into<Vec<u8>>,
) -> Response<Body> {
    let (method, path) = line.split_once(' ').unwrap();
    let request = Request::builder().method(method).uri(format!("http://{address}{path}"));
    let request = headers.iter().fold(request, |it, &(name, value)| it.header(name, value));
    let agent = Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
    let (is_post, body) = (method == "POST", body.into());
    blocking(move || match is_post {
        true => agent.run(request.body(body).unwrap()).unwrap(),
        false => agent.run(request.body(()).unwrap()).unwrap(),
    })
    .await
}

pub async fn fetch(
    address: &str,
    line: &str,
    headers: &[(&str, &str)],
    body: impl Into<Vec<u8>>,
) -> Response<Vec<u8>> {
    let response = open_request(address, line, headers, body).await;
    blocking(|| response.map(|mut body| body.read_to_vec().unwrap())).await
}

fn bearer(caller: &Client) -> String {
    format!("Bearer {}", caller.token.as_ref().unwrap())
}

#[track_caller]
fn json_in(response: &Response<Vec<u8>>) -> Value {
    assert_eq!(response.headers()["content-type"], "application/json");
    serde_json::from_slice(response.body()).unwrap()
}

/// The HTTP status and the reason.
#[track_caller]
fn refusal(response: &Response<Vec<u8>>) -> String {
    let reason = json_in(response)["details"][0]["debug"]["reason"].take();
    format!("{} {}", response.status().as_u16(), reason.as_str().unwrap())
}

#[tokio::test]
async fn healthz_answers_get_and_head() {
    let service = Service::start().await;
    for (line, expected) in [("GET /healthz", "SERVING\n"), ("HEAD /healthz?probe=1", "")] {
        let answer = fetch(&service.address, line, &[], "").await;
        assert_eq!((answer.status().as_u16(), &answer.body()[..]), (200, expected.as_bytes()));
    }
}

#[tokio::test]
async fn the_typescript_client_is_served_as_a_module() {
    let service = Service::start().await;
    let answer = fetch(&service.address, "GET /v1/client.js", &[], "").await;
    assert_eq!(answer.headers()["content-type"], "text/javascript; charset=utf-8");
    assert!(answer.body() == include_bytes!("../../../clients/typescript/dist/client.js"));
}

#[tokio::test]
async fn healthz_fails_while_the_database_takes_no_commits() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    // The heartbeat writes only while a clock runs.
    service.matchup::<2>(timed(per_move(60), duel())).await;
    let status = async || fetch(&service.address, "GET /healthz", &[], "").await.status();
    let lock = service.database.lock().await;
    eventually("503", async || status().await == 503).await;
    lock.release().await;
    eventually("200", async || status().await == 200).await;
}

#[tokio::test]
async fn any_other_request_is_told_what_is_served() {
    let service = Service::start().await;
    for (line, content_type, status) in [
        ("GET /", "text/html", 404),
        ("GET /v1/games/abc/board.gif", "text/html", 404),
        ("POST /tidelog.v1.GameService/Cheat", "application/json", 404),
        ("POST /", "application/grpc", 404),
        ("GET /tidelog.v1.GameService/GetGame", "application/json", 405),
        ("POST /healthz", "application/json", 405),
        ("DELETE /v1/games/abc/board.png", "text/html", 405),
    ] {
        let answer = fetch(&service.address, line, &[("content-type", content_type)], "").await;
        assert_eq!(answer.status(), status, "{line}");
        assert_eq!(answer.headers().contains_key("allow"), status == 405, "{line}");
        let text = String::from_utf8(answer.into_body()).unwrap();
        assert!(text.contains("/healthz") && text.contains("CreatePlayer"), "{line}: {text}");
    }
}
