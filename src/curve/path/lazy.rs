//! What a path works out only when it is first asked for, in memory that an edit has reserved.

use std::sync::{Mutex, OnceLock, PoisonError};

/// The value is in one of the two: readers on many threads share the first without a lock.
#[derive(Default)]
pub struct Lazy<T> {
    current: OnceLock<T>,
    outdated: Mutex<T>,
}

impl<T: Default> Lazy<T> {
    #[inline]
    pub fn get(&self, refresh: impl FnOnce(&mut T)) -> &T {
        self.current.get_or_init(|| {
            let mut value =
                std::mem::take(&mut *self.outdated.lock().unwrap_or_else(PoisonError::into_inner));
            refresh(&mut value);
            value
        })
    }

    pub fn invalidate(&mut self) -> &mut T {
        let outdated = self.outdated.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = self.current.take() {
            *outdated = value;
        }
        outdated
    }
}
