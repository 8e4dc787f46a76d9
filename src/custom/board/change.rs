//! What an event changes, as the log keeps it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::edits::Edit;
use crate::rules::Phase;

/// `CustomEvent.change`, which holds it as JSON. Logs keep it, so a field can only be added. One that
/// a game has no use for is not written.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change<Edits = Vec<Edit>> {
    #[serde(rename = "e")]
    pub edits: Edits,
    #[serde(rename = "m")]
    pub to_move: Vec<u32>,
    /// Kept for every position, since a game may end in any. `None` where the rules gave none.
    #[serde(rename = "s")]
    pub scores: Option<Vec<i32>>,
    #[serde(rename = "o", default, skip_serializing_if = "Vec::is_empty")]
    pub may_move: Vec<u32>,
    #[serde(rename = "p", default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<StoredPhase>,
    /// These two are set only where they change.
    #[serde(rename = "x", default, skip_serializing_if = "Option::is_none")]
    pub eliminated: Option<Vec<u32>>,
    #[serde(rename = "t", default, skip_serializing_if = "Option::is_none")]
    pub teams: Option<Vec<Vec<u32>>>,
    #[serde(rename = "w", default, skip_serializing_if = "Option::is_none")]
    pub winners: Option<Vec<u32>>,
    #[serde(rename = "u", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_undoable: bool,
}

impl Change {
    pub fn write(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn ends_the_game(&self) -> bool {
        self.to_move.is_empty() && self.phase.as_ref().is_none_or(|phase| phase.1.is_none())
    }
}

/// Its name, its milliseconds, and whether it is secret.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredPhase(String, Option<u64>, bool);

impl From<Phase> for StoredPhase {
    fn from(Phase { name, time, is_secret }: Phase) -> Self {
        Self(name, time.map(|time| time.as_millis() as u64), is_secret)
    }
}

impl From<StoredPhase> for Phase {
    fn from(StoredPhase(name, millis, is_secret): StoredPhase) -> Self {
        Self { name, time: millis.map(Duration::from_millis), is_secret }
    }
}
