//! The time that a job of the rules is to blame for: what its thread computes, and what it sleeps,
//! as in a deadlock. Time in which the process is stopped, or waits for a core, does not count.

use std::{fs, path::Path, sync::Arc, time::Duration};

use cpu_time::ThreadTime;

/// Linux's unit for a thread's processor time.
const CLOCK_TICK: Duration = Duration::from_millis(10);

thread_local! {
    /// Where other threads can read how this one is doing. Only Linux tells.
    static STAT: Option<Arc<Path>> = fs::read_link("/proc/thread-self")
        .ok()
        .map(|thread| Path::new("/proc").join(thread).join("stat").into());
}

pub struct OwnTime {
    stat: Option<Arc<Path>>,
    cpu_before: Duration,
    asleep: Duration,
}

impl OwnTime {
    /// Call it on the job's thread.
    pub fn start() -> Self {
        let cpu_before = ThreadTime::now().as_duration();
        Self { stat: STAT.with(Clone::clone), cpu_before, asleep: Duration::ZERO }
    }

    /// The job's time so far. Call it once every `interval`: a call that comes late adds no more.
    pub fn sample(&mut self, interval: Duration) -> Duration {
        // A thread that cannot be seen is taken to have had the whole interval.
        let (is_asleep, cpu) = self.read().unwrap_or((true, Duration::ZERO));
        if is_asleep {
            self.asleep += interval;
        }
        self.asleep + cpu.saturating_sub(self.cpu_before)
    }

    /// Whether the thread sleeps, and its processor time. `man proc_pid_stat` has the fields.
    fn read(&self) -> Option<(bool, Duration)> {
        let stat = fs::read_to_string(self.stat.as_ref()?).ok()?;
        let fields = Vec::from_iter(stat.rsplit_once(") ")?.1.split(' '));
        let ticks = |at: usize| fields.get(at)?.parse::<u32>().ok();
        Some((fields[0] == "S", CLOCK_TICK * ticks(11)?.saturating_add(ticks(12)?)))
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_can_run_is_charged_only_its_processor_time() {
        let (hour, mut time) = (Duration::from_secs(3600), OwnTime::start());
        let began = ThreadTime::now();
        while began.elapsed() < 5 * CLOCK_TICK {}
        assert!((CLOCK_TICK..hour).contains(&time.sample(hour)));
    }
}
