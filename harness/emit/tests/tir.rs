//! How the TIR emitter's output reads. The tests of the executable hold it against TVM.

use warpsmith_emit::tir::{Dialect, Style, Target, emit};
use warpsmith_reference::{Case, Solved, parse};

const NEWEST: Style = Style {
    dialect: Dialect::Tirx,
    target: Target::Cuda,
    lane_loops: false,
    thread_loops: false,
    inline: false,
    steps: true,
};

fn script(text: &str, style: Style) -> String {
    let case = Case::clone(&parse(text).unwrap().case);
    emit(&Solved::new(case, &style.target.profile()).unwrap(), style)
}

#[test]
fn vectors_are_values_and_those_used_once_are_inlined() {
    let style = Style {
        inline: true,
        ..NEWEST
    };
    insta::assert_snapshot!(script(include_str!("tir/lanes.ws"), style));
}

#[test]
fn vectors_are_loops() {
    let style = Style {
        lane_loops: true,
        thread_loops: true,
        ..NEWEST
    };
    insta::assert_snapshot!(script(include_str!("tir/lanes.ws"), style));
}

#[test]
fn loops_have_steps() {
    insta::assert_snapshot!(script(include_str!("tir/control.ws"), NEWEST));
}

#[test]
fn the_oldest_dialect_has_no_steps() {
    let style = Style {
        dialect: Dialect::Tir,
        steps: false,
        ..NEWEST
    };
    insta::assert_snapshot!(script(include_str!("tir/control.ws"), style));
}
