//! Takes a trigger from a reduced kernel.

use std::collections::{BTreeSet, HashMap};
use std::iter::zip;

use warpsmith_reference::{Case, Feature, Node, Op, Profile, Scalar, Solved, Space};

use super::named::Named;
use super::pattern::{Construct, Kind, Pattern};
use super::rewrite::Rewrite;
use super::site::{Site, sites};
use super::{Form, Trigger};
use crate::reduce::edit::rewrite_case;
use crate::reduce::{Judge, judge_all, retyped, width};

/// How many cures of the reduced kernel are tried on the witnesses, which are slow to compile.
const CURES: usize = 4;
/// How many rewrites are tried at most, which matters only on a kernel that would not reduce.
const TRIALS: usize = 200;

/// Finds a trigger whose rewrite makes `reduced` pass. `witnesses` are other kernels with the same
/// bug: of the triggers that cure most of them, the result is the narrowest and least disturbing.
/// A compiler option is the last resort.
pub fn find<J: Judge>(
    reduced: &Solved,
    witnesses: &[&Solved],
    profile: &Profile,
    judge: &J,
) -> Result<Option<Trigger>, J::Error> {
    let mut lab = Lab::new(profile, judge);
    let sites = sites(reduced);
    let mut trials = trials(&sites).into_iter().peekable();
    let (mut best, mut cures) = (None::<(usize, Trigger)>, 0);
    while cures < CURES && trials.peek().is_some() {
        let rewritten = trials.by_ref().filter_map(|(site, pattern, rewrite)| {
            let solved = Trigger::code(pattern.clone(), rewrite).neutralise(reduced, profile)?;
            Some(((site, pattern, rewrite), solved))
        });
        let (tried, cases): (Vec<_>, Vec<_>) = rewritten.take(width(judge)).unzip();
        let passes = lab.pass(cases)?;
        let found = zip(tried, passes).filter_map(|(trial, passes)| passes.then_some(trial));
        for (site, mut pattern, rewrite) in found.take(CURES - cures) {
            cures += 1;
            pattern.scalars = lab.affected_scalars(reduced, site)?;
            pattern.kind = Named(lab.affected_kind(reduced, site, rewrite)?);
            for pattern in ever_wider(pattern) {
                let trigger = Trigger::code(pattern, rewrite);
                if lab.cured(&trigger, &[reduced])? == 0 {
                    continue;
                }
                let cured = lab.cured(&trigger, witnesses)?;
                if cured == witnesses.len() {
                    return Ok(Some(trigger));
                }
                if best.as_ref().is_none_or(|(most, _)| cured > *most) {
                    best = Some((cured, trigger));
                }
            }
        }
    }
    if let Some((_, trigger)) = best {
        return Ok(Some(trigger));
    }
    for (key, value) in &reduced.options {
        let trigger = Trigger(Form::Option {
            key: key.to_string(),
            value: value.clone(),
            instead: None,
        });
        if lab.cured(&trigger, &[reduced])? == 1 {
            return Ok(Some(trigger));
        }
    }
    Ok(None)
}

/// For a compiler that writes C, where a narrow result keeps its surplus bits until a cast cuts
/// them off. One cast that it forgets shows through every pair of operations, so the trigger
/// covers them all. `None` unless the kernel uses such a result, and passes once it is cut back.
pub fn promotion<J: Judge>(
    reduced: &Solved,
    profile: &Profile,
    judge: &J,
) -> Result<Option<Trigger>, J::Error> {
    let narrow = [Scalar::I8, Scalar::U8, Scalar::I16, Scalar::U16];
    let wrapping = [
        Op::Add,
        Op::Sub,
        Op::Mul,
        Op::Neg,
        Op::Not,
        Op::Shl,
        Op::Abs,
    ]
    .map(Kind::Op);
    let uses_surplus = |site: &Site| {
        let is_narrow = site
            .ty
            .is_some_and(|ty| !ty.is_vector() && narrow.contains(&ty.scalar));
        let is_cut = matches!(site.kind, Kind::Other(Construct::Store | Construct::Let));
        is_narrow
            && !is_cut
            && site
                .operands
                .concat()
                .iter()
                .any(|one| wrapping.contains(one))
    };
    let pattern = Pattern {
        scalars: narrow.map(Named).into(),
        ..Pattern::any(Kind::Other(Construct::Promotion))
    };
    let trigger = Trigger::code(pattern, Rewrite::Widen);
    let fits = sites(reduced).iter().any(uses_surplus)
        && Lab::new(profile, judge).cured(&trigger, &[reduced])? == 1;
    Ok(fits.then_some(trigger))
}

/// Stretches a known bug's trigger over another reduced kernel that differs from its pattern only
/// in type, lanes, space or access, or in an operation of the same family. `None` unless the wider trigger
/// makes that kernel pass, which marks it as the same bug.
pub fn widen<J: Judge>(
    known: &Trigger,
    reduced: &Solved,
    profile: &Profile,
    judge: &J,
) -> Result<Option<Trigger>, J::Error> {
    let Form::Code { pattern, rewrite } = &known.0 else {
        return Ok(None);
    };
    // It has all the types that C promotes. On wider ones it would cure any wrong overflow.
    if pattern.kind.0 == Kind::Other(Construct::Promotion) {
        return Ok(None);
    }
    let mut lab = Lab::new(profile, judge);
    for site in sites(reduced) {
        let mut wider = pattern.clone();
        if !wider.scalars.is_empty() {
            wider.scalars.extend(site.ty.map(|ty| Named(ty.scalar)));
        }
        wider.vector &= site.ty.is_some_and(|ty| ty.is_vector());
        wider.space.take_if(|space| site.space != Some(space.0));
        wider
            .access
            .take_if(|access| !site.access.contains(access.0));
        // Two operations that are simply wrong, whatever they work on, are two bugs.
        if !wider.kind.0.covers(site.kind) && (wider.vector || wider.operand.is_some()) {
            wider.kind = Named(wider.kind.0.family().unwrap_or(wider.kind.0));
        }
        // Nearly every kernel has such a construct, so two bugs may well share it.
        if !wider.matches(&site) || commonness(&wider) > 1 {
            continue;
        }
        let trigger = Trigger::code(wider, *rewrite);
        if lab.cured(&trigger, &[reduced])? == 1 {
            return Ok(Some(trigger));
        }
    }
    Ok(None)
}

/// A trigger for a construct that two reduced kernels have and most others lack, which makes both
/// pass. A bare operation does not count: two faults in `min` may well be two bugs.
pub fn shared<J: Judge>(
    one: &Solved,
    other: &Solved,
    profile: &Profile,
    judge: &J,
) -> Result<Option<Trigger>, J::Error> {
    let (mut lab, ours, theirs) = (Lab::new(profile, judge), sites(one), sites(other));
    let suits = |pattern: &Pattern| {
        let is_bare = *pattern == Pattern::any(pattern.kind.0) && pattern.kind.0.family().is_some();
        commonness(pattern) == 0 && !is_bare && theirs.iter().any(|site| pattern.matches(site))
    };
    for (_, pattern, rewrite) in trials(&ours) {
        let Some(pattern) = ever_wider(pattern).into_iter().find(suits) else {
            continue;
        };
        let trigger = Trigger::code(pattern, rewrite);
        if lab.cured(&trigger, &[one, other])? == 2 {
            return Ok(Some(trigger));
        }
    }
    Ok(None)
}

/// The kernel said in other words, once for each kind of construct that has a restatement.
pub fn restatements(reduced: &Solved, profile: &Profile) -> Vec<Solved> {
    let mut kinds: Vec<Kind> = Vec::new();
    for site in sites(reduced) {
        if !kinds.contains(&site.kind) {
            kinds.push(site.kind);
        }
    }
    let restate = |kind| Trigger::code(Pattern::any(kind), Rewrite::Restate);
    let triggers = kinds.into_iter().map(restate);
    (triggers.filter_map(|trigger| trigger.neutralise(reduced, profile))).collect()
}

/// Each site's narrowest pattern with each rewrite: rare patterns first, among them unusual
/// accesses, and then gentle rewrites.
fn trials(sites: &[Site]) -> Vec<(&Site, Pattern, Rewrite)> {
    let mut ranked: Vec<(usize, &Site, Pattern, Rewrite)> = Vec::new();
    for site in sites {
        for (rank, rewrite) in Rewrite::all_for(site).into_iter().enumerate() {
            let pattern = narrowest(site, rewrite);
            if !ranked
                .iter()
                .any(|(.., p, r)| (p, *r) == (&pattern, rewrite))
            {
                ranked.push((rank, site, pattern, rewrite));
            }
        }
    }
    ranked.sort_by_key(|(rank, _, pattern, _)| {
        (commonness(pattern), pattern.access.is_none(), *rank)
    });
    let trials = ranked.into_iter().take(TRIALS);
    trials.map(|(_, site, p, r)| (site, p, r)).collect()
}

/// What the reducer could not remove is likely to matter. It leaves scalars in global memory where
/// it can, so those say nothing.
fn narrowest(site: &Site, rewrite: Rewrite) -> Pattern {
    use Construct::{Address, Builtin, Constant, Load, Parameter, Variable};
    let is_computed = |kind: &&Kind| {
        let plain = [Address, Builtin, Constant, Load, Parameter, Variable];
        !plain.map(Kind::Other).contains(kind)
    };
    let mut operands = site.operands.iter().flatten();
    let constant = Kind::Other(Constant);
    let hides = matches!(rewrite, Rewrite::OpaqueOperands | Rewrite::OpaqueOperand(_));
    let is_access = matches!(site.kind, Kind::Other(Load | Construct::Store));
    let is_function = site.kind == Kind::Other(Construct::Function);
    let operand = match operands.clone().find(is_computed) {
        None if hides && !is_access => operands.find(|&&kind| kind == constant),
        computed => computed,
    };
    let spelling = match rewrite {
        Rewrite::DropSpelling(spelling) => Some(spelling),
        _ => site.spellings.iter().next().map(Named),
    };
    Pattern {
        scalars: site.ty.iter().map(|ty| Named(ty.scalar)).collect(),
        vector: site.ty.is_some_and(|ty| ty.is_vector()),
        space: site
            .space
            .filter(|&s| s != Space::Global || is_function)
            .map(Named),
        access: site.access.iter().next_back().map(Named),
        spelling,
        operand: operand.copied().map(Named),
        ..Pattern::any(site.kind)
    }
}

/// 0 for the constructs that most kernels lack, up to 3 for those that every statement has.
fn commonness(pattern: &Pattern) -> u8 {
    use Construct::*;
    let converts = pattern.operand == Some(Named(Kind::Other(Convert)));
    if pattern.spelling.is_some() || pattern.access.is_some() || converts {
        return 0;
    }
    match pattern.kind.0 {
        Kind::Other(Constant | Variable | Address | Builtin | Let | Assign) => 3,
        Kind::Other(Load | Store) if pattern.space.is_none() => 2,
        Kind::Other(Load | Store | Cast | If | When) | Kind::Op(Op::Add | Op::Mul) => 1,
        Kind::Family(Feature::Arithmetic) => 1,
        _ => 0,
    }
}

/// A pattern, and then the same with one condition after another given up.
fn ever_wider(pattern: Pattern) -> Vec<Pattern> {
    let steps: [fn(&mut Pattern); 6] = [
        |pattern| pattern.space = None,
        |pattern| pattern.access = None,
        |pattern| pattern.operand = None,
        |pattern| pattern.scalars.clear(),
        |pattern| pattern.vector = false,
        |pattern| pattern.spelling = None,
    ];
    let mut ladder = vec![pattern.clone()];
    ladder.extend(steps.iter().scan(pattern, |pattern, step| {
        step(pattern);
        Some(pattern.clone())
    }));
    // A rewrite of every store or constant cures many bugs, and would hide them all.
    let limit = commonness(&ladder[0]).max(1);
    ladder.retain(|wider| commonness(wider) <= limit);
    ladder.dedup();
    ladder
}

/// Asks the judge, but never twice about one case.
struct Lab<'a, J> {
    profile: &'a Profile,
    judge: &'a J,
    fails: HashMap<Case, bool>,
}

impl<'a, J: Judge> Lab<'a, J> {
    fn new(profile: &'a Profile, judge: &'a J) -> Self {
        let fails = HashMap::new();
        Self {
            profile,
            judge,
            fails,
        }
    }

    fn pass(&mut self, cases: Vec<Solved>) -> Result<Vec<bool>, J::Error> {
        let mut new: Vec<&Solved> = Vec::new();
        for solved in &cases {
            if !self.fails.contains_key(&solved.case) && !new.contains(&solved) {
                new.push(solved);
            }
        }
        let verdicts = judge_all(self.judge, &new)?;
        (self.fails).extend(zip(new.into_iter().map(Solved::to_case), verdicts));
        Ok(cases.iter().map(|s| !self.fails[&*s.case]).collect())
    }

    /// How many of the failing kernels pass with the trigger neutralised.
    fn cured(&mut self, trigger: &Trigger, failing: &[&Solved]) -> Result<usize, J::Error> {
        let neutralise = |solved: &&Solved| trigger.neutralise(solved, self.profile);
        let cases = failing.iter().filter_map(neutralise).collect();
        Ok(self.pass(cases)?.into_iter().filter(|&pass| pass).count())
    }

    /// Compilers turn one ordering into another, so a bug in one is seldom in that one alone.
    fn affected_kind(
        &mut self,
        reduced: &Solved,
        site: &Site,
        rewrite: Rewrite,
    ) -> Result<Kind, J::Error> {
        const ORDERINGS: [Op; 4] = [Op::Lt, Op::Le, Op::Gt, Op::Ge];
        let own = match site.kind {
            Kind::Op(op) if ORDERINGS.contains(&op) && rewrite != Rewrite::Restate => op,
            kind => return Ok(kind),
        };
        let variant = |other: Op| {
            let mut case = reduced.to_case();
            rewrite_case(&mut case, &mut |expr| {
                if expr.node == Node::Lanewise(own) {
                    expr.node = Node::Lanewise(other);
                }
            });
            Solved::new(case, self.profile).ok()
        };
        let others = ORDERINGS.into_iter().filter(|&other| other != own);
        let passes = self.pass(others.filter_map(variant).collect())?;
        Ok(match passes.contains(&false) {
            true => Kind::Family(own.feature()),
            false => site.kind,
        })
    }

    /// The types that the kernel fails with in place of the site's own. Empty stands for all.
    fn affected_scalars(
        &mut self,
        reduced: &Solved,
        site: &Site,
    ) -> Result<BTreeSet<Named<Scalar>>, J::Error> {
        let Some(own) = site.ty.map(|ty| ty.scalar) else {
            return Ok(BTreeSet::new());
        };
        let variant = |scalar: Scalar| {
            let case =
                retyped(reduced, own, scalar).filter(|_| own.is_integer() && scalar != own)?;
            Some((scalar, Solved::new(case, self.profile).ok()?))
        };
        let variants = Scalar::INTEGERS.into_iter().filter_map(variant);
        let (scalars, cases): (Vec<_>, Vec<_>) = variants.unzip();
        let passes = self.pass(cases)?;
        if !passes.is_empty() && !passes.contains(&true) {
            return Ok(BTreeSet::new());
        }
        let failing = zip(scalars, passes).filter_map(|(s, passes)| (!passes).then_some(s));
        Ok(failing.chain([own]).map(Named).collect())
    }
}
