//! The ways in which sign-in providers differ: audiences, names, keys, and several at once.

use base64::{
    Engine,
    engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD},
};

use super::*;

const PAGE: &str = "https://play.example.com";

fn by_secret(audience: &str) -> Jwt {
    Jwt::with_secret(ISSUER, audience, SECRET)
}

/// Asserts that the first tokens are taken, and that the others are refused for this claim.
async fn assert_takes_only(jwt: Jwt, good: &[Value], bad: &[Value], claim: &str) {
    let service = trusting(jwt).await;
    for changes in good {
        assert!(whose(&service, &hs256(changes.clone())).await.is_ok(), "{changes}");
    }
    for changes in bad {
        let refused = whose(&service, &hs256(changes.clone())).await;
        refused.refused(ErrorReason::InvalidToken).saying(&format!("`{claim}`"));
    }
}

#[tokio::test]
async fn any_of_several_audiences_will_do() {
    let good = [json!({"aud": "web"}), json!({"aud": ["billing", "phone"]})];
    let bad = [json!({"aud": "billing"}), json!({"aud": "web,phone"}), json!({"aud": null})];
    assert_takes_only(by_secret("web").or_audience("phone"), &good, &bad, "aud").await;
}

#[tokio::test]
async fn another_claim_may_name_the_audience_and_then_must() {
    let good = [json!({"aud": null, "azp": PAGE}), json!({"aud": "account", "azp": PAGE})];
    let bad = [json!({"aud": null}), json!({"aud": PAGE}), json!({"azp": "https://example.org"})];
    assert_takes_only(by_secret(PAGE).audience_claim("azp"), &good, &bad, "azp").await;
}

#[tokio::test]
async fn an_optional_audience_may_be_missing_but_not_wrong() {
    let good = [json!({"aud": null}), json!({})];
    let bad = [json!({"aud": "billing"}), json!({"aud": []}), json!({"aud": 7})];
    assert_takes_only(by_secret(AUDIENCE).audience_optional(), &good, &bad, "aud").await;
    let bad = [json!({"aud": ""}), json!({})];
    assert_takes_only(by_secret("").audience_optional(), &good[..1], &bad, "aud").await;
}

#[tokio::test]
async fn the_first_claim_that_holds_a_name_gives_it() {
    let claims = ["https://example.com/nick", "user_metadata.full_name", "cognito:username"];
    let service = trusting(by_secret(AUDIENCE).name_claims(claims)).await;
    let cases = [
        (json!({"https://example.com/nick": "Ben", "cognito:username": "b"}), "Ben"),
        (json!({"user_metadata": {"full_name": "Cleo"}, "user": "c"}), "Cleo"),
        (json!({"user_metadata": {"full_name": " "}, "cognito:username": "dev"}), "dev"),
        (json!({"user_metadata": 7}), "Player"),
    ];
    for (mut changes, name) in cases {
        changes["sub"] = json!(name);
        assert_eq!(whose(&service, &hs256(changes)).await.unwrap().name, name);
    }
}

async fn holding(keys: &[Value]) -> Service {
    trusting(Jwt::with_jwks_url(ISSUER, AUDIENCE, KeyServer::start(keys).await.url)).await
}

#[tokio::test]
async fn eddsa_and_es384_work_and_a_cut_key_harms_nothing() {
    let (edwards, wide) = (Key::edwards(1), Key::wide(1));
    let cut = json!({"kty": "OKP", "crv": "Ed25519", "x": "AQID"});
    let service = holding(&[cut, edwards.jwk(), wide.jwk()]).await;
    let ada = whose(&service, &edwards.token(json!({}))).await.unwrap();
    assert_eq!(whose(&service, &wide.token(json!({}))).await.unwrap(), ada);
    for stranger in [Key::edwards(2), Key::wide(2)] {
        let refused = whose(&service, &stranger.token(json!({}))).await;
        refused.refused(ErrorReason::InvalidToken).saying("any key");
    }
}

#[tokio::test]
async fn an_rsa_key_is_good_for_the_one_algorithm_that_it_names() {
    // Made by OpenSSL. Each header also has a field of the issuer's own, which is a number.
    let made: Value = serde_json::from_str(include_str!("rsa.json")).unwrap();
    let tokens = made["tokens"].as_object().unwrap();
    for named in [None, Some("RS512"), Some("PS256")] {
        let mut key = made["key"].clone();
        key["alg"] = json!(named);
        let service = holding(&[key]).await;
        for (algorithm, token) in tokens {
            let is_taken = whose(&service, token.as_str().unwrap()).await.is_ok();
            assert_eq!(is_taken, algorithm == named.unwrap_or("RS256"), "{named:?} {algorithm}");
        }
    }
}

#[tokio::test]
async fn a_keys_numbers_may_be_padded_or_begin_with_a_zero() {
    let curve = Key::numbered(1);
    for (key, token) in [rs256(), (curve.jwk(), curve.token(json!({})))] {
        for zeroes in [0, 1] {
            let mut key = key.clone();
            for name in ["n", "e", "x", "y"] {
                let Some(Value::String(number)) = key.get_mut(name) else { continue };
                let digits = URL_SAFE_NO_PAD.decode(&number).unwrap();
                *number = STANDARD.encode([vec![0; zeroes], digits].concat());
            }
            whose(&holding(&[key]).await, &token).await.unwrap();
        }
    }
}

#[tokio::test]
async fn each_issuer_has_its_own_keys_audience_and_players() {
    let (first, second) = (Key::numbered(1), Key::edwards(2));
    let (keys, others) =
        (KeyServer::start(&[first.jwk()]).await, KeyServer::start(&[second.jwk()]).await);
    let jwts = [
        Jwt::with_jwks_url(ISSUER, AUDIENCE, &keys.url),
        Jwt::with_jwks_url("club", "members", &others.url),
        // The first issuer again, as while it moves from a secret to public keys.
        by_secret(AUDIENCE),
    ];
    let service = Service::start_with(move |config| {
        config.jwts = jwts.to_vec();
    });
    let service = service.await;
    let at_club = json!({"iss": "club", "aud": "members"});
    let ada = whose(&service, &first.token(json!({}))).await.unwrap();
    assert_eq!(whose(&service, &hs256(json!({}))).await.unwrap(), ada);
    assert_ne!(whose(&service, &second.token(at_club.clone())).await.unwrap().id, ada.id);

    for (token, words) in [
        (first.token(at_club.clone()), "any key"),
        (second.token(json!({})), "any key"),
        (hs256(at_club.clone()), "no JWT signed with"),
        (second.token(json!({"iss": "club"})), "`aud`"),
        (hs256(json!({"exp": 1})), "expired"),
        (first.token(json!({"iss": "stranger"})), "`iss`"),
        ("..".into(), "no JWT"),
    ] {
        whose(&service, &token).await.refused(ErrorReason::InvalidToken).saying(words);
    }

    // One issuer's outage is not another's.
    keys.answer(503, "");
    service.clock.advance(3600);
    whose(&service, &second.token(at_club)).await.unwrap();
    assert_eq!(keys.requests(), 1);
    whose(&service, &Key::numbered(9).token(json!({}))).await.refused(ErrorReason::TryAgain);
}
