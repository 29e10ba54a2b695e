//! `report` as the last step of a nightly hunt: merging, the job summary and JUnit.

use std::process::Command;

use serde_json::{Value, json};

use crate::cli::Desk;

const HOSTILE: &str = "]]></failure>|\n# @all <b>&\u{1}\u{ffff}```";

fn copy(desk: &Desk, from: &str, to: &str) {
    let copied = Command::new("cp")
        .arg("-r")
        .args([desk.path(from), desk.path(to)])
        .status();
    assert!(copied.unwrap().success());
}

fn edit(desk: &Desk, path: &str, change: impl FnOnce(&mut Value)) {
    let mut record = serde_json::from_str(&desk.read(path)).unwrap();
    change(&mut record);
    desk.write(path, record.to_string());
}

#[test]
fn results_merge_to_one_answer_in_any_order_and_any_number_of_times() {
    let desk = Desk::new();
    let tools = desk.faulty_nvrtc("bad", "popc.b>!,xor.b32>and.b32");
    let hunt = |seeds, out| {
        desk.run(&format!(
            "hunt {tools} --no-reduce --seeds {seeds} --out {out}"
        ))
    };
    hunt("32..40", "a");
    copy(&desk, "a", "a-earlier");
    hunt("40..48", "a");
    hunt("48..56", "b");
    hunt("56..64", "c");
    copy(&desk, "b", "b-again");
    let answer = |folders: &str, out: &str| {
        let mut summary = desk
            .run(&format!("report {folders} --out {out} --json"))
            .json();
        for finding in summary["findings"].as_array_mut().unwrap() {
            finding["path"].take();
        }
        (summary, desk.read(format!("{out}/summary.md")))
    };
    let whole = answer("a b c", "all");
    assert_eq!(whole.0["kernels"], 32);
    assert!(!whole.0["findings"][0].is_null());
    answer("a-earlier b", "ab");
    answer("c b-again", "bc");
    for folders in [
        "c b-again a-earlier a b",
        "all",
        "ab bc a",
        "all all bc c",
        ".",
    ] {
        assert_eq!(answer(folders, "again"), whole, "{folders}");
    }
    answer("ab c", "ab");
    assert_eq!(answer("ab a", "ab"), whole);
    assert_eq!(answer("c", "ab"), answer("ab", "again"));

    hunt("0..8", "part --shard 0/3");
    let part = answer("part", "again").0;
    assert!(
        part["not_checked"]
            .to_string()
            .contains("lack 2 of 3 shards: 1, 2")
    );
    assert!(
        desk.read("again/junit.xml")
            .contains("<error message=\"some hunts are")
    );
}

#[test]
fn summaries_tell_new_from_known_and_fixed_and_keep_text_as_text() {
    let desk = Desk::new();
    let hunt = |faults: &str, more: &str| {
        let tools = desk.faulty_nvrtc("bad", faults);
        desk.run(&format!("hunt {tools} --seeds 32..64 --json {more}"))
    };
    let first = hunt("popc.b>!,max.s32>max.u32", "--out first").exits(1);
    let entry = |id: &String| desk.read(format!("first/findings/{id}/known.toml"));
    desk.write(
        "known.toml",
        first.ids().iter().map(entry).collect::<String>(),
    );
    let [crash, wrong] = &Vec::from_iter(first.ids())[..] else {
        panic!("{:?}", first.ids())
    };

    // Another hunt may name a wrong result after another of its triggers.
    copy(&desk, "first", "other");
    edit(&desk, "other/hunt.json", |hunt| {
        hunt["runs"] = json!(["other"])
    });
    edit(
        &desk,
        &format!("other/findings/{wrong}/finding.json"),
        |one| one["id"] = "z".into(),
    );
    assert_eq!(
        desk.run("report other first --out both --json").ids(),
        first.ids()
    );

    hunt("max.s32>max.u32", "--out night --known known.toml").exits(0);
    let report = desk.run("report night --out page --json").exits(0);
    assert_eq!(report.json()["fixed"][0]["id"], *crash);
    let summary = desk.read("page/summary.md");
    assert!(summary.starts_with("# warpsmith: 0 new findings\n"));
    assert!(
        summary.contains(&format!("no longer reproduce.\n\n- {crash}: ")),
        "{summary}"
    );

    let record = format!("first/findings/{crash}/finding.json");
    edit(&desk, &record, |one| {
        (one["title"], one["detail"]) = (HOSTILE.into(), HOSTILE.into())
    });
    desk.run("report night first --out page").exits(1);
    let summary = desk.read("page/summary.md");
    assert!(
        summary.contains("| \\]\\]\\>\\</failure\\>\\| #\u{2060} @\u{2060}all")
            && !summary.contains("## Fixed")
    );
    let read = "import json, xml.etree.ElementTree as T
suite = T.parse('page/junit.xml').find('testsuite')
counts = [len(suite.findall('.//' + tag)) for tag in ['testcase', 'failure', 'skipped']]
stated = [int(suite.get(key)) for key in ['tests', 'failures', 'skipped']]
print(json.dumps([counts, stated, suite.find('.//failure').get('message')]))";
    let mut python = Command::new("python3");
    let output = python
        .args(["-c", read])
        .current_dir(desk.path(""))
        .output();
    let seen: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let message = "]]></failure>| # @all <b>&\u{fffd}\u{fffd}```";
    assert_eq!(seen, json!([[3, 1, 1], [3, 1, 1], message]));
}
