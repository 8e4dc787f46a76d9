//! A started game and its players, for tests that need moves made and care little by whom.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{
    Client, Database, Reply, Service, VARIANTS, custom_state, default, invite, me, succeeds,
    text_move, tidelog, verify,
};
use crate::proto::{game::Status, *};

/// More moves than any game on a standard board can have.
const MOVE_LIMIT: usize = 1000;

#[derive(Clone, Debug)]
pub struct Matchup {
    pub id: String,
    /// By seat.
    pub players: Vec<Client>,
}

impl Matchup {
    /// The first player creates the game and invites the others, who join.
    pub async fn start(settings: Settings, players: &[Client]) -> Self {
        Self::seeded(settings, players, None).await
    }

    pub async fn seeded(settings: Settings, players: &[Client], seed: Option<u64>) -> Self {
        let (creator, guests) = players.split_first().unwrap();
        let seats = [me()].into_iter().chain(guests.iter().map(invite)).collect();
        let request = CreateGameRequest { settings: Some(settings), seats, seed, ..default() };
        let id = creator.call(request).await.unwrap().game.unwrap().id;
        for guest in guests {
            guest.join(&id).await.unwrap();
        }
        Self { id, players: players.to_vec() }
    }

    /// The game as the player in seat 0 sees it.
    pub async fn game(&self) -> Game {
        self.players[0].get(&self.id).await.unwrap()
    }

    /// The log as the player in seat 0 sees it.
    pub async fn log(&self) -> Vec<Event> {
        self.players[0].log(&self.id).await.unwrap()
    }

    /// Sends a move as the player in the seat that it names.
    pub async fn send(&self, request: MakeMoveRequest) -> Reply<MakeMoveResponse> {
        self.players[request.seat() as usize].call(request).await
    }

    /// A typed move that asks for the position after it.
    pub fn request(&self, seat: u32, chosen: r#move::Kind) -> MakeMoveRequest {
        MakeMoveRequest {
            game_id: self.id.clone(),
            seat: Some(seat),
            r#move: Some(Move { kind: Some(chosen) }),
            include_game: true,
            ..default()
        }
    }

    /// Plays each text as the first seat to move, and returns what the last mover then sees.
    pub async fn play(&self, texts: &[&str]) -> Game {
        let mut game = self.game().await;
        for text in texts {
            let seat = game.seats_to_move.first().copied();
            let request = MakeMoveRequest { seat, include_game: true, ..text_move(&self.id, text) };
            let reply = self.send(request).await.unwrap_or_else(|why| panic!("{text}: {why:?}"));
            game = reply.game.unwrap();
        }
        game
    }

    /// A legal move for the first seat to move: the same for the same position and seed.
    pub fn random_move(&self, game: &Game, seed: u64) -> MakeMoveRequest {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(game.sequence.into());
        let variant = VARIANTS.iter().find(|variant| variant.kind == game.kind()).unwrap();
        let seat = game.seats_to_move[0];
        self.request(seat, (variant.random_move)(game, seat as usize, &mut rng))
    }

    /// The same, also in a custom game that shows legal moves only to the seat that has them.
    pub async fn any_move(&self, game: &Game, seed: u64) -> MakeMoveRequest {
        if game.kind() != GameKind::Custom || !custom_state(game).choices.is_empty() {
            return self.random_move(game, seed);
        }
        let mover = &self.players[game.seats_to_move[0] as usize];
        self.random_move(&mover.get_at(&self.id, game.sequence, None).await.unwrap(), seed)
    }

    /// Plays at random until `done`, and returns that position.
    pub async fn play_until(&self, seed: u64, done: impl Fn(&Game) -> bool) -> Game {
        let mut game = self.game().await;
        for _ in 0..MOVE_LIMIT {
            if done(&game) {
                return game;
            }
            game = self.send(self.any_move(&game, seed).await).await.unwrap().game.unwrap();
        }
        panic!("seed {seed}: still not done after {MOVE_LIMIT} moves");
    }

    pub async fn play_out(&self, seed: u64) -> Game {
        self.play_until(seed, |game| game.status() == Status::Finished).await
    }
}

impl Service {
    /// Ends the game if it runs. It must then be the same after a restart, import, fork at each of its
    /// events, reach the feed, and pass `verify` in a copy.
    pub async fn assert_is_whole(&mut self, Matchup { id, players }: &Matchup) {
        let _ = self.operator.adjudicate(id, &[]).await;
        let (player, positions) = (&players[0], players[0].positions(id).await.unwrap());
        self.restart().await;
        assert_eq!(player.positions(id).await.unwrap(), positions);
        let imported = player.import(player.export(id).await.unwrap()).await.unwrap();
        assert_eq!(imported.sequence as usize, positions.len());
        let started = positions.iter().position(|it| !it.seats_to_move.is_empty()).unwrap();
        for position in &positions[started..] {
            let fork = player.fork(id, position.sequence).await.unwrap();
            assert_eq!(fork.status(), Status::Playing, "event {}", position.sequence);
        }
        let feed = self.operator.feed("").await.unwrap();
        let own = feed.iter().filter(|it| it.game.as_ref().is_some_and(|game| game.id == *id));
        assert_eq!(own.count(), positions.len());
        self.stop().await;
        let copy = Database::sqlite();
        succeeds(tidelog().args(["copy", "--from", &self.database.url, "--to", &copy.url])).await;
        succeeds(&mut verify(&copy)).await;
        self.resume().await;
    }
}
