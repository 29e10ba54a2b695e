//! Expressions, lane by lane.

use std::collections::HashMap;
use std::iter::zip;

use warpsmith_reference::{Builtin, Data, Expr, Name, Node, Op, Scalar, Space, Spelling};

use super::Dialect;
use super::name::Names;
use super::prelude::pointer_into;
use super::scalar;
use super::term::{Level, Shape, Term};
use super::types::{CType, has_array};
use super::value::{Form, Value, regroup};

/// What the expressions of one function need to know.
pub(super) struct Scope {
    pub dialect: Dialect,
    pub sm: u32,
    pub names: Names,
    /// The latest declaration of each name. A parameter or variable that is absent is whole.
    pub forms: HashMap<Name, Form>,
}

impl Scope {
    pub fn form(&self, name: Name) -> Form {
        self.forms.get(&name).copied().unwrap_or(Form::Whole)
    }

    pub fn value(&self, expr: &Expr) -> Value {
        if self.wants_simd(expr) {
            return Value::Simd(self.simd(expr));
        }
        let spelled = self.packed(expr).or_else(|| self.scalar_of_simd(expr));
        spelled.unwrap_or_else(|| self.plain(expr))
    }

    pub fn whole(&self, expr: &Expr) -> Term {
        self.value(expr).whole(expr.ty)
    }

    pub fn lanes(&self, expr: &Expr) -> Vec<Term> {
        self.value(expr).lanes(expr.ty.data())
    }

    /// The node with neither packed words nor clang's vectors. Its operands may have them.
    pub fn plain(&self, expr: &Expr) -> Value {
        let operands = &expr.operands;
        let source = || operands[0].ty.data().scalar;
        let whole = |k: usize| self.whole(&operands[k]);
        let lanes = match &expr.node {
            Node::Variable(name, ty) => {
                let form = self.form(*name);
                return form.read(*ty, Term::variable(form.ctype(*ty), self.names.of(*name)));
            }
            Node::Address(name, _) => {
                return Value::Whole(Term::variable(expr.ty, self.names.of(*name)));
            }
            Node::Load(..) => {
                let form = self.spelled_form(expr.ty, expr.spellings);
                return self.load(&expr.access().expect("a load"), form);
            }
            Node::Offset => return Value::Whole(self.address(&operands[0], &operands[1])),
            Node::Convert(_) => return Value::Whole(convert(self.dialect, expr, whole(0))),
            Node::When => return Value::Whole(whole(0).choose(Shape::When, &whole(1), &whole(2))),
            Node::Select if operands[0].ty.lanes() == 1 => {
                return Value::Whole(whole(0).choose(Shape::Select, &whole(1), &whole(2)));
            }
            Node::Select => {
                let [conditions, a, b] = [0, 1, 2].map(|k| self.lanes(&operands[k]));
                let choose = |(c, (a, b)): (Term, (Term, Term))| c.choose(Shape::Select, &a, &b);
                zip(conditions, zip(a, b)).map(choose).collect()
            }
            Node::Constant(constant) => {
                let literal = |&lane: &u64| Term::literal(constant.scalar, lane);
                constant.lanes.iter().map(literal).collect()
            }
            Node::Builtin(builtin) => vec![self.builtin(*builtin)],
            Node::Lanewise(op) => self.lanewise(*op, expr),
            Node::Cast(to) => {
                let cast = |lane: &Term| scalar::cast(source(), *to, lane);
                self.lanes(&operands[0]).iter().map(cast).collect()
            }
            Node::Bitcast(to) => match self.value(&operands[0]) {
                Value::Words(words) if to.bytes().is_multiple_of(4) => {
                    regroup(&words, Scalar::U32, to.scalar)
                }
                value => regroup(&value.lanes(operands[0].ty.data()), source(), to.scalar),
            },
            Node::Vector => (0..operands.len()).map(whole).collect(),
            Node::Broadcast(lanes) => vec![whole(0); usize::from(*lanes)],
            Node::Ramp(_) => ramp(expr.ty.data(), &whole(0), &whole(1)),
            Node::Extract => vec![self.extract(&operands[0], &whole(1))],
            Node::Insert => return self.insert(&operands[0], &whole(1), &whole(2)),
            Node::Shuffle(picks) => {
                let lanes = [self.lanes(&operands[0]), self.lanes(&operands[1])].concat();
                let pick = |&k: &u8| lanes[usize::from(k)].clone();
                picks.iter().map(pick).collect()
            }
            Node::InSpace(space) => {
                let test = format!("__is{}", crate::capitalised(space));
                vec![Term::call(Scalar::U32, &test, &[&whole(0)]).convert(Scalar::Bool)]
            }
            Node::Fetch(op) => {
                vec![self.atomic(*op, &expr.update().expect("an atomic"), &operands[2])]
            }
            Node::Warp(..) => vec![self.warp(expr)],
        };
        Value::Lanes(lanes)
    }

    pub fn builtin(&self, builtin: Builtin) -> Term {
        let variable = match builtin {
            Builtin::Thread => "threadIdx",
            Builtin::Block => "blockIdx",
            Builtin::Threads => "blockDim",
            Builtin::Blocks => "gridDim",
            Builtin::Gid => {
                let parts = [Builtin::Block, Builtin::Threads, Builtin::Thread];
                let [block, threads, thread] = parts.map(|part| self.builtin(part));
                return block.op("*", &threads).op("+", &thread);
            }
        };
        let text = match self.dialect {
            Dialect::Nvrtc => format!("{variable}.x"),
            Dialect::Clang => format!("{variable}_x()"),
        };
        Term::new(Scalar::U32, Shape::Atom(text), &[])
    }

    fn lanewise(&self, op: Op, expr: &Expr) -> Vec<Term> {
        let scalar = expr.operands[0].ty.data().scalar;
        let columns: Vec<_> = expr.operands.iter().map(|e| self.lanes(e)).collect();
        let lane = |k: usize| {
            let operands: Vec<_> = columns.iter().map(|lanes| lanes[k].clone()).collect();
            let is_lacking = matches!(op, Op::Dot4 | Op::Dot2) && self.sm < 61;
            match is_lacking || expr.spellings.contains(Spelling::Expanded) {
                true => scalar::expanded(op, scalar, &operands),
                false => scalar::operation(self.dialect, op, scalar, &operands),
            }
        };
        (0..expr.ty.lanes()).map(lane).collect()
    }

    /// A literal index that is out of range comes from a cast in dead code.
    fn extract(&self, vector: &Expr, index: &Term) -> Term {
        let ty = vector.ty.data();
        let value = self.value(vector);
        if let Some(lane) = index.as_literal() {
            return value.lanes(ty)[lane as usize % usize::from(ty.lanes)].clone();
        }
        if has_array(ty) {
            let shape = Shape::Pattern("@.s[@]".into(), Level::Primary, Level::Primary);
            return Term::new(ty.scalar, shape, &[&value.whole(vector.ty).held(ty), index]);
        }
        let lanes = value.lanes(ty);
        let lanes: Vec<_> = lanes.iter().map(|lane| lane.convert(ty.scalar)).collect();
        let slots = vec!["@"; lanes.len()].join(", ");
        let steps = format!("{} $[] = {{{slots}}};", CType::from(ty.scalar));
        let lanes: Vec<_> = lanes.iter().collect();
        let array = Term::new(CType::Pointer(ty.lane()), Shape::Steps(steps), &lanes);
        array.subscript(ty.scalar, index)
    }

    fn insert(&self, vector: &Expr, index: &Term, new: &Term) -> Value {
        let ty = vector.ty.data();
        if has_array(ty) {
            let steps = Shape::Steps(format!("{} $ = @;\n$.s[@] = @;", CType::Data(ty)));
            let operands = [&self.whole(vector), index, &new.implicit(ty.scalar)];
            return Value::Whole(Term::new(vector.ty, steps, &operands));
        }
        let lane = |(k, old): (i128, Term)| match index.as_literal() {
            Some(chosen) if chosen == k => new.clone(),
            Some(_) => old,
            None => {
                let is_chosen = index.binary(Scalar::Bool, "==", &Term::int(k));
                is_chosen.choose(Shape::Select, new, &old)
            }
        };
        Value::Lanes(zip(0.., self.lanes(vector)).map(lane).collect())
    }
}

fn ramp(ty: Data, base: &Term, stride: &Term) -> Vec<Term> {
    let apply = |op, a: &Term, b: Term| scalar::expanded(op, ty.scalar, &[a.clone(), b]);
    let lane = |k: u8| match (k, stride.as_literal()) {
        (0, _) => base.clone(),
        (1, _) => apply(Op::Add, base, stride.clone()),
        (_, Some(step)) => apply(
            Op::Add,
            base,
            Term::literal(ty.scalar, step * i128::from(k)),
        ),
        _ => apply(
            Op::Add,
            base,
            apply(Op::Mul, stride, Term::literal(ty.scalar, k)),
        ),
    };
    (0..ty.lanes).map(lane).collect()
}

/// The space that `expr` converts a pointer to. `@expanded` leaves the compiler to infer it.
pub(super) fn explicit_conversion(expr: &Expr) -> Option<Space> {
    match expr.node {
        Node::Convert(Space::Generic) => None,
        Node::Convert(space) if !expr.spellings.contains(Spelling::Expanded) => Some(space),
        _ => None,
    }
}

/// C++ dereferences only generic pointers, so a conversion to a space goes there and back.
fn convert(dialect: Dialect, expr: &Expr, pointer: Term) -> Term {
    let Some(space) = explicit_conversion(expr) else {
        return pointer;
    };
    let ty = pointer.ty;
    let (there, least) = match dialect {
        Dialect::Clang => (format!("({})@", pointer_into(space)), Level::Prefix),
        _ => (
            format!("__cvta_{space}_to_generic(__cvta_generic_to_{space}(@))"),
            Level::Choice,
        ),
    };
    let shape = Shape::Pattern(format!("({ty}){there}"), Level::Cast, least);
    Term::new(ty, shape, &[&pointer])
}
