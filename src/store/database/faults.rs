//! Lets a test make the store fail on cue. It holds for the test's own thread, so the runtime must
//! run there.

use std::{cell::RefCell, pin::Pin, rc::Rc, sync::Arc, time::Duration};

use tokio::sync::Notify;

use crate::store::StoreError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Read,
    BeforeCommit,
    AfterCommit,
}

pub enum Fault {
    Fail,
    Stall(Duration),
    /// Outlasts the writer's timeout, which fires at once, and goes on when the future is ready.
    Overdue(Pin<Box<dyn Future<Output = ()> + Send>>),
    /// Hangs for ever, as a crashed server does.
    Halt,
}

pub trait FaultInjector {
    /// `changes` is a commit's SQL, by which a test can tell its own from the server's background jobs.
    fn choose(&self, stage: Stage, changes: &str) -> Option<Fault>;
}

thread_local! {
    static INJECTOR: RefCell<Option<Rc<dyn FaultInjector>>> = const { RefCell::new(None) };
    static TIMEOUT_CUE: Arc<Notify> = Arc::default();
}

/// Also turns fsync off, since no simulated fault depends on it.
pub fn install(injector: Rc<dyn FaultInjector>) {
    INJECTOR.set(Some(injector));
}

pub(super) fn is_installed() -> bool {
    INJECTOR.with_borrow(Option::is_some)
}

pub async fn at(stage: Stage, changes: &str) -> Result<(), StoreError> {
    let fault = INJECTOR.with_borrow(|injector| injector.as_ref()?.choose(stage, changes));
    match fault {
        None => {}
        Some(Fault::Fail) => return Err(StoreError::Unavailable("it failed on cue".into())),
        Some(Fault::Stall(span)) => tokio::time::sleep(span).await,
        Some(Fault::Overdue(landing)) => {
            TIMEOUT_CUE.with(|cue| cue.notify_one());
            // The writer must see its timeout before the commit ends.
            tokio::task::yield_now().await;
            landing.await;
        }
        Some(Fault::Halt) => std::future::pending().await,
    }
    Ok(())
}

pub(super) async fn around<T>(
    commit: impl Future<Output = Result<T, StoreError>>,
    changes: String,
) -> Result<T, StoreError> {
    at(Stage::BeforeCommit, &changes).await?;
    let stored = commit.await?;
    at(Stage::AfterCommit, &changes).await.map(|()| stored)
}

/// A timeout that [`Fault::Overdue`] can fire early, so that no test waits for it.
pub(super) async fn or_on_cue(timeout: impl Future<Output = ()>) {
    let cue = TIMEOUT_CUE.with(Arc::clone);
    tokio::select! {
        () = timeout => {}
        () = cue.notified() => {}
    }
}
