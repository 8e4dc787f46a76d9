//! Turns a board's SVG into a PNG.

use std::{num::NonZeroUsize, sync::LazyLock, thread};

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{ImageHrefResolver, Options, Resolvers, Tree},
};
use tokio::sync::Semaphore;

use super::fonts::FONTS;
use crate::{
    limits::{DEFAULT_PNG_WIDTH, MAX_PNG_HEIGHT, PNG_WIDTHS},
    matches::Refusal,
};

/// Half of the cores, so that the other half is always free for moves.
static DRAWING: LazyLock<Semaphore> = LazyLock::new(|| {
    Semaphore::new(thread::available_parallelism().map_or(1, NonZeroUsize::get).div_ceil(2))
});

pub fn read_width(width: u32) -> Result<u32, Refusal> {
    match width {
        0 => Ok(DEFAULT_PNG_WIDTH),
        _ if PNG_WIDTHS.contains(&width) => Ok(width),
        _ => {
            let (least, most) = PNG_WIDTHS.into_inner();
            Err(Refusal::invalid("width", format!("must be from {least} to {most} pixels")))
        }
    }
}

pub async fn draw(svg: String, width: u32) -> Result<Vec<u8>, Refusal> {
    let permit = DRAWING.acquire().await;
    let drawing = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        rasterise(&svg, width)
    });
    let png = drawing.await.ok().flatten();
    png.ok_or_else(|| Refusal::invalid("format", "this position has no PNG; ask for text or SVG"))
}

/// `None` if the SVG is malformed.
fn rasterise(svg: &str, width: u32) -> Option<Vec<u8>> {
    // By default, an `<image>` may name any file on the server's disk.
    let no_images = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let resolvers = Resolvers { image_href: no_images, font: &*FONTS };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).ok()?;
    let size = tree.size();
    let scale = (width as f32 / size.width()).min(MAX_PNG_HEIGHT as f32 / size.height());
    let mut pixels = Pixmap::new(width, ((size.height() * scale).round() as u32).max(1))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(width: u32, height: u32, content: &str) -> String {
        let size = format!(r#"width="{width}" height="{height}""#);
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>"#)
    }

    fn pixels(svg: &str) -> Pixmap {
        Pixmap::decode_png(&rasterise(svg, 200).unwrap()).unwrap()
    }

    #[test]
    fn text_is_drawn_in_any_family_and_both_weights() {
        let ink = |attributes: &str| {
            let drawn = pixels(&svg(200, 20, &format!(r#"<text y="15" {attributes}>Zoë</text>"#)));
            drawn.pixels().iter().map(|pixel| u32::from(pixel.alpha())).sum::<u32>()
        };
        let regular = ink(r#"font-family="No Such Family""#);
        assert!(0 < regular && regular < ink(r#"font-weight="bold""#));
    }

    #[test]
    fn an_image_is_never_read_from_a_file() {
        let file = tempfile::Builder::new().suffix(".svg").tempfile().unwrap();
        std::fs::write(&file, svg(200, 20, r#"<rect width="200" height="20"/>"#)).unwrap();
        let image = format!(r#"<image width="200" height="20" href="{}"/>"#, file.path().display());
        let document = svg(200, 20, &image);
        let by_default = Tree::from_str(&document, &Options::default(), &Resolvers::default());
        assert!(by_default.unwrap().root().has_children());
        assert!(pixels(&document).pixels().iter().all(|pixel| pixel.alpha() == 0));
    }

    #[test]
    fn any_shape_fits_the_limits_and_a_malformed_document_is_no_picture() {
        assert_eq!(pixels(&svg(1, 1_000_000, "")).height(), MAX_PNG_HEIGHT);
        assert_eq!(pixels(&svg(1_000_000, 1, "")).height(), 1);
        assert_eq!(rasterise("<svg", 200), None);
    }
}
