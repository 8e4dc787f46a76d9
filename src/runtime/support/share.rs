//! Whose share of the server the current task's work is charged to. It travels with the task, as a
//! tracing span does, so that no room has to pass it on.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::limits::REQUEST_BYTES_PER_CALL;

/// What a request is charged, in calls of the smallest size.
pub fn weight_of(request_bytes: usize) -> usize {
    1 + request_bytes / REQUEST_BYTES_PER_CALL
}

pub trait Share: Send + Sync {
    /// The caller's turns at reading logs, which all their calls and streams wait for.
    fn log_turns(&self) -> Arc<Semaphore>;
    /// The same for running custom games' rules.
    fn rules_turns(&self) -> Arc<Semaphore>;
}

tokio::task_local! {
    static SHARE: Option<Arc<dyn Share>>;
}

pub fn charged_to<F: Future>(
    share: Option<Arc<dyn Share>>,
    work: F,
) -> impl Future<Output = F::Output> {
    SHARE.scope(share, work)
}

/// `None` in the server's own work.
pub fn current() -> Option<Arc<dyn Share>> {
    SHARE.try_with(Option::clone).ok().flatten()
}
