//! Drops the CSS that loads anything or that a PNG cannot show, and keeps the rest.

/// Whether an attribute's value or a piece of CSS refers to nothing outside the document.
pub fn stays_inside(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_fragment = |url: &str| url.trim_start().trim_start_matches(['"', '\'']).starts_with('#');
    // A backslash could spell any of the others.
    let loaders = ["src(", "image(", "image-set(", "@import", "javascript:", "\\"];
    text.split("url(").skip(1).all(is_fragment) && !loaders.iter().any(|it| text.contains(it))
}

/// A style sheet or a `style` attribute, less the declarations that must go.
pub fn clean(css: &str) -> String {
    let keep = |piece: String| match is_wanted(&piece) {
        true => piece,
        false => piece.chars().last().filter(|end| "{}".contains(*end)).into_iter().collect(),
    };
    pieces(css).into_iter().map(keep).collect()
}

/// It searches the whole piece, strings too, so it holds for a parser that splits CSS differently.
fn is_wanted(piece: &str) -> bool {
    let piece = piece.to_lowercase();
    let is_value = |rest: &str| rest.trim_start().starts_with([':', '/']);
    // A filter can take minutes to draw. resvg draws `light-dark` in black, and draw.io writes it
    // beside an attribute with the plain colour.
    stays_inside(&piece)
        && !piece.split("filter").skip(1).any(is_value)
        && !piece.contains("light-dark(")
}

/// Selectors and declarations, each with the `{`, `;` or `}` that ends it, and without comments.
fn pieces(css: &str) -> Vec<String> {
    let (mut pieces, mut piece, mut letters) = (Vec::new(), String::new(), css.chars());
    let (mut quote, mut brackets) = (None, 0_usize);
    while let Some(letter) = letters.next() {
        if letter == '/'
            && quote.is_none()
            && brackets == 0
            && let Some(comment) = letters.as_str().strip_prefix('*')
        {
            letters = comment.split_once("*/").map_or("", |(_, rest)| rest).chars();
            piece.push(' ');
            continue;
        }
        piece.push(letter);
        match letter {
            '\\' => piece.extend(letters.next()),
            _ if quote.is_some() => quote = quote.filter(|&open| open != letter),
            '"' | '\'' => quote = Some(letter),
            '(' => brackets += 1,
            ')' => brackets = brackets.saturating_sub(1),
            '{' | ';' | '}' if brackets == 0 => pieces.push(std::mem::take(&mut piece)),
            _ => {}
        }
    }
    pieces.push(piece);
    pieces
}
