//! Loads, stores and atomics.
//!
//! Memory is read through its element type, or in a way that may alias anything: as bytes, with
//! `memcpy`, or through one of clang's `may_alias` types.

use std::iter::zip;

use warpsmith_reference::{
    Access, Data, Expr, Layout, Node, Op, Scalar, Spelling, Spellings, Type,
};

use super::Dialect;
use super::expression::{Scope, explicit_conversion};
use super::prelude::pointer_into;
use super::print::{Printer, literal};
use super::term::{Level, Shape, Term};
use super::types::CType;
use super::value::{Form, Value, can_pack};
use crate::capitalised;

enum Place {
    /// An lvalue for the whole value, in the given form.
    Whole(Term, Form),
    /// An lvalue for each lane.
    Lanes(Vec<Term>),
    /// The address for a `memcpy` of the value in the given form.
    Bytes(Term, Form),
}

impl Scope {
    /// The form that the spellings of a variable or an access ask for.
    pub fn spelled_form(&self, ty: Type, spellings: Spellings) -> Form {
        let Some(ty) = ty
            .as_data()
            .filter(|_| spellings.contains(Spelling::Packed))
        else {
            return Form::Whole;
        };
        match self.dialect {
            Dialect::Nvrtc if can_pack(ty) => Form::Words,
            Dialect::Clang if ty.is_vector() && ty.scalar.is_integer() => Form::Simd,
            _ => Form::Whole,
        }
    }

    pub fn address(&self, pointer: &Expr, index: &Expr) -> Term {
        if let Some(address) = self.address_in_space(pointer, index) {
            return address;
        }
        let (pointer, index) = (self.whole(pointer), self.whole(index));
        match index.as_literal() {
            Some(0) => pointer,
            _ => pointer.op("+", &index),
        }
    }

    /// A pointer that was just converted to a space is a number there, and the index is added to
    /// that number. Otherwise the compiler would fold the way there and back to nothing.
    fn address_in_space(&self, pointer: &Expr, index: &Expr) -> Option<Term> {
        let space = explicit_conversion(pointer)?;
        let (generic, index) = (self.whole(&pointer.operands[0]), self.whole(index));
        let (ty, size) = (generic.ty, pointer.ty.pointer().element.bytes());
        let offset = match index.as_literal() {
            Some(0) => return None,
            Some(index) => literal(Scalar::I64, ((index * size as i128) as i64).into()),
            None => format!("{size}ll * (@)"),
        };
        let (address, least) = match self.dialect {
            Dialect::Clang => {
                let there = pointer_into(space);
                let sum = format!("(__UINTPTR_TYPE__)({there})@ + {offset}");
                (format!("({there})({sum})"), Level::Prefix)
            }
            _ => {
                let sum = format!("__cvta_generic_to_{space}(@) + {offset}");
                (format!("__cvta_{space}_to_generic({sum})"), Level::Choice)
            }
        };
        let shape = Shape::Pattern(format!("({ty}){address}"), Level::Cast, least);
        Some(match index.as_literal() {
            Some(_) => Term::new(ty, shape, &[&generic]),
            None => Term::new(ty, shape, &[&generic, &index]),
        })
    }

    pub fn load(&self, access: &Access, form: Form) -> Value {
        let ty = access.ty.into();
        match self.place(access, form) {
            Place::Whole(place, form) => form.read(ty, place),
            Place::Lanes(places) => Value::Lanes(places),
            Place::Bytes(address, form) => {
                let (ctype, size) = (form.ctype(ty), access.ty.bytes());
                let steps = format!("{ctype} $;\n{}(&$, @, {size});", self.memcpy());
                form.read(ty, Term::new(ctype, Shape::Steps(steps), &[&address]))
            }
        }
    }

    pub fn store(&self, printer: &mut Printer, access: &Access, value: &Expr) {
        let form = match self.wants_simd(value) {
            true => Form::Simd,
            false => self.spelled_form(value.ty, access.spellings),
        };
        match self.place(access, form) {
            Place::Whole(place, form) => {
                printer.statement("@ = @;", &[&place, &self.in_form(value, form)]);
            }
            Place::Lanes(places) => {
                // No lane may see the store of an earlier one.
                let settle = |lane: Term| match reads_memory(value) {
                    true => lane.settled(),
                    false => lane.implicit(access.ty.scalar),
                };
                let lanes: Vec<_> = self.lanes(value).into_iter().map(settle).collect();
                let terms: Vec<_> = zip(&places, &lanes).flat_map(<[_; 2]>::from).collect();
                printer.statement(&vec!["@ = @;"; places.len()].join("\n"), &terms);
            }
            Place::Bytes(address, form) => {
                let source = self.in_form(value, form).held(form.ctype(value.ty).data());
                let copy = format!("{}(@, &@, {});", self.memcpy(), access.ty.bytes());
                printer.statement(&copy, &[&address, &source]);
            }
        }
    }

    pub fn atomic(&self, op: Op, access: &Access, value: &Expr) -> Term {
        let mut address = self.address(access.pointer, access.index);
        // CUDA has only minimum and maximum for `long long`.
        if access.ty.scalar == Scalar::I64 && !matches!(op, Op::Min | Op::Max) {
            address = pointer_to(&address, Scalar::U64.into(), "");
        }
        let call = match self.dialect {
            Dialect::Nvrtc => format!("atomic{}(@, @)", capitalised(op)),
            Dialect::Clang => format!("__atomic_fetch_{op}(@, @, __ATOMIC_RELAXED)"),
        };
        let shape = Shape::Pattern(call, Level::Primary, Level::Choice);
        Term::new(
            value.ty,
            shape,
            &[&address, &self.in_form(value, Form::Whole)],
        )
    }

    /// The term to assign to a variable of the given form.
    pub fn in_form(&self, expr: &Expr, form: Form) -> Term {
        match form {
            Form::Simd => self.simd(expr),
            _ => form.write(expr.ty, &self.value(expr)),
        }
    }

    fn memcpy(&self) -> &'static str {
        match self.dialect {
            Dialect::Nvrtc => "memcpy",
            Dialect::Clang => "__builtin_memcpy",
        }
    }

    /// `form` is a wish. A `memcpy` is never volatile.
    fn place(&self, access: &Access, form: Form) -> Place {
        let (ty, element) = (access.ty, access.element());
        let is_volatile = access.spellings.contains(Spelling::Volatile);
        let qualifier = if is_volatile { "volatile " } else { "" };
        let address = || self.address(access.pointer, access.index);
        let qualified = |pointer: Term| match is_volatile {
            true => pointer_to(&pointer, element, qualifier),
            false => pointer,
        };
        let indexed = || {
            if let Some(address) = self.address_in_space(access.pointer, access.index) {
                return qualified(address).dereference(CType::Data(element));
            }
            let pointer = qualified(self.whole(access.pointer));
            pointer.subscript(CType::Data(element), &self.whole(access.index))
        };
        // A temporary for the address has no qualifier, so each lane gets its own cast.
        let each_lane = |place: &dyn Fn(Term, u8) -> Term| {
            let address = address();
            let lane = |k| place(qualified(address.clone()), k);
            Place::Lanes((0..ty.lanes).map(lane).collect())
        };
        let align = match access.layout {
            Layout::Lane(lane) => return Place::Whole(indexed().member(lane), Form::Whole),
            Layout::Strided(stride) => {
                let index = |k| Term::int(u32::from(k) * u32::from(stride));
                return each_lane(&|first, k| first.subscript(ty.scalar, &index(k)));
            }
            Layout::Contiguous { align } => align,
        };
        // Clang reads and writes four lanes for three, and words must be full.
        let form = match form {
            Form::Simd if ty.lanes == 3 => Form::Whole,
            Form::Words if ty.lanes == 3 || ty.bytes() < 4 => Form::Whole,
            _ => form,
        };
        let ctype = form.ctype(ty.into());
        let through = |name: String| {
            let pointer = address().cast_as(ctype, &format!("{qualifier}{name} *"));
            Place::Whole(pointer.dereference(ctype), form)
        };
        match form {
            Form::Simd => through(ctype.aliasing(align)),
            // A volatile struct cannot be copied.
            Form::Whole if ty == element && ty.is_vector() && is_volatile => {
                each_lane(&|pointer, k| pointer.dereference(ctype).member(k))
            }
            Form::Whole if ty == element => Place::Whole(indexed(), form),
            _ if ty == Scalar::U8.into() => through(ctype.to_string()),
            _ if !ty.is_vector() && self.dialect == Dialect::Clang => {
                through(ctype.aliasing(align))
            }
            _ if align == 1 => Place::Bytes(address(), form),
            _ => {
                // NVRTC makes ill-typed IR of this hint on a destination that is not `void *`.
                let address = address().cast_as(CType::Pointer(element), "void *");
                let align = Term::int(align);
                let hint = "__builtin_assume_aligned";
                Place::Bytes(Term::call(address.ty, hint, &[&address, &align]), form)
            }
        }
    }
}

fn pointer_to(pointer: &Term, element: Data, qualifier: &str) -> Term {
    let ty = CType::Pointer(element);
    pointer.cast_as(ty, &format!("{qualifier}{ty}"))
}

pub(super) fn reads_memory(expr: &Expr) -> bool {
    matches!(expr.node, Node::Load(..)) || expr.operands.iter().any(reads_memory)
}
