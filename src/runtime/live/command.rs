//! A command is a value: who asks for what, and how to recognise it if it is sent again.

use std::sync::{Arc, OnceLock};

use crate::{
    api::{self as pb, event::RulesChanged, game::Status, r#move::Kind as Move},
    matches::{Draft, FallbackLevel, GameId, Match, PlayerId, Refusal, Who},
    rules::Seat,
    runtime::rules_runner,
    store::{GameKey, Pool, RequestKey, SearchTerms, TournamentKey, Write},
};

/// What a command asks of a game.
pub enum Action {
    Join {
        player: PlayerId,
        seat: Option<u32>,
        /// The event after which the player was found to be within the gaps of those who wait.
        /// If the game waits with a longer log, the command is refused as stale.
        suited_at: Option<u32>,
        /// The version of a custom game's rules that a seeker asked for. The game moves to it.
        version: Option<RulesChanged>,
    },
    /// Takes every seat that is kept for the player, if the game still waits.
    AcceptInvitations(PlayerId),
    /// Aborts the game if it still waits for someone whom its creator invited.
    WithdrawInvitations,
    AbortIfWaiting,
    /// Starts the game with whoever has come.
    Reseat {
        player: PlayerId,
        bot: Option<pb::BotLevel>,
        /// Whether the player took their seat by FindGame.
        by_search: bool,
    },
    Leave {
        player: PlayerId,
        seat: Option<u32>,
        /// Whether the player took their seat by FindGame.
        by_search: bool,
    },
    /// Gives up all of the player's seats, if the game still waits.
    StopWaiting {
        player: PlayerId,
        by_search: bool,
    },
    Move(PlayerId, pb::MakeMoveRequest),
    /// Does nothing if the board has left the `revision` that the bot thought about.
    BotMove {
        seat: Seat,
        chosen: Move,
        revision: u32,
    },
    /// Aborts the game, since its bot could not move at this `revision`.
    BotFailed {
        revision: u32,
    },
    Undo {
        player: PlayerId,
        seat: Option<u32>,
    },
    Pause(pb::PauseGameRequest),
    /// Does nothing unless the game runs, under another version.
    Upgrade(RulesChanged),
    Propose(PlayerId, pb::ProposeRequest),
    Answer(PlayerId, pb::AnswerProposalRequest),
    Resign {
        player: PlayerId,
        seat: Option<u32>,
    },
    /// Ends the game with these ranks, by seat. No ranks abort it.
    Adjudicate(Vec<u32>),
    GiveTime(pb::GiveTimeRequest),
    /// Takes a player who is being erased out of the game.
    Withdraw {
        player: PlayerId,
        by_search: bool,
    },
    /// Asks for nothing, so that only what is overdue happens.
    CheckTime,
}

/// A row that is stored in the same commit as a command's events.
pub enum ExtraRow {
    /// The receipt of a call that creates or finds a game, and so has no log to keep it in yet.
    Receipt(PlayerId, Option<RequestKey>),
    /// Notes a seat that FindGame gave. Conflicts unless the pool is still at this `revision`.
    Seeker { pool: Pool, revision: i64, seeker: PlayerId, terms: SearchTerms },
    /// Conflicts if the game is on a ladder that has been closed.
    OpenLadder,
    /// Conflicts if the new game's invitations are too many, among the games of these kinds.
    Invitations(Vec<pb::GameKind>),
    /// Makes the game its parent's rematch. Conflicts unless that was `previous` until now.
    RematchOf { parent: GameKey, previous: Option<GameId> },
    /// Makes the game that of a tournament's pairing, by its number. Conflicts if it needs none.
    GameOfPairing(TournamentKey, u32),
}

impl ExtraRow {
    /// `state` is the game after the command. If it is over, its tournament gets the result.
    pub fn write_all(rows: &[Self], state: &Match) -> Write {
        let write = rows.iter().fold(Write::default(), |write, row| match row {
            Self::Receipt(player, key) => {
                write.keep_receipt(player, *key, state.id(), state.sequence())
            }
            Self::Seeker { pool, revision, seeker, terms } => {
                write.change_pool(*pool, *revision).seek(state.id(), seeker, *terms)
            }
            Self::OpenLadder => write.check_ladder_open(state),
            Self::Invitations(kinds) => write.check_invitations(state, kinds),
            Self::RematchOf { parent, previous } => {
                write.set_rematch(*parent, previous.as_ref(), state.id())
            }
            Self::GameOfPairing(tournament, number) => {
                write.start_pairing(*tournament, *number, state.id())
            }
        });
        write.end_pairing(state)
    }
}

pub struct Command {
    /// A private game admits only its members and the operator.
    pub(super) who: Who,
    pub(super) request_key: Option<RequestKey>,
    pub(super) extra_rows: Vec<ExtraRow>,
    action: Arc<Action>,
    /// The game's sequence when the command arrived, so that a move that is delayed past its
    /// timeout is not played on the seat's next turn.
    pub(super) arrival: OnceLock<u32>,
}

impl Command {
    pub fn by(player: &PlayerId, action: Action) -> Self {
        Self { who: Who::Player(player.clone()), ..Self::by_server(action) }
    }

    pub fn by_server(action: Action) -> Self {
        let (extra_rows, arrival) = Default::default();
        Self { who: Who::Operator, request_key: None, extra_rows, action: action.into(), arrival }
    }

    /// With a key, the command takes effect once however often it is sent.
    pub fn keyed(self, request_key: Option<RequestKey>) -> Self {
        Self { request_key, ..self }
    }

    pub fn with_rows(self, extra_rows: Vec<ExtraRow>) -> Self {
        Self { extra_rows, ..self }
    }

    /// An upgrade is how a game gets out of rules that no server has any more.
    pub(super) fn needs_rules(&self) -> bool {
        !matches!(*self.action, Action::Upgrade(_))
    }

    /// Writes the command's events into the draft, or refuses it.
    pub(super) async fn decide(&self, draft: &mut Draft, arrival: u32) -> Result<(), Refusal> {
        let (action, who) = (self.action.clone(), self.who.clone());
        let decide = move |draft: &mut Draft| action.decide(&who, draft, arrival);
        match *self.action {
            Action::Move(..)
            | Action::BotMove { .. }
            | Action::Upgrade(_)
            | Action::Reseat { .. } => rules_runner::draft(draft, decide).await,
            Action::Resign { .. } | Action::Withdraw { .. } => {
                let levels = &[FallbackLevel::Full];
                Box::pin(rules_runner::draft_with_fallbacks(draft, levels, decide)).await
            }
            // These need no rules, so a game can be ended even while its rules hang.
            _ => rules_runner::in_place(|| decide(draft)),
        }
    }
}

impl Action {
    fn decide(&self, who: &Who, draft: &mut Draft, arrival: u32) -> Result<(), Refusal> {
        let state = draft.state();
        match self {
            Action::Join { suited_at: Some(sequence), .. }
                if state.status() == Status::Waiting && state.sequence() != *sequence =>
            {
                Err(Refusal::stale(*sequence, state.sequence()))
            }
            Action::Join { player, seat, version, .. } => {
                version.iter().try_for_each(|version| draft.change_version(version))?;
                draft.join(player, *seat).map(drop)
            }
            Action::AcceptInvitations(_) if state.status() != Status::Waiting => Ok(()),
            Action::AcceptInvitations(player) => draft.accept_invitations(player),
            Action::WithdrawInvitations if state.open_invitations().next().is_none() => Ok(()),
            Action::AbortIfWaiting if state.status() != Status::Waiting => Ok(()),
            Action::WithdrawInvitations | Action::AbortIfWaiting => draft.abort(),
            Action::Reseat { player, bot, by_search } => draft.reseat(player, *bot, *by_search),
            Action::Leave { player, seat, by_search } => draft.leave(player, *seat, *by_search),
            Action::StopWaiting { player, by_search } => draft.stop_waiting(player, *by_search),
            Action::Move(player, request) => draft.make_move(player, request, arrival),
            Action::BotMove { seat, chosen, revision } => {
                let is_current =
                    state.revision() == *revision && state.seats_to_move().contains(*seat);
                if is_current { draft.play(*seat, chosen) } else { Ok(()) }
            }
            Action::BotFailed { revision } => {
                let is_current = state.revision() == *revision && !state.is_finished();
                if is_current { draft.abort() } else { Ok(()) }
            }
            Action::Undo { player, seat } => draft.undo(player, *seat),
            Action::Pause(request) => draft.pause(request.pause.as_ref()),
            Action::Upgrade(to) => draft.upgrade(to),
            Action::Propose(player, request) => draft.propose(player, request),
            Action::Answer(player, request) => draft.answer(player, request),
            Action::Resign { player, seat } => draft.resign(player, *seat),
            Action::Adjudicate(ranks) => draft.adjudicate(ranks),
            Action::GiveTime(request) => draft.give_time(who, request),
            Action::Withdraw { player, by_search } => draft.withdraw(player, *by_search),
            Action::CheckTime => Ok(()),
        }
    }
}

/// What a command did.
pub struct Applied {
    /// With their secrets.
    pub events: Vec<pb::Event>,
    pub state: Arc<Match>,
}

impl From<Draft> for Applied {
    fn from(draft: Draft) -> Self {
        let state = draft.state().clone();
        Self { events: draft.into_steps().into_iter().map(|step| step.event).collect(), state }
    }
}
