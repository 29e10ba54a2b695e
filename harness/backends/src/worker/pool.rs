//! Keeps workers warm, replaces them, and decides whose fault a failed call is.

use std::any::{TypeId, type_name};
use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::Serialize;

use super::disk;
use super::process::{self, Interruption, Worker};
use super::protocol::{self, Hello, Request};
use super::{Death, Error, Failure, Host, Job};

type Key<J> = <<J as Job>::Host as Host>::Key;

/// What one request may cost, counting every process that the worker starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub cpu: Duration,
    /// Catches deadlocks. It must be generous, since it also runs while the machine is busy.
    pub wall: Duration,
    /// Address space is not limited, because CUDA and the sanitizers reserve terabytes of it.
    pub resident_bytes: u64,
    /// A worker is replaced after this many requests, which bounds a compiler's leaks.
    pub requests_per_worker: u32,
    /// Beyond this many idle workers, the one idle for longest ends.
    pub idle_workers: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(60),
            wall: Duration::from_secs(600),
            resident_bytes: 4 << 30,
            requests_per_worker: 1000,
            idle_workers: 8 * std::thread::available_parallelism().map_or(1, NonZero::get),
        }
    }
}

/// The CPU time of all workers so far. The pool's own process is not included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct CpuSeconds {
    /// Tools and real devices.
    pub compilers: f64,
    /// Emulators.
    pub warpsmith: f64,
}

/// Runs jobs in workers. Each concurrent call has a worker to itself.
pub struct Pool {
    executable: PathBuf,
    limits: Limits,
    /// For every worker, on top of what its host asks for.
    environment: Vec<(&'static str, OsString)>,
    /// Reaches its end on cancellation, which wakes every call that waits for a worker.
    cancelled: PipeReader,
    state: Mutex<State>,
}

struct State {
    /// The other end of `Pool::cancelled`, until cancellation.
    running: Option<PipeWriter>,
    /// Most recently used first.
    idle: VecDeque<Warm>,
    cpu: CpuSeconds,
    /// See [`Pool::hurried`].
    hurry: Option<Duration>,
}

struct Warm {
    worker: Worker,
    host: TypeId,
    key: Vec<u8>,
    requests: u32,
}

impl Pool {
    /// `executable` is the `warpsmith` program, which tests and fuzz targets are not.
    pub fn new(executable: impl Into<PathBuf>, limits: Limits) -> Result<Self, Error> {
        let executable = executable.into();
        let (cancelled, running) = io::pipe().map_err(|source| Error::Spawn {
            executable: executable.clone(),
            source,
        })?;
        Ok(Self {
            executable,
            limits,
            environment: Vec::new(),
            cancelled,
            state: Mutex::new(State {
                running: Some(running),
                idle: VecDeque::new(),
                cpu: CpuSeconds::default(),
                hurry: None,
            }),
        })
    }

    /// Sets a variable in the environment of every worker.
    pub fn with_variable(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    /// Runs `job` in a worker that has loaded the host that `key` selects.
    pub fn call<J: Job>(&self, key: &Key<J>, job: &J) -> Result<Result<J::Reply, Death>, Error> {
        self.call_within(self.limits.cpu, key, job)
    }

    /// As [`Pool::call`], with another limit on CPU time.
    pub(crate) fn call_within<J: Job>(
        &self,
        cpu: Duration,
        key: &Key<J>,
        job: &J,
    ) -> Result<Result<J::Reply, Death>, Error> {
        let warm = match self.take_idle::<J>(key)? {
            Some(warm) => warm,
            None => self.start::<J>(key)?,
        };
        match self.call_on(warm, cpu, key, job) {
            // The out-of-memory killer may have picked this worker for what another process did.
            Err(Error::Killed { .. }) => self.call_on(self.start::<J>(key)?, cpu, key, job),
            outcome => outcome,
        }
    }

    /// As [`Pool::call_within`], in a new worker, to rule out what earlier requests left behind.
    pub(crate) fn call_fresh<J: Job>(
        &self,
        cpu: Duration,
        key: &Key<J>,
        job: &J,
    ) -> Result<Result<J::Reply, Death>, Error> {
        self.call_on(self.start::<J>(key)?, cpu, key, job)
    }

    /// As [`Pool::call`], for a job that tests nothing, such as a probe: a death is an error.
    pub fn ask<J: Job>(&self, key: &Key<J>, job: &J) -> Result<J::Reply, Error> {
        self.call(key, job)?.map_err(|death| Error::Job {
            host: J::Host::describe(key),
            reason: death.report(),
        })
    }

    /// Ends every worker. Calls in progress, and all later ones, return [`Error::Cancelled`].
    pub fn cancel(&self) {
        let mut state = self.state();
        state.running = None;
        state.idle.clear();
    }

    pub fn cpu_seconds(&self) -> CpuSeconds {
        self.state().cpu
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// While `work` runs, no call to a tool or device, from any thread, gets more CPU time than `cpu`.
    pub fn hurried<T>(&self, cpu: Duration, work: impl FnOnce() -> T) -> T {
        let before = self.state().hurry.replace(cpu);
        let result = work();
        self.state().hurry = before;
        result
    }

    fn call_on<J: Job>(
        &self,
        mut warm: Warm,
        cpu: Duration,
        key: &Key<J>,
        job: &J,
    ) -> Result<Result<J::Reply, Death>, Error> {
        let request = Request {
            job: type_name::<J>().to_owned(),
            payload: encode::<J>(key, job)?,
        };
        let failed = |reason| Error::Job {
            host: J::Host::describe(key),
            reason,
        };
        let mut limits = Limits { cpu, ..self.limits };
        if let Some(hurry) = self.state().hurry.filter(|_| !J::Host::OURS) {
            limits.cpu = limits.cpu.min(hurry);
        }
        match self.exchange::<J>(&mut warm.worker, key, &request, &limits)? {
            Exchange::Replied { reply, retire } => {
                if !retire {
                    self.put_back(warm);
                }
                let reply = postcard::from_bytes(&reply).map_err(io::Error::other);
                reply
                    .map(Ok)
                    .map_err(|error| protocol_error::<J>(key, error))
            }
            Exchange::Failed(reason) => Err(failed(reason)),
            Exchange::Died(death) if J::Host::OURS => Err(failed(death.report())),
            Exchange::Died(Death::Crash(crash)) if crash.is_ours() => {
                Err(failed(Death::Crash(crash).report()))
            }
            Exchange::Died(Death::Crash(crash)) => {
                Ok(Err(Death::Crash(crash.without_own_frames())))
            }
            Exchange::Died(death) => Ok(Err(death)),
        }
    }

    fn start<J: Job>(&self, key: &Key<J>) -> Result<Warm, Error> {
        self.state().check_running()?;
        let environment = [J::Host::environment(key), self.environment.clone()].concat();
        let mut worker =
            Worker::spawn(&self.executable, environment).map_err(|source| Error::Spawn {
                executable: self.executable.clone(),
                source,
            })?;
        let hello = Hello {
            version: protocol::VERSION.to_owned(),
            scratch: worker.scratch().to_owned(),
            job: type_name::<J>().to_owned(),
            key: encode::<J>(key, key)?,
        };
        // No kernel is involved yet, so not even a crash is a finding, and a limit that suits a
        // kernel may be too short to load its compiler.
        let (usual, ours) = (Limits::default(), self.limits);
        let limits = Limits {
            cpu: ours.cpu.max(usual.cpu),
            wall: ours.wall.max(usual.wall),
            ..ours
        };
        let reason = match self.exchange::<J>(&mut worker, key, &hello, &limits)? {
            Exchange::Replied { .. } => {
                return Ok(Warm {
                    worker,
                    host: TypeId::of::<J::Host>(),
                    key: hello.key,
                    requests: 0,
                });
            }
            Exchange::Failed(reason) => reason,
            Exchange::Died(death) => death.report(),
        };
        let host = J::Host::describe(key);
        Err(Error::Load { host, reason })
    }

    fn exchange<J: Job>(
        &self,
        worker: &mut Worker,
        key: &Key<J>,
        message: &impl Serialize,
        limits: &Limits,
    ) -> Result<Exchange, Error> {
        let response = worker.exchange(message, limits, &self.cancelled);
        self.state().charge::<J::Host>(worker.take_cpu());
        self.state().check_running()?;
        // What a compiler says when it cannot write is no bug of its own.
        if disk::is_full(worker.scratch()) {
            return Err(Error::DiskFull(std::env::temp_dir()));
        }
        let death = match response.map(|response| (response.reply, response.retire)) {
            Ok((Ok(reply), retire)) => return Ok(Exchange::Replied { reply, retire }),
            Ok((Err(Failure::Ours(reason)), _)) => return Ok(Exchange::Failed(reason)),
            Ok((Err(Failure::Crashed(crash)), _)) => Death::Crash(crash),
            Err(Interruption::Died(death)) => death,
            Err(Interruption::Cancelled) => return Err(Error::Cancelled),
            Err(Interruption::Io(error)) => return Err(protocol_error::<J>(key, error)),
        };
        match death {
            Death::Crash(crash) if crash.ending.is_external() => {
                // A scheduler signals every process of a job, and ours may be a moment later.
                process::await_cancellation(&self.cancelled);
                self.state().check_running()?;
                let (host, ending) = (J::Host::describe(key), crash.ending);
                Err(Error::Killed { host, ending })
            }
            death => Ok(Exchange::Died(death)),
        }
    }

    fn take_idle<J: Job>(&self, key: &Key<J>) -> Result<Option<Warm>, Error> {
        let key = encode::<J>(key, key)?;
        let fits = |warm: &Warm| warm.host == TypeId::of::<J::Host>() && warm.key == key;
        let warm = {
            let idle = &mut self.state().idle;
            idle.iter().position(fits).and_then(|at| idle.remove(at))
        };
        // A death while idle is not the next job's doing.
        Ok(warm.filter(|warm| !warm.worker.has_exited()))
    }

    fn put_back(&self, mut warm: Warm) {
        warm.requests += 1;
        // Leaked memory would count against an innocent later request.
        let bloated = warm.worker.resident_bytes() > self.limits.resident_bytes / 2;
        if bloated || warm.requests >= self.limits.requests_per_worker {
            return;
        }
        let mut state = self.state();
        if state.running.is_some() {
            state.idle.push_front(warm);
        }
        let kept = state.idle.len().min(self.limits.idle_workers);
        let surplus = state.idle.split_off(kept);
        // Ending a worker takes a while, so other calls get the lock first.
        drop(state);
        drop(surplus);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        // Every update leaves the state consistent, whichever thread panicked.
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

enum Exchange {
    Replied {
        reply: serde_bytes::ByteBuf,
        retire: bool,
    },
    Failed(String),
    Died(Death),
}

impl State {
    fn check_running(&self) -> Result<(), Error> {
        self.running.as_ref().map(drop).ok_or(Error::Cancelled)
    }

    fn charge<H: Host>(&mut self, cpu: Duration) {
        if H::OURS {
            self.cpu.warpsmith += cpu.as_secs_f64();
        } else {
            self.cpu.compilers += cpu.as_secs_f64();
        }
    }
}

fn encode<J: Job>(key: &Key<J>, value: &impl Serialize) -> Result<Vec<u8>, Error> {
    postcard::to_stdvec(value).map_err(|error| protocol_error::<J>(key, io::Error::other(error)))
}

fn protocol_error<J: Job>(key: &Key<J>, source: io::Error) -> Error {
    let host = J::Host::describe(key);
    Error::Protocol { host, source }
}
