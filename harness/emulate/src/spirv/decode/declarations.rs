//! Types, constants and variables. A specialisation constant keeps its default.

use std::ops::Range;
use std::sync::Arc;

use rspirv::spirv::{BuiltIn, Decoration, Op, StorageClass};

use super::{Decoder, Value, ensure};
use crate::Trap;
use crate::bits::{Bits, Int};
use crate::memory::Bytes;
use crate::spirv::binary::{Id, Raw, number};
use crate::spirv::compute::Compute;
use crate::spirv::pointer::Pointer;
use crate::spirv::program::{Action, Home, Input, Variable};
use crate::spirv::types::{Member, Shape, Type};

/// For the Workgroup variables together, and for those of one thread together.
const MAX_VARIABLE_BYTES: u64 = 1 << 20;

impl<'w> Decoder<'w> {
    /// Takes an instruction that comes before the first function.
    pub(super) fn declare(&mut self, raw: &Raw<'w>) -> Result<(), Trap> {
        if self.annotations.record(raw)? {
            return Ok(());
        }
        let locate = |trap: Trap| trap.note(raw.origin);
        if raw.result == 0 {
            return Err(raw.unsupported());
        } else if raw.ty == 0 {
            let ty = self.shape(raw).and_then(Type::new);
            self.types.insert(raw.result, ty.map_err(locate));
        } else {
            self.define(raw);
            if let Ok(value) = self.value(raw.result)
                && let Err(trap) = self.evaluate(raw, &value)
            {
                self.values.insert(raw.result, Err(locate(trap)));
            }
            self.actions.clear();
        }
        Ok(())
    }

    fn shape(&self, raw: &Raw) -> Result<Shape, Trap> {
        let stride = |element: &Type| {
            let stated = self
                .annotations
                .literal(raw.result, None, Decoration::ArrayStride);
            stated.map_or(element.bytes, u64::from)
        };
        let sequence = |element: Id, length: Option<u32>| {
            let element = self.ty(element)?;
            ensure(length != Some(0))?;
            Ok(Shape::Sequence {
                stride: stride(&element),
                element,
                length,
            })
        };
        match raw.opcode {
            Op::TypeVoid | Op::TypeFunction => Ok(Shape::Struct(Vec::new())),
            Op::TypeBool => Ok(Shape::Scalar(Int::BOOL)),
            Op::TypeInt | Op::TypeFloat => match raw.first()? {
                [bits @ (8 | 16 | 32 | 64)] => Ok(Shape::Scalar(Int::new(bits as u8, false))),
                [bits] => Err(Trap::unsupported(format!("unsupported width {bits}"))),
            },
            Op::TypeVector => {
                let [lane, lanes] = raw.first()?;
                sequence(lane, Some(lanes))
            }
            Op::TypeArray => {
                let [element, length] = raw.first()?;
                let length = self.constant(length)?.try_into().unwrap_or(u32::MAX);
                sequence(element, Some(length))
            }
            Op::TypeRuntimeArray => sequence(raw.first::<1>()?[0], None),
            Op::TypeStruct => self.members(raw).map(Shape::Struct),
            Op::TypePointer => {
                let [class, pointee] = raw.first()?;
                if class == StorageClass::PhysicalStorageBuffer as u32 {
                    return Err(Trap::unsupported("unsupported physical pointer"));
                }
                let is_uniform_buffer = class == StorageClass::Uniform as u32
                    && self.annotations.has(pointee, Decoration::Block);
                if is_uniform_buffer {
                    return Err(Trap::unsupported("unsupported uniform buffer"));
                }
                let pointee = self.ty(pointee)?;
                let stride = stride(&pointee);
                Ok(Shape::Pointer { pointee, stride })
            }
            _ => Err(raw.unsupported()),
        }
    }

    fn members(&self, raw: &Raw) -> Result<Vec<Member>, Trap> {
        let (mut members, mut end) = (Vec::new(), 0);
        for (position, &ty) in (0..).zip(raw.operands) {
            let ty = self.ty(ty)?;
            let stated = self
                .annotations
                .literal(raw.result, Some(position), Decoration::Offset);
            let offset = stated.map_or(end, u64::from);
            end = offset.saturating_add(ty.bytes);
            members.push(Member { ty, offset });
        }
        Ok(members)
    }

    /// Puts the value of a constant, or the address of a variable, into the initial registers.
    fn evaluate(&mut self, raw: &Raw, to: &Value) -> Result<(), Trap> {
        let mut fill = |bits| self.compute(Compute::Fill(bits), to.slots());
        match raw.opcode {
            Op::Variable => return self.global(raw, to),
            Op::Undef => {}
            Op::ConstantTrue | Op::SpecConstantTrue => fill(Bits::ONE),
            Op::ConstantFalse | Op::SpecConstantFalse | Op::ConstantNull => fill(Bits::ZERO),
            Op::Constant | Op::SpecConstant => fill(number(raw.operands).into()),
            Op::ConstantComposite | Op::SpecConstantComposite => self.construct(raw, to)?,
            Op::SpecConstantOp => {
                let ([opcode], operands) = raw.split()?;
                let opcode = Op::from_u32(opcode).ok_or_else(|| raw.unsupported())?;
                self.pure(&Raw {
                    opcode,
                    operands,
                    ..*raw
                })?;
            }
            _ => return Err(raw.unsupported()),
        }
        for (action, slots) in &self.actions {
            if let Action::Compute(compute) = action {
                compute.execute(&mut self.program.registers, slots.clone());
            }
        }
        Ok(())
    }

    fn global(&mut self, raw: &Raw, pointer: &Value) -> Result<(), Trap> {
        let ([class], initialiser) = raw.split()?;
        let class = StorageClass::from_u32(class).ok_or_else(|| raw.unsupported())?;
        let (ty, _) = pointer.ty.pointer()?;
        let initial = initialiser.first().map(|&id| self.value(id)).transpose()?;
        ensure(initial.iter().all(|value| value.ty.slots == ty.slots))?;
        let initial = initial.map_or(&[][..], |value| &self.program.registers[value.slots()]);
        let home = match class {
            StorageClass::StorageBuffer | StorageClass::Uniform => self.binding(raw.result, ty)?,
            StorageClass::PushConstant => Home::PushConstants,
            StorageClass::Workgroup => Home::Shared(place(&mut self.program.shared, ty, initial)?),
            StorageClass::Private => Home::Private(place(&mut self.program.private, ty, initial)?),
            StorageClass::Input => {
                let input = self.input(raw.result)?;
                ensure(ty.lane()? == Int::U32 && ty.bytes == 4 * ty.slots as u64)?;
                let bytes = place(&mut self.program.private, ty, &[])?;
                self.program.inputs.push((input, bytes.clone()));
                Home::Private(bytes)
            }
            _ => return Err(Trap::unsupported(format!("unsupported {class:?} variable"))),
        };
        self.add_variable(Variable { class, home }, pointer);
        Ok(())
    }

    /// A Function variable starts afresh in every call.
    pub(super) fn local(&mut self, raw: &Raw) -> Result<(), Trap> {
        let ([_class], initialiser) = raw.split()?;
        let pointer = self.value(raw.result)?;
        let bytes = place(&mut self.program.private, pointer.ty.pointer()?.0, &[])?;
        let (class, home) = (StorageClass::Function, Home::Private(bytes.clone()));
        self.add_variable(Variable { class, home }, &pointer);
        match initialiser.first() {
            Some(&value) => self.store(&pointer, &self.value(value)?, false)?,
            None => self.act(Action::Forget(bytes), 0..0),
        }
        Ok(())
    }

    fn add_variable(&mut self, variable: Variable, pointer: &Value) {
        let program = &mut self.program;
        Pointer::to(program.variables.len()).write(&mut program.registers, pointer.slot);
        program.variables.push(variable);
    }

    fn binding(&self, id: Id, ty: &Type) -> Result<Home, Trap> {
        if !matches!(ty.shape, Shape::Struct(_)) {
            return Err(Trap::unsupported("unsupported array of descriptors"));
        }
        let literal = |decoration| self.annotations.literal(id, None, decoration);
        match [Decoration::DescriptorSet, Decoration::Binding].map(literal) {
            [Some(0), Some(binding)] => Ok(Home::Buffer(binding as usize)),
            [Some(_), Some(_)] => Err(Trap::unsupported("unsupported second descriptor set")),
            _ => Err(Trap::invalid("a buffer lacks its set or binding")),
        }
    }

    fn input(&self, id: Id) -> Result<Input, Trap> {
        let builtin = self.annotations.literal(id, None, Decoration::BuiltIn);
        match builtin.and_then(BuiltIn::from_u32) {
            Some(BuiltIn::NumWorkgroups) => Ok(Input::NumWorkgroups),
            Some(BuiltIn::WorkgroupId) => Ok(Input::WorkgroupId),
            Some(BuiltIn::LocalInvocationId) => Ok(Input::LocalInvocationId),
            Some(BuiltIn::GlobalInvocationId) => Ok(Input::GlobalInvocationId),
            Some(BuiltIn::LocalInvocationIndex) => Ok(Input::LocalInvocationIndex),
            Some(BuiltIn::SubgroupLocalInvocationId) => Ok(Input::SubgroupLocalInvocationId),
            Some(other) => Err(Trap::unsupported(format!("unsupported built-in {other:?}"))),
            None => Err(Trap::unsupported("unsupported Input variable")),
        }
    }
}

/// Appends a variable to `memory`. It is undefined if `initial` is empty.
fn place(memory: &mut Bytes, ty: &Arc<Type>, initial: &[Bits]) -> Result<Range<usize>, Trap> {
    let start = memory.len();
    if ty.bytes > MAX_VARIABLE_BYTES - start as u64 {
        return Err(Trap::unsupported("the module's variables are too large"));
    }
    let overlapping = || Trap::invalid("the parts of a variable overlap");
    if ty.slots as u64 > ty.bytes {
        return Err(overlapping());
    }
    memory.resize(start + ty.bytes as usize);
    let mut initial = initial.iter();
    ty.walk(start as u64, &mut |offset, int| {
        let bytes = offset as usize..(offset as usize).saturating_add(int.bytes());
        if bytes.end > memory.len() {
            return Err(overlapping());
        }
        if let Some(bits) = initial.next() {
            memory.store(bytes, bits.extend(int));
        }
        Ok(())
    })?;
    Ok(start..memory.len())
}
