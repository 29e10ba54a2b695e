//! Changes the files of a folder together, so that no kill or full disk leaves a mixture.
//!
//! The new files are first written to a hidden folder beside it. One rename then makes that the
//! folder itself, or its pending update, which is finished now or by whoever opens it next.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{Error, files};

const PENDING: &str = ".update";
const STAGED: &str = ".staged";

/// Files that `contents` do not name stay.
pub(super) fn write(folder: &Path, contents: &[(String, Vec<u8>)]) -> Result<(), Error> {
    finish(folder)?;
    let staged = hidden(folder);
    remove(&staged, fs::remove_dir_all)?;
    let mut each = contents.iter();
    let written = each.try_for_each(|(name, bytes)| files::write(&staged.join(name), bytes));
    let place = match folder.exists() {
        true => folder.join(PENDING),
        false => folder.to_owned(),
    };
    written
        .and_then(|()| fs::rename(&staged, place).map_err(Error::write(folder)))
        .inspect_err(|_| drop(fs::remove_dir_all(&staged)))?;
    finish(folder)
}

/// Moves the files of a pending update into place.
pub(super) fn finish(folder: &Path) -> Result<(), Error> {
    let pending = folder.join(PENDING);
    let move_all = || -> io::Result<()> {
        let names = fs::read_dir(&pending)?.map(|entry| Ok(entry?.file_name()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        // The record names the other files.
        names.sort_by_key(|name| name == super::folder::RECORD);
        for name in names {
            let (new, old) = (pending.join(&name), folder.join(name));
            if old.is_dir() {
                fs::remove_dir_all(&old)?;
            }
            fs::rename(new, old)?;
        }
        fs::remove_dir(&pending)
    };
    match fs::symlink_metadata(&pending) {
        Ok(found) if found.is_dir() => move_all().map_err(Error::write(folder)),
        _ => Ok(()),
    }
}

/// Clears what a killed process left half-written in a folder that only this one writes to.
pub(crate) fn recover(root: &Path) -> Result<(), Error> {
    let entries = WalkDir::new(root).min_depth(1).contents_first(true);
    let entries: Vec<_> = entries.into_iter().flatten().collect();
    for entry in entries {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy());
        if name == PENDING && entry.depth() == 2 {
            finish(path.parent().unwrap_or(root))?;
        } else if name.starts_with('.') && name.ends_with(STAGED) && entry.depth() == 1 {
            remove(path, fs::remove_dir_all)?;
        } else if entry.file_type().is_dir() {
            files::sweep(path);
        }
    }
    Ok(())
}

/// The folder is gone in one step.
pub(super) fn discard(folder: &Path) -> Result<(), Error> {
    let hidden = hidden(folder);
    remove(&hidden, fs::remove_dir_all)?;
    fs::rename(folder, &hidden).map_err(Error::write(folder))?;
    remove(&hidden, fs::remove_dir_all)
}

/// Where a folder is while it is not whole. A search passes over it.
fn hidden(folder: &Path) -> PathBuf {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    folder.with_file_name(format!(".{name}{STAGED}"))
}

pub(crate) fn remove(path: &Path, how: fn(PathBuf) -> io::Result<()>) -> Result<(), Error> {
    match how(path.to_owned()) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.map_err(Error::write(path)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_update_that_was_cut_short_is_finished_and_one_that_was_not_ready_is_dropped() {
        let root = tempfile::tempdir().unwrap();
        let put = |name: &str, text| files::write(&root.path().join(name), text).unwrap();
        put("a/moved", "new");
        put("a/waiting", "old");
        put("a/notes", "mine");
        put("a/.update/waiting", "new");
        put("a/.unfinished-XYZ", "half");
        put(".a.staged/moved", "newer");
        recover(root.path()).unwrap();

        let files = WalkDir::new(root.path()).sort_by_file_name().into_iter();
        let files = files.flatten().filter(|entry| entry.path().is_file());
        let texts: Vec<_> = files
            .map(|file| fs::read_to_string(file.path()).unwrap())
            .collect();
        assert_eq!(texts, ["new", "mine", "new"]);
    }
}
