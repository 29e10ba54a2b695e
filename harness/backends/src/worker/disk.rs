//! Keeps a compiler from filling the disk, and a full disk from being blamed on a compiler.

use std::io;
use std::path::Path;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// The largest file that a worker or its children can write.
const FILE_BYTES: u64 = 256 << 20;
/// More than the files of any one request.
const ROOM_BYTES: u64 = 16 << 20;

/// For this process and its children, which get SIGXFSZ for a larger file.
pub(super) fn limit_files() -> io::Result<()> {
    if has_lower_limit() {
        return Ok(());
    }
    let limit = Rlimit {
        current: Some(FILE_BYTES),
        ..getrlimit(Resource::Fsize)
    };
    Ok(setrlimit(Resource::Fsize, limit)?)
}

/// Whether the user's own limit is the one that a worker would meet.
pub(super) fn has_lower_limit() -> bool {
    let limit = getrlimit(Resource::Fsize).current;
    limit.is_some_and(|bytes| bytes < FILE_BYTES)
}

pub(super) fn is_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        // A file system without a size gives zero for both.
        disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < ROOM_BYTES
    })
}
