//! Lets a result count once however often it was copied, and makes the copies with which a report
//! can itself be merged.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use walkdir::WalkDir;

use super::search::{Found, hunt_of};
use crate::finding::update;
use crate::{Error, Folder, files};

/// In a report's folder.
pub(super) const FOLDER: &str = "results";

/// What tells the copies of one hunt from other hunts.
#[derive(Deserialize)]
struct History {
    seconds: f64,
    /// A name for each time that the hunt was started, the latest last.
    #[serde(default)]
    runs: Vec<String>,
    #[serde(skip)]
    text: String,
}

/// The folders that count, by a name that all their copies share.
pub(super) type Originals = BTreeMap<String, PathBuf>;

/// Takes out of `found` each hunt of which it has a later state or another copy, and each copy of
/// a finding that is outside any hunt.
pub(super) fn drop_copies(found: &mut Found) -> Originals {
    let read = |path: &PathBuf| Some((path.clone(), History::read(path)?));
    let mut hunts: Vec<_> = found.hunts.iter().filter_map(read).collect();
    hunts.sort_by_key(|(path, history)| (Reverse(history.seconds.to_bits()), nearness(path)));
    let (mut originals, mut kept) = (Originals::new(), Vec::<History>::new());
    for (path, history) in hunts {
        let folder = path.parent().unwrap_or(&path);
        if kept.iter().any(|other| other.includes(&history)) {
            found.hunts.remove(&path);
            found.findings.retain(|one| hunt_of(&one.0) != Some(folder));
        } else {
            // A later state of one run replaces the earlier copy.
            let by_run = history.runs.last().map(|run| name("hunt", run));
            let by_run = by_run.filter(|name| !originals.contains_key(name));
            let name = by_run.unwrap_or_else(|| name("hunt", &history.text));
            originals.insert(name, folder.to_owned());
            kept.push(history);
        }
    }

    let hunts: BTreeSet<_> = originals.values().cloned().collect();
    let is_loose = |one: &Folder| hunt_of(&one.0).is_none_or(|hunt| !hunts.contains(hunt));
    let mut findings: Vec<_> = found.findings.iter().cloned().collect();
    findings.sort_by_key(|one| (is_loose(one), nearness(&one.0)));
    let mut records = BTreeSet::new();
    for finding in findings {
        let Some(record) = text(&finding.record()) else {
            continue;
        };
        let name = name("finding", &record);
        match (is_loose(&finding), records.insert(name.clone())) {
            (true, true) => drop(originals.insert(name, finding.0)),
            (true, false) => drop(found.findings.remove(&finding)),
            (false, _) => {}
        }
    }
    originals
}

/// Copies into a report's folder each result that is not there already. With `prunes`, the copies
/// that an earlier report had and this one lacks go.
pub(super) fn keep(originals: &Originals, out: &Path, prunes: bool) -> Result<(), Error> {
    let inside = out.canonicalize().map_err(Error::write(out))?;
    let (copies, mut wanted) = (inside.join(FOLDER), BTreeSet::new());
    for (name, folder) in originals {
        let folder = Path::new(".").join(folder).canonicalize();
        let folder = folder.map_err(Error::write(&copies))?;
        if folder.starts_with(&inside) {
            wanted.insert(folder);
            continue;
        }
        let (copy, staged) = (copies.join(name), copies.join(".staged"));
        update::remove(&staged, fs::remove_dir_all)?;
        copy_result(&folder, &staged, &inside).map_err(Error::write(&copy))?;
        update::remove(&copy, fs::remove_dir_all)?;
        fs::rename(&staged, &copy).map_err(Error::write(&copy))?;
        wanted.insert(copy);
    }
    for entry in fs::read_dir(&copies).into_iter().flatten().flatten() {
        let is_wanted = wanted.iter().any(|one| one.starts_with(entry.path()));
        if prunes && !is_wanted && is_name(&entry.file_name().to_string_lossy()) {
            update::remove(&entry.path(), fs::remove_dir_all)?;
        }
    }
    Ok(())
}

/// Links and hidden files stay behind, and so does whatever else is kept in a hunt's folder.
fn copy_result(from: &Path, to: &Path, except: &Path) -> io::Result<()> {
    let is_hunt = from.join(super::HUNT).exists();
    let is_wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_part = entry.depth() > 1 || !is_hunt || name == super::HUNT || name == "findings";
        entry.depth() == 0 || is_part && !name.starts_with('.') && entry.path() != except
    };
    for entry in WalkDir::new(from).into_iter().filter_entry(is_wanted) {
        let entry = entry?;
        let place = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(place)?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), place)?;
        }
    }
    Ok(())
}

impl History {
    fn read(path: &Path) -> Option<Self> {
        let text = text(path)?;
        let history = serde_json::from_str(&text).ok()?;
        Some(Self { text, ..history })
    }

    fn includes(&self, other: &Self) -> bool {
        let went_on = other.runs.last().is_some_and(|run| self.runs.contains(run));
        self.text == other.text || went_on && self.seconds > other.seconds
    }
}

/// Damage is reported where the file is read for its contents.
fn text(path: &Path) -> Option<String> {
    files::plain_file(path)
        .and_then(|_| files::read_text(path))
        .ok()
}

fn name(kind: &str, text: &str) -> String {
    format!("{kind}-{:016x}", files::digest(text))
}

fn is_name(text: &str) -> bool {
    let digits = text.strip_prefix("hunt-").or(text.strip_prefix("finding-"));
    digits.is_some_and(|digits| digits.len() == 16 && u64::from_str_radix(digits, 16).is_ok())
}

/// Of equal folders, one that is no report's copy stands for all.
fn nearness(path: &Path) -> (usize, PathBuf) {
    let copied = path.iter().filter(|&part| part == FOLDER).count();
    (copied, path.to_owned())
}
