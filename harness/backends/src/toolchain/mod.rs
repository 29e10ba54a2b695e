//! Which build of a compiler to test, and where it is.
//!
//! A [`Tool`] has pinned [`Release`]s, which a [`Store`] installs side by side. A user's [`Choice`],
//! or the lack of one, resolves to an [`Installation`].

mod choice;
mod installer;
mod search;
mod store;
mod table;
mod tvm;

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::{fmt, fs, io};

use serde::{Deserialize, Serialize};

pub use choice::{Choice, ParseError, Release};
pub use store::{IfMissing, Store};
pub use table::Tool;

use crate::worker;

/// One build of a tool on this machine.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Installation {
    pub tool: Tool,
    pub version: String,
    pub origin: Origin,
    /// The absolute path of the program, the shared library, or a Vulkan driver's manifest.
    pub path: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Origin {
    /// Installed by warpsmith.
    Managed,
    /// Found on the machine.
    System,
    /// Named by `TOOL=PATH`.
    User,
}

impl Installation {
    /// Tells one build of the user's from the next, which has the same version: its path, and when
    /// a program or library last changed there or in the `lib` beside it.
    pub fn stamp(&self) -> Option<String> {
        let folder = self.path.parent().filter(|_| self.origin == Origin::User)?;
        let entries = [folder, &folder.with_file_name("lib")].map(fs::read_dir);
        let changed = |entry: fs::DirEntry| {
            let file = fs::metadata(entry.path())
                .ok()
                .filter(fs::Metadata::is_file)?;
            let is_library = entry.file_name().to_string_lossy().contains(".so");
            let is_code = is_library || file.mode() & 0o111 != 0 || entry.path() == self.path;
            is_code.then(|| (file.mtime(), file.mtime_nsec()))
        };
        let all = entries.into_iter().flatten().flatten().flatten();
        let (seconds, nanoseconds) = all.filter_map(changed).max()?;
        Some(format!(
            "{} of {seconds}.{nanoseconds:09}",
            self.path.display()
        ))
    }

    /// Names the installation in errors, which may arise before its version is known.
    pub(crate) fn location(&self) -> String {
        format!("{} at {}", self.tool, self.path.display())
    }
}

impl fmt::Display for Installation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ({})", self.tool, self.version, self.origin)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0} is not installed; run `warpsmith toolchain install {0}`, or add `--install`")]
    Missing(Release),
    #[error("there is no {tool} at {}; give the path of {expected}, or of its folder", .path.display())]
    NotAtPath {
        tool: Tool,
        path: PathBuf,
        expected: &'static str,
    },
    #[error("there is no cache folder for toolchains; set WARPSMITH_HOME")]
    NoHome,
    #[error("cannot use {}; WARPSMITH_HOME selects another folder", .path.display())]
    Store { path: PathBuf, source: io::Error },
    #[error("cannot install {release}: {reason}")]
    Install { release: Release, reason: String },
    #[error(transparent)]
    Worker(#[from] worker::Error),
}
