//! The thread that owns the table. It answers the page, and between requests looks for edits.

use std::{
    io::{self, Write},
    mem,
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant, SystemTime},
};

use bytes::Bytes;
use serde_json::Value;
use tokio::sync::{oneshot, watch};

use crate::{
    custom::{
        CustomGame, LoadError, Reading,
        dev::{Console, Request, Table},
    },
    games::names::printable,
    limits::MAX_SCRIPT_STACK_BYTES,
};

/// Polling sees a file that an editor has replaced, and works in a container's mounted folder.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// A failed bundle does not say which files it lacks, so it is simply tried again.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

pub enum Rules {
    File(PathBuf),
    CompiledIn(CustomGame),
}

/// The table as JSON, and the number in it that tells it from the one before.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub revision: u64,
    pub json: Bytes,
}

type Job = (Request, oneshot::Sender<Result<(), String>>);

#[derive(Clone)]
pub struct Worker {
    jobs: mpsc::Sender<Job>,
    pub snapshots: watch::Receiver<Snapshot>,
}

impl Worker {
    pub fn start(rules: Rules) -> io::Result<Self> {
        let ((jobs, queue), (publisher, snapshots)) =
            (mpsc::channel(), watch::channel(Snapshot::default()));
        let thread = thread::Builder::new().stack_size(8 * MAX_SCRIPT_STACK_BYTES);
        thread.spawn(move || work(rules, &queue, &publisher))?;
        Ok(Self { jobs, snapshots })
    }

    /// Once it returns, the snapshot shows what came of the request.
    pub async fn ask(&self, request: Request) -> Result<(), String> {
        let (reply, answer) = oneshot::channel();
        let _ = self.jobs.send((request, reply));
        answer.await.unwrap_or_else(|_| Err("`tidelog dev` has failed; start it again".into()))
    }
}

fn work(rules: Rules, queue: &mpsc::Receiver<Job>, publisher: &watch::Sender<Snapshot>) {
    let mut last = Value::Null;
    // Drawing the same again would wipe what the author is typing.
    let mut publish = |table: &Table| {
        let (revision, mut json) = (publisher.borrow().revision + 1, table.snapshot());
        if mem::replace(&mut last, json.clone()) != json {
            json["revision"] = revision.into();
            publisher.send_replace(Snapshot { revision, json: json.to_string().into() });
        }
    };
    let mut table = Table::default();
    let mut watcher = match rules {
        Rules::File(file) => Some(Watcher::new(file)),
        Rules::CompiledIn(game) => {
            table.load(Ok(game), Console::default());
            publish(&table);
            None
        }
    };
    loop {
        if let Some((loaded, console)) = watcher.as_mut().and_then(Watcher::poll) {
            table.load(loaded, console);
            publish(&table);
        }
        match queue.recv_timeout(POLL_INTERVAL) {
            Ok((request, reply)) => _ = reply.send(table.answer(request).map(|()| publish(&table))),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

struct Watcher {
    file: PathBuf,
    inputs: Vec<PathBuf>,
    /// Each input's time and size, from before it was last read.
    stamps: Vec<Option<(SystemTime, u64)>>,
    retry_at: Option<Instant>,
    /// The last version or error.
    last: Option<Result<String, LoadError>>,
}

impl Watcher {
    fn new(file: PathBuf) -> Self {
        Self { inputs: vec![file.clone()], file, stamps: Vec::new(), retry_at: None, last: None }
    }

    /// The game and what it printed, if it has been edited.
    fn poll(&mut self) -> Option<(Result<CustomGame, LoadError>, Console)> {
        let stamp =
            |file: &PathBuf| file.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
        let stamps = Vec::from_iter(self.inputs.iter().map(stamp));
        if stamps == self.stamps && self.retry_at.is_none_or(|at| at > Instant::now()) {
            return None;
        }
        let mut console = Console::default();
        let Reading { game, inputs, .. } = console.during(|| Reading::of(&self.file));
        self.retry_at = inputs.is_none().then(|| Instant::now() + RETRY_INTERVAL);
        // A new import has no stamp yet, so it is read once more in case it was being saved.
        (self.stamps, self.inputs) = (stamps, inputs.unwrap_or_else(|| self.inputs.clone()));
        let outcome = game.as_ref().map(|game| game.version().to_owned()).map_err(Clone::clone);
        let is_news = self.last.replace(outcome.clone()) != Some(outcome.clone());
        if is_news {
            let loaded = |_| format!("Loaded {}", self.file.display());
            let line = outcome.map_or_else(|error| error.to_string(), loaded);
            let _ = writeln!(io::stderr(), "{}", printable(&line));
        }
        // The same version may have moved to other lines.
        (is_news || game.is_ok()).then_some((game, console))
    }
}
