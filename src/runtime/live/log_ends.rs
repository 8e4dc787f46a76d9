//! Asks a shared database where games' logs end. All who ask while a query is under way share the
//! next one, so a busy server makes one trip for many moves.

use std::sync::{Arc, Mutex};

use tokio::{sync::oneshot, time::timeout};

use crate::{
    limits::MAX_SHARED_QUERY_WAIT,
    runtime::support::lock,
    store::{GameKey, LogEnd, Store},
};

type Question = (GameKey, oneshot::Sender<LogEnd>);

pub struct LogEnds {
    store: Arc<Store>,
    /// `None` while no task is answering.
    questions: Mutex<Option<Vec<Question>>>,
}

impl LogEnds {
    pub fn new(store: &Arc<Store>) -> Arc<Self> {
        Arc::new(Self { store: store.clone(), questions: Mutex::default() })
    }

    /// Where the game's log ends, by a query that begins after this call. `None` if the game is not
    /// found, or the query fails or is slow. The caller then reads the game itself.
    pub async fn of(self: &Arc<Self>, game: GameKey) -> Option<LogEnd> {
        let (answer, answered) = oneshot::channel();
        let start_answering = || {
            tokio::spawn(self.clone().answer_all());
            Vec::new()
        };
        lock(&self.questions).get_or_insert_with(start_answering).push((game, answer));
        timeout(MAX_SHARED_QUERY_WAIT, answered).await.ok()?.ok()
    }

    async fn answer_all(self: Arc<Self>) {
        while let Some(questions) = self.take_questions() {
            let games = Vec::from_iter(questions.iter().map(|&(game, _)| game));
            let ends = self.store.log_ends(&games).await.unwrap_or_default();
            for (game, answer) in questions {
                if let Some(&end) = ends.get(&game) {
                    let _ = answer.send(end);
                }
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
