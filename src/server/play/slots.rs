//! A Play stream's places in the quotas of streams: one for each watch, and at least one.

use std::sync::{Arc, Mutex};

use crate::{
    matches::Refusal,
    runtime::{Caller, lock},
    server::admission::{Api, Slots},
};

#[derive(Clone)]
pub struct StreamSlots(Arc<Mutex<Taken>>);

struct Taken {
    slots: Vec<Slots>,
    watches: usize,
}

/// Counts a watch until it is dropped.
pub struct WatchSlot(StreamSlots);

impl StreamSlots {
    pub fn new(first: Slots) -> Self {
        Self(Arc::new(Mutex::new(Taken { slots: vec![first], watches: 0 })))
    }

    pub fn add_watch(&self, api: &Api, caller: &Caller) -> Result<WatchSlot, Refusal> {
        let mut taken = lock(&self.0);
        if taken.watches > 0 {
            taken.slots.push(api.take_stream_slot(caller)?);
        }
        taken.watches += 1;
        Ok(WatchSlot(self.clone()))
    }
}

impl Drop for WatchSlot {
    fn drop(&mut self) {
        let Taken { slots, watches } = &mut *lock(&self.0.0);
        *watches -= 1;
        slots.truncate(1.max(*watches));
    }
}
