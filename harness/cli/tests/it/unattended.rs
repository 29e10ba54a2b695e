//! Hunts beside compilers that misbehave, on machines that do.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::cli::{Desk, PINNED, Ran};
use crate::fixtures::{WARPSMITH, eventually, ptxas_after, ptxas_always};

/// The processes that have inherited `MARK=mark`.
fn processes(mark: &str) -> Vec<Pid> {
    let wanted = format!("MARK={mark}");
    let marked = |entry: fs::DirEntry| {
        let environment = fs::read(entry.path().join("environ")).ok()?;
        let mut variables = environment.split(|&byte| byte == 0);
        variables.find(|&variable| variable == wanted.as_bytes())?;
        Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(marked)
        .collect()
}

fn marked(desk: &Desk, line: &str) -> (Command, String) {
    let (mut command, mark) = (desk.command(line), desk.path("").display().to_string());
    command
        .env("MARK", &mark)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    (command, mark)
}

#[test]
fn a_compiler_that_misbehaves_costs_a_finding() {
    // The whole batch, and then the first of its kernels.
    let on_one = "grep -q 'entry k1' kernel.ptx || cp -n kernel.ptx \"$HERE/first\"; \
        if grep -q 'entry k1' kernel.ptx || cmp -s kernel.ptx \"$HERE/first\"; then";
    for (deed, title) in [
        ("while :; do :; done", "ptxas hangs"),
        (
            "head -c 1000000000 /dev/zero | tail -c 1000000000",
            "memory",
        ),
        ("exec yes", "ptxas hangs"),
        ("exec cat /dev/zero >kernel.cubin", "SIGXFSZ"),
        (
            "for _ in 1 2 3 4; do setsid sh -c 'while :; do :; done' & done; wait",
            "ptxas hangs",
        ),
    ] {
        let (desk, (_fake, flags)) = (Desk::new(), ptxas_after(&format!("{on_one} {deed}; fi")));
        let limits = "--cpu-limit 2s --memory-limit 128MiB --no-reduce";
        let (mut hunt, mark) = marked(&desk, &format!("hunt {flags} --seeds 0..3 {limits} --json"));
        let ran = Ran::from(hunt.output().unwrap()).exits(1);
        let found = ran.findings()[0]["title"].to_string();
        assert!(
            found.contains(title) && ran.findings().len() == 1,
            "{found}"
        );
        assert_eq!(ran.json()["backends"][0]["passed"], 2, "{deed}");
        eventually("no process is left", || processes(&mark).is_empty());
    }
}

#[test]
fn a_worker_that_is_killed_once_is_replaced() {
    let (_fake, flags) =
        ptxas_after("if mkdir \"$HERE/seen\" 2>/dev/null; then kill -KILL $PPID; fi");
    let ran = Desk::new().run(&format!("hunt {flags} --seeds 0..2 --json"));
    assert_eq!(ran.exits(0).json()["backends"][0]["passed"], 2);
}

#[test]
fn a_backend_must_pass_a_good_kernel_and_catch_a_wrong_one() {
    let desk = Desk::new();
    let hunt = |flags: &str| desk.run(&format!("hunt {flags} --seeds 0..1 --out out"));
    let (_fake, broken) = ptxas_always("kill -SEGV $$");
    hunt(&broken).complains("does not pass even a trivial kernel: crash in ptxas");
    let path = broken.rsplit(' ').next().unwrap();
    hunt(&format!("-b ptxas --baseline {path} {PINNED}")).complains("a trivial kernel");
    hunt(&desk.faulty_nvrtc("blind", "12346>12345")).complains("does not catch a planted");
    assert!(!desk.path("out").exists());
    hunt(&(desk.faulty_nvrtc("frequent", "add.s32>sub.s32") + " --no-reduce")).exits(1);
}

#[test]
fn a_signal_to_every_process_is_an_interruption_and_the_rest_of_the_time_is_left() {
    let desk = Desk::new();
    let line =
        format!("hunt -b llvm --device emulator --time 1h --out out --no-reduce --json {PINNED}");
    let stored = || serde_json::from_slice(&fs::read(desk.path("out/hunt.json")).ok()?).ok();
    let mut kernels = 0;
    for _ in 0..2 {
        let (mut command, mark) = marked(&desk, &line);
        let hunt = command.spawn().unwrap();
        eventually("more kernels are saved", || {
            stored().is_some_and(|record: Value| {
                record["backends"][0]["kernels"].as_u64() > Some(kernels)
            })
        });
        for pid in processes(&mark).into_iter().rev() {
            let _ = kill_process(pid, Signal::TERM);
        }
        let summary = Ran::from(hunt.wait_with_output().unwrap()).json();
        assert!(
            summary["interrupted"] == true && summary["errors"][0].is_null(),
            "{summary}"
        );
        kernels = summary["kernels"].as_u64().unwrap();
    }
    assert_eq!(
        desk.run("report out --out page --json").json()["interrupted"],
        true
    );

    let mut record: Value = stored().unwrap();
    assert_eq!(record["unfinished"]["since"], 0.0);
    record["seconds"] = 3599.5.into();
    desk.write("out/hunt.json", record.to_string());
    assert_eq!(desk.run(&line).json()["interrupted"], false);
    assert!(stored().unwrap()["unfinished"].is_null());
}

#[test]
fn twenty_kills_lose_no_finding_damage_no_file_and_leave_no_process() {
    let desk = Desk::new();
    let tools = desk.faulty_nvrtc("bad", "popc.b>!,max.s32>max.u32");
    let flags = format!("{tools} --seeds 0..1024 --size 8 --jobs 2 --json");
    let line = format!("hunt {flags} --out out --pack out.pack");
    let files = || -> Vec<_> {
        let walk = walkdir::WalkDir::new(desk.path("")).sort_by_file_name();
        let stamp = |file: walkdir::DirEntry| file.metadata().ok()?.modified().ok();
        walk.into_iter().flatten().map(stamp).collect()
    };
    // The failures that wait in such a group move on to their own.
    let is_sorted = |one: &Value| !one["title"].to_string().contains("not reduced or grouped");
    let read_back = || desk.run("report out --out page --json");
    let has_progress = || {
        let report = read_back();
        report.status == 1
            && report.json()["kernels"] != 0
            && report.findings().iter().any(is_sorted)
    };
    let mut saved = BTreeSet::new();
    for kill in 0..20u64 {
        let (mut command, mark) = marked(&desk, &line);
        let mut hunt = command.spawn().unwrap();
        // The later kills have something to lose, however slow the machine is.
        if kill == 5 {
            eventually("kernels and a finding are saved", has_progress);
        }
        // A kill does most harm while files are being written.
        for _ in 0..3 + warpsmith_triage::files::digest(kill.to_be_bytes()) % 8 {
            let before = files();
            while hunt.try_wait().unwrap().is_none() && files() == before {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        assert!(
            hunt.try_wait().unwrap().is_none(),
            "the hunt ended after {kill} kills"
        );
        hunt.kill().unwrap();
        hunt.wait().unwrap();
        eventually("no process is left", || processes(&mark).is_empty());

        let report = read_back();
        if !desk.path("out/hunt.json").exists() {
            continue;
        }
        assert!(report.status < 2, "{}", report.stderr);
        assert!(
            saved.is_subset(&report.ids()),
            "{saved:?} {:?}",
            report.ids()
        );
        let sorted = report.findings().into_iter().filter(is_sorted);
        saved.extend(sorted.map(|one| one["id"].as_str().unwrap().to_owned()));
    }
    let (resumed, whole) = (
        desk.run(&line).exits(1),
        desk.run(&format!("hunt {flags} --pack whole.pack")),
    );
    assert_eq!(resumed.json()["backends"], whole.json()["backends"]);
    assert!(!saved.is_empty());
    assert!(saved.is_subset(&resumed.ids()), "{saved:?}");
    assert_eq!(resumed.ids(), whole.ids());
    let replayed = |pack| {
        desk.run(&format!("replay {pack} --device emulator --json"))
            .exits(1)
    };
    assert_eq!(
        replayed("out.pack").json()["backends"],
        replayed("whole.pack").json()["backends"]
    );
    let mut files = walkdir::WalkDir::new(desk.path("out/findings"))
        .into_iter()
        .flatten();
    assert!(files.all(|file| !file.file_name().to_string_lossy().starts_with('.')));
}

#[test]
#[ignore = "needs root, to mount a small disk"]
fn a_full_disk_ends_the_hunt_and_damages_nothing() {
    let desk = Desk::new();
    let tools = desk.faulty_nvrtc("bad", "popc.b>!,max.s32>max.u32");
    let hunt = format!("{WARPSMITH} hunt {tools} --seeds 32..96 --out disk/out");
    let on_disk = |size: &str, script: &str| -> Ran {
        let script = format!("mkdir -p disk; mount -t tmpfs -o size={size} tmpfs disk; {script}");
        let mut unshare = Command::new("unshare");
        unshare
            .args(["--mount", "sh", "-c", &script])
            .current_dir(desk.path(""));
        unshare.output().unwrap().into()
    };
    for size in ["32k", "160k", "224k"] {
        let resume = format!("mount -o remount,size=64m disk; {hunt} --json");
        let ran = on_disk(
            size,
            &format!("{hunt} >/dev/null; [ $? = 2 ] || exit 9; {resume}"),
        );
        assert!(
            ran.stderr.contains("No space left on device"),
            "{}",
            ran.stderr
        );
        assert_eq!(ran.exits(1).json()["kernels"], 64);
    }
    on_disk("1m", &format!("TMPDIR=$PWD/disk {hunt}")).complains("is full; make room");
}
