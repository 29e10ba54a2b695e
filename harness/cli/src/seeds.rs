//! From a seed to a case, and the flags that say which seeds.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use warpsmith_backends::Backend;
use warpsmith_backends::options::{self, Options};
use warpsmith_generate::{Generated, Policy, from_seed};
use warpsmith_guide::usual_policy;
use warpsmith_reference::{Feature, Features, Name, Profile, check};
use warpsmith_triage::typed;

/// The mean number of statements that `--size` may ask for.
const LARGEST: usize = 1000;

/// How seeds become cases.
#[derive(Clone, clap::Args)]
pub struct Recipe {
    /// Favour a feature of the kernel language, such as int8 or space-tests
    #[arg(long, value_name = "FEATURE", value_parser = parse_feature, value_delimiter = ',')]
    pub focus: Vec<Feature>,
    /// The mean size of a kernel in statements [default: 50, and less for TVM]
    #[arg(long, value_name = "N", value_parser = parse_size)]
    pub size: Option<usize>,
    /// Give a compiler option this value in every kernel, such as ptxas_opt=3
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = parse_option)]
    pub options: Vec<(Name, String)>,
}

pub fn parse_feature(name: &str) -> Result<Feature, String> {
    name.parse().map_err(|_| {
        let names: Vec<_> = Features::all().iter().map(|one| one.to_string()).collect();
        format!("the features are {}", names.join(", "))
    })
}

pub fn parse_size(text: &str) -> Result<usize, String> {
    let size = text
        .parse()
        .ok()
        .filter(|size| (1..=LARGEST).contains(size));
    size.ok_or_else(|| format!("give a size from 1 to {LARGEST}"))
}

pub fn parse_option(text: &str) -> Result<(Name, String), String> {
    let (key, value) = text.split_once('=').ok_or("give KEY=VALUE")?;
    let key = key.trim().to_ascii_lowercase();
    let knobs = || Backend::all().flat_map(Backend::knobs);
    let Some(knob) = knobs().find(|knob| knob.key == key) else {
        let keys: BTreeSet<_> = knobs().map(|knob| knob.key).collect();
        return Err(typed::unknown_key(&key, keys));
    };
    let read = options::read(&[(knob.name(), value.to_owned())].into())?;
    Ok((knob.name(), knob.get(&read).to_owned()))
}

impl Recipe {
    /// Each feature must be one that some backend in use has.
    pub fn check(&self, backends: &[&Backend]) -> Result<()> {
        for &feature in &self.focus {
            let has = |backend: &&Backend| backend.profile().features.contains(feature);
            ensure!(
                backends.is_empty() || backends.iter().any(has),
                "none of the backends {backends:?} has the feature `{feature}`"
            );
        }
        Ok(())
    }

    pub fn policy(&self, backend: Option<&Backend>) -> Policy {
        let usual = backend.map(usual_policy).unwrap_or_default();
        Policy {
            focus: self.focus.iter().copied().collect(),
            statements: self.size.unwrap_or(usual.statements),
            ..usual
        }
    }

    /// Those that a seed draws, but for the ones that are given. Of two for one key the last wins.
    pub fn options(&self, backend: &Backend, seed: u64) -> Options {
        let mut options = options::draw(backend, seed);
        for (key, value) in &self.options {
            if let Some(knob) = backend.knobs().find(|knob| knob.name() == *key) {
                knob.set(&mut options, value);
            }
        }
        options
    }
}

/// Each part follows a space.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for feature in self.policy(None).focus {
            write!(f, " {feature}")?;
        }
        if let Some(size) = self.size {
            write!(f, " size {size}")?;
        }
        for (key, value) in self.options.iter().cloned().collect::<Options>() {
            write!(f, " {key}={value}")?;
        }
        Ok(())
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
