//! Types, names, literals and the text of expressions.

use std::fmt;

use warpsmith_reference::{Constant, Data, Name, Scalar};

/// The names of a vector's lanes.
const LANES: [char; 4] = ['x', 'y', 'z', 'w'];

/// An expression, which has no side effects.
#[derive(Clone)]
pub(super) struct Value {
    pub code: String,
    pub ty: Data,
    /// Whether it is a constant expression.
    pub is_constant: bool,
    /// Whether it is short and reads no memory, so that it may be repeated.
    pub is_simple: bool,
    /// Whether it needs parentheses as an operand.
    is_open: bool,
}

impl Value {
    pub fn named(code: String, ty: Data, is_constant: bool) -> Self {
        Self {
            code,
            ty,
            is_constant,
            is_simple: true,
            is_open: false,
        }
    }

    pub fn constant(constant: &Constant) -> Self {
        let ty = constant.ty();
        let lanes = match constant.lanes.as_slice() {
            &[lane] => return Self::literal(ty.scalar, lane),
            [first, ..] if constant.lanes.iter().all(|lane| lane == first) => &[*first],
            all => all,
        };
        // A constructor converts its arguments, so those of narrow types need no type of their own.
        let wide = match ty.scalar.bits() {
            8 | 16 => Scalar::I32,
            _ => ty.scalar,
        };
        let literal = |&lane: &u64| Self::literal(wide, wide.wrap(ty.scalar.value(lane)));
        let lanes: Vec<_> = lanes.iter().map(literal).collect();
        Self::named(Self::construct(ty, &lanes).code, ty, true)
    }

    pub fn splat(ty: Data, number: impl Into<i128>) -> Self {
        Self::constant(&Constant::splat(ty, number.into()))
    }

    fn literal(scalar: Scalar, lane: u64) -> Self {
        let number = scalar.value(lane);
        let sign = if scalar.is_signed() { "" } else { "u" };
        let width = match scalar.bits() {
            16 => "s",
            64 => "l",
            _ => "",
        };
        let code = match scalar {
            Scalar::Bool => (lane != 0).to_string(),
            Scalar::I8 | Scalar::U8 => format!("{}({number})", type_name(scalar.into())),
            // A minus sign is an operator, and the type cannot hold this one's operand.
            _ if number < -scalar.greatest() => format!("{lane:#x}{width}"),
            _ => format!("{number}{sign}{width}"),
        };
        Self {
            is_open: code.starts_with('-'),
            ..Self::named(code, scalar.into(), true)
        }
    }

    fn of(code: String, ty: Data, operands: &[&Self], is_open: bool) -> Self {
        Self {
            code,
            ty,
            is_constant: operands.iter().all(|operand| operand.is_constant),
            is_simple: false,
            is_open,
        }
    }

    /// A built-in function or a constructor.
    pub fn call(function: &str, ty: Data, operands: &[Self]) -> Self {
        let code = format!("{function}({})", list(operands));
        Self::of(code, ty, &Vec::from_iter(operands), false)
    }

    pub fn construct(ty: Data, operands: &[Self]) -> Self {
        Self::call(&type_name(ty), ty, operands)
    }

    pub fn cast(self, to: Scalar) -> Self {
        match self.ty.scalar == to {
            true => self,
            false => Self::construct(self.ty.of(to), &[self]),
        }
    }

    /// The value as `int` or `uint`, which an index or a selector must be.
    pub fn word(self) -> Self {
        let to = Scalar::integer(32, self.ty.scalar.is_signed());
        self.cast(to)
    }

    pub fn prefix(&self, operator: &str) -> Self {
        Self::of(format!("{operator}{self}"), self.ty, &[self], true)
    }

    pub fn infix(&self, operator: &str, other: &Self) -> Self {
        let code = format!("{self} {operator} {other}");
        Self::of(code, self.ty, &[self, other], true)
    }

    /// [`Value::infix`], for an operator that gives one bool.
    pub fn compare(&self, operator: &str, other: &Self) -> Self {
        let ty = Data::BOOL;
        Self {
            ty,
            ..self.infix(operator, other)
        }
    }

    pub fn choose(&self, a: &Self, b: &Self) -> Self {
        Self::of(format!("{self} ? {a} : {b}"), a.ty, &[self, a, b], true)
    }

    pub fn index(&self, index: &Self, ty: Data) -> Self {
        Self::of(format!("{self}[{}]", index.code), ty, &[self, index], false)
    }

    pub fn swizzle(&self, picks: &[u8]) -> Self {
        let letters: String = picks.iter().map(|&at| LANES[usize::from(at)]).collect();
        let ty = self.ty.scalar.lanes(picks.len() as u8);
        Self {
            is_simple: self.is_simple,
            ..Self::of(format!("{self}.{letters}"), ty, &[self], false)
        }
    }
}

/// As an operand.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.is_open {
            true => write!(f, "({})", self.code),
            false => f.write_str(&self.code),
        }
    }
}

pub(super) fn list(values: &[Value]) -> String {
    let codes: Vec<_> = values.iter().map(|value| value.code.as_str()).collect();
    codes.join(", ")
}

pub(super) fn type_name(ty: Data) -> String {
    let (bits, lanes) = (ty.scalar.bits(), ty.lanes);
    let (short, long) = match ty.scalar {
        Scalar::Bool => ("b", "bool"),
        scalar if scalar.is_signed() => ("i", "int"),
        _ => ("u", "uint"),
    };
    match (bits, ty.is_vector()) {
        (1 | 32, false) => long.to_owned(),
        (1 | 32, true) => format!("{short}vec{lanes}"),
        (_, false) => format!("{long}{bits}_t"),
        (_, true) => format!("{short}{bits}vec{lanes}"),
    }
}

/// Only a letter and digits are sure to be no word of GLSL's, and none of the emitter's.
pub(super) fn identifier(name: Name) -> String {
    match name.as_str()[1..].bytes().all(|byte| byte.is_ascii_digit()) {
        true => name.to_string(),
        false => format!("_{name}"),
    }
}

/// A variable would hide a function of the same name.
pub(super) fn helper_name(name: Name) -> String {
    format!("fn_{name}")
}
