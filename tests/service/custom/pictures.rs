//! What drawing programs write keeps its shapes and colours, in the SVG and in the PNG.

use std::collections::HashSet;

use resvg::tiny_skia::Pixmap;

use crate::harness::*;

/// A square that fills the picture, without its colour.
const SQUARE: &str = r#"rect width="10" height="10""#;
const RED: &str = r#"<linearGradient id="g"><stop stop-color="red"/></linearGradient>"#;
const FILTER: &str = r#"<filter id="f"><feGaussianBlur stdDeviation="2"/></filter>"#;

fn document(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{content}</svg>"#)
}

/// Each document's PNG, from a game that draws it.
async fn drawn(documents: &[String]) -> Vec<Pixmap> {
    let list = serde_json::json!(documents);
    let game = script(&counting(&format!(
        "setup: (given) => ({{ ...count.setup(given), at: given.options.at }}),
         svg: (view) => {list}[view.at]"
    )));
    let service = Service::start_with(move |config| config.games = vec![game.clone()]).await;
    let ([ada], mut pictures) = (service.players().await, Vec::new());
    for at in 0..documents.len() {
        let settings = with_options(serde_json::json!({ "at": at }), custom("count"));
        let game_id = ada.create(settings, &[me(), me()]).await.unwrap().id;
        let format = render_game_request::Format::Png.into();
        let request = RenderGameRequest { game_id, format, width: 200, ..default() };
        pictures.push(Pixmap::decode_png(&ada.call(request).await.unwrap().image).unwrap());
    }
    pictures
}

#[tokio::test]
async fn a_red_square_is_red_to_its_corner_however_it_is_written() {
    let styled =
        |css: &str| document(&format!(r#"{RED}<style>{css}</style><{SQUARE} class="a"/>"#));
    let documents = [
        styled(".a { filter: blur(0.001px) drop-shadow(1px 1px 1px #000); fill: red }"),
        styled(".a { filter: drop-shadow(0 0 1px rgba(0, 0, 0, .5)) invert(1); fill: red }"),
        styled("@import url('https://example.com/css2?family=A:wght@400;700'); .a { fill: red }"),
        styled("<![CDATA[@font-face { src: url(data:font/woff;base64,AA) } .a { fill: red }]]>"),
        styled(r##".a { fill: url("#g") }"##),
        document(&format!(r#"{FILTER}<{SQUARE} fill="red" filter="url(#f)"/>"#)),
        document(&format!(r#"{FILTER}<g style="fill:red;filter:url(#f)"><{SQUARE}/></g>"#)),
        document(&format!(r#"{RED}<{SQUARE} fill="url('#g')"/>"#)),
        document(&format!(r#"{RED}<{SQUARE} style="fill: url(&quot;#g&quot;)"/>"#)),
        document(&format!(r#"<{SQUARE} style="image-rendering:optimizeQuality; fill:red"/>"#)),
        document(&format!(r#"<{SQUARE} fill="red" style="fill: light-dark(red, blue)"/>"#)),
        document(&format!(r#"<a href="https://example.com"><{SQUARE} fill="red"/></a>"#)),
        document(&format!(r#"<switch><foreignObject/><{SQUARE} fill="red"/></switch>"#)),
        document(&format!(
            r#"{FILTER}<mask id="m"><g filter="url(#f)"><{SQUARE}/></g></mask>
            <{SQUARE} fill="red" mask="url(#m)"/>"#
        )),
        document(&format!(
            r##"<g xmlns:xlink="http://www.w3.org/1999/xlink">{FILTER}<defs><{SQUARE} id="s"/></defs>
            <use fill="red" xlink:href="#s"/> <use filter="url(#f)" xlink:href="#s"/></g>"##
        )),
        format!(
            "\u{feff}<?xml version=\"1.0\" encoding=\"iso-8859-1\"?>\r\n<!-- A program -->\r\n\
             <!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\" [\
             <!ENTITY ns_svg \"http://www.w3.org/2000/svg\"><!ENTITY st0 \"fill:red;\">\
             <!ENTITY nbsp \"&#160;\">]>\
             <svg xmlns=\"&ns_svg;\" viewBox=\"0 0 10 10\"><{SQUARE} style=\"&st0;\"/></svg>"
        ),
    ];
    for (picture, document) in drawn(&documents).await.iter().zip(&documents) {
        assert!(picture.data().chunks(4).all(|pixel| pixel == [255, 0, 0, 255]), "{document}");
    }
}

#[tokio::test]
#[ignore = "needs a system font for Chinese, Japanese and Korean"]
async fn letters_that_the_built_in_font_lacks_come_from_the_system() {
    // No font has the last, so it is the box.
    let letters = ["潮", "あ", "한", "\u{10fffd}"];
    for style in ["", r#"font-weight="bold""#, r#"font-family="monospace""#] {
        let text = |it| document(&format!(r#"<text y="8" font-size="5" {style}>{it}ë</text>"#));
        let pictures = drawn(&letters.map(text)).await;
        assert_eq!(HashSet::<_>::from_iter(pictures.iter().map(Pixmap::data)).len(), 4, "{style}");
    }
}
