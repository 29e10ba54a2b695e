//! Swizzles, and the packing and unpacking that give the same bytes another type.

use warpsmith_reference::{Data, Scalar};

use super::value::Value;
use super::writer::Writer;

/// The most lanes that a vector has.
const MOST_LANES: u32 = 4;

/// A constant index that is out of range is an error even where no thread runs it. This leaves
/// any index that is in range as it is.
pub(super) fn within(index: Value, length: u32) -> Value {
    if !index.is_constant {
        return index;
    }
    let last = Value::splat(Data::U32, length - 1);
    Value::call("min", Data::U32, &[index.cast(Scalar::U32), last])
}

/// The scalar or vector that has the lanes of `parts`.
pub(super) fn gather(parts: &[Value]) -> Value {
    if let [only] = parts {
        return only.clone();
    }
    let lanes = parts.iter().map(|part| part.ty.lanes).sum();
    Value::construct(parts[0].ty.scalar.lanes(lanes), parts)
}

/// Packs a vector into one scalar, or unpacks a scalar. Both keep the sign of their operand.
fn repack(value: Value, to: Data) -> Value {
    let (from, bits) = (value.ty.scalar, to.scalar.bits());
    if from.bits() == bits {
        return value.cast(to.scalar);
    }
    let verb = if from.bits() < bits { "pack" } else { "unpack" };
    let packed = to.of(Scalar::integer(bits, from.is_signed()));
    Value::call(&format!("{verb}{bits}"), packed, &[value]).cast(to.scalar)
}

impl Writer<'_> {
    pub(super) fn scatter(&mut self, value: Value) -> Vec<Value> {
        if !value.ty.is_vector() {
            return vec![value];
        }
        let vector = self.bind(value);
        (0..vector.ty.lanes)
            .map(|lane| vector.swizzle(&[lane]))
            .collect()
    }

    /// One swizzle for each run of lanes that come from the same vector.
    pub(super) fn shuffle(&mut self, mut sources: [Value; 2], picks: &[u8]) -> Value {
        let lanes = sources[0].ty.lanes;
        let runs: Vec<_> = picks.chunk_by(|a, b| a / lanes == b / lanes).collect();
        if runs.len() > 2 {
            sources = sources.map(|source| self.bind(source));
        }
        let swizzle = |run: &&[u8]| {
            let own: Vec<_> = run.iter().map(|pick| pick % lanes).collect();
            sources[usize::from(run[0] / lanes)].swizzle(&own)
        };
        gather(&runs.iter().map(swizzle).collect::<Vec<_>>())
    }

    /// The first bytes of `parts`, as a value of the type `to`.
    pub(super) fn reinterpret(&mut self, parts: &[Value], to: Data) -> Value {
        if let [only] = parts
            && only.ty.bytes() == to.bytes()
            && (only.ty.lanes == to.lanes || only.ty.lanes == 1 || to.lanes == 1)
        {
            return repack(only.clone(), to);
        }
        let lanes = parts.iter().flat_map(|part| self.scatter(part.clone()));
        let lanes: Vec<_> = lanes.collect();
        gather(&self.regroup(&lanes, to.scalar)[..to.lanes.into()])
    }

    /// The bytes of `lanes`, which must fill whole lanes of `to`, as those lanes.
    pub(super) fn regroup(&mut self, lanes: &[Value], to: Scalar) -> Vec<Value> {
        let (old, new) = (lanes[0].ty.scalar.bits(), to.bits());
        if old.max(new) / old.min(new) > MOST_LANES {
            let words = self.regroup(lanes, Scalar::U32);
            return self.regroup(&words, to);
        }
        let (group, ty) = (new.div_ceil(old), to.lanes(old.div_ceil(new) as u8));
        let groups = lanes.chunks(group as usize);
        let regrouped = groups.flat_map(|group| self.scatter(repack(gather(group), ty)));
        regrouped.collect()
    }
}
