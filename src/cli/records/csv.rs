//! Records as a table with one row a move, for pandas and spreadsheets.

use std::time::SystemTime;

use crate::{
    api::{self as pb, event::Kind as Fact, seat::Occupant},
    cli::flags::presets::Preset,
    games::{built_in, names::printable},
};

/// Without the byte order mark, Excel reads UTF-8 as another encoding.
pub const HEADER: &str = "\u{feff}game_id,game,ending,rated,imported,sequence,time,seat,name,\
                          player_id,bot,won,move,row,column,result,taken_back\r\n";

/// What pandas or a spreadsheet reads as a missing value or a truth value.
const KEYWORDS: [&str; 8] = ["na", "n/a", "#n/a", "<na>", "null", "none", "true", "false"];
/// The first second of the year 10000, which RFC 3339 cannot write.
const END_OF_DATES: i64 = 253_402_300_800;

pub fn rows(record: &pb::GameRecord) -> String {
    let (game, games) = (summary(record), built_in());
    let Some(kind) = games.kind_of(&game) else { return String::new() };
    let outcome = game.outcome.clone().unwrap_or_default();
    let is_rated = game.settings.as_ref().is_some_and(|settings| settings.rated);
    let about_game = [
        text(&record.game_id),
        text(&Preset::name_of(&game)),
        word(outcome.reason().as_str_name(), "REASON_"),
        is_rated.to_string(),
        game.imported.to_string(),
    ]
    .join(",");
    let takebacks = Vec::from_iter(record.events.iter().filter_map(|event| match &event.kind {
        Some(Fact::TakenBack(back)) => Some(back.to_sequence..event.sequence),
        _ => None,
    }));

    let mut rows = String::new();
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
            about_game.clone(),
            event.sequence.to_string(),
            time(event),
            seat.to_string(),
            text(record.names.get(seat as usize).map_or("", String::as_str)),
            player_id,
            bot,
            outcome.winners.contains(&seat).to_string(),
            text(&made.text),
            made.cell.map_or(",".into(), |cell| format!("{},{}", cell.row, cell.column)),
            text(&made.result),
            is_taken_back.to_string(),
        ];
        rows += &(cells.join(",") + "\r\n");
    }
    rows
}

/// The settings, the seats as they were last taken, and the outcome.
fn summary(record: &pb::GameRecord) -> pb::Game {
    let mut game = pb::Game::default();
    for event in &record.events {
        match &event.kind {
            Some(Fact::Created(created)) => {
                (game.settings, game.seats) = (created.settings.clone(), created.seats.clone());
                game.imported = created.imported;
            }
            Some(Fact::Joined(joined)) => {
                if let Some(seat) = game.seats.get_mut(event.seat() as usize) {
                    seat.occupant = Some(Occupant::PlayerId(joined.player_id.clone()));
                }
            }
            Some(Fact::Finished(finished)) => game.outcome = finished.outcome.clone(),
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

pub fn word(enum_value: &str, prefix: &str) -> String {
    enum_value.trim_start_matches(prefix).to_lowercase()
}

/// A cell that loads as text. Quotes do not ensure that, so an apostrophe goes before whatever
/// would load as a formula, a number or a keyword, and before another apostrophe.
pub fn text(content: &str) -> String {
    let content = printable(content);
    let bare = content.trim();
    let is_misread = bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠', '\''])
        || bare.parse::<f64>().is_ok()
        || bare.contains(|c: char| c.is_ascii_digit()) && !bare.contains(char::is_alphabetic)
        || KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(bare));
    let cell = if is_misread { format!("'{content}") } else { content };
    // Spreadsheets in some countries split at semicolons too.
    if cell.contains([',', ';', '"']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn a_name_stays_text() {
        for name in ["", "Ada", "Zoë 2", "R2-D2", "🦈", "Nancy"] {
            assert_eq!(text(name), name);
        }
        for name in ["=1+1", " @a", "-x", "＝A1", "007", "1e5", "1/2", "NA", "nan", "True", "'t"] {
            assert_eq!(text(name), format!("'{name}"));
        }
        assert_eq!(text("=A(\"b\",c)"), "\"'=A(\"\"b\"\",c)\"");
        assert_eq!(text("a;=b\r\n"), "\"a;=b\u{fffd}\u{fffd}\"");
    }
}
