//! A custom game as the registry holds it.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::{
    api::{self as pb, event::Kind as EventKind, settings::Rules},
    custom::{
        board::Position,
        engine::{About, Engine, Fault, Parts, Purpose, Session, Start},
        json::{check_size, read_object, write_object},
        options,
        render::Pictures,
        search::bots,
    },
    games::names::printable,
    limits::{MAX_OPTIONS_BYTES, MAX_SEATS},
    matches::{Capabilities, Kind, Opening, Refusal, rating::Ladder},
    rules::{GameInfo, InvalidField, Messages, Seat, Viewer},
};

const OPTIONS: &str = "settings.custom.options";

pub fn kind(engine: Arc<dyn Engine>) -> Kind {
    let about = engine.about().clone();
    let (bot_levels, why_no_bot) = bots::offered(&about);
    Kind {
        id: pb::GameKind::Custom,
        info: GameInfo {
            name: about.title.clone(),
            seats: about.seats.clone(),
            youngest_starts: false,
            seats_keep_secrets: !about.is_open,
        },
        render: Arc::new(Pictures(engine.clone())),
        ladder: Ladder {
            kind: pb::GameKind::Custom,
            custom_game: about.name.clone(),
            name: String::new(),
        },
        capabilities: Capabilities {
            own_threads: Some(about.name.clone()),
            bot_levels,
            why_no_bot,
            missing_rules: None,
            is_on_every_server: false,
            always_ends: false,
            may_get_stuck: about.has.moves,
            has_undo: about.has.undoable,
            is_cooperative: about.is_cooperative,
            has_public_scores: about.is_open,
            standard_settings: (
                OPTIONS,
                if about.options.is_null() {
                    "takes no options"
                } else {
                    "takes only the default options"
                },
            ),
        },
        messages: Arc::new(about),
        set_up: Box::new(move |rules, seats, first, _| {
            let options = read_options(rules)?;
            let is_standard = options == options::defaults(&engine.about().options);
            let start = Start { seats, first: first.index(), options };
            let board = Box::new(Position::new(engine.clone(), start));
            Ok(Opening { board, is_scripted: false, is_standard })
        }),
    }
}

/// The game as `ListCustomGames` shows it.
pub fn listing(about: &About) -> pb::CustomGame {
    pb::CustomGame {
        name: about.name.clone(),
        title: about.title.clone(),
        version: about.version.clone(),
        min_seats: *about.seats.start() as u32,
        max_seats: *about.seats.end() as u32,
        open: about.is_open,
        bot_levels: bots::offered(about).0.iter().map(|&level| level.into()).collect(),
        about: about.how_to_play.clone(),
        options: about.options.is_object().then(|| write_object(&about.options)),
        cooperative: about.is_cooperative,
    }
}

fn read_options(rules: &Rules) -> Result<Value, InvalidField> {
    let Rules::Custom(pb::CustomRules { options: Some(options), .. }) = rules else {
        return Ok(json!({}));
    };
    let options = read_object(options).map_err(String::from);
    options
        .and_then(|options| check_size(&options, MAX_OPTIONS_BYTES).map(|()| options))
        .map_err(|why| InvalidField::new(OPTIONS, why))
}

/// Makes a request's rules those of a new game: this version, with each option checked and filled in.
pub fn offer(about: &About, rules: &mut Rules) -> Result<(), InvalidField> {
    let options = options::complete(&about.options, read_options(rules)?);
    let options = options.map_err(|why| InvalidField::new(OPTIONS, printable(&why)))?;
    if let Rules::Custom(rules) = rules {
        rules.options = Some(write_object(&options)).filter(|it| !it.fields.is_empty());
        (rules.version, rules.contract) = (about.version.clone(), about.contract);
    }
    Ok(())
}

impl Messages for About {
    fn owns(&self, rules: &Rules) -> bool {
        let Rules::Custom(it) = rules else { return false };
        (&it.name, &it.version, it.contract) == (&self.name, &self.version, self.contract)
    }

    fn redact_event(&self, event: &mut EventKind, sees_seat: bool) {
        let EventKind::Custom(event) = event else { return };
        (event.change, event.draws) = Default::default();
        if !self.is_open && !sees_seat {
            (event.r#move, event.move_text) = Default::default();
        }
    }

    fn has_timer(&self, shown: &pb::Game) -> bool {
        matches!(&shown.state, Some(pb::game::State::Custom(state)) if state.phase_deadline.is_some())
    }

    fn redact_words(&self, event: &mut EventKind, viewer: Viewer, is_hidden: bool) {
        let EventKind::Custom(event) = event else { return };
        let sees = |&number: &u32| Seat::new(number, MAX_SEATS).is_some_and(|it| viewer.sees(it));
        event.lines.retain(|line| line.to.is_empty() || line.to.iter().any(sees));
        if is_hidden {
            event.set_cause(pb::custom_event::Cause::HiddenMove);
        }
    }
}

/// The kind for a game whose rules this program lacks. It takes everything for a secret.
pub fn stand_in(rules: &pb::CustomRules) -> Kind {
    let about = About {
        name: rules.name.clone(),
        title: rules.name.clone(),
        version: rules.version.clone(),
        seats: 1..=MAX_SEATS,
        is_open: false,
        has: Parts::default(),
        contract: rules.contract,
        how_to_play: String::new(),
        options: Value::Null,
        is_cooperative: false,
        meant: Vec::new(),
    };
    let mut kind = kind(Arc::new(NoRules(about)));
    kind.capabilities.missing_rules = Some(Refusal::unknown_rules(format!(
        "this server lacks the rules of {:?} in version {:?}",
        rules.name, rules.version
    )));
    kind
}

struct NoRules(About);

impl Engine for NoRules {
    fn about(&self) -> &About {
        &self.0
    }

    fn locate(&self, _: &str, _: &str) -> String {
        self.0.name.clone()
    }

    fn session(&self, _: Purpose) -> Result<Box<dyn Session + '_>, Fault> {
        Err(Fault::failed("rules", "are not in this program"))
    }
}
