//! The small ways in which a compiler could get a PTX instruction wrong.
//!
//! A fault is in every instruction of one *form*: an opcode with its kinds of operand.

use strum::{Display, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Signedness,
    Width,
    Lane,
    Offset,
    Predicate,
    Space,
}

pub struct Fault {
    pub kind: Kind,
    /// Such as `signedness: shr.s32 %r, %r, N: as shr.u32`.
    pub name: String,
    /// What stands in place of the instruction.
    code: String,
    /// Why no program could tell it from the instruction.
    pub harmless: Option<&'static str>,
}

pub fn of_line(line: &str) -> Vec<Fault> {
    let Some(one) = Instruction::parse(line) else {
        return Vec::new();
    };
    let mut faults = Faults {
        of: &one,
        all: Vec::new(),
    };
    faults.signedness();
    faults.width();
    faults.lane();
    faults.offset();
    faults.predicate();
    faults.space();
    faults.all
}

/// `None` if the module has no instruction of the fault's form.
pub fn inject(ptx: &str, name: &str) -> Option<String> {
    let form = name.split(": ").nth(1)?;
    let opcode = form.trim_start_matches("@ ").split(' ').next()?;
    ptx.contains(opcode).then_some(())?;
    let mut is_changed = false;
    let change = |line: &str| {
        let faults = line.contains(opcode).then(|| of_line(line));
        let fault = faults.into_iter().flatten().find(|one| one.name == name);
        is_changed |= fault.is_some();
        fault.map_or(line.to_owned(), |fault| fault.code)
    };
    let lines: Vec<_> = ptx.lines().map(change).collect();
    is_changed.then(|| lines.join("\n"))
}

#[derive(Clone)]
struct Instruction {
    guard: String,
    /// The opcode, and its modifiers and types.
    parts: Vec<String>,
    operands: Vec<String>,
}

impl Instruction {
    fn parse(line: &str) -> Option<Self> {
        let line = line.split("//").next()?.trim().strip_suffix(';')?;
        let (guard, rest) = match line.starts_with('@') {
            true => line.split_once(char::is_whitespace)?,
            false => ("", line),
        };
        let (opcode, operands) = rest.trim_start().split_once(char::is_whitespace)?;
        let is_plain = opcode.starts_with(char::is_lowercase) && !operands.contains([';', '(']);
        let mut in_braces = false;
        let operands = operands.split(|c| {
            in_braces ^= matches!(c, '{' | '}');
            c == ',' && !in_braces
        });
        is_plain.then(|| Self {
            guard: guard.to_owned(),
            parts: opcode.split('.').map(str::to_owned).collect(),
            operands: operands.map(|one| one.trim().to_owned()).collect(),
        })
    }

    fn is(&self, opcodes: &[&str]) -> bool {
        opcodes.contains(&self.parts[0].as_str())
    }

    fn has(&self, modifiers: &[&str]) -> bool {
        (self.parts[1..].iter()).any(|part| modifiers.contains(&part.as_str()))
    }

    /// The place among the parts and the bits of each integer type.
    fn types(&self) -> Vec<(usize, u32)> {
        let bits = |part: &str| part.strip_prefix(['s', 'u', 'b'])?.parse().ok();
        let parts = self.parts.iter().enumerate();
        let types = parts.filter_map(|(at, part)| Some((at, bits(part)?)));
        types.filter(|&(_, bits)| bits >= 8).collect()
    }

    fn form(&self) -> String {
        let kind = |operand: &String| match operand.trim_end_matches(|c: char| c.is_ascii_digit()) {
            _ if number(operand).is_some() => "N".to_owned(),
            register @ ("%p" | "%rs" | "%r" | "%rd") => register.to_owned(),
            _ if operand.starts_with('[') => "[]".to_owned(),
            _ if operand.starts_with('{') => "{}".to_owned(),
            _ => "name".to_owned(),
        };
        let kinds: Vec<_> = self.operands.iter().map(kind).collect();
        let guard = if self.guard.is_empty() { "" } else { "@ " };
        format!("{guard}{} {}", self.parts.join("."), kinds.join(", "))
    }

    fn code(&self) -> String {
        let (opcode, operands) = (self.parts.join("."), self.operands.join(", "));
        format!("{} {opcode} {operands};", self.guard)
    }
}

fn register_bits(operand: &str) -> Option<u32> {
    match operand.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "%rs" => Some(16),
        "%r" => Some(32),
        "%rd" => Some(64),
        _ => None,
    }
}

fn number(text: &str) -> Option<i128> {
    let digits = text.trim_end_matches('U');
    match digits.strip_prefix("0x") {
        Some(hex) => i128::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok(),
    }
}

struct Faults<'a> {
    of: &'a Instruction,
    all: Vec<Fault>,
}

impl Faults<'_> {
    fn add(&mut self, kind: Kind, what: &str, change: impl FnOnce(&mut Instruction)) -> &mut Fault {
        let mut changed = self.of.clone();
        change(&mut changed);
        let what = what.replace('?', &changed.parts.join("."));
        self.all.push(Fault {
            kind,
            name: format!("{kind}: {}: {what}", self.of.form()),
            code: changed.code(),
            harmless: None,
        });
        self.all.last_mut().expect("it was just added")
    }

    fn replace_part(&mut self, kind: Kind, pairs: &[(&str, &str)]) {
        for (at, part) in self.of.parts.iter().enumerate() {
            for (_, other) in pairs.iter().filter(|(own, _)| own == part) {
                self.add(kind, "as ?", |one| {
                    one.parts[at] = (*other).to_owned();
                    one.parts.retain(|part| part != "nc");
                });
            }
        }
    }

    fn signedness(&mut self) {
        let one = self.of;
        // These have only one sign, or only `.s32` saturates.
        if one.is(&["neg", "abs", "cvta"]) || one.has(&["sat"]) && !one.is(&["cvt"]) {
            return;
        }
        let types = one.types();
        for (place, &(at, bits)) in types.iter().enumerate() {
            let other = match &one.parts[at][..1] {
                "s" => "u",
                "u" => "s",
                _ if one.is(&["ld"]) => "s",
                _ => continue,
            };
            let first = one.operands[0].split(',').next().unwrap_or_default();
            let register = register_bits(first.trim_matches(['{', '}', ' ']));
            let fills_register = register.is_none_or(|width| width == bits);
            let harmless = match one.parts[0].as_str() {
                "mov" | "selp" | "st" => Some("it only moves bits"),
                "add" | "sub" | "addc" | "subc" => Some("sums wrap alike"),
                "atom" | "red" if one.has(&["add"]) => Some("sums wrap alike"),
                "mul" | "mad" if one.has(&["lo"]) => Some("low halves are alike"),
                "setp" | "set" if one.has(&["eq", "ne"]) => Some("equality has no sign"),
                "cvt" if one.has(&["sat"]) => None,
                "cvt" if place == 1 => (types[0].1 <= bits).then_some("nothing is extended"),
                "ld" | "ldu" | "cvt" => fills_register.then_some("nothing is extended"),
                _ => None,
            };
            let change = |one: &mut Instruction| one.parts[at].replace_range(..1, other);
            self.add(Kind::Signedness, "as ?", change).harmless = harmless;
        }
    }

    fn width(&mut self) {
        let (one, types) = (self.of, self.of.types());
        let Some(bits) = types.iter().map(|&(_, bits)| bits).min() else {
            return;
        };
        if let Some(register) = register_bits(&one.operands[0]) {
            let kept = if one.has(&["wide"]) { bits } else { bits / 2 };
            let (to, mask) = (&one.operands[0], (1u64 << kept) - 1);
            let fault = self.add(Kind::Width, &format!("keeps {kept} bits"), |_| {});
            fault.code += &format!("\n{} and.b{register} {to}, {to}, {mask};", one.guard);
            fault.harmless = one.is(&["popc", "clz"]).then_some("a count is small");
        } else if bits > 8 && one.is(&["st"]) && !one.operands[1].starts_with('{') {
            let (at, _) = types[0];
            let change = |one: &mut Instruction| one.parts[at] = format!("b{}", bits / 2);
            self.add(Kind::Width, "as ?", change);
        }
    }

    fn lane(&mut self) {
        for (at, operand) in self.of.operands.iter().enumerate() {
            let Some(inner) = operand.strip_prefix('{') else {
                continue;
            };
            let lanes: Vec<_> = inner.trim_end_matches('}').split(',').collect();
            for lane in 1..lanes.len() {
                let mut lanes = lanes.clone();
                lanes.swap(lane - 1, lane);
                let what = format!("swaps lanes {} and {lane}", lane - 1);
                let swapped = format!("{{{}}}", lanes.join(","));
                self.add(Kind::Lane, &what, |one| one.operands[at] = swapped);
            }
        }
        if self.of.is(&["prmt"])
            && let Some(selector) = number(&self.of.operands[3])
        {
            for byte in 0..4 {
                let what = format!("takes byte {byte} from its neighbour");
                let selector = (selector ^ 1 << (4 * byte)).to_string();
                self.add(Kind::Lane, &what, |one| one.operands[3] = selector);
            }
        }
    }

    fn offset(&mut self) {
        let one = self.of;
        let lanes = (one.parts.iter()).find_map(|part| part.strip_prefix('v')?.parse().ok());
        let bytes = one
            .types()
            .last()
            .map(|(_, bits)| bits / 8 * lanes.unwrap_or(1));
        for (at, operand) in one.operands.iter().enumerate() {
            if let (Some(address), Some(bytes)) = (operand.strip_suffix(']'), bytes) {
                let (base, offset) = address.split_once('+').unwrap_or((address, "0"));
                let offset = number(offset).unwrap_or(0) + i128::from(bytes);
                let moved = format!("{base}+{offset}]");
                self.add(Kind::Offset, "one element on", |one| {
                    one.operands[at] = moved
                });
            } else if let Some(value) = number(operand).filter(|_| bytes.is_some())
                && !one.is(&["prmt", "lop3"])
            {
                let what = format!("operand {at} is off by one");
                self.add(Kind::Offset, &what, |one| {
                    one.operands[at] = (value ^ 1).to_string();
                });
            }
        }
    }

    fn predicate(&mut self) {
        let one = self.of;
        if one.is(&["setp", "set"]) {
            let pairs = [("lt", "le"), ("gt", "ge"), ("eq", "ne")];
            self.replace_part(Kind::Predicate, &pairs);
            self.replace_part(Kind::Predicate, &pairs.map(|(a, b)| (b, a)));
        } else if one.is(&["selp"]) {
            let swap = |one: &mut Instruction| one.operands.swap(1, 2);
            self.add(Kind::Predicate, "chooses the other", swap);
        } else if one.has(&["pred"]) {
            let pairs = [("and", "or"), ("or", "xor"), ("xor", "or"), ("not", "mov")];
            self.replace_part(Kind::Predicate, &pairs);
        }
        if let Some(predicate) = one.guard.strip_prefix('@') {
            let negated = predicate.strip_prefix('!');
            let guard = negated.map_or(format!("@!{predicate}"), |plain| format!("@{plain}"));
            self.add(Kind::Predicate, "its guard is negated", |one| {
                one.guard = guard
            });
        }
    }

    fn space(&mut self) {
        let others = ["shared", "local", "const"].map(|space| (space, "global"));
        self.replace_part(Kind::Space, &others);
        self.replace_part(Kind::Space, &[("global", "shared")]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faulty(ptx: &str, name: &str) -> Option<String> {
        let words = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        inject(ptx, name).map(words)
    }

    #[test]
    fn a_fault_is_in_every_instruction_of_its_form_and_in_no_other() {
        let ptx = "shr.s32 %r1, %r2, 3;\nshr.s32 %r1, %r2, %r3;\n\tshr.s32 \t%r4, %r1, 1;";
        let name = "signedness: shr.s32 %r, %r, N: as shr.u32";
        let expected = "shr.u32 %r1, %r2, 3; shr.s32 %r1, %r2, %r3; shr.u32 %r4, %r1, 1;";
        assert_eq!(faulty(ptx, name).unwrap(), expected);
        assert_eq!(faulty("shr.s32 %r1, %r2, %r3;", name), None);
    }

    #[test]
    fn each_kind_changes_what_it_names() {
        let load = "ld.global.nc.v2.u8 {%rs1, %rs2}, [%rd1+-4];";
        let of_load = |kind: &str, what: &str| {
            faulty(
                load,
                &format!("{kind}: ld.global.nc.v2.u8 {{}}, []: {what}"),
            )
            .unwrap()
        };
        assert!(of_load("lane", "swaps lanes 0 and 1").contains("{ %rs2,%rs1}"));
        assert!(of_load("offset", "one element on").ends_with("[%rd1+-2];"));
        assert!(of_load("space", "as ld.shared.v2.u8").starts_with("ld.shared.v2.u8 "));
        let sum = faulty(
            "add.s32 %r1, %r2, 5;",
            "width: add.s32 %r, %r, N: keeps 16 bits",
        );
        assert!(sum.unwrap().ends_with("and.b32 %r1, %r1, 65535;"));
        let branch = faulty(
            "@!%p1 bra $L1;",
            "predicate: @ bra name: its guard is negated",
        );
        assert_eq!(branch.unwrap(), "@%p1 bra $L1;");
    }

    #[test]
    fn a_sign_is_harmless_only_where_nothing_depends_on_it() {
        let harmless = |line| -> Vec<bool> {
            let faults = of_line(line).into_iter();
            let signs = faults.filter(|one| one.kind == Kind::Signedness);
            signs.map(|one| one.harmless.is_some()).collect()
        };
        assert_eq!(harmless("mul.lo.s32 %r1, %r2, 5;"), [true]);
        assert_eq!(harmless("mul.hi.s32 %r1, %r2, 5;"), [false]);
        assert_eq!(harmless("ld.u32 %r1, [%rd1];"), [true]);
        assert_eq!(harmless("ld.v2.u8 {%rs1, %rs2}, [%rd1];"), [false]);
        assert_eq!(harmless("cvt.u32.u16 %r1, %rs1;"), [true, false]);
        assert_eq!(harmless("cvt.u16.u32 %rs1, %r1;"), [true, true]);
    }
}
