//! A PostgreSQL for one test alone, which may therefore stop it.

use std::{
    fs,
    net::TcpListener,
    os::unix::{
        fs::{MetadataExt, PermissionsExt, chown},
        process::CommandExt,
    },
    path::PathBuf,
    process::Command,
};

use tempfile::TempDir;

use super::{Certificates, Database, succeeds};

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    home: TempDir,
    port: u16,
}

impl Postgres {
    pub const PASSWORD: &str = "open-sesame";

    /// With `tls`, it takes no other connections.
    pub async fn start(tls: Option<&Certificates>) -> Self {
        // Below the ports that the system hands out, so that it is still free at a restart.
        let mut ports = (0..100).map(|_| rand::random_range(20_000..30_000));
        let port = ports.find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap();
        let postgres = Self { home: TempDir::new().unwrap(), port };
        if postgres.home.path().metadata().unwrap().uid() == 0 {
            chown(&postgres.home, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let password = postgres.write("password", Self::PASSWORD.as_bytes());
        let mut initdb = postgres.command("initdb");
        initdb.args(["--username=tidelog", "--encoding=UTF8", "--no-locale", "--no-sync"]);
        succeeds(initdb.arg("--pwfile").arg(password)).await;

        let mut settings = format!(
            "port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = off\n"
        );
        if let Some(tls) = tls {
            postgres.write("data/server.crt", &fs::read(&tls.chain).unwrap());
            postgres.write("data/server.key", &fs::read(&tls.key).unwrap());
            settings += "ssl = on\n";
        }
        postgres.write("data/postgresql.auto.conf", settings.as_bytes());
        let kind = if tls.is_some() { "hostssl" } else { "host" };
        let access = format!("{kind} all all 127.0.0.1/32 scram-sha-256\n");
        postgres.write("data/pg_hba.conf", access.as_bytes());
        postgres.resume().await;
        postgres
    }

    pub fn database(&self) -> Database {
        let (password, port) = (Self::PASSWORD, self.port);
        Database::at(format!("postgres://tidelog:{password}@127.0.0.1:{port}/postgres"))
    }

    /// Ends it at once, so that it has to recover.
    pub async fn crash(&self) {
        succeeds(&mut self.stopping()).await;
    }

    pub async fn resume(&self) {
        succeeds(self.command("pg_ctl").args(["start", "--wait", "--log=log"])).await;
    }

    /// Keeps its files as they are, as a standby that falls behind does.
    pub async fn back_up(&self) {
        self.crash().await;
        succeeds(self.command("cp").args(["-pR", "data", "backup"])).await;
        self.resume().await;
    }

    /// Goes back to the backup.
    pub async fn restore(&self) {
        self.crash().await;
        let path = |name| self.home.path().join(name);
        fs::remove_dir_all(path("data")).unwrap();
        fs::rename(path("backup"), path("data")).unwrap();
        self.resume().await;
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    fn stopping(&self) -> Command {
        let mut command = self.command("pg_ctl");
        command.args(["stop", "--mode=immediate"]);
        command
    }

    fn command(&self, program: &str) -> Command {
        let (mut command, owner) = (Command::new(program), self.home.path().metadata().unwrap());
        command.current_dir(&self.home).env("PGDATA", self.home.path().join("data"));
        command.uid(owner.uid()).gid(owner.gid());
        command
    }

    fn write(&self, name: &str, contents: &[u8]) -> PathBuf {
        let path = self.home.path().join(name);
        fs::write(&path, contents).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        chown(&path, Some(self.home.path().metadata().unwrap().uid()), None).unwrap();
        path
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.stopping().output();
    }
}
