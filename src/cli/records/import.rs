//! Imports JSON Lines, a record a line. A bad line is reported, and the others are stored.

use std::{io, sync::Arc, thread};

use futures_util::future::join_all;
use sha2::{Digest, Sha256};
use tokio::{
    runtime::Handle,
    sync::{OwnedSemaphorePermit, Semaphore, mpsc},
};

use super::{
    lines::Line,
    pace::{BATCH_GAMES, paced},
};
use crate::{
    api::{self as pb, ErrorReason},
    cli::{
        calls::client::{CallError, Client},
        failure::Failure,
        output::progress::{Progress, counted},
    },
    games::names::printable,
};

/// The lines that are read and not yet stored.
const READ_AHEAD_BYTES: usize = 16 << 20;
/// A longer line goes by itself. It may take minutes, and the server sheds calls that wait so long.
const LONG_LINE_BYTES: usize = 256 << 10;

pub struct Archive {
    pub lines: Box<dyn Iterator<Item = io::Result<Line>> + Send>,
    /// In bytes, unless it comes through a pipe.
    pub size: Option<u64>,
    pub parse: fn(&[u8]) -> Result<pb::GameRecord, String>,
}

/// Why a line was not stored.
enum Fault {
    Record(String),
    /// No other line would fare better.
    Server(CallError),
}

impl Archive {
    /// Prints the new games' ids, in the order of the lines.
    pub async fn import(self, importer: &Client) -> Result<(), Failure> {
        let Self { lines, size, parse } = self;
        let (mut lines, mut batch) = (read_ahead(lines), Vec::new());
        let progress = Progress::new("importing");
        let (mut stored, mut refused, mut bytes) = (0, 0, 0);
        let stopped = |line: u64, why: &dyn std::fmt::Display| {
            Failure::new(format!("stopped at line {line}: {why}; run it again to go on"))
        };
        while lines.recv_many(&mut batch, BATCH_GAMES).await > 0 {
            let storing = batch.drain(..).map(async |(line, _room): (io::Result<Line>, _)| {
                let line = line?;
                io::Result::Ok((line.number, line.bytes.len(), store(importer, line, parse).await))
            });
            for done in join_all(storing).await {
                let (number, length, outcome) =
                    done.map_err(|why| Failure::new(format!("cannot read on: {why}")))?;
                match outcome {
                    Ok(id) => {
                        stored += 1;
                        progress.print(&printable(&id));
                    }
                    Err(Fault::Record(why)) => {
                        refused += 1;
                        progress.note(&printable(&format!("line {number}: {why}")));
                    }
                    Err(Fault::Server(why)) => return Err(stopped(number, &why)),
                }
                bytes += length as u64;
            }
            match size {
                Some(size) => progress.show(bytes, size),
                None => progress.show_count(stored + refused),
            }
        }
        let summary = format!("imported {}", counted(stored, "game"));
        if refused > 0 {
            return Err(Failure::new(format!(
                "{summary}, and refused {}",
                counted(refused, "line")
            )));
        }
        progress.note(&summary);
        Ok(())
    }
}

fn read_ahead(
    lines: impl Iterator<Item = io::Result<Line>> + Send + 'static,
) -> mpsc::Receiver<(io::Result<Line>, Option<OwnedSemaphorePermit>)> {
    let (sender, receiver) = mpsc::channel(BATCH_GAMES);
    let (room, runtime) = (Arc::new(Semaphore::new(READ_AHEAD_BYTES)), Handle::current());
    thread::spawn(move || {
        for line in lines.filter(|line| !line.as_ref().is_ok_and(Line::is_blank)) {
            let is_last = line.is_err();
            let bytes = line.as_ref().map_or(0, |line| line.bytes.len());
            let needed = if bytes > LONG_LINE_BYTES { READ_AHEAD_BYTES } else { bytes };
            let room = runtime.block_on(room.clone().acquire_many_owned(needed as u32)).ok();
            if sender.blocking_send((line, room)).is_err() || is_last {
                return;
            }
        }
    });
    receiver
}

/// Returns the game's id. The request id comes from the line and its number, so importing a file
/// again stores only what is missing.
async fn store(
    importer: &Client,
    line: Line,
    parse: fn(&[u8]) -> Result<pb::GameRecord, String>,
) -> Result<String, Fault> {
    let parsing = tokio::task::spawn_blocking(move || parse(&line.bytes));
    let record = parsing.await.unwrap_or_else(|panic| Err(panic.to_string()));
    let record = record.map_err(|why| Fault::Record(format!("it is not a game record: {why}")))?;
    let mut hash = Sha256::new_with_prefix(line.number.to_be_bytes())
        .chain_update(prost::Message::encode_to_vec(&record))
        .finalize();
    let mut request = pb::ImportGameRequest { record: Some(record), ..Default::default() };
    loop {
        request.request_id = hex::encode(hash);
        match paced(async || importer.import(request.clone()).await).await {
            Ok(game) => return Ok(game.id),
            // An earlier run stored it, and that copy has been erased.
            Err(error) if error.is(ErrorReason::GameNotFound) => hash = Sha256::digest(hash),
            Err(error) if is_about_the_record(&error) => {
                return Err(Fault::Record(error.to_string()));
            }
            Err(error) => return Err(Fault::Server(error)),
        }
    }
}

fn is_about_the_record(error: &CallError) -> bool {
    use ErrorReason::{InvalidField, InvalidRecord, LimitReached};
    matches!(error.reason, Some(InvalidField | InvalidRecord | LimitReached))
        && !error.is_too_fast()
}
