//! Checks the statements of each function, and the scope of their names.

use std::collections::HashSet;

use super::typing::{access, atomic, expect, integer, require, result_type};
use super::{CheckError, Subject};
use crate::{
    Action, Block, Case, Data, Expr, Function, Name, Node, Op, Space, Stmt, Storage, Type, limits,
};

pub(super) fn check(case: &Case) -> Result<(), CheckError> {
    let mut statements = 0;
    for (position, function) in case.functions().enumerate() {
        let mut checker = Checker {
            function,
            callable: &case.helpers[..position],
            scope: Vec::new(),
            statements,
        };
        let is_kernel = position == case.helpers.len();
        Subject::Declaration(function.name).blame(checker.enter(case, is_kernel))?;
        checker.block(&function.body, Nesting::default())?;
        statements = checker.statements;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Region,
    /// A parameter or a loop counter.
    Fixed,
    Variable,
}

#[derive(Clone, Copy, Default)]
struct Nesting {
    depth: usize,
    in_loop: bool,
}

struct Checker<'a> {
    function: &'a Function,
    callable: &'a [Function],
    scope: Vec<(Name, Type, Role)>,
    /// How many statements of the case came before the next.
    statements: usize,
}

impl Checker<'_> {
    fn enter(&mut self, case: &Case, is_kernel: bool) -> Result<(), String> {
        for region in case.regions.iter().chain(&self.function.regions) {
            if is_kernel || region.storage != Storage::Buffer {
                self.declare(region.name, region.pointer().into(), Role::Region)?;
            }
        }
        for parameter in case.parameters.iter().filter(|_| is_kernel) {
            self.declare(parameter.name, parameter.value.ty().into(), Role::Fixed)?;
        }
        for &(name, ty) in &self.function.parameters {
            self.declare(name, ty, Role::Fixed)?;
        }
        Ok(())
    }

    fn declare(&mut self, name: Name, ty: Type, role: Role) -> Result<(), String> {
        let taken = self.scope.iter().any(|(other, ..)| *other == name)
            || self.callable.iter().any(|helper| helper.name == name);
        require!(!taken, "`{name}` is already declared");
        require!(
            self.scope.len() < limits::NAMES,
            "more than {} names are in scope",
            limits::NAMES
        );
        self.scope.push((name, ty, role));
        Ok(())
    }

    fn look_up(&self, name: Name) -> Result<(Type, Role), String> {
        let found = self.scope.iter().rfind(|(other, ..)| *other == name);
        let found = found.map(|&(_, ty, role)| (ty, role));
        found.ok_or_else(|| format!("`{name}` is not declared here"))
    }

    fn block(&mut self, block: &Block, nesting: Nesting) -> Result<(), CheckError> {
        let outer = self.scope.len();
        for stmt in block {
            let subject = Subject::Statement(self.statements);
            self.statements += 1;
            subject.blame(self.statement(stmt, nesting))?;
            let is_loop = matches!(stmt.action, Action::For(_) | Action::While { .. });
            let inner = Nesting {
                depth: nesting.depth + 1,
                in_loop: nesting.in_loop || is_loop,
            };
            for block in stmt.blocks() {
                self.block(block, inner)?;
            }
            if let Action::For(_) = stmt.action {
                self.scope.pop();
            }
        }
        self.scope.truncate(outer);
        Ok(())
    }

    /// Checks a statement without its blocks, and declares the name that it introduces.
    fn statement(&mut self, stmt: &Stmt, nesting: Nesting) -> Result<(), String> {
        require!(
            nesting.depth < limits::NESTING,
            "blocks nest more than {} deep",
            limits::NESTING
        );
        for expr in stmt.expressions() {
            if !matches!(stmt.action, Action::Let { .. }) {
                without_effect(expr)?;
            }
            self.expression(expr, 0)?;
        }
        match &stmt.action {
            Action::Let { name, value } => self.declare(*name, value.ty, Role::Variable)?,
            Action::Assign { name, value } => {
                let (ty, role) = self.look_up(*name)?;
                require!(
                    role == Role::Variable,
                    "`{name}` cannot be assigned: only a `let` can"
                );
                expect(value, ty)?;
            }
            Action::Store {
                pointer,
                index,
                layout,
                value,
            } => {
                let space = access(pointer, index, value.ty, *layout)?.space;
                require!(space != Space::Constant, "cannot store to constant memory");
            }
            Action::Atomic {
                op,
                pointer,
                index,
                value,
            } => atomic(*op, pointer, index, value)?,
            Action::Call {
                result,
                helper,
                arguments,
            } => self.call(*result, *helper, arguments)?,
            Action::If { condition, .. } | Action::While { condition, .. } => {
                expect(condition, Data::BOOL.into())?;
            }
            Action::Switch { selector, arms, .. } => {
                let scalar = integer(selector.ty)?.scalar;
                require!(
                    arms.iter().all(|arm| !arm.labels.is_empty()),
                    "a case needs a label"
                );
                let mut seen = HashSet::new();
                for &label in arms.iter().flat_map(|arm| &arm.labels) {
                    require!(label <= scalar.mask(), "a label exceeds {scalar}");
                    require!(
                        seen.insert(label),
                        "the label {} stands twice",
                        scalar.value(label)
                    );
                }
            }
            Action::For(counted) => {
                let ty = integer(counted.start.ty)?.into();
                expect(&counted.bound, ty)?;
                expect(&counted.step, ty)?;
                let test = counted.test;
                require!(
                    Op::LOOP_TESTS.contains(&test),
                    "a loop tests with lt, le, gt, ge or ne, not `{test}`"
                );
                self.declare(counted.counter, ty, Role::Fixed)?;
            }
            Action::Break | Action::Continue => {
                require!(
                    nesting.in_loop,
                    "`break` and `continue` need a loop around them"
                );
            }
            Action::Return(value) => match (value, self.function.result) {
                (Some(value), Some(ty)) => expect(value, ty)?,
                (None, Some(ty)) => return Err(format!("`return` needs a value of {ty}")),
                (Some(_), None) => return Err("this function returns no value".into()),
                (None, None) => {}
            },
            Action::Barrier => {}
        }
        Ok(())
    }

    fn call(&mut self, result: Option<Name>, name: Name, arguments: &[Expr]) -> Result<(), String> {
        let helper = self.callable.iter().find(|helper| helper.name == name);
        let helper = helper.ok_or_else(|| format!("no helper `{name}` is defined before this"))?;
        let (wanted, given) = (helper.parameters.len(), arguments.len());
        require!(
            wanted == given,
            "`{name}` takes {wanted} arguments, not {given}"
        );
        for (argument, &(_, ty)) in arguments.iter().zip(&helper.parameters) {
            expect(argument, ty)?;
        }
        match (result, helper.result) {
            (Some(variable), Some(ty)) => self.declare(variable, ty, Role::Variable),
            (Some(_), None) => Err(format!("`{name}` returns no value")),
            (None, _) => Ok(()),
        }
    }

    fn expression(&self, expr: &Expr, depth: usize) -> Result<(), String> {
        require!(
            depth < limits::NESTING,
            "an expression nests more than {} deep",
            limits::NESTING
        );
        for operand in &expr.operands {
            without_effect(operand)?;
            self.expression(operand, depth + 1)?;
        }
        if let Node::Variable(name, _) | Node::Address(name, _) = expr.node {
            let (ty, role) = self.look_up(name)?;
            let is_address = matches!(expr.node, Node::Address(..));
            require!(
                is_address == (role == Role::Region),
                "`{name}` is not declared as it is used"
            );
            expect(expr, ty)?;
        }
        expect(expr, result_type(&expr.node, &expr.operands)?)
    }
}

fn without_effect(expr: &Expr) -> Result<(), String> {
    require!(
        !expr.node.stands_alone(),
        "an atomic or a warp operation is never an operand: write `let NAME = {expr}`"
    );
    Ok(())
}
