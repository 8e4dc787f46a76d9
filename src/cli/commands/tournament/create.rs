//! `tidelog tournament create`.

use std::time::SystemTime;

use clap::{ArgGroup, Args, ValueEnum};

use crate::{
    api::{self as pb, settings::Visibility, tournament::Format},
    cli::{
        calls::{
            client::{Tournaments, fresh_id},
            connection::{Connection, ConnectionFlags},
        },
        failure::Failure,
        flags::{
            clock::{Span, span},
            presets::Preset,
            rules::RuleFlags,
        },
        output::console::print,
    },
    server::Access,
};

#[derive(Args)]
#[command(group = ArgGroup::new("limit").args(["clock", "per_move", "ladder"]).multiple(true).required(true))]
pub struct Create {
    /// What it is called
    title: String,
    /// The game to play: one that `tidelog play` knows, or a custom game of --server
    #[arg(required_unless_present = "ladder")]
    game: Option<String>,
    /// Take the game and all its settings from this ladder; for the operator and the back-end
    #[arg(long, conflicts_with_all = ["game", "RuleFlags", "rated", "public", "private"])]
    ladder: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    /// How players are paired
    #[arg(long, default_value = "swiss", ignore_case = true)]
    format: Pairings,
    /// A Swiss's rounds, or 2 to play a round robin twice [default: enough to find a winner]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// Start by itself: after a time such as 10m, or at one in UTC, such as 2026-01-31T18:00:00Z
    #[arg(long, value_name = "WAIT_OR_TIME", value_parser = start_time)]
    start: Option<SystemTime>,
    /// The pause between rounds, such as 5m
    #[arg(long = "break", value_name = "TIME", value_parser = |text: &str| span(text, "m"))]
    round_break: Option<Span>,
    /// Only these players may join. With the back-end's --token, they are entered at once
    #[arg(long, value_name = "PLAYER_ID,...", value_delimiter = ',')]
    players: Vec<String>,
    /// Count its games for ratings; for the operator and the back-end
    #[arg(long)]
    rated: bool,
    /// List it and its games for everyone
    #[arg(long)]
    public: bool,
    /// Hide it from all but its players
    #[arg(long, conflicts_with = "public", requires = "players")]
    private: bool,
    #[command(flatten)]
    connection: ConnectionFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pairings {
    RoundRobin,
    Swiss,
    Knockout,
}

fn start_time(text: &str) -> Result<SystemTime, &'static str> {
    let after_wait =
        humantime::parse_duration(text).ok().and_then(|it| SystemTime::now().checked_add(it));
    after_wait
        .or_else(|| humantime::parse_rfc3339_weak(text).ok())
        .ok_or("write a wait like 10m, or a time like 2026-01-31T18:00:00Z")
}

impl Create {
    pub async fn run(self) -> Result<(), Failure> {
        self.connection.connect(Access::ReadWrite, async |it| self.create(it).await).await
    }

    async fn create(&self, connection: &Connection<'_>) -> Result<(), Failure> {
        let request = self.request()?;
        let client = match connection.is_operator() {
            true => connection.widest_view().await?,
            false => connection.sign_up(connection.caller(None).await?).await?.client,
        };
        let created = client.tournaments(Tournaments::create_tournament, request).await?;
        print(created.tournament.unwrap_or_default().id + "\n")
    }

    fn settings(&self) -> Result<pb::Settings, Failure> {
        let Some(game) = &self.game else {
            return Ok(pb::Settings::default().with_ladder(self.ladder.clone().unwrap_or_default()));
        };
        let visibility = match (self.public, self.private) {
            (true, _) => Visibility::Public,
            (_, true) => Visibility::Private,
            _ => Visibility::Unlisted,
        };
        let settings = self.rules.settings(Preset::named_or_custom(game))?;
        Ok(settings.with_visibility(visibility).with_rated(self.rated))
    }

    fn request(&self) -> Result<pb::CreateTournamentRequest, Failure> {
        let format = match self.format {
            Pairings::RoundRobin => Format::RoundRobin,
            Pairings::Swiss => Format::Swiss,
            Pairings::Knockout => Format::Knockout,
        };
        Ok(pb::CreateTournamentRequest {
            name: self.title.clone(),
            format: format.into(),
            settings: Some(self.settings()?),
            rounds: self.rounds.unwrap_or(0),
            start_time: self.start.map(Into::into),
            round_break: self.round_break,
            player_ids: self.players.clone(),
            request_id: fresh_id(),
        })
    }
}
