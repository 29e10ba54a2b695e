//! SPIRV-Tools' optimiser: its shared library, or the program of a build that links it statically.

#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, ptr, slice};

use libloading::Library;
use serde::{Deserialize, Serialize};

use super::spirv_tools::{Array, ENV_VULKAN_1_2};
use super::{Rejection, compile_to_spirv};
use crate::Artifact;
use crate::toolchain::Installation;
use crate::worker::{Failure, Host, Job, subprocess};

pub const TARGET: &str = "--target-env=vulkan1.2";

/// Where the parts may be, from the folder of `libSPIRV-Tools-shared.so`: installed, or as built.
const LIBRARIES: [&str; 2] = ["libSPIRV-Tools-opt.so", "opt/libSPIRV-Tools-opt.so"];
const PROGRAMS: [&str; 2] = ["../bin/spirv-opt", "../tools/spirv-opt"];
const INPUT: &str = "kernel.spv";

/// Does what `spirv-opt --skip-validation` does with these flags.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Optimise {
    pub words: Vec<u32>,
    pub flags: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Refusal {
    /// This release has no such pass.
    Flag(String),
    Module(Rejection),
}

/// The flags that `-O` or `-Os` stands for. Only the program's help lists them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recipe {
    pub flag: String,
}

pub struct Optimiser {
    api: Option<Api>,
    program: Option<PathBuf>,
}

type Handle = *mut c_void;
type Consumer = unsafe extern "C" fn(c_int, *const c_char, *const c_void, *const c_char);

struct Api {
    /// Lives as long as the worker.
    options: Handle,
    create: unsafe extern "C" fn(c_int) -> Handle,
    destroy: unsafe extern "C" fn(Handle),
    listen: unsafe extern "C" fn(Handle, Consumer),
    register: unsafe extern "C" fn(Handle, *const c_char) -> bool,
    run: unsafe extern "C" fn(Handle, *const u32, usize, *mut *mut Array<u32>, Handle) -> c_int,
    destroy_binary: unsafe extern "C" fn(*mut Array<u32>),
    _library: Library,
}

thread_local! {
    /// The consumer of messages gets no pointer of ours.
    static LOG: RefCell<String> = const { RefCell::new(String::new()) };
}

unsafe extern "C" fn note(level: c_int, _: *const c_char, _: *const c_void, text: *const c_char) {
    const WARNING: c_int = 3;
    let label = if level < WARNING { "error" } else { "warning" };
    // SAFETY: the optimiser passes a NUL-terminated message, which outlives this call.
    let text = unsafe { CStr::from_ptr(text) }.to_string_lossy();
    LOG.with_borrow_mut(|log| *log += &format!("{label}: {text}\n"));
}

impl Host for Optimiser {
    type Key = Installation;

    fn describe(installation: &Installation) -> String {
        installation.location()
    }

    fn load(installation: &Installation) -> Result<Self, Failure> {
        let find = |names: [&str; 2]| {
            let paths = names.map(|name| installation.path.with_file_name(name));
            paths.into_iter().find(|path| path.is_file())
        };
        Ok(Self {
            api: find(LIBRARIES).map(|path| Api::load(&path)).transpose()?,
            program: find(PROGRAMS),
        })
    }
}

impl Api {
    fn load(path: &Path) -> Result<Self, Failure> {
        // SAFETY: running the library's code is what this process is for. The types are those of
        // libspirv.h, and the function pointers are stored beside the library that keeps them valid.
        unsafe {
            let library = Library::new(path)?;
            let create_options: unsafe extern "C" fn() -> Handle =
                *library.get(b"spvOptimizerOptionsCreate")?;
            let validate: unsafe extern "C" fn(Handle, bool) =
                *library.get(b"spvOptimizerOptionsSetRunValidator")?;
            let options = create_options();
            validate(options, false);
            Ok(Self {
                options,
                create: *library.get(b"spvOptimizerCreate")?,
                destroy: *library.get(b"spvOptimizerDestroy")?,
                listen: *library.get(b"spvOptimizerSetMessageConsumer")?,
                register: *library.get(b"spvOptimizerRegisterPassFromFlag")?,
                run: *library.get(b"spvOptimizerRun")?,
                destroy_binary: *library.get(b"spvBinaryDestroy")?,
                _library: library,
            })
        }
    }

    fn optimise(&self, words: &[u32], flags: &[CString]) -> Result<Vec<u32>, Refusal> {
        LOG.take();
        // SAFETY: the optimiser is live until its destruction at the end, the flags end in NUL and
        // the words come with their count. After a success `output` is an allocated array, which
        // is copied and then freed.
        unsafe {
            let optimiser = (self.create)(ENV_VULKAN_1_2);
            (self.listen)(optimiser, note);
            let is_unknown = |flag: &&CString| !(self.register)(optimiser, flag.as_ptr());
            let (start, length, mut output) = (words.as_ptr(), words.len(), ptr::null_mut());
            let result = match flags.iter().find(is_unknown) {
                Some(flag) => Err(Refusal::Flag(flag.to_string_lossy().into())),
                None => match (self.run)(optimiser, start, length, &mut output, self.options) {
                    0 => {
                        let copy = slice::from_raw_parts((*output).start, (*output).length).into();
                        (self.destroy_binary)(output);
                        Ok(copy)
                    }
                    status => Err(Refusal::Module(Rejection {
                        status: format!("SPIRV-Tools error {status}"),
                        log: LOG.take(),
                    })),
                },
            };
            (self.destroy)(optimiser);
            result
        }
    }
}

impl Job for Optimise {
    type Host = Optimiser;
    type Reply = Result<Vec<u32>, Refusal>;

    fn run(self, optimiser: &mut Optimiser) -> Result<Self::Reply, Failure> {
        if let Some(api) = &optimiser.api {
            let flags = self.flags.into_iter().map(CString::new);
            return Ok(api.optimise(&self.words, &flags.collect::<Result<Vec<_>, _>>()?));
        }
        let lacking = format!("its build has neither {} nor spirv-opt", LIBRARIES[0]);
        let mut command = Command::new(optimiser.program.as_ref().ok_or(Failure::Ours(lacking))?);
        fs::write(INPUT, Artifact::spirv(&self.words).bytes)?;
        command.args([TARGET, "--skip-validation"]);
        command.args(&self.flags).arg(INPUT);
        Ok(compile_to_spirv(command)?.map_err(|rejection| {
            let is_unknown = |flag: &String| rejection.log.contains(&format!("flag '{flag}'"));
            let unknown = self.flags.into_iter().find(is_unknown);
            unknown.map_or(Refusal::Module(rejection), Refusal::Flag)
        }))
    }
}

impl Job for Recipe {
    type Host = Optimiser;
    type Reply = Option<Vec<String>>;

    fn run(self, optimiser: &mut Optimiser) -> Result<Self::Reply, Failure> {
        let Some(program) = &optimiser.program else {
            return Ok(None);
        };
        let (mut command, mut help) = (Command::new(program), Vec::new());
        command.arg("--help");
        subprocess::run_into(command, &mut help)?;
        // Below the flag and its description, each pass has a line that begins with tabs.
        let help = String::from_utf8_lossy(&help);
        let is_pass = |line: &&str| line.trim_start_matches(' ').starts_with('\t');
        let below = help.lines().skip_while(|line| line.trim() != self.flag);
        let passes = below.skip_while(|line| !is_pass(line)).take_while(is_pass);
        let flags: Vec<_> = passes.map(|line| format!("--{}", line.trim())).collect();
        Ok((!flags.is_empty()).then_some(flags))
    }
}
