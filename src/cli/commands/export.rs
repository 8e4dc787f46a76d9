//! `tidelog export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use futures_util::future::join_all;

use crate::{
    api::{self as pb, ErrorReason},
    cli::{
        calls::{
            client::{CallError, Client, Games},
            connection::{Connection, ConnectionFlags},
            filters::Filters,
        },
        failure::Failure,
        output::{
            csv::header,
            json::{Json, pretty},
            progress::{Progress, counted},
        },
        records::{
            csv,
            output::Output,
            pace::{BATCH_GAMES, paced},
        },
        signals::interruptible,
    },
    games::names::printable,
    server::Access,
};

#[derive(Args)]
pub struct Export {
    /// A finished game, as `tidelog games` lists it
    #[arg(required_unless_present = "all", conflicts_with_all = ["all", "limit", "Filters"])]
    id: Option<String>,
    /// Every finished game that passes the filters, oldest first
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    filters: Filters,
    /// Only the newest N games
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// [default: csv for an output named *.csv, else jsonl with --all and json without]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// The file to write, or - for standard output
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    #[command(flatten)]
    connection: ConnectionFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One record, indented
    Json,
    /// JSON Lines: one record a line, with its zeroes
    Jsonl,
    /// One row a move
    Csv,
}

impl Format {
    fn header(self) -> Result<String, Failure> {
        if self == Self::Csv { header(&csv::COLUMNS) } else { Ok(String::new()) }
    }

    fn write(self, record: &pb::GameRecord) -> Result<String, Failure> {
        match self {
            Self::Json => Ok(pretty(&Json::of("GameRecord")?.write(record)?)),
            Self::Jsonl => Json::of("GameRecord")?.line(record),
            Self::Csv => csv::rows(record),
        }
    }
}

impl Export {
    pub async fn run(mut self) -> Result<(), Failure> {
        self.filters.keep_to_finished()?;
        let is_named_csv = self.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv"));
        let format = match self.format {
            None if is_named_csv => Format::Csv,
            None | Some(Format::Json) if self.all => Format::Jsonl,
            format => format.unwrap_or(Format::Json),
        };
        let export = async |connection: &Connection<'_>| match &self.id {
            Some(id) => self.write_one(connection, id, format).await,
            None => self.write_all(connection, format).await,
        };
        self.connection.connect(Access::ReadOnly, export).await
    }

    async fn write_one(
        &self,
        connection: &Connection<'_>,
        id: &str,
        format: Format,
    ) -> Result<(), Failure> {
        let (caller, _) = connection.find(id).await?;
        let text = format.write(&fetch(&caller.client, id).await?)?;
        let output = Output::open(&self.output)?;
        output.write(&format!("{}{text}", format.header()?))?;
        output.finish()
    }

    async fn write_all(&self, connection: &Connection<'_>, format: Format) -> Result<(), Failure> {
        let (output, progress) = (Output::open(&self.output)?, Progress::new("exporting"));
        let writing = async {
            let wanted = self.limit.filter(|&limit| limit > 0).unwrap_or(u32::MAX);
            let mut search = self.filters.search(connection, wanted).await?;
            let mut ids = search.collect(wanted, |game| Some(game.id)).await?;
            ids.reverse();
            write_games(&search.client, &ids, format, &output, &progress).await
        };
        let (written, damaged) =
            if output.needs_cleaning_up() { interruptible(writing).await? } else { writing.await }?;
        output.finish()?;
        let summary = format!("exported {}", counted(written, "game"));
        if damaged > 0 {
            return Err(Failure::new(format!("{summary}, and left out {damaged} damaged")));
        }
        progress.note(&summary);
        Ok(())
    }
}

async fn fetch(client: &Client, id: &str) -> Result<pb::GameRecord, CallError> {
    let request = pb::ExportGameRequest { game_id: id.into() };
    let reply = paced(async || client.games(Games::export_game, request.clone()).await).await?;
    Ok(reply.record.unwrap_or_default())
}

/// Returns how many games were written, and how many are damaged.
async fn write_games(
    client: &Client,
    ids: &[String],
    format: Format,
    output: &Output,
    progress: &Progress,
) -> Result<(u64, u64), Failure> {
    let (mut written, mut damaged) = (0, 0);
    output.write(&format.header()?)?;
    for batch in ids.chunks(BATCH_GAMES) {
        let fetching = batch.iter().map(async |id| {
            let record = fetch(client, id).await?;
            Ok::<_, CallError>(tokio::task::spawn_blocking(move || format.write(&record)))
        });
        for (id, text) in batch.iter().zip(join_all(fetching).await) {
            match text {
                Ok(text) => {
                    output.write(&text.await??)?;
                    written += 1;
                }
                // It was erased after it was listed.
                Err(error) if error.is(ErrorReason::GameNotFound) => {}
                Err(error) if error.is(ErrorReason::CorruptLog) => {
                    progress.note(&printable(&format!("game {id}: {error}")));
                    damaged += 1;
                }
                Err(error) => return Err(error.into()),
            }
        }
        progress.show(written + damaged, ids.len() as u64);
    }
    Ok((written, damaged))
}
