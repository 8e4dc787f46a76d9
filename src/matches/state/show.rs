//! What each viewer is shown of a match. Secrets leave a match only through this file.

use super::{Match, SeatState};
use crate::{
    api::{self as pb, event::Kind as EventKind, game::Status, viewpoint},
    matches::{JoinCode, ViewContext, Who},
    rules::{Seat, Seats, Viewer},
};

impl Match {
    /// The position as `viewer` may see it, without names.
    pub fn show(&self, viewer: Viewer) -> pb::Game {
        let context = ViewContext {
            to_move: self.known_to(viewer, self.seats_to_move()),
            may_move: self.optional_movers_known_to(viewer),
            can_undo: self.undoable_move().map(|(seat, _)| seat),
            phase_deadline: self.phase_deadline().filter(|_| self.is_at_rest()),
            is_finished: self.is_finished(),
        };
        let state = self.first_seat.and_then(|_| self.board.view(viewer, context));
        let mut shown = pb::Game { state, ..self.summary_for(viewer) };
        if matches!(viewer, Viewer::Hindsight(_)) && self.hides_scores() {
            shown.scores = self.scores();
        }
        shown
    }

    /// Empty for anyone who may not know it, and from a spectator's viewpoint. Call it on the
    /// match's latest position.
    pub fn join_code_for(&self, who: &Who, from: Option<&pb::Viewpoint>) -> String {
        let is_for_spectators =
            matches!(from.and_then(|it| it.kind.as_ref()), Some(viewpoint::Kind::Spectator(_)));
        let code =
            self.join_code().filter(|_| self.status == Status::Waiting && !is_for_spectators);
        let may_know = |_: &JoinCode| match who {
            Who::Anonymous => false,
            Who::Player(player) => self.knows_join_code(player),
            Who::Operator => true,
        };
        code.filter(may_know).map(|code| code.to_string()).unwrap_or_default()
    }

    fn hides_scores(&self) -> bool {
        !self.kind().capabilities.has_public_scores && !self.is_finished()
    }

    /// In a game with secrets, that a seat can react tells of its hand.
    fn optional_movers_known_to(&self, viewer: Viewer) -> Seats {
        let is_open = !self.kind().info.seats_keep_secrets;
        self.known_to(viewer, self.seats_that_may_move()).filter(|it| is_open || viewer.sees(it))
    }

    /// The position without its board, as a spectator may see it.
    pub fn summary(&self) -> pb::Game {
        self.summary_for(Viewer::SPECTATOR)
    }

    pub fn summary_for(&self, viewer: Viewer) -> pb::Game {
        let creation = &self.creation;
        pb::Game {
            id: creation.id.to_string(),
            kind: creation.kind.id.into(),
            status: self.status.into(),
            sequence: self.sequence,
            settings: Some(self.public_settings()),
            seats: self.seat_states.iter().map(|seat_state| self.show_seat(seat_state)).collect(),
            seats_to_move: self.known_to(viewer, self.seats_to_move()).numbers(),
            seats_that_may_move: self.optional_movers_known_to(viewer).numbers(),
            paused_until: self.paused_until().map(Into::into),
            scores: if self.hides_scores() { Vec::new() } else { self.scores() },
            outcome: self.outcome().cloned(),
            create_time: Some(creation.time.into()),
            update_time: Some(self.time.into()),
            creator_id: creation.creator.to_string(),
            scripted: creation.scripted,
            proposal: self.proposal.as_ref().map(|proposal| pb::Proposal {
                kind: proposal.kind.into(),
                agreed: proposal.agreed.iter().map(|seat| seat.number()).collect(),
                sequence: proposal.sequence,
                pause: proposal.pause.map(Into::into),
            }),
            parent_id: creation.parent_id.clone(),
            imported: creation.imported,
            tournament_id: creation
                .tournament
                .as_ref()
                .map(ToString::to_string)
                .unwrap_or_default(),
            ..pb::Game::default()
        }
    }

    /// The summary of a match that may lack its rules, which say whether it is open.
    /// `earlier` tells that instead: it is a summary of the running match that was made with them.
    pub fn summary_like(&self, earlier: &pb::Game, viewer: Viewer) -> pb::Game {
        let mut summary = self.summary_for(viewer);
        if !self.kind().has_rules() && !earlier.scores.is_empty() {
            summary.scores = self.scores();
            summary.seats_that_may_move =
                self.known_to(viewer, self.seats_that_may_move()).numbers();
        }
        summary
    }

    pub(in crate::matches) fn public_settings(&self) -> pb::Settings {
        let mut rules = self.board.rules();
        self.kind().messages.redact_settings(&mut rules);
        pb::Settings { rules: Some(rules), ..self.creation.settings.clone() }
    }

    fn show_seat(&self, seat_state: &SeatState) -> pb::Seat {
        let deadline = self.creation.clock.and_then(|control| seat_state.clock.deadline(&control));
        pb::Seat {
            out: seat_state.departure.is_some(),
            eliminated: seat_state.elimination.is_some() && seat_state.departure.is_none(),
            time_left: seat_state.clock.left.map(Into::into),
            deadline: deadline.map(Into::into),
            turn_start_time: seat_state.clock.running_since.map(Into::into),
            ..seat_state.occupant.write()
        }
    }

    /// Any event of this game, with what is secret from `viewer` left empty.
    pub fn redact(&self, mut event: pb::Event, viewer: Viewer) -> pb::Event {
        let seat = event.seat.and_then(|number| Seat::new(number, self.seat_states.len()));
        let sees_seat = seat.is_some_and(|seat| viewer.sees(seat));
        let is_hidden = self.hide_movers(&mut event, viewer);
        match &mut event.kind {
            Some(EventKind::Created(created)) => {
                created.seed = None;
                created.join_code.clear();
                if let Some(pb::Settings { rules: Some(rules), .. }) = &mut created.settings {
                    self.kind().messages.redact_settings(rules);
                }
            }
            Some(event_kind) => {
                self.kind().messages.redact_event(event_kind, sees_seat);
                self.kind().messages.redact_words(event_kind, viewer, is_hidden);
            }
            None => {}
        }
        event
    }
}
