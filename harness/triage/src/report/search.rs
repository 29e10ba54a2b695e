//! Finds the hunts and findings below some folders.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{HUNT, copies};
use crate::{Error, Folder};

#[derive(Default)]
pub(super) struct Found {
    pub hunts: BTreeSet<PathBuf>,
    pub findings: BTreeSet<Folder>,
}

/// The copies in `out` count only if that folder itself is named.
pub(super) fn search(roots: &[PathBuf], out: &Path, errors: &mut Vec<Error>) -> Found {
    let mut found = Found::default();
    let out = out.canonicalize().ok();
    for root in roots {
        match root.canonicalize() {
            Ok(root) if root.is_dir() => {
                let out = out.as_ref().filter(|out| !root.starts_with(out));
                let copies = out.map(|out| out.join(copies::FOLDER));
                found.walk(&root, copies.as_deref(), errors);
            }
            Ok(file) => errors.push(Error::read(&shorten(&file), "not a folder")),
            Err(error) => errors.push(Error::read(root, error)),
        }
    }
    found
}

impl Found {
    /// Follows no link, so every path below a canonical `root` is canonical too.
    fn walk(&mut self, root: &Path, except: Option<&Path>, errors: &mut Vec<Error>) {
        let wanted = |entry: &DirEntry| {
            let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.file_type().is_dir()
                && (entry.depth() == 0 || !hidden)
                && Some(entry.path()) != except
        };
        let mut walk = WalkDir::new(root).into_iter().filter_entry(wanted);
        let mut is_empty = true;
        while let Some(entry) = walk.next() {
            match entry.as_ref().map(DirEntry::path) {
                Ok(path) if path.join(HUNT).exists() => {
                    self.hunts.insert(shorten(&path.join(HUNT)));
                }
                Ok(path) if Folder::is_at(path) || hunt_of(path).is_some() => {
                    self.findings.insert(Folder(shorten(path)));
                    walk.skip_current_dir();
                }
                Ok(_) => continue,
                Err(error) => {
                    let path = shorten(error.path().unwrap_or(root));
                    errors.push(match error.io_error() {
                        Some(cause) => Error::read(&path, cause),
                        None => Error::read(&path, error),
                    });
                }
            }
            is_empty = false;
        }
        if is_empty {
            errors.push(Error::read(&shorten(root), "holds no hunt and no finding"));
        }
    }
}

/// The hunt's folder, for a folder among its findings. This also tells a finding by its place,
/// when the files that would show it are lost.
pub(super) fn hunt_of(path: &Path) -> Option<&Path> {
    let findings = path.parent().filter(|one| one.ends_with("findings"))?;
    findings.parent().filter(|hunt| hunt.join(HUNT).exists())
}

/// Relative to the current folder if it is inside, since a page gets passed around.
fn shorten(canonical: &Path) -> PathBuf {
    let here = env::current_dir().unwrap_or_default();
    match canonical.strip_prefix(here) {
        Ok(inside) if inside.as_os_str().is_empty() => PathBuf::from("."),
        Ok(inside) => inside.to_owned(),
        Err(_) => canonical.to_owned(),
    }
}
