//! One file for each subcommand.

pub mod authoring;
pub mod export;
pub mod game;
pub mod games;
pub mod health;
pub mod import;
pub mod ladder;
pub mod play;
pub mod player;
pub mod replay;
pub mod review;
pub mod serve;
pub mod tournament;
pub mod upkeep;
