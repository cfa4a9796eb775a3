//! Prepared tiles, shared by the threads of one count and dropped when memory runs short.

use crate::count::tile::Tile;
use crate::error::Result;
use crate::job::lock;
use crate::memory::MEGABYTE;
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex};

/// Enough for every tile of a small board. On a large one, making a tile again costs little.
const BUDGET_BYTES: usize = 64 * MEGABYTE;

/// A share, a colour, and the bands of the rows and the columns.
pub type Place = [usize; 4];
/// Each form of a tile is a type of its own.
type Key = (TypeId, Place);

pub trait Footprint: Any + Send + Sync {
    fn bytes(&self) -> usize;
}

impl Footprint for Tile {
    fn bytes(&self) -> usize {
        size_of_val(&self.placements[..]) + size_of_val(&self.owners[..])
    }
}

#[derive(Default)]
pub struct Cache(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    entries: FxHashMap<Key, Entry>,
    bytes: usize,
    clock: u64,
}

struct Entry {
    /// Locked while one thread makes the tile, so that the others wait for it.
    slot: Arc<Mutex<Option<Arc<dyn Any + Send + Sync>>>>,
    bytes: usize,
    last_used: u64,
}

impl Cache {
    pub fn get<T: Footprint>(&self, place: Place, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let key = (TypeId::of::<T>(), place);
        let slot = {
            let contents = &mut *lock(&self.0);
            contents.clock += 1;
            let entry = contents.entries.entry(key).or_insert_with(|| Entry {
                slot: Arc::default(),
                bytes: 0,
                last_used: 0,
            });
            entry.last_used = contents.clock;
            Arc::clone(&entry.slot)
        };
        let mut slot = lock(&slot);
        if let Some(tile) = slot.clone().and_then(|tile| tile.downcast().ok()) {
            return Ok(tile);
        }
        let tile = Arc::new(make()?);
        *slot = Some(tile.clone());
        lock(&self.0).charge(key, tile.bytes());
        Ok(tile)
    }

    /// As `get`, for what only two callers need. The second one takes it out, so its memory is used again.
    pub fn hand_over<T: Footprint>(&self, place: Place, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let mut first = false;
        let tile = self.get(place, || {
            first = true;
            make()
        })?;
        if !first {
            lock(&self.0).remove((TypeId::of::<T>(), place));
        }
        Ok(tile)
    }
}

impl Contents {
    fn remove(&mut self, key: Key) {
        self.bytes -= self.entries.remove(&key).map_or(0, |entry| entry.bytes);
    }

    fn charge(&mut self, key: Key, bytes: usize) {
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.bytes += bytes;
            self.bytes += bytes;
        }
        while self.bytes > BUDGET_BYTES {
            let oldest = self.entries.iter().min_by_key(|(_, entry)| entry.last_used).map(|(&key, _)| key);
            let Some(key) = oldest else { break };
            self.remove(key);
        }
    }
}
