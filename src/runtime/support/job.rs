//! Logs and counts the failures of work that no caller waits for.

use std::{fmt::Display, sync::Mutex};

use metrics::Counter;

use super::locks::lock;

/// Work that the server repeats by itself.
pub struct Job {
    name: &'static str,
    failures: Counter,
    /// Why the last run failed. A job may run ten times a second, so a cause is logged once.
    cause: Mutex<Option<String>>,
}

impl Job {
    /// Exports the job's counter at 0, so that an alert sees the first failure.
    pub fn new(name: &'static str) -> Self {
        let failures = metrics::counter!("tidelog_job_failures_total", "job" => name);
        Self { name, failures, cause: Mutex::default() }
    }

    /// Takes the outcome of one run, and returns its value if it succeeded.
    pub fn report<T>(&self, outcome: Result<T, impl Display>) -> Option<T> {
        let cause = outcome.as_ref().err().map(ToString::to_string);
        self.failures.increment(cause.is_some().into());
        let mut last = lock(&self.cause);
        if *last != cause {
            match &cause {
                Some(cause) => tracing::warn!(job = self.name, cause, "a background job fails"),
                None => tracing::info!(job = self.name, "a background job works again"),
            }
            *last = cause;
        }
        outcome.ok()
    }
}
