//! GLSL to SPIR-V.

use super::{Call, Setting, Stage, Stop};
use crate::options::Knob;
use crate::toolchain::Tool;
use crate::tools::glslang::{self, Compile};
use crate::{Artifact, Language};

pub(crate) struct Glslang;

/// glslang writes selections, copies and interfaces differently before 1.4.
const SPIRV: Knob = Knob::of("glslang_spirv", &[("1.5", 3), ("1.3", 1)]);

fn spirv_minor(setting: &Setting) -> u8 {
    let minor = SPIRV.get(setting.options).trim_start_matches("1.");
    minor.parse().expect("a version is 1 and a digit")
}

impl Stage for Glslang {
    fn name(&self) -> &'static str {
        "glslang"
    }

    fn tool(&self) -> Tool {
        Tool::Glslang
    }

    fn output(&self) -> Option<Language> {
        Some(Language::Spirv)
    }

    fn knobs(&self) -> &'static [Knob] {
        &[SPIRV]
    }

    fn flags(&self, setting: &Setting) -> Vec<String> {
        glslang::flags(spirv_minor(setting))
    }

    fn run(&self, call: &Call, input: &Artifact) -> Result<Vec<u8>, Stop> {
        let words = call.run(&Compile {
            source: input.text(),
            spirv_minor: spirv_minor(&call.setting),
        })?;
        Ok(Artifact::spirv(&words.map_err(Stop::Rejected)?).bytes)
    }
}
