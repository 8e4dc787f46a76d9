//! Finds the author's own file and line for a place in a bundle.

use std::path::{Path, PathBuf};

pub struct SourceMap {
    sources: Vec<PathBuf>,
    /// For each line of the bundle: its column, and the source, line and column that it came from.
    /// All count from 0.
    lines: Vec<Vec<[u32; 4]>>,
}

/// A place in a source, counted from 1.
pub struct Origin<'a> {
    pub file: &'a Path,
    pub line: u32,
    pub column: u32,
}

pub fn is_library(file: &Path) -> bool {
    file.iter().any(|part| part == "node_modules")
}

impl SourceMap {
    /// `mappings` is that field of a source map: each number is the step from the one before.
    pub fn new(sources: Vec<PathBuf>, mappings: &str) -> Self {
        let mut last = [0_u32; 4];
        let read_line = |line: &str| {
            last[0] = 0;
            let read_segment = |segment: &str| {
                let mut bytes = segment.bytes();
                for number in &mut last {
                    *number = number.wrapping_add(vlq::decode(&mut bytes).ok()? as u32);
                }
                Some(last)
            };
            line.split(',').filter_map(read_segment).collect()
        };
        Self { sources, lines: mappings.split(';').map(read_line).collect() }
    }

    /// For a line and column of the bundle, counted from 1.
    pub fn origin(&self, line: usize, column: u32) -> Option<Origin<'_>> {
        let segments = self.lines.get(line.checked_sub(1)?)?;
        let at = segments.partition_point(|segment| segment[0] < column).saturating_sub(1);
        let &[_, source, line, column] = segments.get(at)?;
        let (line, column) = (line.saturating_add(1), column.saturating_add(1));
        Some(Origin { file: self.sources.get(source as usize)?, line, column })
    }
}
