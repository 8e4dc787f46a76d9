//! The schema's versions, embedded in the binary. A released migration is never edited.

use sqlx::{
    SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

pub struct Files {
    name: &'static str,
    pub sqlite: &'static str,
    pub postgres: &'static str,
}

macro_rules! files {
    ($name:literal) => {
        Files {
            name: $name,
            sqlite: include_str!(concat!("../../../migrations/sqlite/", $name, ".sql")),
            postgres: include_str!(concat!("../../../migrations/postgres/", $name, ".sql")),
        }
    };
}

/// A migration's version is its place here, from 1.
const MIGRATIONS: &[Files] = &[
    files!("0001_games_and_players"),
    files!("0002_seekers_and_creators"),
    files!("0003_feed_and_webhooks"),
    files!("0004_external_ids_and_suspensions"),
    files!("0005_custom_games"),
    files!("0006_tournaments"),
    files!("0007_feed_queue_by_commit"),
    files!("0008_forfeits_and_disqualifications"),
    files!("0009_annulments_and_pools"),
    files!("0010_scripts_and_log_ends"),
    files!("0011_script_encodings"),
    files!("0012_sixteen_seats"),
    files!("0013_clubs"),
];

/// Asks a database that has been migrated before for its version.
pub const VERSION_QUERY: &str = "SELECT COALESCE(MAX(version), 0) FROM _sqlx_migrations";

pub const NOT_UPGRADED: &str =
    "has not been set up for this version: run `tidelog serve` on it first";

pub fn migrator(dialect: fn(&Files) -> &'static str) -> Migrator {
    let migration = |(version, files): (i64, &Files)| {
        let sql = dialect(files).into_sql_str();
        Migration::new(version, files.name.into(), MigrationType::Simple, sql, false)
    };
    Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect())
}

/// The tables that the migrations create. Others in the schema are not tidelog's to change.
pub fn postgres_tables() -> impl Iterator<Item = &'static str> {
    let definitions = MIGRATIONS.iter().flat_map(|it| it.postgres.split("CREATE TABLE ").skip(1));
    definitions.filter_map(|it| it.split([' ', '(']).next()).chain(["_sqlx_migrations"])
}

/// Says what is wrong with a database of this version, if anything.
pub fn check_version(version: i64, access: crate::store::Access) -> Result<(), String> {
    let known = MIGRATIONS.len() as i64;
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
