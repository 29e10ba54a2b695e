//! The instructions that reach memory, and the rules that an access must keep.

use smallvec::smallvec;

use super::objects::{Object, Objects};
use crate::bits::Bits;
use crate::llvm::image::{Field, Image, Shape};
use crate::llvm::integer::Opcode;
use crate::llvm::lane::{Given, Lane, Value};
use crate::llvm::pointer::{Extent, Space};
use crate::llvm::program::{Access, Reach, Update};
use crate::llvm::{ill_typed, undefined};
use crate::memory::{Bytes, Clock, Region};
use crate::{Trap, TrapKind};

/// Memory as one thread sees it.
pub struct View<'a, 'p> {
    pub objects: &'a mut Objects<'p>,
    pub stack: &'a mut [Object],
    pub clock: Clock,
}

pub fn scalar(value: &[Lane]) -> Result<Lane, Trap> {
    match value {
        [lane] => Ok(*lane),
        _ => Err(ill_typed()),
    }
}

fn length(value: &[Lane]) -> Result<usize, Trap> {
    let length = scalar(value)?.deciding("a length")?;
    Ok(length.try_into().unwrap_or(usize::MAX))
}

impl View<'_, '_> {
    pub fn extent(&self, (space, address): (Space, u64)) -> Option<Extent> {
        match space {
            Space::Local => Some(self.stack.get(space.slot(address))?.extent),
            _ => self.objects.extent(space.slot(address)),
        }
    }

    /// Checks a `kind` of access, and gives its object and its offset in that.
    fn locate(
        &mut self,
        kind: &str,
        reach: Reach,
        pointer: Lane,
        size: usize,
    ) -> Result<(&mut Object, usize), Trap> {
        let given = pointer.deciding("an address")? as u64;
        let (space, address) = reach.space.resolve(given);
        let fault = |problem| {
            let cause = format!("{problem} {} {kind}", space.name());
            Trap::new(TrapKind::BadAccess, cause).note(format_args!("{size} bytes at {given:#x}"))
        };
        let object = match space {
            Space::Local => self.stack.get_mut(space.slot(address)),
            _ => self.objects.get(space.slot(address))?,
        };
        let object = object.ok_or_else(|| fault("out-of-bounds"))?;
        let extent = object.extent;
        let offset = match extent.offset((space, address), size) {
            Some(offset) => offset,
            None if extent.offset((extent.space, address), size).is_some() => {
                return Err(fault("wrong-space"));
            }
            None => {
                let offset = address.wrapping_sub(extent.start) as i64;
                let note = format!("offset {offset} in an object of {} bytes", extent.size);
                return Err(fault("out-of-bounds").note(note));
            }
        };
        match kind {
            _ if !given.is_multiple_of(reach.alignment) => Err(fault("misaligned")),
            // A load may be speculated beyond the lifetime markers.
            "load" => Ok((object, offset)),
            _ if !object.writable => Err(fault("read-only")),
            _ if !object.live => Err(fault("out-of-lifetime")),
            _ => Ok((object, offset)),
        }
    }

    pub fn load(&mut self, reach: Reach, pointer: Lane, size: usize) -> Result<Image, Trap> {
        if size == 0 {
            return Ok(Image::default());
        }
        let clock = self.clock;
        let (object, start) = self.locate("load", reach, pointer, size)?;
        let byte = |at| object.region.load(at..at + 1, reach.sharing, clock);
        Ok((start..start + size).map(byte).collect())
    }

    fn store(&mut self, reach: Reach, pointer: Lane, image: &Image) -> Result<(), Trap> {
        self.store_bytes(reach, pointer, image.len(), image.bytes())
    }

    fn store_bytes(
        &mut self,
        reach: Reach,
        pointer: Lane,
        size: usize,
        bytes: impl Iterator<Item = Bits>,
    ) -> Result<(), Trap> {
        if size == 0 {
            return Ok(());
        }
        let clock = self.clock;
        let (object, start) = self.locate("store", reach, pointer, size)?;
        for (at, byte) in (start..start + size).zip(bytes) {
            object.region.store(at..at + 1, byte, reach.sharing, clock);
        }
        Ok(())
    }

    pub fn access(&mut self, access: &Access, operands: &[Given]) -> Result<Value, Trap> {
        match (access, operands) {
            (Access::Load(reach, shape), [pointer]) => {
                return Ok(shape.read(&self.load(*reach, scalar(pointer)?, shape.size)?));
            }
            (Access::Store(reach, shape), [value, pointer]) => {
                self.store(*reach, scalar(pointer)?, &shape.write(value))?;
            }
            (Access::MaskedLoad(reach), [pointers, mask, others]) => {
                let mut value = Value::from_slice(others);
                for lane in active_lanes(*reach, pointers, mask, others)? {
                    let image = self.load(lane.reach, lane.pointer, lane.shape.size)?;
                    value[lane.index] = scalar(&lane.shape.read(&image))?;
                }
                return Ok(value);
            }
            (Access::MaskedStore(reach), [value, pointers, mask]) => {
                for lane in active_lanes(*reach, pointers, mask, value)? {
                    let image = lane.shape.write(&[value[lane.index]]);
                    self.store(lane.reach, lane.pointer, &image)?;
                }
            }
            (Access::Update(reach, update), [pointer, first, rest @ ..]) => {
                let (first, last) = (scalar(first)?, scalar(rest.last().unwrap_or(first))?);
                return self.update(*reach, scalar(pointer)?, *update, first, last);
            }
            (
                &Access::Copy {
                    to,
                    from,
                    may_overlap,
                },
                [target, source, size, ..],
            ) => {
                let (target, source, size) = (scalar(target)?, scalar(source)?, length(size)?);
                let image = self.load(from, source, size)?;
                self.store(to, target, &image)?;
                let (space, a) = to.space.resolve(target.value as u64);
                let (other, b) = from.space.resolve(source.value as u64);
                if !may_overlap && space == other && (1..size as u64).contains(&a.abs_diff(b)) {
                    return Err(undefined("the operands of memcpy overlap"));
                }
            }
            (Access::Fill(reach), [pointer, byte, size, ..]) => {
                let bytes = std::iter::repeat(scalar(byte)?.to_bits(false));
                self.store_bytes(*reach, scalar(pointer)?, length(size)?, bytes)?;
            }
            (Access::Lifetime { space, live }, [pointer]) => {
                self.set_live(*space, scalar(pointer)?, *live);
            }
            _ => return Err(ill_typed()),
        }
        Ok(Value::new())
    }

    fn set_live(&mut self, space: Space, pointer: Lane, live: bool) {
        let (space, address) = space.resolve(pointer.value as u64);
        if let Some(object) = self.stack.get_mut(space.slot(address))
            && (object.extent.space, object.extent.start) == (space, address)
        {
            object.live = live;
            object.region = Region::new(Bytes::undefined(object.extent.size));
        }
    }

    fn update(
        &mut self,
        reach: Reach,
        pointer: Lane,
        update: Update,
        operand: Lane,
        replacement: Lane,
    ) -> Result<Value, Trap> {
        let (width, clock) = (operand.width, self.clock);
        if ![8, 16, 32, 64].contains(&width) {
            return Err(Trap::unsupported("unsupported width of an atomic"));
        }
        let size = width as usize / 8;
        let (object, start) = self.locate("atomic", reach, pointer, size)?;
        let mut outcome = Ok(operand);
        let old = object.region.update(start..start + size, clock, |old| {
            outcome = updated(update, Lane::from_bits(width, old), operand, replacement);
            outcome.as_ref().map_or(old, |new| new.to_bits(false))
        });
        outcome?;
        let old = Lane::from_bits(width, old);
        Ok(match update {
            Update::CompareExchange => smallvec![old, compare([false, true, false], old, operand)?],
            _ => smallvec![old],
        })
    }
}

fn compare(accepted: [bool; 3], a: Lane, b: Lane) -> Result<Lane, Trap> {
    Opcode::Compare(accepted).plain(false).binary(a, b)
}

fn updated(update: Update, old: Lane, operand: Lane, replacement: Lane) -> Result<Lane, Trap> {
    let constant = |value| Lane::new(old.width, value);
    let minus = |amount| Opcode::Sub.plain(false).binary(old, amount);
    let below = |a| compare([true, false, false], a, operand);
    Ok(match update {
        Update::Combine(integer) => integer.binary(old, operand)?,
        Update::Exchange => operand,
        Update::CompareExchange => {
            compare([false, true, false], old, operand)?.select(replacement, old)
        }
        Update::Nand => (old & operand) ^ constant(u128::MAX),
        Update::WrappingIncrement => below(old)?.select(minus(constant(u128::MAX))?, constant(0)),
        // Zero wraps to the greatest value, so one comparison covers both of the LangRef's tests.
        Update::WrappingDecrement => {
            let less = minus(constant(1))?;
            below(less)?.select(less, operand)
        }
        Update::ConditionalSub => below(old)?.select(old, minus(operand)?),
    })
}

/// A lane that a masked access touches.
struct Active {
    index: usize,
    pointer: Lane,
    reach: Reach,
    shape: Shape,
}

fn active_lanes(
    reach: Reach,
    pointers: &[Lane],
    mask: &[Lane],
    value: &[Lane],
) -> Result<Vec<Active>, Trap> {
    let mut lanes = Vec::new();
    for (index, (bit, &Lane { width, .. })) in mask.iter().zip(value).enumerate() {
        if bit.deciding("a mask")? == 0 {
            continue;
        }
        if width % 8 != 0 {
            return Err(ill_typed());
        }
        let size = width as usize / 8;
        let (pointer, alignment) = match pointers {
            // The lane keeps as much of the vector's alignment as its offset allows.
            &[base] => {
                let offset = (index * size) as u64;
                let step = Lane::new(base.width, offset.into());
                let alignment = 1 << (reach.alignment | offset).trailing_zeros();
                (Opcode::Add.plain(false).binary(base, step)?, alignment)
            }
            _ => (*pointers.get(index).ok_or_else(ill_typed)?, reach.alignment),
        };
        let fields = vec![Field { offset: 0, width }];
        lanes.push(Active {
            index,
            pointer,
            reach: Reach { alignment, ..reach },
            shape: Shape { size, fields },
        });
    }
    Ok(lanes)
}
