//! What a backend's kernels exercise, and how much of each is left when it has been compiled.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;
use warpsmith_backends::Chain;
use warpsmith_guide::opcodes::{self, Instruction};
use warpsmith_reference::{Features, Node, Solved};

use crate::{case, output};

struct Sample {
    features: Features,
    code: Vec<Instruction>,
    /// What becomes of the kernel when one operation is taken out.
    changes_result: bool,
    changes_code: bool,
}

/// The kernel with one of its operations replaced by an operand, if any such kernel is valid.
fn without_one_operation(chain: &Chain, whole: &Solved, seed: u64) -> Option<Solved> {
    let mut sites = Vec::new();
    for (statement, stmt) in whole.statements().into_iter().enumerate() {
        for (number, expr) in stmt.subexpressions().into_iter().enumerate() {
            if matches!(expr.node, Node::Lanewise(_)) && expr.operands[0].ty == expr.ty {
                sites.push((statement, number));
            }
        }
    }
    sites.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    sites.into_iter().find_map(|(statement, number)| {
        let mut case = whole.to_case();
        let expr = case.statement_mut(statement)?.subexpression_mut(number)?;
        *expr = expr.operands.swap_remove(0);
        Solved::new(case, &chain.profile).ok()
    })
}

fn sample(chain: &Chain, seed: u64) -> Result<Option<Sample>> {
    let code = |case: &Solved| -> Result<_> {
        let mut code = output(chain, case)?.map(|output| opcodes::of(&output));
        code.iter_mut().for_each(|code| code.sort());
        Ok(code)
    };
    let whole = case(chain, seed)?;
    let Some(less) = without_one_operation(chain, &whole, seed) else {
        return Ok(None);
    };
    Ok(code(&whole)?.zip(code(&less)?).map(|(code, other)| Sample {
        features: whole.features(),
        changes_result: whole.expected != less.expected,
        changes_code: code != other,
        code,
    }))
}

pub fn print(chain: &Chain, kernels: u64) -> Result<()> {
    let samples = (0..kernels).into_par_iter().map(|seed| sample(chain, seed));
    let samples: Vec<_> = samples.collect::<Result<_>>()?;
    let samples: Vec<Sample> = samples.into_iter().flatten().collect();
    let share = |holds: &dyn Fn(&Sample) -> bool| {
        100 * samples.iter().filter(|one| holds(one)).count() / samples.len().max(1)
    };
    println!(
        "operations, one from each of {} kernels that pass: {}% survive optimisation, {}% change the result",
        samples.len(),
        share(&|one| one.changes_code),
        share(&|one| one.changes_result)
    );

    let used: Features = samples.iter().flat_map(|one| one.features).collect();
    let features = chain.profile.features.iter().map(|feature| {
        format!(
            "{feature} {}%",
            share(&|one| one.features.contains(feature))
        )
    });
    let features: Vec<_> = features.collect();
    println!(
        "features, {} of {}: {}",
        used.len(),
        features.len(),
        features.join(", ")
    );

    let mut forms = BTreeMap::<&str, BTreeSet<&str>>::new();
    for one in samples.iter().flat_map(|one| &one.code) {
        forms.entry(&one.opcode).or_default().insert(&one.form);
    }
    let names: Vec<_> = forms.keys().copied().collect();
    println!(
        "opcodes, {} in {} forms: {}",
        names.len(),
        forms.values().map(BTreeSet::len).sum::<usize>(),
        names.join(" ")
    );
    Ok(())
}
