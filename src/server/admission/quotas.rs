//! Counts calls against the [`Quotas`]. The operator has none of their own.

use std::net::IpAddr;

use super::{
    calls::Quota,
    capacity::{Payer, Shed},
    rates::Rate,
};
use crate::{
    limits::Quotas,
    matches::{PlayerId, Refusal, Who},
    runtime::{Caller, Counted, Tally},
};

/// A quota of things at once, and whose it is. `None` is the whole server.
type Key = (Quota, Option<Payer>);

/// A call's places in the quotas of things at once, each given back when it is dropped.
#[derive(Default)]
pub struct Slots {
    stream: Vec<Counted<Key>>,
    pub hint: Option<Counted<Key>>,
}

pub struct QuotaCounters {
    quotas: Quotas,
    calls: Rate<PlayerId>,
    /// Keyed by address, which is `None` for a call made in this process.
    anonymous_calls: Rate<Option<IpAddr>>,
    signups: Rate<Option<IpAddr>>,
    pictures: Rate<Payer>,
    messages: Rate<Payer>,
    at_once: Tally<Key>,
}

impl QuotaCounters {
    pub fn new(quotas: Quotas) -> Self {
        let (second, minute) = (governor::Quota::per_second, governor::Quota::per_minute);
        let anonymous = "calls a second without a token from one address";
        let signups = "sign-ups a minute from one address";
        Self {
            quotas,
            calls: Rate::new(quotas.calls_per_second, second, "calls a second by one player"),
            anonymous_calls: Rate::new(quotas.anonymous_calls_per_second, second, anonymous),
            signups: Rate::new(quotas.signups_per_minute, minute, signups),
            pictures: Rate::new(quotas.pictures_per_second, second, "PNGs a second"),
            messages: Rate::new(quotas.messages_per_second, second, "chat messages a second"),
            at_once: Tally::default(),
        }
    }

    pub fn count_call(&self, who: &Who, address: Option<IpAddr>) -> Result<(), Shed> {
        match who {
            Who::Anonymous => self.anonymous_calls.check(&address).map_err(Shed),
            Who::Player(player) => self.calls.check(player).map_err(Shed),
            Who::Operator => Ok(()),
        }
    }

    /// Counts the caller against each quota that `applies`.
    pub fn take(&self, caller: &Caller, applies: impl Fn(Quota) -> bool) -> Result<Slots, Refusal> {
        let (quotas, mut slots) = (&self.quotas, Slots::default());
        let own = |quota| (quota, Some(Payer::of(caller)));
        if caller.who != Who::Operator {
            let (streams, has, is) = match caller.who {
                Who::Anonymous => (quotas.anonymous_streams, "your address has", "your address is"),
                _ => (quotas.streams_per_player, "you have", "you are"),
            };
            if applies(Quota::Signups) {
                self.signups.check(&caller.address)?;
            }
            if applies(Quota::Pictures) {
                self.pictures.check(&Payer::of(caller))?;
            }
            if applies(Quota::Messages) {
                self.messages.check(&Payer::of(caller))?;
            }
            if applies(Quota::Streams) {
                slots.stream.push(self.hold(own(Quota::Streams), streams, has, "open streams")?);
            }
            if applies(Quota::Hints) {
                let (waits, what) = (&format!("{is} waiting for"), "hints and reviews at once");
                slots.hint =
                    Some(self.hold(own(Quota::Hints), quotas.hints_per_player, waits, what)?);
            }
        }
        if applies(Quota::Streams) {
            let all = (Quota::Streams, None);
            slots.stream.push(self.hold(all, quotas.streams, "the server has", "open streams")?);
        }
        Ok(slots)
    }

    fn hold(&self, key: Key, limit: u32, who: &str, what: &str) -> Result<Counted<Key>, Refusal> {
        let refusal = || Refusal::limit(format!("{who} the limit of {limit} {what}"));
        self.at_once.count_up_to(&key, limit).ok_or_else(refusal)
    }
}
