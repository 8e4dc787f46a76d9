//! Shows how far a long command has come, on standard error.

use std::{
    cell::Cell,
    fmt::Display,
    io::{self, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

/// The time between lines of progress, where there is no terminal to draw a bar on.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

pub struct Progress {
    bar: ProgressBar,
    last_line: Cell<Instant>,
}

impl Progress {
    pub fn new(doing: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{spinner} {msg} {wide_bar} {percent}%, {eta} left");
        let bar = ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(doing);
        bar.enable_steady_tick(Duration::from_millis(100));
        Self { bar, last_line: Instant::now().into() }
    }

    pub fn show(&self, done: u64, total: u64) {
        let total = total.max(done).max(1);
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.tell_without_a_bar(format_args!("{}%", done * 100 / total));
    }

    /// For work whose total is unknown.
    pub fn show_count(&self, done: u64) {
        if let Ok(style) = ProgressStyle::with_template("{spinner} {msg} {human_pos}") {
            self.bar.set_style(style);
        }
        self.bar.set_position(done);
        self.tell_without_a_bar(done);
    }

    fn tell_without_a_bar(&self, how_far: impl Display) {
        if self.bar.is_hidden() && self.last_line.get().elapsed() >= LINE_INTERVAL {
            self.last_line.set(Instant::now());
            self.note(&format!("{}: {how_far}", self.bar.message()));
        }
    }

    /// Prints a line on standard error, clear of the bar.
    pub fn note(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{line}"));
    }

    /// Prints a line on standard output, clear of the bar.
    pub fn print(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stdout(), "{line}"));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Such as `1 game` or `2 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
