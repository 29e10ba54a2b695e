//! `hunt` on real compilers, and on real ones with injected faults.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::cli::{Desk, PINNED, Ran};
use crate::fixtures::{eventually, ptxas_after};

fn counts(summary: &Value) -> [u64; 4] {
    let count = |name: &str| summary["backends"][0][name].as_u64().unwrap();
    ["kernels", "passed", "unsupported", "failed"].map(count)
}

#[test]
fn real_compilers_agree_with_the_reference() {
    let desk = Desk::new();
    for backend in ["nvrtc", "ptxas", "vulkan", "llvm", "clang"] {
        let ran = desk.run(&format!("hunt -b {backend} --seeds 0..24 --json {PINNED}"));
        let summary = ran.exits(0).json();
        assert_eq!(counts(&summary), [24, 24, 0, 0], "{backend}");
        assert!(summary["cpu_seconds"]["compilers"].as_f64().unwrap() > 0.0);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn kernels_run_on_the_gpu() {
    let ran = Desk::new().run("hunt -b nvrtc --device cuda --seeds 0..64 --install --json");
    let summary = ran.json();
    assert_eq!(summary["backends"][0]["checked_through"], "ptxas");
    assert_eq!(summary["backends"][0]["errors"], 0);
    assert!(counts(&summary)[1] >= 60);
}

#[test]
fn jobs_and_shards_change_nothing_and_a_finished_hunt_is_not_repeated() {
    let desk = Desk::new();
    let flags = desk.faulty_nvrtc("bad", "xor.b32>and.b32");
    let hunt = |more: &str| {
        desk.run(&format!(
            "hunt {flags} --seeds 48..80 --no-reduce --json {more}"
        ))
    };
    let kernels = |out: &str| {
        let walk = walkdir::WalkDir::new(desk.path(out))
            .sort_by_file_name()
            .into_iter();
        let files = walk.map(|entry| entry.unwrap().into_path());
        let examples = files.filter(|path| path.parent().unwrap().ends_with("examples"));
        examples.map(|path| desk.read(path)).collect::<Vec<_>>()
    };
    let whole = counts(&hunt("--out one --jobs 1").exits(1).json());
    hunt("--out two --jobs 3 --shard 1/2");
    let joined = hunt("--out two --jobs 3 --shard 0/2").exits(1);
    assert_eq!(counts(&joined.json()), whole);
    assert_eq!(kernels("one").len() as u64, whole[3]);
    assert!(whole[3] > 1 && kernels("one") == kernels("two"));
    assert_eq!(counts(&hunt("--out one").exits(1).json()), whole);
    desk.run(&format!("hunt -b nvrtc --out one {PINNED}"))
        .complains("choose another `--out`");
}

#[test]
fn fresh_seeds_are_tuned_and_given_ones_are_not() {
    let desk = Desk::new();
    let policies = |out: &str| {
        let text = std::fs::read(desk.path(out).join("hunt.json")).unwrap_or_default();
        let book: Value = serde_json::from_slice(&text).unwrap_or_default();
        let effort = book["backends"][0]["effort"]
            .as_object()
            .cloned()
            .unwrap_or_default();
        let pays = |one: &&Value| one["sequences"].as_u64() > Some(0);
        effort.values().filter(pays).count()
    };
    let hunt = format!("hunt -b llvm --no-reduce --jobs 1 {PINNED} --out");
    desk.run(&format!("{hunt} given --seeds 0..96"));
    assert_eq!(policies("given"), 1);

    let mut command = desk.command(&format!("{hunt} fresh"));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut hunt = command.spawn().unwrap();
    eventually("two policies have paid", || policies("fresh") > 1);
    hunt.kill().unwrap();
    hunt.wait().unwrap();
}

#[test]
fn a_crash_costs_its_kernels_and_the_hunt_goes_on() {
    let desk = Desk::new();
    let flags = desk.faulty_nvrtc("bad", "popc.b>!");
    let ran = desk
        .run(&format!("hunt {flags} --seeds 32..64 --json"))
        .exits(1);
    let ([kernels, passed, _, failed], findings) = (counts(&ran.json()), ran.findings());
    assert!(kernels == 32 && failed > 0 && passed == 32 - failed);
    let [finding] = &findings[..] else {
        panic!("{findings:?}")
    };
    assert_eq!(
        finding["title"],
        "nvrtc crashes: cannot print popc.b at offset N"
    );
    assert_eq!(finding["count"], failed);
    assert!(finding["statements"].as_u64().unwrap() <= 2);
}

#[test]
fn a_hang_is_confirmed_alone_and_is_a_finding() {
    let (_fake, flags) = ptxas_after("while :; do :; done");
    let ran = Desk::new().run(&format!("hunt {flags} --seeds 0..1 --cpu-limit 1s --json"));
    assert_eq!(ran.exits(1).findings()[0]["title"], "ptxas hangs");
}

#[test]
fn a_failure_that_needs_its_batch_or_does_not_repeat_is_kept_and_marked() {
    let desk = Desk::new();
    let once = "if mkdir \"$HERE/seen\" 2>/dev/null; then kill -SEGV $$; fi";
    let second = "if grep -q 'entry k1' kernel.ptx; then kill -SEGV $$; fi";
    let odd = "echo >>\"$HERE/n\"; [ $(($(wc -l <\"$HERE/n\") % 3)) = 0 ] || kill -SEGV $$";
    for (script, recurrence) in [(once, "never"), (second, "in-batch"), (odd, "sometimes")] {
        let (_fake, flags) = ptxas_after(script);
        let ran = desk
            .run(&format!(
                "hunt {flags} --seeds 0..2 --out {recurrence} --json"
            ))
            .exits(1);
        let folder = ran.findings()[0]["path"].as_str().unwrap().to_owned();
        let record: Value =
            serde_json::from_str(&desk.read(format!("{folder}/finding.json"))).unwrap();
        assert_eq!(record["recurrence"], recurrence);
        assert_eq!(
            desk.path(&folder).join("batch/01.ws").exists(),
            recurrence == "in-batch"
        );
    }
}

#[test]
fn refused_source_of_our_own_is_an_error_and_no_finding() {
    let desk = Desk::new();
    let (_fake, flags) = ptxas_after("echo 'ptxas kernel.ptx, line 9; error : no'; exit 255");
    let ran = desk.run(&format!("hunt {flags} --seeds 0..1 --out out --json"));
    assert!(
        ran.complains("a fault of warpsmith's own")
            .findings()
            .is_empty()
    );
    desk.run("run out/errors/ptxas-0.ws").exits(0);
}

#[test]
fn a_finding_is_on_disk_at_once_and_an_interrupted_hunt_goes_on() {
    let desk = Desk::new();
    let flags = desk.faulty_nvrtc("bad", "max.s32>max.u32");
    let line = format!("hunt {flags} --seeds 32..96 --out out --json");
    let mut command = desk.command(&line);
    let hunt = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually("a reduction is under way", || {
        let mut files = walkdir::WalkDir::new(desk.path("out"))
            .into_iter()
            .flatten();
        files.any(|file| file.file_name() == "reduced.ws")
    });
    kill_process(Pid::from_child(&hunt), Signal::TERM).unwrap();
    let stopped = Ran::from(hunt.wait_with_output().unwrap()).exits(1);
    assert_eq!(stopped.json()["interrupted"], true);
    desk.run(&format!("run out/findings {flags}")).exits(1);

    let resumed = desk.run(&line).exits(1);
    assert_eq!(counts(&resumed.json())[0], 64);
    for finding in resumed.findings() {
        assert!(finding["statements"].as_u64().unwrap() <= 8, "{finding}");
    }
}

#[test]
fn a_rebuilt_compiler_is_hunted_afresh() {
    let desk = Desk::new();
    let hunt = |faults| {
        let flags = desk.faulty_nvrtc("build", faults);
        desk.run(&format!("hunt {flags} --seeds 32..34 --no-reduce"))
    };
    hunt("nonesuch>!").exits(0);
    hunt("add.s64>!").exits(1);
}
