//! Splits a file into lines, in UTF-8 or UTF-16, without decoding them.

use std::io::{self, BufRead, Read};

use crate::limits::MAX_RECORD_FILE_BYTES;

/// Keeps a file of nothing but blank lines from filling the memory.
const MAX_LEADING_LINES: usize = 1000;

pub struct Line {
    /// From 1.
    pub number: u64,
    /// With the line's end.
    pub bytes: Vec<u8>,
}

impl Line {
    /// Also if it is a lone byte order mark, a Markdown code fence, or the Ctrl-Z with which DOS
    /// tools end a file.
    pub fn is_blank(&self) -> bool {
        let mut marks =
            self.bytes.iter().filter(|byte| !b" \t\r\n\0\x1a\xef\xbb\xbf\xfe\xff".contains(byte));
        marks.next().is_none_or(|&first| {
            first == b'`' && marks.all(|&it| it == b'`' || it.is_ascii_alphanumeric())
        })
    }
}

pub struct Lines {
    source: Box<dyn BufRead + Send>,
    /// A line feed in UTF-16, if that is the encoding.
    wide_line_end: Option<[u8; 2]>,
    count: u64,
}

impl Lines {
    pub fn new(mut source: impl BufRead + Send + 'static) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let wide_line_end = match start[..] {
            [0xff, 0xfe] | [_, 0] => Some(*b"\n\0"),
            [0xfe, 0xff] | [0, _] => Some(*b"\0\n"),
            _ => None,
        };
        Ok(Self { source: Box::new(io::Cursor::new(start).chain(source)), wide_line_end, count: 0 })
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
        let mut source = self.source.by_ref().take(limit as u64 + 1);
        match self.wide_line_end {
            None => drop(source.read_until(b'\n', &mut bytes)?),
            Some(end) => {
                for byte in source.bytes() {
                    bytes.push(byte?);
                    if bytes.len().is_multiple_of(2) && bytes.ends_with(&end) {
                        break;
                    }
                }
            }
        }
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
