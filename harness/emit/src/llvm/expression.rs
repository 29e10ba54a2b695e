//! Expressions.

use warpsmith_reference::{Builtin, Constant, Data, Expr, Node, Op, Scalar, Space, Spelling};

use super::function::Emitter;
use super::value::{Ty, Value};
use super::warp;
use crate::expand::Lanewise;
use crate::warp::collective;

impl Emitter<'_> {
    pub fn expression(&mut self, expr: &Expr) -> Value {
        let (ty, operands) = (Ty::from(expr.ty), &expr.operands);
        // These nodes decide for themselves which operands to evaluate, and how.
        let eager = match expr.node {
            Node::When | Node::Load(..) | Node::Offset | Node::Fetch(_) => &[],
            _ => &operands[..],
        };
        let mut args: Vec<Value> = eager.iter().map(|e| self.expression(e)).collect();
        let code = &mut self.code;
        match &expr.node {
            Node::Constant(constant) => Value::constant(constant),
            Node::Variable(name, _) => self.read(*name),
            Node::Builtin(builtin) => self.builtin(*builtin),
            Node::Address(name, _) => self.address(*name),
            Node::Lanewise(op) => code.operation(*op, operands[0].ty.data(), &args, expr.spellings),
            Node::Cast(to) => code.cast(operands[0].ty.data(), *to, args.remove(0)),
            Node::Bitcast(_) => code.bitcast(args.remove(0), ty),
            Node::Select => code.choose(&args[0], &args[1], &args[2]),
            Node::When => self.when(expr),
            Node::Vector => code.assemble(ty, |_, at| args[usize::from(at)].clone()),
            Node::Broadcast(lanes) => code.broadcast(&args[0], *lanes),
            Node::Ramp(lanes) => {
                let [base, stride] = [0, 1].map(|at| code.broadcast(&args[at], *lanes));
                let numbers = Value::constant(&Constant {
                    scalar: expr.ty.data().scalar,
                    lanes: (0..u64::from(*lanes)).collect(),
                });
                let offsets = code.binary("mul", &stride, &numbers);
                code.binary("add", &base, &offsets)
            }
            Node::Extract => code.compute(ty, format!("extractelement {}, {}", args[0], args[1])),
            Node::Insert => {
                let (vector, index, lane) = (&args[0], &args[1], &args[2]);
                code.compute(ty, format!("insertelement {vector}, {lane}, {index}"))
            }
            Node::Shuffle(picks) => {
                let mask = Value::constant(&Constant {
                    scalar: Scalar::U32,
                    lanes: picks.iter().map(|&pick| pick.into()).collect(),
                });
                let (a, b) = (&args[0], &args[1]);
                code.compute(ty, format!("shufflevector {a}, {b}, {mask}"))
            }
            Node::Load(..) => self.load(&expr.access().expect("a load")),
            Node::Offset => self.element(&operands[0], &operands[1]),
            Node::Convert(space) => {
                let pointer = code.convert("addrspacecast", args.remove(0), ty);
                if *space == Space::Generic || !expr.spellings.contains(Spelling::Expanded) {
                    return pointer;
                }
                // As CUDA's `__cvta_generic_to_*` functions do.
                let number = code.convert("ptrtoint", pointer, ty.of(64));
                code.convert("inttoptr", number, ty)
            }
            Node::InSpace(space) => {
                let name = match space {
                    Space::Constant => "llvm.nvvm.isspacep.const".to_owned(),
                    _ => format!("llvm.nvvm.isspacep.{space}"),
                };
                code.intrinsic(ty, &name, &args)
            }
            Node::Fetch(op) => self.atomic(*op, &expr.update().expect("an atomic"), &operands[2]),
            Node::Warp(..) => {
                let (thread, sm) = (self.builtin(Builtin::Thread), self.sm);
                collective(&mut self.code, expr, args, thread, &|code, exchange| {
                    warp::instruction(code, exchange, sm)
                })
            }
        }
    }

    fn builtin(&mut self, builtin: Builtin) -> Value {
        let register = match builtin {
            Builtin::Thread => "tid.x",
            Builtin::Block => "ctaid.x",
            Builtin::Threads => "ntid.x",
            Builtin::Blocks => "nctaid.x",
            Builtin::Gid => {
                let parts = [Builtin::Block, Builtin::Threads, Builtin::Thread];
                let [block, threads, thread] = parts.map(|part| self.builtin(part));
                let product = format!("mul nuw nsw {block}, {}", threads.text);
                let first = self.code.hoist(Data::U32, "%first.x".into(), product);
                let sum = format!("add nuw nsw {first}, {}", thread.text);
                return self.code.hoist(Data::U32, "%gid.x".into(), sum);
            }
        };
        let name = format!("llvm.nvvm.read.ptx.sreg.{register}");
        let call = self.code.call_of("i32", &name, &[]);
        self.code.hoist(Data::U32, format!("%{register}"), call)
    }

    fn when(&mut self, expr: &Expr) -> Value {
        let condition = self.expression(&expr.operands[0]);
        let arms = [&expr.operands[1], &expr.operands[2]];
        if is_flat(expr) {
            let [a, b] = arms.map(|arm| self.expression(arm));
            return self.code.choose(&condition, &a, &b);
        }

        // An arm that takes no instruction needs no block, but the phi needs two edges.
        let is_direct = matches!(arms[1].node, Node::Constant(_));
        let [then, otherwise, end] = ["then", "else", "end"].map(|stem| self.code.name(stem));
        let head = self.code.label();
        self.branch(&condition, &then, if is_direct { &end } else { &otherwise });
        let mut arm = |label: &str, arm: &Expr| {
            self.code.open(label);
            let value = self.expression(arm);
            self.code.line(format!("br label {end}"));
            (value, self.code.label())
        };
        let a = arm(&then, arms[0]);
        let b = match is_direct {
            true => (self.expression(arms[1]), head),
            false => arm(&otherwise, arms[1]),
        };
        self.code.open(&end);
        let result = Value::new(expr.ty, self.code.temporary());
        self.code.phi(&end, &result, &[(&a.0, &a.1), (&b.0, &b.1)]);
        result
    }
}

/// Whether a `when` becomes a `select`.
fn is_flat(when: &Expr) -> bool {
    when.spellings.contains(Spelling::Predicated) && when.operands[1..].iter().all(can_speculate)
}

/// Whether evaluating `expr` where the kernel does not gives poison at worst. A load, a division
/// and a branch on poison could be undefined behaviour.
pub(super) fn can_speculate(expr: &Expr) -> bool {
    let harmless = match expr.node {
        Node::Load(..) | Node::Fetch(_) | Node::Warp(..) => false,
        Node::Lanewise(op) => !matches!(op, Op::Div | Op::Rem | Op::FloorDiv | Op::FloorMod),
        Node::When => expr.spellings.contains(Spelling::Predicated),
        _ => true,
    };
    harmless && expr.operands.iter().all(can_speculate)
}
