//! `tidelog serve`.

use std::{io::Write, path::PathBuf, sync::Arc};

use clap::{Args, builder::BoolishValueParser};
use futures_util::StreamExt;
use tokio::net::TcpListener;

use crate::{
    Config, Server, Tls,
    cli::{
        custom_games,
        failure::Failure,
        files::read_secret,
        flags::{database::Database, feed::FeedFlags, jwt::JwtFlags, quotas::QuotaFlags},
        output::{
            logging::{self, LogFormat},
            metrics::Metrics,
        },
        reloading::Scripts,
        signals::{hangups, stop_signal},
    },
    server::{FrontEnd, StaticFiles},
    store::Store,
};

#[derive(Args)]
pub struct Serve {
    /// Where to take gRPC and gRPC-Web calls; port 0 picks a free one
    #[arg(long, env = "TIDELOG_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:50051")]
    listen: String,
    #[command(flatten)]
    database: Database,
    /// A game of your own: a JavaScript or TypeScript file, or a folder of .js and .mjs files;
    /// repeat it for several. SIGHUP loads them again
    #[arg(long, env = "TIDELOG_GAME", value_name = "PATH")]
    game: Vec<PathBuf>,
    /// Also serve the page, on which people play in a browser
    #[arg(long, env = "TIDELOG_WEB", value_parser = BoolishValueParser::new())]
    web: bool,
    /// A folder with your own front-end, to serve from the same origin; no dotfile is served
    #[arg(long = "static", env = "TIDELOG_STATIC", value_name = "DIR")]
    static_folder: Option<PathBuf>,
    /// A PEM file with the certificate chain; with it, calls are taken over TLS only
    #[arg(long, env = "TIDELOG_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// A PEM file with the certificate's private key
    #[arg(long, env = "TIDELOG_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Where to serve Prometheus metrics, at /metrics over plain HTTP
    #[arg(long, env = "TIDELOG_METRICS_LISTEN", value_name = "ADDR")]
    metrics_listen: Option<String>,
    /// How log lines are written; RUST_LOG picks which
    #[arg(long, env = "TIDELOG_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    /// Games to keep in memory
    #[arg(long, env = "TIDELOG_CACHED_GAMES", value_name = "N")]
    #[arg(default_value_t = Config::CACHED_GAMES)]
    cached_games: usize,
    /// The memory that those games may take [default: a quarter of the machine's or container's]
    #[arg(long, env = "TIDELOG_CACHE_MIB", value_name = "MIB")]
    cache_mib: Option<usize>,
    /// How long a game may wait for players before it is aborted; 0s lifts the limit
    #[arg(long, env = "TIDELOG_WAITING_TIMEOUT", value_name = "DURATION")]
    #[arg(default_value_t = Config::WAITING_TIMEOUT.into())]
    waiting_timeout: humantime::Duration,
    /// Let pages from this origin call the server; repeat it for several, or give * for any
    #[arg(long, env = "TIDELOG_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    cors_origin: Vec<String>,
    /// Believe the X-Forwarded-For of proxies at this address or range; repeat it for several
    #[arg(long, env = "TIDELOG_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    trusted_proxy: Vec<String>,
    /// The token of the operator, who may list, spectate and erase everything; 24 characters or more
    #[arg(long, env = "TIDELOG_OPERATOR_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    operator_token: Option<String>,
    /// A file that holds the operator's token
    #[arg(long, env = "TIDELOG_OPERATOR_TOKEN_FILE", value_name = "FILE")]
    #[arg(conflicts_with = "operator_token")]
    operator_token_file: Option<PathBuf>,
    /// The token of your back-end, which may do all that the operator may, and act as any player
    #[arg(long, env = "TIDELOG_BACKEND_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    backend_token: Option<String>,
    /// A file that holds the back-end's token
    #[arg(long, env = "TIDELOG_BACKEND_TOKEN_FILE", value_name = "FILE")]
    #[arg(conflicts_with = "backend_token")]
    backend_token_file: Option<PathBuf>,
    /// Let only the operator and the back-end create players
    #[arg(long, env = "TIDELOG_CLOSED_SIGNUP", value_parser = BoolishValueParser::new())]
    closed_signup: bool,
    #[command(flatten)]
    jwt: JwtFlags,
    #[command(flatten)]
    feed: FeedFlags,
    #[command(flatten)]
    quotas: QuotaFlags,
}

impl Serve {
    pub async fn run(self) -> Result<(), Failure> {
        logging::start(self.log_format);
        let (stop, mut hangups) = (stop_signal()?, hangups()?);
        if self.web && self.static_folder.is_some() {
            return Err(Failure::new("--web and --static would both be served at /; choose one"));
        }
        let mut scripts = Scripts {
            static_files: self.static_files().map_err(Failure::new)?,
            games: custom_games::with_files(&self.game)?,
            paths: self.game,
        };
        scripts.check_private(&scripts.games)?;
        let operator_token = match &self.operator_token_file {
            Some(file) => Some(read_secret(file)?),
            None => self.operator_token,
        };
        let backend_token = self.backend_token_file.as_deref().map(read_secret).transpose()?;
        let tls = self.tls_cert.zip(self.tls_key);
        let tls = tls.map(|(chain, key)| Tls::from_pem_files(chain, key)).transpose()?;
        let defaults = Config::new(self.database.database);
        let (folder, scheme) = (
            scripts.static_files.clone().map(FrontEnd::Folder),
            if tls.is_some() { "https" } else { "http" },
        );
        let config = Config {
            tls,
            games: scripts.games.clone(),
            front_end: folder.or(self.web.then_some(FrontEnd::Page)),
            cached_games: self.cached_games,
            cache_bytes: self
                .cache_mib
                .map_or(defaults.cache_bytes, |mib| mib.saturating_mul(1 << 20)),
            waiting_timeout: self.waiting_timeout.into(),
            cors_origins: self.cors_origin,
            trusted_proxies: self.trusted_proxy,
            operator_token,
            backend_token: backend_token.or(self.backend_token),
            closed_signup: self.closed_signup,
            jwts: self.jwt.read()?,
            quotas: self.quotas.into(),
            feed_retention: self.feed.feed_retention.into(),
            webhook: self.feed.webhook()?,
            ..defaults
        };
        // Bind first, so that a busy port leaves the database untouched.
        let listener = listen(&self.listen).await?;
        let metrics = match &self.metrics_listen {
            Some(address) => Some(Metrics::start(listen(address).await?)?),
            None => None,
        };
        // Each connection is an open file, and the usual soft limit is 1,024 of them.
        if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
            tracing::warn!(%error, "cannot raise the limit on open files");
        }
        let server = Server::open(config).await?;
        if let Some(metrics) = metrics {
            metrics.serve(server.gauges());
        }
        // A closed standard output is no reason not to serve.
        let _ = writeln!(std::io::stdout(), "listening on {}", listener.local_addr()?);
        if self.web {
            tracing::info!("play at {scheme}://{}/", listener.local_addr()?);
        }
        let runtime = server.runtime();
        tokio::spawn(async move {
            while hangups.next().await.is_some() {
                scripts.reload(&runtime).await;
            }
        });
        server.serve(listener, stop).await?;
        tracing::info!("stopped");
        Ok(())
    }

    fn static_files(&self) -> Result<Option<Arc<StaticFiles>>, String> {
        let Some(folder) = &self.static_folder else { return Ok(None) };
        let public = StaticFiles::new(folder)?;
        if let Some(database) = Store::file_of(&self.database.database) {
            public.check_lacks("the database", &database)?;
        }
        let own = [&self.tls_key, &self.operator_token_file, &self.backend_token_file];
        let secrets =
            own.into_iter().chain(self.jwt.secret_files()).chain([&self.feed.webhook_secret_file]);
        secrets.flatten().try_for_each(|file| public.check_lacks("a secret", file))?;
        Ok(Some(public.into()))
    }
}

async fn listen(address: &str) -> Result<TcpListener, Failure> {
    let listener = TcpListener::bind(address).await;
    listener.map_err(|error| Failure::new(format!("cannot listen on {address}: {error}")))
}
