//! Writes expressions of scalar and vector types.

use warpsmith_reference::{Builtin, Data, Expr, Feature, Node, Op, Scalar, Spelling};

use crate::builder::Builder;
use crate::constants::{constant, constant_from};
use crate::dice::Dice;
use crate::scope::Variable;

/// A way to make a value of a type, from operands at most so deep. `None` where it does not fit.
type Form = fn(&mut Builder, Data, u32) -> Option<Expr>;

/// The forms that a feature brings, each with its weight relative to the feature's.
const FORMS: &[(Feature, u32, Form)] = &[
    (Feature::Select, 3, |b, ty, depth| {
        b.choice(Node::Select, ty, depth)
    }),
    (Feature::Guarded, 2, |b, ty, depth| {
        b.choice(Node::When, ty, depth)
    }),
    (Feature::Guarded, 1, |b, ty, depth| {
        b.guarded_load(ty, depth)
    }),
    (Feature::Comparisons, 2, |b, ty, depth| {
        Some(b.comparison(ty.lanes, depth).cast(ty.scalar))
    }),
    (Feature::Casts, 4, |b, ty, depth| b.cast(ty, depth)),
    (Feature::Casts, 2, |b, ty, depth| b.widening(ty, depth)),
    (Feature::Casts, 1, |b, ty, depth| b.reextended(ty, depth)),
    (Feature::Shifts, 1, |b, ty, depth| b.insertion(ty, depth)),
    (Feature::Bitcasts, 2, |b, ty, depth| b.bitcast(ty, depth)),
    (Feature::Lanes, 2, |b, ty, depth| b.lanes(ty, depth)),
    (Feature::DynamicLanes, 1, |b, ty, depth| b.lanes(ty, depth)),
    (Feature::Shuffles, 2, |b, ty, depth| b.shuffle(ty, depth)),
    (Feature::SpaceTests, 2, |b, ty, depth| {
        b.space_test(ty, depth)
    }),
];

/// An index starts a new expression, which may load again, so the swarm's depth alone is no bound.
const DEEPEST: u32 = 4;
/// In nodes. A repeated expression may hold another, so without a bound they would snowball.
const LARGEST_REPEATABLE: usize = 12;

const COMPARISONS: [Op; 6] = [Op::Lt, Op::Le, Op::Gt, Op::Ge, Op::Eq, Op::Ne];

impl Builder<'_, '_, '_> {
    /// An expression of the swarm's depth.
    pub(crate) fn value(&mut self, ty: Data) -> Expr {
        self.compound(ty, self.swarm.depth)
    }

    pub(crate) fn expression(&mut self, ty: Data, depth: u32) -> Expr {
        match depth > 0 && self.nesting < DEEPEST && self.dice.percent(65) {
            true => self.compound(ty, depth),
            false => self.leaf(ty),
        }
    }

    fn compound(&mut self, ty: Data, depth: u32) -> Expr {
        self.nesting += 1;
        let expr = self.form(ty, depth - 1);
        self.nesting -= 1;
        expr
    }

    /// `depth` is that of the operands.
    fn form(&mut self, ty: Data, depth: u32) -> Expr {
        if ty.scalar == Scalar::Bool {
            return self.condition(ty.lanes, depth);
        }
        let mut forms: Vec<(u32, Form)> = vec![
            (24, |b, ty, depth| b.lanewise(ty, depth)),
            (5, |b, ty, depth| b.pair(ty, depth)),
            (self.memory_weight(), |b, ty, depth| b.load(ty, depth)),
        ];
        let weighted = |&(feature, weight, form)| (weight * self.swarm.weight(feature), form);
        forms.extend(FORMS.iter().map(weighted));
        let form = self.dice.weighted(&forms).expect("the first has a weight");
        let made = form(self, ty, depth).or_else(|| self.lanewise(ty, depth));
        let expr = made.unwrap_or_else(|| self.leaf(ty));
        let (mut touches_memory, mut nodes) = (false, 0);
        expr.walk(&mut |inner| {
            touches_memory |= inner.ty.as_pointer().is_some();
            nodes += 1;
        });
        if depth == 0 && !touches_memory && nodes <= LARGEST_REPEATABLE {
            self.scope.repeatable.push(expr.clone());
        }
        expr
    }

    fn leaf(&mut self, ty: Data) -> Expr {
        if self.dice.percent(self.swarm.constants) {
            return Expr::of(Node::Constant(constant(self.dice, ty)), []);
        }
        if !self.uniform_only && self.dice.percent(10) {
            let fitting = self.scope.repeatable.iter().filter(|e| e.ty == ty.into());
            if let Some(earlier) = self.dice.any(fitting.rev().take(4)) {
                return earlier.clone();
            }
        }
        match self.dice.percent(10) {
            true => self.opaque(ty),
            false => self.variable(ty).unwrap_or_else(|| self.opaque(ty)),
        }
    }

    /// Prefers a variable of the very type, and one whose value nothing has read yet.
    fn variable(&mut self, ty: Data) -> Option<Expr> {
        let usable = |v: &Variable| v.ty.as_data().is_some() && (v.uniform || !self.uniform_only);
        let mut candidates = self.scope.matching(|v| usable(v) && v.ty == ty.into());
        if candidates.is_empty() || self.dice.percent(12) {
            candidates = self.scope.matching(usable);
        }
        let unread = candidates
            .iter()
            .rfind(|&&at| self.scope.variables[at].unread);
        let at = match unread {
            Some(&at) if self.dice.percent(50) => at,
            _ => self.dice.any(candidates)?,
        };
        let variable = self.scope.variables[at].read();
        Some(self.adapt(variable, ty))
    }

    /// A value that the compiler cannot know.
    pub(crate) fn opaque(&mut self, ty: Data) -> Expr {
        if self.dice.percent(80)
            && let Some(input) = self.input(ty)
        {
            return input;
        }
        let builtin = match self.uniform_only || self.dice.percent(20) {
            true => self
                .dice
                .pick(&[Builtin::Block, Builtin::Threads, Builtin::Blocks]),
            false => self.dice.pick(&[Builtin::Thread, Builtin::Gid]),
        };
        self.adapt(Expr::of(Node::Builtin(builtin), []), ty)
    }

    /// Makes a value of any scalar or vector type into one of `ty`.
    pub(crate) fn adapt(&mut self, value: Expr, ty: Data) -> Expr {
        let from = value.ty.data();
        let reshaped = if from.lanes == ty.lanes {
            value
        } else if !from.is_vector() {
            Expr::of(Node::Broadcast(ty.lanes), [value])
        } else if !ty.is_vector() {
            let lane = self.dice.below(from.lanes.into());
            Expr::of(Node::Extract, [value, Expr::splat(Data::U32, lane as i128)])
        } else {
            let other = Expr::of(Node::Constant(constant(self.dice, from)), []);
            let picks = (0..ty.lanes).map(|lane| lane % (2 * from.lanes));
            Expr::of(Node::Shuffle(picks.collect()), [value, other])
        };
        reshaped.cast(ty.scalar)
    }

    fn lanewise(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        let op = *self.dice.weighted(&self.swarm.operations)?;
        let fits = op.signature().accepts(ty.scalar);
        fits.then(|| self.operation(op, ty, depth, None))
    }

    /// `op` on `first`, if given, and on new operands.
    pub(crate) fn operation(&mut self, op: Op, ty: Data, depth: u32, first: Option<Expr>) -> Expr {
        let mut operands = Vec::from_iter(first);
        // One operand stays as it is, or the whole operation would fold to a constant.
        let degenerate = op.arity() > 1 && self.dice.percent(self.swarm.identities);
        let spared = degenerate.then(|| 1 + self.dice.below(op.arity()));
        for position in operands.len() + 1..=op.arity() {
            if spared.is_some_and(|spared| spared != position) && self.dice.percent(80) {
                operands.push(self.degenerate_operand(ty, operands.last()));
                continue;
            }
            let typical = position == op.arity() && self.dice.percent(60);
            let operand = typical.then(|| self.typical_operand(op, ty)).flatten();
            operands.push(operand.unwrap_or_else(|| self.expression(ty, depth)));
        }
        let spellings = self.spell(Self::packing(ty) | Spelling::Expanded | Spelling::Fused);
        Expr::op(op, operands).spelled(spellings)
    }

    /// Optimisers have a rule for each operand that makes an operation a simpler one: zero, one,
    /// all ones, or the operand before it. A vector's lanes may each call for another rule.
    fn degenerate_operand(&mut self, ty: Data, previous: Option<&Expr>) -> Expr {
        match previous.filter(|previous| previous.operands.is_empty()) {
            Some(previous) if self.dice.percent(40) => previous.clone(),
            _ => {
                let lane = |dice: &mut Dice| ty.scalar.wrap(dice.pick(&[0, 0, 1, -1]));
                Expr::of(Node::Constant(constant_from(self.dice, ty, lane)), [])
            }
        }
    }

    /// The kind of constant that code gives as the last operand of `op`, if there is one.
    fn typical_operand(&mut self, op: Op, ty: Data) -> Option<Expr> {
        let bits = ty.scalar.bits();
        let range = match op {
            Op::Shl | Op::Shr => 0..=bits - 1,
            Op::FunnelLeft | Op::FunnelRight => 0..=bits + 1,
            Op::Div | Op::Rem | Op::FloorDiv | Op::FloorMod => 1..=self.dice.pick(&[8, 127]),
            Op::AddExact | Op::SubExact | Op::MulExact => 0..=8,
            Op::Permute => 0..=0x7777,
            _ => return None,
        };
        let operand = constant_from(self.dice, ty, |dice| match dice.percent(25) {
            true => dice.pick(&[*range.start(), 1, *range.end()]).into(),
            false => dice.between(range.clone()).into(),
        });
        Some(Expr::of(Node::Constant(operand), []))
    }

    pub(crate) fn condition(&mut self, lanes: u8, depth: u32) -> Expr {
        let ty = Scalar::Bool.lanes(lanes);
        match self.dice.below(16) {
            12 | 13 if depth > 0 => {
                let op = self.dice.pick(&[Op::And, Op::Or, Op::Xor, Op::Not, Op::Eq]);
                let operands = (0..op.arity()).map(|_| self.condition(lanes, depth - 1));
                let operands: Vec<Expr> = operands.collect();
                Expr::op(op, operands).spelled(self.spell(Spelling::Fused))
            }
            14 => self.leaf(ty),
            15 => {
                let source = ty.of(self.any_type().scalar);
                let masked = [self.expression(source, depth), Expr::splat(source, 1)];
                Expr::op(Op::And, masked).cast(Scalar::Bool)
            }
            _ => self.comparison(lanes, depth),
        }
    }

    fn comparison(&mut self, lanes: u8, depth: u32) -> Expr {
        let ty = self.other_scalar().lanes(lanes);
        let cut = self.swarm.has(Feature::Casts) && self.dice.percent(25);
        let left = cut.then(|| self.reextended(ty, depth)).flatten();
        let left = left.unwrap_or_else(|| self.expression(ty, depth));
        let right = match self.dice.below(10) {
            0 | 1 => Expr::splat(ty, 0),
            // Data is full of these, so that `<` and `<=` give different results.
            2 | 3 => Expr::splat(ty, self.dice.pick(&[1, -1, 2, 4])),
            _ => self.expression(ty, depth),
        };
        let mut operands = [left, right];
        if self.dice.percent(40) {
            operands.reverse();
        }
        let comparison = Expr::op(self.dice.pick(&COMPARISONS), operands);
        comparison.spelled(self.spell(Self::packing(ty) | Spelling::Expanded))
    }

    /// Mostly one of the swarm's scalar types; with casts on, sometimes any that it has the width for.
    fn other_scalar(&mut self) -> Scalar {
        let scalar = self.dice.pick(&Scalar::INTEGERS);
        let in_swarm = self
            .swarm
            .features
            .is_superset(Data::from(scalar).features());
        match self.swarm.has(Feature::Casts) && in_swarm && self.dice.percent(40) {
            true => scalar,
            false => self.any_type().scalar,
        }
    }

    fn choice(&mut self, node: Node, ty: Data, depth: u32) -> Option<Expr> {
        let by_lane = node == Node::Select && self.dice.percent(70);
        let (a, b) = (self.expression(ty, depth), self.expression(ty, depth));
        // Optimisers rewrite a choice between the compared values to a minimum or a maximum.
        let condition = if by_lane && self.dice.percent(25) {
            Expr::op(self.dice.pick(&COMPARISONS), [a.clone(), b.clone()])
        } else {
            self.condition(if by_lane { ty.lanes } else { 1 }, depth)
        };
        let spellings = self.spell(Self::packing(ty) | Spelling::Predicated);
        Some(Expr::of(node, [condition, a, b]).spelled(spellings))
    }

    fn cast(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        let from = ty.of(self.other_scalar());
        let mut value = self.expression(from, depth);
        if from == ty || self.dice.percent(25) {
            let middle = self.dice.pick(&Scalar::INTEGERS);
            if self.swarm.allows(middle.into()) {
                value = value.cast(middle);
            }
        }
        Some(value.cast(ty.scalar))
    }

    fn bitcast(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        let same_size = |scalar: Scalar| scalar.lanes((ty.bytes() / scalar.bytes()) as u8);
        let sources = Scalar::INTEGERS.map(same_size).into_iter().filter(|from| {
            let fits = from.is_well_formed() && from.bytes() == ty.bytes() && *from != ty;
            fits && self.swarm.allows(*from)
        });
        let from = self.dice.any(sources)?;
        let value = self.expression(from, depth);
        Some(Expr::of(Node::Bitcast(ty), [value]).spelled(self.spell(Self::packing(ty))))
    }

    /// A vector type of the swarm's, for which a value of `ty` is a lane or a rearrangement.
    fn source_vector(&mut self, ty: Data) -> Option<Data> {
        let vectors = self.swarm.types.iter().filter(|other| other.is_vector());
        self.dice.any(vectors).map(|vector| vector.of(ty.scalar))
    }

    fn lanes(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        let (node, vector, operands) = if !ty.is_vector() {
            let from = self.source_vector(ty)?;
            let operands = vec![self.expression(from, depth), self.lane_index(from)];
            (Node::Extract, from, operands)
        } else if ty.lanes <= 4 && self.dice.percent(30) {
            let lanes = (0..ty.lanes).map(|_| self.expression(ty.lane(), depth));
            (Node::Vector, ty, lanes.collect())
        } else {
            let (into, index) = (self.expression(ty, depth), self.lane_index(ty));
            (
                Node::Insert,
                ty,
                vec![into, index, self.expression(ty.lane(), depth)],
            )
        };
        Some(Expr::of(node, operands).spelled(self.spell(Self::packing(vector))))
    }

    fn lane_index(&mut self, vector: Data) -> Expr {
        if self.swarm.has(Feature::DynamicLanes) && self.dice.percent(60) {
            let ty = self.any_type().lane();
            let index = self.expression(ty, 1);
            if index.as_constant().is_none() {
                return index;
            }
        }
        Expr::splat(Data::U32, self.dice.below(vector.lanes.into()) as i128)
    }

    fn shuffle(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        if !ty.is_vector() {
            return None;
        }
        let (node, from, count) = match self.dice.below(4) {
            0 => (Node::Broadcast(ty.lanes), ty.lane(), 1),
            1 => (Node::Ramp(ty.lanes), ty.lane(), 2),
            _ => {
                let from = self.source_vector(ty)?;
                let choices = usize::from(from.lanes) * self.dice.pick(&[1, 2, 2]);
                let picks = (0..ty.lanes).map(|_| self.dice.below(choices) as u8);
                (Node::Shuffle(picks.collect()), from, 2)
            }
        };
        let operands: Vec<Expr> = (0..count).map(|_| self.expression(from, depth)).collect();
        Some(Expr::of(node, operands).spelled(self.spell(Self::packing(ty))))
    }

    /// Runs `write` with only block-uniform values at hand.
    pub(crate) fn uniformly<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.uniform_only, true);
        let written = write(self);
        self.uniform_only = outer;
        written
    }

    /// A value of `ty` from 0 to `most`, with no bits outside it: constant, uniform or divergent.
    pub(crate) fn small(&mut self, ty: Data, most: u32) -> Expr {
        let limit = Expr::splat(ty, most.into());
        let value = match self.dice.below(4) {
            0 => return limit,
            1 => self.uniformly(|b| b.expression(ty, 1)),
            _ => self.expression(ty, 1),
        };
        Expr::op(Op::And, [value, limit])
    }
}
