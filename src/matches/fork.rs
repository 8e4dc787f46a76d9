//! Matches that start from another: forks and rematches.

use super::{
    Draft, Match, Occupant, PackedEvent, PlayerId, Refusal, Registry, Setup, Time,
    record::check_has_rules, state::played_settings,
};
use crate::{
    api::{self as pb, event::Kind as EventKind, settings::Visibility},
    rules::Seat,
};

/// Checks that a fork of the game, as it stands now, would give no secret away and help no one
/// to cheat. Returns whether the fork is scripted.
pub fn check_forkable(parent: &Match) -> Result<bool, Refusal> {
    let is_guarded = parent.is_rated() || parent.kind().info.seats_keep_secrets;
    if parent.first_seat().is_none() {
        Err(Refusal::wrong_status("a game that has not started has no position to fork"))
    } else if is_guarded && !parent.is_finished() {
        let what = if parent.is_rated() { "rated" } else { &parent.kind().info.name };
        Err(Refusal::wrong_status(format!("a {what} game can be forked only once it is over")))
    } else if parent.tournament().is_some() && !parent.is_finished() {
        Err(Refusal::wrong_status("a tournament's game can be forked only once it is over"))
    } else if parent.board().has_drawn() && !parent.is_finished() {
        Err(Refusal::wrong_status("a game whose moves draw chance can be forked once it is over"))
    } else {
        Ok(is_guarded)
    }
}

/// The log of a fork, without its `started` event. `log` is the parent's, up to the event asked
/// for.
pub fn fork(
    games: &Registry,
    parent: &Match,
    log: &[PackedEvent],
    creator: &PlayerId,
    seats: Vec<Occupant>,
    asked: Option<pb::Settings>,
    now: Time,
) -> Result<Draft, Refusal> {
    let scripted = check_forkable(parent)?;
    let count = parent.seats().len();
    if seats.len() != count {
        return Err(Refusal::invalid(
            "seats",
            format!("must be empty, or one for each of {count}"),
        ));
    }
    let mut position =
        Match::open(games, parent.id().clone(), &log[0].build()).map_err(Refusal::corrupt)?;
    let mut end = None;
    for (at, event) in log.iter().enumerate().skip(1) {
        position.apply(&event.build()).map_err(Refusal::corrupt)?;
        end = position.is_at_rest().then_some(at).or(end);
    }
    let end = end.ok_or_else(|| {
        Refusal::invalid("at_sequence", "no move could be made yet; name a later event")
    })?;
    let log = &log[..=end];
    let mut inherited: Vec<(u32, &PackedEvent)> = Vec::new();
    for packed in log {
        let event = packed.build();
        let is_upgrade = event.rules_change().is_some() && !inherited.is_empty();
        if let Some(EventKind::TakenBack(taken_back)) = &event.kind {
            inherited.retain(|&(sequence, _)| sequence <= taken_back.to_sequence);
        } else if event.is_on_board() || event.is_departure() || is_upgrade {
            inherited.push((event.sequence, packed));
        }
    }

    // It begins under its parent's first version, and repeats the upgrades.
    check_has_rules(games, log)?;
    let first = played_settings(log).first().and_then(pb::Settings::change_to_version);
    let settings = first.iter().fold(fork_settings(parent, asked)?, pb::Settings::after);
    let setup = Setup::inherited(games, creator, &settings, seats, None)?;
    let setup = Setup { scripted, parent: Some(parent.id().clone()), ..setup };
    let mut draft = Draft::create(games, setup, now)?;
    for event in inherited.iter().map(|(_, packed)| packed.build()) {
        let Some(mut event_kind) = event.kind.clone() else { continue };
        if event.is_on_board() {
            event_kind = position
                .board()
                .redraw(&event_kind, &mut games.chance())
                .map_err(Refusal::corrupt)?;
        }
        draft.push_inherited(event.seat.and_then(|number| Seat::new(number, count)), event_kind)?;
    }
    Ok(draft)
}

/// The parent's settings, with the visibility, clock and labels that are `asked` for, if any are.
fn fork_settings(parent: &Match, asked: Option<pb::Settings>) -> Result<pb::Settings, Refusal> {
    use Visibility::{Private, Public, Unlisted, Unspecified};

    let first_seat = parent.first_seat().map(Seat::number);
    let (rated, ladder) = (false, String::new());
    let inherited = pb::Settings { rated, ladder, first_seat, ..parent.public_settings() };
    let Some(mut asked) = asked else { return Ok(inherited) };
    let fixed = [
        ("settings.rules", asked.rules.is_some(), "has its parent's rules"),
        ("settings.first_seat", asked.first_seat.is_some(), "has its parent's first seat"),
        ("settings.rated", asked.rated, "is never rated"),
        ("settings.ladder", !asked.ladder.is_empty(), "is never rated"),
    ];
    if let Some((field, _, why)) = fixed.into_iter().find(|&(_, is_set, _)| is_set) {
        return Err(Refusal::invalid(field, format!("must be unset, since a fork {why}")));
    }
    match (parent.visibility(), Visibility::try_from(asked.visibility)) {
        (Private, Ok(Unspecified)) => asked.set_visibility(Private),
        (Private, Ok(Unlisted | Public)) | (Unlisted, Ok(Public)) => {
            let problem = "a fork cannot be more visible than its parent";
            return Err(Refusal::invalid("settings.visibility", problem));
        }
        _ => {}
    }
    Ok(pb::Settings { rules: inherited.rules, first_seat, ..asked })
}

/// Whether the match is a fork that the player created, and in which nobody else has a part.
pub fn is_own_fork(game: &Match, player: &PlayerId) -> bool {
    let is_own_or_bot = |seat: &Occupant| seat.bot().is_some() || seat.player() == Some(player);
    game.is_fork() && game.creator() == player && game.occupants().all(is_own_or_bot)
}

/// The same game again, with `asker` seated, the others invited, and the next seat to start.
pub fn rematch(parent: &Match, asker: &PlayerId) -> Result<Setup, Refusal> {
    parent.seats_meant(parent.seats_of(asker), None)?;
    if parent.is_on_a_ladder() {
        return Err(Refusal::not_allowed("a ladder's game has no rematch; use FindGame"));
    }
    if !parent.is_finished() {
        return Err(Refusal::wrong_status("a rematch can be asked for once the game is over"));
    }
    let first = parent.first_seat();
    let first =
        first.ok_or_else(|| Refusal::wrong_status("the game never started; create a new one"))?;
    let first_seat = Some(first.next(parent.seats().len()).number());
    let reseat = |occupant: &Occupant| match occupant {
        Occupant::Player(other) if other != asker => Occupant::Invited(other.clone()),
        same => same.clone(),
    };
    Ok(Setup {
        settings: pb::Settings { first_seat, ..parent.public_settings() },
        seats: parent.occupants().map(reseat).collect(),
        creator: asker.clone(),
        scripted: false,
        parent: Some(parent.id().clone()),
        tournament: None,
        seed: None,
        has_random_settings: false,
    })
}
