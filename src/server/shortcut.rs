//! Takes `GameService`'s calls past the router, which wraps each request and reply in more boxes
//! than a move should pay for.

use std::{
    convert::Infallible,
    task::{Context, Poll},
};

use futures_util::future::Either;
use http::{Request, Response};
use tonic::body::Body;
use tower::Service;

use crate::api::game_service_server::SERVICE_NAME;

/// `routes` has the same `games` among its services, so the answer is the same either way.
#[derive(Clone)]
pub struct Shortcut<G, R> {
    pub games: G,
    pub routes: R,
}

impl<G, R> Service<Request<Body>> for Shortcut<G, R>
where
    G: Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
    R: Service<Request<Body>, Response = Response<Body>, Error = Infallible>,
{
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = Either<G::Future, R::Future>;

    /// tonic's services are always ready.
    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        if request.uri().path().split('/').nth(1) == Some(SERVICE_NAME) {
            Either::Left(self.games.call(request))
        } else {
            Either::Right(self.routes.call(request))
        }
    }
}
