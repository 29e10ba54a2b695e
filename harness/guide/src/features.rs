//! Stands in for the edges of a compiler that has no counters. A *feature* is an instruction with
//! its types, two opcodes in a row, or the wording of a remark. Each hashes to a counter.

use std::hash::{Hash, Hasher};

use fnv::FnvHasher;
use warpsmith_backends::Artifact;

use crate::opcodes;

/// Many times the features that a long run finds, so that few share a counter.
pub(crate) const COUNTERS: usize = 1 << 18;

fn place(feature: impl Hash, places: usize) -> usize {
    let mut hasher = FnvHasher::default();
    feature.hash(&mut hasher);
    let hash = hasher.finish();
    (hash ^ hash >> 32) as usize % places
}

fn count(counters: &mut [u8], feature: impl Hash) {
    let counter = &mut counters[place(feature, counters.len())];
    *counter = counter.saturating_add(1);
}

/// A place for each two instructions in a row, with their types. Unlike features, which fill a
/// corpus, these may be so many that a night does not exhaust them.
pub(crate) fn sequences(output: &Artifact, places: usize) -> Vec<usize> {
    let code = opcodes::of(output);
    code.windows(2).map(|two| place(two, places)).collect()
}

pub(crate) fn of_output(output: &Artifact, counters: &mut [u8]) {
    let (language, code) = (output.language.extension(), opcodes::of(output));
    for one in &code {
        count(counters, (language, "one", &one.opcode, &one.form));
    }
    for two in code.windows(2) {
        count(counters, (language, "two", &two[0].opcode, &two[1].opcode));
    }
}

pub(crate) fn of_remarks(remarks: &str, counters: &mut [u8]) {
    for line in remarks.lines() {
        // Names and numbers come from the kernel.
        let is_wording = |word: &&str| !word.contains(|c: char| c.is_ascii_digit() || c == '\'');
        let words: Vec<_> = line.split_whitespace().filter(is_wording).collect();
        count(counters, words);
    }
}

#[cfg(test)]
mod tests {
    use warpsmith_backends::Language;

    use super::*;

    fn counted(fill: impl FnOnce(&mut [u8])) -> Vec<usize> {
        let mut counters = vec![0; COUNTERS];
        fill(&mut counters);
        (0..COUNTERS).filter(|&at| counters[at] > 0).collect()
    }

    #[test]
    fn order_and_types_count_but_registers_do_not() {
        let ptx = |text| counted(|to| of_output(&Artifact::new(Language::Ptx, text), to));
        let first = ptx("add.s32 %r1;\nmin.u16 %h1;");
        assert_eq!(first.len(), 3);
        assert_eq!(first, ptx("add.s32 %r7;\nmin.u16 %h2;"));
        assert_ne!(first, ptx("min.u16 %h1;\nadd.s32 %r1;"));
        assert_ne!(first, ptx("add.s64 %r1;\nmin.u16 %h1;"));
    }

    #[test]
    fn a_remark_is_its_wording() {
        let remark = |text| counted(|to| of_remarks(text, to));
        let first = remark("'f' inlined into 'k' with (cost=5)");
        assert_eq!(first, remark("'g' inlined into 'k' with (cost=-30)"));
        assert_ne!(first, remark("'f' not inlined into 'k' with (cost=5)"));
    }
}
