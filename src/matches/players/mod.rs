//! The people in a match: who asks, who sits where, their profiles and their ratings.

pub mod occupant;
pub mod profile;
pub mod rating;
pub mod who;
