//! What the parser accepts, and how it refuses the rest.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Module, Schedule, TrapKind, kernel, words};

const DECORATED: &str = r#"
// A comment with a { and a ", and a letter beyond ASCII: é
.version 8.8
.target sm_120, debug
.address_size 64
.file 1 "a//b.cu", 1700000000, 42
.extern .func (.param .b32 r) elsewhere (.param .b64 p) .noreturn;
.extern .shared .align 16 .b8 dynamic[];
.global .f32 decimal = 1.5e-3;
.const .align 4 .b8 bytes[2][4] = {{1, 2}, {0x3U}};
.weak .func (.param .b32 r) twice(.param .b32 x) {
    .reg .b32 %r<3>;
    ld.param.b32 %r1, [x]; vadd2.u32.u32.u32 %r2.h10, %r1.h10, %r1.h32, %r1;
    st.param.b32 [r+0], %r2;
    ret;
}
.visible .entry other() {
    .reg .b128 wide; .reg .f32 f<2>;
    tex.1d.v4.f32.s32 {f0, f1, _, _}, [image, {f0}];
}
.visible .entry k(.param .u64 .ptr .align 1 out) .maxntid 64, 1, 1 .pragma "nounroll"; {
    .local .align 8 .b8 depot[8];
    .reg .pred %p<2>; .reg .b32 %r<2000000000>; .reg .b64 %rd<2>;
    .loc 1 9 3, function_name .debug_str+16, inlined_at 1 21 3
$L__BB0_1:
    .pragma "nounroll";
    ld.param.u64 %rd1, [out]; /* a comment
    of two lines */ ld.const.u8 %r1999999999, [bytes+4];
    table: .branchtargets $L__BB0_2;
    brx.idx 0, table;
$L__BB0_2:
    { .param .b32 a; .param .b32 b; st.param.b32 [a], %r1999999999;
      call.uni (b), twice, (a); ld.param.b32 %r0, [b]; }
    setp.eq.u32 %p0|%p1, %r0, 0b110; mov.b64 {%r1, _}, %rd1; bar.sync 0;
    @!%p1 st.global.u32 [%rd1], %r0;
    ret;
}
.section .debug_str { $L__info_string0: .b8 95, 0 .b32 .debug_abbrev }
"#;

#[test]
fn an_entry_runs_beside_directives_and_unsupported_neighbours() {
    let module = Module::parse(DECORATED).unwrap();
    let mut launch = kernel("", "").launch(1);
    let buffers = module.run(&launch, Schedule::Ascending).unwrap();
    assert_eq!(words(&buffers[0]), [Some(6)]);

    launch.arguments.clear();
    for (entry, kind) in [
        ("other", TrapKind::Unsupported),
        ("absent", TrapKind::Invalid),
    ] {
        launch.entry = entry.into();
        let trap = module.run(&launch, Schedule::Ascending).unwrap_err();
        assert_eq!(trap.kind, kind);
    }
}

#[test]
fn an_unsupported_instruction_traps_only_when_executed() {
    for (name, operands) in [
        ("add.f32", "%r0, %r0, %r0"),
        ("cvt.rn.f32.s32", "%r0, %r0"),
        ("add.novel.u32", "%r0, %r0"),
        ("match.all.sync.b32", "%r0|%p0, %r0, -1"),
        ("add.u32", "%r0, 2 * 3, 1"),
    ] {
        let body = format!("setp.eq.u32 %p1, tid, 1; @%p1 {name} {operands};");
        kernel("", &body).gives(&[0]);
        let cause = format!("unsupported instruction {name}");
        kernel("", &body)
            .grid(1, 2)
            .traps(TrapKind::Unsupported, &cause);
    }
}

#[test]
fn what_exceeds_the_emulator_is_unsupported() {
    let variable = "unsupported type, size or initialiser of a variable";
    for (body, cause) in [
        (
            "mov.u32 %r0, %clock;",
            "unsupported special register %clock",
        ),
        (
            ".global .b64 x[0xffffffffffffffff]; mov.u64 %d0, x;",
            variable,
        ),
        (".local .b8 x[4000000000]; mov.u64 %d0, x;", variable),
        (
            "bar.sync 0, 32;",
            "unsupported barrier for a part of the block",
        ),
        (&"{".repeat(100_000), "scopes are nested too deeply"),
    ] {
        kernel("", body)
            .grid(1, 64)
            .traps(TrapKind::Unsupported, cause);
    }
}

#[test]
fn broken_code_is_invalid() {
    for (body, cause) in [
        ("mov.u32 %r9, 1;", "undeclared name"),
        ("bra nowhere;", "undefined label"),
        (
            "add.u32 %r0, %h0, 1;",
            "a register does not fit the instruction's type",
        ),
        (
            "add.u32 %r0, 1;",
            "an operand is missing or of the wrong kind",
        ),
        ("add.u32 %r0, 1, 2, 3;", "too many operands"),
        ("mov.u32 %r0, 1 ret;", "syntax error: expected `;`"),
        ("{", "syntax error: expected a statement"),
    ] {
        kernel("", body).traps(TrapKind::Invalid, cause);
    }
}

/// Any trap will do. Only a panic fails.
fn exercise(bytes: &[u8]) {
    if let Ok(module) = Module::parse(&String::from_utf8_lossy(bytes)) {
        let _outcome = module.run(&kernel("", "").launch(1), Schedule::Ascending);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn arbitrary_bytes_cause_no_panic(bytes in prop::collection::vec(any::<u8>(), 0..64)) {
        exercise(&bytes);
    }

    #[test]
    fn a_mangled_module_causes_no_panic(
        edits in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..4),
    ) {
        let is_boundary = |c: char| !c.is_alphanumeric();
        let mut pieces: Vec<_> = DECORATED.split_inclusive(is_boundary).collect();
        let count = pieces.len();
        for [to, from] in edits {
            pieces[to.index(count)] = pieces[from.index(count)];
        }
        exercise(pieces.concat().as_bytes());
    }
}
