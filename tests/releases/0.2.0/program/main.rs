//! A program written against release 0.2.0, which leans on the public items that it added.
//! `.ci/released-programs` builds and runs it. If it breaks, mend tidelog, never this.

mod games;
mod rules;
mod server;

use std::{
    error::Error,
    fmt::Debug,
    process::{Command, ExitCode},
};

use tidelog::custom::CustomGame;

type Outcome = Result<(), Box<dyn Error>>;

fn is_cloned<T: Clone + Send + Sync + Unpin + 'static>() {}
fn is_message<T: prost::Message + Clone + Debug + Default + PartialEq + Unpin + 'static>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    if std::env::args().len() > 1 {
        return Ok(tidelog::cli::main_with([CustomGame::new(games::Guess)?]));
    }
    let checked =
        Command::new(std::env::current_exe()?).args(["check", "guess", "--games", "3"]).output()?;
    assert!(checked.status.success(), "{checked:?}");

    rules::check()?;
    tokio::runtime::Runtime::new()?.block_on(server::check(games::load()?))?;
    println!("The program of release 0.2.0 works.");
    Ok(ExitCode::SUCCESS)
}
