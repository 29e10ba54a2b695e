//! The worker's side: load one host, then answer requests until the pool goes away.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::thread;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{self, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::protocol::{self, Hello, Request, Response};
use super::registry::{Answer, AnyHost, Entry};
use super::{Failure, crash_handler, disk, process_tree};

/// The argument with which a pool starts its executable, which must then call [`serve`].
pub const SUBCOMMAND: &str = "worker";

/// Turns this process into a worker. Returns only if it was not started by a pool.
pub fn serve() -> io::Result<Infallible> {
    // The duplicate is closed on exec, so no program that a job runs can touch the socket.
    let mut socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    socket.peer_addr()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    let hello: Hello =
        postcard::from_bytes(&protocol::read_body(&mut socket)?).map_err(io::Error::other)?;

    // PR_SET_PDEATHSIG would fire when the spawning thread ends, and would spare our children.
    // The socket closes exactly when the pool's process ends, however it ends.
    let lifeline = socket.try_clone()?;
    let scratch = hello.scratch.clone();
    thread::Builder::new().spawn(move || {
        let mut hangup = [PollFd::new(&lifeline, PollFlags::empty())];
        while poll(&mut hangup, None) == Err(Errno::INTR) {}
        shut_down(&scratch)
    })?;

    let Err(error) = answer_requests(&mut socket, &hello);
    // If the pool is still there, it must not take this for a compiler's crash.
    let _ = respond(&mut socket, Err(error));
    shut_down(&hello.scratch)
}

fn answer_requests(socket: &mut UnixStream, hello: &Hello) -> Result<Infallible, Failure> {
    let mut host = catch_panic(|| load(hello))?;
    let loaded = Answer {
        reply: Vec::new(),
        poisoned: false,
    };
    respond(socket, Ok(loaded))?;
    loop {
        let request: Request = postcard::from_bytes(&protocol::read_body(socket)?)?;
        let entry = Entry::named(&request.job)?;
        let answer = catch_panic(|| (entry.run)(&mut host, &request.payload));
        respond(socket, answer)?;
    }
}

fn load(hello: &Hello) -> Result<AnyHost, Failure> {
    if hello.version != protocol::VERSION {
        return Err(Failure::Ours(format!(
            "the worker is warpsmith {}, but its caller is {}",
            protocol::VERSION,
            hello.version
        )));
    }
    process::set_child_subreaper(Some(process::getpid()))?;
    let no_core_files = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    process::setrlimit(Resource::Core, no_core_files)?;
    disk::limit_files()?;
    // When memory runs out, the kernel is to end a worker and not the hunt. A sandbox may forbid
    // the request, which changes nothing else.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    crash_handler::install()?;
    (Entry::named(&hello.job)?.load)(&hello.key)
}

fn respond(socket: &mut UnixStream, answer: Result<Answer, Failure>) -> io::Result<()> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let response = Response {
        has_children: process::waitid(WaitId::All, peek).is_ok(),
        retire: answer.as_ref().map_or(true, |answer| answer.poisoned),
        reply: answer.map(|answer| answer.reply.into()),
    };
    socket.write_all(&protocol::frame(&response)?)
}

fn catch_panic<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    // A failure retires the worker, so nothing sees the state that the panic left.
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied());
        Err(Failure::Ours(format!(
            "warpsmith panicked: {}",
            message.unwrap_or("no message")
        )))
    })
}

fn shut_down(scratch: &Path) -> ! {
    let this = process::getpid();
    process_tree::kill_descendants(this);
    // There is nobody left to report a failure to.
    let _ = fs::remove_dir_all(scratch);
    // A signal, unlike `exit`, runs no handler of a driver that may be stuck.
    let _ = process::kill_process_group(this, Signal::KILL);
    std::process::abort()
}
