//! Counts open streams, connections or calls for each key, so that quotas can cap them.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex},
};

use super::locks::lock;

pub struct Tally<K>(Arc<Mutex<HashMap<K, u32>>>);

/// One unit of a [`Tally`], given back when this is dropped.
pub struct Counted<K: Hash + Eq> {
    tally: Tally<K>,
    key: K,
}

impl<K> Default for Tally<K> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K: Hash + Eq + Clone> Tally<K> {
    /// `None` if the key has reached `limit`. 0 means no limit.
    pub fn count_up_to(&self, key: &K, limit: u32) -> Option<Counted<K>> {
        let mut counts = lock(&self.0);
        let count = counts.entry(key.clone()).or_default();
        (limit == 0 || *count < limit).then(|| {
            *count += 1;
            Counted { tally: Self(self.0.clone()), key: key.clone() }
        })
    }

    pub fn count(&self, key: &K) -> u32 {
        lock(&self.0).get(key).copied().unwrap_or_default()
    }

    pub fn keys(&self) -> Vec<K> {
        lock(&self.0).keys().cloned().collect()
    }

    pub fn total(&self) -> u64 {
        lock(&self.0).values().copied().map(u64::from).sum()
    }
}

impl<K: Hash + Eq> Drop for Counted<K> {
    fn drop(&mut self) {
        let mut counts = lock(&self.tally.0);
        match counts.get_mut(&self.key) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(counts.remove(&self.key)),
        }
    }
}
