//! SPIR-V through SPIRV-Tools' optimiser.

use super::spirv_passes::{self, LIST, RECIPES};
use super::{Call, Setting, Stage, Stop};
use crate::options::Knob;
use crate::toolchain::Tool;
use crate::tools::spirv_opt::{Optimise, Recipe, Refusal, TARGET};
use crate::{Artifact, Language};

/// A stage before it has validated the input, so the optimiser need not.
pub(crate) struct SpirvOpt;

/// How `--merge-return` says that its documented precondition does not hold.
const UNREACHABLE: &str = "Run dead branch elimination before merge return";

impl SpirvOpt {
    /// The flag of each pass that the options come to, with those of `-O` and `-Os` spelled out.
    pub(crate) fn each_pass(call: &Call) -> Result<Vec<String>, Stop> {
        let mut flags = Vec::new();
        for pass in spirv_passes::of(call.setting.options) {
            let flag = spirv_passes::flag(pass);
            let parts = match RECIPES.contains(&pass) {
                true => call.run(&Recipe { flag: flag.clone() })?,
                false => None,
            };
            flags.extend(parts.unwrap_or(vec![flag]));
        }
        Ok(flags)
    }

    pub(crate) fn apply(call: &Call, input: &Artifact, flags: &[String]) -> Result<Artifact, Stop> {
        let (words, flags) = (input.words(), flags.to_vec());
        match call.run(&Optimise { words, flags })? {
            Ok(words) => Ok(Artifact::spirv(&words)),
            Err(Refusal::Flag(flag)) => Err(Stop::Unsupported(format!("it lacks {flag}"))),
            Err(Refusal::Module(rejection)) if rejection.log.contains(UNREACHABLE) => {
                let reason = "--merge-return needs --eliminate-dead-branches before it";
                Err(Stop::Unsupported(reason.to_owned()))
            }
            Err(Refusal::Module(rejection)) => Err(Stop::Rejected(rejection)),
        }
    }
}

impl Stage for SpirvOpt {
    fn name(&self) -> &'static str {
        "spirv-opt"
    }

    fn tool(&self) -> Tool {
        Tool::SpirvTools
    }

    fn output(&self) -> Option<Language> {
        Some(Language::Spirv)
    }

    fn knobs(&self) -> &'static [Knob] {
        &[LIST]
    }

    fn flags(&self, setting: &Setting) -> Vec<String> {
        let mut flags = vec![TARGET.to_owned()];
        flags.extend(spirv_passes::flags(setting.options));
        flags
    }

    fn run(&self, call: &Call, input: &Artifact) -> Result<Vec<u8>, Stop> {
        let flags = spirv_passes::flags(call.setting.options);
        Ok(Self::apply(call, input, &flags)?.bytes)
    }
}
