//! `warpsmith.toml`: the settings of a campaign. Each value is read as its flag would be.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Result;
use serde::Deserialize;
use warpsmith_backends::options;
use warpsmith_backends::toolchain::{Choice, Tool};
use warpsmith_triage::{Error, files, typed};

use crate::commands::HuntFlags;
use crate::{seeds, setup};

/// Is read from the current folder, if it is there.
pub const USUAL: &str = "warpsmith.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Config {
    format: Option<u32>,
    backends: Vec<String>,
    time: Option<Word>,
    seeds: Option<Word>,
    out: Option<PathBuf>,
    known: Option<PathBuf>,
    pack: Option<PathBuf>,
    focus: Vec<String>,
    size: Option<Word>,
    passes: Vec<String>,
    baseline: Option<String>,
    reduce: Option<bool>,
    install: bool,
    device: Option<String>,
    arch: Option<Word>,
    jobs: Option<Word>,
    cpu_limit: Option<Word>,
    memory_limit: Option<Word>,
    versions: BTreeMap<String, Word>,
    builds: BTreeMap<String, PathBuf>,
    options: BTreeMap<String, Word>,
}

/// People leave the quotes off a number.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text or a number")]
enum Word {
    Text(String),
    Whole(u64),
    Dotted(f64),
}

impl From<Word> for String {
    fn from(word: Word) -> Self {
        match word {
            Word::Text(text) => text,
            Word::Whole(number) => number.to_string(),
            Word::Dotted(number) => format!("{number:?}"),
        }
    }
}

/// Fills in from the file what the flags leave open.
pub fn apply(path: &Path, flags: &mut HuntFlags) -> Result<()> {
    let config: Config = typed::read_toml(path, |_| false)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    Ok((config.fill(flags, folder)).map_err(|cause| Error::read(path, cause))?)
}

impl Config {
    /// Paths are relative to `folder`.
    fn fill(self, flags: &mut HuntFlags, folder: &Path) -> Result<(), String> {
        files::check_format(self.format.unwrap_or(files::FORMAT))?;
        let beside = |choice| match choice {
            Choice::Path { tool, path } => Choice::Path {
                tool,
                path: folder.join(path),
            },
            managed => managed,
        };
        list(&mut flags.backends, "backends", self.backends, str::parse)?;
        one(&mut flags.time, "time", self.time, setup::parse_duration)?;
        one(&mut flags.seeds, "seeds", self.seeds, str::parse)?;
        list(&mut flags.passes, "passes", self.passes, String::from_str)?;
        let baseline = |text: &str| text.parse().map(beside);
        one(&mut flags.baseline, "baseline", self.baseline, baseline)?;
        for (flag, path) in [
            (&mut flags.out, self.out),
            (&mut flags.known, self.known),
            (&mut flags.pack, self.pack),
        ] {
            *flag = flag.take().or(path.map(|path| folder.join(path)));
        }
        flags.no_reduce |= self.reduce == Some(false);

        let recipe = &mut flags.recipe;
        list(&mut recipe.focus, "focus", self.focus, seeds::parse_feature)?;
        one(&mut recipe.size, "size", self.size, seeds::parse_size)?;
        for (key, value) in self.options {
            let text = format!("{key}={}", String::from(value));
            (recipe.options).insert(0, value_of("options", text, seeds::parse_option)?);
        }

        let lab = &mut flags.lab;
        lab.install |= self.install;
        one(&mut lab.jobs, "jobs", self.jobs, str::parse)?;
        one(&mut lab.device, "device", self.device, setup::parse_device)?;
        one(
            &mut lab.arch,
            "arch",
            self.arch,
            options::parse_architecture,
        )?;
        one(
            &mut lab.cpu_limit,
            "cpu-limit",
            self.cpu_limit,
            setup::parse_duration,
        )?;
        one(
            &mut lab.memory_limit,
            "memory-limit",
            self.memory_limit,
            setup::parse_memory,
        )?;
        let mut choices = Vec::new();
        for (name, version) in self.versions {
            let tool = value_of("versions", name, tool)?;
            let release = value_of("versions", version, |version| tool.release(version))?;
            choices.push(Choice::Managed(release));
        }
        for (name, path) in self.builds {
            let tool = value_of("builds", name, tool)?;
            if choices.iter().any(|choice| choice.tool() == tool) {
                return Err(format!("{tool} is in both `versions` and `builds`"));
            }
            choices.push(beside(Choice::Path { tool, path }));
        }
        choices.retain(|ours| lab.choices.iter().all(|flag| flag.tool() != ours.tool()));
        lab.choices.extend(choices);
        Ok(())
    }
}

fn tool(name: &str) -> Result<Tool, String> {
    let names: Vec<_> = Tool::ALL.iter().map(ToString::to_string).collect();
    let unknown = |_| typed::unknown_key(name, names.iter().map(String::as_str));
    name.parse().map_err(unknown)
}

fn value_of<T, E: Display>(
    key: &str,
    text: impl Into<String>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<T, String> {
    let text = text.into();
    parse(text.trim()).map_err(|cause| format!("cannot use {text:?} in `{key}`: {cause}"))
}

/// A value is checked even where a flag overrides it.
fn one<T, E: Display>(
    flag: &mut Option<T>,
    key: &str,
    text: Option<impl Into<String>>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<(), String> {
    let value = text.map(|text| value_of(key, text, parse)).transpose()?;
    *flag = flag.take().or(value);
    Ok(())
}

/// Flags replace the whole list.
fn list<T, E: Display>(
    flags: &mut Vec<T>,
    key: &str,
    texts: Vec<String>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<(), String> {
    let values = texts.into_iter().map(|text| value_of(key, text, &parse));
    let values = values.collect::<Result<_, _>>()?;
    if flags.is_empty() {
        *flags = values;
    }
    Ok(())
}
