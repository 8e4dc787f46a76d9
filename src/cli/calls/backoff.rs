//! The pauses between the tries of a call.

use std::{
    io::{self, Write},
    time::Duration,
};

use tokio::time::{Instant, sleep};

use crate::{games::names::printable, limits::CLIENT_TIMEOUT};

/// The pause starts at this, and doubles.
pub const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

pub struct Backoff {
    first_try: Instant,
    pause: Duration,
}

impl Backoff {
    pub fn start() -> Self {
        Self { first_try: Instant::now(), pause: FIRST_PAUSE }
    }

    /// Tells the first failure, and pauses. Gives the error back once it is time to give up.
    pub async fn wait_out<E: ToString>(&mut self, error: E) -> Result<(), E> {
        if self.first_try.elapsed() >= CLIENT_TIMEOUT {
            return Err(error);
        }
        if self.pause == FIRST_PAUSE {
            let cause = printable(&error.to_string());
            let _ = writeln!(io::stderr(), "\ntidelog: {cause}; trying again");
        }
        sleep(self.pause).await;
        self.pause = LONGEST_PAUSE.min(self.pause * 2);
        Ok(())
    }
}
