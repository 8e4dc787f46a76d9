//! One game's events, moves and chat over Play, across broken connections and restarts of the server.

use std::collections::VecDeque;

use async_stream::try_stream;
use futures_util::{Stream, StreamExt, stream::LocalBoxStream};
use tokio::{
    sync::mpsc::{self, UnboundedReceiver, UnboundedSender},
    time::{sleep, timeout},
};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Request, Response, Status, Streaming};

use crate::{
    api::{self as pb, play_response::Kind},
    cli::calls::{
        backoff::{Backoff, FIRST_PAUSE},
        client::{CallError, Client, Games, as_spectator},
    },
    limits::CLIENT_TIMEOUT,
};

/// Keeps proxies from closing a stream while someone thinks.
const HEARTBEAT: prost_types::Duration = prost_types::Duration { seconds: 25, nanos: 0 };
const WATCH_TAG: u32 = 1;
const MOVE_TAG: u32 = 2;
const CHAT_TAG: u32 = 3;

pub enum News {
    /// An event, and the position after it.
    Step(Box<(pb::Event, pb::Game)>),
    Said(pb::ChatMessage),
    /// The game goes on without its chat.
    ChatRefused(CallError),
}

enum Update {
    News(News),
    Moved(Result<(), CallError>),
}

pub struct Link<'a> {
    updates: LocalBoxStream<'a, Result<Update, CallError>>,
    moves: UnboundedSender<pb::MakeMoveRequest>,
    /// What came while a move waited for its answer.
    unread: VecDeque<News>,
}

impl<'a> Link<'a> {
    /// Follows the game from this position, as a spectator, since several people may be looking at
    /// the screen. That asks for a seat's secrets when it is about to show them.
    pub fn new(client: &'a Client, game: &pb::Game) -> Self {
        let watch = pb::WatchGameRequest {
            game_id: game.id.clone(),
            after_sequence: game.sequence,
            viewpoint: as_spectator(),
            include_game: true,
            heartbeat: Some(HEARTBEAT),
            ..Default::default()
        };
        let (moves, to_send) = mpsc::unbounded_channel();
        let updates = updates(client, watch, to_send).boxed_local();
        Self { updates, moves, unread: VecDeque::new() }
    }

    /// Cancelling it loses nothing.
    pub async fn next(&mut self) -> Result<News, CallError> {
        loop {
            if let Some(news) = self.unread.pop_front() {
                return Ok(news);
            }
            self.read().await?;
        }
    }

    /// Returns the last event that has come by the time of the answer, or 0. The move needs a
    /// request id, since it is sent again until it is answered.
    pub async fn make_move(&mut self, request: pb::MakeMoveRequest) -> Result<u32, CallError> {
        let _ = self.moves.send(request);
        let answered = async {
            while !self.read().await? {}
            let sequence = |news: &News| match news {
                News::Step(step) => Some(step.0.sequence),
                _ => None,
            };
            Ok(self.unread.iter().rev().find_map(sequence).unwrap_or(0))
        };
        let silence = |_| Err(Status::deadline_exceeded("the move timed out").into());
        timeout(CLIENT_TIMEOUT, answered).await.unwrap_or_else(silence)
    }

    /// Reads one update, and returns whether it was the answer to a move.
    async fn read(&mut self) -> Result<bool, CallError> {
        let ended = || Status::unavailable("the stream has ended");
        match self.updates.next().await.ok_or_else(ended)?? {
            Update::News(news) => self.unread.push_back(news),
            Update::Moved(answer) => return answer.map(|()| true),
        }
        Ok(false)
    }
}

type Opened = (UnboundedSender<pb::PlayRequest>, Streaming<pb::PlayResponse>);

async fn open(games: &mut Games, request: Request<()>) -> Result<Response<Opened>, Status> {
    let (requests, to_send) = mpsc::unbounded_channel();
    let replies = games.play(request.map(|()| UnboundedReceiverStream::new(to_send))).await?;
    Ok(replies.map(|replies| (requests, replies)))
}

fn updates(
    client: &Client,
    mut watch: pb::WatchGameRequest,
    mut moves: UnboundedReceiver<pb::MakeMoveRequest>,
) -> impl Stream<Item = Result<Update, CallError>> {
    let (mut unanswered, mut backoff) = (None, None);
    // The game's watch has the heartbeat while the game lasts, and this one afterwards.
    let mut chat =
        pb::WatchChatRequest::default().with_game_id(&watch.game_id).with_heartbeat(HEARTBEAT);
    try_stream! {
        loop {
            let (requests, mut replies) = client.games(open, ()).await?;
            let send = |tag, request: pb::PlayRequest| drop(requests.send(request.with_tag(tag)));
            let send_move = |it| send(MOVE_TAG, pb::PlayRequest::default().with_move(it));
            send(WATCH_TAG, pb::PlayRequest::default().with_watch(watch.clone()));
            send(CHAT_TAG, pb::PlayRequest::default().with_chat(chat.clone()));
            unanswered.clone().map(send_move);
            loop {
                let reply = tokio::select! {
                    Some(request) = moves.recv() => {
                        unanswered = Some(request.clone());
                        send_move(request);
                        continue;
                    }
                    reply = replies.message() => reply,
                };
                let (tag, kind) = match reply.map_err(CallError::from) {
                    Ok(Some(pb::PlayResponse { tag, kind })) => (tag, kind),
                    Err(error) if !error.is_transient() => Err(error)?,
                    Ok(None) | Err(_) => break,
                };
                // Any answer but TRY_AGAIN ends the growing pauses.
                let so_far = backoff.take();
                match kind {
                    Some(Kind::Watched(pb::WatchGameResponse { event: Some(event), game: Some(game), .. })) => {
                        watch.after_sequence = event.sequence;
                        yield Update::News(News::Step((event, game).into()));
                    }
                    Some(Kind::Chat(pb::WatchChatResponse { message: Some(message), .. })) => {
                        chat.after_number = message.number;
                        yield Update::News(News::Said(message));
                    }
                    Some(Kind::Moved(_)) => {
                        unanswered = None;
                        yield Update::Moved(Ok(()));
                    }
                    Some(Kind::Refused(refused)) => match CallError::from(refused) {
                        error if error.is_transient() => {
                            backoff.insert(so_far.unwrap_or_else(Backoff::start)).wait_out(error).await?;
                            break;
                        }
                        error if tag == WATCH_TAG => Err(error)?,
                        error if tag == CHAT_TAG => yield Update::News(News::ChatRefused(error)),
                        error => {
                            unanswered = None;
                            yield Update::Moved(Err(error));
                        }
                    },
                    // A heartbeat, an erased message, or the end of the game's watch.
                    _ => {}
                }
            }
            sleep(FIRST_PAUSE).await;
        }
    }
}
