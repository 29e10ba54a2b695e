//! Resolves the ids of a module.
//!
//! An id whose definition cannot be decoded holds the trap instead, and passes it to whatever uses
//! the id. The decoder checks as much of the types as keeps every step within its registers.

mod access;
mod annotations;
mod control;
mod declarations;
mod subgroup;
mod values;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use rspirv::spirv::Op;

use super::binary::{Id, Origin, Raw};
use super::compute::{Compute, Operand};
use super::program::{Action, Label, Program, Step};
use super::types::Type;
use crate::Trap;
use crate::bits::Bits;
use annotations::Annotations;

const MAX_SLOTS: usize = 1 << 20;

/// Where the result of an instruction lies.
#[derive(Clone)]
struct Value {
    slot: usize,
    ty: Arc<Type>,
}

impl Value {
    fn slots(&self) -> Range<usize> {
        self.slot..self.slot + self.ty.slots
    }

    fn operand(&self) -> Result<Operand, Trap> {
        Ok(Operand {
            slot: self.slot,
            lanes: self.ty.slots,
            ty: self.ty.lane()?,
        })
    }

    fn scalar(&self) -> Result<Operand, Trap> {
        self.ty.scalar()?;
        self.operand()
    }
}

struct Function {
    /// A function that is only declared has no block.
    start: Option<Label>,
    parameters: Vec<Id>,
}

#[derive(Default)]
struct Decoder<'w> {
    annotations: Annotations<'w>,
    types: HashMap<Id, Result<Arc<Type>, Trap>>,
    values: HashMap<Id, Result<Value, Trap>>,
    labels: HashMap<Id, Label>,
    functions: HashMap<Id, Function>,
    /// What the instruction being decoded has become so far.
    actions: Vec<(Action, Range<usize>)>,
    program: Program,
}

pub fn program(instructions: &[Raw]) -> Result<Program, Trap> {
    let is_function = |raw: &Raw| raw.opcode == Op::Function;
    let first_function = instructions.iter().position(is_function);
    let (declarations, functions) =
        instructions.split_at(first_function.unwrap_or(instructions.len()));
    let mut decoder = Decoder::default();
    for raw in declarations {
        decoder.declare(raw).map_err(|trap| trap.note(raw.origin))?;
    }
    decoder.functions(functions)?;
    decoder.entries();
    Ok(decoder.program)
}

impl Decoder<'_> {
    fn ty(&self, id: Id) -> Result<Arc<Type>, Trap> {
        let missing = || Err(unknown("type", id));
        self.types.get(&id).cloned().unwrap_or_else(missing)
    }

    fn value(&self, id: Id) -> Result<Value, Trap> {
        let missing = || Err(unknown("value", id));
        self.values.get(&id).cloned().unwrap_or_else(missing)
    }

    /// The value of a scalar constant, zero-extended.
    fn constant(&self, id: Id) -> Result<u64, Trap> {
        let bits = self.value(id)?.scalar()?.read(&self.program.registers, 0);
        let missing = || Trap::invalid("a constant is needed");
        bits.defined().ok_or_else(missing)
    }

    fn allocate(&mut self, ty: Arc<Type>) -> Result<Value, Trap> {
        let registers = &mut self.program.registers;
        let slot = registers.len();
        if ty.slots > MAX_SLOTS - slot {
            return Err(Trap::unsupported("the module's values are too large"));
        }
        registers.resize(slot + ty.slots, Bits::UNDEFINED);
        Ok(Value { slot, ty })
    }

    /// Gives an instruction's result its slots.
    fn define(&mut self, raw: &Raw) {
        let value = self.ty(raw.ty).and_then(|ty| self.allocate(ty));
        self.values.insert(raw.result, value);
    }

    fn act(&mut self, action: Action, slots: Range<usize>) {
        self.actions.push((action, slots));
    }

    fn compute(&mut self, compute: Compute, to: Range<usize>) {
        self.act(Action::Compute(compute), to);
    }

    fn copy(&mut self, from: &Value, to: &Value) -> Result<(), Trap> {
        ensure(from.ty.slots == to.ty.slots)?;
        self.compute(Compute::Copy { from: from.slot }, to.slots());
        Ok(())
    }

    /// Appends the pending actions to the program.
    fn commit(&mut self, origin: Origin) {
        let step = |(action, slots)| Step {
            action,
            slots,
            origin,
        };
        self.program.steps.extend(self.actions.drain(..).map(step));
    }
}

fn unknown(kind: &str, id: Id) -> Trap {
    Trap::invalid(format!("an id is not a {kind}")).note(format_args!("%{id}"))
}

fn ensure(types_match: bool) -> Result<(), Trap> {
    match types_match {
        true => Ok(()),
        false => Err(Trap::invalid("the operands do not fit the instruction")),
    }
}
