//! All that the page shows of a table, as JSON. `web/dev/types.ts` describes it.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    console::Console,
    table::{Played, Table},
};
use crate::{
    api as pb,
    custom::{engine::About, json::read_or_null, search::bots},
    games::{narration, picture},
    matches::{Match, Registry},
    rules::{Medium, Seat, Seats, Viewer},
};

/// A seat is shown its sentences of so many acts.
const ACTS_TOLD: usize = 3;

fn state_of(game: &pb::Game) -> Option<&pb::CustomState> {
    if let Some(pb::game::State::Custom(state)) = &game.state { Some(state) } else { None }
}

impl Table {
    pub fn snapshot(&self) -> Value {
        let (at, mut showing) = (self.at(), Console::default());
        let so_far = self.played.get(..=at).unwrap_or_default();
        let position = self.game.as_ref().zip(so_far.last()).map(|((game, registry), last)| {
            showing.during(|| position(game.engine.about(), registry, so_far, &last.state))
        });
        let name_of =
            |step: usize| step.checked_sub(1).map_or("Set-up", |act| &self.acts[act].words);
        let stop = self.stop.as_ref().map(|stop| (self.played.len(), stop));

        let steps = so_far.iter().map(|played| &played.console).enumerate();
        let steps =
            steps.chain(stop.filter(|it| it.0 <= at + 1).map(|(step, it)| (step, &it.console)));
        let printed = steps.map(|(step, it)| (format!("{step}. {}", name_of(step)), &it.lines));
        let printed = [("Loading".into(), &self.loading.lines)].into_iter().chain(printed);
        let printed = printed.chain([("Showing this position".into(), &showing.lines)]);
        let printed = printed.filter(|it| !it.1.is_empty());

        let unloaded = self.load_error.iter().map(|error| match self.game {
            Some(_) => {
                ("The edit does not load, so the last good version stays".into(), error.to_string())
            }
            None => ("The game does not load".into(), error.to_string()),
        });
        let stopped = stop
            .map(|(step, it)| (format!("Stopped at {step}. {}", name_of(step)), it.why.clone()));
        let others =
            so_far.last().into_iter().flat_map(|it| &it.console.errors).chain(&showing.errors);
        let others =
            others.map(|error| (String::from("The rules fail in this position"), error.clone()));
        let errors = unloaded.chain(stopped).chain(others);

        json!({
            "game": self.game.as_ref().map(|(game, _)| describe(game.engine.about())),
            "seats": self.seats(&self.choice),
            "options": self.choice.options,
            "seed": self.choice.seed,
            "steps": Vec::from_iter((0..=self.acts.len()).map(name_of)),
            "playable": self.played.len(),
            "at": at,
            "position": position,
            "console": Vec::from_iter(printed.map(|(title, lines)| json!({ "title": title, "lines": lines }))),
            "errors": Vec::from_iter(errors.map(|(title, text)| json!({ "title": title, "text": text }))),
        })
    }
}

fn describe(about: &About) -> Value {
    let (levels, why_no_bot) = bots::offered(about);
    let level = |&it: &pb::BotLevel| json!({ "number": it as i32, "name": format!("{it:?}") });
    json!({
        "title": about.title,
        "version": about.version,
        "seats": [about.seats.start(), about.seats.end()],
        "options": about.options,
        "levels": Vec::from_iter(levels.iter().map(level)),
        "whyNoBot": why_no_bot,
    })
}

fn position(about: &About, registry: &Registry, so_far: &[Played], state: &Match) -> Value {
    // Any one view that works will do.
    let viewers = state.seats().iter().map(Seats::from).chain([Seats::NONE]);
    let mut shown = viewers.map(|seats| state.show(Viewer::Hindsight(seats)));
    let truth = shown.find(|game| game.state.is_some());
    let truth = truth.unwrap_or_else(|| state.summary_for(Viewer::HINDSIGHT));
    let whole = state_of(&truth)
        .and_then(|it| if about.is_open { it.view.as_ref() } else { it.state.as_ref() });
    let time_left = state.phase_deadline().map(|it| Duration::from(it.since(state.time())));
    let recent = &so_far[so_far.len().saturating_sub(ACTS_TOLD)..];
    let seats = state.seats().iter().map(Some).chain([None]);
    json!({
        "standing": picture::standing(registry, &truth),
        "phase": state_of(&truth).map_or("", |it| &it.phase),
        "seconds": time_left.map(|time| time.as_secs_f64()),
        "scores": Vec::from_iter(truth.scores.iter().map(|score| score.total)),
        "state": read_or_null(whole),
        "panels": Vec::from_iter(seats.map(|seat| panel(registry, recent, state, seat))),
    })
}

/// What a server would send to this seat, or to a spectator.
fn panel(registry: &Registry, recent: &[Played], state: &Match, seat: Option<Seat>) -> Value {
    let viewer = seat.map_or(Viewer::SPECTATOR, Viewer::seat);
    let (game, number) = (state.show(viewer), seat.map(Seat::number));
    let shown = state_of(&game);
    let own = shown.into_iter().flat_map(|it| &it.choices).find(|it| Some(it.seat) == number);
    let moves = own.into_iter().flat_map(|it| it.moves.iter().zip(&it.texts));
    let moves =
        moves.map(|(it, text)| json!({ "value": read_or_null(it.value.as_ref()), "text": text }));
    // The first two events only create and start the game.
    let events = recent.iter().flat_map(|played| &played.events).filter(|it| it.sequence > 2);
    let told = events.map(|it| narration::tell(registry, &game, &state.redact(it.clone(), viewer)));
    let is_among = |seats: &[u32]| number.is_some_and(|number| seats.contains(&number));
    json!({
        "seat": number,
        "isToMove": is_among(&game.seats_to_move),
        "mayMove": is_among(&game.seats_that_may_move),
        "isOut": seat.is_some_and(|seat| !state.active().contains(seat)),
        "canResign": !state.is_finished() && seat.is_some_and(|seat| state.active().contains(seat)),
        "canUndo": shown.is_some_and(|it| it.can_undo),
        "svg": shown.and_then(|_| picture::render(registry, &game, Medium::Svg, None).ok()),
        "view": read_or_null(shown.and_then(|it| it.view.as_ref())),
        "moves": Vec::from_iter(moves),
        "told": Vec::from_iter(told),
    })
}
