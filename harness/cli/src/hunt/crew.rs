//! Lets the cores stop checking together, without idling while one waits out a hanging compiler.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Default)]
pub struct Crew {
    at_work: Mutex<usize>,
    change: Condvar,
}

impl Crew {
    pub fn work<T>(&self, job: impl FnOnce() -> T) -> T {
        *self.count() += 1;
        let result = job();
        *self.count() -= 1;
        self.change.notify_all();
        result
    }

    /// Whether all the others finish their work within `patience`.
    pub fn gathers(&self, patience: Duration) -> bool {
        let waited = (self.change).wait_timeout_while(self.count(), patience, |count| *count > 0);
        *waited.unwrap_or_else(PoisonError::into_inner).0 == 0
    }

    fn count(&self) -> MutexGuard<'_, usize> {
        self.at_work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crew_gathers_only_once_the_last_one_is_done() {
        let crew = Crew::default();
        assert!(!crew.work(|| crew.gathers(Duration::ZERO)));
        assert!(crew.gathers(Duration::ZERO));
    }
}
