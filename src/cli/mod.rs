//! The `tidelog` command.

mod calls;
mod commands;
mod custom_games;
mod failure;
mod files;
pub(crate) mod flags;
mod output;
pub(crate) mod records;
mod reloading;
mod signals;

use std::{io::Write, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};

use self::{
    commands::{
        authoring::{arena, check, dev, new},
        export, game, games, health, import, ladder, play, player, replay, review, serve,
        tournament,
        upkeep::{backup, copy, prune, verify},
    },
    failure::Failure,
    flags::variables,
};
use crate::{custom::CustomGame, games::names::printable};

/// A referee for turn-based games, over gRPC.
#[derive(Parser)]
#[command(name = "tidelog", version)]
enum Command {
    /// Run the game server
    Serve(Box<serve::Serve>),
    /// Play or watch a game in the terminal
    Play(Box<play::Play>),
    /// List games
    Games(Box<games::ListGames>),
    /// Show a game, move by move
    Replay(Box<replay::Replay>),
    /// Judge the moves of a finished game
    Review(Box<review::Review>),
    /// Hold a round robin, a Swiss or a knockout
    #[command(subcommand)]
    Tournament(Box<tournament::Tournament>),
    /// Find, rename, suspend, erase or export players, and sign devices in
    #[command(subcommand)]
    Player(Box<player::Player>),
    /// Adjudicate, annul, pause or upgrade games, as the operator
    #[command(subcommand)]
    Game(Box<game::Game>),
    /// Create, close and list ladders, and show their leaders
    #[command(subcommand)]
    Ladder(Box<ladder::Ladder>),
    /// Write finished games as JSON, or their moves as CSV
    Export(Box<export::Export>),
    /// Check records against the rules, store them, and print the new games' ids
    Import(Box<import::Import>),
    /// Erase the games and tournaments that finished long ago, while servers keep running
    Prune(Box<prune::Prune>),
    /// Write a small game of your own to start from
    New(new::New),
    /// Show every seat of your game in a browser, and reload it with each edit
    Dev(dev::Dev),
    /// Play your game at random, and report its faults
    Check(check::Check),
    /// Measure the bots, without a server
    Arena(arena::Arena),
    /// Play every stored game through the rules, and name the damaged ones
    Verify(verify::Verify),
    /// Write a consistent copy of a SQLite database, which may be in use
    Backup(backup::Backup),
    /// Copy everything to an empty database, from SQLite to PostgreSQL or back
    Copy(copy::Copy),
    /// Exit with 0 if a server is serving, for container probes
    Health(health::Health),
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    main_with([])
}

/// The same, with these games in every command beside the built-in ones.
pub fn main_with(games: impl IntoIterator<Item = CustomGame>) -> ExitCode {
    custom_games::compile_in(games.into_iter().collect());
    let command = parse().unwrap_or_else(|error| without_passwords(error).exit());
    let outcome = match command {
        Command::Serve(serve) => block_on(serve.run()),
        Command::Play(play) => block_on(play.run()),
        Command::Games(games) => block_on(games.run()),
        Command::Replay(replay) => block_on(replay.run()),
        Command::Review(review) => block_on(review.run()),
        Command::Tournament(tournament) => block_on(tournament.run()),
        Command::Player(player) => block_on(player.run()),
        Command::Game(game) => block_on(game.run()),
        Command::Ladder(ladder) => block_on(ladder.run()),
        Command::Export(export) => block_on(export.run()),
        Command::Import(import) => block_on(import.run()),
        Command::Prune(prune) => block_on(prune.run()),
        Command::New(new) => new.run(),
        Command::Dev(dev) => block_on(dev.run()),
        Command::Check(check) => check.run(),
        Command::Arena(arena) => arena.run(),
        Command::Verify(verify) => block_on(verify.run()),
        Command::Backup(backup) => block_on(backup.run()),
        Command::Copy(copy) => block_on(copy.run()),
        Command::Health(health) => block_on(health.run()),
    };
    let Err(Failure(Some(message))) = outcome else { return ExitCode::SUCCESS };
    let _ = writeln!(std::io::stderr(), "tidelog: {}", printable(&message));
    ExitCode::FAILURE
}

fn parse() -> Result<Command, clap::Error> {
    Command::from_arg_matches(&variables::parse(Command::command())?)
}

/// clap's error repeats an argument that it does not know, which may be a URL with a password.
fn without_passwords(mut error: clap::Error) -> clap::Error {
    use clap::error::{ContextKind::*, ContextValue};

    for kind in [InvalidArg, InvalidValue, InvalidSubcommand] {
        if let Some(ContextValue::String(text)) = error.get(kind)
            && (text.contains(':') && text.contains('@') || text.contains("password="))
        {
            error.insert(kind, ContextValue::String("<URL>".into()));
            error.remove(Suggested);
        }
    }
    error
}

fn block_on(command: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    // A busy worker looks for new input after so many tasks. With tokio's own 61, a move over
    // Play costs about 4% more CPU.
    let runtime = runtime.enable_all().event_interval(1000).build()?;
    let outcome = runtime.block_on(command);
    // The command's own work is done. Dropping the runtime would wait for any blocked read too.
    runtime.shutdown_background();
    outcome
}
