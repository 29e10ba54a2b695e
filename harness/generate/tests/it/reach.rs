//! The generator reaches the whole language, and a focus brings any part of it forward.

use std::collections::HashSet;

use warpsmith_generate::{Generated, Policy, from_seed};
use warpsmith_reference::{
    Case, Collective, Expr, Feature, Features, Node, Op, Profile, Spellings,
};

use crate::SAMPLE;

pub fn expressions(case: &Case) -> impl Iterator<Item = &Expr> {
    let statements = case.statements().into_iter();
    statements.flat_map(|stmt| stmt.subexpressions())
}

#[test]
fn every_feature_operation_and_spelling_is_reached() {
    let (mut features, mut spellings) = (Features::empty(), Spellings::empty());
    let mut nodes = HashSet::new();
    for kernel in SAMPLE.iter() {
        features |= kernel.features();
        spellings.extend(kernel.functions().flat_map(|function| function.spellings));
        spellings.extend(kernel.statements().iter().flat_map(|stmt| stmt.spellings));
        spellings.extend(expressions(kernel).flat_map(|expr| expr.spellings));
        nodes.extend(expressions(kernel).map(|expr| &expr.node));
    }
    assert_eq!(!features, Features::empty());
    assert_eq!(!spellings, Spellings::empty());
    for &op in Op::ALL {
        assert!(nodes.contains(&Node::Lanewise(op)), "{op}");
    }
    for &op in Collective::ALL {
        let has = |&width: &u8| nodes.contains(&Node::Warp(op, width));
        assert!(Collective::WIDTHS.iter().any(has), "{op}");
    }
}

/// How many of the kernels have the feature.
fn share(kernels: &[Generated], feature: Feature) -> f64 {
    let having = kernels.iter().filter(|k| k.features().contains(feature));
    having.count() as f64 / kernels.len() as f64
}

/// A focus must at least halve the share of kernels without the feature.
#[test]
fn a_focus_makes_each_feature_much_more_frequent() {
    let mut weak = Vec::new();
    for feature in Features::all() {
        let policy = Policy {
            focus: feature.into(),
            ..Policy::default()
        };
        let kernels = (0..40).map(|seed| from_seed(seed, &Profile::FULL, &policy).unwrap());
        let kernels: Vec<_> = kernels.collect();
        let (usual, focused) = (share(&SAMPLE[..300], feature), share(&kernels, feature));
        println!(
            "{feature}: {:.0}% -> {:.0}%",
            100.0 * usual,
            100.0 * focused
        );
        if 1.0 - focused > (1.0 - usual) / 2.0 {
            weak.push((feature, usual, focused));
        }
    }
    assert_eq!(weak, []);
}

/// Every kernel indexes with some arithmetic, so here it is the number of uses that must grow.
#[test]
fn a_focus_multiplies_the_uses_of_an_operation() {
    let uses = |kernels: &[Generated], op: Op| {
        let all = kernels.iter().flat_map(|kernel| expressions(kernel));
        all.filter(|expr| expr.node == Node::Lanewise(op)).count()
    };
    for op in [Op::Or, Op::Shl, Op::Min, Op::Div, Op::MulHigh] {
        let policy = Policy {
            focus: op.feature().into(),
            ..Policy::default()
        };
        let kernels = (0..60).map(|seed| from_seed(seed, &Profile::FULL, &policy).unwrap());
        let kernels: Vec<_> = kernels.collect();
        let (usual, focused) = (uses(&SAMPLE[..60], op), uses(&kernels, op));
        assert!(focused > 2 * usual, "{op}: {usual} -> {focused}");
    }
}
