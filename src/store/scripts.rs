//! Custom games' scripts, so that a game is played by the version that created it.

use super::{Store, StoreError, Write, database::sql::Sql};

impl Store {
    /// Its bytes, and the name of their encoding.
    pub async fn script(&self, version: &str) -> Result<Option<(Vec<u8>, String)>, StoreError> {
        let sql = Sql::new("SELECT source, encoding FROM scripts WHERE version = ?");
        self.read_one(sql.bind(version), |row| Ok((row.get(0)?, row.get(1)?))).await
    }

    pub async fn script_versions(&self) -> Result<Vec<String>, StoreError> {
        self.read(Sql::new("SELECT version FROM scripts"), |row| row.get(0)).await
    }
}

impl Write {
    /// It also mends a stored script that is damaged.
    pub fn keep_script(self, version: &str, source: &[u8]) -> Self {
        let sql = Sql::new(
            "INSERT INTO scripts (version, source) VALUES (?, ?) ON CONFLICT (version) \
             DO UPDATE SET source = excluded.source WHERE scripts.source <> excluded.source",
        );
        self.and(sql.bind(version).bind(source))
    }
}
