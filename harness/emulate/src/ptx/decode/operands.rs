//! Turns operands into registers, sources and addresses.

use super::Decoder;
use super::scope::{Scopes, Symbol};
use crate::Trap;
use crate::bits::{Bits, Int};
use crate::ptx::address::Space;
use crate::ptx::operation::{Comparison, Operation};
use crate::ptx::parse::syntax::{Operand, Term};
use crate::ptx::program::{Action, Address, Channel, Register, Source, Special};

/// How the names begin of the special registers that depend on the device, the time or clusters.
const UNSUPPORTED_SPECIALS: [&str; 20] = [
    "%aggr_smem",
    "%clock",
    "%cluster",
    "%ctaid",
    "%current_graph",
    "%dynamic_smem",
    "%envreg",
    "%globaltimer",
    "%gridid",
    "%is_explicit",
    "%ncluster",
    "%nctaid",
    "%nsmid",
    "%ntid",
    "%nwarpid",
    "%pm",
    "%reserved_smem",
    "%smid",
    "%tid",
    "%total_smem",
];

pub fn wrong_operand() -> Trap {
    Trap::invalid("an operand is missing or of the wrong kind")
}

/// Grids have one dimension.
fn special(name: &str, suffix: Option<&str>) -> Option<Source> {
    let special = match (name, suffix) {
        ("%tid" | "%ctaid", Some("y" | "z")) => return Some(Source::Constant(0)),
        ("%ntid" | "%nctaid", Some("y" | "z")) => return Some(Source::Constant(1)),
        ("WARP_SZ", None) => return Some(Source::Constant(32)),
        ("%tid", Some("x")) => Special::Thread,
        ("%ntid", Some("x")) => Special::Threads,
        ("%ctaid", Some("x")) => Special::Block,
        ("%nctaid", Some("x")) => Special::Blocks,
        ("%laneid", None) => Special::Lane,
        ("%warpid", None) => Special::Warp,
        ("%lanemask_eq", None) => Special::LaneMask(Comparison::Equal),
        ("%lanemask_lt", None) => Special::LaneMask(Comparison::Less),
        ("%lanemask_le", None) => Special::LaneMask(Comparison::LessOrEqual),
        ("%lanemask_gt", None) => Special::LaneMask(Comparison::Greater),
        ("%lanemask_ge", None) => Special::LaneMask(Comparison::GreaterOrEqual),
        _ => return None,
    };
    Some(Source::Special(special))
}

/// A register may be wider than the type, as `ld`, `st` and `cvt` allow.
fn check_width(bits: u8, ty: Int) -> Result<(), Trap> {
    if bits >= ty.bits && (bits == 1) == (ty.bits == 1) {
        Ok(())
    } else {
        Err(Trap::invalid(
            "a register does not fit the instruction's type",
        ))
    }
}

/// The register and its width, for a scalar register or one lane of a vector register.
fn scalar(symbol: Symbol, suffix: Option<&str>) -> Result<(Register, u8), Trap> {
    let Symbol::Register { first, bits, lanes } = symbol else {
        return Err(wrong_operand());
    };
    let lane = match (suffix, lanes) {
        (None, 1) | (Some("x" | "r"), 2..) => 0,
        (Some("y" | "g"), 2..) => 1,
        (Some("z" | "b"), 4..) => 2,
        (Some("w" | "a"), 4..) => 3,
        _ => return Err(wrong_operand()),
    };
    Ok((Register(first.0 + lane), bits))
}

impl<'t> Scopes<'_, 't> {
    pub fn destination(&mut self, term: Term<'t>, ty: Int) -> Result<Register, Trap> {
        let name = term.name.filter(|_| !term.negated && term.number == 0);
        let name = name.ok_or_else(wrong_operand)?;
        if name == "_" {
            return Ok(Register::SINK);
        }
        let (register, bits) = scalar(self.symbol(name)?, term.suffix)?;
        check_width(bits, ty)?;
        Ok(register)
    }

    pub fn source(&mut self, term: Term<'t>, ty: Int) -> Result<Source, Trap> {
        let constant = |value: u64| Source::Constant(Bits::from(value).extend(ty).least());
        let Some(name) = term.name else {
            let is_truth = term.negated || ty == Int::BOOL;
            let truth = u64::from((term.number != 0) != term.negated);
            return Ok(constant(if is_truth { truth } else { term.number }));
        };
        if name == "_" {
            return Ok(Source::Register(Register::NEVER_WRITTEN, ty));
        }
        let symbol = match self.symbol(name) {
            Ok(symbol) => symbol,
            Err(trap) => return special(name, term.suffix).ok_or_else(|| unknown(name, trap)),
        };
        match symbol {
            Symbol::Static { address, .. } => Ok(constant(address.wrapping_add(term.number))),
            Symbol::Frame(variable) => Ok(Source::Frame {
                variable: variable as u32,
                offset: term.number,
            }),
            _ if term.number != 0 => Err(Trap::unsupported("unsupported offset on a register")),
            _ => {
                let (register, bits) = scalar(symbol, term.suffix)?;
                check_width(bits, ty)?;
                match (term.negated, ty) {
                    (false, _) => Ok(Source::Register(register, ty)),
                    (true, Int::BOOL) => Ok(Source::Negated(register)),
                    (true, _) => Err(wrong_operand()),
                }
            }
        }
    }

    /// The lanes, if the term names a whole vector register.
    fn vector_register(&mut self, term: Term<'t>) -> Option<(Vec<Register>, u8)> {
        let name = term.name.filter(|_| term.suffix.is_none())?;
        match self.find(name)? {
            Symbol::Register { first, bits, lanes } if lanes > 1 => {
                let registers = (first.0..first.0 + u32::from(lanes)).map(Register);
                Some((registers.collect(), bits))
            }
            _ => None,
        }
    }

    /// The operands of a call, or a function's own parameters. A vector register counts by lanes.
    pub fn channels(&mut self, terms: &[Term<'t>]) -> Result<Vec<Channel>, Trap> {
        let mut channels = Vec::new();
        for &term in terms {
            if let Some((lanes, _)) = self.vector_register(term) {
                channels.extend(lanes.into_iter().map(Channel::Register));
                continue;
            }
            channels.push(match term.name {
                None => Channel::Constant(term.number),
                Some("_") => Channel::Register(Register::SINK),
                Some(name) => match self.symbol(name)? {
                    Symbol::Frame(variable) => Channel::Variable(variable),
                    symbol => Channel::Register(scalar(symbol, term.suffix)?.0),
                },
            });
        }
        Ok(channels)
    }
}

fn unknown(name: &str, otherwise: Trap) -> Trap {
    let mut specials = UNSUPPORTED_SPECIALS.iter();
    if specials.any(|start| name.starts_with(start)) {
        Trap::unsupported(format!("unsupported special register {name}"))
    } else {
        otherwise
    }
}

impl<'d, 'g, 't> Decoder<'d, 'g, 't> {
    /// Operands come after modifiers, since an unknown modifier may call for other operands.
    pub fn operand(&mut self) -> Result<&'d Operand<'t>, Trap> {
        self.modifiers.finish()?;
        self.operands.split_off_first().ok_or_else(wrong_operand)
    }

    pub fn term(&mut self) -> Result<Term<'t>, Trap> {
        match self.operand()? {
            Operand::Term(term) => Ok(*term),
            Operand::List(terms) if terms.len() == 1 => Ok(terms[0]),
            Operand::Vector(terms) if terms.len() == 1 => Ok(terms[0]),
            _ => Err(wrong_operand()),
        }
    }

    pub fn destination(&mut self, ty: Int) -> Result<Register, Trap> {
        let term = self.term()?;
        self.scopes.destination(term, ty)
    }

    /// A destination, and the predicate that may follow it behind a `|`.
    pub fn paired_destination(&mut self, ty: Int) -> Result<[Register; 2], Trap> {
        let Some(&Operand::Pair(first, second)) = self.operands.first() else {
            return Ok([self.destination(ty)?, Register::SINK]);
        };
        self.operand()?;
        let first = self.scopes.destination(first, ty)?;
        Ok([first, self.scopes.destination(second, Int::BOOL)?])
    }

    pub fn source(&mut self, ty: Int) -> Result<Source, Trap> {
        let term = self.term()?;
        self.scopes.source(term, ty)
    }

    /// Takes a source for each type, and fills up with zeros.
    pub fn sources<const N: usize>(&mut self, types: &[Int]) -> Result<[Source; N], Trap> {
        let mut sources = [Source::Constant(0); N];
        for (source, &ty) in sources.iter_mut().zip(types) {
            *source = self.source(ty)?;
        }
        Ok(sources)
    }

    /// Takes all the operands of an instruction that computes one value.
    pub fn compute(
        &mut self,
        operation: Operation,
        ty: Int,
        result: Int,
        sources: &[Int],
    ) -> Result<Action, Trap> {
        Ok(Action::Compute {
            operation,
            ty,
            to: self.destination(result)?,
            from: self.sources(sources)?,
        })
    }

    /// The number of lanes in the operand at `index`, counted from the next.
    pub fn lanes_of(&mut self, index: usize) -> usize {
        match self.operands.get(index) {
            Some(Operand::Vector(terms)) => terms.len(),
            Some(Operand::Term(term)) => {
                let register = self.scopes.vector_register(*term);
                register.map_or(1, |(lanes, _)| lanes.len())
            }
            _ => 1,
        }
    }

    pub fn destinations(&mut self, lanes: usize, ty: Int) -> Result<Box<[Register]>, Trap> {
        self.vector(lanes, ty, Scopes::destination, |register| register)
    }

    pub fn lane_sources(&mut self, lanes: usize, ty: Int) -> Result<Box<[Source]>, Trap> {
        self.vector(lanes, ty, Scopes::source, |lane| Source::Register(lane, ty))
    }

    fn vector<T>(
        &mut self,
        lanes: usize,
        ty: Int,
        from_term: fn(&mut Scopes<'g, 't>, Term<'t>, Int) -> Result<T, Trap>,
        from_register: impl Fn(Register) -> T,
    ) -> Result<Box<[T]>, Trap> {
        let items: Box<[T]> = match self.operand()? {
            Operand::Vector(terms) => {
                let items = terms.iter().map(|&term| from_term(self.scopes, term, ty));
                items.collect::<Result<_, _>>()?
            }
            &Operand::Term(term) => match self.scopes.vector_register(term) {
                Some((registers, bits)) => {
                    check_width(bits, ty)?;
                    registers.into_iter().map(from_register).collect()
                }
                None => Box::new([from_term(self.scopes, term, ty)?]),
            },
            _ => return Err(wrong_operand()),
        };
        if items.len() == lanes {
            Ok(items)
        } else {
            Err(wrong_operand())
        }
    }

    pub fn address(&mut self, space: Option<Space>) -> Result<Address, Trap> {
        let &Operand::Address(term) = self.operand()? else {
            return Err(Trap::unsupported("unsupported address without brackets"));
        };
        let symbol = term.name.map(|name| self.scopes.symbol(name)).transpose()?;
        // A variable named in a generic access stands for its generic address.
        let (home, ty) = match symbol {
            Some(Symbol::Static { space, .. }) => (Some(space), Int::U64),
            Some(Symbol::Frame(index)) => {
                let variable = self.scopes.function.variables[index];
                (Some(variable.object.space), Int::U64)
            }
            Some(Symbol::Register { bits, .. }) => (None, Int::new(bits, false)),
            _ => (None, Int::U64),
        };
        Ok(Address {
            space: space.or(home),
            base: self.scopes.source(Term { number: 0, ..term }, ty)?,
            offset: term.number,
        })
    }
}
