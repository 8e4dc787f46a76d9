//! The first issuer's subjects are the back-end's external ids.

use futures_util::future::join_all;
use serde_json::json;
use tidelog::Jwt;

use super::{hs256, issuer::*, whose, with_secret};
use crate::harness::*;

fn token_of(sub: &str) -> String {
    hs256(json!({"sub": sub}))
}

#[tokio::test]
async fn one_person_is_one_player_whichever_road_comes_first() {
    let service = &with_secret().await;
    let ada = whose(service, &token_of("ada")).await.unwrap();
    assert_eq!(ada.external_id, "ada");
    let found = service.backend.enrol("ada").await.unwrap();
    assert_eq!((found.player.unwrap(), found.token.as_str()), (ada, ""));

    let ben = service.backend.enrol("ben").await.unwrap();
    for token in [&token_of("ben"), &ben.token] {
        assert_eq!(whose(service, token).await.ok(), ben.player);
    }
    let signed_in = service.anyone.with_token(&token_of("ben"));
    let inbox = signed_in.call(WatchMyGamesRequest::default()).await.unwrap();
    service.anyone.with_token(&ben.token).erase("").await.unwrap();
    inbox.rest().await.refused(ErrorReason::InvalidToken);
    assert_ne!(signed_in.player("").await.unwrap().id, ben.player.unwrap().id);

    join_all((0..8).map(async |number| {
        let (sub, token) = (format!("user {number}"), token_of(&format!("user {number}")));
        let (user, player) = tokio::join!(service.backend.user(&sub), whose(service, &token));
        assert_eq!(user.id, player.unwrap().id);
    }))
    .await;
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn a_player_of_release_0_1_gets_their_id_when_it_is_next_presented() {
    let mut service = with_secret().await;
    let mut ids = Vec::new();
    for sub in ["ada", "ben", "cleo"] {
        ids.push(whose(&service, &token_of(sub)).await.unwrap().id);
    }
    service.stop().await;
    // What is left is what that release stored: the hash of issuer and subject.
    service.database.execute("DELETE FROM external_ids").await;
    service.resume().await;

    let backend = &service.backend;
    assert_eq!(backend.player(&ids[0]).await.unwrap().external_id, "");
    whose(&service, &token_of("ada")).await.unwrap();
    backend.enrol("ben").await.unwrap();
    backend.look_up("cleo").await.unwrap();
    for (id, sub) in ids.iter().zip(["ada", "ben", "cleo"]) {
        assert_eq!(backend.player(id).await.unwrap().external_id, sub);
    }
}

#[tokio::test]
async fn another_issuers_subject_never_takes_over_a_player_who_has_signed_in() {
    const OTHER: &str = "https://other.example.com";
    let mut old = with_secret().await;
    let (ada, ben) = (old.backend.user("ada").await.id, old.backend.user("ben").await.id);
    whose(&old, &token_of("ada")).await.unwrap();
    old.stop().await;

    let trust = |config: &mut tidelog::Config| {
        config.jwts = vec![Jwt::with_secret(OTHER, AUDIENCE, SECRET)]
    };
    let mut new = Service::start_on(Database::at(&old.database.url), trust).await;
    let abroad =
        async |sub| whose(&new, &hs256(json!({"sub": sub, "iss": OTHER}))).await.unwrap().id;
    assert_eq!(abroad("ben").await, ben);
    let namesake = abroad("ada").await;
    assert_ne!(namesake, ada);
    assert_eq!(new.backend.look_up("ada").await.unwrap().id, namesake);
    new.stop().await;

    old.resume().await;
    assert_eq!(old.backend.look_up("ada").await.unwrap().id, ada);
    succeeds(&mut verify(&old.database)).await;
}

#[tokio::test]
async fn a_suspended_subject_comes_back_suspended_also_if_it_is_too_long_for_an_external_id() {
    let service = with_secret().await;
    for (sub, external_id) in [("ada".to_owned(), "ada"), ("x".repeat(256), "")] {
        let user = service.anyone.with_token(&token_of(&sub));
        let player = user.player("").await.unwrap();
        assert_eq!(player.external_id, external_id);
        service.operator.suspend(&player.id, true).await.unwrap();
        user.erase("").await.unwrap();
        user.create(duel(), &[]).await.refused(ErrorReason::Suspended);
    }
}
