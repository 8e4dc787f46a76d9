//! `tidelog game`: what the operator does to games.

use clap::{ArgGroup, Args, Subcommand};

use crate::{
    api as pb,
    cli::{
        calls::{
            client::{Client, Games, fresh_id},
            connection::ConnectionFlags,
        },
        custom_games::is_path,
        failure::Failure,
        flags::clock::{Span, span},
        output::{console::print, progress::counted},
    },
    custom::with_stand_ins,
    games::{names::printable, picture},
    server::Access,
};

#[derive(Subcommand)]
pub enum Game {
    /// End a game with a result of your own, or abort it
    #[command(group = ArgGroup::new("verdict").args(["ranks", "abort"]).required(true))]
    Adjudicate {
        /// Each seat's rank, in the order of the seats: 2,1 lets seat 1 win, and 1,1 is a tie
        #[arg(long, value_name = "RANK,...", value_delimiter = ',')]
        ranks: Vec<u32>,
        /// Call it off, with no winner and no change to ratings
        #[arg(long)]
        abort: bool,
        #[command(flatten)]
        target: Target,
    },
    /// Take back what a finished game did to ratings
    Annul(Target),
    /// Stop a game's clocks for a time
    Pause {
        #[command(flatten)]
        target: Target,
        /// For how long, such as 30m or 2days
        #[arg(value_parser = |text: &str| span(text, "m"), help_heading = None)]
        time: Span,
    },
    /// End a pause
    Resume(Target),
    /// Move a custom game's running games to another version of its rules
    Upgrade(Upgrade),
}

#[derive(Args)]
pub struct Target {
    /// As `tidelog games` lists it
    #[arg(value_name = "GAME_ID")]
    id: String,
    #[command(flatten)]
    connection: ConnectionFlags,
}

#[derive(Args)]
pub struct Upgrade {
    /// With --server the game's name, and on a database the file of the new script
    game: String,
    /// Only these games [default: all that run under another version]
    #[arg(value_name = "GAME_ID")]
    ids: Vec<String>,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Game {
    pub async fn run(self) -> Result<(), Failure> {
        match self {
            Self::Adjudicate { target, ranks, .. } => target.adjudicate(ranks).await,
            Self::Annul(target) => target.annul().await,
            Self::Pause { target, time } => target.pause(time).await,
            Self::Resume(target) => target.pause(Span::default()).await,
            Self::Upgrade(upgrade) => upgrade.run().await,
        }
    }
}

impl Target {
    async fn adjudicate(&self, ranks: Vec<u32>) -> Result<(), Failure> {
        let (game_id, request_id) = (self.id.clone(), fresh_id());
        let request = pb::AdjudicateGameRequest { game_id, ranks, request_id };
        let work = async |operator: &Client| {
            let game = operator.games(Games::adjudicate_game, request).await?.game;
            print(picture::standing(&with_stand_ins(), &game.unwrap_or_default()) + "\n")
        };
        self.connection.operate(Access::ReadWrite, "adjudicate", work).await
    }

    async fn annul(&self) -> Result<(), Failure> {
        let request = pb::AnnulGameRequest { game_id: self.id.clone() };
        let work = async |operator: &Client| {
            operator.games(Games::annul_game, request).await?;
            print("The game no longer counts for ratings.\n")
        };
        self.connection.operate(Access::ReadWrite, "annul a game", work).await
    }

    /// No time at all ends a pause.
    async fn pause(&self, time: Span) -> Result<(), Failure> {
        let (game_id, request_id) = (self.id.clone(), fresh_id());
        let request = pb::PauseGameRequest { game_id, pause: Some(time), request_id };
        let work = async |operator: &Client| {
            let game = operator.games(Games::pause_game, request).await?.game;
            match game.and_then(|game| game.paused_until) {
                Some(until) => {
                    let until = prost_types::Timestamp { nanos: 0, ..until };
                    print(format_args!("The clocks stand still until {until}.\n"))
                }
                None => print("The clocks run.\n"),
            }
        };
        self.connection.operate(Access::ReadWrite, "pause or resume a game", work).await
    }
}

impl Upgrade {
    async fn run(mut self) -> Result<(), Failure> {
        // A server would take the version that it has loaded, whatever the file holds.
        if is_path(&self.game) && self.connection.has_server() {
            return Err(Failure::new(
                "a server upgrades to the script that it has loaded; give the game's name",
            ));
        }
        let game = self.connection.load_game(&self.game)?;
        if game.custom_game().is_empty() {
            return Err(Failure::new(format!("{} is built in, and has no versions", game.name)));
        }
        let request = pb::UpgradeGamesRequest { custom_game: game.name, game_ids: self.ids };
        let work = async |operator: &Client| {
            let reply = operator.games(Games::upgrade_games, request).await?;
            print(format_args!("Upgraded {}.\n", counted(reply.upgraded.into(), "game")))?;
            match &reply.failed_game_ids[..] {
                [] => Ok(()),
                failed => Err(Failure::new(format!(
                    "the new rules could not take {}, left unchanged: {}",
                    counted(failed.len() as u64, "game"),
                    printable(&failed.join(" "))
                ))),
            }
        };
        self.connection.operate(Access::ReadWrite, "upgrade games", work).await
    }
}
