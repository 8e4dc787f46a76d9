//! New events in words. They go under the next board, where a short window shows them.

use std::mem;

use super::{Screen, phase};
use crate::{
    api::{self as pb, event::Kind as EventKind, game::Status},
    cli::{calls::client::as_seat, failure::Failure, records::pace::paced},
    custom::with_stand_ins,
    games::narration::tell,
};

fn is_reseating(event: &pb::Event) -> bool {
    matches!(event.kind, Some(EventKind::Reseated(_)))
}

impl Screen<'_> {
    /// Adds the events that led to the opening position. Those before a reseating are left out,
    /// since their seats may now have other names.
    pub fn recall_round(&mut self, events: Vec<pb::Event>) {
        let first = events.iter().rposition(is_reseating).unwrap_or(0);
        events[first..].iter().for_each(|event| self.recall(event));
    }

    /// Adds a spectator's event to the news.
    pub(super) fn recall(&mut self, event: &pb::Event) {
        if is_reseating(event) {
            self.news_start = event.sequence.saturating_sub(1);
        }
        self.news.extend(self.sentences(event));
    }

    fn sentences(&self, event: &pb::Event) -> Vec<String> {
        // `present` prints the outcome under the last board.
        let is_told = !matches!(event.kind, Some(EventKind::Finished(_) | EventKind::Created(_)));
        // Everyone saw who had the keyboard when "someone" moved.
        let is_telltale = self.is_shared() && phase::is_anonymous(event);
        let tell = |event: &pb::Event| tell(&with_stand_ins(), &self.game, event);
        match &event.kind {
            _ if !is_told || is_telltale => Vec::new(),
            // Each of the rules' lines gets a line of its own.
            Some(EventKind::Custom(custom)) if custom.lines.len() > 1 => {
                let alone = |line: &pb::custom_event::Line| {
                    let only = pb::CustomEvent { lines: vec![line.clone()], ..Default::default() };
                    tell(&pb::Event { kind: Some(EventKind::Custom(only)), ..Default::default() })
                };
                custom.lines.iter().map(alone).collect()
            }
            _ => vec![tell(event)],
        }
    }

    /// The public news, or all that `reader` has not read. A custom game may tell each seat its own.
    pub(super) async fn take_news(&mut self, reader: Option<u32>) -> Result<Vec<String>, Failure> {
        let public = mem::take(&mut self.news);
        if self.game.status() == Status::Waiting {
            self.news_start = self.game.sequence;
            return Ok(public);
        }
        let Some(seat) = reader.filter(|_| self.game.kind() == pb::GameKind::Custom) else {
            return Ok(public);
        };
        let to_sequence = self.game.sequence;
        let after_sequence = self.read_up_to.insert(seat, to_sequence).unwrap_or(self.news_start);
        if after_sequence >= to_sequence {
            return Ok(Vec::new());
        }
        let request = pb::ReplayGameRequest {
            game_id: self.game.id.clone(),
            after_sequence,
            to_sequence,
            viewpoint: as_seat(seat),
            events_only: true,
            ..Default::default()
        };
        let steps = paced(async || self.caller.client.replay(request.clone()).await).await?;
        Ok(steps.iter().flat_map(|step| &step.event).flat_map(|it| self.sentences(it)).collect())
    }
}
