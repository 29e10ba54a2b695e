//! How the GLSL emitter's output reads. The tests of the executable hold it against glslang.

use warpsmith_emit::glsl::{PROFILE, emit};
use warpsmith_reference::{Case, Solved, parse};

fn shader(text: &str) -> String {
    let case = Case::clone(&parse(text).unwrap().case);
    emit(&Solved::new(case, &PROFILE).unwrap())
}

#[test]
fn constant_expressions_and_builtins() {
    insta::assert_snapshot!(shader(include_str!("glsl/values.ws")));
}

#[test]
fn control_flow_and_memory() {
    insta::assert_snapshot!(shader(include_str!("glsl/control.ws")));
}
