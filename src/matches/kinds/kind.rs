//! A game with its types erased, so that everything else is written once for all games.

use std::sync::Arc;

use super::board::{Board, BoardOf};
use crate::{
    api as pb,
    matches::{Capabilities, Refusal, players::rating::Ladder},
    rules::{BuiltInGame, Chance, GameInfo, InvalidField, Messages, Render, Seat},
};

/// A board before the first event, and what its settings say about the match.
pub struct Opening {
    pub board: Box<dyn Board>,
    pub is_scripted: bool,
    pub is_standard: bool,
}

type SetUp = dyn Fn(&pb::settings::Rules, usize, Seat, &mut Chance) -> Result<Opening, InvalidField>
    + Send
    + Sync;

/// One game that can be played, such as Battleship.
pub struct Kind {
    pub id: pb::GameKind,
    pub info: GameInfo,
    pub render: Arc<dyn Render>,
    pub ladder: Ladder,
    pub capabilities: Capabilities,
    pub messages: Arc<dyn Messages>,
    /// Checks the rules, and lays out the board for a number of seats that `info` allows.
    pub set_up: Box<SetUp>,
}

impl Kind {
    pub fn of<G: BuiltInGame>(game: G) -> Self {
        let game = Arc::new(game);
        Self {
            id: G::KIND,
            info: game.info(),
            render: game.clone(),
            ladder: Ladder { kind: G::KIND, ..Ladder::default() },
            capabilities: Capabilities::BUILT_IN,
            messages: game.clone(),
            set_up: Box::new(move |rules, seats, first, chance| {
                let settings = Arc::new(game.read_settings(rules, chance)?);
                Ok(Opening {
                    is_scripted: G::is_scripted(&settings),
                    is_standard: G::is_standard(&settings),
                    board: Box::new(BoardOf::<G>::new(settings, seats, first)),
                })
            }),
        }
    }

    /// Where a match with these settings is rated.
    pub fn ladder_for(&self, settings: &pb::Settings) -> Ladder {
        Ladder { name: settings.ladder.clone(), ..self.ladder.clone() }
    }

    pub fn has_rules(&self) -> bool {
        self.capabilities.missing_rules.is_none()
    }

    pub fn check_has_rules(&self) -> Result<(), Refusal> {
        self.capabilities.missing_rules.clone().map_or(Ok(()), Err)
    }

    /// Refuses the request's `field` unless the game has a bot of this level.
    pub fn check_bot(&self, field: &str, level: pb::BotLevel) -> Result<(), InvalidField> {
        let Capabilities { bot_levels, why_no_bot, .. } = self.capabilities;
        if bot_levels.contains(&level) {
            return Ok(());
        }
        let (name, level) = (&self.info.name, format!("{level:?}").to_lowercase());
        Err(InvalidField::new(field, format!("{name} has no {level} bot, since {why_no_bot}")))
    }
}
