//! Both grids as a picture.

use super::{
    scene::{Scene, Waters, keys, kind_of, read_shots},
    words::describe,
};
use crate::{
    api::{self as pb, battleship_event::Kind},
    games::{
        battleship::{
            fleet::Ship,
            settings::{Settings, Variant},
            shots::Outcome,
            wording::row_letter,
        },
        shared::{
            cell::Cell,
            names::{short_seat_name, shorten},
            svg::{Anchor, FAINT_INK, Font, HIGHLIGHT, INK, SEA, Svg, seat_colour},
        },
    },
};

const FLAME: &str = "#ffc531";
// In pixels.
const MARGIN: i32 = 24;
/// The margin left of a grid, for its row letters.
const GUTTER: i32 = 24;
const GRID_TOP: i32 = 100;
const LEAST_GRID: i32 = 340;
const LEAST_CELL: i32 = 22;
const LINE: i32 = 22;
/// A generous guess at a letter's width in the small font.
const LETTER: i32 = 8;
const SMALL: Font = Font::new(13);
const FAINT: Font = SMALL.colour(FAINT_INK);

#[derive(Clone, Copy)]
enum Mark {
    Miss,
    Hit,
    Sunk,
    Latest,
}

pub fn draw(game: &pb::Game, last_move: Option<&pb::Event>) -> String {
    let Scene { settings, waters } = &Scene::of(game);
    let side = settings.side() as i32;
    // An even size keeps the centres of cells on whole pixels.
    let cell = (LEAST_GRID / side / 2 * 2).max(LEAST_CELL);
    let panel_width = GUTTER + cell * side;
    let width = 2 * panel_width + 3 * MARGIN;
    let last_move = last_move.filter(|event| kind_of(event).is_some());
    let caption = last_move.map(|event| describe(game, event)).unwrap_or_default();
    let caption = wrap(&caption, ((width - 2 * MARGIN - GUTTER) / LETTER) as usize);
    let footer = GRID_TOP + cell * side + LINE * (settings.ships().len() as i32 + 2);
    let height = footer + LINE * caption.len() as i32 + MARGIN;

    let variant = if settings.variant == Variant::Salvo { "Salvo" } else { "Battleship" };
    let title = format!("{variant}: {} against {}", waters[0].owner, waters[1].owner);
    let mut svg = Svg::new(width, height, &title);
    for (seat, waters) in waters.iter().enumerate() {
        let left = MARGIN + GUTTER + seat as i32 * (panel_width + MARGIN);
        let panel = Panel { settings, keys: keys(settings), waters, seat, left, cell };
        panel.heading(&mut svg, game);
        panel.grid(&mut svg);
        waters.ships.iter().for_each(|&ship| panel.ship(&mut svg, ship));
        panel.shots(&mut svg);
        panel.roster(&mut svg);
        if let Some(event) = last_move.filter(|event| event.seat() as usize != seat)
            && let Some(Kind::ShotsFired(fired)) = kind_of(event)
        {
            for shot in read_shots(settings, Some(&fired.shots)) {
                mark(&mut svg, Mark::Latest, panel.centre(shot.target), cell);
            }
        }
    }
    legend(&mut svg, footer);
    for (line, text) in (1..).zip(&caption) {
        svg.text(MARGIN + GUTTER, footer + LINE * line + 4, SMALL, text);
    }
    svg.finish()
}

/// One seat's half of the picture.
struct Panel<'a> {
    settings: &'a Settings,
    keys: Vec<char>,
    waters: &'a Waters,
    seat: usize,
    /// Where the grid begins, and the size of its cells.
    left: i32,
    cell: i32,
}

impl Panel<'_> {
    fn size(&self) -> i32 {
        self.cell * self.settings.side() as i32
    }

    fn centre(&self, cell: Cell) -> (i32, i32) {
        let middle = |at: u32| at as i32 * self.cell + self.cell / 2;
        (self.left + middle(cell.column()), GRID_TOP + middle(cell.row()))
    }

    /// One seat's shapes are round and the other's square, so that colour is never needed.
    fn hull(&self, svg: &mut Svg, (x, y): (i32, i32), (width, height): (i32, i32), paint: &str) {
        let radius = if self.seat == 0 { width.min(height) / 2 } else { 2 };
        svg.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{paint}"/>"#
        ));
    }

    fn heading(&self, svg: &mut Svg, game: &pb::Game) {
        let (left, right, colour) = (self.left, self.left + self.size(), seat_colour(self.seat));
        self.hull(svg, (left, 26), (20, 20), colour);
        let name = short_seat_name(game, self.seat as u32, (self.size() - 28) as usize / 13);
        svg.text(left + 28, 43, Font::new(19).bold(), &name);
        svg.text(left, 66, FAINT, &self.waters.score);
        if !self.waters.status.is_empty() {
            svg.text(
                right,
                66,
                SMALL.bold().colour(colour).anchor(Anchor::End),
                self.waters.status,
            );
        }
    }

    fn grid(&self, svg: &mut Svg) {
        let (left, size, cell) = (self.left, self.size(), self.cell);
        svg.add(format_args!(
            r#"<rect x="{left}" y="{GRID_TOP}" width="{size}" height="{size}" rx="4" fill="{SEA}"/>"#
        ));
        let rule = |at| format!("M{} {GRID_TOP}v{size}M{left} {}h{size}", left + at, GRID_TOP + at);
        let rules: String =
            (1..self.settings.side() as i32).map(|line| rule(line * cell)).collect();
        svg.add(format_args!(r#"<path d="{rules}" stroke="white" stroke-opacity=".7"/>"#));
        let font = Font::new(12).colour(FAINT_INK).anchor(Anchor::Middle);
        for line in 0..self.settings.side() {
            let middle = line as i32 * cell + cell / 2;
            svg.text(left + middle, GRID_TOP - 7, font, &(line + 1).to_string());
            svg.text(left - 12, GRID_TOP + middle + 4, font, &row_letter(line).to_string());
        }
    }

    fn ship(&self, svg: &mut Svg, Ship { id, berth }: Ship) {
        let bow = self.centre(berth.bow());
        let stern = berth.cells().last().map_or(bow, |cell| self.centre(cell));
        let reach = self.cell * 2 / 5;
        let size = (stern.0 - bow.0 + 2 * reach, stern.1 - bow.1 + 2 * reach);
        self.hull(svg, (bow.0 - reach, bow.1 - reach), size, seat_colour(self.seat));
        for cell in berth.cells().filter(|&cell| self.waters.outcome_at(cell).is_none()) {
            self.letter(svg, cell, self.keys[id.index()], "white");
        }
    }

    fn letter(&self, svg: &mut Svg, cell: Cell, key: char, colour: &'static str) {
        let ((x, y), size) = (self.centre(cell), (self.cell * 2 / 5).max(11));
        let font = Font::new(size).bold().colour(colour).anchor(Anchor::Middle);
        svg.text(x, y + size * 3 / 8, font, &key.to_string());
    }

    fn shots(&self, svg: &mut Svg) {
        for shot in &self.waters.shots {
            let (ship, centre) = (self.waters.ship_at(shot.target), self.centre(shot.target));
            let kind = match shot.outcome {
                Outcome::Miss => Mark::Miss,
                _ if ship.is_some_and(|ship| self.waters.is_sunk(ship)) => Mark::Sunk,
                _ => Mark::Hit,
            };
            // If the ship's hull is not drawn, the mark names the ship.
            match ship.filter(|_| self.waters.ships.is_empty()) {
                None => mark(svg, kind, centre, self.cell),
                Some(ship) => {
                    let ink = disc(svg, kind, centre, self.cell);
                    self.letter(svg, shot.target, self.keys[ship.index()], ink);
                }
            }
        }
    }

    /// Each ship with its letter, and a pip for each of its cells that shows the known damage.
    fn roster(&self, svg: &mut Svg) {
        let longest = self.settings.ships().map(|id| self.settings.length(id)).max().unwrap_or(1);
        let (right, pitch) = (self.left + self.size(), (self.size() / 2 / longest as i32).min(15));
        for (line, id) in (1..).zip(self.settings.ships()) {
            let (y, sunk) = (GRID_TOP + self.size() + LINE * line + 4, self.waters.is_sunk(id));
            let key_font = SMALL.bold().colour(seat_colour(self.seat));
            svg.text(self.left, y, key_font, &self.keys[id.index()].to_string());
            let pips = right - pitch * longest as i32;
            let name = shorten(self.settings.name(id), ((pips - self.left - 85) / LETTER) as usize);
            svg.text(self.left + 20, y, if sunk { FAINT } else { SMALL }, &name);
            if sunk {
                svg.text(pips - 8, y, FAINT.anchor(Anchor::End), "sunk");
            }
            let damage = self.waters.damage(self.settings, id);
            for pip in 0..self.settings.length(id) {
                let paint = match pip < damage {
                    true if sunk => INK,
                    true => FLAME,
                    false => seat_colour(self.seat),
                };
                let corner = (pips + pip as i32 * pitch + 3, y - 3 - pitch / 2);
                self.hull(svg, corner, (pitch - 3, pitch - 3), paint);
            }
        }
    }
}

/// Draws the disc behind a hit's mark. Returns a colour that is legible on it.
fn disc(svg: &mut Svg, kind: Mark, (x, y): (i32, i32), cell: i32) -> &'static str {
    let (fill, ink) = if matches!(kind, Mark::Sunk) { (INK, "white") } else { (FLAME, INK) };
    let radius = cell / 3;
    svg.add(format_args!(
        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}"/>"#
    ));
    ink
}

fn mark(svg: &mut Svg, kind: Mark, (x, y): (i32, i32), cell: i32) {
    match kind {
        Mark::Miss => svg.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{}" fill="white" stroke="{FAINT_INK}"/>"#,
            cell / 7
        )),
        Mark::Hit | Mark::Sunk => {
            let (ink, arm) = (disc(svg, kind, (x, y), cell), cell / 7);
            let (left, top, span) = (x - arm, y - arm, 2 * arm);
            svg.add(format_args!(
                r#"<path d="M{left} {top}l{span} {span}m0 -{span}l-{span} {span}" stroke="{ink}" stroke-width="2" stroke-linecap="round"/>"#
            ));
        }
        Mark::Latest => {
            let (left, top) = (x - cell / 2, y - cell / 2);
            svg.add(format_args!(
                r#"<rect x="{left}" y="{top}" width="{cell}" height="{cell}" rx="4" fill="none" stroke="{HIGHLIGHT}" stroke-width="3"/>"#
            ));
        }
    }
}

fn legend(svg: &mut Svg, y: i32) {
    let entries = [
        (Mark::Miss, "miss"),
        (Mark::Hit, "hit"),
        (Mark::Sunk, "sunk"),
        (Mark::Latest, "last move"),
    ];
    for (at, (kind, meaning)) in (0..).zip(entries) {
        let x = MARGIN + GUTTER + 8 + 76 * at;
        let size = if matches!(kind, Mark::Latest) { 14 } else { 24 };
        mark(svg, kind, (x, y - 4), size);
        svg.text(x + 15, y, FAINT, meaning);
    }
}

/// Breaks a sentence after commas into lines of about this many letters.
fn wrap(sentence: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for clause in sentence.split_inclusive(", ") {
        match lines.last_mut() {
            Some(line) if line.chars().count() + clause.chars().count() <= columns => {
                *line += clause
            }
            _ => lines.push(shorten(clause, columns)),
        }
    }
    lines
}
