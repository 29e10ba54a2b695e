//! Why triage could not go on.

use std::io;
use std::path::{Path, PathBuf};

use warpsmith_backends::worker;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Worker(#[from] worker::Error),
    #[error("cannot write {}: {cause}", .path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} has reached the limit of {} findings; go on with another `--out`", .0.display(), .1)]
    Crowded(PathBuf, usize),
    /// The cause may begin with `line:column:`.
    #[error("{}:{}{cause}", .path.display(), if .cause.starts_with(|c: char| c.is_ascii_digit()) { "" } else { " " })]
    Read { path: PathBuf, cause: String },
}

impl Error {
    pub fn read(path: &Path, cause: impl ToString) -> Self {
        let (path, cause) = (path.to_owned(), cause.to_string());
        Self::Read { path, cause }
    }

    pub fn write(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write {
            path: path.to_owned(),
            cause,
        }
    }

    /// Whether the run was told to stop.
    pub fn is_cancellation(&self) -> bool {
        matches!(self, Self::Worker(worker::Error::Cancelled))
    }
}
