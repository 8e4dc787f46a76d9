//! Time as a value, and the seats' clocks.

pub mod seat_clock;
pub mod time;
