//! The files with which a maintainer can see a bug without warpsmith.

mod amber;
mod host;
mod message;
mod program;
mod recipe;
mod report;
mod run_line;
mod template;
mod tvm;

use std::collections::BTreeMap;

use warpsmith_backends::{Chain, Culprit, Failure, Language, Trace, worker};
use warpsmith_reference::Solved;

use crate::{Finding, Listing};
use recipe::{Check, Recipe};

/// The files of the IR that the blamed pass gets, and of what the pass makes of it.
const AROUND_LLVM: [&str; 2] = ["before.ll", "after.ll"];
const AROUND_SPIRV: [&str; 2] = ["before.spvasm", "after.spvasm"];

/// Files that one kernel of a bug may have and the next may lack.
pub(crate) const OPTIONAL: [&str; 10] = [
    "kernel.cpp",
    "main.cpp",
    "shim.h",
    AROUND_LLVM[0],
    AROUND_LLVM[1],
    AROUND_SPIRV[0],
    AROUND_SPIRV[1],
    "opt.ll",
    "spirv-opt.spv",
    "spirv-opt.spvasm",
];

type Files = BTreeMap<String, Vec<u8>>;

/// One module, and how one of its kernels fails.
pub(crate) struct Evidence<'a> {
    pub chain: &'a Chain,
    pub trace: Trace,
    pub case: &'a Solved,
    /// The kernel's place in the module.
    pub position: usize,
    pub failure: &'a Failure,
    pub culprit: Option<Culprit>,
}

impl Evidence<'_> {
    fn around_pass(&self) -> [&'static str; 2] {
        match self.trace.source.language {
            Language::Spirv => AROUND_SPIRV,
            _ => AROUND_LLVM,
        }
    }
}

/// Returns names and contents. Notes in `finding` which files are its listings, and takes this
/// machine's folders out of its message.
pub(crate) fn files(
    evidence: &Evidence,
    finding: &mut Finding,
) -> Result<Vec<(String, Vec<u8>)>, worker::Error> {
    finding.detail = message::without_folders(&finding.detail, &evidence.chain.tools());
    let mut files = listings(evidence, finding)?;
    let recipe = Recipe::new(evidence, finding);

    // The script needs these, though people cannot read them.
    let source = &evidence.trace.source;
    files.insert(recipe.source.clone(), source.bytes.clone());
    if let Some(output) = recipe.blamed_output(evidence) {
        files.insert(recipe.recorded.clone(), output.bytes.clone());
    }

    // Amber is to run what the device ran.
    let last = finding.listings.last().map(|listing| &listing.file);
    let assembly = last.filter(|file| file.ends_with(".spvasm"));
    let assembly = assembly.filter(|_| recipe.check == Check::Vulkan);
    let assembly = assembly.map(|file| &files[file]);
    let amber = assembly.map(|text| amber::script(&String::from_utf8_lossy(text), evidence.case));
    let host = match recipe.check {
        Check::Cuda => Some(host::program("cuda_host.c", Language::Ptx, evidence)),
        Check::Vulkan => Some(host::program("vulkan_host.c", Language::Spirv, evidence)),
        Check::Stage | Check::Output | Check::Host | Check::Native => None,
    };
    let after = match &evidence.culprit {
        Some(Culprit::Pass { after, .. }) => after.clone(),
        _ => None,
    };
    let [before_file, after_file] = evidence.around_pass();
    let wrapper = |name, is_used: bool| (name, is_used.then(|| template::render(name, ())));
    for (name, text) in [
        ("repro.sh", Some(template::render("repro.sh", &recipe))),
        ("host.c", host),
        ("kernel.amber", amber),
        (before_file, run_line::before(evidence)),
        (after_file, after),
        wrapper("nvrtc.c", recipe.uses("NVRTC")),
        wrapper("libllvm.c", recipe.uses("OPT") || recipe.uses("LLC")),
    ] {
        files.extend(text.map(|text| (name.to_owned(), text.into_bytes())));
    }
    files.extend(tvm::files(evidence, recipe.check)?);
    let report = report::text(evidence, finding, &recipe, &files);
    files.insert("report.md".to_owned(), report.into_bytes());
    Ok(files.into_iter().collect())
}

fn listings(evidence: &Evidence, finding: &mut Finding) -> Result<Files, worker::Error> {
    let trace = &evidence.trace;
    let outputs = trace.stages.iter();
    let outputs = outputs.filter_map(|stage| Some((Some(stage.name), stage.output.as_ref()?)));
    let mut files = Files::new();
    finding.listings.clear();
    for (stage, artifact) in [(None, &trace.source)].into_iter().chain(outputs) {
        if let Some(text) = evidence.chain.listing(artifact)? {
            let file = listing_name(stage, artifact.language);
            files.insert(file.clone(), text.into_bytes());
            let stage = stage.map(str::to_owned);
            finding.listings.push(Listing { stage, file });
        }
    }
    Ok(files)
}

/// Of a stage's output, or else of the source.
fn file_name(stage: Option<&str>, language: Language) -> String {
    format!("{}.{}", stage.unwrap_or("kernel"), language.extension())
}

fn listing_name(stage: Option<&str>, language: Language) -> String {
    match language {
        Language::Spirv => file_name(stage, language) + "asm",
        _ => file_name(stage, language),
    }
}
