//! Hands each gRPC request to its service, whichever protocol it came by.
//!
//! tonic's own router wraps each request and reply in several boxes, which a move would pay for.

use std::{
    convert::Infallible,
    sync::Arc,
    task::{Context, Poll},
};

use futures_util::{
    FutureExt, TryFutureExt,
    future::{BoxFuture, MapOk, ready},
};
use http::{Request, Response};
use tonic::{Status, body::Body, server::NamedService, service::Routes};
use tower::{Service, ServiceExt};

use super::{
    messages::{EncodedReplies, Handover, grpc_body},
    status::explain,
};

type Answer = BoxFuture<'static, Result<Response<Body>, Infallible>>;

/// Among a request's extensions, it has [`EncodedReplies`] left among the response's, for a protocol
/// that writes its own body.
#[derive(Clone)]
pub struct TakesEncoded;

#[derive(Clone)]
pub struct Route {
    service_name: &'static str,
    call: Arc<dyn Fn(Request<Body>) -> Answer + Send + Sync>,
}

impl Route {
    /// Takes a service that tonic has generated. Those are always ready.
    pub fn to<S>(service: S) -> Self
    where
        S: Service<Request<Body>, Future = Answer> + NamedService + Clone + Send + Sync + 'static,
    {
        Self { service_name: S::NAME, call: Arc::new(move |request| service.clone().call(request)) }
    }

    pub fn map_request(self, map: fn(Request<Body>) -> Request<Body>) -> Self {
        let Self { service_name, call } = self;
        Self { service_name, call: Arc::new(move |request| call(map(request))) }
    }

    pub fn map_response(
        self,
        map: impl Fn(Response<Body>) -> Response<Body> + Clone + Send + Sync + 'static,
    ) -> Self {
        let Self { service_name, call } = self;
        let call = Arc::new(move |request| call(request).map_ok(map.clone()).boxed());
        Self { service_name, call }
    }
}

/// Lets a service read compressed requests. tonic's services share no trait for it.
macro_rules! decompressing {
    ($service:expr) => {
        $service
            .accept_compressed(tonic::codec::CompressionEncoding::Gzip)
            .accept_compressed(tonic::codec::CompressionEncoding::Deflate)
    };
}
pub(super) use decompressing;

#[derive(Clone)]
pub struct Router(Arc<[Route]>);

impl Router {
    pub fn new(routes: impl IntoIterator<Item = Route>) -> Self {
        Self(routes.into_iter().collect())
    }

    pub fn with(&self, more: impl IntoIterator<Item = Route>) -> Self {
        Self::new(self.0.iter().cloned().chain(more))
    }

    pub fn service_names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|route| route.service_name)
    }

    /// In the form that another program's tonic server can mount.
    pub fn mountable(&self) -> Routes {
        let service = self.clone().map_request(|it: Request<axum::body::Body>| it.map(Body::new));
        let mount = |routes: axum::Router, name: &str| {
            routes.route_service(&format!("/{name}/{{*method}}"), service.clone())
        };
        self.service_names().fold(Routes::default().into_axum_router(), mount).into()
    }
}

impl Service<Request<Body>> for Router {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = MapOk<Answer, fn(Response<Body>) -> Response<Body>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let takes_encoded = request.extensions().get::<TakesEncoded>().is_some();
        let name = request.uri().path().split('/').nth(1);
        let answer = match self.0.iter().find(|route| Some(route.service_name) == name) {
            Some(route) => (route.call)(request),
            None => ready(Ok(Status::unimplemented("").into_http())).boxed(),
        };
        answer.map_ok(if takes_encoded { explain } else { with_encoded_replies })
    }
}

fn with_encoded_replies(mut response: Response<Body>) -> Response<Body> {
    match Handover::<EncodedReplies>::take(response.extensions_mut()) {
        Some(replies) => response.map(|_| grpc_body(replies)),
        None => explain(response),
    }
}
