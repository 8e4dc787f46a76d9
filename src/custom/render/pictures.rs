//! A custom game in pictures and words. Only `authors_picture` runs the author's code, so a terminal
//! that lacks the rules has all the rest.

use std::sync::Arc;

use serde_json::Value;

use super::{names::fill_in, secrets, svg};
use crate::{
    api::{self as pb, custom_event::Cause, event::Kind as EventKind},
    custom::{
        board::some_of,
        engine::{CheckedRules, Engine, Fault, Purpose},
        json::read_or_null,
    },
    games::names::{printable, seat_name, shorten},
    rules::{Medium, MoveRow, Render, RulesFailed},
};

/// The most of a move or an announcement that a sentence holds.
const SENTENCE_COLUMNS: usize = 200;

pub struct Pictures(pub Arc<dyn Engine>);

fn state_of(game: &pb::Game) -> Option<&pb::CustomState> {
    if let Some(pb::game::State::Custom(state)) = &game.state { Some(state) } else { None }
}

fn view_of(game: &pb::Game) -> Value {
    read_or_null(state_of(game).and_then(|state| state.view.as_ref()))
}

/// Empty unless the viewer was shown the whole state, as in a finished game.
fn secrets_of(game: &pb::Game) -> Vec<String> {
    secrets::lines(
        &read_or_null(state_of(game).and_then(|state| state.state.as_ref())),
        &view_of(game),
    )
}

/// An announcement as a person reads it: `{"roll": 4}` is "roll: 4".
fn in_words(announced: &Value) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    match announced {
        Value::Null => String::new(),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| format!("{key}: {}", plain(value)));
            Vec::from_iter(fields).join(", ")
        }
        other => plain(other),
    }
}

fn printable_lines(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| printable(&line.replace('\t', "    ")))).join("\n")
}

impl Pictures {
    /// `None` if the rules have no part that draws it. `game` has the seats' names.
    pub fn draw(
        &self,
        view: &Value,
        seat: Option<usize>,
        medium: Medium,
        game: &pb::Game,
    ) -> Result<Option<String>, Fault> {
        let about = self.0.about();
        let named = |text: &str| if about.has.names { fill_in(text, game) } else { text.into() };
        let drawn =
            |medium| CheckedRules::new(&*self.0, Purpose::Call, 0)?.picture(medium, view, seat);
        if medium == Medium::Svg && about.has.svg {
            let cleaned = svg::clean(&drawn(Medium::Svg)?, &named);
            return cleaned.map(Some).map_err(|why| Fault::failed("svg", why));
        }
        let text = about.has.draw.then(|| drawn(Medium::Text)).transpose()?;
        Ok(text.as_deref().map(named).map(|text| match medium {
            Medium::Text => printable_lines(&text),
            Medium::Svg => svg::of_text(&about.title, &printable_lines(&text)),
        }))
    }
}

impl Render for Pictures {
    fn presets(&self) -> Vec<(&str, pb::settings::Rules)> {
        let name = &self.0.about().name;
        let rules = pb::CustomRules { name: name.clone(), ..Default::default() };
        vec![(name, pb::settings::Rules::Custom(rules))]
    }

    fn timed_phase(&self, game: &pb::Game) -> Option<String> {
        let Some(pb::game::State::Custom(state)) = &game.state else { return None };
        let is_timed = state.phase_deadline.or(game.paused_until).is_some();
        (is_timed && !state.phase.is_empty()).then(|| state.phase.clone())
    }

    fn text(&self, game: &pb::Game) -> String {
        let view = printable_lines(&format!("{:#}", view_of(game)));
        secrets::add_to(view, Medium::Text, &secrets_of(game))
    }

    fn svg(&self, game: &pb::Game, _: Option<&pb::Event>) -> String {
        svg::of_text(&self.0.about().title, &self.text(game))
    }

    fn authors_picture(
        &self,
        game: &pb::Game,
        medium: Medium,
    ) -> Result<Option<String>, RulesFailed> {
        let seat = state_of(game).and_then(|state| state.seat).map(|seat| seat as usize);
        let drawn =
            self.draw(&view_of(game), seat, medium, game).map_err(|it| it.logged(&*self.0))?;
        Ok(drawn.map(|picture| secrets::add_to(picture, medium, &secrets_of(game))))
    }

    fn describe(&self, game: &pb::Game, event: &pb::Event) -> String {
        let Some(EventKind::Custom(custom)) = &event.kind else { return String::new() };
        if !custom.lines.is_empty() {
            return Vec::from_iter(custom.lines.iter().map(|line| fill_in(&line.text, game)))
                .join(" ");
        }
        let mover = match (event.seat, custom.cause()) {
            (Some(seat), _) => seat_name(game, seat),
            (None, Cause::HiddenMove) => "Someone".into(),
            (None, Cause::PhaseTimeout) => return "Time is up.".into(),
            (None, Cause::Unspecified) => return "The position is laid out.".into(),
        };
        let MoveRow { text, result, .. } = self.move_row(game, event);
        let [text, result] = [text, result].map(|it| shorten(&it, SENTENCE_COLUMNS));
        let deed = if text.is_empty() { "moves".into() } else { format!("plays {text}") };
        let sentence = match result.trim_end_matches('.') {
            "" => deed,
            result => format!("{deed} ({result})"),
        };
        format!("{mover} {sentence}.")
    }

    fn move_row(&self, _: &pb::Game, event: &pb::Event) -> MoveRow {
        let Some(EventKind::Custom(event)) = &event.kind else { return MoveRow::default() };
        let result = in_words(&read_or_null(event.announcement.as_ref()));
        MoveRow { text: event.move_text.clone(), cell: None, result }
    }

    fn prompt(&self, game: &pb::Game, seat: u32) -> String {
        let mut choices = state_of(game).into_iter().flat_map(|state| &state.choices);
        match choices.find(|choices| choices.seat == seat) {
            Some(choices) => format!("your move, one of {}", some_of(&choices.texts)),
            None => "your move".into(),
        }
    }

    fn help(&self, _: &pb::Game) -> String {
        "Type a move as the prompt lists it. Where a move is also a command below, the word is the \
         move, and /word is the command."
            .into()
    }
}
