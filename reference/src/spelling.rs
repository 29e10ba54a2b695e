//! Equivalent ways to write one construct.

use enumset::{EnumSet, EnumSetType};
use strum::{Display, EnumString};

/// A request to the emitters that never changes the meaning. An emitter ignores a spelling that
/// its language lacks, or that does not fit the node that carries it.
#[derive(Debug, Hash, EnumSetType, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Spelling {
    /// 8- or 16-bit lanes share a word: in an operation, a variable or an access.
    Packed,
    /// An operation is written out from simpler ones in place of the language's own.
    Expanded,
    /// An operation merges with its operands into one instruction, such as a multiply-add.
    Fused,
    /// A variable or loop counter lives in memory, where the default is SSA values and phis.
    Memory,
    /// A load or store is volatile.
    Volatile,
    /// An `if` or `when` is predicated or flattened, without a branch.
    Predicated,
    /// A `switch` is a jump table.
    Table,
    /// A loop tests at its bottom, behind one test at its entry.
    Rotated,
    Unroll,
    /// A loop is to be unrolled four times.
    Unroll4,
    NoUnroll,
    Vectorize,
    Inline,
    NoInline,
    /// A loop has a second entry, through which the odd threads come.
    Irreducible,
}

pub type Spellings = EnumSet<Spelling>;
