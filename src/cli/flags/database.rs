//! `--database`.

use clap::Args;

/// The flag that all commands with a database share.
#[derive(Args)]
pub struct Database {
    /// A SQLite file, or a postgres:// URL
    #[arg(
        long,
        env = "TIDELOG_DATABASE",
        hide_env_values = true,
        value_name = "PATH_OR_URL",
        default_value = Database::DEFAULT
    )]
    pub database: String,
}

impl Database {
    pub const DEFAULT: &str = "tidelog.db";
}
