//! Asks a shared database where games' logs end. All who ask while a query is under way share the
//! next one, so a busy server makes one trip for many moves.

use std::sync::{Arc, Mutex};

use tokio::sync::oneshot;

use crate::{
    runtime::support::lock,
    store::{GameKey, Store, StoreError},
};

type Question = (GameKey, oneshot::Sender<Result<Option<u32>, StoreError>>);

pub struct LogEnds {
    store: Arc<Store>,
    /// `None` while no task is answering.
    questions: Mutex<Option<Vec<Question>>>,
}

impl LogEnds {
    pub fn new(store: &Arc<Store>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), questions: Mutex::default() })
    }

    /// The game's last sequence, by a query that begins after this call. `None` if it is erased.
    pub async fn of(self: &Arc<Self>, game: GameKey) -> Result<Option<u32>, StoreError> {
        let (answer, answered) = oneshot::channel();
        let start_answering = || {
            tokio::spawn(self.clone().answer_all());
            Vec::new()
        };
        lock(&self.questions).get_or_insert_with(start_answering).push((game, answer));
        answered.await.map_err(|_| StoreError::Unavailable("it has been closed".into()))?
    }

    async fn answer_all(self: Arc<Self>) {
        while let Some(questions) = self.take_questions() {
            let games = Vec::from_iter(questions.iter().map(|&(game, _)| game));
            let ends = self.store.last_sequences(&games).await;
            for (game, answer) in questions {
                let end = ends.as_ref().map(|ends| ends.get(&game).copied());
                let _ = answer.send(end.map_err(StoreError::clone));
            }
        }
    }

    fn take_questions(&self) -> Option<Vec<Question>> {
        let mut questions = lock(&self.questions);
        let taken = questions.take().filter(|taken| !taken.is_empty())?;
        *questions = Some(Vec::new());
        Some(taken)
    }
}
