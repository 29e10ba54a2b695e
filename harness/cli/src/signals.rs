//! What Ctrl-C and SIGTERM do to a command that has work to save.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use warpsmith_backends::SetupError;
use warpsmith_backends::worker::{self, Pool};

use crate::Exit;

pub struct Signals(Arc<OnceLock<Arc<Pool>>>);

impl Signals {
    /// At first a signal ends the process, after `farewell`. Nothing else would stop an install.
    pub fn handle(farewell: impl Fn() + Send + 'static) -> Result<Self> {
        let pool = Arc::new(OnceLock::<Arc<Pool>>::new());
        let theirs = Arc::clone(&pool);
        let handler = move || match theirs.get() {
            Some(pool) => pool.cancel(),
            None => {
                farewell();
                std::process::exit(Exit::CouldNotRun as i32)
            }
        };
        ctrlc::set_handler(handler).context("cannot handle signals")?;
        Ok(Self(pool))
    }

    /// From now on a signal ends every call to a worker instead.
    pub fn cancel(self, pool: &Arc<Pool>) {
        self.0.get_or_init(|| Arc::clone(pool));
    }
}

pub fn is_cancellation(error: &anyhow::Error) -> bool {
    use worker::Error::Cancelled;
    let of_triage = error.downcast_ref::<warpsmith_triage::Error>();
    matches!(error.downcast_ref(), Some(Cancelled))
        || matches!(error.downcast_ref(), Some(SetupError::Worker(Cancelled)))
        || of_triage.is_some_and(warpsmith_triage::Error::is_cancellation)
}
