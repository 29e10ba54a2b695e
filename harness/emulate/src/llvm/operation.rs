//! The instructions that only compute, on whole values. Constant expressions use them too.

use std::ops::Range;

use smallvec::smallvec;

use super::image::Shape;
use super::integer::Integer;
use super::lane::{Given, Lane, Value};
use super::nvvm::Nvvm;
use super::pointer::{Extents, Indexing, Space};
use super::{ill_typed, wide};
use crate::Trap;

#[derive(Clone, Debug)]
pub enum Operation {
    Integer(Integer),
    /// An operand or the result, which has this shape, is wider than a lane.
    Wide(Integer, Shape),
    /// The wrapped results, and after them the overflow bits.
    WithOverflow(Integer),
    Reduce(Integer),
    Nvvm(Nvvm),
    Select,
    Freeze,
    Bitcast {
        from: Shape,
        to: Shape,
        wide: bool,
    },
    Index(Indexing),
    CastSpace {
        from: Space,
        to: Space,
        width: u32,
    },
    IsInSpace(Space),
    ExtractElement,
    InsertElement,
    Shuffle,
    /// These lanes of the first operand.
    Extract(Range<usize>),
    /// The first operand, with the second in place of these lanes.
    Insert(Range<usize>),
}

/// A scalar operand stands for each lane, and a missing one is false.
fn lane_of(operands: &[Given], operand: usize, index: usize) -> Lane {
    let lanes = operands.get(operand).map_or(&[][..], AsRef::as_ref);
    let lane = lanes.get(index).or(lanes.first());
    lane.copied().unwrap_or(Lane::truth(false))
}

impl Operation {
    pub fn apply(&self, operands: &[Given], extents: Extents) -> Result<Value, Trap> {
        // Most instructions are of this kind.
        if let (Self::Integer(integer), [a, b]) = (self, operands)
            && let (&[a], &[b]) = (&a[..], &b[..])
        {
            return Ok(Value::from_buf([integer.binary(a, b)?]));
        }
        let [first, rest @ ..] = operands else {
            return Err(ill_typed());
        };
        let second = rest.first().map_or(&[][..], AsRef::as_ref);
        let count = operands.iter().map(|one| one.len()).max().unwrap_or(0);
        let rows = (0..count).map(|index| {
            let lane = |at| lane_of(operands, at, index);
            [lane(0), lane(1), lane(2)]
        });
        let each = |function: &dyn Fn(Lane) -> Lane| first.iter().copied().map(function).collect();
        Ok(match self {
            Self::Integer(integer) => return rows.map(|row| integer.apply(row)).collect(),
            Self::Wide(integer, result) => wide::apply(*integer, result, first, second)?,
            Self::WithOverflow(integer) => {
                let wrapped = rows.clone().map(|row| integer.apply(row));
                let overflows = rows.map(|[a, b, _]| Ok(overflow_bit(*integer, a, b)));
                return wrapped.chain(overflows).collect();
            }
            Self::Reduce(integer) => {
                let (&start, others) = first.split_first().ok_or_else(ill_typed)?;
                let mut others = others.iter();
                smallvec![others.try_fold(start, |a, &b| integer.binary(a, b))?]
            }
            Self::Nvvm(nvvm) => rows.map(|row| nvvm.apply(row)).collect(),
            Self::Select => {
                let lanes = rows.map(|[condition, yes, no]| condition.select(yes, no));
                lanes.take(second.len()).collect()
            }
            Self::Freeze => each(&Lane::freeze),
            Self::Bitcast { from, to, wide } => match to.read(&from.write(first)) {
                value if *wide => wide::spread_poison(value),
                value => value,
            },
            Self::Index(indexing) => {
                let address = |lane| {
                    let indices = (1..operands.len()).map(|at| lane_of(operands, at, lane));
                    indexing.apply(lane_of(operands, 0, lane), indices, extents)
                };
                return (0..count).map(address).collect();
            }
            Self::CastSpace { from, to, width } => each(&|lane| from.cast(*to, *width, lane)),
            Self::IsInSpace(space) => each(&|lane| space.holds(lane)),
            Self::ExtractElement => smallvec![element(first, lane_of(operands, 1, 0))],
            Self::InsertElement => insert(first, lane_of(operands, 1, 0), lane_of(operands, 2, 0)),
            Self::Shuffle => {
                let both = [&first[..], second].concat();
                let mask = rest.get(1).ok_or_else(ill_typed)?.iter();
                // A mask lane of `undef` is read as poison.
                let choose = |&index: &Lane| element(&both, index).poison_if(index.undefined != 0);
                mask.map(choose).collect()
            }
            Self::Extract(lanes) => first.get(lanes.clone()).ok_or_else(ill_typed)?.into(),
            Self::Insert(lanes) => {
                let after = first.get(lanes.end..).ok_or_else(ill_typed)?;
                [&first[..lanes.start], second, after].concat().into()
            }
        })
    }
}

fn overflow_bit(integer: Integer, a: Lane, b: Lane) -> Lane {
    match a.undefined | b.undefined {
        0 => Lane::truth(integer.opcode.overflows(a, b, integer.signed)),
        _ => Lane::undef(1).poison_if(a.poison || b.poison),
    }
}

fn element(vector: &[Lane], index: Lane) -> Lane {
    let width = vector.first().map_or(1, |lane| lane.width);
    match index.defined() {
        Some(index) if index < vector.len() as u128 => vector[index as usize],
        Some(_) => Lane::poison(width),
        None => Lane::undef(width).poison_if(index.poison),
    }
}

fn insert(vector: &[Lane], new: Lane, index: Lane) -> Value {
    let beyond = index.poison || index.value >= vector.len() as u128;
    let lane = |(position, &old): (usize, &Lane)| {
        let possible = (position as u128 ^ index.value) & !index.undefined == 0;
        let chosen = Lane::partial(
            1,
            possible.into(),
            (possible && index.undefined != 0).into(),
        );
        chosen.select(new, old).poison_if(beyond)
    };
    vector.iter().enumerate().map(lane).collect()
}
