//! Statements.

use std::mem;

use warpsmith_reference::{Action, Arm, Block, Case, Expr, Function, Name, Stmt};

use super::expression::Scope;
use super::loops::Exit;
use super::print::{Printer, indented, literal};
use super::types::CType;
use super::value::Form;

/// Writes the body of one function.
pub(super) struct Emitter<'a> {
    pub case: &'a Case,
    pub scope: Scope,
    pub printer: Printer,
    /// Of the innermost loop.
    pub exit: Exit,
}

impl Emitter<'_> {
    pub fn statements(&mut self, block: &Block) {
        block.iter().for_each(|stmt| self.statement(stmt));
    }

    /// The lines that `write` adds, taken out again, with its result.
    pub fn capture<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (String, T) {
        let outer = mem::take(&mut self.printer.text);
        let result = write(self);
        (mem::replace(&mut self.printer.text, outer), result)
    }

    pub fn lines(&mut self, block: &Block) -> String {
        self.capture(|emitter| emitter.statements(block)).0
    }

    pub fn text(&mut self, expr: &Expr) -> String {
        self.printer.term(&self.scope.whole(expr))
    }

    fn statement(&mut self, stmt: &Stmt) {
        let access = || stmt.access().expect("a store or an atomic");
        let (scope, printer) = (&self.scope, &mut self.printer);
        match &stmt.action {
            Action::Let { name, value } => {
                let is_integer = value.ty.as_data().is_some_and(|ty| ty.scalar.is_integer());
                let form = match is_integer && scope.wants_simd(value) {
                    true => Form::Simd,
                    false => scope.spelled_form(value.ty, stmt.spellings),
                };
                let declared = form.ctype(value.ty).declare(&scope.names.of(*name));
                printer.statement(&format!("{declared} = @;"), &[&scope.in_form(value, form)]);
                self.scope.forms.insert(*name, form);
            }
            Action::Assign { name, value } => {
                let value = scope.in_form(value, scope.form(*name));
                printer.statement(&format!("{} = @;", scope.names.of(*name)), &[&value]);
            }
            Action::Store { value, .. } => scope.store(printer, &access(), value),
            Action::Atomic { op, value, .. } => {
                printer.statement("@;", &[&scope.atomic(*op, &access(), value)])
            }
            Action::Call {
                result,
                helper,
                arguments,
            } => {
                let helper = self.case.helper(*helper).expect("a checked call");
                self.call(*result, helper, arguments);
            }
            Action::If {
                condition,
                then,
                otherwise,
            } => {
                let test = printer.term(&scope.whole(condition).condition());
                let mut text = format!("if ({test}) {}", braced(&self.lines(then)));
                if !otherwise.is_empty() {
                    text += &format!(" else {}", braced(&self.lines(otherwise)));
                }
                self.printer.line(text);
            }
            Action::Switch {
                selector,
                arms,
                default,
            } => self.switch(selector, arms, default),
            Action::For(counted) => self.counted(counted, stmt.spellings),
            Action::While { condition, body } => self.repeat(condition, body, stmt.spellings),
            Action::Break => self.leave(),
            Action::Continue => printer.line("continue;"),
            Action::Return(None) => printer.line("return;"),
            Action::Return(Some(value)) => {
                printer.statement("return @;", &[&scope.in_form(value, Form::Whole)]);
            }
            Action::Barrier => printer.line("__syncthreads();"),
        }
    }

    fn call(&mut self, result: Option<Name>, helper: &Function, arguments: &[Expr]) {
        let argument = |expr| self.scope.in_form(expr, Form::Whole);
        let arguments: Vec<_> = arguments.iter().map(argument).collect();
        let texts = self.printer.terms(&arguments.iter().collect::<Vec<_>>());
        let callee = self.scope.names.symbol(helper.name);
        let mut text = format!("{callee}({});", texts.join(", "));
        if let Some((name, ty)) = result.zip(helper.result) {
            let declared = CType::from(ty).declare(&self.scope.names.of(name));
            text = format!("{declared} = {text}");
            self.scope.forms.remove(&name);
        }
        self.printer.line(text);
    }

    fn switch(&mut self, selector: &Expr, arms: &[Arm], default: &Block) {
        let (scalar, selector) = (selector.ty.data().scalar, self.text(selector));
        let was_in_switch = mem::replace(&mut self.exit.in_switch, true);
        let mut text = format!("switch ({selector}) {{\n");
        for arm in arms {
            for &label in &arm.labels {
                text += &format!("case {}: ", literal(scalar, scalar.value(label)));
            }
            text += &(braced(&(self.lines(&arm.body) + "break;")) + "\n");
        }
        if !default.is_empty() {
            text += &format!("default: {}\n", braced(&self.lines(default)));
        }
        self.exit.in_switch = was_in_switch;
        self.printer.line(text + "}");
    }
}

pub(super) fn braced(lines: &str) -> String {
    format!("{{\n{}}}", indented(lines))
}
