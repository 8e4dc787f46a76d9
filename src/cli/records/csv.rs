//! Records as a table with one row a move, for pandas and spreadsheets.

use std::time::SystemTime;

use crate::{
    api::{self as pb, event::Kind as EventKind, seat::Occupant},
    cli::{
        failure::Failure,
        flags::presets::Preset,
        output::{
            csv::{self, text, word},
            json::escaped,
        },
    },
    custom::with_stand_ins,
};

pub const COLUMNS: [&str; 20] = [
    "game_id",
    "game",
    "ending",
    "rated",
    "imported",
    "sequence",
    "time",
    "seat",
    "name",
    "player_id",
    "bot",
    "won",
    "move",
    "row",
    "column",
    "result",
    "taken_back",
    "score",
    "scores",
    "labels",
];

/// The first second of the year 10000, which RFC 3339 cannot write.
const END_OF_DATES: i64 = 253_402_300_800;

pub fn rows(record: &pb::GameRecord) -> Result<String, Failure> {
    let (game, games) = (summary(record), with_stand_ins());
    let Some(kind) = games.kind_of(&game) else { return Ok(String::new()) };
    let outcome = game.outcome.clone().unwrap_or_default();
    let settings = game.settings.clone().unwrap_or_default();
    let scores = Vec::from_iter(game.scores.iter().map(|score| score.total));
    let [all_scores, labels] =
        [serde_json::to_string(&scores)?, escaped(serde_json::to_string(&settings.labels)?)];
    let about_game = [
        text(&record.game_id),
        text(&Preset::name_of(&game)),
        word(outcome.reason().as_str_name(), "REASON_"),
        settings.rated.to_string(),
        game.imported.to_string(),
    ];
    let takebacks = Vec::from_iter(record.events.iter().filter_map(|event| match &event.kind {
        Some(EventKind::TakenBack(back)) => Some(back.to_sequence..event.sequence),
        _ => None,
    }));

    let mut rows = Vec::new();
    for event in record.events.iter().filter(|event| event.is_on_board()) {
        let Some(seat) = event.seat else { continue };
        let (player_id, bot) =
            match game.seats.get(seat as usize).and_then(|it| it.occupant.as_ref()) {
                Some(Occupant::PlayerId(id)) => (text(id), String::new()),
                Some(&Occupant::Bot(level)) => {
                    let level = pb::BotLevel::try_from(level).unwrap_or_default();
                    (String::new(), word(level.as_str_name(), "BOT_LEVEL_"))
                }
                _ => Default::default(),
            };
        let made = kind.render.move_row(&game, event);
        let is_taken_back =
            takebacks.iter().any(|it| it.start < event.sequence && event.sequence < it.end);
        let cells = [
            event.sequence.to_string(),
            time(event),
            seat.to_string(),
            text(record.names.get(seat as usize).map_or("", String::as_str)),
            player_id,
            bot,
            outcome.winners.contains(&seat).to_string(),
            text(&made.text),
            number(made.cell.map(|cell| cell.row)),
            number(made.cell.map(|cell| cell.column)),
            text(&made.result),
            is_taken_back.to_string(),
            number(scores.get(seat as usize)),
            all_scores.clone(),
            labels.clone(),
        ];
        rows.push(about_game.clone().into_iter().chain(cells));
    }
    csv::rows(rows)
}

fn number(number: Option<impl ToString>) -> String {
    number.map(|it| it.to_string()).unwrap_or_default()
}

/// The settings, the seats as they were last taken, the outcome and the scores.
fn summary(record: &pb::GameRecord) -> pb::Game {
    let mut game = pb::Game::default();
    for event in &record.events {
        match &event.kind {
            Some(EventKind::Created(created)) => {
                (game.settings, game.seats) = (created.settings.clone(), created.seats.clone());
                game.imported = created.imported;
            }
            Some(EventKind::Joined(joined)) => {
                if let Some(seat) = game.seats.get_mut(event.seat() as usize) {
                    seat.occupant = Some(Occupant::PlayerId(joined.player_id.clone()));
                }
            }
            Some(EventKind::Reseated(reseated)) => game.seats.clone_from(&reseated.seats),
            Some(EventKind::Finished(finished)) => {
                (game.outcome, game.scores) = (finished.outcome.clone(), finished.scores.clone());
            }
            _ => {}
        }
    }
    game
}

/// Always with milliseconds, since pandas wants one format in a column.
fn time(event: &pb::Event) -> String {
    let time =
        event.time.filter(|time| (0..END_OF_DATES - 3).contains(&time.seconds) && time.nanos >= 0);
    let time = time.and_then(|time| SystemTime::try_from(time).ok());
    time.map(|time| humantime::format_rfc3339_millis(time).to_string()).unwrap_or_default()
}
