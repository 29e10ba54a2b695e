//! The text of expressions and types.

use std::fmt;

use warpsmith_reference::{Constant, Data, Scalar};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    /// A name or a constant, which may be repeated at no cost.
    Atom(String),
    /// A call or a subscript.
    Closed(String),
    /// It needs brackets to be an operand.
    Open(String),
}

impl Term {
    pub fn number(number: impl fmt::Display) -> Self {
        Self::Atom(number.to_string())
    }

    pub fn call<'a>(function: &str, arguments: impl IntoIterator<Item = &'a Term>) -> Self {
        Self::Closed(format!("T.{function}({})", list(arguments)))
    }

    /// A call whose first argument is a type.
    pub fn typed(function: &str, ty: Data, value: &Term) -> Self {
        Self::Closed(format!("T.{function}(\"{}\", {value})", dtype(ty)))
    }

    pub fn cast(&self, to: impl Into<Data>) -> Self {
        Self::typed("Cast", to.into(), self)
    }

    pub fn infix(&self, operator: &str, right: &Term) -> Self {
        Self::Open(format!("{} {operator} {}", self.operand(), right.operand()))
    }

    pub fn prefix(&self, operator: &str) -> Self {
        Self::Open(format!("{operator}{}", self.operand()))
    }

    /// `self * factor + offset` for an index, without the parts that change nothing.
    pub fn scaled(&self, factor: usize, offset: usize) -> Self {
        match (self.as_number(), factor, offset) {
            (Some(number), ..) => Self::number(number * factor as i64 + offset as i64),
            (_, 1, 0) => self.clone(),
            (_, 1, _) => self.infix("+", &Self::number(offset)),
            _ => self.infix("*", &Self::number(factor)).scaled(1, offset),
        }
    }

    /// The value of a bare number, which Python would compute with by its own rules.
    pub fn as_number(&self) -> Option<i64> {
        self.to_string().parse().ok()
    }

    /// Whether it has a subscript, which follows a name where a list does not.
    pub fn reads_memory(&self) -> bool {
        let text = self.to_string();
        let mut pairs = text.as_bytes().windows(2);
        pairs.any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'[')
    }

    pub fn ramp(&self, stride: &Term, lanes: u8) -> Self {
        Self::call("Ramp", [self, stride, &Self::number(lanes)])
    }

    pub fn broadcast(&self, lanes: u8) -> Self {
        match lanes {
            1 => self.clone(),
            _ => Self::call("Broadcast", [self, &Self::number(lanes)]),
        }
    }

    pub fn shuffle(parts: &[Term], picks: impl IntoIterator<Item = u8>) -> Self {
        let picks = list(picks);
        Self::Closed(format!("T.Shuffle([{}], [{picks}])", list(parts)))
    }

    pub fn scalar(scalar: Scalar, lane: u64) -> Self {
        let name = dtype(scalar.into());
        Self::Atom(match scalar {
            Scalar::Bool if lane == 0 => "T.bool(False)".to_owned(),
            Scalar::Bool => "T.bool(True)".to_owned(),
            // The script takes no literal beyond the range of `int64`.
            Scalar::U64 if lane >> 63 == 1 => format!("T.bitwise_not(T.uint64({}))", !lane),
            _ => format!("T.{name}({})", scalar.value(lane)),
        })
    }

    pub fn constant(constant: &Constant) -> Self {
        let lane = |&lane| Self::scalar(constant.scalar, lane);
        let (lanes, count): (Vec<_>, _) = (
            constant.lanes.iter().map(lane).collect(),
            constant.ty().lanes,
        );
        match is_splat(constant) {
            true => lanes[0].broadcast(count),
            false => Self::shuffle(&lanes, 0..count),
        }
    }

    fn operand(&self) -> String {
        match self {
            Self::Open(text) => format!("({text})"),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Atom(text) | Self::Closed(text) | Self::Open(text)) = self;
        f.write_str(text)
    }
}

pub(super) fn is_splat(constant: &Constant) -> bool {
    constant.lanes.iter().all(|&lane| lane == constant.lanes[0])
}

fn list(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

pub(super) fn dtype(ty: Data) -> String {
    let scalar = match ty.scalar {
        Scalar::Bool => "bool".to_owned(),
        signed if signed.is_signed() => format!("int{}", signed.bits()),
        unsigned => format!("uint{}", unsigned.bits()),
    };
    match ty.lanes {
        1 => scalar,
        lanes => format!("{scalar}x{lanes}"),
    }
}
