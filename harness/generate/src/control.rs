//! Writes branches, loops and jumps.
//!
//! A *collective* branch or loop has a block-uniform condition and no way out but its end, so it
//! may hold barriers and warp operations.

use warpsmith_reference::{
    Action, Arm, Block, Counted, Data, Expr, Feature, Op, Spelling, Spellings,
};

use crate::areas::with;
use crate::builder::{Builder, Place};
use crate::constants::lane;
use crate::scope::Variable;

const DEEPEST: u32 = 3;
/// The most that nested loops may run a statement.
const MOST_TRIPS: u32 = 24;

impl Builder<'_, '_, '_> {
    pub(crate) fn can_nest(&self) -> Option<()> {
        (self.place.depth < DEEPEST && self.budget > 0).then_some(())
    }

    fn draw_collective(&mut self) -> bool {
        let waits = !(self.swarm.features).is_disjoint(Feature::Barriers | Feature::WARP);
        waits && self.can_synchronise() && self.dice.percent(50)
    }

    /// Writes a header, from uniform values if it must be and sometimes if not.
    fn header<T>(&mut self, collective: bool, write: impl FnOnce(&mut Self) -> T) -> T {
        match collective || self.dice.percent(15) {
            true => self.uniformly(write),
            false => write(self),
        }
    }

    /// Writes a block at `place` that starts with what `open` writes.
    pub(crate) fn nested(
        &mut self,
        place: Place,
        open: impl FnOnce(&mut Self, &mut Block),
    ) -> Block {
        let depth = self.place.depth + 1;
        let outer = std::mem::replace(&mut self.place, Place { depth, ..place });
        let (mark, roles) = (self.scope.mark(), self.roles());
        let mut block = Block::new();
        open(self, &mut block);
        for _ in 0..self.dice.pick(&[1, 1, 2, 3, 4]) {
            self.statement(&mut block);
        }
        self.close(mark, &mut block);
        // The code after the block must find the same roles whether or not the block ran.
        if self.roles() != roles {
            self.barrier(&roles, &mut block);
        }
        self.place = outer;
        block
    }

    pub(crate) fn branch_arm(
        &mut self,
        collective: bool,
        open: impl FnOnce(&mut Self, &mut Block),
    ) -> Block {
        let place = Place {
            converged: collective,
            group: if collective { self.place.group } else { 1 },
            can_return: self.place.can_return && !collective,
            ..self.place
        };
        self.nested(place, open)
    }

    pub(crate) fn branch(&mut self, block: &mut Block) -> Option<()> {
        self.can_nest()?;
        let collective = self.draw_collective();
        let condition = self.header(collective, |b| b.condition(1, 1));
        let then = self.branch_arm(collective, |_, _| {});
        let otherwise = match self.dice.percent(45) {
            true => self.branch_arm(collective, |_, _| {}),
            false => Block::new(),
        };
        let spellings = self.spell(Spelling::Predicated | Spelling::Expanded);
        block.push(
            Action::If {
                condition,
                then,
                otherwise,
            }
            .spelled(spellings),
        );
        Some(())
    }

    /// Appends `then` under some condition.
    pub(crate) fn guard(&mut self, then: Block, block: &mut Block) {
        let condition = self.header(false, |b| b.condition(1, 1));
        let otherwise = Block::new();
        let spellings = self.spell(Spelling::Predicated | Spelling::Expanded);
        block.push(
            Action::If {
                condition,
                then,
                otherwise,
            }
            .spelled(spellings),
        );
    }

    pub(crate) fn switch(&mut self, block: &mut Block) -> Option<()> {
        self.can_nest()?;
        let (ty, dense) = (self.any_type().lane(), self.dice.percent(70));
        let selector = match dense {
            true => self.small(ty, 7),
            false => self.header(false, |b| b.expression(ty, 1)),
        };
        let mut arms: Vec<Arm> = Vec::new();
        for _ in 0..self.dice.between(1..=5) {
            let label = match dense {
                true => self.dice.between(0..=8).into(),
                false => lane(self.dice, ty.scalar),
            };
            if arms.iter().any(|arm| arm.labels.contains(&label)) {
                continue;
            }
            match arms.last_mut() {
                Some(arm) if self.dice.percent(30) => arm.labels.push(label),
                _ => arms.push(Arm {
                    labels: vec![label],
                    body: self.branch_arm(false, |_, _| {}),
                }),
            }
        }
        let default = match self.dice.percent(60) {
            true => self.branch_arm(false, |_, _| {}),
            false => Block::new(),
        };
        let spellings = self.spell(Spelling::Table);
        block.push(
            Action::Switch {
                selector,
                arms,
                default,
            }
            .spelled(spellings),
        );
        Some(())
    }

    pub(crate) fn loop_spellings(&mut self) -> Spellings {
        use Spelling::*;
        let hint = self.dice.pick(&[Unroll, Unroll4, NoUnroll, Vectorize]);
        let entry = self.dice.pick(&[Rotated, Rotated, Irreducible]);
        self.spell(hint | entry | Memory)
    }

    /// The most trips for a loop here, if one fits.
    pub(crate) fn draw_trips(&mut self) -> Option<u32> {
        self.can_nest()?;
        let room = MOST_TRIPS / self.place.trips;
        let fitting = [3, 7, 3, 1, 2, 4, 5, 7, 9, 15].into_iter();
        self.dice.any(fitting.filter(|&trips| trips <= room))
    }

    fn loop_body(
        &mut self,
        trips: u32,
        collective: bool,
        open: impl FnOnce(&mut Self, &mut Block),
    ) -> Block {
        let place = Place {
            trips: self.place.trips * trips,
            converged: collective,
            group: if collective { self.place.group } else { 1 },
            can_jump: !collective,
            can_return: self.place.can_return && !collective,
            ..self.place
        };
        self.nested(place, open)
    }

    pub(crate) fn counted_loop(&mut self, block: &mut Block) -> Option<()> {
        let trips = self.draw_trips()?;
        let collective = self.draw_collective();
        let ty = if self.dice.percent(30) {
            Data::U32
        } else {
            self.any_type().lane()
        };
        let (start, test, bound, step) = self.header(collective, |b| b.range(ty, trips));
        let counter = self.name("i");
        let body = self.loop_body(trips, collective, |b, _| {
            let variable = Variable::fixed(counter, ty);
            b.scope.variables.push(Variable {
                uniform: collective,
                unread: true,
                ..variable
            });
        });
        let counted = Counted {
            counter,
            start,
            test,
            bound,
            step,
            body,
        };
        block.push(Action::For(Box::new(counted)).spelled(self.loop_spellings()));
        Some(())
    }

    /// The start, test, bound and step of a loop of about `trips` trips at most.
    fn range(&mut self, ty: Data, trips: u32) -> (Expr, Op, Expr, Expr) {
        let number = |value: i128| Expr::splat(ty, value);
        let count = self.small(ty, trips);
        match self.dice.below(4) {
            0 => (
                number(0),
                self.dice.pick(&[Op::Lt, Op::Ne, Op::Le]),
                count,
                number(1),
            ),
            1 => (
                count,
                self.dice.pick(&[Op::Gt, Op::Ne]),
                number(0),
                number(-1),
            ),
            2 => {
                let (start, step) = (self.small(ty, 3), with(Op::Add, self.small(ty, 1), 1));
                (start, self.dice.pick(&[Op::Lt, Op::Le]), count, step)
            }
            // Anywhere in the type's range. The repair replaces a header that runs off its end.
            _ => {
                let start = self.expression(ty, 0);
                let step: i128 = self.dice.pick(&[1, 2, 3, 4, 7, -1, -2, -5]);
                let distance = Expr::op(Op::Mul, [count, number(step)]);
                let bound = Expr::op(Op::Add, [start.clone(), distance]);
                let strict = if step > 0 { Op::Lt } else { Op::Gt };
                let inclusive = if step > 0 { Op::Le } else { Op::Ge };
                (
                    start,
                    self.dice.pick(&[strict, strict, Op::Ne, inclusive]),
                    bound,
                    number(step),
                )
            }
        }
    }

    /// A loop that ends because each trip starts by using up some *fuel*.
    pub(crate) fn while_loop(&mut self, block: &mut Block) -> Option<()> {
        let trips = self.draw_trips()?;
        let collective = self.draw_collective();
        let mut ty = self.any_type().lane();
        let (initial, op, amount) = if self.dice.percent(35) {
            ty.scalar = ty.scalar.unsigned();
            let bits = ty.scalar.bits();
            let initial = self.header(collective, |b| b.expression(ty, 1));
            (initial, Op::Shr, bits.div_ceil(trips).min(bits - 1))
        } else {
            (self.header(collective, |b| b.small(ty, trips)), Op::Sub, 1)
        };
        let at = self.declare(initial, None, block);
        let fuel = &mut self.scope.variables[at];
        (fuel.assignable, fuel.uniform) = (false, collective);
        let (name, fuel) = (fuel.name, fuel.read());

        let mut condition = with(Op::Ne, fuel.clone(), 0);
        if self.dice.percent(40) {
            let more = self.header(collective, |b| b.condition(1, 1));
            condition = Expr::op(Op::And, [condition, more]);
        }
        let mut opening = Block::new();
        if self.swarm.has(Feature::Jumps) && self.dice.percent(30) {
            let test = std::mem::replace(&mut condition, Expr::splat(Data::BOOL, 1));
            let (then, otherwise) = (Block::new(), vec![Action::Break.into()]);
            opening.push(
                Action::If {
                    condition: test,
                    then,
                    otherwise,
                }
                .into(),
            );
        }
        opening.push(
            Action::Assign {
                name,
                value: with(op, fuel, amount),
            }
            .into(),
        );
        let body = self.loop_body(trips, collective, |_, body| *body = opening);
        block.push(Action::While { condition, body }.spelled(self.loop_spellings()));
        Some(())
    }

    /// Outside a loop, this writes one for later jumps to leave.
    pub(crate) fn jump(&mut self, block: &mut Block) -> Option<()> {
        if !self.place.can_jump {
            let wants_loop = self.swarm.has(Feature::For) && self.dice.percent(40);
            return wants_loop.then(|| self.counted_loop(block))?;
        }
        let jump = self.dice.pick(&[Action::Break, Action::Continue]);
        self.guard(vec![jump.into()], block);
        Some(())
    }

    pub(crate) fn early_return(&mut self, block: &mut Block) -> Option<()> {
        self.place.can_return.then_some(())?;
        let mut then = Block::new();
        let value = match self.place.helper {
            Some(outcome) => self.outcome(outcome)?,
            None => {
                // Returning early from the kernel hides all that follows, so it is rare and late.
                (self.budget < self.swarm.statements / 2).then_some(())?;
                let ty = self.any_type();
                let value = self.value(ty);
                self.output(value, &mut then);
                None
            }
        };
        then.push(Action::Return(value).into());
        self.guard(then, block);
        self.may_have_returned = true;
        Some(())
    }
}
