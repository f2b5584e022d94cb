//! What a path works out only when it is first asked for, in memory that an edit has reserved.

use std::sync::{OnceLock, PoisonError, RwLock};

/// The value is in one of the two: readers on many threads share the first without a lock.
#[derive(Default)]
pub struct Lazy<T> {
    current: OnceLock<T>,
    outdated: RwLock<T>,
}

impl<T: Default> Lazy<T> {
    #[inline]
    pub fn get(&self, refresh: impl FnOnce(&mut T)) -> &T {
        self.current.get_or_init(|| {
            let mut value =
                std::mem::take(&mut *self.outdated.write().unwrap_or_else(PoisonError::into_inner));
            refresh(&mut value);
            value
        })
    }

    pub fn get_mut(&mut self, refresh: impl FnOnce(&mut T)) -> &mut T {
        self.get(refresh);
        self.current.get_mut().expect("get has set it")
    }

    /// Reads the value that waits to be refreshed. If there is none, that is the default.
    pub fn with_outdated<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&self.outdated.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn invalidate(&mut self) -> &mut T {
        let outdated = self.outdated.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = self.current.take() {
            *outdated = value;
        }
        outdated
    }
}
