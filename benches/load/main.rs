//! Benchmarks of the release binary, which runs in a process of its own on loopback.
//! `docs/performance.md` has the method and the figures.

mod bulk;
mod client;
mod compare;
mod crowds;
mod feed;
mod games;
mod greedy;
mod large;
mod lobby;
mod long;
mod memory;
mod overload;
mod play;
mod play_stream;
mod proto;
mod reading;
mod report;
mod server;
mod socket;
mod stored;
mod tournament;
mod wal;

use std::time::Duration;

use clap::{Parser, Subcommand};

use crate::{
    games::Kind,
    play::{Length, Load, Via},
    report::Report,
    server::Server,
};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    benchmark: Benchmark,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
    /// cargo passes this
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Benchmark {
    /// tidelog against Colyseus and boardgame.io, and against a call that does nothing
    Compare,
    /// Games in play with no time to think
    Play {
        #[arg(long, default_value = "battleship")]
        game: Kind,
        #[arg(long, default_value_t = play::GAMES_IN_PLAY)]
        games: usize,
        /// Connections that all players share; without it, each has one
        #[arg(long)]
        connections: Option<usize>,
        #[arg(long, default_value = "socket")]
        via: Via,
        /// Give the games no clock
        #[arg(long)]
        untimed: bool,
        #[arg(long, default_value_t = 8)]
        seconds: u64,
        /// An empty PostgreSQL database on loopback, in place of SQLite
        #[arg(long, value_name = "URL")]
        postgres: Option<String>,
        /// Servers on that database; a game's two players are on different ones
        #[arg(long, default_value_t = 1, requires = "postgres")]
        servers: usize,
    },
    /// Bytes on disk for a finished game
    Disk,
    /// Start-up, moves and lists with many stored games, and with a tenth of them
    Stored {
        #[arg(long, default_value_t = 1_000_000)]
        games: usize,
    },
    /// SQLite's write-ahead log, while games are played and eight callers list them
    Wal {
        #[arg(long, default_value_t = 16)]
        seconds: u64,
    },
    /// Searches and lists beside many waiting games that do not suit them
    Lobby {
        #[arg(long, default_value_t = 10_000)]
        games: usize,
    },
    /// Memory for games in play, and for a tenth of them
    Memory {
        #[arg(long, default_value_t = 100_000)]
        games: usize,
    },
    /// Games with 206 KiB of state, under a cap on memory
    LargeGames {
        #[arg(long, default_value_t = 5000)]
        games: usize,
        #[arg(long, default_value_t = 1024)]
        cap_mib: u64,
    },
    /// The memory that a reader of the feed leaves behind, over such games
    LargeFeed {
        #[arg(long, default_value_t = 150)]
        games: usize,
        #[arg(long, default_value_t = 1024)]
        cap_mib: u64,
    },
    /// A list of games that each have another script of 290 KB
    Versions {
        #[arg(long, default_value_t = 200)]
        games: usize,
        #[arg(long, default_value_t = 1024)]
        cap_mib: u64,
    },
    /// Moving in, loading and replaying one game of up to 159,992 moves, and a tenth of it
    LongGame {
        #[arg(long, default_value_t = 15_000)]
        moves: usize,
        #[arg(long, default_value_t = 1024)]
        cap_mib: u64,
    },
    /// Importing a game with 206 KiB of state and up to 39,998 moves, beside another player
    LongImport {
        #[arg(long, default_value_t = 3600)]
        moves: usize,
        #[arg(long, default_value_t = 1024)]
        cap_mib: u64,
    },
    /// Memory and CPU for idle watchers
    Watchers,
    /// Memory for idle WebSockets, and for idle Play connections
    Sockets,
    /// Spectators, replays and cold loads
    Reading,
    /// A board as a PNG, and `export --all`, `import` and `prune`
    Bulk {
        #[arg(long, default_value_t = 10_000)]
        games: usize,
    },
    /// What the feed costs, how soon it tells, and webhooks to a receiver that takes 50 ms
    Feed {
        /// Of each of eight rounds of play
        #[arg(long, default_value_t = 4)]
        seconds: u64,
    },
    /// Ten rounds of a large Swiss and of a small one, beside another game
    Tournament {
        #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u16).range(11..))]
        players: u16,
        /// An empty PostgreSQL database on loopback, in place of SQLite
        #[arg(long, value_name = "URL")]
        postgres: Option<String>,
    },
    /// Many readers of one thing, large requests, and a crowd that comes back
    Crowds(crowds::Arguments),
    /// Ten times the calls that the server can serve, and players beside a greedy one
    Overload,
    /// Thirty players beside one caller who overuses a call, for each of several calls
    Greedy,
}

/// One thread, like the peers' generators, so that the server has the rest of the machine.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Arguments { benchmark, json, .. } = Arguments::parse();
    let report = match benchmark {
        Benchmark::Compare => compare::run().await?,
        Benchmark::Play { game, games, connections, via, untimed, seconds, postgres, servers } => {
            let length = Length::Time(Duration::from_secs(seconds));
            let load = Load { kind: game, games, connections, via, has_clock: !untimed, length };
            let start = |_| {
                postgres.as_ref().map_or_else(
                    || Server::fresh(&load.flags()),
                    |url| Server::on(url, &load.flags()),
                )
            };
            let mut servers = (0..servers).map(start).collect::<Result<Vec<_>>>()?;
            play::run(&mut servers, load).await?
        }
        Benchmark::Disk => compare::disk().await?,
        Benchmark::Stored { games } => stored::run(games).await?,
        Benchmark::Wal { seconds } => wal::run(Duration::from_secs(seconds)).await?,
        Benchmark::Lobby { games } => lobby::run(games).await?,
        Benchmark::Memory { games } => memory::games_in_play(games).await?,
        Benchmark::LargeGames { games, cap_mib } => large::games(games, cap_mib).await?,
        Benchmark::LargeFeed { games, cap_mib } => large::feed(games, cap_mib).await?,
        Benchmark::Versions { games, cap_mib } => large::versions(games, cap_mib).await?,
        Benchmark::LongGame { moves, cap_mib } => long::game(moves, cap_mib).await?,
        Benchmark::LongImport { moves, cap_mib } => long::import(moves, cap_mib).await?,
        Benchmark::Watchers => memory::idle_watchers().await?,
        Benchmark::Sockets => memory::idle_sockets().await?,
        Benchmark::Bulk { games } => bulk::run(games).await?,
        Benchmark::Feed { seconds } => feed::run(Duration::from_secs(seconds)).await?,
        Benchmark::Tournament { players, postgres } => {
            tournament::run(players.into(), postgres.as_deref()).await?
        }
        Benchmark::Crowds(arguments) => crowds::run(arguments).await?,
        Benchmark::Overload => overload::run().await?,
        Benchmark::Greedy => greedy::run().await?,
        Benchmark::Reading => reading::run().await?,
    };
    Report::print(&report, json);
    Ok(())
}
