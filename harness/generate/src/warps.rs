//! Writes warp operations, and branches and loops that keep each group of threads together.

use warpsmith_reference::{
    Action, Block, Collective, Counted, Data, Expr, Node, Op, Scalar, Spelling,
};

use crate::areas::with;
use crate::builder::{Builder, Place};

impl Builder<'_, '_, '_> {
    /// A `let` of the operation, over groups of a width that are whole here. Gives the variable's
    /// place in the scope, and the width.
    fn collective(
        &mut self,
        wanted: fn(Collective) -> bool,
        block: &mut Block,
    ) -> Option<(usize, u8)> {
        (!self.may_have_returned).then_some(())?;
        let operations = Collective::ALL.iter().filter(|&&op| wanted(op));
        let weighted = operations.map(|&op| (self.swarm.weight(op.feature()), op));
        let op = *self.dice.weighted(&weighted.collect::<Vec<_>>())?;
        let widths = Collective::WIDTHS.into_iter().filter(|&width| {
            let is_whole =
                width <= self.place.group && self.case.threads.is_multiple_of(width.into());
            is_whole && self.swarm.features.is_superset(op.features(width))
        });
        let widths: Vec<_> = widths.map(|width| (u32::from(width), width)).collect();
        let width = *self.dice.weighted(&widths)?;

        let word = Scalar::integer(32, self.any_type().scalar.is_signed()).into();
        let operands = match op {
            Collective::Any | Collective::All | Collective::Ballot => vec![self.condition(1, 1)],
            _ if op.reduction().is_some() => vec![self.expression(word, self.swarm.depth)],
            _ => vec![
                self.expression(word, self.swarm.depth),
                self.distance(width),
            ],
        };
        let value =
            Expr::of(Node::Warp(op, width), operands).spelled(self.spell(Spelling::Expanded));
        self.synchronises = true;
        Some((self.declare(value, None, block), width))
    }

    fn distance(&mut self, width: u8) -> Expr {
        match self.dice.percent(60) {
            true => Expr::splat(Data::U32, self.dice.below(width.into()) as i128),
            false => self.expression(Data::U32, 1),
        }
    }

    pub(crate) fn warp_statement(&mut self, block: &mut Block) -> Option<()> {
        let may_diverge = self.swarm.lets_groups_diverge && self.can_nest().is_some();
        match may_diverge && self.dice.percent(30) {
            true => self.group_control(block),
            false => None,
        }
        .or_else(|| self.collective(|_| true, block).map(drop))
    }

    /// A branch or a loop on the result of a vote or a reduction, which a group's threads share.
    fn group_control(&mut self, block: &mut Block) -> Option<()> {
        let is_shared = |op: Collective| op.feature() != Collective::Shuffle.feature();
        let (at, group) = self.collective(is_shared, block)?;
        let shared = self.scope.variables[at].read().cast(Scalar::U32);
        let trips = self.dice.percent(40).then(|| self.draw_trips()).flatten();
        let place = Place {
            trips: self.place.trips * trips.unwrap_or(1),
            converged: false,
            group,
            can_jump: false,
            can_return: false,
            ..self.place
        };
        let body = self.nested(place, |b, body| _ = b.collective(|_| true, body));
        block.push(match trips {
            Some(trips) => {
                let counted = Counted {
                    counter: self.name("i"),
                    start: Expr::splat(Data::U32, 0),
                    test: Op::Lt,
                    bound: with(Op::And, shared, trips),
                    step: Expr::splat(Data::U32, 1),
                    body,
                };
                Action::For(Box::new(counted)).spelled(self.loop_spellings())
            }
            None => {
                let branch = Action::If {
                    condition: with(Op::And, shared, 1).cast(Scalar::Bool),
                    then: body,
                    otherwise: self.nested(place, |_, _| {}),
                };
                branch.spelled(self.spell(Spelling::Predicated))
            }
        });
        Some(())
    }
}
