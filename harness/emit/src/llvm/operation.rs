//! Lanewise operations and casts.

use warpsmith_reference::{Constant, Data, Op, Scalar, Spelling, Spellings};

use super::code::Code;
use super::value::{Ty, Value};
use crate::expand::{Lanewise, expand};

/// The bits of a selector that `permute` reads. `prmt` gives the others a meaning of their own.
const BYTE_SELECTORS: u32 = 0x7777;

impl Code<'_> {
    /// `ty` is the type of the operands.
    pub fn operation(&mut self, op: Op, ty: Data, args: &[Value], spellings: Spellings) -> Value {
        use Op::*;
        let (whole, words) = (Ty::from(ty), Ty::from(ty).packed());
        if spellings.contains(Spelling::Expanded) {
            expand(self, op, ty, args)
        } else if spellings.contains(Spelling::Packed) && matches!(op, And | Or | Xor | Not) {
            let pack = |arg: &Value| self.bitcast(arg.clone(), words);
            let args: Vec<Value> = args.iter().map(pack).collect();
            let result = self.native(op, ty, &args);
            self.bitcast(result, whole)
        } else if op == MulHigh && spellings.contains(Spelling::Fused) && ty.scalar.bits() >= 32 {
            let sign = if ty.scalar.is_signed() { "" } else { "u" };
            let width = if ty.scalar.bits() == 32 { "i" } else { "ll" };
            self.by_lane(&format!("llvm.nvvm.mulhi.{sign}{width}"), args)
        } else {
            self.native(op, ty, args)
        }
    }

    fn native(&mut self, op: Op, ty: Data, args: &[Value]) -> Value {
        use Op::*;
        let signed = ty.scalar.is_signed();
        let by_sign = |if_signed, if_unsigned| if signed { if_signed } else { if_unsigned };
        let (a, b) = (&args[0], args.last().expect("an operand"));
        // The flag says whether the least value, or zero, gives poison.
        let total = || [a.clone(), Value::new(Data::BOOL, "false")];
        match op {
            Add => self.binary("add", a, b),
            Sub => self.binary("sub", a, b),
            Mul => self.binary("mul", a, b),
            AddExact => self.binary(by_sign("add nsw", "add nuw"), a, b),
            SubExact => self.binary(by_sign("sub nsw", "sub nuw"), a, b),
            MulExact => self.binary(by_sign("mul nsw", "mul nuw"), a, b),
            Div => self.binary(by_sign("sdiv", "udiv"), a, b),
            Rem => self.binary(by_sign("srem", "urem"), a, b),
            FloorMod if !signed => self.binary("urem", a, b),
            FloorDiv | FloorMod | Dot4 | Dot2 => expand(self, op, ty, args),
            Neg => self.binary("sub", &Value::constant(&Constant::splat(ty, 0)), a),
            Abs if !signed => a.clone(),
            Abs => self.overloaded("abs", &total()),
            And => self.binary("and", a, b),
            Or => self.binary("or", a, b),
            Xor => self.binary("xor", a, b),
            Not if ty.scalar == Scalar::Bool => self.binary("xor", a, &Value::splat(a.ty, true)),
            Not => self.binary("xor", a, &Value::splat(a.ty, -1)),
            Shl => self.binary("shl", a, b),
            Shr => self.binary(by_sign("ashr", "lshr"), a, b),
            FunnelLeft => self.overloaded("fshl", args),
            FunnelRight => self.overloaded("fshr", args),
            Min => self.overloaded(by_sign("smin", "umin"), args),
            Max => self.overloaded(by_sign("smax", "umax"), args),
            MulHigh => {
                let (bits, extend) = (ty.scalar.bits(), by_sign("sext", "zext"));
                let wide = a.ty.of(2 * bits);
                let [a, b] = [a, b].map(|factor| self.convert(extend, factor.clone(), wide));
                let product = self.binary(by_sign("mul nsw", "mul nuw"), &a, &b);
                let high = self.binary("lshr", &product, &Value::splat(wide, bits));
                self.convert("trunc", high, ty.into())
            }
            AddSat => self.overloaded(by_sign("sadd.sat", "uadd.sat"), args),
            SubSat => self.overloaded(by_sign("ssub.sat", "usub.sat"), args),
            Popcount => self.overloaded("ctpop", args),
            Clz => self.overloaded("ctlz", &total()),
            Ctz => self.overloaded("cttz", &total()),
            Reverse => self.overloaded("bitreverse", args),
            Permute => {
                let selector = self.binary("and", &args[2], &Value::splat(a.ty, BYTE_SELECTORS));
                self.by_lane("llvm.nvvm.prmt", &[a.clone(), args[1].clone(), selector])
            }
            Eq => self.compare("eq", a, b),
            Ne => self.compare("ne", a, b),
            Lt => self.compare(by_sign("slt", "ult"), a, b),
            Le => self.compare(by_sign("sle", "ule"), a, b),
            Gt => self.compare(by_sign("sgt", "ugt"), a, b),
            Ge => self.compare(by_sign("sge", "uge"), a, b),
        }
    }

    /// Calls an intrinsic that has its first operand's type, in its result and in its name.
    fn overloaded(&mut self, name: &str, args: &[Value]) -> Value {
        let ty = args[0].ty;
        let name = match ty.lanes() {
            1 => format!("llvm.{name}.{ty}"),
            lanes => format!("llvm.{name}.v{lanes}{}", ty.times(1)),
        };
        self.intrinsic(ty, &name, args)
    }

    /// Calls an intrinsic of scalars on each lane.
    fn by_lane(&mut self, name: &str, args: &[Value]) -> Value {
        let ty = args[0].ty;
        self.assemble(ty, |code, at| {
            let lanes: Vec<Value> = args.iter().map(|arg| code.lane(arg, at)).collect();
            code.intrinsic(ty.times(1), name, &lanes)
        })
    }
}

impl Lanewise for Code<'_> {
    type Value = Value;

    fn constant(&mut self, constant: &Constant) -> Value {
        Value::constant(constant)
    }

    fn basic(&mut self, op: Op, ty: Data, operands: &[Value]) -> Value {
        self.native(op, ty, operands)
    }

    fn cast(&mut self, from: Data, to: Scalar, value: Value) -> Value {
        if to == Scalar::Bool && from.scalar != Scalar::Bool {
            return self.compare("ne", &value, &Value::constant(&Constant::splat(from, 0)));
        }
        let opcode = match from.scalar.is_signed() {
            _ if to.bits() < from.scalar.bits() => "trunc",
            true => "sext",
            false => "zext",
        };
        self.convert(opcode, value, from.of(to).into())
    }

    fn select(&mut self, _: Data, [condition, a, b]: [Value; 3]) -> Value {
        self.choose(&condition, &a, &b)
    }
}
