//! Checks what a ladder is to be created with.

use super::{Occupant, PlayerId, Refusal, Registry, Setup, profile::check_name, rating::Ladder};
use crate::{
    api::{self as pb, settings::Visibility},
    limits::MAX_SEATS,
};

/// The ladder as it is stored. Its rules stay as they were asked for, so that each game draws its
/// own generated map, and takes the version that is offered then. It may run the game's rules.
pub fn checked(games: &Registry, asked: pb::Ladder) -> Result<pb::Ladder, Refusal> {
    let pb::Ladder { name, title, settings, seat_count, closed } = asked;
    Ladder::check_name("ladder.name", &name)?;
    if !title.is_empty() {
        check_name("ladder.title", &title)?;
    }
    let mut settings = settings.unwrap_or_default().after(&Default::default());
    let faults = [
        ("closed", closed, "must be unset; CloseLadder closes one"),
        (
            "settings.join_by_code",
            settings.join_by_code,
            "must be unset, since nobody joins its games",
        ),
        ("settings.ladder", !["", &name].contains(&&*settings.ladder), "names another ladder"),
        (
            "settings.visibility",
            settings.visibility() == Visibility::Private,
            "must be public or unlisted, since a private game has no open seat",
        ),
    ];
    if let Some((field, _, problem)) = faults.into_iter().find(|&(_, is_wrong, _)| is_wrong) {
        return Err(Refusal::invalid(format!("ladder.{field}"), problem));
    }
    if settings.visibility == i32::from(Visibility::Unspecified) {
        settings.set_visibility(Visibility::Public);
    }
    (settings.rated, settings.ladder) = (true, name.clone());
    let seat_count = if seat_count == 0 { 2 } else { seat_count };
    let seats = vec![Occupant::Open; (seat_count as usize).min(MAX_SEATS + 1)];
    Setup::new(games, &PlayerId::nobody(), &settings, seats, None).map_err(|why| {
        match why.field() {
            Some("seats") => Refusal::invalid(
                "ladder.seat_count",
                format!("this game is not played by {seat_count}"),
            ),
            _ => why,
        }
    })?;
    Ok(pb::Ladder { name, title, settings: Some(settings), seat_count, closed })
}

pub fn check_open(ladder: &pb::Ladder) -> Result<(), Refusal> {
    match ladder.closed {
        true => Err(Refusal::wrong_status(format!("the ladder {} is closed", ladder.name))),
        false => Ok(()),
    }
}

/// `field` is where the request gave the number.
pub fn check_seat_count(ladder: &pb::Ladder, field: &str, count: usize) -> Result<(), Refusal> {
    if count != ladder.seat_count as usize {
        let problem = format!("the ladder's games have {} seats, not {count}", ladder.seat_count);
        return Err(Refusal::invalid(field, problem));
    }
    Ok(())
}
