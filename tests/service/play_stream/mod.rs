//! Play: watches and moves in any number of games, over one stream.

mod limits;
mod order;
mod parity;
mod socket;
