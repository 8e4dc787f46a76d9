//! The shapes of the picture, each drawn around its own centre.

use super::scene::CellContent;
use crate::games::{
    blue_lagoon::{
        deal::Item,
        position::{MAX_TRIBES, Piece},
    },
    shared::svg::{Svg, seat_colour},
};

/// A seat's emblem tells its pieces apart without colour: disc, square, diamond, triangle.
const EMBLEMS: [&str; MAX_TRIBES] = [
    "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0z",
    "M-11-11h22v22h-22z",
    "M0-15l14 14-14 14-14-14z",
    "M0-15l14 25h-28z",
];
const HUT: &str = "M0-19l19 16h-5v15h-28v-15h-5z";

/// In the order of [`Item::ALL`].
const ITEMS: [&str; 5] = [
    r##"<circle r="9.5" fill="#7a4a26"/><path d="M-3-3h0M3-3h0M0 2h0" stroke="#f3e2c4" stroke-width="3" stroke-linecap="round"/>"##,
    r##"<path d="M-4-9v18M3-6v15" stroke="#3f8f29" stroke-width="5"/><path d="M-7-3h6M-7 4h6M0 1h6" stroke="#e9f5d5"/><path d="M3-6q2-6 8-4q-2 5-8 4z" fill="#3f8f29"/>"##,
    r##"<path d="M0-11q8 10 8 13a8 8 0 0 1-16 0q0-3 8-13z" fill="#1e8fe0"/>"##,
    r##"<path d="M-6-7h12l4 5-10 12-10-12z" fill="#b03bc4"/><path d="M-10-2h20M-3-2l3 12 3-12" fill="none" stroke="#f3d5f8" stroke-width=".8"/>"##,
    r##"<path d="M-5-10h10l1 14 2 6h-16l2-6z" fill="#c48a00"/><path d="M-4-5h8M0-5v5M-2 3h4" stroke="#4d3500" stroke-width="1.5"/>"##,
];

/// Defines each shape once, for [`draw_shape`] and [`hexagon`] to refer to.
pub fn define(svg: &mut Svg, seats: usize) {
    svg.add(r#"<defs><path id="lagoon-hex" d="M0-28l24 14v28l-24 14-24-14v-28z"/>"#);
    for (item, shape) in Item::ALL.into_iter().zip(ITEMS) {
        svg.add(format_args!(r#"<g id="{}">{shape}</g>"#, id(CellContent::Item(item))));
    }
    for (seat, emblem) in EMBLEMS.into_iter().enumerate().take(seats) {
        let paint = format!(
            r##"fill="{}" stroke="#fff" stroke-width="1.5" stroke-linejoin="round""##,
            seat_colour(seat)
        );
        let [settler, village] =
            [Piece::Settler, Piece::Village].map(|piece| id(CellContent::Piece { seat, piece }));
        svg.add(format_args!(r#"<path id="{settler}" d="{emblem}" {paint}/>"#));
        svg.add(format_args!(
            r##"<g id="{village}"><path d="{HUT}" {paint}/><path d="{emblem}" transform="translate(0 1) scale(.5)" fill="#fff"/></g>"##
        ));
    }
    svg.add("</defs>");
}

fn id(content: CellContent) -> String {
    match content {
        CellContent::Item(item) => format!("lagoon-{}", item.name().replace(' ', "-")),
        CellContent::Piece { seat, piece: Piece::Settler } => format!("lagoon-settler-{seat}"),
        CellContent::Piece { seat, piece: Piece::Village } => format!("lagoon-village-{seat}"),
    }
}

pub fn draw_shape(svg: &mut Svg, (x, y): (i32, i32), content: CellContent) {
    svg.add(format_args!(r##"<use href="#{}" x="{x}" y="{y}"/>"##, id(content)));
}

/// Draws a hexagon in the colours of the enclosing SVG group.
pub fn hexagon(svg: &mut Svg, (x, y): (i32, i32)) {
    svg.add(format_args!(r##"<use href="#lagoon-hex" x="{x}" y="{y}"/>"##));
}
