//! A reproducer in the habit of LLVM and SPIRV-Tools: the IR just before the blamed pass, with its `RUN:` line.

use warpsmith_backends::tools::llvm::TRIPLE;
use warpsmith_backends::tools::spirv_opt::TARGET;
use warpsmith_backends::{Culprit, Language, TracedStage};

use super::Evidence;
use super::template::words;

pub(super) const ASSEMBLE: &str = "spirv-as --target-env vulkan1.2";

/// `None` unless a pass or LLVM's code generator is to blame.
pub(super) fn before(evidence: &Evidence) -> Option<String> {
    let stages = &evidence.trace.stages;
    let at = (stages.iter()).position(|stage| stage.name == evidence.failure.stage)?;
    let stage = &stages[at];
    let llc = |ir: &str| format!("; RUN: llc {} < %s\n\n{ir}", words(&flags(stage, true)));
    match &evidence.culprit {
        Some(Culprit::Pass {
            name,
            before,
            pipeline,
            confirmed,
            ..
        }) => {
            let pipeline = pipeline.as_ref().unwrap_or(name);
            let doubt = match confirmed {
                true => "",
                false => "; The pass fails within its pipeline. It was not seen to fail alone.\n",
            };
            let command = if stage.language == Some(Language::Spirv) {
                let optimise = words(&[TARGET.to_owned(), pipeline.clone()]);
                format!("{ASSEMBLE} %s -o - | spirv-opt {optimise} - -o - | spirv-dis")
            } else {
                let mut flags = flags(stage, false);
                flags.push(format!("-passes={pipeline}"));
                format!("opt {} -S < %s", words(&flags))
            };
            Some(format!("; RUN: {command}\n{doubt}\n{before}"))
        }
        Some(Culprit::CodeGenerator { ir }) => Some(llc(ir)),
        Some(Culprit::FrontEnd | Culprit::Optional(_)) => None,
        None => {
            let earlier = stages[..at].iter().rev();
            let mut earlier = earlier.filter_map(|stage| stage.output.as_ref());
            let input = earlier.next().unwrap_or(&evidence.trace.source);
            let is_llc = input.language == Language::Llvm && stage.language == Some(Language::Ptx);
            is_llc.then(|| llc(&input.text()))
        }
    }
}

/// The stage's target, and perhaps its level, as `opt` and `llc` spell them.
fn flags(stage: &TracedStage, with_level: bool) -> Vec<String> {
    let translate = |flag: &String| match flag.split_once('=') {
        Some(("-mcpu" | "--cuda-gpu-arch", cpu)) => Some(format!("-mcpu={cpu}")),
        Some(("-mattr" | "--cuda-feature", feature)) => Some(format!("-mattr={feature}")),
        _ if !with_level => None,
        _ if matches!(flag.as_str(), "-Os" | "-Oz") => Some("-O2".to_owned()),
        _ => flag.starts_with("-O").then(|| flag.clone()),
    };
    let mut flags = vec![format!("-mtriple={TRIPLE}")];
    flags.extend(stage.flags.iter().filter_map(translate));
    flags
}
