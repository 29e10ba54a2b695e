//! Operands. Constants are folded here, since the addresses of globals are already fixed.

use super::reader::Reader;
use super::tokens::{Token, unescape, unreadable};
use super::types::{Kind, Type};
use crate::Trap;
use crate::llvm::ill_typed;
use crate::llvm::image::Image;
use crate::llvm::lane::{Lane, Value};
use crate::llvm::pointer::Space;
use crate::llvm::program::{Operand, Source};
use crate::llvm::promise::Promises;

/// An operand with its type.
pub struct Typed {
    pub ty: Type,
    pub source: Source,
    pub promises: Promises,
}

impl Typed {
    pub fn new(ty: Type, source: Source) -> Self {
        let promises = Promises::default();
        Self {
            ty,
            source,
            promises,
        }
    }

    pub fn into_operand(self) -> Operand {
        Operand {
            source: self.source,
            promises: self.promises,
        }
    }

    pub fn into_constant(self) -> Result<Value, Trap> {
        match self.source {
            Source::Constant(value) => Ok(value),
            Source::Register(_) => Err(ill_typed()),
        }
    }

    /// The value of a constant that has one value in all its lanes.
    pub fn number(&self) -> Result<u128, Trap> {
        match &self.source {
            Source::Constant(lanes) if lanes.iter().all(|lane| *lane == lanes[0]) => {
                let first = lanes.first().and_then(|lane| lane.defined());
                first.ok_or_else(ill_typed)
            }
            _ => Err(ill_typed()),
        }
    }
}

/// Whether a word begins a constant, and so ends the attributes before it.
pub fn starts_constant(word: &str) -> bool {
    const WORDS: &str = "true false null undef poison zeroinitializer splat c asm getelementptr \
        addrspacecast bitcast ptrtoint ptrtoaddr inttoptr trunc add sub mul shl xor icmp \
        extractelement insertelement shufflevector";
    WORDS.split(' ').any(|known| known == word)
}

/// A decimal number, in two's complement.
fn integer(word: &str, size: usize) -> Option<Image> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let sign = if digits.len() < word.len() { -1 } else { 1 };
    let mut bytes = vec![0_u8; size];
    for digit in digits.chars() {
        let mut carry = sign * digit.to_digit(10)? as i32;
        for byte in &mut bytes {
            carry += 10 * i32::from(*byte);
            *byte = carry as u8;
            carry >>= 8;
        }
    }
    Some(Image::defined(&bytes))
}

impl Reader<'_, '_> {
    /// A type and a value.
    pub fn typed(&mut self) -> Result<Typed, Trap> {
        let ty = self.ty()?;
        self.value(ty)
    }

    /// A comma, a type and a value.
    pub fn next_typed(&mut self) -> Result<Typed, Trap> {
        self.expect(",")?;
        self.typed()
    }

    pub fn value(&mut self, ty: Type) -> Result<Typed, Trap> {
        let source = match self.peek() {
            Some(Token::Local(name)) => {
                self.token()?;
                Source::Register(self.register(name, &ty)?)
            }
            _ => Source::Constant(self.constant(&ty)?),
        };
        Ok(Typed::new(ty, source))
    }

    pub fn constant(&mut self, ty: &Type) -> Result<Value, Trap> {
        let value = match self.token()? {
            Token::Global(name) => Value::from_buf([self.address_of(name, ty)?]),
            Token::Word(word) => self.nested(|reader| reader.literal(word, ty))?,
            _ => return Err(unreadable()),
        };
        (value.len() == ty.lanes)
            .then_some(value)
            .ok_or_else(ill_typed)
    }

    fn address_of(&self, name: &str, ty: &Type) -> Result<Lane, Trap> {
        let Some(&slot) = self.scope.globals.get(name) else {
            return Err(Trap::unsupported(
                "unsupported address of a function or alias",
            ));
        };
        let extent = self.scope.extents[slot].clone()?;
        Ok(extent.pointer(ty.space()?, ty.width()?))
    }

    fn literal(&mut self, word: &str, ty: &Type) -> Result<Value, Trap> {
        Ok(match word {
            "false" | "null" | "zeroinitializer" => ty.shape().filled(|width| Lane::new(width, 0)),
            "true" => ty.shape().filled(|width| Lane::new(width, 1)),
            "undef" => ty.shape().filled(Lane::undef),
            "poison" => ty.shape().filled(Lane::poison),
            "splat" if matches!(*ty.kind, Kind::Vector(..)) => {
                let lane = self.parenthesised(|reader| reader.member(ty, 0))?;
                lane.repeat(ty.lanes).into()
            }
            "c" => {
                let Token::Quoted(text) = self.token()? else {
                    return Err(unreadable());
                };
                let bytes = unescape(text).ok_or_else(unreadable)?;
                ty.shape().read(&Image::defined(&bytes))
            }
            "<" if self.eat("{") => {
                let fields = self.members(ty, "}")?;
                self.expect(">")?;
                fields
            }
            "<" => self.members(ty, ">")?,
            "[" => self.members(ty, "]")?,
            "{" => self.members(ty, "}")?,
            _ if starts_constant(word) => self.expression(word, ty)?,
            _ if matches!(*ty.kind, Kind::Integer(_)) => {
                let image = integer(word, ty.size).ok_or_else(unreadable)?;
                ty.shape().read(&image)
            }
            _ => return Err(unreadable()),
        })
    }

    fn member(&mut self, whole: &Type, index: usize) -> Result<Value, Trap> {
        let (_, ty) = whole.member(index)?;
        if self.ty()? != ty {
            return Err(ill_typed());
        }
        self.constant(&ty)
    }

    fn members(&mut self, whole: &Type, close: &str) -> Result<Value, Trap> {
        let mut count = 0;
        let members = self.list(close, |reader| {
            count += 1;
            reader.member(whole, count - 1)
        })?;
        Ok(members.into_iter().flatten().collect())
    }

    fn expression(&mut self, opcode: &str, ty: &Type) -> Result<Value, Trap> {
        let (operation, operands, result) = self.computation(opcode, true)?;
        if result != *ty {
            return Err(ill_typed());
        }
        let operands = operands.into_iter().map(Typed::into_constant);
        let extents = |(space, address): (Space, u64)| {
            let extent = self.scope.extents.get(space.slot(address))?;
            extent.as_ref().ok().copied()
        };
        let operands = operands.map(|value| Ok::<_, Trap>(value?.into_vec().into()));
        operation.apply(&operands.collect::<Result<Vec<_>, _>>()?, &extents)
    }
}
