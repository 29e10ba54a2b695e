//! Decides which loops get the second entry that `@irreducible` asks for.

use warpsmith_reference::{
    Action, Block, Builtin, Data, Expr, Node, Op, Scalar, Spelling, Spellings,
};

/// The condition under which a thread that passes the loop's test jumps straight into its body.
/// Threads that come in apart need not meet again, so the body must never wait for others.
pub(crate) fn second_entry(body: &Block, spellings: Spellings) -> Option<Expr> {
    spellings.contains(Spelling::Irreducible).then_some(())?;
    let mut may_wait = false;
    for stmt in body {
        stmt.walk(&mut |inner| {
            may_wait |= inner.is_collective() || matches!(inner.action, Action::Call { .. });
        });
    }
    let thread = Expr::of(Node::Builtin(Builtin::Thread), []);
    let is_odd = Expr::op(Op::And, [thread, Expr::splat(Data::U32, 1)]).cast(Scalar::Bool);
    (!may_wait).then_some(is_odd)
}
