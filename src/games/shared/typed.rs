//! Cleans a typed move of what phones, chat programs and people add to it, for any game.
//!
//! Only what can have no meaning is dropped here. The game gets all the rest as tokens, and
//! refuses a token that it does not know, so that nothing is misread in silence.

use std::fmt;

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{Dash, ExtendedPictographic, GeneralCategory, QuotationMark},
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::names::quoted;
use crate::rules::appearance::{is_gap, is_ignorable};

/// Words that change the meaning of no move.
const FILLERS: &str = "my move turn ill im will lets go play try at on the and then now is its \
                       please pls thanks thx ok okay hmm lol cell square text";
/// Words that a turn's number may follow, as in `Move 12:`.
const COUNTERS: [&str; 5] = ["move", "turn", "round", "shot", "salvo"];
const BRACKETS: [(char, char); 5] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>'), ('【', '】')];
/// Markdown, and punctuation that separates nothing.
const DECORATION: &str = "*_`!?¡¿؟#=:@\\•·◦《》";
const BREAKS: &str = ",;./|&\n、。،؛";
const SMILEYS: [&str; 9] = [":(", ":-(", ":-)", ";-)", ":D", ":P", ":p", "<3", "^^"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// Letters and digits, in the case in which they were typed. Digits are ASCII.
    Word(String),
    /// A comma, a full stop, a slash, a line end or the like.
    Break,
    Dash,
    Arrow(Direction),
    /// An emoji or a shape. A game ignores those that mean nothing in it.
    Picture(char),
    /// What stood in brackets, or was a `:shortcode:`, an `@mention` or a `// comment`.
    Note(Vec<Token>),
    /// Anything else, such as a number's sign or a bracket that is never closed.
    Stray(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Token {
    /// The word in lower case, or nothing if this is no word.
    pub fn word(&self) -> String {
        match self {
            Self::Word(word) => word.to_lowercase(),
            _ => String::new(),
        }
    }

    /// Whether this is one of the lower-case `words`, which have spaces between them.
    pub fn is_among(&self, words: &str) -> bool {
        let word = self.word();
        !word.is_empty() && words.split(' ').any(|it| it == word)
    }

    /// Whether this is a word such as "please", which no move needs.
    pub fn is_filler(&self) -> bool {
        self.is_among(FILLERS)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Break => f.write_str(","),
            Self::Dash => f.write_str("-"),
            Self::Arrow(way) => f.write_str(["←", "→", "↑", "↓"][*way as usize]),
            Self::Picture(c) | Self::Stray(c) => write!(f, "{c}"),
            Self::Note(note) => write!(f, "({})", spell(note)),
        }
    }
}

fn spell(tokens: &[Token]) -> String {
    tokens.iter().map(Token::to_string).collect::<Vec<_>>().join(" ").replace(" ,", ",")
}

/// The tokens as a message repeats them.
pub fn quote(tokens: &[Token]) -> String {
    quoted(&spell(tokens))
}

/// The refusal of a text that has two meanings.
pub fn two_meanings(one: impl fmt::Display, other: impl fmt::Display) -> String {
    format!("this could mean {one}, or {other}: send only the one that you mean")
}

/// The text as tokens. Notes do not nest.
pub fn tokens(text: &str) -> Vec<Token> {
    let plain = plain(text);
    // Odd pieces are struck through, and so taken back, unless the last mark is never closed.
    let pieces: Vec<_> = plain.split("~~").collect();
    let unclosed = pieces.last().filter(|_| pieces.len().is_multiple_of(2));
    let kept: Vec<_> = pieces.iter().step_by(2).chain(unclosed).copied().collect();
    let lines: Vec<_> = kept.join(" ").lines().map(without_trimmings).collect();
    scan(&lines.join("\n").chars().collect::<Vec<_>>(), false)
}

/// The text in lower case, if it is one word with nothing but punctuation and pictures around it.
pub fn single_word(text: &str) -> Option<String> {
    let mut tokens = tokens(text);
    tokens.retain(|token| !matches!(token, Token::Break | Token::Dash | Token::Picture(_)));
    match &tokens[..] {
        [word @ Token::Word(_)] => Some(word.word()),
        _ => None,
    }
}

/// Parts the move from its notes. Brackets whose content `belongs` to the move are only opened.
pub fn part_notes(
    tokens: &[Token],
    belongs: impl Fn(&[Token]) -> bool,
) -> (Vec<Token>, Vec<&[Token]>) {
    let (mut main, mut notes) = (Vec::new(), Vec::new());
    for token in tokens {
        match token {
            Token::Note(note) if belongs(note) => main.extend_from_slice(note),
            Token::Note(note) => notes.push(&note[..]),
            _ => main.push(token.clone()),
        }
    }
    (main, notes)
}

/// The word cut wherever letters meet digits: `r4c2` is `r`, `4`, `c` and `2`.
pub fn runs(word: &str) -> Vec<String> {
    let letters: Vec<char> = word.chars().collect();
    letters
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(String::from_iter)
        .collect()
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

/// NFKC, with one form of gap, line end, dash and digit, and without what is not drawn.
fn plain(text: &str) -> String {
    let mut seen = String::new();
    for c in text.chars() {
        match c {
            '\n' | '\r' | '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}' => seen.push('\n'),
            '🔟' => seen.push_str("10"),
            '´' | 'ʼ' | '’' => seen.push('\''),
            // An override shows 2,4 as 4,2, and NFKC would make B1² into B12.
            _ if c == '\u{202E}' || category(c) == GeneralCategory::OtherNumber => {
                seen.push(char::REPLACEMENT_CHARACTER);
            }
            _ if is_gap(c) => seen.push(' '),
            // The second is the frame of a keycap emoji.
            _ if is_ignorable(c) || c == '\u{20E3}' => {}
            _ => seen.push(c),
        }
    }
    let unify = |c: char| match category(c) {
        // Each script's digits are consecutive, from 0 to 9.
        GeneralCategory::DecimalNumber => {
            let is_digit = |&it: &char| category(it) == GeneralCategory::DecimalNumber;
            char::from(b'0' + (('\0'..c).rev().take_while(is_digit).count() % 10) as u8)
        }
        // The second is the dash that Japanese keyboards type.
        _ if CodePointSetData::new::<Dash>().contains(c) || c == 'ー' => '-',
        _ => c,
    };
    seen.nfkc().map(unify).collect()
}

/// The line without a quotation's `>`, a list's or a turn's number, and smileys.
fn without_trimmings(line: &str) -> String {
    let line = line.trim_start_matches(['>', ' ']);
    let after_counter = COUNTERS.iter().find_map(|counter| {
        let (start, rest) = line.split_at_checked(counter.len())?;
        start.eq_ignore_ascii_case(counter).then(|| rest.trim_start_matches([' ', '#']))
    });
    let numbered = after_counter.unwrap_or(line);
    let after_number = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = [". ", ") ", ": "].iter().find_map(|end| after_number.strip_prefix(end));
    // In `4. 2` the first number is part of the move.
    let is_whole_move = |rest: &&str| {
        let numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
        numbers.count() > 1
            || !(rest.starts_with(|c: char| c.is_ascii_digit()) || rest.trim().len() < 2)
    };
    let rest = rest.filter(|_| after_number.len() < numbered.len()).filter(is_whole_move);
    let words = rest.unwrap_or(line).split(' ').filter(|word| !SMILEYS.contains(word));
    words.collect::<Vec<_>>().join(" ")
}

fn scan(text: &[char], in_note: bool) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < text.len() {
        let (before, rest) = (text[..at].last().copied().unwrap_or(' '), &text[at..]);
        let (token, length) = match note_at(before, rest).filter(|_| !in_note) {
            Some((note, length)) => (Some(Token::Note(scan(note, true))), length),
            None => token_at(before, rest),
        };
        tokens.extend(token);
        at += length;
    }
    tokens
}

/// Bounds the search for a closing bracket, which a text of opening ones repeats for each.
const MAX_NOTE_CHARS: usize = 200;

/// The content of the note with which `rest` begins, and the length of the whole note.
fn note_at(before: char, rest: &[char]) -> Option<(&[char], usize)> {
    let name = |allowed: fn(&char) -> bool| rest[1..].iter().take_while(|c| allowed(c)).count();
    match *rest {
        ['<', '-', ..] => None,
        ['/', '/', ..] => Some(name(|&c| c != '\n')).map(|end| (&rest[2..=end], end + 1)),
        ['@', a, b, ..] if before == ' ' && a.is_alphabetic() && b.is_alphabetic() => {
            let end = name(|&c| c.is_alphanumeric() || c == '_');
            Some((&rest[1..=end], end + 1))
        }
        [':', first, ..] if !before.is_alphanumeric() && first.is_ascii_lowercase() => {
            let end = name(|&c| c.is_ascii_lowercase() || c == '_');
            (rest.get(end + 1) == Some(&':')).then(|| (&rest[1..=end], end + 2))
        }
        _ => {
            let &(open, close) = BRACKETS.iter().find(|it| it.0 == rest[0])?;
            let mut depth = 0;
            let end = rest.iter().take(MAX_NOTE_CHARS).position(|&c| {
                depth += i32::from(c == open) - i32::from(c == close);
                depth == 0
            })?;
            Some((&rest[1..end], end + 1))
        }
    }
}

/// The token with which `rest` begins, unless that is decoration, and its length.
fn token_at(before: char, rest: &[char]) -> (Option<Token>, usize) {
    let (c, after) = (rest[0], rest.get(1).copied().unwrap_or(' '));
    if c.is_alphanumeric() {
        let in_word = |&&c: &&char| c.is_alphanumeric() || is_combining_mark(c) || c == '\'';
        let length = rest.iter().take_while(in_word).count();
        // An apostrophe joins the letters of "I'll", but must not join digits.
        let length = match rest[..length].iter().any(char::is_ascii_digit) {
            true => rest[..length].iter().take_while(|&&c| c != '\'').count(),
            false => length,
        };
        let word = rest[..length].iter().filter(|&&c| c != '\'').collect();
        return (Some(Token::Word(word)), length);
    }
    let token = match c {
        '-' | '=' if after == '>' => return (Some(Token::Arrow(Direction::Right)), 2),
        '<' if after == '-' => return (Some(Token::Arrow(Direction::Left)), 2),
        '-' if after.is_ascii_digit() && !before.is_alphanumeric() => Token::Stray(c),
        '-' => Token::Dash,
        // Between two cells it is a range. Around a move, it strikes the move through.
        '~' if before.is_alphanumeric() == after.is_alphanumeric() => Token::Dash,
        '+' if !after.is_ascii_digit() => Token::Break,
        '→' | '⇒' | '⟶' | '➡' | '➔' | '➜' | '⮕' => Token::Arrow(Direction::Right),
        '←' | '⇐' | '⟵' | '⬅' => Token::Arrow(Direction::Left),
        '↑' | '⇑' | '⬆' => Token::Arrow(Direction::Up),
        '↓' | '⇓' | '⬇' => Token::Arrow(Direction::Down),
        ' ' | ')' => return (None, 1),
        _ if DECORATION.contains(c) || CodePointSetData::new::<QuotationMark>().contains(c) => {
            return (None, 1);
        }
        _ if BREAKS.contains(c) => Token::Break,
        _ if is_picture(c) => Token::Picture(c),
        _ => Token::Stray(c),
    };
    (Some(token), 1)
}

fn is_picture(c: char) -> bool {
    let is_skin_tone = matches!(c, '\u{1F3FB}'..='\u{1F3FF}');
    let is_symbol = category(c) == GeneralCategory::OtherSymbol;
    (is_symbol || is_skin_tone || CodePointSetData::new::<ExtendedPictographic>().contains(c))
        && c != char::REPLACEMENT_CHARACTER
}
