//! Shuffles, votes and reductions, at which a thread waits for the others that it names.
//!
//! As in PTX, threads meet when they ask for the same operation with the same mask, at whichever
//! instructions, and nobody waits for a thread that has ended. A meeting orders no memory access.

use crate::bits::{Bits, Int};
use crate::{Trap, TrapKind};

pub const WARP_SIZE: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exchange {
    Shuffle(Mode),
    Any,
    All,
    Ballot,
    Add,
    And,
    Or,
    Xor,
    Min { signed: bool },
    Max { signed: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Up,
    Down,
    Butterfly,
    Index,
}

impl Exchange {
    /// By the word that PTX and LLVM have for it.
    pub fn named(word: &str, signed: bool) -> Option<Self> {
        Some(match word {
            "up" => Self::Shuffle(Mode::Up),
            "down" => Self::Shuffle(Mode::Down),
            "bfly" => Self::Shuffle(Mode::Butterfly),
            "idx" => Self::Shuffle(Mode::Index),
            "any" => Self::Any,
            "all" => Self::All,
            "ballot" => Self::Ballot,
            "add" => Self::Add,
            "and" => Self::And,
            "or" => Self::Or,
            "xor" => Self::Xor,
            "min" => Self::Min { signed },
            "max" => Self::Max { signed },
            _ => return None,
        })
    }

    /// The bits of each thread's value.
    pub fn operand(self) -> Int {
        match self {
            Self::Any | Self::All | Self::Ballot => Int::BOOL,
            Self::Min { signed } | Self::Max { signed } => Int::new(32, signed),
            _ => Int::U32,
        }
    }
}

/// What a thread brings to a meeting.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    exchange: Exchange,
    members: u32,
    value: Bits,
    /// The lane that a shuffle reads, and whether it was within range, unless that is undefined.
    source: Option<(u32, bool)>,
}

impl Request {
    /// `selector` is the operands `b` and `c` of PTX's `shfl`. Only a shuffle reads it.
    pub fn new(
        exchange: Exchange,
        thread: u32,
        members: Bits,
        value: Bits,
        selector: [Bits; 2],
    ) -> Result<Self, Trap> {
        let lane = thread % WARP_SIZE;
        let undefined = |cause| Trap::new(TrapKind::Undefined, cause);
        let members = members.extend(Int::U32).defined();
        let members = members.ok_or_else(|| undefined("undefined bits decide a warp's mask"))?;
        if members >> lane & 1 == 0 {
            return Err(undefined("a thread is not in its own warp mask"));
        }
        Ok(Self {
            exchange,
            members: members as u32,
            value: value.extend(exchange.operand()),
            source: match exchange {
                Exchange::Shuffle(mode) => source(mode, lane, selector),
                _ => None,
            },
        })
    }

    /// The predicate that `shfl` gives besides the value.
    pub fn is_in_range(&self) -> Bits {
        (self.source).map_or(Bits::UNDEFINED, |(_, within)| Bits::truth(within))
    }

    /// `warp` has an item for each lane. `None` while some member has yet to come.
    fn answer(&self, warp: &[Standing]) -> Option<Bits> {
        let mut values = Vec::with_capacity(warp.len());
        for (lane, standing) in (0..).zip(warp) {
            match standing {
                _ if self.members >> lane & 1 == 0 => {}
                Standing::Ended => {}
                Standing::Asks(other)
                    if (other.exchange, other.members) == (self.exchange, self.members) =>
                {
                    values.push((lane, other.value));
                }
                _ => return None,
            }
        }
        let fold = |combine: &dyn Fn(Bits, Bits) -> Bits| {
            values.iter().map(|&(_, value)| value).reduce(combine)
        };
        match self.exchange {
            Exchange::Shuffle(_) => {
                let wanted = self.source.map(|(lane, _)| lane);
                let found = values.iter().find(|(lane, _)| Some(*lane) == wanted);
                Some(found.map_or(Bits::UNDEFINED, |&(_, value)| value))
            }
            Exchange::Ballot => {
                let bits = values.iter().map(|&(lane, value)| value << lane);
                bits.reduce(|a, b| a | b)
            }
            Exchange::Any | Exchange::Or => fold(&|a, b| a | b),
            Exchange::All | Exchange::And => fold(&|a, b| a & b),
            Exchange::Add => fold(&|a, b| a + b),
            Exchange::Xor => fold(&|a, b| a ^ b),
            Exchange::Min { signed } => fold(&|a, b| a.min(b, signed)),
            Exchange::Max { signed } => fold(&|a, b| a.max(b, signed)),
        }
    }
}

fn source(mode: Mode, lane: u32, [b, c]: [Bits; 2]) -> Option<(u32, bool)> {
    let field = |bits: Bits| (bits & 31.into()).defined().map(|value| value as i32);
    let (own, b, clamp, segment) = (lane as i32, field(b)?, field(c)?, field(c >> 8)?);
    let limit = own & segment | clamp & !segment;
    let other = match mode {
        Mode::Up => own - b,
        Mode::Down => own + b,
        Mode::Butterfly => own ^ b,
        Mode::Index => own & segment | b & !segment,
    };
    let within = match mode {
        Mode::Up => other >= limit,
        _ => other <= limit,
    };
    Some((if within { other as u32 } else { lane }, within))
}

#[derive(Clone, Copy)]
enum Standing {
    Ended,
    AtBarrier,
    Asks(Request),
}

/// Takes every live thread of a block, by its number and with its request if it has one. Gives the
/// result of each whose meeting is complete, or `None` if no thread has a request.
pub fn meet(
    waiting: impl Iterator<Item = (u32, Option<Request>)> + Clone,
) -> Option<Result<Vec<Option<Bits>>, Trap>> {
    waiting.clone().find_map(|(_, request)| request)?;
    let last = waiting.clone().map(|(thread, _)| thread).max()?;
    let mut block = vec![Standing::Ended; (last + 1).next_multiple_of(WARP_SIZE) as usize];
    for (thread, request) in waiting.clone() {
        block[thread as usize] = request.map_or(Standing::AtBarrier, Standing::Asks);
    }
    let (warps, _) = block.as_chunks::<{ WARP_SIZE as usize }>();
    let answer = |(thread, request): (u32, Option<Request>)| {
        request?.answer(&warps[(thread / WARP_SIZE) as usize])
    };
    let answers: Vec<_> = waiting.map(answer).collect();
    Some(match answers.iter().any(Option::is_some) {
        true => Ok(answers),
        false => Err(Trap::new(
            TrapKind::Hang,
            "threads wait at a warp operation that others do not reach",
        )),
    })
}
