//! From a seed to a case, and the flags that say which seeds.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use warpsmith_backends::options::Options;
use warpsmith_backends::{Backend, Language};
use warpsmith_generate::{Generated, Policy, from_seed};
use warpsmith_reference::{Feature, Features, Profile, check};

#[derive(clap::Args)]
pub struct PolicyFlags {
    /// Favour a feature of the kernel language, such as int8 or space-tests
    #[arg(long, value_name = "FEATURE", value_parser = parse_feature, value_delimiter = ',')]
    focus: Vec<Feature>,
}

fn parse_feature(name: &str) -> Result<Feature, String> {
    name.parse().map_err(|_| {
        let names: Vec<_> = Features::all().iter().map(|one| one.to_string()).collect();
        format!("the features are {}", names.join(", "))
    })
}

impl PolicyFlags {
    /// Each feature must be one that some backend in use has.
    pub fn policy(&self, backends: &[&Backend]) -> Result<Policy> {
        for &feature in &self.focus {
            let has = |backend: &&Backend| backend.profile().features.contains(feature);
            ensure!(
                backends.is_empty() || backends.iter().any(has),
                "none of the backends {backends:?} has the feature `{feature}`"
            );
        }
        Ok(Policy {
            focus: self.focus.iter().copied().collect(),
            ..Policy::default()
        })
    }
}

/// The policy at the size that suits a backend.
pub fn sized(policy: &Policy, backend: Option<&Backend>) -> Policy {
    match backend.map(|backend| backend.language) {
        // TVM fails on so many large kernels that few would get as far as running.
        Some(Language::Tir) => Policy {
            statements: 12,
            elementwise: 50,
            ..policy.clone()
        },
        _ => policy.clone(),
    }
}

pub fn case(seed: u64, profile: &Profile, policy: &Policy, options: Options) -> Result<Generated> {
    let mut generated = from_seed(seed, profile, policy).with_context(|| format!("seed {seed}"))?;
    let mut case = generated.solved.case.into_case();
    case.options = options;
    generated.solved.case = check(case)?;
    Ok(generated)
}

/// `A..B` without `B`, or `A..` with no end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seeds(pub Range<u64>);

impl Seeds {
    pub fn is_endless(&self) -> bool {
        self.0.end == u64::MAX
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str, absent| match text.trim() {
            "" => Some(absent),
            digits => digits.replace('_', "").parse().ok(),
        };
        let ends = text.split_once("..");
        let range = ends.and_then(|(start, end)| Some(number(start, 0)?..number(end, u64::MAX)?));
        match range {
            Some(range) if !range.is_empty() => Ok(Self(range)),
            Some(_) => Err("the range is empty; its end is not included".to_owned()),
            None => Err("give a range such as 0..1000".to_owned()),
        }
    }
}

/// Part `I` of `N`, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(index), Ok(count))) if index < count => Ok(Self { index, count }),
            _ => Err("give I/N with I from 0 to N-1, such as 0/4".to_owned()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
