//! What each intrinsic does, by its name in LLVM 18 to 23.

use super::computation::{binary, cast_space};
use super::types::Type;
use super::value::Typed;
use crate::Trap;
use crate::llvm::integer::{Integer, Opcode};
use crate::llvm::nvvm::Nvvm;
use crate::llvm::operation::Operation;
use crate::llvm::pointer::Space;
use crate::llvm::program::{Access, Action, Barrier, Reach, Special, Update, Vote};
use crate::llvm::{ill_typed, undefined};
use crate::memory::Sharing;
use crate::warp::Exchange;

/// Fences are among these, since threads run one at a time.
pub fn does_nothing(name: &str) -> bool {
    const PREFIXES: [&str; 7] = [
        "llvm.dbg.",
        "llvm.donothing",
        "llvm.experimental.noalias.scope.decl",
        "llvm.fake.use",
        "llvm.nvvm.membar.",
        "llvm.prefetch",
        "llvm.sideeffect",
    ];
    PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// Removes the arguments that the action does not take as operands.
pub fn action(name: &str, arguments: &mut Vec<Typed>, result: &Type) -> Result<Action, Trap> {
    let parts: Vec<_> = name.split('.').collect();
    let mut call = Call { arguments, result };
    let action = match &parts[..] {
        _ if result.is_wide() || call.arguments.iter().any(|given| given.ty.is_wide()) => None,
        ["llvm", "nvvm", rest @ ..] => call.nvvm(rest)?,
        ["llvm", rest @ ..] => call.general(rest)?,
        _ => {
            return Err(Trap::unsupported(
                "unsupported call of an external function",
            ));
        }
    };
    action.ok_or_else(|| Trap::unsupported(format!("unsupported intrinsic {name:.80}")))
}

fn integer(parts: &[&str]) -> Option<Integer> {
    let opcode = match parts {
        ["smin" | "umin", ..] => Opcode::Min,
        ["smax" | "umax", ..] => Opcode::Max,
        ["sadd" | "uadd", "sat", ..] => Opcode::SaturatingAdd,
        ["ssub" | "usub", "sat", ..] => Opcode::SaturatingSub,
        ["sshl" | "ushl", "sat", ..] => Opcode::SaturatingShift,
        ["abs", ..] => Opcode::Abs,
        ["fshl", ..] => Opcode::FunnelLeft,
        ["fshr", ..] => Opcode::FunnelRight,
        ["ctpop", ..] => Opcode::CountOnes,
        ["ctlz", ..] => Opcode::LeadingZeros,
        ["cttz", ..] => Opcode::TrailingZeros,
        ["bswap", ..] => Opcode::SwapBytes,
        ["bitreverse", ..] => Opcode::ReverseBits,
        ["ptrmask", ..] => Opcode::And,
        _ => return None,
    };
    Some(opcode.plain(parts[0].starts_with('s')))
}

fn special(parts: &[&str]) -> Option<Special> {
    Some(match parts {
        ["tid", "x"] => Special::Thread,
        ["ntid", "x"] => Special::Threads,
        ["ctaid", "x"] => Special::Block,
        ["nctaid", "x"] => Special::Blocks,
        ["tid" | "ctaid", "y" | "z" | "w"] => Special::Constant(0),
        ["ntid" | "nctaid", "y" | "z"] => Special::Constant(1),
        ["laneid"] => Special::Lane,
        ["warpid"] => Special::Warp,
        ["warpsize"] => Special::Constant(32),
        _ => return None,
    })
}

struct Call<'a> {
    arguments: &'a mut Vec<Typed>,
    result: &'a Type,
}

impl Call<'_> {
    fn argument(&self, index: usize) -> Result<&Typed, Trap> {
        self.arguments.get(index).ok_or_else(ill_typed)
    }

    /// Takes over the pointer's `align`, which binds only if the call touches memory.
    fn reach(&mut self, index: usize, sharing: Sharing) -> Result<Reach, Trap> {
        Ok(Reach {
            space: self.argument(index)?.ty.space()?,
            alignment: self.arguments[index].promises.alignment.take().unwrap_or(1),
            sharing,
        })
    }

    /// For a pointer that is followed by its alignment, if the call has `count` arguments.
    fn aligned_reach(
        &mut self,
        index: usize,
        count: usize,
        sharing: Sharing,
    ) -> Result<Reach, Trap> {
        let mut reach = self.reach(index, sharing)?;
        if self.arguments.len() == count {
            reach.alignment = (self.arguments.remove(index + 1).number()? as u64).max(1);
        }
        Ok(reach)
    }

    fn general(&mut self, parts: &[&str]) -> Result<Option<Action>, Trap> {
        let operation = match parts {
            ["assume"] => return Ok(Some(Action::Assume)),
            ["trap" | "ubsantrap"] => {
                return Ok(Some(Action::Trap(undefined("a thread reaches a trap"))));
            }
            ["expect", ..] | ["ssa", "copy", ..] => Some(Operation::Extract(0..self.result.lanes)),
            [name @ ("scmp" | "ucmp"), ..] => {
                let opcode = Opcode::ThreeWay(self.result.width()?);
                Some(Operation::Integer(opcode.plain(*name == "scmp")))
            }
            [name, "with", "overflow", ..] => {
                let signed = name.starts_with('s');
                let integer = name.get(1..).and_then(binary);
                integer.map(|integer| Operation::WithOverflow(Integer { signed, ..integer }))
            }
            ["vector", "reduce", name, ..] => {
                binary(name).or(integer(&[name])).map(Operation::Reduce)
            }
            ["vector", "extract", ..] => {
                let start = self.argument(1)?.number()? as u32 as usize;
                Some(Operation::Extract(start..start + self.result.lanes))
            }
            ["vector", "insert", ..] => {
                let start = self.argument(2)?.number()? as u32 as usize;
                Some(Operation::Insert(start..start + self.argument(1)?.ty.lanes))
            }
            _ => integer(parts).map(Operation::Integer),
        };
        match operation {
            Some(operation) => Ok(Some(Action::Compute(operation))),
            None => Ok(self.access(parts)?.map(Action::Memory)),
        }
    }

    fn access(&mut self, parts: &[&str]) -> Result<Option<Access>, Trap> {
        let plain = Sharing::Plain;
        Ok(Some(match parts {
            [name @ ("memcpy" | "memmove"), ..] => Access::Copy {
                to: self.reach(0, plain)?,
                from: self.reach(1, plain)?,
                may_overlap: *name == "memmove",
            },
            ["memset", ..] => Access::Fill(self.reach(0, plain)?),
            ["masked", "load" | "gather", ..] => {
                Access::MaskedLoad(self.aligned_reach(0, 4, plain)?)
            }
            ["masked", "store" | "scatter", ..] => {
                Access::MaskedStore(self.aligned_reach(1, 4, plain)?)
            }
            ["lifetime", end @ ("start" | "end"), ..] => {
                // Before LLVM 22, a size comes first.
                self.arguments.retain(|given| given.ty.space().is_ok());
                Access::Lifetime {
                    space: self.argument(0)?.ty.space()?,
                    live: *end == "start",
                }
            }
            _ => return Ok(None),
        }))
    }

    fn nvvm(&mut self, parts: &[&str]) -> Result<Option<Action>, Trap> {
        let is_signed = |suffix: &str| !suffix.starts_with('u');
        let operation = match parts {
            ["read", "ptx", "sreg", name @ ..] => return Ok(special(name).map(Action::Special)),
            ["barrier0" | "barrier" | "bar", ..] => {
                return Ok(self.barrier(parts)?.map(Action::Barrier));
            }
            ["shfl", "sync", word, "i32"] | ["vote", word, "sync"] => {
                return Ok(Exchange::named(word, false).map(Action::Warp));
            }
            ["redux", "sync", word] => {
                self.arguments.reverse();
                let exchange = Exchange::named(word.trim_start_matches('u'), is_signed(word));
                return Ok(exchange.map(Action::Warp));
            }
            ["ldg" | "ldu", "global", ..] => {
                let reach = self.aligned_reach(0, 2, Sharing::Invariant)?;
                let access = Access::Load(reach, self.result.shape());
                return Ok(Some(Action::Memory(access)));
            }
            ["atomic", "load", name @ ("inc" | "dec"), ..] => {
                let update = match *name {
                    "inc" => Update::WrappingIncrement,
                    _ => Update::WrappingDecrement,
                };
                let mut reach = self.reach(0, Sharing::Atomic)?;
                reach.alignment = self.result.alignment;
                return Ok(Some(Action::Memory(Access::Update(reach, update))));
            }
            ["isspacep", "global"] => Operation::IsInSpace(Space::Global),
            ["isspacep", "shared"] => Operation::IsInSpace(Space::Shared),
            ["isspacep", "const"] => Operation::IsInSpace(Space::Const),
            ["isspacep", "local"] => Operation::IsInSpace(Space::Local),
            ["ptr", _, "to", ..] | ["internal", "addrspace", "wrap", ..] => {
                cast_space(&self.argument(0)?.ty, self.result)?
            }
            ["prmt"] => Operation::Nvvm(Nvvm::Permute),
            ["mulhi", suffix] => Operation::Nvvm(Nvvm::MulHigh {
                signed: is_signed(suffix),
            }),
            ["mul24", suffix] => Operation::Nvvm(Nvvm::Mul24 {
                signed: is_signed(suffix),
            }),
            ["sad", suffix] => Operation::Nvvm(Nvvm::AddDistance {
                signed: is_signed(suffix),
            }),
            [name @ ("fshl" | "fshr"), "clamp", ..] => Operation::Nvvm(Nvvm::ClampedFunnel {
                left: *name == "fshl",
            }),
            ["idp4a", a, b] => Operation::Nvvm(Nvvm::Dot4([is_signed(a), is_signed(b)])),
            _ => return Ok(None),
        };
        Ok(Some(Action::Compute(operation)))
    }

    fn barrier(&self, parts: &[&str]) -> Result<Option<Barrier>, Trap> {
        let vote = match parts {
            ["barrier0", vote] | ["barrier", "cta", "red", vote, ..] => match *vote {
                "popc" => Some(Vote::Count),
                "and" => Some(Vote::All),
                "or" => Some(Vote::Any),
                _ => return Ok(None),
            },
            ["barrier0" | "barrier"]
            | ["barrier", "n"]
            | ["bar" | "barrier", "sync", ..]
            | ["barrier", "cta", "sync", ..] => None,
            _ => return Ok(None),
        };
        let others = (self.arguments.len()).saturating_sub(vote.is_some().into());
        let vote = vote.map(|vote| self.result.width().map(|width| (vote, width)));
        Ok(Some(Barrier {
            numbered: others > 0,
            counted: others > 1,
            vote: vote.transpose()?,
        }))
    }
}
