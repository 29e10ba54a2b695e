//! Shuffles, votes and reductions.

use warpsmith_reference::{Builtin, Collective, Expr, Op, Scalar};

use super::Dialect;
use super::expression::Scope;
use super::scalar::Scalars;
use super::term::Term;
use crate::warp::{Exchange, REDUX, collective};

impl Scope {
    pub fn warp(&self, expr: &Expr) -> Term {
        let operands = expr.operands.iter().map(|one| self.whole(one)).collect();
        let thread = self.builtin(Builtin::Thread);
        let instruction = |_: &mut Scalars, exchange: &Exchange<Term>| self.intrinsic(exchange);
        collective(&mut Scalars, expr, operands, thread, &instruction)
    }

    fn intrinsic(&self, exchange: &Exchange<Term>) -> Option<Term> {
        let Exchange { op, scalar, .. } = *exchange;
        if op.reduction().is_some() && self.sm < REDUX {
            return None;
        }
        // The operand's type chooses among CUDA's overloads, and the bitwise ones are unsigned.
        let is_bitwise = matches!(op.reduction(), Some(Op::And | Op::Or | Op::Xor));
        let given = if is_bitwise { Scalar::U32 } else { scalar };
        let members = exchange.members(&mut Scalars);
        let mut arguments = vec![members, exchange.operands[0].convert(given)];
        arguments.extend_from_slice(&exchange.operands[1..]);
        let name = match self.dialect {
            Dialect::Nvrtc => cuda_name(exchange, &mut arguments),
            Dialect::Clang => clang_name(exchange, &mut arguments),
        };
        let result = match op {
            Collective::Ballot => Scalar::U32,
            _ => scalar,
        };
        let call = Term::call(result, &name, &Vec::from_iter(&arguments));
        // In a statement of its own, no `?:` or `&&` can keep a thread from it.
        Some(call.held(result.into()))
    }
}

fn cuda_name(exchange: &Exchange<Term>, arguments: &mut Vec<Term>) -> String {
    if exchange.shuffle_mode().is_some() && exchange.width < 32 {
        arguments.push(Term::int(exchange.width));
    }
    let stem = match exchange.op.reduction() {
        Some(op) => format!("reduce_{op}"),
        None => exchange.op.to_string().replace("warp_", ""),
    };
    format!("__{}_sync", stem.replace("shuffle", "shfl"))
}

fn clang_name(exchange: &Exchange<Term>, arguments: &mut Vec<Term>) -> String {
    if let Some((mode, segments)) = exchange.shuffle_mode() {
        arguments.push(Term::int(segments));
        return format!("__nvvm_shfl_sync_{mode}_i32");
    }
    let Some(mode) = exchange.redux_mode() else {
        return exchange.op.to_string().replace("warp", "__nvvm_vote") + "_sync";
    };
    arguments.reverse();
    format!("__nvvm_redux_sync_{mode}")
}
