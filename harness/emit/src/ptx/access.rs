//! The addresses that a kernel's loads, stores and atomic updates go to.

use warpsmith_reference::{Access, Expr, Layout, Op, Scalar, Space, Spelling, Spellings};

use super::function::Emitter;
use super::instruction::{Argument, Base, Class, Effect, Operand, stored_type};
use super::memory::{Place, state_space};
use super::value::{Form, Value};

/// Keeps the offset of every piece of an access within the 32 bits that an address has for it.
const LARGEST_OFFSET: i128 = 1 << 30;

impl Emitter<'_> {
    pub fn load(&mut self, access: &Access) -> Value {
        let (ty, place) = (access.ty, self.place(access));
        if let Layout::Contiguous { .. } = access.layout {
            let form = Form::spelled(ty, access.spellings);
            return self.code.load(&place, ty, form);
        }
        let lanes = (0..ty.lanes).flat_map(|lane| {
            let place = lane_place(&place, access, lane);
            self.code.load(&place, ty.lane(), Form::Lanes).parts
        });
        Value::of_lanes(ty.scalar, lanes.collect())
    }

    pub fn store(&mut self, access: &Access, value: &Expr) {
        let value = self.expression(value);
        let place = self.place(access);
        if let Layout::Contiguous { .. } = access.layout {
            let form = Form::spelled(access.ty, access.spellings);
            return self.code.store(&place, &value, form);
        }
        for (lane, operand) in (0..).zip(self.code.lanes(&value)) {
            let place = lane_place(&place, access, lane);
            let lane = Value::scalar(access.ty.scalar, operand);
            self.code.store(&place, &lane, Form::Lanes);
        }
    }

    /// Compilers write an update whose result is unused both as `red` and as `atom`. Here `atom`
    /// serves generic pointers and `@expanded`. The old value is there only if it `is_used`.
    pub fn atomic(&mut self, op: Op, access: &Access, value: &Expr, is_used: bool) -> Operand {
        let (scalar, space) = (access.ty.scalar, access.pointer.ty.pointer().space);
        let class = Class::of(scalar);
        let ty = match op {
            Op::Add => stored_type(scalar.unsigned()),
            Op::Min | Op::Max => stored_type(scalar),
            _ => class.to_string(),
        };
        let value = Argument::Read(self.scalar(value));
        let mut arguments = vec![self.place(access).address(0), value];
        let (mut name, old) = ("red", self.code.temporary(class));
        if is_used || space == Space::Generic || access.spellings.contains(Spelling::Expanded) {
            name = "atom";
            arguments.insert(0, Argument::Write(old));
        }
        let opcode = format!("{name}{}.{op}.{ty}", state_space(space));
        self.code.push(Effect::State, opcode, arguments);
        old.into()
    }

    /// The address `index` elements past `pointer`.
    pub fn offset(&mut self, pointer: &Expr, index: &Expr, spellings: Spellings) -> Operand {
        let size = pointer.ty.pointer().element.bytes() as u32;
        let scalar = index.ty.data().scalar;
        let base = self.scalar(pointer);
        let index = self.scalar(index);
        let code = &mut self.code;
        let wide = Scalar::integer(64, scalar.is_signed());
        let bytes = if size == 1 {
            code.convert(scalar, wide, index)
        } else if scalar == wide {
            code.with(Op::Shl, wide, index, size.ilog2())
        } else {
            let word = Scalar::integer(32, scalar.is_signed());
            let (index, size) = (code.convert(scalar, word, index), Operand::immediate(size));
            let ty = stored_type(word);
            if spellings.contains(Spelling::Fused) {
                return code.compute(Class::B64, format!("mad.wide.{ty}"), &[index, size, base]);
            }
            code.compute(Class::B64, format!("mul.wide.{ty}"), &[index, size])
        };
        code.operation(Op::Add, Scalar::I64, &[base, bytes])
    }

    fn place(&mut self, access: &Access) -> Place {
        let size = access.element().bytes() as i128;
        let constant = access.index.as_constant();
        let offset = constant.map(|index| index.scalar.value(index.lanes[0]) * size);
        let (address, offset) = match offset {
            Some(offset) if offset.abs() < LARGEST_OFFSET => (self.scalar(access.pointer), offset),
            _ => {
                let address = self.offset(access.pointer, access.index, access.spellings);
                (address, 0)
            }
        };
        // `.volatile` is defined only for addresses in global and shared memory, which a generic
        // pointer does not promise.
        let space = access.pointer.ty.pointer().space;
        let is_volatile = access.spellings.contains(Spelling::Volatile)
            && matches!(space, Space::Global | Space::Shared);
        let volatile = if is_volatile { ".volatile" } else { "" };
        Place {
            qualifiers: format!("{volatile}{}", state_space(space)),
            base: Base::Register(self.code.in_register(Class::B64, address)),
            offset: offset as i64,
            align: match access.layout {
                Layout::Contiguous { align } => align.into(),
                Layout::Lane(_) | Layout::Strided(_) => access.ty.scalar.bytes(),
            },
        }
    }
}

fn lane_place(element: &Place, access: &Access, lane: u8) -> Place {
    Place {
        offset: element.offset + access.lane_offset(lane) as i64,
        ..element.clone()
    }
}
