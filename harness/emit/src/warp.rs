//! Writes warp operations from those that a target has an instruction for.
//!
//! A target needs only `warp_shuffle` and `warp_ballot`, which are also all that `@expanded` uses.

use warpsmith_reference::{Collective, Constant, Data, Expr, Node, Op, Scalar, Spelling};

use crate::expand::{Lanewise, expand};

/// The first architecture that reduces in one instruction.
pub(crate) const REDUX: u32 = 80;

/// One warp operation, for a target to write.
#[derive(Clone)]
pub(crate) struct Exchange<V> {
    pub op: Collective,
    pub width: u8,
    /// Of the first operand.
    pub scalar: Scalar,
    /// A shuffle's second is below the width.
    pub operands: Vec<V>,
    /// The thread's number in its block or its subgroup.
    pub thread: V,
}

/// `None` where the target has no instruction. A ballot gives the word that has this thread's bit.
pub(crate) type Instruction<'a, L> =
    &'a dyn Fn(&mut L, &Exchange<<L as Lanewise>::Value>) -> Option<<L as Lanewise>::Value>;

/// `operands` are the values of those of `expr`, which is a warp operation.
pub(crate) fn collective<L: Lanewise>(
    emitter: &mut L,
    expr: &Expr,
    mut operands: Vec<L::Value>,
    thread: L::Value,
    instruction: Instruction<L>,
) -> L::Value {
    let Node::Warp(op, width) = expr.node else {
        unreachable!("`{expr}` is no warp operation")
    };
    if let Some(distance) = expr.operands.get(1) {
        operands[1] = match distance.as_constant() {
            Some(constant) => number(emitter, constant.lanes[0] as u32 % u32::from(width)),
            None => with(emitter, Op::And, &operands[1], (width - 1).into()),
        };
    }
    let exchange = Exchange {
        op,
        width,
        scalar: expr.operands[0].ty.data().scalar,
        operands,
        thread,
    };
    let is_expanded = expr.spellings.contains(Spelling::Expanded);
    exchange.write(emitter, is_expanded, instruction)
}

fn number<L: Lanewise>(emitter: &mut L, value: u32) -> L::Value {
    emitter.constant(&Constant::splat(Data::U32, value.into()))
}

fn words<L: Lanewise>(emitter: &mut L, op: Op, a: &L::Value, b: &L::Value) -> L::Value {
    emitter.basic(op, Data::U32, &[a.clone(), b.clone()])
}

fn with<L: Lanewise>(emitter: &mut L, op: Op, a: &L::Value, b: u32) -> L::Value {
    let b = number(emitter, b);
    words(emitter, op, a, &b)
}

impl<V: Clone> Exchange<V> {
    /// The mask by which CUDA and PTX name the group's threads.
    pub fn members<L: Lanewise<Value = V>>(&self, emitter: &mut L) -> V {
        let ones = number(emitter, self.ones());
        if self.width == 32 {
            return ones;
        }
        let first = self.first_bit(emitter);
        words(emitter, Op::Shl, &ones, &first)
    }

    /// The mode of PTX's `shfl`, and its operand that gives the width.
    pub fn shuffle_mode(&self) -> Option<(&'static str, u32)> {
        let segments = (32 - u32::from(self.width)) << 8;
        Some(match self.op {
            Collective::Shuffle => ("idx", segments | 31),
            Collective::ShuffleXor => ("bfly", segments | 31),
            Collective::ShuffleUp => ("up", segments),
            Collective::ShuffleDown => ("down", segments | 31),
            _ => return None,
        })
    }

    /// How the name of NVVM's intrinsic ends, if this is a reduction.
    pub fn redux_mode(&self) -> Option<String> {
        let op = self.op.reduction()?;
        let is_unsigned_order = matches!(op, Op::Min | Op::Max) && !self.scalar.is_signed();
        let sign = if is_unsigned_order { "u" } else { "" };
        Some(format!("{sign}{op}"))
    }

    /// The number in the whole subgroup of the thread that `warp_shuffle` reads.
    pub fn source<L: Lanewise<Value = V>>(&self, emitter: &mut L) -> V {
        let first = with(emitter, Op::And, &self.thread, !u32::from(self.width - 1));
        words(emitter, Op::Or, &first, &self.operands[1])
    }

    fn ones(&self) -> u32 {
        u32::MAX >> (32 - self.width)
    }

    fn first_bit<L: Lanewise<Value = V>>(&self, emitter: &mut L) -> V {
        with(emitter, Op::And, &self.thread, (32 - self.width).into())
    }

    fn write<L: Lanewise<Value = V>>(
        &self,
        emitter: &mut L,
        is_expanded: bool,
        instruction: Instruction<L>,
    ) -> V {
        let is_basic = matches!(self.op, Collective::Shuffle | Collective::Ballot);
        let own = (is_basic || !is_expanded).then(|| instruction(emitter, self));
        match own.flatten() {
            Some(word) if self.op == Collective::Ballot && self.width < 32 => {
                let first = self.first_bit(emitter);
                let shifted = words(emitter, Op::Shr, &word, &first);
                with(emitter, Op::And, &shifted, self.ones())
            }
            Some(value) => value,
            None => self.formula(emitter, instruction),
        }
    }

    fn formula<L: Lanewise<Value = V>>(&self, emitter: &mut L, instruction: Instruction<L>) -> V {
        use Collective::*;
        let other = |emitter: &mut L, op, operands: &[&V]| {
            let exchange = Self {
                op,
                operands: operands.iter().copied().cloned().collect(),
                ..self.clone()
            };
            exchange.write(emitter, false, instruction)
        };
        let value = &self.operands[0];
        match self.op {
            Shuffle | Ballot => unreachable!("every target has `{}`", self.op),
            ShuffleXor | ShuffleUp | ShuffleDown => {
                let own = with(emitter, Op::And, &self.thread, (self.width - 1).into());
                let step = match self.op {
                    ShuffleXor => Op::Xor,
                    ShuffleUp => Op::Sub,
                    _ => Op::Add,
                };
                let source = words(emitter, step, &own, &self.operands[1]);
                let exists = with(emitter, Op::Lt, &source, self.width.into());
                let source = emitter.select(Data::U32, [exists, source, own]);
                other(emitter, Shuffle, &[value, &source])
            }
            Any | All => {
                let ballot = other(emitter, Ballot, &[value]);
                match self.op {
                    Any => with(emitter, Op::Ne, &ballot, 0),
                    _ => with(emitter, Op::Eq, &ballot, self.ones()),
                }
            }
            Add | And | Or | Xor | Min | Max => {
                let op = self.op.reduction().expect("a reduction");
                (0..self.width.ilog2()).fold(value.clone(), |so_far, level| {
                    let distance = number(emitter, 1 << level);
                    let partner = other(emitter, ShuffleXor, &[&so_far, &distance]);
                    expand(emitter, op, self.scalar.into(), &[so_far, partner])
                })
            }
        }
    }
}
