//! LinkJwt, and JWTs beside devices.

use futures_util::future::join_all;
use prost::Message;
use serde_json::json;
use tidelog::Jwt;

use super::{hs256, issuer::*, whose};
use crate::{bad_input::assert_withstood, harness::*};

const SECOND: &str = "https://second.example.com";

async fn with_two_issuers() -> Service {
    let jwts = [ISSUER, SECOND].map(|issuer| Jwt::with_secret(issuer, AUDIENCE, SECRET));
    Service::start_with(move |config| config.jwts = jwts.to_vec()).await
}

async fn link(guest: &Client, jwt: &str) -> Reply<Player> {
    Ok(guest.call(LinkJwtRequest { jwt: jwt.into() }).await?.player.unwrap())
}

#[tokio::test]
async fn a_guest_keeps_their_games_and_the_link_outlasts_every_token() {
    let mut service = with_two_issuers().await;
    for (issuer, external_id) in [(ISSUER, "ada"), (SECOND, "")] {
        let (guest, jwt) = (service.anyone.sign_up("Guest").await, hs256(json!({"iss": issuer})));
        let id = guest.create(duel(), &[]).await.unwrap().id;
        let linked = link(&guest, &jwt).await.unwrap();
        assert_eq!((&linked.id, &*linked.external_id), (&guest.id, external_id));
        let signed_in = service.anyone.with_token(&jwt);
        assert_eq!(
            (link(&guest, &jwt).await, link(&signed_in, &jwt).await),
            (Ok(linked.clone()), Ok(linked))
        );

        signed_in.sign_in_code("").await.refused(ErrorReason::NotAllowed);
        signed_in.sign_out(false).await.refused(ErrorReason::NotAllowed);
        signed_in.sign_out(true).await.unwrap();
        guest.player("").await.refused(ErrorReason::InvalidToken);
        service.restart().await;
        assert!(signed_in.inbox().await.1.contains(&id));

        service.operator.suspend(&guest.id, true).await.unwrap();
        signed_in.erase("").await.unwrap();
        link(&service.anyone.sign_up("Guest").await, &jwt).await.refused(ErrorReason::Suspended);
        assert!(signed_in.player("").await.unwrap().suspended);
    }
    succeeds(&mut verify(&service.database)).await;
}

#[tokio::test]
async fn signing_the_others_out_keeps_a_subject_that_began_the_player() {
    let mut service = with_two_issuers().await;
    let jwt = hs256(json!({"iss": SECOND}));
    let ada = whose(&service, &jwt).await.unwrap();
    let code = service.backend.sign_in_code(&ada.id).await.unwrap();
    service.anyone.sign_in(&code).await.unwrap().sign_out(true).await.unwrap();
    service.restart().await;
    assert_eq!(whose(&service, &jwt).await.unwrap(), ada);
}

#[tokio::test]
async fn neither_may_be_linked_to_another_or_suspended() {
    let service = with_two_issuers().await;
    let [guest, suspended] = service.players().await;
    let jwt = |sub: &str| hs256(json!({"sub": sub}));
    whose(&service, &jwt("used")).await.unwrap();
    let enrolled = service.backend.user("enrolled").await;
    for sub in ["used", "enrolled"] {
        link(&guest, &jwt(sub)).await.refused(ErrorReason::NotAllowed).saying("another player");
    }
    link(&guest, &hs256(json!({"exp": START - 1}))).await.invalid("jwt").saying("expired");
    assert_withstood(&guest, "LinkJwt", &LinkJwtRequest { jwt: jwt("own") }.encode_to_vec()).await;

    let of_second = service.anyone.with_token(&hs256(json!({"iss": SECOND})));
    for linked in [&guest, &enrolled, &of_second] {
        link(linked, &jwt("free")).await.refused(ErrorReason::NotAllowed).saying("already");
    }
    service.operator.suspend(&suspended.id, true).await.unwrap();
    link(&suspended, &jwt("free")).await.refused(ErrorReason::Suspended);
}

#[tokio::test]
async fn a_subject_that_is_linked_and_used_at_once_is_one_player() {
    let service = with_two_issuers().await;
    for (sub, issuer) in (0..10).zip([ISSUER, SECOND].into_iter().cycle()) {
        let (guests, jwt) =
            (service.crowd(3).await, hs256(json!({"iss": issuer, "sub": sub.to_string()})));
        let (linked, used) =
            tokio::join!(join_all(guests.iter().map(|it| link(it, &jwt))), whose(&service, &jwt));
        let used = used.unwrap();
        assert!(linked.into_iter().flatten().all(|it| it.id == used.id));
    }
    succeeds(&mut verify(&service.database)).await;
}
