//! Expressions.

use warpsmith_reference::{Builtin, Expr, Node, Scalar, Space, Spelling};

use super::function::Emitter;
use super::instruction::{Class, Operand, Register};
use super::memory::state_space;
use super::value::{Form, Value, held_as};
use super::warp;
use crate::warp::collective;

impl Emitter<'_> {
    /// The result may be a variable's own registers, so it holds only until the next assignment.
    pub fn expression(&mut self, expr: &Expr) -> Value {
        let (ty, operands) = (held_as(expr.ty), &expr.operands);
        let form = Form::spelled(ty, expr.spellings);
        let one = |operand| Value::scalar(ty.scalar, operand);
        match &expr.node {
            Node::Constant(constant) => self.code.constant(constant),
            Node::Variable(name, _) => self.read(*name),
            Node::Builtin(builtin) => one(self.builtin(*builtin)),
            Node::Address(name, _) => self.address(*name),
            Node::Lanewise(op) => {
                if expr.spellings.contains(Spelling::Fused)
                    && let Some(value) = self.fused(expr)
                {
                    return value;
                }
                let values = self.expressions(operands);
                self.code.lanewise(*op, &values, expr.spellings)
            }
            Node::Cast(to) => {
                let value = self.expression(&operands[0]);
                self.code.cast(&value, *to)
            }
            Node::Bitcast(to) => {
                let value = self.expression(&operands[0]);
                self.code.bitcast(&value, *to)
            }
            Node::Select => {
                let values = self.expressions(operands);
                self.code.select(form, &values[0], &values[1], &values[2])
            }
            Node::When => self.when(expr, form),
            Node::Vector => {
                let lanes = operands.iter().map(|lane| self.scalar(lane));
                Value::of_lanes(ty.scalar, lanes.collect())
            }
            Node::Broadcast(lanes) => {
                let values = self.expressions(operands);
                self.code.shuffle(form, &values, &vec![0; (*lanes).into()])
            }
            Node::Ramp(lanes) => {
                let [base, stride] = [0, 1].map(|k| self.scalar(&operands[k]));
                self.code.ramp(ty.scalar, *lanes, base, stride)
            }
            Node::Extract => {
                let values = self.expressions(operands);
                let form = Form::spelled(values[0].ty, expr.spellings);
                self.code.extract(form, &values[0], &values[1])
            }
            Node::Insert => {
                let values = self.expressions(operands);
                self.code.insert(form, &values[0], &values[1], &values[2])
            }
            Node::Shuffle(picks) => {
                let values = self.expressions(operands);
                self.code.shuffle(form, &values, picks)
            }
            Node::Load(..) => self.load(&expr.access().expect("a load")),
            Node::Offset => one(self.offset(&operands[0], &operands[1], expr.spellings)),
            Node::Convert(to) => {
                let opcode = match (operands[0].ty.pointer().space, *to) {
                    (from, Space::Generic) => format!("cvta{}.u64", state_space(from)),
                    (_, to) => format!("cvta.to{}.u64", state_space(to)),
                };
                let pointer = self.scalar(&operands[0]);
                one(self.code.compute(Class::B64, opcode, &[pointer]))
            }
            Node::InSpace(space) => {
                let opcode = format!("isspacep{}", state_space(*space));
                let pointer = self.scalar(&operands[0]);
                one(self.code.compute(Class::Pred, opcode, &[pointer]))
            }
            Node::Fetch(op) => {
                let access = expr.update().expect("an atomic");
                one(self.atomic(*op, &access, &operands[2], true))
            }
            Node::Warp(..) => {
                let operands = operands.iter().map(|x| self.scalar(x)).collect();
                let (thread, code) = (self.builtin(Builtin::Thread), &mut self.code);
                one(collective(code, expr, operands, thread, &warp::instruction))
            }
        }
    }

    pub fn expressions(&mut self, exprs: &[Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    /// The value of a scalar or a pointer.
    pub fn scalar(&mut self, expr: &Expr) -> Operand {
        let value = self.expression(expr);
        self.code.lanes(&value)[0]
    }

    fn builtin(&mut self, builtin: Builtin) -> Operand {
        let special = match builtin {
            Builtin::Thread => "%tid.x",
            Builtin::Block => "%ctaid.x",
            Builtin::Threads => "%ntid.x",
            Builtin::Blocks => "%nctaid.x",
            Builtin::Gid => {
                let terms = [Builtin::Block, Builtin::Threads, Builtin::Thread];
                let terms = terms.map(|term| self.builtin(term));
                return self.code.wrapping("mad.lo", Scalar::U32, &terms);
            }
        };
        self.code.symbol(Class::B32, special.into())
    }

    fn when(&mut self, expr: &Expr, form: Form) -> Value {
        let ty = held_as(expr.ty);
        let (class, count) = form.registers(ty);
        let result: Vec<Register> = (0..count).map(|_| self.code.temporary(class)).collect();
        let condition = self.scalar(&expr.operands[0]);
        let side = |emitter: &mut Self, choice: &Expr| {
            let value = emitter.expression(choice);
            emitter.assign_parts(&result, form, &value);
        };
        let outer = self.code.guard;
        if outer.is_some() || expr.spellings.contains(Spelling::Predicated) {
            let guards = self.code.split(condition);
            for (guard, choice) in guards.into_iter().zip(&expr.operands[1..]) {
                self.code.guard = Some(guard);
                side(self, choice);
            }
            self.code.guard = outer;
        } else {
            let (otherwise, end) = (self.code.label(), self.code.label());
            self.code.jump_if(condition, false, otherwise);
            side(self, &expr.operands[1]);
            self.code.jump(end);
            self.code.place(otherwise);
            side(self, &expr.operands[2]);
            self.code.place(end);
        }
        let parts = result.into_iter().map(Operand::from).collect();
        Value { ty, form, parts }
    }
}
