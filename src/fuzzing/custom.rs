//! What a custom game's rules give the server: JSON, and pictures.

use roxmltree::Document;
use serde_json::Value;

use super::Target;
use crate::custom::{
    board::edits::{self, Edit},
    json, options,
    render::svg,
};

/// A JSON list of a state, the next state, and stored edits. The states also pass for the schemas
/// of a game's options, and for the options.
pub const EDITS: Target = Target { check: edits, seeds: changes };
/// What a game's `draw` returned.
pub const SVG: Target = Target { check: picture, seeds: pictures };

fn edits(input: &[u8]) -> Option<()> {
    let (mut old, mut new, stored): (Value, Value, Vec<Edit>) =
        serde_json::from_slice(input).ok()?;
    for state in [&mut old, &mut new] {
        json::normalise(state);
        let size = json::size(state);
        json::check_size(state, size).ok()?;
        assert!(json::check_size(state, size - 1).is_err());
        assert_eq!(json::read(&json::write(state)).as_ref(), Ok(&*state));
    }
    let logged = serde_json::to_vec(&edits::between(&old, &new)).unwrap();
    let mut folded = old.clone();
    for edit in serde_json::from_slice::<Vec<Edit>>(&logged).unwrap() {
        edits::apply(&edit, &mut folded).unwrap();
    }
    assert_eq!(folded, new);
    if options::check_schemas(&old).is_ok() {
        options::complete(&old, json!({})).unwrap();
        let _ = options::complete(&old, new);
    }
    stored.iter().try_for_each(|edit| edits::apply(edit, &mut old))
}

fn changes() -> Vec<Vec<u8>> {
    let board = "é.".repeat(20);
    let old = json!({ "deck": [1, 2, 3, 4, 5, 6], "hands": [["2C"], []], "board": board });
    let new =
        json!({ "deck": [2, 3, 4, 6, 5], "hands": [[], [0.5]], "board": format!("x{board}") });
    let stored = json!([[["deck"], 0, 1, [7]], [["board"], 2, 1, "!"], [["a"], null], [["hands"]]]);
    let schemas = json!({
        "size": { "type": "integer", "minimum": 3, "maximum": 9, "default": 3 },
        "mode": { "enum": ["short", "long"], "default": "long", "title": "Mode" },
    });
    [json!([old, new, stored]), json!([schemas, { "size": 4 }, []])]
        .map(|seed| seed.to_string().into())
        .into()
}

/// Holds the cleaned picture to a list of its own, and not to the cleaner's.
fn picture(input: &[u8]) -> Option<()> {
    const ACTIVE: [&str; 8] =
        ["script", "image", "foreignobject", "iframe", "a", "set", "animate", "filter"];
    let source = str::from_utf8(input).ok()?;
    Document::parse(&svg::of_text("Title", source)).unwrap();
    let cleaned = svg::clean(source, &str::to_owned).ok()?;
    assert!(!cleaned.trim_end().contains(char::is_control), "{cleaned:?}");
    let loads = |css: &str| {
        let css = css.to_lowercase();
        let is_outside =
            |url: &str| !url.trim_start().trim_start_matches(['"', '\'']).starts_with('#');
        css.contains('\\') || css.contains("@import") || css.split("url(").skip(1).any(is_outside)
    };
    let document = Document::parse(&cleaned).unwrap();
    for element in document.descendants().filter(|node| node.is_element()) {
        let name = element.tag_name().name().to_lowercase();
        assert!(!ACTIVE.contains(&name.as_str()), "{cleaned}");
        assert!(name != "style" || !element.text().is_some_and(loads), "{cleaned}");
        for attribute in element.attributes() {
            let (key, value) = (attribute.name().to_lowercase(), attribute.value());
            assert!(
                !key.starts_with("on") && (key != "href" || value.starts_with('#')),
                "{cleaned}"
            );
            assert!(key == "data-move" || !loads(value), "{cleaned}");
        }
    }
    Some(())
}

fn pictures() -> Vec<Vec<u8>> {
    [
        r##"<svg viewBox="0 0 9 9"><g data-move="1" fill="url(#a)" style="stroke:red;filter:blur(1px)">
            <rect onclick="a()"/><text xml:space="preserve">{0} <a href="b">&lt;</a></text></g></svg>"##,
        r##"<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/1999/xlink">]><svg xmlns:x="&ns;">
            <use x:href="#a" filter="url(#b)"/><use x:href="#a"/><mask><image href="c"/></mask></svg>"##,
        r#"<svg><style>@import url('a'); /* b */ .c { fill: \75rl("d") }</style>
            <script><![CDATA[e()]]></script><title>&#233;</title><foreignObject/></svg>"#,
    ]
    .map(Vec::from)
    .into()
}
