//! The flags that describe a new game.

use std::sync::Arc;

use clap::{ArgGroup, Args, ValueEnum};

use crate::{
    api::{self as pb, BotLevel, clock::OnTimeout, seat_request::Occupant, settings::Visibility},
    cli::{
        calls::client::fresh_id,
        custom_games::read_options,
        failure::Failure,
        flags::{
            clock::{Span, TimeControl, clock, span, time_control},
            presets::Preset,
        },
    },
    custom::{Catalog, json::write_object},
    limits::MAX_SEATS,
    matches::{self, PlayerId, Refusal},
};

#[derive(Args)]
#[command(next_help_heading = "A new game")]
#[command(group = ArgGroup::new("limit").args(["clock", "per_move"]).multiple(true))]
pub struct Setup {
    /// Who sits where, in turn order; `me` twice is a hot seat, and `open` waits for a friend
    /// [default: me,strong, or me,open with --by-code, or as near to that as a custom game allows]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    seats: Vec<Sitter>,
    /// A custom game's options, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = read_options)]
    options: Option<serde_json::Value>,
    /// Each seat's time, and what a move adds to it: 10m, 5m+3s, or 5+3 for the same
    #[arg(long, value_name = "TIME[+TIME]", value_parser = time_control)]
    clock: Option<TimeControl>,
    /// The most that one move may take, such as 30s
    #[arg(long, value_name = "TIME", value_parser = |text: &str| span(text, "s"))]
    per_move: Option<Span>,
    /// Let a bot make a late move, where otherwise the seat forfeits
    #[arg(long, requires = "limit")]
    auto_move: bool,
    /// The seat that goes first, counted from 0 [default: chance decides]
    #[arg(long, value_name = "SEAT")]
    first: Option<u32>,
    /// Count the game for ratings; needs a clock, and a different person in every seat
    #[arg(long)]
    rated: bool,
    /// List the game for everyone
    #[arg(long)]
    public: bool,
    /// Keep the open seats for those who have a code, so that the id only lets people watch
    #[arg(long)]
    by_code: bool,
    /// Fix all chance, so that the same moves give the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sitter {
    Me,
    Open,
    Random,
    Casual,
    Strong,
    Expert,
}

impl Sitter {
    fn request(&self) -> pb::SeatRequest {
        let bot = |level: BotLevel| Some(Occupant::Bot(level.into()));
        let occupant = match self {
            Self::Me => Some(Occupant::Caller(true)),
            Self::Open => None,
            Self::Random => bot(BotLevel::Random),
            Self::Casual => bot(BotLevel::Casual),
            Self::Strong => bot(BotLevel::Strong),
            Self::Expert => bot(BotLevel::Expert),
        };
        pb::SeatRequest { occupant }
    }
}

impl Setup {
    pub fn check_options(&self, preset: &Preset) -> Result<(), Failure> {
        if self.options.is_some() && preset.custom_game().is_empty() {
            return Err(Failure::new(format!("{} takes no --options", preset.name)));
        }
        Ok(())
    }

    /// Judges the request as a server would.
    pub fn check(
        &self,
        catalog: &Arc<Catalog>,
        preset: &Preset,
        player: &PlayerId,
    ) -> Result<(), Refusal> {
        let request = self.request(preset, &catalog.listings());
        let pb::CreateGameRequest { settings, seats, seed, .. } = request;
        let seats = matches::Setup::read_seats(&seats, player)?;
        matches::Setup::new(&catalog.registry(), player, &settings.unwrap_or_default(), seats, seed)
            .map(drop)
    }

    fn sitters(&self, custom: Option<&pb::CustomGame>) -> Vec<Sitter> {
        if !self.seats.is_empty() {
            return self.seats.clone();
        }
        let friend = self.by_code.then_some(Sitter::Open);
        let Some(game) = custom else { return vec![Sitter::Me, friend.unwrap_or(Sitter::Strong)] };
        let bots = [(BotLevel::Strong, Sitter::Strong), (BotLevel::Random, Sitter::Random)];
        let bot = bots.into_iter().find(|&(level, _)| game.bot_levels.contains(&level.into()));
        let seats = 2.max(game.min_seats).min(game.max_seats) as usize;
        let others = std::iter::repeat(friend.or(bot.map(|(_, it)| it)).unwrap_or(Sitter::Me));
        [Sitter::Me].into_iter().chain(others).take(seats.min(MAX_SEATS)).collect()
    }

    /// `offered` are the server's custom games.
    pub fn request(&self, preset: &Preset, offered: &[pb::CustomGame]) -> pb::CreateGameRequest {
        let on_timeout = if self.auto_move { OnTimeout::AutoMove } else { OnTimeout::Forfeit };
        let clock = clock(self.clock, self.per_move, on_timeout);
        let visibility = if self.public { Visibility::Public } else { Visibility::Unlisted };
        let mut settings = pb::Settings {
            visibility: visibility.into(),
            first_seat: self.first,
            clock,
            rated: self.rated,
            join_by_code: self.by_code,
            ..preset.settings.clone()
        };
        if let Some(pb::settings::Rules::Custom(rules)) = &mut settings.rules {
            rules.options = self.options.as_ref().map(write_object);
        }
        let sitters = self.sitters(offered.iter().find(|game| game.name == preset.name));
        pb::CreateGameRequest {
            settings: Some(settings),
            seats: sitters.iter().map(Sitter::request).collect(),
            seed: self.seed,
            request_id: fresh_id(),
        }
    }
}
