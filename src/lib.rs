//! A headless game service that referees turn-based games over gRPC.

mod domain;
mod games;
mod limits;
pub mod proto;
