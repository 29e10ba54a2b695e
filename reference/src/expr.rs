//! Expressions. An operand has no side effects, so the order of evaluation never matters.

use strum::{Display, EnumString, VariantArray};

use crate::check::result_type;
use crate::{Collective, Data, Name, Op, Pointer, Scalar, Space, Spellings, Type};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    pub node: Node,
    pub operands: Vec<Expr>,
    /// Follows from the node and its operands.
    pub ty: Type,
    pub spellings: Spellings,
}

/// What an expression does. Each variant's comment names its operands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(Constant),
    /// A variable, loop counter or parameter.
    Variable(Name, Type),
    Builtin(Builtin),
    /// A pointer to the first element of a region.
    Address(Name, Pointer),
    Lanewise(Op),
    /// `(value)`: extends by the sign of the source, or truncates. To bool it tests for non-zero.
    Cast(Scalar),
    /// `(value)`: the same bytes, lane 0 lowest, as another integer type.
    Bitcast(Data),
    /// `(condition, a, b)`: evaluates both. A vector condition chooses lane by lane.
    Select,
    /// `(condition, a, b)`: evaluates only the chosen operand, so it can guard a load.
    When,
    /// `(lane, ...)`
    Vector,
    /// `(scalar)`
    Broadcast(u8),
    /// `(base, stride)`: lane `k` is `base + k * stride`, wrapping.
    Ramp(u8),
    /// `(vector, index)`
    Extract,
    /// `(vector, index, scalar)`
    Insert,
    /// `(a, b)`: picks from the lanes of `a` followed by those of `b`.
    Shuffle(Vec<u8>),
    /// `(pointer, index)`
    Load(Data, Layout),
    /// `(pointer, index)`: the pointer `index` elements on, which must be in the same region.
    Offset,
    /// `(pointer)`: from a specific space to the generic one, or back.
    Convert(Space),
    /// `(generic pointer)`: whether it points into the space.
    InSpace(Space),
    /// `(pointer, index, value)`: an atomic update that gives the old value.
    Fetch(Op),
    /// Within groups of so many threads.
    Warp(Collective, u8),
}

impl Node {
    /// Whether it has an effect, and so can only be the whole value of a `let`.
    pub fn stands_alone(&self) -> bool {
        matches!(self, Self::Fetch(_) | Self::Warp(..))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub scalar: Scalar,
    pub lanes: Vec<u64>,
}

impl Constant {
    pub fn splat(ty: Data, value: i128) -> Self {
        Self {
            scalar: ty.scalar,
            lanes: vec![ty.scalar.wrap(value); ty.lanes.into()],
        }
    }

    pub fn ty(&self) -> Data {
        let lanes = u8::try_from(self.lanes.len()).unwrap_or(u8::MAX);
        self.scalar.lanes(lanes)
    }

    /// The lanes as they lie in memory.
    pub fn to_bytes(&self) -> Vec<u8> {
        let bytes = |lane: &u64| lane.to_le_bytes().into_iter().take(self.scalar.bytes());
        self.lanes.iter().flat_map(bytes).collect()
    }

    pub fn from_bytes(scalar: Scalar, bytes: &[u8]) -> Self {
        let lanes = bytes.chunks(scalar.bytes()).map(lane_from_bytes).collect();
        Self { scalar, lanes }
    }
}

pub(crate) fn lane_from_bytes(bytes: &[u8]) -> u64 {
    let shift_in = |lane: u64, &byte: &u8| lane << 8 | u64::from(byte);
    bytes.iter().rev().fold(0, shift_in)
}

/// A `u32` that says where a thread is in the launch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Builtin {
    /// The thread's number within its block.
    Thread,
    Block,
    /// The number of threads in a block.
    Threads,
    Blocks,
    /// `block * threads + thread`
    Gid,
}

/// Which bytes an access touches, counted from the element that it addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// Consecutive bytes, whatever the element type. The address is a multiple of `align`.
    Contiguous { align: u8 },
    /// One lane of a vector element.
    Lane(u8),
    /// Lane `k` is the scalar element `k * stride` further on.
    Strided(u8),
}

impl Layout {
    /// The contiguous layout with the alignment that is true of every element.
    pub fn natural(ty: Data, element: Data) -> Self {
        let align = ty.align().min(element.align());
        Self::Contiguous { align }
    }
}

/// A load or a store, as both look to memory.
#[derive(Clone, Copy, Debug)]
pub struct Access<'a> {
    pub pointer: &'a Expr,
    /// Counts elements, and may be negative.
    pub index: &'a Expr,
    pub ty: Data,
    pub layout: Layout,
    pub spellings: Spellings,
}

impl Access<'_> {
    pub fn element(&self) -> Data {
        self.pointer.ty.pointer().element
    }

    /// The distance in bytes from the addressed element to a lane of the value.
    pub fn lane_offset(&self, lane: u8) -> usize {
        let slot = match self.layout {
            Layout::Contiguous { .. } => usize::from(lane),
            Layout::Lane(chosen) => usize::from(chosen),
            Layout::Strided(stride) => usize::from(lane) * usize::from(stride),
        };
        slot * self.ty.scalar.bytes()
    }
}

impl Expr {
    /// Fails with the cause if the operands do not fit the node.
    pub fn new(node: Node, operands: Vec<Expr>) -> Result<Self, String> {
        Ok(Self {
            ty: result_type(&node, &operands)?,
            node,
            operands,
            spellings: Spellings::empty(),
        })
    }

    /// [`Expr::new`] for code that builds well-typed expressions by construction.
    ///
    /// # Panics
    /// If the operands do not fit the node.
    pub fn of(node: Node, operands: impl Into<Vec<Expr>>) -> Self {
        Self::new(node, operands.into()).expect("the operands fit the node")
    }

    /// [`Expr::of`] for a lanewise operation.
    pub fn op(op: Op, operands: impl Into<Vec<Expr>>) -> Self {
        Self::of(Node::Lanewise(op), operands)
    }

    /// A constant with `value`, wrapped, in every lane.
    pub fn splat(ty: Data, value: i128) -> Self {
        Self::of(Node::Constant(Constant::splat(ty, value)), [])
    }

    pub fn variable(name: Name, ty: Type) -> Self {
        Self::of(Node::Variable(name, ty), [])
    }

    /// This value as `scalar`, with a cast only if one is needed.
    pub fn cast(self, scalar: Scalar) -> Self {
        if self.ty.data().scalar == scalar {
            self
        } else {
            Self::of(Node::Cast(scalar), [self])
        }
    }

    pub fn spelled(self, spellings: Spellings) -> Self {
        Self { spellings, ..self }
    }

    pub fn as_constant(&self) -> Option<&Constant> {
        match &self.node {
            Node::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// The access, if this is a load.
    pub fn access(&self) -> Option<Access<'_>> {
        match (&self.node, self.operands.as_slice()) {
            (&Node::Load(ty, layout), [pointer, index]) => Some(Access {
                pointer,
                index,
                ty,
                layout,
                spellings: self.spellings,
            }),
            _ => None,
        }
    }

    /// The access, if this is an atomic update.
    pub fn update(&self) -> Option<Access<'_>> {
        let (Node::Fetch(_), [pointer, index, value]) = (&self.node, &self.operands[..]) else {
            return None;
        };
        let ty = value.ty.data();
        Some(Access {
            pointer,
            index,
            ty,
            layout: Layout::natural(ty, ty),
            spellings: self.spellings,
        })
    }

    /// Visits this expression and then all within it, left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        for operand in &self.operands {
            operand.walk(visit);
        }
    }

    /// The order is that of [`Expr::walk`]; operands are visited as `visit` leaves them.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        visit(self);
        for operand in &mut self.operands {
            operand.walk_mut(visit);
        }
    }

    /// Counts `skip` down along [`Expr::walk`], and returns the expression where it reaches zero.
    pub(crate) fn nth_mut(&mut self, skip: &mut usize) -> Option<&mut Expr> {
        if *skip == 0 {
            return Some(self);
        }
        *skip -= 1;
        let mut operands = self.operands.iter_mut();
        operands.find_map(|operand| operand.nth_mut(skip))
    }
}
