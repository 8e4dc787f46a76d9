//! All that a match tracks for one seat.

use crate::{
    limits::LogSize,
    matches::{Occupant, clocks::seat_clock::SeatClock},
};

#[derive(Clone)]
pub struct SeatState {
    pub occupant: Occupant,
    pub by_invitation: bool,
    /// The event at which the seat resigned or forfeited, or the first of those that went with it.
    pub departure: Option<u32>,
    /// The event at which the rules put the seat out.
    pub elimination: Option<u32>,
    pub moves: u32,
    /// A timed phase forfeits nobody, so a seat that lets one pass is no no-show.
    pub has_sat_through_a_phase: bool,
    /// Whether it has moved in its running turn, and so has had that turn's increment.
    pub has_moved_in_turn: bool,
    /// Of its allowance. A fork's inherited moves count too.
    pub spent: LogSize,
    /// How many it has made.
    pub proposals: u32,
    /// How often it has been given time.
    pub gifts: u32,
    pub clock: SeatClock,
    pub timeouts_in_a_row: u8,
    /// The event at which the seat last timed out, or 0.
    pub last_timeout: u32,
    /// The last event that changed the board or the turn. Other seats' moves in a turn that this
    /// seat shares with them do not count.
    pub last_change: u32,
}

impl SeatState {
    pub fn has_taken_part(&self) -> bool {
        self.moves > 0 || self.has_sat_through_a_phase
    }

    pub fn new(occupant: Occupant, clock: SeatClock) -> Self {
        Self {
            by_invitation: matches!(occupant, Occupant::Invited(_)),
            occupant,
            departure: None,
            elimination: None,
            moves: 0,
            has_sat_through_a_phase: false,
            has_moved_in_turn: false,
            spent: LogSize::default(),
            proposals: 0,
            gifts: 0,
            clock,
            timeouts_in_a_row: 0,
            last_timeout: 0,
            last_change: 0,
        }
    }
}
