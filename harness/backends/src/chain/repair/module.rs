//! Keeps the PTX in which a kernel failed, and cuts that kernel out of it.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

/// A kernel within the PTX that the blamed stage made of its batch.
#[derive(Clone, PartialEq, Eq)]
pub struct Compiled {
    pub(super) module: Arc<str>,
    pub(super) position: usize,
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "kernel {} of a PTX module", self.position)
    }
}

impl Compiled {
    /// The module without the functions and variables that the kernel cannot reach.
    pub(super) fn alone(&self) -> String {
        let items = items(&self.module);
        let mut kept = vec![false; items.len()];
        let entry = warpsmith_emit::entry(self.position);
        let mut mentioned = HashSet::from([entry.as_str()]);
        let symbols: Vec<_> = items.iter().map(|item| symbol(item[0])).collect();
        while let Some(at) = (0..items.len())
            .find(|&at| !kept[at] && symbols[at].is_none_or(|name| mentioned.contains(name)))
        {
            kept[at] = true;
            mentioned.extend(items[at].iter().flat_map(|line| words(line)));
        }
        let kept = items.iter().zip(kept).filter(|(_, kept)| *kept);
        let lines: Vec<_> = kept.flat_map(|(item, _)| item).copied().collect();
        lines.join("\n")
    }
}

/// The lines of each directive, declaration and function, without comments and debug information.
fn items(ptx: &str) -> Vec<Vec<&str>> {
    let code = ptx.split("\t.section").next().unwrap_or(ptx).lines();
    let code = code.map(|line| {
        line.split_once('/')
            .filter(|(_, rest)| rest.starts_with('/'))
            .map_or(line, |(code, _)| code)
            .trim()
    });
    let mut items: Vec<Vec<&str>> = Vec::new();
    let (mut depth, mut is_open) = (0, false);
    for line in code.filter(|line| !line.is_empty() && !line.starts_with(".loc\t")) {
        match items.last_mut().filter(|_| is_open) {
            Some(item) => item.push(line),
            None => items.push(vec![line]),
        }
        depth += isize::from(line.starts_with('{')) - isize::from(line.starts_with('}'));
        let ends = depth == 0 && line.ends_with([';', '}']);
        is_open = !ends && (is_open || symbol(line).is_some());
    }
    items
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let pieces = line.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '$'));
    pieces.filter(|word| !word.is_empty())
}

/// What the first line of a function or a variable declares.
fn symbol(line: &str) -> Option<&str> {
    let has = |directives: &[&str]| line.split_whitespace().any(|one| directives.contains(&one));
    if has(&[".entry", ".func"]) {
        // A function's result stands in parentheses before its name.
        let rest = line.split_once(".func").map(|(_, rest)| rest.trim_start());
        let after_result = rest.and_then(|rest| Some(rest.strip_prefix('(')?.split_once(')')?.1));
        words(after_result.unwrap_or(line).split('(').next()?).last()
    } else if has(&[".global", ".const", ".shared"]) {
        words(line.split(['[', '=', ';']).next()?).last()
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kernel_keeps_only_what_it_reaches() {
        let function =
            |head: &str, body: &str| format!("{head}(\n.param .u64 a\n)\n{{\n{body}\n}}\n");
        let ours = [
            ".version 9.0\n".to_owned(),
            ".global .align 4 .b8 k1_g[2] = {1, 2};\n".to_owned(),
            function(".func (.param .b32 r) f1", "mov.u64 %rd1, k1_g;"),
            function(".visible .entry k1", "{\ncall.uni (r),\nf1,\n(a);\n}\nret;"),
        ];
        let others = [
            ".shared .u32 k10_s;\n".to_owned(),
            ".func f10\n(\n.param .u64 a\n)\n;\n".to_owned(),
            function(".visible .entry k10", "mov.u64 %rd1, k10_s; // not k1"),
            function(".func f10", "ret;"),
        ];
        let mixed = ours.iter().zip(&others).flat_map(<[_; 2]>::from);
        let compiled = Compiled {
            module: mixed.cloned().collect::<String>().into(),
            position: 1,
        };
        assert_eq!(compiled.alone(), ours.concat().trim_end());
    }
}
