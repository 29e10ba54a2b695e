//! Runs one of LLVM's programs on a text, and tells its refusals from its crashes.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::worker::{Crash, Ending, Failure, subprocess};

// Relative to the worker's own folder, so that logs are the same on every run.
const OUTPUT: &str = "kernel.out";

/// The clang driver exits with 1 even when its compiler crashed, and so do some fatal errors.
const CRASH_MARKS: [&str; 4] = [
    "LLVM ERROR:",
    "error in backend:",
    "PLEASE submit a bug report",
    "command failed due to signal",
];
const CRASH_OUTPUT_BYTES: usize = 16 << 10;

pub(crate) struct Program(PathBuf);

/// What a program that did not crash left behind.
pub(crate) struct Outcome {
    /// Absent if it refused.
    pub output: Option<String>,
    pub log: String,
}

impl Program {
    pub fn at(path: &Path) -> Result<Self, Failure> {
        match rustix::fs::access(path, rustix::fs::Access::EXEC_OK) {
            Ok(()) => Ok(Self(path.to_owned())),
            Err(error) => Err(Failure::Ours(format!("{}: {error}", path.display()))),
        }
    }

    /// What the program prints, on either stream, whether or not it succeeds.
    pub fn print(&self, flags: &[&str]) -> Result<String, Failure> {
        let mut command = Command::new(&self.0);
        command.args(flags);
        Ok(run(command)?.1)
    }

    /// Writes `text` to the file `input`, and runs `PROGRAM FLAGS input -o OUTPUT`.
    pub fn translate(&self, flags: &[String], input: &str, text: &str) -> Result<Outcome, Failure> {
        let file_error = |name: &str, error| {
            let advice = "check the temporary folder (TMPDIR)";
            Failure::Ours(format!("cannot use {name}: {error}; {advice}"))
        };
        fs::write(input, text).map_err(|error| file_error(input, error))?;
        match fs::remove_file(OUTPUT) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(file_error(OUTPUT, error));
            }
            _ => {}
        }

        let mut command = Command::new(&self.0);
        command.args(flags).args([input, "-o", OUTPUT]);
        let (ending, log) = run(command)?;
        match ending {
            Ending::Exit(0) => match fs::read(OUTPUT) {
                Ok(bytes) => {
                    let output = Some(String::from_utf8_lossy(&bytes).into_owned());
                    Ok(Outcome { output, log })
                }
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    Err(crash(ending, &(log + "it wrote no output\n")))
                }
                Err(error) => Err(file_error(OUTPUT, error)),
            },
            Ending::Exit(1) if !CRASH_MARKS.iter().any(|mark| log.contains(mark)) => {
                Ok(Outcome { output: None, log })
            }
            _ => Err(crash(ending, &log)),
        }
    }
}

fn run(mut command: Command) -> Result<(Ending, String), Failure> {
    // A symbolizer costs more than the compilation, and leaves files behind. The stack still has
    // the names that the libraries export.
    command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
    let mut log = Vec::new();
    let ending = subprocess::run_into(command, &mut log)?;
    let log = String::from_utf8_lossy(&log).into_owned();
    match ending {
        // The dynamic loader's and the shell's way to say that the program never started.
        Ending::Exit(126 | 127) => Err(Failure::Ours(log)),
        _ => Ok((ending, log)),
    }
}

/// Keeps the start of the log, since LLVM prints its message before a stack of any length.
fn crash(ending: Ending, log: &str) -> Failure {
    let mut output = String::new();
    for line in log.lines().filter(|line| !line.starts_with("BISECT: ")) {
        if output.len() < CRASH_OUTPUT_BYTES {
            output.extend([line, "\n"]);
        }
    }
    Failure::Crashed(Crash {
        ending,
        output,
        stack: Vec::new(),
    })
}
