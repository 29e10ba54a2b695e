//! Loads, stores, atomics and barriers.
//!
//! A logical pointer cannot change its type, so every access is made of **pieces**: whole elements
//! of the region, and single lanes of an element that it covers only in part. The stated alignment
//! therefore never matters.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, MemoryAccess, MemorySemantics, Op as Opcode, Scope, Word};
use warpsmith_reference::{
    Access, Constant, Data, Expr, Layout, Node, Op, Pointer, Scalar, Space, Spelling, Storage,
};

use super::function::Emitter;
use super::module::{Value, storage_class};

/// The element that a pointer and an index address, as an access chain.
struct Place {
    pointer: Pointer,
    opcode: Opcode,
    /// The operands before the index.
    base: Vec<Operand>,
    index: Value,
}

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    /// Counts from the addressed element.
    pub element: u32,
    pub lane: Option<u32>,
}

impl Piece {
    fn whole(element: u32) -> Self {
        let lane = None;
        Self { element, lane }
    }

    fn ty(self, element: Data) -> Data {
        match self.lane {
            Some(_) => element.lane(),
            None => element,
        }
    }
}

/// The pieces that hold the bytes of an access, lowest first.
pub(crate) fn pieces(access: &Access) -> Vec<Piece> {
    let lane_of = |element, lane| Piece {
        element,
        lane: Some(lane),
    };
    match access.layout {
        Layout::Lane(lane) => vec![lane_of(0, lane.into())],
        Layout::Strided(stride) => {
            let element = |lane| Piece::whole(lane * u32::from(stride));
            (0..access.ty.lanes.into()).map(element).collect()
        }
        Layout::Contiguous { .. } => {
            let Data { scalar, lanes } = access.element();
            let scalars = access.ty.bytes().div_ceil(scalar.bytes()) as u32;
            let (whole, rest) = (scalars / u32::from(lanes), scalars % u32::from(lanes));
            let last_lanes = (0..rest).map(|lane| lane_of(whole, lane));
            (0..whole).map(Piece::whole).chain(last_lanes).collect()
        }
    }
}

fn memory_operand(access: &Access) -> Option<Operand> {
    let is_volatile = access.spellings.contains(Spelling::Volatile);
    is_volatile.then_some(Operand::MemoryAccess(MemoryAccess::VOLATILE))
}

impl Emitter<'_> {
    pub(super) fn load(&mut self, access: &Access) -> Value {
        let place = self.place(access.pointer, access.index);
        let mut loaded = Vec::new();
        for piece in pieces(access) {
            let mut operands = vec![Operand::IdRef(self.chain(&place, piece))];
            operands.extend(memory_operand(access));
            let ty = piece.ty(access.element());
            loaded.push(self.module.value(Opcode::Load, ty, operands));
        }
        let module = &mut self.module;
        if let [only] = loaded[..]
            && only.data().bytes() == access.ty.bytes()
        {
            return module.reinterpret(only, access.ty);
        }
        let scalars: Vec<Value> = loaded.into_iter().flat_map(|v| module.scatter(v)).collect();
        let lanes = module.regroup(&scalars, access.ty.scalar);
        module.gather(&lanes[..access.ty.lanes.into()])
    }

    pub(super) fn store(&mut self, access: &Access, value: &Expr) {
        let place = self.place(access.pointer, access.index);
        let value = self.expression(value);
        let pieces = pieces(access);
        let parts = self.split(value, &pieces, access.element());
        for (piece, part) in pieces.into_iter().zip(parts) {
            let mut operands = vec![Operand::IdRef(self.chain(&place, piece)), part.operand()];
            operands.extend(memory_operand(access));
            self.module.effect(Opcode::Store, operands);
        }
    }

    /// What a store of `value` writes to each piece.
    fn split(&mut self, value: Value, pieces: &[Piece], element: Data) -> Vec<Value> {
        let module = &mut self.module;
        if let [only] = pieces {
            return vec![module.reinterpret(value, only.ty(element))];
        }
        let lanes = module.scatter(value);
        let mut scalars = module.regroup(&lanes, element.scalar).into_iter();
        let part = |piece: &Piece| {
            let count = piece.ty(element).lanes.into();
            module.gather(&scalars.by_ref().take(count).collect::<Vec<_>>())
        };
        pieces.iter().map(part).collect()
    }

    pub(super) fn atomic(&mut self, op: Op, access: &Access, value: &Expr) -> Value {
        let scalar = access.ty.scalar;
        let opcode = match op {
            Op::Add => Opcode::AtomicIAdd,
            Op::And => Opcode::AtomicAnd,
            Op::Or => Opcode::AtomicOr,
            Op::Xor => Opcode::AtomicXor,
            Op::Min if scalar.is_signed() => Opcode::AtomicSMin,
            Op::Min => Opcode::AtomicUMin,
            Op::Max if scalar.is_signed() => Opcode::AtomicSMax,
            Op::Max => Opcode::AtomicUMax,
            _ => unreachable!("the type check allows no atomic `{op}`"),
        };
        if scalar.bits() == 64 {
            self.module.require(Capability::Int64Atomics);
        }
        let place = self.place(access.pointer, access.index);
        let scope = match place.pointer.space {
            Space::Shared => Scope::Workgroup,
            _ => Scope::Device,
        };
        let operands = vec![
            Operand::IdRef(self.chain(&place, Piece::whole(0))),
            self.scope(scope),
            self.semantics(MemorySemantics::empty()),
            self.expression(value).operand(),
        ];
        self.module.value(opcode, access.ty, operands)
    }

    pub(super) fn barrier(&mut self) {
        let ordered = MemorySemantics::ACQUIRE_RELEASE
            | MemorySemantics::UNIFORM_MEMORY
            | MemorySemantics::WORKGROUP_MEMORY;
        let block = self.scope(Scope::Workgroup);
        let operands = vec![block.clone(), block, self.semantics(ordered)];
        self.module.effect(Opcode::ControlBarrier, operands);
    }

    /// The variable pointer `index` elements past `pointer`.
    pub(super) fn offset(&mut self, pointer: &Expr, index: &Expr) -> Value {
        if let Node::Address(name, _) = pointer.node {
            self.interface.take_address(&mut self.module, name);
        }
        let mut place = self.place(pointer, index);
        place.base.push(place.index.operand());
        self.module.value(place.opcode, pointer.ty, place.base)
    }

    fn place(&mut self, pointer: &Expr, index: &Expr) -> Place {
        let Node::Address(name, ty) = pointer.node else {
            return Place {
                pointer: pointer.ty.pointer(),
                opcode: Opcode::PtrAccessChain,
                base: vec![self.expression(pointer).operand()],
                index: self.index(index),
            };
        };
        let (variable, region) = self.interface.region(name);
        let mut base = vec![Operand::IdRef(variable)];
        if region.storage == Storage::Buffer {
            base.push(self.module.word(0).operand());
        }
        // No thread runs an access outside its region, but a constant index may make it invalid.
        let index = match index.as_constant() {
            Some(constant) if !is_below(constant, region.length) => self.module.word(0),
            _ => self.index(index),
        };
        Place {
            pointer: ty,
            opcode: Opcode::AccessChain,
            base,
            index,
        }
    }

    /// An access chain reads every index as signed. One of 32 bits that is in range has no top bit.
    fn index(&mut self, index: &Expr) -> Value {
        let value = self.expression(index);
        match value.data().scalar {
            Scalar::U8 | Scalar::U16 => self.module.convert(value, Scalar::U32),
            _ => value,
        }
    }

    fn chain(&mut self, place: &Place, piece: Piece) -> Word {
        let module = &mut self.module;
        let mut index = place.index;
        if piece.element > 0 {
            if index.data().scalar.bits() < 32 {
                index = module.convert(index, Scalar::I32);
            }
            let distance = module.splat(index.data(), piece.element);
            index = module.lanewise(Op::Add, &[index, distance]);
        }
        let mut operands = place.base.clone();
        operands.push(index.operand());
        operands.extend(piece.lane.map(|lane| module.word(lane).operand()));
        let Pointer { space, element } = place.pointer;
        let ty = module.pointer_type(storage_class(space), piece.ty(element));
        let pointer = module.result(place.opcode, ty, operands);
        if (place.opcode, space) == (Opcode::PtrAccessChain, Space::Global) {
            module.indirect.push((element, pointer));
        }
        pointer
    }

    fn scope(&mut self, scope: Scope) -> Operand {
        Operand::IdScope(self.module.word(scope as u32).id)
    }

    fn semantics(&mut self, semantics: MemorySemantics) -> Operand {
        Operand::IdMemorySemantics(self.module.word(semantics.bits()).id)
    }
}

fn is_below(index: &Constant, length: u32) -> bool {
    (0..length.into()).contains(&index.scalar.value(index.lanes[0]))
}
