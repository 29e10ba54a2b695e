//! Buffers, loads and stores.

use warpsmith_reference::{
    Access, Builtin, Data, Expr, Layout, Name, Node, Op, Region, Scalar, Stmt,
};

use super::lanes::recut;
use super::script::{BLOCK, Script, THREAD};
use super::term::Term;

#[derive(Clone)]
pub(super) struct Buffer {
    pub name: String,
    pub element: Data,
}

/// Evenly spaced elements of a buffer.
#[derive(Clone)]
pub(super) struct Span {
    buffer: Buffer,
    first: Term,
    stride: usize,
}

impl Buffer {
    pub fn at(&self, index: &Term) -> Term {
        Term::Closed(format!("{}[{index}]", self.name))
    }

    pub fn span(&self) -> Span {
        Span {
            buffer: self.clone(),
            first: Term::number(0),
            stride: 1,
        }
    }
}

impl Span {
    pub fn lane(&self, lane: &Term) -> Term {
        let offset = lane.scaled(self.stride, 0);
        self.buffer
            .at(&match (self.first.as_number(), offset.as_number()) {
                (Some(0), _) => offset,
                (_, Some(offset)) => self.first.scaled(1, offset as usize),
                _ => self.first.infix("+", &offset),
            })
    }

    /// As one value of `lanes` lanes.
    pub fn whole(&self, lanes: u8) -> Term {
        match lanes == self.buffer.element.lanes {
            true => self.buffer.at(&self.first),
            false => (self.buffer).at(&self.first.ramp(&Term::number(self.stride), lanes)),
        }
    }
}

fn region(access: &Access) -> Name {
    match access.pointer.node {
        Node::Address(name, _) => name,
        _ => unreachable!("the profile has no pointers"),
    }
}

fn accesses(stmt: &Stmt) -> impl Iterator<Item = Access<'_>> {
    let loads = stmt.subexpressions().into_iter().filter_map(Expr::access);
    loads.chain(stmt.access())
}

impl Script<'_> {
    /// A region keeps its vector elements if they are only ever accessed whole.
    pub fn shape(&self, of: &Region) -> (Data, usize) {
        let is_elementwise = |access: Access| {
            region(&access) != of.name
                || access.ty == of.element && matches!(access.layout, Layout::Contiguous { .. })
        };
        let mut all = self.case.statements().into_iter().flat_map(accesses);
        match self.is_whole(of.element) && all.all(is_elementwise) {
            true => (of.element, of.length as usize),
            false => (of.element.lane(), of.bytes() / of.element.scalar.bytes()),
        }
    }

    /// An index as `int32`, the type that TVM's simplifier knows most about.
    pub fn index(&mut self, index: &Expr) -> Term {
        let scalar = index.ty.data().scalar;
        match &index.node {
            Node::Constant(number) => Term::number(scalar.value(number.lanes[0]) as i32),
            Node::Builtin(builtin) if *builtin != Builtin::Blocks => self.builtin(*builtin),
            // These do not wrap, and no operand that matters is larger than the index.
            Node::Lanewise(op @ (Op::Add | Op::Mul)) if scalar == Scalar::U32 => {
                let [a, b] = [0, 1].map(|at| self.index(&index.operands[at]));
                let operator = if *op == Op::Add { "+" } else { "*" };
                match a.as_number().and(b.as_number()) {
                    Some(_) => Term::call("int32", [&a]).infix(operator, &b),
                    None => a.infix(operator, &b),
                }
            }
            _ if scalar == Scalar::I32 => self.value(index),
            _ => self.value(index).cast(Scalar::I32),
        }
    }

    /// As an index.
    pub fn builtin(&self, builtin: Builtin) -> Term {
        let [block, thread] = [BLOCK, THREAD].map(|name| Term::Atom(name.to_owned()));
        match builtin {
            Builtin::Thread => thread,
            Builtin::Block => block,
            Builtin::Threads => Term::number(self.case.threads),
            Builtin::Blocks => Term::number(self.case.blocks),
            Builtin::Gid if self.case.blocks == 1 => thread,
            Builtin::Gid => (block.scaled(self.case.threads as usize, 0)).infix("+", &thread),
        }
    }

    pub fn has_vector_elements(&self, access: &Access) -> bool {
        self.regions[&region(access)].element.is_vector()
    }

    /// `repeated` says that the span will be written more than once, or inside a loop.
    pub fn span(&mut self, access: &Access, repeated: bool) -> Span {
        let buffer = self.regions[&region(access)].clone();
        let mut index = self.index(access.index);
        if repeated && index.reads_memory() {
            index = self.named(index);
        }
        let (offset, stride) = match access.layout {
            Layout::Contiguous { .. } => (0, 1),
            Layout::Lane(lane) => (lane, 1),
            Layout::Strided(stride) => (0, stride),
        };
        let per_element = access.element().lanes / buffer.element.lanes;
        Span {
            first: index.scaled(per_element.into(), offset.into()),
            stride: stride.into(),
            buffer,
        }
    }

    /// The type of the region's own scalars that covers exactly the access, if TVM can
    /// reinterpret the one as the other.
    pub fn as_stored(&self, access: &Access) -> Option<Data> {
        let scalar = access.element().scalar;
        let ty = scalar.lanes((access.ty.bytes() / scalar.bytes()) as u8);
        let fits = ty.bytes() == access.ty.bytes() && ty.is_well_formed();
        (fits && self.is_whole(ty) && self.is_whole(access.ty)).then_some(ty)
    }

    /// `None` if the value must be put together from [`Script::loaded_lanes`].
    pub fn load(&mut self, access: &Access) -> Option<Term> {
        let stored = self.as_stored(access)?;
        let value = self.span(access, false).whole(stored.lanes);
        Some(match stored == access.ty {
            true => value,
            false => Term::typed("reinterpret", access.ty, &value),
        })
    }

    pub fn loaded_lanes(&mut self, access: &Access) -> Vec<Term> {
        let (span, scalar) = (self.span(access, true), access.element().scalar);
        let count = access.ty.bytes().div_ceil(scalar.bytes());
        let parts: Vec<_> = (0..count).map(|at| span.lane(&Term::number(at))).collect();
        let mut lanes = recut(&parts, scalar, access.ty.scalar);
        lanes.truncate(access.ty.lanes.into());
        lanes
    }

    pub fn store(&mut self, access: &Access, value: &Expr) {
        let scalar = access.element().scalar;
        if let Some(stored) = self.as_stored(access) {
            let mut value = self.value(value);
            if stored != access.ty {
                value = Term::typed("reinterpret", stored, &value);
            }
            let place = self.span(access, false).whole(stored.lanes);
            return self.line(format!("{place} = {value}"));
        }
        let span = self.span(access, true);
        if scalar != access.ty.scalar {
            let lanes = self.lanes(value);
            return self.put(&span, &recut(&lanes, access.ty.scalar, scalar));
        }
        // The turns of a loop over the lanes must not see each other's stores.
        let mut overlaps = false;
        value.walk(&mut |part| overlaps |= part == access.pointer);
        if overlaps {
            let copy = self.copy(value).span();
            return self.each_lane(value, &span, |lane| copy.lane(lane));
        }
        self.write(&span, value);
    }

    pub fn put(&mut self, span: &Span, lanes: &[Term]) {
        for (at, lane) in lanes.iter().enumerate() {
            self.line(format!("{} = {lane}", span.lane(&Term::number(at))));
        }
    }
}
