//! Grouping, known bugs, baselines, `reduce` and `bisect`.

use serde_json::Value;

use crate::cli::{Desk, PINNED};

const MAX: &str = "threads 1
buffer a: i32[4] = [-5, 3, 7, 9]
kernel {
    a[2] = add(a[2], a[3])
    for i = 0u32 while lt 2u32 step 1u32 { a[3] = xor(a[3], a[2]) }
    a[0] = max(a[0], a[1])
}";

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap()
}

#[test]
fn faults_are_grouped_then_known_and_then_fixed() {
    let desk = Desk::new();
    let faults = "brev.b>!,popc.b32>clz.b32 ";
    let flags = desk.faulty_nvrtc("two", faults);
    let seeds = "--seeds 32..96 --json";
    let findings = desk
        .run(&format!("hunt {flags} {seeds}"))
        .exits(1)
        .findings();
    let kinds: Vec<_> = findings
        .iter()
        .map(|finding| text(finding, "kind"))
        .collect();
    assert!(
        kinds.len() <= 4 && kinds.contains(&"crash") && kinds.contains(&"wrong-result"),
        "{findings:?}"
    );
    assert!(findings.iter().all(|finding| finding["stage"] == "nvrtc"));

    let entry = |finding: &Value| desk.read(format!("{}/known.toml", text(finding, "path")));
    desk.write("known.toml", findings.iter().map(entry).collect::<String>());
    let known = desk
        .run(&format!(
            "hunt {flags} {seeds} --known known.toml --out again"
        ))
        .exits(0);
    assert!(known.findings().len() >= 2);
    assert!(
        known
            .findings()
            .iter()
            .all(|finding| finding["known"] == true)
    );

    let flags = desk.faulty_nvrtc("three", &format!("{faults},max.s32>max.u32"));
    let more = desk
        .run(&format!(
            "hunt {flags} {seeds} --known known.toml --out more"
        ))
        .exits(1);
    let is_new = |finding: &Value| finding["known"] == false && finding["kind"] == "wrong-result";
    assert!(more.findings().iter().any(is_new));

    let real = desk.run(&format!(
        "hunt -b nvrtc --seeds 0..1 --json --known known.toml {PINNED}"
    ));
    assert_eq!(
        real.exits(0).json()["fixed"].as_array().unwrap().len(),
        findings.len()
    );
}

#[test]
fn one_wrong_instruction_has_one_id_whatever_construct_shows_it() {
    let desk = Desk::new();
    let flags = desk.faulty_nvrtc("bad", "max.s32>max.u32");
    let findings = ["max(a[0], a[1])", "select(gt(a[0], a[1]), a[0], a[1])"].map(|value| {
        let name = &value[..3];
        let kernel = format!("threads 1\nbuffer a: i32[2] = [-5, 3]\nkernel {{ a[0] = {value} }}");
        desk.write(&format!("{name}.ws"), kernel);
        let ran = desk.run(&format!("reduce {name}.ws {flags} --json"));
        ran.exits(0).findings().remove(0)
    });
    assert_eq!(findings[0]["id"], findings[1]["id"]);
    assert!(text(&findings[1], "title").ends_with("max.u32 should be max.s32"));
}

#[test]
fn a_baseline_hides_only_what_fails_on_it_too() {
    let desk = Desk::new();
    desk.faulty_nvrtc("old", "popc.b>!");
    let flags = desk.faulty_nvrtc("new", "popc.b>!,max.s32>max.u32");
    let ran = desk
        .run(&format!(
            "hunt {flags} --baseline nvrtc=old --seeds 32..96 --no-reduce --json"
        ))
        .exits(1);
    assert!(ran.json()["backends"][0]["preexisting"].as_u64().unwrap() > 0);
    assert!(
        ran.findings()
            .iter()
            .all(|finding| finding["kind"] != "crash")
    );
    desk.run(&format!("hunt {flags} --baseline nvrtc=new"))
        .complains("the baseline is the nvrtc under test");
}

#[test]
fn reduce_writes_a_finding_whose_kernel_still_fails() {
    let desk = Desk::new();
    desk.write("k.ws", MAX);
    let flags = desk.faulty_nvrtc("bad", "max.s32>max.u32");
    let reduced = desk.run(&format!("reduce k.ws {flags} --json")).exits(0);
    assert_eq!(reduced.findings()[0]["statements"], 1);
    desk.run(&format!("run k-finding {flags}")).exits(1);
    let record: Value = serde_json::from_str(&desk.read("k-finding/finding.json")).unwrap();
    assert_eq!(record["wrong_lanes"][0]["thread"], 0);
    assert!(text(&record, "title").contains("max"), "{record}");

    let again = desk
        .run(&format!("reduce k-finding {flags} --json"))
        .exits(0);
    assert_eq!(again.findings()[0]["id"], record["id"]);
    desk.run(&format!("reduce k.ws -b nvrtc {PINNED}"))
        .complains("passes it");
    desk.run(&format!("reduce k.ws {flags} --out bad"))
        .complains("holds other files");
}

#[test]
fn a_real_miscompile_is_blamed_on_its_pass() {
    let desk = Desk::new();
    desk.write(
        "k.ws",
        "threads 1\noption llvm_passes = \"default<O2>\"\nbuffer a: u8x2[1] = [3, 5]
         kernel { a[0] = fshl(u8x2(0), a[0], u8x2(0, 1)) }",
    );
    desk.run(&format!("reduce k.ws -b llvm --use llvm@23 {PINNED}"))
        .exits(0);
    let record: Value = serde_json::from_str(&desk.read("k-finding/finding.json")).unwrap();
    assert_eq!(
        [text(&record, "stage"), text(&record, "pass")],
        ["opt", "instcombine"]
    );
}

#[test]
fn bisect_tells_good_from_bad_on_real_versions() {
    let desk = Desk::new();
    desk.write(
        "k.ws",
        "threads 1\nbuffer a: u8[32] = [1, 2, 3]\nbuffer out: u8x16[1]
         kernel { out[0] = a[1] as u8x16 align 1 }",
    );
    desk.run(&format!("doctor --use llvm@23 {PINNED}")).exits(0);
    desk.run(&format!(
        "reduce k.ws -b llvm --use llvm@19 --device emulator {PINNED}"
    ))
    .exits(0);
    let bisection = desk
        .run("bisect k-finding --device emulator --json")
        .exits(0)
        .json();
    let standing = |major: &str| {
        let mut versions = bisection["versions"].as_array().unwrap().iter();
        text(
            versions
                .find(|point| text(point, "version").starts_with(major))
                .unwrap(),
            "standing",
        )
    };
    assert_eq!([standing("19"), standing("23")], ["bad", "good"]);
    assert!(text(&bisection, "last_bad").starts_with("19"));
    assert!(text(&bisection, "first_fixed") > "20");
}

#[test]
fn damage_is_named_and_the_other_findings_are_still_reported() {
    let desk = Desk::new();
    let flags = desk.faulty_nvrtc("bad", "popc.b>!,max.s32>max.u32");
    let line = format!("hunt {flags} --seeds 32..64 --no-reduce --out out --json");
    let findings = desk.run(&line).exits(1).findings();
    let record = format!("{}/finding.json", text(&findings[0], "path"));
    desk.write(&record, &desk.read(&record)[..40]);
    let ran = desk
        .run(&line)
        .complains(&format!("{record}: EOF while parsing"));
    assert_eq!(ran.findings().len(), findings.len() - 1);
    assert!(!ran.findings().is_empty());

    desk.write("known.toml", "[[bug]]\nid = 3");
    desk.run("hunt --known known.toml")
        .complains("known.toml: line 2: invalid type: integer `3`, expected a string");
}

#[test]
fn an_address_in_a_space_reaches_the_code_generator() {
    let desk = Desk::new();
    desk.write(
        "k.ws",
        "threads 1\nbuffer out: u32[1]\nparam i = 1u32\nshared s: u32[4]
         kernel {
             let p = convert<generic>(s)
             out[0] = when(in_space<global>(p), convert<global>(p)[i], 7)
         }",
    );
    let run = |version: u32| desk.run(&format!("run k.ws -b clang --use clang@{version} {PINNED}"));
    let crash = run(19).exits(1).stdout;
    assert!(
        crash.contains("Cannot cast between two non-generic"),
        "{crash}"
    );
    run(23).exits(0);
}

/// Reduces the first kernel, and tells of each other whether it then counts as known.
fn known_by_the_first(desk: &Desk, flags: &str, kernels: &[&str]) -> Vec<bool> {
    for (at, kernel) in kernels.iter().enumerate() {
        desk.write(&format!("{at}.ws"), kernel);
    }
    desk.run(&format!("reduce 0.ws {flags}")).exits(0);
    let is_known = |at| {
        let ran = desk.run(&format!(
            "run {at}.ws {flags} --known 0-finding/known.toml --json"
        ));
        ran.findings()[0]["known"] == true
    };
    (1..kernels.len()).map(is_known).collect()
}

#[test]
fn a_trigger_covers_every_ordering_of_a_real_miscompile() {
    let compare = |op| {
        format!(
            "threads 1\nbuffer a: i8x4[2] = [-1, 1, -1, 1, 1, -1, 1, -1]\nbuffer out: i8x4[1]
             kernel {{ out[0] = select({op}(a[0], a[1]), a[0], i8x4(5)) }}"
        )
    };
    let kernels = ["lt", "ge", "gt"].map(compare);
    let flags = format!("-b llvm --use llvm@21 {PINNED}");
    let known = known_by_the_first(
        &Desk::new(),
        &flags,
        &kernels.each_ref().map(String::as_str),
    );
    assert_eq!(known, [true, true]);
}

#[test]
fn triggers_tell_a_kernels_parameters_from_a_helpers() {
    let parameter = |ty| {
        format!(
            "threads 1\nbuffer a: {ty}[1]\nparam b = 1u8\nparam p = {ty}(1, 2)\nkernel {{ a[0] = p }}"
        )
    };
    let helper = |ty| {
        format!(
            "threads 1\nbuffer a: {ty}[1] = [1, 2]
             fn@noinline f(v: {ty}) -> {ty} {{ return not(v) }}
             kernel {{ let v = f(a[0]) a[0] = v }}"
        )
    };
    let flags = format!("-b llvm --use llvm@19 {PINNED}");
    let known = |kernels: [String; 3]| {
        known_by_the_first(
            &Desk::new(),
            &flags,
            &kernels.each_ref().map(String::as_str),
        )
    };
    let ([p, other_p], [h, other_h]) = (
        ["u8x2", "i8x2"].map(parameter),
        ["u8x2", "i8x2"].map(helper),
    );
    assert_eq!(known([p.clone(), other_p, h.clone()]), [true, false]);
    assert_eq!(known([h, other_h, p]), [true, false]);
}
