//! A custom game in pictures and words.

mod names;
mod pictures;
mod secrets;
mod svg;

pub use pictures::Pictures;
