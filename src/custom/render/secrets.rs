//! Shows a finished game's secrets under its picture, since an author draws only one seat's view.

use roxmltree::Document;
use serde_json::Value;

use super::svg;
use crate::{
    games::{names::printable, svg::Svg},
    rules::Medium,
};

const HEADING: &str = "The secrets:";
/// Longer lines are wrapped in an SVG, to about the width of a board.
const SVG_COLUMNS: usize = 64;
/// The width and height of a picture that states none.
const DEFAULT_SIDE: f64 = 480.0;

/// A line for each field of the state that the view lacks or has otherwise. A list of lists or
/// objects, such as the seats' hands, gets a line for each.
pub fn lines(state: &Value, view: &Value) -> Vec<String> {
    let is_compound = |value: &Value| value.is_array() || value.is_object();
    let mut lines = Vec::new();
    for (key, value) in state.as_object().into_iter().flatten() {
        match value.as_array() {
            _ if view.get(key) == Some(value) => {}
            Some(items) if items.iter().any(is_compound) => lines.extend(
                items.iter().enumerate().map(|(at, item)| format!("{key}[{at}]: {}", words(item))),
            ),
            _ => lines.push(format!("{key}: {}", words(value))),
        }
    }
    lines.iter().map(|line| printable(line)).collect()
}

/// JSON, but a list of single words, such as cards, is just those words.
fn words(value: &Value) -> String {
    let items = value.as_array().filter(|items| !items.is_empty());
    let words = items.and_then(|items| items.iter().map(word).collect::<Option<Vec<_>>>());
    words.map_or_else(|| value.to_string(), |words| words.join(" "))
}

fn word(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.is_empty() && !text.contains(char::is_whitespace))
}

pub fn add_to(picture: String, medium: Medium, lines: &[String]) -> String {
    match medium {
        _ if lines.is_empty() => picture,
        Medium::Text => format!("{picture}\n{HEADING}\n  {}", lines.join("\n  ")),
        Medium::Svg => {
            let wrapped = Vec::from_iter(lines.iter().map(|line| wrap(line))).join("\n");
            stack([picture, svg::of_text(HEADING, &format!("{HEADING}\n{wrapped}"))])
        }
    }
}

fn wrap(line: &str) -> String {
    let (mut wrapped, mut column) = (String::new(), 0);
    for word in line.split_inclusive([' ', ',']) {
        if column > 0 && column + word.len() > SVG_COLUMNS {
            wrapped += "\n  ";
            column = 2;
        }
        wrapped += word;
        column += word.len();
    }
    wrapped
}

/// One document with each of these under the last.
fn stack(pictures: [String; 2]) -> String {
    let sizes = pictures.each_ref().map(|it| size_of(it).unwrap_or((DEFAULT_SIDE, DEFAULT_SIDE)));
    let [(top_width, top_height), (width, height)] = sizes;
    let mut svg = Svg::new(top_width.max(width) as i32, (top_height + height) as i32, HEADING);
    for ((picture, (width, height)), y) in pictures.iter().zip(sizes).zip([0.0, top_height]) {
        svg.add(format_args!(r#"<svg y="{y}" width="{width}" height="{height}">{picture}</svg>"#));
    }
    svg.finish()
}

/// In pixels. A picture with only a `viewBox` gets the default width.
fn size_of(picture: &str) -> Option<(f64, f64)> {
    let document = Document::parse(picture).ok()?;
    let number = |text: &str| text.parse().ok().filter(|it: &f64| it.is_normal() && *it > 0.0);
    let attribute = |name| document.root_element().attribute(name);
    let side = |name| number(attribute(name)?.trim_end_matches("px"));
    side("width").zip(side("height")).or_else(|| {
        let mut sides = attribute("viewBox")?.rsplit([' ', ',']).filter_map(number);
        let (height, width) = (sides.next()?, sides.next()?);
        Some((DEFAULT_SIDE, (DEFAULT_SIDE * height / width).ceil()))
    })
}
