//! Values as strings of bits: what memory holds and what `bitcast` keeps.

use smallvec::{SmallVec, smallvec};

use super::lane::{Lane, Value};
use crate::bits::Bits;

/// Where the lanes of a type lie.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The bytes that a store writes.
    pub size: usize,
    pub fields: Vec<Field>,
}

/// The place of a lane, in bits.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub offset: usize,
    pub width: u32,
}

impl Shape {
    pub fn filled(&self, lane: impl Fn(u32) -> Lane) -> Value {
        self.fields.iter().map(|field| lane(field.width)).collect()
    }

    /// Padding, and the bits that round the value up to whole bytes, are undefined.
    pub fn write(&self, value: &[Lane]) -> Image {
        let mut image = Image(smallvec![Byte::UNDEFINED; self.size]);
        for (field, lane) in self.fields.iter().zip(value) {
            image.put(field.offset, lane.resize(field.width, false));
        }
        image
    }

    pub fn read(&self, image: &Image) -> Value {
        let lane = |field: &Field| image.get(field.offset, field.width);
        self.fields.iter().map(lane).collect()
    }
}

#[derive(Clone, Copy, Debug)]
struct Byte {
    value: u8,
    undefined: u8,
    poison: u8,
}

impl Byte {
    const UNDEFINED: Self = Self {
        value: 0,
        undefined: u8::MAX,
        poison: 0,
    };
}

/// Little-endian bits. Those beyond the end read as undefined and ignore writes.
#[derive(Clone, Debug, Default)]
pub struct Image(SmallVec<[Byte; 16]>);

/// Splits a field at byte boundaries: the byte, the first bit and the mask in it, and the bits done.
fn pieces(offset: usize, width: u32) -> impl Iterator<Item = (usize, u32, u8, u32)> {
    let end = offset + width as usize;
    (offset / 8..end.div_ceil(8)).map(move |byte| {
        let (from, to) = (offset.max(byte * 8), end.min(byte * 8 + 8));
        let shift = (from % 8) as u32;
        let mask = u8::MAX >> (8 - (to - from)) << shift;
        (byte, shift, mask, (from - offset) as u32)
    })
}

impl Image {
    pub fn defined(bytes: &[u8]) -> Self {
        let bits = |&byte| Bits::from(u64::from(byte));
        bytes.iter().map(bits).collect()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The bytes as memory keeps them, with undefined bits for poison.
    pub fn bytes(&self) -> impl Iterator<Item = Bits> {
        let bits = |byte: &Byte| Bits::new(byte.value.into(), byte.undefined.into());
        self.0.iter().map(bits)
    }

    pub fn put(&mut self, offset: usize, lane: Lane) {
        let poison = if lane.poison { u128::MAX } else { 0 };
        for (index, shift, mask, done) in pieces(offset, lane.width) {
            let Some(byte) = self.0.get_mut(index) else {
                return;
            };
            let merge = |old: u8, new: u128| old & !mask | ((new >> done) as u8) << shift & mask;
            *byte = Byte {
                value: merge(byte.value, lane.value),
                undefined: merge(byte.undefined, lane.undefined),
                poison: merge(byte.poison, poison),
            };
        }
    }

    /// One poison bit makes the whole lane poison.
    pub fn get(&self, offset: usize, width: u32) -> Lane {
        let (mut value, mut undefined, mut poison) = (0, 0, false);
        for (index, shift, mask, done) in pieces(offset, width) {
            let byte = self.0.get(index).unwrap_or(&Byte::UNDEFINED);
            let place = |bits: u8| u128::from((bits & mask) >> shift) << done;
            value |= place(byte.value);
            undefined |= place(byte.undefined);
            poison |= byte.poison & mask != 0;
        }
        Lane::partial(width, value, undefined).poison_if(poison)
    }
}

/// Takes the low byte of each item.
impl FromIterator<Bits> for Image {
    fn from_iter<I: IntoIterator<Item = Bits>>(bytes: I) -> Self {
        let byte = |bits: Bits| Byte {
            value: bits.least() as u8,
            undefined: bits.undefined_mask() as u8,
            poison: 0,
        };
        Self(bytes.into_iter().map(byte).collect())
    }
}
