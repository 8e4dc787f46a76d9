//! A command behind a proxy that gives up on some calls.

use std::sync::{Arc, Mutex};

use tokio::net::TcpListener;
use tonic::{Code, body::Body};
use tower::ServiceExt;

use super::*;

#[tokio::test]
async fn a_call_that_a_proxy_cut_short_is_sent_again() {
    let service = Service::start().await;
    let (matchup, [ada, _]) = service.matchup(duel()).await;
    ada.resign(&matchup.id).await.unwrap();

    let failures = Arc::new(Mutex::new(vec![Code::Cancelled, Code::DeadlineExceeded]));
    let (left, server) = (failures.clone(), service.anyone.channel());
    let forward = move |request: axum::extract::Request| {
        let is_export = request.uri().path().ends_with("ExportGame");
        let failure = left.lock().unwrap().pop_if(|_| is_export);
        let server = server.clone();
        async move {
            match failure {
                Some(code) => tonic::Status::new(code, "too slow").into_http::<Body>(),
                None => server.oneshot(request.map(Body::new)).await.unwrap(),
            }
        }
    };
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let desk = Desk::calling(&listener.local_addr().unwrap().to_string());
    let routes = axum::Router::new().fallback(forward);
    let proxy = tonic::transport::Server::builder().add_routes(routes.into());
    tokio::spawn(
        proxy.serve_with_incoming(tokio_stream::wrappers::TcpListenerStream::new(listener)),
    );

    let ran = desk.run(&format!("export {}", matchup.id), "").await;
    assert!(ran.code == Some(0) && ran.stdout.contains(&matchup.id), "{ran:?}");
    assert!(failures.lock().unwrap().is_empty());
}

#[tokio::test]
async fn a_move_that_is_told_to_try_again_says_so_and_lands() {
    let service = Service::start_on(Database::sqlite(), |_| ()).await;
    let desk = Desk::calling(&service.address);
    let mut command = desk.command("play battleship --seats me,random --seed 1");
    let told = desk.folder.path().join("stderr");
    let mut game = Dialogue::with_stderr(&mut command, std::fs::File::create(&told).unwrap());
    game.say("auto");
    game.until("Ada: Fire").await;
    let lock = service.database.lock().await;
    game.say("A2");
    let has_told =
        async || std::fs::read_to_string(&told).unwrap().contains("the database is unavailable");
    eventually("the notice", has_told).await;
    lock.release().await;
    assert_tells(&game.until("Random bot fires").await, &["Ada fires at A2"]);
}
