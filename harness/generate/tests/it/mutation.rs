//! Mutants are valid, new and of bounded size, whatever their parents.

use enumset::EnumSet;
use warpsmith_generate::{Generated, Policy, REQUIRED, crossover, from_seed, mutate};
use warpsmith_reference::{Checked, Feature, Features, Profile, Solved, parse};

const POLICY: Policy = Policy {
    focus: Features::empty(),
    statements: 20,
    elementwise: 0,
};

fn assert_valid(mutant: &Generated, parent: &Checked, profile: &Profile) {
    let text = mutant.to_string();
    let read = parse(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    match Solved::new(read.case.into_case(), profile) {
        Ok(solved) => assert_eq!(solved, mutant.solved),
        Err(invalid) => panic!("{invalid}\n{text}"),
    }
    assert_ne!(mutant.case, *parent);
    assert_eq!(mutant.options, parent.options);
}

/// Breeds eight kernels for 50 generations, and returns the last.
fn evolve(profile: &Profile) -> Vec<Checked> {
    let founder = |seed| from_seed(seed, profile, &POLICY).unwrap().solved.case;
    let mut kernels: Vec<Checked> = (0..8).map(founder).collect();
    let mut barren = 0;
    for seed in 0..400 {
        let (at, other) = (seed % 8, seed / 8 % 8);
        let child = match seed % 3 {
            0 => crossover(&kernels[at], &kernels[other], seed as u64, profile, &POLICY),
            _ => mutate(&kernels[at], seed as u64, profile, &POLICY),
        };
        match child {
            Some(child) => {
                assert_valid(&child, &kernels[at], profile);
                kernels[at] = child.solved.case;
            }
            None => barren += 1,
        }
    }
    assert!(barren <= 8, "{barren} of 400 gave no child");
    kernels
}

#[test]
fn generations_stay_valid_and_neither_vanish_nor_swell() {
    let kernels = evolve(&Profile::FULL);
    let statements: usize = kernels.iter().map(|one| one.statements().len()).sum();
    assert!((8 * 8..8 * 80).contains(&statements), "{statements}");
}

#[test]
fn generations_keep_to_a_narrow_profile_and_its_rules() {
    evolve(&Profile {
        features: REQUIRED | Feature::Int16 | Feature::While | Feature::LocalMemory,
        rules: EnumSet::all(),
        ..Profile::FULL
    });
}

#[test]
fn a_mutant_is_a_function_of_its_seed() {
    let parent = from_seed(1, &Profile::FULL, &POLICY).unwrap();
    let mutant = |seed| mutate(&parent, seed, &Profile::FULL, &POLICY).unwrap();
    assert_eq!(mutant(7), mutant(7));
    assert_ne!(mutant(7), mutant(8));
}

const BY_HAND: &str = "option arch = sm_90
    threads 2
    buffer result: i16[2]
    fn twice(x: i16) -> i16 { return add(x, x) }
    kernel { let y = twice(cast<i16>(gid)) result[gid] = y }";

#[test]
fn kernels_written_by_hand_can_be_parents() {
    let parent = parse(BY_HAND).unwrap().case;
    for seed in 0..200 {
        let mutant = mutate(&parent, seed, &Profile::FULL, &POLICY).unwrap();
        assert_valid(&mutant, &parent, &Profile::FULL);
    }
    let empty = parse("kernel {}").unwrap().case;
    assert_eq!(mutate(&empty, 0, &Profile::FULL, &POLICY), None);
    assert_eq!(crossover(&empty, &parent, 0, &Profile::FULL, &POLICY), None);
}

#[test]
fn crossover_brings_along_the_donors_helpers_pointers_and_filled_memory() {
    let parent = parse(BY_HAND).unwrap().case;
    let donor = "threads 2
        buffer out: u32[2]
        shared tile: u32[2]
        fn get(p: ptr<shared, u32>) -> u32 { return popcount(p[0]) }
        kernel { tile[thread] = 5 let p = offset(tile, thread) let x = get(p) out[gid] = x }";
    let donor = parse(donor).unwrap().case;
    let child = |seed| crossover(&parent, &donor, seed, &Profile::FULL, &POLICY).unwrap();
    let whole = (0..60).map(child).filter(|child| {
        let of_donor = Feature::SharedMemory | Feature::Pointers | Feature::BitCounts;
        child.helpers.len() == 2 && child.features().is_superset(of_donor)
    });
    assert!(whole.count() >= 10);
}
