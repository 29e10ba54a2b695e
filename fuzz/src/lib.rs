//! Joins a [`Session`] to libFuzzer.

mod spirv_tools;

use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::{env, fmt, process, slice};

use anyhow::Result;
use libfuzzer_sys::Corpus;
use libfuzzer_sys::arbitrary::{self, Arbitrary, Unstructured};
pub use warpsmith_guide::Theme;
use warpsmith_guide::{Outcome, Session, Settings};

/// The CPU seconds between two lines of progress.
const PULSE: f64 = 10.0;

static SESSION: OnceLock<Mutex<Session>> = OnceLock::new();
static COUNTERS: OnceLock<usize> = OnceLock::new();

unsafe extern "C" {
    safe fn warpsmith_counters(count: usize) -> *mut u8;
    safe fn warpsmith_hide_stack();
}

/// Defines the target for a [`Theme`], with its mutator and its crossover.
#[macro_export]
macro_rules! kernel_target {
    ($theme:ident) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::start($crate::Theme::$theme),
            |input: $crate::Input| -> libfuzzer_sys::Corpus { $crate::check(input) }
        );
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
            let parent = data[..size].to_vec();
            $crate::breed(&parent, None, &mut data[..room], seed)
        });
        libfuzzer_sys::fuzz_crossover!(|parent: &[u8], donor: &[u8], out: &mut [u8], seed: u32| {
            $crate::breed(parent, Some(donor), out, seed)
        });
    };
}

/// Bytes that `cargo fuzz` shows as text when they fail.
pub struct Input<'a>(&'a [u8]);

impl<'a> Arbitrary<'a> for Input<'a> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        bytes.bytes(bytes.len()).map(Self)
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.0))
    }
}

pub fn start(theme: Theme) {
    // `cargo fuzz` only wants an input printed.
    if libfuzzer_sys::rust_libfuzzer_debug_path().is_some() {
        return;
    }
    let session = or_exit(open(theme));
    eprintln!("warpsmith: {}", session.describe());
    COUNTERS.get_or_init(|| warpsmith_counters(session.tally.counters()).expose_provenance());
    SESSION.get_or_init(|| session.into());
    // SAFETY: the handler is a function of this executable that does not unwind.
    unsafe { libc::atexit(finish) };
}

fn open(theme: Theme) -> Result<Session> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let checkout = here.parent().unwrap_or(here);
    let mut settings = Settings::read(theme, checkout, |name| env::var_os(name))?;
    if theme == Theme::SpirvOpt {
        spirv_tools::provide(here, &mut settings.choices)?;
    }
    Session::start(&settings)
}

pub fn check(Input(input): Input) -> Corpus {
    warpsmith_hide_stack();
    // libFuzzer begins with a blank input, and takes it for a fault if none is kept.
    if input.trim_ascii().is_empty() {
        return Corpus::Keep;
    }
    let outcome = with_session(|session| {
        let start = std::ptr::with_exposed_provenance_mut(*COUNTERS.wait());
        // SAFETY: so many bytes were allocated and are never freed. libFuzzer uses them only
        // between inputs, and the session's lock keeps other callers out.
        let counters = unsafe { slice::from_raw_parts_mut(start, session.tally.counters()) };
        let next_pulse = (session.tally.cpu_seconds / PULSE).floor() * PULSE + PULSE;
        let outcome = session.check(input, counters)?;
        if session.tally.cpu_seconds >= next_pulse || matches!(outcome, Outcome::Stop(_)) {
            eprintln!("warpsmith: {}", session.tally);
        }
        Ok(outcome)
    });
    match outcome {
        Outcome::Pass => Corpus::Keep,
        Outcome::ThrownAway | Outcome::Known => Corpus::Reject,
        Outcome::Stop(message) => {
            eprintln!("\nwarpsmith: {message}\n");
            // libFuzzer saves the input when the process aborts.
            process::abort()
        }
    }
}

/// Returns how many bytes of `out` the child takes.
pub fn breed(parent: &[u8], donor: Option<&[u8]>, out: &mut [u8], seed: u32) -> usize {
    let child = with_session(|one| one.breeder.breed(parent, donor, out.len(), seed.into()));
    out[..child.len()].copy_from_slice(child.as_bytes());
    child.len()
}

fn with_session<T>(work: impl FnOnce(&mut Session) -> Result<T>) -> T {
    or_exit(work(&mut SESSION.wait().lock().expect("a panic aborts")))
}

extern "C" fn finish() {
    if let Ok(session) = SESSION.wait().try_lock() {
        eprintln!("warpsmith: {}", session.tally);
    }
}

fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("warpsmith: {error:#}");
        // SAFETY: it only ends the process. `exit` would have libFuzzer blame the current input.
        unsafe { libc::_exit(2) }
    })
}
