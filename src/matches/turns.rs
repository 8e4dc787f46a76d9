//! Tells from a log's events when a seat's turn begins.

use crate::api::{self as pb, event::Kind as EventKind};

/// The seats whose turn has begun, and that have not moved since. `seats_to_move` alone does not
/// tell: it stays the same over a proposal, and also when a seat moves twice in a row.
#[derive(Clone, Default)]
pub struct Turns(Vec<u32>);

impl Turns {
    /// Takes in a log's next event, and returns the seats whose turn begins with it.
    pub fn begun_by(&mut self, event: &pb::Event) -> Vec<u32> {
        if matches!(event.kind, Some(EventKind::TakenBack(_))) {
            self.0.clear();
        } else if event.is_on_board() {
            self.0.retain(|&seat| Some(seat) != event.seat);
        }
        // Nobody may move between the events of one command, though turns may be running.
        if event.seats_to_move.is_empty() {
            return Vec::new();
        }
        let running = std::mem::replace(&mut self.0, event.seats_to_move.clone());
        self.0.iter().copied().filter(|seat| !running.contains(seat)).collect()
    }
}
