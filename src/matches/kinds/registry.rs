//! The games that a server, or a program without one, can play.

use std::sync::Arc;

use super::kind::Kind;
use crate::{
    api::{self as pb, settings::Rules},
    matches::{GameId, Refusal},
    rules::{Chance, Entropy, Seed},
};

/// Games whose rules come in versions. A new match takes the offered one, and keeps it.
pub trait VersionedGames: Send + Sync {
    /// The `GameKind` that they share.
    fn id(&self) -> pb::GameKind;

    /// For rules that no offered game owns: their version, or a stand-in that lacks it. `None` for
    /// other games.
    fn owner_of(&self, rules: &Rules) -> Option<Arc<Kind>>;

    /// Names the offered version in a request's rules, if they are for one of these games.
    fn set_offered_version(&self, rules: &mut Rules) -> Result<(), Refusal>;
}

/// A list of games. Clones share it.
#[derive(Clone)]
pub struct Registry {
    /// What new games can be of.
    offered: Arc<[Arc<Kind>]>,
    versioned: Option<Arc<dyn VersionedGames>>,
    entropy: Entropy,
}

impl Registry {
    pub fn new(games: impl IntoIterator<Item = Kind>, entropy: Entropy) -> Self {
        Self { offered: games.into_iter().map(Arc::new).collect(), versioned: None, entropy }
    }

    /// A registry that also knows the `versioned` games, and offers these of them.
    pub fn with(
        &self,
        versioned: Arc<dyn VersionedGames>,
        offered: impl IntoIterator<Item = Arc<Kind>>,
    ) -> Self {
        Self {
            offered: self.iter().cloned().chain(offered).collect(),
            versioned: Some(versioned),
            ..*self
        }
    }

    /// What new games can be of.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.offered.iter()
    }

    /// A match's seed: the one that it was given, or else none that can be foreseen.
    pub fn seed(&self, given: Option<u64>) -> Seed {
        given.map_or(Seed::Random(self.entropy), Seed::Fixed)
    }

    /// Numbers that nobody can foresee.
    pub fn chance(&self) -> Chance {
        Chance::new(self.seed(None), "", 0)
    }

    pub fn new_game_id(&self) -> GameId {
        GameId::from_chance(&mut self.chance())
    }

    /// Each `GameKind` that a stored game may have.
    pub fn kinds(&self) -> Vec<pb::GameKind> {
        let versioned = self.versioned.iter().map(|games| games.id());
        let mut kinds = Vec::from_iter(self.iter().map(|kind| kind.id).chain(versioned));
        kinds.dedup();
        kinds
    }

    /// The game that these stored settings are for. It may lack its rules.
    pub fn owner_of(&self, settings: &pb::Settings) -> Option<Arc<Kind>> {
        let rules = settings.rules.as_ref()?;
        let offered = self.iter().find(|kind| kind.messages.owns(rules)).cloned();
        offered.or_else(|| self.versioned.as_ref()?.owner_of(rules))
    }

    /// The game that is being played in this match.
    pub fn kind_of(&self, game: &pb::Game) -> Option<Arc<Kind>> {
        self.owner_of(game.settings.as_ref()?)
    }

    /// A request's settings, with the version of their rules that is offered here.
    pub fn with_offered_version(&self, settings: &pb::Settings) -> Result<pb::Settings, Refusal> {
        let mut offered = settings.clone();
        match (&self.versioned, &mut offered.rules) {
            (Some(versioned), Some(rules)) => versioned.set_offered_version(rules)?,
            (None, Some(_)) if self.owner_of(settings).is_none() => {
                return Err(Refusal::unknown_rules("only the built-in games are offered here"));
            }
            _ => {}
        }
        Ok(offered)
    }
}
