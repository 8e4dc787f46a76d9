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

/// The position as text with ANSI colours, without a final newline.
pub fn board(games: &Registry, game: &pb::Game) -> String {
    match games.kind_of(game) {
        Some(kind) if game.state.is_some() => kind.render.text(game).trim_end_matches('\n').into(),
        _ => lobby(games, game).join("\n"),
    }
}

/// The board, and a last line that says how the game stands.
pub fn text(games: &Registry, game: &pb::Game) -> String {
    format!("{}\n{}\n", board(games, game), standing(game))
}

pub fn plain_text(games: &Registry, game: &pb::Game) -> String {
    anstream::adapter::strip_str(&text(games, game)).to_string()
}

pub fn svg(games: &Registry, game: &pb::Game, last_move: Option<&pb::Event>) -> String {
    if let Some(kind) = games.kind_of(game).filter(|_| game.state.is_some()) {
        return kind.render.svg(game, last_move);
    }
    let lines: Vec<String> = lobby(games, game).into_iter().chain([standing(game)]).collect();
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
        (Some(board), Medium::Text) => format!("{board}\n{}\n", standing(game)),
        (Some(picture), Medium::Svg) => picture,
        (None, Medium::Text) => plain_text(games, game),
        (None, Medium::Svg) => svg(games, game, last_move),
    })
}

/// The latest move of a log that has not been taken back.
pub fn last_move(log: &[pb::Event]) -> Option<&pb::Event> {
    let mut standing_up_to = u32::MAX;
    log.iter().rev().find(|event| {
        if let Some(EventKind::TakenBack(taken_back)) = &event.kind {
            standing_up_to = standing_up_to.min(taken_back.to_sequence);
        }
        event.sequence <= standing_up_to && event.is_on_board() && event.seat.is_some()
    })
}

fn lobby(games: &Registry, game: &pb::Game) -> Vec<String> {
    let title = games.kind_of(game).map_or("An unknown game".into(), |it| printable(&it.info.name));
    let seats =
        (0..game.seats.len() as u32).map(|seat| format!("{seat}  {}", seat_name(game, seat)));
    std::iter::once(title).chain(seats).collect()
}

/// Whose turn it is, or how the game ended, in one sentence.
pub fn standing(game: &pb::Game) -> String {
    let names = |seats: &[u32]| {
        seats.iter().map(|&seat| seat_name(game, seat)).collect::<Vec<_>>().join(" and ")
    };
    let Some(outcome) = &game.outcome else {
        return match game.status() {
            Status::Waiting => "Waiting for players.".into(),
            _ if game.seats_to_move.is_empty() => "Nobody moves until the next event.".into(),
            _ => format!("{} to move.", names(&game.seats_to_move)),
        };
    };
    let winners = names(&outcome.winners);
    match outcome.reason() {
        Reason::Aborted => "The game was aborted.".into(),
        Reason::DrawAgreed => "The game was agreed drawn.".into(),
        _ if outcome.winners.is_empty() => "Nobody wins.".into(),
        _ if outcome
            .teams
            .iter()
            .any(|team| team.seats.len() > 1 && team.seats == outcome.winners) =>
        {
            format!("{winners} win as a team.")
        }
        Reason::Resignation => format!("{winners} wins by resignation."),
        Reason::Timeout => format!("{winners} wins on time."),
        Reason::Adjudicated if outcome.winners.len() > 1 => {
            format!("{winners} share the victory by adjudication.")
        }
        Reason::Adjudicated => format!("{winners} wins by adjudication."),
        _ if outcome.winners.len() > 1 => format!("{winners} share the victory."),
        _ => format!("{winners} wins."),
    }
}
