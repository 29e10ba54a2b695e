//! Bad text gets a position and a cause, and untidy text means what tidy text does.

use warpsmith_reference::{Name, parse};

use crate::parsed;

/// `^` marks where the error must point.
#[track_caller]
fn assert_refused(marked: &str, cause: &str) {
    let before = marked.split('^').next().unwrap();
    let line = before.split('\n').count();
    let column = before.split('\n').next_back().unwrap().chars().count() + 1;
    let error = parse(&marked.replace('^', "")).expect_err(marked);
    assert_eq!(
        error.position.to_string(),
        format!("{line}:{column}"),
        "{error}\n{marked}"
    );
    assert!(error.cause.contains(cause), "{error}\n{marked}");
}

#[test]
fn bad_declarations() {
    for (text, cause) in [
        ("^", "found the end of the file"),
        ("warpsmith ^2 kernel {}", "the file is in format 2"),
        (
            "kernel {}\n^kernel {}",
            "the end of the file after the kernel",
        ),
        ("kernel {^", "expected a statement or `}`"),
        ("\n^threads 0 kernel {}", "1 to 1024 threads, not 0"),
        ("threads ^-1 kernel {}", "-1 does not fit u32"),
        ("threads 4 ^threads 8 kernel {}", "`threads` is set twice"),
        ("blocks 1 ^blocks 1 kernel {}", "`blocks` is set twice"),
        ("option a = 1\n^option a = 2 kernel {}", "set twice"),
        ("option a = ^\"open\nkernel {}", "the quote is not closed"),
        ("threads 1\noption a = ^\"é\" kernel {}", "printable ASCII"),
        ("buffer b: ^f32[1] kernel {}", "`f32` is not a type"),
        ("buffer b: ^u8x5[1] kernel {}", "lanes, not 5"),
        ("buffer b: ^u8x3[1] kernel {}", "memory cannot hold"),
        ("buffer b: ^bool[1] kernel {}", "memory cannot hold"),
        ("buffer ^b: u8[0] kernel {}", "at least one element"),
        ("buffer ^b: u32[1] align 2 kernel {}", "at least 4"),
        ("buffer ^b: u8[1] align 3 kernel {}", "not 3"),
        ("buffer ^b: u8[1] = [1, 2] kernel {}", "2 initial values"),
        (
            "buffer b: u8[2] = [1, ^256] kernel {}",
            "256 does not fit u8",
        ),
        ("buffer ^add: u8[1] kernel {}", "reserved word"),
        (
            "buffer b: u8[1]\nglobal ^b: u8[1] kernel {}",
            "declared twice",
        ),
        ("shared ^s: u8[1] = [1] kernel {}", "no initial values"),
        ("local ^l: u8[1] kernel {}", "inside a function"),
        ("kernel { buffer ^b: u8[1] }", "outside the functions"),
        ("param ^p = true kernel {}", "found bool"),
        ("fn ^f() -> u8 { } kernel {}", "must be a `return`"),
        ("fn f() { ^f() } kernel {}", "a helper defined before this"),
        (
            "buffer b: u8[1] fn f() { ^b[0] = 1 } kernel {}",
            "`b` is not declared here",
        ),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn bad_statements() {
    for (statement, cause) in [
        ("let x = 1 ^+ 2", "unexpected character '+'"),
        ("let x = ^12ab", "is not a number"),
        ("let x = ^128i8", "does not fit i8"),
        ("let x = ^1.5", "floats"),
        ("let x = ^y", "`y` is not declared here"),
        ("let x = ^sqrt(1)", "is not an operation"),
        ("let x = add(1 ^2)", "expected `,` or `)`"),
        ("let x = ^add(1)", "expected 2 operands, found 1"),
        (
            "let x = neg(^add(1u8, 2i8))",
            "operands differ in type: u8 and i8",
        ),
        ("let x = ^add(true, true)", "does not take bool"),
        ("let x = ^permute(1u8, 2, 3)", "does not take u8"),
        ("let x = add@^fast(1, 2)", "expected a spelling"),
        ("let x = ^bitcast<u8>(1)", "differ in size"),
        ("let x = ^u8x4(1, 2)", "has 4 lanes, not 2"),
        ("let x = ^extract(u8x4(1), 4)", "has no lane 4"),
        ("let x = ^shuffle<0, 4>(u8x2(1), u8x2(2))", "no lane 4"),
        ("let x = ^vector()", "expected an operand"),
        ("let x = ^select(1, 2, 3)", "expected bool, found i32"),
        ("let x = ^cast<u64>(b)", "found ptr<global, u32>"),
        (
            "let x = ^convert<shared>(b)",
            "exactly one side must be generic",
        ),
        ("let x = ^in_space<global>(b)", "takes a generic pointer"),
        ("let x = gid^[0]", "only a pointer can be indexed"),
        ("let x = b^[0].1", "has no lane 1"),
        ("let x = b^[0] as u32x2 stride 0", "at least 1"),
        ("let x = neg(^f(1))", "a call is a statement"),
        ("let x = 1 ^let x = 2", "already declared"),
        (
            "if true { let x = 1 } ^let y = x",
            "`x` is not declared here",
        ),
        ("b[0] = ^1u8", "expected u32, found u8"),
        ("^gid = 1", "can be assigned"),
        ("^warp_add<4>(gid) b[0] = 1", "write `let NAME = warp_add"),
        ("^c[0] = 1", "cannot store to constant memory"),
        ("^f(1, 2)", "takes 1 arguments, not 2"),
        ("^if gid { }", "expected bool, found u32"),
        ("^break", "need a loop"),
        ("^switch gid { case 1 { } case 1 { } }", "stands twice"),
        ("for i = 0 while lt 3 { ^i = 1 }", "cannot be assigned"),
        ("^for i = 0 while eq 3 { }", "not `eq`"),
        ("^atomic sub(b, 0, 1)", "not `sub`"),
        ("^atomic add(c, 0, 1)", "cannot update constant memory"),
        ("barrier ^local l: u8[1]", "before the first statement"),
    ] {
        let declarations = "buffer b: u32[4]\nconstant c: u32[4]\nfn f(a: u8) -> u8 { return a }";
        assert_refused(
            &format!("{declarations}\nkernel {{\n    {statement}\n}}"),
            cause,
        );
    }
}

const TIDY: &str = r#"warpsmith 1
blocks 1
threads 2
option level = "3"
buffer out: u16x2[2] align 16 = [1, 0xabcd]

kernel {
    let@memory x = cast<u16>(thread)
    if lt(x, 1u16) {
        out[gid].1@volatile = add@expanded(x, 0xff00u16)
    }
}
"#;

#[test]
fn tidy_text_prints_as_it_was_written() {
    assert_eq!(parsed(TIDY).case.to_string(), TIDY);
}

#[test]
fn untidy_text_is_the_same_case() {
    for untidy in [
        TIDY.replace('\n', "\r\n"),
        TIDY.replace('\n', "\r"),
        TIDY.replace('\n', " "),
        TIDY.replace('\n', ";  \n\n"),
        TIDY.replace('\n', " // é \"{\n"),
        TIDY.replace(' ', "\t"),
        TIDY.replace(' ', "\u{a0}"),
        TIDY.replace("0xabcd]", "0xab_cd,]"),
        TIDY.to_uppercase(),
        format!("\u{feff}{TIDY}"),
    ] {
        assert_eq!(parsed(&untidy).case, parsed(TIDY).case, "{untidy:?}");
    }
}

#[test]
fn a_numbered_name_is_never_a_type() {
    for number in 0..=64 {
        let name = Name::numbered("i", number);
        let case = parsed(&format!("param {name} = 1 kernel {{}}")).case;
        assert_eq!(case.parameters[0].name, name);
    }
}

#[test]
fn positions_ignore_the_byte_order_mark_and_the_line_ending() {
    let error = parse("\u{feff}kernel {\r\n\r\n\tlet x = y\r\n}").unwrap_err();
    assert_eq!(error.to_string(), "3:10: `y` is not declared here");
}
