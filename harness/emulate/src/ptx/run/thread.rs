//! Executes the instructions of one thread.

use super::objects::{Access, Place, Storage};
use super::stack::Stack;
use super::{Grid, STEPS_PER_LAUNCH, STEPS_PER_THREAD};
use crate::bits::{Bits, Int, low_mask};
use crate::memory::Sharing;
use crate::ptx::at_line;
use crate::ptx::operation::add_with_carry;
use crate::ptx::program::{Action, Address, Barrier, Meeting, Register, Source, Special, Vote};
use crate::warp::{Request, WARP_SIZE};
use crate::{Trap, TrapKind};

const BARRIERS: u64 = 16;
const MAX_LANES: usize = 8;
const UNDECIDED_EFFECT: &str = "undefined bits decide a side effect";

/// A warp operation has the register for its result.
pub type Wait = crate::block::Wait<Arrival, Register>;

/// What a thread brings to the barrier at which it waits.
pub struct Arrival {
    pub barrier: u64,
    pub threads: Option<u64>,
    pub vote: Option<Vote>,
    pub predicate: Bits,
}

enum Flow<'p> {
    Continue,
    Wait(&'p Barrier),
    Meet(&'p Meeting),
    End,
}

pub struct Thread<'p> {
    pub index: u32,
    stack: Stack<'p>,
    steps: u64,
    /// The guard of the running instruction is undefined, so its writes may or may not happen.
    in_doubt: bool,
}

fn require_defined(value: Bits, decided: &str) -> Result<u64, Trap> {
    let trap = || {
        Trap::new(
            TrapKind::Undefined,
            format!("undefined bits decide {decided}"),
        )
    };
    value.defined().ok_or_else(trap)
}

impl<'p> Thread<'p> {
    pub fn new(index: u32, stack: Stack<'p>) -> Self {
        Self {
            index,
            stack,
            steps: 0,
            in_doubt: false,
        }
    }

    /// Runs until the thread has to wait for others, or ends and gives `None`.
    pub fn run(&mut self, grid: &mut Grid<'p>) -> Result<Option<Wait>, Trap> {
        grid.clock.thread = self.index as u16;
        let steps_before = self.steps;
        let limit =
            STEPS_PER_THREAD.min(steps_before + STEPS_PER_LAUNCH.saturating_sub(grid.steps));
        if steps_before == 0 {
            self.steps = self.stack.cost_of_top();
        }
        let outcome = self.run_until(limit, grid);
        grid.steps += self.steps - steps_before;
        outcome.map_err(|trap| self.locate(trap, grid))
    }

    /// Adds the instruction that the thread last began, and the thread, to a trap.
    pub fn locate(&self, trap: Trap, grid: &Grid) -> Trap {
        let frame = self.stack.top;
        let line = frame.function.code[frame.position.saturating_sub(1)].line;
        let trap = trap.note(format_args!("block {}, thread {}", grid.block, self.index));
        at_line(trap, &grid.program.text, line)
    }

    fn run_until(&mut self, limit: u64, grid: &mut Grid<'p>) -> Result<Option<Wait>, Trap> {
        loop {
            let frame = &mut self.stack.top;
            let instruction = &frame.function.code[frame.position];
            frame.position += 1;
            self.steps += 1;
            if self.steps > limit {
                return Err(Trap::new(TrapKind::Hang, "the step limit ran out"));
            }
            self.in_doubt = false;
            if let Some(guard) = &instruction.guard {
                let guard = self.read(guard, grid);
                match guard.defined() {
                    Some(0) => continue,
                    Some(_) => {}
                    None => self.doubt(&instruction.action)?,
                }
            }
            match self.execute(&instruction.action, grid)? {
                Flow::Continue => {}
                Flow::Wait(barrier) => return Ok(Some(Wait::Barrier(self.arrive(barrier, grid)?))),
                Flow::Meet(meeting) => return self.ask(meeting, grid).map(Some),
                Flow::End => return Ok(None),
            }
        }
    }

    #[cold]
    fn doubt(&mut self, action: &Action) -> Result<(), Trap> {
        let cause = match action {
            Action::Trap(trap) if trap.kind != TrapKind::Undefined => return Err(trap.clone()),
            Action::Branch(_) | Action::BranchIndexed { .. } => "undefined bits decide a branch",
            _ if action.has_side_effect() => UNDECIDED_EFFECT,
            _ => {
                self.in_doubt = true;
                return Ok(());
            }
        };
        Err(Trap::new(TrapKind::Undefined, cause))
    }

    #[inline(always)]
    fn read(&self, source: &Source, grid: &Grid) -> Bits {
        match *source {
            Source::Register(register, ty) => self.stack.read(register).extend(ty),
            Source::Constant(value) => value.into(),
            Source::Negated(register) => !self.stack.read(register) & Bits::ONE,
            Source::Special(special) => u64::from(self.special(special, grid)).into(),
            Source::Frame { variable, offset } => {
                let address = self.stack.address_of(variable as usize);
                address.wrapping_add(offset).into()
            }
        }
    }

    #[inline(always)]
    fn read_all<const N: usize>(&self, sources: &[Source; N], grid: &Grid) -> [Bits; N] {
        let mut values = [Bits::ZERO; N];
        for index in 0..N {
            values[index] = self.read(&sources[index], grid);
        }
        values
    }

    fn special(&self, special: Special, grid: &Grid) -> u32 {
        let lane = self.index % WARP_SIZE;
        match special {
            Special::Thread => self.index,
            Special::Threads => grid.launch.threads,
            Special::Block => grid.block,
            Special::Blocks => grid.launch.blocks,
            Special::Lane => lane,
            Special::Warp => self.index / WARP_SIZE,
            Special::LaneMask(comparison) => (0..WARP_SIZE).fold(0, |mask, other| {
                let [a, b] = [other, lane].map(|number| u64::from(number).into());
                mask | (comparison.apply(a, b, false).least() as u32) << other
            }),
        }
    }

    #[inline(always)]
    pub fn write(&mut self, register: Register, mut value: Bits) {
        if self.in_doubt {
            value = value.either(self.stack.read(register));
        }
        self.stack.write(register, value);
    }

    #[inline(always)]
    fn execute(&mut self, action: &'p Action, grid: &mut Grid<'p>) -> Result<Flow<'p>, Trap> {
        match action {
            Action::Compute {
                operation,
                ty,
                to,
                from,
            } => self.write(*to, operation.apply(*ty, self.read_all(from, grid))),
            Action::Compare {
                comparison,
                signed,
                logic,
                to,
                from,
            } => {
                let [a, b, c] = self.read_all(from, grid);
                let holds = comparison.apply(a, b, *signed);
                self.write(to[0], logic.apply(holds, c));
                self.write(to[1], logic.apply(!holds, c));
            }
            Action::Carry {
                term,
                ty,
                to,
                carry_to,
                from,
            } => {
                let (sum, carry) = add_with_carry(*term, *ty, self.read_all(from, grid));
                self.write(*to, sum);
                self.write(*carry_to, carry);
            }
            Action::Repack { width, to, from } => self.repack(*width, to, from, grid),
            Action::MoveLanes { to, from } => self.move_lanes(to, from, grid),
            Action::Load {
                ty,
                sharing,
                to,
                address,
            } => self.load(*ty, *sharing, to, address, grid)?,
            Action::Store {
                ty,
                sharing,
                address,
                from,
            } => self.store(*ty, *sharing, address, from, grid)?,
            Action::Atomic {
                operation,
                ty,
                to,
                address,
                from,
            } => {
                let [b, c] = self.read_all(from, grid);
                let modify = |old: Bits| operation.apply(old.extend(*ty), b, c, ty.signed);
                let old = self.update(*ty, address, modify, grid)?;
                self.write(*to, old);
            }
            Action::Branch(target) => self.stack.top.position = *target,
            Action::BranchIndexed { index, table } => {
                let index = require_defined(self.read(index, grid), "a branch")?;
                let Some(&target) = self.stack.top.function.tables[*table].get(index as usize)
                else {
                    let cause = "a branch index lies outside its table";
                    return Err(Trap::new(TrapKind::Undefined, cause));
                };
                self.stack.top.position = target;
            }
            Action::Call(call) => {
                let function = grid.program.functions[call.function].as_ref();
                self.stack.call(call, function.map_err(Trap::clone)?)?;
                self.steps += self.stack.cost_of_top();
            }
            Action::Return if self.stack.finish_call()? => {}
            Action::Return | Action::Exit => return Ok(Flow::End),
            Action::Barrier(barrier) => return Ok(Flow::Wait(barrier)),
            Action::Warp(meeting) => return Ok(Flow::Meet(meeting)),
            Action::Nothing => {}
            Action::Trap(trap) => return Err(trap.clone()),
        }
        Ok(Flow::Continue)
    }

    fn repack(&mut self, width: u32, to: &[Register], from: &[Source], grid: &Grid) {
        let mut whole = Bits::ZERO;
        for source in from.iter().rev() {
            whole = whole << (width / from.len() as u32) | self.read(source, grid);
        }
        for &register in to {
            self.write(register, whole);
            whole = whole >> (width / to.len() as u32);
        }
    }

    fn move_lanes(&mut self, to: &[Register], from: &[Source], grid: &Grid) {
        let mut values = [Bits::UNDEFINED; MAX_LANES];
        for (value, source) in values.iter_mut().zip(from) {
            *value = self.read(source, grid);
        }
        for (&register, value) in to.iter().zip(values) {
            self.write(register, value);
        }
    }

    #[inline]
    fn place(
        &self,
        access: Access,
        address: &Address,
        size: usize,
        grid: &Grid,
    ) -> Result<Place, Trap> {
        let value = self.read(&address.base, grid) + address.offset.into();
        match (grid.objects).locate(&self.stack, access, address.space, value, size) {
            // Whether the load faults is then the guard's decision.
            Err(_) if self.in_doubt => Err(Trap::new(TrapKind::Undefined, UNDECIDED_EFFECT)),
            outcome => outcome,
        }
    }

    fn load(
        &mut self,
        ty: Int,
        sharing: Sharing,
        to: &[Register],
        address: &Address,
        grid: &mut Grid,
    ) -> Result<(), Trap> {
        let place = self.place(Access::Load, address, ty.bytes() * to.len(), grid)?;
        for (lane, &register) in to.iter().enumerate() {
            let range = place.lane(lane, ty.bytes());
            let outside = Bits::new(0, !low_mask(8 * range.len() as u32));
            let inside = match place.storage {
                Storage::Region(slot) => grid.objects.region(slot).load(range, sharing, grid.clock),
                Storage::Stack(_) => self.stack.bytes.load(range),
            };
            self.write(register, (inside | outside).extend(ty));
        }
        Ok(())
    }

    fn store(
        &mut self,
        ty: Int,
        sharing: Sharing,
        address: &Address,
        from: &[Source],
        grid: &mut Grid,
    ) -> Result<(), Trap> {
        let place = self.place(Access::Store, address, ty.bytes() * from.len(), grid)?;
        for (lane, source) in from.iter().enumerate() {
            // A `_` in a vector store leaves its lane of memory alone.
            if let Source::Register(Register::NEVER_WRITTEN, _) = source {
                continue;
            }
            let (range, value) = (place.lane(lane, ty.bytes()), self.read(source, grid));
            match place.storage {
                Storage::Region(slot) => {
                    let region = grid.objects.region(slot);
                    region.store(range, value, sharing, grid.clock);
                }
                Storage::Stack(_) => self.stack.bytes.store(range, value),
            }
        }
        Ok(())
    }

    fn update(
        &mut self,
        ty: Int,
        address: &Address,
        modify: impl FnOnce(Bits) -> Bits,
        grid: &mut Grid,
    ) -> Result<Bits, Trap> {
        let place = self.place(Access::Atomic, address, ty.bytes(), grid)?;
        let Storage::Region(slot) = place.storage else {
            unreachable!("atomics are confined to global and shared memory");
        };
        let range = place.lane(0, ty.bytes());
        Ok(grid.objects.region(slot).update(range, grid.clock, modify))
    }

    fn ask(&mut self, meeting: &Meeting, grid: &Grid) -> Result<Wait, Trap> {
        let [members, value] = self.read_all(&[meeting.members, meeting.value], grid);
        let selector = self.read_all(&meeting.selector, grid);
        let request = Request::new(meeting.exchange, self.index, members, value, selector)?;
        self.write(meeting.to[1], request.is_in_range());
        Ok(Wait::Warp(request, meeting.to[0]))
    }

    fn arrive(&self, barrier: &Barrier, grid: &Grid) -> Result<Arrival, Trap> {
        let defined = |source| require_defined(self.read(&source, grid), "a barrier");
        let id = defined(barrier.id)?;
        if id >= BARRIERS {
            return Err(Trap::invalid("a barrier's number is out of range"));
        }
        Ok(Arrival {
            barrier: id,
            threads: barrier.threads.map(defined).transpose()?,
            vote: barrier.vote,
            predicate: (barrier.vote).map_or(Bits::ZERO, |vote| self.read(&vote.from, grid)),
        })
    }
}
