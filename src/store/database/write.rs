//! A write, and how a group of writes is put to a connection.

use super::{
    sql::{Connection, Sql},
    statement::Statement,
    transaction::Transaction,
};
use crate::store::StoreError;

/// Rows that many writes store together, in a few statements between them all.
pub trait Batched: Send + Sync + Sized + 'static {
    /// What storing the rows gives back.
    type Key: Ord + Send;

    /// Writes are sorted by it, so that servers lock rows in the same order and do not deadlock.
    fn key(&self) -> Option<Self::Key>;

    /// Returns a key for each of the batch.
    fn store(
        to: &mut Transaction<'_>,
        batch: &[&Self],
    ) -> impl Future<Output = Result<Vec<Self::Key>, StoreError>> + Send;
}

/// Changes that are stored all together or not at all.
pub struct Write<A> {
    pub(super) append: Option<A>,
    /// They run after the append, in order.
    statements: Vec<Statement>,
}

impl<A> Default for Write<A> {
    fn default() -> Self {
        Self { append: None, statements: Vec::new() }
    }
}

impl<A> Write<A> {
    pub fn with_append(self, append: A) -> Self {
        Self { append: Some(append), ..self }
    }

    pub(in crate::store) fn and(mut self, sql: Sql) -> Self {
        self.statements.push(Statement::plain(sql));
        self
    }

    pub(in crate::store) fn guarded_by(mut self, sql: Sql) -> Self {
        self.statements.push(Statement::guard(sql));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.append.is_none() && self.statements.is_empty()
    }

    /// Its statements without their values, and a stand-in for those of its append.
    #[cfg(test)]
    pub(super) fn outline(&self) -> String {
        let append = self.append.iter().map(|_| "INSERT INTO events");
        append
            .chain(self.statements.iter().map(|it| &*it.sql.text))
            .flat_map(|it| [it, ";"])
            .collect()
    }
}

/// Returns the key of each write that has an append. After a conflict or unstorable text the
/// connection is still good. After any other error it may be in any state.
pub async fn commit<A: Batched>(
    connection: &mut Connection,
    writes: &[&Write<A>],
) -> Result<Vec<Option<A::Key>>, StoreError> {
    let mut transaction = Transaction::new(connection);
    let outcome = store(&mut transaction, writes).await;
    if matches!(outcome, Err(StoreError::Conflict | StoreError::Unstorable)) {
        transaction.roll_back().await?;
    }
    let mut keys = outcome?.into_iter();
    Ok(writes.iter().map(|write| write.append.as_ref().and_then(|_| keys.next())).collect())
}

async fn store<A: Batched>(
    transaction: &mut Transaction<'_>,
    writes: &[&Write<A>],
) -> Result<Vec<A::Key>, StoreError> {
    let appends: Vec<&A> = writes.iter().filter_map(|write| write.append.as_ref()).collect();
    let keys = A::store(transaction, &appends).await?;
    for write in writes {
        transaction.queue(write.statements.iter().cloned());
    }
    transaction.commit().await.map(|()| keys)
}
