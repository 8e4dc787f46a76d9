//! Reads a fleet from a cleaned text. Each ship's name begins an entry, which says where it lies.

use super::terms::{Term, terms, unreadable};
use crate::games::{
    battleship::{
        fleet::{Berth, Orientation, Ship},
        rules::Move,
        settings::{Settings, ShipId, same_name},
        wording::{cell_text, counted},
    },
    shared::{
        cell::Cell,
        names::quoted,
        typed::{Direction, Token, part_notes, quote, tokens, two_meanings},
    },
};

const FILLERS: &str = "fleet ship ships place placement put from starting facing going heading \
                       pointing rest others remaining";
/// A name may be cut down to this many letters, as in "sub".
const SHORTEST_NAME: usize = 3;

/// The ship that a name, a bow and an orientation describe.
pub fn ship(
    settings: &Settings,
    name: &str,
    bow: Cell,
    orientation: Orientation,
) -> Result<Ship, String> {
    let respaced = || name.split_whitespace().collect::<Vec<_>>().join(" ");
    let id = settings.ship_named(name).or_else(|| settings.ship_named(&respaced()));
    let id = id.ok_or_else(|| no_such_ship(settings, &quoted(name)))?;
    Ok(Ship { id, berth: berth_from(settings, id, bow, forwards(orientation))? })
}

pub fn read(settings: &Settings, tokens: &[Token]) -> Result<Move, String> {
    let (main, notes) = without_notes(settings, tokens);
    let entries = entries(settings, &main);
    let (mut ships, mut fill_randomly) = (Vec::new(), false);
    for (named, words) in entries {
        let mut terms = terms(words, FILLERS);
        let is_auto = terms.pop_if(|term| *term == Term::Auto).is_some();
        if fill_randomly || terms.contains(&Term::Auto) {
            return Err("\"auto\" must come last".into());
        }
        fill_randomly = is_auto;
        match (&named[..], terms.iter().find(|&term| *term != Term::Link)) {
            ([], None) => {}
            ([], Some(Term::Unknown(word))) => {
                return Err(no_such_ship(settings, &quote(std::slice::from_ref(word))));
            }
            ([], Some(_)) => return Err(format!("{} names no ship", quote(words))),
            (&[id], _) => ships.push(Ship { id, berth: read_berth(settings, id, &terms)? }),
            (&[a, b, ..], _) => return Err(two_meanings(settings.name(a), settings.name(b))),
        }
    }
    if ships.is_empty() && !fill_randomly {
        return Err("the move names no ship".into());
    }
    match notes.into_iter().find(|note| places_something(note)) {
        Some(note) => {
            Err(two_meanings("the fleet as written", format!("what the note {} says", quote(note))))
        }
        None => Ok(Move::PlaceFleet { ships, fill_randomly }),
    }
}

/// Whether the text is an attempt at a fleet, which picks the complaint that helps more.
pub fn is_meant(settings: &Settings, tokens: &[Token]) -> bool {
    let (main, _) = without_notes(settings, tokens);
    let terms = terms(&main, FILLERS);
    let turns = |pair: &[Term]| matches!(pair, [Term::Cell(_), Term::Along(_) | Term::Towards(_)]);
    entries(settings, &main).len() > 1 || terms.contains(&Term::Auto) || terms.windows(2).any(turns)
}

fn no_such_ship(settings: &Settings, name: &str) -> String {
    format!("there is no ship {name}: the fleet is {}", settings.names(settings.ships()))
}

fn places_something(tokens: &[Token]) -> bool {
    let places = |term: &Term| !matches!(term, Term::Link | Term::Or | Term::Unknown(_));
    terms(tokens, FILLERS).iter().any(places)
}

fn without_notes<'a>(settings: &Settings, tokens: &'a [Token]) -> (Vec<Token>, Vec<&'a [Token]>) {
    let is_known = |words: &[Token]| !terms(words, FILLERS).iter().any(Term::is_unknown);
    part_notes(tokens, |note| {
        places_something(note) && entries(settings, note).iter().all(|(_, words)| is_known(words))
    })
}

/// What stands before the first name, and then what follows each name, with the ships that the
/// name may mean.
fn entries<'a>(settings: &Settings, text: &'a [Token]) -> Vec<(Vec<ShipId>, &'a [Token])> {
    let names: Vec<_> = settings.ships().map(|id| (id, tokens(settings.name(id)))).collect();
    let (mut entries, mut named, mut start, mut at) = (Vec::new(), Vec::new(), 0, 0);
    while at < text.len() {
        let (ships, length) = ships_at(&names, &text[at..]);
        // A name such as "A1" or "h" is a name only at the start of a list's item.
        let starts_item = at == 0 || text[at - 1] == Token::Break;
        if ships.is_empty() || !(starts_item || is_only_a_name(&text[at..at + length])) {
            at += 1;
            continue;
        }
        entries.push((std::mem::replace(&mut named, ships), &text[start..at]));
        at += length;
        start = at;
    }
    entries.push((named, &text[start..]));
    entries
}

fn is_only_a_name(words: &[Token]) -> bool {
    let letters = |token: &Token| token.word().chars().filter(|c| c.is_alphabetic()).count();
    terms(words, FILLERS).iter().any(|term| matches!(term, Term::Unknown(it) if letters(it) > 1))
}

/// The ships with the longest name that begins `text`, and how many tokens that name has.
fn ships_at(names: &[(ShipId, Vec<Token>)], text: &[Token]) -> (Vec<ShipId>, usize) {
    let same = |(a, b): (&Token, &Token)| match (a, b) {
        (Token::Word(a), Token::Word(b)) => same_name(a, b),
        _ => a == b,
    };
    let begins = |name: &[Token]| name.len() <= text.len() && name.iter().zip(text).all(same);
    let those = |fits: &dyn Fn(&[Token]) -> bool| -> Vec<ShipId> {
        names.iter().filter(|(_, name)| fits(name)).map(|(id, _)| *id).collect()
    };
    let longest = names.iter().filter(|(_, name)| begins(name)).map(|(_, name)| name.len()).max();
    if let Some(length) = longest.filter(|&length| length > 0) {
        return (those(&|name| name.len() == length && begins(name)), length);
    }
    let start = text[0].word();
    if start.chars().count() < SHORTEST_NAME || !is_only_a_name(&text[..1]) {
        return (Vec::new(), 0);
    }
    (those(&|name| name.first().is_some_and(|word| word.word().starts_with(&start))), 1)
}

/// Reads one end and a direction, or both ends, or every cell. All that is said must agree.
fn read_berth(settings: &Settings, id: ShipId, terms: &[Term]) -> Result<Berth, String> {
    let (name, length) = (settings.name(id), settings.length(id));
    let (mut cells, mut ways, mut axes) = (Vec::new(), Vec::new(), Vec::new());
    for term in terms {
        match term {
            Term::Cell(cell) => cells.push(cell.on_board(settings)?),
            Term::Towards(way) => {
                ways.push(*way);
                axes.push(axis(*way));
            }
            Term::Along(orientation) => axes.push(*orientation),
            Term::Unknown(token) => return Err(format!("{} after {name}", unreadable(token))),
            Term::Link | Term::Or | Term::Auto => {}
        }
    }
    let (&first, &last) =
        cells.first().zip(cells.last()).ok_or_else(|| format!("{name} names no cell"))?;
    let (from, to) = (cell_text(first), cell_text(last));
    if first != last && terms.contains(&Term::Or) {
        return Err(two_meanings(format!("{name} at {from}"), format!("at {to}")));
    }
    let (rows, columns) =
        (first.row().abs_diff(last.row()), first.column().abs_diff(last.column()));
    if cells.len() > 1 {
        if rows.min(columns) > 0 {
            return Err(format!(
                "{name} cannot lie from {from} to {to}: they share no row or column"
            ));
        }
        let span = rows + columns + 1;
        if span != length {
            let (length, span) = (counted(length as usize, "cell"), counted(span as usize, "cell"));
            return Err(format!("{name} is {length} long, but {from} to {to} is {span}"));
        }
    }
    if first != last {
        axes.push(if rows == 0 { Orientation::Horizontal } else { Orientation::Vertical });
        ways = vec![forwards(axes[axes.len() - 1])];
    }
    let across_or_down = || two_meanings(format!("{name} across from {from}"), "down from it");
    let orientation = match axes.first() {
        Some(&first) if axes.iter().all(|&other| other == first) => first,
        Some(_) => return Err(across_or_down()),
        None if length == 1 => Orientation::Horizontal,
        None => {
            return Err(format!("{name} {from} does not end in h or v, so {}", across_or_down()));
        }
    };
    let way = ways.first().copied().unwrap_or(forwards(orientation));
    if let Some(&other) = ways.iter().find(|&&other| other != way) {
        return Err(two_meanings(format!("{name} from {from} {}", words(way)), words(other)));
    }
    let berth = berth_from(settings, id, first.min(last), way)?;
    match cells.iter().find(|&&cell| !berth.covers(cell)) {
        Some(&cell) => {
            Err(format!("{name} from {from} to {to} does not cover {}", cell_text(cell)))
        }
        None => Ok(berth),
    }
}

/// The berth that has one end at `end`, and runs `way` from there.
fn berth_from(settings: &Settings, id: ShipId, end: Cell, way: Direction) -> Result<Berth, String> {
    let length = settings.length(id);
    let back = |at: u32| (at + 1).checked_sub(length);
    let bow = match way {
        Direction::Right | Direction::Down => Some(end),
        Direction::Left => back(end.column()).and_then(|column| Cell::new(end.row(), column)),
        Direction::Up => back(end.row()).and_then(|row| Cell::new(row, end.column())),
    };
    bow.and_then(|bow| Berth::new(bow, axis(way), length, settings.side())).ok_or_else(|| {
        let (name, end, way) = (settings.name(id), cell_text(end), words(way));
        format!("{name} runs off the board: it needs {length} cells from {end} {way}")
    })
}

fn axis(way: Direction) -> Orientation {
    match way {
        Direction::Left | Direction::Right => Orientation::Horizontal,
        Direction::Up | Direction::Down => Orientation::Vertical,
    }
}

fn forwards(orientation: Orientation) -> Direction {
    match orientation {
        Orientation::Horizontal => Direction::Right,
        Orientation::Vertical => Direction::Down,
    }
}

fn words(way: Direction) -> &'static str {
    match way {
        Direction::Left => "to the left",
        Direction::Right => "to the right",
        Direction::Up => "up",
        Direction::Down => "down",
    }
}
