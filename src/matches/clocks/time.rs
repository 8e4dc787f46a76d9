//! Points in time and durations, to the millisecond.

use std::{
    ops::{Add, Sub},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use prost_types::Timestamp;

/// A span of time that is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Millis(i64);

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub i64);

/// The end of the year 9999, where protobuf's timestamps end.
const LAST_SECOND: i64 = 253_402_300_799;

fn read_millis(seconds: i64, nanos: i32) -> Option<i64> {
    let valid = (0..=LAST_SECOND).contains(&seconds) && (0..1_000_000_000).contains(&nanos);
    valid.then(|| seconds * 1000 + i64::from(nanos / 1_000_000))
}

fn write_millis(millis: i64) -> (i64, i32) {
    (millis.div_euclid(1000), millis.rem_euclid(1000) as i32 * 1_000_000)
}

impl Millis {
    pub const ZERO: Self = Self(0);

    /// `None` if the duration is negative, malformed or thousands of years long.
    pub fn read(span: &prost_types::Duration) -> Option<Self> {
        read_millis(span.seconds, span.nanos).map(Self)
    }
}

impl Time {
    pub fn read(time: &Timestamp) -> Option<Self> {
        read_millis(time.seconds, time.nanos).map(Self)
    }

    /// Zero if `earlier` is not earlier.
    pub fn since(self, earlier: Self) -> Millis {
        Millis(self.0.saturating_sub(earlier.0).max(0))
    }
}

impl From<Duration> for Millis {
    fn from(span: Duration) -> Self {
        Self(span.as_millis().min(LAST_SECOND as u128 * 1000) as i64)
    }
}

impl From<Millis> for Duration {
    fn from(span: Millis) -> Self {
        Self::from_millis(span.0.unsigned_abs())
    }
}

impl From<Millis> for prost_types::Duration {
    fn from(span: Millis) -> Self {
        let (seconds, nanos) = write_millis(span.0);
        Self { seconds, nanos }
    }
}

impl From<SystemTime> for Time {
    fn from(time: SystemTime) -> Self {
        Self(0) + time.duration_since(UNIX_EPOCH).unwrap_or_default().into()
    }
}

impl From<Time> for Timestamp {
    fn from(time: Time) -> Self {
        let (seconds, nanos) = write_millis(time.0);
        Self { seconds, nanos }
    }
}

impl Add for Millis {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Millis {
    type Output = Self;

    /// Stops at zero.
    fn sub(self, other: Self) -> Self {
        Self((self.0 - other.0).max(0))
    }
}

impl Add<Millis> for Time {
    type Output = Self;

    fn add(self, span: Millis) -> Self {
        Self(self.0.saturating_add(span.0))
    }
}

impl Sub<Millis> for Time {
    type Output = Self;

    fn sub(self, span: Millis) -> Self {
        Self(self.0.saturating_sub(span.0))
    }
}
