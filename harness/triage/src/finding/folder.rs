//! The folder that holds a finding.

use std::fs;
use std::path::{Component, Path, PathBuf};

use warpsmith_backends::{Chain, Culprit, Trace};
use warpsmith_reference::Solved;

use super::update::{self, remove};
use super::{Finding, Recurrence, Reduction};
use crate::repro::{self, Evidence};
use crate::{Error, KnownBug, Sighting, files};

pub(super) const RECORD: &str = "finding.json";
const ORIGINAL: &str = "original.ws";
const REDUCED: &str = "reduced.ws";
const KNOWN: &str = "known.toml";
/// Further kernels with the same failure.
const EXAMPLES: &str = "examples";
/// The whole batch, in order, of a failure that needs it.
const BATCH: &str = "batch";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// Whether `path` is a finding's folder, even a damaged one.
    pub fn is_at(path: &Path) -> bool {
        [RECORD, ORIGINAL]
            .iter()
            .any(|name| path.join(name).exists())
    }

    /// The findings at or below `root`, in the order of their paths.
    pub fn search(root: &Path) -> Result<Vec<Self>, Error> {
        let mut found = Vec::new();
        let hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let walk = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !hidden(entry)) {
            let entry = entry.map_err(|error| match (error.path(), error.io_error()) {
                (Some(path), Some(cause)) => Error::read(path, cause),
                _ => Error::read(root, &error),
            })?;
            if Self::is_at(entry.path()) {
                found.push(Self(entry.into_path()));
            }
        }
        Ok(found)
    }

    pub fn read(&self) -> Result<Finding, Error> {
        let path = self.record();
        let finding: Finding = files::read_json(&path)?;
        let listed = finding.listings.iter().map(|listing| &listing.file);
        for name in listed.chain([&finding.id]) {
            let parts: Vec<_> = Path::new(name).components().collect();
            if !matches!(parts[..], [Component::Normal(_)]) {
                return Err(Error::read(
                    &path,
                    format!("{name:?} is not a plain file name"),
                ));
            }
        }
        Ok(finding)
    }

    /// As [`Folder::read`], for a command that goes on to write in the folder or to run its kernel.
    /// A link in a finding from elsewhere could lead to any file of this machine.
    pub fn open(&self) -> Result<Finding, Error> {
        let entries = walkdir::WalkDir::new(&self.0).min_depth(1).into_iter();
        for entry in entries.flatten() {
            if !entry.file_type().is_dir() {
                files::plain_file(entry.path())?;
            }
        }
        self.read()
    }

    pub(crate) fn record(&self) -> PathBuf {
        self.0.join(RECORD)
    }

    pub fn original(&self) -> PathBuf {
        self.0.join(ORIGINAL)
    }

    /// The file of the smallest kernel.
    pub fn smallest(&self, finding: &Finding) -> PathBuf {
        match finding.reduction {
            Reduction::NotReduced => self.original(),
            Reduction::Interrupted | Reduction::Complete => self.0.join(REDUCED),
        }
    }

    /// Writes everything about `smallest`. The files change together or not at all.
    pub fn write(
        &self,
        finding: &mut Finding,
        chain: &Chain,
        original: &Solved,
        smallest: &Sighting,
    ) -> Result<(), Error> {
        let needs_batch = finding.recurrence == Recurrence::InBatch || smallest.trace.is_some();
        let (cases, position): (Vec<_>, _) = match needs_batch {
            true => (smallest.batch.iter().collect(), smallest.position),
            false => (vec![smallest.case()], 0),
        };
        let culprit = match finding.recurrence {
            Recurrence::Alone => chain.culprit(smallest.case(), &smallest.failure)?,
            _ => None,
        };
        finding.blame_pass(culprit.as_ref().map(Culprit::name));
        let evidence = Evidence {
            culprit,
            chain,
            trace: match &smallest.trace {
                Some(trace) => Trace::clone(trace),
                None => chain.trace(&cases, &smallest.failure)?,
            },
            case: smallest.case(),
            position,
            failure: &smallest.failure,
        };
        let mut contents = repro::files(&evidence, finding)?;
        let mut add = |name: &str, text: String| contents.push((name.to_owned(), text.into()));
        add(ORIGINAL, original.to_string());
        if finding.reduction != Reduction::NotReduced {
            add(REDUCED, smallest.case().to_string());
        }
        if !finding.is_unsorted() {
            add(KNOWN, KnownBug::of(finding, smallest.case()).to_toml());
        }
        for (at, case) in cases.iter().enumerate().filter(|_| cases.len() > 1) {
            add(&format!("{BATCH}/{at:02}.ws"), case.to_string());
        }
        add(RECORD, files::to_json(finding));

        update::write(&self.0, &contents)?;
        for name in repro::OPTIONAL.iter().chain([&REDUCED]) {
            if contents.iter().all(|(written, _)| written != name) {
                remove(&self.0.join(name), fs::remove_file)?;
            }
        }
        match cases.len() {
            1 => remove(&self.0.join(BATCH), fs::remove_dir_all),
            _ => Ok(()),
        }
    }

    /// Updates the count and the like.
    pub fn write_record(&self, finding: &Finding) -> Result<(), Error> {
        files::write(&self.record(), files::to_json(finding))
    }

    /// Updates the entry for a list of known bugs.
    pub(crate) fn write_known(&self, finding: &Finding, smallest: &Solved) -> Result<(), Error> {
        files::write(
            &self.0.join(KNOWN),
            KnownBug::of(finding, smallest).to_toml(),
        )
    }

    /// Keeps the best kernel so far of a reduction that may not get to finish.
    pub fn write_progress(&self, finding: &mut Finding, best: &Solved) -> Result<(), Error> {
        files::write(&self.0.join(REDUCED), best.to_string())?;
        finding.reduction = Reduction::Interrupted;
        finding.statements = best.statements().len();
        self.write_record(finding)
    }

    pub(crate) fn example(&self, seed: u64) -> PathBuf {
        self.0.join(EXAMPLES).join(format!("{seed}.ws"))
    }

    /// The seeds of the examples.
    pub(crate) fn examples(&self) -> Vec<u64> {
        let entries = fs::read_dir(self.0.join(EXAMPLES)).into_iter().flatten();
        let names = entries.flatten().map(|entry| entry.file_name());
        let seeds = names.filter_map(|name| name.to_str()?.strip_suffix(".ws")?.parse().ok());
        seeds.collect()
    }

    pub(crate) fn remove_example(&self, seed: u64) -> Result<(), Error> {
        remove(&self.example(seed), fs::remove_file)
    }

    /// Frees the name for a finding that is new to the hunt. Whatever has it could not be read, and
    /// may yet hold someone's work.
    pub(crate) fn set_aside(&self) -> Result<(), Error> {
        let mut names = (1..).map(|n| self.0.with_extension(format!("damaged-{n}")));
        match names.find(|name| !name.exists()) {
            Some(name) if self.0.exists() => {
                fs::rename(&self.0, name).map_err(Error::write(&self.0))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn remove(&self) -> Result<(), Error> {
        update::discard(&self.0)
    }
}
