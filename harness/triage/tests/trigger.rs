mod reduce_faults;

use reduce_faults::{Counting, Fault, on_two_threads};
use serde_json::{from_value, json, to_value};
use warpsmith_reference::{Name, Profile, Solved, parse};
use warpsmith_triage::reduce::reduce;
use warpsmith_triage::trigger::{Trigger, find, neutralise_all, widen};

const PROFILE: &Profile = &Profile::FULL;

fn reduced(failing: &Solved, fails: impl Fn(&Solved) -> bool + Sync) -> Solved {
    on_two_threads(|| reduce(failing, PROFILE, &Counting::new(1, &fails), &mut |_| {})).unwrap()
}

fn cures(trigger: &Trigger, fault: Fault, victims: &[Solved]) -> usize {
    let rewritten = victims
        .iter()
        .filter_map(|v| trigger.neutralise(v, PROFILE));
    rewritten.filter(|solved| !fault.breaks(solved)).count()
}

#[test]
fn a_trigger_cures_its_own_fault_and_no_other() {
    const VICTIMS: usize = 20;
    let victims = Fault::ALL.map(|fault| fault.victims().take(VICTIMS).collect::<Vec<_>>());
    for (fault, own) in Fault::ALL.into_iter().zip(&victims) {
        assert_eq!(own.len(), VICTIMS);
        for first in 0..3 {
            let small = reduced(&own[first], |s| fault.breaks(s));
            let judge = Counting::new(1, |s: &Solved| fault.breaks(s));
            let witnesses = [&own[first], &own[first + 1]];
            let trigger = on_two_threads(|| find(&small, &witnesses, PROFILE, &judge));
            let trigger = trigger.unwrap().expect("a trigger");
            let (cured, asked) = (cures(&trigger, fault, own), judge.asked());
            let stored = to_value(&trigger).unwrap();
            println!("{fault:?}: `{trigger}` cures {cured}, found in {asked}: {stored}");
            assert!(cured > VICTIMS / 2 && asked <= 60);
            assert_eq!(from_value::<Trigger>(stored).unwrap(), trigger);
            for (other, theirs) in Fault::ALL.into_iter().zip(&victims) {
                let hidden = cures(&trigger, other, theirs);
                assert!(
                    other == fault || hidden == 0,
                    "it hides {hidden} of {other:?}"
                );
            }
        }
    }
}

fn trigger(pattern: serde_json::Value, rewrite: &str) -> Trigger {
    from_value(json!({"code": {"pattern": pattern, "rewrite": rewrite}})).unwrap()
}

#[test]
fn a_trigger_widens_to_another_type_but_not_to_another_bug() {
    let pattern = json!({"kind": "max", "scalars": ["i8"], "vector": true});
    let narrow = trigger(pattern, "split-lanes");
    assert_eq!(narrow.to_string(), "max on i8 vectors");
    let widened = |fault: Fault| {
        let small = reduced(&fault.victims().next().unwrap(), |s| fault.breaks(s));
        assert!(!narrow.matches(&small));
        let judge = Counting::new(1, |s: &Solved| fault.breaks(s));
        widen(&narrow, &small, PROFILE, &judge).unwrap()
    };
    let wider = widened(Fault::VectorMax).unwrap().to_string();
    assert!(["max on i8/i32 vectors", "max on i8/u32 vectors"].contains(&wider.as_str()));
    assert_eq!(widened(Fault::SwappedSub), None);
}

#[test]
fn promotion_is_not_stretched_over_types_that_c_does_not_promote() {
    let pattern = json!({"kind": "promotion", "scalars": ["i8", "u8", "i16", "u16"]});
    let text = "threads 1 buffer a: i32[2] kernel { a[0] = cast<i32>(gt(a[0], sub(0, a[1]))) }";
    let small = Solved::new(parse(text).unwrap().case.into_case(), PROFILE).unwrap();
    let cured_by_anything = Counting::new(1, |_: &Solved| false);
    let wider = widen(
        &trigger(pattern, "widen"),
        &small,
        PROFILE,
        &cured_by_anything,
    );
    assert_eq!(wider.unwrap(), None);
}

#[test]
fn several_triggers_are_neutralised_at_once() {
    let faults = [Fault::VectorMax, Fault::LostTrip];
    let both = (faults[0].victims()).find(|solved| faults[1].breaks(solved));
    let triggers = [
        trigger(json!({"kind": "max", "vector": true}), "split-lanes"),
        trigger(json!({"kind": "for"}), "restate"),
    ];
    let steered = neutralise_all(&triggers, &both.unwrap(), PROFILE).unwrap();
    assert!(faults.iter().all(|fault| !fault.breaks(&steered)));
    assert_eq!(neutralise_all(&triggers, &steered, PROFILE), None);
}

#[test]
fn an_option_is_the_last_resort() {
    let key = Name::new("opt").unwrap();
    let mut case = Fault::VectorMax.victims().next().unwrap().to_case();
    case.options.insert(key, "3".into());
    let original = Solved::new(case, PROFILE).unwrap();
    let title = |fails: &(dyn Fn(&Solved) -> bool + Sync)| {
        let judge = Counting::new(4, fails);
        let trigger = find(&reduced(&original, fails), &[], PROFILE, &judge).unwrap();
        trigger.map(|trigger| trigger.to_string())
    };
    let optimised = |s: &Solved| s.options.contains_key(&key);
    let miscompiled = |s: &Solved| optimised(s) && Fault::VectorMax.breaks(s);
    assert_eq!(title(&miscompiled).unwrap(), "max on vectors");
    let stores = |s: &Solved| s.statements().iter().any(|stmt| stmt.access().is_some());
    assert_eq!(
        title(&|s| optimised(s) && stores(s)).unwrap(),
        "option opt=3"
    );
    assert_eq!(title(&stores), None);
}

#[test]
fn a_misspelt_trigger_is_refused_by_name() {
    let stored = json!({"code": {"pattern": {"kind": "less"}, "rewrite": "widen"}});
    let error = from_value::<Trigger>(stored).unwrap_err();
    assert!(error.to_string().contains("`less`"), "{error}");
}
