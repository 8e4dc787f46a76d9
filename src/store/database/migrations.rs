//! The schema's versions, embedded in the binary. A released migration is never edited.

use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

pub struct Script {
    name: &'static str,
    pub sqlite: &'static str,
    pub postgres: &'static str,
}

macro_rules! script {
    ($name:literal) => {
        Script {
            name: $name,
            sqlite: include_str!(concat!("../../../migrations/sqlite/", $name, ".sql")),
            postgres: include_str!(concat!("../../../migrations/postgres/", $name, ".sql")),
        }
    };
}

/// A script's version is its place here, from 1.
const SCRIPTS: &[Script] = &[
    script!("0001_games_and_players"),
    script!("0002_seekers_and_creators"),
    script!("0003_feed_and_webhooks"),
    script!("0004_external_ids_and_suspensions"),
    script!("0005_custom_games"),
    script!("0006_tournaments"),
    script!("0007_feed_queue_by_commit"),
    script!("0008_forfeits_and_disqualifications"),
    script!("0009_annulments_and_pools"),
    script!("0010_scripts_and_log_ends"),
    script!("0011_script_encodings"),
];

/// Asks a database that has been migrated before for its version.
pub const VERSION_QUERY: &str = "SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations";

pub const NOT_UPGRADED: &str =
    "has not been set up for this version: run `tidelog serve` on it first";

pub fn migrator(dialect: fn(&Script) -> &'static str) -> Migrator {
    let migration = |(version, script): (i64, &Script)| {
        let sql = dialect(script).into_sql_str();
        Migration::new(version, script.name.into(), MigrationType::Simple, sql, false)
    };
    Migrator::with_migrations((1..).zip(SCRIPTS).map(migration).collect())
}

/// The tables that the migrations create. Others in the schema are not tidelog's to change.
pub fn postgres_tables() -> impl Iterator<Item = &'static str> {
    let definitions = SCRIPTS.iter().flat_map(|it| it.postgres.split("CREATE TABLE ").skip(1));
    definitions.filter_map(|it| it.split([' ', '(']).next()).chain(["_sqlx_migrations"])
}

/// Says what is wrong with a database of this version, if anything.
pub fn check_version(version: i64, access: crate::store::Access) -> Result<(), String> {
    let known = SCRIPTS.len() as i64;
    if version > known {
        Err(format!("is from a newer tidelog (schema {version}; this one knows {known}): upgrade"))
    } else if version == 0 && !access.migrates() {
        Err(crate::store::EMPTY.into())
    } else if version < known && !access.migrates() {
        Err(NOT_UPGRADED.into())
    } else {
        Ok(())
    }
}
