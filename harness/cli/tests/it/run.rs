//! `run`, `gen` and `doctor`, and what they say of bad input.

use serde_json::json;

use crate::cli::{Desk, PINNED, Ran};
use crate::fixtures::managed;

const KERNEL: &str = "threads 2
buffer a: i8x2[2] = [-1, 2, 3, -4]
kernel {
    a[thread] = max(a[thread], i8x2(0, 1))
}";

#[test]
fn without_a_backend_the_reference_answers() {
    let desk = Desk::new();
    desk.write("k.ws", KERNEL);
    desk.write(
        "windows/K.WS",
        format!(
            "\u{feff}{}\r\n\r\n",
            KERNEL.to_uppercase().replace('\n', "\r\n\t")
        ),
    );
    for path in ["k.ws", "windows"] {
        let ran = desk.run(&format!("run {path}")).exits(0);
        assert!(
            ran.stdout.contains("a: i8x2[2] = [(0, 2), (3, 1)]"),
            "{}",
            ran.stdout
        );
    }
    let results = &desk.run("run k.ws --json").exits(0).json()["results"];
    assert_eq!(
        results[0]["buffers"][0]["values"],
        json!([["0", "2"], ["3", "1"]])
    );
}

#[test]
fn every_backend_passes_a_good_kernel_and_says_how_far_it_checked() {
    let desk = Desk::new();
    desk.write("k.ws", KERNEL);
    let line =
        format!("run k.ws -b nvrtc,ptxas,llvm,clang,vulkan --device emulator --json {PINNED}");
    let summary = desk.run(&line).exits(0).json();
    let backends = summary["backends"].as_array().unwrap();
    let through: Vec<_> = backends
        .iter()
        .map(|backend| &backend["checked_through"])
        .collect();
    assert_eq!(through, ["nvrtc", "emitter", "llc", "clang", "emitter"]);
    assert!(backends.iter().all(|backend| backend["passed"] == 1));
    assert!(
        summary["not_checked"]
            .to_string()
            .contains("needs an NVIDIA GPU")
    );
}

#[test]
fn a_kernel_outside_the_profile_is_unsupported_and_never_a_pass() {
    let desk = Desk::new();
    desk.write(
        "wide.ws",
        "buffer a: u8x16[32]\nkernel { a[thread] = u8x16(1) }",
    );
    desk.write(
        "rem.ws",
        "buffer a: i32[32] = [-7]\nkernel { a[thread] = rem(a[thread], 2) }",
    );
    let counts = &desk
        .run(&format!("run . -b vulkan --json {PINNED}"))
        .exits(0)
        .json()["backends"][0];
    assert_eq!(
        (&counts["passed"], &counts["unsupported"]),
        (&json!(0), &json!(2))
    );
    assert_eq!(counts["unsupported_reasons"]["it uses wide-vectors"], 1);
}

#[test]
fn a_wrong_result_names_the_lane_and_exits_with_one() {
    let desk = Desk::new();
    desk.write(
        "k.ws",
        "threads 1\nbuffer a: i32[2] = [-5, 3]\nkernel { a[0] = max(a[0], a[1]) }",
    );
    let flags = desk.faulty_nvrtc("bad", "max.s32>max.u32");
    let ran = desk.run(&format!("run k.ws {flags}")).exits(1);
    assert!(
        ran.stdout
            .contains("wrong-result in nvrtc\n    a[0] is -5, expected 3"),
        "{}",
        ran.stdout
    );
}

#[test]
fn bad_kernels_get_their_place_and_cause_and_the_good_still_run() {
    let desk = Desk::new();
    desk.write("a-good.ws", KERNEL);
    desk.write("malformed.ws", "kernel {\n  let = 3\n}");
    desk.write(
        "typed.ws",
        "buffer a: u8[32]\nkernel {\n  a[thread] = add(1u8, 2u16)\n}",
    );
    desk.write(
        "undefined.ws",
        "buffer a: u32[32]\nkernel {\n  a[thread] = div(9, sub(thread, 5))\n}",
    );
    desk.write("option.ws", "option ptxas_opt = \"9\"\nkernel {}");
    desk.write("binary.ws", [0xff, 0xfe, 0]);
    let ran = desk.run("run . absent.ws");
    assert!(ran.stdout.contains("(0, 2)"));
    ran.complains("malformed.ws:2:7: ")
        .complains("typed.ws:3:15: in `add`: operands differ in type: u8 and u16")
        .complains("undefined.ws:3:3: undefined behaviour in thread 5 of block 0: division by zero")
        .complains("a[thread] = div(9u32, sub(thread, 5u32))")
        .complains("option.ws: the option `ptxas_opt` is one of")
        .complains("binary.ws: invalid utf-8")
        .complains("absent.ws: No such file");
}

#[test]
fn a_missing_tool_gets_the_command_that_installs_it() {
    let desk = Desk::new();
    desk.write("k.ws", KERNEL);
    let bare = |line: &str| -> Ran {
        let mut command = desk.command(line);
        command
            .env("WARPSMITH_HOME", desk.path("empty"))
            .output()
            .unwrap()
            .into()
    };
    bare("run k.ws -b llvm").complains("run `warpsmith toolchain install llvm@23");
    bare("hunt --use nvrtc@12.4").complains("run `warpsmith toolchain install nvrtc@12.4.127`");
    bare("hunt -b ptxas --use ptxas=nowhere").complains("there is no ptxas at nowhere");
    assert!(
        bare("doctor")
            .stdout
            .contains("warpsmith toolchain install spirv-tools@")
    );
}

#[test]
fn bad_flags_are_explained() {
    let desk = Desk::new();
    for (line, words) in [
        ("hunt -b nvcc", "the backends are nvrtc"),
        ("hunt --seeds 9..3", "the range is empty"),
        ("hunt --shard 4/4", "from 0 to N-1"),
        ("hunt --time soon", "such as 90s"),
        ("hunt --focus floats", "the features are int8"),
        (
            "hunt -b vulkan --focus space-tests",
            "has the feature `space-tests`",
        ),
        (
            "hunt -b vulkan --device cuda",
            "cannot run what the backend `vulkan` makes",
        ),
        ("hunt -b nvrtc --pass gvn", "has no pipeline"),
        (
            "hunt -b llvm --pass nonesuch --seeds 0..1 --install",
            "nonesuch",
        ),
        ("hunt -b clangir --install", "has no ClangIR"),
        (
            "hunt -b ptxas --use ptxas@13.5 --arch sm_70 --device emulator --install",
            "cannot target sm_70",
        ),
    ] {
        desk.run(line).complains(words);
    }
}

#[test]
fn gen_prints_a_kernel_that_runs_and_each_language() {
    let desk = Desk::new();
    let kernel = desk.run("gen --seed 40 -b llvm").exits(0).stdout;
    assert_eq!(kernel, desk.run("gen --seed 40 -b llvm").stdout);
    assert_ne!(kernel, desk.run("gen --seed 41 -b llvm").stdout);
    desk.write("k.ws", kernel);
    desk.run("run k.ws").exits(0);
    for (language, mark) in [
        ("cuda", "__global__"),
        ("ptx", ".target sm_90"),
        ("llvm", "define "),
        ("spirv", "main"),
        ("glsl", "#version 460"),
    ] {
        let ran = desk.run(&format!("gen --seed 40 --emit {language} --arch sm_90"));
        assert!(ran.exits(0).stdout.contains(mark));
    }
}

#[test]
fn doctor_says_what_each_backend_can_check() {
    let checkup = Desk::new()
        .run(&format!("doctor --json {PINNED}"))
        .exits(0)
        .json();
    let backend = |name: &str| {
        let mut backends = checkup["backends"].as_array().unwrap().iter();
        backends.find(|backend| backend["name"] == name).unwrap()
    };
    assert_eq!(
        backend("vulkan")["found"]["checked_through"],
        "vulkan-driver"
    );
    assert!(
        backend("clangir")["problem"]
            .as_str()
            .unwrap()
            .contains("no ClangIR")
    );
}

/// The real clang, which claims to have ClangIR, and lacks `__builtin_popcount` under `-fclangir`.
const CLAIMS_CLANGIR: &str = r#"#!/bin/sh
case "$*" in
*-emit-cir*) while [ "$1" != -o ]; do shift; done; echo cir.func >"$2"; exit ;;
*-fclangir*) if grep -q __builtin_popcount kernel.cu; then
    echo 'kernel.cu:3:1: error: ClangIR code gen Not Yet Implemented: popcount' >&2; exit 1
fi ;;
esac
exec 'CLANG' "$@"
"#;

#[test]
fn what_clangir_has_not_yet_implemented_is_unsupported() {
    let desk = Desk::new();
    let real = managed("clang@23").path;
    desk.script(
        "cir/clang",
        &CLAIMS_CLANGIR.replace("CLANG", real.to_str().unwrap()),
    );
    for op in ["not", "popcount"] {
        let kernel = format!("threads 1\nbuffer a: u32[1] = [7]\nkernel {{ a[0] = {op}(a[0]) }}");
        desk.write(&format!("kernels/{op}.ws"), kernel);
    }
    let line = format!("run kernels -b clangir --use clang=cir --json {PINNED}");
    let summary = desk.run(&line).exits(0).json();
    let counts = &summary["backends"][0];
    assert_eq!([&counts["passed"], &counts["unsupported"]], [1, 1]);
    assert_eq!(counts["checked_through"], "clangir");
}

#[test]
fn a_kernel_too_long_for_the_emulator_is_no_hang() {
    let desk = Desk::new();
    desk.write(
        "long.ws",
        "option llc_opt = 0\nthreads 1\nbuffer out: u8x16[1] = [3]\nparam n = 6000u32
         kernel {
             for i = 0u32 while lt n {
                 let s = out[0]
                 out[0] = fshl(add_sat(mul_high(s, s), reverse(s)), clz(sub_sat(s, not(s))),
                               popcount(floor_div(reverse(not(s)), or(ctz(s), 1))))
             }
         }",
    );
    let ran = desk.run(&format!("run long.ws -b llvm --device emulator {PINNED}"));
    assert!(ran.exits(0).stdout.contains("too long for the emulator"));
}

#[test]
fn passes_that_cannot_run_are_refused_at_once() {
    let desk = Desk::new();
    for pass in ["bogus", "internalize,globaldce"] {
        let ran = desk.run(&format!("hunt --pass {pass} --out out {PINNED}"));
        ran.complains("`--pass`");
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn the_corpus_is_valid_and_has_a_kernel_for_each_report() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let desk = Desk::new();
    let mut run = desk.command("run --json");
    let ran = Ran::from(run.arg(root.join("corpus")).output().unwrap());
    assert!(ran.exits(0).json()["kernels"].as_u64() > Some(100));
    for report in std::fs::read_dir(root.join("reports")).unwrap() {
        let report = report.unwrap();
        let kernel = root.join("corpus/regressions").join(report.file_name());
        let is_covered = report.path().is_file() || kernel.with_extension("ws").is_file();
        assert!(is_covered, "{kernel:?}");
    }
}
