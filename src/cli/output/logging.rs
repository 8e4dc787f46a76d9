//! Logs, on standard error.

use std::io::{IsTerminal, stderr};

use clap::ValueEnum;
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

/// `RUST_LOG` picks what is logged.
pub fn start(format: LogFormat) {
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    // Below `warn`, these crates log headers and frames, which hold tokens and fleets.
    let quiet = [
        "h2",
        "hyper",
        "tonic",
        "tonic_web",
        "tungstenite",
        "tokio_tungstenite",
        "reqwest",
        "sqlx",
    ];
    let quiet = quiet.map(|name| format!("{name}=warn"));
    // These warn of each letter of a name that the font lacks.
    let silent = ["usvg=off", "resvg=off"].map(String::from);
    let filter = quiet
        .iter()
        .chain(&silent)
        .filter_map(|directive| directive.parse().ok())
        .fold(filter, EnvFilter::add_directive);
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
    let has_colour =
        stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
    // It fails only where the embedding program has a subscriber, which then gets the logs.
    let _ = match format {
        LogFormat::Text => logs.with_ansi(has_colour).try_init(),
        LogFormat::Json => logs.json().with_span_list(false).try_init(),
    };
}

/// Shows only a custom game's faults and what its script prints.
pub fn start_for_authors() {
    let filter = "tidelog::runtime::rules_runner=error,tidelog::custom=debug";
    let logs = tracing_subscriber::fmt().with_env_filter(filter).with_writer(stderr);
    let _ = logs.with_ansi(false).without_time().with_target(false).try_init();
}
