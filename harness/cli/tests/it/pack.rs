//! `hunt --pack` and `replay`.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::Value;

use crate::cli::{Desk, PINNED, Ran};

/// On a machine with no compiler, and no program at all.
fn replay(desk: &Desk, line: &str) -> Ran {
    let mut command = desk.command(&format!("replay {line} --json"));
    command
        .env("WARPSMITH_HOME", desk.path("empty"))
        .env("PATH", "");
    command.output().unwrap().into()
}

fn counts(ran: &Ran) -> [Value; 3] {
    ["kernels", "passed", "failed"].map(|key| ran.json()["backends"][0][key].clone())
}

#[test]
fn a_replay_finds_what_the_code_does_and_its_finding_reduces_at_home() {
    let desk = Desk::new();
    let tools = desk.faulty_nvrtc("bad", "max.s32>max.u32");
    let hunt = |more: &str| desk.run(&format!("hunt {tools} --seeds 32..96 --json {more}"));
    let at_home = hunt("--no-reduce --pack a.pack").exits(1);
    let replayed = replay(&desk, "a.pack --device emulator --out there").exits(1);
    assert_eq!(counts(&replayed), counts(&at_home));
    let again = replay(&desk, "a.pack --device emulator --out there").exits(1);
    assert_eq!(counts(&again), counts(&at_home));

    let folder = replayed.findings()[0]["path"].as_str().unwrap().to_owned();
    assert!(desk.read(format!("{folder}/nvrtc.ptx")).contains("max.u32"));
    let reduced = desk
        .run(&format!("reduce {folder} {tools} --json"))
        .exits(0);
    let finding = &reduced.findings()[0];
    assert!(finding["statements"].as_u64().unwrap() <= 4);
    assert!(
        finding["title"]
            .as_str()
            .unwrap()
            .ends_with("max.u32 should be max.s32")
    );
    assert!(!desk.path(&folder).join("batch").exists());

    hunt(&format!(
        "--known {folder}/known.toml --no-reduce --pack b.pack"
    ));
    let rest = replay(&desk, "b.pack --device emulator");
    assert!(counts(&rest)[2].as_u64() < counts(&at_home)[2].as_u64());
    assert_eq!(counts(&rest)[1], counts(&at_home)[1]);
}

#[test]
fn every_backend_for_a_gpu_replays_without_its_compilers() {
    let desk = Desk::new();
    let backends = "nvrtc,ptxas,llvm,clang,vulkan,spirv-opt,glslang,tvm-cuda";
    let flags = format!("--seeds 12..16 --size 4 --no-reduce --pack all.pack --json {PINNED}");
    let at_home = desk.run(&format!("hunt -b {backends} {flags}")).json();
    let replayed = replay(&desk, "all.pack --device emulator").json();
    assert_eq!(replayed["errors"], serde_json::json!([]));
    for at in 0..8 {
        let passed = |summary: &Value| summary["backends"][at]["passed"].as_u64().unwrap();
        assert!(
            passed(&at_home) > 0 && passed(&replayed) >= passed(&at_home),
            "{replayed}"
        );
    }
    replay(&desk, "all.pack --device host").complains("only code for GPUs");
    desk.run(&format!("hunt -b tvm-llvm {flags}"))
        .complains("only code for GPUs");
    desk.run(&format!("hunt -b nvrtc {flags}"))
        .complains("choose another `--pack`");
}

#[test]
fn a_kernel_that_comes_again_in_another_module_is_replayed_once() {
    let desk = Desk::new();
    for seeds in ["0..5", "3..8"] {
        let flags = format!("--size 4 --no-reduce --pack a.pack {PINNED}");
        desk.run(&format!("hunt -b llvm --seeds {seeds} {flags}"));
    }
    assert_eq!(counts(&replay(&desk, "a.pack --device emulator"))[0], 8);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_pack_runs_on_the_gpu() {
    let desk = Desk::new();
    desk.run(&format!(
        "hunt -b llvm --seeds 0..64 --pack a.pack {PINNED}"
    ));
    let ran = replay(&desk, "a.pack --device cuda");
    assert_eq!(ran.json()["backends"][0]["checked_through"], "ptxas");
    assert!(counts(&ran)[1].as_u64().unwrap() >= 60);
}

#[test]
fn damage_costs_its_module_and_a_hunt_mends_a_torn_end() {
    let desk = Desk::new();
    let hunt = |out: &str| {
        let flags = "-b vulkan --device emulator --seeds 0..4 --jobs 1 --pack a.pack --install";
        desk.run(&format!("hunt {flags} --out {out}"))
    };
    hunt("first").exits(0);
    let whole = fs::read(desk.path("a.pack")).unwrap();
    let kernels = |name: &str, bytes: &[u8], complaint| {
        desk.write(name, bytes);
        let ran = replay(&desk, &format!("{name} --device emulator --out {name}-out"));
        ran.complains(complaint).json()["kernels"].clone()
    };
    let mut flipped = whole.clone();
    flipped[whole.len() - 100] ^= 1;
    assert_eq!(kernels("flipped", &flipped, "flipped: module 3"), 3);
    assert_eq!(kernels("a.pack", &whole[..whole.len() - 9], "cut short"), 3);
    hunt("second").exits(0);
    assert!(fs::read(desk.path("a.pack")).unwrap() == whole);

    let mut lost = whole.clone();
    lost[19] ^= 1;
    for (bytes, complaint) in [
        (&b"my notes"[..], "it is not a pack"),
        (b"warpsmith pack 2\n", "upgrade"),
        (
            b"warpsmith pack 1\n\xff\xff\xff\xff\0\0\0\0",
            "over the limit",
        ),
        (&lost, "a length is damaged"),
        (&whole[..40], "cut short"),
    ] {
        desk.write("a.pack", bytes);
        replay(&desk, "a.pack").complains(complaint);
        hunt("third").complains(complaint);
        assert!(fs::read(desk.path("a.pack")).unwrap() == bytes);
    }
}

#[test]
fn a_replay_of_a_real_bug_has_a_reproducer_and_a_known_one_is_steered_round() {
    let desk = Desk::new();
    let hunt = |more: &str| {
        let flags = "-b llvm --use llvm@19 --seeds 64..96 --device emulator --no-reduce --json";
        desk.run(&format!("hunt {flags} {more} {PINNED}")).json()
    };
    let first = hunt("--pack a.pack");
    assert_eq!(first["backends"][0]["steered"], 0);
    let ran = replay(&desk, "a.pack --device emulator").exits(1);
    let folder = desk.path(ran.findings()[0]["path"].as_str().unwrap());
    let script = Command::new(folder.join("repro.sh")).output();
    Ran::from(script.unwrap()).exits(1);

    let entry = "[[bug]]
        id = 'on-the-gpu'
        tool = 'ptxas'
        backend = 'ptxas'
        kind = 'wrong-result'
        kernel = 'kernel {}'
        trigger = [{ code = { pattern = { kind = 'max' }, rewrite = 'opaque-operands' } }]";
    desk.write("known.toml", entry);
    fs::remove_file(desk.path("a.pack")).unwrap();
    let summary = hunt("--pack a.pack --known known.toml");
    assert!(summary["backends"][0]["steered"].as_u64() > Some(0));
    // A kernel that crashes the compiler leaves no code to pack.
    let findings = first["findings"].as_array().unwrap().iter();
    let crashes = findings.filter(|finding| finding["kind"] == "crash");
    let crashed: u64 = crashes.map(|one| one["count"].as_u64().unwrap()).sum();
    let replayed = replay(&desk, "a.pack --device emulator");
    assert_eq!(counts(&replayed)[0], 32 - crashed);
}

#[test]
fn a_stored_pack_of_format_1_runs() {
    let desk = Desk::new();
    desk.write("old.pack", include_bytes!("format-1.pack"));
    let summary = replay(&desk, "old.pack --device emulator").exits(0).json();
    assert_eq!([0, 1].map(|at| &summary["backends"][at]["passed"]), [2, 2]);
}

#[test]
fn a_finding_from_elsewhere_leads_to_no_other_file() {
    let desk = Desk::new();
    let tools = desk.faulty_nvrtc("bad", "max.s32>max.u32");
    desk.write(
        "k.ws",
        "threads 1 buffer a: i32[2] = [-5, 3] kernel { a[0] = max(a[0], a[1]) }",
    );
    desk.run(&format!("reduce k.ws {tools}")).exits(0);
    desk.write("mine/report.md", "mine");
    for link in ["k-finding/batch", "k-finding/.update"] {
        symlink(desk.path("mine"), desk.path(link)).unwrap();
        for command in ["reduce k-finding", "reduce k.ws", "run k-finding"] {
            desk.run(&format!("{command} {tools}"))
                .complains("a symbolic link");
        }
        fs::remove_file(desk.path(link)).unwrap();
    }
    assert_eq!(desk.read("mine/report.md"), "mine");
}
