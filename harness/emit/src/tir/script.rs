//! The function being written: its lines, its names and its launch.

use std::collections::HashMap;
use std::fmt::Display;

use warpsmith_reference::{Checked, Data, Name, Region, Storage};

use super::memory::Buffer;
use super::term::{Term, dtype};
use super::{Dialect, FUNCTION, Style, Target};

pub(super) const BLOCK: &str = "bx";
pub(super) const THREAD: &str = "tx";

/// Where a variable's value is.
#[derive(Clone)]
pub(super) enum Home {
    /// A name that an assignment binds anew.
    Bound(Term),
    /// A local buffer of one element.
    Cell(Buffer),
    /// A local buffer with an element for each lane.
    Array(Buffer),
}

pub(super) struct Script<'a> {
    pub case: &'a Checked,
    pub style: Style,
    pub homes: HashMap<Name, Home>,
    pub regions: HashMap<Name, Buffer>,
    lines: Vec<String>,
    names: usize,
}

/// Lines, indented relative to the statement that they will stand under.
pub(super) type Suite = Vec<String>;

impl<'a> Script<'a> {
    pub fn new(case: &'a Checked, style: Style) -> Self {
        Self {
            case,
            style,
            homes: HashMap::new(),
            regions: HashMap::new(),
            lines: Vec::new(),
            names: 0,
        }
    }

    pub fn function(mut self) -> String {
        let case = self.case;
        let mut parameters = Vec::new();
        for (region, letter) in case.buffers().zip('A'..) {
            let (element, length) = self.shape(region);
            let ty = dtype(element);
            parameters.push(format!("{letter}: T.Buffer(({length},), \"{ty}\")"));
            let name = letter.to_string();
            self.regions.insert(region.name, Buffer { name, element });
        }
        self.line(match self.style.dialect {
            Dialect::Tirx => "@T.prim_func(s_tir=True)",
            Dialect::Tir | Dialect::EarlyTirx => "@T.prim_func",
        });
        let heading = format!("def {FUNCTION}({})", parameters.join(", "));
        self.compound(heading, |script| {
            script.launch(BLOCK, "blockIdx.x", case.blocks, |script| {
                script.declare(Storage::Shared);
                script.launch(THREAD, "threadIdx.x", case.threads, |script| {
                    script.declare(Storage::Local);
                    let ((), body) = script.suite(|script| script.block(&case.kernel.body));
                    script.lines.extend(or_nothing(body));
                });
            });
        });
        self.lines.join("\n") + "\n"
    }

    fn launch(&mut self, name: &str, axis: &str, extent: u32, body: impl FnOnce(&mut Self)) {
        if self.style.target == Target::Llvm {
            self.compound(format!("for {name} in range({extent})"), body);
        } else if self.style.thread_loops {
            let range = format!("T.thread_binding({extent}, thread=\"{axis}\")");
            self.compound(format!("for {name} in {range}"), body);
        } else {
            self.line(format!("{name} = T.launch_thread(\"{axis}\", {extent})"));
            body(self);
        }
    }

    fn declare(&mut self, storage: Storage) {
        let regions = self.case.all_regions();
        let regions: Vec<&Region> = regions.filter(|one| one.storage == storage).collect();
        for region in regions {
            let (element, length) = self.shape(region);
            let buffer = self.allocate(storage, element, length);
            self.regions.insert(region.name, buffer);
        }
    }

    pub fn allocate(&mut self, storage: Storage, element: Data, length: usize) -> Buffer {
        let name = self.name(if storage == Storage::Shared { "s" } else { "m" });
        // In `tir`, `alloc_buffer` belongs to a schedulable block, and `decl_buffer` allocates.
        let function = match self.style.dialect {
            Dialect::Tir => "decl_buffer",
            Dialect::EarlyTirx | Dialect::Tirx => "alloc_buffer",
        };
        let ty = dtype(element);
        self.line(format!(
            "{name} = T.{function}(({length},), \"{ty}\", scope=\"{storage}\")"
        ));
        Buffer { name, element }
    }

    pub fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names - 1)
    }

    /// Computes the value here and now, unless it is a name or a constant already.
    pub fn named(&mut self, value: Term) -> Term {
        match value {
            Term::Atom(_) => value,
            _ => self.bind(&value),
        }
    }

    pub fn bind(&mut self, value: &Term) -> Term {
        let name = self.name("v");
        self.line(match self.style.dialect {
            Dialect::Tirx => format!("{name}: T.let = {value}"),
            Dialect::Tir | Dialect::EarlyTirx => format!("{name} = {value}"),
        });
        Term::Atom(name)
    }

    /// Whether a value of this type is written as one term.
    pub fn is_whole(&self, ty: Data) -> bool {
        !ty.is_vector() || !self.style.lane_loops && self.style.target.has(ty)
    }

    pub fn line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// Keeps the lines that `write` adds apart.
    pub fn suite<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (T, Suite) {
        let start = self.lines.len();
        let result = write(self);
        (result, self.lines.split_off(start))
    }

    pub fn under(&mut self, heading: impl Display, suite: Suite) {
        self.line(format!("{heading}:"));
        let indented = or_nothing(suite).into_iter();
        self.lines
            .extend(indented.map(|line| format!("    {line}")));
    }

    pub fn extend(&mut self, suite: Suite) {
        self.lines.extend(suite);
    }

    pub fn compound(&mut self, heading: impl Display, body: impl FnOnce(&mut Self)) {
        let ((), suite) = self.suite(body);
        self.under(heading, suite);
    }
}

/// A binding or an allocation needs a statement after it.
fn or_nothing(mut suite: Suite) -> Suite {
    let is_declaration = |line: &String| {
        let (target, _) = line.split_once(" = ").unwrap_or(("[", ""));
        !line.starts_with(' ') && !target.contains('[')
    };
    if suite.last().is_none_or(is_declaration) {
        suite.push("T.evaluate(0)".to_owned());
    }
    suite
}
