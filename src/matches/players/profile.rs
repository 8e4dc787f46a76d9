//! What is known of a person. It is kept outside the log, so that it can be erased.

use unicode_normalization::UnicodeNormalization;

use crate::{
    limits::{MAX_AGE_YEARS, MAX_EXTERNAL_ID_BYTES, MAX_NAME_CHARS},
    rules::{InvalidField, appearance::is_invisible},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub name: String,
    pub age: Option<u32>,
    /// The integrator's own id for this person. Other players never see it.
    pub external_id: Option<String>,
    pub is_suspended: bool,
    /// Few players have blocked anyone, and the others need no look-up.
    pub has_blocks: bool,
}

/// The same for names that differ only in letter case, or in how an accent is encoded.
pub fn folded_name(name: &str) -> String {
    // By way of capitals, so that "ß" finds "SS", and a final sigma the other.
    name.nfkc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// Checks a name that a player is about to take.
pub fn check_name(field: &str, name: &str) -> Result<(), InvalidField> {
    check_recorded_name(field, name)?;
    if is_invisible(name) {
        return Err(InvalidField::new(field, "must hold a character that can be seen"));
    }
    Ok(())
}

/// Checks a name in a record. It may be invisible, as release 0.1.0 let players' names be.
pub fn check_recorded_name(field: &str, name: &str) -> Result<(), InvalidField> {
    let problem = if name.trim().is_empty() {
        "must not be empty".into()
    } else if name.chars().count() > MAX_NAME_CHARS {
        format!("is longer than the limit of {MAX_NAME_CHARS} characters")
    } else if name.chars().any(char::is_control) {
        "must not hold control characters".into()
    } else {
        return Ok(());
    };
    Err(InvalidField::new(field, problem))
}

/// 0 means no age.
pub fn read_age(age: u32) -> Result<Option<u32>, InvalidField> {
    if age > MAX_AGE_YEARS {
        return Err(InvalidField::new(
            "age",
            format!("is over the limit of {MAX_AGE_YEARS} years"),
        ));
    }
    Ok((age > 0).then_some(age))
}

/// Any text will do that both databases can store.
pub fn check_external_id(id: &str) -> Result<(), InvalidField> {
    let problem = if id.len() > MAX_EXTERNAL_ID_BYTES {
        format!("is longer than the limit of {MAX_EXTERNAL_ID_BYTES} bytes")
    } else if id.contains('\0') {
        "must not hold a NUL character".into()
    } else {
        return Ok(());
    };
    Err(InvalidField::new("external_id", problem))
}
