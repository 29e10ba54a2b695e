//! The option that holds LLVM's pass pipeline, and what it shares with spirv-opt's list.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use warpsmith_reference::Name;

use super::spirv_passes;
use crate::Backend;
use crate::options::{Knob, Open, Options};
use crate::tools::llvm::{PASSES, Pass};

const NONE: &str = "none";
const LONGEST: usize = 4096;

pub(super) const PIPELINE: Knob = Knob {
    key: "llvm_passes",
    values: &[
        (NONE, 4),
        ("default<O1>", 2),
        ("default<O2>", 4),
        ("default<O3>", 4),
    ],
    open: Some(Open {
        accepts: is_pipeline,
        form: "`none` or a pipeline as for `opt -passes`, without paths",
        draw: Some((8, random_list)),
    }),
};

/// A pass that writes a file can then write only in its worker's own folder.
fn is_pipeline(text: &str) -> bool {
    let allowed = |c: char| c.is_ascii_alphanumeric() || "-_<>(),;=".contains(c);
    (1..=LONGEST).contains(&text.len()) && text.chars().all(allowed)
}

fn random_list(random: &mut ChaCha8Rng) -> String {
    let length = random.random_range(1..=12);
    let pick = |_| *PASSES.choose(random).expect("there are passes");
    (0..length).map(pick).collect::<Vec<_>>().join(",")
}

/// The text for `opt -passes`, which is empty for no pass.
pub(super) fn of(options: &Options) -> &str {
    match PIPELINE.get(options) {
        NONE => "",
        pipeline => pipeline,
    }
}

/// Reads a pass's name, or a pipeline, as a user gives it to `--pass`.
pub fn parse_pass(text: &str) -> Result<String, String> {
    if !is_pipeline(text) {
        return Err("give a pass as for `opt -passes`, such as instcombine".to_owned());
    }
    // Some passes need parameters, or an adaptor, to run in any order.
    let listed = |item: &str| {
        let (name, unit) = (item.to_owned(), String::new());
        let listed = Pass { name, unit }.pipelines().pop();
        listed.unwrap_or(item).to_owned()
    };
    Ok(items(text)
        .into_iter()
        .map(listed)
        .collect::<Vec<_>>()
        .join(","))
}

/// Reads what a user gives to `--pass`, in the terms of the backend's own optimiser.
pub fn parse_for(backend: &Backend, text: &str) -> Result<String, String> {
    match has_spirv_passes(backend) {
        true => spirv_passes::parse(text),
        false => parse_pass(text),
    }
}

/// [`insert`], for passes that [`parse_for`] has read.
pub fn insert_for(backend: &Backend, options: &mut Options, passes: &[String], choice: u64) {
    match has_spirv_passes(backend) {
        true => spirv_passes::insert(options, passes, choice),
        false => insert(options, passes, choice),
    }
}

fn has_spirv_passes(backend: &Backend) -> bool {
    (backend.knobs()).any(|knob| knob.key == spirv_passes::LIST.key)
}

/// Puts `passes` into the pipeline, at a place that `choice` decides.
pub fn insert(options: &mut Options, passes: &[String], choice: u64) {
    if passes.is_empty() {
        return;
    }
    let drawn = of(options).to_owned();
    let mut all = items(&drawn);
    let at = (choice % (all.len() as u64 + 1)) as usize;
    all.splice(at..at, passes.iter().flat_map(|list| items(list)));
    if !may_lead(all[0]) {
        all.insert(0, "no-op-module");
    }
    PIPELINE.set(options, &all.join(","));
}

/// If the option is a pipeline, those with only one of its items, and then those without one.
pub fn shorter(key: Name, value: &str) -> Vec<String> {
    if key == spirv_passes::LIST.name() {
        return spirv_passes::shorter(value);
    }
    let all = items(value);
    if key != PIPELINE.name() || all.len() < 2 {
        return Vec::new();
    }
    let without = |at: usize| [&all[..at], &all[at + 1..]].concat();
    let alone = all.iter().map(|&item| vec![item]);
    let lists = alone.chain((0..all.len()).map(without));
    let valid = lists.filter(|list| list.len() == 1 || list[0] == all[0] || may_lead(list[0]));
    valid.map(|list| list.join(",")).collect()
}

/// `opt` takes a pipeline to be of the same level as its first pass, so that must be a module's.
fn may_lead(item: &str) -> bool {
    PASSES.contains(&item) || item.starts_with("default<")
}

/// Splits at the commas that no brackets enclose.
pub(crate) fn items(pipeline: &str) -> Vec<&str> {
    let mut depth = 0;
    let separates = |c: char| {
        depth += i32::from("(<".contains(c)) - i32::from(")>".contains(c));
        c == ',' && depth == 0
    };
    pipeline.split_terminator(separates).collect()
}

/// Whether a backend with these knobs has a pipeline.
pub fn is_among(mut knobs: impl Iterator<Item = &'static Knob>) -> bool {
    knobs.any(|knob| [PIPELINE.key, spirv_passes::LIST.key].contains(&knob.key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shorter_pipeline_keeps_brackets_whole_and_its_level() {
        let pipeline = "no-op-module,loop(a,b),globaldce";
        let expected = [
            "no-op-module",
            "loop(a,b)",
            "globaldce",
            "no-op-module,globaldce",
            "no-op-module,loop(a,b)",
        ];
        assert_eq!(shorter(PIPELINE.name(), pipeline), expected);
    }

    #[test]
    fn a_pass_goes_anywhere_in_a_module_pipeline() {
        let inserted = |drawn, pass, choice| {
            let mut options = Options::new();
            PIPELINE.set(&mut options, drawn);
            insert(&mut options, &[parse_pass(pass).unwrap()], choice);
            of(&options).to_owned()
        };
        assert_eq!(inserted(NONE, "gvn", 7), "function(gvn)");
        assert_eq!(
            inserted("default<O2>", "newgvn", 0),
            "no-op-module,newgvn,default<O2>"
        );
        assert_eq!(inserted("default<O2>", "newgvn", 1), "default<O2>,newgvn");
        assert_eq!(
            inserted(NONE, "gvn,instcombine", 0),
            "function(gvn),function(instcombine<no-verify-fixpoint>)"
        );
        assert!(parse_pass("dot-cfg</etc/x>").is_err());
    }
}
