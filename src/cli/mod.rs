//! The `tidelog` command.

mod arena;
mod backup;
mod copy;
mod jwt;
mod logging;
mod progress;
mod quotas;
mod remote;
mod serve;
mod verify;

use std::{fmt::Display, io::Write, process::ExitCode};

use clap::{Args, Parser};

use crate::games::names::printable;

/// A referee for turn-based games, over gRPC.
#[derive(Parser)]
#[command(name = "tidelog", version)]
enum Command {
    /// Run the game server
    Serve(Box<serve::Serve>),
    /// Measure the bots, without a server
    Arena(arena::Arena),
    /// Play every stored game through the rules, and name the damaged ones
    Verify(verify::Verify),
    /// Write a consistent copy of a SQLite database, which may be in use
    Backup(backup::Backup),
    /// Copy everything to an empty database, from SQLite to PostgreSQL or back
    Copy(copy::Copy),
}

/// The flag that all commands with a database share.
#[derive(Args)]
struct Database {
    /// A SQLite file, or a postgres:// URL
    #[arg(
        long,
        env = "TIDELOG_DATABASE",
        hide_env_values = true,
        value_name = "PATH_OR_URL",
        default_value = "tidelog.db"
    )]
    database: String,
}

/// Why a command failed, in one line.
#[derive(Debug)]
pub(crate) struct Failure(String);

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Serve(serve) => block_on(serve.run()),
        Command::Arena(arena) => arena.run(),
        Command::Verify(verify) => block_on(verify.run()),
        Command::Backup(backup) => block_on(backup.run()),
        Command::Copy(copy) => block_on(copy.run()),
    };
    let Err(Failure(message)) = outcome else { return ExitCode::SUCCESS };
    let _ = writeln!(std::io::stderr(), "tidelog: {}", printable(&message));
    ExitCode::FAILURE
}

fn block_on(command: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(command);
    // The command has waited for all that matters; a blocked read of the terminal does not.
    runtime.shutdown_background();
    outcome
}
