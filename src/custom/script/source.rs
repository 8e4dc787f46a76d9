//! A script's text, and the places in it that errors name.

use super::source_map::{Origin, SourceMap, is_library};
use crate::custom::error::LoadError;

/// Ends the error of a script that has to be bundled.
pub const HAS_IMPORTS: &str = "; a script has no imports, so bundle its libraries into it";

pub struct Source {
    pub file_name: String,
    pub text: String,
    /// Set if the text is a bundle.
    pub map: Option<SourceMap>,
}

/// The `line:column` at the start of the text, and what follows it.
fn split_place(text: &str) -> (&str, &str) {
    text.split_at(text.find(|it: char| !it.is_ascii_digit() && it != ':').unwrap_or(text.len()))
}

impl Origin<'_> {
    fn with_column(&self) -> String {
        format!("{}:{}:{}", self.file.display(), self.line, self.column)
    }
}

impl Source {
    pub fn new(file_name: &str, text: String) -> Self {
        Self { file_name: file_name.into(), text, map: None }
    }

    /// As `file:line`, with the column if a stack gives it: the innermost frame that is the author's.
    pub fn locate(&self, part: &str, stack: &str) -> String {
        let frame = format!("{}:", self.file_name);
        let mut places = stack.split(&frame).skip(1).map(|rest| split_place(rest).0);
        let Some(map) = &self.map else {
            let line = || self.line_of(part, "export default", |_| true).to_string();
            return frame.clone() + &places.next().map_or_else(line, String::from);
        };
        if let Some(origin) =
            places.filter_map(|it| self.origin(it)).find(|it| !is_library(it.file))
        {
            return origin.with_column();
        }
        let is_own = |line| map.origin(line, u32::MAX).is_some_and(|it| !is_library(it.file));
        let origin = self.origin(&self.line_of(part, "_default = ", is_own).to_string());
        origin.map_or(frame + "1", |it| format!("{}:{}", it.file.display(), it.line))
    }

    /// The stack, with each place in a bundle put back into its source.
    pub fn trace(&self, stack: &str) -> String {
        let frame = format!("{}:", self.file_name);
        let mut pieces = stack.split(&frame);
        let mut traced = String::from(pieces.next().unwrap_or_default());
        for (place, rest) in pieces.map(split_place) {
            traced += &self.origin(place).map_or(frame.clone() + place, |it| it.with_column());
            traced += rest;
        }
        traced
    }

    fn origin(&self, place: &str) -> Option<Origin<'_>> {
        let (line, column) = place.split_once(':').unwrap_or((place, ""));
        let (map, line) = (self.map.as_ref()?, line.parse::<usize>().ok()?);
        // esbuild maps a line's indent to the line before.
        let indent = self.text.lines().nth(line.checked_sub(1)?)?.find(|it| it != ' ')? as u32;
        map.origin(line, column.parse().unwrap_or(0).max(indent + 1))
    }

    /// Of the author's lines, the first that seems to define the part, or else the default export.
    fn line_of(&self, part: &str, export: &str, is_own: impl Fn(usize) -> bool) -> usize {
        let lines = (1..).zip(self.text.lines().map(str::trim_start));
        let lines = Vec::from_iter(lines.filter(|&(number, _)| is_own(number)));
        // A bundle's entry comes after its imports.
        let export = lines.iter().rposition(|(_, line)| line.contains(export)).unwrap_or(0);
        let defines = |&at: &usize| {
            let rest = lines[at].1.trim_start_matches("function ").strip_prefix(part);
            !part.is_empty() && rest.is_some_and(|rest| rest.trim_start().starts_with([':', '(']))
        };
        let at = (export..lines.len()).chain(0..export).find(defines).unwrap_or(export);
        lines.get(at).map_or(1, |&(number, _)| number)
    }

    pub fn explain_load(&self, problem: &str, stack: &str) -> LoadError {
        let line_with = |start: &str| {
            self.text.lines().position(|line| line.trim_start().starts_with(start)).map(|at| at + 1)
        };
        let mut place = self.locate("", stack);
        let advice = if self.map.is_some() {
            ""
        } else if problem.contains("could not load module") {
            place = format!("{}:{}", self.file_name, line_with("import").unwrap_or(1));
            HAS_IMPORTS
        } else if problem.contains("require is not") || problem.contains("module is not") {
            "; write one ES module, with `export default { … }`"
        } else if self.file_name.ends_with(".ts") {
            "; compile TypeScript to JavaScript first"
        } else {
            ""
        };
        LoadError(format!("{place}: {}{advice}", problem.trim_start_matches("threw ")))
    }
}
