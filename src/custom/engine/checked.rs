//! Calls an author's rules, and holds each answer to its shape and its limits.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    random::Random,
    session::{About, Engine, Fault, Purpose, Question, Session},
};
use crate::{
    api::BotLevel,
    custom::json::{check_size, normalise},
    games::names::shorten,
    limits::{
        MAX_ANNOUNCEMENT_BYTES, MAX_CLOCK_SPAN, MAX_LISTED_MOVES, MAX_MOVE_BYTES,
        MAX_MOVE_TEXT_BYTES, MAX_PHASE_NAME_CHARS, MAX_STATE_BYTES,
    },
    rules::{Medium, Phase, Seat, Seats},
};

pub struct CheckedRules<'a> {
    pub about: &'a About,
    pub session: Box<dyn Session + 'a>,
    /// The state that the session was given, where that saves parsing it again.
    pub loaded: Option<Value>,
    /// In an audit, the `CustomEvent.change` that the next event is said to make.
    pub recorded_change: Option<Arc<[u8]>>,
    /// How many seats the match has.
    seats: usize,
}

fn wrong_shape(part: &'static str, wanted: &str, got: &Value) -> Fault {
    Fault::failed(part, format!("must return {wanted}, not {}", shorten(&got.to_string(), 80)))
}

fn shaped<T: DeserializeOwned>(got: &Value) -> Option<T> {
    T::deserialize(got).ok()
}

fn within(part: &'static str, what: &str, value: Value, bytes: usize) -> Result<Value, Fault> {
    let checked = check_size(&value, bytes);
    checked.map(|()| value).map_err(|why| Fault::failed(part, format!("gave {what} that {why}")))
}

fn read_moves(got: Value) -> Result<Vec<Value>, Fault> {
    let mut got = within("moves", "a list", got, MAX_STATE_BYTES)?;
    normalise(&mut got);
    match got {
        Value::Array(moves) if moves.len() <= MAX_LISTED_MOVES => Ok(moves),
        Value::Array(_) => {
            let problem = format!("lists more than the limit of {MAX_LISTED_MOVES} moves");
            Err(Fault::failed("moves", problem))
        }
        other => Err(wrong_shape("moves", "a list", &other)),
    }
}

/// `None` unless there are no teams, or each seat is in one. Empty teams are left out.
pub fn read_teams(lists: &[Vec<u32>], seats: usize) -> Option<Vec<Seats>> {
    let lists = Vec::from_iter(lists.iter().filter(|list| !list.is_empty()));
    let teams: Vec<Seats> =
        lists.iter().map(|it| Seats::numbered(it, seats)).collect::<Option<_>>()?;
    let all = teams.iter().copied().fold(Seats::NONE, Seats::and);
    let places: usize = lists.iter().map(|list| list.len()).sum();
    (teams.is_empty() || (all.len(), places) == (seats, seats)).then_some(teams)
}

/// The error says what is wanted.
fn read_phase(got: &Value) -> Result<Phase, String> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Given {
        name: String,
        seconds: Option<f64>,
        secret: Option<bool>,
    }
    let given = shaped::<Given>(got).filter(|_| got.is_object());
    let Given { name, seconds, secret } = given.ok_or("null, or { name, seconds, secret }")?;
    let is_secret = secret == Some(true);
    if !(1..=MAX_PHASE_NAME_CHARS).contains(&name.chars().count())
        || name.contains(char::is_control)
    {
        Err(format!("a name that is one line of 1 to {MAX_PHASE_NAME_CHARS} characters"))
    } else if seconds.is_some_and(|it| !(0.001..=MAX_CLOCK_SPAN.as_secs_f64()).contains(&it)) {
        Err("`seconds` from 0.001 to 365 days".into())
    } else if is_secret && seconds.is_none() {
        Err("`seconds` for a secret phase, or its end would tell who has moved".into())
    } else {
        let time = seconds.map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
        Ok(Phase { name, time, is_secret })
    }
}

impl<'a> CheckedRules<'a> {
    pub fn new(engine: &'a dyn Engine, purpose: Purpose, seats: usize) -> Result<Self, Fault> {
        let (about, session) = (engine.about(), engine.session(purpose)?);
        Ok(Self { about, session, loaded: None, recorded_change: None, seats })
    }

    /// The state as this part has left it.
    pub fn state_after(&mut self, part: &'static str) -> Result<Value, Fault> {
        let state = self.session.state().map_err(|fault| match fault {
            Fault::Failed { problem, .. } => Fault::failed(part, problem),
            refused => refused,
        })?;
        if !state.is_object() {
            return Err(wrong_shape(part, "the state, as an object", &state));
        }
        within(part, "a state", state, MAX_STATE_BYTES)
    }

    /// Leaves out the seats that are `out`.
    pub fn seats_to_move(&mut self, out: Seats) -> Result<Seats, Fault> {
        let got = self.session.seats_to_move()?;
        let named = self.read_seats("toMove", &got)?;
        let staying = named.except(out);
        // A phase with a timer can wait for nobody.
        if staying.is_empty() && !named.is_empty() && !self.is_timed()? {
            return Err(Fault::failed(
                "toMove",
                "names only seats that have left or are eliminated",
            ));
        }
        Ok(staying)
    }

    fn read_seats(&self, part: &'static str, got: &Value) -> Result<Seats, Fault> {
        shaped::<Vec<u32>>(got).and_then(|it| Seats::numbered(&it, self.seats)).ok_or_else(|| {
            wrong_shape(part, &format!("a list of seats from 0 to {}", self.seats - 1), got)
        })
    }

    /// `None` if the game lacks the part.
    fn ask_for_seats(&mut self, has: bool, question: Question) -> Result<Option<Seats>, Fault> {
        let got = has.then(|| self.session.ask(question)).transpose()?;
        got.map(|got| self.read_seats(question.part(), &got)).transpose()
    }

    pub fn seats_that_may_move(&mut self) -> Result<Seats, Fault> {
        Ok(self.ask_for_seats(self.about.has.may_move, Question::MayMove)?.unwrap_or_default())
    }

    pub fn eliminated(&mut self) -> Result<Seats, Fault> {
        Ok(self.ask_for_seats(self.about.has.eliminated, Question::Eliminated)?.unwrap_or_default())
    }

    /// For a game that is over. `None` if the highest scores win.
    pub fn winners(&mut self) -> Result<Option<Seats>, Fault> {
        self.ask_for_seats(self.about.has.winners, Question::Winners)
    }

    /// Empty if there are none.
    pub fn teams(&mut self) -> Result<Vec<Seats>, Fault> {
        if !self.about.has.teams {
            return Ok(Vec::new());
        }
        let got = self.session.ask(Question::Teams)?;
        let teams = shaped::<Vec<Vec<u32>>>(&got).and_then(|it| read_teams(&it, self.seats));
        teams.ok_or_else(|| wrong_shape("teams", "lists of seats, with each seat in one", &got))
    }

    pub fn phase(&mut self) -> Result<Option<Phase>, Fault> {
        let got = self.about.has.phase.then(|| self.session.ask(Question::Phase)).transpose()?;
        let Some(got) = got.filter(|got| !got.is_null()) else { return Ok(None) };
        let phase = read_phase(&got).map_err(|wanted| wrong_shape("phase", &wanted, &got))?;
        if phase.time.is_some() && !self.about.has.timeout {
            return Err(Fault::failed("phase", "has `seconds`, so the game needs `timeout`"));
        }
        Ok(Some(phase))
    }

    /// Whether the phase has a timer, so that the game goes on though nobody is to move.
    pub fn is_timed(&mut self) -> Result<bool, Fault> {
        Ok(self.phase()?.is_some_and(|phase| phase.time.is_some()))
    }

    /// `None` if the game does not list its moves.
    pub fn moves(&mut self, seat: Seat) -> Result<Option<Vec<Value>>, Fault> {
        self.about.has.moves.then(|| read_moves(self.session.moves(seat.index())?)).transpose()
    }

    /// The moves of a seat that is to move, in a game that lists them. Not empty.
    pub fn listed_moves(&mut self, seat: Seat) -> Result<Vec<Value>, Fault> {
        let legal = self.moves(seat)?.filter(|legal| !legal.is_empty());
        legal.ok_or_else(|| Fault::no_move(seat.index()))
    }

    /// Like [`Self::moves`], but it may list only `chosen` if that is legal.
    pub fn moves_or_only(
        &mut self,
        seat: Seat,
        chosen: &Value,
    ) -> Result<Option<Vec<Value>>, Fault> {
        let listed = || read_moves(self.session.moves_or_only(seat.index(), chosen)?);
        self.about.has.moves.then(listed).transpose()
    }

    /// Returns what is announced.
    pub fn play(
        &mut self,
        seat: Seat,
        chosen: &Value,
        random: &mut Random,
    ) -> Result<Value, Fault> {
        let announcement = self.session.play(seat.index(), chosen, random)?;
        within("play", "an announcement", announcement, MAX_ANNOUNCEMENT_BYTES)
    }

    pub fn scores(&mut self) -> Result<Vec<i32>, Fault> {
        let got = self.session.scores()?;
        let scores = shaped::<Vec<i32>>(&got).filter(|scores| scores.len() == self.seats);
        scores.ok_or_else(|| {
            let wanted = format!("a list of {} whole numbers of 32 bits", self.seats);
            wrong_shape("scores", &wanted, &got)
        })
    }

    /// For a game with secrets.
    pub fn view(&mut self, seat: Option<Seat>) -> Result<Value, Fault> {
        let view = self.session.view(seat.map(Seat::index)).map_err(|mut fault| {
            if let (Fault::Failed { problem, .. }, None) = (&mut fault, seat) {
                problem.push_str(", for a spectator, who has no seat");
            }
            fault
        });
        within("view", "a view", view?, MAX_STATE_BYTES)
    }

    pub fn texts(&mut self, moves: &[Value]) -> Result<Vec<String>, Fault> {
        let got = within("text", "texts", self.session.texts(moves)?, 2 * MAX_STATE_BYTES)?;
        let read = |text: &Value| match text.as_str() {
            Some(text) if text.len() <= MAX_MOVE_TEXT_BYTES => Ok(text.into()),
            _ => {
                let wanted = format!("a string of up to {MAX_MOVE_TEXT_BYTES} bytes");
                Err(wrong_shape("text", &wanted, text))
            }
        };
        got.as_array().into_iter().flatten().map(read).collect()
    }

    pub fn text(&mut self, chosen: &Value) -> Result<String, Fault> {
        Ok(self.texts(std::slice::from_ref(chosen))?.pop().unwrap_or_default())
    }

    /// The move of the game's own `bot`.
    pub fn bot(
        &mut self,
        view: &Value,
        seat: Seat,
        level: BotLevel,
        random: &mut Random,
    ) -> Result<Value, Fault> {
        let got = self.session.bot(view, seat.index(), level, random)?;
        let mut chosen = within("bot", "a move", got, MAX_MOVE_BYTES)?;
        normalise(&mut chosen);
        Ok(chosen)
    }

    /// As the author wrote it, so not safe to show yet.
    pub fn picture(
        &mut self,
        medium: Medium,
        view: &Value,
        seat: Option<usize>,
    ) -> Result<String, Fault> {
        let (part, got) = match medium {
            Medium::Text => ("draw", self.session.draw(view, seat)?),
            Medium::Svg => ("svg", self.session.svg(view, seat)?),
        };
        match within(part, "a picture", got, MAX_STATE_BYTES)? {
            Value::String(picture) => Ok(picture),
            other => Err(wrong_shape(part, "a string", &other)),
        }
    }
}
