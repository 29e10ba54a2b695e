//! The batch script, on a real Slurm.

use std::process::Command;

use serde_json::Value;

use crate::cli::{Desk, Ran};
use crate::fixtures::WARPSMITH;

#[test]
#[ignore = "needs root, and Debian's slurm-wlm, munge and iproute2"]
fn four_shards_of_which_one_is_killed_give_the_answer_of_one_hunt() {
    let desk = Desk::new();
    // The tab keeps the second fault out of `atom.max` and `redux.sync.max`.
    let faults = r"popc.b>!,\tmax.s32>\tmax.u32,shf.l.wrap>shf.r.wrap";
    let tools = desk.faulty_nvrtc("bad", faults);
    let flags = format!("{tools} --seeds 0..384");
    let here = env!("CARGO_MANIFEST_DIR");
    let cluster = Command::new("unshare")
        .args(["--net", "--pid", "--fork", "--mount-proc", "sh"])
        .arg(format!("{here}/tests/it/two_nodes.sh"))
        .arg(format!("{here}/../../cluster/hunt.sbatch"))
        .args(flags.split(' '))
        .env("WARPSMITH", WARPSMITH)
        .current_dir(desk.path(""))
        .output();
    Ran::from(cluster.unwrap()).exits(0);
    assert_eq!(desk.read("nodes.txt"), "one\ntwo\n");
    let log = desk.read("warpsmith-1-1.log");
    let killed: Value = serde_json::from_str(&desk.read("results/1-of-4/hunt.json")).unwrap();
    assert_eq!(killed["runs"].as_array().unwrap().len(), 2, "{log}");

    let merged = desk.run("report results --out page --json").exits(1);
    let whole = desk.run(&format!("hunt {flags} --json")).exits(1);
    assert_eq!(merged.json()["interrupted"], false);
    assert_eq!(merged.json()["kernels"], 384);
    assert_eq!(merged.json()["backends"], whole.json()["backends"]);
    assert_eq!(merged.ids(), whole.ids());
    assert_eq!(whole.ids().len(), 3);
}
