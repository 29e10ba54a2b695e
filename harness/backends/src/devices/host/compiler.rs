//! The machine's C++ compiler. It works in the worker's own folder.

use std::env::consts::ARCH;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::source::SCHEDULER;
use super::{Mode, Sanitizers};
use crate::worker::{Ending, Failure, subprocess};

/// CUDA is C++17. Unoptimised code compiles fastest, and keeps every access for the sanitizers.
pub(super) const LANGUAGE: [&str; 7] = [
    "-std=c++17",
    "-O0",
    "-g1",
    "-w",
    "-Wno-narrowing",
    "-fno-builtin",
    "-fno-strict-aliasing",
];

/// For the compilers that have them.
const OPTIONAL: [&str; 4] = [
    // An uninitialised variable then has the same wrong value in every run.
    "-ftrivial-auto-var-init=pattern",
    // Calls take GCC half as long to compile as inline checks do.
    "--param=asan-instrumentation-with-call-threshold=0",
    GUARD_SECTIONS,
    // Clang would otherwise take each variable out of its space, into a section of its own.
    "-fno-sanitize-address-globals-dead-stripping",
];

/// GCC does not otherwise guard shared and constant variables. Clang does, and lacks the flag.
pub(super) const GUARD_SECTIONS: &str = "-fsanitize-sections=.data.cuda_*";

const DRIVER: &str = include_str!("driver.cpp");

pub(super) struct Compiler {
    tool: cc::Tool,
    /// Those whose driver is built.
    drivers: Vec<Sanitizers>,
}

impl Compiler {
    pub fn find() -> Result<Self, String> {
        let triple = format!("{ARCH}-unknown-linux-gnu");
        let mut build = cc::Build::new();
        build.cpp(true).target(&triple).host(&triple).out_dir(".");
        build.opt_level(0).debug(false).no_default_flags(true);
        build.cargo_metadata(false).cargo_warnings(false);
        for flag in OPTIONAL {
            build.flag_if_supported(flag);
        }
        let tool = build.try_get_compiler();
        Ok(Self {
            tool: tool.map_err(|error| format!("there is no C++ compiler: {error}"))?,
            drivers: Vec::new(),
        })
    }

    pub fn name(&self) -> String {
        self.tool.path().display().to_string()
    }

    /// The program that runs modules with these sanitizers.
    pub fn driver(&mut self, sanitizers: Sanitizers) -> Result<&'static Path, Failure> {
        let program = Path::new(match sanitizers {
            Sanitizers::UndefinedAndAddress => "./driver-address",
            Sanitizers::Thread => "./driver-thread",
        });
        if self.drivers.contains(&sanitizers) {
            return Ok(program);
        }
        let unfit = |log: String| {
            Failure::Ours(format!(
                "`{}` cannot build with {}; install g++ with its sanitizers, or set CXX\n{}",
                self.name(),
                sanitizers.flags()[0],
                log.trim_end()
            ))
        };
        let run = |command| match compile(command) {
            Ok(result) => result.map_err(unfit),
            Err(Failure::Ours(reason)) => Err(unfit(reason)),
            Err(crash) => Err(crash),
        };
        if self.drivers.is_empty() {
            fs::write("driver.cpp", [SCHEDULER, DRIVER].concat())?;
            let mut command = self.command();
            command.args(["-fPIC", "-c", "driver.cpp", "-o", "driver.o"]);
            run(command)?;
        }
        let mut command = self.command();
        command.args(sanitizers.flags());
        command.args(["-rdynamic", "driver.o", "-ldl", "-o"]);
        command.arg(program);
        run(command)?;
        self.drivers.push(sanitizers);
        Ok(program)
    }

    /// Makes a shared library of a translation unit, or gives the compiler's complaints.
    pub fn module(&self, unit: &str, mode: Mode) -> Result<Result<&'static Path, String>, Failure> {
        let library = Path::new("./module.so");
        fs::write("module.cpp", unit)?;
        let mut command = self.command();
        command.args(mode.flags());
        command.args(["-nostdinc", "-fno-exceptions", "-pipe", "-Wfatal-errors"]);
        // The driver has the runtimes already. A module's own names must win over the driver's.
        command.args(["-fPIC", "-shared", "-nostdlib", "-Wl,-Bsymbolic"]);
        command.args(["module.cpp", "-o"]).arg(library);
        Ok(compile(command)?.map(|()| library))
    }

    fn command(&self) -> Command {
        let mut command = self.tool.to_command();
        command.env("LC_ALL", "C");
        command
    }
}

fn compile(command: Command) -> Result<Result<(), String>, Failure> {
    let finished = subprocess::run(command)?;
    match finished.ending {
        Ending::Exit(0) => Ok(Ok(())),
        Ending::Exit(_) => Ok(Err(finished.output)),
        Ending::Signal(_) => Err(finished.into_crash()),
    }
}
