//! The lines of a shader's functions, and the temporaries that expressions need.

use std::collections::{BTreeSet, HashMap, HashSet};

use warpsmith_reference::{Case, Data, Name};

use super::value::{Value, type_name};

pub(super) struct Writer<'a> {
    pub case: &'a Case,
    pub needs: Needs,
    /// The latest declaration of each name, which is the one in scope: a name hides no other.
    pub variables: HashMap<Name, Value>,
    /// The variables that the open function assigns.
    pub assigned: HashSet<Name>,
    lines: Vec<String>,
    temporaries: usize,
}

/// What the functions need to have declared before them.
#[derive(Default)]
pub(super) struct Needs {
    pub attributes: bool,
    /// The ends of the names of the subgroup extensions.
    pub subgroups: BTreeSet<&'static str>,
    /// For each of these types, the structure of two members that [`pair_name`] names.
    pub pairs: BTreeSet<Data>,
}

pub(super) fn pair_name(member: Data) -> String {
    format!("Pair_{member}")
}

impl<'a> Writer<'a> {
    pub fn new(case: &'a Case) -> Self {
        Self {
            case,
            needs: Needs::default(),
            variables: HashMap::new(),
            assigned: HashSet::new(),
            lines: Vec::new(),
            temporaries: 0,
        }
    }

    pub fn line(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    pub fn lines(&mut self, lines: Vec<String>) {
        self.lines.extend(lines);
    }

    /// Holds back the lines that `write` adds, for an expression that is not always evaluated.
    pub fn aside<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<String>, T) {
        let start = self.lines.len();
        let result = write(self);
        (self.lines.split_off(start), result)
    }

    /// Declares a variable of the emitter's, which may be assigned.
    pub fn temporary(&mut self, ty: Data, initial: Option<&Value>) -> Value {
        let name = self.fresh_name();
        let initialiser = initial.map_or(String::new(), |value| format!(" = {}", value.code));
        self.line(format!("{} {name}{initialiser};", type_name(ty)));
        Value::named(name, ty, false)
    }

    /// Evaluates `value` here and once, for whatever uses it several times.
    pub fn bind(&mut self, value: Value) -> Value {
        if value.is_simple {
            return value;
        }
        let name = self.fresh_name();
        self.declare(name, &value, true)
    }

    /// `is_final` promises that nothing assigns the variable.
    pub fn declare(&mut self, name: String, value: &Value, is_final: bool) -> Value {
        let is_constant = is_final && value.is_constant;
        let qualifier = if is_constant { "const " } else { "" };
        let ty = type_name(value.ty);
        self.line(format!("{qualifier}{ty} {name} = {};", value.code));
        Value::named(name, value.ty, is_constant)
    }

    pub fn assign(&mut self, target: &Value, value: &Value) {
        self.line(format!("{target} = {};", value.code));
    }

    fn fresh_name(&mut self) -> String {
        self.temporaries += 1;
        format!("t_{}", self.temporaries)
    }

    /// Indents each line by the braces before it.
    pub fn text(&self) -> String {
        let (mut text, mut depth) = (String::new(), 0);
        for line in &self.lines {
            depth -= usize::from(line.starts_with('}'));
            text.extend([&"    ".repeat(depth), line, "\n"]);
            depth += usize::from(line.ends_with('{'));
        }
        text
    }
}
