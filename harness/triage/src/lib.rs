//! Turns failures into reports that a maintainer can act on.
//!
//! A *sighting* is one kernel that failed. The [`Ledger`] sorts sightings into *groups*, one per
//! bug, and [`examine`]s those that no group explains: it confirms them, [`reduce`]s them, and
//! takes a [`trigger`] from the result. Each group is stored as a [`Finding`].

mod bisect;
mod error;
mod examine;
pub mod files;
mod finding;
mod groups;
mod kinship;
mod known;
mod ledger;
mod markup;
pub mod reduce;
pub mod report;
mod repro;
mod shortcut;
mod suspects;
mod target;
pub mod trigger;
pub mod typed;

pub use bisect::{Bisection, Point, Standing, bisect};
pub use error::Error;
pub use examine::{Diagnosis, Examination, examine};
pub use finding::{Finding, Folder, Listing, Recurrence, Reduction, ToolVersion, WrongLane};
pub use groups::Groups;
pub use known::{KnownBug, KnownList, Status};
pub use ledger::{Backlog, Ledger};
pub use target::{Sighting, Target};
