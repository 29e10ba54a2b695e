//! Statements other than loops.

use warpsmith_reference::{Action, Arm, Expr, Name, Node, Spelling, Spellings, Stmt, Storage};

use super::script::{Home, Script};
use super::term::Term;

impl Script<'_> {
    pub fn block(&mut self, block: &[Stmt]) {
        for (at, stmt) in block.iter().enumerate() {
            match &stmt.action {
                Action::Let { name, value } => {
                    let rest = &block[at + 1..];
                    let varies = is_assigned_within(*name, rest);
                    if !varies && self.can_inline(value) && reads(*name, rest) == 1 {
                        let value = self.value(value);
                        self.homes.insert(*name, Home::Bound(value));
                    } else {
                        self.define(*name, value, stmt.spellings, varies);
                    }
                }
                Action::Assign { name, value } => self.assign(*name, value),
                Action::Store { value, .. } => {
                    self.store(&stmt.access().expect("it is a store"), value);
                }
                Action::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    let condition = self.value(condition);
                    self.compound(format!("if {condition}"), |script| script.block(then));
                    if !otherwise.is_empty() {
                        self.compound("else", |script| script.block(otherwise));
                    }
                }
                Action::Switch {
                    selector,
                    arms,
                    default,
                } => self.switch(selector, arms, default),
                Action::For(counted) => self.counted(counted, stmt.spellings),
                Action::While { condition, body } => {
                    self.repeat(condition, |script| script.block(body));
                }
                Action::Barrier => self.line("T.tvm_storage_sync(\"shared\")"),
                Action::Return(None) => {}
                Action::Atomic { .. }
                | Action::Call { .. }
                | Action::Break
                | Action::Continue
                | Action::Return(Some(_)) => unreachable!("the profile lacks the statement"),
            }
        }
    }

    /// Whether the value would be the same wherever it is computed.
    fn can_inline(&self, value: &Expr) -> bool {
        let mut is_steady = self.style.inline && self.is_whole(value.ty.data());
        value.walk(&mut |part| match part.node {
            Node::Variable(name, _) => is_steady &= matches!(self.homes[&name], Home::Bound(_)),
            Node::Address(..) => {
                let mut stores = self.case.statements().into_iter().filter_map(Stmt::access);
                is_steady &= stores.all(|store| store.pointer.node != part.node);
            }
            _ => {}
        });
        is_steady
    }

    /// `varies` says that a branch or a loop assigns the variable.
    pub fn define(&mut self, name: Name, value: &Expr, spellings: Spellings, varies: bool) {
        let ty = value.ty.data();
        let is_packed = spellings.contains(Spelling::Packed);
        let home = if self.is_whole(ty) && !varies && !spellings.contains(Spelling::Memory) {
            let value = self.value(value);
            Home::Bound(self.bind(&value))
        } else if self.is_whole(ty) && (is_packed || !ty.is_vector()) {
            let (value, cell) = (self.value(value), self.allocate(Storage::Local, ty, 1));
            self.line(format!("{} = {value}", cell.span().whole(ty.lanes)));
            Home::Cell(cell)
        } else {
            Home::Array(self.copy(value))
        };
        self.homes.insert(name, home);
    }

    pub fn assign(&mut self, name: Name, value: &Expr) {
        match self.homes[&name].clone() {
            Home::Bound(_) => self.define(name, value, Spellings::empty(), false),
            Home::Cell(cell) => {
                let value = self.value(value);
                self.line(format!("{} = {value}", cell.at(&Term::number(0))));
            }
            Home::Array(array) => self.write(&array.span(), value),
        }
    }

    fn switch(&mut self, selector: &Expr, arms: &[Arm], default: &[Stmt]) {
        let scalar = selector.ty.data().scalar;
        let value = self.value(selector);
        let value = self.named(value);
        let mut keyword = "if";
        for arm in arms {
            let test = |&label| value.infix("==", &Term::scalar(scalar, label));
            let tests = arm.labels.iter().map(test);
            if let Some(any) = tests.reduce(|a, b| Term::call("Or", [&a, &b])) {
                self.compound(format!("{keyword} {any}"), |script| script.block(&arm.body));
                keyword = "elif";
            }
        }
        match keyword {
            "if" => self.block(default),
            _ if default.is_empty() => {}
            _ => self.compound("else", |script| script.block(default)),
        }
    }
}

fn reads(variable: Name, statements: &[Stmt]) -> usize {
    let is_it = |part: &&Expr| matches!(part.node, Node::Variable(name, _) if name == variable);
    let mut count = 0;
    for stmt in statements {
        stmt.walk(&mut |inner| count += inner.subexpressions().into_iter().filter(is_it).count());
    }
    count
}

/// Whether a block inside one of `statements` assigns the variable.
fn is_assigned_within(variable: Name, statements: &[Stmt]) -> bool {
    let mut found = false;
    for stmt in statements.iter().flat_map(Stmt::blocks).flatten() {
        stmt.walk(&mut |inner| {
            found |= matches!(inner.action, Action::Assign { name, .. } if name == variable);
        });
    }
    found
}
