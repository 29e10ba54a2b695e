//! The objects of a launch.

use crate::llvm::image::Image;
use crate::llvm::pointer::{Extent, Space};
use crate::llvm::program::Global;
use crate::memory::{Bytes, Region};
use crate::{Buffer, Trap};

const BUFFER_ALIGNMENT: u64 = 256;

pub struct Object {
    pub extent: Extent,
    pub writable: bool,
    /// False for a stack object outside its lifetime markers.
    pub live: bool,
    pub region: Region,
}

impl Object {
    /// What `initial` does not cover is undefined.
    pub fn new(extent: Extent, initial: &Image) -> Self {
        let mut bytes = Bytes::undefined(extent.size);
        for (offset, byte) in (0..extent.size).zip(initial.bytes()) {
            bytes.store(offset..offset + 1, byte);
        }
        Self::holding(extent, bytes)
    }

    fn holding(extent: Extent, bytes: Bytes) -> Self {
        Self {
            extent,
            writable: true,
            live: true,
            region: Region::new(bytes),
        }
    }
}

/// The global variables, and after them the buffers, by slot. Stack objects have slots of their
/// own, in the local space of their thread.
pub struct Objects<'p> {
    globals: &'p [Result<Global, Trap>],
    /// A variable is created when it is first used, since most belong to other entries.
    slots: Vec<Option<Object>>,
}

impl<'p> Objects<'p> {
    pub fn new(globals: &'p [Result<Global, Trap>]) -> Self {
        let slots = globals.iter().map(|_| None).collect();
        Self { globals, slots }
    }

    pub fn add_buffer(&mut self, bytes: &[u8]) -> Result<Extent, Trap> {
        let slot = self.slots.len();
        let extent = Extent::new(Space::Global, slot, bytes.len(), BUFFER_ALIGNMENT)?;
        (self.slots).push(Some(Object::holding(extent, Bytes::defined(bytes))));
        Ok(extent)
    }

    pub fn buffers(&self) -> Vec<Buffer> {
        let buffers = self.slots[self.globals.len()..].iter().flatten();
        buffers.map(|object| object.region.to_buffer()).collect()
    }

    pub fn clear_shared(&mut self) {
        for slot in &mut self.slots {
            slot.take_if(|object| object.extent.space == Space::Shared);
        }
    }

    pub fn extent(&self, slot: usize) -> Option<Extent> {
        match self.globals.get(slot) {
            Some(global) => Some(global.as_ref().ok()?.extent),
            None => Some(self.slots.get(slot)?.as_ref()?.extent),
        }
    }

    pub fn get(&mut self, slot: usize) -> Result<Option<&mut Object>, Trap> {
        if let (Some(global), Some(empty @ None)) =
            (self.globals.get(slot), self.slots.get_mut(slot))
        {
            let global = global.as_ref().map_err(Trap::clone)?;
            *empty = Some(Object {
                writable: global.writable,
                ..Object::new(global.extent, &global.initial)
            });
        }
        Ok(self.slots.get_mut(slot).and_then(Option::as_mut))
    }
}
