//! The subset of the language that one kernel uses. Few operations on few types, repeated, are
//! what makes an optimiser's patterns match.

use warpsmith_reference::{
    Data, Feature, Features, Op, Profile, Rule, Scalar, Spelling, Spellings,
};

use crate::Policy;
use crate::dice::Dice;

pub(crate) struct Swarm {
    pub(crate) features: Features,
    /// All of the profile that can be used. Indices, conditions and outputs go beyond `features`.
    pub(crate) allowed: Features,
    /// The weight of each feature, by its number.
    weights: Vec<u32>,
    /// The integer types of variables. The lane type of each vector is among them.
    pub(crate) types: Vec<Data>,
    pub(crate) operations: Vec<(u32, Op)>,
    pub(crate) spellings: Spellings,
    /// The percentage of leaves that the compiler can see through.
    pub(crate) constants: u32,
    /// The percentage of operations that get an operand for which they have an identity.
    pub(crate) identities: u32,
    /// The percentage of accesses that may be volatile.
    pub(crate) volatiles: u32,
    /// The percentage of variables that are output although something has read them, which may
    /// have kept few of their bits. Many rules of optimisers apply only to a value with one use.
    pub(crate) observed: u32,
    /// Whether a warp operation may stand where only some of a block's groups get.
    pub(crate) lets_groups_diverge: bool,
    pub(crate) depth: u32,
    pub(crate) statements: usize,
    pub(crate) is_elementwise: bool,
    /// The bytes of a writable region that belong to one thread.
    pub(crate) window: usize,
}

/// What needs a statement other than a store, or a region other than a buffer.
const BEYOND_ELEMENTWISE: Features = {
    use Feature::*;
    enumset::enum_set!(
        If | Switch
            | For
            | While
            | Jumps
            | EarlyReturn
            | Helpers
            | Barriers
            | Atomics
            | Atomics64
            | AtomicResults
            | WarpShuffles
            | WarpVotes
            | WarpReductions
            | WideWarps
            | GlobalVariables
            | StaticLocals
            | SharedMemory
            | ConstantMemory
            | LocalMemory
            | Pointers
            | PrivatePointers
            | GenericPointers
            | SpaceTests
    )
};

/// The features of a profile, less those that cannot be written without one that it lacks.
fn usable(profile: Features) -> Features {
    use Feature::*;
    let needs = |feature| match feature {
        // They turn a value of one shape into another.
        Vectors => Lanes | Shuffles,
        // No region has elements of three lanes.
        OddVectors => MixedWidths.into(),
        GenericPointers => Pointers.into(),
        AtomicResults => Atomics.into(),
        SpaceTests => Pointers | GenericPointers | Guarded,
        _ => Features::empty(),
    };
    let has_needs = |&feature: &Feature| profile.is_superset(needs(feature));
    profile.iter().filter(has_needs).collect()
}

/// The features without which `feature` appears seldom, or in few of its forms.
fn prerequisites(feature: Feature) -> Features {
    use Feature::*;
    match feature {
        OddVectors | WideVectors | Lanes | Shuffles | LaneAccess | Strided => Vectors.into(),
        DynamicLanes => Vectors | Lanes,
        VectorParameters => Vectors | Parameters,
        StaticLocals => ConstantMemory.into(),
        MixedWidths => Vectors.into(),
        PartialStores => MixedWidths | Int8,
        Unaligned => MixedWidths | Vectors,
        PrivatePointers => Pointers | LocalMemory | ConstantMemory,
        GenericPointers => Pointers | SharedMemory | PrivatePointers | LocalMemory,
        SpaceTests => GenericPointers | Helpers | prerequisites(GenericPointers),
        Jumps => For.into(),
        Barriers => SharedMemory.into(),
        Atomics => Barriers | SharedMemory,
        Atomics64 => Atomics | Int64 | prerequisites(Atomics),
        AtomicResults => Atomics | SharedMemory,
        WideWarps => Feature::WARP,
        _ => Features::empty(),
    }
}

impl Swarm {
    pub(crate) fn draw(dice: &mut Dice, profile: &Profile, policy: &Policy) -> Self {
        let allowed = usable(profile.features);
        let focus = policy.focus & allowed;
        let share = dice.pick(&[15, 25, 40, 60]);
        let mut features: Features = allowed.iter().filter(|_| dice.percent(share)).collect();
        // Warp operations hold code in place, so they would tame the optimiser of most kernels.
        if dice.percent(65) {
            features -= Feature::WARP | Feature::WideWarps;
        }
        features.extend(focus.iter().flat_map(prerequisites));
        // These need much to come together, and each opens a family of instructions.
        if features.contains(Feature::Atomics64) {
            features |= Feature::AtomicResults | Feature::Atomics | Feature::Int64;
        }
        if dice.percent(50) {
            features.extend(features.iter().flat_map(prerequisites));
        }
        features = (features | focus) & allowed;
        // No die is cast where there are none, which keeps the seeds of the other backends.
        let may_be = policy.elementwise > 0 && focus.is_disjoint(BEYOND_ELEMENTWISE);
        let is_elementwise = may_be && dice.percent(policy.elementwise);
        if is_elementwise {
            features -= BEYOND_ELEMENTWISE;
        }

        let weight = |feature| match (focus.contains(feature), features.contains(feature)) {
            (true, _) => 8,
            (false, true) => dice.pick(&[1, 1, 2, 4]),
            (false, false) => 0,
        };
        // These two fit few nodes, and each opens a family of instructions.
        let chance = |spelling| match spelling {
            Spelling::Packed | Spelling::Fused => 70,
            _ => 35,
        };
        let size = policy.statements as u32;
        let mut swarm = Self {
            features,
            allowed,
            weights: Features::all().iter().map(weight).collect(),
            types: types(dice, features, focus),
            operations: Vec::new(),
            spellings: Spellings::all()
                .iter()
                .filter(|&spelling| dice.percent(chance(spelling)))
                .collect(),
            constants: dice.pick(&[10, 25, 25, 50]),
            identities: dice.pick(&[0, 5, 10, 30]),
            volatiles: dice.pick(&[15, 25, 100]),
            observed: dice.pick(&[0, 0, 30, 100]),
            lets_groups_diverge: !profile.rules.contains(Rule::BlockWideCollectives),
            depth: dice.pick(&[1, 2, 2, 3]),
            // Declarations, outputs and the ends of blocks come on top of this budget.
            statements: dice.between(size / 5..=size) as usize,
            window: dice.pick(&[8, 16, 32]),
            is_elementwise,
        };
        swarm.operations = swarm.draw_operations(dice, focus);
        swarm
    }

    pub(crate) fn has(&self, feature: Feature) -> bool {
        self.features.contains(feature)
    }

    pub(crate) fn allows(&self, ty: Data) -> bool {
        self.allowed.is_superset(ty.features())
    }

    /// Zero for a feature that is off.
    pub(crate) fn weight(&self, feature: Feature) -> u32 {
        self.weights[feature as usize]
    }

    fn draw_operations(&self, dice: &mut Dice, focus: Features) -> Vec<(u32, Op)> {
        let mut operations = Vec::new();
        for &op in Op::ALL.iter().filter(|op| !op.signature().is_comparison()) {
            if focus.contains(op.feature()) || self.has(op.feature()) && dice.percent(70) {
                operations.push((2 * self.weight(op.feature()), op));
            }
        }
        // Most operations lose bits. One that does not keeps the values from settling at zero.
        let weight = 1 + operations.len() as u32 / 2;
        operations.push((weight, dice.pick(&[Op::Add, Op::Xor, Op::Sub])));
        operations
    }
}

fn types(dice: &mut Dice, features: Features, focus: Features) -> Vec<Data> {
    let within = |ty: &Data| features.is_superset(ty.features());
    let lanes = [1].into_iter().chain(Data::VECTOR_LANES);
    let all = lanes.flat_map(|lanes| Scalar::INTEGERS.map(|scalar| scalar.lanes(lanes)));
    let candidates: Vec<Data> = all.filter(within).collect();

    // Small vectors of small lanes are the ones that compilers pack, so they come up most.
    let weight = |ty: Data| {
        let focused = (ty.features() & focus).len() as u32;
        let on_words = Feature::Permute | Feature::DotProducts;
        let permutes = !focus.is_disjoint(on_words) && ty.scalar.bits() == 32;
        let by_size = match ty.bytes() {
            ..=4 => 8,
            5..=16 => 4,
            17..=32 => 2,
            _ => 1,
        };
        by_size << (3 * (focused + u32::from(permutes))).min(7)
    };
    let mut types = Vec::new();
    for position in 0..dice.between(1..=3) {
        let vector = position == 0 && features.contains(Feature::Vectors);
        let fitting = candidates.iter().filter(|ty| ty.is_vector() || !vector);
        let choices: Vec<_> = fitting.map(|&ty| (weight(ty), ty)).collect();
        let ty = *dice
            .weighted(&choices)
            .expect("32-bit types are always there");
        for ty in [ty, ty.lane()] {
            if !types.contains(&ty) {
                types.push(ty);
            }
        }
    }
    types
}
