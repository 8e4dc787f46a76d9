//! Moves a game to another version of its rules.

use std::sync::Arc;

use super::{Creation, Match};
use crate::{
    api::{
        self as pb,
        event::{Kind, RulesChanged},
        settings::Rules,
    },
    matches::{PackedEvent, setup::CheckedSettings},
    rules::{Chance, MalformedEvent},
};

impl pb::Settings {
    /// `None` for a built-in game, whose rules have no versions.
    pub(crate) fn rules_version(&self) -> Option<&str> {
        if let Some(Rules::Custom(rules)) = &self.rules { Some(&rules.version) } else { None }
    }

    /// The event that would bring a game to that version.
    pub(crate) fn change_to_version(&self) -> Option<RulesChanged> {
        let Some(Rules::Custom(rules)) = &self.rules else { return None };
        Some(RulesChanged { version: rules.version.clone(), contract: rules.contract })
    }

    pub(crate) fn after(mut self, changed: &RulesChanged) -> Self {
        if let Some(Rules::Custom(rules)) = &mut self.rules {
            (rules.version, rules.contract) = (changed.version.clone(), changed.contract);
        }
        self
    }
}

impl pb::Event {
    pub(crate) fn rules_change(&self) -> Option<&RulesChanged> {
        if let Some(Kind::RulesChanged(changed)) = &self.kind { Some(changed) } else { None }
    }

    /// The version that the game goes on under, if this event changes it.
    pub(crate) fn new_version(&self) -> Option<&str> {
        self.rules_change().map(|changed| &*changed.version)
    }
}

/// The settings under each version that has played a part of the log, in order. A version that the
/// game only waited under is left out.
pub(in crate::matches) fn played_settings(log: &[PackedEvent]) -> Vec<pb::Settings> {
    let mut played = Vec::from_iter(log.first().and_then(|it| it.build().settings().cloned()));
    let mut has_begun = false;
    for event in log {
        has_begun = has_begun || event.build().is_on_board();
        if let Some((changed, last)) = event.outline().rules_changed.zip(played.last()) {
            let next = last.clone().after(&changed);
            played.truncate(if has_begun { played.len() } else { 0 });
            played.push(next);
        }
    }
    played
}

impl Match {
    pub(super) fn change_version(&mut self, changed: &RulesChanged) -> Result<(), MalformedEvent> {
        let settings = self.public_settings().after(changed);
        if settings.rules_version().is_none() {
            return Err("the rules of this game have no versions".into());
        }
        let (games, seats) = (&self.creation.games, self.seat_states.len());
        let CheckedSettings { kind, mut board, .. } =
            CheckedSettings::new(games, &settings, seats, &mut Chance::seeded(0))
                .map_err(|invalid| invalid.to_string())?;
        if self.revision > 0 {
            board.take_over(&*self.board)?;
            self.board_changed(self.seats());
        }
        self.creation = Arc::new(Creation { kind, ..Creation::clone(&self.creation) });
        (self.board, self.takebacks) = (board, None);
        Ok(())
    }
}
