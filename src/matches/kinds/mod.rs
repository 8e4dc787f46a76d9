//! The kinds of game that can be played, behind one interface.

pub mod board;
pub mod capabilities;
pub mod kind;
pub mod registry;
