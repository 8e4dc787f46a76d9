//! The real server, inside the test's process, with a clock that the test moves.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use tidelog::{Config, Quotas, Server};
use tokio::{net::TcpListener, sync::oneshot, task::JoinHandle};

use super::{Client, Database, Matchup, example_games, patiently};
use crate::proto::Settings;

const OPERATOR_TOKEN: &str = "the-operator-of-the-test-server";
const BACKEND_TOKEN: &str = "the-back-end-of-the-test-server";

/// Stands still until it is moved.
pub struct TestClock(Mutex<SystemTime>);

impl TestClock {
    pub fn advance(&self, seconds: u64) {
        *self.0.lock().unwrap() += Duration::from_secs(seconds);
    }

    pub fn step_back(&self, seconds: u64) {
        *self.0.lock().unwrap() -= Duration::from_secs(seconds);
    }

    /// The time so many seconds from now, as the API writes it.
    pub fn after(&self, seconds: u64) -> Option<prost_types::Timestamp> {
        Some((*self.0.lock().unwrap() + Duration::from_secs(seconds)).into())
    }
}

impl tidelog::Clock for TestClock {
    fn now(&self) -> SystemTime {
        *self.0.lock().unwrap()
    }
}

pub struct Service {
    /// A caller with no token.
    pub anyone: Client,
    pub operator: Client,
    pub backend: Client,
    pub clock: Arc<TestClock>,
    pub database: Database,
    /// `HOST:PORT`, which changes with each restart.
    pub address: String,
    configure: Box<dyn Fn(&mut Config) + Send + Sync>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Service {
    /// With an operator and a back-end, and without quotas.
    pub async fn start() -> Self {
        Self::start_with(|_| ()).await
    }

    pub async fn start_with(configure: impl Fn(&mut Config) + Send + Sync + 'static) -> Self {
        Self::start_on(Database::new().await, configure).await
    }

    pub async fn start_on(
        database: Database,
        configure: impl Fn(&mut Config) + Send + Sync + 'static,
    ) -> Self {
        let address = "127.0.0.1:0".to_owned();
        let anyone = Client::new(&address);
        let start = SystemTime::UNIX_EPOCH + Duration::from_secs(1_800_000_000);
        let mut service = Self {
            operator: anyone.with_token(OPERATOR_TOKEN),
            backend: anyone.with_token(BACKEND_TOKEN),
            anyone,
            clock: Arc::new(TestClock(Mutex::new(start))),
            database,
            address,
            configure: Box::new(configure),
            running: None,
        };
        service.resume().await;
        service
    }

    /// With a clock that stands in 2017, for commands that go by the real one.
    pub async fn in_the_past() -> Self {
        let past = SystemTime::UNIX_EPOCH + Duration::from_secs(1_500_000_000);
        Self::start_with(move |config| config.clock = Arc::new(TestClock(Mutex::new(past)))).await
    }

    /// With this script in place of the example games.
    pub async fn with_script(text: &str) -> Self {
        let game = super::script(text);
        Self::start_with(move |config| config.games = vec![game.clone()]).await
    }

    pub async fn restart_with(&mut self, configure: impl Fn(&mut Config) + Send + Sync + 'static) {
        self.configure = Box::new(configure);
        self.restart().await;
    }

    /// Drains the server and waits until it has let go of the database.
    pub async fn stop(&mut self) {
        let (stop, serving) = self.running.take().expect("the server runs");
        drop(stop);
        patiently("the server's end", serving).await.unwrap();
    }

    /// Starts a new server on the same database. Existing clients follow it.
    pub async fn resume(&mut self) {
        let mut config = Config::new(&self.database.url);
        config.clock = self.clock.clone();
        config.operator_token = Some(OPERATOR_TOKEN.into());
        config.backend_token = Some(BACKEND_TOKEN.into());
        config.quotas = Quotas::NONE;
        config.games = example_games();
        (self.configure)(&mut config);
        let server = Server::open(config).await.unwrap();

        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        self.address = listener.local_addr().unwrap().to_string();
        self.anyone.redirect(&self.address);
        let (stop, stopped) = oneshot::channel();
        let stopped = async move { stopped.await.unwrap_or_default() };
        let serving = tokio::spawn(async move { server.serve(listener, stopped).await.unwrap() });
        self.running = Some((stop, serving));
    }

    pub async fn restart(&mut self) {
        self.stop().await;
        self.resume().await;
    }

    /// New players, named Ada, Ben, Cleo and so on.
    pub async fn players<const N: usize>(&self) -> [Client; N] {
        self.crowd(N).await.try_into().unwrap()
    }

    pub async fn crowd(&self, size: usize) -> Vec<Client> {
        let mut players = Vec::new();
        for name in ["Ada", "Ben", "Cleo", "Dev", "Eli"].into_iter().cycle().take(size) {
            players.push(self.anyone.sign_up(name).await);
        }
        players
    }

    /// A started game, with a new player in each of its seats.
    pub async fn matchup<const N: usize>(&self, settings: Settings) -> (Matchup, [Client; N]) {
        let players = self.players().await;
        (Matchup::start(settings, &players).await, players)
    }

    /// The same, for a test that goes by what a bot chooses or by what is drawn.
    pub async fn seeded_matchup<const N: usize>(
        &self,
        settings: Settings,
        seed: u64,
    ) -> (Matchup, [Client; N]) {
        let players = self.players().await;
        (Matchup::seeded(settings, &players, Some(seed)).await, players)
    }
}
