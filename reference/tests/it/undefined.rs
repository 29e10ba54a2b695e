//! Each undefined act is caught where it happens, and its nearest defined neighbour is not.

use warpsmith_reference::{Act, Profile, Rule, interpret};

use crate::parsed;

/// Two blocks of four threads. `?` stands for the piece that decides whether it is defined.
fn kernel(helpers: &str, body: &str, piece: &str) -> String {
    let text = format!(
        "blocks 2 threads 4
        buffer out: u32[8] align 16
        buffer pairs: u32x2[4]
        shared s: u32[4]
        constant c: u32[8]
        {helpers}
        kernel {{
            local l: u32[2]
            {body}
        }}"
    );
    text.replace('?', piece)
}

/// The statement that must be blamed is on the line that ends in `//!`.
#[track_caller]
fn assert_caught(text: &str, profile: &Profile, act: Act, gid: u32) {
    let parsed = parsed(text);
    let undefined = interpret(&parsed.case, profile).expect_err(text);
    let line = text.lines().position(|line| line.ends_with("//!")).unwrap();
    let found = (undefined.act, undefined.block, undefined.thread);
    assert_eq!(found, (act, gid / 4, gid % 4), "{undefined}\n{text}");
    assert_eq!(
        parsed.position(&undefined).line as usize,
        line + 1,
        "{text}"
    );
}

#[track_caller]
fn assert_defined(text: &str, profile: &Profile) {
    if let Err(undefined) = interpret(&parsed(text).case, profile) {
        panic!("{undefined}\n{text}");
    }
}

#[track_caller]
fn catches_in(helpers: &str, body: &str, [bad, good]: [&str; 2], act: Act, gid: u32) {
    assert_caught(&kernel(helpers, body, bad), &Profile::FULL, act, gid);
    assert_defined(&kernel(helpers, body, good), &Profile::FULL);
}

/// `pieces` holds the undefined piece and then the defined one.
#[track_caller]
fn catches(body: &str, pieces: [&str; 2], act: Act, gid: u32) {
    catches_in("", body, pieces, act, gid);
}

/// The first piece is undefined under the rule alone.
#[track_caller]
fn rule_catches(rule: Rule, body: &str, [bad, good]: [&str; 2], act: Act, gid: u32) {
    let with = |rules| Profile {
        rules,
        ..Profile::FULL
    };
    assert_caught(&kernel("", body, bad), &with(rule.into()), act, gid);
    assert_defined(&kernel("", body, good), &with(rule.into()));
    assert_defined(&kernel("", body, bad), &with(!rule));
}

#[test]
fn out_of_bounds() {
    let act = Act::OutOfBounds;
    catches("out[add(gid, ?)] = 1 //!", ["1", "0"], act, 7);
    catches("let x = offset(out, 2)[?] //!", ["-3", "-2"], act, 0);
    catches("let p = offset(out, ?) //!", ["8", "7"], act, 0);
    catches("let x = out[gid] as ? //!", ["u8x8", "u8x4"], act, 7);
    catches(
        "let x = out[thread] as u32x2 stride ? //!",
        ["5", "4"],
        act,
        3,
    );
    catches("let x = out[?] //!", ["0x100000000u64", "0u64"], act, 0);
    catches("atomic add(out, add(gid, ?), 1) //!", ["2", "0"], act, 6);
    catches(
        "let x = ?(lt(gid, 4), c[mul(gid, 2)], 0) //!",
        ["select", "when"],
        act,
        4,
    );
}

#[test]
fn misaligned() {
    let act = Act::Misaligned;
    catches("let x = out[thread] as u64 align ? //!", ["8", "4"], act, 1);
    catches("let x = ?[0] as u64 align 8 //!", ["c", "out"], act, 0);
}

#[test]
fn uninitialised() {
    let act = Act::Uninitialised;
    catches("l[0] = 1 \n let x = l[?] //!", ["1", "0"], act, 0);
    catches("l[0] as ? = 1 \n let x = l[0] //!", ["u16", "u32"], act, 0);
    catches(
        "if ne(gid, ?) { l[0] = 1 } \n let x = l[0] //!",
        ["5", "8"],
        act,
        5,
    );
    let other_block = "if lt(block, ?) { s[thread] = 1 } \n let x = s[thread] //!";
    catches(other_block, ["1", "2"], act, 4);
    catches("atomic add(?, 0, 1) //!", ["s", "out"], act, 0);
    let helper = "fn f(fill: bool) { local t: u8[1] if fill { t[0] = 1 } \n let x = t[0] //!\n }";
    catches_in(helper, "f(true) f(?)", ["false", "true"], act, 0);
}

#[test]
fn race() {
    let act = Act::Race;
    catches("s[?] = 1 //!", ["0", "thread"], act, 1);
    let read_after_write = "s[thread] = 1 ? \n let x = s[xor(thread, 1)] //!";
    catches(read_after_write, ["", "barrier"], act, 0);
    let write_after_read = "let x = out[xor(gid, 1)] ? \n out[gid] = 1 //!";
    catches(write_after_read, ["", "barrier"], act, 0);
    let across_blocks = "out[gid] = 1 barrier \n let x = out[xor(gid, ?)] //!";
    catches(across_blocks, ["4", "1"], act, 0);
    catches(
        "atomic add(out, 0, 1) \n atomic ?(out, 0, 1) //!",
        ["xor", "add"],
        act,
        0,
    );
    catches(
        "atomic add(out, 0, 1) \n let x = out[?] //!",
        ["0", "1"],
        act,
        0,
    );
    catches(
        "if lt(gid, 2) { \n out[gid] as ? = 1 //!\n }",
        ["u64", "u32"],
        act,
        1,
    );
}

#[test]
fn divergent_barrier() {
    let act = Act::DivergentBarrier;
    catches("if ge(gid, ?) { \n barrier //!\n }", ["5", "4"], act, 5);
    catches(
        "if eq(?, 0) { return } \n barrier //!",
        ["thread", "block"],
        act,
        1,
    );
    catches(
        "for i = 0u32 while lt ? { \n barrier //!\n }",
        ["thread", "block"],
        act,
        1,
    );
    let both_arms = "if lt(?, 1) { \n barrier //!\n } else { barrier }";
    catches(both_arms, ["thread", "block"], act, 0);
}

#[test]
fn zero_divisor() {
    for op in ["div", "rem", "floor_div", "floor_mod"] {
        let body = format!("let x = {op}(gid, xor(gid, ?)) //!");
        catches(&body, ["6", "8"], Act::ZeroDivisor, 6);
    }
    let last_lane = "let x = div(u32x2(1), vector(1u32, xor(gid, ?))) //!";
    catches(last_lane, ["3", "8"], Act::ZeroDivisor, 3);
}

#[test]
fn wide_shift() {
    catches(
        "let x = shl(gid, add(gid, ?)) //!",
        ["25", "24"],
        Act::WideShift,
        7,
    );
    catches("let x = shr(1i8, ?) //!", ["-1", "7"], Act::WideShift, 0);
}

#[test]
fn overflow() {
    let act = Act::Overflow;
    catches(
        "let x = add_exact(cast<i8>(gid), ?) //!",
        ["121", "120"],
        act,
        7,
    );
    catches("let x = sub_exact(?, gid) //!", ["4u32", "7u32"], act, 5);
    catches(
        "let x = mul_exact(cast<u8>(gid), ?) //!",
        ["37", "36"],
        act,
        7,
    );
    catches("let x = div(?, -1) //!", ["-128i8", "-127i8"], act, 0);
    catches("let x = rem(?, -1) //!", ["-128i8", "-127i8"], act, 0);
    catches("for i = 125i8 while ? 127 { //!\n }", ["le", "lt"], act, 0);
}

#[test]
fn no_such_lane() {
    let act = Act::NoSuchLane;
    catches(
        "let x = extract(?(1), thread) //!",
        ["u8x3", "u8x4"],
        act,
        3,
    );
    let negative = "let x = insert(u8x4(1), sub(cast<i8>(thread), ?), 2) //!";
    catches(negative, ["1", "0"], act, 0);
}

#[test]
fn wrong_space() {
    let act = Act::WrongSpace;
    let after = |rest: &str, region: &str| {
        format!(
            "let p = select(lt(gid, ?), convert<generic>(out), convert<generic>({region}))\n{rest} //!"
        )
    };
    catches(
        &after("let q = convert<global>(p)", "s"),
        ["6", "8"],
        act,
        6,
    );
    catches(&after("p[gid] = 1", "c"), ["3", "8"], act, 3);
    catches(&after("atomic add(p, 0, 1)", "l"), ["2", "8"], act, 2);
}

#[test]
fn dangling_pointer() {
    let helper = "fn f(p: ptr<local, u32>) -> ptr<local, u32> { local t: u32[1]
        return select(eq(gid, ?), t, p) //!
    }";
    catches_in(helper, "let q = f(l)", ["3", "8"], Act::DanglingPointer, 3);
}

#[test]
fn too_many_steps() {
    catches(
        "while eq(gid, ?) { //!\n }",
        ["6", "8"],
        Act::TooManySteps,
        6,
    );
    // The statement, and eleven tests.
    let text = kernel("", "for i = 0 while lt 10 { //!\n }", "");
    let within = |steps| Profile {
        steps,
        ..Profile::FULL
    };
    assert_caught(&text, &within(11), Act::TooManySteps, 0);
    assert_defined(&text, &within(12));
}

#[test]
fn rule_against_negative_remainders() {
    let (rule, act) = (Rule::NoNegativeRemainder, Act::NegativeRemainder);
    rule_catches(
        rule,
        "let x = rem(sub(?, cast<i32>(gid)), 3) //!",
        ["5", "7"],
        act,
        6,
    );
    rule_catches(rule, "let x = floor_mod(5, ?) //!", ["-3", "3"], act, 0);
    rule_catches(rule, "let x = ?(-5, 3) //!", ["rem", "div"], act, 0);
}

#[test]
fn rule_against_wide_overflow() {
    let (rule, act) = (Rule::NoWideOverflow, Act::Overflow);
    rule_catches(
        rule,
        "let x = add(gid, ?) //!",
        ["0xfffffff9", "0xfffffff8"],
        act,
        7,
    );
    rule_catches(rule, "let x = sub(?, 1) //!", ["0u64", "0u16"], act, 0);
    rule_catches(
        rule,
        "let x = mul(0x10000, ?) //!",
        ["0x8000", "0x7fff"],
        act,
        0,
    );
    let down = "for i = ? while ne 0 step 0xffffffff { //!\n }";
    rule_catches(rule, down, ["1u32", "0u32"], act, 0);
    for (value, pieces) in [
        ("neg(?)", ["1u32", "1u16"]),
        ("abs(?)", ["-2147483648i32", "-2147483647i32"]),
        ("shl(?, 30)", ["2i32", "1i32"]),
        ("shl(?, 1)", ["-1i64", "-1i16"]),
        ("ramp<4>(?, 1)", ["0xfffffffdu32", "0xfffffffcu32"]),
    ] {
        rule_catches(rule, &format!("let x = {value} //!"), pieces, act, 0);
    }
}

#[test]
fn rule_that_lanes_touch_the_whole_vector() {
    let body = "if eq(gid, 0) { pairs[0].0 = 1 } if eq(gid, 2) { \n pairs[?].1 = 1 //!\n }";
    rule_catches(Rule::WholeVectorLanes, body, ["0", "1"], Act::Race, 2);
}

#[test]
fn the_report_has_the_thread_the_values_and_the_statement() {
    let parsed =
        parsed("blocks 2 threads 4\nkernel {\n  let x = add(gid, div(9u32, xor(gid, 6)))\n}");
    let undefined = interpret(&parsed.case, &Profile::FULL).unwrap_err();
    assert_eq!(parsed.position(&undefined).to_string(), "3:3");
    assert_eq!(undefined.site.expression, Some(2));
    assert_eq!(
        undefined.to_string(),
        "undefined behaviour in thread 2 of block 1: division by zero: div(9u32, 0u32)\n    \
        let x = add(gid, div(9u32, xor(gid, 6u32)))"
    );
}

#[test]
fn a_survey_names_each_undefined_expression_once() {
    let text = "buffer a: i32[32] kernel {
        for i = 0u32 while lt 3u32 step 1u32 { a[gid] = div(7i32, a[add(gid, 32u32)]) }
        if eq(shl(1u32, 40u32), 1u32) { a[gid] = rem(a[gid], 0i32) }
    }";
    let case = warpsmith_reference::parse(text).unwrap().case;
    let acts = warpsmith_reference::survey(&case, &Profile::FULL).unwrap_err();
    let seen: Vec<_> = acts
        .iter()
        .map(|one| (one.site.statement, one.act))
        .collect();
    assert_eq!(
        seen,
        [
            (1, Act::OutOfBounds),
            (2, Act::WideShift),
            (3, Act::ZeroDivisor)
        ]
    );
    assert_eq!(
        Err(acts[0].clone()),
        warpsmith_reference::interpret(&case, &Profile::FULL)
    );
}
