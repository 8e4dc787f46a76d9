//! What a command prints: text, JSON, progress, logs and metrics.

pub mod console;
pub mod json;
pub mod logging;
pub mod metrics;
pub mod progress;
