//! Whatever the entropy and the profile, the result is a valid kernel or a discard.

use arbitrary::Unstructured;
use enumset::EnumSet;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use warpsmith_generate::{Error, Generated, Policy, REQUIRED, from_seed, generate};
use warpsmith_reference::{Feature, Features, Profile, Rule, Solved, parse};

use crate::{SAMPLE, kernel};

/// Judges the kernel afresh: its types, its features and its run.
fn assert_valid(kernel: &Generated, profile: &Profile) {
    match Solved::new(kernel.to_case(), profile) {
        Ok(solved) => assert_eq!(solved, kernel.solved),
        Err(invalid) => panic!("{invalid}\n{}", kernel.case),
    }
}

fn assert_valid_or_discarded(bytes: &[u8]) {
    let mut entropy = Unstructured::new(bytes);
    match generate(&mut entropy, &Profile::FULL, &Policy::default()) {
        Ok(kernel) => assert_valid(&kernel, &Profile::FULL),
        Err(Error::Unrepaired(_)) => {}
        Err(error) => panic!("{error}"),
    }
}

fn features() -> impl Strategy<Value = Features> {
    any::<u64>().prop_map(Features::from_u64_truncated)
}

/// Three features in four on average, so that most have what they build on.
fn profile() -> impl Strategy<Value = Profile> {
    (features(), features(), any::<u8>()).prop_map(|(some, more, rules)| Profile {
        features: some | more | REQUIRED,
        rules: EnumSet::from_u8_truncated(rules),
        ..Profile::FULL
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn text_round_trips(seed: u64) {
        let kernel = kernel(seed);
        prop_assert_eq!(&parse(&kernel.case.to_string())?.case, &kernel.case);
    }

    #[test]
    fn any_bytes_will_do(bytes in vec(any::<u8>(), 0..2000)) {
        assert_valid_or_discarded(&bytes);
    }

    /// A coverage-guided fuzzer repeats short runs of bytes, which makes one choice over and over.
    #[test]
    fn repeated_bytes_will_do(run in vec(any::<u8>(), 2..8)) {
        assert_valid_or_discarded(&run.repeat(1500));
    }

    #[test]
    fn kernels_keep_to_the_profile(seed: u64, profile in profile(), focus in features()) {
        let focus = if seed.is_multiple_of(2) { focus } else { Features::empty() };
        let policy = Policy { focus, ..Policy::default() };
        assert_valid(&from_seed(seed, &profile, &policy)?, &profile);
    }
}

#[test]
fn no_bytes_and_constant_bytes_will_do() {
    let mut nothing = Unstructured::new(&[]);
    let simplest = generate(&mut nothing, &Profile::FULL, &Policy::default()).unwrap();
    assert_valid(&simplest, &Profile::FULL);
    for byte in 0..=u8::MAX {
        assert_valid_or_discarded(&[byte; 8000]);
    }
}

#[test]
fn a_seed_decides_the_kernel() {
    for seed in (0..50).rev() {
        assert_eq!(kernel(seed), SAMPLE[seed as usize]);
    }
    let distinct: std::collections::HashSet<_> = SAMPLE.iter().map(|k| &k.case).collect();
    assert_eq!(distinct.len(), SAMPLE.len());
}

#[test]
fn few_kernels_are_discarded() {
    let discarded: u32 = SAMPLE.iter().map(|kernel| kernel.discarded).sum();
    assert!(discarded as usize * 100 < SAMPLE.len(), "{discarded}");
}

#[test]
fn each_rule_is_kept_with_few_discards() {
    for rule in EnumSet::<Rule>::all() {
        let profile = Profile {
            rules: rule.into(),
            ..Profile::FULL
        };
        let mut discarded = 0;
        for seed in 0..150 {
            let kernel = from_seed(seed, &profile, &Policy::default()).unwrap();
            assert_valid(&kernel, &profile);
            discarded += kernel.discarded;
        }
        assert!(discarded <= 7, "{rule:?}: {discarded} discarded");
    }
}

#[test]
fn each_optional_feature_can_be_left_out_alone() {
    for feature in !REQUIRED {
        let profile = Profile {
            features: Features::all() - feature,
            ..Profile::FULL
        };
        let policy = Policy {
            focus: Features::all(),
            ..Policy::default()
        };
        for seed in 0..8 {
            assert_valid(&from_seed(seed, &profile, &policy).unwrap(), &profile);
        }
    }
}

#[test]
fn a_profile_without_a_required_feature_is_refused() {
    let profile = Profile {
        features: Features::all() - Feature::Casts,
        ..Profile::FULL
    };
    let error = from_seed(0, &profile, &Policy::default()).unwrap_err();
    assert!(matches!(error, Error::Required(Feature::Casts)), "{error}");
}

#[test]
fn the_policy_sets_the_size() {
    let size = |statements: usize| -> usize {
        let policy = Policy {
            statements,
            ..Policy::default()
        };
        let kernels = (0..30).map(|seed| from_seed(seed, &Profile::FULL, &policy).unwrap());
        kernels.map(|kernel| kernel.statements().len()).sum()
    };
    let sizes = [0, 50, 300].map(size);
    assert!(
        2 * sizes[0] < sizes[1] && 3 * sizes[1] < sizes[2],
        "{sizes:?}"
    );
}

#[test]
fn an_elementwise_kernel_only_stores() {
    let policy = Policy {
        elementwise: 100,
        ..Policy::default()
    };
    for seed in 0..100 {
        let kernel = from_seed(seed, &Profile::FULL, &policy).unwrap();
        assert_valid(&kernel, &Profile::FULL);
        let mut statements = kernel.statements().into_iter();
        assert!(statements.all(|stmt| stmt.access().is_some()), "{seed}");
        assert_eq!(kernel.all_regions().count(), kernel.buffers().count());
    }
}
