//! Writes loads, stores and atomics, each within a window that the thread may use.

use warpsmith_reference::{
    Action, Block, Builtin, Data, Expr, Feature, Layout, Node, Op, Spelling, Spellings, Storage,
};

use crate::areas::{Area, Role, builtin, with};
use crate::builder::Builder;
use crate::constants::constant;
use crate::pointers::{Reach, Rights};

/// Where in a window an access goes, and how.
struct Shape {
    ty: Data,
    layout: Layout,
    /// The access is valid at this element of the window, and at any whose bits are among its.
    furthest: u32,
}

impl Builder<'_, '_, '_> {
    /// How much of the kernel should be loads and stores.
    pub(crate) fn memory_weight(&self) -> u32 {
        use Feature::*;
        let features = [LaneAccess, Strided, MixedWidths, Unaligned, Pointers];
        let weights: u32 = features
            .map(|feature| self.swarm.weight(feature))
            .iter()
            .sum();
        self.areas.len() as u32 + weights
    }

    /// A plain load from a region that is never written.
    pub(crate) fn input(&mut self, ty: Data) -> Option<Expr> {
        let inputs = self.areas.iter().filter(|area| area.role == Role::Input);
        let area = self.dice.any(inputs)?.clone();
        let (element, length) = (area.region.element, area.region.length);
        let total = self.case.blocks * self.case.threads;
        let number = self.dice.between(0..=area.window - 1);
        let index = match self.uniform_only {
            true => Expr::splat(Data::U32, number.into()),
            false if length >= total + area.window => with(Op::Add, builtin(Builtin::Gid), number),
            false => with(Op::And, builtin(Builtin::Thread), length - 1),
        };
        // Neighbouring scalars make a vector whose lanes differ.
        let allowed = (self.swarm.allowed).is_superset(Feature::MixedWidths | Feature::Unaligned);
        let has_room = length >= total + area.window + u32::from(ty.lanes);
        let gathers = allowed && has_room && !element.is_vector();
        let loaded = if gathers {
            ty.of(element.scalar)
        } else {
            element
        };
        let layout = Layout::natural(loaded, element);
        let load = Expr::of(Node::Load(loaded, layout), [area.region.address(), index]);
        Some(self.adapt(load, ty))
    }

    /// A pointer, the index of a window if the pointer is a whole region's, and the window's reach.
    fn window(&mut self, to_write: bool) -> Option<(Expr, Option<Expr>, Reach)> {
        let fits =
            |reach: Option<Reach>| reach.is_some_and(|r| !to_write || r.rights == Rights::Write);
        let held = self.scope.matching(|variable| fits(variable.reach));
        let areas: Vec<Area> = self
            .areas
            .iter()
            .filter(|a| fits(a.reach()))
            .cloned()
            .collect();
        if areas.is_empty() || !held.is_empty() && self.dice.percent(65) {
            let variable = &mut self.scope.variables[self.dice.any(held)?];
            return Some((variable.read(), None, variable.reach?));
        }
        let area = self.dice.any(areas)?;
        Some((
            self.base(&area),
            Some(self.window_start(&area)),
            area.reach()?,
        ))
    }

    pub(crate) fn load(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        if self.uniform_only {
            return self.input(ty);
        }
        let (pointer, start, reach) = self.window(false)?;
        if reach.rights == Rights::ReadAnywhere && self.dice.percent(20) {
            // Any value will do as an index. The repair brings it into bounds if it is not.
            let (element, index) = (pointer.ty.pointer().element, self.any_type().lane());
            let operands = [pointer, self.expression(index, depth)];
            let load = Expr::of(
                Node::Load(element, Layout::natural(element, element)),
                operands,
            );
            return Some(self.adapt(load, ty));
        }
        Some(self.load_through(pointer, start, reach, ty))
    }

    pub(crate) fn load_through(
        &mut self,
        pointer: Expr,
        start: Option<Expr>,
        reach: Reach,
        ty: Data,
    ) -> Expr {
        let shape = self.shape(pointer.ty.pointer().element, reach, ty, false);
        let index = self.index(start, shape.furthest);
        let load = Expr::of(Node::Load(shape.ty, shape.layout), [pointer, index]);
        let load = load.spelled(self.access_spellings(shape.ty));
        self.adapt(load, ty)
    }

    /// A load whose index is in bounds only where its guard holds.
    pub(crate) fn guarded_load(&mut self, ty: Data, depth: u32) -> Option<Expr> {
        if self.uniform_only {
            return None;
        }
        let (pointer, start, reach) = self.window(false)?;
        let element = pointer.ty.pointer().element;
        let within = self.small(Data::U32, 2 * reach.window.next_power_of_two() - 1);
        let guard = with(Op::Lt, within.clone(), self.dice.between(1..=reach.window));
        let operands = [pointer, offset_by(start, within)];
        let load = Expr::of(
            Node::Load(element, Layout::natural(element, element)),
            operands,
        );
        let operands = [guard, self.adapt(load, ty), self.expression(ty, depth)];
        Some(Expr::of(Node::When, operands).spelled(self.spell(Spelling::Predicated)))
    }

    pub(crate) fn store(&mut self, block: &mut Block) -> Option<()> {
        let (pointer, start, reach) = self.window(true)?;
        let wanted = self.any_type();
        let shape = self.shape(pointer.ty.pointer().element, reach, wanted, true);
        let store = Action::Store {
            pointer,
            index: self.index(start, shape.furthest),
            layout: shape.layout,
            value: self.expression(shape.ty, self.swarm.depth),
        };
        block.push(store.spelled(self.access_spellings(shape.ty)));
        Some(())
    }

    pub(crate) fn atomic(&mut self, block: &mut Block) -> Option<()> {
        if self.dice.percent(50) {
            self.open_for_atomics(block);
        }
        let targets = self.areas.iter().filter_map(|area| match area.role {
            Role::Atomic(op) | Role::Counter(op) => Some((op, area.clone())),
            _ => None,
        });
        let (op, area) = self.dice.any(targets)?;
        let [pointer, index, value] = self.atomic_operands(&area);
        block.push(
            Action::Atomic {
                op,
                pointer,
                index,
                value,
            }
            .into(),
        );
        Some(())
    }

    /// An atomic update of the thread's own window, whose old value is therefore no matter of order.
    pub(crate) fn fetch(&mut self, block: &mut Block) -> Option<()> {
        let areas = self.areas.iter().filter(|area| {
            let is_own = area
                .reach()
                .is_some_and(|reach| reach.rights == Rights::Write);
            is_own && area.region.storage != Storage::Local && self.takes_atomics(area)
        });
        let areas: Vec<Area> = areas.cloned().collect();
        let area = self.dice.any(areas)?;
        let op = self.dice.pick(&Op::ATOMIC);
        let update = Expr::of(Node::Fetch(op), self.atomic_operands(&area));
        self.declare(update, None, block);
        Some(())
    }

    fn atomic_operands(&mut self, area: &Area) -> [Expr; 3] {
        let start = self.window_start(area);
        let furthest = self.dice.between(0..=area.window - 1);
        [
            self.base(area),
            self.index(Some(start), furthest),
            match self.dice.percent(20) {
                true => Expr::of(Node::Constant(constant(self.dice, area.region.element)), []),
                false => self.expression(area.region.element, self.swarm.depth),
            },
        ]
    }

    pub(crate) fn access_spellings(&mut self, ty: Data) -> Spellings {
        let volatile = self
            .dice
            .percent(self.swarm.volatiles)
            .then_some(Spelling::Volatile);
        self.spell(
            Self::packing(ty)
                .iter()
                .chain(volatile)
                .collect::<Spellings>(),
        )
    }

    fn index(&mut self, start: Option<Expr>, furthest: u32) -> Expr {
        let ty = if start.is_some() {
            Data::U32
        } else {
            self.any_type().lane()
        };
        let within = match furthest > 0 && self.dice.percent(50) {
            true => self.small(ty, furthest),
            false => Expr::splat(ty, furthest.into()),
        };
        offset_by(start, within)
    }

    /// An access that the swarm has the features for, of the type `wanted` if that can be.
    fn shape(&mut self, element: Data, reach: Reach, wanted: Data, is_store: bool) -> Shape {
        let weight = |feature| self.swarm.weight(feature);
        let kinds = [
            (1, None),
            (weight(Feature::LaneAccess), Some(Feature::LaneAccess)),
            (weight(Feature::Strided), Some(Feature::Strided)),
            (weight(Feature::MixedWidths), Some(Feature::MixedWidths)),
            (weight(Feature::PartialStores), Some(Feature::PartialStores)),
        ];
        let shape = match self.dice.weighted(&kinds).copied().flatten() {
            Some(Feature::LaneAccess) if element.is_vector() => Some(Shape {
                ty: element.lane(),
                layout: Layout::Lane(self.dice.below(element.lanes.into()) as u8),
                furthest: self.dice.between(0..=reach.window - 1),
            }),
            Some(Feature::Strided) => self.strided(element, reach, wanted),
            Some(feature) if feature == Feature::PartialStores || self.dice.percent(25) => {
                let small = self.small_type();
                self.contiguous(element, reach, small.unwrap_or(wanted))
            }
            Some(_) => self.contiguous(element, reach, wanted),
            None => None,
        };
        let allowed = shape.filter(|shape| {
            let needed = shape.layout.features(shape.ty, element, is_store);
            self.swarm.features.is_superset(needed)
        });
        allowed
            .or_else(|| self.contiguous(element, reach, element))
            .expect("one element fits")
    }

    fn strided(&mut self, element: Data, reach: Reach, wanted: Data) -> Option<Shape> {
        let lanes = if wanted.is_vector() { wanted.lanes } else { 2 };
        let widest = (reach.window - 1) / u32::from(lanes - 1);
        if element.is_vector() || widest == 0 || !self.swarm.has(Feature::Vectors) {
            return None;
        }
        let stride = self.dice.between(1..=widest.min(4));
        Some(Shape {
            ty: element.scalar.lanes(lanes),
            layout: Layout::Strided(stride as u8),
            furthest: self
                .dice
                .between(0..=reach.window - 1 - stride * u32::from(lanes - 1)),
        })
    }

    fn contiguous(&mut self, element: Data, reach: Reach, ty: Data) -> Option<Shape> {
        let room = reach
            .window
            .checked_sub(ty.bytes().div_ceil(element.bytes()) as u32)?;
        let mut furthest = self.dice.between(0..=room);
        let unaligned = self.swarm.has(Feature::Unaligned) && self.dice.percent(70);
        if !unaligned {
            furthest -= furthest % (usize::from(ty.align()) / element.bytes()).max(1) as u32;
        }
        let mut align = reach
            .aligned_to(furthest as usize * element.bytes())
            .align
            .min(ty.align());
        if unaligned && self.dice.percent(30) {
            align = align.min(self.dice.pick(&[1, 2, 4]));
        }
        Some(Shape {
            ty,
            layout: Layout::Contiguous { align },
            furthest,
        })
    }
}

fn offset_by(start: Option<Expr>, within: Expr) -> Expr {
    let zero = Expr::splat(Data::U32, 0);
    match start {
        Some(start) if within == zero => start,
        Some(start) if start != zero => Expr::op(Op::Add, [start, within]),
        _ => within,
    }
}
