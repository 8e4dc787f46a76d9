//! A plain call of each RPC by name, for tests that must cover the whole API.

use std::fmt::Debug;

use prost_reflect::DescriptorPool;

use super::{Ask, Client, Reply, classic, default, ladder, text_move};
use crate::proto::*;

pub fn api() -> DescriptorPool {
    DescriptorPool::decode(DESCRIPTORS).unwrap()
}

pub const TOURNAMENT_SERVICE: &str = "tidelog.v1.TournamentService";

/// The name of every RPC about games and players. `tournaments::access` covers the others.
pub fn rpc_names() -> Vec<String> {
    let api = api();
    let services = api.services().filter(|service| service.full_name() != TOURNAMENT_SERVICE);
    let methods = services.flat_map(|service| service.methods().collect::<Vec<_>>());
    methods.map(|method| method.name().to_owned()).collect()
}

/// What calls are about.
pub struct Probe<'a> {
    pub game: &'a Game,
    /// The player to look up.
    pub player_id: &'a str,
    /// The move to make.
    pub text: &'a str,
    /// The record to import.
    pub record: &'a GameRecord,
}

impl Probe<'_> {
    /// Calls `rpc`, and returns as text all that it answers without waiting for a change.
    pub async fn call(&self, caller: &Client, rpc: &str) -> Reply<String> {
        let id = self.game.id.as_str();
        let game_id = id.to_owned();
        let settings = Some(classic());
        match rpc {
            "CreateGame" => shown(caller.call(CreateGameRequest { settings, ..default() }).await),
            "JoinGame" => shown(caller.join(id).await),
            "LeaveGame" => shown(caller.leave(id).await),
            "FindGame" => shown(caller.call(FindGameRequest { settings, ..default() }).await),
            "GetGame" => shown(caller.get(id).await),
            "ListGames" => shown(caller.call(ListGamesRequest::default()).await),
            "MakeMove" => {
                let request = MakeMoveRequest { include_game: true, ..text_move(id, self.text) };
                shown(caller.call(request).await)
            }
            "SuggestMove" => {
                let level = BotLevel::Casual.into();
                shown(caller.call(SuggestMoveRequest { game_id, level, seat: None }).await)
            }
            "AnalyzePosition" => {
                shown(caller.call(AnalyzePositionRequest { game_id, ..default() }).await)
            }
            "ReviewGame" => shown(caller.call(ReviewGameRequest { game_id }).await?.rest().await),
            "Resign" => shown(caller.resign(id).await),
            "Propose" => shown(caller.propose(id, proposal::Kind::Draw).await),
            "AnswerProposal" => {
                let proposal_sequence = self.game.proposal.as_ref().map_or(1, |it| it.sequence);
                let request = AnswerProposalRequest { game_id, proposal_sequence, ..default() };
                shown(caller.call(request).await)
            }
            "WatchGame" => {
                let request = WatchGameRequest {
                    game_id,
                    include_game: true,
                    include_text: true,
                    ..default()
                };
                let mut stream = caller.call(request).await?;
                let mut seen = Vec::new();
                for _ in 0..self.game.sequence {
                    seen.push(stream.try_next().await?);
                }
                shown(Ok(seen))
            }
            "Play" => {
                let (mut stream, mut seen) = (caller.play_stream().await?, Vec::new());
                stream.send(
                    1,
                    Ask::Watch(WatchGameRequest { game_id, include_game: true, ..default() }),
                );
                for _ in 0..self.game.sequence {
                    seen.push(stream.answer(1).await?);
                }
                let mut stream = caller.play_stream().await?;
                let request = MakeMoveRequest { include_game: true, ..text_move(id, self.text) };
                seen.push(stream.ask(2, Ask::Move(request)).await?);
                shown(Ok(seen))
            }
            "WatchMyGames" => {
                let mut stream = caller.call(WatchMyGamesRequest::default()).await?;
                let mut seen = vec![stream.next().await];
                while !seen[seen.len() - 1].caught_up {
                    seen.push(stream.next().await);
                }
                shown(Ok(seen))
            }
            "WatchAllGames" => {
                let feed = caller.feed("").await?.into_iter();
                let own = feed.filter(|it| it.game.as_ref().is_some_and(|game| game.id == id));
                shown(Ok(own.map(|it| (it.event, it.game, it.text)).collect::<Vec<_>>()))
            }
            "ReplayGame" => {
                let request = ReplayGameRequest { game_id, include_text: true, ..default() };
                shown(caller.call(request).await?.rest().await)
            }
            "RenderGame" => shown(caller.call(RenderGameRequest { game_id, ..default() }).await),
            "ForkGame" => shown(caller.fork(id, 0).await),
            "RematchGame" => shown(caller.rematch(id).await),
            "ExportGame" => shown(caller.export(id).await),
            "ImportGame" => shown(caller.import(self.record.clone()).await),
            "DeleteGame" => shown(caller.call(DeleteGameRequest { game_id }).await),
            "AdjudicateGame" => shown(caller.adjudicate(id, &[]).await),
            "AnnulGame" => shown(caller.annul(id).await),
            "UndoMove" => shown(caller.undo(id).await),
            "PauseGame" => shown(caller.pause(id, 0).await),
            "UpgradeGames" => shown(caller.upgrade("connect-four", &[]).await),
            "GiveTime" => shown(caller.give_time(id, 1, 10).await),
            "CreatePlayer" => {
                let request = CreatePlayerRequest { name: "Newcomer".into(), ..default() };
                shown(caller.call(request).await)
            }
            "GetPlayer" => shown(caller.player(self.player_id).await),
            "UpdatePlayer" => {
                shown(caller.call(UpdatePlayerRequest { age: Some(30), ..default() }).await)
            }
            "RotateToken" => shown(caller.call(RotateTokenRequest {}).await),
            "DeletePlayer" => {
                shown(caller.call(DeletePlayerRequest { player_id: self.player_id.into() }).await)
            }
            "ListCustomGames" => shown(caller.call(ListCustomGamesRequest {}).await),
            "ListLeaders" => {
                shown(caller.call(ListLeadersRequest { kind: self.game.kind, ..default() }).await)
            }
            "StartGame" => shown(caller.start(id, BotLevel::Random).await),
            // What they send depends on who else has just called.
            "WatchPresence" => shown(caller.presence(id).await.map(drop)),
            "WatchChat" => shown(caller.chat(id, 0).await.map(drop)),
            "SendMessage" => shown(caller.say(id, "Good luck").await),
            "DeleteMessage" => shown(caller.unsay(id, u32::MAX).await),
            "CreateSignInCode" => shown(caller.sign_in_code("").await),
            "SignIn" => shown(caller.sign_in("0000-0000-0000-0000").await),
            "SignOut" => shown(caller.sign_out(true).await),
            "LinkJwt" => shown(caller.call(LinkJwtRequest { jwt: "a.b.c".into() }).await),
            "BlockPlayer" => shown(caller.block(&"0".repeat(32), false).await),
            "ListPlayers" => shown(caller.call(ListPlayersRequest::default()).await),
            "ExportPlayer" => {
                let request = ExportPlayerRequest { player_id: self.player_id.into() };
                shown(caller.call(request).await?.rest().await)
            }
            "CreateLadder" => shown(caller.add_ladder(ladder("duels")).await),
            "CloseLadder" => shown(caller.close_ladder("unknown").await),
            "ListLadders" => shown(caller.call(ListLaddersRequest::default()).await),
            _ => panic!("add a call of {rpc} here"),
        }
    }
}

fn shown(reply: Reply<impl Debug>) -> Reply<String> {
    reply.map(|response| format!("{response:?}"))
}
