//! The Connect protocol (<https://connectrpc.com/docs/protocol>), for any method that has a
//! descriptor.

use std::time::Duration;

use async_stream::{stream, try_stream};
use bytes::Bytes;
use futures_util::{
    FutureExt, StreamExt, TryStreamExt,
    future::{BoxFuture, Fuse},
    stream,
};
use http::{HeaderMap, Response, StatusCode, header::CONTENT_TYPE, request::Parts};
use http_body::Frame;
use prost_reflect::MethodDescriptor;
use serde_json::json;
use tokio::{
    sync::oneshot,
    time::{Instant, timeout_at},
};
use tonic::{Status, body::Body};

use super::{
    errors, grpc,
    responses::{in_parts, text, with_headers},
};
use crate::{
    matches::Refusal,
    runtime::Encoded,
    server::{
        admission::Deadline,
        json::DESCRIPTORS,
        messages::{
            Compression, EncodedReplies, Encoding, Handover, IMPORT_PATH, RecordUpload, Sent,
            Upload, enveloped, framed, not_enveloped,
        },
        router::Router,
    },
};

/// The flags before the JSON that ends a stream.
const END_OF_STREAM: u8 = 2;
const NOT_PROTOBUF: &[u8] = &[0xFF];

pub fn method_at(path: &str) -> Option<MethodDescriptor> {
    let (service, method) = path.strip_prefix('/')?.split_once('/')?;
    DESCRIPTORS.get_service_by_name(service)?.methods().find(|it| it.name() == method)
}

pub async fn call(
    router: Router,
    method: MethodDescriptor,
    head: Parts,
    body: Body,
) -> Response<Body> {
    let is_stream = method.is_server_streaming() || method.is_client_streaming();
    let sent_type = header(&head.headers, "content-type").unwrap_or_default();
    let sent_type = sent_type.split(';').next().unwrap_or_default().trim();
    let fits = |it: &Encoding| it.content_type(is_stream).eq_ignore_ascii_case(sent_type);
    let Some(encoding) = Encoding::ALL.into_iter().find(fits) else {
        let [json, protobuf] = Encoding::ALL.map(|it| it.content_type(is_stream));
        let name = method.name();
        let help = format!("{name} takes the content-type {json} or {protobuf}, or gRPC.\n");
        return text(StatusCode::UNSUPPORTED_MEDIA_TYPE, help);
    };
    let call = Call { router, method, encoding };
    if is_stream {
        return call.streaming(head, body).await;
    }
    match call.unary(head, body).await {
        Ok(reply) => in_parts(encoding.content_type(false), reply),
        Err(status) => errors::to_response(&status),
    }
}

struct Call {
    router: Router,
    method: MethodDescriptor,
    encoding: Encoding,
}

impl Call {
    async fn unary(self, mut head: Parts, body: Body) -> Result<[Bytes; 3], Status> {
        let Self { router, method, encoding } = self;
        let Terms { deadline, compression } = Terms::read(&head.headers, "content-encoding")?;
        // So that the metrics tell a late call from a cancelled one.
        if let Some(deadline) = deadline {
            head.extensions.insert(Deadline(deadline));
        }
        let answer = async {
            let upload = Upload::new(body, compression);
            let request = if head.uri.path() == IMPORT_PATH {
                Handover::put(&mut head.extensions, RecordUpload::over_connect(upload, encoding));
                Bytes::new()
            } else {
                encoding.read(method.input(), upload.whole().await?).await?
            };
            let mut replies = grpc::call(router, head, stream::iter([request]).boxed()).await?;
            let reply = replies.try_next().await?;
            let reply = reply.ok_or_else(|| Status::internal("the call ended with no reply"))?;
            Ok(encoding.write(method.output(), reply).await?)
        };
        before(deadline, answer).await
    }

    /// A stream's HTTP status is always 200. Its last frame says how it ended.
    async fn streaming(self, head: Parts, body: Body) -> Response<Body> {
        let (encoding, output) = (self.encoding, self.method.output());
        // Before the headers go out, so that a client that has them misses no later event.
        let opened = self.open(head, body).await;
        let retry_after = opened.as_ref().err().and_then(errors::retry_after);
        let replies = try_stream! {
            let mut opened = opened?;
            while let Some(reply) = opened.next_reply().await? {
                yield encoding.write(output.clone(), reply).await?;
            }
        };
        let body = framed(replies, |failure| {
            let end = failure.map_or(json!({}), |it| json!({ "error": errors::to_json(&it) }));
            Frame::data(enveloped(END_OF_STREAM, end.to_string().as_bytes()))
        });
        let mut response = Response::new(body);
        response.headers_mut().extend(retry_after);
        with_headers(response, [(CONTENT_TYPE, encoding.content_type(true))])
    }

    async fn open(self, head: Parts, body: Body) -> Result<Opened, Status> {
        let Self { router, method, encoding } = self;
        let Terms { deadline, compression } =
            Terms::read(&head.headers, "connect-content-encoding")?;
        let (report, malformed) = oneshot::channel();
        let opening = async move {
            let mut upload = Upload::new(body, compression);
            let first = upload.next().await?.ok_or_else(not_enveloped)?;
            let first = encoding.read(method.input(), first).await?;
            if !method.is_client_streaming() {
                let replies = grpc::call(router, head, stream::iter([first]).boxed()).await?;
                let rest_of_body = upload.whole().boxed().fuse();
                return Ok(Opened { replies, deadline, malformed, rest_of_body });
            }
            let requests = stream! {
                yield first;
                while let Some(sent) = upload.next().await.transpose() {
                    match async { encoding.read(method.input(), sent?).await }.await {
                        Ok(request) => yield request,
                        Err(refusal) => {
                            let _ = report.send(refusal.into());
                            // So the service ends the call, once it has answered those before.
                            yield Bytes::from_static(NOT_PROTOBUF);
                            break;
                        }
                    }
                }
            };
            let replies = grpc::call(router, head, requests.boxed()).await?;
            Ok(Opened { replies, deadline, malformed, rest_of_body: Fuse::terminated() })
        };
        before(deadline, opening).await
    }
}

/// A stream that the service has taken.
struct Opened {
    replies: EncodedReplies,
    deadline: Option<Instant>,
    /// Tells what was wrong with a later request, which the service cannot know.
    malformed: oneshot::Receiver<Status>,
    /// Read to its end and ignored. Over HTTP/1.1, hyper notices a disconnect only after that.
    rest_of_body: Fuse<BoxFuture<'static, Result<Sent, Refusal>>>,
}

impl Opened {
    async fn next_reply(&mut self) -> Result<Option<Encoded>, Status> {
        let reply = tokio::select! {
            biased;
            reply = before(self.deadline, self.replies.try_next()) => reply,
            Err(broken) = &mut self.rest_of_body => Err(broken.into()),
        };
        match reply {
            Ok(Some(reply)) => Ok(Some(reply)),
            end => self.malformed.try_recv().map_or(end, Err),
        }
    }
}

/// What the protocol's own headers ask for.
struct Terms {
    deadline: Option<Instant>,
    compression: Option<Compression>,
}

impl Terms {
    fn read(headers: &HeaderMap, compression_header: &str) -> Result<Self, Status> {
        if header(headers, "connect-protocol-version").is_some_and(|version| version != "1") {
            return Err(Refusal::invalid("connect-protocol-version", "must be 1").into());
        }
        let read_timeout = |millis: &str| match millis.parse() {
            Ok(number) if millis.len() <= 10 => Ok(Instant::now() + Duration::from_millis(number)),
            _ => Err(Refusal::invalid("connect-timeout-ms", "must be a number of up to 10 digits")),
        };
        let deadline = header(headers, "connect-timeout-ms").map(read_timeout).transpose()?;
        match header(headers, compression_header) {
            None | Some("identity") => Ok(Self { deadline, compression: None }),
            Some("gzip") => Ok(Self { deadline, compression: Some(Compression::Gzip) }),
            Some(_) => {
                Err(Status::unimplemented(format!("{compression_header} must be gzip or identity")))
            }
        }
    }
}

/// Empty if it is not ASCII.
fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

async fn before<T>(
    deadline: Option<Instant>,
    work: impl Future<Output = Result<T, Status>>,
) -> Result<T, Status> {
    let Some(deadline) = deadline else { return work.await };
    let late = |_| Err(Status::deadline_exceeded("the time in connect-timeout-ms has run out"));
    timeout_at(deadline, work).await.unwrap_or_else(late)
}
