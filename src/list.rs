//! A list that grows into the caller's buffer.

use std::mem::MaybeUninit;

/// Keeps the items that fit and counts them all, so that a short buffer learns the size it needs.
pub struct List<'a, T> {
    slots: &'a mut [MaybeUninit<T>],
    count: usize,
}

impl<'a, T> List<'a, T> {
    pub fn new(slots: &'a mut [MaybeUninit<T>]) -> Self {
        Self { slots, count: 0 }
    }

    /// How many items were added, whether they fitted or not.
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if let Some(slot) = self.slots.get_mut(self.count) {
            slot.write(item);
        }
        self.count += 1;
    }

    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
    }

    /// Adds `count` items, and returns the slots of those that fit, which the caller must fill.
    #[inline]
    pub fn add(&mut self, count: usize) -> &mut [MaybeUninit<T>] {
        let free = self.slots.get_mut(self.count..).unwrap_or_default();
        self.count = self.count.saturating_add(count);
        let fit = count.min(free.len());
        &mut free[..fit]
    }

    /// Items that don't fit are counted without being made.
    #[inline(always)]
    pub fn extend(&mut self, items: impl ExactSizeIterator<Item = T>) {
        for (slot, item) in self.add(items.len()).iter_mut().zip(items) {
            slot.write(item);
        }
    }
}
