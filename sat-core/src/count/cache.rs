//! The counts of components, within a memory bound.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::component::Key;

/// An entry's share of a table that may be half empty, and the allocator's overhead.
const ENTRY_BYTES: usize = 128;

/// Two generations. When the newer fills half the bound, the older is dropped.
#[derive(Default)]
pub struct Cache {
    newer: FxHashMap<Key, BigUint>,
    older: FxHashMap<Key, BigUint>,
    newer_bytes: usize,
    max_bytes: usize,
}

impl Cache {
    pub fn new(max_bytes: usize) -> Cache {
        Cache { max_bytes, ..Cache::default() }
    }

    pub fn get(&self, key: &Key) -> Option<&BigUint> {
        self.newer.get(key).or_else(|| self.older.get(key))
    }

    pub fn insert(&mut self, key: Key, count: BigUint) {
        let bytes = ENTRY_BYTES + key.bytes() + count.bits() as usize / 8;
        if self.newer_bytes + bytes > self.max_bytes / 2 {
            self.older = std::mem::take(&mut self.newer);
            self.newer_bytes = 0;
        }
        self.newer_bytes += bytes;
        self.newer.insert(key, count);
    }
}

#[test]
fn a_full_cache_forgets_the_oldest_counts() {
    let mut cache = Cache::new(100 * ENTRY_BYTES);
    (0..1000).for_each(|number| cache.insert(Key::new(&mut [number]), number.into()));
    assert!(cache.newer.len() + cache.older.len() <= 100);
    assert_eq!(cache.get(&Key::new(&mut [0])), None);
    assert_eq!(cache.get(&Key::new(&mut [960])), Some(&960u32.into()));
}
