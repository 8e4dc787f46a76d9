//! Groups of flags, and their variables.

pub mod clock;
pub mod database;
pub mod feed;
pub mod jwt;
pub mod presets;
pub mod quotas;
pub mod rules;
pub mod variables;
