//! Warp operations, and atomics that give the old value.

use warpsmith_reference::{Act, Profile, Rule, interpret, parse};

use crate::{parsed, run};

/// Eight threads, of which each has one `x`.
fn kernel(body: &str) -> String {
    format!(
        "threads 8
        buffer out: i32[8] = [5, -1, 0, 7, 2, 2, -9, 4]
        kernel {{ let x = out[thread] {body} }}"
    )
}

fn act(text: &str, profile: &Profile) -> Option<Act> {
    let run = interpret(&parsed(text).case, profile);
    run.err().map(|undefined| undefined.act)
}

#[test]
fn each_warp_operation_works_within_its_groups() {
    for (operation, expected) in [
        ("warp_shuffle<4>(x, 7)", [7, 7, 7, 7, 4, 4, 4, 4]),
        (
            "warp_shuffle<8>(x, not(thread))",
            [4, -9, 2, 2, 7, 0, -1, 5],
        ),
        ("warp_shuffle_xor<4>(x, 6)", [0, 7, 5, -1, -9, 4, 2, 2]),
        ("warp_shuffle_up<4>(x, 1)", [5, 5, -1, 0, 2, 2, 2, -9]),
        ("warp_shuffle_down<8>(x, 3)", [7, 2, 2, -9, 4, 2, -9, 4]),
        ("warp_any<2>(lt(x, 0))", [1, 1, 0, 0, 0, 0, 1, 1]),
        ("warp_all<4>(ne(x, 0))", [0, 0, 0, 0, 1, 1, 1, 1]),
        ("warp_ballot<4>(gt(x, 0))", [9, 9, 9, 9, 11, 11, 11, 11]),
        ("warp_add<4>(x)", [11, 11, 11, 11, -1, -1, -1, -1]),
        ("warp_and<2>(x)", [5, 5, 0, 0, 2, 2, 4, 4]),
        ("warp_or<2>(x)", [-1, -1, 7, 7, 2, 2, -9, -9]),
        ("warp_xor<2>(x)", [-6, -6, 7, 7, 0, 0, -13, -13]),
        ("warp_min<8>(x)", [-9; 8]),
        (
            "warp_max<4>(cast<u32>(x))",
            [-1, -1, -1, -1, -9, -9, -9, -9],
        ),
    ] {
        let text = kernel(&format!("let y = {operation} out[thread] = cast<i32>(y)"));
        assert_eq!(run(&text), expected, "{operation}");
    }
}

#[test]
fn a_group_must_be_whole_and_under_vulkan_the_block() {
    let guarded = |count| {
        kernel(&format!(
            "if lt(thread, {count}) {{ let y = warp_add<4>(x) }}"
        ))
    };
    let vulkan = Profile {
        rules: Rule::BlockWideCollectives.into(),
        ..Profile::FULL
    };
    let divergent = Some(Act::DivergentWarp);
    assert_eq!(act(&guarded(4), &Profile::FULL), None);
    assert_eq!(act(&guarded(5), &Profile::FULL), divergent);
    assert_eq!(act(&guarded(4), &vulkan), divergent);
    assert_eq!(act(&guarded(8), &vulkan), None);
    let too_wide = kernel("let y = warp_any<16>(true)");
    assert_eq!(act(&too_wide, &Profile::FULL), divergent);
    assert_eq!(act(&too_wide, &vulkan), divergent);
}

#[test]
fn the_old_value_of_an_atomic_needs_an_element_that_no_other_thread_uses() {
    let own = "let old = atomic max(out, thread, 3) out[thread] = mul(old, out[thread])";
    assert_eq!(run(&kernel(own)), [25, -3, 0, 49, 6, 6, -27, 16]);
    let common = "barrier let old = atomic add(out, 0, 1)";
    assert_eq!(act(&kernel(common), &Profile::FULL), Some(Act::Race));
}

#[test]
fn an_effect_is_only_ever_the_value_of_a_let() {
    for body in [
        "x = warp_add<4>(x)",
        "let y = neg(atomic add(out, thread, 1))",
        "if warp_any<2>(true) { }",
    ] {
        let cause = parse(&kernel(body)).unwrap_err().cause;
        assert!(cause.contains("write `let NAME = "), "{cause}");
    }
}

#[test]
fn a_file_may_have_its_own_use_for_the_names_of_dot_products_and_warp_operations() {
    let text = "threads 1
        buffer warp_add: u32[1]
        fn dot2(warp_any: u32) -> u32 { return add(warp_any, 1) }
        kernel { let dot4 = dot2(6) warp_add[0] = dot4 }";
    assert_eq!(run(text), [7]);
}
