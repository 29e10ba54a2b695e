//! Writes a case as text that parses back to the same case.

use std::fmt::{Display, Formatter, Result};

use super::FORMAT;
use crate::{
    Access, Action, Block, Case, Checked, Constant, Expr, Function, Layout, Node, Region, Scalar,
    Spellings, Stmt,
};

const LANES_PER_LINE: usize = 16;

/// Small numbers in decimal, and the others as their bits.
struct Lane(Scalar, u64);

impl Display for Lane {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Self(scalar, lane) = *self;
        match scalar.value(lane) {
            _ if scalar == Scalar::Bool => write!(f, "{}", lane != 0),
            value if value.abs() < 1000 => write!(f, "{value}"),
            _ => write!(f, "{lane:#x}"),
        }
    }
}

struct Suffix(Spellings);

impl Display for Suffix {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.0
            .iter()
            .try_for_each(|spelling| write!(f, "@{spelling}"))
    }
}

fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

fn lanes(scalar: Scalar, lanes: &[u64]) -> String {
    commas(lanes.iter().map(|&lane| Lane(scalar, lane)))
}

impl Display for Constant {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let (scalar, ty) = (self.scalar, self.ty());
        match self.lanes[..] {
            [lane] if scalar == Scalar::Bool => Lane(scalar, lane).fmt(f),
            [lane] => write!(f, "{}{scalar}", Lane(scalar, lane)),
            [first, ..] if self.lanes.iter().all(|&lane| lane == first) => {
                write!(f, "{ty}({})", Lane(scalar, first))
            }
            _ => write!(f, "{ty}({})", lanes(scalar, &self.lanes)),
        }
    }
}

impl Display for Access<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{}[{}]", self.pointer, self.index)?;
        let (ty, element) = (self.ty, self.element());
        match self.layout {
            Layout::Lane(lane) => write!(f, ".{lane}")?,
            Layout::Strided(stride) => write!(f, " as {ty} stride {stride}")?,
            Layout::Contiguous { align } => {
                if ty != element {
                    write!(f, " as {ty}")?;
                }
                if self.layout != Layout::natural(ty, element) {
                    write!(f, " align {align}")?;
                }
            }
        }
        Suffix(self.spellings).fmt(f)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match &self.node {
            Node::Load(..) => return self.access().expect("a load").fmt(f),
            Node::Constant(constant) => constant.fmt(f),
            Node::Variable(name, _) | Node::Address(name, _) => name.fmt(f),
            Node::Builtin(builtin) => builtin.fmt(f),
            Node::Lanewise(op) => op.fmt(f),
            Node::Cast(scalar) => write!(f, "cast<{scalar}>"),
            Node::Bitcast(ty) => write!(f, "bitcast<{ty}>"),
            Node::Select => f.write_str("select"),
            Node::When => f.write_str("when"),
            Node::Vector => f.write_str("vector"),
            Node::Broadcast(lanes) => write!(f, "broadcast<{lanes}>"),
            Node::Ramp(lanes) => write!(f, "ramp<{lanes}>"),
            Node::Extract => f.write_str("extract"),
            Node::Insert => f.write_str("insert"),
            Node::Shuffle(picks) => write!(f, "shuffle<{}>", commas(picks)),
            Node::Offset => f.write_str("offset"),
            Node::Convert(space) => write!(f, "convert<{space}>"),
            Node::InSpace(space) => write!(f, "in_space<{space}>"),
            Node::Fetch(op) => write!(f, "atomic {op}"),
            Node::Warp(op, width) => write!(f, "{op}<{width}>"),
        }?;
        Suffix(self.spellings).fmt(f)?;
        if !self.operands.is_empty() {
            write!(f, "({})", commas(&self.operands))?;
        }
        Ok(())
    }
}

/// The statement's first line: all of it but its blocks.
impl Display for Stmt {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let suffix = Suffix(self.spellings);
        match &self.action {
            Action::Let { name, value } => write!(f, "let{suffix} {name} = {value}"),
            Action::Assign { name, value } => write!(f, "{name}{suffix} = {value}"),
            Action::Store { value, .. } => {
                write!(f, "{} = {value}", self.access().expect("a store"))
            }
            Action::Atomic {
                op,
                pointer,
                index,
                value,
            } => {
                write!(f, "atomic{suffix} {op}({pointer}, {index}, {value})")
            }
            Action::Call {
                result,
                helper,
                arguments,
            } => match result {
                Some(name) => write!(f, "let{suffix} {name} = {helper}({})", commas(arguments)),
                None => write!(f, "{helper}{suffix}({})", commas(arguments)),
            },
            Action::If { condition, .. } => write!(f, "if{suffix} {condition}"),
            Action::Switch { selector, .. } => write!(f, "switch{suffix} {selector}"),
            Action::For(counted) => write!(
                f,
                "for{suffix} {} = {} while {} {} step {}",
                counted.counter, counted.start, counted.test, counted.bound, counted.step
            ),
            Action::While { condition, .. } => write!(f, "while{suffix} {condition}"),
            Action::Break => write!(f, "break{suffix}"),
            Action::Continue => write!(f, "continue{suffix}"),
            Action::Return(Some(value)) => write!(f, "return{suffix} {value}"),
            Action::Return(None) => write!(f, "return{suffix}"),
            Action::Barrier => write!(f, "barrier{suffix}"),
        }
    }
}

fn indent(depth: usize) -> String {
    "    ".repeat(depth)
}

fn statements(f: &mut Formatter, block: &Block, depth: usize) -> Result {
    let margin = indent(depth);
    for stmt in block {
        write!(f, "{margin}{stmt}")?;
        match &stmt.action {
            Action::If {
                then, otherwise, ..
            } => {
                braced(f, then, depth)?;
                if !otherwise.is_empty() {
                    f.write_str(" else")?;
                    braced(f, otherwise, depth)?;
                }
            }
            Action::Switch {
                selector,
                arms,
                default,
            } => {
                f.write_str(" {")?;
                let (inner, scalar) = (indent(depth + 1), selector.ty.data().scalar);
                for arm in arms {
                    write!(f, "\n{inner}case {}", lanes(scalar, &arm.labels))?;
                    braced(f, &arm.body, depth + 1)?;
                }
                if !default.is_empty() {
                    write!(f, "\n{inner}default")?;
                    braced(f, default, depth + 1)?;
                }
                write!(f, "\n{margin}}}")?;
            }
            _ => (stmt.blocks().into_iter()).try_for_each(|body| braced(f, body, depth))?,
        }
        writeln!(f)?;
    }
    Ok(())
}

fn braced(f: &mut Formatter, block: &Block, depth: usize) -> Result {
    writeln!(f, " {{")?;
    statements(f, block, depth + 1)?;
    write!(f, "{}}}", indent(depth))
}

fn region(f: &mut Formatter, region: &Region, depth: usize) -> Result {
    let Region {
        name,
        storage,
        element,
        length,
        align,
        initial,
    } = region;
    let margin = indent(depth);
    write!(f, "{margin}{storage} {name}: {element}[{length}]")?;
    if *align != element.align() {
        write!(f, " align {align}")?;
    }
    if initial.len() > LANES_PER_LINE {
        writeln!(f, " = [")?;
        for line in initial.chunks(LANES_PER_LINE) {
            writeln!(f, "{margin}    {},", lanes(element.scalar, line))?;
        }
        write!(f, "{margin}]")?;
    } else if !initial.is_empty() {
        write!(f, " = [{}]", lanes(element.scalar, initial))?;
    }
    writeln!(f)
}

fn body(f: &mut Formatter, function: &Function) -> Result {
    writeln!(f, " {{")?;
    for inner in &function.regions {
        region(f, inner, 1)?;
    }
    statements(f, &function.body, 1)?;
    writeln!(f, "}}")
}

impl Display for Case {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "warpsmith {FORMAT}")?;
        writeln!(f, "blocks {}\nthreads {}", self.blocks, self.threads)?;
        for (key, value) in &self.options {
            writeln!(f, "option {key} = \"{value}\"")?;
        }
        for outer in &self.regions {
            region(f, outer, 0)?;
        }
        for parameter in &self.parameters {
            writeln!(f, "param {} = {}", parameter.name, parameter.value)?;
        }
        for helper in &self.helpers {
            let parameters = helper.parameters.iter();
            let parameters = commas(parameters.map(|(name, ty)| format!("{name}: {ty}")));
            let suffix = Suffix(helper.spellings);
            write!(f, "\nfn{suffix} {}({parameters})", helper.name)?;
            if let Some(result) = helper.result {
                write!(f, " -> {result}")?;
            }
            body(f, helper)?;
        }
        write!(f, "\nkernel{}", Suffix(self.kernel.spellings))?;
        body(f, &self.kernel)
    }
}

impl Display for Checked {
    fn fmt(&self, f: &mut Formatter) -> Result {
        Case::fmt(self, f)
    }
}
