//! Whose share of the server the current task's work is charged to. It travels with the task, as a
//! tracing span does, so that no module has to pass it on.

use std::sync::Arc;

use tokio::sync::Semaphore;

pub trait Share: Send + Sync {
    /// The caller's permits for reading logs, which all their calls and streams wait for.
    fn log_turns(&self) -> Arc<Semaphore>;
    /// The same for running custom games' rules.
    fn rules_permits(&self) -> Arc<Semaphore>;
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
