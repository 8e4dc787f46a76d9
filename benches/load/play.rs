//! Keeps games in play with no time to think, as the peers' generators do.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    net::SocketAddr,
    time::{Duration, Instant},
};

use futures_util::future::try_join_all;
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::{
    Result,
    client::{Client, Replies},
    games::{self, Kind, Match},
    play_stream::PlayStream,
    proto::{self as pb, play_request},
    report::{Report, micros, millis, percentile},
    server::Server,
    socket::{SharedSocket, Socket},
};

pub const GAMES_IN_PLAY: usize = 256;
/// Beside sockets, calls go by a pool of connections, as the matchmaking of Colyseus does.
const POOLED_CONNECTIONS: usize = 4;

#[derive(Clone, Copy)]
pub enum Length {
    Time(Duration),
    Games(usize),
}

/// How moves are sent, and when they count.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Via {
    /// Each player's WebSocket, in binary; a move counts when the opponent has it
    Socket,
    /// The same in JSON
    Json,
    /// The same over gRPC's Play
    Play,
    /// MakeMove; a move counts when the opponent's WatchGame has it
    Calls,
    /// MakeMove with nobody watching; a move counts by its reply
    Unwatched,
}

impl Via {
    fn is_socket(self) -> bool {
        matches!(self, Self::Socket | Self::Json)
    }
}

#[derive(Clone, Copy)]
pub struct Load {
    pub kind: Kind,
    /// How many are in play at any time.
    pub games: usize,
    /// How many all players share. `None` gives each new player a new one.
    /// A socket has one caller, so there it is also the number of players.
    pub connections: Option<usize>,
    pub via: Via,
    pub has_clock: bool,
    pub length: Length,
}

impl Load {
    fn shares_sockets(self) -> bool {
        self.via.is_socket() && self.connections.is_some()
    }

    /// What a server needs to be started with.
    pub fn flags(self) -> Vec<&'static str> {
        let no_rate = self.shares_sockets().then_some("--max-calls-per-second=0");
        self.kind.flags().iter().copied().chain(no_rate).collect()
    }
}

struct Run {
    load: Load,
    servers: Vec<SocketAddr>,
    shared: Vec<Client>,
    /// Where sockets are shared, each with its player.
    regulars: Vec<(Client, SharedSocket)>,
    seated: Cell<usize>,
    latencies_ms: RefCell<Vec<f64>>,
    bytes: Cell<usize>,
    /// For each game, the event of the last move that was counted.
    counted: RefCell<HashMap<String, u32>>,
}

struct Seated {
    game: Match,
    streams: Streams,
}

/// By seat.
enum Streams {
    Play(Vec<PlayStream>),
    /// None, if nobody watches.
    WatchGame(Vec<Replies>),
}

/// Five minutes, and two seconds a move. Every move changes the game's deadline.
fn blitz() -> pb::Clock {
    let seconds = |seconds| Some(prost_types::Duration { seconds, nanos: 0 });
    pb::Clock { initial: seconds(300), increment: seconds(2), ..Default::default() }
}

impl Run {
    fn server_of(&self, player: usize) -> SocketAddr {
        self.servers[player % self.servers.len()]
    }

    async fn connection(&self, player: usize) -> Result<Client> {
        match self.shared.len() {
            0 => Client::connect(self.server_of(player)).await,
            count => Ok(self.shared[player % count].clone()),
        }
    }

    async fn player(&self, number: usize) -> Result<Client> {
        match self.regulars.len() {
            0 => self.connection(number).await?.sign_up().await,
            count => Ok(self.regulars[number % count].0.clone()),
        }
    }

    async fn play_stream(&self, game: &Match, number: usize) -> Result<PlayStream> {
        let (player, via) = (&game.players[number % 2], self.load.via);
        if via == Via::Play {
            return PlayStream::over_grpc(game, player).await;
        }
        if let Some(at) = number.checked_rem(self.regulars.len()) {
            return PlayStream::over_shared(game, &self.regulars[at].1, number as u32 + 1).await;
        }
        let socket = Socket::open(self.server_of(number), player.token(), via == Via::Json).await?;
        PlayStream::over_socket(game, socket).await
    }

    async fn seat(&self) -> Result<Seated> {
        let number = self.seated.replace(self.seated.get() + 1);
        let (Load { kind, via, has_clock, .. }, seats) = (self.load, [2 * number, 2 * number + 1]);
        let players = [self.player(seats[0]).await?, self.player(seats[1]).await?];
        let game =
            Match::seat_with_clock(kind, has_clock.then(blitz), players, number as u64).await?;
        let streams = match via {
            Via::Socket | Via::Json | Via::Play => {
                Streams::Play(try_join_all(seats.map(|it| self.play_stream(&game, it))).await?)
            }
            Via::Calls => Streams::WatchGame(
                try_join_all(game.players.iter().map(|it| game.watch(it))).await?,
            ),
            Via::Unwatched => Streams::WatchGame(Vec::new()),
        };
        Ok(Seated { game, streams })
    }

    async fn keep_playing(&self, mut seated: Seated) -> Result<()> {
        loop {
            self.play(seated).await?;
            if matches!(self.load.length, Length::Games(games) if self.seated.get() >= games) {
                return Ok(());
            }
            seated = self.seat().await?;
        }
    }

    async fn play(&self, Seated { game, streams }: Seated) -> Result<()> {
        self.counted.borrow_mut().insert(game.id.clone(), game.sequence);
        match streams {
            Streams::Play(streams) => self.play_on_streams(game, streams).await,
            Streams::WatchGame(streams) => self.play_by_calls(game, streams).await,
        }
    }

    async fn play_on_streams(&self, mut game: Match, mut streams: Vec<PlayStream>) -> Result<()> {
        while let Some(seat) = game.to_move {
            let (sent, wanted) = (Instant::now(), game.sequence + 1);
            streams[seat].send(play_request::Kind::Move(game.choose_move(seat)?)).await?;
            let opponents = &mut streams[1 - seat];
            while game.sequence < wanted {
                game.follow(&opponents.next_event().await?.ok_or("the stream ended early")?);
            }
            self.count(&game, sent);
            self.bytes.set(self.bytes.get() + std::mem::take(&mut opponents.bytes));
        }
        for stream in &mut streams {
            stream.close().await?;
            self.bytes.update(|bytes| bytes + stream.bytes);
        }
        Ok(())
    }

    async fn play_by_calls(&self, mut game: Match, mut streams: Vec<Replies>) -> Result<()> {
        let mut unread_reply: Option<Replies> = None;
        while let Some(seat) = game.to_move {
            let (sent, wanted) = (Instant::now(), game.sequence + 1);
            let mut reply = game.send_move(seat).await?;
            if let Some(mut earlier) = unread_reply.take() {
                self.read_reply(&mut earlier).await?;
            }
            if let Some(opponents) = streams.get_mut(1 - seat) {
                while game.sequence < wanted {
                    game.follow(
                        &self.read_event(opponents).await?.ok_or("the stream ended early")?,
                    );
                }
                self.count(&game, sent);
            }
            // Where the stream has told whose turn it is, the next move need not wait for the reply.
            if streams.is_empty() || game.needs_replies() || game.to_move.is_none() {
                game.take(self.read_reply(&mut reply).await?);
            } else {
                unread_reply = Some(reply);
            }
            if streams.is_empty() {
                self.count(&game, sent);
            }
        }
        for stream in &mut streams {
            while self.read_event(stream).await?.is_some() {}
        }
        Ok(())
    }

    async fn read_reply(&self, reply: &mut Replies) -> Result<pb::MakeMoveResponse> {
        let message = reply.only().await?;
        self.bytes.update(|bytes| bytes + reply.bytes);
        Ok(message)
    }

    async fn read_event(&self, stream: &mut Replies) -> Result<Option<pb::Event>> {
        let response = stream.next::<pb::WatchGameResponse>().await?;
        self.bytes.set(self.bytes.get() + std::mem::take(&mut stream.bytes));
        Ok(response.and_then(|response| response.event))
    }

    fn count(&self, game: &Match, sent: Instant) {
        self.latencies_ms.borrow_mut().push(millis(sent.elapsed()));
        if let Some(counted) = self.counted.borrow_mut().get_mut(&game.id) {
            *counted = game.sequence;
        }
    }
}

fn cpu(servers: &[Server]) -> Result<Duration> {
    servers.iter().map(Server::cpu).sum()
}

/// As with the peers, the clock starts once the first games are seated, and CPU counts from before.
pub async fn run(servers: &mut [Server], load: Load) -> Result<Report> {
    if (load.via == Via::Play || load.via.is_socket()) && load.kind == Kind::BlueLagoon {
        return Err("Blue Lagoon's moves are chosen from each reply; add --via calls".into());
    }
    if load.via == Via::Json && load.shares_sockets() {
        return Err("shared sockets are binary; add --via socket".into());
    }
    let addresses: Vec<SocketAddr> = servers.iter().map(|server| server.address).collect();
    let cpu_before = cpu(servers)?;
    let pooled = if load.via.is_socket() { POOLED_CONNECTIONS } else { 0 };
    let shared = addresses.iter().cycle().take(load.connections.unwrap_or(pooled));
    let shared = try_join_all(shared.map(|&address| Client::connect(address))).await?;
    let mut regulars = Vec::new();
    for (client, &address) in shared.iter().zip(addresses.iter().cycle()) {
        if load.shares_sockets() {
            let player = client.sign_up().await?;
            let socket = Socket::open(address, player.token(), false).await?;
            regulars.push((player, SharedSocket::new(socket)));
        }
    }
    let run = Run {
        load,
        shared,
        regulars,
        servers: addresses,
        seated: Cell::default(),
        latencies_ms: RefCell::default(),
        bytes: Cell::default(),
        counted: RefCell::default(),
    };
    let first = games::in_parallel(0..load.games, |_| run.seat()).await?;
    let began = Instant::now();
    let playing = try_join_all(first.into_iter().map(|seated| run.keep_playing(seated)));
    match load.length {
        Length::Time(time) => {
            tokio::time::timeout(time, playing).await.unwrap_or(Ok(Vec::new()))?
        }
        Length::Games(_) => playing.await?,
    };
    let (elapsed, cpu) = (began.elapsed(), cpu(servers)? - cpu_before);

    servers[0].crash_and_restart(load.kind.flags())?;
    let client = Client::connect(servers[0].address).await?;
    for (id, counted) in run.counted.take() {
        if games::get(&client, &id).await?.sequence < counted {
            return Err(
                format!("a move that was counted in game {id} is not in the database").into()
            );
        }
    }

    let latencies = run.latencies_ms.take();
    let (moves, mut report) = (latencies.len() as f64, Report::default());
    report.add("moves", moves);
    report.add("moves_per_s", moves / elapsed.as_secs_f64());
    report.add("server_cpu_us_per_move", micros(cpu) / moves);
    report.add("p50_ms", percentile(latencies.clone(), 0.5));
    report.add("p99_ms", percentile(latencies, 0.99));
    report.add("rx_bytes_per_move", run.bytes.get() as f64 / moves);
    Ok(report)
}

/// Health checks in the same pattern: each game's two connections take turns.
pub async fn floor(server: &Server, time: Duration) -> Result<Report> {
    let connect = |_| try_join_all([(); 2].map(|()| Client::connect(server.address)));
    let pairs = try_join_all((0..GAMES_IN_PLAY).map(connect)).await?;
    let (calls, cpu_before, began) = (&Cell::new(0), server.cpu()?, Instant::now());
    let keep_calling = async |pair: &Vec<Client>| -> Result<()> {
        for client in pair.iter().cycle().take_while(|_| began.elapsed() < time) {
            let request = HealthCheckRequest::default();
            client.call::<HealthCheckResponse>("/grpc.health.v1.Health/Check", &request).await?;
            calls.update(|calls| calls + 1);
        }
        Ok(())
    };
    try_join_all(pairs.iter().map(keep_calling)).await?;
    let (calls, mut report) = (f64::from(calls.get()), Report::default());
    report.add("calls_per_s", calls / began.elapsed().as_secs_f64());
    report.add("server_cpu_us_per_call", micros(server.cpu()? - cpu_before) / calls);
    Ok(report)
}
