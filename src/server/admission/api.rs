//! What every call goes through: a span, authentication, its caller's rate, a wait for capacity, its
//! terms in the table of calls, and metrics.

use std::{borrow::Borrow, net::IpAddr, sync::Arc};

use tonic::{Request, metadata::MetadataMap};
use tracing::Instrument;

use super::{
    addresses::TrustedProxies,
    calls::{Call, Quota, check_caller},
    capacity::{Capacity, Cost, Payer, Permit, Shed},
    jwt::Verifier,
    meter::Meter,
    quotas::{QuotaCounters, Slots},
};
use crate::{
    api::ErrorReason,
    limits::Quotas,
    matches::{Refusal, Who},
    runtime::{Caller, Runtime, share::charged_to},
    server::messages::LargeImports,
};

/// What the operator has said about callers.
#[derive(Default)]
pub struct Policy {
    pub operator_token_hash: Option<[u8; 32]>,
    pub backend_token_hash: Option<[u8; 32]>,
    pub jwt: Option<Verifier>,
    pub proxies: TrustedProxies,
    pub closed_signup: bool,
    pub quotas: Quotas,
    pub has_one_caller: bool,
}

/// The runtime, and all that stands between it and a caller. The services are implemented on it.
pub struct Api {
    pub runtime: Arc<Runtime>,
    pub policy: Policy,
    pub large_imports: LargeImports,
    pub(super) capacity: Capacity,
    quotas: QuotaCounters,
}

/// Among the extensions of a request that is decoded only once it is let in: its size.
#[derive(Clone, Copy)]
pub struct RequestBytes(pub usize);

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

// No function on the path of a move is an `async fn` if it can be avoided. Each of those keeps a copy
// of its arguments and of the futures within it, in memory that is not in the processor's cache.
impl Api {
    pub fn new(runtime: Arc<Runtime>, policy: Policy) -> Arc<Self> {
        let quotas = QuotaCounters::new(policy.quotas);
        let heartbeat = runtime.heartbeat.clone();
        let capacity = Capacity::new(move |is_crowded| heartbeat.note_crowd(is_crowded));
        Arc::new(Self { runtime, policy, large_imports: LargeImports::default(), capacity, quotas })
    }

    /// Admits a call, and has `handle` answer it. The call counts against its quotas of things at
    /// once for as long as `handle` keeps the slots.
    pub fn call<In: Call, Out, F>(
        &self,
        request: Request<In>,
        handle: impl FnOnce(Caller, In, Slots) -> F,
    ) -> impl Future<Output = Result<Out, Refusal>>
    where
        F: Future<Output = Result<Out, Refusal>>,
    {
        let address = self.policy.proxies.caller_address(&request);
        let (metadata, extensions, message) = request.into_parts();
        let admit = move |cost| self.identify_and_admit(metadata, address, cost);
        let meter = Meter::start(In::NAME, extensions.get().copied());
        let bytes = extensions.get().map_or_else(|| message.encoded_len(), |&RequestBytes(it)| it);
        self.answer(meter, admit, None, message, bytes, handle)
    }

    /// The same for a request on a Play stream, which counts its own watches with
    /// [`Self::take_stream_slot`].
    pub fn call_on_stream<In: Call, Out, F>(
        &self,
        caller: &Caller,
        message: In,
        handle: impl FnOnce(In) -> F,
    ) -> impl Future<Output = Result<Out, Refusal>>
    where
        F: Future<Output = Result<Out, Refusal>>,
    {
        let admit = move |cost| async move {
            self.runtime.sessions.check_still_valid(caller)?;
            Ok((caller, self.admit(caller, cost).await?))
        };
        let (meter, bytes) = (Meter::start(In::NAME, None), message.encoded_len());
        self.answer(meter, admit, Some(Quota::Streams), message, bytes, |_, it, _| handle(it))
    }

    pub fn take_stream_slot(&self, caller: &Caller) -> Result<Slots, Refusal> {
        self.quotas.take(caller, |quota| quota == Quota::Streams)
    }

    async fn identify_and_admit(
        &self,
        metadata: MetadataMap,
        address: Option<IpAddr>,
        cost: Cost,
    ) -> Result<(Caller, Permit), Rejection> {
        let mut caller = match self.identify(&metadata, address, cost).await {
            Err(Rejection::Refused(refusal)) if refusal.is(ErrorReason::InvalidToken) => {
                self.quotas.count_call(&Who::Anonymous, address)?;
                return Err(refusal.into());
            }
            caller => caller?,
        };
        drop(metadata);
        caller.address = address;
        let permit = self.admit(&caller, cost).await?;
        Ok((caller, permit))
    }

    /// Counts a call against its caller's rate, and waits for capacity.
    async fn admit(&self, caller: &Caller, cost: Cost) -> Result<Permit, Shed> {
        self.quotas.count_call(&caller.who, caller.address)?;
        // The operator's lanes are wide, so a bulk import's games share commits.
        let payer = if self.policy.has_one_caller { Payer::Operator } else { Payer::of(caller) };
        self.capacity.admit(payer, cost).await
    }

    /// Once the message is admitted, applies its terms and handles it, within its span.
    fn answer<C: Borrow<Caller>, In: Call, Out, A, F>(
        &self,
        meter: Meter,
        admit: impl FnOnce(Cost) -> A,
        exempt_from: Option<Quota>,
        message: In,
        bytes: usize,
        handle: impl FnOnce(C, In, Slots) -> F,
    ) -> impl Future<Output = Result<Out, Refusal>>
    where
        A: Future<Output = Result<(C, Permit), Rejection>>,
        F: Future<Output = Result<Out, Refusal>>,
    {
        let (span, cost) = (meter.span(), Cost::new(In::LANE, bytes));
        let answering = async move {
            let admitted = admit(cost).await.and_then(|(caller, permit)| {
                check_caller::<In>(caller.borrow(), self.policy.closed_signup)?;
                let applies = |quota| message.counts_against(quota) && Some(quota) != exempt_from;
                Ok((self.quotas.take(caller.borrow(), applies)?, caller, permit))
            });
            let answer = match admitted {
                Ok((slots, caller, permit)) => {
                    charged_to(Some(Arc::new(permit)), handle(caller, message, slots)).await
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
}
