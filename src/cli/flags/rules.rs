//! The flags that set the rules and the clock for all games of a tournament or a ladder.

use clap::Args;

use super::{
    clock::{Span, TimeControl, clock, span, time_control},
    presets::Preset,
};
use crate::{
    api::{self as pb, clock::OnTimeout},
    cli::{custom_games::read_options, failure::Failure},
    custom::json::write_object,
};

#[derive(Args)]
pub struct RuleFlags {
    /// A custom game's options, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = read_options)]
    options: Option<serde_json::Value>,
    /// Each seat's time, and what a move adds to it: 10m, 5m+3s, or 5+3 for the same
    #[arg(long, value_name = "TIME[+TIME]", value_parser = time_control)]
    clock: Option<TimeControl>,
    /// The most that one move may take, such as 30s
    #[arg(long, value_name = "TIME", value_parser = |text: &str| span(text, "s"))]
    per_move: Option<Span>,
}

impl RuleFlags {
    pub fn settings(&self, game: Preset) -> Result<pb::Settings, Failure> {
        let clock = clock(self.clock, self.per_move, OnTimeout::Forfeit);
        let mut settings = pb::Settings { clock, ..game.settings };
        match (&mut settings.rules, &self.options) {
            (Some(pb::settings::Rules::Custom(rules)), options) => {
                rules.options = options.as_ref().map(write_object)
            }
            (_, Some(_)) => return Err(Failure::new(format!("{} takes no --options", game.name))),
            _ => {}
        }
        Ok(settings)
    }
}
