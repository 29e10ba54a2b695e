//! Hands launches to the program that `driver.cpp` makes, and reads what became of them.

use std::fs;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};

use warpsmith_emulate::{Argument, Buffer, Launch};

use super::{report, source};
use crate::devices::{Fault, FaultKind, Runs, fully_defined};
use crate::worker::{Ending, Failure, subprocess};

/// The CPU time after which a launch counts as endless.
const SECONDS_PER_LAUNCH: u32 = 3;

/// These replace whatever the user has set for programs of their own.
const SANITIZER_OPTIONS: [(&str, &str); 3] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:detect_stack_use_after_return=0:redzone=1024:print_legend=0:\
         verify_asan_link_order=0:detect_odr_violation=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ("TSAN_OPTIONS", "halt_on_error=1:atexit_sleep_ms=0"),
];

/// Turns off address randomisation for the programs that this worker starts. A stray access then
/// fares the same in every run, and older sanitizers start on kernels that randomise many bits.
#[allow(unsafe_code)]
pub(super) fn fix_addresses() {
    // SAFETY: the call takes no pointer, and the flag has no effect before the next `exec`. A
    // container may refuse it, which leaves things as they were.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) };
}

pub(super) fn run(
    driver: &Path,
    module: &Path,
    launches: &[Launch],
    source: &str,
) -> Result<Runs, Failure> {
    let folder = tempfile::tempdir_in(".")?;
    let file = |at: usize, extension| folder.path().join(format!("{at}.{extension}"));
    for (at, launch) in launches.iter().enumerate() {
        fs::write(file(at, "in"), encode(launch)?)?;
    }
    let mut command = Command::new(fs::canonicalize(driver)?);
    command.current_dir(&folder).envs(SANITIZER_OPTIONS);
    command.arg(Path::new("..").join(module));
    command.arg(SECONDS_PER_LAUNCH.to_string());
    command.args((0..launches.len()).map(|at| at.to_string()));
    let finished = subprocess::run(command)?;
    if finished.ending != Ending::Exit(0) {
        let fault = report::fault(&finished.output, finished.ending, source)?;
        return match fault.kind {
            FaultKind::Unsupported => Ok(vec![Err(fault); launches.len()]),
            _ => Err(Failure::Ours(format!(
                "the sanitizers do not start ({}): {}",
                finished.ending, finished.output
            ))),
        };
    }

    let outcome = |(at, launch)| {
        if !file(at, "status").exists() {
            return Ok(match file(at, "out").exists() {
                true => Ok(buffers(launch, &fs::read(file(at, "out"))?)),
                false => Err(Fault::not_run()),
            });
        }
        let status = ExitStatus::from_raw(fs::read_to_string(file(at, "status"))?.parse()?);
        let log = fs::read(file(at, "log"))?;
        report::fault(&String::from_utf8_lossy(&log), status.into(), source).map(Err)
    };
    launches.iter().enumerate().map(outcome).collect()
}

fn encode(launch: &Launch) -> std::io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let (name, count) = (source::caller_name(launch), launch.arguments.len());
    writeln!(file, "{name} {} {} {count}", launch.blocks, launch.threads)?;
    for argument in &launch.arguments {
        let (is_buffer, bytes) = match argument {
            Argument::Buffer(bytes) => (1, bytes),
            Argument::Value(bytes) => (0, bytes),
        };
        writeln!(file, "{is_buffer} {}", bytes.len())?;
        file.extend(bytes);
    }
    Ok(file)
}

fn buffers(launch: &Launch, output: &[u8]) -> Vec<Buffer> {
    let mut output = output.iter().copied();
    let buffer = |argument: &Argument| match argument {
        Argument::Buffer(bytes) => Some(output.by_ref().take(bytes.len()).collect()),
        Argument::Value(_) => None,
    };
    let buffers = launch.arguments.iter().filter_map(buffer);
    buffers.map(fully_defined).collect()
}
