//! The rewrites. Each keeps the meaning, and leaves alone a match that it does not suit.

use serde::{Deserialize, Serialize};
use warpsmith_reference::{Action, Block, Expr, Layout, Node, Spelling, Spellings, Stmt};

use super::apply::Context;
use super::named::Named;
use super::pattern::{Construct, Kind};
use super::site::Site;
use super::{arithmetic, control, lanes, spaces};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Rewrite {
    DropSpelling(Named<Spelling>),
    /// Hides the operand at this position, counted from 0.
    OpaqueOperand(usize),
    OpaqueOperands,
    OpaqueResult,
    /// Works on one lane at a time.
    SplitLanes,
    /// Promises no alignment.
    Unalign,
    /// Tests the space of a generic pointer, and converts it.
    Dispatch,
    OtherSign,
    Widen,
    /// Says the same with other constructs: `lt` with `gt`, `for` with `while`.
    Restate,
    AddSpelling(Named<Spelling>),
    /// Leaves barriers out. The interpreter refuses the result where one was needed.
    Remove,
}

impl Rewrite {
    /// Those worth trying at a site, the least disturbing first.
    pub(super) fn all_for(site: &Site) -> Vec<Self> {
        let dropped = site.spellings.iter().map(Named).map(Self::DropSpelling);
        let mut all: Vec<Self> = dropped.collect();
        // Where several operands are alike, the next kernel may have the culprit in another place.
        all.extend([Self::OpaqueOperands, Self::OpaqueResult, Self::SplitLanes]);
        all.extend([
            Self::Unalign,
            Self::Dispatch,
            Self::OtherSign,
            Self::Widen,
            Self::Restate,
        ]);
        let added: &[Spelling] = match site.kind {
            Kind::Op(_) => &[Spelling::Expanded],
            Kind::Other(
                Construct::WarpShuffle | Construct::WarpVote | Construct::WarpReduction,
            ) => &[Spelling::Expanded],
            Kind::Other(Construct::Load | Construct::Store) => &[Spelling::Volatile],
            Kind::Other(Construct::Let) => &[Spelling::Memory],
            Kind::Other(Construct::If | Construct::When) => &[Spelling::Predicated],
            Kind::Other(Construct::For) => &[Spelling::NoUnroll, Spelling::Memory],
            Kind::Other(Construct::While) => &[Spelling::NoUnroll],
            Kind::Other(Construct::Function) => &[Spelling::NoInline, Spelling::Inline],
            _ => &[],
        };
        all.extend(added.iter().copied().map(Named).map(Self::AddSpelling));
        all.extend((site.kind == Kind::Other(Construct::Barrier)).then_some(Self::Remove));
        all.extend((0..site.operands.len().min(3)).map(Self::OpaqueOperand));
        all
    }

    pub(super) fn spellings(self, old: Spellings) -> Option<Spellings> {
        let hints = Spelling::Unroll | Spelling::Unroll4 | Spelling::NoUnroll;
        let exclusive = [hints, Spelling::Inline | Spelling::NoInline];
        let new = match self {
            Self::DropSpelling(Named(spelling)) => old - spelling,
            Self::AddSpelling(Named(spelling)) => {
                let rivals = exclusive.into_iter().find(|set| set.contains(spelling));
                (old - rivals.unwrap_or_default()) | spelling
            }
            _ => old,
        };
        (new != old).then_some(new)
    }

    /// Returns whether any operand was hidden.
    fn hide<'a>(self, operands: impl IntoIterator<Item = &'a mut Expr>, context: &Context) -> bool {
        let mut changed = false;
        for (position, operand) in operands.into_iter().enumerate() {
            let chosen = match self {
                Self::OpaqueOperands => operand.ty.as_data().is_some(),
                _ => self == Self::OpaqueOperand(position),
            };
            if chosen && !operand.node.stands_alone() {
                *operand = context.opaque(operand.clone());
                changed = true;
            }
        }
        changed
    }

    pub(super) fn expression(self, expr: &Expr, context: &mut Context) -> Option<Expr> {
        let mut new = expr.clone();
        match self {
            Self::DropSpelling(_) | Self::AddSpelling(_) => {
                Some(new.spelled(self.spellings(expr.spellings)?))
            }
            Self::OpaqueOperand(_) | Self::OpaqueOperands => {
                self.hide(&mut new.operands, context).then_some(new)
            }
            Self::OpaqueResult => (!expr.node.stands_alone()).then(|| context.opaque(new)),
            Self::SplitLanes => lanes::split(expr, context),
            Self::Unalign => match &mut new.node {
                Node::Load(_, layout) => unalign(layout).then_some(new),
                _ => None,
            },
            Self::Dispatch => spaces::dispatch_load(expr, context),
            Self::OtherSign => arithmetic::other_sign(expr),
            Self::Widen => arithmetic::widen(expr, context),
            Self::Restate => arithmetic::restate(expr, context),
            Self::Remove => None,
        }
    }

    pub(super) fn statement(self, stmt: &Stmt, context: &mut Context) -> Option<Block> {
        let mut new = stmt.clone();
        let changed = match self {
            Self::DropSpelling(_) | Self::AddSpelling(_) => {
                new.spellings = self.spellings(stmt.spellings)?;
                true
            }
            Self::OpaqueOperand(_) | Self::OpaqueOperands => {
                self.hide(new.expressions_mut(), context)
            }
            Self::Unalign => match &mut new.action {
                Action::Store { layout, .. } => unalign(layout),
                _ => false,
            },
            Self::SplitLanes => return lanes::split_store(stmt, context),
            Self::Dispatch => return spaces::dispatch_store(stmt, context),
            Self::Restate => return control::restate(stmt, context),
            Self::Remove => return (stmt.action == Action::Barrier).then(Block::new),
            Self::OpaqueResult | Self::OtherSign | Self::Widen => false,
        };
        changed.then(|| vec![new])
    }
}

fn unalign(layout: &mut Layout) -> bool {
    match layout {
        Layout::Contiguous { align } => std::mem::replace(align, 1) != 1,
        _ => false,
    }
}
