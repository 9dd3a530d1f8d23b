//! The attacks and tables that have been worked out under one set of rules, shared between threads.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;

use super::table::{Table, TableKey};
use crate::RuleError;
use crate::rules::Attack;

/// When it holds more than this, it starts again.
const MOST_BYTES: usize = 192 << 20;
/// Roughly what an entry costs besides its lists.
const ENTRY_BYTES: usize = 200;

pub(super) type Map<K, V> = HashMap<K, V, FixedState>;

#[derive(Default)]
pub(crate) struct Cache(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    /// By the fingerprints of the attacker and the target.
    attacks: Map<[u64; 2], Arc<Attack>>,
    tables: Map<TableKey, Arc<Table>>,
    bytes: usize,
    restarts: u64,
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Cache")
    }
}

impl Cache {
    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks the cache to add an entry of this size.
    fn with_room_for(&self, bytes: usize) -> MutexGuard<'_, Contents> {
        let mut contents = self.lock();
        if contents.bytes > MOST_BYTES {
            *contents = Contents {
                restarts: contents.restarts + 1,
                ..Contents::default()
            };
        }
        contents.bytes += ENTRY_BYTES + bytes;
        contents
    }

    /// How often it has started again. Whoever keeps its entries should let go of them when this changes.
    pub(super) fn restarts(&self) -> u64 {
        self.lock().restarts
    }

    pub fn attack(
        &self,
        pair: [u64; 2],
        work_out: impl FnOnce() -> Result<Attack, RuleError>,
    ) -> Result<Arc<Attack>, RuleError> {
        if let Some(known) = self.lock().attacks.get(&pair) {
            return Ok(Arc::clone(known));
        }
        let attack = Arc::new(work_out()?);
        let mut contents = self.with_room_for(size_of_val(attack.damage.outcomes()));
        Ok(Arc::clone(contents.attacks.entry(pair).or_insert(attack)))
    }

    pub(super) fn table(&self, key: TableKey, attack: &Attack) -> Arc<Table> {
        if let Some(known) = self.lock().tables.get(&key) {
            return Arc::clone(known);
        }
        let table = Arc::new(Table::new(key, attack));
        let mut contents = self.with_room_for(table.bytes());
        Arc::clone(contents.tables.entry(key).or_insert(table))
    }
}
