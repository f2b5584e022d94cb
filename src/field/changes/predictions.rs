//! Parts that a client has broken off by itself. They stand and fall with its change to their rock.

use super::Changes;
use super::record::{Origin, Record};
use super::store::Entry;
use crate::error::Result;
use crate::field::rock::Id;

/// A server answers long before a client has predicted so many.
const MAX_PREDICTED: usize = 4096;

impl Changes {
    /// Makes room for [`Self::predict_parts`], which then cannot fail.
    pub fn reserve_predictions(&mut self, parts: usize) -> Result {
        Ok(self.predicted.try_reserve(if self.is_remote { parts } else { 0 })?)
    }

    pub fn predict_parts(&mut self, rock: Id, parts: &[Id]) {
        if self.is_remote {
            self.predicted.extend(parts.iter().map(|&part| [rock, part]));
            self.predicted.drain(..self.predicted.len().saturating_sub(MAX_PREDICTED));
        }
    }

    /// Removes the parts that the server has not told of, though it has overruled their rock. A part's own parts come after it.
    pub(super) fn drop_overruled_parts(&mut self) -> Result {
        let is_predicted = |entry: &&Entry| entry.record.origin == Origin::Made;
        for index in 0..self.predicted.len() {
            let [rock, part] = self.predicted[index];
            if !self.store.get(rock).is_some_and(|entry| entry.record.is_own())
                && let Some(old) = self.store.get(part).filter(is_predicted).cloned()
            {
                let (record, heard) = (Record::void(part, old.record.home, 0), self.age(&old));
                self.put(self.for_caching(Entry { record, heard, ..old }, Some(&old)), true)?;
            }
        }
        self.predicted.retain(|&[_, part]| self.store.get(part).filter(is_predicted).is_some());
        Ok(())
    }
}
