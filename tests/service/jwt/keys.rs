//! Public keys from a JWKS, and their rotation.

use super::*;

/// In seconds: how soon the keys may be read again, and how old they may get.
const MIN_AGE: u64 = 10;
const MAX_AGE: u64 = 600;

async fn following(keys: &KeyServer) -> Service {
    trusting(Jwt::with_jwks_url(ISSUER, AUDIENCE, &keys.url)).await
}

/// A public key, and Ada's token under it.
fn es256(number: u8) -> (Value, String) {
    let key = Key::numbered(number);
    (key.jwk(), key.token(json!({})))
}

#[tokio::test]
async fn rs256_and_es256_work_among_keys_of_other_kinds() {
    let ((rsa, by_rsa), (curve, by_curve)) = (rs256(), es256(1));
    let strange = [json!({"kty": "AKP", "pub": "AA"}), json!({"kty": "RSA", "kid": 7}), json!(0)];
    let keys = KeyServer::start(&[&strange[..], &[rsa, es256(2).0, curve]].concat()).await;
    let service = following(&keys).await;
    let ada = whose(&service, &by_rsa).await.unwrap();
    assert_eq!(whose(&service, &by_curve).await.unwrap(), ada);
    let unlabelled = Key::numbered(1).with_id(None).token(json!({}));
    assert_eq!(whose(&service, &unlabelled).await.unwrap(), ada);
}

#[tokio::test]
async fn a_key_is_good_only_for_its_own_algorithm_and_purpose() {
    let (rsa, _) = rs256();
    let ((mut sealing, by_sealing), (mut stronger, by_stronger)) = (es256(2), es256(3));
    (sealing["use"], stronger["alg"]) = (json!("enc"), json!("ES384"));
    let shared = Key::shared(Algorithm::HS256, SECRET).with_id(Some("shared"));
    let published = [rsa.clone(), es256(1).0, sealing, stronger, shared.jwk()];
    let service = following(&KeyServer::start(&published).await).await;

    let public_as_secret =
        |text: &str| Key::shared(Algorithm::HS256, text).with_id(Some("rsa")).token(json!({}));
    let bad = [
        unsigned(&json!({"alg": "none", "kid": "rsa"}), &claims(json!({}))) + ".",
        public_as_secret(&rsa.to_string()),
        public_as_secret(rsa["n"].as_str().unwrap()),
        shared.token(json!({})),
        Key::numbered(1).with_id(Some("rsa")).token(json!({})),
        Key::numbered(9).with_id(Some("key-1")).token(json!({})),
        by_sealing,
        by_stronger,
    ];
    for token in bad {
        whose(&service, &token).await.refused(ErrorReason::InvalidToken);
    }
}

#[tokio::test]
async fn a_new_key_is_fetched_once_for_all_callers_and_unknown_ones_no_more_often() {
    let ((old, by_old), (new, by_new), (_, by_nobody)) = (es256(1), es256(2), es256(3));
    let keys = KeyServer::start(std::slice::from_ref(&old)).await;
    let service = following(&keys).await;
    let ada = whose(&service, &by_old).await.unwrap();

    keys.publish(&[old, new]);
    service.clock.advance(MIN_AGE);
    for player in join_all((0..5).map(|_| whose(&service, &by_new))).await {
        assert_eq!(player.unwrap(), ada);
    }
    service.clock.advance(MIN_AGE - 1);
    whose(&service, &by_nobody).await.refused(ErrorReason::InvalidToken).saying("any key");
    assert_eq!(keys.requests(), 2);
}

#[tokio::test]
async fn a_removed_key_stops_working_on_a_quiet_server_and_on_a_busy_one() {
    let ((first, by_first), (second, by_second)) = (es256(1), es256(2));
    let keys = KeyServer::start(&[first, second.clone()]).await;
    let service = following(&keys).await;
    whose(&service, &by_first).await.unwrap();

    keys.publish(&[second]);
    service.clock.advance(MAX_AGE);
    whose(&service, &by_first).await.refused(ErrorReason::InvalidToken);
    whose(&service, &by_second).await.unwrap();

    keys.publish(&[]);
    service.clock.advance(MAX_AGE / 2);
    patiently("the renewal", async { while whose(&service, &by_second).await.is_ok() {} }).await;
    whose(&service, &by_second).await.refused(ErrorReason::InvalidToken);
    assert_eq!(keys.requests(), 3);
}

#[tokio::test]
async fn the_last_good_keys_stay_while_the_source_is_away_or_broken() {
    let ((old, by_old), (new, by_new)) = (es256(1), es256(2));
    let keys = KeyServer::start(&[old]).await;
    let service = following(&keys).await;
    let oversized = jwks(std::slice::from_ref(&new)) + &" ".repeat(256 << 10);
    for (status, body) in [(503, ""), (404, r#"{"keys": []}"#), (200, "<html>"), (200, &oversized)]
    {
        keys.answer(status, body);
        service.clock.advance(MAX_AGE);
        whose(&service, &by_old).await.unwrap();
        whose(&service, &by_new).await.refused(ErrorReason::TryAgain);
    }
    assert_eq!(keys.requests(), 5);

    keys.publish(&[new]);
    // A clock that steps back puts nothing off.
    service.clock.step_back(MIN_AGE);
    whose(&service, &by_new).await.unwrap();
}

#[tokio::test]
async fn a_server_starts_while_its_issuer_is_away() {
    let (key, token) = es256(1);
    let keys = KeyServer::start(&[]).await;
    keys.answer(503, "");
    let service = following(&keys).await;
    whose(&service, &token).await.refused(ErrorReason::TryAgain);

    keys.publish(&[key]);
    service.clock.advance(MIN_AGE);
    whose(&service, &token).await.unwrap();
}

#[tokio::test]
async fn a_file_is_followed_too() {
    let ((old, by_old), (new, by_new)) = (es256(1), es256(2));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{feff}{}\r\n", jwks(&[old]))).unwrap();
    let service = trusting(Jwt::with_jwks_file(ISSUER, AUDIENCE, file.path())).await;
    whose(&service, &by_old).await.unwrap();

    std::fs::write(&file, jwks(&[new])).unwrap();
    service.clock.advance(MIN_AGE);
    whose(&service, &by_new).await.unwrap();
    whose(&service, &by_old).await.refused(ErrorReason::InvalidToken);

    drop(file);
    service.clock.advance(MAX_AGE);
    whose(&service, &by_new).await.unwrap();
}
