//! The parts of the language that a backend may lack and a hunt may focus on.

use enumset::{EnumSet, EnumSetType, enum_set};
use strum::{Display, EnumString};

use crate::{Access, Action, Checked, Data, Expr, Layout, Node, Space, Stmt, Storage, Type};

#[derive(Debug, Hash, EnumSetType, Display, EnumString)]
#[enumset(repr = "u64")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Feature {
    Int8,
    Int16,
    Int64,
    Vectors,
    /// Vectors of three lanes.
    OddVectors,
    /// Vectors of 8 and 16 lanes.
    WideVectors,

    Arithmetic,
    NoOverflow,
    Division,
    FloorDivision,
    Negation,
    Bitwise,
    Shifts,
    FunnelShifts,
    MinMax,
    HighMultiply,
    Saturating,
    BitCounts,
    Permute,
    Comparisons,
    Select,
    Casts,
    Bitcasts,
    /// `vector`, `extract` and `insert`.
    Lanes,
    /// A lane index that is not a constant.
    DynamicLanes,
    /// `shuffle`, `broadcast` and `ramp`.
    Shuffles,

    Parameters,
    VectorParameters,
    GlobalVariables,
    /// Global, constant or shared regions declared inside a function.
    StaticLocals,
    SharedMemory,
    ConstantMemory,
    LocalMemory,
    LaneAccess,
    Strided,
    /// `when`.
    Guarded,
    /// A contiguous access of another type than the element's.
    MixedWidths,
    /// A store that covers only a part of one of the region's scalars.
    PartialStores,
    /// An access below its type's natural alignment.
    Unaligned,

    /// Pointers as values: in variables, offset, selected or passed.
    Pointers,
    /// Such pointers into constant or local memory.
    PrivatePointers,
    GenericPointers,
    /// Space tests, and conversions of generic pointers to a space.
    SpaceTests,

    If,
    Switch,
    For,
    While,
    /// `break` and `continue`.
    Jumps,
    EarlyReturn,
    Helpers,
    Barriers,
    Atomics,
    Atomics64,
    /// An atomic update whose old value is used.
    AtomicResults,

    WarpShuffles,
    WarpVotes,
    WarpReductions,
    /// Warp operations on groups of 16 and 32 threads.
    WideWarps,

    DotProducts,
}

impl Feature {
    /// Those that bring warp operations.
    pub const WARP: Features =
        enum_set!(Self::WarpShuffles | Self::WarpVotes | Self::WarpReductions);
}

pub type Features = EnumSet<Feature>;

fn when(condition: bool, feature: Feature) -> Features {
    if condition {
        feature.into()
    } else {
        Features::empty()
    }
}

impl Data {
    pub fn features(self) -> Features {
        let bits = self.scalar.bits();
        when(bits == 8, Feature::Int8)
            | when(bits == 16, Feature::Int16)
            | when(bits == 64, Feature::Int64)
            | when(self.is_vector(), Feature::Vectors)
            | when(self.lanes == 3, Feature::OddVectors)
            | when(self.lanes > 4, Feature::WideVectors)
    }
}

impl Type {
    /// What it takes to hold a value of this type.
    pub fn features(self) -> Features {
        match self {
            Self::Data(data) => data.features(),
            Self::Pointer(pointer) => {
                let private = matches!(pointer.space, Space::Constant | Space::Local);
                Feature::Pointers
                    | pointer.element.features()
                    | when(private, Feature::PrivatePointers)
                    | when(pointer.space == Space::Generic, Feature::GenericPointers)
            }
        }
    }
}

impl Storage {
    pub fn features(self) -> Features {
        match self {
            Self::Buffer => Features::empty(),
            Self::Global => Feature::GlobalVariables.into(),
            Self::Constant => Feature::ConstantMemory.into(),
            Self::Shared => Feature::SharedMemory.into(),
            Self::Local => Feature::LocalMemory.into(),
        }
    }
}

impl Layout {
    /// What it takes to access `ty` this way in a region of `element`.
    pub fn features(self, ty: Data, element: Data, is_store: bool) -> Features {
        match self {
            Self::Lane(_) => Feature::LaneAccess.into(),
            Self::Strided(_) => Feature::Strided.into(),
            Self::Contiguous { align } => {
                let partial = is_store && !ty.bytes().is_multiple_of(element.scalar.bytes());
                when(ty != element, Feature::MixedWidths)
                    | when(partial, Feature::PartialStores)
                    | when(align < ty.align(), Feature::Unaligned)
            }
        }
    }
}

impl Checked {
    /// The features that a backend needs for this case.
    pub fn features(&self) -> Features {
        let mut features = when(!self.helpers.is_empty(), Feature::Helpers);
        for parameter in &self.parameters {
            let ty = parameter.value.ty();
            features |= Feature::Parameters | ty.features();
            features |= when(ty.is_vector(), Feature::VectorParameters);
        }
        for region in self.all_regions() {
            features |= region.storage.features() | region.element.features();
        }
        for function in self.functions() {
            let types = function.parameters.iter().map(|&(_, ty)| ty);
            features.extend(types.chain(function.result).flat_map(Type::features));
            let mut regions = function.regions.iter();
            let has_static = regions.any(|region| region.storage != Storage::Local);
            features |= when(has_static, Feature::StaticLocals);
            for stmt in function.statements() {
                let is_last = function.body.last().is_some_and(|s| std::ptr::eq(s, stmt));
                features |= of_statement(stmt, is_last);
            }
        }
        features
    }
}

fn of_statement(stmt: &Stmt, is_last: bool) -> Features {
    let own = match &stmt.action {
        Action::Let { .. } | Action::Assign { .. } | Action::Store { .. } => Features::empty(),
        Action::Atomic { value, .. } => of_atomic(value),
        Action::Call { .. } => Feature::Helpers.into(),
        Action::If { .. } => Feature::If.into(),
        Action::Switch { .. } => Feature::Switch.into(),
        Action::For(_) => Feature::For.into(),
        Action::While { .. } => Feature::While.into(),
        Action::Break | Action::Continue => Feature::Jumps.into(),
        Action::Return(_) => when(!is_last, Feature::EarlyReturn),
        Action::Barrier => Feature::Barriers.into(),
    };
    let expressions = stmt.expressions();
    own | match stmt.access() {
        Some(access) => of_access(access, true) | of_expression(expressions[2]),
        None => expressions.into_iter().flat_map(of_expression).collect(),
    }
}

fn of_atomic(value: &Expr) -> Features {
    Feature::Atomics | when(value.ty.data().scalar.bits() == 64, Feature::Atomics64)
}

fn of_access(access: Access, is_store: bool) -> Features {
    // Indexing a region by its name makes no pointer value.
    let pointer = match access.pointer.node {
        Node::Address(..) => Features::empty(),
        _ => of_expression(access.pointer),
    };
    let layout = access.layout;
    pointer | of_expression(access.index) | layout.features(access.ty, access.element(), is_store)
}

fn of_expression(expr: &Expr) -> Features {
    let own = match &expr.node {
        Node::Constant(_) | Node::Variable(..) | Node::Builtin(_) => Features::empty(),
        Node::Address(..) | Node::Offset | Node::Load(..) => Features::empty(),
        Node::Lanewise(op) => op.feature().into(),
        Node::Cast(_) => Feature::Casts.into(),
        Node::Bitcast(_) => Feature::Bitcasts.into(),
        Node::Select => Feature::Select.into(),
        Node::When => Feature::Guarded.into(),
        Node::Vector => Feature::Lanes.into(),
        Node::Extract | Node::Insert => {
            let dynamic = expr.operands[1].as_constant().is_none();
            Feature::Lanes | when(dynamic, Feature::DynamicLanes)
        }
        Node::Broadcast(_) | Node::Ramp(_) | Node::Shuffle(_) => Feature::Shuffles.into(),
        Node::Convert(space) => when(*space != Space::Generic, Feature::SpaceTests),
        Node::InSpace(_) => Feature::SpaceTests.into(),
        Node::Fetch(_) => {
            let value = &expr.operands[2];
            Feature::AtomicResults | of_atomic(value) | of_expression(value)
        }
        Node::Warp(op, width) => op.features(*width),
    };
    let operands = match expr.access().or(expr.update()) {
        Some(access) => of_access(access, false),
        None => (expr.operands.iter()).fold(Features::empty(), |all, e| all | of_expression(e)),
    };
    own | operands | expr.ty.features()
}
