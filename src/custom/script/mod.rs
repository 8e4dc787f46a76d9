//! The engine of a game in JavaScript, on QuickJS.

mod bundle;
mod compare;
pub mod files;
mod interpreter;
mod meter;
mod pool;
mod portable;
mod session;
mod shortcuts;
mod source;
pub mod source_map;

use encoding_rs::Encoding;
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use self::{
    bundle::Bundle, interpreter::Interpreter, pool::Pool, session::ScriptSession, source::Source,
};
pub use self::{bundle::bundle, source::HAS_IMPORTS, source_map::is_library};
use super::{
    engine::{About, CONTRACT, Engine, Fault, Parts, Purpose, Session},
    error::LoadError,
};
use crate::{limits::MAX_SCRIPT_BYTES, text_file};

pub struct Script {
    about: About,
    source: Source,
    /// Interpreters that have loaded the script, and are not in use.
    idle: Pool,
}

/// What `host.js` finds in a script's default export.
#[derive(Deserialize)]
#[serde(untagged)]
enum Description {
    Sound {
        name: String,
        title: String,
        seats: [usize; 2],
        open: bool,
        has: Parts,
        about: String,
        options: Value,
        cooperative: bool,
        meant: Vec<String>,
    },
    Flawed {
        part: String,
        problem: String,
    },
}

impl Script {
    pub fn version_of(bytes: &[u8]) -> String {
        hex::encode(Sha256::digest(bytes))
    }

    pub fn load(file_name: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        let refuse = |problem| LoadError(format!("{file_name}: {problem}"));
        if bytes.len() > MAX_SCRIPT_BYTES {
            return Err(refuse(format!("it is larger than the limit of {MAX_SCRIPT_BYTES} bytes")));
        }
        let source = Source::new(file_name, text_file::decode(bytes).map_err(refuse)?);
        Self::start(source, Self::version_of(bytes), CONTRACT)
    }

    /// Its errors name the places in its sources.
    pub fn bundled(file_name: &str, Bundle { text, map, .. }: Bundle) -> Result<Self, LoadError> {
        if text.len() > MAX_SCRIPT_BYTES {
            let problem = format!("is larger than the limit of {MAX_SCRIPT_BYTES} bytes");
            return Err(LoadError(format!("{file_name}: with its imports, it {problem}")));
        }
        let version = Self::version_of(text.as_bytes());
        Self::start(Source { map: Some(map), ..Source::new(file_name, text) }, version, CONTRACT)
    }

    /// A script from the database. Release 0.2.0 stored those with a second mark or a Ctrl-Z too.
    pub fn stored(
        bytes: &[u8],
        encoding: &'static Encoding,
        contract: u32,
    ) -> Result<Self, LoadError> {
        let (version, (text, ..)) = (Self::version_of(bytes), encoding.decode(bytes));
        let text = text.trim_matches(['\u{feff}', '\x1a']).into();
        Self::start(Source::new(&format!("script {version}"), text), version, contract)
    }

    fn start(source: Source, version: String, contract: u32) -> Result<Self, LoadError> {
        let refuse = |problem: String| LoadError(format!("{}: {problem}", source.file_name));
        let explain = |fault| match fault {
            Fault::Failed { problem, stack, .. } => source.explain_load(&problem, &stack),
            Fault::Refused(why) => source.explain_load(&why, ""),
        };
        let mut interpreter = Interpreter::start(&source, contract).map_err(explain)?;
        let description = interpreter.call("describe", "[]", None).map_err(explain)?;
        match serde_json::from_value(description).map_err(|why| refuse(why.to_string()))? {
            Description::Sound {
                name,
                title,
                seats: [fewest, most],
                open,
                has,
                about,
                options,
                cooperative,
                meant,
            } => {
                let about = About {
                    name,
                    title,
                    version,
                    seats: fewest..=most,
                    is_open: open,
                    has,
                    contract,
                    how_to_play: about,
                    options,
                    is_cooperative: cooperative,
                    meant,
                };
                let idle = Pool::new();
                idle.put(interpreter);
                Ok(Self { about, source, idle })
            }
            Description::Flawed { part, problem } => {
                Err(LoadError(format!("{}: {problem}", source.locate(&part, ""))))
            }
        }
    }
}

impl Engine for Script {
    fn about(&self) -> &About {
        &self.about
    }

    fn locate(&self, part: &str, stack: &str) -> String {
        self.source.locate(part, stack)
    }

    fn trace(&self, stack: &str) -> String {
        self.source.trace(stack)
    }

    fn session(&self, purpose: Purpose) -> Result<Box<dyn Session + '_>, Fault> {
        let pool = (purpose == Purpose::Call).then_some(&self.idle);
        let idle = pool.and_then(Pool::take);
        let interpreter =
            idle.map_or_else(|| Interpreter::start(&self.source, self.about.contract), Ok)?;
        Ok(Box::new(ScriptSession::new(interpreter, pool)))
    }
}
