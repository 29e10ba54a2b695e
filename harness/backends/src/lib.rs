//! The compilers and devices that warpsmith tests, and the processes that keep them at a distance.
//!
//! A [`Backend`] is a row of a table: a source language and a list of [`stages`]. A [`Lab`] binds
//! one to this machine's compilers and best device, which gives a [`Chain`]. A chain checks cases
//! and gives each a [`Verdict`].
//!
//! Below that, [`toolchain`] finds or installs a compiler. [`tools`] and [`devices`] hold the jobs
//! that can be asked of one, and a [`worker::Pool`] runs each job in a process that may crash or
//! hang.

mod artifact;
mod backend;
mod chain;
mod compare;
pub mod devices;
mod lab;
pub mod options;
mod signature;
pub mod stages;
pub mod toolchain;
pub mod tools;
mod verdict;
mod version;
pub mod worker;

pub use artifact::{Artifact, Language};
pub use backend::Backend;
pub use chain::{
    Chain, Compiled, Culprit, Device, Extent, Fit, Maker, Module, Proof, Trace, TracedStage,
    launch, untyped,
};
pub use compare::{Difference, differences};
pub use lab::{Lab, Setup, SetupError};
pub use verdict::{Failure, Kind, Verdict};
pub use version::Version;
