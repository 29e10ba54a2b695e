//! `report.md`, which goes into the upstream tracker as it is.

use serde::Serialize;
use warpsmith_backends::toolchain::Tool;
use warpsmith_backends::{Culprit, Device, Kind, Language, differences, launch};
use warpsmith_reference::Constant;

use super::recipe::{Check, Recipe, Step};
use super::run_line::ASSEMBLE;
use super::template::{self, words};
use super::{Evidence, Files, listing_name, tvm};
use crate::suspects::is_assertion;
use crate::{Finding, Recurrence, WrongLane};

// Together these keep a report below the 65,536 characters that a GitHub issue holds.
const SOURCE_BYTES: usize = 24 << 10;
const LISTING_BYTES: usize = 12 << 10;
const MESSAGE_LINES: usize = 12;
const LINE_CHARACTERS: usize = 240;
const WRONG_LANES: usize = 8;
const INPUT_LANES: usize = 32;

#[derive(Serialize)]
struct Report<'a> {
    title: &'a str,
    tool: String,
    others: Vec<String>,
    needs_assertions: bool,
    /// Whether the source is a test for TVM.
    is_test: bool,
    pass: Option<&'a str>,
    device: Option<String>,
    cures: Vec<Cure>,
    repair: Option<String>,
    recurrence: Recurrence,
    entry: String,
    source: Excerpt,
    commands: Vec<String>,
    attachments: Vec<&'static str>,
    inputs: Option<Vec<String>>,
    lanes: &'a [WrongLane],
    more_lanes: usize,
    message: String,
    before: Option<Excerpt>,
    wrong: Option<Excerpt>,
}

#[derive(Serialize)]
struct Excerpt {
    file: String,
    language: &'static str,
    text: String,
}

#[derive(Serialize, PartialEq)]
struct Cure {
    verb: &'static str,
    flags: String,
}

pub(super) fn text(
    evidence: &Evidence,
    finding: &Finding,
    recipe: &Recipe,
    files: &Files,
) -> String {
    let Evidence { case, trace, .. } = evidence;
    let excerpt = |file: &str, limit| Some(Excerpt::new(file, files.get(file)?, limit));
    let is_test = finding.tool == Tool::Tvm;
    let source = match &finding.listings[..] {
        _ if is_test => tvm::TEST.to_owned(),
        // The maintainers of a later stage have no use for what TVM was given.
        [_, generated, ..] if trace.source.language == Language::Tir => generated.file.clone(),
        _ => listing_name(None, trace.source.language),
    };
    let is_run = !matches!(recipe.check, Check::Stage | Check::Output);
    let [before, after] = evidence.around_pass();
    let wrong = match evidence.culprit {
        Some(Culprit::Pass { after: Some(_), .. }) => Some(after.to_owned()),
        _ => (recipe.blamed_output(evidence))
            .filter(|output| output.language != Language::Cubin)
            .map(|output| listing_name(Some(evidence.failure.stage), output.language)),
    };
    let others = trace.stages.iter().map(|stage| &stage.tool);
    let mut others: Vec<_> = others
        .filter(|other| other.tool != finding.tool)
        .map(|other| format!("{} {}", other.tool, other.version))
        .collect();
    others.dedup();
    let lanes = &finding.wrong_lanes[..finding.wrong_lanes.len().min(WRONG_LANES)];
    let actual = evidence.failure.actual.as_deref().unwrap_or_default();
    let entry = launch(case, evidence.position, trace.source.language).entry;
    // Without a pass before it, the culprit gets the source, which the report has already.
    let repeats_source = match &evidence.culprit {
        None => (trace.stages.first()).is_some_and(|first| first.name == finding.stage),
        Some(Culprit::Pass { before, .. }) if trace.source.language == Language::Spirv => files
            .get(&source)
            .is_some_and(|text| text == before.as_bytes()),
        Some(_) => false,
    };

    let report = Report {
        title: &finding.title,
        tool: format!("{} {}", finding.tool, finding.version),
        others,
        needs_assertions: is_assertion(&finding.signature),
        is_test,
        pass: finding.pass.as_deref(),
        device: is_run.then(|| device(finding)),
        cures: cures(evidence, finding),
        repair: finding.repairs.first().cloned(),
        recurrence: finding.recurrence,
        source: excerpt(&source, SOURCE_BYTES)
            .unwrap_or_else(|| Excerpt::new(&recipe.source, b"(binary)", SOURCE_BYTES)),
        commands: match is_test {
            true => vec![format!("python {source}")],
            false => commands(recipe),
        },
        attachments: attachments(recipe, finding.kind, is_test),
        inputs: (is_run && !is_test).then(|| inputs(evidence, &entry)),
        entry,
        lanes,
        more_lanes: differences(&case.expected, actual).len() - lanes.len(),
        message: message(&finding.detail, usize::from(!lanes.is_empty())),
        before: excerpt(before, LISTING_BYTES).filter(|_| !repeats_source),
        wrong: wrong.and_then(|file| excerpt(&file, LISTING_BYTES)),
    };
    template::render("report.md", report)
}

impl Excerpt {
    fn new(file: &str, bytes: &[u8], limit: usize) -> Self {
        let whole = String::from_utf8_lossy(bytes);
        // TVM puts the same page of definitions before every kernel.
        let start = whole.rfind("extern \"C\"").filter(|_| file == "tvm.cu");
        let whole = &whole[start.unwrap_or_default()..];
        let mut lines = whole.lines().peekable();
        let mut text = match start {
            Some(_) => format!("// After TVM's definitions, which are in the attached {file}:\n"),
            None => String::new(),
        };
        while let Some(line) = lines.next_if(|line| text.len() + line.len() < limit) {
            text.extend([line, "\n"]);
        }
        match lines.count() {
            0 => {}
            rest => text += &format!("[{rest} more lines are in the attached {file}]"),
        }
        let language = match file.rsplit('.').next() {
            Some("cu") => "cuda",
            Some("comp") => "glsl",
            Some("ll") => "llvm",
            Some("py") => "python",
            _ => "text",
        };
        Self {
            file: file.to_owned(),
            language,
            text,
        }
    }
}

fn device(finding: &Finding) -> String {
    match (&finding.hardware, finding.device) {
        _ if finding.kind == Kind::Sanitizer => "the CPU, under the sanitizers".to_owned(),
        (Some(name), _) => name.clone(),
        (None, Device::Emulator) => "warpsmith's emulator, not a GPU".to_owned(),
        (None, Device::Host) => "the CPU".to_owned(),
        (None, device) => format!("warpsmith's emulator; the {device} device was right by luck"),
    }
}

fn commands(recipe: &Recipe) -> Vec<String> {
    let mut lines = Vec::new();
    if recipe.source.ends_with(".spv") {
        lines.push(format!("{ASSEMBLE} kernel.spvasm -o kernel.spv"));
    }
    let is_shown = |step: &&Step| step.program.variable != "TVM_PYTHON";
    for step in recipe.steps.iter().filter(is_shown) {
        let (name, arguments) = (step.program.name, words(&step.arguments));
        if step.program.variable == "NVRTC" {
            lines.push("cc nvrtc.c -o nvrtc -ldl".to_owned());
            lines.push(format!("./nvrtc {name} {arguments}"));
        } else {
            lines.push(format!("{name} {arguments}"));
        }
    }
    let library = match recipe.check {
        Check::Cuda => "libcuda.so.1",
        Check::Vulkan => "libvulkan.so.1",
        Check::Stage | Check::Output | Check::Host | Check::Native => return lines,
    };
    lines.push("cc host.c -o host -ldl".to_owned());
    lines.push(format!("./host {library} {}", recipe.module));
    lines
}

fn attachments(recipe: &Recipe, kind: Kind, is_test: bool) -> Vec<&'static str> {
    if is_test && kind == Kind::Sanitizer {
        return vec![
            "A GPU may get the values right all the same. `repro.sh` shows the fault, by running \
             the generated code on the CPU under the sanitizers.",
        ];
    } else if is_test {
        let note = "`repro.sh` shows the same without a GPU or a CUDA toolkit.";
        return Vec::from_iter((recipe.check != Check::Native).then_some(note));
    }
    let notes = [
        (
            recipe.uses("NVRTC"),
            "`nvrtc.c` passes its options to `nvrtcCompileProgram`.",
        ),
        (
            matches!(recipe.check, Check::Cuda | Check::Vulkan),
            "`host.c` launches the kernel with the inputs below, and checks the result.",
        ),
        (
            recipe.check == Check::Vulkan,
            "`kernel.amber` does the same in Amber.",
        ),
    ];
    let fitting = notes.into_iter().filter(|&(fits, _)| fits);
    fitting.map(|(_, note)| note).collect()
}

fn inputs(evidence: &Evidence, entry: &str) -> Vec<String> {
    let case = evidence.case;
    let list = |constant: &Constant| {
        let shown = constant.lanes.iter().take(INPUT_LANES);
        let shown = shown.map(|&lane| constant.scalar.value(lane).to_string());
        let rest = (constant.lanes.len() > INPUT_LANES).then(|| "...".to_owned());
        shown.chain(rest).collect::<Vec<_>>().join(", ")
    };
    let (blocks, threads) = (case.blocks, case.threads);
    let mut lines = vec![format!("{entry}: {blocks} block(s) of {threads} thread(s)")];
    for buffer in case.buffers() {
        let (name, element, length) = (buffer.name, buffer.element, buffer.length);
        let lanes = list(&buffer.contents());
        lines.push(format!("buffer {name}: {element}[{length}] = {lanes}"));
    }
    for parameter in &case.parameters {
        let (name, value) = (parameter.name, &parameter.value);
        lines.push(format!("value {name}: {} = {}", value.ty(), list(value)));
    }
    lines
}

fn message(detail: &str, skipped: usize) -> String {
    let lines = detail.lines().skip(skipped).take(MESSAGE_LINES);
    let shorten = |line: &str| match line.char_indices().nth(LINE_CHARACTERS) {
        Some((end, _)) => format!("{} ...", &line[..end]),
        None => line.to_owned(),
    };
    lines.map(shorten).collect::<Vec<_>>().join("\n")
}

/// A cure is stored as `KEY = VALUE | VALUE`, but a maintainer knows the tool's own flags.
fn cures(evidence: &Evidence, finding: &Finding) -> Vec<Cure> {
    let (chain, options) = (evidence.chain, &evidence.trace.options);
    let usual = chain.flags(options);
    let mut cures = Vec::new();
    for (key, values) in finding.cures.iter().filter_map(|one| one.split_once(" = ")) {
        let Some(knob) = chain.backend.knobs().find(|knob| knob.key == key) else {
            continue;
        };
        for value in values.split(" | ") {
            let mut changed = options.clone();
            knob.set(&mut changed, value);
            let changed = chain.flags(&changed);
            // The first stage whose flags change, unless the blamed one's do too.
            let stages = usual.iter().zip(&changed).filter(|(old, new)| old != new);
            let stage = stages.min_by_key(|((name, _), _)| *name != finding.stage);
            let cure = stage.map(|((name, old), (_, new))| Cure::new(name, old, new));
            cures.extend(cure.filter(|cure| !cures.contains(cure)));
        }
    }
    cures
}

impl Cure {
    fn new(stage: &str, old: &[String], new: &[String]) -> Self {
        let only_in = |these: &[String], those: &[String]| -> Vec<String> {
            let own = these.iter().filter(|flag| !those.contains(flag));
            own.cloned().collect()
        };
        let (verb, flags) = match only_in(new, old) {
            added if added.is_empty() => ("without", only_in(old, new)),
            added => ("with", added),
        };
        // TVM has no command line but the one in the finding's folder.
        let program = if stage == "tvm" { "generate.py" } else { stage };
        let flags = format!("{program} {}", words(&flags));
        Self { verb, flags }
    }
}
