//! One HTML page about any number of hunts, with summaries for CI systems.
//!
//! A *specimen* is one finding's folder. Specimens with the same id are one [`Bug`].

mod copies;
mod excerpt;
mod merge;
mod page;
mod plot;
mod search;
mod specimen;

use std::path::{Path, PathBuf};

use serde::Serialize;

pub use merge::Bug;

use crate::{Error, files};
use specimen::Specimen;

/// The file that makes a folder a hunt's.
const HUNT: &str = "hunt.json";

/// All that some folders hold. Neither their order, their spelling nor a copy changes it, except for
/// the errors about folders that do not exist.
pub struct Survey {
    /// The `hunt.json` of each hunt.
    pub hunts: Vec<PathBuf>,
    /// New before known, then by tool and kind, then the most frequent first.
    pub bugs: Vec<Bug>,
    pub errors: Vec<Error>,
    originals: copies::Originals,
}

impl Survey {
    /// Passes over what is damaged, and notes it in `errors`. The report is to go to `out`.
    pub fn of(roots: &[PathBuf], out: &Path) -> Self {
        let mut errors = Vec::new();
        let mut found = search::search(roots, out, &mut errors);
        let originals = copies::drop_copies(&mut found);
        let folders = found.findings.into_iter();
        let bugs = merge::merge(folders.filter_map(|folder| Specimen::read(folder, &mut errors)));
        Self {
            hunts: found.hunts.into_iter().collect(),
            bugs,
            errors,
            originals,
        }
    }

    /// `summary` is the object of `hunt --json`. `hunts` holds the length of each in seconds.
    pub fn write(&self, summary: &impl Serialize, hunts: &[f64], out: &Path) -> Result<(), Error> {
        for (name, text) in page::render(&self.bugs, summary, hunts) {
            files::write(&out.join(name), text)?;
        }
        copies::keep(&self.originals, out, self.errors.is_empty())
    }
}
