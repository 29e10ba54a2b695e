//! The C names of a case's variables, regions and helpers.

use warpsmith_reference::{Case, Name, Storage};

use super::{Dialect, prelude};

/// C++'s keywords, the functions that emitted code calls, and the lower-case macros without
/// arguments that a host program's headers may define.
const TAKEN: &str = "\
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr \
    constinit continue decltype default delete do double dynamic_cast else enum explicit export \
    extern false float for friend goto if inline int long mutable namespace new noexcept not \
    not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires \
    restrict return short signed sizeof static static_assert static_cast struct switch template \
    this thread_local throw true try typedef typeid typename typeof union unsigned using virtual \
    void volatile wchar_t while xor xor_eq \
    abs max memcpy min \
    errno linux math_errhandling stderr stdin stdout unix";

#[derive(Clone)]
pub(super) struct Names {
    pub entry: String,
    /// The regions that are variables of the module.
    module: Vec<Name>,
}

impl Names {
    pub fn new(case: &Case, position: usize) -> Self {
        let regions = case.regions.iter();
        let module = regions.filter(|region| region.storage != Storage::Buffer);
        Self {
            entry: crate::entry(position),
            module: module.map(|region| region.name).collect(),
        }
    }

    /// A name at the level of the module.
    pub fn symbol(&self, name: Name) -> String {
        format!("{}_{name}", self.entry)
    }

    /// A variable or region. No name of a case starts with `_`, which makes that a safe prefix.
    pub fn of(&self, name: Name) -> String {
        if self.module.contains(&name) {
            self.symbol(name)
        } else if could_clash(name.as_str()) {
            format!("_{name}")
        } else {
            name.to_string()
        }
    }
}

fn could_clash(name: &str) -> bool {
    // Temporaries are `tmp0`, `tmp1` and so on, and symbols start with `k0`, `k1` and so on.
    let is_digit = |c: char| c.is_ascii_digit();
    let is_numbered = |stem| {
        name.strip_prefix(stem)
            .is_some_and(|rest: &str| rest.starts_with(is_digit))
    };
    ["tmp", "k"].into_iter().any(is_numbered)
        || name.starts_with("make_")
        || TAKEN.split(' ').any(|taken| taken == name)
        || prelude::definition(name, Dialect::Clang).is_some()
}
