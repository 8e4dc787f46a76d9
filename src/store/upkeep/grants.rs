//! Keeps PostgreSQL's default grants off tables that are restored under a running server.

use crate::store::{
    Store, StoreError,
    database::{
        postgres::{grants, schema::LOCK_SCHEMA},
        sql::{Connection, Sql},
    },
};

impl Store {
    /// Only on PostgreSQL.
    pub async fn revoke_default_grants(&self) -> Result<(), StoreError> {
        if self.rows(Sql::new(grants::IS_DUE)).await?.is_empty() {
            return Ok(());
        }
        let Connection::Postgres(mut connection) = self.connect().await? else { return Ok(()) };
        let mut transaction = sqlx::Connection::begin(&mut connection).await?;
        sqlx::query(LOCK_SCHEMA).execute(&mut *transaction).await?;
        grants::revoke_defaults(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}
