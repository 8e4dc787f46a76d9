//! The side of the picture: a card for each seat, and the key to the symbols.

use super::{
    glyphs::draw_shape,
    scene::{CellContent, Scene, Standing},
    words,
};
use crate::games::{
    blue_lagoon::{deal::Item, position::Piece},
    shared::{
        names::short_seat_name,
        svg::{Anchor, FAINT_INK, Font, Svg, seat_colour},
    },
};

pub const WIDTH: i32 = 400;
const CARD_HEIGHT: i32 = 118;
const CARD_STEP: i32 = CARD_HEIGHT + 10;
const KEY_HEIGHT: i32 = 48;
const NAME_COLUMNS: usize = 20;
/// Each part of a phase's score, with where its column ends.
const COLUMNS: [(&str, i32); 6] = [
    ("Islands", 128),
    ("Links", 164),
    ("Majorities", 222),
    ("Resources", 284),
    ("Statuettes", 344),
    ("Sum", 386),
];
const SMALL: Font = Font::new(11).colour(FAINT_INK);

pub fn height(scene: &Scene) -> i32 {
    CARD_STEP * scene.standings.len() as i32 + KEY_HEIGHT
}

pub fn draw(svg: &mut Svg, scene: &Scene, (left, top): (i32, i32)) {
    for (seat, standing) in scene.standings.iter().enumerate() {
        svg.add(format_args!(
            r#"<g transform="translate({left} {})">"#,
            top + CARD_STEP * seat as i32
        ));
        draw_card(svg, seat, &short_seat_name(scene.game, seat as u32, NAME_COLUMNS), standing);
        svg.add("</g>");
    }
    let top = top + height(scene) - KEY_HEIGHT;
    for (x, item) in (left + 40..).step_by(80).zip(Item::ALL) {
        draw_shape(svg, (x, top + 14), CellContent::Item(item));
        svg.text(x, top + 40, SMALL.anchor(Anchor::Middle), item.name());
    }
}

fn draw_card(svg: &mut Svg, seat: usize, name: &str, standing: &Standing) {
    let (edge, thickness) = if standing.to_move { (seat_colour(seat), 2) } else { ("#ddd6c5", 1) };
    svg.add(format_args!(
        r##"<rect width="{WIDTH}" height="{CARD_HEIGHT}" rx="8" fill="#fff" stroke="{edge}" stroke-width="{thickness}"/>"##
    ));
    draw_shape(svg, (24, 25), CellContent::Piece { seat, piece: Piece::Settler });
    let heading = Font::new(16).bold().colour(seat_colour(seat));
    svg.text(46, 25, heading, name);
    svg.text(WIDTH - 14, 29, Font::new(22).bold().anchor(Anchor::End), &standing.total.to_string());
    svg.text(46, 42, SMALL, &standing.supply());

    let held = Item::ALL.into_iter().rev().filter(|&item| standing.claimed_items.count(item) > 0);
    svg.add(r#"<g transform="scale(.75)">"#);
    for (nth, item) in (0..).zip(held) {
        let x = 494 - 38 * nth;
        draw_shape(svg, (x, 60), CellContent::Item(item));
        svg.text(x + 12, 66, Font::new(16), &standing.claimed_items.count(item).to_string());
    }
    svg.add("</g>");

    for (part, x) in COLUMNS {
        svg.text(x, 73, Font::new(10).colour(FAINT_INK).anchor(Anchor::End), part);
    }
    for (y, (heading, score)) in (90..).step_by(17).zip(&standing.phases) {
        svg.text(14, y, SMALL, heading);
        let points = words::parts(score).map(u64::from).into_iter().chain([words::points(score)]);
        for (points, (_, x)) in points.zip(COLUMNS) {
            svg.text(x, y, Font::new(12).anchor(Anchor::End), &points.to_string());
        }
    }
}
