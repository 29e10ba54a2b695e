//! Finds the versions of a tool that have a bug.
//!
//! A tool has few managed versions and a bug may come and go, so every version is tried.

use serde::Serialize;
use warpsmith_backends::toolchain::{self, Choice, Origin};
use warpsmith_backends::{Backend, Extent, Lab, SetupError, Verdict, Version, worker};
use warpsmith_reference::Solved;

use crate::Finding;
use crate::suspects::is_assertion;

#[derive(Debug, Serialize)]
pub struct Bisection {
    /// Oldest first.
    pub versions: Vec<Point>,
    pub first_bad: Option<String>,
    pub last_bad: Option<String>,
    /// The first good version after the last bad one.
    pub first_fixed: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Point {
    pub version: String,
    pub origin: Origin,
    pub standing: Standing,
    /// Why it cannot be told.
    pub reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    Good,
    Bad,
    #[strum(to_string = "cannot tell")]
    CannotTell,
    #[strum(to_string = "not installed")]
    NotInstalled,
}

/// Tries every managed version of the finding's tool, and the lab's own build if it is another.
pub fn bisect(
    lab: &Lab,
    backend: &'static Backend,
    finding: &Finding,
    case: &Solved,
) -> Result<Bisection, SetupError> {
    let managed = |release: toolchain::Release| {
        let lab = lab.with(Choice::Managed(release));
        (lab, release.version().to_owned(), Origin::Managed)
    };
    let mut builds: Vec<_> = finding.tool.releases().map(managed).collect();
    match lab.locate(finding.tool) {
        Ok(own) if own.origin != Origin::Managed => {
            builds.push((lab.clone(), own.version, own.origin));
        }
        Ok(_) | Err(toolchain::Error::Missing(_)) => {}
        Err(error) => return Err(error.into()),
    }
    builds.sort_by_key(|(_, version, _)| Version::of(version));

    let mut versions = Vec::new();
    for (lab, version, origin) in builds {
        let (standing, reason) = standing(&lab, backend, finding, case)?;
        versions.push(Point {
            version,
            origin,
            standing,
            reason,
        });
    }
    Ok(Bisection::of(versions))
}

fn standing(
    lab: &Lab,
    backend: &'static Backend,
    finding: &Finding,
    case: &Solved,
) -> Result<(Standing, Option<String>), SetupError> {
    let unclear = |reason: String| Ok((Standing::CannotTell, Some(reason)));
    let chain = match lab.chain(backend) {
        Ok(chain) => chain,
        Err(SetupError::Toolchain(toolchain::Error::Missing(release)))
            if release.tool() == finding.tool =>
        {
            return Ok((Standing::NotInstalled, None));
        }
        Err(
            error @ (SetupError::Architecture { .. }
            | SetupError::Unfit { .. }
            | SetupError::Worker(worker::Error::Load { .. })),
        ) => {
            return unclear(error.to_string());
        }
        Err(error) => return Err(error),
    };
    let case = match Solved::new(case.to_case(), &chain.profile) {
        Ok(case) => case,
        Err(invalid) => return unclear(format!("the kernel is not valid there: {invalid}")),
    };
    match chain.check_one(&case, Extent::Thorough)? {
        Verdict::Fail(failure) => {
            let same_message =
                without_stack(&failure.signature) == without_stack(&finding.signature);
            if (failure.kind, failure.tool.tool) == (finding.kind, finding.tool) && same_message {
                Ok((Standing::Bad, None))
            } else {
                let (stage, kind) = (failure.stage, failure.kind);
                let signature = &failure.signature;
                unclear(
                    format!("it fails differently: {kind} in {stage} {signature}")
                        .trim()
                        .into(),
                )
            }
        }
        Verdict::Pass
            if !chain.can_see(finding.tool, Some(finding.kind)) && finding.at_run_time =>
        {
            unclear("its output cannot be run on this machine".to_owned())
        }
        Verdict::Pass if !chain.honours(&case.options) => {
            unclear("it passes, but lacks the kernel's architecture".to_owned())
        }
        Verdict::Pass if is_assertion(&finding.signature) && chain.is_managed(finding.tool) => {
            unclear("it passes, but has no assertions".to_owned())
        }
        Verdict::Pass => Ok((Standing::Good, None)),
        Verdict::Unsupported(reason) | Verdict::Error(reason) => unclear(reason),
    }
}

/// Offsets in a library change from one version to the next.
fn without_stack(signature: &str) -> &str {
    match signature.split_once(" in ") {
        Some((signal, _)) if signal.starts_with("SIG") => signal,
        _ => signature,
    }
}

impl Bisection {
    fn of(versions: Vec<Point>) -> Self {
        let is_bad = |point: &Point| point.standing == Standing::Bad;
        let last_bad = versions.iter().rposition(is_bad);
        let later = last_bad.map_or(&[][..], |last| &versions[last..]);
        let first_fixed = later.iter().find(|point| point.standing == Standing::Good);
        let version = |point: &Point| point.version.clone();
        Self {
            first_bad: versions.iter().find(|point| is_bad(point)).map(version),
            last_bad: later.first().map(version),
            first_fixed: first_fixed.map(version),
            versions,
        }
    }
}
