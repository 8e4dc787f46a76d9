//! What a club needs: devices, codes, talk, presence, blocks and ladders.

mod blocks;
mod chat;
mod devices;
mod join_codes;
pub mod ladders;
mod late_entries;
mod players;
mod presence;
mod starting;
mod upkeep;
