//! `tidelog dev`: shows every seat of a game side by side, and reloads it with each edit.

mod page;
mod worker;

use std::{net::SocketAddr, path::Path};

use clap::Args;
use tokio::net::TcpListener;

use self::worker::{Rules, Worker};
use crate::cli::{
    custom_games::compiled_in, failure::Failure, output::console::print, signals::stop_signal,
};

#[derive(Args)]
pub struct Dev {
    /// The game's script, in JavaScript or TypeScript
    #[arg(value_name = "FILE")]
    game: String,
    /// Where to serve the page, on loopback only; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:50052")]
    listen: SocketAddr,
}

impl Dev {
    pub async fn run(self) -> Result<(), Failure> {
        let (stop, file) = (stop_signal()?, Path::new(&self.game));
        if !self.listen.ip().is_loopback() {
            return Err(Failure::new(
                "--listen must be on loopback, such as 127.0.0.1:50052: the page shows every secret",
            ));
        }
        let rules = match compiled_in().iter().find(|game| game.name() == self.game) {
            Some(game) => Rules::CompiledIn(game.clone()),
            None if file.is_file() => Rules::File(file.into()),
            None => {
                let problem = "is no file; name a game's script, or write one with `tidelog new`";
                return Err(Failure::new(format!("{} {problem}", self.game)));
            }
        };
        let listener = TcpListener::bind(self.listen).await.map_err(|why| {
            let advice = "choose another port with --listen";
            Failure::new(format!("cannot listen on {}: {why}; {advice}", self.listen))
        })?;
        print(format!("Open http://{}/ to play {}\n", listener.local_addr()?, self.game))?;
        tokio::select! {
            served = axum::serve(listener, page::routes(Worker::start(rules)?)) => Ok(served?),
            () = stop => Ok(()),
        }
    }
}
