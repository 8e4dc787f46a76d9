//! Finds the host to connect to, among those that a PostgreSQL URL names.

use std::{
    io,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection as _, PgConnection, postgres::PgConnectOptions,
};

/// Names an advisory lock on the schema. Each connection of a server shares it, and `copy` holds it
/// alone. The number spells "tide".
pub const SERVERS_LOCK: &str = "(x'74696465'::int, hashtext(current_schema()))";

/// What to do about a certificate that rustls refuses with these words.
const REMEDIES: [(&str, &str); 5] = [
    (
        "UnsupportedCertVersion",
        "the database's certificate is of X.509 version 1; issue it again with an extension, such \
         as `-addext subjectAltName=DNS:HOST`, which makes it version 3",
    ),
    (
        "CaUsedAsEndEntity",
        "the database's certificate is an authority's, as a self-signed one is by default; make it \
         again with `-addext basicConstraints=critical,CA:FALSE -addext subjectAltName=DNS:HOST`",
    ),
    (
        "HandshakeFailure",
        "the database's key or cipher is not supported; use an RSA, P-256, P-384 or Ed25519 key, \
         and TLS 1.2 or later",
    ),
    ("UnknownIssuer", "name the certificate of its authority with sslrootcert=FILE"),
    (
        "not valid for name",
        "the host's name is checked under every sslmode that checks the certificate; connect with \
         host=NAME&hostaddr=ADDRESS, or issue it again with `-addext subjectAltName=DNS:HOST`",
    ),
];

pub struct Hosts {
    /// At least one.
    all: Vec<PgConnectOptions>,
    /// Whether a host that takes no writes is passed over.
    wants_primary: bool,
    /// Whether each connection shares the [`SERVERS_LOCK`].
    pub is_for_server: bool,
    /// For each host.
    timeout: Duration,
    /// The host to try first. It moves on as soon as one fails, since the caller may give up.
    current: AtomicUsize,
}

impl Hosts {
    pub fn new(all: Vec<PgConnectOptions>, wants_primary: bool, timeout: Duration) -> Self {
        Self { all, wants_primary, is_for_server: false, timeout, current: AtomicUsize::new(0) }
    }

    /// A URL with nothing secret in it.
    pub fn name(&self) -> String {
        let address = |host: &PgConnectOptions| format!("{}:{}", host.get_host(), host.get_port());
        let addresses = Vec::from_iter(self.all.iter().map(address)).join(",");
        format!("postgres://{addresses}/{}", self.current().get_database().unwrap_or_default())
    }

    /// The host that answered last, unless it has failed since.
    pub fn current(&self) -> &PgConnectOptions {
        &self.all[self.current.load(Relaxed)]
    }

    pub async fn connect(&self) -> Result<PgConnection, sqlx::Error> {
        let (first, mut failures) = (self.current.load(Relaxed), Vec::new());
        for at in (first..self.all.len()).chain(0..first) {
            let host = &self.all[at];
            let connected = tokio::time::timeout(self.timeout, self.connect_to(host)).await;
            match connected.unwrap_or_else(|_| Err(failure("it does not answer".into()))) {
                Ok(connection) => {
                    self.current.store(at, Relaxed);
                    return Ok(connection);
                }
                Err(error) if self.all.len() == 1 => return Err(error),
                Err(error) => {
                    let next = (at + 1) % self.all.len();
                    let _ = self.current.compare_exchange(at, next, Relaxed, Relaxed);
                    failures.push(format!("{}:{}: {error}", host.get_host(), host.get_port()));
                }
            }
        }
        Err(failure(failures.join("; ")))
    }

    async fn connect_to(&self, host: &PgConnectOptions) -> Result<PgConnection, sqlx::Error> {
        let mut connection = host.connect().await.map_err(with_remedy)?;
        // The last column keeps parameters out of PostgreSQL's log, where it has that setting.
        let greeting = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT $1 AND current_setting('transaction_read_only')::bool, \
                    CASE WHEN $2 THEN pg_try_advisory_lock_shared{SERVERS_LOCK} END IS FALSE, \
                    (SELECT set_config(name, '0', false) FROM pg_settings \
                     WHERE name = 'log_parameter_max_length_on_error')"
        )));
        let greeting = greeting.bind(self.wants_primary).bind(self.is_for_server);
        let problem = match greeting.fetch_one(&mut connection).await? {
            (true, _) => "it is read-only",
            (_, true) => "it is the target of a `tidelog copy` that has not finished",
            (false, false) => return Ok(connection),
        };
        connection.close().await?;
        Err(failure(problem.into()))
    }
}

fn with_remedy(error: sqlx::Error) -> sqlx::Error {
    let sqlx::Error::Io(cause) = &error else { return error };
    let remedy = REMEDIES.iter().find(|(words, _)| cause.to_string().contains(words));
    remedy.map(|(_, remedy)| failure(format!("{cause}: {remedy}"))).unwrap_or(error)
}

fn failure(cause: String) -> sqlx::Error {
    io::Error::other(cause).into()
}
