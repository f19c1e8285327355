//! Turns the few distinct texts that fill millions of rows into small numbers.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A text of up to 19 bytes, padded and followed by its length.
type ShortKey = [u8; 20];

/// Remembers what each distinct text means.
pub(super) struct Memo<T> {
    /// Most names fit in the table itself, which saves a cache miss for each.
    short: FxHashMap<ShortKey, T>,
    long: FxHashMap<Box<str>, T>,
}

impl<T: Copy> Memo<T> {
    pub fn new() -> Self {
        Self { short: FxHashMap::default(), long: FxHashMap::default() }
    }

    pub fn get(&mut self, text: &str, read: impl FnOnce() -> T) -> T {
        let mut key = ShortKey::default();
        if text.len() < key.len() {
            key[..text.len()].copy_from_slice(text.as_bytes());
            key[key.len() - 1] = text.len() as u8;
            return *self.short.entry(key).or_insert_with(read);
        }
        match self.long.get(text) {
            Some(&meaning) => meaning,
            None => *self.long.entry(text.into()).or_insert_with(read),
        }
    }
}

/// Adds texts to a table, giving one index to all texts with the same key.
pub(super) struct Interner<'a> {
    texts: &'a mut Vec<String>,
    by_key: Memo<u32>,
}

impl<'a> Interner<'a> {
    pub fn new(texts: &'a mut Vec<String>, key: fn(&str) -> String) -> Self {
        let mut by_key = Memo::new();
        for (text, index) in texts.iter().zip(0..) {
            by_key.get(&key(text), || index);
        }
        Self { texts, by_key }
    }

    pub fn index(&mut self, key: &str, text: &str) -> u32 {
        self.by_key.get(key, || push(self.texts, text.to_owned()))
    }
}

/// Appends `item` and gives its index.
pub(super) fn push<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}

/// The index of the item with this key, which `make` makes if there is none yet.
pub(super) fn index_or_push<K: Eq + Hash, T>(
    indices: &mut FxHashMap<K, u32>,
    table: &mut Vec<T>,
    key: K,
    make: impl FnOnce() -> T,
) -> u32 {
    *indices.entry(key).or_insert_with(|| push(table, make()))
}
