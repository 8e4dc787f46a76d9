//! The terminal commands, through the built binary.

mod archive;
mod arena;
mod authors;
mod bulk;
mod bundles;
mod checks;
mod club;
mod dev;
mod ladders;
mod operator;
mod phases;
mod play;
mod prune;
mod retries;
mod review;
mod together;
mod tournament;

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Stdio},
    thread,
};

use tempfile::TempDir;
use tokio::{sync::mpsc, task::spawn_blocking};

use crate::harness::*;

/// One person's computer: a folder for the default database, and for their tokens.
struct Desk {
    folder: TempDir,
    server: Option<String>,
    token: Option<String>,
}

/// What a command left behind.
#[derive(Debug)]
struct Ran {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), server: None, token: None }
    }

    fn calling(address: &str) -> Self {
        Self { server: Some(address.into()), ..Self::new() }
    }

    fn operating(service: &Service) -> Self {
        Self { token: service.operator.token.clone(), ..Self::calling(&service.address) }
    }

    /// `line` is split at spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = tidelog();
        command.args(line.split(' ')).current_dir(&self.folder);
        command.env("XDG_STATE_HOME", self.folder.path()).env("USER", "Ada");
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.envs(self.server.iter().map(|address| ("TIDELOG_SERVER", address)));
        command.envs(self.token.iter().map(|token| ("TIDELOG_TOKEN", token)));
        command
    }

    /// Runs it on a screen that can be wiped, by way of `script` from util-linux.
    #[cfg(target_os = "linux")]
    fn in_a_terminal(&self, line: &str) -> Dialogue {
        let (command, mut script) = (self.command(line), Command::new("script"));
        let line = format!("'{}' {line}", command.get_program().display());
        script.args(["-qec", &line, "/dev/null"]).current_dir(&self.folder);
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => script.env(name, value),
                None => script.env_remove(name),
            };
        }
        script.env("TERM", "xterm").env("NO_COLOR", "1");
        Dialogue::start(script)
    }

    async fn run(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        run(self.command(line), input).await
    }

    /// The output of a command that must succeed.
    async fn output(&self, line: &str, input: impl AsRef<[u8]>) -> String {
        let ran = self.run(line, input).await;
        assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""), "{line}: {}", ran.stdout);
        ran.stdout
    }

    /// The one line of a command that must fail.
    async fn complaint(&self, line: &str, input: impl AsRef<[u8]>) -> String {
        let ran = self.run(line, input).await;
        assert_eq!((ran.code, ran.stderr.lines().count()), (Some(1), 1), "{line}: {ran:?}");
        ran.stderr
    }

    async fn json(&self, line: &str) -> Vec<serde_json::Value> {
        serde_json::from_str(&self.output(line, "").await).unwrap()
    }
}

async fn run(mut command: Command, input: impl AsRef<[u8]>) -> Ran {
    let input = input.as_ref().to_vec();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // The command may end before it has read everything.
    thread::spawn(move || stdin.write_all(&input));
    let waiting = spawn_blocking(|| child.wait_with_output().unwrap());
    let output = patiently("the command's end", waiting).await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// A command that is read and answered as it runs. It is killed when dropped.
struct Dialogue {
    child: Child,
    stdin: ChildStdin,
    lines: mpsc::UnboundedReceiver<String>,
}

impl Dialogue {
    fn start(mut command: Command) -> Self {
        Self::with_stderr(&mut command, Stdio::null())
    }

    fn with_stderr(command: &mut Command, stderr: impl Into<Stdio>) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        let mut child = command.spawn().unwrap();
        let (stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::unbounded_channel();
        let reading = BufReader::new(stdout).lines().map_while(Result::ok);
        thread::spawn(move || reading.into_iter().try_for_each(|line| sender.send(line)));
        Self { child, stdin, lines }
    }

    fn say(&mut self, line: &str) {
        writeln!(self.stdin, "{line}").unwrap();
    }

    /// All that is printed up to the next line that holds `text`, with that line.
    async fn until(&mut self, text: &str) -> String {
        let mut read = String::new();
        while !read.contains(text) {
            let line = patiently(&format!("{text:?} after {read:?}"), self.lines.recv()).await;
            read += &(line.unwrap_or_else(|| panic!("it ended without {text:?}:\n{read}")) + "\n");
        }
        read
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The id with which `tidelog play` opens.
fn game_id(output: &str) -> &str {
    output.split_once("Game ").and_then(|(_, rest)| rest.get(..32)).expect(output)
}

/// Asserts that the parts come in this order.
#[track_caller]
fn assert_tells(output: &str, parts: &[&str]) {
    parts.iter().fold(output, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in:\n{output}")).1
    });
}

/// How the top row of [`FLEET`] is drawn, for those who may see it.
const CARRIER: &str = "A  C  C  C  C  C  .";
