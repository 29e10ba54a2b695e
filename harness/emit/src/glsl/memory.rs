//! Loads, stores and atomics, in the same pieces as SPIR-V's.

use warpsmith_reference::{Access, Data, Expr, Node, Op, Storage};

use super::lanes::{gather, within};
use super::value::{Value, identifier};
use super::writer::Writer;
use crate::capitalised;
use crate::spirv::memory::pieces;

impl Writer<'_> {
    pub(super) fn load(&mut self, access: &Access) -> Value {
        let places = self.places(access);
        self.reinterpret(&places, access.ty)
    }

    pub(super) fn store(&mut self, access: &Access, value: &Expr) {
        let places = self.places(access);
        let value = self.expression(value);
        if let [only] = &places[..] {
            let value = self.reinterpret(&[value], only.ty);
            return self.assign(only, &value);
        }
        // One piece may overwrite what the value of the next is loaded from.
        let value = self.bind(value);
        let lanes = self.scatter(value);
        let mut scalars = self.regroup(&lanes, access.element().scalar).into_iter();
        for place in places {
            let lanes = scalars.by_ref().take(place.ty.lanes.into());
            self.assign(&place, &gather(&lanes.collect::<Vec<_>>()));
        }
    }

    /// The call, which must be written once.
    pub(super) fn atomic(&mut self, op: Op, access: &Access, value: &Expr) -> Value {
        let operands = [self.places(access).remove(0), self.expression(value)];
        Value::call(&format!("atomic{}", capitalised(op)), access.ty, &operands)
    }

    /// The elements and lanes that hold the bytes of an access, lowest first.
    fn places(&mut self, access: &Access) -> Vec<Value> {
        let Node::Address(name, _) = access.pointer.node else {
            unreachable!("the profile has no pointers")
        };
        let region = self.case.all_regions().find(|region| region.name == name);
        let region = region.expect("the type check resolved the name");
        let is_constant = region.storage == Storage::Constant;
        let array = Value::named(identifier(name), region.element, is_constant);

        let (pieces, literal) = (pieces(access), access.index.as_constant());
        let mut first = self.expression(access.index).word();
        if pieces.len() > 1 && literal.is_none() {
            first = self.bind(first);
        }
        let index = |distance: u32| match literal {
            Some(literal) => {
                let number = literal.scalar.value(literal.lanes[0]) + i128::from(distance);
                Value::splat(Data::U32, number.clamp(0, (region.length - 1).into()))
            }
            None if distance == 0 => within(first.clone(), region.length),
            None => {
                let sum = first.infix("+", &Value::splat(first.ty, distance));
                within(sum, region.length)
            }
        };
        let places = pieces.into_iter().map(|piece| {
            let element = array.index(&index(piece.element), region.element);
            match piece.lane {
                Some(lane) => element.swizzle(&[lane as u8]),
                None => element,
            }
        });
        places.collect()
    }
}
