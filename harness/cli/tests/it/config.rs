//! `warpsmith.toml`, and files as people type them.

use crate::cli::{Desk, PINNED};

const CLEAN: &str = r#"backends = ["nvrtc"]
seeds = "32..36"
device = "emulator"
install = true
reduce = false
out = "out"
size = 20
focus = ["min-max"]

[versions]
ptxas = "13.5"

[builds]
nvrtc = "bad"

[options]
arch = "sm_86"
"#;

/// As from Notepad, with tabs and blank lines.
fn untidy(text: &str) -> String {
    let lines = text.lines().map(|line| format!("\t{line}  \r\n\r\n"));
    format!("\u{feff}{}", lines.collect::<String>())
}

#[test]
fn a_file_says_what_flags_say_and_flags_override_it() {
    let desk = Desk::new();
    let tools = desk.faulty_nvrtc("team/bad", "add.s64>!");
    desk.write("team/warpsmith.toml", CLEAN);
    let recipe = "--size 20 --focus min-max --option arch=sm_86";
    let by_flags = desk.run(&format!(
        "hunt {tools} {recipe} --seeds 32..36 --no-reduce --json"
    ));
    let by_file = desk
        .run("hunt --config team/warpsmith.toml --json")
        .exits(1);
    assert_eq!(by_file.json()["backends"], by_flags.json()["backends"]);
    let example = format!(
        "team/out/findings/{}/examples/32.ws",
        by_file.ids().first().unwrap()
    );
    let generated = desk.run(&format!("gen --seed 32 -b nvrtc {recipe}")).stdout;
    assert!(generated.contains("sm_86") && desk.read(example) == generated);

    let mut overridden = desk.command("hunt --use nvrtc@13.5 --seeds 0..2 --out good --json");
    let ran = crate::cli::Ran::from(overridden.current_dir(desk.path("team")).output().unwrap());
    assert_eq!(ran.exits(0).json()["kernels"], 2);
}

#[test]
fn untidy_files_give_the_results_of_clean_ones() {
    let desk = Desk::new();
    let tools = desk.faulty_nvrtc("bad", "max.s32>max.u32");
    let kernel = "threads 1\nbuffer a: i32[2] = [-5, 3]\nkernel {\na[0] = max(a[0], a[1])\n}";
    desk.write("k.ws", kernel);
    desk.write("typed.WS", untidy(&kernel.to_uppercase()));
    let result = |file| desk.run(&format!("run {file} --json")).json()["results"][0].clone();
    assert_eq!(result("k.ws")["buffers"], result("typed.WS")["buffers"]);

    desk.run(&format!("reduce typed.WS {tools} --out found"))
        .exits(0);
    let list = desk.read("found/known.toml");
    let shout = |line: &str| match line.starts_with("repairs") || line.starts_with("title") {
        true => line.to_owned(),
        false => line.to_uppercase(),
    };
    let shouted: Vec<_> = list.lines().map(shout).collect();
    desk.write("typed.toml", untidy(&shouted.join("\n")));
    desk.run(&format!("run k.ws {tools}")).exits(1);
    desk.run(&format!("run k.ws {tools} --known typed.toml"))
        .exits(0);

    desk.write("clean.toml", CLEAN);
    let shouted = CLEAN
        .to_uppercase()
        .replace("BAD", "bad")
        .replace("\"13.5\"", "13.5");
    desk.write("warpsmith.toml", untidy(&shouted));
    let clean = desk.run("hunt --config clean.toml --json");
    let typed = desk.run("hunt --json");
    assert_eq!(typed.json()["out"], "OUT");
    assert_eq!(typed.json()["backends"], clean.json()["backends"]);
}

#[test]
fn a_slip_is_named_with_what_was_meant() {
    let desk = Desk::new();
    for (text, complaint) in [
        (
            "\nbackend = ['llvm']",
            "line 2: there is no key `backend`; did you mean `backends`?",
        ),
        ("cpu_limit = '5s'", "did you mean `cpu-limit`?"),
        ("[version]", "did you mean `versions`?"),
        ("[versions]\nlvm = '23'", "did you mean `llvm`?"),
        ("[options]\nptxasopt = 3", "did you mean `ptxas_opt`?"),
        ("[options]\nptxas_opt = 7", "one of 3, 2, 1, 0"),
        ("[versions]\nllvm = 7", "llvm has no managed version `7`"),
        (
            "[versions]\nllvm = 23\n[builds]\nllvm = 'x'",
            "llvm is in both",
        ),
        ("time = 10", "cannot use \"10\" in `time`"),
        ("backends = 'llvm'", "line 1: invalid type"),
        ("format = 2", "upgrade"),
        (&format!("a = {}", "[".repeat(100_000)), "recurs"),
        (&" ".repeat(5 << 20), "larger than the limit"),
    ] {
        desk.write("warpsmith.toml", text);
        let ran = desk.run(&format!("hunt --seeds 0..1 --time 1s {PINNED}"));
        ran.complains(complaint).complains("warpsmith.toml");
    }
    desk.run("hunt --config absent.toml")
        .complains("absent.toml: No such file");
}

#[test]
fn every_command_has_examples_and_is_completed() {
    let desk = Desk::new();
    let script = desk.run("completions bash").exits(0).stdout;
    assert!(script.contains("--memory-limit"));
    for command in
        "hunt gen run reduce bisect report replay toolchain doctor completions".split(' ')
    {
        let help = desk.run(&format!("{command} --help")).exits(0).stdout;
        assert!(
            help.contains(&format!("\n  warpsmith {command} ")),
            "{help}"
        );
        assert!(script.contains(command));
    }
}
