//! What every call goes through: a span, admission, authentication, quotas and metrics.

use std::{net::IpAddr, sync::Arc};

use futures_util::TryFutureExt;
use governor::Quota;
use prost::Message;
use tonic::{Request, Response, Status, metadata::MetadataMap};
use tracing::Instrument;

use super::{
    Config,
    addresses::TrustedProxies,
    jwt::Verifier,
    meter::Meter,
    rates::Rate,
    shares::{Cost, Payer, Permit, Shares, Shed},
};
use crate::{
    api::ErrorReason,
    limits::Quotas,
    matches::{PlayerId, Refusal, Who},
    runtime::{Caller, Runtime, Tally, hash_token, share::charged_to},
};

pub type Reply<T> = Result<Response<T>, Status>;

/// Implements all the services.
pub struct Api {
    pub runtime: Arc<Runtime>,
    /// The hash of the operator's token.
    pub operator: Option<[u8; 32]>,
    /// The hash of the back-end's token.
    pub backend: Option<[u8; 32]>,
    pub jwt: Option<Verifier>,
    pub closed_signup: bool,
    pub quotas: Quotas,
    /// Counts open streams: the total under `None`, and each caller's under their own key.
    pub streams: Tally<Option<Payer>>,
    /// Keyed by address, which is `None` for a call made in this process.
    pub signups: Rate<Option<IpAddr>>,
    pub pictures: Rate<Payer>,
    anonymous_calls: Rate<Option<IpAddr>>,
    calls: Rate<PlayerId>,
    pub shares: Shares,
    proxies: TrustedProxies,
    has_one_caller: bool,
}

pub fn payer(caller: &Caller) -> Payer {
    match &caller.who {
        Who::Anonymous => Payer::Address(caller.address),
        Who::Player(player) => Payer::Player(player.clone()),
        Who::Operator => Payer::Operator,
    }
}

/// Why a call is not let in.
pub enum Rejection {
    Refused(Refusal),
    Shed(Shed),
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Shed> for Rejection {
    fn from(shed: Shed) -> Self {
        Self::Shed(shed)
    }
}

impl Api {
    pub fn new(
        runtime: Arc<Runtime>,
        config: &Config,
        jwt: Option<Verifier>,
        proxies: TrustedProxies,
    ) -> Self {
        let quotas = config.quotas;
        Self {
            runtime,
            operator: config.operator_token.as_deref().map(|token| hash_token(token.trim())),
            backend: config.backend_token.as_deref().map(|token| hash_token(token.trim())),
            jwt,
            closed_signup: config.closed_signup,
            quotas,
            streams: Tally::default(),
            signups: Rate::new(
                quotas.signups_per_minute,
                Quota::per_minute,
                "sign-ups a minute from one address",
            ),
            pictures: Rate::new(quotas.pictures_per_second, Quota::per_second, "PNGs a second"),
            anonymous_calls: Rate::new(
                quotas.anonymous_calls_per_second,
                Quota::per_second,
                "calls a second without a token from one address",
            ),
            calls: Rate::new(
                quotas.calls_per_second,
                Quota::per_second,
                "calls a second by one player",
            ),
            shares: Shares::default(),
            proxies,
            has_one_caller: config.has_one_caller,
        }
    }

    /// It is no `async fn`, since each of those keeps a copy of its arguments and of the futures
    /// within it, and a call's future is written to memory that is not in the processor's cache.
    pub fn call<In: Message, Out, F>(
        &self,
        method: &'static str,
        request: Request<In>,
        handle: impl FnOnce(Caller, In) -> F,
    ) -> impl Future<Output = Reply<Out>>
    where
        F: Future<Output = Result<Out, Refusal>>,
    {
        let (address, cost) = (
            self.proxies.caller_address(&request),
            Cost::of(method, request.get_ref().encoded_len()),
        );
        let (metadata, extensions, message) = request.into_parts();
        let meter = Meter::start(method, extensions.get().copied());
        let admit = move || self.admit_call(metadata, address, cost);
        answer(meter, cost, admit, message, handle).map_ok(Response::new).err_into()
    }

    /// The same for a request on a stream that `caller` has opened.
    pub fn call_on_stream<In: Message, Out, F>(
        &self,
        method: &'static str,
        caller: &Caller,
        message: In,
        handle: impl FnOnce(In) -> F,
    ) -> impl Future<Output = Result<Out, Refusal>>
    where
        F: Future<Output = Result<Out, Refusal>>,
    {
        let cost = Cost::of(method, message.encoded_len());
        let admit = move || async move {
            self.runtime.sessions.check_still_valid(caller)?;
            Ok(((), self.admit(caller, cost).await?))
        };
        answer(Meter::start(method, None), cost, admit, message, |(), it| handle(it))
    }

    /// Finds the caller, and admits their call.
    async fn admit_call(
        &self,
        metadata: MetadataMap,
        address: Option<IpAddr>,
        cost: Cost,
    ) -> Result<(Caller, Permit), Rejection> {
        let mut caller = match self.identify(&metadata, address, cost).await {
            Err(Rejection::Refused(refusal)) if refusal.is(ErrorReason::InvalidToken) => {
                self.anonymous_calls.check(&address).map_err(Shed)?;
                return Err(refusal.into());
            }
            caller => caller?,
        };
        drop(metadata);
        caller.address = address;
        let permit = self.admit(&caller, cost).await?;
        Ok((caller, permit))
    }

    /// Charges a call to its caller's rate and share, and waits for its turn.
    async fn admit(&self, caller: &Caller, cost: Cost) -> Result<Permit, Shed> {
        match &caller.who {
            Who::Anonymous => self.anonymous_calls.check(&caller.address).map_err(Shed)?,
            Who::Player(player) => self.calls.check(player).map_err(Shed)?,
            Who::Operator => {}
        }
        // The operator's lanes are wide, so a bulk import's games share commits.
        let payer = if self.has_one_caller { Payer::Operator } else { payer(caller) };
        self.shares.admit(payer, cost).await
    }
}

/// Handles the message once it is admitted, within its span.
fn answer<Admitted, In, Out, A, F>(
    meter: Meter,
    cost: Cost,
    admit: impl FnOnce() -> A,
    message: In,
    handle: impl FnOnce(Admitted, In) -> F,
) -> impl Future<Output = Result<Out, Refusal>>
where
    A: Future<Output = Result<(Admitted, Permit), Rejection>>,
    F: Future<Output = Result<Out, Refusal>>,
{
    let span = meter.span();
    let answering = async move {
        let answer = match admit().await {
            Ok((admitted, permit)) => {
                charged_to(Some(Arc::new(permit)), handle(admitted, message)).await
            }
            Err(Rejection::Refused(refusal)) => Err(refusal),
            Err(Rejection::Shed(shed)) => {
                drop(message);
                Err(shed.after_pause(cost).await)
            }
        };
        meter.answered(answer.as_ref().err().map(Refusal::reason));
        answer
    };
    answering.instrument(span)
}
