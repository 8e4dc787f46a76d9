//! How often a caller may call.

use std::{
    hash::Hash,
    num::NonZeroU32,
    sync::atomic::{AtomicU16, Ordering},
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};

use crate::{limits::RATE_BURST, matches::Refusal};

/// A rate for each key.
pub struct Rate<K: Hash + Eq + Clone> {
    limiter: Option<DefaultKeyedRateLimiter<K>>,
    refusal_message: String,
    checks: AtomicU16,
}

impl<K: Hash + Eq + Clone> Rate<K> {
    /// `per` is the period, and `unit` names it after the count. A count of 0 is no limit.
    pub fn new(count: u32, per: fn(NonZeroU32) -> Quota, unit: &str) -> Self {
        // The limiter counts in nanoseconds, so it cannot tell higher rates from no limit.
        let count = NonZeroU32::new(count).filter(|count| count.get() <= 100_000_000);
        Self {
            limiter: count.map(|count| {
                RateLimiter::keyed(per(count).allow_burst(count.saturating_mul(RATE_BURST)))
            }),
            refusal_message: format!(
                "the limit of {} {unit} is reached; slow down",
                count.map_or(0, NonZeroU32::get)
            ),
            checks: AtomicU16::new(0),
        }
    }

    pub fn check(&self, key: &K) -> Result<(), Refusal> {
        let Some(limiter) = &self.limiter else { return Ok(()) };
        // Drops idle keys now and then, so that they take no memory.
        if self.checks.fetch_add(1, Ordering::Relaxed) == u16::MAX {
            limiter.retain_recent();
        }
        limiter.check_key(key).map_err(|early| {
            Refusal::too_fast(&self.refusal_message, early.wait_time_from(limiter.clock().now()))
        })
    }
}
