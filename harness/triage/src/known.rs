//! The list of bugs that are already known, in TOML.

use std::path::Path;

use serde::{Deserialize, Serialize};
use warpsmith_backends::toolchain::Tool;
use warpsmith_backends::{Backend, Chain, Kind, Version};
use warpsmith_reference::Solved;

use crate::trigger::Trigger;
use crate::{Error, Finding, Recurrence, files, typed};

/// The keys whose values are words of warpsmith's own.
const CASELESS: [&str; 11] = [
    "add-spelling",
    "drop-spelling",
    "key",
    "kind",
    "operand",
    "recurrence",
    "rewrite",
    "scalars",
    "spelling",
    "tool",
    "versions",
];

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownList {
    #[serde(default, rename = "bug")]
    pub bugs: Vec<KnownBug>,
}

/// The id alone will do for a crash or a diagnostic. A wrong result also needs its kernel.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownBug {
    /// Each entry has its own, so that lists can be joined with `cat`.
    #[serde(default = "format")]
    format: u32,
    pub id: String,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub status: Status,
    pub upstream: Option<String>,
    /// The tool's versions that have the bug: `"19"`, `"18..20"`, `"..12.4"` or `"21.."`.
    /// Without any, all have it.
    #[serde(default)]
    pub versions: Vec<String>,
    pub tool: Option<Tool>,
    pub backend: Option<String>,
    pub kind: Option<Kind>,
    /// Given if the kernel does not fail alone every time. The entry is then matched by its id.
    pub recurrence: Option<Recurrence>,
    pub kernel: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub repairs: Vec<String>,
    #[serde(default, rename = "trigger", skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Trigger>,
}

fn format() -> u32 {
    files::FORMAT
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Status {
    /// No upstream report is known.
    #[default]
    Unreported,
    Reported,
    Confirmed,
    WontFix,
    /// Known only in the listed versions. Anywhere else it is a regression.
    Fixed,
}

impl TryFrom<String> for Status {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map_err(|_| {
            format!("a status is unreported, reported, confirmed, wontfix or fixed, not {text:?}")
        })
    }
}

impl KnownList {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let list: Self = typed::read_toml(path, |key| CASELESS.contains(&key))?;
        for bug in &list.bugs {
            let blame = |cause| Error::read(path, format!("bug {:?}: {cause}", bug.id));
            bug.check().map_err(blame)?;
        }
        Ok(list)
    }

    /// Of the listed bugs that show only on the GPU for which a chain packs its code.
    pub fn triggers_on_gpu(&self, chain: &Chain) -> Vec<Trigger> {
        let tools = chain.tools();
        let is_there = |bug: &&KnownBug| match bug.tool {
            Some(Tool::Ptxas) => {
                let mut ptxas = tools.iter().filter(|one| one.tool == Tool::Ptxas);
                !chain.can_see(Tool::Ptxas, bug.kind) && ptxas.any(|one| bug.affects(&one.version))
            }
            // The driver there is not the one here.
            Some(Tool::VulkanDriver) => {
                !chain.backend.has_architecture() && bug.status != Status::Fixed
            }
            _ => false,
        };
        let bugs = self.bugs.iter().filter(is_there);
        bugs.flat_map(|bug| bug.triggers.clone()).collect()
    }
}

impl KnownBug {
    pub(crate) fn of(finding: &Finding, smallest: &Solved) -> Self {
        Self {
            format: files::FORMAT,
            id: finding.id.clone(),
            title: finding.title.clone(),
            status: finding.status.filter(|_| finding.known).unwrap_or_default(),
            upstream: finding.upstream.clone(),
            versions: Vec::new(),
            tool: Some(finding.tool),
            backend: Some(finding.backend.clone()),
            kind: Some(finding.kind),
            recurrence: Some(finding.recurrence)
                .filter(|how| !matches!(how, Recurrence::Alone | Recurrence::Unchecked)),
            kernel: Some(smallest.to_string()),
            repairs: finding.repairs.clone(),
            triggers: finding.triggers.clone(),
        }
    }

    /// A list of this one bug, which ends in a blank line.
    pub(crate) fn to_toml(&self) -> String {
        let bugs = vec![self.clone()];
        toml::to_string(&KnownList { bugs }).expect("a bug has a TOML form") + "\n"
    }

    /// The kernel of an entry that was read from a list.
    pub(crate) fn solved(&self) -> Option<Solved> {
        files::solve(self.kernel.as_ref()?).ok()
    }

    pub(crate) fn is_of(&self, chain: &Chain) -> bool {
        let name = self.backend.as_deref().unwrap_or_default();
        name.eq_ignore_ascii_case(chain.backend.name)
    }

    pub(crate) fn affects(&self, version: &str) -> bool {
        if self.versions.is_empty() {
            return self.status != Status::Fixed;
        }
        let version = Version::of(version);
        self.versions.iter().any(|range| {
            let (first, last) = ends(range);
            let (first, last) = (Version::of(first), Version::of(last));
            version >= first && (version <= last || version.is_within(&last))
        })
    }

    fn check(&self) -> Result<(), String> {
        files::check_format(self.format)?;
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        if self.id.is_empty() || !self.id.chars().all(allowed) {
            return Err("an id has only letters, digits, `-` and `_`".to_owned());
        }
        for range in &self.versions {
            let (first, last) = ends(range);
            let is_version = |end: &str| {
                let numbers = end
                    .trim_start_matches("tilelang-")
                    .trim_end_matches(".post2");
                numbers.chars().all(|c| c.is_ascii_digit() || c == '.')
            };
            if !is_version(first) || !is_version(last) || [first, last] == ["", ""] {
                return Err(format!(
                    "{range:?} is not a version such as \"19\" or \"18..20.1\""
                ));
            }
            let (first, last) = (Version::of(first), Version::of(last));
            if first > last && !first.is_within(&last) {
                return Err(format!("{range:?} ends before it begins"));
            }
        }
        if let Some(name) = &self.backend {
            name.parse::<&Backend>()?;
        }
        let is_of_kind =
            |kind: &Kind| self.kind == Some(*kind) || self.id.contains(&format!("-{kind}-"));
        match (&self.kernel, &self.backend) {
            (Some(kernel), Some(_)) => files::solve(kernel)
                .map(drop)
                .map_err(|cause| format!("its kernel: {cause}")),
            (Some(_), None) => Err("a kernel needs a `backend`".to_owned()),
            (None, _) if !self.triggers.is_empty() => Err("a trigger needs a `kernel`".to_owned()),
            (None, _) if [Kind::WrongResult, Kind::BadAccess].iter().any(is_of_kind) => Err(
                "a wrong result or a bad access needs its `kernel`, as in a finding's known.toml"
                    .to_owned(),
            ),
            (None, _) => Ok(()),
        }
    }
}

fn ends(range: &str) -> (&str, &str) {
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    (first.trim(), last.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<KnownList, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        KnownList::read(file.path()).map_err(|error| error.to_string())
    }

    #[test]
    fn ranges_include_the_releases_within_their_ends() {
        let text = "\u{feff}[[bug]]\r\n\tid = 'a'\r\n\r\nstatus = 'Fixed'\r\nversions = ['18 .. 20', '22.1']";
        let bug = read(text).unwrap().bugs.remove(0);
        let affected = ["17.0.6", "18.1.8", "20.1.8", "21.1.0", "22.1.3", "22.10"];
        let affected = affected.map(|version| bug.affects(version));
        assert_eq!(affected, [false, true, true, false, true, false]);
    }

    #[test]
    fn open_ranges_and_fixed_bugs() {
        let text = "[[bug]]\nid = 'a'\nversions = ['21..']\n[[bug]]\nid = 'b'\nstatus = 'fixed'";
        let bugs = read(text).unwrap().bugs;
        assert!(bugs[0].affects("23.1.0") && !bugs[0].affects("20.1.8"));
        assert!(!bugs[1].affects("23.1.0"));
    }

    #[test]
    fn a_damaged_list_names_the_cause() {
        let cases = [
            (
                "id = 'a'\nstatsu = 'fixed'",
                "line 3: there is no key `statsu`; did you mean `status`?",
            ),
            ("id = 'a'\nstatus = 'gone'", "a status is unreported"),
            ("id = '../a'", "an id has only"),
            ("id = 'a'\nversions = ['new']", "is not a version"),
            ("id = 'a'\nformat = 2", "upgrade"),
            (
                "id = 'a'\nbackend = 'nvrtc'\nkernel = 'kernel {'",
                "its kernel: 1:",
            ),
            ("id = 'a'\nversions = ['13..12']", "ends before it begins"),
            ("id = 'llc-wrong-result-84222325'", "needs its `kernel`"),
        ];
        for (entry, cause) in cases {
            let error = read(&format!("[[bug]]\n{entry}")).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
