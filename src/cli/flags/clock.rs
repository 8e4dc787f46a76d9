//! Reads the flags that set a clock.

use std::time::Duration;

use crate::api::{self as pb, clock::OnTimeout};

pub type Span = prost_types::Duration;

/// Each seat's time, and what a move adds to it.
pub type TimeControl = (Span, Option<Span>);

/// `None` if neither limit is set.
pub fn clock(
    whole: Option<TimeControl>,
    per_move: Option<Span>,
    on_timeout: OnTimeout,
) -> Option<pb::Clock> {
    (whole.is_some() || per_move.is_some()).then(|| pb::Clock {
        initial: whole.map(|(initial, _)| initial),
        increment: whole.and_then(|(_, increment)| increment),
        per_move,
        on_timeout: on_timeout.into(),
    })
}

/// Bare numbers are minutes and seconds, as chess players write them.
pub fn time_control(text: &str) -> Result<TimeControl, String> {
    match text.split_once('+') {
        Some((initial, increment)) => Ok((span(initial, "m")?, Some(span(increment, "s")?))),
        None => Ok((span(text, "m")?, None)),
    }
}

pub fn span(text: &str, usual_unit: &str) -> Result<Span, String> {
    let text = text.trim();
    let unit = if text.parse::<u64>().is_ok() { usual_unit } else { "" };
    let span = humantime::parse_duration(&format!("{text}{unit}")).ok();
    span.and_then(|span: Duration| span.try_into().ok())
        .ok_or_else(|| "write a time such as 30s, 5m or 2days".into())
}
