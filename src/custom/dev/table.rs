//! The acts so far, and the match after each. A `Draft` judges them, as on a server.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::console::Console;
use crate::{
    api::{self as pb, BotLevel, ErrorReason, event::Kind as EventKind, r#move::Kind as Move},
    custom::{
        Catalog, CustomGame, LoadError,
        json::{read_or_null, write_object},
        wire::write_move,
    },
    limits::MAX_SEATS,
    matches::{Draft, Match, Occupant, PlayerId, Refusal, Registry, Setup, Time, read_bot_level},
};

/// What the page asks for.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Request {
    Start(Choice),
    /// Shows the position after so many acts. The later ones stay until another is made.
    Go {
        to: usize,
    },
    Move {
        seat: u32,
        value: Value,
    },
    Type {
        seat: u32,
        text: String,
    },
    Bot {
        seat: u32,
        level: i32,
    },
    Undo {
        seat: u32,
    },
    Resign {
        seat: u32,
    },
    TimeOut,
}

#[derive(Clone, Deserialize)]
pub struct Choice {
    /// Unset, it is as near to two as the game allows.
    pub seats: Option<usize>,
    /// Those that the author has set.
    pub options: Map<String, Value>,
    pub seed: u32,
}

#[derive(Clone)]
enum Deed {
    Move(u32, Move),
    Undo(u32),
    Resign(u32),
    TimeOut,
}

pub(super) struct Act {
    deed: Deed,
    pub words: String,
}

/// The match after the set-up or an act.
pub(super) struct Played {
    pub state: Arc<Match>,
    pub events: Vec<pb::Event>,
    pub console: Console,
}

/// Why the set-up, or the act after the last played one, does not work.
pub(super) struct Stop {
    pub why: String,
    pub console: Console,
    is_fault: bool,
}

pub struct Table {
    /// The last version that loaded.
    pub(super) game: Option<(CustomGame, Registry)>,
    pub(super) load_error: Option<LoadError>,
    /// What the script printed as it loaded.
    pub(super) loading: Console,
    pub(super) choice: Choice,
    pub(super) acts: Vec<Act>,
    pub(super) played: Vec<Played>,
    pub(super) stop: Option<Stop>,
    /// How many acts the author wants to see played. After a stop, fewer are.
    wanted: usize,
    owner: PlayerId,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            game: None,
            load_error: None,
            loading: Console::default(),
            choice: Choice { seats: None, options: Map::new(), seed: 1 },
            acts: Vec::new(),
            played: Vec::new(),
            stop: None,
            wanted: 0,
            owner: PlayerId::draw(),
        }
    }
}

fn attempt(
    mut console: Console,
    work: impl FnOnce() -> Result<Draft, Refusal>,
) -> Result<Played, Stop> {
    match console.during(work) {
        Ok(draft) => {
            let state = draft.state().clone();
            let events = draft.into_steps().into_iter().map(|step| step.event).collect();
            Ok(Played { state, events, console })
        }
        Err(refusal) => {
            let is_fault = refusal.is(ErrorReason::RulesFailed);
            let fault = console.errors.last().filter(|_| is_fault).cloned();
            Err(Stop { why: fault.unwrap_or_else(|| refusal.to_string()), console, is_fault })
        }
    }
}

impl Table {
    /// Plays the acts again under these rules. If they did not load, the last ones stay.
    pub fn load(&mut self, loaded: Result<CustomGame, LoadError>, console: Console) {
        self.loading = console;
        let with_registry = |game| {
            let registry = Catalog::new(std::slice::from_ref(&game))?.registry();
            Ok((game, registry))
        };
        match loaded.and_then(with_registry) {
            Ok(game) => (self.game, self.load_error) = (Some(game), None),
            Err(error) => return self.load_error = Some(error),
        }
        self.played.clear();
        self.stop = self.replay().err();
    }

    fn replay(&mut self) -> Result<(), Stop> {
        let mut last = self.set_up(&self.choice)?;
        for Act { deed, .. } in &self.acts {
            let next = attempt(Console::default(), || self.judge(&last.state, deed));
            self.played.push(last);
            last = next?;
        }
        self.played.push(last);
        Ok(())
    }

    /// A request that is refused changes nothing.
    pub fn answer(&mut self, request: Request) -> Result<(), String> {
        let mut console = Console::default();
        let deed = match request {
            Request::Start(choice) => return self.start(choice),
            Request::Go { to } => {
                self.wanted = to.min(self.acts.len());
                return Ok(());
            }
            Request::Move { seat, value } => Deed::Move(seat, Move::Custom(write_move(&value))),
            Request::Type { seat, text } => Deed::Move(seat, Move::Text(text)),
            Request::Bot { seat, level } => {
                let level = read_bot_level(level).ok_or("there is no such level of bot")?;
                Deed::Move(seat, self.think(seat, level, &mut console)?)
            }
            Request::Undo { seat } => Deed::Undo(seat),
            Request::Resign { seat } => Deed::Resign(seat),
            Request::TimeOut => Deed::TimeOut,
        };
        let state = self.state()?;
        let tried = match attempt(console, || self.judge(state, &deed)) {
            Err(Stop { why, is_fault: false, .. }) => return Err(why),
            tried => tried,
        };
        // An act at which the rules fail is kept, so that it is tried again after the next edit.
        let at = self.at();
        self.acts.truncate(at);
        self.played.truncate(at + 1);
        self.acts.push(Act::new(deed, tried.as_ref().ok()));
        (self.wanted, self.stop) = (at + 1, tried.map(|played| self.played.push(played)).err());
        Ok(())
    }

    /// How many acts lead to the position that is shown.
    pub(super) fn at(&self) -> usize {
        self.wanted.min(self.played.len().saturating_sub(1))
    }

    fn state(&self) -> Result<&Arc<Match>, String> {
        Ok(&self.played.get(self.at()).ok_or("the game has not started")?.state)
    }

    pub(super) fn seats(&self, choice: &Choice) -> usize {
        let allowed = self.game.as_ref().map_or(2..=2, |it| it.0.engine.about().seats.clone());
        choice.seats.unwrap_or(2.clamp(*allowed.start(), *allowed.end()))
    }

    fn start(&mut self, choice: Choice) -> Result<(), String> {
        let opening = match self.set_up(&choice) {
            Err(Stop { why, is_fault: false, .. }) => return Err(why),
            opening => opening,
        };
        (self.choice, self.acts, self.played, self.wanted) = (choice, Vec::new(), Vec::new(), 0);
        self.stop = opening.map(|played| self.played.push(played)).err();
        Ok(())
    }

    fn set_up(&self, choice: &Choice) -> Result<Played, Stop> {
        let (owner, mut trial) = (&self.owner, Console::default());
        let create = || {
            let unloaded = || Refusal::unknown_rules("the game has not loaded");
            let (game, registry) = self.game.as_ref().ok_or_else(unloaded)?;
            let options = Some(write_object(&choice.options.clone().into()));
            let rules = pb::CustomRules { name: game.name().into(), options, ..Default::default() };
            let seats =
                vec![Occupant::Player(owner.clone()); self.seats(choice).min(MAX_SEATS + 1)];
            let settings = pb::Settings::default().with_custom(rules).with_first_seat(0_u32);
            let setup = Setup::new(registry, owner, &settings, seats, Some(choice.seed.into()))?;
            Draft::create(registry, setup, Time::default())
        };
        // Creating a game tries its `setup` once, which would print everything twice.
        let created = trial.during(create);
        let console = if created.is_ok() { Console::default() } else { trial };
        attempt(console, || created.and_then(|mut draft| draft.start(&[]).map(|()| draft)))
    }

    fn think(&self, seat: u32, level: BotLevel, console: &mut Console) -> Result<Move, String> {
        let state = self.state()?;
        state.kind().check_bot("level", level).map_err(|why| Refusal::from(why).to_string())?;
        let seat = state.moving_seat(&self.owner, Some(seat)).map_err(|why| why.to_string())?;
        let ((think, mut chance), mut thoughts) =
            (state.bot_search(seat, level, "bot"), Console::default());
        let chosen = thoughts.during(|| think(&mut chance));
        // What a search prints is of moves that were never made.
        if self.game.as_ref().is_some_and(|it| it.0.engine.about().has.bot) {
            console.lines = thoughts.lines;
        }
        Ok(chosen.ok_or_else(|| thoughts.errors.join("\n"))?.0)
    }

    fn judge(&self, state: &Arc<Match>, deed: &Deed) -> Result<Draft, Refusal> {
        let mut draft = Draft::new(state.clone(), state.time());
        match deed {
            Deed::Move(seat, chosen) => {
                let chosen = Some(pb::Move { kind: Some(chosen.clone()) });
                let request =
                    pb::MakeMoveRequest { seat: Some(*seat), r#move: chosen, ..Default::default() };
                draft.make_move(&self.owner, &request, state.sequence())?
            }
            Deed::Undo(seat) => draft.undo(&self.owner, Some(*seat))?,
            Deed::Resign(seat) => draft.resign(&self.owner, Some(*seat))?,
            Deed::TimeOut => {
                state.check_playing()?;
                let untimed = || Refusal::wrong_status("the phase has no timer");
                draft.advance_to(state.phase_deadline().ok_or_else(untimed)?);
                draft.time_out()?
            }
        }
        Ok(draft)
    }
}

impl Act {
    /// A move that was typed is kept as it was understood.
    fn new(deed: Deed, played: Option<&Played>) -> Self {
        let event = played.and_then(|played| played.events.first()?.kind.as_ref());
        let words = match (&deed, event) {
            (&Deed::Move(seat, _), Some(EventKind::Custom(event))) => {
                let deed = Deed::Move(seat, Move::Custom(event.r#move.clone().unwrap_or_default()));
                return Self { deed, words: format!("Seat {seat}: {}", event.move_text) };
            }
            (Deed::Move(seat, Move::Text(text)), _) => format!("Seat {seat}: {text}"),
            (Deed::Move(seat, Move::Custom(chosen)), _) => {
                format!("Seat {seat}: {}", read_or_null(chosen.value.as_ref()))
            }
            (Deed::Move(seat, _), _) => format!("Seat {seat} moves"),
            (Deed::Undo(seat), _) => format!("Seat {seat} undoes"),
            (Deed::Resign(seat), _) => format!("Seat {seat} resigns"),
            (Deed::TimeOut, _) => "Time is up".into(),
        };
        Self { deed, words }
    }
}
