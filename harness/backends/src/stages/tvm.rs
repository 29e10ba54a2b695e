//! TIR to CUDA source, to SPIR-V, or to LLVM IR for the CPU.

use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;
use warpsmith_emit::spirv;
use warpsmith_emit::tir::{self, Dialect, Style, Target};
use warpsmith_reference::{Case, Checked, check};

use super::{Call, Setting, Stage, Stop};
use crate::options::{Knob, Options};
use crate::toolchain::{Installation, Release, Tool};
use crate::tools::tvm::{Describe, Generate, Mishap};
use crate::worker::{Death, Pool};
use crate::{Artifact, Language, SetupError};

pub(crate) struct Tvm(pub Target);

/// A chain sets it to the one that its build reads.
const DIALECT: Knob = Knob::of(
    "tvm_dialect",
    &[("tirx", 1), ("early-tirx", 0), ("tir", 0), ("early-tir", 0)],
);
const VECTORS: Knob = Knob::of("tvm_vectors", &[("values", 1), ("loops", 1)]);
const THREADS: Knob = Knob::of("tvm_threads", &[("launch", 1), ("loops", 1)]);
const BINDINGS: Knob = Knob::of("tvm_bindings", &[("let", 1), ("inline", 1)]);
const PIPELINE: Knob = Knob::of("tvm_pipeline", &[("default", 5), ("tirx", 1)]);
pub(crate) const LDG32: Knob = Knob::of("tvm_ldg32", &[("off", 3), ("on", 1)]);
const TUNING: Knob = Knob::of(
    "tvm_tuning",
    &[
        ("none", 8),
        ("prove", 2),
        ("unroll", 2),
        ("partition", 2),
        ("hoist", 1),
        ("predicate", 1),
    ],
);
/// Only the passes that TVM has a switch for are left out in a hunt. The others serve for blame,
/// the more specific ones first.
pub(crate) const WITHOUT: Knob = Knob::of(
    "tvm_without",
    &[
        ("none", 12),
        ("CommonSubexprElim", 1),
        ("StorageRewrite", 1),
        ("CompactBufferAllocation", 0),
        ("NarrowDataType", 0),
        ("LoopPartition", 0),
        ("HoistIfThenElse", 0),
        ("RenormalizeSplitPattern", 0),
        ("RewriteUnsafeSelect", 0),
        ("ThreadSync", 0),
        ("RemoveNoOp", 0),
        ("UnrollLoop", 0),
        ("Simplify", 0),
        ("VectorizeLoop", 1),
    ],
);

/// What TVM says when it turns a kernel down on purpose, and what that means.
static REFUSALS: LazyLock<[(Regex, &str); 3]> = LazyLock::new(|| {
    let undefined = [
        r"[Dd]ivide by zero",
        r"Check failed: (val != 0|divisor\.max_value >= 1) ",
        r"Shift amount must be non-negative and less than",
        r"which will cause a negative uint",
        r"(left_shift|IntegerAbs)\n.*(range of|integer type) u?int(32|64)",
    ];
    let refusals = [
        (
            r"Cannot convert type \S+ to \w+ type",
            "a type that the target lacks",
        ),
        (
            &undefined.join("|"),
            "what would be undefined if it ran, in code that never does",
        ),
        (
            r"Cannot insert syncs inside condition",
            "shared memory for which it wants a barrier inside a condition",
        ),
    ];
    refusals.map(|(words, reason)| (Regex::new(words).expect("a valid pattern"), reason))
});

pub(crate) fn emit(target: Target, case: &Checked, options: &Options) -> Artifact {
    let style = Style {
        dialect: match DIALECT.get(options) {
            "tirx" => Dialect::Tirx,
            "early-tirx" => Dialect::EarlyTirx,
            _ => Dialect::Tir,
        },
        target,
        lane_loops: VECTORS.get(options) == "loops",
        thread_loops: THREADS.get(options) == "loops",
        inline: BINDINGS.get(options) == "inline",
        steps: DIALECT.get(options) != "early-tir",
    };
    Artifact::new(Language::Tir, tir::emit(case, style))
}

impl Tvm {
    fn target(&self) -> &'static str {
        match self.0 {
            Target::Cuda => "cuda",
            Target::Vulkan => "vulkan",
            Target::Llvm => "llvm",
        }
    }
}

impl Stage for Tvm {
    fn name(&self) -> &'static str {
        "tvm"
    }

    fn tool(&self) -> Tool {
        Tool::Tvm
    }

    fn output(&self) -> Option<Language> {
        Some(match self.0 {
            Target::Cuda => Language::Cuda,
            Target::Vulkan => Language::Spirv,
            Target::Llvm => Language::Native,
        })
    }

    fn knobs(&self) -> &'static [Knob] {
        match self.0 {
            Target::Cuda => &[
                DIALECT, VECTORS, THREADS, BINDINGS, PIPELINE, LDG32, TUNING, WITHOUT,
            ],
            Target::Vulkan => &[DIALECT, THREADS, BINDINGS, PIPELINE, LDG32, TUNING, WITHOUT],
            Target::Llvm => &[DIALECT, VECTORS, BINDINGS, PIPELINE, LDG32, TUNING, WITHOUT],
        }
    }

    /// TVM gets one small kernel at a time, and is done with it in a tenth of a second.
    fn patience(&self, limit: Duration) -> Duration {
        (limit / 6).max(limit.min(Duration::from_secs(10)))
    }

    fn dictates(&self, pool: &Pool, tvm: &Installation) -> Result<Options, SetupError> {
        let description = pool.ask(tvm, &Describe)?;
        if !description.targets.iter().any(|one| one == self.target()) {
            let reason = match self.0 {
                Target::Cuda => "has no CUDA code generator; build it with USE_CUDA",
                Target::Vulkan => {
                    "has no SPIR-V code generator; use tvm@tilelang-0.1.16, or a build with USE_VULKAN"
                }
                Target::Llvm => "has no LLVM; use tvm@0.27, or a build with USE_LLVM",
            };
            let tool = tvm.clone();
            return Err(SetupError::Unfit { tool, reason });
        }
        let mut options = Options::new();
        if description.dialect != DIALECT.default() {
            options.insert(PIPELINE.name(), PIPELINE.default().to_owned());
        }
        options.insert(DIALECT.name(), description.dialect);
        Ok(options)
    }

    fn default_release(&self) -> Release {
        let mut releases = Tool::Tvm.releases();
        let newest = releases.rfind(|release| self.0 != Target::Vulkan || release.has_spirv());
        newest.expect("some release of TVM has each code generator")
    }

    fn flags(&self, setting: &Setting) -> Vec<String> {
        let options = setting.options;
        let mut flags = vec![format!("--target={}", self.target())];
        if self.0 == Target::Cuda {
            flags.push(format!("--arch=sm_{}", setting.sm()));
        }
        for (flag, knob) in [
            ("pipeline", PIPELINE),
            ("config", TUNING),
            ("without", WITHOUT),
        ] {
            let value = knob.get(options);
            flags.extend((value != knob.default()).then(|| format!("--{flag}={value}")));
        }
        if LDG32.get(options) == "on" {
            flags.push("--config=ldg32".to_owned());
        }
        flags
    }

    fn run(&self, call: &Call, input: &Artifact) -> Result<Vec<u8>, Stop> {
        let generated = call.run(&Generate {
            script: input.text(),
            flags: self.flags(&call.setting),
        })?;
        match generated {
            Ok(code) if code.is_empty() => Ok(empty_shader()),
            Ok(code) => Ok(code),
            Err(Mishap::Crashed(crash)) => Err(Stop::Died(Death::Crash(crash))),
            Err(Mishap::Unsupported(reason)) => Err(Stop::Unsupported(reason)),
            Err(Mishap::Refused(refusal)) => Err(match purpose(&refusal.log) {
                Some(reason) => Stop::Unsupported(format!("TVM refuses {reason}")),
                // The code generator has met an intrinsic that only CUDA has.
                None if self.0 != Target::Cuda && refusal.log.contains("ptx") => {
                    Stop::BadOutput(refusal.log)
                }
                None => Stop::Rejected(refusal),
            }),
        }
    }
}

fn purpose(log: &str) -> Option<&'static str> {
    let found = REFUSALS.iter().find(|(words, _)| words.is_match(log));
    found.map(|&(_, reason)| reason)
}

/// Stands for a kernel of which TVM has left nothing.
fn empty_shader() -> Vec<u8> {
    let nothing = check(Case::default()).expect("an empty kernel is well typed");
    Artifact::spirv(&spirv::emit(&nothing)).bytes
}
