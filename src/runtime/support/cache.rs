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
}

struct Entries<K, V> {
    /// Each with its size in bytes.
    kept: LruCache<K, (Arc<V>, usize)>,
    capacity: usize,
    bytes: usize,
    budget: usize,
    /// The entries that are not kept. One that was kept until it was evicted has its size.
    held: HashMap<K, (Weak<V>, Option<usize>)>,
    /// The size of `held` at which its dead entries are swept out.
    sweep_at: usize,
}

impl<K: Hash + Eq + Clone, V> Entries<K, V> {
    fn hold(&mut self, key: K, entry: &Arc<V>, kept_bytes: Option<usize>) {
        if self.held.len() >= self.sweep_at {
            self.held.retain(|_, (entry, _)| entry.strong_count() > 0);
            self.sweep_at = 2 * self.held.len() + 64;
            self.held.shrink_to(self.sweep_at);
        }
        self.held.insert(key, (Arc::downgrade(entry), kept_bytes));
    }

    fn keep(&mut self, key: &K, entry: &Arc<V>, bytes: usize) {
        self.held.remove(key);
        self.bytes += bytes;
        self.bytes -= self.kept.put(key.clone(), (entry.clone(), bytes)).map_or(0, |old| old.1);
        while (self.kept.len() > self.capacity || self.bytes > self.budget)
            && let Some((key, (evicted, bytes))) = self.kept.pop_lru()
        {
            self.bytes -= bytes;
            if Arc::strong_count(&evicted) > 1 {
                self.hold(key, &evicted, Some(bytes));
            }
        }
    }
}

impl<K: Hash + Eq + Clone, V> Cache<K, V> {
    /// For entries that are all about the same size.
    pub fn new(capacity: usize) -> Self {
        Self::with_budget(capacity, usize::MAX)
    }

    /// Keeps up to `capacity` entries, of up to `budget` bytes in all.
    pub fn with_budget(capacity: usize, budget: usize) -> Self {
        let (kept, held) = (LruCache::unbounded(), HashMap::new());
        Self { entries: Entries { kept, capacity, bytes: 0, budget, held, sweep_at: 0 }.into() }
    }

    /// The size of the entries that are kept.
    pub fn bytes(&self) -> usize {
        lock(&self.entries).bytes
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
        lock(&self.entries).kept.get(key).map(|(entry, _)| entry.clone())
    }

    pub fn peek(&self, key: &K) -> Option<Arc<V>> {
        let entries = lock(&self.entries);
        let kept = entries.kept.peek(key).map(|(entry, _)| entry.clone());
        kept.or_else(|| entries.held.get(key)?.0.upgrade())
    }

    pub fn entry(&self, key: &K, new: impl FnOnce() -> V) -> Arc<V> {
        let mut entries = lock(&self.entries);
        if let Some((entry, _)) = entries.kept.get(key) {
            return entry.clone();
        }
        let held = entries.held.get(key).and_then(|(it, bytes)| Some((it.upgrade()?, *bytes)));
        let Some((entry, kept_bytes)) = held else {
            let entry = Arc::new(new());
            entries.hold(key.clone(), &entry, None);
            return entry;
        };
        if let Some(bytes) = kept_bytes {
            entries.keep(key, &entry, bytes);
        }
        entry
    }

    /// Keeps the key's entry until it is the least recently used of a full cache.
    pub fn keep(&self, key: &K, entry: &Arc<V>) {
        self.keep_sized(key, entry, 0);
    }

    /// The same, and counts its size against the budget. Call it again when that changes.
    pub fn keep_sized(&self, key: &K, entry: &Arc<V>, bytes: usize) {
        lock(&self.entries).keep(key, entry, bytes);
    }

    /// Stops keeping the key's entry, which then ends with its last holder.
    pub fn release(&self, key: &K) {
        let mut entries = lock(&self.entries);
        if let Some((entry, bytes)) = entries.kept.pop(key) {
            entries.bytes -= bytes;
            entries.hold(key.clone(), &entry, None);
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
    /// For a value that has just been stored.
    pub fn of(value: T) -> Self {
        Self(Mutex::new(Memory { value: Some((value, Instant::now())), changes: 0 }))
    }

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
    fn an_entry_that_grows_evicts_as_many_as_the_budget_needs() {
        let cache = Cache::with_budget(100, 50);
        (0..5).for_each(|key| cache.keep_sized(&key, &cache.entry(&key, || ()), 10));
        let held = cache.peek(&1).unwrap();
        cache.keep_sized(&0, &cache.entry(&0, || ()), 35);
        assert_eq!((cache.bytes(), cache.is_kept(&3), cache.is_kept(&4)), (45, false, true));
        // It comes back with its size.
        assert!(Arc::ptr_eq(&held, &cache.entry(&1, || ())));
        assert_eq!((cache.bytes(), cache.is_kept(&4)), (45, false));
        cache.release(&0);
        assert_eq!(cache.bytes(), 10);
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
