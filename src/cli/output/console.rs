//! Standard output and input, whether they are a terminal or pipes.

use std::{
    env,
    fmt::Display,
    io::{self, BufRead, IsTerminal, Read, Write},
    thread,
};

use anstyle::Style;
use tokio::sync::mpsc;
use unicode_width::UnicodeWidthStr;

use crate::{cli::failure::Failure, games::names::printable, limits::MAX_MOVE_TEXT_BYTES};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();

/// Prints to standard output. Colours are stripped in a pipe, and under `NO_COLOR`.
pub fn print(text: impl Display) -> Result<(), Failure> {
    write(anstream::stdout(), &text.to_string())
}

pub fn write(mut out: impl Write, text: &str) -> Result<(), Failure> {
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::CLOSED_PIPE,
        _ => Failure::new(format!("cannot write the output: {error}")),
    })
}

/// Rows in columns, under bold headings.
pub fn table(headings: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows = Vec::from_iter(rows);
    let widest = |at| rows.iter().filter_map(|row| row.get(at)).map(|it: &String| it.width()).max();
    let widths =
        Vec::from_iter((0..).zip(headings).map(|(at, it)| widest(at).unwrap_or(0).max(it.width())));
    let line = |cells: &[String]| {
        let pad =
            |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width - cell.width());
        cells.iter().zip(&widths).map(pad).collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    let heading = line(&Vec::from_iter(headings.iter().map(|&it| it.into())));
    let body: String = rows.iter().map(|row| line(row) + "\n").collect();
    format!("{BOLD}{heading}{BOLD:#}\n{body}")
}

/// A dialogue, a line at a time. The terminal stays in its own mode, so there is none to restore.
pub struct Console {
    /// Lines from the thread that reads standard input, which the first read starts.
    lines: Option<mpsc::Receiver<String>>,
    is_after_prompt: bool,
    /// Whether a person types the input, and not a script.
    pub is_typed: bool,
    /// Whether that person also looks at the output, on a screen that can be wiped.
    pub is_screen: bool,
}

impl Console {
    pub fn new() -> Self {
        let is_typed = io::stdin().is_terminal();
        let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
        let is_screen = is_typed && io::stdout().is_terminal() && !is_dumb;
        Self { lines: None, is_after_prompt: false, is_typed, is_screen }
    }

    pub fn say(&mut self, text: impl Display) -> Result<(), Failure> {
        let start = if std::mem::take(&mut self.is_after_prompt) { "\n" } else { "" };
        print(format_args!("{start}{text}\n"))
    }

    /// Prints a sentence, wrapped between words to the terminal's width.
    pub fn tell(&mut self, style: Style, sentence: &str) -> Result<(), Failure> {
        let size = terminal_size::terminal_size_of(io::stdout());
        let columns = size.map_or(usize::MAX, |(width, _)| width.0.into());
        self.say(format_args!("{style}{}{style:#}", wrap(&printable(sentence), columns)))
    }

    pub fn prompt(&mut self, text: impl Display) -> Result<(), Failure> {
        let start = if std::mem::replace(&mut self.is_after_prompt, true) { "\n" } else { "" };
        print(format_args!("{start}{text}> "))
    }

    pub fn is_prompting(&self) -> bool {
        self.is_after_prompt
    }

    /// Ends the line of an open prompt, so that the shell's prompt starts on a new one.
    pub fn end_line(self) -> Result<(), Failure> {
        print(if self.is_after_prompt { "\n" } else { "" })
    }

    /// Writes over the start of the prompt, and leaves what has been typed after it.
    pub fn update_prompt(&self, text: &str) -> Result<(), Failure> {
        if !(self.is_screen && self.is_after_prompt) {
            return Ok(());
        }
        write(io::stdout(), &format!("\x1b7\r{text}\x1b8"))
    }

    /// Wipes the screen and what has scrolled off it.
    pub fn wipe(&mut self) -> Result<(), Failure> {
        self.is_after_prompt = false;
        write(io::stdout(), "\x1b[H\x1b[2J\x1b[3J")
    }

    /// The next line, trimmed, or `None` at the end of the input. Cancelling it loses no line.
    pub async fn line(&mut self) -> Option<String> {
        let line = self.lines.get_or_insert_with(read_lines).recv().await?;
        // A terminal has echoed the line's end.
        self.is_after_prompt &= !(self.is_typed && io::stdout().is_terminal());
        Some(line)
    }
}

fn wrap(sentence: &str, columns: usize) -> String {
    let mut lines = Vec::<String>::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < columns => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

fn read_lines() -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel(1);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Ok(Some(line)) = read_line(&mut input) {
            if sender.blocking_send(line).is_err() {
                return;
            }
        }
    });
    lines
}

/// Cuts an overlong line, but leaves it long enough for the server to refuse it as too long.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    if input.by_ref().take(2 * MAX_MOVE_TEXT_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    if line.len() > MAX_MOVE_TEXT_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into()))
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn sentences_break_between_words_and_keep_their_spaces() {
        assert_eq!(wrap("  a  table", 10), "  a  table");
        assert_eq!(wrap("海海海 fires at B4: miss.", 12), "海海海 fires\nat B4: miss.");
    }
}
