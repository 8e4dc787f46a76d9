//! The clocks as text. They count from the server's time, since this machine's may be wrong.

use std::time::{Duration, SystemTime};

use super::phase;
use crate::{api as pb, games::names::seat_name};

/// What each seat has left of its time for the whole game, `elapsed` after the server sent this.
pub fn reserves(game: &pb::Game, elapsed: Duration) -> Option<String> {
    let reserve = |(number, seat): (u32, &pb::Seat)| {
        let left = Duration::try_from(seat.time_left?).ok()?;
        let used = between(seat.turn_start_time, game.server_time).map(|used| used + elapsed);
        let left = left.saturating_sub(used.unwrap_or_default());
        Some(format!("{} {}", seat_name(game, number), face(left)))
    };
    let reserves: Vec<_> = (0..).zip(&game.seats).filter_map(reserve).collect();
    (!reserves.is_empty()).then(|| format!("Clock: {}", reserves.join(", ")))
}

/// The phase, if it has a timer, and what is left of that.
pub fn phase(game: &pb::Game, elapsed: Duration) -> Option<String> {
    let left = between(game.server_time, phase::deadline(game))?.saturating_sub(elapsed);
    Some(format!("Phase: {}, {} left", phase::name(game), face(left)))
}

pub fn pause(game: &pb::Game, elapsed: Duration) -> Option<String> {
    let left = between(game.server_time, game.paused_until)?.saturating_sub(elapsed);
    Some(format!("Paused for {} more. Moves may still be made.", face(left)))
}

/// The time until the phase or the seat's turn runs out. It keeps its width, to be written over in place.
pub fn countdown(game: &pb::Game, seat: Option<u32>, elapsed: Duration) -> Option<String> {
    let deadline = phase::deadline(game).or_else(|| game.seats.get(seat? as usize)?.deadline);
    let left = between(game.server_time, deadline)?;
    Some(format!("[{:>1$}] ", face(left.saturating_sub(elapsed)), face(left).len()))
}

fn between(
    start: Option<prost_types::Timestamp>,
    end: Option<prost_types::Timestamp>,
) -> Option<Duration> {
    let (start, end) = (SystemTime::try_from(start?).ok()?, SystemTime::try_from(end?).ok()?);
    Some(end.duration_since(start).unwrap_or_default())
}

/// Rounds up, so that 0:00 means that the time is over.
fn face(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_running_clock_counts_down() {
        let at = |seconds| Some(prost_types::Timestamp { seconds, nanos: 0 });
        let seat = |name: &str, seconds| pb::Seat {
            name: name.into(),
            time_left: Some(prost_types::Duration { seconds, nanos: 0 }),
            ..Default::default()
        };
        let running = pb::Seat { turn_start_time: at(100), deadline: at(710), ..seat("Ada", 900) };
        let seats = vec![running, seat("Ben", 3725)];
        let game = pb::Game { seats, server_time: at(105), ..Default::default() };
        let elapsed = Duration::from_millis(10_500);
        assert_eq!(reserves(&game, elapsed).unwrap(), "Clock: Ada 14:45, Ben 1:02:05");
        assert_eq!(countdown(&game, Some(0), elapsed).unwrap(), "[ 9:55] ");
        assert_eq!(countdown(&game, Some(0), Duration::from_secs(999)).unwrap(), "[ 0:00] ");
        assert_eq!(countdown(&game, Some(1), elapsed), None);
    }
}
