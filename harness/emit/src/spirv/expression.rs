//! Expressions.

use rspirv::dr::Operand;
use rspirv::spirv::Op as Opcode;
use warpsmith_reference::{Constant, Data, Expr, Node, Op, Spelling};

use super::function::Emitter;
use super::module::{Value, ids};
use super::warp;
use crate::expand::expand;
use crate::warp::collective;

impl Emitter<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> Value {
        let operands = expr.operands.as_slice();
        match &expr.node {
            Node::Constant(constant) => self.module.constant(constant),
            Node::Variable(name, _) => self.read(*name),
            Node::Builtin(builtin) => self.interface.builtin(&mut self.module, *builtin),
            Node::Address(..) => self.offset(expr, &Expr::splat(Data::U32, 0)),
            Node::Lanewise(op) => self.operation(*op, expr),
            Node::Cast(to) => {
                let value = self.expression(&operands[0]);
                self.module.convert(value, *to)
            }
            Node::Bitcast(to) => {
                let value = self.expression(&operands[0]);
                self.module.reinterpret(value, *to)
            }
            // Since SPIR-V 1.4 one bool may choose between vectors.
            Node::Select => self.instruction(Opcode::Select, expr),
            Node::When => self.when(expr),
            Node::Vector => self.instruction(Opcode::CompositeConstruct, expr),
            Node::Broadcast(lanes) => self.broadcast(&operands[0], *lanes),
            Node::Ramp(lanes) => self.ramp(&operands[0], &operands[1], *lanes),
            Node::Extract => match constant_lane(expr) {
                Some(lane) => {
                    let vector = self.expression(&operands[0]);
                    self.module.member(expr.ty.data(), vector.id, lane)
                }
                None => self.instruction(Opcode::VectorExtractDynamic, expr),
            },
            Node::Insert => self.insert(expr),
            Node::Shuffle(picks) => {
                let mut all = ids(&self.expressions(operands));
                all.extend(picks.iter().map(|&pick| Operand::LiteralBit32(pick.into())));
                self.module.value(Opcode::VectorShuffle, expr.ty, all)
            }
            Node::Load(..) => self.load(&expr.access().expect("a load")),
            Node::Offset => self.offset(&operands[0], &operands[1]),
            Node::Fetch(op) => self.atomic(*op, &expr.update().expect("an atomic"), &operands[2]),
            Node::Warp(..) => {
                let (operands, module) = (self.expressions(operands), &mut self.module);
                let thread = self.interface.subgroup_thread(module);
                collective(module, expr, operands, thread, &warp::instruction)
            }
            Node::Convert(_) | Node::InSpace(_) => {
                unreachable!("the profile has no generic pointers")
            }
        }
    }

    pub(super) fn expressions(&mut self, exprs: &[Expr]) -> Vec<Value> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    /// An instruction that takes the expression's operands as they stand.
    fn instruction(&mut self, opcode: Opcode, expr: &Expr) -> Value {
        let operands = self.expressions(&expr.operands);
        self.module.apply(opcode, expr.ty, &operands)
    }

    fn operation(&mut self, op: Op, expr: &Expr) -> Value {
        if expr.spellings.contains(Spelling::Fused)
            && let Some(value) = self.fused(expr)
        {
            return value;
        }
        let operands = self.expressions(&expr.operands);
        match expr.spellings.contains(Spelling::Expanded) {
            true => expand(&mut self.module, op, operands[0].data(), &operands),
            false => self.module.lanewise(op, &operands),
        }
    }

    fn broadcast(&mut self, scalar: &Expr, lanes: u8) -> Value {
        let lane = self.expression(scalar);
        self.module.gather(&vec![lane; lanes.into()])
    }

    fn ramp(&mut self, base: &Expr, stride: &Expr, lanes: u8) -> Value {
        let (base, stride) = (self.broadcast(base, lanes), self.broadcast(stride, lanes));
        let numbers = self.module.constant(&Constant {
            scalar: base.data().scalar,
            lanes: (0..lanes.into()).collect(),
        });
        let distances = self.module.lanewise(Op::Mul, &[numbers, stride]);
        self.module.lanewise(Op::Add, &[base, distances])
    }

    fn insert(&mut self, expr: &Expr) -> Value {
        let vector = self.expression(&expr.operands[0]);
        let scalar = self.expression(&expr.operands[2]);
        if let Some(lane) = constant_lane(expr) {
            let lane = Operand::LiteralBit32(lane);
            let operands = vec![scalar.operand(), vector.operand(), lane];
            return self
                .module
                .value(Opcode::CompositeInsert, expr.ty, operands);
        }
        let operands = [vector, scalar, self.expression(&expr.operands[1])];
        self.module
            .apply(Opcode::VectorInsertDynamic, expr.ty, &operands)
    }
}

/// The lane of an `extract` or `insert`, if it is a constant.
fn constant_lane(expr: &Expr) -> Option<u32> {
    let index = expr.operands[1].as_constant()?;
    Some(index.lanes[0] as u32)
}
