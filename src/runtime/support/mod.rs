//! Tools that the modules of the runtime share. None of them knows about games.

mod cache;
mod clock;
mod conflicts;
mod encoded;
mod job;
mod locks;
pub mod share;
mod shared_query;
mod signal;
mod tally;
mod tasks;

pub use cache::{Cache, CachedRead};
pub use clock::{Clock, SystemClock, TimeSource};
pub use conflicts::{AttemptError, retry_on_conflict};
pub use encoded::{Encoded, Shared};
pub use job::Job;
pub use locks::{ShardedLock, lock, lock_or_time_out};
pub use shared_query::SharedQuery;
pub use signal::{Mark, Signal};
pub use tally::{Counted, Tally};
pub use tasks::Tasks;
