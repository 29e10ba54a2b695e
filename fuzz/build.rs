//! Keeps the edges of warpsmith's own crates from libFuzzer, in the targets that fuzz a compiler.
//!
//! cargo-fuzz instruments every crate, and stable Rust has no way to exempt one. So the linker
//! sends the instrumentation's calls to `src/hooks.c`.

const TARGETS: [&str; 4] = ["spirv_opt", "lanes", "address_spaces", "loops"];

fn main() {
    println!("cargo::rerun-if-changed=src/hooks.c");
    cc::Build::new().file("src/hooks.c").compile("hooks");

    let mut hooks = Vec::from(["8bit_counters_init", "pcs_init"].map(String::from));
    hooks.extend(["trace_pc_indir", "trace_switch"].map(String::from));
    for bytes in [1, 2, 4, 8] {
        hooks.extend(["cmp", "const_cmp"].map(|kind| format!("trace_{kind}{bytes}")));
    }
    let wrap = |hook| format!(",--wrap=__sanitizer_cov_{hook}");
    let wraps: String = hooks.into_iter().map(wrap).collect();
    for target in TARGETS {
        println!("cargo::rustc-link-arg-bin={target}=-Wl,--wrap=main{wraps}");
    }
}
