//! Records, which are whole matches as files: auditing a log, and importing one.

use std::fmt::Display;

use super::{
    BadLog, Draft, GameId, Match, Occupant, PackedEvent, PackedRecord, PlayerId, Refusal, Registry,
    players::profile::check_recorded_name, setup::CheckedSettings, state::played_settings,
};
use crate::{
    api::{self as pb, ErrorReason, event::Kind as EventKind, settings::Visibility},
    limits::{MAX_RECORD_EVENTS, MAX_RECORDED_ID_BYTES},
    rules::{Chance, IllegalEvent, MalformedEvent},
};

/// The version of the format of records, and of the events in a database.
pub const FORMAT_VERSION: u32 = 1;

/// Plays a log through the rules. The error names the first event that breaks them.
pub fn audit(games: &Registry, id: GameId, log: &[PackedEvent]) -> Result<Match, BadLog> {
    let mut state = audit_first(games, id, log)?;
    for (sequence, event) in (2..).zip(&log[1..]) {
        state.audit_and_apply(&event.build()).map_err(|why| BadLog::at(sequence, why))?;
    }
    Ok(state)
}

/// The match after the log's first event.
fn audit_first(games: &Registry, id: GameId, log: &[PackedEvent]) -> Result<Match, BadLog> {
    let first = &log.first().ok_or(BadLog::Empty)?.build();
    let state = Match::open(games, id, first).map_err(|why| BadLog::at(1, why))?;
    if let Err(missing) = check_has_rules(games, log) {
        return Err(BadLog::at(1, IllegalEvent::from(missing.to_string())));
    }
    if first.seat.is_some() || !first.seats_to_move.is_empty() {
        let why = IllegalEvent::from("`created` is about no seat, and nobody moves after it");
        return Err(BadLog::at(1, why));
    }
    Ok(state)
}

/// The log of a new game that repeats the record, and the names to show in its seats.
pub fn import(
    games: &Registry,
    record: pb::GameRecord,
    importer: &PlayerId,
) -> Result<(Draft, Vec<String>), Refusal> {
    Import::begin(games, record.into(), importer)?.finish()
}

/// [`import`] in steps, since a long record takes minutes.
pub struct Import {
    events: Vec<PackedEvent>,
    names: Vec<String>,
    /// After the events that have passed the audit.
    state: Match,
}

impl Import {
    pub fn begin(
        games: &Registry,
        record: PackedRecord,
        importer: &PlayerId,
    ) -> Result<Self, Refusal> {
        let mut events = Vec::from_iter(record.events());
        // Without its events, so that each is freed once it has been rewritten.
        let PackedRecord { format_version, names, .. } = record.with_events([]);
        if events.len() > MAX_RECORD_EVENTS {
            let message =
                format!("the record has more than the limit of {MAX_RECORD_EVENTS} events");
            return Err(Refusal::limit(message));
        }
        if format_version != FORMAT_VERSION {
            return Err(refuse(format!(
                "its format_version is {format_version}, not {FORMAT_VERSION}"
            )));
        }
        for (sequence, packed) in (1..).zip(&mut events) {
            let mut event = packed.build();
            mark_imported(&mut event, importer).map_err(|why| refuse(BadLog::at(sequence, why)))?;
            *packed = PackedEvent::of(&event);
        }
        check_has_rules(games, &events)?;
        if let Some(packed) = events.first_mut() {
            let mut first = packed.build();
            if let Some(EventKind::Created(created)) = &mut first.kind {
                fill_in_settings(games, created);
            }
            *packed = PackedEvent::of(&first);
        }
        let state = audit_first(games, games.new_game_id(), &events).map_err(refuse)?;
        Ok(Self { events, names, state })
    }

    pub fn is_audited(&self) -> bool {
        self.state.sequence() as usize >= self.events.len()
    }

    /// Audits one more event, if there is one.
    pub fn step(&mut self) -> Result<(), Refusal> {
        let passed = self.state.sequence();
        let Some(event) = self.events.get(passed as usize) else { return Ok(()) };
        self.state
            .audit_and_apply(&event.build())
            .map_err(|why| refuse(BadLog::at(passed + 1, why)))
    }

    /// Audits the events that are left.
    pub fn finish(mut self) -> Result<(Draft, Vec<String>), Refusal> {
        while !self.is_audited() {
            self.step()?;
        }
        let Self { events, names, state } = self;
        if !state.is_finished() {
            let last = state.sequence();
            return Err(refuse(format!("event {last}: it is the last, but not `finished`")));
        }
        check_names(&names, state.seats().len())?;
        Ok((Draft::from_audited_log(events, state), names))
    }
}

pub(super) fn check_has_rules(games: &Registry, log: &[PackedEvent]) -> Result<(), Refusal> {
    let played = played_settings(log);
    played.iter().filter_map(|it| games.owner_of(it)).try_for_each(|kind| kind.check_has_rules())
}

fn refuse(why: impl Display) -> Refusal {
    Refusal::new(ErrorReason::InvalidRecord, format!("the record is refused: {why}"))
}

/// Rewrites an event for an imported match, which is the importer's, scripted, unrated and never
/// public: anyone can write a record, so it must not stand in a list beside the real game.
fn mark_imported(event: &mut pb::Event, importer: &PlayerId) -> Result<(), MalformedEvent> {
    match &mut event.kind {
        Some(EventKind::Created(created)) => {
            check_id(&created.parent_id)?;
            for seat in &mut created.seats {
                let occupant = Occupant::read(seat)?;
                occupant.person().map_or(Ok(()), |id| check_id(id.as_str()))?;
                // Names stay out of the log.
                *seat = occupant.write();
            }
            (created.scripted, created.imported) = (true, true);
            created.creator_id = importer.to_string();
            created.tournament_id.clear();
            created.join_code.clear();
            if let Some(settings) = &mut created.settings {
                settings.rated = false;
                settings.ladder.clear();
                if settings.visibility() == Visibility::Public {
                    settings.set_visibility(Visibility::Unlisted);
                }
            }
        }
        Some(EventKind::Joined(joined)) => check_id(&joined.player_id)?,
        Some(EventKind::Finished(finished)) => {
            finished.outcome.iter_mut().for_each(|outcome| outcome.rating_changes.clear());
        }
        _ => {}
    }
    Ok(())
}

/// Puts the checked settings in place of those sent, so that the log does not depend on today's
/// defaults or generators. Bad settings stay as they are, for the audit to refuse.
fn fill_in_settings(games: &Registry, created: &mut pb::event::Created) {
    let Some(settings) = &mut created.settings else { return };
    let mut no_chance = Chance::seeded(0);
    if let Ok(checked) = CheckedSettings::new(games, settings, created.seats.len(), &mut no_chance)
        && !no_chance.is_used()
    {
        *settings = checked.whole_settings();
    }
}

fn check_id(id: &str) -> Result<(), MalformedEvent> {
    if id.len() > MAX_RECORDED_ID_BYTES || !id.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err(format!("an id is not plain ASCII within {MAX_RECORDED_ID_BYTES} bytes").into());
    }
    Ok(())
}

fn check_names(names: &[String], seats: usize) -> Result<(), Refusal> {
    if !names.is_empty() && names.len() != seats {
        return Err(refuse(format!("it has {} names for {seats} seats", names.len())));
    }
    // An erased player, or an empty seat, has no name.
    for (seat, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        check_recorded_name(&format!("names[{seat}]"), name).map_err(refuse)?;
    }
    Ok(())
}
