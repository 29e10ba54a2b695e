//! Takes memory out of the picture, and shrinks the regions that remain.

use warpsmith_reference::{Action, Case, Expr, Region, Solved};

use super::edit::{self, Names, expressions, retain, rewrite_case, written_regions};
use super::search::{Edit, edits};
use super::view::{Time, View};

/// Gives each load that may follow a store a region of its own, with the values that it read. The
/// stores then die, and the barriers with them.
pub(super) fn bypass_memory(view: &View, site: usize) -> Option<Vec<Edit>> {
    let (mut case, mut names) = (site == 0).then(|| (view.case.clone(), Names::new(view.case)))?;
    let written = written_regions(view.case);
    // From the end, so that a replacement renumbers no place that is still to come.
    for place in view.places.iter().rev() {
        let may_change = |pointer| edit::region(pointer).is_none_or(|r| written.contains(&r));
        if place.expr.access().is_some_and(|a| may_change(a.pointer))
            && let Some(load) = view.opaque(
                place.expr,
                Time::First,
                place.statement,
                &mut case,
                &mut names,
            )
        {
            place.put(&mut case, load);
        }
    }
    retain(&mut case, |n| view.statements[n].action != Action::Barrier);
    edits([case])
}

pub(super) fn region_mut(case: &mut Case, number: usize) -> &mut Region {
    let inner = case.helpers.iter_mut().chain([&mut case.kernel]);
    let mut all = (case.regions.iter_mut()).chain(inner.flat_map(|f| &mut f.regions));
    all.nth(number).expect("the region exists")
}

/// Cuts off the elements at both ends that nothing touches.
pub(super) fn shrink(view: &View, site: usize) -> Option<Vec<Edit>> {
    let region = view.case.all_regions().nth(site)?;
    let starts = least_index(view.case, region).into_iter().chain([0]);
    let crop = |start: u32| {
        let with_length = |length| view.edited(|case| crop(case, site, start, length));
        let lengths: Vec<u32> = (1..=region.length.saturating_sub(start)).collect();
        let is_short = |&length: &u32| Solved::new(with_length(length), view.profile).is_err();
        let least = lengths.get(lengths.partition_point(is_short))?;
        Some(with_length(*least))
    };
    edits(starts.filter_map(crop))
}

pub(super) fn natural_alignment(view: &View, site: usize) -> Option<Vec<Edit>> {
    let count = view.case.all_regions().count();
    let chosen = match site.checked_sub(1) {
        None => 0..count,
        Some(one) => (one < count).then_some(one..one + 1)?,
    };
    edits([view.edited(|case| {
        for number in chosen {
            let region = region_mut(case, number);
            region.align = region.element.align();
        }
    })])
}

/// The least index, if the region is only ever indexed by name and by constants.
fn least_index(case: &Case, region: &Region) -> Option<u32> {
    let is_region = |expr: &Expr| edit::region(expr) == Some(region.name);
    let stores = case.statements().into_iter().filter_map(|s| s.access());
    let accesses = stores.chain(expressions(case).filter_map(Expr::access));
    let indices = accesses.filter(|access| is_region(access.pointer));
    let indices = indices.map(|access| u32::try_from(access.index.as_constant()?.lanes[0]).ok());
    let indices: Vec<u32> = indices.collect::<Option<_>>()?;
    let uses = expressions(case).filter(|expr| is_region(expr)).count();
    indices
        .iter()
        .copied()
        .min()
        .filter(|_| uses == indices.len())
}

fn crop(case: &mut Case, number: usize, start: u32, length: u32) {
    let region = region_mut(case, number);
    let (name, lanes) = (region.name, usize::from(region.element.lanes));
    if !region.initial.is_empty() {
        let kept = region
            .contents()
            .lanes
            .into_iter()
            .skip(start as usize * lanes);
        region.initial = kept.take(length as usize * lanes).collect();
    }
    region.length = length;
    let shift = |pointer: &Expr, index: &mut Expr| {
        if let Some(constant) = index.as_constant()
            && edit::region(pointer) == Some(name)
        {
            let value = constant.scalar.value(constant.lanes[0]) - i128::from(start);
            *index = Expr::splat(constant.ty(), value);
        }
    };
    rewrite_case(case, &mut |expr| {
        if let [pointer, index] = expr.operands.as_mut_slice() {
            shift(pointer, index);
        }
    });
    case.walk_mut(&mut |stmt| {
        if let Action::Store { pointer, index, .. } | Action::Atomic { pointer, index, .. } =
            &mut stmt.action
        {
            shift(pointer, index);
        }
    });
}
