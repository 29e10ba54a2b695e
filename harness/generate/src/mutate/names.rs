//! The names that a case declares and uses.

use std::collections::BTreeSet;

use warpsmith_reference::{Action, Case, Name, Node, Stmt};

/// The variable or counter that a statement declares.
fn declared(stmt: &Stmt) -> Option<Name> {
    match &stmt.action {
        Action::Let { name, .. } => Some(*name),
        Action::Call { result, .. } => *result,
        Action::For(counted) => Some(counted.counter),
        _ => None,
    }
}

/// The variables, regions and helpers that the statements use, in nested ones too.
pub(super) fn used<'a>(statements: impl IntoIterator<Item = &'a Stmt>) -> BTreeSet<Name> {
    let mut names = BTreeSet::new();
    for stmt in statements {
        stmt.walk(&mut |stmt| {
            if let Action::Assign { name, .. } | Action::Call { helper: name, .. } = stmt.action {
                names.insert(name);
            }
            for expr in stmt.subexpressions() {
                if let Node::Variable(name, _) | Node::Address(name, _) = expr.node {
                    names.insert(name);
                }
            }
        });
    }
    names
}

/// `names`, and all that the helpers among them use in turn.
pub(super) fn through_helpers(case: &Case, mut names: BTreeSet<Name>) -> BTreeSet<Name> {
    for helper in case.helpers.iter().rev() {
        if names.contains(&helper.name) {
            names.extend(used(&helper.body));
        }
    }
    names
}

pub(super) fn drop_unused(case: &mut Case) {
    let names = through_helpers(case, used(&case.kernel.body));
    case.helpers.retain(|helper| names.contains(&helper.name));
    case.parameters.retain(|one| names.contains(&one.name));
    case.regions.retain(|region| names.contains(&region.name));
    for function in case.functions_mut() {
        function.regions.retain(|one| names.contains(&one.name));
    }
}

/// A number from which on no name ends in one. Longer numbers than a `u32` are left to chance.
pub(super) fn unused(case: &Case) -> usize {
    let parameters = case.functions().flat_map(|function| &function.parameters);
    let names = (case.statements().into_iter().filter_map(declared))
        .chain(parameters.map(|&(name, _)| name))
        .chain(case.parameters.iter().map(|parameter| parameter.name))
        .chain(case.all_regions().map(|region| region.name))
        .chain(case.helpers.iter().map(|helper| helper.name));
    let number = |name: Name| {
        let digits = name.as_str().trim_matches(|c: char| !c.is_ascii_digit());
        digits.parse::<u32>().ok()
    };
    names.filter_map(number).max().map_or(0, |n| n as usize + 1)
}

/// Visits each name within a statement, where it is declared and where it is used.
pub(super) fn visit(stmt: &mut Stmt, visit: &mut impl FnMut(&mut Name)) {
    stmt.walk_mut(&mut |stmt| {
        match &mut stmt.action {
            Action::Let { name, .. } | Action::Assign { name, .. } => visit(name),
            Action::For(counted) => visit(&mut counted.counter),
            Action::Call { result, helper, .. } => {
                result.iter_mut().for_each(&mut *visit);
                visit(helper);
            }
            _ => {}
        }
        for expr in stmt.expressions_mut() {
            expr.walk_mut(&mut |expr| {
                if let Node::Variable(name, _) | Node::Address(name, _) = &mut expr.node {
                    visit(name);
                }
            });
        }
    });
}

/// Visits each name in a case but the kernel's own.
pub(super) fn visit_all(case: &mut Case, each: &mut impl FnMut(&mut Name)) {
    let parameters = case.parameters.iter_mut().map(|one| &mut one.name);
    let regions = case.regions.iter_mut().map(|region| &mut region.name);
    let helpers = case.helpers.iter_mut().map(|helper| &mut helper.name);
    parameters
        .chain(regions)
        .chain(helpers)
        .for_each(&mut *each);
    for function in case.functions_mut() {
        let parameters = function.parameters.iter_mut().map(|(name, _)| name);
        let regions = function.regions.iter_mut().map(|region| &mut region.name);
        parameters.chain(regions).for_each(&mut *each);
        for stmt in &mut function.body {
            visit(stmt, each);
        }
    }
}
