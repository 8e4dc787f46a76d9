//! Accepts connections, up to the quota.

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

use crate::runtime::{Counted, Tally};

const TCP_KEEPALIVE: Duration = Duration::from_secs(60);
/// With no file descriptor left, accepting fails again at once, and would spin.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

/// A connection that counts for as long as it is open.
pub struct Connection {
    socket: TcpStream,
    _counted: Counted<()>,
}

/// Closes each connection beyond `limit` at once.
pub fn accept(listener: TcpListener, limit: u32) -> impl Stream<Item = io::Result<Connection>> {
    // tonic applies its own TCP settings only to a listener that it has bound itself.
    let mut sockets =
        TcpIncoming::from(listener).with_nodelay(Some(true)).with_keepalive(Some(TCP_KEEPALIVE));
    let (open, mut is_refusing) = (Tally::default(), false);
    stream! {
        while let Some(socket) = sockets.next().await {
            let problem = match (socket, open.count_up_to(&(), limit)) {
                (Ok(socket), Some(counted)) => {
                    is_refusing = false;
                    yield Ok(Connection { socket, _counted: counted });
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

impl Connected for Connection {
    type ConnectInfo = TcpConnectInfo;

    fn connect_info(&self) -> TcpConnectInfo {
        self.socket.connect_info()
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
        Pin::new(&mut self.socket).poll_write_vectored(cx, slices)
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
