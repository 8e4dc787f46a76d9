//! Makes an author's SVG safe to show and quick to draw.

use std::fmt::Write;

use roxmltree::{Document, Node, ParsingOptions};

use super::css;
use crate::games::svg::escape;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";

/// Elements that only draw. Scripts, images, animations and foreign markup are left out, and
/// so are filters, which can take minutes to turn into a PNG.
const DRAWING: &str = "svg g defs symbol use rect circle ellipse line polyline polygon path text \
    tspan textPath linearGradient radialGradient stop pattern clipPath mask marker switch";
/// Of these only the text is kept, since a page's parser would read their children as HTML.
const TEXT_ONLY: [&str; 3] = ["title", "desc", "style"];
const MAX_DEPTH: usize = 64;
/// How far a shadow may stand from its shape, with the white space between them.
const NEARBY_NODES: usize = 20;
/// Illustrator declares entities for its namespaces and styles.
const MAX_ENTITIES: usize = 1000;
const MAX_EXPANDED_BYTES: usize = 16 << 20;

/// The document, written anew with only what can run no code and load nothing. `named` puts the
/// seats' names into its text.
pub fn clean(source: &str, named: &dyn Fn(&str) -> String) -> Result<String, String> {
    check_entities(source)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(source.trim_start(), options);
    let document = document.map_err(|why| format!("returned malformed XML: {why}"))?;
    let root = document.root_element();
    if root.tag_name().name() != "svg" || !is_svg(root) {
        return Err("must return a document that begins with <svg>".into());
    }
    let mut cleaned = String::new();
    write_element(&mut cleaned, root, 0, named)?;
    Ok(cleaned + "\n")
}

/// An author may leave the namespace out.
fn is_svg(element: Node) -> bool {
    element.tag_name().namespace().is_none_or(|namespace| namespace == SVG)
}

/// The parser has no limit on the text that entities expand to.
fn check_entities(source: &str) -> Result<(), String> {
    let mut longest = 0;
    for (count, (at, _)) in source.match_indices("<!ENTITY").enumerate() {
        let quoted = source[at..].trim_start_matches(|letter| letter != '"' && letter != '\'');
        let value = quoted.chars().next().and_then(|quote| quoted.split(quote).nth(1));
        let value = value.unwrap_or_default();
        // A letter may be given by its number, unless it is `&` itself.
        let is_letter = |rest: &str| {
            let number = rest.trim_start_matches(['#', 'x', '0']);
            rest.starts_with('#') && !number.starts_with("38;") && !number.starts_with("26;")
        };
        if count >= MAX_ENTITIES || !value.split('&').skip(1).all(is_letter) {
            return Err(format!("declares over {MAX_ENTITIES} entities, or one within another"));
        }
        longest = value.len().max(longest);
    }
    if source.matches('&').count().saturating_mul(longest) > MAX_EXPANDED_BYTES {
        return Err(format!("has entities that may expand to over {MAX_EXPANDED_BYTES} bytes"));
    }
    Ok(())
}

/// Whether the element would hide others once its filter or its image is gone.
fn depends_on_effects(element: Node) -> bool {
    let is_filtered = |node: Node| node.has_attribute("filter");
    match element.tag_name().name() {
        // Cairo writes a group's opacity as a black mask that a filter turns white.
        "mask" => element.descendants().any(|it| is_filtered(it) || it.has_tag_name("image")),
        // Sketch writes a shadow as a black, filtered copy beside the shape.
        "use" if is_filtered(element) => {
            let shape = element.attribute((XLINK, "href"));
            let before = element.prev_siblings().take(NEARBY_NODES);
            let mut nearby = before.chain(element.next_siblings().take(NEARBY_NODES));
            shape.is_some()
                && nearby.any(|it| !is_filtered(it) && it.attribute((XLINK, "href")) == shape)
        }
        _ => false,
    }
}

fn write_element(
    out: &mut String,
    element: Node,
    depth: usize,
    named: &dyn Fn(&str) -> String,
) -> Result<(), String> {
    let is_text = |node: Node| node.has_tag_name("text");
    let name = match element.tag_name().name() {
        // A link goes, and what it holds stays.
        "a" if element.ancestors().any(is_text) => "tspan",
        "a" => "g",
        name => name,
    };
    let is_text_only = TEXT_ONLY.contains(&name);
    if !is_svg(element) || !is_text_only && !DRAWING.split_whitespace().any(|it| it == name) {
        return Ok(());
    }
    if depends_on_effects(element) {
        return Ok(());
    }
    if depth > MAX_DEPTH {
        return Err(format!("nests elements deeper than the limit of {MAX_DEPTH}"));
    }
    let namespace = if depth == 0 { format!(r#" xmlns="{SVG}""#) } else { String::new() };
    *out += &format!("<{name}{namespace}");
    let mut written = Vec::new();
    for attribute in element.attributes() {
        let (key, value) = (attribute.name(), attribute.value());
        let key = match (attribute.namespace(), key) {
            (None, _) | (Some(XLINK), "href") => key,
            (Some(XML), "space") => "xml:space",
            _ => continue,
        };
        // A page's parser takes no notice of capitals.
        let lower = key.to_lowercase();
        let value = if lower == "style" { &css::clean(value) } else { value };
        let is_kept = !lower.starts_with("on")
            && lower != "filter"
            && (lower != "href" || value.starts_with('#'))
            && (lower == "data-move" || css::stays_inside(value));
        if is_kept && !written.contains(&lower) {
            let _ = write!(out, r#" {key}="{}""#, escape_lines(value));
            written.push(lower);
        }
    }
    out.push('>');
    if is_text_only {
        let texts = element.children().filter(Node::is_text).filter_map(|child| child.text());
        let text = String::from_iter(texts);
        *out += &escape_lines(&if name == "style" { css::clean(&text) } else { named(&text) });
    }
    for child in element.children().filter(|_| !is_text_only) {
        if child.is_element() {
            write_element(out, child, depth + 1, named)?;
        } else if child.is_text() {
            *out += &escape_lines(&named(child.text().unwrap_or_default()));
        }
    }
    *out += &format!("</{name}>");
    Ok(())
}

fn escape_lines(text: &str) -> String {
    escape(&text.replace(['\n', '\r', '\t'], " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clean(source: &str) -> Result<String, String> {
        super::clean(source, &str::to_owned)
    }

    fn cleaned(content: &str) -> String {
        let document = clean(&format!(r#"<svg xmlns:x="{XLINK}">{content}</svg>"#)).unwrap();
        let start = format!(r#"<svg xmlns="{SVG}">"#);
        document.strip_prefix(&start).unwrap().strip_suffix("</svg>\n").unwrap().into()
    }

    #[test]
    fn a_drawing_is_kept() {
        let drawing = r##"<style>.a { fill: red }</style><use href="#a" fill="url(#b)"></use><text x="1">a &lt; b</text>"##;
        assert_eq!(cleaned(drawing), drawing);
        assert_eq!(cleaned(r##"<use x:href="#a"/>"##), r##"<use href="#a"></use>"##);
    }

    #[test]
    fn nothing_is_left_that_runs_or_loads() {
        for (content, left) in [
            ("<script>alert(1)</script>", ""),
            (r#"<a href="javascript:alert(1)"><rect/></a>"#, "<g><rect></rect></g>"),
            (r#"<image href="/etc/passwd"/>"#, ""),
            ("<foreignObject><iframe/></foreignObject>", ""),
            (r#"<g xmlns="http://www.w3.org/1999/xhtml"/>"#, ""),
            (r#"<set attributeName="onload" to="alert(1)"/>"#, ""),
            (r#"<g onload="a()" OnClick="a()"/>"#, "<g></g>"),
            (r#"<use HREF="data:,a" x:href="other.svg#a"/>"#, "<use></use>"),
            (r#"<g fill="URL(other.svg)" style="fill:\75rl(a)"/>"#, r#"<g style=""></g>"#),
            (r#"<g fill="url( 'a.svg#b')" mask="image-set('a')"/>"#, "<g></g>"),
            ("<style>@im<!-- -->port 'a.css'</style>", "<style></style>"),
            ("<desc><style>a</style>b</desc>", "<desc>b</desc>"),
            ("<text><![CDATA[<img>]]></text><!-- --><?a b?>", "<text>&lt;img&gt;</text>"),
        ] {
            assert_eq!(cleaned(content), left, "{content}");
        }
    }

    #[test]
    fn only_the_declaration_at_fault_is_dropped() {
        for (sheet, left) in [
            ("a{filter:blur(1px);fill:red}", "a{fill:red}"),
            ("a{fill:red;FILTER/**/ : drop-shadow(0 0 rgb(0,0,0))}b{}", "a{fill:red;}b{}"),
            ("@import url('a?b=1;2');a{fill:red}", "a{fill:red}"),
            ("@font-face{src:url(data:a;b/*)}a{fill:url(#b)}", "@font-face{}a{fill:url(#b)}"),
            (
                "a{image-rendering:auto;fill:url(#image)}",
                "a{image-rendering:auto;fill:url(#image)}",
            ),
            ("a{b:c(');filter/**/:blur(1px);d:e(')}", "a{}"),
        ] {
            let style = |css| format!("<style>{css}</style>");
            assert_eq!(cleaned(&style(sheet)), style(left));
        }
    }

    #[test]
    fn entities_that_load_or_swell_deep_nesting_and_other_documents_are_refused() {
        let deep = format!("<svg>{}{}</svg>", "<g>".repeat(30_000), "</g>".repeat(30_000));
        let entity = r#"<!DOCTYPE svg [<!ENTITY a SYSTEM "file:///etc/passwd">]><svg>&a;</svg>"#;
        let declaring = |entities: &str, uses| {
            format!("<!DOCTYPE svg [{entities}]><svg>{}</svg>", "&a;".repeat(uses))
        };
        let long = format!("<!ENTITY a '{}'>", "x".repeat(10_000));
        assert!(clean(&declaring(&long, 10)).is_ok());
        let nested = declaring("<!ENTITY b 'x'><!ENTITY a '&b;&b;'>", 1);
        for source in [&deep, entity, &nested, &declaring(&long, 10_000), "<html/>", "<svg>", ""] {
            assert!(clean(source).is_err());
        }
    }
}
