//! Expressions as terms.

use warpsmith_reference::{
    Builtin, Constant, Data, Expr, Node, Op, Scalar, Spelling, Spellings, Storage,
};

use super::lanes::recut;
use super::script::{Home, Script};
use super::term::Term;

impl Script<'_> {
    /// The value of an expression whose type [`Script::is_whole`]. Statements may come first.
    pub fn value(&mut self, expr: &Expr) -> Term {
        let (ty, operands) = (expr.ty.data(), &expr.operands);
        if ty.is_vector() && !self.fits_one_term(expr) {
            return self.array(expr).span().whole(ty.lanes);
        }
        let from = operands.first().and_then(|first| first.ty.as_data());
        let from = from.unwrap_or(ty);
        let constant_lane = || Some(operands[1].as_constant()?.lanes[0] as u8);
        match &expr.node {
            Node::Constant(constant) => Term::constant(constant),
            Node::Variable(name, _) => match &self.homes[name] {
                Home::Bound(value) => value.clone(),
                Home::Cell(buffer) | Home::Array(buffer) => buffer.span().whole(ty.lanes),
            },
            // The language promises that no compiler knows it. TVM does not fold a bit count.
            Node::Builtin(Builtin::Blocks) => {
                let one = Term::call("popcount", [&Term::scalar(ty.scalar, 1)]);
                match self.case.blocks {
                    1 => one,
                    blocks => one.infix("*", &Term::scalar(ty.scalar, blocks.into())),
                }
            }
            Node::Builtin(builtin) => match self.builtin(*builtin) {
                number if number.as_number().is_some() => Term::Atom(format!("T.uint32({number})")),
                index => index.cast(ty),
            },
            Node::Load(..) => {
                let access = expr.access().expect("it is a load");
                let whole = self.load(&access);
                whole.unwrap_or_else(|| self.loaded_lanes(&access).remove(0))
            }
            Node::When => self.when(expr),
            Node::Bitcast(_) if !self.is_whole(from) => {
                let parts = self.lanes(&operands[0]);
                recut(&parts, from.scalar, ty.scalar).remove(0)
            }
            Node::Extract => match constant_lane().filter(|_| self.is_whole(from)) {
                Some(lane) => Term::shuffle(&[self.value(&operands[0])], [lane]),
                None => {
                    let array = self.array(&operands[0]);
                    array.at(&self.index(&operands[1]))
                }
            },
            Node::Insert => {
                let parts = [0, 2].map(|at| self.value(&operands[at]));
                let pick = |lane| match constant_lane() == Some(lane) {
                    true => ty.lanes,
                    false => lane,
                };
                Term::shuffle(&parts, (0..ty.lanes).map(pick))
            }
            node => {
                let terms: Vec<_> = operands.iter().map(|one| self.value(one)).collect();
                match node {
                    Node::Lanewise(op) => operation(*op, from, expr.spellings, &terms),
                    Node::Cast(to) => cast(from, *to, &terms[0]),
                    Node::Bitcast(to) => bitcast(from, *to, &terms[0]),
                    Node::Select => Term::call("Select", &terms),
                    Node::Vector => Term::shuffle(&terms, 0..ty.lanes),
                    Node::Broadcast(lanes) => terms[0].broadcast(*lanes),
                    Node::Ramp(lanes) => terms[0].ramp(&terms[1], *lanes),
                    Node::Shuffle(picks) => Term::shuffle(&terms, picks.iter().copied()),
                    _ => unreachable!("the profile has no pointers, atomics or warps"),
                }
            }
        }
    }

    /// Whether TIR has a node for a vector of a type that [`Script::is_whole`].
    pub fn fits_one_term(&self, vector: &Expr) -> bool {
        let operands = &vector.operands;
        let is_whole = |one: &Expr| one.ty.as_data().is_none_or(|ty| self.is_whole(ty));
        operands.iter().all(is_whole)
            && match &vector.node {
                Node::Insert => operands[1].as_constant().is_some(),
                Node::Shuffle(picks) => {
                    picks.len() <= operands.iter().map(|one| one.ty.lanes()).sum()
                }
                _ => (vector.access()).is_none_or(|access| self.as_stored(&access).is_some()),
            }
    }

    /// `Select` may evaluate both choices, and only `if_then_else` guards them.
    fn when(&mut self, expr: &Expr) -> Term {
        let condition = self.value(&expr.operands[0]);
        let [(a, before_a), (b, before_b)] =
            [1, 2].map(|at| self.suite(|script| script.value(&expr.operands[at])));
        if before_a.is_empty() && before_b.is_empty() {
            return Term::call("if_then_else", [&condition, &a, &b]);
        }
        let ty = expr.ty.data();
        let result = self.allocate(Storage::Local, ty.lane(), ty.lanes.into());
        let result = result.span().whole(ty.lanes);
        let arms = [
            (format!("if {condition}"), a, before_a),
            ("else".into(), b, before_b),
        ];
        for (heading, value, mut suite) in arms {
            suite.push(format!("{result} = {value}"));
            self.under(heading, suite);
        }
        result
    }
}

/// `ty` is the type of the operands.
pub(super) fn operation(op: Op, ty: Data, spellings: Spellings, operands: &[Term]) -> Term {
    use Op::*;
    let (a, b) = (&operands[0], operands.last().expect("there is an operand"));
    let zero = Term::constant(&Constant::splat(ty, 0));
    let is_signed = ty.scalar.is_signed();
    let with_other_sign = |op, operands: [&Term; 2]| {
        let other = ty.of(Scalar::integer(ty.scalar.bits(), !is_signed));
        let operands = operands.map(|operand| operand.cast(other));
        operation(op, other, spellings, &operands).cast(ty)
    };
    let choose = |test, a: &Term, b: &Term| Term::call("Select", [&a.infix(test, b), a, b]);
    // Writing a compound operand twice would double the text at each level.
    let is_expanded = spellings.contains(Spelling::Expanded)
        && operands.iter().all(|one| matches!(one, Term::Atom(_)));
    let is_logical = ty == Data::BOOL && !spellings.contains(Spelling::Expanded);
    let operator = match op {
        // TVM refuses on purpose to subtract from an unsigned zero.
        Sub | SubExact if !is_signed && *a == zero => return with_other_sign(Sub, [a, b]),
        Neg => return operation(Sub, ty, spellings, &[zero, a.clone()]),
        // TIR does not say what a left shift makes of a negative value.
        Shl if is_signed && ty.scalar.bits() < 32 => return with_other_sign(Shl, [a, b]),
        Min if is_expanded => return choose("<", a, b),
        Max if is_expanded => return choose(">", a, b),
        And if is_logical => return Term::call("And", [a, b]),
        Or if is_logical => return Term::call("Or", [a, b]),
        Not if ty.scalar == Scalar::Bool => return Term::call("Not", [a]),
        Not => return a.prefix("~"),
        Abs => return Term::call("abs", [a]),
        Min => return Term::call("min", [a, b]),
        Max => return Term::call("max", [a, b]),
        Div => return Term::call("truncdiv", [a, b]),
        Rem => return Term::call("truncmod", [a, b]),
        Add | AddExact => "+",
        Sub | SubExact => "-",
        Mul | MulExact => "*",
        FloorDiv => "//",
        FloorMod => "%",
        And => "&",
        Or => "|",
        Xor => "^",
        Shl => "<<",
        Shr => ">>",
        Eq => "==",
        Ne => "!=",
        Lt => "<",
        Le => "<=",
        Gt => ">",
        Ge => ">=",
        FunnelLeft | FunnelRight | MulHigh | AddSat | SubSat | Popcount | Clz | Ctz | Reverse
        | Permute | Dot4 | Dot2 => unreachable!("the profile lacks `{op}`"),
    };
    a.infix(operator, b)
}

pub(super) fn cast(from: Data, to: Scalar, value: &Term) -> Term {
    match to {
        _ if from.scalar == to => value.clone(),
        Scalar::Bool => value.infix("!=", &Term::constant(&Constant::splat(from, 0))),
        _ => value.cast(from.of(to)),
    }
}

pub(super) fn bitcast(from: Data, to: Data, value: &Term) -> Term {
    match from == to {
        true => value.clone(),
        false => Term::typed("reinterpret", to, value),
    }
}
