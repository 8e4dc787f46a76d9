//! Looks up many keys with few queries: all who ask while one is under way share the next.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex},
};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::{sync::oneshot, time::timeout};

use super::locks::lock;
use crate::{
    limits::MAX_SHARED_QUERY_WAIT,
    store::{Store, StoreError},
};

type Rows<K, V> = Result<HashMap<K, V>, StoreError>;
type Query<K, V> = dyn Fn(Vec<K>) -> BoxFuture<'static, Rows<K, V>> + Send + Sync;
type Question<K, V> = (K, oneshot::Sender<Result<Option<V>, StoreError>>);

pub struct SharedQuery<K, V> {
    query: Box<Query<K, V>>,
    /// `None` while no task is answering.
    questions: Mutex<Option<Vec<Question<K, V>>>>,
}

impl<K: Copy + Hash + Eq + Send + 'static, V: Clone + Send + 'static> SharedQuery<K, V> {
    pub fn new<F>(
        store: &Arc<Store>,
        query: impl Fn(Arc<Store>, Vec<K>) -> F + Send + Sync + 'static,
    ) -> Arc<Self>
    where
        F: Future<Output = Rows<K, V>> + Send + 'static,
    {
        let store = store.clone();
        let query = Box::new(move |keys| query(store.clone(), keys).boxed());
        Arc::new(Self { query, questions: Mutex::default() })
    }

    /// The key's value, by a query that begins after this call.
    pub async fn get(self: &Arc<Self>, key: K) -> Result<Option<V>, StoreError> {
        let (answer, answered) = oneshot::channel();
        let start_answering = || {
            tokio::spawn(self.clone().answer_all());
            Vec::new()
        };
        lock(&self.questions).get_or_insert_with(start_answering).push((key, answer));
        answered.await.map_err(|_| StoreError::Unavailable("it has been closed".into()))?
    }

    async fn answer_all(self: Arc<Self>) {
        while let Some(questions) = self.take_questions() {
            let query = (self.query)(questions.iter().map(|&(key, _)| key).collect());
            let answering = tokio::spawn(async move {
                let rows = query.await;
                for (key, answer) in questions {
                    let value = rows.as_ref().map(|rows| rows.get(&key).cloned());
                    let _ = answer.send(value.map_err(StoreError::clone));
                }
            });
            // A query on a dead connection must not hold up the next ones.
            let _ = timeout(MAX_SHARED_QUERY_WAIT, answering).await;
        }
    }

    fn take_questions(&self) -> Option<Vec<Question<K, V>>> {
        let mut questions = lock(&self.questions);
        let taken = questions.take().filter(|taken| !taken.is_empty())?;
        *questions = Some(Vec::new());
        Some(taken)
    }
}
