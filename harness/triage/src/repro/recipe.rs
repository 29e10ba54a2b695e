//! The commands that lead to a failure, and how `repro.sh` recognises it.

use serde::Serialize;
use warpsmith_backends::devices::host;
use warpsmith_backends::toolchain::Tool;
use warpsmith_backends::{Artifact, Device, Extent, Kind, Language, TracedStage};

use super::program::Program;
use super::{Evidence, file_name, message, tvm};
use crate::{Finding, Recurrence};

#[derive(Serialize)]
pub(super) struct Recipe {
    pub source: String,
    pub steps: Vec<Step>,
    pub check: Check,
    /// The number of the step to blame, and the file that it makes.
    blamed: usize,
    pub recorded: String,
    /// The file that the device runs.
    pub module: String,
    driver: Option<Program>,
    blames_driver: bool,
    /// For each sign of `char`, what builds the program of [`Check::Host`].
    host_builds: Vec<Vec<String>>,
    variables: Vec<&'static str>,
    kind: Kind,
    sign: Sign,
    phrase: Option<String>,
    needs_assertions: bool,
    repeats: bool,
    limits: Limits,
}

#[derive(Serialize)]
pub(super) struct Step {
    pub program: Program,
    pub arguments: Vec<String>,
}

/// What shows the failure.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Check {
    /// The last step fails.
    Stage,
    /// The last step's output breaks a rule that no tool checks.
    Output,
    /// A run on an NVIDIA GPU. Without one, the code that the blamed step makes.
    Cuda,
    /// A run on a Vulkan driver. Without one, the code that the blamed step makes, if it is a step.
    Vulkan,
    /// A run of generated CUDA on the CPU, under sanitizers.
    Host,
    /// The test for TVM, which needs only a CPU.
    Native,
}

/// How a step fails.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Sign {
    Phrase,
    Crash,
    Hang,
    Memory,
    Refusal,
}

#[derive(Serialize)]
struct Limits {
    cpu: u64,
    wall: u64,
    /// In KiB of address space, of which the tool's code takes a part.
    memory: u64,
}

impl Recipe {
    pub fn new(evidence: &Evidence, finding: &Finding) -> Self {
        let Evidence { trace, failure, .. } = evidence;
        let blames_driver = failure.tool.tool == Tool::VulkanDriver;
        let is_compiled = |stage: &&TracedStage| stage.output.is_some();
        let check = match (failure.extent, trace.stages.last()) {
            (Extent::Stages(_), Some(last)) if is_compiled(&last) => Check::Output,
            (Extent::Stages(_), _) => Check::Stage,
            _ if blames_driver => Check::Vulkan,
            // The failure comes and goes, and this time the module did not even compile.
            (_, Some(last)) if !is_compiled(&last) => Check::Stage,
            _ if evidence.chain.backend.devices.contains(&Device::Vulkan) => Check::Vulkan,
            _ if evidence.chain.backend.devices == [Device::Host] => Check::Native,
            _ if failure.tool.tool == Tool::Tvm => Check::Host,
            _ => Check::Cuda,
        };

        let source = file_name(None, trace.source.language);
        let (mut steps, mut files) = (Vec::new(), vec![source.clone()]);
        for stage in &trace.stages {
            let language = stage.output.as_ref().map(|output| output.language);
            let output = language.or(stage.language);
            let output = output.map(|language| file_name(Some(stage.name), language));
            let input = files.last().expect("there is a source");
            steps.push(Step::new(stage, input, output.as_deref()));
            files.push(output.unwrap_or_else(|| input.clone()));
        }
        let mut names = trace.stages.iter().map(|stage| stage.name);
        let blamed = names.position(|name| name == failure.stage);
        let blamed = blamed.unwrap_or(steps.len().saturating_sub(1));
        let module = files.last().expect("there is a source").clone();

        let driver = (check == Check::Vulkan).then(|| {
            let mut tools = evidence.chain.tools().into_iter();
            let used = tools.find(|tool| tool.tool == Tool::VulkanDriver);
            used.map_or_else(Program::lavapipe, |used| Program::of(failure.stage, used))
        });
        let programs = steps.iter().map(|step| &step.program).chain(&driver);
        let mut variables: Vec<_> = programs.map(|program| program.variable).collect();
        variables.extend((check == Check::Cuda).then_some("LIBCUDA"));
        variables.extend((check == Check::Host).then_some("CXX"));

        let phrase = message::phrase(failure);
        let limits = evidence.chain.limits(failure.stage);
        Self {
            recorded: files.get(blamed + 1).unwrap_or(&module).clone(),
            sign: match failure.kind {
                _ if phrase.is_some() => Sign::Phrase,
                Kind::Hang => Sign::Hang,
                Kind::Crash if failure.detail.starts_with("it used more than") => Sign::Memory,
                Kind::Crash => Sign::Crash,
                _ => Sign::Refusal,
            },
            kind: failure.kind,
            repeats: !matches!(
                finding.recurrence,
                Recurrence::Sometimes | Recurrence::Never
            ),
            limits: Limits {
                cpu: limits.cpu.as_secs_f64().ceil() as u64,
                wall: limits.wall.as_secs_f64().ceil() as u64,
                memory: (limits.resident_bytes + (512 << 20)) >> 10,
            },
            host_builds: match check {
                Check::Host => [host::Sign::Signed, host::Sign::Unsigned]
                    .map(|sign| tvm::on_host(evidence, sign).arguments)
                    .into(),
                _ => Vec::new(),
            },
            source,
            steps,
            check,
            blamed,
            module,
            driver,
            blames_driver,
            variables,
            phrase,
            needs_assertions: crate::suspects::is_assertion(&failure.signature),
        }
    }

    /// What the blamed stage made, if it made anything.
    pub fn blamed_output<'a>(&self, evidence: &'a Evidence) -> Option<&'a Artifact> {
        let stage = evidence.trace.stages.get(self.blamed)?;
        (stage.output.as_ref()).filter(|_| stage.name == evidence.failure.stage)
    }

    pub fn uses(&self, variable: &str) -> bool {
        self.variables.contains(&variable)
    }
}

impl Step {
    fn new(stage: &TracedStage, input: &str, output: Option<&str>) -> Self {
        let mut arguments = stage.flags.clone();
        if stage.tool.tool == Tool::Clang {
            arguments.push("-fno-crash-diagnostics".to_owned());
        }
        if stage.tool.tool == Tool::Tvm {
            arguments.insert(0, "generate.py".to_owned());
        }
        arguments.push(input.to_owned());
        // The check of clang's front end has no output in the chain, but clang writes one.
        let unused =
            (stage.tool.tool == Tool::Clang).then(|| file_name(Some(stage.name), Language::Llvm));
        if let Some(output) = output.or(unused.as_deref()) {
            arguments.extend(["-o".to_owned(), output.to_owned()]);
        }
        let program = Program::of(stage.name, &stage.tool);
        Self { program, arguments }
    }
}
