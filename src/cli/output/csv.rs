//! CSV whose text stays text in pandas and in spreadsheets.

use crate::{cli::failure::Failure, games::names::printable};

/// What pandas or a spreadsheet reads as a missing value or a truth value.
const KEYWORDS: [&str; 7] = ["na", "n/a", "<na>", "null", "none", "true", "false"];
/// What begins a formula, or an error such as `#N/A`.
const SIGNS: &str = "=+-@#＝＋－＠'";
/// The months in English, German, French, Spanish, Italian, Portuguese and Dutch, where they differ.
const MONTHS: &str = "january february march april may june july august september october november \
    december januar februar märz mrz mai juni juli oktober dezember janvier février mars avril juin \
    juillet août septembre octobre novembre décembre enero febrero marzo abril mayo junio julio \
    agosto septiembre octubre noviembre diciembre gennaio febbraio aprile maggio giugno luglio \
    settembre ottobre dicembre janeiro fevereiro março maio junho julho setembro outubro novembro \
    dezembro januari februari maart mrt mei augustus";
/// The other words of a date, a time or pandas's `1.#IND`, where a digit comes first.
const AFTER_A_NUMBER: &str = "a am p pm t z de 年 月 日 년 월 일 ind qnan";

/// The first row. Without the byte order mark, Excel reads UTF-8 as another encoding.
pub fn header(columns: &[&str]) -> Result<String, Failure> {
    Ok(format!("\u{feff}{}", rows([columns])?))
}

pub fn rows<Row>(rows: impl IntoIterator<Item = Row>) -> Result<String, Failure>
where
    Row: IntoIterator<Item: AsRef<str>>,
{
    let mut format = csv::WriterBuilder::new();
    // Spreadsheets in some countries split at semicolons too. Naming it the comment character has
    // every cell with one quoted.
    format.terminator(csv::Terminator::CRLF).comment(Some(b';'));
    let mut table = format.from_writer(Vec::new());
    for row in rows {
        let cells = Vec::from_iter(row);
        table.write_record(cells.iter().map(AsRef::as_ref))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

/// An enum's value, such as `timeout` for `REASON_TIMEOUT`.
pub fn word(enum_value: &str, prefix: &str) -> String {
    enum_value.trim_start_matches(prefix).to_lowercase()
}

/// A cell that loads as text. Quotes do not ensure that, so an apostrophe goes before whatever
/// would load as something else, and before another apostrophe.
pub fn text(content: &str) -> String {
    let content = printable(content);
    let bare = content.trim().to_lowercase();
    let is_misread = bare.starts_with(|first| SIGNS.contains(first))
        || bare.parse::<f64>().is_ok()
        || KEYWORDS.contains(&&*bare)
        || is_number_or_date(&bare);
    if is_misread { format!("'{content}") } else { content }
}

/// Whether it has a digit, and no word but those of a date.
fn is_number_or_date(text: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_of_date = |word: &str| {
        word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word))
            || text.starts_with(is_digit) && AFTER_A_NUMBER.split(' ').any(|it| it == word)
    };
    let mut words = text.split(|letter: char| !letter.is_alphabetic()).filter(|it| !it.is_empty());
    text.contains(is_digit) && words.all(is_of_date)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text() {
        for name in ["", "Ada", "Zoë 2", "R2-D2", "🦈", "Nancy", "May", "Maya 5", "A1", "3fa9c2"]
        {
            assert_eq!(text(name), name);
        }
        let misread = "=1+1| @a|-x|＝A1|007|1e5|1/2|NA|nan|True|'t|#NA|#N/A N/A|1.#IND|1.#QNAN|\
                       #DIV/0!|May 5|5-may|SEPT2|1. März|5 PM|2026-03-01T10:00Z|5月5日";
        for name in misread.split('|') {
            assert_eq!(text(name), format!("'{name}"));
        }
        let row = rows([["=A(\"b\",c)", "a;=b\r\n"].map(text)]).unwrap();
        assert_eq!(row, "\"'=A(\"\"b\"\",c)\",\"a;=b\u{fffd}\u{fffd}\"\r\n");
    }
}
