//! `tidelog tournament`.

mod bracket;
mod create;
mod csv;
mod show;
mod tables;

use clap::{Args, Subcommand, ValueEnum};

use self::{create::Create, show::Show};
use crate::{
    api::{self as pb, pairing::Result as PairingResult},
    cli::{
        calls::{
            client::{Client, Tournaments},
            connection::{Connection, ConnectionFlags},
        },
        failure::Failure,
        output::{
            console::print,
            json::{Json, pretty},
        },
    },
    server::Access,
};

#[derive(Subcommand)]
pub enum Tournament {
    /// Create one, and print its id
    Create(Box<Create>),
    /// Enter it before the start, or a Swiss until half of its rounds are over
    Join(Target),
    /// Withdraw, or as its organiser take a player out
    Leave {
        #[command(flatten)]
        target: Target,
        /// The player to take out [default: yourself]
        #[arg(long, value_name = "PLAYER_ID", help_heading = None)]
        player: Option<String>,
        /// Rank that player last, also after the end
        #[arg(long, requires = "player", help_heading = None)]
        disqualify: bool,
    },
    /// Pair the first round
    Start(Target),
    /// Decide a pairing, or correct its result
    Result {
        #[command(flatten)]
        target: Target,
        /// Its number, as `show` prints it
        #[arg(help_heading = None)]
        pairing: u32,
        /// The first player's points, and the second's
        #[arg(help_heading = None)]
        result: Score,
    },
    /// Call it off, and abort its running games
    Cancel(Target),
    /// Show the standings and the pairings
    Show(Show),
    /// List public tournaments and your own, newest first
    List {
        /// Print a JSON array of tournaments in place of the table
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        connection: ConnectionFlags,
    },
}

#[derive(Args)]
pub struct Target {
    /// As `create` or `list` prints it
    #[arg(value_name = "TOURNAMENT_ID")]
    id: String,
    #[command(flatten)]
    connection: ConnectionFlags,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Score {
    #[value(name = "1-0", alias = "first")]
    FirstWins,
    #[value(name = "0-1", alias = "second")]
    SecondWins,
    #[value(name = "draw", aliases = ["1/2", "1/2-1/2", "½-½"])]
    Draw,
    #[value(name = "0-0", alias = "both-lose")]
    BothLose,
}

impl From<Score> for PairingResult {
    fn from(score: Score) -> Self {
        match score {
            Score::FirstWins => Self::FirstWins,
            Score::SecondWins => Self::SecondWins,
            Score::Draw => Self::Draw,
            Score::BothLose => Self::BothLose,
        }
    }
}

impl Tournament {
    pub async fn run(self) -> Result<(), Failure> {
        match self {
            Self::Create(create) => create.run().await,
            Self::Show(show) => show.run().await,
            Self::List { json, connection } => {
                connection.connect(Access::ReadOnly, async |it| list(it, json).await).await
            }
            Self::Join(target) => target.change(Act::Join).await,
            Self::Leave { target, player, disqualify } => {
                target.change(Act::Leave { player, disqualify }).await
            }
            Self::Start(target) => target.change(Act::Start).await,
            Self::Result { target, pairing, result } => {
                target.change(Act::SetResult(pairing, result.into())).await
            }
            Self::Cancel(target) => target.change(Act::Cancel).await,
        }
    }
}

enum Act {
    Join,
    Leave { player: Option<String>, disqualify: bool },
    Start,
    SetResult(u32, PairingResult),
    Cancel,
}

impl Target {
    async fn change(&self, act: Act) -> Result<(), Failure> {
        let work = async |connection: &Connection<'_>| {
            let client = match act {
                Act::Join => {
                    // So that a mistyped id signs nobody up.
                    connection.widest_view().await?.tournament(&self.id).await?;
                    connection.sign_up(connection.caller(None).await?).await?.client
                }
                Act::Leave { player: None, .. } => connection.caller(None).await?.client,
                _ => connection.widest_view().await?,
            };
            print(act.send(&client, self.id.clone()).await?)
        };
        self.connection.connect(Access::ReadWrite, work).await
    }
}

impl Act {
    /// Returns what to tell the user.
    async fn send(self, client: &Client, tournament_id: String) -> Result<String, Failure> {
        let shown = async |it: Option<pb::Tournament>| {
            show::in_tables(client, &it.unwrap_or_default(), false).await
        };
        Ok(match self {
            Self::Join => {
                let request = pb::JoinTournamentRequest { tournament_id };
                let joined = client.tournaments(Tournaments::join_tournament, request).await?;
                let heading = tables::heading(&joined.tournament.unwrap_or_default());
                heading
                    + "You are in. `tidelog games --my-turn` lists the games that wait for you.\n"
            }
            Self::Leave { player, disqualify } => {
                let player_id = player.unwrap_or_default();
                let request = pb::LeaveTournamentRequest { tournament_id, player_id, disqualify };
                client.tournaments(Tournaments::leave_tournament, request).await?;
                if disqualify { "Disqualified.\n" } else { "Withdrawn.\n" }.into()
            }
            Self::Start => {
                let request = pb::StartTournamentRequest { tournament_id };
                shown(client.tournaments(Tournaments::start_tournament, request).await?.tournament)
                    .await?
            }
            Self::SetResult(pairing_number, result) => {
                let request =
                    pb::SetResultRequest { tournament_id, pairing_number, result: result.into() };
                shown(client.tournaments(Tournaments::set_result, request).await?.tournament)
                    .await?
            }
            Self::Cancel => {
                let request = pb::CancelTournamentRequest { tournament_id };
                client.tournaments(Tournaments::cancel_tournament, request).await?;
                "Cancelled.\n".into()
            }
        })
    }
}

async fn list(connection: &Connection<'_>, as_json: bool) -> Result<(), Failure> {
    let tournaments = connection.widest_view().await?.all_tournaments().await?;
    if as_json {
        return print(pretty(&Json::of("Tournament")?.write_all(&tournaments)?));
    }
    print(if tournaments.is_empty() {
        "No tournaments.\n".into()
    } else {
        tables::list(&tournaments)
    })
}
