//! Chooses each statement, and writes the simple ones.

use warpsmith_reference::{Action, Block, Expr, Feature, Op, Scalar};

use crate::builder::Builder;

/// A way to append one or a few statements. `None` where it does not fit.
type Form = fn(&mut Builder, &mut Block) -> Option<()>;

/// The forms that a feature brings, each with its weight relative to the feature's.
const FORMS: &[(Feature, u32, Form)] = &[
    (Feature::If, 3, |b, block| b.branch(block)),
    (Feature::Switch, 1, |b, block| b.switch(block)),
    (Feature::For, 3, |b, block| b.counted_loop(block)),
    (Feature::While, 2, |b, block| b.while_loop(block)),
    (Feature::Jumps, 3, |b, block| b.jump(block)),
    (Feature::EarlyReturn, 1, |b, block| b.early_return(block)),
    (Feature::Helpers, 3, |b, block| b.call(block)),
    (Feature::Pointers, 3, |b, block| b.pointer_statement(block)),
    (Feature::SpaceTests, 2, |b, block| b.space_branch(block)),
    (Feature::Guarded, 1, |b, block| b.guarded_store(block)),
    (Feature::Atomics, 2, |b, block| b.atomic(block)),
    (Feature::AtomicResults, 2, |b, block| b.fetch(block)),
    (Feature::WarpShuffles, 2, |b, block| b.warp_statement(block)),
    (Feature::WarpVotes, 1, |b, block| b.warp_statement(block)),
    (Feature::WarpReductions, 1, |b, block| {
        b.warp_statement(block)
    }),
    (Feature::Barriers, 3, |b, block| {
        b.can_synchronise().then(|| b.exchange(block))
    }),
];

impl Builder<'_, '_, '_> {
    pub(crate) fn statement(&mut self, block: &mut Block) {
        self.budget = self.budget.saturating_sub(1);
        self.cost += self.place.trips;
        // Inside a branch or a loop, only assignments leave a mark on what follows.
        let (lets, assignments) = if self.place.depth == 0 {
            (12, 10)
        } else {
            (4, 18)
        };
        let mut forms: Vec<(u32, Form)> = vec![
            (lets, |b, block| b.declaration(block)),
            (assignments, |b, block| b.assignment(block)),
            (self.memory_weight(), |b, block| b.store(block)),
        ];
        let weighted = |&(feature, weight, form)| (weight * self.swarm.weight(feature), form);
        forms.extend(FORMS.iter().map(weighted));
        let form = self.dice.weighted(&forms).expect("the first has a weight");
        form(self, block)
            .or_else(|| self.assignment(block))
            .or_else(|| self.declaration(block));
    }

    pub(crate) fn can_synchronise(&self) -> bool {
        self.place.converged && !self.may_have_returned
    }

    fn declaration(&mut self, block: &mut Block) -> Option<()> {
        let mut ty = self.any_type();
        if self
            .dice
            .percent(4 * self.swarm.weight(Feature::Comparisons))
        {
            ty = ty.of(Scalar::Bool);
        }
        let value = self.value(ty);
        self.declare(value, None, block);
        Some(())
    }

    fn assignment(&mut self, block: &mut Block) -> Option<()> {
        let targets = self
            .scope
            .matching(|v| v.assignable && v.ty.as_data().is_some());
        let at = self.dice.any(targets)?;
        let (name, ty) = (
            self.scope.variables[at].name,
            self.scope.variables[at].ty.data(),
        );
        let mut value = self.value(ty);
        // Building on the old value keeps it live, and in a loop carries it round.
        if self.scope.variables[at].unread || self.place.trips > 1 && self.dice.percent(60) {
            let old = self.scope.variables[at].read();
            value = self.combine(old, value);
        }
        self.scope.variables[at].unread = true;
        block.push(Action::Assign { name, value }.into());
        Some(())
    }

    /// One of the swarm's binary operations on two values of one type.
    fn combine(&mut self, a: Expr, b: Expr) -> Expr {
        let scalar = a.ty.data().scalar;
        let op = self.dice.weighted(&self.swarm.operations).copied();
        let op = op.filter(|op| op.arity() == 2 && op.signature().accepts(scalar));
        let operands = if self.dice.percent(30) {
            [b, a]
        } else {
            [a, b]
        };
        let packing = Self::packing(operands[0].ty.data());
        Expr::op(op.unwrap_or(Op::Xor), operands).spelled(self.spell(packing))
    }

    fn guarded_store(&mut self, block: &mut Block) -> Option<()> {
        let mut then = Block::new();
        self.store(&mut then)?;
        self.guard(then, block);
        Some(())
    }
}
