//! The typing rule of each expression node.

use crate::{Collective, Data, Expr, Feature, Layout, Node, Op, Pointer, Space, Type, limits};

/// Returns from the function with a formatted cause unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err(format!($($cause)+));
        }
    };
}
pub(super) use require;

/// The type of `node` applied to `operands`, or why they do not fit it.
pub(crate) fn result_type(node: &Node, operands: &[Expr]) -> Result<Type, String> {
    let (wanted, given) = (arity(node).unwrap_or(operands.len()), operands.len());
    require!(wanted == given, "expected {wanted} operands, found {given}");
    let ty = match node {
        Node::Constant(constant) => {
            let fits = |lane: &u64| *lane <= constant.scalar.mask();
            let scalar = constant.scalar;
            require!(constant.lanes.iter().all(fits), "a lane exceeds {scalar}");
            constant.ty().into()
        }
        Node::Variable(_, ty) => *ty,
        Node::Builtin(_) => Data::U32.into(),
        Node::Address(_, pointer) => (*pointer).into(),
        Node::Lanewise(op) => {
            let ty = data(same(operands)?)?;
            let signature = op.signature();
            require!(signature.accepts(ty.scalar), "`{op}` does not take {ty}");
            match signature.is_comparison() {
                true => ty.of(Data::BOOL.scalar).into(),
                false => ty.into(),
            }
        }
        Node::Cast(scalar) => data(operands[0].ty)?.of(*scalar).into(),
        Node::Bitcast(to) => {
            let from = integers(operands[0].ty)?;
            let same_size = integers((*to).into())?.bytes() == from.bytes();
            require!(same_size, "{from} and {to} differ in size");
            (*to).into()
        }
        Node::Select | Node::When => {
            let (ty, condition) = (same(&operands[1..])?, operands[0].ty);
            let by_lane = |data: Data| condition == data.of(Data::BOOL.scalar).into();
            if !(*node == Node::Select && ty.as_data().is_some_and(by_lane)) {
                expect(&operands[0], Data::BOOL.into())?;
            }
            ty
        }
        Node::Vector => vector_of(same(operands)?, operands.len())?,
        Node::Broadcast(lanes) => vector_of(operands[0].ty, (*lanes).into())?,
        Node::Ramp(lanes) => vector_of(integer(same(operands)?)?.into(), (*lanes).into())?,
        Node::Extract | Node::Insert => {
            let ty = vector(operands[0].ty)?;
            lane_index(&operands[1], ty)?;
            match operands.get(2) {
                Some(lane) => expect(lane, ty.lane().into()).map(|()| ty.into())?,
                None => ty.lane().into(),
            }
        }
        Node::Shuffle(picks) => {
            let ty = vector(same(operands)?)?;
            if let Some(pick) = picks.iter().find(|&&pick| pick >= 2 * ty.lanes) {
                return Err(format!("two {ty} have no lane {pick}"));
            }
            vector_of(ty.lane().into(), picks.len())?
        }
        Node::Load(ty, layout) => {
            access(&operands[0], &operands[1], (*ty).into(), *layout)?;
            (*ty).into()
        }
        Node::Offset => {
            integer(operands[1].ty)?;
            pointer(operands[0].ty)?.into()
        }
        Node::Convert(space) => {
            let from = pointer(operands[0].ty)?;
            require!(
                (from.space == Space::Generic) != (*space == Space::Generic),
                "cannot convert a {} pointer to {space}: exactly one side must be generic",
                from.space
            );
            let space = *space;
            Pointer { space, ..from }.into()
        }
        Node::InSpace(space) => {
            let from = pointer(operands[0].ty)?.space;
            require!(
                from == Space::Generic,
                "a space test takes a generic pointer, not a {from} one"
            );
            require!(
                *space != Space::Generic,
                "a space test names a specific space"
            );
            Data::BOOL.into()
        }
        Node::Fetch(op) => {
            atomic(*op, &operands[0], &operands[1], &operands[2])?;
            operands[2].ty
        }
        Node::Warp(op, width) => collective(*op, *width, operands)?,
    };
    well_formed(ty)?;
    Ok(ty)
}

/// `None` where the number of operands is free.
fn arity(node: &Node) -> Option<usize> {
    Some(match node {
        Node::Constant(_) | Node::Variable(..) | Node::Builtin(_) | Node::Address(..) => 0,
        Node::Cast(_) | Node::Bitcast(_) | Node::Broadcast(_) => 1,
        Node::Convert(_) | Node::InSpace(_) => 1,
        Node::Ramp(_) | Node::Extract | Node::Shuffle(_) | Node::Load(..) | Node::Offset => 2,
        Node::Select | Node::When | Node::Insert | Node::Fetch(_) => 3,
        Node::Warp(op, _) => 1 + usize::from(op.feature() == Feature::WarpShuffles),
        Node::Lanewise(op) => op.arity(),
        Node::Vector => return None,
    })
}

pub(super) fn atomic(op: Op, pointer: &Expr, index: &Expr, value: &Expr) -> Result<(), String> {
    require!(
        Op::ATOMIC.contains(&op),
        "an atomic is add, and, or, xor, min or max, not `{op}`"
    );
    let ty = integer(value.ty)?;
    require!(
        ty.scalar.bits() >= 32,
        "an atomic works on 32 or 64 bits, not on {ty}"
    );
    let pointer = access(pointer, index, value.ty, Layout::natural(ty, ty))?;
    expect(value, pointer.element.into())?;
    let space = pointer.space;
    require!(
        !matches!(space, Space::Constant | Space::Local),
        "an atomic cannot update {space} memory"
    );
    Ok(())
}

fn collective(op: Collective, width: u8, operands: &[Expr]) -> Result<Type, String> {
    require!(
        Collective::WIDTHS.contains(&width),
        "a group has 2, 4, 8, 16 or 32 threads, not {width}"
    );
    if op.feature() == Feature::WarpVotes {
        expect(&operands[0], Data::BOOL.into())?;
        let is_ballot = op == Collective::Ballot;
        return Ok(if is_ballot { Data::U32 } else { Data::BOOL }.into());
    }
    let ty = integer(operands[0].ty)?;
    require!(ty.scalar.bits() == 32, "expected i32 or u32, found {ty}");
    if let Some(distance) = operands.get(1) {
        expect(distance, Data::U32.into())?;
    }
    Ok(ty.into())
}

/// The rule that loads and stores share. Returns the type of the pointer.
pub(super) fn access(
    base: &Expr,
    index: &Expr,
    ty: Type,
    layout: Layout,
) -> Result<Pointer, String> {
    let base = pointer(base.ty)?;
    let (ty, element) = (integers(ty)?, base.element);
    integer(index.ty)?;
    match layout {
        Layout::Contiguous { align } => alignment(align)?,
        Layout::Lane(lane) => {
            let exists = element.is_vector() && lane < element.lanes;
            require!(exists, "an element of {element} has no lane {lane}");
            require!(ty == element.lane(), "a lane of {element} is not {ty}");
        }
        Layout::Strided(stride) => {
            require!(stride > 0, "a stride is at least 1");
            require!(
                ty.is_vector() && ty.lane() == element,
                "a strided access gathers scalar elements into a vector, not {element} into {ty}"
            );
        }
    }
    Ok(base)
}

pub(super) fn alignment(align: u8) -> Result<(), String> {
    let allowed = align.is_power_of_two() && align <= limits::ALIGNMENT;
    require!(allowed, "an alignment is 1, 2, 4, 8 or 16, not {align}");
    Ok(())
}

pub(super) fn well_formed(ty: Type) -> Result<(), String> {
    match ty {
        Type::Data(data) => require!(data.is_well_formed(), "{data} is not a type"),
        Type::Pointer(Pointer { element, .. }) => require!(
            element.is_well_formed() && element.scalar.is_integer() && element.lanes != 3,
            "memory cannot hold elements of {element}: use integers with 1, 2, 4, 8 or 16 lanes"
        ),
    }
    Ok(())
}

pub(super) fn expect(expr: &Expr, wanted: Type) -> Result<(), String> {
    require!(expr.ty == wanted, "expected {wanted}, found {}", expr.ty);
    Ok(())
}

/// One integer.
pub(super) fn integer(ty: Type) -> Result<Data, String> {
    let found = ty.as_data();
    let found = found.filter(|data| data.scalar.is_integer() && !data.is_vector());
    found.ok_or_else(|| format!("expected a scalar integer, found {ty}"))
}

/// An integer or a vector of them.
pub(super) fn integers(ty: Type) -> Result<Data, String> {
    let found = ty.as_data().filter(|data| data.scalar.is_integer());
    found.ok_or_else(|| format!("expected an integer or a vector of integers, found {ty}"))
}

fn data(ty: Type) -> Result<Data, String> {
    let found = ty.as_data();
    found.ok_or_else(|| format!("expected a scalar or vector, found {ty}"))
}

fn vector(ty: Type) -> Result<Data, String> {
    let found = ty.as_data().filter(|data| data.is_vector());
    found.ok_or_else(|| format!("expected a vector, found {ty}"))
}

fn pointer(ty: Type) -> Result<Pointer, String> {
    let found = ty.as_pointer();
    found.ok_or_else(|| format!("expected a pointer, found {ty}"))
}

fn vector_of(lane: Type, lanes: usize) -> Result<Type, String> {
    let lane = data(lane)?;
    require!(!lane.is_vector(), "expected a scalar, found {lane}");
    let count = Data::VECTOR_LANES
        .into_iter()
        .find(|&n| usize::from(n) == lanes);
    let count = count.ok_or_else(|| format!("a vector has 2, 3, 4, 8 or 16 lanes, not {lanes}"))?;
    Ok(lane.scalar.lanes(count).into())
}

fn same(operands: &[Expr]) -> Result<Type, String> {
    let first = operands.first().ok_or("expected an operand")?.ty;
    match operands.iter().find(|operand| operand.ty != first) {
        Some(other) => Err(format!("operands differ in type: {first} and {}", other.ty)),
        None => Ok(first),
    }
}

/// A constant index is checked here, because compilers reject a bad one even in dead code.
fn lane_index(index: &Expr, vector: Data) -> Result<(), String> {
    integer(index.ty)?;
    if let Some(constant) = index.as_constant() {
        let lane = constant.scalar.value(constant.lanes[0]);
        require!(
            (0..vector.lanes.into()).contains(&lane),
            "{vector} has no lane {lane}"
        );
    }
    Ok(())
}
