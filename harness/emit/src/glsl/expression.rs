//! Expressions, and the spellings that choose between their forms.

use warpsmith_reference::{Builtin, Constant, Data, Expr, Node, Op, Scalar, Spelling};

use super::lanes::within;
use super::operation::{comparison, mix, operator};
use super::value::{Value, type_name};
use super::writer::{Writer, pair_name};
use crate::spirv::fused;

impl Writer<'_> {
    /// Writes the statements that must come before the expression, if it needs any.
    pub(super) fn expression(&mut self, expr: &Expr) -> Value {
        let (operands, ty) = (expr.operands.as_slice(), expr.ty.data());
        match &expr.node {
            Node::Constant(constant) => Value::constant(constant),
            Node::Variable(name, _) => self.variables[name].clone(),
            Node::Builtin(builtin) => read_builtin(*builtin),
            Node::Lanewise(op) => self.operation(*op, expr),
            Node::Cast(to) => self.expression(&operands[0]).cast(*to),
            Node::Bitcast(to) => {
                let value = self.expression(&operands[0]);
                self.reinterpret(&[value], *to)
            }
            Node::Select => match [0, 1, 2].map(|at| self.expression(&operands[at])) {
                [condition, a, b] if condition.ty.lanes < ty.lanes => condition.choose(&a, &b),
                all => mix(all),
            },
            Node::When => self.when(operands),
            Node::Vector | Node::Broadcast(_) => Value::construct(ty, &self.expressions(operands)),
            Node::Ramp(lanes) => {
                let [base, stride] = [0, 1].map(|at| self.expression(&operands[at]));
                let numbers = Value::constant(&Constant {
                    scalar: ty.scalar,
                    lanes: (0..u64::from(*lanes)).collect(),
                });
                numbers.infix("*", &stride).infix("+", &base)
            }
            Node::Extract => {
                let vector = self.expression(&operands[0]);
                self.lane(&vector, &operands[1])
            }
            Node::Insert => self.insert(operands),
            Node::Shuffle(picks) => {
                let sources = [0, 1].map(|at| self.expression(&operands[at]));
                self.shuffle(sources, picks)
            }
            Node::Load(..) => self.load(&expr.access().expect("a load")),
            Node::Fetch(op) => self.atomic(*op, &expr.update().expect("an atomic"), &operands[2]),
            Node::Warp(..) => self.warp(expr),
            Node::Address(..) | Node::Offset | Node::Convert(_) | Node::InSpace(_) => {
                unreachable!("the profile has no pointers")
            }
        }
    }

    pub(super) fn expressions(&mut self, exprs: &[Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    fn operation(&mut self, op: Op, expr: &Expr) -> Value {
        let spelled = |spelling| expr.spellings.contains(spelling);
        if spelled(Spelling::Fused)
            && let Some(value) = self.fused(op, expr)
        {
            return value;
        }
        if spelled(Spelling::Expanded) {
            let operands = self.expressions(&expr.operands);
            return self.expanded(op, &operands);
        }
        let mut operands = vec![self.expression(&expr.operands[0])];
        let ty = operands[0].ty;
        let takes_scalar = operator(op, ty.scalar).is_some() || matches!(op, Op::Min | Op::Max);
        for operand in &expr.operands[1..] {
            operands.push(match takes_scalar {
                true => self.unbroadcast(operand),
                false => self.expression(operand),
            });
        }
        let compares_wholes = matches!(op, Op::Eq | Op::Ne) && !ty.is_vector();
        if compares_wholes && (spelled(Spelling::Packed) || spelled(Spelling::Fused)) {
            return self.compare_aggregates(op, operands, spelled(Spelling::Packed));
        }
        self.lanewise(op, &operands)
    }

    /// The scalar that stands for a vector whose lanes are all alike, or else the vector.
    fn unbroadcast(&mut self, expr: &Expr) -> Value {
        match &expr.node {
            Node::Broadcast(_) => self.expression(&expr.operands[0]),
            Node::Constant(Constant { scalar, lanes }) if lanes.iter().all(|&l| l == lanes[0]) => {
                Value::splat((*scalar).into(), lanes[0])
            }
            _ => self.expression(expr),
        }
    }

    /// `(a, b)` equals `(b, a)` just when `a` equals `b`, as a structure or as an array.
    fn compare_aggregates(&mut self, op: Op, operands: Vec<Value>, as_structure: bool) -> Value {
        let mut members: Vec<_> = operands.into_iter().map(|one| self.bind(one)).collect();
        let ty = members[0].ty;
        self.needs.pairs.extend(as_structure.then_some(ty));
        let constructor = match as_structure {
            true => pair_name(ty),
            false => format!("{}[2]", type_name(ty)),
        };
        let forward = Value::call(&constructor, ty, &members);
        members.reverse();
        comparison(op, &forward, &Value::call(&constructor, ty, &members))
    }

    /// Writes nothing if no built-in function fits the expression.
    fn fused(&mut self, op: Op, expr: &Expr) -> Option<Value> {
        let ty = expr.ty.data();
        if op == Op::Abs && ty.scalar.is_signed() {
            let value = self.expression(&expr.operands[0]);
            let value = [self.bind(value)];
            return Some(value[0].infix("*", &Value::call("sign", ty, &value)));
        }
        if let Some(field) = fused::field(expr) {
            // The function extends by the sign of its type.
            let scalar = Scalar::integer(32, field.sign_extended);
            let operands = [
                self.expression(field.base).cast(scalar),
                Value::splat(Scalar::I32.into(), field.offset),
                Value::splat(Scalar::I32.into(), field.count),
            ];
            return Some(Value::call("bitfieldExtract", ty.of(scalar), &operands).cast(ty.scalar));
        }
        let (base, least, greatest) = fused::clamp(expr)?;
        let base = self.expression(base);
        Some(match [least, greatest] {
            [-1, 1] => Value::call("sign", ty, &[base]),
            bounds => {
                let [least, greatest] = bounds.map(|bound| Value::splat(ty.lane(), bound));
                Value::call("clamp", ty, &[base, least, greatest])
            }
        })
    }

    fn when(&mut self, operands: &[Expr]) -> Value {
        let condition = self.expression(&operands[0]);
        let arms = [1, 2].map(|at| self.aside(|writer| writer.expression(&operands[at])));
        if arms.iter().all(|(lines, _)| lines.is_empty()) {
            return condition.choose(&arms[0].1, &arms[1].1);
        }
        let result = self.temporary(arms[0].1.ty, None);
        self.line(format!("if ({}) {{", condition.code));
        for ((lines, value), end) in arms.into_iter().zip(["} else {", "}"]) {
            self.lines(lines);
            self.assign(&result, &value);
            self.line(end);
        }
        result
    }

    fn lane(&mut self, vector: &Value, index: &Expr) -> Value {
        if let Some(constant) = index.as_constant() {
            return vector.swizzle(&[constant.lanes[0] as u8]);
        }
        let index = within(self.expression(index).word(), vector.ty.lanes.into());
        vector.index(&index, vector.ty.lane())
    }

    fn insert(&mut self, operands: &[Expr]) -> Value {
        let [vector, scalar] = [0, 2].map(|at| self.expression(&operands[at]));
        // Only a constructor keeps it a constant expression.
        if let Some(index) = operands[1].as_constant()
            && vector.is_constant
        {
            let mut lanes = self.scatter(vector);
            lanes[index.lanes[0] as usize] = scalar;
            return Value::construct(operands[0].ty.data(), &lanes);
        }
        let result = self.temporary(vector.ty, Some(&vector));
        let lane = self.lane(&result, &operands[1]);
        self.assign(&lane, &scalar);
        result
    }
}

fn read_builtin(builtin: Builtin) -> Value {
    let name = match builtin {
        Builtin::Thread => "LocalInvocationID",
        Builtin::Block => "WorkGroupID",
        Builtin::Threads => "WorkGroupSize",
        Builtin::Blocks => "NumWorkGroups",
        Builtin::Gid => "GlobalInvocationID",
    };
    let is_constant = builtin == Builtin::Threads;
    Value::named(format!("gl_{name}.x"), Data::U32, is_constant)
}
