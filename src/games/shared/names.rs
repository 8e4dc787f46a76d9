//! What to call a seat, and how to print what people wrote.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{
    api::{self as pb, seat::Occupant},
    rules::{
        Seat,
        appearance::{is_invisible, lookalike_key},
    },
};

/// How much of a person's text a message repeats.
const QUOTED_CHARS: usize = 40;

/// The occupant's name, or else the seat's number, safe to print on a terminal. Names that look
/// alike get the number too.
pub fn seat_name(game: &pb::Game, seat: u32) -> String {
    short_seat_name(game, seat, usize::MAX)
}

/// Like [`seat_name`], within `columns`. The cut never takes what tells two seats apart.
pub fn short_seat_name(game: &pb::Game, seat: u32, columns: usize) -> String {
    let count = game.seats.len();
    let seats = || Seat::all(count).map(Seat::number).zip(&game.seats);
    let labels = |numbered: &[bool]| -> Vec<String> {
        seats()
            .zip(numbered)
            .map(|((at, it), &numbered)| label(it, at, numbered, columns))
            .collect()
    };
    let mut names = labels(&look_alikes(&labels(&vec![false; count])));
    // Someone's own name may be "Ada (seat 1)".
    if look_alikes(&names).contains(&true) {
        names = labels(&vec![true; count]);
    }
    names.into_iter().nth(seat as usize).unwrap_or_else(|| format!("Seat {seat}"))
}

fn label(place: &pb::Seat, seat: u32, numbered: bool, columns: usize) -> String {
    let is_invited = matches!(place.occupant, Some(Occupant::InvitedPlayerId(_)));
    // Release 0.1.0 stored names that cannot be seen.
    if is_invisible(&place.name) {
        return match place.occupant {
            None => format!("Seat {seat} (open)"),
            Some(_) if is_invited => format!("Seat {seat} (invited)"),
            Some(_) => format!("Seat {seat}"),
        };
    }
    let suffix = match (numbered, is_invited) {
        (true, true) => format!(" (seat {seat}, invited)"),
        (true, false) => format!(" (seat {seat})"),
        (false, true) => " (invited)".into(),
        (false, false) => String::new(),
    };
    shorten(&printable(&place.name), columns.saturating_sub(suffix.len())) + &suffix
}

/// For each name, whether another one looks like it.
pub fn look_alikes(names: &[impl AsRef<str>]) -> Vec<bool> {
    let looks: Vec<_> = names.iter().map(|name| lookalike_key(name.as_ref())).collect();
    looks.iter().map(|own| looks.iter().filter(|&other| other == own).count() > 1).collect()
}

/// The text with a replacement mark for each character that could steer a terminal, reorder the
/// line around it, or make XML invalid.
pub fn printable(text: &str) -> String {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    text.chars().map(|c| if steers(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// The start of someone's text, in quotes and safe to print.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_CHARS).collect();
    format!("\"{}{}\"", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// The text, cut short with an ellipsis if it is wider than `columns` letters.
pub fn shorten(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let mut used = 0;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(1);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(names: &[&str], occupant: Occupant) -> pb::Game {
        let occupant = Some(occupant);
        let seat = |name: &&str| pb::Seat {
            name: name.to_string(),
            occupant: occupant.clone(),
            ..Default::default()
        };
        pb::Game { seats: names.iter().map(seat).collect(), ..Default::default() }
    }

    fn drawn(names: &[&str], columns: usize) -> Vec<String> {
        let game = game(names, Occupant::PlayerId("p".into()));
        (0..names.len() as u32).map(|seat| short_seat_name(&game, seat, columns)).collect()
    }

    #[test]
    fn names_that_look_alike_get_their_seats() {
        let twins = [
            "Zoë",
            "Zoë ",
            " Zoë",
            "Zo\u{200B}ë",
            "Zoë\u{3164}",
            "Zoë\u{2800}",
            "Zoe\u{308}",
            "Zoë\u{308}",
            "Zоё",
            "Ζoë",
            "Ｚｏë",
            "𝐙oë",
            "Zoë\u{A0}",
            "Z0ë",
        ];
        for twin in twins {
            let first = if twin == "Z0ë" { "ZOë" } else { "Zoë" };
            let expected = [format!("{first} (seat 0)"), format!("{twin} (seat 1)"), "Ben".into()];
            assert_eq!(drawn(&[first, twin, "Ben"], 99), expected, "{twin:?}");
        }
    }

    #[test]
    fn names_that_look_different_are_drawn_as_they_are() {
        for names in [["Zoë", "Zoe"], ["שרה", "שרית"], ["علی\u{200C}رضا", "👩\u{200D}🚀"]]
        {
            assert_eq!(drawn(&names, 99), names);
        }
    }

    #[test]
    fn no_name_passes_for_another_seat() {
        assert_eq!(drawn(&["\u{200B}", "\u{3164}"], 99), ["Seat 0", "Seat 1"]);
        assert_eq!(drawn(&["Seat 1", ""], 99), ["Seat 1 (seat 0)", "Seat 1"]);
        assert_eq!(
            drawn(&["Ada", "Ada", "Ada (seat 1)"], 99),
            ["Ada (seat 0)", "Ada (seat 1)", "Ada (seat 1) (seat 2)"]
        );
        let invited = game(&["Ada", "Ada"], Occupant::InvitedPlayerId("p".into()));
        assert_eq!(seat_name(&invited, 1), "Ada (seat 1, invited)");
    }

    #[test]
    fn a_cut_keeps_seats_apart() {
        let names = ["Grace Brewster Hopper", "Grace Brewster Murray"];
        assert_eq!(drawn(&names, 15), ["Grace… (seat 0)", "Grace… (seat 1)"]);
        assert_eq!(drawn(&names, 21), names);
    }

    #[test]
    fn only_a_text_that_is_too_wide_is_shortened() {
        assert_eq!(shorten("Grace", 5), "Grace");
        assert_eq!(shorten("Grace Hopper", 5), "Grac…");
        assert_eq!(shorten("青い珊瑚礁", 5), "青い…");
    }
}
