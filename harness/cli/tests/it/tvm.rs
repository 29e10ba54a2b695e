//! The TVM backends, on real releases and their real bugs.

use std::process::Command;

use crate::cli::{Desk, PINNED, Ran};
use crate::fixtures::managed;
use crate::repro::{COPY, Copy};

const NARROW: &str = "threads 1
buffer a: u8[1] = [3]
buffer out: u8[1]
kernel { out[0] = div(not(a[0]), 40) }";

const GUARDED_LOAD: &str = "threads 4
option tvm_ldg32 = \"on\"
buffer a: i32[4] = [5, 6, 7, 8]
buffer out: i32[4]
kernel { out[gid] = when(lt(gid, 3), a[gid], 0) }";

const LOOP: &str = "threads 1
buffer out: i32[4]
kernel { for i = 0i32 while lt 4 { out[i] = i } }";

const BYTE_LANES: &str = "threads 1
buffer a: i8x4[2] = [-1, 2, -3, 4, -5, 1, 1, 1]
buffer out: i8x4[1]
kernel { out[0] = max(a[0], a[1]) }";

fn check(desk: &Desk, kernel: &str, flags: &str) -> Ran {
    desk.write("k.ws", kernel);
    desk.run(&format!("run k.ws {flags} --json {PINNED}"))
}

#[test]
fn every_style_of_the_emitter_is_right_on_every_target() {
    let desk = Desk::new();
    let styles = [
        "",
        "option tvm_threads = \"loops\"\noption tvm_vectors = \"loops\"\n",
        "option tvm_bindings = \"inline\"\n",
    ];
    for (number, style) in styles.iter().enumerate() {
        let control = include_str!("../../../emit/tests/tir/control.ws");
        let lanes = include_str!("../../../emit/tests/tir/lanes.ws");
        desk.write(&format!("control/{number}.ws"), format!("{style}{control}"));
        desk.write(&format!("lanes/{number}.ws"), format!("{style}{lanes}"));
    }
    for (flags, kernels) in [
        ("control lanes -b tvm-cuda --device emulator", 6),
        ("lanes -b tvm-vulkan", 3),
        ("lanes -b tvm-llvm", 3),
        ("control -b tvm-cuda --use tvm@tilelang-0.1.8", 3),
    ] {
        let summary = desk.run(&format!("run {flags} --json {PINNED}")).exits(0);
        assert_eq!(summary.json()["backends"][0]["passed"], kernels, "{flags}");
    }
    // TVM gives every barrier a memory order that Vulkan forbids.
    let ran = desk.run(&format!("run control -b tvm-vulkan {PINNED}"));
    assert_eq!(ran.exits(1).stdout.matches("OpControlBarrier").count(), 3);
}

#[test]
fn wrong_cuda_is_blamed_on_tvm_and_reproduced_on_the_cpu() {
    let desk = Desk::new();
    let finding = desk.reduce(NARROW, "-b tvm-cuda --device emulator");
    assert_eq!(finding["kind"], "wrong-result");
    assert_eq!(finding["stage"], "tvm");
    assert_eq!(finding["statements"], 1);
    let copy = Copy::at(&desk, "k-finding");
    assert!(copy.read("test_kernel.py").contains("assert_array_equal"));
    copy.exits(&[], 1, "goes wrong on the CPU");
}

#[test]
fn wrong_spirv_is_run_by_its_reproducer() {
    let desk = Desk::new();
    let kernel = "threads 1 buffer a: i32[1] = [1] kernel { a[0] = floor_div(-1, a[0]) }";
    let finding = desk.reduce(kernel, "-b tvm-vulkan --use tvm@tilelang-0.1.16");
    assert_eq!(finding["kind"], "wrong-result");
    // The remainder of a negative value is undefined, but lavapipe computes it.
    let copy = Copy::at(&desk, "k-finding");
    copy.exits(&[], 1, "this run was lucky");
    copy.reports(&["emulator; the vulkan device was right by luck"]);

    let refused = copy
        .read("host.c")
        .replace("ENTRY \"main", "ENTRY \"absent");
    desk.write(&format!("{COPY}/host.c"), refused);
    copy.exits(&[], 1, "still makes the wrong code");
}

#[test]
fn a_forgotten_cut_is_one_bug_through_any_operations() {
    let desk = Desk::new();
    let flags = "-b tvm-cuda --device emulator --known k-finding/known.toml";
    desk.reduce(NARROW, "-b tvm-cuda --device emulator");
    let other = "threads 1 buffer a: i16[2] = [0x7bcf, -1] buffer out: i16[2]
        kernel { out[0] = max(0i16, add(0x1f60i16, a[0])) out[1] = shl(a[1], 1i16) }";
    let findings = check(&desk, other, flags).exits(0).findings();
    assert_eq!(findings[0]["known"], true);
    let unrelated = "threads 1 buffer out: i64x2[1] kernel { out[0] = i64x2(1) }";
    check(&desk, unrelated, flags).exits(1);
}

#[test]
fn a_zero_divisor_that_is_never_used_is_unsupported() {
    let desk = Desk::new();
    for body in [
        "while false { b[0] = floor_mod(0u16, 0u16) }",
        "for i = 0u32 while lt 0u32 { a[0] = div(a[1], i) }",
    ] {
        let kernel = format!("threads 1 buffer a: u32[2] buffer b: u16[1] kernel {{ {body} }}");
        let ran = check(&desk, &kernel, "-b tvm-vulkan").exits(0);
        assert_eq!(ran.json()["backends"][0]["unsupported"], 1, "{body}");
    }
}

#[test]
fn byte_lanes_trip_the_sanitizer_until_their_fix() {
    let desk = Desk::new();
    let flags = |release| format!("-b tvm-cuda --device host --use tvm@tilelang-{release}");
    let ran = check(&desk, BYTE_LANES, &flags("0.1.6.post2")).exits(1);
    assert_eq!(ran.findings()[0]["kind"], "sanitizer");
    check(&desk, BYTE_LANES, &flags("0.1.8")).exits(0);
}

#[test]
fn a_segfault_is_named_by_its_stack_and_the_worker_goes_on() {
    let desk = Desk::new();
    desk.write("both/a.ws", GUARDED_LOAD);
    desk.write("both/b.ws", LOOP);
    let flags = "-b tvm-cuda --use tvm@tilelang-0.1.8";
    let ran = desk.run(&format!("run both {flags} --jobs 1 --json {PINNED}"));
    assert_eq!(ran.exits(1).json()["backends"][0]["passed"], 1);

    let finding = desk.reduce(GUARDED_LOAD, flags);
    let title = finding["title"].as_str().unwrap();
    assert!(title.contains("SIGSEGV") && title.contains("PTXRewriter"));
    Copy::at(&desk, "k-finding").exits(&[], 1, "crashes");
}

#[test]
fn invalid_spirv_is_tvm_s_fault_until_its_fix() {
    let desk = Desk::new();
    let finding = desk.reduce(LOOP, "-b tvm-vulkan --use tvm@tilelang-0.1.8");
    assert_eq!(finding["kind"], "invalid-output");
    assert_eq!(finding["stage"], "tvm");
    let mut python = Command::new(managed("tvm@tilelang-0.1.8").path);
    python.arg(desk.path("k-finding/test_kernel.py"));
    let ran = Ran::from(python.output().unwrap()).exits(1);
    assert!(ran.stderr.contains("SkipTest"), "{}", ran.stderr);

    let fixed = managed("tvm@tilelang-0.1.16").path;
    managed("tvm@0.27");
    let bisection = desk.run("bisect k-finding --json").exits(0).json();
    assert_eq!(bisection["first_fixed"], "tilelang-0.1.16");
    assert_eq!(bisection["versions"][4]["standing"], "cannot-tell");

    let copy = Copy::at(&desk, "k-finding");
    copy.exits(&[], 1, "gives the recorded message");
    copy.exits(&[("TVM_PYTHON", &fixed)], 0, "succeeds");
}

#[test]
fn the_test_of_a_finding_fails_in_tvm_alone() {
    let desk = Desk::new();
    let kernel = "threads 1 buffer out: u8[1] kernel { out[0] = bitcast<u8>(0i8) }";
    desk.reduce(kernel, "-b tvm-llvm");
    let mut python = Command::new(managed("tvm@0.27").path);
    python.arg(desk.path("k-finding/test_kernel.py"));
    let ran = Ran::from(python.output().unwrap()).exits(1);
    assert!(ran.stderr.contains("in test_kernel"), "{}", ran.stderr);
}

#[test]
fn a_broken_environment_is_one_error_and_no_finding() {
    let desk = Desk::new();
    desk.script("bare", "#!/bin/sh\nexec python3 -S \"$@\"");
    desk.script("dying", "#!/bin/sh\nkill -SEGV $$");
    desk.script("chatty", "#!/bin/sh\necho hello");
    for (python, cause) in [
        ("absent", "absent"),
        ("./bare", "No module named 'tvm'"),
        ("./dying", "SIGSEGV"),
        ("./chatty", "hello"),
    ] {
        let hunt = format!("hunt -b tvm-llvm --use tvm={python} --seeds 0..64 --out out");
        let ran = desk.run(&hunt).complains(cause);
        assert_eq!(ran.stderr.matches("error:").count(), 1, "{}", ran.stderr);
        assert!(!desk.path("out/findings").exists());
    }
    let hunt = "hunt -b tvm-vulkan --use tvm@0.27 --seeds 0..1";
    desk.run(&format!("{hunt} {PINNED}"))
        .complains("has no SPIR-V code generator");
}
