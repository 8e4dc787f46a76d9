//! A tournament as it stands.

use std::collections::BTreeSet;

use super::pairing::Pairing;
use crate::{
    api::{
        self as pb, ErrorReason,
        settings::Visibility,
        tournament::{Format, Status},
    },
    matches::{Millis, PlayerId, Refusal, Time, TournamentId, Who},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub player: PlayerId,
    pub is_withdrawn: bool,
    /// They are withdrawn too.
    pub is_disqualified: bool,
}

impl Entrant {
    pub fn new(player: &PlayerId) -> Self {
        Self { player: player.clone(), is_withdrawn: false, is_disqualified: false }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    pub id: TournamentId,
    pub name: String,
    pub format: Format,
    pub status: Status,
    /// With every default filled in, and a generated map drawn once for all games.
    pub settings: pb::Settings,
    /// [`PlayerId::nobody`] if the operator or the back-end created it.
    pub organiser: PlayerId,
    pub round: u32,
    /// Until the start, as they were asked for.
    pub rounds: u32,
    pub start_time: Option<Time>,
    /// When it began its round, or ended.
    pub update_time: Option<Time>,
    pub round_break: Millis,
    /// Set from the end of a round until the next is paired.
    pub break_end: Option<Time>,
    /// How often the feed has been told of it: once for each round, and once for the end.
    pub announcements: u32,
    /// If there are any, only they may enter.
    pub invited: BTreeSet<PlayerId>,
    /// In the order of entering, and from the start by seed.
    pub entrants: Vec<Entrant>,
    pub pairings: Vec<Pairing>,
}

/// The same words for a private tournament as for none, so that nobody can tell them apart.
pub fn tournament_not_found() -> Refusal {
    let message = "there is no such tournament; check the tournament id";
    Refusal::new(ErrorReason::TournamentNotFound, message)
}

impl Tournament {
    pub fn has_ended(&self) -> bool {
        matches!(self.status, Status::Finished | Status::Cancelled)
    }

    pub fn place_of(&self, player: &PlayerId) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.player == *player)
    }

    /// Whether `who` may do all that the organiser may.
    fn is_run_by(&self, who: &Who) -> bool {
        match who {
            Who::Anonymous => false,
            Who::Player(player) => *player == self.organiser,
            Who::Operator => true,
        }
    }

    /// Answers "not found" for a private tournament, unless `who` runs it or is invited.
    pub fn check_admits(&self, who: &Who) -> Result<(), Refusal> {
        let admitted = self.settings.visibility() != Visibility::Private
            || self.is_run_by(who)
            || matches!(who, Who::Player(player) if self.invited.contains(player));
        if admitted { Ok(()) } else { Err(tournament_not_found()) }
    }

    /// `action` ends the refusal, such as "set a result".
    pub fn check_organiser(&self, who: &Who, action: &str) -> Result<(), Refusal> {
        match self.is_run_by(who) {
            true => Ok(()),
            false => Err(Refusal::not_allowed(format!("only the organiser may {action}"))),
        }
    }

    /// Why it is too early or too late for something.
    pub(super) fn wrong_status(&self) -> Refusal {
        Refusal::wrong_status(match self.status {
            Status::Running => "the tournament has started",
            Status::Finished => "the tournament is over",
            Status::Cancelled => "the tournament was cancelled",
            _ => "the tournament has not started",
        })
    }

    pub(super) fn end(&mut self, status: Status, now: Time) {
        (self.status, self.update_time, self.break_end) = (status, Some(now), None);
        self.announcements += 1;
    }
}
