//! Every limit of the service, with its unit and reason. A game's own bounds are among its rules.

/// Seats at one table: a set of seats is one byte.
pub const MAX_SEATS: usize = 8;
