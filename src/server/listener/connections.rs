//! Accepts connections, up to the quota, and puts TLS on them.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use async_stream::stream;
use futures_util::{Stream, StreamExt};
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::{TcpListener, TcpStream},
};
use tonic::transport::server::{Connected, TcpConnectInfo, TcpIncoming};

use super::Tls;
use crate::{
    limits::{HANDSHAKE_TIMEOUT, KEEPALIVE_INTERVAL, MAX_WAITING_CONNECTIONS},
    runtime::{Counted, Tally},
};

/// With no file descriptor left, accepting fails again at once, and would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

trait Socket: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Socket for T {}

/// A connection, which counts against the quota for as long as it is open.
pub struct Connection {
    socket: Box<dyn Socket>,
    pub addresses: TcpConnectInfo,
    has_yielded: bool,
    _counted: Counted<()>,
}

impl Connection {
    fn new(socket: TcpStream, counted: Counted<()>) -> Self {
        Self {
            addresses: socket.connect_info(),
            socket: Box::new(socket),
            has_yielded: false,
            _counted: counted,
        }
    }

    async fn secure(self, tls: Tls) -> Option<Self> {
        let handshake = async { tls.acceptor().await.accept(self.socket).await };
        let handshake = tokio::time::timeout(HANDSHAKE_TIMEOUT, handshake);
        let secured = handshake.await.unwrap_or_else(|late| Err(late.into()));
        let secured =
            secured.inspect_err(|error| tracing::debug!(%error, "a TLS handshake failed"));
        Some(Self { socket: Box::new(secured.ok()?), ..self })
    }
}

/// Closes each connection beyond `limit` at once.
pub fn accept(
    listener: TcpListener,
    limit: u32,
    tls: Option<Tls>,
) -> impl Stream<Item = Connection> {
    let connections = admit(listener, limit);
    let Some(tls) = tls else { return connections.left_stream() };
    // Each handshake in its own task, so that a slow one holds up nobody.
    connections
        .map(move |connection| tokio::spawn(connection.secure(tls.clone())))
        .buffer_unordered(usize::MAX)
        .filter_map(|secured| async { secured.ok().flatten() })
        .right_stream()
}

fn admit(listener: TcpListener, limit: u32) -> impl Stream<Item = Connection> {
    if let Err(error) = socket2::SockRef::from(&listener).listen(MAX_WAITING_CONNECTIONS) {
        tracing::warn!(%error, "cannot lengthen the queue of new connections");
    }
    let mut sockets = TcpIncoming::from(listener)
        .with_nodelay(Some(true))
        .with_keepalive(Some(KEEPALIVE_INTERVAL));
    let (open, mut is_refusing) = (Tally::default(), false);
    stream! {
        while let Some(socket) = sockets.next().await {
            let problem = match (socket, open.count_up_to(&(), limit)) {
                (Ok(socket), Some(counted)) => {
                    is_refusing = false;
                    yield Connection::new(socket, counted);
                    continue;
                }
                (Ok(_), None) => format!("the limit of {limit} connections is reached"),
                (Err(error), _) => {
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                    error.to_string()
                }
            };
            if !std::mem::replace(&mut is_refusing, true) {
                tracing::warn!(problem, "refusing connections");
            }
        }
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.socket).poll_write(cx, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        // Tasks that are ready run first, so that their replies share the system call.
        if !std::mem::replace(&mut self.has_yielded, true) {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        let socket = Pin::new(&mut self.socket);
        let written = match slices {
            // The system takes a shorter way for one buffer.
            [only] => socket.poll_write(cx, only),
            _ => socket.poll_write_vectored(cx, slices),
        };
        // Yield only once for each write, or a full socket would keep waking its own task.
        self.has_yielded = written.is_pending();
        written
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(cx)
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::{
            Arc,
            atomic::{AtomicUsize, Ordering::SeqCst},
        },
        task::{Wake, Waker},
    };

    use super::*;

    #[derive(Default)]
    struct Wakes(AtomicUsize);

    impl Wake for Wakes {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, SeqCst);
        }
    }

    #[tokio::test]
    async fn a_write_yields_once_however_long_the_socket_is_full() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let socket = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let open = Connection::new(socket, Tally::default().count_up_to(&(), 0).unwrap());
        let (takes_one_byte, _unread) = tokio::io::duplex(1);
        let mut connection = Connection { socket: Box::new(takes_one_byte), ..open };
        let wakes = Arc::new(Wakes::default());
        let waker = Waker::from(wakes.clone());
        let write = |_: &_| {
            let (mut cx, byte) = (Context::from_waker(&waker), [IoSlice::new(&[0])]);
            Pin::new(&mut connection).poll_write_vectored(&mut cx, &byte).is_ready()
        };
        assert_eq!(Vec::from_iter((0..20).filter(write)), [1]);
        assert_eq!(wakes.0.load(SeqCst), 2);
    }
}
