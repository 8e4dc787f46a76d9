//! The position for a terminal. A cell is four columns wide: its ground, then what is on it.

use anstyle::{Ansi256Color, Style};

use super::{
    scene::{CellContent, Scene, Standing},
    words,
};
use crate::games::{
    blue_lagoon::{
        deal::Item,
        map::{Grid, MAX_ISLANDS},
        position::{MAX_TRIBES, Piece},
    },
    shared::cell::Cell,
};

const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const SEA: u8 = 153;
const SAND: u8 = 223;
const GROUND_INK: u8 = 241;
const TARGET_INK: u8 = 162;
const SEAT_COLOURS: [u8; MAX_TRIBES] = [160, 25, 29, 53];
/// In the order of [`Item::ALL`].
const ITEM_MARKS: [(char, u8); 5] = [('C', 94), ('B', 22), ('W', 20), ('P', 124), ('S', 16)];
const ISLAND_LETTERS: &str = "abcdefghijklmnopqrstuvwxyzβδλπσω";
const ISLANDS_PER_LINE: usize = MAX_ISLANDS / 4;

fn ink_on(ink: u8, ground: u8) -> Style {
    Ansi256Color(ink).on(Ansi256Color(ground))
}

fn seat_style(seat: usize) -> Style {
    ink_on(231, SEAT_COLOURS[seat]).bold()
}

fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn draw(scene: &Scene) -> String {
    let grid = scene.map.grid;
    let headings = format!("{:17}Islands  Links  Majorities  Resources  Statuettes  Sum", "");
    let mut lines = vec![paint(BOLD, &scene.status), String::new(), paint(FAINT, headings)];
    lines.extend(scene.standings.iter().enumerate().flat_map(standing_lines));
    lines.push(String::new());
    lines.extend(legend(scene).into_iter().map(|line| paint(FAINT, line)));
    // The map comes last, where a short window still shows it.
    lines.extend([String::new(), ruler(grid, 1), ruler(grid, 0)]);
    for row in 0..grid.rows {
        let indent = if row % 2 == 0 { "  " } else { "" };
        let cells: String = grid.row(row).map(|cell| cell_text(scene, cell)).collect();
        lines.push(format!("{row:>4} {indent}{cells}{indent} {row}"));
    }
    lines.extend([ruler(grid, grid.rows - 1), ruler(grid, grid.rows)]);
    lines.join("\n") + "\n"
}

/// The column numbers of the rows that are even or odd like this one.
fn ruler(grid: Grid, row: u32) -> String {
    let numbers: String = (0..grid.width(row)).map(|column| format!("{column:<4}")).collect();
    let heading = if row.is_multiple_of(2) { "even   " } else { " odd " };
    paint(FAINT, format!("{heading}{}", numbers.trim_end()))
}

fn cell_text(scene: &Scene, cell: Cell) -> String {
    let letter = scene.map.island_at(cell).and_then(|island| ISLAND_LETTERS.chars().nth(island));
    let ground = if letter.is_some() { SAND } else { SEA };
    let plain = ink_on(GROUND_INK, ground);
    let target = |padding: &str| {
        let mark =
            match (scene.village_targets.contains(cell), scene.settler_targets.contains(cell)) {
                (true, _) => '*',
                (false, true) => '+',
                (false, false) => ' ',
            };
        paint(ink_on(TARGET_INK, ground).bold(), format!("{mark}{padding}"))
    };
    let content = match scene.things.get(&cell) {
        None => target("  "),
        Some(&CellContent::Item(item)) => {
            let (mark, ink) = ITEM_MARKS[item as usize];
            paint(ink_on(ink, ground).bold(), mark) + &target(" ")
        }
        Some(&CellContent::Piece { seat, piece }) => {
            let mark = match piece {
                Piece::Settler => '●',
                Piece::Village if scene.map.circle_at(cell).is_some() => '△',
                Piece::Village => '▲',
            };
            paint(seat_style(seat), format!("{mark}{seat}")) + &paint(plain, ' ')
        }
    };
    paint(plain, letter.unwrap_or('~')) + &content
}

fn legend(scene: &Scene) -> Vec<String> {
    let islands: Vec<_> = (ISLAND_LETTERS.chars().zip(&scene.map.islands))
        .map(|(letter, island)| format!("{letter} {}", island.points))
        .collect();
    let mut lines: Vec<_> = (islands.chunks(ISLANDS_PER_LINE))
        .map(|islands| format!("Island points: {}", islands.join(", ")))
        .collect();
    let items = Item::ALL.map(|item| format!("{} {}", ITEM_MARKS[item as usize].0, item.name()));
    lines.push(items.join("  "));
    lines.push("~ sea  ● settler  ▲ village  △ village on a stone circle".into());
    let legal = match (scene.settler_targets.is_empty(), scene.village_targets.is_empty()) {
        (false, false) => Some("+ a settler may go here  * a settler or a village may"),
        (false, true) => Some("+ a settler may go here"),
        (true, false) => Some("* a village may go here"),
        (true, true) => None,
    };
    lines.extend(legal.map(String::from));
    lines
}

fn standing_lines((seat, standing): (usize, &Standing)) -> Vec<String> {
    let claimed_items: String =
        standing.claimed_items.items().map(|item| ITEM_MARKS[item as usize].0).collect();
    let holds =
        if claimed_items.is_empty() { claimed_items } else { format!(", holds {claimed_items}") };
    let mut lines = vec![format!(
        "{} {}: {} points, {}{holds}",
        paint(seat_style(seat), format!("●{seat}")),
        paint(BOLD, &standing.name),
        standing.total,
        standing.supply(),
    )];
    lines.extend(standing.phases.iter().map(|(heading, score)| {
        let [islands, links, majorities, resources, statuettes] = words::parts(score);
        let sum = words::points(score);
        format!(
            "   {heading:14}{islands:7}{links:7}{majorities:12}{resources:11}{statuettes:12}{sum:5}"
        )
    }));
    lines
}
