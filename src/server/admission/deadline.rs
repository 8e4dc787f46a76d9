//! Ends a call at its caller's deadline with DEADLINE_EXCEEDED, as gRPC specifies.

use std::{
    task::{Context, Poll},
    time::Duration,
};

use futures_util::{
    FutureExt,
    future::{BoxFuture, Either},
};
use http::{Request, Response};
use tokio::time::{Instant, timeout_at};
use tonic::{Status, body::Body};
use tower::Service;

const EXPIRED: &str =
    "the deadline has passed, but the call may still take effect; send the same request again";

/// Among the extensions of a request that has one.
#[derive(Clone, Copy)]
pub struct Deadline(pub Instant);

impl Deadline {
    pub fn has_passed(self) -> bool {
        self.0 <= Instant::now()
    }
}

#[derive(Clone)]
pub struct WithDeadlines<S>(pub S);

impl<S> Service<Request<Body>> for WithDeadlines<S>
where
    S: Service<Request<Body>, Response = Response<Body>>,
    S::Future: Send + 'static,
    S::Error: 'static,
{
    type Response = S::Response;
    type Error = S::Error;
    type Future = Either<S::Future, BoxFuture<'static, Result<S::Response, S::Error>>>;

    fn poll_ready(&mut self, cx: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.0.poll_ready(cx)
    }

    fn call(&mut self, mut request: Request<Body>) -> Self::Future {
        let deadline = timeout(&request).and_then(|timeout| Instant::now().checked_add(timeout));
        let Some(deadline) = deadline else { return Either::Left(self.0.call(request)) };
        request.extensions_mut().insert(Deadline(deadline));
        let answer = timeout_at(deadline, self.0.call(request)).map(|answer| {
            answer.unwrap_or_else(|_| Ok(Status::deadline_exceeded(EXPIRED).into_http()))
        });
        Either::Right(answer.boxed())
    }
}

/// Reads `grpc-timeout`, such as `250m`. A malformed one counts as none, as it does for tonic.
fn timeout(request: &Request<Body>) -> Option<Duration> {
    let text = request.headers().get("grpc-timeout")?.to_str().ok()?;
    let (count, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(count.parse().ok().filter(|_| count.len() <= 8)?)
}
