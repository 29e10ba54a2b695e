//! Makes new valid kernels from old ones.
//!
//! An *edit* changes a case without regard for what it then does. The generator's repair and the
//! interpreter come after, and a mutant that they refuse is drawn again, which costs far less
//! than a call to a compiler. Nothing is assumed of the parent but that it is well typed.

mod expressions;
mod graft;
mod names;
mod point;
mod retype;
mod statements;

use arbitrary::Unstructured;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use warpsmith_reference::{Case, Checked, Profile};

use crate::builder::Builder;
use crate::dice::Dice;
use crate::swarm::Swarm;
use crate::{Generated, Policy, repair};

/// `None` where it does not fit, in which case the builder's case must still be whole.
type Edit = fn(&mut Builder) -> Option<()>;

const EDITS: &[(u32, Edit)] = &[
    (6, expressions::regrow),
    (8, expressions::surround),
    (6, expressions::change_operation),
    (6, expressions::make_constant),
    (3, expressions::change_constant),
    (2, expressions::keep_operand),
    (2, expressions::mix_operands),
    (2, expressions::respell),
    (8, statements::insert),
    (5, statements::delete),
    (2, statements::repeat),
    (2, statements::enclose),
    (1, statements::unwrap),
    (2, statements::respell),
    (1, statements::change_inputs),
    (3, retype::retype),
    (4, graft::new_code),
];

const ATTEMPTS: usize = 24;
const ENTROPY_BYTES: usize = 4096;
/// For each statement of the policy's size. Compile time grows faster than a kernel does.
const NODES: usize = 20;

/// A valid kernel a few edits away from `parent`, with the same options. It is a pure function of
/// its arguments, and `None` if no attempt gave one.
pub fn mutate(
    parent: &Checked,
    seed: u64,
    profile: &Profile,
    policy: &Policy,
) -> Option<Generated> {
    breed(parent, seed, profile, policy, |builder| {
        for _ in 0..builder.dice.pick(&[1, 2, 4, 6, 8]) {
            let edit = *builder.dice.weighted(EDITS)?;
            edit(builder);
        }
        Some(())
    })
}

/// As [`mutate`], but what is new comes from `donor`.
pub fn crossover(
    parent: &Checked,
    donor: &Checked,
    seed: u64,
    profile: &Profile,
    policy: &Policy,
) -> Option<Generated> {
    breed(parent, seed, profile, policy, |builder| {
        if builder.dice.percent(60) {
            return graft::statements_of(builder, donor);
        }
        for _ in 0..builder.dice.between(1..=4) {
            graft::expression_of(builder, donor);
        }
        Some(())
    })
}

fn breed(
    parent: &Case,
    seed: u64,
    profile: &Profile,
    policy: &Policy,
    change: impl Fn(&mut Builder) -> Option<()>,
) -> Option<Generated> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut bytes = vec![0; ENTROPY_BYTES];
    let most = parent.nodes().max(NODES * policy.statements);
    (0..ATTEMPTS).find_map(|discarded| {
        random.fill_bytes(&mut bytes);
        let mut entropy = Unstructured::new(&bytes);
        let mut dice = Dice::new(&mut entropy);
        let swarm = Swarm::draw(&mut dice, profile, policy);
        let mut builder = Builder::new(&mut dice, swarm, parent.clone(), names::unused(parent));
        change(&mut builder)?;
        names::drop_unused(&mut builder.case);
        // A kernel at the limit makes room for what is new.
        for _ in 0..ATTEMPTS {
            if builder.case.nodes() <= most {
                break;
            }
            statements::delete(&mut builder);
            names::drop_unused(&mut builder.case);
        }
        let case = builder.case;
        (case.nodes() <= most && case.buffers().next().is_some()).then_some(())?;
        let mutant = repair::repair(case, profile, policy, &mut dice).ok()?;
        let fits = profile.features.is_superset(mutant.features());
        (fits && *mutant.case != *parent).then_some(Generated {
            discarded: discarded as u32,
            ..mutant
        })
    })
}
