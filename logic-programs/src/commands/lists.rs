//! Serialising lists that may be too long to keep, and maps that keep their order.

use std::cell::RefCell;

use serde::{Serialize, Serializer};

/// A list is kept whole, so that its summary can precede it, up to this many atoms or moves.
/// They take 16 to 32 MB.
const MAX_WORDS_HELD: usize = 1_000_000;
/// What keeping an item costs beside its words, counted in words.
const WORDS_PER_ITEM: usize = 4;

/// The start of a list.
pub(super) struct Held<T> {
    pub items: Vec<T>,
    /// Whether the list ended within the limit.
    pub is_whole: bool,
}

/// Takes as much of `list` as may be kept in memory.
pub(super) fn hold<T>(list: impl Iterator<Item = T>, words: impl Fn(&T) -> usize) -> Held<T> {
    let mut items = Vec::new();
    let mut size = 0;
    for item in list {
        size += WORDS_PER_ITEM + words(&item);
        items.push(item);
        if size > MAX_WORDS_HELD {
            return Held { items, is_whole: false };
        }
    }
    Held { items, is_whole: true }
}

/// Serialises as the sequence of what an iterator has left, an item at a time.
pub(super) struct Streamed<I>(RefCell<I>);

impl<I> Streamed<I> {
    pub fn new(items: I) -> Streamed<I> {
        Streamed(RefCell::new(items))
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

/// Values by name. It serialises as a map, in this order.
pub(super) struct Named<'a, T>(pub Vec<(&'a str, T)>);

impl<'a, T> FromIterator<(&'a str, T)> for Named<'a, T> {
    fn from_iter<I: IntoIterator<Item = (&'a str, T)>>(entries: I) -> Self {
        Named(entries.into_iter().collect())
    }
}

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
