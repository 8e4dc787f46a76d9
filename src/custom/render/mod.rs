//! A custom game in pictures and words.

mod pictures;
mod secrets;
mod svg;

pub use pictures::Pictures;
