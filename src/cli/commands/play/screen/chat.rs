//! What is said at the table. It is printed as it comes, above a fresh prompt.

use super::Screen;
use crate::{
    api::{self as pb, seat::Occupant},
    cli::{failure::Failure, output::console::PLAIN},
    games::names::seat_name,
};

impl Screen<'_> {
    /// Shows a message from the stream, unless it was typed here and has been shown.
    pub fn hear(&mut self, message: &pb::ChatMessage) -> Result<(), Failure> {
        if self.echoed.remove(&message.number) {
            return Ok(());
        }
        self.interject(&self.quote(message))
    }

    /// Shows a message that was typed here, since a script may leave before the stream has it.
    pub fn echo(&mut self, message: &pb::ChatMessage) -> Result<(), Failure> {
        self.echoed.insert(message.number);
        self.console.tell(PLAIN, &self.quote(message))
    }

    /// The prompt comes back at the next tick, so that many lines at once get only one.
    pub fn interject(&mut self, sentence: &str) -> Result<(), Failure> {
        self.owes_prompt |= self.console.is_prompting();
        self.console.tell(PLAIN, sentence)
    }

    fn quote(&self, message: &pb::ChatMessage) -> String {
        // By player, since the seats may have been numbered anew since the message.
        let author = Some(Occupant::PlayerId(message.player_id.clone()));
        let seats = (0..).zip(&self.game.seats).filter(|(_, seat)| seat.occupant == author);
        let name = match Vec::from_iter(seats)[..] {
            // Anyone may watch under a player's name.
            _ if message.seat.is_none() => format!("(Spectator) {}", message.name),
            [(seat, _)] => seat_name(&self.game, seat),
            _ => message.name.clone(),
        };
        format!("{name} says: {}", message.text)
    }
}
