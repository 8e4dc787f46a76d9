//! Reads records from a file, as tidelog or another program has written them.

use std::{
    collections::HashMap,
    fs::File,
    io::{self, Read},
    path::Path,
};

use prost_types::Timestamp;
use serde::de::IgnoredAny;

use super::lines::{Line, Lines};
use crate::{
    api as pb,
    cli::{failure::Failure, output::json::Json},
    games::names::shorten,
    limits::MAX_RECORD_FILE_BYTES,
    text_file::decode,
};

/// How many braces are open around an event's keys, in a record within a reply. Labels, which may
/// hold any text, lie deeper.
const EVENT_DEPTH: i32 = 3;

pub enum Input {
    Record(pb::GameRecord),
    /// JSON Lines, and their size in bytes unless they come through a pipe.
    Lines {
        lines: Box<dyn Iterator<Item = io::Result<Line>> + Send>,
        size: Option<u64>,
    },
}

/// Reads a single record whole, and of JSON Lines only enough to tell that it is that.
pub fn read(file: &Path) -> Result<Input, Failure> {
    let is_stdin = file == Path::new("-");
    let name = if is_stdin { "standard input".into() } else { file.display().to_string() };
    let unreadable = |why| Failure::new(format!("cannot read {name}: {why}"));
    let source: Box<dyn Read + Send> = if is_stdin {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(file).map_err(unreadable)?)
    };
    let mut lines = Lines::new(source);

    let start = lines.read_two_that_are_not_blank().map_err(unreadable)?;
    let has_two = start.iter().filter(|line| !line.is_blank()).count() == 2;
    // Either line will do, since the other may be damaged.
    let is_record =
        |line: &Line| decode(&line.bytes).is_ok_and(|text| has_key(&text, &["events", "record"]));
    let is_named_so = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("jsonl"));
    if (has_two || is_named_so) && start.iter().any(is_record) {
        let size = file.metadata().ok().filter(|it| it.is_file() && !is_stdin).map(|it| it.len());
        let lines = Box::new(start.into_iter().map(Ok).chain(lines));
        return Ok(Input::Lines { lines, size });
    }
    let start = Vec::from_iter(start.into_iter().flat_map(|line| line.bytes));
    let bytes = read_all(start.chain(lines.rest())).map_err(unreadable)?;
    let refused = |why| Failure::new(format!("{name} is not a game record: {why}"));
    parse(&bytes).map(Input::Record).map_err(refused)
}

pub fn parse(bytes: &[u8]) -> Result<pb::GameRecord, String> {
    let text = with_strict_times(&decode(bytes)?)?;
    if !text.trim_start().starts_with('{') {
        let start = shorten(text.trim_start().lines().next().unwrap_or_default(), 20);
        return Err(format!("it begins with {start:?}; remove all but the JSON, from {{ to }}"));
    }
    let json = |name| Json::of(name).map_err(|Failure(why)| why.unwrap_or_default());
    // Other tools save ExportGame's whole reply.
    if has_key(&text, &["record"]) {
        let reply = json("ExportGameResponse")?.read::<pb::ExportGameResponse>(&text)?;
        return Ok(reply.record.unwrap_or_default());
    }
    json("GameRecord")?.read(&text)
}

/// Whether the text is a JSON object with any of these keys.
fn has_key(text: &str, keys: &[&str]) -> bool {
    let object = serde_json::from_str::<HashMap<String, IgnoredAny>>(text);
    object.is_ok_and(|object| keys.iter().any(|&key| object.contains_key(key)))
}

fn read_all(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_RECORD_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?
        > MAX_RECORD_FILE_BYTES
    {
        let problem = format!("it is larger than the limit of {MAX_RECORD_FILE_BYTES} bytes");
        return Err(io::Error::other(problem));
    }
    Ok(bytes)
}

/// Rewrites each event's time as protobuf JSON demands it. This works on the text, so that a later
/// error still names the right line.
fn with_strict_times(text: &str) -> Result<String, String> {
    let (mut strict, mut rest, mut depth, mut last) = (String::new(), text, 0, "");
    while let Some((between, opened)) = rest.split_once('"') {
        let mut escaped = false;
        let closes = |c| {
            let closes = c == '"' && !escaped;
            escaped = c == '\\' && !escaped;
            closes
        };
        let Some(end) = opened.find(closes) else { break };
        let string = &opened[..end];
        depth += between.matches('{').count() as i32 - between.matches('}').count() as i32;
        strict += between;
        // The `time` of a `time_given` event is a duration.
        let is_duration = || string.parse::<prost_types::Duration>().is_ok();
        if last == "time" && between.trim() == ":" && depth <= EVENT_DEPTH && !is_duration() {
            let line = || strict.split('\n').count();
            let time =
                read_time(string).map_err(|why| format!("the time at line {} {why}", line()))?;
            strict += &format!("\"{time}\"");
        } else {
            strict += &format!("\"{string}\"");
        }
        (last, rest) = (string, &opened[end + 1..]);
    }
    Ok(strict + rest)
}

/// Reads RFC 3339, and the forms in which databases and date libraries print it.
fn read_time(written: &str) -> Result<Timestamp, &'static str> {
    const FORM: &str = "cannot be read; write it like 2026-03-01T14:30:00Z";
    let text: String = serde_json::from_str(&format!("\"{written}\"")).map_err(|_| FORM)?;
    let text = text.trim().to_uppercase().replace(',', ".").replace("UTC", "Z").replace("GMT", "Z");
    let time = text.parse().map_err(|_| FORM)?;
    // The parser would take a time without a zone for UTC.
    let has_zone = text.get("2026-03-01".len()..).is_some_and(|it| it.contains(['Z', '+', '-']));
    if has_zone {
        Ok(time)
    } else {
        Err("names no time zone; add Z for UTC, or an offset like +01:00")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_time_is_the_same_instant() {
        for time in [
            "2026-03-01T14:30:00.25Z",
            "2026-03-01 14:30:00.250Z",
            "2026-03-01t14:30:00,25z",
            "2026-03-01 14:30:00.25+00",
            "2026-03-01 14:30:00.25 UTC",
            "2026-03-01T20:00:00.25+0530",
            "2026-03-01T20:00:00.25\\u002B05:30",
            "2026-03-01 11:00:00.25 -03:30",
        ] {
            assert_eq!(read_time(time).unwrap().to_string(), "2026-03-01T14:30:00.250Z", "{time}");
        }
    }

    #[test]
    fn a_time_in_doubt_is_refused_by_its_line() {
        for (time, fault) in [
            ("2026-03-01 14:30:00", "names no time zone"),
            ("2026-03-01", "names no time zone"),
            ("01/03/2026 14:30", "cannot be read"),
        ] {
            let why = with_strict_times(&format!("{{\n\"time\": \"{time}\"}}")).unwrap_err();
            assert!(why.starts_with(&format!("the time at line 2 {fault}")), "{why}");
        }
    }

    #[test]
    fn names_and_labels_are_left_alone() {
        let text = r#"{"names": ["time", "\"}}"], "events": [{"created": {"settings":
            {"labels": {"time": "2026-03-01 14:30:00Z"}}}}]}"#;
        assert_eq!(with_strict_times(text).unwrap(), text);
    }
}
