//! The `cuda-globals` invariant of a CUDA front end's unoptimised IR.
//!
//! Device, shared and constant variables, static locals too, are defined in address spaces 1, 3
//! and 4, and a use of one as a generic pointer goes through `addrspacecast`.

use std::collections::{HashMap, HashSet};

const QUALIFIERS: [(&str, u32); 3] = [("device", 1), ("shared", 3), ("constant", 4)];
/// The instructions whose result still holds the address that an operand held.
const CARRIERS: [&str; 7] = [
    "getelementptr",
    "select",
    "phi",
    "bitcast",
    "ptrtoint",
    "inttoptr",
    "add",
];

/// Checks the `ir` that clang made of `source`, before any pass ran on it.
///
/// The variables are read from `source`, which must be laid out as warpsmith writes CUDA: each is
/// an array with a line of its own, indented only if it is in a function. The first line of an
/// error states the cause and names no symbol.
pub fn check(source: &str, ir: &str) -> Result<(), String> {
    let mut spaces = HashMap::new();
    for variable in declared(source) {
        spaces.extend(variable.definition(ir)?);
    }
    let mut uses = Uses {
        ir,
        spaces,
        generic_slots: HashSet::new(),
    };
    ir.lines().try_for_each(|line| {
        let cause = uses.check(line.trim());
        cause.map_err(|cause| format!("{cause}\n{}", line.trim()))
    })
}

struct Variable<'a> {
    name: &'a str,
    /// The function that it is local to.
    function: Option<&'a str>,
    space: u32,
}

fn declared(source: &str) -> Vec<Variable<'_>> {
    let last_word = |text| str::rsplit(text, [' ', '*']).next().unwrap_or(text);
    let mut function = None;
    let mut variables = Vec::new();
    for line in source.lines().filter(|line| !line.starts_with('#')) {
        let is_indented = line.starts_with(' ');
        // An attribute's parentheses are not a function's.
        let attributes =
            ["__align__(", "__attribute__(("].map(|open| Some(line.rfind(open)? + open.len()));
        let rest = &line[attributes.into_iter().flatten().max().unwrap_or(0)..];
        let Some(at) = rest.find(['(', '[']) else {
            continue;
        };
        let name = last_word(&rest[..at]);
        let is_there =
            |word| line.contains(&format!("__{word}__ ")) || line.contains(&format!("(({word})) "));
        let qualifier = QUALIFIERS.iter().find(|(word, _)| is_there(word));
        match (&rest[at..=at], qualifier) {
            ("[", Some(&(_, space))) => variables.push(Variable {
                name,
                function: function.filter(|_| is_indented),
                space,
            }),
            ("(", _) if !is_indented => function = Some(name),
            _ => {}
        }
    }
    variables
}

impl Variable<'_> {
    /// Its symbol and space. There is none in a function that clang left out as unused.
    fn definition<'a>(&self, ir: &'a str) -> Result<Option<(&'a str, u32)>, String> {
        let mut globals = ir.lines().filter_map(|line| line.split_once(" = "));
        let Some((symbol, rest)) = globals.find(|(symbol, _)| self.is_named(symbol)) else {
            let is_emitted = |function| definitions(ir).any(|(symbol, _)| names(symbol, function));
            return match self.function.is_none_or(is_emitted) {
                true => Err(format!("a variable has no definition\n{}", self.name)),
                false => Ok(None),
            };
        };
        let words = rest.split(' ');
        let mut words = words.take_while(|word| !matches!(*word, "global" | "constant"));
        if words.clone().any(|word| word == "external") {
            return Err(format!("a variable has no definition\n{symbol}"));
        }
        let (space, wanted) = (words.find_map(space_in).unwrap_or(0), self.space);
        if space != wanted {
            let cause = format!("a variable of address space {wanted} is defined in {space}");
            return Err(format!("{cause}\n{symbol}"));
        }
        Ok(Some((symbol, space)))
    }

    /// The Itanium ABI calls a static local `_ZZ`, its function, `E`, and then its own name.
    fn is_named(&self, symbol: &str) -> bool {
        match (self.function, symbol.strip_prefix("@_ZZ")) {
            (Some(function), Some(rest)) => {
                let own = format!("E{}{}", self.name.len(), self.name);
                rest.ends_with(&own) && names(&format!("@_Z{rest}"), function)
            }
            (None, None) => names(symbol, self.name),
            _ => false,
        }
    }
}

/// Whether `symbol` is `name`, mangled or not. `L` marks internal linkage.
fn names(symbol: &str, name: &str) -> bool {
    let counted = format!("{}{name}", name.len());
    match symbol.strip_prefix("@_Z") {
        Some(rest) => rest.trim_start_matches('L').starts_with(&counted),
        None => symbol.strip_prefix('@') == Some(name),
    }
}

/// The symbol of each function, and what follows it on its first line.
fn definitions(ir: &str) -> impl Iterator<Item = (&str, &str)> {
    let heads = ir.lines().filter(|line| line.starts_with("define "));
    heads.filter_map(|head| head[head.find('@')?..].split_once('('))
}

/// Reads 3 from `addrspace(3)` and whatever follows it.
fn space_in(text: &str) -> Option<u32> {
    let rest = text.strip_prefix("addrspace(")?;
    rest.split_once(')')?.0.parse().ok()
}

/// Follows the variables' addresses through each function, up to an `addrspacecast`.
struct Uses<'a> {
    ir: &'a str,
    /// The variables, and the registers of this function that hold an address within one.
    spaces: HashMap<&'a str, u32>,
    /// The `alloca`s of this function that hold a generic pointer.
    generic_slots: HashSet<&'a str>,
}

impl<'a> Uses<'a> {
    fn check(&mut self, line: &'a str) -> Result<(), &'static str> {
        if line.starts_with("define ") {
            self.spaces.retain(|name, _| name.starts_with('@'));
            self.generic_slots.clear();
        }
        let (result, instruction) = line.split_once(" = ").unwrap_or(("", line));
        let opcode = instruction.split(' ').next().unwrap_or_default();
        if instruction.starts_with("alloca ptr,") {
            self.generic_slots.insert(result);
        }
        for (at, name) in operands(instruction) {
            let Some(&space) = self.spaces.get(name) else {
                continue;
            };
            let (before, after) = instruction.split_at(at);
            let written = before.rsplit_once("ptr ").map(|(_, rest)| space_in(rest));
            if name.starts_with('@') && written.is_some_and(|written| written != Some(space)) {
                return Err("a variable is used as a pointer to another address space");
            }
            if opcode != "addrspacecast" && !is_within_cast(before) {
                self.check_uncast(opcode, before, after, space)?;
                if CARRIERS.contains(&opcode) {
                    self.spaces.insert(result, space);
                }
            }
        }
        Ok(())
    }

    /// `before` and `after` are the instruction, cut at an operand that is still in `space`.
    fn check_uncast(
        &self,
        opcode: &str,
        before: &str,
        after: &str,
        space: u32,
    ) -> Result<(), &'static str> {
        let mut targets = after.split(" to ptr").skip(1);
        let is_cast = before.contains("bitcast ") || before.contains("inttoptr ");
        if is_cast && targets.any(|rest| space_in(rest.trim_start()).is_none()) {
            return Err("a variable's address becomes generic by a cast other than addrspacecast");
        }
        let mut later = operands(after).skip(1);
        if opcode == "store" && later.any(|(_, name)| self.generic_slots.contains(name)) {
            return Err("a variable's address is stored as a generic pointer");
        }
        let called = |(symbol, _): &(&str, &str)| before.contains(&format!("{symbol}("));
        let callee = definitions(self.ir).find(called);
        let is_pointer = !before.contains("ptrtoint");
        let specific = format!("addrspace({space})");
        if is_pointer && callee.is_some_and(|(_, parameters)| !parameters.contains(&specific)) {
            return Err("a variable's address is passed as a generic pointer");
        }
        Ok(())
    }
}

/// Each global and register that `text` names, with its position.
fn operands(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends_name = |c: char| !c.is_ascii_alphanumeric() && !"_.$".contains(c);
    text.match_indices(['@', '%']).map(move |(at, _)| {
        let length = text[at + 1..].split(ends_name).next().map_or(0, str::len);
        (at, &text[at..=at + length])
    })
}

/// Whether `before` ends inside the parentheses of a constant `addrspacecast`.
fn is_within_cast(before: &str) -> bool {
    let mut open = Vec::new();
    for (at, bracket) in before.match_indices(['(', ')']) {
        match bracket {
            "(" => open.push(at),
            _ => drop(open.pop()),
        }
    }
    let is_cast = |&at: &usize| before[..at].ends_with("addrspacecast ");
    open.iter().any(is_cast)
}
