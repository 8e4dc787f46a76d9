//! Sign-in with the integrator's JWTs.

mod external_ids;
pub mod issuer;
mod keys;
mod linking;
mod providers;
mod setup;

use futures_util::future::join_all;
use jsonwebtoken::Algorithm;
use serde_json::{Value, json};
use tidelog::Jwt;

use self::issuer::*;
use crate::harness::*;

async fn trusting(jwt: Jwt) -> Service {
    Service::start_with(move |config| config.jwts = vec![jwt.clone()]).await
}

async fn with_secret() -> Service {
    trusting(Jwt::with_secret(ISSUER, AUDIENCE, SECRET)).await
}

pub fn hs256(changes: Value) -> String {
    Key::shared(Algorithm::HS256, SECRET).token(changes)
}

async fn whose(service: &Service, token: &str) -> Reply<Player> {
    service.anyone.with_token(token).player("").await
}

#[tokio::test]
async fn a_subject_is_one_player_whatever_the_token_and_across_a_restart() {
    let mut service = with_secret().await;
    let tokens: Vec<_> = (0..10).map(|n| hs256(json!({"jti": n}))).collect();
    let mut first = join_all(tokens.iter().map(|token| whose(&service, token))).await;
    first.dedup();
    let [Ok(ada)] = &first[..] else { panic!("{first:?}") };
    assert_eq!(ada.name, "Ada");
    assert_ne!(ada.id, "ada");
    assert_ne!(whose(&service, &hs256(json!({"sub": "Ada"}))).await.unwrap().id, ada.id);

    service.restart().await;
    let later = hs256(json!({"name": "Someone else", "aud": ["billing", AUDIENCE]}));
    assert_eq!(&whose(&service, &later).await.unwrap(), ada);
}

#[tokio::test]
async fn players_with_either_kind_of_token_play_together() {
    let service = with_secret().await;
    let players =
        [service.anyone.with_token(&hs256(json!({}))), service.anyone.sign_up("Ben").await];
    let game = Matchup::start(duel(), &players).await.play_out(1).await;
    assert_eq!([&game.seats[0].name, &game.seats[1].name], ["Ada", "Ben"]);
    assert_eq!(ending(&game).0, Reason::Completed);
}

#[tokio::test]
async fn closed_signup_still_admits_the_issuers_subjects() {
    let service = Service::start_with(|config| {
        config.closed_signup = true;
        config.jwts = vec![Jwt::with_secret(ISSUER, AUDIENCE, SECRET)];
    });
    assert_eq!(whose(&service.await, &hs256(json!({}))).await.unwrap().name, "Ada");
}

#[tokio::test]
async fn a_missing_or_unfit_name_locks_nobody_out() {
    let service = with_secret().await;
    let cases = [
        (Value::Null, "Player".to_owned()),
        (json!(" \n"), "Player".into()),
        (json!("\u{200B}\u{3164}"), "Player".into()),
        (json!(7), "Player".into()),
        (json!({"given": "Ada"}), "Player".into()),
        (json!("\0Ada\nLovelace "), "Ada Lovelace".into()),
        (json!("潮".repeat(100)), "潮".repeat(64)),
    ];
    for (at, (claimed, name)) in cases.into_iter().enumerate() {
        let token = hs256(json!({"sub": at.to_string(), "name": claimed}));
        assert_eq!(whose(&service, &token).await.unwrap().name, name);
    }
    let half_an_emoji = claims(json!({})).to_string().replace("Ada", r"Ada \ud83d");
    let token = Key::shared(Algorithm::HS256, SECRET).sign(&half_an_emoji);
    assert_eq!(whose(&service, &token).await.unwrap().name, "Player");
}

#[tokio::test]
async fn a_wrong_or_missing_claim_is_refused_by_name() {
    let service = with_secret().await;
    let cases = [
        ("iss", json!("https://id.example.org")),
        ("iss", Value::Null),
        ("aud", json!("billing")),
        ("aud", json!([])),
        ("aud", Value::Null),
        ("sub", json!("")),
        ("sub", json!(7)),
        ("sub", Value::Null),
        ("exp", json!("never")),
        ("exp", json!(-1)),
        ("exp", Value::Null),
        ("nbf", json!("now")),
    ];
    for (claim, value) in cases {
        let refused = whose(&service, &hs256(json!({claim: value}))).await;
        refused.refused(ErrorReason::InvalidToken).saying(&format!("`{claim}`"));
    }
}

#[tokio::test]
async fn only_a_token_signed_with_the_secret_and_hs256_is_taken() {
    let service = with_secret().await;
    let good = hs256(json!({}));
    whose(&service, &good).await.unwrap();
    let signature = good.rsplit('.').next().unwrap();
    let with = |algorithm, changes| unsigned(&json!({"alg": algorithm}), &claims(changes));
    let bad = [
        with("none", json!({})) + ".",
        with("none", json!({})),
        with("None", json!({})) + "." + signature,
        with("HS256", json!({})) + ".",
        with("HS256", json!({"sub": "ben"})) + "." + signature,
        Key::shared(Algorithm::HS256, "another secret of thirty-two bytes").token(json!({})),
        Key::shared(Algorithm::HS512, SECRET).token(json!({})),
        rs256().1,
        "..".into(),
    ];
    for token in bad {
        whose(&service, &token).await.refused(ErrorReason::InvalidToken);
    }
}

#[tokio::test]
async fn a_token_holds_from_nbf_to_exp_by_the_servers_clock() {
    let service = with_secret().await;
    let token = hs256(json!({"nbf": START + 100, "exp": START + 200}));
    whose(&service, &token).await.refused(ErrorReason::InvalidToken).saying("not valid yet");
    // An issuer's clock may be a minute fast.
    service.clock.advance(40);
    whose(&service, &token).await.unwrap();
    service.clock.advance(159);
    whose(&service, &token).await.unwrap();
    service.clock.advance(1);
    whose(&service, &token).await.refused(ErrorReason::InvalidToken).saying("expired");

    service.clock.step_back(START);
    whose(&service, &hs256(json!({"exp": 1000.5}))).await.unwrap();
}

#[tokio::test]
async fn a_stream_ends_when_its_token_expires_and_a_newer_tokens_goes_on() {
    let service = with_secret().await;
    let [old, new] =
        [1, 100].map(|seconds| service.anyone.with_token(&hs256(json!({"exp": START + seconds}))));
    let id = old.create(classic(), &[me(), me()]).await.unwrap().id;
    let mut expiring = old.watch(&id, 1).await.unwrap();
    expiring.next().await;
    let lasting = new.watch(&id, 2).await.unwrap();

    service.clock.advance(1);
    expiring.try_next().await.refused(ErrorReason::InvalidToken).saying("expired");
    new.call(ResignRequest { game_id: id, seat: Some(0), ..default() }).await.unwrap();
    assert_eq!(ending(&lasting.finish().await), (Reason::Resignation, vec![1]));
}

#[tokio::test]
async fn an_erased_subject_comes_back_as_a_new_player() {
    let service = with_secret().await;
    let ada = service.anyone.with_token(&hs256(json!({})));
    let before = ada.player("").await.unwrap();
    let game = ada.create(visible(Visibility::Private, classic()), &[me(), me()]).await.unwrap();
    let inbox = ada.call(WatchMyGamesRequest::default()).await.unwrap();

    ada.call(DeletePlayerRequest::default()).await.unwrap();
    inbox.rest().await.refused(ErrorReason::InvalidToken);
    assert_ne!(ada.player("").await.unwrap().id, before.id);
    ada.player(&before.id).await.refused(ErrorReason::PlayerNotFound);
    ada.get(&game.id).await.refused(ErrorReason::GameNotFound);
}

#[tokio::test]
async fn a_jwt_cannot_be_traded_for_a_lasting_token() {
    let service = with_secret().await;
    let rotated = service.anyone.with_token(&hs256(json!({}))).call(RotateTokenRequest {}).await;
    rotated.refused(ErrorReason::NotAllowed).saying("JWT");
}

#[tokio::test]
async fn the_issuer_and_subject_are_no_token_themselves() {
    let service = trusting(Jwt::with_secret("club", AUDIENCE, SECRET)).await;
    whose(&service, &hs256(json!({"iss": "club"}))).await.unwrap();
    for text in ["ada", "clubada", "club ada", "club:ada", "club|ada", "club\tada"] {
        whose(&service, text).await.refused(ErrorReason::InvalidToken);
    }
}

#[tokio::test]
async fn a_server_that_takes_no_jwts_says_so() {
    let refused = whose(&Service::start().await, &hs256(json!({}))).await;
    refused.refused(ErrorReason::InvalidToken).saying("takes no JWTs");
}
