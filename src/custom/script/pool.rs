//! The interpreters that are not in use. All scripts share one budget, so that versions which
//! nobody plays keep none.

use std::{
    collections::VecDeque,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use super::interpreter::Interpreter;
use crate::limits::{IDLE_INTERPRETER_BYTES, MIN_IDLE_INTERPRETERS};

struct Idle {
    /// The last used comes last. Each has its pool's number, and its size.
    interpreters: VecDeque<(u64, usize, Interpreter)>,
    bytes: usize,
}

fn idle() -> MutexGuard<'static, Idle> {
    static IDLE: Mutex<Idle> = Mutex::new(Idle { interpreters: VecDeque::new(), bytes: 0 });
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One script's idle interpreters.
pub struct Pool(u64);

impl Pool {
    pub fn new() -> Self {
        static POOLS: AtomicU64 = AtomicU64::new(0);
        Self(POOLS.fetch_add(1, Relaxed))
    }

    pub fn take(&self) -> Option<Interpreter> {
        let mut idle = idle();
        let at = idle.interpreters.iter().rposition(|&(pool, ..)| pool == self.0)?;
        let (_, bytes, interpreter) = idle.interpreters.remove(at)?;
        idle.bytes -= bytes;
        Some(interpreter)
    }

    pub fn put(&self, mut interpreter: Interpreter) {
        // Freeing an interpreter is slow, so `evicted` outlives the lock.
        let (bytes, mut evicted) = (interpreter.bytes(), Vec::new());
        let mut idle = idle();
        idle.interpreters.push_back((self.0, bytes, interpreter));
        idle.bytes += bytes;
        while idle.bytes > IDLE_INTERPRETER_BYTES
            && idle.interpreters.len() > MIN_IDLE_INTERPRETERS
            && let Some((_, bytes, oldest)) = idle.interpreters.pop_front()
        {
            idle.bytes -= bytes;
            evicted.push(oldest);
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        while self.take().is_some() {}
    }
}
