//! Writes the part that all handlers have in common.

/// Makes each `method(Request) -> Response { … }` a method of a tonic service, in the form that
/// `async_trait` gives it. The block runs once the call is admitted, with the four names at the top.
/// After `as encoded` or `as encoded_stream`, it gives the response's bytes.
macro_rules! handlers {
    (@respond) => { tonic::Response::new };
    (@respond $respond:ident) => { super::encoded::$respond };
    (
        |$api:ident, $caller:ident, $request:ident, $slots:ident|
        $($method:ident($input:ty) -> $output:ty $(as $respond:ident)? { $($handler:tt)* })*
    ) => {$(
        #[allow(unused_mut, unused_variables)]
        fn $method<'api: 'call, 'call>(
            &'api self,
            request: tonic::Request<$input>,
        ) -> futures_util::future::BoxFuture<'call, Result<tonic::Response<$output>, tonic::Status>>
        where
            Self: 'call,
        {
            use futures_util::TryFutureExt;

            let $api = self;
            let answer = self.call(request, move |$caller, $request, slots| async move {
                let mut $slots = slots;
                $($handler)*
            });
            Box::pin(answer.map_ok(handlers!(@respond $($respond)?)).err_into::<tonic::Status>())
        }
    )*};
}
pub(super) use handlers;
