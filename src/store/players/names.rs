//! Finds players by the start of their names.

use crate::{
    matches::{PlayerId, profile::folded_name},
    store::{
        Store, StoreError, Write,
        database::sql::{Row, Sql, Value},
    },
};

/// Names that one commit folds.
const PAGE: u32 = 1000;

impl Store {
    /// By folded name and id, from after such a pair. Each comes with its folded name.
    pub async fn players_named(
        &self,
        start: &str,
        suspended_only: bool,
        after: Option<(Vec<u8>, PlayerId)>,
        count: u32,
    ) -> Result<Vec<(Vec<u8>, PlayerId)>, StoreError> {
        let start = folded_name(start).into_bytes();
        // UTF-8 never holds this byte.
        let end = [&start[..], &[0xFF]].concat();
        let (name, id) = after.unwrap_or((start, PlayerId::nobody()));
        let sql = Sql::new("SELECT folded_name, id FROM ")
            .push(match suspended_only {
                true => "suspensions CROSS JOIN players WHERE id = player AND ",
                false => "players WHERE ",
            })
            .push(
                "(folded_name, id) > (?, ?) AND folded_name < ? ORDER BY folded_name, id LIMIT ?",
            );
        let read = |row: &Row| Ok((row.get(0)?, row.player_id(1)?));
        self.read(sql.bind(name).bind(&id).bind(end).bind(count), read).await
    }

    /// Folds the names that an earlier release stored, which SQLite itself can do only for ASCII.
    pub async fn fold_names(&self) -> Result<(), StoreError> {
        let unfolded = Sql::new("SELECT id, name FROM players WHERE folded_name IS NULL LIMIT ?");
        let fold = |row: &Row| -> Result<[Value; 2], StoreError> {
            // A damaged name is found under none.
            let name = folded_name(row.get(1).unwrap_or_default());
            Ok([row.get::<&str>(0)?.into(), name.into_bytes().into()])
        };
        loop {
            let page = self.read(unfolded.clone().bind(PAGE), fold).await?;
            let updates = self.readers.dialect().with_rows(page, |rows| {
                Sql::new("WITH given (player, folded) AS (").append(rows).push(
                    ") UPDATE players SET folded_name = folded FROM given \
                     WHERE id = player AND folded_name IS NULL",
                )
            });
            if updates.is_empty() {
                return Ok(());
            }
            match self.write(updates.into_iter().fold(Write::default(), Write::and)).await {
                // Another server is doing the same.
                Ok(_) | Err(StoreError::Conflict) => {}
                Err(error) => return Err(error),
            }
        }
    }
}
