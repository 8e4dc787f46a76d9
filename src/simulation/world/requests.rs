//! The calls that change a game, as values that can be sent again.

use std::sync::Arc;

use crate::{
    api as pb,
    matches::{PlayerId, Refusal},
    runtime::{Caller, Runtime},
};

macro_rules! verbs {
    ($($call_kind:ident($request:ident),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum CallKind {
            $($call_kind,)*
        }

        impl CallKind {
            pub const ALL: [Self; 18] = [$(Self::$call_kind,)*];
        }

        #[derive(Clone, Debug)]
        pub enum Request {
            $($call_kind(pb::$request),)*
        }

        impl Request {
            pub fn call_kind(&self) -> CallKind {
                match self {
                    $(Self::$call_kind(_) => CallKind::$call_kind,)*
                }
            }
        }
    };
}

verbs! {
    Create(CreateGameRequest),
    Find(FindGameRequest),
    Fork(ForkGameRequest),
    Import(ImportGameRequest),
    Rematch(RematchGameRequest),
    Join(JoinGameRequest),
    Leave(LeaveGameRequest),
    Move(MakeMoveRequest),
    Resign(ResignRequest),
    Propose(ProposeRequest),
    Answer(AnswerProposalRequest),
    Delete(DeleteGameRequest),
    Adjudicate(AdjudicateGameRequest),
    GiveTime(GiveTimeRequest),
    Undo(UndoMoveRequest),
    Pause(PauseGameRequest),
    // It may find no pause to end, and then stores no receipt, so it is never sent again.
    EndPause(PauseGameRequest),
    Upgrade(UpgradeGamesRequest),
}

impl CallKind {
    /// Whether the back-end makes it, whichever player thought of it.
    pub fn is_the_arbiters(self) -> bool {
        matches!(self, Self::Adjudicate | Self::Pause | Self::EndPause | Self::Upgrade)
    }
}

impl Request {
    /// The game that it changes, if that is known before the reply.
    pub fn game(&self) -> Option<&str> {
        match self {
            Self::Join(pb::JoinGameRequest { game_id, .. })
            | Self::Leave(pb::LeaveGameRequest { game_id, .. })
            | Self::Move(pb::MakeMoveRequest { game_id, .. })
            | Self::Resign(pb::ResignRequest { game_id, .. })
            | Self::Propose(pb::ProposeRequest { game_id, .. })
            | Self::Adjudicate(pb::AdjudicateGameRequest { game_id, .. })
            | Self::GiveTime(pb::GiveTimeRequest { game_id, .. })
            | Self::Answer(pb::AnswerProposalRequest { game_id, .. })
            | Self::Undo(pb::UndoMoveRequest { game_id, .. })
            | Self::Pause(pb::PauseGameRequest { game_id, .. })
            | Self::EndPause(pb::PauseGameRequest { game_id, .. })
            | Self::Delete(pb::DeleteGameRequest { game_id }) => Some(game_id),
            Self::Upgrade(request) => Some(&request.game_ids[0]),
            _ => None,
        }
    }

    pub fn id(&mut self) -> Option<&mut String> {
        match self {
            Self::Create(pb::CreateGameRequest { request_id, .. })
            | Self::Find(pb::FindGameRequest { request_id, .. })
            | Self::Fork(pb::ForkGameRequest { request_id, .. })
            | Self::Import(pb::ImportGameRequest { request_id, .. })
            | Self::Move(pb::MakeMoveRequest { request_id, .. })
            | Self::Resign(pb::ResignRequest { request_id, .. })
            | Self::Propose(pb::ProposeRequest { request_id, .. })
            | Self::Adjudicate(pb::AdjudicateGameRequest { request_id, .. })
            | Self::GiveTime(pb::GiveTimeRequest { request_id, .. })
            | Self::Undo(pb::UndoMoveRequest { request_id, .. })
            | Self::Pause(pb::PauseGameRequest { request_id, .. })
            | Self::Answer(pb::AnswerProposalRequest { request_id, .. }) => Some(request_id),
            _ => None,
        }
    }

    pub async fn send(self, runtime: &Arc<Runtime>, player: &PlayerId) -> Result<Reply, Refusal> {
        let game = match self {
            Self::Create(request) => runtime.lobby.create_game(player, request).await?.game,
            Self::Find(request) => runtime.lobby.find_game(player, request).await?.game,
            Self::Fork(request) => runtime.lobby.fork_game(player, request).await?.game,
            Self::Import(request) => runtime.lobby.import_game(player, request.into()).await?.game,
            Self::Rematch(request) => runtime.lobby.rematch_game(player, request).await?.game,
            Self::Join(request) => runtime.lobby.join_game(player, request).await?.game,
            Self::Leave(request) => {
                runtime.lobby.leave_game(player, request).await.map(|_| None)?
            }
            Self::Move(request) => {
                return Ok(runtime.actions.make_move(player, request).await?.into());
            }
            Self::Resign(request) => runtime.actions.resign(player, request).await?.game,
            Self::Propose(request) => runtime.actions.propose(player, request).await?.game,
            Self::Answer(request) => runtime.actions.answer_proposal(player, request).await?.game,
            Self::Adjudicate(request) => {
                runtime.arbiter.adjudicate_game(&Caller::BACKEND, request).await?.game
            }
            Self::GiveTime(request) => {
                let caller = match player.is_nobody() {
                    true => Caller::BACKEND,
                    false => runtime.sessions.act_as(player.as_str()).await?,
                };
                runtime.arbiter.give_time(&caller, request).await?.game
            }
            Self::Undo(request) => runtime.actions.undo_move(player, request).await?.game,
            Self::Pause(request) | Self::EndPause(request) => {
                runtime.arbiter.pause_game(&Caller::BACKEND, request).await?.game
            }
            Self::Upgrade(request) => {
                let reply = runtime.lobby.upgrade_games(request).await?;
                assert!(reply.failed_game_ids.is_empty(), "a sound game was not upgraded");
                let nothing = || Refusal::not_allowed("there was nothing to upgrade");
                (reply.upgraded > 0).then_some(None).ok_or_else(nothing)?
            }
            Self::Delete(request) => runtime.erasure.delete_game(request).await.map(|_| None)?,
        };
        Ok(Reply { game: game.map(as_logged), events: Vec::new() })
    }
}

/// Without what a reply adds to the log's own position.
pub fn as_logged(mut game: pb::Game) -> pb::Game {
    game.seats.iter_mut().for_each(|seat| seat.name.clear());
    pb::Game { server_time: None, rematch_id: String::new(), ..game }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub game: Option<pb::Game>,
    pub events: Vec<pb::Event>,
}

impl Reply {
    /// Whether the rules have put the player out. Their resignation then succeeds, and stores nothing.
    pub fn shows_eliminated(&self, player: &PlayerId) -> bool {
        let own = Some(pb::seat::Occupant::PlayerId(player.to_string()));
        let mut seats = self.game.iter().flat_map(|game| &game.seats);
        seats.any(|seat| seat.occupant == own && seat.eliminated)
    }
}

impl From<pb::MakeMoveResponse> for Reply {
    fn from(moved: pb::MakeMoveResponse) -> Self {
        Self { game: moved.game.map(as_logged), events: moved.events }
    }
}
