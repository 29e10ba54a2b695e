//! Integers wider than a lane, which optimisers make to move bits about.
//!
//! They can be shifted, masked, resized and compared for equality. Their flags are not checked.

use super::image::{Image, Shape};
use super::integer::{Integer, Opcode};
use super::lane::{Lane, Value};
use crate::Trap;

/// Poison is a property of the whole integer.
pub fn spread_poison(value: Value) -> Value {
    let poison = value.iter().any(|lane| lane.poison);
    value.iter().map(|lane| lane.poison_if(poison)).collect()
}

pub fn apply(integer: Integer, result: &Shape, a: &[Lane], b: &[Lane]) -> Result<Value, Trap> {
    let width: usize = a.iter().map(|lane| lane.width as usize).sum();
    let pairs = a.iter().zip(b);
    let value = match integer.opcode {
        Opcode::And | Opcode::Or | Opcode::Xor => {
            let lanes = pairs.map(|(&a, &b)| integer.binary(a, b));
            lanes.collect::<Result<_, _>>()?
        }
        Opcode::Compare([less, equal, greater]) if less == greater => {
            let differences = pairs.map(|(&a, &b)| (a ^ b).resize(Lane::MAX_WIDTH, false));
            let any = differences.fold(Lane::new(Lane::MAX_WIDTH, 0), |a, b| a | b);
            let undecided = any.value == 0 && any.undefined != 0;
            let truth = Lane::partial(1, ((any.value == 0) == equal).into(), undecided.into());
            Value::from_buf([truth])
        }
        Opcode::Resize(_) => window(a, integer.signed, result, 0, 0),
        Opcode::ShiftLeft | Opcode::ShiftRight => {
            let huge = b.iter().skip(1).any(|lane| lane.value != 0);
            match b.first().map(|lane| lane.value) {
                _ if b.iter().any(|lane| lane.undefined != 0) => result.filled(Lane::undef),
                Some(count) if !huge && count < width as u128 => match integer.opcode {
                    Opcode::ShiftLeft => window(a, false, result, count as usize, 0),
                    _ => window(a, integer.signed, result, 0, count as usize),
                },
                _ => result.filled(Lane::poison),
            }
        }
        _ => {
            let cause = "unsupported arithmetic on more than 128 bits";
            return Err(Trap::unsupported(cause));
        }
    };
    let poison = a.iter().chain(b).any(|lane| lane.poison);
    Ok(value.iter().map(|lane| lane.poison_if(poison)).collect())
}

/// Extends `value` without end, shifts it `left` and then `right`, and keeps the low bits.
fn window(value: &[Lane], signed: bool, result: &Shape, left: usize, right: usize) -> Value {
    let size = result.size + right.div_ceil(8);
    let mut image = Image::defined(&vec![0; size]);
    let mut offset = left;
    let mut fill = Lane::new(8, 0);
    for &lane in value {
        image.put(offset, lane);
        offset += lane.width as usize;
        fill = lane.shift_right(lane.width, signed).resize(8, true);
    }
    for offset in (offset..8 * size).step_by(8) {
        image.put(offset, fill);
    }
    let fields = result.fields.iter();
    fields
        .map(|field| image.get(right + field.offset, field.width))
        .collect()
}
