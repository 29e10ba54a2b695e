//! The option that holds spirv-opt's passes: their flags without dashes, joined by commas.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::options::{Knob, Open, Options};

const MOST_PASSES: usize = 256;

/// `-O` and `-Os`, each of which stands for a list that changes from release to release.
pub(crate) const RECIPES: [&str; 2] = ["O", "Os"];

/// The passes that keep the meaning and the interface of a Vulkan compute shader, with their
/// weights in a draw. Those that rewrite the most weigh the most. Where a pass has a number here,
/// it takes any other too.
pub const PASSES: &[(&str, u32)] = &[
    // Releases before 2025.3 lack it.
    ("canonicalize-ids", 0),
    ("ccp", 6),
    ("cfg-cleanup", 2),
    ("code-sink", 2),
    ("combine-access-chains", 2),
    ("compact-ids", 1),
    ("convert-local-access-chains", 2),
    ("copy-propagate-arrays", 2),
    ("eliminate-dead-branches", 4),
    ("eliminate-dead-code-aggressive", 4),
    ("eliminate-dead-const", 1),
    ("eliminate-dead-functions", 1),
    ("eliminate-dead-inserts", 2),
    ("eliminate-dead-members", 1),
    ("eliminate-dead-variables", 1),
    ("eliminate-local-single-block", 2),
    ("eliminate-local-single-store", 2),
    ("if-conversion", 3),
    ("inline-entry-points-exhaustive", 4),
    ("local-redundancy-elimination", 2),
    ("loop-fission=8", 1),
    ("loop-fusion=64", 1),
    ("loop-invariant-code-motion", 2),
    ("loop-peeling", 1),
    ("loop-unroll", 2),
    ("loop-unroll-partial=2", 1),
    ("loop-unswitch", 1),
    ("merge-blocks", 4),
    (MERGE_RETURN, 3),
    ("private-to-local", 2),
    ("reduce-load-size", 2),
    ("redundancy-elimination", 3),
    ("remove-duplicates", 1),
    ("remove-unused-interface-variables", 1),
    ("scalar-replacement=100", 3),
    ("simplify-instructions", 8),
    ("ssa-rewrite", 4),
    ("strength-reduction", 2),
    ("strip-debug", 1),
    ("trim-capabilities", 1),
    ("unify-const", 1),
    ("vector-dce", 3),
    ("workaround-1209", 1),
    ("wrap-opkill", 0),
];

const MERGE_RETURN: &str = "merge-return";

pub(super) const LIST: Knob = Knob {
    key: "spirv_passes",
    values: &[(RECIPES[0], 3), (RECIPES[1], 2)],
    open: Some(Open {
        accepts: is_list,
        form: "`O`, `Os` or a list of spirv-opt's passes, such as ccp,merge-blocks",
        draw: Some((7, random_list)),
    }),
};

fn is_list(text: &str) -> bool {
    text.split(',').count() <= MOST_PASSES && text.split(',').all(is_pass)
}

fn is_pass(item: &str) -> bool {
    let fits = |listed: &str| match (item.split_once('='), listed.split_once('=')) {
        (Some((name, number)), Some((listed, _))) => {
            name == listed && !number.starts_with('+') && number.parse::<u16>().is_ok()
        }
        _ => item == listed,
    };
    RECIPES.contains(&item) || PASSES.iter().any(|&(listed, _)| fits(listed))
}

fn random_list(random: &mut ChaCha8Rng) -> String {
    let mut list = Vec::new();
    for _ in 0..random.random_range(1..=12) {
        let drawn = PASSES.choose_weighted(random, |&(_, weight)| weight);
        let (pass, _) = *drawn.expect("there are passes");
        // The pass refuses a function that has unreachable blocks.
        list.extend((pass == MERGE_RETURN).then_some("eliminate-dead-branches"));
        list.push(pass);
    }
    list.join(",")
}

/// The passes and recipes, in order.
pub(crate) fn of(options: &Options) -> impl Iterator<Item = &str> {
    LIST.get(options).split(',')
}

pub(crate) fn flag(pass: &str) -> String {
    match RECIPES.contains(&pass) {
        true => format!("-{pass}"),
        false => format!("--{pass}"),
    }
}

/// What the option comes to for `spirv-opt`, or for `RegisterPassFromFlag`.
pub fn flags(options: &Options) -> Vec<String> {
    of(options).map(flag).collect()
}

/// Reads passes as a user gives them to `--pass`: with or without their dashes and numbers.
pub(super) fn parse(text: &str) -> Result<String, String> {
    let listed = || PASSES.iter().map(|&(pass, _)| pass);
    let mut list = Vec::new();
    for item in text.split(',').map(|item| item.trim_start_matches('-')) {
        let numbered = listed().find(|pass| pass.split('=').next() == Some(item));
        list.push(numbered.or(is_pass(item).then_some(item)).ok_or_else(|| {
            let all = listed().collect::<Vec<_>>().join(", ");
            format!("`{item}` is none of the passes that keep a shader's meaning: {all}")
        })?);
    }
    Ok(list.join(","))
}

/// Puts `passes` into the list, at a place that `choice` decides.
pub(super) fn insert(options: &mut Options, passes: &[String], choice: u64) {
    let mut all: Vec<_> = of(options).collect();
    let at = (choice % (all.len() as u64 + 1)) as usize;
    all.splice(at..at, passes.iter().map(String::as_str));
    let list = all.join(",");
    LIST.set(options, &list);
}

/// The lists with only one of the passes, and then those without one.
pub(super) fn shorter(list: &str) -> Vec<String> {
    let all: Vec<_> = list.split(',').collect();
    if all.len() < 2 {
        return Vec::new();
    }
    let without = |at: usize| [&all[..at], &all[at + 1..]].concat().join(",");
    let alone = all.iter().map(|&pass| pass.to_owned());
    alone.chain((0..all.len()).map(without)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_listed_passes_are_accepted() {
        assert!(is_list("ccp,Os,scalar-replacement=0"));
        let others = ["", "ccp,", "ccp=1", "Oconfig=x", "loop-fission=-o", "o"];
        assert!(!others.into_iter().any(is_list));
    }

    #[test]
    fn a_user_s_pass_goes_anywhere_in_the_list() {
        let passes = [parse("--ccp,loop-unroll-partial").unwrap()];
        let mut options = Options::new();
        insert(&mut options, &passes, 3);
        assert_eq!(flags(&options), ["-O", "--ccp", "--loop-unroll-partial=2"]);
        assert!(parse("print-all").unwrap_err().contains("vector-dce"));
    }
}
