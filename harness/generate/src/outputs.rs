//! Keeps results live: what nothing has read goes to an output slot of its own.

use warpsmith_reference::{
    Action, Block, Builtin, Expr, Layout, Op, Region, Scalar, Storage, limits,
};

use crate::areas::{Role, builtin, with};
use crate::builder::Builder;
use crate::scope::{Mark, Variable};

const PREFIX: &str = "out";

impl Builder<'_, '_, '_> {
    /// Ends a block by using each of its variables that would otherwise be dead.
    pub(crate) fn close(&mut self, mark: Mark, block: &mut Block) {
        let in_kernel = self.place.helper.is_none();
        let is_last = in_kernel && self.place.depth == 0;
        for mut variable in self.scope.leave(mark) {
            // An assignment in a branch or a loop may count as read by code that runs before it.
            let chance = self.swarm.observed.max(if is_last { 50 } else { 0 });
            if !(variable.unread || variable.assignable && self.dice.percent(chance)) {
                continue;
            }
            let Some(value) = self.contents(&mut variable) else {
                continue;
            };
            let holders = self.scope.matching(|v| v.assignable && v.ty == value.ty);
            match self.dice.any(holders) {
                Some(at) if !in_kernel || self.dice.percent(60) => self.fold(at, value, block),
                _ if in_kernel => self.output(value, block),
                _ => {
                    let holders = self
                        .scope
                        .matching(|v| v.assignable && v.ty.as_data().is_some());
                    self.fold(holders[0], value, block);
                }
            }
        }
    }

    /// A variable's value, or for a pointer something that it points to.
    fn contents(&mut self, variable: &mut Variable) -> Option<Expr> {
        let Some(pointer) = variable.ty.as_pointer() else {
            return Some(variable.read());
        };
        Some(self.load_through(variable.read(), None, variable.reach?, pointer.element))
    }

    fn fold(&mut self, holder: usize, value: Expr, block: &mut Block) {
        let old = self.scope.variables[holder].read();
        let ty = old.ty.data();
        let op = if ty.scalar == Scalar::Bool {
            Op::Xor
        } else {
            Op::Add
        };
        let value = Expr::op(op, [old, self.adapt(value, ty)]);
        let holder = &mut self.scope.variables[holder];
        holder.unread = true;
        block.push(
            Action::Assign {
                name: holder.name,
                value,
            }
            .into(),
        );
    }

    /// Stores a value to a new slot in each thread. Buffers are shared among values of one type.
    pub(crate) fn output(&mut self, value: Expr, block: &mut Block) {
        // Keeping to the swarm's types keeps the number of buffers within the limit.
        let given = value.ty.data();
        let like = self.swarm.types.iter().filter(|ty| ty.lanes == given.lanes);
        let ty = like.max_by_key(|ty| (**ty == given, ty.bytes())).copied();
        let mut ty = ty.unwrap_or(self.swarm.types[0]);
        // A scalar of another type, such as the result of an atomic, must not lose its top.
        if !given.is_vector() && given.bytes() > ty.bytes() {
            ty = given.of(given.scalar.unsigned());
        }
        let value = self.adapt(value, ty);
        let (element, span) = if ty.lanes == 3 {
            (ty.lane(), 3)
        } else {
            (ty, 1)
        };

        let is_slots = |r: &Region| r.element == element && r.name.as_str().starts_with(PREFIX);
        let at = self
            .case
            .regions
            .iter()
            .position(is_slots)
            .unwrap_or_else(|| {
                let name = self.name(PREFIX);
                let (storage, align, initial) = (Storage::Buffer, limits::ALIGNMENT, Vec::new());
                self.case.regions.push(Region {
                    name,
                    storage,
                    element,
                    length: 0,
                    align,
                    initial,
                });
                self.case.regions.len() - 1
            });
        let buffer = &mut self.case.regions[at];
        let index = with(
            Op::Add,
            with(Op::Mul, builtin(Builtin::Gid), span),
            buffer.length,
        );
        buffer.length += span * self.case.blocks * self.case.threads;
        let (pointer, layout) = (buffer.address(), Layout::natural(ty, element));
        let spellings = self.access_spellings(ty);
        block.push(
            Action::Store {
                pointer,
                index,
                layout,
                value,
            }
            .spelled(spellings),
        );
    }

    /// Only buffers are compared, so the kernel ends with a look at its other writable regions.
    pub(crate) fn observe_regions(&mut self, block: &mut Block) {
        let readable = |role| match role {
            Role::Atomic(_) => Role::Published,
            other => other,
        };
        let roles: Vec<Role> = self.roles().into_iter().map(readable).collect();
        if roles != self.roles() && self.can_synchronise() {
            self.barrier(&roles, block);
        }
        for area in self.areas.clone() {
            let hidden = area.region.storage != Storage::Buffer && area.role != Role::Input;
            if let Some(reach) = area.reach().filter(|_| hidden) {
                let (start, element) = (self.window_start(&area), area.region.element);
                let value = self.load_through(area.region.address(), Some(start), reach, element);
                self.output(value, block);
            }
        }
    }
}
