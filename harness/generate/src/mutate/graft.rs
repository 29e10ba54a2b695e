//! Brings code into a kernel along with the regions and helpers that it needs, and joins it to the
//! kernel's own values.

use std::collections::{BTreeMap, BTreeSet};

use warpsmith_reference::{Action, Block, Case, Expr, Name, Node, Stmt, Type};

use super::point::introduced;
use super::{expressions, names};
use crate::builder::Builder;
use crate::scope::Variable;

/// Has the generator write a few statements, with memory of their own.
pub(super) fn new_code(builder: &mut Builder) -> Option<()> {
    let number = builder.any_in_kernel()?;
    builder.go_to(number)?;
    let before = builder.case.statements().len();
    let (scope, place) = (std::mem::take(&mut builder.scope), builder.place);
    let old_regions = std::mem::take(&mut builder.case.regions);
    builder.declare_regions();
    builder.case.regions.splice(..0, old_regions);
    builder.define_helpers();
    let regions = builder.declare_function_regions();
    builder.case.kernel.regions.extend(regions);
    // The statements of the new helpers come before the kernel's.
    let number = number + builder.case.statements().len() - before;

    (builder.scope, builder.place) = (scope, place);
    let (mark, mut code) = (builder.scope.mark(), Block::new());
    builder.initialise_regions(&mut code);
    builder.budget = builder.dice.between(2..=6) as usize;
    while builder.budget > 0 {
        builder.statement(&mut code);
    }
    builder.observe_regions(&mut code);
    builder.close(mark, &mut code);
    builder.insert_at(number, code)
}

/// Puts one of the donor's expressions in place of a value, over variables that are in scope there.
pub(super) fn expression_of(builder: &mut Builder, donor: &Case) -> Option<()> {
    let is_portable = |expr: &&Expr| {
        let mut touches_memory = false;
        expr.walk(&mut |inner| touches_memory |= inner.ty.as_pointer().is_some());
        !expr.operands.is_empty() && !touches_memory
    };
    let all = donor.statements().into_iter().flat_map(expressions::values);
    let portable = all.map(|(_, expr)| expr).filter(is_portable);
    let mut new = builder.dice.any(portable.take(u16::MAX.into()))?.clone();
    let graft = |b: &mut Builder, old: Expr| {
        let mut values = BTreeMap::new();
        rebind(&mut new, &mut |name, ty| {
            // The old value lives on as the first operand.
            let is_first = values.is_empty();
            let value = values.entry(name).or_insert_with(|| match is_first {
                true => b.adapt(old.clone(), ty.data()),
                false => b.expression(ty.data(), 0),
            });
            value.clone()
        });
        Some(b.adapt(new, old.ty.data()))
    };
    expressions::replace(builder, |_| true, graft)
}

fn rebind(expr: &mut Expr, value: &mut impl FnMut(Name, Type) -> Expr) {
    match expr.node {
        Node::Variable(name, ty) => *expr = value(name, ty),
        _ => (expr.operands.iter_mut()).for_each(|operand| rebind(operand, value)),
    }
}

/// Inserts a run of the statements of the donor's kernel.
pub(super) fn statements_of(builder: &mut Builder, donor: &Case) -> Option<()> {
    let donor = renamed(builder, donor);
    let body = &donor.kernel.body;
    let start = builder.dice.any((0..body.len()).take(u16::MAX.into()))?;
    let end = body.len().min(start + builder.dice.pick(&[1, 2, 4, 8]));
    let (borrowed, needed) = slice(&donor, &body[..start], &body[start..end]);

    let number = builder.any_in_kernel()?;
    builder.go_to(number)?;
    let (mark, mut code) = (builder.scope.mark(), Block::new());
    let parameters = donor.parameters.iter();
    let parameters = parameters.map(|one| (one.name, one.value.ty().into()));
    let earlier = body[..start].iter().filter_map(|s| introduced(&donor, s));
    for (name, ty) in parameters.chain(earlier) {
        if let Some(data) = ty.as_data().filter(|_| needed.contains(&name)) {
            let value = builder.expression(data, 0);
            code.push(Action::Let { name, value }.into());
        }
    }
    code.extend(borrowed);
    for stmt in &code {
        let variable = introduced(&donor, stmt).filter(|(_, ty)| ty.as_data().is_some());
        let variable = variable.map(|(name, ty)| Variable::assignable(name, ty, None));
        builder.scope.variables.extend(variable);
    }
    builder.close(mark, &mut code);
    builder.insert_at(number, code)?;

    let case = &mut builder.case;
    // Each parent's regions have room for its own threads.
    case.blocks = case.blocks.min(donor.blocks);
    case.threads = case.threads.min(donor.threads);
    case.regions.extend(donor.regions);
    case.kernel.regions.extend(donor.kernel.regions);
    case.helpers.extend(donor.helpers);
    Some(())
}

/// A copy that shares no name with the builder's case.
fn renamed(builder: &mut Builder, donor: &Case) -> Case {
    let (mut donor, mut fresh) = (donor.clone(), BTreeMap::new());
    names::visit_all(&mut donor, &mut |name| {
        let letters = name.as_str().chars().take_while(char::is_ascii_lowercase);
        let prefix: String = letters.take(3).collect();
        *name = *fresh.entry(*name).or_insert_with(|| builder.name(&prefix));
    });
    donor
}

/// `run`, behind those of the `earlier` statements that make its pointers and first fill its
/// memory. Also gives the names that they all use.
fn slice(donor: &Case, earlier: &[Stmt], run: &[Stmt]) -> (Block, BTreeSet<Name>) {
    let uses = |stmt: &Stmt| names::through_helpers(donor, names::used([stmt]));
    let mut needed: BTreeSet<Name> = run.iter().flat_map(uses).collect();
    let used_earlier: Vec<_> = earlier.iter().map(uses).collect();
    let mut code: Block = run.iter().rev().cloned().collect();
    for (at, stmt) in earlier.iter().enumerate().rev() {
        let pointer = introduced(donor, stmt).filter(|(_, ty)| ty.as_pointer().is_some());
        let fills = donor.all_regions().any(|region| {
            let first = used_earlier.iter().position(|u| u.contains(&region.name));
            !region.storage.is_initialised() && needed.contains(&region.name) && first == Some(at)
        });
        if fills || pointer.is_some_and(|(name, _)| needed.contains(&name)) {
            needed.extend(&used_earlier[at]);
            code.push(stmt.clone());
        }
    }
    code.reverse();
    (code, needed)
}
