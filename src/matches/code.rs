//! Codes that people read out and type.
//!
//! An attacker may have any number of addresses and players, so only a code's length protects it.
//! At 100,000 guesses a second, which is more than a server answers, finding one of 10,000 live join
//! codes takes over thirty years. A sign-in code is longer, since its hash is stored.

use std::fmt::{self, Write};

use rand::RngExt;
use unicode_normalization::UnicodeNormalization;

use crate::rules::{Chance, InvalidField};

/// Crockford's base 32, which has no letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUP: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Code<const LENGTH: usize>([u8; LENGTH]);

pub type JoinCode = Code<12>;
pub type SignInCode = Code<16>;

impl<const LENGTH: usize> Code<LENGTH> {
    pub fn from_chance(chance: &mut Chance) -> Self {
        Self(std::array::from_fn(|_| ALPHABET[chance.random_range(..ALPHABET.len())]))
    }

    /// Takes any letter case and any punctuation, and O, I and L for the digits that they look like.
    pub fn read(text: &str) -> Result<Self, InvalidField> {
        let typed = text.nfkc().filter(|it| it.is_alphanumeric()).take(LENGTH + 1);
        let meant = typed.map(|it| match it.to_ascii_uppercase() {
            'O' => Some(b'0'),
            'I' | 'L' => Some(b'1'),
            other => u8::try_from(other).ok().filter(|it| ALPHABET.contains(it)),
        });
        let code = meant.collect::<Option<Vec<u8>>>().and_then(|it| it.try_into().ok());
        code.map(Self).ok_or_else(|| {
            InvalidField::new("code", format!("must be {LENGTH} letters and digits, with no U"))
        })
    }
}

impl<const LENGTH: usize> fmt::Display for Code<LENGTH> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, &byte) in self.0.iter().enumerate() {
            if at > 0 && at % GROUP == 0 {
                f.write_char('-')?;
            }
            f.write_char(byte.into())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        for typed in ["01AB-CDEF-GH1Z", "oi ab cd ef gh lz\n", "01ab\u{2013}cdef\u{a0}GH1\u{ff3a}"]
        {
            assert_eq!(JoinCode::read(typed).unwrap().to_string(), "01AB-CDEF-GH1Z");
        }
        for typed in
            ["", "01AB-CDEF-GH1", "01AB-CDEF-GH1ZZ", "01AB-CDEF-GH1U", "01AB-CDEF-GH1\u{e9}"]
        {
            assert!(JoinCode::read(typed).is_err(), "{typed}");
        }
    }
}
