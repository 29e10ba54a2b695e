//! A census of the kinds of code that optimisers and instruction selectors treat specially.
//!
//! `cargo test -p warpsmith-generate patterns -- --nocapture` prints it.

use warpsmith_reference::{
    Access, Action, Case, Data, Expr, Feature, Node, Op, Space, Spelling, Stmt,
};

use crate::SAMPLE;
use crate::reach::expressions;

/// A name, the least percentage of kernels that must have the pattern, and the test for it.
type Pattern = (&'static str, usize, fn(&Case) -> bool);

const PATTERNS: &[Pattern] = &[
    ("widening multiply", 15, |case| {
        expressions(case).any(is_widening_product)
    }),
    ("widening multiply-add", 10, |case| {
        expressions(case).any(|e| is(e, Op::Add) && e.operands.iter().any(is_widening_product))
    }),
    ("multiply-high-add", 10, |case| {
        nests(case, Op::Add, Op::MulHigh)
    }),
    ("bit field", 10, |case| nests(case, Op::And, Op::Shr)),
    ("clamp", 10, |case| nests(case, Op::Min, Op::Max)),
    ("absolute difference", 8, |case| {
        nests(case, Op::Abs, Op::Sub)
    }),
    ("select between compared values", 8, |case| {
        expressions(case)
            .any(|e| e.node == Node::Select && e.operands[0].operands == e.operands[1..])
    }),
    ("packed add, min or max on 16-bit lanes", 5, |case| {
        expressions(case).any(|e| {
            let fits = [Op::Add, Op::Min, Op::Max].iter().any(|&op| is(e, op));
            fits && e.ty.data().scalar.bits() == 16 && e.spellings.contains(Spelling::Packed)
        })
    }),
    ("constant operand with unequal lanes", 30, |case| {
        let operations = expressions(case).filter(|e| matches!(e.node, Node::Lanewise(_)));
        let mut constants = operations
            .flat_map(|e| &e.operands)
            .filter_map(Expr::as_constant);
        constants.any(|constant| constant.lanes.iter().any(|&lane| lane != constant.lanes[0]))
    }),
    ("narrowed, widened, then compared", 12, |case| {
        let comparisons = expressions(case)
            .filter(|e| matches!(e.node, Node::Lanewise(op) if op.signature().is_comparison()));
        comparisons
            .flat_map(|e| &e.operands)
            .any(is_narrowed_and_widened)
    }),
    ("shared-memory atomic", 4, |case| {
        case.statements().into_iter().any(is_shared_atomic)
    }),
    ("warp operation under a branch or a loop", 4, |case| {
        let blocks = case.statements().into_iter().flat_map(Stmt::blocks);
        blocks
            .flatten()
            .any(|stmt| stmt.is_collective() && stmt.action != Action::Barrier)
    }),
    ("space test on a region's address", 5, |case| {
        expressions(case).any(|e| matches!(e.node, Node::InSpace(_)) && is_address(&e.operands[0]))
    }),
    ("region's address converted and back", 5, |case| {
        expressions(case).any(|e| matches!(e.node, Node::Convert(_)) && is_address(&e.operands[0]))
    }),
    ("space test in an inlined helper", 2, |case| {
        let inlined = case
            .helpers
            .iter()
            .filter(|f| f.spellings.contains(Spelling::Inline));
        let mut all = inlined
            .flat_map(|f| f.statements())
            .flat_map(Stmt::subexpressions);
        all.any(|e| matches!(e.node, Node::InSpace(_)))
    }),
    ("byte vector as a kernel parameter", 6, |case| {
        case.parameters.iter().any(|p| is_byte_vector(p.value.ty()))
    }),
    ("byte vector as a helper's parameter", 6, |case| {
        let parameters = case.helpers.iter().flat_map(|f| &f.parameters);
        parameters
            .filter_map(|(_, ty)| ty.as_data())
            .any(is_byte_vector)
    }),
    ("under-aligned load of a byte vector", 8, |case| {
        expressions(case)
            .filter_map(Expr::access)
            .any(is_loose_byte_vector)
    }),
    ("under-aligned store of a byte vector", 5, |case| {
        case.statements()
            .into_iter()
            .filter_map(Stmt::access)
            .any(is_loose_byte_vector)
    }),
];

fn is(expr: &Expr, op: Op) -> bool {
    expr.node == Node::Lanewise(op)
}

fn nests(case: &Case, outer: Op, inner: Op) -> bool {
    expressions(case).any(|e| is(e, outer) && e.operands.iter().any(|operand| is(operand, inner)))
}

/// The widths before and after a cast.
fn cast_widths(expr: &Expr) -> Option<(u32, u32)> {
    match expr.node {
        Node::Cast(to) => Some((expr.operands[0].ty.data().scalar.bits(), to.bits())),
        _ => None,
    }
}

fn is_widening_product(expr: &Expr) -> bool {
    let doubles = |e: &Expr| cast_widths(e).is_some_and(|(from, to)| 2 * from == to);
    is(expr, Op::Mul) && expr.operands.iter().all(doubles)
}

fn is_narrowed_and_widened(expr: &Expr) -> bool {
    cast_widths(expr).is_some_and(|(from, to)| from < to)
        && cast_widths(&expr.operands[0]).is_some_and(|(from, to)| from > to && to > 1)
}

/// Whether a generic pointer is made straight from a region's name.
fn is_address(expr: &Expr) -> bool {
    expr.node == Node::Convert(Space::Generic) && matches!(expr.operands[0].node, Node::Address(..))
}

fn is_shared_atomic(stmt: &Stmt) -> bool {
    matches!(&stmt.action, Action::Atomic { pointer, .. } if pointer.ty.pointer().space == Space::Shared)
}

fn is_byte_vector(ty: Data) -> bool {
    ty.is_vector() && ty.scalar.bits() == 8
}

fn is_loose_byte_vector(access: Access) -> bool {
    let features = access.layout.features(access.ty, access.element(), false);
    is_byte_vector(access.ty) && features.contains(Feature::Unaligned)
}

#[test]
fn no_kind_of_pattern_is_rare() {
    let mut rare = Vec::new();
    for &(name, least, occurs) in PATTERNS {
        let count = SAMPLE.iter().filter(|kernel| occurs(kernel)).count();
        println!(
            "{:5.1}%  {name}",
            (100 * count) as f64 / SAMPLE.len() as f64
        );
        if 100 * count < least * SAMPLE.len() {
            rare.push(name);
        }
    }
    assert!(rare.is_empty(), "{rare:?}");
}
