//! Statements and control flow.

use std::iter::zip;

use warpsmith_reference::{
    Action, Arm, Block, Counted, Expr, Node, Op, Scalar, Spelling, Spellings, Stmt,
};

use super::function::Emitter;
use super::instruction::{Argument, Class, Effect, Label, Line, Operand};
use super::value::Value;
use crate::irreducible::second_entry;

/// A switch whose labels lie further apart is written as comparisons.
const LONGEST_TABLE: i128 = 256;

/// Where `continue` and `break` go.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    next: Label,
    end: Label,
}

impl Emitter<'_> {
    pub fn block(&mut self, block: &Block) {
        block.iter().for_each(|stmt| self.statement(stmt));
    }

    fn statement(&mut self, stmt: &Stmt) {
        let spellings = stmt.spellings;
        let access = || stmt.access().expect("a store or an atomic");
        self.code.comment(stmt);
        match &stmt.action {
            Action::Let { name, value } => {
                let value = self.expression(value);
                self.declare(*name, &value, spellings);
            }
            Action::Assign { name, value } => {
                let value = self.expression(value);
                self.write(*name, &value);
            }
            Action::Store { value, .. } => self.store(&access(), value),
            Action::Atomic { op, value, .. } => {
                self.atomic(*op, &access(), value, false);
            }
            Action::Call {
                result,
                helper,
                arguments,
            } => {
                let value = self.call(*helper, arguments);
                if let (Some(name), Some(value)) = (result, value) {
                    self.declare(*name, &value, spellings);
                }
            }
            Action::If {
                condition,
                then,
                otherwise,
            } => {
                let is_asked = spellings.contains(Spelling::Predicated);
                if self.code.guard.is_some() || is_asked && can_be_predicated(stmt) {
                    let condition = self.scalar(condition);
                    self.predicated(condition, then, otherwise);
                } else {
                    self.branch(condition, then, otherwise, spellings);
                }
            }
            Action::Switch {
                selector,
                arms,
                default,
            } => self.switch(selector, arms, default, spellings),
            Action::For(counted) => self.counted(counted, spellings),
            Action::While { condition, body } => {
                self.repeat(body, spellings, |this| this.scalar(condition), |_| {});
            }
            Action::Break => self.code.jump(self.innermost().end),
            Action::Continue => self.code.jump(self.innermost().next),
            Action::Return(value) => self.leave(value.as_ref()),
            Action::Barrier => {
                let barrier = Argument::Read(Operand::Immediate(0));
                self.code.push(Effect::State, "bar.sync", vec![barrier]);
            }
        }
    }

    fn innermost(&self) -> Loop {
        *self.loops.last().expect("the type check found a loop")
    }

    fn otherwise(&mut self, block: &Block) {
        if !block.is_empty() {
            self.code.comment("else");
            self.block(block);
        }
    }

    /// Jumps where `condition` has the value `holds`. With `@expanded` each operand of `and` and
    /// `or` has a jump of its own, which leaves a graph that no nest of `if`s has.
    fn jump_on(&mut self, condition: &Expr, holds: bool, label: Label, spellings: Spellings) {
        let is_split = spellings.contains(Spelling::Expanded);
        match (&condition.node, &condition.operands[..]) {
            (Node::Lanewise(Op::Not), [a]) if is_split => self.jump_on(a, !holds, label, spellings),
            (&Node::Lanewise(op @ (Op::And | Op::Or)), [a, b]) if is_split => {
                let (decides, onward) = (op == Op::Or, self.code.label());
                let decided = if decides == holds { label } else { onward };
                self.jump_on(a, decides, decided, spellings);
                self.jump_on(b, holds, label, spellings);
                self.code.place(onward);
            }
            _ => {
                let condition = self.scalar(condition);
                self.code.jump_if(condition, holds, label);
            }
        }
    }

    fn branch(&mut self, condition: &Expr, then: &Block, otherwise: &Block, spellings: Spellings) {
        let (second, end) = (self.code.label(), self.code.label());
        self.jump_on(condition, false, second, spellings);
        self.block(then);
        self.code.jump(end);
        self.code.place(second);
        self.otherwise(otherwise);
        self.code.place(end);
    }

    fn predicated(&mut self, condition: Operand, then: &Block, otherwise: &Block) {
        let outer = self.code.guard;
        let [holds, fails] = self.code.split(condition);
        self.code.guard = Some(holds);
        self.block(then);
        self.code.guard = Some(fails);
        self.otherwise(otherwise);
        self.code.guard = outer;
    }

    fn switch(&mut self, selector: &Expr, arms: &[Arm], default: &Block, spellings: Spellings) {
        let scalar = selector.ty.data().scalar;
        let selector = self.scalar(selector);
        let starts: Vec<Label> = arms.iter().map(|_| self.code.label()).collect();
        let (fallback, end) = (self.code.label(), self.code.label());
        let mut cases = Vec::new();
        for (arm, &start) in zip(arms, &starts) {
            cases.extend(arm.labels.iter().map(|&lane| (scalar.value(lane), start)));
        }
        match table(&cases, fallback).filter(|_| spellings.contains(Spelling::Table)) {
            Some((least, targets)) => {
                // Below the least label the difference wraps, so one unsigned test guards both ends.
                let wide = Scalar::integer(scalar.bits().max(32), false);
                let mut index = self.code.convert(scalar, wide, selector);
                if least != 0 {
                    index = self.code.with(Op::Sub, wide, index, least);
                }
                let is_outside = self.code.with(Op::Ge, wide, index, targets.len() as u64);
                self.code.jump_if(is_outside, true, fallback);
                let index = self.code.convert(wide, Scalar::U32, index);
                self.jump_through(index, targets);
            }
            None => {
                for (label, start) in cases {
                    let matches = self.code.with(Op::Eq, scalar, selector, label);
                    self.code.jump_if(matches, true, start);
                }
                self.code.jump(fallback);
            }
        }
        for (arm, start) in zip(arms, starts) {
            self.code.place(start);
            self.block(&arm.body);
            self.code.jump(end);
        }
        self.code.place(fallback);
        self.block(default);
        self.code.place(end);
    }

    fn jump_through(&mut self, index: Operand, targets: Vec<Label>) {
        let index = self.code.in_register(Class::B32, index);
        let name = self.code.label();
        self.code.lines.push(Line::Table(name, targets));
        let arguments = vec![Argument::Read(index.into()), Argument::Label(name)];
        self.code.push(Effect::Jump, "brx.idx", arguments);
    }

    fn counted(&mut self, counted: &Counted, spellings: Spellings) {
        let (counter, scalar) = (counted.counter, counted.start.ty.data().scalar);
        let [bound, step] = [&counted.bound, &counted.step].map(|expr| {
            let operand = self.scalar(expr);
            self.code.snapshot(operand)
        });
        let start = self.expression(&counted.start);
        self.declare(counter, &start, spellings);
        let apply = |this: &mut Self, op: Op, operand: Operand| {
            let now = this.read(counter).parts[0];
            this.code.operation(op, scalar, &[now, operand])
        };
        let advance = |this: &mut Self| {
            this.code.comment(format!("next {counter}"));
            let next = apply(this, counted.advance(), step);
            this.write(counter, &Value::scalar(scalar, next));
        };
        let test = |this: &mut Self| apply(this, counted.test, bound);
        self.repeat(&counted.body, spellings, test, advance);
    }

    fn repeat(
        &mut self,
        body: &Block,
        spellings: Spellings,
        test: impl Fn(&mut Self) -> Operand,
        advance: impl Fn(&mut Self),
    ) {
        let [head, next, end] = [(); 3].map(|()| self.code.label());
        let side = second_entry(body, spellings).map(|taken| (taken, self.code.label()));
        let is_rotated = spellings.contains(Spelling::Rotated) && side.is_none();
        let test_and_jump = |this: &mut Self, holds: bool, label: Label| {
            let condition = test(this);
            this.code.jump_if(condition, holds, label);
        };
        if is_rotated {
            test_and_jump(self, false, end);
        }
        if let Some((taken, inside)) = &side {
            self.jump_on(taken, false, head, Spellings::empty());
            test_and_jump(self, true, *inside);
        }
        self.code.place(head);
        // The pragma counts only before the first instruction of the loop's header.
        if spellings.contains(Spelling::NoUnroll) {
            self.code.directive(".pragma \"nounroll\";");
        }
        if !is_rotated {
            test_and_jump(self, false, end);
        }
        if let Some((_, inside)) = side {
            self.code.place(inside);
        }
        self.loops.push(Loop { next, end });
        self.block(body);
        self.loops.pop();
        self.code.place(next);
        advance(self);
        match is_rotated {
            true => test_and_jump(self, true, head),
            false => self.code.jump(head),
        }
        self.code.place(end);
    }
}

/// The least label and a target for every value from it to the greatest, if they are few enough.
fn table(cases: &[(i128, Label)], fallback: Label) -> Option<(i128, Vec<Label>)> {
    let values = || cases.iter().map(|&(value, _)| value);
    let (least, greatest) = (values().min()?, values().max()?);
    let target = |value: i128| {
        let case = cases.iter().find(|case| case.0 == value);
        case.map_or(fallback, |case| case.1)
    };
    (greatest - least < LONGEST_TABLE).then(|| (least, (least..=greatest).map(target).collect()))
}

/// The instructions that pass arguments and results in `.param` space take no guard.
fn can_be_predicated(stmt: &Stmt) -> bool {
    match &stmt.action {
        Action::Let { .. } | Action::Assign { .. } => true,
        Action::Store { .. } | Action::Atomic { .. } => true,
        Action::Break | Action::Continue | Action::Return(None) => true,
        Action::If { .. } => stmt.blocks().into_iter().flatten().all(can_be_predicated),
        Action::Switch { .. } | Action::For(_) | Action::While { .. } => false,
        Action::Call { .. } | Action::Return(Some(_)) | Action::Barrier => false,
    }
}
