//! Every operation against a second definition: Rust's own fixed-width arithmetic, and loops over
//! bits where Rust has no such operation.

use warpsmith_reference::{Act, Op, Scalar};

/// Defines `op` on the Rust type `$t`, whose double-width type is `$wide`.
macro_rules! model {
    ($t:ty, $wide:ty) => {
        |op: Op, lanes: [u64; 3]| -> Result<u64, Act> {
            const BITS: u64 = <$t>::BITS as u64;
            let [a, b, _] = lanes.map(|lane| lane as $t);
            let (x, y) = (a as i128, b as i128);
            let bit = |lane: u64, k: u64| lane >> k & 1;
            let from_bits =
                |f: &dyn Fn(u64) -> u64| (0..BITS).map(|k| f(k) << k).sum::<u64>() as $t;
            let joined = |k: u64| bit(lanes[usize::from(k < BITS)], k % BITS);
            let failure = if b == 0 {
                Act::ZeroDivisor
            } else {
                Act::Overflow
            };
            let floor = || {
                let down = if y > 0 {
                    x.div_euclid(y)
                } else {
                    (-x).div_euclid(-y)
                };
                down as $t
            };
            let distance = u32::try_from(y).map_err(|_| Act::WideShift);
            let result: $t = match op {
                Op::Add => a.wrapping_add(b),
                Op::Sub => a.wrapping_sub(b),
                Op::Mul => a.wrapping_mul(b),
                Op::AddExact => a.checked_add(b).ok_or(Act::Overflow)?,
                Op::SubExact => a.checked_sub(b).ok_or(Act::Overflow)?,
                Op::MulExact => a.checked_mul(b).ok_or(Act::Overflow)?,
                Op::Div => a.checked_div(b).ok_or(failure)?,
                Op::Rem => a.checked_rem(b).ok_or(failure)?,
                Op::FloorDiv => a.checked_div(b).map(|_| floor()).ok_or(failure)?,
                Op::FloorMod => {
                    a.checked_div(b).ok_or(failure)?;
                    (if y > 0 {
                        x.rem_euclid(y)
                    } else {
                        -(-x).rem_euclid(-y)
                    }) as $t
                }
                Op::Neg => a.wrapping_neg(),
                Op::Abs => {
                    if x < 0 {
                        a.wrapping_neg()
                    } else {
                        a
                    }
                }
                Op::And => a & b,
                Op::Or => a | b,
                Op::Xor => a ^ b,
                Op::Not => !a,
                Op::Shl => a.checked_shl(distance?).ok_or(Act::WideShift)?,
                Op::Shr => a.checked_shr(distance?).ok_or(Act::WideShift)?,
                Op::FunnelLeft => from_bits(&|k| joined(k + BITS - lanes[2] % BITS)),
                Op::FunnelRight => from_bits(&|k| joined(k + lanes[2] % BITS)),
                Op::Min => {
                    if a < b {
                        a
                    } else {
                        b
                    }
                }
                Op::Max => {
                    if a < b {
                        b
                    } else {
                        a
                    }
                }
                Op::MulHigh => ((a as $wide * b as $wide) >> BITS) as $t,
                Op::AddSat => a.saturating_add(b),
                Op::SubSat => a.saturating_sub(b),
                Op::Popcount => (0..BITS).map(|k| bit(lanes[0], k)).sum::<u64>() as $t,
                Op::Clz => (0..BITS)
                    .rev()
                    .take_while(|&k| bit(lanes[0], k) == 0)
                    .count() as $t,
                Op::Ctz => (0..BITS).take_while(|&k| bit(lanes[0], k) == 0).count() as $t,
                Op::Reverse => from_bits(&|k| bit(lanes[0], BITS - 1 - k)),
                Op::Permute => from_bits(&|k| {
                    let byte = (lanes[2] >> (k / 8 * 4)) % 8;
                    bit(lanes[byte as usize / 4], byte % 4 * 8 + k % 8)
                }),
                Op::Dot4 | Op::Dot2 => {
                    let signed = <$t>::MIN != 0;
                    let byte = |lane: u64, k: usize| match signed {
                        true => i64::from(lane.to_le_bytes()[k] as i8),
                        false => i64::from(lane.to_le_bytes()[k]),
                    };
                    let half = |k: usize| {
                        256 * byte(lanes[0], 2 * k + 1) + byte(lanes[0], 2 * k).rem_euclid(256)
                    };
                    let sum: i64 = match op {
                        Op::Dot4 => (0..4).map(|k| byte(lanes[0], k) * byte(lanes[1], k)).sum(),
                        _ => (0..2).map(|k| half(k) * byte(lanes[1], k)).sum(),
                    };
                    (sum as $t).wrapping_add(lanes[2] as $t)
                }
                Op::Eq => (a == b).into(),
                Op::Ne => (a != b).into(),
                Op::Lt => (a < b).into(),
                Op::Le => (a <= b).into(),
                Op::Gt => (a > b).into(),
                Op::Ge => (a >= b).into(),
            };
            Ok(result as u64 & (u64::MAX >> (64 - BITS)))
        }
    };
}

type Model = fn(Op, [u64; 3]) -> Result<u64, Act>;

/// Tries each operation on all pairs of `values`, and a ternary one with each of `thirds` too.
fn compare(scalar: Scalar, model: Model, values: &[u64], thirds: &[u64]) {
    for &op in Op::ALL.iter().filter(|op| op.signature().accepts(scalar)) {
        let seconds = if op.arity() > 1 { values } else { &[0] };
        let thirds = if op.arity() > 2 { thirds } else { &[0] };
        let mut columns = vec![vec![0]; op.arity()];
        for &a in values {
            for &b in seconds {
                for &c in thirds {
                    for (column, lane) in columns.iter_mut().zip([a, b, c]) {
                        column[0] = lane;
                    }
                    let found = op.apply(scalar, &columns);
                    let found = found.map(|lanes| lanes[0]).map_err(|(_, act)| act);
                    assert_eq!(found, model(op, [a, b, c]), "{op} on {scalar} {columns:x?}");
                }
            }
        }
    }
}

#[test]
fn eight_bits_over_all_operands() {
    let all: Vec<u64> = (0..256).collect();
    // Every distance, and some that are taken modulo the width.
    let distances = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0x80, 0xff];
    compare(Scalar::I8, model!(i8, i16), &all, &distances);
    compare(Scalar::U8, model!(u8, u16), &all, &distances);
}

#[test]
fn wider_types_at_their_edges() {
    let models: [(Scalar, Model); 6] = [
        (Scalar::I16, model!(i16, i32)),
        (Scalar::U16, model!(u16, u32)),
        (Scalar::I32, model!(i32, i64)),
        (Scalar::U32, model!(u32, u64)),
        (Scalar::I64, model!(i64, i128)),
        (Scalar::U64, model!(u64, u128)),
    ];
    for (scalar, model) in models {
        let mut edges = vec![0x0123_4567_89ab_cdef, 0xfedc_ba98_7654_3210];
        for power in [1, 2, 4, 5, 6, 7, 8, 15, 16, 31, 32, 63].map(|n| 1u64 << n) {
            edges.extend([power - 1, power, power + 1].iter().flat_map(|&n| [n, !n]));
        }
        edges.iter_mut().for_each(|edge| *edge &= scalar.mask());
        edges.extend([0, scalar.mask()]);
        edges.sort();
        edges.dedup();
        compare(scalar, model, &edges, &edges);
    }
}

#[test]
fn bools_have_their_truth_tables() {
    let columns = [vec![0, 0, 1, 1], vec![0, 1, 0, 1]];
    for (op, table) in [
        (Op::And, [0, 0, 0, 1]),
        (Op::Or, [0, 1, 1, 1]),
        (Op::Xor, [0, 1, 1, 0]),
        (Op::Not, [1, 1, 0, 0]),
        (Op::Eq, [1, 0, 0, 1]),
        (Op::Ne, [0, 1, 1, 0]),
    ] {
        let found = op.apply(Scalar::Bool, &columns[..op.arity()]);
        assert_eq!(found.unwrap(), table, "{op}");
    }
}
