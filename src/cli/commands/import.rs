//! `tidelog import`.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Once,
    time::SystemTime,
};

use clap::Args;

use crate::{
    api::{self as pb, ErrorReason},
    cli::{
        calls::{
            client::{Client, fresh_id},
            connection::{Connection, ConnectionFlags},
        },
        custom_games,
        failure::Failure,
        output::console::print,
        records::{
            import::Archive,
            record_file::{self, Input},
        },
    },
    custom,
    games::names::printable,
    limits::MAX_RECORD_CLOCK_LEAD,
    matches::{Refusal, record},
};

const NEEDS_SCRIPT: &str =
    "the record needs its game's script, exactly as it was then; load it with --game";

#[derive(Args)]
pub struct Import {
    /// A record or JSON Lines from `tidelog export`, or - for standard input
    file: PathBuf,
    /// The script of a custom game whose version the database lacks, or a folder of scripts
    #[arg(long, value_name = "PATH")]
    game: Vec<PathBuf>,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Import {
    pub async fn run(mut self) -> Result<(), Failure> {
        self.connection.scripts = custom_games::with_files(&self.game)?;
        let games = custom::registry(&self.connection.scripts)?;
        let record = match record_file::read(&self.file)? {
            Input::Record(record) => record,
            Input::Lines { lines, size } => {
                let archive = Archive {
                    lines,
                    size,
                    parse: |line| record_file::parse(line).inspect(warn_of_future),
                };
                let import = async |connection: &Connection<'_>| {
                    archive.import(&importer(connection).await?).await
                };
                return self.connection.connect_or_create(|_| Ok(()), import).await;
            }
        };
        self.connection
            .connect_or_create(
                |player| {
                    let imported = record::import(&games, record.clone(), player).map(drop);
                    imported.map_err(|why| match why.reason() {
                        ErrorReason::UnknownRules => Refusal::unknown_rules(NEEDS_SCRIPT),
                        _ => why,
                    })
                },
                async |connection| import(connection, record.clone()).await,
            )
            .await?;
        warn_of_future(&record);
        Ok(())
    }
}

async fn importer(connection: &Connection<'_>) -> Result<Client, Failure> {
    Ok(connection.sign_up(connection.caller(None).await?).await?.client)
}

async fn import(connection: &Connection<'_>, record: pb::GameRecord) -> Result<(), Failure> {
    let request = pb::ImportGameRequest { record: Some(record), request_id: fresh_id() };
    let game = match importer(connection).await?.import(request).await {
        Err(why) if why.is(ErrorReason::UnknownRules) => {
            return Err(Failure::new(format!("{why}; {NEEDS_SCRIPT}")));
        }
        imported => imported?,
    };
    print(printable(&game.id) + "\n")
}

/// Warns once, however many records there are.
fn warn_of_future(record: &pb::GameRecord) {
    static WARNING: Once = Once::new();
    let Some(end) = record.events.last().and_then(|event| event.time) else { return };
    if SystemTime::try_from(end).is_ok_and(|end| end > SystemTime::now() + MAX_RECORD_CLOCK_LEAD) {
        WARNING.call_once(|| {
        let _ = writeln!(
            io::stderr(),
            "tidelog: warning: the record ends in the future, at {end}; check its times and this \
             machine's clock"
        );
});
    }
}
