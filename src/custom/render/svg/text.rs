//! Sets plain text as SVG.

use unicode_width::UnicodeWidthChar;

use crate::games::{
    names::shorten,
    svg::{INK, Svg, escape},
};

/// Plain text is cut to so many lines and columns.
const MAX_LINES: usize = 200;
const MAX_COLUMNS: usize = 160;
const COLUMN_WIDTH: usize = 10;
const LINE_HEIGHT: usize = 20;
const MARGIN: usize = 20;

/// Each letter is placed by itself, so that columns line up in any font.
pub fn of_text(title: &str, text: &str) -> String {
    let lines = Vec::from_iter(text.lines().take(MAX_LINES).map(|it| shorten(it, MAX_COLUMNS)));
    let columns = |line: &str| {
        let widths = line.chars().map(|letter| letter.width().unwrap_or(1));
        Vec::from_iter(widths.scan(0, |next, width| Some(std::mem::replace(next, *next + width))))
    };
    let widest = lines.iter().filter_map(|line| columns(line).pop()).max().unwrap_or(0) + 2;
    let (width, height) = (widest * COLUMN_WIDTH, lines.len() * LINE_HEIGHT);
    let mut svg = Svg::new((width + 2 * MARGIN) as i32, (height + 2 * MARGIN) as i32, title);
    for (row, line) in (1..).zip(&lines).filter(|(_, line)| !line.is_empty()) {
        let places = columns(line).into_iter().map(|it| (MARGIN + it * COLUMN_WIDTH).to_string());
        svg.add(format_args!(
            r#"<text x="{}" y="{}" font-family="monospace" font-size="16" fill="{INK}" xml:space="preserve">{}</text>"#,
            Vec::from_iter(places).join(" "),
            MARGIN + row * LINE_HEIGHT - 5,
            escape(line)
        ));
    }
    svg.finish()
}
