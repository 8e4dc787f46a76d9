//! `tidelog tournament show`.

use std::{collections::HashSet, time::Duration};

use clap::{Args, ValueEnum};
use tokio::time::{sleep, timeout};

use super::{csv, tables};
use crate::{
    api::{self as pb, game, outcome::Reason, tournament::Status},
    cli::{
        calls::{
            backoff::FIRST_PAUSE,
            client::{CallError, Client, Games, Tournaments},
            connection::{Connection, ConnectionFlags},
        },
        failure::Failure,
        output::{
            console::{Console, print},
            json::Json,
        },
    },
    limits::{CLIENT_TIMEOUT, MAX_PAGE_SIZE},
    matches::Millis,
    server::Access,
};

/// Well within [`CLIENT_TIMEOUT`], so that a quiet round is not taken for a lost connection.
const HEARTBEAT: Duration = Duration::from_secs(15);

#[derive(Args)]
pub struct Show {
    /// As `create` or `list` prints it
    #[arg(value_name = "TOURNAMENT_ID")]
    id: String,
    /// Show it again after each change, until it ends
    #[arg(long)]
    follow: bool,
    /// List the pairings of every round, and not only those of the latest
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    all_rounds: bool,
    /// Print it as one line of JSON
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// Print a table as CSV
    #[arg(long, value_name = "TABLE", conflicts_with = "follow")]
    #[arg(num_args = 0..=1, default_missing_value = "standings")]
    csv: Option<Table>,
    #[command(flatten)]
    connection: ConnectionFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    Standings,
    Pairings,
}

pub async fn in_tables(
    client: &Client,
    tournament: &pb::Tournament,
    all_rounds: bool,
) -> Result<String, Failure> {
    Ok(tables::whole(tournament, &aborted_games(client, tournament).await?, all_rounds))
}

/// Those of the round in play. Only its game tells that a pairing waits for the organiser.
async fn aborted_games(
    client: &Client,
    tournament: &pb::Tournament,
) -> Result<HashSet<String>, CallError> {
    let mut request = pb::ListGamesRequest::default().with_page_size(MAX_PAGE_SIZE);
    request.tournament_id = tournament.id.clone();
    request.set_status(game::Status::Finished);
    let is_in_play =
        |it: &&pb::Pairing| tournament.status() == Status::Running && it.round == tournament.round;
    let pages =
        tournament.pairings.iter().filter(is_in_play).count().div_ceil(MAX_PAGE_SIZE as usize);
    let mut aborted = HashSet::new();
    for _ in 0..pages {
        let page = client.games(Games::list_games, request.clone()).await?;
        let is_aborted =
            |it: &pb::Game| it.outcome.as_ref().is_some_and(|it| it.reason() == Reason::Aborted);
        aborted.extend(page.games.into_iter().filter(is_aborted).map(|it| it.id));
        if page.next_page_token.is_empty() {
            break;
        }
        request.page_token = page.next_page_token;
    }
    Ok(aborted)
}

impl Show {
    pub async fn run(self) -> Result<(), Failure> {
        self.connection.connect(Access::ReadOnly, async |it| self.show(it).await).await
    }

    async fn show(&self, connection: &Connection<'_>) -> Result<(), Failure> {
        let client = connection.widest_view().await?;
        if self.follow {
            return self.follow(&client).await;
        }
        print(self.write(&client, &client.tournament(&self.id).await?).await?)
    }

    async fn write(&self, client: &Client, tournament: &pb::Tournament) -> Result<String, Failure> {
        Ok(match self.csv {
            Some(Table::Standings) => csv::standings(tournament)?,
            Some(Table::Pairings) => csv::pairings(tournament)?,
            None if self.json => Json::of("Tournament")?.line(tournament)?,
            None => in_tables(client, tournament, self.all_rounds).await?,
        })
    }

    async fn follow(&self, client: &Client) -> Result<(), Failure> {
        let (tournament_id, heartbeat) = (self.id.clone(), Some(Millis::from(HEARTBEAT).into()));
        let request = pb::WatchTournamentRequest { tournament_id, heartbeat };
        let (mut console, mut shown) = (Console::new(), String::new());
        loop {
            let mut stream =
                client.tournaments(Tournaments::watch_tournament, request.clone()).await?;
            while let Ok(message) = timeout(CLIENT_TIMEOUT, stream.message()).await {
                let tournament = match message.map_err(CallError::from) {
                    Ok(Some(update)) => update.tournament,
                    Ok(None) => return Ok(()),
                    Err(error) if error.is_transient() => break,
                    Err(error) => return Err(error.into()),
                };
                let Some(tournament) = tournament else { continue };
                let text = self.write(client, &tournament).await?;
                if text == shown {
                    continue;
                }
                match (self.json, console.is_screen) {
                    (false, true) => console.wipe()?,
                    (false, false) if !shown.is_empty() => print("\n")?,
                    _ => {}
                }
                print(&text)?;
                shown = text;
            }
            sleep(FIRST_PAUSE).await;
        }
    }
}
