//! The undefined acts, and where one happened.

use std::{fmt, ptr};

use strum::Display;

use super::Thread;
use crate::{Case, Expr, Stmt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Act {
    #[strum(to_string = "out-of-bounds access")]
    OutOfBounds,
    #[strum(to_string = "misaligned access")]
    Misaligned,
    #[strum(to_string = "uninitialised read")]
    Uninitialised,
    #[strum(to_string = "data race")]
    Race,
    #[strum(to_string = "divergent barrier")]
    DivergentBarrier,
    #[strum(to_string = "division by zero")]
    ZeroDivisor,
    #[strum(to_string = "shift by the width or more")]
    WideShift,
    #[strum(to_string = "forbidden overflow")]
    Overflow,
    #[strum(to_string = "remainder of a negative operand")]
    NegativeRemainder,
    #[strum(to_string = "lane index out of range")]
    NoSuchLane,
    /// A conversion to a space that the pointer is not in, or a write that its space forbids.
    #[strum(to_string = "wrong address space")]
    WrongSpace,
    #[strum(to_string = "pointer to a local array outlives its function")]
    DanglingPointer,
    #[strum(to_string = "too many steps")]
    TooManySteps,
    #[strum(to_string = "divergent warp operation")]
    DivergentWarp,
}

/// A place in a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// Its number in [`Case::statements`].
    pub statement: usize,
    /// Its number in [`Stmt::subexpressions`], unless the statement itself is meant.
    pub expression: Option<usize>,
}

/// Why a case has no right answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Undefined {
    pub act: Act,
    pub site: Site,
    pub block: u32,
    /// The thread's number within its block.
    pub thread: u32,
    /// The values involved.
    detail: String,
    /// The first line of the statement.
    statement: String,
}

impl fmt::Display for Undefined {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            act,
            block,
            thread,
            detail,
            statement,
            ..
        } = self;
        write!(
            f,
            "undefined behaviour in thread {thread} of block {block}: "
        )?;
        write!(f, "{act}: {detail}\n    {statement}")
    }
}

/// An undefined act on its way out of the interpreter, which notes the innermost nodes it passes.
pub(super) struct Fault<'a> {
    act: Act,
    thread: Thread,
    detail: String,
    statement: Option<&'a Stmt>,
    expression: Option<&'a Expr>,
}

pub(super) type Run<'a, T> = Result<T, Box<Fault<'a>>>;

pub(super) fn fault<'a, T>(act: Act, thread: Thread, detail: String) -> Run<'a, T> {
    Err(Box::new(Fault {
        act,
        thread,
        detail,
        statement: None,
        expression: None,
    }))
}

impl<'a> Fault<'a> {
    pub(super) fn in_expression(mut self: Box<Self>, expr: &'a Expr) -> Box<Self> {
        self.expression.get_or_insert(expr);
        self
    }

    pub(super) fn note_statement(&mut self, stmt: &'a Stmt) {
        self.statement.get_or_insert(stmt);
    }

    pub(super) fn is_beside(&self, other: &Self) -> bool {
        self.expression.map(ptr::from_ref) == other.expression.map(ptr::from_ref)
    }

    pub(super) fn locate(self, case: &Case) -> Undefined {
        let stmt = self.statement.expect("every act is within a statement");
        let statement = case.statements().into_iter().position(|s| ptr::eq(s, stmt));
        let expression = self.expression.and_then(|expr| {
            let mut all = stmt.subexpressions().into_iter();
            all.position(|other| ptr::eq(other, expr))
        });
        Undefined {
            act: self.act,
            site: Site {
                statement: statement.expect("the statement is the case's"),
                expression,
            },
            block: u32::from(self.thread) / case.threads,
            thread: u32::from(self.thread) % case.threads,
            detail: self.detail,
            statement: stmt.to_string(),
        }
    }
}
