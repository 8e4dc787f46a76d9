//! A player's Play stream, which watches one game.

use crate::{
    Result,
    client::{Client, Replies, Requests},
    games::{Match, PLAY},
    proto::{self as pb, play_request, play_response::Kind},
};

const WATCH_TAG: u32 = 1;
const MOVE_TAG: u32 = 2;

pub struct PlayStream {
    requests: Requests,
    pub replies: Replies,
}

impl PlayStream {
    pub async fn watching(game: &Match, player: &Client) -> Result<Self> {
        let (mut requests, mut replies) = player.open(PLAY).await?;
        let kind = Some(play_request::Kind::Watch(game.watch_request()));
        requests.send(&pb::PlayRequest { tag: WATCH_TAG, kind })?;
        replies.open().await?;
        Ok(Self { requests, replies })
    }

    pub fn send_move(&mut self, request: pb::MakeMoveRequest) -> Result<()> {
        let kind = Some(play_request::Kind::Move(request));
        self.requests.send(&pb::PlayRequest { tag: MOVE_TAG, kind })
    }

    /// Reads on to the next event. `None` once the stream has ended, and an error for a refusal.
    pub async fn next_event(&mut self) -> Result<Option<pb::Event>> {
        while let Some(reply) = self.replies.next::<pb::PlayResponse>().await? {
            match reply.kind {
                Some(Kind::Watched(watched)) => return Ok(watched.event),
                Some(Kind::Refused(refused)) => return Err(refused.message.into()),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Call it once the game is over.
    pub async fn close(&mut self) -> Result<()> {
        self.requests.finish()?;
        while self.next_event().await?.is_some() {}
        Ok(())
    }
}
