//! The pool's side of one worker: start it, exchange a message under limits, end it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};
use serde::Serialize;
use tempfile::TempDir;

use super::capture::CAPTURE_FILE;
use super::death::WORKER_NAME;
use super::process_tree::{self, Usage};
use super::protocol::{self, Response};
use super::tail::Tail;
use super::{Clock, Crash, Death, Ending, Limits, SUBCOMMAND};

/// How often the limits are checked. Most requests end before the first check.
const TICK: Duration = Duration::from_millis(200);
/// At least what a pipe holds, and little enough that endless output cannot starve the checks.
const CHATTER_PER_READ: u64 = 1 << 20;

pub(super) struct Worker {
    child: Child,
    reaped: bool,
    socket: UnixStream,
    /// The worker's stdout and stderr.
    chatter: PipeReader,
    tail: Tail,
    scratch: TempDir,
    /// As last measured.
    usage: Usage,
    cpu_reported: Duration,
}

/// Why an exchange brought no response. The worker is of no further use.
pub(super) enum Interruption {
    Died(Death),
    Cancelled,
    Io(io::Error),
}

impl From<io::Error> for Interruption {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Worker {
    pub fn spawn(executable: &Path, environment: Vec<(&str, OsString)>) -> io::Result<Self> {
        let scratch = tempfile::Builder::new().prefix("warpsmith-").tempdir()?;
        let (socket, their_socket) = UnixStream::pair()?;
        let (chatter, their_output) = io::pipe()?;
        socket.set_nonblocking(true)?;
        rustix::io::ioctl_fionbio(&chatter, true)?;
        let child = Command::new(std::path::absolute(executable)?)
            .arg0(WORKER_NAME)
            .arg(SUBCOMMAND)
            .current_dir(scratch.path())
            .env("TMPDIR", scratch.path())
            // Mesa 25 crashes without it, and a batch job has none.
            .env("XDG_RUNTIME_DIR", scratch.path())
            .envs(environment)
            .stdin(OwnedFd::from(their_socket))
            .stdout(their_output.try_clone()?)
            .stderr(their_output)
            // Ctrl-C goes to the terminal's process group, and must not pass for a crash.
            .process_group(0)
            .spawn()?;
        Ok(Self {
            child,
            reaped: false,
            socket,
            chatter,
            tail: Tail::default(),
            scratch,
            usage: Usage::default(),
            cpu_reported: Duration::ZERO,
        })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn resident_bytes(&self) -> u64 {
        self.usage.resident_bytes
    }

    pub fn has_exited(&self) -> bool {
        process_tree::status(self.pid()).is_some_and(|status| status.exited)
    }

    /// The CPU time used since this was last called.
    pub fn take_cpu(&mut self) -> Duration {
        let used = self.usage.cpu.saturating_sub(self.cpu_reported);
        self.cpu_reported += used;
        used
    }

    /// Sends `message` and waits for the response, or until `cancelled` becomes readable.
    pub fn exchange(
        &mut self,
        message: &impl Serialize,
        limits: &Limits,
        cancelled: &PipeReader,
    ) -> Result<Response, Interruption> {
        let frame = protocol::frame(message)?;
        let mut unsent = frame.as_slice();
        let mut received = Vec::new();
        let cpu_before = self.usage.cpu;
        let started = Instant::now();
        let mut checked = started;
        self.tail.take();

        loop {
            let open = self.transfer(&mut unsent, &mut received)?;
            self.read_chatter()?;
            if let Some(body) = protocol::body(&received)? {
                let response: Response = postcard::from_bytes(body).map_err(io::Error::other)?;
                if response.has_children {
                    self.usage = process_tree::usage(self.pid());
                } else if let Some(status) = process_tree::status(self.pid()) {
                    self.usage = status.usage;
                }
                return Ok(response);
            }
            // A forked child may hold the socket open after the worker is gone.
            let due = checked.elapsed() >= TICK;
            if !open || (due && self.has_exited()) {
                return Err(Interruption::Died(self.post_mortem()?));
            }
            if due {
                self.usage = process_tree::usage(self.pid());
                let cpu = self.usage.cpu.saturating_sub(cpu_before);
                if let Some(death) = exceeded(limits, self.resident_bytes(), cpu, started) {
                    return Err(Interruption::Died(death));
                }
                checked = Instant::now();
            }
            self.wait_for_activity(!unsent.is_empty(), cancelled)?;
        }
    }

    /// Moves what can be moved without blocking, and returns whether the socket is still open.
    fn transfer(&mut self, unsent: &mut &[u8], received: &mut Vec<u8>) -> io::Result<bool> {
        if !unsent.is_empty() {
            match self.socket.write(unsent) {
                Ok(count) => *unsent = &unsent[count..],
                // Reading tells a closed socket apart, after any last words.
                Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::BrokenPipe) => {}
                Err(e) if e.kind() == ErrorKind::ConnectionReset => {}
                Err(error) => return Err(error),
            }
        }
        match self.socket.read_to_end(received) {
            Ok(_) => Ok(false),
            Err(error) if error.kind() == ErrorKind::ConnectionReset => Ok(false),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(true),
            Err(error) => Err(error),
        }
    }

    fn read_chatter(&mut self) -> io::Result<()> {
        match io::copy(&mut (&self.chatter).take(CHATTER_PER_READ), &mut self.tail) {
            Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
            _ => Ok(()),
        }
    }

    fn wait_for_activity(&self, sending: bool, cancelled: &PipeReader) -> Result<(), Interruption> {
        let mut socket_events = PollFlags::IN;
        socket_events.set(PollFlags::OUT, sending);
        let mut watched = [
            PollFd::new(cancelled, PollFlags::IN),
            PollFd::new(&self.socket, socket_events),
            PollFd::new(&self.chatter, PollFlags::IN),
        ];
        let timeout = Timespec::try_from(TICK).map_err(io::Error::other)?;
        match poll(&mut watched, Some(&timeout)) {
            Ok(_) if !watched[0].revents().is_empty() => Err(Interruption::Cancelled),
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(errno) => Err(Interruption::Io(errno.into())),
        }
    }

    fn post_mortem(&mut self) -> io::Result<Death> {
        self.usage = process_tree::usage(self.pid());
        let ending = self.end()?;
        self.read_chatter()?;
        if let Ok(mut captured) = File::open(self.scratch().join(CAPTURE_FILE)) {
            io::copy(&mut captured, &mut self.tail)?;
        }
        Ok(Death::Crash(Crash::of_worker(ending, &self.tail.take())))
    }

    fn end(&mut self) -> io::Result<Ending> {
        // Once the worker is reaped, its number may be another process's.
        if !self.reaped {
            process_tree::kill_descendants(self.pid());
            // This fails only if the whole group is gone already.
            let _ = kill_process_group(self.pid(), Signal::KILL);
            self.reaped = true;
        }
        Ok(self.child.wait()?.into())
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.child)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Waits for a moment, or until `cancelled` becomes readable.
pub(super) fn await_cancellation(cancelled: &PipeReader) {
    let timeout = Timespec::try_from(2 * TICK).expect("a short time");
    while poll(&mut [PollFd::new(cancelled, PollFlags::IN)], Some(&timeout)) == Err(Errno::INTR) {}
}

fn exceeded(limits: &Limits, resident: u64, cpu: Duration, started: Instant) -> Option<Death> {
    let hang = |clock, limit| Some(Death::Hang { clock, limit });
    if resident > limits.resident_bytes {
        Some(Death::OutOfMemory {
            limit_bytes: limits.resident_bytes,
        })
    } else if cpu > limits.cpu {
        hang(Clock::Cpu, limits.cpu)
    } else if started.elapsed() > limits.wall {
        hang(Clock::Wall, limits.wall)
    } else {
        None
    }
}
