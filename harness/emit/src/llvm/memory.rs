//! Addresses, loads, stores and atomics.

use warpsmith_reference::{Access, Expr, Layout, Name, Op, Scalar, Space, Spelling, Storage};

use super::code::Code;
use super::function::Emitter;
use super::module::{array_type, symbol};
use super::value::{Ty, Value};

impl Emitter<'_> {
    pub fn address(&mut self, name: Name) -> Value {
        let region = self.case.all_regions().find(|region| region.name == name);
        let region = region.expect("the type check resolved the name");
        let ty = Ty::Pointer(region.storage.space());
        match region.storage {
            Storage::Buffer => Value::new(ty, format!("%{name}")),
            // NVPTX allocates in the generic space.
            Storage::Local => {
                let alloca = format!("alloca {}, align {}", array_type(region), region.align);
                let generic = Ty::Pointer(Space::Generic);
                let array = self.code.hoist(generic, format!("%{name}.array"), alloca);
                let cast = format!("addrspacecast {array} to {ty}");
                self.code.hoist(ty, format!("%{name}.local"), cast)
            }
            _ => Value::new(ty, symbol(self.entry, name)),
        }
    }

    /// The address of the element `index` past `pointer`.
    pub fn element(&mut self, pointer: &Expr, index: &Expr) -> Value {
        let element = pointer.ty.pointer().element.into();
        let base = self.expression(pointer);
        if let Some(constant) = index.as_constant() {
            let count = constant.scalar.value(constant.lanes[0]) as i64;
            return self.code.advance(base, element, count);
        }
        // `getelementptr` takes an index of any width as signed.
        let mut offset = self.expression(index);
        if !index.ty.data().scalar.is_signed() {
            let wide = offset.ty.of(64);
            offset = self.code.convert("zext", offset, wide);
        }
        self.code.offset(&base, element, &offset)
    }

    pub fn load(&mut self, access: &Access) -> Value {
        let start = self.element(access.pointer, access.index);
        let (ty, volatile) = (Ty::from(access.ty), volatile(access));
        let load = |code: &mut Code, ty: Ty, address: Value| {
            let align = alignment(access);
            code.compute(ty, format!("load {volatile}{ty}, {address}, align {align}"))
        };
        if let Layout::Contiguous { .. } = access.layout {
            let value = load(&mut self.code, moved_type(access), start);
            return self.code.bitcast(value, ty);
        }
        self.code.assemble(ty, |code, lane| {
            let address = code.lane_address(&start, access, lane);
            load(code, ty.times(1), address)
        })
    }

    pub fn store(&mut self, access: &Access, value: &Expr) {
        let start = self.element(access.pointer, access.index);
        let value = self.expression(value);
        let (volatile, align) = (volatile(access), alignment(access));
        let store = |value, address| format!("store {volatile}{value}, {address}, align {align}");
        if let Layout::Contiguous { .. } = access.layout {
            let value = self.code.bitcast(value, moved_type(access));
            return self.code.line(store(value, start));
        }
        for lane in 0..access.ty.lanes {
            let address = self.code.lane_address(&start, access, lane);
            let lane = self.code.lane(&value, lane);
            self.code.line(store(lane, address));
        }
    }

    pub fn atomic(&mut self, op: Op, access: &Access, value: &Expr) -> Value {
        let address = self.element(access.pointer, access.index);
        let value = self.expression(value);
        let is_unsigned_order = matches!(op, Op::Min | Op::Max) && !access.ty.scalar.is_signed();
        let sign = if is_unsigned_order { "u" } else { "" };
        let align = alignment(access);
        let update = format!("atomicrmw {sign}{op} {address}, {value} monotonic, align {align}");
        self.code.compute(value.ty, update)
    }
}

impl Code<'_> {
    /// `inbounds` holds, since a pointer never leaves its region.
    fn offset(&mut self, base: &Value, element: Ty, index: &Value) -> Value {
        let instruction = format!("getelementptr inbounds {element}, {base}, {index}");
        self.compute(base.ty, instruction)
    }

    fn advance(&mut self, base: Value, element: Ty, count: i64) -> Value {
        let index = Value::new(Scalar::I64.lanes(1), count.to_string());
        match count {
            0 => base,
            _ => self.offset(&base, element, &index),
        }
    }

    fn lane_address(&mut self, start: &Value, access: &Access, lane: u8) -> Value {
        let count = access.lane_offset(lane) / access.ty.scalar.bytes();
        self.advance(start.clone(), access.ty.lane().into(), count as i64)
    }
}

/// The type in which a contiguous access moves its bytes.
fn moved_type(access: &Access) -> Ty {
    match access.spellings.contains(Spelling::Packed) {
        true => Ty::from(access.ty).packed(),
        false => access.ty.into(),
    }
}

fn alignment(access: &Access) -> u8 {
    match access.layout {
        Layout::Contiguous { align } => align,
        Layout::Lane(_) | Layout::Strided(_) => access.ty.lane().align(),
    }
}

fn volatile(access: &Access) -> &'static str {
    match access.spellings.contains(Spelling::Volatile) {
        true => "volatile ",
        false => "",
    }
}
