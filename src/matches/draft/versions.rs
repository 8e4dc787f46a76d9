//! Moves a game to another version of its rules.

use super::Draft;
use crate::{
    api::{
        BotLevel,
        event::{Kind as EventKind, RulesChanged},
        game::Status,
    },
    matches::{Occupant, Refusal},
};

impl Draft {
    /// For a game that waits with nothing on its board, unless it has that version already.
    pub fn change_version(&mut self, to: &RulesChanged) -> Result<(), Refusal> {
        let is_current = self.state.public_settings().change_to_version().as_ref() == Some(to);
        if is_current || self.state.status() != Status::Waiting || self.state.revision() > 0 {
            return Ok(());
        }
        self.push(None, EventKind::RulesChanged(to.clone()))?;
        self.check_bots()
    }

    /// For a running game, unless it has that version already. The new rules may refuse its state.
    pub fn upgrade(&mut self, to: &RulesChanged) -> Result<(), Refusal> {
        let is_current = self.state.public_settings().rules_version() == Some(&to.version);
        if is_current || self.state.status() != Status::Playing {
            return Ok(());
        }
        // Nobody could move on a server that lacked the old rules.
        if !self.state.kind().has_rules() && self.state.deadline().is_some() {
            self.credit(self.now.since(self.state.time()))?;
        }
        self.push_with_follow_ups(None, EventKind::RulesChanged(to.clone()))?;
        self.check_bots()
    }

    fn check_bots(&self) -> Result<(), Refusal> {
        let auto_move = self.state.has_auto_move().then_some(BotLevel::Random);
        let mut bots = self.state.occupants().filter_map(Occupant::bot).chain(auto_move);
        Ok(bots.try_for_each(|level| self.state.kind().check_bot("seats", level))?)
    }
}
