//! Runs jobs in worker processes, so that a compiler that crashes, hangs or eats memory costs one
//! request.
//!
//! A *host* is what a worker loads once: a compiler's library, or a device. A *job* is one request
//! to a host. A call ends in the job's reply, in a [`Death`], which is the host's doing, or in an
//! [`Error`], which is not.

pub(crate) mod capture;
mod crash_handler;
mod death;
mod disk;
mod job;
mod pool;
mod process;
mod process_tree;
mod protocol;
mod registry;
mod serve;
pub(crate) mod subprocess;
mod tail;

pub use death::{Clock, Crash, Death, Ending, Error};
pub use job::{Failure, Host, Job};
pub use pool::{CpuSeconds, Limits, Pool};
pub use serve::{SUBCOMMAND, serve};
