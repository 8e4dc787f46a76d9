//! Copies of what the database holds.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, Weak},
    time::Instant,
};

use lru::LruCache;

use super::locks::lock;
use crate::limits::MAX_SHARED_CACHE_AGE;

/// One shared value for each key, so that its locks and signals mean something.
///
/// An entry lives for as long as someone holds it. Only one that is [kept](Self::keep) outlives its
/// holders and counts against the capacity, so look-ups of keys that lead nowhere evict nothing.
pub struct Cache<K, V> {
    entries: Mutex<Entries<K, V>>,
    capacity: usize,
}

struct Entries<K, V> {
    kept: LruCache<K, Arc<V>>,
    /// The entries that are not kept, each with whether it was kept until it was evicted.
    held: HashMap<K, (Weak<V>, bool)>,
    /// The size of `held` at which its dead entries are swept out.
    sweep_at: usize,
}

impl<K: Hash + Eq + Clone, V> Entries<K, V> {
    fn hold(&mut self, key: K, entry: &Arc<V>, was_kept: bool) {
        if self.held.len() >= self.sweep_at {
            self.held.retain(|_, (entry, _)| entry.strong_count() > 0);
            self.sweep_at = 2 * self.held.len() + 64;
            self.held.shrink_to(self.sweep_at);
        }
        self.held.insert(key, (Arc::downgrade(entry), was_kept));
    }

    fn keep(&mut self, key: &K, entry: &Arc<V>, capacity: usize) {
        self.held.remove(key);
        self.kept.put(key.clone(), entry.clone());
        if self.kept.len() > capacity
            && let Some((key, evicted)) = self.kept.pop_lru()
            && Arc::strong_count(&evicted) > 1
        {
            self.hold(key, &evicted, true);
        }
    }
}

impl<K: Hash + Eq + Clone, V> Cache<K, V> {
    pub fn new(capacity: usize) -> Self {
        let entries = Entries { kept: LruCache::unbounded(), held: HashMap::new(), sweep_at: 0 };
        Self { entries: Mutex::new(entries), capacity }
    }

    /// The entries that are kept or held.
    pub fn len(&self) -> usize {
        let entries = lock(&self.entries);
        entries.kept.len() + entries.held.values().filter(|(it, _)| it.strong_count() > 0).count()
    }

    pub fn is_kept(&self, key: &K) -> bool {
        lock(&self.entries).kept.contains(key)
    }

    /// Counts as a use of the entry.
    pub fn kept(&self, key: &K) -> Option<Arc<V>> {
        lock(&self.entries).kept.get(key).cloned()
    }

    pub fn peek(&self, key: &K) -> Option<Arc<V>> {
        let entries = lock(&self.entries);
        entries.kept.peek(key).cloned().or_else(|| entries.held.get(key)?.0.upgrade())
    }

    pub fn entry(&self, key: &K, new: impl FnOnce() -> V) -> Arc<V> {
        let mut entries = lock(&self.entries);
        if let Some(entry) = entries.kept.get(key) {
            return entry.clone();
        }
        let held =
            entries.held.get(key).and_then(|(it, was_kept)| Some((it.upgrade()?, *was_kept)));
        let Some((entry, was_kept)) = held else {
            let entry = Arc::new(new());
            entries.hold(key.clone(), &entry, false);
            return entry;
        };
        if was_kept {
            entries.keep(key, &entry, self.capacity);
        }
        entry
    }

    /// Keeps the key's entry until it is the least recently used of a full cache.
    pub fn keep(&self, key: &K, entry: &Arc<V>) {
        lock(&self.entries).keep(key, entry, self.capacity);
    }

    /// Stops keeping the key's entry, which then ends with its last holder.
    pub fn release(&self, key: &K) {
        let mut entries = lock(&self.entries);
        if let Some(entry) = entries.kept.pop(key) {
            entries.hold(key.clone(), &entry, false);
        }
    }
}

/// A value as it was last read from the database. A read that overlaps a change is not kept.
pub struct CachedRead<T>(Mutex<Memory<T>>);

struct Memory<T> {
    value: Option<(T, Instant)>,
    changes: u64,
}

impl<T> Default for CachedRead<T> {
    fn default() -> Self {
        Self(Mutex::new(Memory { value: None, changes: 0 }))
    }
}

impl<T: Clone> CachedRead<T> {
    /// `is_shared` says that other servers may change the value, so that it expires.
    pub fn cached(&self, is_shared: bool) -> Option<T> {
        let memory = lock(&self.0);
        let (value, at) = memory.value.as_ref()?;
        (!is_shared || at.elapsed() < MAX_SHARED_CACHE_AGE).then(|| value.clone())
    }

    /// The cached value, or else what `read` gives.
    pub async fn get<E, F>(&self, is_shared: bool, read: impl FnOnce() -> F) -> Result<T, E>
    where
        F: Future<Output = Result<T, E>>,
    {
        if let Some(value) = self.cached(is_shared) {
            return Ok(value);
        }
        let (changes, began) = (lock(&self.0).changes, Instant::now());
        let value = Box::pin(read()).await?;
        let mut memory = lock(&self.0);
        if memory.changes == changes {
            memory.value = Some((value.clone(), began));
        }
        Ok(value)
    }

    /// Call it after a write that may have changed the value.
    pub fn invalidate(&self) {
        let mut memory = lock(&self.0);
        *memory = Memory { value: None, changes: memory.changes + 1 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn evicts_the_oldest_entry_that_nobody_holds() {
        let cache = Cache::new(3);
        let held = cache.entry(&0, || "held");
        cache.keep(&0, &held);
        for key in 1..100 {
            cache.keep(&key, &cache.entry(&key, || "idle"));
        }
        assert!(Arc::ptr_eq(&held, &cache.entry(&0, || "second copy")));
        assert_eq!(cache.len(), 3);
        assert!(cache.peek(&99).is_some() && cache.peek(&1).is_none());
    }

    #[test]
    fn entries_that_are_not_kept_evict_nothing_and_leave_nothing_behind() {
        let cache = Cache::new(1);
        cache.keep(&0, &cache.entry(&0, || "kept"));
        let crowd: Vec<_> = (1..100).map(|key| cache.entry(&key, || "unknown")).collect();
        assert!(Arc::ptr_eq(&crowd[0], &cache.entry(&1, || "second copy")));
        drop(crowd);
        (100..10_000).for_each(|key| drop(cache.entry(&key, || "unknown")));
        assert_eq!((cache.len(), cache.peek(&0)), (1, Some("kept".into())));
        assert!(lock(&cache.entries).held.len() <= 64);
    }

    #[tokio::test]
    async fn a_read_that_overlaps_a_change_is_not_remembered() {
        let name = CachedRead::default();
        let overlapping = name.get(false, || async {
            name.invalidate();
            Ok::<_, ()>("old")
        });
        assert_eq!(overlapping.await, Ok("old"));
        assert_eq!(name.get(false, || async { Ok::<_, ()>("new") }).await, Ok("new"));
        assert_eq!(name.get(false, || async { Err(()) }).await, Ok("new"));
    }
}
