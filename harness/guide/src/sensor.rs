//! Finds out what the compilers did with one input.
//!
//! The workers write to a file that this process holds open: an instrumented library maps its
//! counters onto it, and libLLVM appends its remarks. What a compiler did before it died is
//! therefore not lost.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;

use warpsmith_backends::worker::Pool;
use warpsmith_backends::{Artifact, Backend, tools};

use crate::{Guidance, features};

/// `fuzz/spirv-tools/counters.c` reads it.
const COUNTERS: &str = "WARPSMITH_COUNTERS";

pub(crate) struct Sensor {
    guidance: Guidance,
    /// It has no name, because libFuzzer ends the process without running destructors.
    file: File,
    /// How many artifacts come before the first that counts.
    ours: usize,
}

impl Sensor {
    pub fn new(guidance: Guidance, backend: &Backend) -> io::Result<Self> {
        // A Vulkan driver shows nothing of its work, so its input is all that there is to go by.
        let has_output = backend.stages.iter().any(|stage| stage.output().is_some());
        Ok(Self {
            guidance,
            file: tempfile::tempfile()?,
            ours: has_output.into(),
        })
    }

    pub fn attach(&self, pool: Pool) -> Pool {
        let path = format!("/proc/{}/fd/{}", std::process::id(), self.file.as_raw_fd());
        match self.guidance {
            Guidance::Edges => pool.with_variable(COUNTERS, path),
            Guidance::Features => pool.with_variable(tools::llvm::REMARKS, path),
        }
    }

    /// For edges this is zero until a worker has loaded an instrumented library.
    pub fn counters(&self) -> io::Result<usize> {
        match self.guidance {
            Guidance::Edges => Ok(self.file.metadata()?.len() as usize),
            Guidance::Features => Ok(features::COUNTERS),
        }
    }

    pub fn reset(&self) -> io::Result<()> {
        match self.guidance {
            Guidance::Edges => self.file.write_all_at(&vec![0; self.counters()?], 0),
            Guidance::Features => self.file.set_len(0),
        }
    }

    /// `artifacts` are the source and what the stages made of it since the last reset.
    pub fn read(&self, artifacts: &[Artifact], counters: &mut [u8]) -> io::Result<()> {
        if self.guidance == Guidance::Edges {
            return self.file.read_exact_at(counters, 0);
        }
        let mut remarks = vec![0; self.file.metadata()?.len() as usize];
        self.file.read_exact_at(&mut remarks, 0)?;
        counters.fill(0);
        features::of_remarks(&String::from_utf8_lossy(&remarks), counters);
        for output in artifacts.iter().skip(self.ours) {
            features::of_output(output, counters);
        }
        Ok(())
    }
}
