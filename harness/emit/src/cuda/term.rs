//! C expressions. A clone of a term is the same term, and is evaluated once.

use std::ops::Deref;
use std::rc::Rc;

use warpsmith_reference::{Data, Scalar};

use super::types::{CType, MEMBERS, has_array, promoted};

/// How tightly an expression binds. Shifts count as `Bits`, and those are always in parentheses
/// within another operator, where C's order surprises readers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Choice,
    Logic,
    Bits,
    Comparison,
    Sum,
    Product,
    Prefix,
    Cast,
    Primary,
}

#[derive(Clone)]
pub(super) struct Term(Rc<Node>);

pub(super) struct Node {
    pub ty: CType,
    pub shape: Shape,
    pub operands: Vec<Term>,
}

pub(super) enum Shape {
    Literal(i128),
    Variable(String),
    /// Text without operands that is short enough to repeat.
    Atom(String),
    Cast,
    /// A suffix that picks a lane.
    Member(String),
    Binary(&'static str),
    /// Text with an `@` for each operand. The levels are the term's own, and the least that the
    /// first operand must have. The others stand within brackets.
    Pattern(String, Level, Level),
    /// The operands between an opening text and a closing bracket.
    List(String, char),
    /// `?:`, where both choices are safe to evaluate.
    Select,
    /// `?:`, where only the chosen one is.
    When,
    /// Statements that declare and fill the temporary `$`, with an `@` for each operand.
    Steps(String),
    /// The operand, with all that it reads from memory read before the statement.
    Settled,
}

impl Deref for Term {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl Term {
    pub fn new(ty: impl Into<CType>, shape: Shape, operands: &[&Self]) -> Self {
        Self(Rc::new(Node {
            ty: ty.into(),
            shape,
            operands: operands.iter().copied().cloned().collect(),
        }))
    }

    pub fn identity(&self) -> *const Node {
        Rc::as_ptr(&self.0)
    }

    /// `value` is wrapped to the type.
    pub fn literal(scalar: Scalar, value: impl Into<i128>) -> Self {
        let value = scalar.value(scalar.wrap(value.into()));
        Self::new(scalar, Shape::Literal(value), &[])
    }

    pub fn int(value: impl Into<i128>) -> Self {
        Self::literal(Scalar::I32, value)
    }

    pub fn variable(ty: impl Into<CType>, name: String) -> Self {
        Self::new(ty, Shape::Variable(name), &[])
    }

    pub fn call(ty: impl Into<CType>, function: &str, arguments: &[&Self]) -> Self {
        Self::new(ty, Shape::List(format!("{function}("), ')'), arguments)
    }

    pub fn braces(ty: CType, lanes: &[Self]) -> Self {
        // A braced list forbids narrowing.
        let exact = |lane: &Self| lane.convert(ty.data().scalar);
        let lanes: Vec<_> = lanes.iter().map(exact).collect();
        let lanes: Vec<_> = lanes.iter().collect();
        Self::new(ty, Shape::List(format!("{ty}{{"), '}'), &lanes)
    }

    pub fn as_literal(&self) -> Option<i128> {
        match self.shape {
            Shape::Literal(value) => Some(value),
            _ => None,
        }
    }

    pub fn scalar(&self) -> Scalar {
        self.ty.data().scalar
    }

    pub fn binary(&self, ty: impl Into<CType>, symbol: &'static str, other: &Self) -> Self {
        Self::new(ty, Shape::Binary(symbol), &[self, other])
    }

    /// An operator whose result has the promoted type of this, its left operand.
    pub fn op(&self, symbol: &'static str, other: &Self) -> Self {
        self.binary(self.computed(), symbol, other)
    }

    pub fn prefix(&self, symbol: char) -> Self {
        let shape = Shape::Pattern(format!("{symbol}@"), Level::Prefix, Level::Cast);
        Self::new(self.computed(), shape, &[self])
    }

    /// `shape` is [`Shape::Select`] or [`Shape::When`].
    pub fn choose(&self, shape: Shape, a: &Self, b: &Self) -> Self {
        Self::new(a.computed(), shape, &[self, a, b])
    }

    fn computed(&self) -> CType {
        match self.ty {
            CType::Data(data) if !data.is_vector() => promoted(data.scalar).into(),
            ty => ty,
        }
    }

    pub fn subscript(&self, ty: impl Into<CType>, index: &Self) -> Self {
        let shape = Shape::Pattern("@[@]".into(), Level::Primary, Level::Primary);
        Self::new(ty, shape, &[self, index])
    }

    pub fn dereference(&self, ty: CType) -> Self {
        let shape = Shape::Pattern("*@".into(), Level::Prefix, Level::Cast);
        Self::new(ty, shape, &[self])
    }

    /// A lane of a struct or of one of clang's vectors.
    pub fn lane(&self, lane: u8) -> Self {
        Self::new(self.scalar(), Shape::Member(self.suffix(lane)), &[self])
    }

    /// A lane of a struct in memory, whose other lanes must not be read.
    pub fn member(&self, lane: u8) -> Self {
        let pattern = format!("@{}", self.suffix(lane));
        let shape = Shape::Pattern(pattern, Level::Primary, Level::Primary);
        Self::new(self.scalar(), shape, &[self])
    }

    fn suffix(&self, lane: u8) -> String {
        match self.ty {
            CType::Simd(_) => format!("[{lane}]"),
            ty if has_array(ty.data()) => format!(".s[{lane}]"),
            _ => format!(".{}", MEMBERS[usize::from(lane)]),
        }
    }

    /// A cast to a type that [`CType`] may lack, under which the term serves as `ty`.
    pub fn cast_as(&self, ty: CType, written: &str) -> Self {
        let shape = Shape::Pattern(format!("({written})@"), Level::Cast, Level::Prefix);
        Self::new(ty, shape, &[self])
    }

    /// This scalar as exactly the type `to`.
    pub fn convert(&self, to: Scalar) -> Self {
        match &self.shape {
            _ if self.scalar() == to => self.clone(),
            &Shape::Literal(value) if to == Scalar::Bool => Self::literal(to, value != 0),
            &Shape::Literal(value) => Self::literal(to, value),
            _ if to == Scalar::Bool => self.binary(to, "!=", &Self::int(0)),
            Shape::Cast if to.bits() <= self.scalar().bits() => self.operands[0].convert(to),
            _ => Self::new(to, Shape::Cast, &[self]),
        }
    }

    /// For a place that compares with zero by itself, such as an `if`.
    pub fn condition(&self) -> Self {
        match (&self.shape, &self.operands[..]) {
            (Shape::Binary("!="), [value, zero]) if zero.as_literal() == Some(0) => value.clone(),
            _ => self.clone(),
        }
    }

    /// [`Term::convert`] for a value that `to` can hold: no cast where promotion does the same.
    pub fn widen(&self, to: Scalar) -> Self {
        match promoted(self.scalar()) == promoted(to) {
            true => self.clone(),
            false => self.convert(to),
        }
    }

    /// For a place that converts to `to` by itself, such as an assignment.
    pub fn implicit(&self, to: impl Into<CType>) -> Self {
        match (&self.shape, to.into()) {
            (Shape::Cast, CType::Data(to)) if to.scalar.bits() <= self.scalar().bits() => {
                self.operands[0].clone()
            }
            _ => self.clone(),
        }
    }

    /// The value in a variable of type `ty`, whose address can be taken.
    pub fn held(&self, ty: Data) -> Self {
        let ty = CType::Data(ty);
        match self.shape {
            Shape::Variable(_) if self.ty == ty => self.clone(),
            _ => {
                let steps = format!("{} = @;", ty.declare("$"));
                Self::new(ty, Shape::Steps(steps), &[&self.implicit(ty)])
            }
        }
    }

    pub fn settled(&self) -> Self {
        Self::new(self.ty, Shape::Settled, &[self])
    }
}
