//! Replaces an expression by the value that it had, or by an operand.

use warpsmith_reference::{Builtin, Expr, Node, Parameter};

use super::edit::{Names, builtin, number};
use super::search::Edit;
use super::view::{Time, View};

pub(super) fn simplify(view: &View, site: usize) -> Option<Vec<Edit>> {
    let place = *view.places.get(site)?;
    let (expr, stmt) = (place.expr, view.statements[place.statement]);
    let is_output = stmt.access().is_some() && std::ptr::eq(stmt.expressions()[2], expr);
    let is_last = is_output && view.statements.len() == 1;
    // A variable may matter in one statement and not in the next.
    let user = expr.operands.is_empty().then_some(stmt);
    let context = (user, view.case.blocks, view.case.threads);
    let mut found = Vec::new();
    let mut offer = |how: &str, time: Time, mut case, replacement: Expr| {
        // A new region's name says nothing of the edit.
        let shape = (how == "operand").then(|| replacement.clone());
        place.put(&mut case, replacement);
        found.push(Edit::once(case, (how, time, expr, shape, context)));
    };
    if expr.as_constant().is_some() {
        return Some(found);
    }

    for &time in view.times(expr) {
        let Some(constant) = view.constant(expr, time) else {
            break;
        };
        if view.is_uniform(expr, time) || !is_last {
            let value = Expr::of(Node::Constant(constant.clone()), []);
            offer("constant", time, view.case.clone(), value);
        }
        let (mut case, mut names) = (view.case.clone(), Names::new(view.case));
        if let Some(load) = view.opaque(expr, time, place.statement, &mut case, &mut names) {
            offer("load", time, case, load);
        }
        if view.is_uniform(expr, time) && expr.access().is_some() {
            let (name, value) = (names.fresh(), constant);
            let case = view.edited(|case| case.parameters.push(Parameter { name, value }));
            offer("parameter", time, case, Expr::variable(name, expr.ty));
        }
    }
    if expr.access().is_none() {
        for operand in expr.operands.iter().filter_map(|o| fit(o, expr)) {
            offer("operand", Time::First, view.case.clone(), operand);
        }
    }
    if expr.ty.as_data().is_none() {
        // Pointers of one type lie two conversions apart.
        let inner = expr.operands.iter().flat_map(|operand| &operand.operands);
        for pointer in inner.filter(|inner| inner.ty == expr.ty) {
            offer("operand", Time::First, view.case.clone(), pointer.clone());
        }
    }
    if expr.ty == number(0).ty && !view.is_uniform(expr, Time::First) {
        offer("gid", Time::First, view.case.clone(), builtin(Builtin::Gid));
    }
    Some(found)
}

/// An operand in the type of the whole, if a cast can make it so.
fn fit(operand: &Expr, whole: &Expr) -> Option<Expr> {
    if operand.as_constant().is_some() {
        return None;
    }
    if operand.ty == whole.ty {
        return Some(operand.clone());
    }
    let (from, to) = (operand.ty.as_data()?, whole.ty.as_data()?);
    (from.lanes == to.lanes).then(|| operand.clone().cast(to.scalar))
}
