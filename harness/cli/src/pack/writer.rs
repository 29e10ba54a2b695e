//! Adds modules to a pack.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::iter::zip;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;
use warpsmith_backends::{Chain, Module, Proof};
use warpsmith_reference::Solved;
use warpsmith_triage::files;

use super::frames::{self, LENGTH_BYTES, Next};
use super::{Header, Origin, Packed};
use crate::book;
use crate::output::{self, plural};

/// A hunt ends when its pack has this size.
const FULL: ByteSize = ByteSize::gib(4);

pub struct Writer {
    pub id: u64,
    path: PathBuf,
    file: File,
    state: Mutex<State>,
}

struct State {
    length: u64,
    modules: usize,
    /// A resumed hunt checks again the batches of its last moments, which may be here already.
    /// A compiler need not make the same modules of them, so these are digests of kernels.
    kernels: HashSet<u64>,
}

impl Writer {
    /// Goes on with a pack that has the same tools, or starts one. Each chain has its proof.
    pub fn open(path: &Path, chains: &[&Chain], proofs: &[Proof]) -> Result<Self> {
        let origin = |(chain, proof): (&&Chain, &Proof)| Origin {
            backend: chain.backend.name.to_owned(),
            makers: chain.makers(),
            good: Packed::new(chain, &proof.good, [(&proof.case, None)]),
            planted: Packed::new(chain, &proof.planted, [(&proof.case, None)]),
        };
        let header = Header {
            id: book::random(),
            backends: zip(chains, proofs).map(origin).collect(),
        };
        let opened = Self::resume(path, &header);
        opened.with_context(|| format!("cannot add to {}", path.display()))
    }

    fn resume(path: &Path, ours: &Header) -> Result<Self> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another hunt is writing it; give this one its own `--pack`");
        }
        if file.metadata()?.len() == 0 {
            let start = [frames::first_line().into_bytes(), frames::encode(ours)?];
            append(&file, 0, &start.concat())?;
        }
        let mut reader = BufReader::new(&file);
        frames::read_first_line(&mut reader)?;
        let Next::Frame(first) = frames::next(&mut reader)? else {
            bail!("it is cut short");
        };
        let theirs: Header = frames::decode(&first)?;
        let setting = |one: &Origin| {
            (
                one.backend.clone(),
                one.makers.clone(),
                one.good.options.clone(),
            )
        };
        ensure!(
            (theirs.backends.iter().map(setting)).eq(ours.backends.iter().map(setting)),
            "it has other backends, tools or another `--arch`; choose another `--pack`"
        );
        let mut state = State {
            length: (frames::first_line().len() + first.len()) as u64 + LENGTH_BYTES,
            modules: 0,
            kernels: HashSet::new(),
        };
        while let Next::Frame(frame) = frames::next(&mut reader)? {
            state.length += LENGTH_BYTES + frame.len() as u64;
            state.modules += 1;
            // A replay reports a damaged module, and runs nothing of it.
            if let Ok(packed) = frames::decode(&frame) {
                state.kernels.extend(digests(&packed).into_iter().flatten());
            }
        }
        file.set_len(state.length)?;
        Ok(Self {
            id: theirs.id,
            path: path.to_owned(),
            file,
            state: Mutex::new(state),
        })
    }

    /// `kernels` are all of the module's, with the seeds of those that a replay is to run.
    pub fn add<'a>(
        &self,
        chain: &Chain,
        module: &Module,
        kernels: impl IntoIterator<Item = (&'a Solved, Option<u64>)>,
    ) -> Result<()> {
        let mut packed = Packed::new(chain, module, kernels);
        for (digest, (_, seed)) in zip(digests(&packed), &mut packed.kernels) {
            seed.take_if(|_| digest.is_some_and(|digest| !self.state().kernels.insert(digest)));
        }
        if packed.kernels.iter().all(|(_, seed)| seed.is_none()) {
            return Ok(());
        }
        let frame = frames::encode(&packed).with_context(|| self.cannot_write())?;
        let mut state = self.state();
        append(&self.file, state.length, &frame).with_context(|| self.cannot_write())?;
        state.length += frame.len() as u64;
        state.modules += 1;
        Ok(())
    }

    pub fn is_full(&self) -> bool {
        self.state().length >= FULL.as_u64()
    }

    pub fn sync(&self) -> Result<()> {
        self.file.sync_data().with_context(|| self.cannot_write())
    }

    pub fn finish(&self) -> Result<()> {
        let full = if self.is_full() { ", and is full" } else { "" };
        let state = self.state();
        let (modules, size) = (plural(state.modules, "module"), ByteSize(state.length));
        output::note(&format!(
            "{} has {modules} in {size}{full}",
            self.path.display()
        ));
        self.sync()
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// For each kernel, what tells it from all others, if it is to run.
fn digests(packed: &Packed) -> Vec<Option<u64>> {
    let digest = |text, seed| files::digest(format!("{} {seed} {text}", packed.backend));
    let kernels = packed.kernels.iter();
    kernels
        .map(|(text, seed)| Some(digest(text, (*seed)?)))
        .collect()
}

/// A full disk must leave no part of a frame.
fn append(file: &File, length: u64, bytes: &[u8]) -> io::Result<()> {
    let written = file.write_all_at(bytes, length);
    written.inspect_err(|_| drop(file.set_len(length)))
}
