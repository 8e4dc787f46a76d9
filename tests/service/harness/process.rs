//! The built `tidelog` binary, for what only a process can show: signals, exit codes and logs.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    time::Duration,
};

use tempfile::NamedTempFile;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::{Client, Database, EXAMPLE_GAMES, patiently};

/// The binary, free of any settings in the environment that the tests run in.
pub fn tidelog() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tidelog"));
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("TIDELOG_") {
            command.env_remove(name);
        }
    }
    command.env_remove("RUST_LOG").stdin(Stdio::null());
    command
}

/// `tidelog serve` on a free port, with the example scripts and without quotas.
pub fn serve(database: &Database) -> Command {
    let mut command = tidelog();
    command.args(["serve", "--listen", "127.0.0.1:0", "--no-quotas", "--database", &database.url]);
    command.args(["--game", EXAMPLE_GAMES]);
    command
}

pub fn verify(database: &Database) -> Command {
    let mut command = tidelog();
    command.args(["verify", "--database", &database.url]);
    command
}

/// A running command, killed when dropped.
pub struct Process {
    child: Child,
    stderr: NamedTempFile,
}

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let stderr = NamedTempFile::new().unwrap();
        let child = command.stdout(Stdio::piped()).stderr(stderr.reopen().unwrap()).spawn();
        Self { child: child.unwrap(), stderr }
    }

    /// Starts a server, and returns it with a caller that has no token.
    pub async fn serving(command: &mut Command) -> (Self, Client) {
        let mut server = Self::spawn(command);
        let anyone = Client::new(&server.address().await);
        (server, anyone)
    }

    /// Waits for `listening on HOST:PORT`, which a server prints once.
    pub async fn address(&mut self) -> String {
        let stdout = self.child.stdout.take().expect("the address is read once");
        let reading = tokio::task::spawn_blocking(|| BufReader::new(stdout).lines().next());
        let line = patiently("the server's first line", reading).await.unwrap();
        let line = line.unwrap_or_else(|| panic!("the server ended: {}", self.stderr())).unwrap();
        line.strip_prefix("listening on ").unwrap_or_else(|| panic!("it printed {line:?}")).into()
    }

    /// The whole answer of a server with `--metrics-listen`, headers included.
    pub async fn metrics(&self) -> String {
        let log = self.stderr();
        let (address, _) = log.split_once("metrics at http://").unwrap().1.split_once('/').unwrap();
        let (mut socket, mut page) = (TcpStream::connect(address).await.unwrap(), String::new());
        socket.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").await.unwrap();
        patiently("the metrics", socket.read_to_string(&mut page)).await.unwrap();
        page
    }

    /// Sends a signal by name, such as `TERM`.
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Whether each of its threads is stopped. Only Linux says, and elsewhere this is always true.
    #[cfg(unix)]
    pub fn is_stopped(&self) -> bool {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).into_iter().flatten();
        let mut states =
            threads.flatten().flat_map(|it| fs::read_to_string(it.path().join("status")));
        states.all(|status| status.contains("State:\tT"))
    }

    /// Makes every write beyond this offset in a file fail, as on a full disk.
    #[cfg(target_os = "linux")]
    pub fn limit_file_size(&self, bytes: u64) {
        let limits = Some((bytes, rlimit::INFINITY));
        rlimit::prlimit(self.child.id() as i32, rlimit::Resource::FSIZE, limits, None).unwrap();
    }

    /// The most memory that it has had in RAM.
    #[cfg(target_os = "linux")]
    pub fn peak_mib(&self) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let kib = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        kib.parse::<usize>().unwrap() >> 10
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    pub async fn exit(&mut self) -> ExitStatus {
        let polling = async {
            loop {
                match self.child.try_wait().unwrap() {
                    Some(status) => return status,
                    None => tokio::time::sleep(Duration::from_millis(5)).await,
                }
            }
        };
        patiently("the process's exit", polling).await
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.stderr.path()).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
