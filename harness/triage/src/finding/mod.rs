//! A finding: what is stored about one bug, as `finding.json`.

mod folder;
mod lanes;
pub(crate) mod update;

use serde::{Deserialize, Serialize};
use warpsmith_backends::toolchain::{Installation, Origin, Tool};
use warpsmith_backends::{Chain, Device, Extent, Failure, Kind, untyped};
use warpsmith_reference::Feature;

pub use folder::Folder;
pub use lanes::WrongLane;

use crate::trigger::Trigger;
use crate::{Diagnosis, Sighting, Status, files, suspects};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Follows from the blame and the message, repair or trigger, and stays as the group grows.
    pub id: String,
    pub title: String,
    pub kind: Kind,
    pub backend: String,
    pub device: Device,
    /// The name of the GPU or Vulkan device, unless that was right and only an emulator objects.
    pub hardware: Option<String>,
    /// The stage to blame, its tool, and the tool's version.
    pub stage: String,
    pub tool: Tool,
    pub version: String,
    /// The part of the stage to blame: an LLVM pass, `front end` or `code generator`.
    #[serde(default)]
    pub pass: Option<String>,
    /// Every tool of the chain.
    pub tools: Vec<ToolVersion>,
    /// Kernels that failed this way.
    pub count: u64,
    pub known: bool,
    /// That of its entry in the list of known bugs, even one for other versions.
    #[serde(default)]
    pub status: Option<Status>,
    pub upstream: Option<String>,
    /// Of the smallest kernel, which all that follows is about.
    pub statements: usize,
    pub reduction: Reduction,
    pub recurrence: Recurrence,
    pub signature: String,
    pub detail: String,
    /// Whether it shows in running the kernel, and not in compiling it.
    pub at_run_time: bool,
    pub wrong_lanes: Vec<WrongLane>,
    pub triggers: Vec<Trigger>,
    pub cures: Vec<String>,
    /// Changes to one kind of instruction that make the output right.
    #[serde(default)]
    pub repairs: Vec<String>,
    /// The source, and the output of each stage that people can read.
    pub listings: Vec<Listing>,
    /// Of the original kernel, in the release that found it.
    pub seed: Option<u64>,
    /// How long the hunt had run at the first sighting.
    pub found_after_seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reduction {
    NotReduced,
    Interrupted,
    Complete,
}

/// Whether the failure came back when the kernel was checked again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Recurrence {
    Unchecked,
    Alone,
    /// Only in one module with the other kernels of its batch.
    InBatch,
    /// In some checks and not in others.
    Sometimes,
    Never,
}

/// A tool without its path: a finding from elsewhere must not choose what runs here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolVersion {
    pub tool: Tool,
    pub version: String,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// Absent for the source.
    pub stage: Option<String>,
    /// In the finding's folder.
    pub file: String,
}

impl From<&Installation> for ToolVersion {
    fn from(installation: &Installation) -> Self {
        Self {
            tool: installation.tool,
            version: installation.version.clone(),
            origin: installation.origin,
        }
    }
}

impl Finding {
    /// A finding of one kernel.
    pub fn new(chain: &Chain, original: &Sighting, diagnosis: &Diagnosis) -> Self {
        let (case, failure) = (diagnosis.smallest.case(), &diagnosis.smallest.failure);
        Self {
            id: identify(diagnosis),
            title: title(diagnosis),
            kind: failure.kind,
            backend: chain.backend.name.to_owned(),
            device: chain.device(),
            hardware: (chain.hardware().map(str::to_owned))
                .filter(|_| failure.extent != Extent::Audited),
            stage: failure.stage.to_owned(),
            tool: failure.tool.tool,
            version: failure.tool.version.clone(),
            pass: None,
            tools: chain.tools().into_iter().map(ToolVersion::from).collect(),
            count: 1,
            known: false,
            status: None,
            upstream: None,
            statements: case.statements().len(),
            reduction: diagnosis.reduction,
            recurrence: diagnosis.recurrence,
            signature: failure.signature.clone(),
            detail: failure.detail.clone(),
            at_run_time: failure.at_run_time,
            wrong_lanes: lanes::wrong(&diagnosis.smallest),
            triggers: diagnosis.trigger.iter().cloned().collect(),
            cures: diagnosis.cures.clone(),
            repairs: diagnosis.repairs.clone(),
            listings: Vec::new(),
            seed: original.seed,
            found_after_seconds: 0.0,
        }
    }

    /// Takes on the kernel of `better`, and stays the same bug.
    pub fn adopt(&mut self, better: Self) {
        self.learn_repairs(&better.repairs);
        let mut triggers = std::mem::take(&mut self.triggers);
        let title = match triggers.is_empty() {
            true => better.title,
            false => self.title.clone(),
        };
        let fresh = better.triggers.into_iter();
        triggers.extend(
            fresh
                .filter(|new| !triggers.contains(new))
                .collect::<Vec<_>>(),
        );
        *self = Self {
            id: self.id.clone(),
            title,
            count: self.count,
            known: self.known,
            status: self.status,
            upstream: self.upstream.take(),
            found_after_seconds: self.found_after_seconds,
            triggers,
            repairs: std::mem::take(&mut self.repairs),
            pass: self.pass.take(),
            ..better
        };
    }

    /// Takes on another kernel's repairs: all if it has none, or else its own at other types.
    pub(crate) fn learn_repairs(&mut self, others: &[String]) {
        // One kernel may have several repairs. The bug's is the one that two kernels share.
        let is_shared = |own: &String| others.iter().any(|other| untyped(other) == untyped(own));
        if let Some(at) = self.repairs.iter().position(is_shared) {
            self.title = self.title.replace(&self.repairs[0], &self.repairs[at]);
            self.repairs.retain(is_shared);
        }
        let own = self.repairs.first().map(|repair| untyped(repair));
        for other in others {
            let fits = own.as_ref().is_none_or(|own| *own == untyped(other));
            if fits && !self.repairs.contains(other) {
                self.repairs.push(other.clone());
            }
        }
    }

    /// Names the part of the stage that is to blame, in the title too.
    fn blame_pass(&mut self, pass: Option<&str>) {
        if let Some(rest) = self.title.strip_prefix(&format!("{} ", self.stage)) {
            let labelled = rest.split_once(") ").filter(|_| rest.starts_with('('));
            let rest = labelled.map_or(rest, |(_, rest)| rest);
            // A pass that TVM can do without is seldom the one at fault.
            self.title = match pass.filter(|_| self.tool != Tool::Tvm) {
                Some(pass) => format!("{} ({pass}) {rest}", self.stage),
                None => format!("{} {rest}", self.stage),
            };
        }
        self.pass = pass.map(str::to_owned);
    }

    /// Whether this holds failures that may yet turn out to be several bugs.
    pub fn is_unsorted(&self) -> bool {
        self.is_anonymous() && self.recurrence == Recurrence::Unchecked
    }

    /// See [`suspects::is_anonymous`].
    pub(crate) fn is_anonymous(&self) -> bool {
        self.at_run_time || suspects::is_bare_signal(&self.signature)
    }

    /// Whether every step of a reduction would wait out the time limit.
    pub(crate) fn is_endless(&self) -> bool {
        self.kind == Kind::Hang && !self.at_run_time
    }

    /// Orders the examples of one bug, best first.
    pub fn rank(&self) -> impl Ord + use<> {
        let unsure = self.recurrence != Recurrence::Alone;
        (unsure, std::cmp::Reverse(self.reduction), self.statements)
    }
}

/// The id that a failure has by its message alone.
pub(crate) fn id_by_signature(failure: &Failure) -> String {
    id(failure, &failure.signature)
}

fn identify(diagnosis: &Diagnosis) -> String {
    let failure = &diagnosis.smallest.failure;
    match (diagnosis.recurrence, &diagnosis.trigger) {
        _ if !suspects::is_anonymous(failure) => id_by_signature(failure),
        (Recurrence::Unchecked, _) => id_by_signature(failure),
        (Recurrence::Alone, _) if !diagnosis.repairs.is_empty() => {
            id(failure, &untyped(&diagnosis.repairs[0]))
        }
        (Recurrence::Alone, Some(trigger)) => id(failure, &trigger.to_string()),
        (Recurrence::Alone, None) => id(
            failure,
            &format!("no trigger: {}", lacking_trigger(diagnosis)),
        ),
        (Recurrence::InBatch, _) => id(failure, "in a batch"),
        (Recurrence::Sometimes | Recurrence::Never, _) => id(failure, "not every time"),
    }
}

/// Stands in for a trigger where no rewrite cures the kernel: the device's message, or else what
/// the reducer could not take out.
fn lacking_trigger(diagnosis: &Diagnosis) -> String {
    let message = &diagnosis.smallest.failure.signature;
    if !message.is_empty() && !suspects::is_bare_signal(message) {
        return message.clone();
    }
    let all = diagnosis.smallest.case().features();
    let everyday = Feature::Arithmetic | Feature::Bitwise | Feature::Casts | Feature::Comparisons;
    let names: Vec<_> = (all - everyday).iter().map(|one| one.to_string()).collect();
    match names.is_empty() {
        true => "plain arithmetic".to_owned(),
        false => names.join(", "),
    }
}

fn id(failure: &Failure, distinction: &str) -> String {
    let digest = files::digest(distinction) as u32;
    format!("{}-{}-{digest:08x}", failure.stage, failure.kind)
}

fn title(diagnosis: &Diagnosis) -> String {
    let failure = &diagnosis.smallest.failure;
    let deed = match failure.kind {
        Kind::Crash if failure.at_run_time => "makes code that brings the device down",
        Kind::Hang if failure.at_run_time => "makes code that never ends",
        Kind::Crash => "crashes",
        Kind::Hang => "hangs",
        Kind::RejectsValid => "rejects valid code",
        Kind::InvalidOutput => "makes invalid code",
        Kind::BadAccess => &format!("makes a bad memory access ({})", failure.signature),
        Kind::Sanitizer => &format!(
            "makes code with undefined behaviour ({})",
            failure.signature
        ),
        Kind::WrongResult => "gives a wrong result",
    };
    let mut title = format!("{} {deed}", failure.stage);
    match &diagnosis.trigger {
        Some(trigger) if suspects::is_bare_signal(&failure.signature) => {
            title += &format!(" with {} for {trigger}", failure.signature);
        }
        _ if !failure.at_run_time && failure.kind != Kind::Hang => {
            // The innermost frame of a stack will do.
            let message = match failure.signature.split_once(" < ") {
                Some((frame, _)) if frame.starts_with("SIG") => frame,
                _ => &failure.signature,
            };
            title += &format!(": {message}");
        }
        Some(trigger) => title += &format!(" for {trigger}"),
        None if diagnosis.reduction == Reduction::Complete && failure.signature.is_empty() => {
            title += &format!(" ({})", lacking_trigger(diagnosis));
        }
        None => {}
    }
    if let Some(repair) = diagnosis.repairs.first() {
        title += &format!(": {repair}");
    }
    title
        + match diagnosis.recurrence {
            Recurrence::Unchecked if suspects::is_anonymous(failure) => " (not reduced or grouped)",
            Recurrence::InBatch => " (only in a batch)",
            Recurrence::Sometimes => " (not every time)",
            Recurrence::Never => " (did not repeat)",
            Recurrence::Unchecked | Recurrence::Alone => "",
        }
}
