//! Stands between a server and its PostgreSQL, to delay and record their round trips.

use std::{
    collections::HashMap,
    io,
    sync::{Arc, Mutex},
    time::Duration,
};

use sqlx::postgres::PgConnectOptions;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    task::JoinSet,
};

use super::Database;

/// All that a server sent before it waited for an answer.
#[derive(Clone)]
pub struct Trip {
    /// Whether it was on the first connection, which a server keeps for its commits.
    pub is_writers: bool,
    /// The text of what it runs. Empty if it only prepares a statement.
    pub sql: String,
    bytes: Vec<u8>,
}

impl Trip {
    pub fn holds(&self, part: impl AsRef<[u8]>) -> bool {
        self.bytes.windows(part.as_ref().len()).any(|bytes| bytes == part.as_ref())
    }
}

#[derive(Default)]
struct Traffic {
    trips: Vec<Trip>,
    to_swallow: Option<&'static str>,
}

type Shared = Arc<Mutex<Traffic>>;

/// Dropping it cuts every connection.
pub struct Proxy {
    url: String,
    traffic: Shared,
    _accepting: JoinSet<()>,
}

impl Proxy {
    pub async fn start(database: &Database, delay_millis: u64) -> Self {
        let options: PgConnectOptions = database.url.parse().unwrap();
        let upstream = format!("{}:{}", options.get_host(), options.get_port());
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        let url = database.url_with(&format!("host=127.0.0.1&port={port}&sslmode=disable"));
        let (traffic, mut accepting) = (Shared::default(), JoinSet::new());
        let (recorded, delay) = (traffic.clone(), Duration::from_millis(delay_millis));
        accepting.spawn(async move {
            let mut relays = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                let (upstream, is_first) = (upstream.clone(), relays.is_empty());
                relays.spawn(relay(client, upstream, delay, is_first, recorded.clone()));
            }
        });
        Self { url, traffic, _accepting: accepting }
    }

    pub fn database(&self) -> Database {
        Database::at(&self.url)
    }

    pub fn trips(&self) -> Vec<Trip> {
        self.traffic.lock().unwrap().trips.clone()
    }

    pub fn forget(&self) {
        self.traffic.lock().unwrap().trips.clear();
    }

    /// The next connection that sends these words falls silent, as one that a router has forgotten.
    pub fn swallow(&self, words: &'static str) {
        self.traffic.lock().unwrap().to_swallow = Some(words);
    }
}

async fn relay(
    mut client: TcpStream,
    upstream: String,
    delay: Duration,
    is_writers: bool,
    traffic: Shared,
) -> io::Result<()> {
    let mut database = TcpStream::connect(upstream).await?;
    client.set_nodelay(true).and(database.set_nodelay(true))?;
    let ((from_client, mut to_client), (mut from_database, mut to_database)) =
        (client.split(), database.split());
    let forward = async {
        // A message is a type, a length that counts itself, and a body. The first has no type.
        let (mut from_client, mut kind, mut bytes) = (BufReader::new(from_client), b'p', vec![]);
        let (mut prepared, mut sql) = (HashMap::new(), String::new());
        loop {
            let length = from_client.read_u32().await?;
            bytes.extend(length.to_be_bytes());
            let start = bytes.len();
            (&mut from_client).take(u64::from(length) - 4).read_to_end(&mut bytes).await?;
            let mut texts = bytes[start..].split(|&byte| byte == 0).map(String::from_utf8_lossy);
            let [first, second] = [(); 2].map(|()| texts.next().unwrap_or_default().into_owned());
            match kind {
                b'P' => drop(prepared.insert(first, second)),
                b'B' => sql += &prepared[&second],
                b'Q' => sql += &first,
                _ => {}
            }
            // A password, a query and a sync are answered.
            if b"pQS".contains(&kind) {
                let trip = Trip { is_writers, sql: std::mem::take(&mut sql), bytes: bytes.clone() };
                traffic.lock().unwrap().trips.push(trip.clone());
                if traffic.lock().unwrap().to_swallow.take_if(|it| trip.holds(it)).is_some() {
                    std::future::pending::<()>().await;
                }
                tokio::time::sleep(delay).await;
                to_database.write_all(&std::mem::take(&mut bytes)).await?;
            }
            kind = from_client.read_u8().await?;
            bytes.push(kind);
        }
    };
    tokio::select! {
        ended = forward => ended,
        ended = tokio::io::copy(&mut from_database, &mut to_client) => ended.map(drop),
    }
}
