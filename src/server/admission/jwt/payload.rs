//! Reads claims whose names the operator chooses. It checks no signature.

use std::fmt;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde::{
    Deserializer,
    de::{IgnoredAny, MapAccess, Visitor},
};
use serde_json::Value;

use super::errors::Fault;

/// A token's claims, as JSON. Each is parsed alone, so that a fault in one, such as half an emoji
/// in a name, spoils no other.
pub struct Payload(Vec<u8>);

impl Payload {
    pub fn of(token: &str) -> Result<Self, Fault> {
        let json = token.split('.').nth(1).and_then(|part| URL_SAFE_NO_PAD.decode(part).ok());
        json.map(Self).ok_or(Fault::Malformed)
    }

    /// The claim of this very name, or else the one that its dots lead to within an object.
    /// An absent claim is null.
    pub fn claim(&self, name: &str) -> Result<Value, Fault> {
        let claim = serde_json::Deserializer::from_slice(&self.0).deserialize_map(Finder(name));
        claim.map_err(|_| Fault::MissingClaim(name.into()))
    }
}

/// Whether a claim is this text, or a list with it.
pub fn holds(claim: &Value, text: &str) -> bool {
    claim == text || claim.as_array().is_some_and(|list| list.iter().any(|item| item == text))
}

struct Finder<'a>(&'a str);

impl<'de> Visitor<'de> for Finder<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut claims: A) -> Result<Value, A::Error> {
        let (mut exact, mut nested) = (None, None);
        while let Some(name) = claims.next_key::<String>()? {
            match self.0.strip_prefix(&name) {
                Some("") => exact = Some(claims.next_value()?),
                Some(path) if path.starts_with('.') => {
                    let outer: Value = claims.next_value()?;
                    let inner = path.split('.').skip(1).try_fold(&outer, |it, name| it.get(name));
                    nested = inner.cloned().or(nested);
                }
                _ => {
                    claims.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok(exact.or(nested).unwrap_or_default())
    }
}
