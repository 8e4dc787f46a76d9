//! What a command prints: text, JSON, CSV, progress, logs and metrics.

pub mod console;
pub mod csv;
pub mod json;
pub mod logging;
pub mod metrics;
pub mod progress;
