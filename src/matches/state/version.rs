//! Moves a waiting game to another version of its rules.

use std::sync::Arc;

use super::{Creation, Match};
use crate::{
    api::{self as pb, event::Kind, game::Status, settings::Rules},
    matches::setup::CheckedSettings,
    rules::{Chance, MalformedEvent},
};

impl pb::Settings {
    /// `None` for a built-in game, whose rules have no versions.
    pub(crate) fn rules_version(&self) -> Option<&str> {
        if let Some(Rules::Custom(rules)) = &self.rules { Some(&rules.version) } else { None }
    }

    pub(crate) fn under_version(mut self, version: &str) -> Self {
        if let Some(Rules::Custom(rules)) = &mut self.rules {
            rules.version = version.into();
        }
        self
    }
}

impl pb::Event {
    /// The version that the game goes on under, if this event changes it.
    pub(crate) fn new_version(&self) -> Option<&str> {
        if let Some(Kind::RulesChanged(changed)) = &self.kind {
            Some(&changed.version)
        } else {
            None
        }
    }
}

impl Match {
    pub(super) fn change_version(&mut self, version: &str) -> Result<(), MalformedEvent> {
        let settings = self.public_settings().under_version(version);
        if self.status != Status::Waiting || self.revision > 0 || settings.rules_version().is_none()
        {
            return Err("only a custom game that has not begun can change its rules".into());
        }
        let (games, seats) = (&self.creation.games, self.seat_states.len());
        let CheckedSettings { kind, board, .. } =
            CheckedSettings::new(games, &settings, seats, &mut Chance::seeded(0))
                .map_err(|invalid| invalid.to_string())?;
        self.creation = Arc::new(Creation { kind, ..Creation::clone(&self.creation) });
        self.board = board;
        Ok(())
    }
}
