//! The backends spirv-opt and glslang, on real releases and their real bugs.

use std::path::PathBuf;
use std::process::Command;

use crate::cli::{Desk, PINNED};
use crate::fixtures::managed;
use crate::repro::{COPY, Copy};

/// spirv-tools 2025.4 folds the bitcast wrongly.
const PACK: &str = "threads 2
buffer out: u32[4]
param p = 3u32
kernel {
    let bytes = u8x4(1, 2, 3, 4)
    out[gid] = mul(p, gid)
    if lt(gid, p) { out[add(gid, 2)] = xor(bitcast<u32>(bytes), p) }
}";

/// glslang folds `abs` of 32 bits only.
const ABS: &str = "threads 2
buffer out: i64[4]
param p = 3i64
kernel {
    let five = -5i64
    out[gid] = abs(p)
    out[add(gid, 2)] = add(abs(five), p)
}";

fn program(release: &str, name: &str) -> PathBuf {
    managed(release).path.with_file_name("../bin").join(name)
}

#[test]
fn generated_kernels_pass_on_the_emulator_and_on_a_driver() {
    let desk = Desk::new();
    for flags in [
        "-b spirv-opt --seeds 0..8",
        "-b spirv-opt --seeds 0..4 --device vulkan",
        "-b glslang --seeds 11..32",
        "-b glslang --seeds 11..19 --use glslang@13",
        "-b glslang --seeds 11..15 --device vulkan",
    ] {
        let summary = desk.run(&format!("hunt {flags} --json {PINNED}")).exits(0);
        let counts = &summary.json()["backends"][0];
        assert_eq!(counts["passed"], counts["kernels"], "{flags}");
        assert_ne!(counts["passed"], 0);
    }
}

#[test]
fn threads_may_choose_different_buffers_on_a_driver() {
    let desk = Desk::new();
    let kernel = "threads 2
        buffer ones: u32[29] = [1] buffer zeros: u32[29] buffer out: u32[2]
        kernel { out[gid] = popcount(select(eq(gid, 1), offset(ones, 28), offset(zeros, 28))[0]) }";
    desk.write("k.ws", kernel);
    let ran = desk.run(&format!("run k.ws -b vulkan --json {PINNED}"));
    assert_eq!(ran.exits(0).json()["backends"][0]["passed"], 1);
}

#[test]
fn the_shaders_of_the_emitter_s_snapshots_are_right() {
    let desk = Desk::new();
    desk.write("k/a.ws", include_str!("../../../emit/tests/glsl/values.ws"));
    desk.write(
        "k/b.ws",
        include_str!("../../../emit/tests/glsl/control.ws"),
    );
    let ran = desk.run("run k -b glslang --install --json").exits(0);
    assert_eq!(ran.json()["backends"][0]["passed"], 2);
}

#[test]
fn a_wrong_fold_is_blamed_on_its_pass_inside_a_recipe() {
    let desk = Desk::new();
    let finding = desk.reduce(PACK, "-b spirv-opt --use spirv-tools@2025.4");
    assert_eq!(finding["kind"], "wrong-result");
    assert_eq!(finding["pass"], "simplify-instructions");
    assert_eq!(finding["statements"], 1);

    let copy = Copy::at(&desk, "k-finding");
    copy.reports(&[
        "spirv-opt --target-env=vulkan1.2 -O kernel.spv",
        "OpBitcast",
    ]);
    let before = copy.read("before.spvasm");
    assert!(before.contains("--simplify-instructions - ") && !before.contains("not seen to fail"));
    managed("vulkan-driver");
    copy.exits(&[], 1, "does not give the expected values");
    copy.exits(&[("VULKAN_LOADER", &"libnone.so")], 1, "still makes");
    let fixed = program("spirv-tools", "spirv-opt");
    copy.exits(&[("SPIRV_OPT", &fixed)], 0, "every value is right");
}

#[test]
fn a_list_of_passes_shrinks_to_the_one_that_crashes() {
    let desk = Desk::new();
    let kernel = "option spirv_passes = \"ccp,loop-fusion=64,merge-blocks\"
        buffer out: u32[32]
        kernel { for i = 0u32 while lt 3 { out[gid] = i } }";
    let finding = desk.reduce(kernel, "-b spirv-opt --use spirv-tools@2025.4");
    assert_eq!(finding["kind"], "crash");
    assert_eq!(finding["pass"], "loop-fusion=64");
    let copy = Copy::at(&desk, "k-finding");
    copy.reports(&["vulkan1.2 --loop-fusion=64 kernel.spv"]);
    copy.exits(&[], 1, "spirv-opt crashes");
}

#[test]
fn a_release_build_cannot_show_that_an_assertion_is_fixed() {
    let desk = Desk::new();
    desk.write("k.ws", PACK);
    for (title, fixed) in [("Assertion `x' failed", 0), ("SIGSEGV", 1)] {
        let entry = format!(
            "[[bug]]\nid = 'old'\ntitle = {title:?}\ntool = 'spirv-tools'\n\
             backend = 'spirv-opt'\nkind = 'crash'\nkernel = '''{PACK}'''"
        );
        desk.write("known.toml", entry);
        let ran = desk.run("run k.ws -b spirv-opt --known known.toml --install --json");
        let summary = ran.exits(0).json();
        assert_eq!(summary["fixed"].as_array().unwrap().len(), fixed);
    }
}

#[test]
fn invalid_output_is_caught_and_blamed() {
    let desk = Desk::new();
    let kernel = "threads 1 buffer out: u64[1] kernel { out[0] = bitcast<u64>(u16x4(1)) }";
    let finding = desk.reduce(kernel, "-b spirv-opt --use spirv-tools@2025.4");
    assert_eq!(finding["kind"], "invalid-output");
    assert_eq!(finding["stage"], "spirv-opt");
    assert_eq!(finding["pass"], "simplify-instructions");
    Copy::at(&desk, "k-finding").exits(&[], 1, "spirv-val gives the recorded message");
}

#[test]
fn a_hunt_puts_the_user_s_pass_into_every_list() {
    let desk = Desk::new();
    let hunt = "hunt -b spirv-opt --use spirv-tools@2025.4 --seeds 0..16 --no-reduce --install";
    let findings = desk.run(&format!("{hunt} --pass loop-fusion --json"));
    let findings = findings.exits(1).findings();
    let crash = findings.iter().find(|one| one["kind"] == "crash").unwrap();
    let kernel = desk.read(format!("{}/original.ws", crash["path"].as_str().unwrap()));
    assert!(kernel.contains("loop-fusion=64"), "{kernel}");
    desk.run(&format!("{hunt} --pass print-all"))
        .complains("none of the passes");
}

#[test]
fn glslang_s_wrong_fold_is_reduced_and_reproduced() {
    let desk = Desk::new();
    let finding = desk.reduce(ABS, "-b glslang --use glslang@16.6");
    assert_eq!(finding["stage"], "glslang");
    assert_eq!(finding["statements"], 1);
    let copy = Copy::at(&desk, "k-finding");
    copy.reports(&[
        "```glsl",
        "abs(-",
        "glslang --target-env vulkan1.2 kernel.comp",
    ]);
    managed("vulkan-driver");
    copy.exits(&[], 1, "does not give the expected values");

    // The real glslang, on a source in which the constant is already positive.
    let real = program("glslang@16.6", "glslang");
    let script = format!("#!/bin/sh\nsed -i 's/abs(-/abs(/' kernel.comp\nexec {real:?} \"$@\"");
    desk.script("fixed", &script);
    copy.exits(
        &[("GLSLANG", &desk.path("fixed"))],
        0,
        "every value is right",
    );

    // A device that lets the wrong code pass does not clear it.
    desk.write(&format!("{COPY}/host.c"), "int main(void) { return 0; }");
    copy.exits(&[], 1, "this run was lucky");
}

#[test]
fn a_user_s_build_may_be_libraries_or_programs() {
    let desk = Desk::new();
    desk.write("abs.ws", ABS);
    let library = managed("glslang@13").path;
    for path in [library, program("glslang@13", "glslang")] {
        let line = format!(
            "run abs.ws -b glslang --install --use glslang={}",
            path.display()
        );
        let findings = desk.run(&format!("{line} --json")).exits(1).findings();
        assert_eq!(findings[0]["version"], "13.1.1");
        assert_eq!(findings[0]["kind"], "wrong-result");
    }

    // The layout of a default build, whose optimiser is in its program alone.
    let mut link = Command::new("sh");
    let script = r#"mkdir -p b/source b/tools && ln -s "$0" b/source && ln -s "$1" b/tools"#;
    link.args(["-c", script]).current_dir(desk.path(""));
    link.arg(managed("spirv-tools@2025.4").path);
    link.arg(program("spirv-tools@2025.4", "spirv-opt"));
    assert!(link.status().unwrap().success());
    desk.write("pack.ws", PACK);
    let ran = desk.run("run pack.ws -b spirv-opt --use spirv-tools=b --json");
    assert_eq!(ran.exits(1).findings()[0]["kind"], "wrong-result");
}
