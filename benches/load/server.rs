//! The server under test, and what the kernel knows of it.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
    time::Duration,
};

use tempfile::TempDir;

use crate::Result;

/// Killed when dropped.
pub struct Server {
    pub address: SocketAddr,
    pub database: String,
    process: Child,
    folder: Option<TempDir>,
    cap_mib: Option<u64>,
}

/// Beside the build, since the system's temporary folder may be in memory, where fsync is free.
pub fn folder() -> Result<TempDir> {
    Ok(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?)
}

/// `TIDELOG_BIN` names another build, to compare two releases under one load.
pub fn tidelog() -> Command {
    Command::new(env::var_os("TIDELOG_BIN").unwrap_or(env!("CARGO_BIN_EXE_tidelog").into()))
}

impl Server {
    /// On a new SQLite file.
    pub fn fresh(flags: &[&str]) -> Result<Self> {
        Self::start_fresh(flags, None)
    }

    /// With a cap on memory that the server sees as it starts, also after a restart.
    pub fn fresh_capped(flags: &[&str], cap_mib: u64) -> Result<Self> {
        Self::start_fresh(flags, Some(cap_mib))
    }

    fn start_fresh(flags: &[&str], cap_mib: Option<u64>) -> Result<Self> {
        let folder = folder()?;
        let database = folder.path().join("bench.db");
        let mut server = Self::start(&database.to_string_lossy(), flags, cap_mib)?;
        server.folder = Some(folder);
        Ok(server)
    }

    pub fn on(database: &str, flags: &[&str]) -> Result<Self> {
        Self::start(database, flags, None)
    }

    fn start(database: &str, flags: &[&str], cap_mib: Option<u64>) -> Result<Self> {
        let mut command = tidelog();
        if let Some(mib) = cap_mib {
            let capped = format!("ulimit -d {} && exec \"$0\" \"$@\"", mib << 10);
            command = Command::new("sh");
            command.args(["-c", &capped]).arg(tidelog().get_program());
        }
        let mut process = command
            .args(["serve", "--listen", "127.0.0.1:0", "--database", database])
            .args(flags)
            .env("RUST_LOG", "warn")
            .stdout(Stdio::piped())
            .spawn()?;
        let mut ready = String::new();
        BufReader::new(process.stdout.take().ok_or("no output")?).read_line(&mut ready)?;
        let address =
            ready.trim().strip_prefix("listening on ").ok_or("the server did not start")?;
        Ok(Self {
            address: address.parse()?,
            database: database.into(),
            process,
            folder: None,
            cap_mib,
        })
    }

    /// SIGKILL, and a new process on the same database.
    pub fn crash_and_restart(&mut self, flags: &[&str]) -> Result<()> {
        self.process.kill()?;
        self.process.wait()?;
        let folder = self.folder.take();
        *self = Self::start(&self.database, flags, self.cap_mib)?;
        self.folder = folder;
        Ok(())
    }

    /// SIGTERM, after which a SQLite database is one file.
    pub fn stop(&mut self) -> Result<()> {
        Command::new("kill").arg(self.process.id().to_string()).status()?;
        self.process.wait()?;
        Ok(())
    }

    /// Of all its threads, in the kernel too.
    pub fn cpu(&self) -> Result<Duration> {
        let mut nanos = 0;
        for thread in fs::read_dir(format!("/proc/{}/task", self.process.id()))? {
            let times = fs::read_to_string(thread?.path().join("schedstat"))?;
            nanos += times.split(' ').next().unwrap_or_default().parse::<u64>()?;
        }
        Ok(Duration::from_nanos(nanos))
    }

    pub fn resident_bytes(&self) -> Result<f64> {
        self.memory("VmRSS:")
    }

    pub fn peak_resident_bytes(&self) -> Result<f64> {
        self.memory("VmHWM:")
    }

    /// The server dies if it asks for more.
    #[cfg(target_os = "linux")]
    pub fn cap_memory(&self, bytes: u64) -> Result<()> {
        let limits = Some((bytes, bytes));
        Ok(rlimit::prlimit(self.process.id() as i32, rlimit::Resource::DATA, limits, None)?)
    }

    fn memory(&self, heading: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let size = status.lines().find_map(|line| line.strip_prefix(heading)).ok_or(heading)?;
        Ok(size.trim().trim_end_matches(" kB").parse::<f64>()? * 1024.0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
