//! Counts an interpreter's steps, and stops it when its processor time is up.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use cpu_time::ThreadTime;

use crate::limits::MAX_SCRIPT_CPU;

/// QuickJS asks whether to go on after so many calls and jumps.
const STEPS_PER_TICK: u64 = 10_000;

#[derive(Default)]
pub struct Meter(Mutex<Reading>);

#[derive(Default)]
struct Reading {
    ticks: u64,
    /// The thread's processor time when the present limit began.
    began: Option<Duration>,
    has_stopped: bool,
}

impl Meter {
    fn reading(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether the interpreter must stop.
    pub fn tick(&self) -> bool {
        let (mut reading, cpu) = (self.reading(), ThreadTime::now().as_duration());
        let used = cpu.saturating_sub(*reading.began.get_or_insert(cpu));
        reading.ticks += 1;
        reading.has_stopped |= used > MAX_SCRIPT_CPU;
        reading.has_stopped
    }

    pub fn restart_time(&self) {
        self.reading().began = Some(ThreadTime::now().as_duration());
    }

    /// The same without reading a clock, for the many short calls of a search.
    pub fn restart_time_at_next_tick(&self) {
        self.reading().began = None;
    }

    pub fn has_stopped(&self) -> bool {
        self.reading().has_stopped
    }

    pub fn steps(&self) -> u64 {
        self.reading().ticks * STEPS_PER_TICK
    }
}
