//! Statements.

use crate::{Access, Expr, Layout, Name, Node, Op, Spellings};

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stmt {
    pub action: Action,
    pub spellings: Spellings,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The variable lives to the end of the block. It hides no other name.
    Let {
        name: Name,
        value: Expr,
    },
    /// Only a variable made by `Let` or `Call` can be assigned.
    Assign {
        name: Name,
        value: Expr,
    },
    Store {
        pointer: Expr,
        index: Expr,
        layout: Layout,
        value: Expr,
    },
    /// Updates one 32- or 64-bit scalar element with one of [`Op::ATOMIC`].
    Atomic {
        op: Op,
        pointer: Expr,
        index: Expr,
        value: Expr,
    },
    /// `result` declares a variable, like `Let`.
    Call {
        result: Option<Name>,
        helper: Name,
        arguments: Vec<Expr>,
    },
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    /// No arm falls through; `Break` and `Continue` within one refer to the enclosing loop.
    Switch {
        selector: Expr,
        arms: Vec<Arm>,
        default: Block,
    },
    For(Box<Counted>),
    While {
        condition: Expr,
        body: Block,
    },
    Break,
    Continue,
    Return(Option<Expr>),
    /// Waits for the block's threads, and orders their accesses to shared and global memory.
    Barrier,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arm {
    /// Lanes of the selector's type.
    pub labels: Vec<u64>,
    pub body: Block,
}

/// `for (counter = start; test(counter, bound); counter += step) body`, with `bound` and `step`
/// evaluated once. As in C, an unsigned counter wraps and a signed one must not overflow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counted {
    pub counter: Name,
    pub start: Expr,
    /// One of [`Op::LOOP_TESTS`].
    pub test: Op,
    pub bound: Expr,
    pub step: Expr,
    pub body: Block,
}

impl Counted {
    /// The operation that advances the counter.
    pub fn advance(&self) -> Op {
        if self.start.ty.data().scalar.is_signed() {
            Op::AddExact
        } else {
            Op::Add
        }
    }
}

impl From<Action> for Stmt {
    fn from(action: Action) -> Self {
        action.spelled(Spellings::empty())
    }
}

impl Action {
    pub fn spelled(self, spellings: Spellings) -> Stmt {
        Stmt {
            action: self,
            spellings,
        }
    }
}

/// Defines the same accessors for shared and for exclusive references.
macro_rules! parts {
    ($expressions:ident, $blocks:ident, $iter:ident $(, $mut:tt)?) => {
        /// The statement's own expressions, without those of its blocks.
        pub fn $expressions(&$($mut)? self) -> Vec<&$($mut)? Expr> {
            match &$($mut)? self.action {
                Action::Let { value, .. } | Action::Assign { value, .. } => vec![value],
                Action::Store { pointer, index, value, .. }
                | Action::Atomic { pointer, index, value, .. } => vec![pointer, index, value],
                Action::Call { arguments, .. } => arguments.$iter().collect(),
                Action::If { condition, .. } | Action::While { condition, .. } => vec![condition],
                Action::Switch { selector, .. } => vec![selector],
                Action::For(counted) => {
                    let Counted { start, bound, step, .. } = &$($mut)? **counted;
                    vec![start, bound, step]
                }
                Action::Return(value) => value.$iter().collect(),
                Action::Break | Action::Continue | Action::Barrier => Vec::new(),
            }
        }

        pub fn $blocks(&$($mut)? self) -> Vec<&$($mut)? Block> {
            match &$($mut)? self.action {
                Action::If { then, otherwise, .. } => vec![then, otherwise],
                Action::Switch { arms, default, .. } => {
                    let bodies = arms.$iter().map(|arm| &$($mut)? arm.body);
                    bodies.chain([default]).collect()
                }
                Action::For(counted) => vec![&$($mut)? counted.body],
                Action::While { body, .. } => vec![body],
                _ => Vec::new(),
            }
        }
    };
}

impl Stmt {
    parts!(expressions, blocks, iter);
    parts!(expressions_mut, blocks_mut, iter_mut, mut);

    /// The access, if this is a store or an atomic update.
    pub fn access(&self) -> Option<Access<'_>> {
        let (pointer, index, ty, layout) = match &self.action {
            Action::Store {
                pointer,
                index,
                layout,
                value,
            } => (pointer, index, value.ty.data(), *layout),
            Action::Atomic {
                pointer,
                index,
                value,
                ..
            } => {
                let ty = value.ty.data();
                (pointer, index, ty, Layout::natural(ty, ty))
            }
            _ => return None,
        };
        Some(Access {
            pointer,
            index,
            ty,
            layout,
            spellings: self.spellings,
        })
    }

    /// Whether it waits for other threads: a barrier, or a warp operation.
    pub fn is_collective(&self) -> bool {
        match &self.action {
            Action::Let { value, .. } => matches!(value.node, Node::Warp(..)),
            action => *action == Action::Barrier,
        }
    }

    /// Visits this statement and then all within it, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Stmt)) {
        visit(self);
        for stmt in self.blocks().into_iter().flatten() {
            stmt.walk(visit);
        }
    }

    /// The order is that of [`Stmt::walk`]; blocks are visited as `visit` leaves them.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Stmt)) {
        visit(self);
        for stmt in self.blocks_mut().into_iter().flatten() {
            stmt.walk_mut(visit);
        }
    }

    /// The statement's own expressions and all within them. Their order numbers them.
    pub fn subexpressions(&self) -> Vec<&Expr> {
        let mut all = Vec::new();
        for expr in self.expressions() {
            expr.walk(&mut |inner| all.push(inner));
        }
        all
    }

    pub fn subexpression_mut(&mut self, mut number: usize) -> Option<&mut Expr> {
        let mut expressions = self.expressions_mut().into_iter();
        expressions.find_map(|expr| expr.nth_mut(&mut number))
    }
}
