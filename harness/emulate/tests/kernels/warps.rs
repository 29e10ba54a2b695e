//! Shuffles, votes and reductions.

use crate::{Kernel, TrapKind, kernel};

/// Two warps, which store `%r0`.
fn warps(body: &str) -> Kernel {
    kernel("", &format!("{body} st.global.u32 [own], %r0;")).grid(1, 64)
}

fn each(value: impl Fn(u32) -> u32) -> Vec<u32> {
    (0..64).map(value).collect()
}

#[test]
fn a_shuffle_stays_within_its_segment() {
    let shuffle = |mode, b, c| warps(&format!("shfl.sync.{mode}.b32 %r0, tid, {b}, {c}, -1;"));
    shuffle("idx", 35, 31).gives(&each(|t| t / 32 * 32 + 3));
    shuffle("idx", 9, 0x181f).gives(&each(|t| t / 8 * 8 + 1));
    shuffle("up", 3, 0x1800).gives(&each(|t| if t % 8 < 3 { t } else { t - 3 }));
    shuffle("down", 3, 0x101f).gives(&each(|t| if t % 16 > 12 { t } else { t + 3 }));
    // A butterfly may read an earlier segment, but not a later one.
    shuffle("bfly", 8, 0x181f).gives(&each(|t| t & !8));
    warps("shfl.sync.up.b32 %r1|%p0, tid, 1, 0, -1; selp.u32 %r0, 1, 0, %p0;")
        .gives(&each(|t| u32::from(t % 32 > 0)));
}

#[test]
fn votes_and_reductions_cover_the_mask() {
    let halves = "and.b32 %r1, tid, 16; shl.b32 %r1, 65535, %r1; sub.s32 %r2, tid, 20;
        setp.lt.u32 %p1, tid, 20;";
    let of_halves = |instruction: &str, expected: [u32; 4]| {
        let body = format!("{halves} {instruction}");
        warps(&body)
            .descending()
            .gives(&each(|t| expected[t as usize / 16]));
    };
    let as_number = "selp.u32 %r0, 1, 0, %p0;";
    of_halves(
        "vote.sync.ballot.b32 %r0, %p1, %r1;",
        [0xffff, 0xf0000, 0, 0],
    );
    of_halves(
        &format!("vote.sync.any.pred %p0, %p1, %r1; {as_number}"),
        [1, 1, 0, 0],
    );
    of_halves(
        &format!("vote.sync.all.pred %p0, !%p1, %r1; {as_number}"),
        [0, 0, 1, 1],
    );
    of_halves("redux.sync.add.u32 %r0, tid, %r1;", [120, 376, 632, 888]);
    of_halves(
        "redux.sync.min.u32 %r0, %r2, %r1;",
        [-20_i32 as u32, 0, 12, 28],
    );
    of_halves(
        "redux.sync.max.s32 %r0, %r2, %r1;",
        [-5_i32 as u32, 11, 27, 43],
    );
}

#[test]
fn a_thread_that_has_ended_is_excused_and_has_no_value() {
    let odd_leave = "and.b32 %r1, tid, 1; setp.ne.u32 %p0, %r1, 0; @%p0 exit;";
    warps(&format!("{odd_leave} redux.sync.add.u32 %r0, 1, -1;")).gives(&each(|t| 16 * (!t & 1)));
    let partners: Vec<_> = (0..64).map(|t| (t % 2 == 1).then_some(0)).collect();
    warps(&format!(
        "{odd_leave} shfl.sync.bfly.b32 %r0, tid, 1, 31, -1;"
    ))
    .gives_partly(&partners);
}

#[test]
fn a_wrong_mask_traps() {
    warps("redux.sync.add.u32 %r0, tid, 2;")
        .traps(TrapKind::Undefined, "a thread is not in its own warp mask");
    warps("setp.eq.u32 %p0, tid, 0; @%p0 bar.sync 0; vote.sync.any.pred %p1, %p0, -1; bar.sync 0;")
        .traps(
            TrapKind::Hang,
            "threads wait at a warp operation that others do not reach",
        );
}
