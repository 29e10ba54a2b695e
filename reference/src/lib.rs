//! The kernel language of warpsmith, and its meaning.
//!
//! A [`Case`] is a kernel with everything else that decides its outcome. [`parse`] reads one from
//! text and `Display` writes it back. [`check`] turns it into a [`Checked`] case, which
//! [`interpret`] runs to its one right answer, or to its first undefined act.

mod case;
mod check;
mod expr;
mod feature;
mod interpret;
pub mod limits;
mod name;
mod operation;
mod profile;
mod solved;
mod spelling;
mod stmt;
mod text;
mod types;
mod warp;

pub use case::{Case, Function, Parameter, Region, Storage};
pub use check::{CheckError, Checked, check};
pub use expr::{Access, Builtin, Constant, Expr, Layout, Node};
pub use feature::{Feature, Features};
pub use interpret::{Act, Observer, Output, Site, Undefined, interpret, observe, survey};
pub use name::Name;
pub use operation::{Op, Signature};
pub use profile::{Profile, Rule};
pub use solved::{Invalid, Solved};
pub use spelling::{Spelling, Spellings};
pub use stmt::{Action, Arm, Block, Counted, Stmt};
pub use text::{ParseError, Parsed, Position, parse};
pub use types::{Data, Pointer, Scalar, Space, Type};
pub use warp::Collective;
