//! The position as an SVG document: the map, with the scores beside it.

use super::{glyphs, panel, scene::Scene, words};
use crate::{
    api::{self as pb, blue_lagoon_event::Kind},
    games::{
        blue_lagoon::{
            map::{Island, Map, centre, distance},
            notation::cell_text,
        },
        shared::{
            cell::{Cell, Cells},
            names::shorten,
            svg::{Anchor, FAINT_INK, Font, HIGHLIGHT, INK, SEA, Svg},
        },
    },
};

const MARGIN: i32 = 24;
const MAP_TOP: i32 = 84;
const HALF_WIDTH: i32 = 24;
const RADIUS: i32 = 28;
const ROW_HEIGHT: i32 = 42;
/// A hexagon's corners, clockwise from the top.
const CORNERS: [(i32, i32); 6] = [(0, -28), (24, -14), (24, 14), (0, 28), (-24, 14), (-24, -14)];
const SAND: &str = "#f0dfaa";
const COAST: &str = "#9c7f3c";

pub fn draw(scene: &Scene, last_move: Option<&pb::Event>) -> String {
    let map = &scene.map;
    let rows = map.grid.rows as i32;
    let panel_left = 2 * MARGIN + 2 * HALF_WIDTH * rows;
    let width = panel_left + panel::WIDTH + MARGIN;
    let bottom = MAP_TOP + (2 * RADIUS + ROW_HEIGHT * (rows - 1)).max(panel::height(scene));
    let mut svg = Svg::new(width, bottom + 2 * MARGIN, &format!("Blue Lagoon. {}", scene.status));
    glyphs::define(&mut svg, scene.standings.len());

    let columns = width as usize / 11;
    svg.text(MARGIN, 42, Font::new(24).bold(), "Blue Lagoon");
    svg.text(MARGIN, 66, Font::new(15).colour(FAINT_INK), &shorten(&scene.status, columns));
    draw_ground(&mut svg, map);
    if let Some(event) = last_move
        && let Some(cell) = placed_cell(map, event)
    {
        let outline =
            format!(r##"fill="#fff" fill-opacity=".5" stroke="{HIGHLIGHT}" stroke-width="4""##);
        draw_hexagons(&mut svg, [cell].into_iter().collect(), &outline);
        let caption = shorten(&words::describe(scene.game, event), columns);
        svg.text(MARGIN, bottom + 28, Font::new(14).colour(HIGHLIGHT), &caption);
    }
    draw_cells(&mut svg, scene);
    for island in &map.islands {
        draw_points(&mut svg, map, island);
    }
    panel::draw(&mut svg, scene, (panel_left, MAP_TOP));
    svg.finish()
}

fn pixel(cell: Cell) -> (i32, i32) {
    let (across, down) = centre(cell);
    (MARGIN + across * HALF_WIDTH, MAP_TOP + RADIUS + down * ROW_HEIGHT)
}

fn placed_cell(map: &Map, event: &pb::Event) -> Option<Cell> {
    let pb::event::Kind::BlueLagoon(event) = event.kind.as_ref()? else { return None };
    let Kind::PiecePlaced(placed) = event.kind.as_ref()? else { return None };
    map.grid.cell(placed.cell?.row, placed.cell?.column)
}

fn draw_hexagons(svg: &mut Svg, cells: Cells, paint: &str) {
    svg.add(format_args!("<g {paint}>"));
    cells.iter().for_each(|cell| glyphs::hexagon(svg, pixel(cell)));
    svg.add("</g>");
}

fn draw_ground(svg: &mut Svg, map: &Map) {
    draw_hexagons(svg, map.water, &format!(r##"fill="{SEA}" stroke="#c9ebf5""##));
    draw_hexagons(svg, map.land, &format!(r##"fill="{SAND}" stroke="#dcc788""##));
    for island in &map.islands {
        svg.add(format_args!(
            r#"<path d="{}" fill="none" stroke="{COAST}" stroke-width="2" stroke-linecap="round"/>"#,
            coastline(map, island)
        ));
    }
}

/// The edges of an island's cells that face no other cell of it.
fn coastline(map: &Map, island: &Island) -> String {
    let mut path = String::new();
    for cell in island.cells.iter() {
        let (x, y) = pixel(cell);
        for (from, to) in CORNERS.into_iter().zip(CORNERS.into_iter().cycle().skip(1)) {
            let beyond = (x + from.0 + to.0, y + from.1 + to.1);
            let mut inland = map.grid.neighbours(cell).filter(|&it| island.cells.contains(it));
            if !inland.any(|neighbour| pixel(neighbour) == beyond) {
                path += &format!("M{} {}L{} {}", x + from.0, y + from.1, x + to.0, y + to.1);
            }
        }
    }
    path
}

fn draw_cells(svg: &mut Svg, scene: &Scene) {
    svg.add(r##"<g fill="#fffdf6" stroke="#8b8b83" stroke-width="3" stroke-dasharray="5 2.18">"##);
    for (x, y) in scene.map.stone_circles.iter().copied().map(pixel) {
        svg.add(format_args!(r#"<circle cx="{x}" cy="{}" r="16"/>"#, y - 4));
    }
    svg.add("</g>");
    for (&cell, &content) in &scene.things {
        let (x, y) = pixel(cell);
        glyphs::draw_shape(svg, (x, y - 4), content);
    }
    svg.add(format_args!(r#"<g font-size="8" fill="{FAINT_INK}" text-anchor="middle">"#));
    for cell in scene.map.grid.cells() {
        let (x, y) = pixel(cell);
        svg.add(format_args!(r#"<text x="{x}" y="{}">{}</text>"#, y + 20, cell_text(cell)));
    }
    svg.add("</g>");
}

/// A badge on a corner in the middle of the island, where no piece can hide it.
fn draw_points(svg: &mut Svg, map: &Map, island: &Island) {
    let remoteness = |&cell: &Cell| {
        let above = |other: &Cell| other.row() < cell.row() && island.cells.contains(*other);
        let steps: u32 = island.cells.iter().map(|other| distance(cell, other)).sum();
        (2 - map.grid.neighbours(cell).filter(above).count(), steps)
    };
    let Some((x, y)) = island.cells.iter().min_by_key(remoteness).map(pixel) else { return };
    let (points, y) = (island.points.to_string(), y - RADIUS - 3);
    let half = 6 + 3 * points.len() as i32;
    svg.add(format_args!(
        r#"<rect x="{}" y="{}" width="{}" height="16" rx="4" fill="{INK}"/>"#,
        x - half,
        y - 8,
        2 * half
    ));
    svg.text(x, y + 4, Font::new(12).bold().colour("#ffe9a8").anchor(Anchor::Middle), &points);
}
