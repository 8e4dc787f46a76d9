//! Stops a command on Ctrl-C or SIGTERM, and hears SIGHUP.

use futures_util::{Stream, stream};

use super::failure::Failure;

/// Ready on Ctrl-C or SIGTERM. It catches them from this call on, not from the first poll, so one
/// that comes in between still stops the command cleanly.
#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    /// SIGXFSZ, on Linux, macOS and the BSDs. With a handler, a write past the limit on file size
    /// returns an error, where it would otherwise kill the process.
    const FILE_TOO_LARGE: i32 = 25;
    drop(signal(SignalKind::from_raw(FILE_TOO_LARGE))?);
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

/// An item for each SIGHUP from this call on.
#[cfg(unix)]
pub fn hangups() -> std::io::Result<impl Stream<Item = ()> + Send + Unpin + use<>> {
    let mut hangup = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::hangup())?;
    Ok(stream::poll_fn(move |cx| hangup.poll_recv(cx)))
}

#[cfg(windows)]
pub fn hangups() -> std::io::Result<impl Stream<Item = ()> + Send + Unpin + use<>> {
    Ok(stream::pending())
}

/// Drops the work on Ctrl-C or SIGTERM, so that its destructors can remove what is half done.
pub async fn interruptible<T>(work: impl Future<Output = T>) -> Result<T, Failure> {
    let stop = stop_signal()?;
    tokio::select! {
        biased;
        done = work => Ok(done),
        () = stop => Err(Failure::new("interrupted before it had finished")),
    }
}
