//! Reads a log in order, a page at a time, and folds each event only once.

use std::{sync::Arc, vec};

use crate::{
    api as pb,
    limits::{LOG_PAGE_EVENTS, STREAM_PAGE_BYTES},
    matches::{Match, PackedEvent, Refusal},
    runtime::live::{Logs, Published, Snapshot},
};

pub struct Cursor {
    /// The last event that was read.
    pub sequence: u32,
    keeps_state: bool,
    /// The match after that event, if it is kept.
    pub state: Option<Arc<Match>>,
    page: vec::IntoIter<PackedEvent>,
    /// How many events to read next.
    page_events: u32,
}

impl Cursor {
    pub async fn after(
        logs: &Logs,
        game: &Snapshot,
        sequence: u32,
        keeps_state: bool,
    ) -> Result<Self, Refusal> {
        game.state.sequence_or_last(sequence)?;
        let state = match keeps_state && sequence > 0 {
            true => Some(logs.state_at(game, sequence).await?),
            false => None,
        };
        Ok(Self {
            sequence,
            keeps_state,
            state,
            page: vec::IntoIter::default(),
            page_events: LOG_PAGE_EVENTS,
        })
    }

    /// The next event, with its secrets. There must be one, at or before `last`.
    pub async fn read(
        &mut self,
        logs: &Logs,
        game: &Snapshot,
        last: u32,
    ) -> Result<pb::Event, Refusal> {
        if self.page.len() == 0 {
            let to = last.min(self.sequence.saturating_add(self.page_events));
            let mut page = logs.events(game, self.sequence, to).await?;
            self.page_events = match cut_to_size(&mut page) {
                true => page.len() as u32,
                false => LOG_PAGE_EVENTS.min(2 * self.page_events),
            };
            self.page = page.into_iter();
        }
        let event = self.page.next().map(|event| event.build()).filter(|it| it.sequence > 0);
        let event = event.ok_or_else(|| Refusal::corrupt("an event is missing"))?;
        if self.page.len() == 0 {
            // An idle watcher should hold no buffer.
            self.page = vec::IntoIter::default();
        }
        if self.keeps_state {
            logs.fold(&mut self.state, game.state.id(), &event)?;
        }
        self.sequence = event.sequence;
        Ok(event)
    }

    /// Moves past the next event, which the caller had in memory.
    pub fn skip(&mut self, recent: &Published) {
        self.sequence = recent.sequence();
        self.state = self.keeps_state.then(|| recent.state.clone());
        self.page = vec::IntoIter::default();
    }
}

/// Drops the events beyond what a stream may hold, but never the first. Returns whether it did.
fn cut_to_size(page: &mut Vec<PackedEvent>) -> bool {
    let mut bytes = 0;
    let fills = |event: &PackedEvent| {
        bytes += event.protobuf().len();
        bytes >= STREAM_PAGE_BYTES
    };
    page.iter().position(fills).inspect(|last| page.truncate(last + 1)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_cut_by_its_bytes() {
        for (event_bytes, kept) in [(50, 256), (STREAM_PAGE_BYTES / 4, 4), (1 << 19, 1)] {
            let change = pb::CustomEvent::default().with_change(vec![0; event_bytes]);
            let mut page = vec![PackedEvent::of(&pb::Event::default().with_custom(change)); 256];
            assert_eq!((cut_to_size(&mut page), page.len()), (kept < 256, kept));
        }
    }
}
