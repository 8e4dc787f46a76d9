//! A page of the feed, a place in it, and how a page is packed.

use prost::Message;

use crate::{matches::GameId, store::SubjectKey};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FeedEntry {
    /// With the sequence of a game's event, or of a tournament's announcement.
    Event(SubjectKey, u32),
    Erased(GameId),
}

/// The place after so many entries of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FeedCursor {
    pub page: i64,
    /// The page's own. A page of that number in another database has another, and so has one that
    /// was written after a backup was restored.
    pub mark: i64,
    pub entry: u32,
}

impl FeedCursor {
    pub fn write(self) -> String {
        format!("{:x}-{:x}-{:016x}", self.page, self.entry, self.mark)
    }

    /// Reads only what [`Self::write`] could have made.
    pub fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('-').map(|number| u64::from_str_radix(number, 16).ok());
        let (page, entry, mark) = (numbers.next()??, numbers.next()??, numbers.next()??);
        let (page, entry) = (page.try_into().ok()?, entry.try_into().ok()?);
        Some(Self { page, entry, mark: mark.cast_signed() }).filter(|it| it.write() == text)
    }
}

pub struct FeedPage {
    pub number: i64,
    pub mark: i64,
    pub entries: Vec<FeedEntry>,
}

#[derive(Message)]
struct Packed {
    /// Each event's stored key, as the difference from the one before it.
    #[prost(sint64, repeated, tag = "1")]
    key_steps: Vec<i64>,
    #[prost(uint32, repeated, tag = "2")]
    sequences: Vec<u32>,
    #[prost(string, repeated, tag = "3")]
    erased: Vec<String>,
}

impl FeedPage {
    pub fn cursor_after(&self, entries: usize) -> FeedCursor {
        FeedCursor { page: self.number, mark: self.mark, entry: entries as u32 }
    }

    pub fn end(&self) -> FeedCursor {
        self.cursor_after(self.entries.len())
    }

    /// Erasures go to the end of the page, which keeps them after their games' events.
    pub(super) fn pack(entries: &[FeedEntry]) -> Vec<u8> {
        let (mut packed, mut last) = (Packed::default(), 0_i64);
        for entry in entries {
            match entry {
                FeedEntry::Event(subject, sequence) => {
                    let key = subject.stored();
                    packed.key_steps.push(key.wrapping_sub(std::mem::replace(&mut last, key)));
                    packed.sequences.push(*sequence);
                }
                FeedEntry::Erased(id) => packed.erased.push(id.to_string()),
            }
        }
        packed.encode_to_vec()
    }

    /// `None` if the bytes are damaged.
    pub(in crate::store) fn unpack(bytes: &[u8]) -> Option<Vec<FeedEntry>> {
        let Packed { key_steps, sequences, erased } = Packed::decode(bytes).ok()?;
        if key_steps.len() != sequences.len() {
            return None;
        }
        let mut key = 0_i64;
        let events = key_steps.into_iter().zip(sequences).map(|(step, sequence)| {
            key = key.wrapping_add(step);
            Some(FeedEntry::Event(SubjectKey::from_stored(key), sequence))
        });
        events.chain(erased.iter().map(|id| GameId::parse(id).map(FeedEntry::Erased))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_takes_three_bytes_an_event_and_reads_back() {
        let event =
            |game: i64| FeedEntry::Event(SubjectKey::from_stored(5_000_000 + game * 7 % 40), 200);
        let mut entries: Vec<_> = (0..1000).map(event).collect();
        assert!(FeedPage::pack(&entries).len() < 3020);
        entries.push(FeedEntry::Erased(GameId::draw()));
        let bytes = FeedPage::pack(&entries);
        assert_eq!(FeedPage::unpack(&bytes), Some(entries));
        assert_eq!(FeedPage::unpack(&bytes[..2000]), None);
    }

    #[test]
    fn a_cursor_has_one_spelling() {
        let cursor = FeedCursor { page: 255, mark: -2, entry: 7 };
        assert_eq!(FeedCursor::parse(&cursor.write()), Some(cursor));
        for text in ["", "ff-7", "ff-7-fffffffffffffffe-", "+ff-7-fffffffffffffffe", "ff-7-ff"] {
            assert_eq!(FeedCursor::parse(text), None, "{text}");
        }
    }
}
