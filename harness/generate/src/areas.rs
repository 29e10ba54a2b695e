//! Declares regions, and decides who may touch them. This is what keeps kernels free of races.
//!
//! A writable region is cut into equal *windows*, one per thread. Between two barriers it has one
//! [`Role`], and a block only ever touches the windows of its own threads.

use warpsmith_reference::{
    Action, Block, Builtin, Counted, Data, Expr, Feature, Layout, Node, Op, Region, Scalar,
    Storage, limits,
};

use crate::builder::Builder;
use crate::constants::data;
use crate::pointers::{Reach, Rights};
use crate::scope::Variable;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// Never written, so any thread may read any element.
    Input,
    /// Thread `t` alone reads and writes window `(t + rotation) % threads`.
    Owned { rotation: u32 },
    /// Every thread may read every window of its block.
    Published,
    /// Every thread may update every window of its block with this operation.
    Atomic(Op),
    /// The whole launch updates it with this operation, from start to end.
    Counter(Op),
}

const OWNED: Role = Role::Owned { rotation: 0 };

#[derive(Clone)]
pub(crate) struct Area {
    /// Without its initial values.
    pub(crate) region: Region,
    pub(crate) role: Role,
    /// Elements in a window.
    pub(crate) window: u32,
    /// False until the code that fills a shared or local region has been written.
    pub(crate) filled: bool,
}

impl Area {
    /// What a pointer to the start of a window may be used for.
    pub(crate) fn reach(&self) -> Option<Reach> {
        let rights = match self.role {
            _ if !self.filled => return None,
            Role::Input => Rights::ReadAnywhere,
            Role::Owned { .. } => Rights::Write,
            Role::Published => Rights::Read,
            Role::Atomic(_) | Role::Counter(_) => return None,
        };
        let whole = Reach {
            rights,
            window: self.window,
            align: self.region.align,
        };
        Some(whole.aligned_to(self.window as usize * self.region.element.bytes()))
    }

    fn changes_role(&self) -> bool {
        let fixed = matches!(self.role, Role::Input | Role::Counter(_));
        !fixed && self.region.storage != Storage::Local
    }
}

pub(crate) fn builtin(builtin: Builtin) -> Expr {
    Expr::of(Node::Builtin(builtin), [])
}

/// `op(value, number)`, or just `value` where that changes nothing.
pub(crate) fn with(op: Op, value: Expr, number: u32) -> Expr {
    if (op, number) == (Op::Add, 0) || (op, number) == (Op::Mul, 1) {
        return value;
    }
    let number = Expr::splat(value.ty.data(), number.into());
    Expr::op(op, [value, number])
}

impl Builder<'_, '_, '_> {
    /// The regions outside the functions.
    pub(crate) fn declare_regions(&mut self) {
        let mut regions = Vec::new();
        for _ in 0..self.dice.between(1..=2) {
            regions.extend(self.region(Storage::Buffer, Role::Input));
        }
        let writes =
            Feature::Pointers | Feature::LaneAccess | Feature::Strided | Feature::MixedWidths;
        if !self
            .swarm
            .features
            .is_disjoint(writes | Feature::Barriers | Feature::AtomicResults)
        {
            regions.extend(self.region(Storage::Buffer, OWNED));
        }
        if self.swarm.has(Feature::Atomics) {
            let op = self.dice.pick(&Op::ATOMIC);
            regions.extend(self.region(Storage::Buffer, Role::Counter(op)));
        }
        let in_functions_too = self.swarm.has(Feature::StaticLocals);
        regions.extend(self.variables(if in_functions_too { 50 } else { 100 }));
        self.case.regions = regions;
    }

    /// The local arrays and static locals of a function.
    pub(crate) fn declare_function_regions(&mut self) -> Vec<Region> {
        let mut regions = Vec::new();
        if self.swarm.has(Feature::StaticLocals) {
            regions = self.variables(70);
        }
        if self.swarm.has(Feature::LocalMemory) {
            regions.extend(self.region(Storage::Local, OWNED));
        }
        regions
    }

    fn variables(&mut self, chance: u32) -> Vec<Region> {
        let mut regions = Vec::new();
        for storage in [Storage::Global, Storage::Constant, Storage::Shared] {
            if self.swarm.features.is_superset(storage.features()) && self.dice.percent(chance) {
                let role = match storage {
                    Storage::Global => self.dice.pick(&[OWNED, Role::Input]),
                    Storage::Constant => Role::Input,
                    _ => OWNED,
                };
                regions.extend(self.region(storage, role));
            }
        }
        regions
    }

    /// Regions mostly share their element type, so that one pointer can point into several.
    fn element(&mut self, storage: Storage, role: Role) -> Data {
        let reduces = (self.swarm.features).is_superset(Feature::Atomics | Feature::Barriers);
        let reduces = reduces && storage == Storage::Shared && self.dice.percent(60);
        let fetches = (self.swarm.features).is_superset(Feature::Atomics | Feature::AtomicResults);
        let fetches =
            fetches && role == OWNED && storage != Storage::Local && self.dice.percent(60);
        if reduces || fetches || matches!(role, Role::Counter(_)) {
            let wide = self.swarm.has(Feature::Atomics64) && self.swarm.has(Feature::Int64);
            return Scalar::integer(if wide { 64 } else { 32 }, self.dice.percent(50)).into();
        }
        if let Some(first) = self.areas.first()
            && self.dice.percent(70)
        {
            return first.region.element;
        }
        let mut ty = self.any_type();
        // The first type is a vector, in a swarm that has any.
        if (self.dice).percent(10 * self.swarm.weight(Feature::LaneAccess)) {
            ty = self.swarm.types[0];
        }
        // A byte has no parts to store.
        if ty.scalar.bits() == 8
            && self
                .dice
                .percent(10 * self.swarm.weight(Feature::PartialStores))
        {
            ty = Data::U32;
        }
        let scalars = self.swarm.weight(Feature::Strided) + self.swarm.weight(Feature::MixedWidths);
        let vectors = 1 + self.swarm.weight(Feature::LaneAccess);
        let as_vector = self.dice.percent(100 * vectors / (vectors + scalars));
        match as_vector && ty.lanes != 3 && ty.bytes() <= 32 {
            true => ty,
            false => ty.lane(),
        }
    }

    /// `None` when there is no room for another.
    fn region(&mut self, storage: Storage, role: Role) -> Option<Region> {
        let element = self.element(storage, role);
        let window = (self.swarm.window / element.bytes()).max(2) as u32;
        let (blocks, threads) = (self.case.blocks, self.case.threads);
        let length = match (storage, role) {
            (Storage::Buffer, Role::Input) => (blocks * threads + window).next_power_of_two(),
            (_, Role::Input) => window * self.dice.pick(&[1, 2, 4]),
            (Storage::Local, _) | (_, Role::Counter(_)) => window,
            (Storage::Shared, _) => window * threads,
            _ => window * threads * blocks,
        };
        let loose = self.swarm.has(Feature::Unaligned) && self.dice.percent(30);
        let region = Region {
            name: self.name(match (storage, role) {
                (Storage::Buffer, Role::Input) => "in",
                (Storage::Buffer, _) => "io",
                (Storage::Global, _) => "g",
                (Storage::Constant, _) => "c",
                (Storage::Shared, _) => "s",
                (Storage::Local, _) => "l",
            }),
            storage,
            element,
            length,
            align: if loose {
                element.align()
            } else {
                limits::ALIGNMENT
            },
            initial: Vec::new(),
        };
        if storage == Storage::Shared {
            self.shared_bytes += region.bytes().next_multiple_of(limits::ALIGNMENT.into());
            if self.shared_bytes > limits::SHARED_BYTES {
                return None;
            }
        }
        let filled = storage.is_initialised();
        self.areas.push(Area {
            region: region.clone(),
            role,
            window,
            filled,
        });
        let room = length as usize * usize::from(element.lanes);
        let initial = filled.then(|| data(self.dice, element.scalar, room));
        Some(Region {
            initial: initial.unwrap_or_default(),
            ..region
        })
    }

    /// The index of the first element of a window that this thread may use as the role allows.
    pub(crate) fn window_start(&mut self, area: &Area) -> Expr {
        let (threads, length) = (self.case.threads, area.region.length);
        let owner = match area.role {
            _ if length == area.window => return Expr::splat(Data::U32, 0),
            Role::Input | Role::Counter(_) => return self.small(Data::U32, length - area.window),
            Role::Owned { rotation: 0 } if area.region.storage != Storage::Shared => {
                return with(Op::Mul, builtin(Builtin::Gid), area.window);
            }
            Role::Owned { rotation: 0 } => builtin(Builtin::Thread),
            Role::Owned { rotation } => with(
                Op::Rem,
                with(Op::Add, builtin(Builtin::Thread), rotation),
                threads,
            ),
            Role::Published | Role::Atomic(_) => {
                let partner = [builtin(Builtin::Thread), self.expression(Data::U32, 0)];
                let op = self.dice.pick(&[Op::Add, Op::Xor, Op::And]);
                with(Op::Rem, Expr::op(op, partner), threads)
            }
        };
        let slot = match area.region.storage {
            Storage::Shared => owner,
            _ => Expr::op(
                Op::Add,
                [with(Op::Mul, builtin(Builtin::Block), threads), owner],
            ),
        };
        with(Op::Mul, slot, area.window)
    }

    /// Has each thread fill its window of every region that starts uninitialised.
    pub(crate) fn initialise_regions(&mut self, block: &mut Block) {
        for at in 0..self.areas.len() {
            if self.areas[at].filled {
                continue;
            }
            let area = self.areas[at].clone();
            let (element, mark) = (area.region.element, self.scope.mark());
            let mut counter = Variable::fixed(self.name("i"), Data::U32);
            self.scope.variables.push(counter.clone());
            let terms = [
                self.expression(element, 1),
                self.adapt(counter.read(), element),
            ];
            let store = Action::Store {
                pointer: area.region.address(),
                index: Expr::op(Op::Add, [self.window_start(&area), counter.read()]),
                layout: Layout::natural(element, element),
                value: Expr::op(Op::Xor, terms),
            };
            self.scope.leave(mark);
            let [start, bound, step] =
                [0, area.window, 1].map(|n| Expr::splat(Data::U32, n.into()));
            let body = vec![store.into()];
            let counted = Counted {
                counter: counter.name,
                start,
                test: Op::Lt,
                bound,
                step,
                body,
            };
            block.push(Action::For(Box::new(counted)).spelled(self.loop_spellings()));
            self.cost += 2 * area.window;
            self.areas[at].filled = true;
        }
    }

    /// Writes a barrier, after which the regions have new roles.
    pub(crate) fn exchange(&mut self, block: &mut Block) {
        let roles = self
            .areas
            .clone()
            .into_iter()
            .map(|area| self.next_role(&area));
        let roles: Vec<Role> = roles.collect();
        self.barrier(&roles, block);
    }

    fn next_role(&mut self, area: &Area) -> Role {
        // A helper's caller relies on the roles, and may hold pointers that do.
        if !area.changes_role() || self.place.helper.is_some() {
            return area.role;
        }
        match self.dice.below(4) {
            0 | 1 => Role::Published,
            2 if self.takes_atomics(area) => Role::Atomic(self.dice.pick(&Op::ATOMIC)),
            _ => Role::Owned {
                rotation: self.dice.between(0..=self.case.threads - 1),
            },
        }
    }

    pub(crate) fn takes_atomics(&self, area: &Area) -> bool {
        let element = area.region.element;
        let bits = element.scalar.bits();
        let has_width = bits == 32 || bits == 64 && self.swarm.has(Feature::Atomics64);
        self.swarm.has(Feature::Atomics) && has_width && !element.is_vector()
    }

    /// Writes a barrier that gives a shared region over to atomics, if one can be here.
    pub(crate) fn open_for_atomics(&mut self, block: &mut Block) -> Option<()> {
        let in_kernel = self.place.helper.is_none();
        (in_kernel && self.swarm.has(Feature::Barriers) && self.can_synchronise()).then_some(())?;
        let at = self.areas.iter().position(|area| {
            let is_open = matches!(area.role, Role::Atomic(_));
            area.region.storage == Storage::Shared && self.takes_atomics(area) && !is_open
        })?;
        let mut roles = self.roles();
        roles[at] = Role::Atomic(self.dice.pick(&Op::ATOMIC));
        self.barrier(&roles, block);
        Some(())
    }

    pub(crate) fn roles(&self) -> Vec<Role> {
        self.areas.iter().map(|area| area.role).collect()
    }

    pub(crate) fn barrier(&mut self, roles: &[Role], block: &mut Block) {
        if roles != self.roles() {
            for variable in &mut self.scope.variables {
                variable
                    .reach
                    .take_if(|reach| reach.rights != Rights::ReadAnywhere);
            }
        }
        for (area, &role) in self.areas.iter_mut().zip(roles) {
            area.role = role;
        }
        self.synchronises = true;
        block.push(Action::Barrier.into());
    }

    /// The regions outside the functions that a helper can use whenever it is called.
    pub(crate) fn areas_for_helpers(&self) -> Vec<Area> {
        let steady = |area: &&Area| !area.changes_role() || !self.swarm.has(Feature::Barriers);
        let visible = |area: &&Area| area.region.storage != Storage::Buffer;
        let areas = self.areas.iter().filter(steady).filter(visible);
        // The kernel fills its regions before it calls anything.
        areas
            .map(|area| Area {
                filled: true,
                ..area.clone()
            })
            .collect()
    }
}
