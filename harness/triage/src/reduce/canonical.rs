//! Gives a case standard names and order, so that two reductions of one bug tend to read the same.

use std::collections::HashMap;

use warpsmith_reference::{Action, Case, Name, Node, Stmt, Storage};

use super::edit::{declared, expressions, named, rewrite, written_regions};
use super::regions::region_mut;

pub(super) fn form(old: &Case) -> Case {
    let mut case = old.clone();
    let used: Vec<Name> = expressions(old).filter_map(named).collect();
    let written = written_regions(old);
    let first_use = |name: Name| used.iter().position(|&other| other == name);
    case.parameters.sort_by_key(|p| first_use(p.name));
    (case.regions).sort_by_key(|r| (written.contains(&r.name), first_use(r.name)));

    let (mut names, mut counts) = (HashMap::new(), HashMap::new());
    let mut name = |old: Name, prefix: &'static str| {
        *names.entry(old).or_insert_with(|| {
            let count = counts.entry(prefix).or_insert(0);
            *count += 1;
            Name::numbered(prefix, *count - 1)
        })
    };
    for parameter in &mut case.parameters {
        parameter.name = name(parameter.name, "p");
    }
    for helper in &mut case.helpers {
        helper.name = name(helper.name, "f");
        for (parameter, _) in &mut helper.parameters {
            *parameter = name(*parameter, "a");
        }
    }
    for number in 0..old.all_regions().count() {
        let region = region_mut(&mut case, number);
        let prefix = match region.storage {
            Storage::Buffer if written.contains(&region.name) => "out",
            Storage::Buffer => "in",
            Storage::Global => "g",
            Storage::Constant => "c",
            Storage::Shared => "s",
            Storage::Local => "l",
        };
        region.name = name(region.name, prefix);
    }
    for stmt in old.statements() {
        if let Action::For(counted) = &stmt.action {
            name(counted.counter, "k");
        } else if let Some(variable) = declared(stmt) {
            name(variable, "v");
        }
    }
    for function in case.functions_mut() {
        rename(&mut function.body, &names);
    }
    case
}

pub(super) fn rename(block: &mut [Stmt], names: &HashMap<Name, Name>) {
    let change = |name: &mut Name| *name = *names.get(name).unwrap_or(name);
    rewrite(block, &mut |expr| {
        if let Node::Variable(name, _) | Node::Address(name, _) = &mut expr.node {
            change(name);
        }
    });
    for stmt in block {
        stmt.walk_mut(&mut |inner| match &mut inner.action {
            Action::Let { name, .. } | Action::Assign { name, .. } => change(name),
            Action::For(counted) => change(&mut counted.counter),
            Action::Call { result, helper, .. } => {
                result.iter_mut().chain([helper]).for_each(change);
            }
            _ => {}
        });
    }
}
