//! Connects a command to a server or a database, and picks the player that it calls as.

use std::{env, fs, net::IpAddr, path::PathBuf, time::Duration};

use clap::Args;
use sha2::{Digest, Sha256};

use super::{
    client::{CallError, Client, Players, fresh_id},
    keyring::{Key, Keyring},
    remote::Remote,
};
use crate::{
    Config, Quotas, Server,
    api::{self as pb, ErrorReason, seat::Occupant},
    cli::{
        custom_games::{self, compiled_in},
        failure::Failure,
        flags::{database::Database, presets::Preset},
    },
    custom::CustomGame,
    matches::{PlayerId, Refusal, profile::check_name},
    server::Access,
    store::Store,
};

#[derive(Args)]
#[command(next_help_heading = "Where and as whom")]
pub struct ConnectionFlags {
    #[command(flatten)]
    remote: Remote,
    #[command(flatten)]
    database: Database,
    /// A player's token or JWT, in place of the remembered one
    #[arg(long, env = "TIDELOG_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    token: Option<String>,
    /// Which remembered player to be; a new name is a new player [default: the latest sign-in, or else the first one]
    #[arg(long, env = "TIDELOG_NAME")]
    name: Option<String>,
    /// Where players' tokens are remembered [default: ~/.local/state/tidelog]
    #[arg(long, env = "TIDELOG_STATE_DIR", value_name = "FOLDER")]
    state_dir: Option<PathBuf>,
    /// The scripts that an open database is served with.
    #[arg(skip)]
    pub scripts: Vec<CustomGame>,
}

/// A running server, or a database that is open in this process.
pub struct Connection<'a> {
    flags: &'a ConnectionFlags,
    /// Calls when no player is known: as the operator of an open database, or with no token.
    default_client: Client,
    keyring: Keyring,
}

/// Whether a database that is open in this process fires deadlines and plays bots, in all its games.
#[derive(Clone, Copy, PartialEq)]
enum Timers {
    Run,
    Stopped,
}

/// A client, and the player that it calls as.
pub struct Caller {
    pub client: Client,
    pub player_id: Option<String>,
}

impl Caller {
    pub fn seats_in(&self, game: &pb::Game) -> Vec<u32> {
        self.player_id.as_deref().map_or_else(Vec::new, |id| seats_of(id, game))
    }
}

fn seats_of(player_id: &str, game: &pb::Game) -> Vec<u32> {
    let own = Some(Occupant::PlayerId(player_id.into()));
    let seats = (0..).zip(&game.seats).filter(|(_, seat)| seat.occupant == own && !game.imported);
    seats.map(|(number, _)| number).collect()
}

impl ConnectionFlags {
    /// Runs `work` on `--server`, or else on the database, which must exist.
    pub async fn connect(
        &self,
        access: Access,
        work: impl AsyncFnOnce(&Connection) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.open_existing(access, Timers::Run, work).await
    }

    /// The same, but on a database it changes only the games that `work` touches.
    pub async fn connect_without_timers(
        &self,
        access: Access,
        work: impl AsyncFnOnce(&Connection) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.open_existing(access, Timers::Stopped, work).await
    }

    /// The same, for work that only the operator may do. `deed` names it to anyone else.
    pub async fn operate(
        &self,
        access: Access,
        deed: &str,
        work: impl AsyncFnOnce(&Client) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let work = async |it: &Connection<'_>| work(&it.operator(deed).await?).await;
        self.connect_without_timers(access, work).await
    }

    async fn open_existing(
        &self,
        access: Access,
        timers: Timers,
        work: impl AsyncFnOnce(&Connection) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if access == Access::ReadWrite
            && let Some(absence) = self.absence().await
        {
            return Err(absence);
        }
        self.open(access, timers, work).await
    }

    /// Like [`Self::connect`], but creates a missing database. It first tries the request with
    /// `rehearse`, so that a command that is refused leaves no empty database behind.
    pub async fn connect_or_create(
        &self,
        rehearse: impl FnOnce(&PlayerId) -> Result<(), Refusal>,
        work: impl AsyncFnOnce(&Connection) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let Some(absence) = self.absence().await {
            // No token is valid in a new database.
            if self.token.is_some() {
                return Err(absence);
            }
            check_name("name", &self.new_name())?;
            rehearse(&PlayerId::draw())?;
        }
        self.open(Access::ReadWrite, Timers::Run, work).await
    }

    pub fn custom_games(&self) -> Vec<CustomGame> {
        [compiled_in(), &self.scripts].concat()
    }

    pub fn has_server(&self) -> bool {
        self.remote.server.is_some()
    }

    /// The game of this name, or the script in this file, with which a database is then served.
    pub fn load_game(&mut self, choice: &str) -> Result<Preset, Failure> {
        if custom_games::is_path(choice) {
            let script = custom_games::one(choice)?;
            let preset = Preset::custom(script.name());
            self.scripts.push(script);
            return Ok(preset);
        }
        if self.has_server() {
            return Ok(Preset::named_or_custom(choice));
        }
        Preset::named(choice).ok_or_else(|| {
            Failure::new(format!("{choice} is not built in; name its script's file, or a --server"))
        })
    }

    /// The complaint, if the command is to open a database that is not there.
    async fn absence(&self) -> Option<Failure> {
        if self.remote.server.is_some() {
            return None;
        }
        let absence = Store::absence(&self.database.database).await?;
        Some(Failure::new(format!("{absence}; check --database, or pass --server")))
    }

    /// The name under which a new player signs up.
    fn new_name(&self) -> String {
        let login = |variable| env::var(variable).ok().filter(|it| check_name("name", it).is_ok());
        let name = self.name.clone().or_else(|| login("USER")).or_else(|| login("USERNAME"));
        name.unwrap_or_else(|| "Player".into())
    }

    async fn open(
        &self,
        access: Access,
        timers: Timers,
        work: impl AsyncFnOnce(&Connection) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let keyring = Keyring::in_folder(self.state_dir.clone());
        if let Some(url) = &self.remote.server {
            let default_client = Client::new(self.remote.connect(url).await?);
            return work(&Connection { flags: self, default_client, keyring }).await;
        }
        let operator_token = fresh_id();
        let config = Config {
            operator_token: Some(operator_token.clone()),
            quotas: Quotas::NONE,
            // A command that goes through all games needs none of them twice.
            cached_games: 1000,
            has_one_caller: true,
            games: self.custom_games(),
            runs_timers: timers == Timers::Run,
            // Only `serve` knows how long the feed is to be kept, and how long a game may wait.
            feed_retention: Duration::MAX,
            waiting_timeout: Duration::MAX,
            ..Config::new(&self.database.database)
        };
        let server = Server::open_with(config, access).await.map_err(|error| {
            let advice = "; if that is a server, pass --server with its address";
            Failure::new(format!("{error}{}", if error.is_in_use() { advice } else { "" }))
        })?;
        let default_client = Client::new(server.routes()).with_token(&operator_token)?;
        let outcome = work(&Connection { flags: self, default_client, keyring }).await;
        server.close().await;
        outcome
    }

    /// The flags with which a friend reaches the same server.
    pub fn for_friends(&self) -> Option<String> {
        self.remote.server.as_ref().map(|url| format!(" --server {}", quoted(url)))
    }

    /// The flags that connect again as the same player, with a placeholder for each secret.
    pub fn to_return(&self) -> String {
        let database = Some(self.database.database.as_str())
            .filter(|&database| self.remote.server.is_none() && database != Database::DEFAULT)
            .map(|database| if database.contains("://") { "URL" } else { database });
        let flags = [
            ("server", self.remote.server.as_deref()),
            ("ca-cert", self.remote.ca_cert.as_ref().and_then(|file| file.to_str())),
            ("database", database),
            ("token", self.token.as_ref().map(|_| "TOKEN")),
            ("name", self.name.as_deref()),
            ("state-dir", self.state_dir.as_ref().and_then(|folder| folder.to_str())),
        ];
        let spell = |(flag, value): (&str, Option<&str>)| match value? {
            value if value.starts_with('-') => Some(format!(" --{flag}={}", quoted(value))),
            value => Some(format!(" --{flag} {}", quoted(value))),
        };
        flags.into_iter().filter_map(spell).collect()
    }

    /// Names the server or database in the keyring. It is a hash, since a URL may hold a password.
    fn fingerprint(&self) -> String {
        let address = self.remote.server.as_ref().unwrap_or(&self.database.database);
        let file = fs::canonicalize(address).ok().filter(|_| self.remote.server.is_none());
        let address = file.map_or_else(|| address.clone(), |file| file.display().to_string());
        hex::encode(Sha256::digest(address))
    }

    /// Whether calls stay on this machine.
    fn is_local(&self) -> bool {
        let Some(url) = &self.remote.server else { return true };
        let url = url.parse::<http::Uri>().unwrap_or_default();
        let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }
}

/// Quotes the text, if need be, so that a shell reads it as one word.
pub fn quoted(text: &str) -> String {
    if text.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c)) {
        return text.into();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}

impl Connection<'_> {
    /// Whoever can open the database may see all that its operator may.
    pub fn is_operator(&self) -> bool {
        self.flags.remote.server.is_none() && self.flags.token.is_none()
    }

    /// The client that sees the most games: the operator of an open database, or else the player.
    pub async fn widest_view(&self) -> Result<Client, Failure> {
        if self.is_operator() {
            return Ok(self.default_client.clone());
        }
        Ok(self.caller(None).await?.client)
    }

    /// Calls as the operator or the back-end. Anyone else is told that they may not do the `deed`.
    pub async fn operator(&self, deed: &str) -> Result<Client, Failure> {
        let client = self.widest_view().await?;
        match client.players(Players::get_player, pb::GetPlayerRequest::default()).await {
            // The operator is no player.
            Err(error) if error.is(ErrorReason::NotAllowed) => Ok(client),
            Err(error) if !error.is(ErrorReason::InvalidToken) => Err(error.into()),
            _ => Err(Failure::new(format!(
                "only the operator may {deed}; pass the operator's --token"
            ))),
        }
    }

    /// The holder of `--token`, or a remembered player, or else a spectator. Of several
    /// remembered players, one who sits in the game comes first.
    pub async fn caller(&self, game_id: Option<&str>) -> Result<Caller, Failure> {
        if let Some(token) = &self.flags.token {
            return self.holder_of(token).await?.ok_or_else(|| {
                Failure::new("the token is not valid here; check --token or TIDELOG_TOKEN")
            });
        }
        let (here, mut keys) = (self.flags.fingerprint(), self.keyring.read()?);
        let game = match game_id.filter(|_| !keys.is_empty()) {
            Some(id) => self.default_client.game(id, 0, None).await.unwrap_or_default(),
            None => pb::Game::default(),
        };
        let sits = |key: &Key| !seats_of(&key.player_id, &game).is_empty();
        // A local game may be begun with --database and resumed with --server, or the reverse, so
        // the token of a local player who sits in it is tried under either address.
        // No other token ever goes to a server or database that did not issue it.
        let follows = |key: &Key| key.is_local && self.flags.is_local() && sits(key);
        keys.retain(|key| key.issuer == here || follows(key));
        keys.retain(|key| self.flags.name.as_ref().is_none_or(|name| *name == key.name));
        keys.sort_by_key(|key| (!sits(key), key.issuer != here));
        for key in keys {
            // The token is invalid if its database was deleted and made again.
            let Some(caller) = self.holder_of(&key.token).await? else { continue };
            if key.issuer != here {
                // A failure is harmless: next time, the key is found by its seat in the game again.
                let _ = self.keyring.add(&Key { issuer: here, ..key });
            }
            return Ok(caller);
        }
        Ok(Caller { client: self.default_client.clone(), player_id: None })
    }

    /// A game, and who the user is in it.
    pub async fn find(&self, game_id: &str) -> Result<(Caller, pb::Game), Failure> {
        let mut caller = self.caller(Some(game_id)).await?;
        let mut found = caller.client.game(game_id, 0, None).await;
        let is_missing = |error: &CallError| error.is(ErrorReason::GameNotFound);
        if found.as_ref().is_err_and(is_missing) && self.is_operator() {
            // It may be other players' private game, which the operator can see.
            caller = Caller { client: self.default_client.clone(), player_id: None };
            found = caller.client.game(game_id, 0, None).await;
        }
        match found {
            Err(error) if is_missing(&error) => Err(Failure::new(format!(
                "there is no game {game_id} here; `tidelog games` lists the ids"
            ))),
            found => Ok((caller, found?)),
        }
    }

    /// `None` if the token is not valid.
    async fn holder_of(&self, token: &str) -> Result<Option<Caller>, Failure> {
        let client = self.default_client.with_token(token)?;
        let reply = client.players(Players::get_player, pb::GetPlayerRequest::default()).await;
        let player_id = match reply {
            Ok(reply) => reply.player.map(|player| player.id),
            // The operator is no player.
            Err(error) if error.is(ErrorReason::NotAllowed) => None,
            Err(error) if error.is(ErrorReason::InvalidToken) => return Ok(None),
            Err(error) => return Err(error.into()),
        };
        Ok(Some(Caller { client, player_id }))
    }

    /// Creates a player for a caller who has none, and stores the token in the keyring.
    pub async fn sign_up(&self, caller: Caller) -> Result<Caller, Failure> {
        if caller.player_id.is_some() || self.flags.token.is_some() {
            return Ok(caller);
        }
        let name = self.flags.new_name();
        let request = pb::CreatePlayerRequest { name: name.clone(), ..Default::default() };
        let reply = caller.client.players(Players::create_player, request).await;
        let reply = reply.map_err(|error| match error.reason {
            Some(ErrorReason::NotAllowed) => Failure::new(format!("{error}; pass a --token")),
            _ => error.into(),
        })?;
        let key = Key {
            issuer: self.flags.fingerprint(),
            is_local: self.flags.is_local(),
            name,
            player_id: reply.player.unwrap_or_default().id,
            token: reply.token,
            signed_in: false,
        };
        self.keyring.add(&key)?;
        let client = caller.client.with_token(&key.token)?;
        Ok(Caller { client, player_id: Some(key.player_id) })
    }

    /// Exchanges a sign-in code for a token, and stores that in the keyring.
    pub async fn sign_in(&self, code: String) -> Result<pb::Player, Failure> {
        let request = pb::SignInRequest { code };
        let reply = self.default_client.players(Players::sign_in, request).await?;
        let player = reply.player.unwrap_or_default();
        self.keyring.add(&Key {
            issuer: self.flags.fingerprint(),
            is_local: self.flags.is_local(),
            name: self.flags.name.clone().unwrap_or_else(|| player.name.clone()),
            player_id: player.id.clone(),
            token: reply.token,
            signed_in: true,
        })?;
        Ok(player)
    }
}
