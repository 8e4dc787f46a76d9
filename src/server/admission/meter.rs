//! Counts, times and logs calls, whether they are answered or abandoned.

use std::time::Instant;

use metrics::{Counter, counter, histogram};
use prost::Message;
use prost_types::FileDescriptorSet;
use tracing::{Span, field::Empty};

use super::deadline::Deadline;
use crate::{
    api::{DESCRIPTORS, ErrorReason},
    server::status::{code_name, reason_name},
};

const CANCELLED: &str = "CANCELLED";
const DEADLINE_EXCEEDED: &str = "DEADLINE_EXCEEDED";

/// Records a call when it is dropped, since tonic drops a handler whose caller has gone.
pub struct Meter {
    method: &'static str,
    began: Instant,
    span: Span,
    deadline: Option<Deadline>,
    /// `None` until the call is answered.
    code: Option<&'static str>,
}

impl Meter {
    pub fn start(method: &'static str, deadline: Option<Deadline>) -> Self {
        let span = tracing::debug_span!("call", method, game = Empty, outcome = Empty);
        Self { method, began: Instant::now(), span, deadline, code: None }
    }

    pub fn span(&self) -> Span {
        self.span.clone()
    }

    /// `refused` is `None` for a call that succeeded. Its message is never logged, since that may
    /// quote the caller's own fleet.
    pub fn answered(mut self, refused: Option<ErrorReason>) {
        self.span.record("outcome", refused.map_or("OK", reason_name));
        tracing::debug!(parent: &self.span, micros = self.began.elapsed().as_micros() as u64, "answered");
        self.code = Some(code_name(refused));
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        let code = self.code.unwrap_or_else(|| {
            let is_late = self.deadline.is_some_and(Deadline::has_passed);
            let code = if is_late { DEADLINE_EXCEEDED } else { CANCELLED };
            tracing::debug!(method = self.method, code, "abandoned");
            code
        });
        calls(self.method, code).increment(1);
        histogram!("tidelog_call_seconds", "method" => self.method).record(self.began.elapsed());
    }
}

fn calls(method: impl Into<metrics::SharedString>, code: &'static str) -> Counter {
    counter!("tidelog_calls_total", "method" => method.into(), "code" => code)
}

/// Exports each method's count of the codes that mean trouble at 0, or an alert on an increase
/// would miss the first such call.
pub fn export_trouble_at_zero() {
    let reasons = [ErrorReason::CorruptLog, ErrorReason::TryAgain, ErrorReason::LimitReached];
    let refusals = reasons.map(|reason| code_name(Some(reason)));
    let files = FileDescriptorSet::decode(DESCRIPTORS).unwrap_or_default().file;
    for method in files.iter().flat_map(|file| &file.service).flat_map(|service| &service.method) {
        for code in refusals.into_iter().chain([CANCELLED, DEADLINE_EXCEEDED]) {
            calls(method.name().to_owned(), code).increment(0);
        }
    }
}
