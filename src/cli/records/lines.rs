//! The lines of a file, in UTF-8 and each within the limit of a record.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::limits::MAX_RECORD_FILE_BYTES;

/// Keeps a file of nothing but blank lines from filling the memory.
const MAX_LEADING_LINES: usize = 1000;

pub struct Line {
    /// From 1.
    pub number: u64,
    /// With the line's end. They are checked when the line is parsed, so that a bad one stops no other.
    pub bytes: Vec<u8>,
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }
}

pub struct Lines {
    source: Box<dyn BufRead + Send>,
    count: u64,
}

impl Lines {
    pub fn new(file: impl Read + Send + 'static) -> Self {
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
        Self { source: Box::new(BufReader::new(utf8)), count: 0 }
    }

    /// With the blank lines before them. Fewer, if the file ends first.
    pub fn read_two_that_are_not_blank(&mut self) -> io::Result<Vec<Line>> {
        let (mut lines, mut wanted) = (Vec::new(), 2);
        while wanted > 0
            && lines.len() < MAX_LEADING_LINES
            && let Some(line) = self.read()?
        {
            wanted -= usize::from(!line.is_blank());
            lines.push(line);
        }
        Ok(lines)
    }

    /// All that has not been read as lines.
    pub fn rest(self) -> impl Read {
        self.source
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let (mut bytes, limit) = (Vec::new(), MAX_RECORD_FILE_BYTES);
        self.source.by_ref().take(limit as u64 + 1).read_until(b'\n', &mut bytes)?;
        self.count += 1;
        if bytes.len() > limit {
            let problem = format!("line {} is larger than the limit of {limit} bytes", self.count);
            return Err(io::Error::other(problem));
        }
        Ok(Some(Line { number: self.count, bytes }).filter(|line| !line.bytes.is_empty()))
    }
}

impl Iterator for Lines {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
