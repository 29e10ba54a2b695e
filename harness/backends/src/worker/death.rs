//! The ways in which a call ends without a reply.

use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::crash_handler::STACK_MARKER;

/// The `argv[0]` of a worker, which is how its own frames are named in a stack.
pub(super) const WORKER_NAME: &str = "warpsmith";

/// What a compiler or device did instead of answering.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Death {
    #[error("crashed with {}", .0.ending)]
    Crash(Crash),
    #[error("gave no answer within {limit:?} of {clock}")]
    Hang { clock: Clock, limit: Duration },
    #[error("used more than {} MiB of memory", .limit_bytes >> 20)]
    OutOfMemory { limit_bytes: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
pub enum Clock {
    #[strum(to_string = "CPU time")]
    Cpu,
    #[strum(to_string = "wall-clock time")]
    Wall,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    pub ending: Ending,
    /// The end of what was printed during the request, on either stream.
    pub output: String,
    /// `library(symbol+offset)`, innermost first, without folders or addresses, so that equal
    /// crashes have equal stacks. Empty for a tool that is a program of its own.
    pub stack: Vec<String>,
}

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Signal(i32),
    Exit(i32),
}

/// A failure that says nothing about the compiler under test.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot start `{} worker`", .executable.display())]
    Spawn {
        executable: PathBuf,
        source: io::Error,
    },
    #[error("cannot load {host}: {reason}")]
    Load { host: String, reason: String },
    #[error("cannot talk to the worker for {host}")]
    Protocol { host: String, source: io::Error },
    #[error("the worker for {host} failed: {reason}")]
    Job { host: String, reason: String },
    #[error("{host} was ended from outside by {ending}; if memory ran out, use fewer jobs")]
    Killed { host: String, ending: Ending },
    #[error("the disk with {} is full; make room, or set TMPDIR to another folder", .0.display())]
    DiskFull(PathBuf),
    #[error("cancelled")]
    Cancelled,
}

impl Death {
    /// The death with its evidence, for when it is an error.
    pub(crate) fn report(&self) -> String {
        match self {
            Self::Crash(crash) => {
                let report = format!("it {self}\n{}{}", crash.output, crash.stack.join("\n"));
                report.trim_end().to_owned()
            }
            _ => format!("it {self}"),
        }
    }
}

impl Crash {
    /// Separates the crash handler's stack from what was printed before it.
    pub(super) fn of_worker(ending: Ending, printed: &str) -> Self {
        let (output, stack) = printed.rsplit_once(STACK_MARKER).unwrap_or((printed, ""));
        Self {
            ending,
            // The tool's own program would say this of a C++ exception that nothing catches.
            output: output.replace(
                "fatal runtime error: Rust cannot catch foreign exceptions, aborting",
                "terminate called after throwing",
            ),
            stack: stack.lines().filter_map(frame).collect(),
        }
    }

    /// Whether the faulting code was warpsmith's. An abort does not count, because Rust also
    /// aborts when a compiler lets a C++ exception escape.
    pub(super) fn is_ours(&self) -> bool {
        let culprit = self.stack.iter().find(|f| !f.starts_with("libc.so"));
        self.ending != Ending::Signal(libc::SIGABRT) && culprit.is_some_and(|f| is_own_frame(f))
    }

    /// Drops the frames whose offsets change with every build of warpsmith.
    pub(super) fn without_own_frames(mut self) -> Self {
        let first = self.stack.iter().position(|frame| is_own_frame(frame));
        self.stack.truncate(first.unwrap_or(self.stack.len()));
        self
    }
}

fn is_own_frame(frame: &str) -> bool {
    frame.split('(').next() == Some(WORKER_NAME)
}

/// Shortens glibc's `/folder/library(symbol+0x1f)[0x7f00]`. Generated code has only the address.
fn frame(line: &str) -> Option<String> {
    let (place, _address) = line.strip_suffix(']')?.rsplit_once('[')?;
    Some(match place.trim_end().rsplit('/').next()? {
        "" => "?".to_owned(),
        place => place.to_owned(),
    })
}

impl Ending {
    /// Whether a user, a scheduler or the kernel's out-of-memory killer sent the signal.
    pub(crate) fn is_external(self) -> bool {
        use libc::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
        match self {
            Self::Signal(SIGHUP | SIGINT | SIGKILL | SIGQUIT | SIGTERM | SIGXCPU) => true,
            Self::Signal(SIGXFSZ) => super::disk::has_lower_limit(),
            _ => false,
        }
    }
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Self {
        match status.signal() {
            Some(signal) => Self::Signal(signal),
            None => Self::Exit(status.code().unwrap_or_default()),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exit(status) => write!(f, "exit status {status}"),
            Self::Signal(libc::SIGABRT) => f.write_str("SIGABRT"),
            Self::Signal(libc::SIGBUS) => f.write_str("SIGBUS"),
            Self::Signal(libc::SIGFPE) => f.write_str("SIGFPE"),
            Self::Signal(libc::SIGILL) => f.write_str("SIGILL"),
            Self::Signal(libc::SIGKILL) => f.write_str("SIGKILL"),
            Self::Signal(libc::SIGSEGV) => f.write_str("SIGSEGV"),
            Self::Signal(libc::SIGTERM) => f.write_str("SIGTERM"),
            Self::Signal(libc::SIGTRAP) => f.write_str("SIGTRAP"),
            Self::Signal(libc::SIGXFSZ) => f.write_str("SIGXFSZ"),
            Self::Signal(signal) => write!(f, "signal {signal}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crash(signal: i32, stack: &str) -> Crash {
        Crash::of_worker(
            Ending::Signal(signal),
            &format!("oops\n{STACK_MARKER}{stack}"),
        )
    }

    #[test]
    fn a_stack_keeps_only_what_repeats() {
        let stack = "[0x7f10]\n/opt/a b/libx.so(fold+0x1f) [0x7f20]\nwarpsmith(+0x9)[0x55]\n";
        let crash = crash(libc::SIGSEGV, stack);
        assert!(!crash.is_ours());
        assert_eq!(crash.output, "oops\n");
        assert_eq!(
            crash.without_own_frames().stack,
            ["?", "libx.so(fold+0x1f)"]
        );
    }

    #[test]
    fn a_fault_in_our_code_is_ours_even_inside_libc() {
        let stack = "/lib/libc.so.6(+0x15)[0x7f]\nwarpsmith(+0x9)[0x55]\n";
        assert!(crash(libc::SIGSEGV, stack).is_ours());
        assert!(!crash(libc::SIGABRT, stack).is_ours());
    }
}
