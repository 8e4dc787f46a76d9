//! Folds events into a match. It refuses only malformed events: `audit` holds them to the rules.

use std::sync::Arc;

use super::{Creation, Match, Occupant, Proposal, SeatState, SecretPhases};
use crate::{
    api::{
        self as pb, event::Kind as EventKind, game::Status, outcome::Reason, settings::Visibility,
    },
    limits::LogSize,
    matches::{
        GameId, JoinCode, Millis, PlayerId, Registry, Time, TournamentId,
        clocks::seat_clock::SeatClock, setup::CheckedSettings,
    },
    rules::{Chance, MalformedEvent, Seat, Seats},
};

fn read_time(event: &pb::Event) -> Result<Time, MalformedEvent> {
    event.time.as_ref().and_then(Time::read).ok_or_else(|| "it has no valid time".into())
}

impl Match {
    /// The match after its log's first event.
    pub fn open(games: &Registry, id: GameId, event: &pb::Event) -> Result<Self, MalformedEvent> {
        let (1, Some(EventKind::Created(created))) = (event.sequence, &event.kind) else {
            return Err("a log must begin with `created`, as event 1".into());
        };
        let time = read_time(event)?;
        let settings = created.settings.as_ref().ok_or("it has no settings")?;
        let mut no_chance = Chance::seeded(0);
        let CheckedSettings { kind, board, clock, settings, .. } =
            CheckedSettings::new(games, settings, created.seats.len(), &mut no_chance)
                .map_err(|invalid| invalid.to_string())?;
        if no_chance.is_used() {
            return Err("its settings leave the board to chance".into());
        }
        let seat_state = |seat| {
            let occupant = Occupant::read(seat)?;
            let is_free = created.untimed_bots && occupant.bot().is_some();
            Ok(SeatState::new(occupant, SeatClock::new(clock.as_ref(), is_free)))
        };
        let seat_states =
            created.seats.iter().map(seat_state).collect::<Result<_, MalformedEvent>>()?;
        let join_code = Some(&created.join_code).filter(|code| !code.is_empty());
        let join_code = join_code.map(|code| JoinCode::read(code)).transpose();
        let join_code = join_code.map_err(|_| "its join code is malformed")?;
        let creation = Creation {
            id,
            games: games.clone(),
            kind,
            settings,
            clock,
            creator: PlayerId::logged(&created.creator_id),
            scripted: created.scripted,
            imported: created.imported,
            parent_id: created.parent_id.clone(),
            tournament: TournamentId::parse(&created.tournament_id),
            join_code,
            seed: games.seed(created.seed),
            time,
        };
        Ok(Self {
            creation: Arc::new(creation),
            seat_states,
            board,
            status: Status::Waiting,
            sequence: 1,
            time,
            first_seat: None,
            revision: 0,
            last_playable: 0,
            has_inherited: false,
            proposal: None,
            declined: Seats::NONE,
            pending_auto_move: None,
            auto_moves: 0,
            running_turns: Seats::NONE,
            turns_begun: Seats::NONE,
            phase_clock: SeatClock::new(None, false),
            secret_phases: SecretPhases::default(),
            pause: None,
            pauses: 0,
            pending_forfeits: Seats::NONE,
            creator_has_left: false,
            had_open_seat: created.seats.iter().any(|seat| seat.occupant.is_none()),
            ending: None,
            takebacks: None,
            outcome: None,
            board_bytes: 0,
            taken_back: LogSize::default(),
            spent_by_rules: LogSize::default(),
        })
    }

    /// Folds in the next event. After an error the match may be half changed, and must be dropped.
    pub fn apply(&mut self, event: &pb::Event) -> Result<(), MalformedEvent> {
        if event.sequence != self.sequence + 1 {
            return Err(
                format!("it is missing, and event {} stands in its place", event.sequence).into()
            );
        }
        if self.is_finished() {
            return Err("it comes after the end of the game".into());
        }
        let seat = self.read_seat(event)?;
        let event_kind = event.kind.as_ref().ok_or("it is of no known kind")?;
        (self.sequence, self.time) = (event.sequence, read_time(event)?);
        self.apply_event_kind(seat, event_kind)?;
        self.run_clocks();
        self.secret_phases.note(self.sequence, self.phase().is_some_and(|it| it.is_secret));
        self.turns_begun = Seats::NONE;
        if self.is_at_rest() {
            self.last_playable = self.sequence;
            self.begin_turns();
        }
        Ok(())
    }

    pub(super) fn read_seat(&self, event: &pb::Event) -> Result<Option<Seat>, MalformedEvent> {
        let read = |number| {
            Seat::new(number, self.seat_states.len())
                .ok_or_else(|| format!("there is no seat {number}").into())
        };
        event.seat.map(read).transpose()
    }

    fn apply_event_kind(
        &mut self,
        about: Option<Seat>,
        event_kind: &EventKind,
    ) -> Result<(), MalformedEvent> {
        let seat = about.ok_or("it names no seat");
        let pending_forfeits = std::mem::take(&mut self.pending_forfeits);
        match event_kind {
            EventKind::Created(_) => return Err("the game was created already".into()),
            EventKind::Joined(joined) => {
                let player = PlayerId::logged(&joined.player_id);
                self.seat_states[seat?.index()].occupant = Occupant::Player(player);
            }
            EventKind::Left(left) => self.leave(seat?, left.keeps_waiting),
            EventKind::RulesChanged(changed) => self.change_version(changed)?,
            EventKind::Reseated(reseated) => self.reseat(&reseated.seats)?,
            EventKind::Started(started) => self.start(started.first_seat)?,
            EventKind::Resigned(_) => self.depart(seat?, Reason::Resignation, self.sequence),
            EventKind::TimedOut(timed_out) => {
                self.time_out(seat?, timed_out.forfeited, pending_forfeits)
            }
            EventKind::Proposed(proposed) => {
                let (kind, proposer, sequence) = (proposed.kind(), seat?, self.sequence);
                let (agreed, pause) =
                    (vec![proposer], proposed.pause.as_ref().and_then(Millis::read));
                self.proposal = Some(Proposal { kind, proposer, agreed, sequence, pause });
                self.seat_states[proposer.index()].proposals += 1;
            }
            EventKind::Answered(answered) => self.answer(seat?, answered.accepted)?,
            EventKind::TakenBack(taken_back) => self.take_back(taken_back)?,
            EventKind::TimeCredited(credited) => {
                let credit = credited.credit.as_ref().and_then(Millis::read);
                let credit = credit.ok_or("its credit is no valid duration")?;
                self.seat_states
                    .iter_mut()
                    .for_each(|seat_state| seat_state.clock.credit(credit, self.time));
                self.phase_clock.credit(credit, self.time);
            }
            EventKind::Paused(paused) => self.begin_pause(about, paused)?,
            EventKind::Resumed(_) => self.set_pause(None),
            EventKind::TimeGiven(given) => {
                let time = given.time.as_ref().and_then(Millis::read);
                let seat_state = &mut self.seat_states[seat?.index()];
                seat_state.clock.give(time.ok_or("its time is no duration")?);
                seat_state.gifts += 1;
            }
            EventKind::Finished(finished) => {
                self.set_outcome(finished.outcome.clone().ok_or("it has no outcome")?);
                (self.status, self.proposal, self.takebacks) = (Status::Finished, None, None);
                self.note_change(self.seats());
            }
            _ => self.play(about, event_kind)?,
        }
        Ok(())
    }

    fn leave(&mut self, seat: Seat, keeps_waiting: bool) {
        self.creator_has_left |= keeps_waiting;
        self.had_open_seat = true;
        let seat_state = &mut self.seat_states[seat.index()];
        let leaver = std::mem::replace(&mut seat_state.occupant, Occupant::Open);
        let by_invitation = seat_state.by_invitation;
        let is_abandoned = if self.creator_has_left {
            self.occupants().all(|occupant| occupant.person().is_none())
        } else {
            // An imported game's creator is its importer, who may have been any of its players.
            leaver.person() == Some(self.creator()) && !self.is_imported()
        };
        if by_invitation || is_abandoned || self.visibility() == Visibility::Private {
            self.ending = Some(Reason::Aborted);
        }
    }

    fn start(&mut self, first: u32) -> Result<(), MalformedEvent> {
        let first =
            Seat::new(first, self.seat_states.len()).ok_or("its first seat does not exist")?;
        // A fork's board has its parent's moves on it already.
        if self.revision == 0 {
            self.board = self.board.restart(self.seat_states.len(), first);
        }
        (self.status, self.first_seat) = (Status::Playing, Some(first));
        self.note_change(self.seats());
        Ok(())
    }

    /// Seats with the same `departure` share a rank.
    pub(super) fn depart(&mut self, seat: Seat, reason: Reason, departure: u32) {
        self.seat_states[seat.index()].departure = Some(departure);
        self.board.state_mut().depart(seat);
        self.board_changed(self.seats());
        self.takebacks = None;
        // If the last seats time out together, an abort must not spare one that had lost before.
        let has_lost =
            |other: &SeatState| other.has_taken_part() && other.departure < Some(departure);
        self.ending = match self.remaining().len() {
            0 if !self.seat_states.iter().any(has_lost) => Some(Reason::Aborted),
            0 | 1 => Some(reason),
            _ => None,
        };
    }

    fn answer(&mut self, seat: Seat, accepted: bool) -> Result<(), MalformedEvent> {
        let proposal = self.proposal.as_mut().ok_or("there is no proposal to answer")?;
        if accepted {
            proposal.agreed.push(seat);
        } else {
            self.declined = self.declined.with(proposal.proposer);
            self.proposal = None;
        }
        Ok(())
    }

    pub(super) fn board_changed(&mut self, affected: Seats) {
        self.revision += 1;
        self.proposal = None;
        self.note_change(affected);
    }

    /// Makes stale any move that these seats chose before this event.
    fn note_change(&mut self, affected: Seats) {
        for seat in affected.iter() {
            self.seat_states[seat.index()].last_change = self.sequence;
        }
    }
}
