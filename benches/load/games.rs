//! Games that are played at random.

use std::ops::Range;

use futures_util::{StreamExt, TryStreamExt, stream};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::{
    Result,
    client::{Client, Replies},
    play::GAMES_IN_PLAY,
    proto::{self as pb, r#move, settings::Rules},
};

pub const CREATE_GAME: &str = "/tidelog.v1.GameService/CreateGame";
pub const FIND_GAME: &str = "/tidelog.v1.GameService/FindGame";
pub const FORK_GAME: &str = "/tidelog.v1.GameService/ForkGame";
pub const GET_GAME: &str = "/tidelog.v1.GameService/GetGame";
pub const JOIN_GAME: &str = "/tidelog.v1.GameService/JoinGame";
pub const LIST_GAMES: &str = "/tidelog.v1.GameService/ListGames";
pub const MAKE_MOVE: &str = "/tidelog.v1.GameService/MakeMove";
pub const PLAY: &str = "/tidelog.v1.GameService/Play";
pub const REPLAY_GAME: &str = "/tidelog.v1.GameService/ReplayGame";
pub const RESIGN: &str = "/tidelog.v1.GameService/Resign";
pub const WATCH_GAME: &str = "/tidelog.v1.GameService/WatchGame";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    Battleship,
    BlueLagoon,
    /// Battleship as a custom game
    Script,
}

impl Kind {
    pub fn settings(self) -> pb::Settings {
        let rules = match self {
            Self::Battleship => Rules::Battleship(Default::default()),
            Self::BlueLagoon => Rules::BlueLagoon(Default::default()),
            Self::Script => Rules::Custom(pb::CustomRules {
                name: "scripted-battleship".into(),
                ..Default::default()
            }),
        };
        pb::Settings { rules: Some(rules), first_seat: Some(0), ..Default::default() }
    }

    /// What a server needs to be started with.
    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Script => {
                &["--game", concat!(env!("CARGO_MANIFEST_DIR"), "/benches/battleship.js")]
            }
            _ => &[],
        }
    }
}

/// A game of two, with the fleets placed.
pub struct Match {
    pub id: String,
    kind: Kind,
    pub players: [Client; 2],
    /// The last event that is known to be stored.
    pub sequence: u32,
    /// `None` once the game is over.
    pub to_move: Option<usize>,
    /// Battleship's cells not yet fired at, by seat.
    targets: [Vec<u8>; 2],
    /// Blue Lagoon's position, which has the legal cells.
    lagoon: Option<pb::BlueLagoonState>,
    chance: ChaCha8Rng,
}

impl Match {
    pub async fn seat(kind: Kind, players: [Client; 2], seed: u64) -> Result<Self> {
        Self::seat_with_clock(kind, None, players, seed).await
    }

    pub async fn seat_with_clock(
        kind: Kind,
        clock: Option<pb::Clock>,
        players: [Client; 2],
        seed: u64,
    ) -> Result<Self> {
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        let request_id = request_id(&mut chance);
        let create = pb::CreateGameRequest {
            settings: Some(pb::Settings { clock, ..kind.settings() }),
            request_id,
            ..Default::default()
        };
        let created: pb::CreateGameResponse = players[0].call(CREATE_GAME, &create).await?;
        let id = created.game.unwrap_or_default().id;
        let join = pb::JoinGameRequest { game_id: id.clone(), ..Default::default() };
        let joined: pb::JoinGameResponse = players[1].call(JOIN_GAME, &join).await?;
        let targets = [(); 2].map(|()| {
            let mut cells: Vec<u8> = (0..100).collect();
            cells.shuffle(&mut chance);
            cells
        });
        let sequence = joined.game.as_ref().map_or(0, |game| game.sequence);
        let mut game =
            Self { id, kind, players, sequence, to_move: Some(0), targets, lagoon: None, chance };
        game.see(joined.game);
        for seat in (0..2).filter(|_| kind == Kind::Battleship) {
            let request = game.request(r#move::Kind::Text("auto".into()));
            game.take(game.players[seat].call(MAKE_MOVE, &request).await?);
        }
        Ok(game)
    }

    pub fn watch_request(&self) -> pb::WatchGameRequest {
        let (game_id, after_sequence) = (self.id.clone(), self.sequence);
        pb::WatchGameRequest { game_id, after_sequence, ..Default::default() }
    }

    pub async fn watch(&self, watcher: &Client) -> Result<Replies> {
        let mut events = watcher.send(WATCH_GAME, &self.watch_request()).await?;
        events.open().await?;
        Ok(events)
    }

    /// Whether the next move can be chosen only from the last one's reply.
    pub fn needs_replies(&self) -> bool {
        self.lagoon.is_some()
    }

    /// Sends a random legal move.
    pub async fn send_move(&mut self, seat: usize) -> Result<Replies> {
        let request = self.choose_move(seat)?;
        self.players[seat].send(MAKE_MOVE, &request).await
    }

    pub fn choose_move(&mut self, seat: usize) -> Result<pb::MakeMoveRequest> {
        let chosen = match &self.lagoon {
            None if self.kind == Kind::Script => {
                let cell = self.targets[seat].pop().ok_or("no cell is left")?;
                r#move::Kind::Custom(pb::CustomMove { value: Some(f64::from(cell).into()) })
            }
            None => {
                let cell = u32::from(self.targets[seat].pop().ok_or("no cell is left")?);
                let fire = pb::battleship_move::Fire {
                    targets: vec![pb::Cell { row: cell / 10, column: cell % 10 }],
                };
                r#move::Kind::Battleship(pb::BattleshipMove {
                    action: Some(pb::battleship_move::Action::Fire(fire)),
                })
            }
            Some(pb::BlueLagoonState {
                settler_targets: settlers,
                village_targets: villages,
                ..
            }) => {
                let pick = self.chance.random_range(0..settlers.len() + villages.len());
                let piece =
                    if pick < settlers.len() { pb::Piece::Settler } else { pb::Piece::Village };
                let cell = settlers.iter().chain(villages).nth(pick).copied();
                r#move::Kind::BlueLagoon(pb::BlueLagoonMove { piece: piece.into(), cell })
            }
        };
        Ok(self.request(chosen))
    }

    /// Plays until the game is over, or has had this many more moves.
    pub async fn play(&mut self, moves: usize) -> Result<()> {
        for _ in 0..moves {
            let Some(seat) = self.to_move else { break };
            let reply = self.send_move(seat).await?.only().await?;
            self.take(reply);
        }
        Ok(())
    }

    fn request(&mut self, chosen: r#move::Kind) -> pb::MakeMoveRequest {
        pb::MakeMoveRequest {
            game_id: self.id.clone(),
            r#move: Some(pb::Move { kind: Some(chosen) }),
            request_id: request_id(&mut self.chance),
            include_game: self.needs_replies(),
            ..Default::default()
        }
    }

    pub fn take(&mut self, reply: pb::MakeMoveResponse) {
        reply.events.iter().for_each(|event| self.follow(event));
        self.see(reply.game);
    }

    pub fn follow(&mut self, event: &pb::Event) {
        if event.sequence > self.sequence {
            self.sequence = event.sequence;
            self.to_move = event.seats_to_move.first().map(|&seat| seat as usize);
        }
    }

    fn see(&mut self, game: Option<pb::Game>) {
        if let Some(pb::game::State::BlueLagoon(state)) = game.and_then(|game| game.state) {
            self.lagoon = Some(state);
        }
    }
}

/// As long as a UUID without its dashes.
fn request_id(chance: &mut ChaCha8Rng) -> String {
    hex::encode(chance.random::<[u8; 16]>())
}

pub async fn get(client: &Client, id: &str) -> Result<pb::Game> {
    let request = pb::GetGameRequest { game_id: id.into(), ..Default::default() };
    Ok(client.call::<pb::GetGameResponse>(GET_GAME, &request).await?.game.unwrap_or_default())
}

/// Two new players on these connections.
pub async fn two_players(first: &Client, second: &Client) -> Result<[Client; 2]> {
    Ok([first.sign_up().await?, second.sign_up().await?])
}

/// Runs the jobs numbered by `range`, 256 at a time.
pub async fn in_parallel<T, F>(range: Range<usize>, job: impl Fn(usize) -> F) -> Result<Vec<T>>
where
    F: Future<Output = Result<T>>,
{
    stream::iter(range).map(job).buffer_unordered(GAMES_IN_PLAY).try_collect().await
}
