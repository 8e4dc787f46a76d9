//! Reads one published key. Issuers bend RFC 7518 in how they write its numbers, which the
//! library's own reader refuses.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use jsonwebtoken::{Algorithm, AlgorithmFamily, DecodingKey};
use serde::Deserialize;

/// Good for one algorithm, whatever a token claims.
pub struct Key {
    pub id: Option<String>,
    pub algorithm: Algorithm,
    pub material: DecodingKey,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Jwk {
    kty: String,
    kid: Option<String>,
    alg: Option<Algorithm>,
    #[serde(rename = "use")]
    purpose: Option<String>,
    key_ops: Option<Vec<String>>,
    crv: Option<String>,
    n: Option<String>,
    e: Option<String>,
    x: Option<String>,
    y: Option<String>,
}

impl Key {
    /// `None` for a key that is not for signatures of a known kind. Issuers publish those too.
    pub fn read(jwk: &serde_json::Value) -> Option<Self> {
        let jwk = Jwk::deserialize(jwk).ok()?;
        let (algorithm, material) = match (jwk.kty.as_str(), jwk.crv.as_deref()) {
            ("RSA", _) => {
                let named = jwk.alg.filter(|named| named.family() == AlgorithmFamily::Rsa);
                let (n, e) = (number(jwk.n.as_ref()?)?, number(jwk.e.as_ref()?)?);
                (named.unwrap_or(Algorithm::RS256), DecodingKey::from_rsa_raw_components(&n, &e))
            }
            ("EC", Some("P-256")) => (Algorithm::ES256, jwk.point(32)?),
            ("EC", Some("P-384")) => (Algorithm::ES384, jwk.point(48)?),
            ("OKP", Some("Ed25519")) => {
                // The library panics on a shorter one.
                let key = bytes(jwk.x.as_ref()?).filter(|key| key.len() == 32)?;
                (Algorithm::EdDSA, DecodingKey::from_ed_der(&key))
            }
            _ => return None,
        };
        let is_meant = jwk.alg.is_none_or(|named| named == algorithm)
            && jwk.purpose.is_none_or(|purpose| purpose == "sig")
            && jwk.key_ops.is_none_or(|uses| uses.iter().any(|it| it == "verify"));
        is_meant.then_some(Self { id: jwk.kid, algorithm, material })
    }
}

impl Jwk {
    /// In SEC 1's uncompressed form, where each coordinate takes `width` bytes.
    fn point(&self, width: usize) -> Option<DecodingKey> {
        let mut point = vec![4];
        for coordinate in [&self.x, &self.y] {
            let digits = number(coordinate.as_ref()?)?;
            point.resize(point.len() + width.checked_sub(digits.len())?, 0);
            point.extend(digits);
        }
        Some(DecodingKey::from_ec_der(&point))
    }
}

/// Base64 in either alphabet, padded or not.
fn bytes(text: &str) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(text.trim_end_matches('=').replace('+', "-").replace('/', "_")).ok()
}

/// Big-endian, without the leading zero that some libraries add for a sign.
fn number(text: &str) -> Option<Vec<u8>> {
    let mut digits = bytes(text)?;
    let first = digits.iter().position(|&digit| digit != 0)?;
    Some(digits.split_off(first))
}
