//! A client's end of a Play stream.

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::{Request, transport::Channel};

use super::{Client, Reply, Rpc, Socket, Stream, default};
use crate::proto::{game_service_client::GameServiceClient, *};
pub use crate::proto::{play_request::Kind as Ask, play_response::Kind as Answer};

impl Rpc for UnboundedReceiver<PlayRequest> {
    type Response = Stream<PlayResponse>;

    async fn send(request: Request<Self>, channel: Channel) -> Reply<Self::Response> {
        let request = request.map(UnboundedReceiverStream::new);
        Ok(GameServiceClient::new(channel).play(request).await?.into_inner().into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    Grpc,
    /// The WebSocket, with JSON or with protobuf.
    Json,
    Binary,
}

/// Makes three tests of a function that takes a `Transport`.
#[macro_export]
macro_rules! over_each_transport {
    ($($test:ident,)*) => {$(
        mod $test {
            use $crate::harness::Transport::*;

            #[tokio::test]
            async fn grpc() {
                super::$test(Grpc).await;
            }

            #[tokio::test]
            async fn json() {
                super::$test(Json).await;
            }

            #[tokio::test]
            async fn binary() {
                super::$test(Binary).await;
            }
        }
    )*};
}

#[derive(Debug)]
pub struct PlayStream {
    requests: UnboundedSender<PlayRequest>,
    pub answers: Stream<PlayResponse>,
}

impl Client {
    pub async fn play_stream(&self) -> Reply<PlayStream> {
        self.play_over(Transport::Grpc).await
    }

    pub async fn play_over(&self, transport: Transport) -> Reply<PlayStream> {
        let (requests, to_send) = unbounded_channel();
        let answers = match transport {
            Transport::Grpc => self.call(to_send).await?,
            _ => Socket::of(self, transport).await?.relay(to_send),
        };
        Ok(PlayStream { requests, answers })
    }
}

impl PlayStream {
    pub fn send(&self, tag: u32, kind: impl Into<Option<Ask>>) {
        // A stream that has ended says so in its answers.
        let _ = self.requests.send(PlayRequest { tag, kind: kind.into() });
    }

    pub fn watch(&self, tag: u32, id: &str, after_sequence: u32) {
        self.send(
            tag,
            Ask::Watch(WatchGameRequest { game_id: id.into(), after_sequence, ..default() }),
        );
    }

    /// The next answer, which must have this tag. A refusal names no fields.
    pub async fn answer(&mut self, tag: u32) -> Reply<Answer> {
        let answer = self.answers.next().await;
        assert_eq!(answer.tag, tag, "{answer:?}");
        match answer.kind.unwrap() {
            Answer::Refused(refused) => Err(refused.into()),
            answer => Ok(answer),
        }
    }

    pub async fn ask(&mut self, tag: u32, kind: impl Into<Option<Ask>>) -> Reply<Answer> {
        self.send(tag, kind);
        self.answer(tag).await
    }

    /// Sends no more, and reads to the stream's end.
    pub async fn rest(self) -> Reply<Vec<PlayResponse>> {
        drop(self.requests);
        self.answers.rest().await
    }
}

/// Answers in short, such as `"1:7 2:moved 1:done 3:NOT_YOUR_TURN"`. A number is an event's
/// sequence, and `moved+2` holds two events.
pub fn outline<'a>(answers: impl IntoIterator<Item = &'a PlayResponse>) -> String {
    let short = |answer: &PlayResponse| match answer.kind.as_ref().unwrap() {
        Answer::Watched(watched) => watched.event.as_ref().unwrap().sequence.to_string(),
        Answer::Moved(moved) if *moved == default() => "moved".into(),
        Answer::Moved(moved) => format!("moved+{}", moved.events.len()),
        Answer::MyGames(_) => "my_games".into(),
        Answer::Tournament(_) => "tournament".into(),
        Answer::Chat(_) => "chat".into(),
        Answer::Presence(_) => "presence".into(),
        Answer::Done(_) => "done".into(),
        Answer::Refused(refused) => refused.reason.clone(),
    };
    Vec::from_iter(answers.into_iter().map(|it| format!("{}:{}", it.tag, short(it)))).join(" ")
}
