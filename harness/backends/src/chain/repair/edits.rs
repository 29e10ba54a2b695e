//! The smallest changes to PTX: another variant of one instruction.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// Parts of an opcode that can stand in for each other.
const CLASSES: &[&[&str]] = &[
    &["lt", "le", "gt", "ge", "eq", "ne"],
    &["lo", "hi"],
    &["l", "r"],
    &["wrap", "clamp"],
    &["global", "shared", "local", "const"],
];
const TYPES: &[&[&str]] = &[
    &["s8", "u8", "b8"],
    &["s16", "u16", "b16"],
    &["s32", "u32", "b32"],
    &["s64", "u64", "b64"],
    &["s16x2", "u16x2"],
];
/// Operations with the same operands. Their types may differ in sign.
const OPERATIONS: &[&[&str]] = &[
    &[
        "add", "sub", "mul.lo", "min", "max", "div", "rem", "and", "or", "xor", "shl", "shr",
    ],
    &["mov", "not", "neg", "abs", "popc", "clz", "brev"],
];
/// Where and how an operation is done, which says nothing of a fault in the operation.
const CIRCUMSTANCES: &[&str] = &[
    "atom", "red", "relaxed", "gpu", "sys", "cta", "volatile", "nc", "global", "shared", "local",
    "const",
];
/// An opcode that is used more often is changed only everywhere at once.
const MOST_USES: usize = 8;

pub(super) struct Edit {
    /// Such as `max.u32 should be max.s32`.
    pub name: String,
    pub ptx: String,
    /// 0 for another variant, 1 for swapped operands, 2 for another operation, 3 with another type.
    distance: u8,
}

/// `@guard opcode operands;`
struct Instruction<'a> {
    guard: &'a str,
    opcode: &'a str,
    operands: Vec<&'a str>,
}

impl<'a> Instruction<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim().strip_suffix(';')?;
        let (guard, rest) = match line.starts_with('@') {
            true => line.split_once(char::is_whitespace)?,
            false => ("", line),
        };
        let (opcode, operands) = rest.trim_start().split_once(char::is_whitespace)?;
        let operands = operands.split(',').collect();
        (!opcode.starts_with(['.', '/'])).then_some(Self {
            guard,
            opcode,
            operands,
        })
    }

    /// Whether it only puts a constant in a register, or packs or unpacks one. Compilers do that
    /// all the time, and no other operation has such operands.
    fn is_plumbing(&self) -> bool {
        let is_register = |operand: &&str| operand.contains('%');
        self.opcode.starts_with("mov.")
            && (self.operands.len() != 2 || !self.operands.iter().all(is_register))
    }

    /// With another opcode, or else with its first two sources swapped.
    fn changed(&self, opcode: Option<&str>) -> String {
        let mut operands = self.operands.clone();
        if opcode.is_none() && operands.len() > 2 {
            operands.swap(1, 2);
        }
        let opcode = opcode.unwrap_or(self.opcode);
        format!("{} {opcode} {};", self.guard, operands.join(","))
    }
}

/// Changes each opcode everywhere, and at each of its uses alone. The least changes come first, and
/// many results are not valid PTX.
pub(super) fn all(ptx: &str) -> Vec<Edit> {
    let mut uses: BTreeMap<&str, Vec<(usize, Instruction)>> = BTreeMap::new();
    for (number, line) in ptx.lines().enumerate() {
        if let Some(one) = Instruction::parse(line) {
            uses.entry(one.opcode).or_default().push((number, one));
        }
    }
    let mut edits = Vec::new();
    for (opcode, uses) in &uses {
        let singly = uses
            .chunks(1)
            .filter(|_| (2..=MOST_USES).contains(&uses.len()));
        let choices: Vec<_> = [&uses[..]].into_iter().chain(singly).collect();
        for (distance, other) in changes(opcode) {
            if other.as_deref().is_some_and(lacks_sign) {
                continue;
            }
            for chosen in &choices {
                let changed = chosen
                    .iter()
                    .map(|(at, one)| (*at, one.changed(other.as_deref())));
                let (name, ptx) = (name(opcode, other.as_deref()), with_lines(ptx, changed));
                edits.push(Edit {
                    name,
                    ptx,
                    distance,
                });
            }
        }
    }
    edits.sort_by_key(|edit| edit.distance);
    edits
}

/// Whether it is arithmetic on a type of bare bits, which the emulator takes and PTX does not.
fn lacks_sign(opcode: &str) -> bool {
    const ARITHMETIC: [&str; 9] = [
        "add", "sub", "mul", "min", "max", "div", "rem", "neg", "abs",
    ];
    let (first, last) = (opcode.split('.').next(), opcode.rsplit('.').next());
    first.is_some_and(|one| ARITHMETIC.contains(&one)) && last.is_some_and(|ty| ty.starts_with('b'))
}

/// A line at which a repair fits.
pub(super) struct Site<'a> {
    pub repair: &'a str,
    number: usize,
    changed: String,
}

/// What `min.s16 should be max.s16` has in common with the same slip at any other type.
pub fn untyped(repair: &str) -> String {
    let ending = repair.rfind('.').map(|dot| &repair[dot..]);
    let shared = ending.filter(|ending| repair.contains(&format!("{ending} should be ")));
    shared.map_or(repair.to_owned(), |ending| repair.replace(ending, ""))
}

/// The lines at which a repair fits, at its own type or another.
pub(super) fn sites<'a>(ptx: &str, repairs: &[&'a str]) -> Vec<Site<'a>> {
    let slips: Vec<_> = repairs.iter().map(|repair| untyped(repair)).collect();
    let mut fitting = BTreeMap::new();
    let mut sites = Vec::new();
    for (number, line) in ptx.lines().enumerate() {
        let Some(one) = Instruction::parse(line).filter(|one| !one.is_plumbing()) else {
            continue;
        };
        let fits = fitting.entry(one.opcode).or_insert_with(|| {
            let named = |(_, other): (u8, Option<String>)| {
                let slip = untyped(&name(one.opcode, other.as_deref()));
                Some((
                    repairs[slips.iter().position(|known| *known == slip)?],
                    other,
                ))
            };
            // Most opcodes have a hundred changes, and no part in any repair.
            let operation = one
                .opcode
                .split('.')
                .find(|part| !CIRCUMSTANCES.contains(part));
            let is_named = |slip: &String| operation.is_some_and(|word| slip.contains(word));
            match slips.iter().any(is_named) {
                true => changes(one.opcode).filter_map(named).collect(),
                false => Vec::new(),
            }
        });
        sites.extend(fits.iter().map(|(repair, other)| Site {
            repair,
            number,
            changed: one.changed(other.as_deref()),
        }));
    }
    sites
}

pub(super) fn apply(ptx: &str, sites: &[&Site]) -> String {
    with_lines(
        ptx,
        sites.iter().map(|site| (site.number, site.changed.clone())),
    )
}

fn with_lines(ptx: &str, changed: impl Iterator<Item = (usize, String)>) -> String {
    let mut lines: Vec<_> = ptx.lines().map(Cow::from).collect();
    for (number, line) in changed {
        lines[number] = line.into();
    }
    lines.join("\n")
}

/// Each argument for [`Instruction::changed`], with its distance.
fn changes(opcode: &str) -> impl Iterator<Item = (u8, Option<String>)> {
    let others = siblings(opcode).into_iter();
    others
        .map(|(distance, other)| (distance, Some(other)))
        .chain([(1, None)])
}

/// Other opcodes for the same operands, each with its distance.
fn siblings(opcode: &str) -> BTreeSet<(u8, String)> {
    let near = [variants(opcode, CLASSES), variants(opcode, TYPES)].concat();
    let mut all: BTreeSet<_> = near.into_iter().map(|other| (0, other)).collect();
    for other in variants(opcode, OPERATIONS) {
        all.extend(variants(&other, TYPES).into_iter().map(|both| (3, both)));
        all.insert((2, other));
    }
    all
}

fn variants(opcode: &str, classes: &[&[&str]]) -> Vec<String> {
    let dotted = format!(".{opcode}.");
    let mut found = Vec::new();
    for class in classes {
        for own in *class {
            for (at, part) in dotted.match_indices(&format!(".{own}.")) {
                let (before, after) = (&dotted[..at], &dotted[at + part.len()..]);
                let others = class.iter().filter(|other| *other != own);
                found.extend(others.map(|other| {
                    let changed = format!("{before}.{other}.{after}");
                    changed.trim_matches('.').to_owned()
                }));
            }
        }
    }
    found
}

fn name(opcode: &str, other: Option<&str>) -> String {
    let essence = |opcode: &str, against: &str| {
        let is_incidental =
            |part: &&str| CIRCUMSTANCES.contains(part) && against.split('.').any(|p| p == *part);
        let parts = opcode.split('.').filter(|part| !is_incidental(part));
        parts.collect::<Vec<_>>().join(".")
    };
    match other {
        Some(other) => format!(
            "{} should be {}",
            essence(opcode, other),
            essence(other, opcode)
        ),
        None => format!("{} has its operands swapped", essence(opcode, opcode)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(ptx: &str, name: &str) -> Vec<String> {
        let named = all(ptx).into_iter().filter(|edit| edit.name == name);
        let tidy = |edit: Edit| edit.ptx.split_whitespace().collect::<Vec<_>>().join(" ");
        named.map(tidy).collect()
    }

    #[test]
    fn an_opcode_changes_everywhere_and_at_each_use() {
        let ptx = ".reg .b32 %r<3>;\n@%p1 max.u32 \t%r1, %r1, 1;\nmax.u32 %r2, %r2, 2;";
        let signs = result(ptx, "max.u32 should be max.s32");
        let signed = signs.iter().map(|ptx| ptx.matches("max.s32").count());
        assert_eq!(signed.collect::<Vec<_>>(), [2, 1, 1]);
        assert!(signs[0].starts_with(".reg .b32 %r<3>; @%p1 max.s32 %r1, %r1, 1;"));
        assert_eq!(result(ptx, "max.u32 should be xor.b32").len(), 3);
    }

    #[test]
    fn a_repair_fits_at_other_types_and_in_atomics() {
        let ptx = "min.u16 %rs1, %rs1, 1;\natom.global.min.s64 %rd1, [%rd2], 1;\n\
                   mov.b32 %r1, 7;\nmov.b32 %r2, {%rs1, %rs1};\nmov.b32 %r3, %r1;";
        let repairs = ["min.s32 should be max.s32", "mov.b32 should be not.b32"];
        let lines: Vec<_> = sites(ptx, &repairs)
            .iter()
            .map(|site| site.number)
            .collect();
        assert_eq!(lines, [0, 1, 4]);
    }

    #[test]
    fn a_name_leaves_out_what_did_not_change() {
        let atomic = "atom.shared.max.u32 %r1, [%r2], 1;";
        assert_eq!(result(atomic, "max.u32 should be max.s32").len(), 1);
        assert_eq!(
            result(atomic, "shared.max.u32 should be global.max.u32").len(),
            1
        );
        let swapped = result("sub.s32 %r1, %r2, 5;", "sub.s32 has its operands swapped");
        assert_eq!(swapped, ["sub.s32 %r1, 5, %r2;"]);
    }
}
