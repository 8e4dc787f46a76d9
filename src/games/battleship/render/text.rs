//! Both grids side by side, for a terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::scene::{Scene, Waters, keys};
use crate::{
    api as pb,
    games::{
        battleship::{settings::Settings, shots::Outcome, wording::row_letter},
        shared::{cell::Cell, names::short_seat_name},
    },
};

const PLAIN: Style = Style::new();
const FAINT: Style = Style::new().dimmed();
const TITLE: Style = Style::new().bold();
const SHIP: Style = AnsiColor::Green.on_default().bold();
const MISS: Style = AnsiColor::Cyan.on_default();
const HIT: Style = AnsiColor::Yellow.on_default().bold();
const SUNK: Style = AnsiColor::Red.on_default().bold();
const NAME_COLUMNS: usize = 28;
const GAP: usize = 5;
/// Up to this board size, two grids with three characters a cell fit in 80 columns.
const MAX_WIDE_CELLS_SIDE: u32 = 12;

/// Text with ANSI styles, and its width on the screen.
#[derive(Default)]
struct Line {
    text: String,
    width: usize,
}

impl Line {
    fn with(mut self, style: Style, text: &str) -> Self {
        self.text += &format!("{style}{text}{style:#}");
        self.width += text.width();
        self
    }
}

pub fn draw(game: &pb::Game) -> String {
    let scene = Scene::of(game);
    let keys = keys(&scene.settings);
    let [left, right] = [0, 1].map(|seat| {
        let name = short_seat_name(game, seat, NAME_COLUMNS);
        panel(&scene.settings, &keys, &name, &scene.waters[seat as usize])
    });
    let width = left.iter().map(|line| line.width).max().unwrap_or(0) + GAP;
    let mut page = String::new();
    for (left, right) in left.iter().zip(&right) {
        let gap = if right.width == 0 { 0 } else { width - left.width };
        page += &format!("{}{}{}\n", left.text, " ".repeat(gap), right.text);
    }
    let legend = [(MISS, "o", " miss   "), (HIT, "x", " hit   "), (SUNK, "#", " sunk")];
    let legend = legend.iter().fold(Line::default(), |line, &(style, mark, meaning)| {
        line.with(style, mark).with(FAINT, meaning)
    });
    page + "\n" + &legend.text + "\n"
}

fn panel(settings: &Settings, keys: &[char], name: &str, waters: &Waters) -> Vec<Line> {
    let side = settings.side();
    let cell_width = if side <= MAX_WIDE_CELLS_SIDE { 3 } else { 2 };
    let mut title = Line::default().with(TITLE, name);
    if !waters.status.is_empty() {
        title = title.with(PLAIN, " ").with(HIT, waters.status);
    }
    let mut lines = vec![title, Line::default().with(FAINT, &waters.score), Line::default()];

    let heading = |label: &dyn Fn(u32) -> String| {
        let labels: String = (1..=side).map(|n| format!("{:>cell_width$}", label(n))).collect();
        Line::default().with(FAINT, &format!(" {labels}"))
    };
    if side <= MAX_WIDE_CELLS_SIDE {
        lines.push(heading(&|n| n.to_string()));
    } else {
        lines.push(heading(&|n| if n < 10 { String::new() } else { (n / 10).to_string() }));
        lines.push(heading(&|n| (n % 10).to_string()));
    }
    for row in 0..side {
        let label = Line::default().with(FAINT, &row_letter(row).to_string());
        let cells = (0..side).filter_map(|column| settings.cell(row, column));
        lines.push(cells.fold(label, |line, cell| {
            let (style, mark) = square(keys, waters, cell);
            line.with(style, &format!("{mark:>cell_width$}"))
        }));
    }

    lines.push(Line::default());
    let name_width = settings.ships().map(|id| settings.name(id).width()).max().unwrap_or(0);
    for (ship, key) in settings.ships().zip(keys) {
        let (name, length) = (settings.name(ship), settings.length(ship));
        let (style, state) = match waters.damage(settings, ship) {
            _ if waters.is_sunk(ship) => (SUNK, "  sunk".into()),
            0 => (PLAIN, String::new()),
            hits => (HIT, format!("  {hits} hit")),
        };
        let padding = " ".repeat(name_width - name.width());
        let entry = format!("  {name}{padding} {length:>2}");
        let line = Line::default().with(SHIP, &key.to_string());
        lines.push(line.with(PLAIN, &entry).with(style, &state));
    }
    lines
}

/// A mark for the shot, then the letter of the ship where the viewer knows it.
fn square(keys: &[char], waters: &Waters, cell: Cell) -> (Style, String) {
    let ship = waters.ship_at(cell);
    let (style, mark) = match (waters.outcome_at(cell), ship) {
        (None, None) => (FAINT, "."),
        (None, Some(_)) => (SHIP, ""),
        (Some(Outcome::Miss), _) => (MISS, "o"),
        (Some(_), Some(ship)) if waters.is_sunk(ship) => (SUNK, "#"),
        (Some(_), _) => (HIT, "x"),
    };
    (style, mark.chars().chain(ship.map(|ship| keys[ship.index()])).collect())
}
