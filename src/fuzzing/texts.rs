//! What an operator types or saves.

use super::{Target, seeds};
use crate::{
    cli::{flags::clock::time_control, records::record_file},
    custom::script::source_map::SourceMap,
    matches::{GameId, chat},
    server::json::{self, WithZeroes, descriptor},
    store::{FeedCursor, postgres_url},
};

/// All of a URL after `postgres://`.
pub const POSTGRES_URL: Target = Target { check: url, seeds: urls };
/// A file for `tidelog import`.
pub const RECORD_FILE: Target = Target { check: file, seeds: files };
/// A byte that picks one of the small parsers, and its text.
pub const SHORT_TEXT: Target = Target { check: short_text, seeds: short_texts };

fn url(input: &[u8]) -> Option<()> {
    const PASSWORD: &str = "swordfish";
    let rest = str::from_utf8(input).ok()?;
    let read = |login| postgres_url::read(&format!("postgres://{login}{rest}"), &|_| None);
    let shows_it = |password| match read(format!("ada:{password}@")) {
        Ok((hosts, warnings)) => (hosts.name() + &warnings.concat()).contains(PASSWORD),
        Err(why) => why.contains(PASSWORD),
    };
    // The input may spell that word itself, and then shows it under any password.
    assert!(!shows_it(PASSWORD) || shows_it("other"));
    read(String::new()).ok().map(drop)
}

fn urls() -> Vec<Vec<u8>> {
    [
        "a/games?sslmode=verify-full&port=5",
        "ada:p%40ss@a:1,[::1]:2,c:3/my%20games?target_session_attrs=primary&connect_timeout=3",
        "%2Frun%2Fpg/games?options=-ca%3D1&options[b]=c&ssl=true&password=d&unknown=e",
        "/?host=a,b&hostaddr=::1,127.0.0.1&sslrootcert=system&channel_binding=require",
    ]
    .map(Vec::from)
    .into()
}

fn file(input: &[u8]) -> Option<()> {
    record_file::parse(input).ok().map(drop)
}

fn files() -> Vec<Vec<u8>> {
    let record = WithZeroes::decode(&descriptor("GameRecord"), &seeds::records()[0]).unwrap();
    let reply = "\u{feff}{\"record\": {\"events\": [{\"time\": \"2026-03-01 14:30:00,25 UTC\"}]}}";
    let utf16 = reply.encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![json::write(&record).unwrap(), reply.into(), utf16]
}

fn short_text(input: &[u8]) -> Option<()> {
    let (parser, text) = input.split_first()?;
    let text = str::from_utf8(text).ok()?;
    match parser % 5 {
        0 => GameId::parse(text).map(drop),
        1 => FeedCursor::parse(text).map(drop),
        2 => time_control(text).ok().map(drop),
        3 => chat::read_text(text).ok().map(drop),
        _ => SourceMap::new(vec!["game.ts".into()], text).origin(2, 5).map(drop),
    }
}

fn short_texts() -> Vec<Vec<u8>> {
    let (id, cursor) =
        ("0123456789abcdef".repeat(2), FeedCursor { page: 7, mark: -1, entry: 2 }.write());
    let texts = [&id, &cursor, "1h 30m+2", " Good game 🦈\n", "AAAA;AACA,IAAgB"];
    (0..).zip(texts).map(|(parser, text)| [&[parser], text.as_bytes()].concat()).collect()
}
