//! Small changes to a case, and questions about it, that several passes share.

use std::collections::HashSet;

use warpsmith_reference::{
    Action, Block, Builtin, Case, Data, Expr, Layout, Name, Node, Region, Scalar, Stmt, Storage,
    limits,
};

/// The variable that a statement declares for the rest of its block.
pub(crate) fn declared(stmt: &Stmt) -> Option<Name> {
    match stmt.action {
        Action::Let { name, .. } => Some(name),
        Action::Call { result, .. } => result,
        _ => None,
    }
}

/// The variable or region that an expression is.
pub(crate) fn named(expr: &Expr) -> Option<Name> {
    match expr.node {
        Node::Variable(name, _) | Node::Address(name, _) => Some(name),
        _ => None,
    }
}

/// The statements of a block, nested ones too.
pub(crate) fn within(block: &[Stmt]) -> Vec<&Stmt> {
    let mut all = Vec::new();
    for stmt in block {
        stmt.walk(&mut |inner| all.push(inner));
    }
    all
}

pub(crate) fn expressions(case: &Case) -> impl Iterator<Item = &Expr> {
    case.statements().into_iter().flat_map(Stmt::subexpressions)
}

/// Visits every expression of a block, operands first.
pub(crate) fn rewrite(block: &mut [Stmt], visit: &mut impl FnMut(&mut Expr)) {
    fn upwards(expr: &mut Expr, visit: &mut impl FnMut(&mut Expr)) {
        for operand in &mut expr.operands {
            upwards(operand, visit);
        }
        visit(expr);
    }
    for stmt in block {
        stmt.walk_mut(&mut |inner| {
            for expr in inner.expressions_mut() {
                upwards(expr, visit);
            }
        });
    }
}

pub(crate) fn rewrite_case(case: &mut Case, visit: &mut impl FnMut(&mut Expr)) {
    for function in case.functions_mut() {
        rewrite(&mut function.body, visit);
    }
}

/// Replaces each statement, inner ones first, by those that `change` makes of it.
pub(crate) fn flat_map(block: &mut Block, change: &mut impl FnMut(Stmt) -> Block) {
    for mut stmt in std::mem::take(block) {
        for inner in stmt.blocks_mut() {
            flat_map(inner, change);
        }
        block.extend(change(stmt));
    }
}

/// Keeps the statements whose numbers in [`Case::statements`] pass the test.
pub(super) fn retain(case: &mut Case, keep: impl Fn(usize) -> bool) {
    for number in (0..case.statements().len()).rev().filter(|&n| !keep(n)) {
        splice(case, number, Block::new());
    }
}

pub(super) fn splice(case: &mut Case, number: usize, replacement: Block) {
    let (block, at) = case.locate_mut(number).expect("the statement exists");
    block.splice(at..=at, replacement);
}

/// The regions that anything but a store or an atomic names, and so may be read.
pub(super) fn read_regions(case: &Case) -> HashSet<Name> {
    let mut names = HashSet::new();
    for stmt in case.statements() {
        let skipped = usize::from(target(stmt).is_some());
        names.extend(
            stmt.subexpressions()
                .into_iter()
                .skip(skipped)
                .filter_map(region),
        );
    }
    names
}

/// The region that a store or an atomic names.
pub(super) fn target(stmt: &Stmt) -> Option<Name> {
    region(stmt.access()?.pointer)
}

/// The regions that some statement names and writes.
pub(super) fn written_regions(case: &Case) -> Vec<Name> {
    let fetched = expressions(case).filter_map(|expr| region(expr.update()?.pointer));
    let stored = case.statements().into_iter().filter_map(target);
    stored.chain(fetched).collect()
}

pub(super) fn region(expr: &Expr) -> Option<Name> {
    named(expr).filter(|_| matches!(expr.node, Node::Address(..)))
}

pub(crate) fn builtin(builtin: Builtin) -> Expr {
    Expr::of(Node::Builtin(builtin), [])
}

pub(crate) fn number(value: impl Into<i128>) -> Expr {
    Expr::splat(Data::U32, value.into())
}

/// Hands out names that a case does not use.
pub(crate) struct Names {
    taken: HashSet<Name>,
    next: usize,
}

impl Names {
    pub(crate) fn new(case: &Case) -> Self {
        let mut taken: HashSet<Name> = case.all_regions().map(|region| region.name).collect();
        taken.extend(case.parameters.iter().map(|parameter| parameter.name));
        for function in case.functions() {
            taken.insert(function.name);
            taken.extend(function.parameters.iter().map(|&(name, _)| name));
        }
        for stmt in case.statements() {
            taken.extend(declared(stmt));
            if let Action::For(counted) = &stmt.action {
                taken.insert(counted.counter);
            }
        }
        Self { taken, next: 0 }
    }

    pub(crate) fn fresh(&mut self) -> Name {
        loop {
            let name = Name::numbered("t", self.next);
            self.next += 1;
            if !self.taken.contains(&name) {
                return name;
            }
        }
    }
}

/// A new region with a slot for each thread, or one for all, that holds values of one type.
pub(super) struct Slots {
    pub(super) region: Region,
    pub(super) index: Expr,
    /// Memory holds no bools.
    pub(super) stored: Data,
}

impl Slots {
    pub(super) fn new(name: Name, ty: Data, count: u32) -> Self {
        let stored = match ty.scalar {
            Scalar::Bool => ty.of(Scalar::U32),
            _ => ty,
        };
        let region = Region {
            name,
            storage: Storage::Buffer,
            element: stored.scalar.lanes(ty.lanes.next_power_of_two()),
            length: count,
            align: limits::ALIGNMENT,
            initial: Vec::new(),
        };
        let index = match count {
            1 => number(0),
            _ => builtin(Builtin::Gid),
        };
        Self {
            region,
            index,
            stored,
        }
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::natural(self.stored, self.region.element)
    }
}

/// A statement of the kernel that stores `value` to a buffer of its own, which this declares.
pub(super) fn output(case: &mut Case, names: &mut Names, value: Expr) -> Option<Stmt> {
    let threads = case.blocks * case.threads;
    let slots = Slots::new(names.fresh(), value.ty.as_data()?, threads);
    let store = Action::Store {
        pointer: slots.region.address(),
        layout: slots.layout(),
        index: slots.index,
        value: value.cast(slots.stored.scalar),
    };
    case.regions.push(slots.region);
    Some(store.into())
}
