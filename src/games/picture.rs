//! Draws any game from what a viewer was shown, also one that has no board yet.

use super::shared::{
    names::{printable, seat_name, shorten},
    svg::{Font, Svg},
};
use crate::{
    api::{self as pb, event::Kind as EventKind, game::Status, outcome::Reason},
    matches::Registry,
    rules::{Medium, RulesFailed},
};

/// The most seats that one line names, unless all of them matter.
const FEW_NAMES: usize = 4;

/// The position as text with ANSI colours, without a final newline.
pub fn board(games: &Registry, game: &pb::Game) -> String {
    match games.kind_of(game) {
        Some(kind) if game.state.is_some() => kind.render.text(game).trim_end_matches('\n').into(),
        _ => lobby(games, game).join("\n"),
    }
}

/// The board, and a last line that says how the game stands.
pub fn text(games: &Registry, game: &pb::Game) -> String {
    format!("{}\n{}\n", board(games, game), standing(games, game))
}

pub fn plain_text(games: &Registry, game: &pb::Game) -> String {
    anstream::adapter::strip_str(&text(games, game)).to_string()
}

pub fn svg(games: &Registry, game: &pb::Game, last_move: Option<&pb::Event>) -> String {
    if let Some(kind) = games.kind_of(game).filter(|_| game.state.is_some()) {
        return kind.render.svg(game, last_move);
    }
    let lines: Vec<String> =
        lobby(games, game).into_iter().chain([standing(games, game)]).collect();
    let mut svg = Svg::new(480, 40 + 28 * lines.len() as i32, &lines[0]);
    for (at, line) in (0..).zip(&lines) {
        let font = if at == 0 { Font::new(20).bold() } else { Font::new(16) };
        svg.text(24, 42 + 28 * at, font, &shorten(line, 48));
    }
    svg.finish()
}

/// [`plain_text`] or [`svg`], or what a custom game's author draws in their place.
pub fn render(
    games: &Registry,
    game: &pb::Game,
    medium: Medium,
    last_move: Option<&pb::Event>,
) -> Result<String, RulesFailed> {
    let kind = games.kind_of(game).filter(|_| game.state.is_some());
    let authors = kind.map_or(Ok(None), |kind| kind.render.authors_picture(game, medium))?;
    Ok(match (authors, medium) {
        (Some(board), Medium::Text) => format!("{board}\n{}\n", standing(games, game)),
        (Some(picture), Medium::Svg) => picture,
        (None, Medium::Text) => plain_text(games, game),
        (None, Medium::Svg) => svg(games, game, last_move),
    })
}

/// Is given a log's events from the last backwards, and first says yes to the latest move that has
/// not been taken back.
pub fn last_move_finder() -> impl FnMut(&pb::Event) -> bool {
    let mut standing_up_to = u32::MAX;
    move |event| {
        if let Some(EventKind::TakenBack(taken_back)) = &event.kind {
            standing_up_to = standing_up_to.min(taken_back.to_sequence);
        }
        event.sequence <= standing_up_to && event.is_on_board() && event.seat.is_some()
    }
}

fn lobby(games: &Registry, game: &pb::Game) -> Vec<String> {
    let title = games.kind_of(game).map_or("An unknown game".into(), |it| printable(&it.info.name));
    let seats =
        (0..game.seats.len() as u32).map(|seat| format!("{seat}  {}", seat_name(game, seat)));
    std::iter::once(title).chain(seats).collect()
}

/// Whose turn it is, or how the game ended, in one sentence.
pub fn standing(games: &Registry, game: &pb::Game) -> String {
    let Some(outcome) = &game.outcome else {
        let paused = if game.paused_until.is_some() { " (paused)" } else { "" };
        return format!("{}{paused}.", awaited(games, game));
    };
    let (winners, is_one) =
        (listed(game, &outcome.winners, usize::MAX), outcome.winners.len() == 1);
    let is_their_team =
        |team: &pb::outcome::Team| outcome.winners.iter().all(|seat| team.seats.contains(seat));
    let won = match is_one {
        true => "wins",
        false if outcome.teams.iter().any(is_their_team) => "win as a team",
        false => "share the victory",
    };
    match outcome.reason() {
        Reason::Aborted => "The game was aborted.".into(),
        Reason::DrawAgreed => "The game was agreed drawn.".into(),
        _ if outcome.winners.is_empty() => "Nobody wins.".into(),
        Reason::Resignation => format!("{winners} {won} by resignation."),
        Reason::Timeout => format!("{winners} {won} on time."),
        Reason::Adjudicated => format!("{winners} {won} by adjudication."),
        _ => format!("{winners} {won}."),
    }
}

fn awaited(games: &Registry, game: &pb::Game) -> String {
    match (&game.state, games.kind_of(game).and_then(|kind| kind.render.timed_phase(game))) {
        _ if game.status() == Status::Waiting => "Waiting for players".into(),
        _ if !game.seats_to_move.is_empty() => {
            format!("{} to move", listed(game, &game.seats_to_move, FEW_NAMES))
        }
        (_, Some(phase)) => format!("Waiting for {} to end", printable(&phase)),
        // A list has no boards, and only positions that are at rest.
        (None, _) => "Waiting for the phase to end".into(),
        _ => "Nobody moves until the next event".into(),
    }
}

/// "Ada, Ben and Cleo", or with more than `most` seats, "Ada, Ben and 9 others".
fn listed(game: &pb::Game, seats: &[u32], most: usize) -> String {
    let mut names = Vec::from_iter(seats.iter().map(|&seat| seat_name(game, seat)));
    if names.len() > most {
        names.truncate(most - 1);
        names.push(format!("{} others", seats.len() - names.len()));
    }
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
