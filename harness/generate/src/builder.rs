//! The state of a kernel being written, and the order in which its parts are.

use warpsmith_reference::{
    Action, Block, Case, Data, Expr, Feature, Name, Parameter, Pointer, Spelling, Spellings,
};

use crate::areas::Area;
use crate::constants::constant;
use crate::dice::Dice;
use crate::helpers::Callee;
use crate::pointers::Reach;
use crate::scope::{Scope, Variable};
use crate::swarm::Swarm;

pub(crate) struct Builder<'d, 'a, 'bytes> {
    pub(crate) dice: &'d mut Dice<'a, 'bytes>,
    pub(crate) swarm: Swarm,
    pub(crate) case: Case,
    pub(crate) scope: Scope,
    /// The regions that the function being written can use.
    pub(crate) areas: Vec<Area>,
    pub(crate) callees: Vec<Callee>,
    pub(crate) place: Place,
    /// Statements left to write.
    pub(crate) budget: usize,
    /// How many compound expressions surround the one being written, through indices too.
    pub(crate) nesting: u32,
    /// Only values that are the same in all threads of a block may be used.
    pub(crate) uniform_only: bool,
    /// Some threads may have left the function, so no barrier can follow.
    pub(crate) may_have_returned: bool,
    /// The function has a barrier or a warp operation.
    pub(crate) synchronises: bool,
    /// An upper bound on the statements that one call of the function executes.
    pub(crate) cost: u32,
    pub(crate) shared_bytes: usize,
    names: usize,
}

/// What surrounds the statement being written.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) depth: u32,
    /// How often the enclosing loops may run it.
    pub(crate) trips: u32,
    /// All threads of a block get here together.
    pub(crate) converged: bool,
    /// The groups of this many threads get here whole.
    pub(crate) group: u8,
    /// The innermost loop may be left or continued.
    pub(crate) can_jump: bool,
    /// False inside a loop that may hold a barrier.
    pub(crate) can_return: bool,
    pub(crate) helper: Option<Outcome>,
}

/// What a helper returns.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    Nothing,
    Data(Data),
    Pointer(Pointer, Reach),
}

impl Place {
    pub(crate) const TOP: Self = Self {
        depth: 0,
        trips: 1,
        converged: true,
        group: 32,
        can_jump: false,
        can_return: true,
        helper: None,
    };
}

/// Blocks, and threads in each. Threads cost the interpreter and the emulators, and show little
/// that the next kernel would not, so most launches are a part of one warp.
const SMALL: [(u32, u32); 5] = [(1, 16), (1, 16), (2, 8), (1, 12), (3, 5)];
/// One warp, several, and some that are not full.
const LARGE: [(u32, u32); 6] = [(1, 32), (1, 64), (2, 32), (2, 40), (1, 33), (3, 34)];

fn launch(dice: &mut Dice, swarm: &Swarm) -> (u32, u32) {
    // On a GPU a barrier has little to do within one warp.
    let large = if swarm.has(Feature::Barriers) { 35 } else { 10 };
    let (blocks, threads) = match dice.percent(large) {
        true => dice.pick(&LARGE),
        false => dice.pick(&SMALL),
    };
    let group = match swarm.features.is_disjoint(Feature::WARP) {
        true => 1,
        false if swarm.has(Feature::WideWarps) => dice.pick(&[16, 32]),
        false => 8,
    };
    (blocks, group.max(threads - threads % group))
}

pub(crate) fn build(dice: &mut Dice, swarm: Swarm) -> Case {
    let (blocks, threads) = launch(dice, &swarm);
    let case = Case {
        blocks,
        threads,
        ..Case::default()
    };
    let mut builder = Builder::new(dice, swarm, case, 0);
    builder.declare_regions();
    builder.define_helpers();
    match builder.swarm.is_elementwise {
        true => builder.elementwise(),
        false => builder.kernel(),
    }
    builder.case
}

impl<'d, 'a, 'bytes> Builder<'d, 'a, 'bytes> {
    /// New names are numbered from `names` on.
    pub(crate) fn new(
        dice: &'d mut Dice<'a, 'bytes>,
        swarm: Swarm,
        case: Case,
        names: usize,
    ) -> Self {
        Self {
            dice,
            budget: swarm.statements,
            swarm,
            case,
            scope: Scope::default(),
            areas: Vec::new(),
            callees: Vec::new(),
            place: Place::TOP,
            nesting: 0,
            uniform_only: false,
            may_have_returned: false,
            synchronises: false,
            cost: 0,
            shared_bytes: 0,
            names,
        }
    }

    fn kernel(&mut self) {
        self.declare_parameters();
        let mut body = Block::new();
        let mark = self.scope.mark();
        self.case.kernel.regions = self.declare_function_regions();
        // One opaque value of each type gives the rest something that cannot be folded.
        for ty in self.swarm.types.clone() {
            let value = self.opaque(ty);
            self.declare(value, None, &mut body);
        }
        self.initialise_regions(&mut body);
        while self.budget > 0 {
            self.statement(&mut body);
        }
        self.observe_regions(&mut body);
        self.close(mark, &mut body);
        self.case.kernel.body = body;
    }

    fn elementwise(&mut self) {
        self.declare_parameters();
        let mut body = Block::new();
        for _ in 0..self.dice.between(1..=4) {
            let ty = self.any_type();
            let value = self.value(ty);
            self.output(value, &mut body);
        }
        self.case.kernel.body = body;
    }

    fn declare_parameters(&mut self) {
        if !self.swarm.has(Feature::Parameters) {
            return;
        }
        for _ in 0..self.dice.between(1..=3) {
            let mut ty = self.passed_type();
            if !self.swarm.has(Feature::VectorParameters) || ty.bytes() > 32 {
                ty = ty.lane();
            }
            let (name, value) = (self.name("p"), constant(self.dice, ty));
            self.case.parameters.push(Parameter { name, value });
            let variable = Variable {
                uniform: true,
                ..Variable::fixed(name, ty)
            };
            self.scope.variables.push(variable);
        }
    }

    pub(crate) fn name(&mut self, prefix: &str) -> Name {
        self.names += 1;
        Name::numbered(prefix, self.names - 1)
    }

    /// One of the swarm's types; the earlier, the likelier.
    pub(crate) fn any_type(&mut self) -> Data {
        let count = self.swarm.types.len();
        self.swarm.types[self.dice.below(count).min(self.dice.below(count))]
    }

    /// The type of a parameter.
    pub(crate) fn passed_type(&mut self) -> Data {
        let small = self.swarm.has(Feature::Vectors) && self.dice.percent(30);
        let small = small.then(|| self.small_type()).flatten();
        small.unwrap_or_else(|| self.any_type())
    }

    /// Some of `fitting`, as far as the swarm has them.
    pub(crate) fn spell(&mut self, fitting: impl Into<Spellings>) -> Spellings {
        let available = fitting.into() & self.swarm.spellings;
        available.iter().filter(|_| self.dice.percent(55)).collect()
    }

    /// [`Spelling::Packed`], if it fits `ty`.
    pub(crate) fn packing(ty: Data) -> Spellings {
        match ty.is_vector() && matches!(ty.scalar.bits(), 8 | 16) {
            true => Spelling::Packed.into(),
            false => Spellings::empty(),
        }
    }

    /// Writes a `let`, and returns the position of its variable in the scope.
    pub(crate) fn declare(
        &mut self,
        value: Expr,
        reach: Option<Reach>,
        block: &mut Block,
    ) -> usize {
        let name = self.name(if reach.is_some() { "q" } else { "v" });
        let packing = value.ty.as_data().map(Self::packing).unwrap_or_default();
        let spellings = self.spell(packing | Spelling::Memory);
        let variable = Variable::assignable(name, value.ty, reach);
        self.scope.variables.push(variable);
        block.push(Action::Let { name, value }.spelled(spellings));
        self.scope.variables.len() - 1
    }
}
