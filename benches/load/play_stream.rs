//! A player's Play stream, or their part of one, which watches one game.

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};

use crate::{
    Result,
    client::{Client, Replies, Requests},
    games::{Match, PLAY},
    proto::{self as pb, play_request, play_response::Kind},
    socket::{Received, SharedSocket, Socket},
};

enum Transport {
    Grpc(Requests, Replies),
    Socket(Box<Socket>),
    Shared(UnboundedSender<pb::PlayRequest>, UnboundedReceiver<Received>),
}

pub struct PlayStream {
    transport: Transport,
    /// Of the watch, and of every move.
    tag: u32,
    /// Received so far.
    pub bytes: usize,
}

impl PlayStream {
    pub async fn over_grpc(game: &Match, player: &Client) -> Result<Self> {
        let (requests, replies) = player.open(PLAY).await?;
        let mut stream = Self::watching(game, Transport::Grpc(requests, replies), 1).await?;
        if let Transport::Grpc(_, replies) = &mut stream.transport {
            replies.open().await?;
        }
        Ok(stream)
    }

    pub async fn over_socket(game: &Match, socket: Socket) -> Result<Self> {
        Self::watching(game, Transport::Socket(socket.into()), 1).await
    }

    pub async fn over_shared(game: &Match, socket: &SharedSocket, tag: u32) -> Result<Self> {
        let transport = Transport::Shared(socket.requests.clone(), socket.answers_to(tag));
        Self::watching(game, transport, tag).await
    }

    async fn watching(game: &Match, transport: Transport, tag: u32) -> Result<Self> {
        let mut stream = Self { transport, tag, bytes: 0 };
        stream.send(play_request::Kind::Watch(game.watch_request())).await?;
        Ok(stream)
    }

    pub async fn send(&mut self, kind: play_request::Kind) -> Result<()> {
        let request = pb::PlayRequest { tag: self.tag, kind: Some(kind) };
        match &mut self.transport {
            Transport::Grpc(requests, _) => requests.send(&request),
            Transport::Socket(socket) => socket.send(&request).await,
            Transport::Shared(requests, _) => Ok(requests.send(request)?),
        }
    }

    /// Reads on to the next event. `None` once the watch has ended, and an error for a refusal.
    pub async fn next_event(&mut self) -> Result<Option<pb::Event>> {
        loop {
            let (answer, bytes) = match &mut self.transport {
                Transport::Grpc(_, replies) => {
                    let answer = replies.next().await?.ok_or("the stream has ended")?;
                    (answer, std::mem::take(&mut replies.bytes))
                }
                Transport::Socket(socket) => socket.next().await?,
                Transport::Shared(_, answers) => answers.recv().await.ok_or("the socket broke")?,
            };
            self.bytes += bytes;
            match answer.kind {
                Some(Kind::Watched(watched)) => return Ok(watched.event),
                Some(Kind::Done(_)) => return Ok(None),
                Some(Kind::Refused(refused)) => return Err(refused.message.into()),
                _ => {}
            }
        }
    }

    /// Call it once the game is over.
    pub async fn close(&mut self) -> Result<()> {
        while self.next_event().await?.is_some() {}
        match &mut self.transport {
            Transport::Grpc(requests, replies) => {
                requests.finish()?;
                replies.next::<pb::PlayResponse>().await.map(drop)
            }
            Transport::Socket(socket) => socket.close().await,
            Transport::Shared(..) => Ok(()),
        }
    }
}
