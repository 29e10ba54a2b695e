threads 4
buffer out: u16x2[8]
buffer total: u64[1]
constant steps: i8[2] = [-3, 5]
shared tile: u32[4]

fn step_of(i: i8) -> i8 {
    return when(lt(i, 9), steps[and(i, 1)], steps[add(1, 1)])
}

kernel {
    let sum = 2i8
    for@rotated@nounroll i = 0i8 while lt add(sum, 1) step 1 {
        let next = step_of(i)
        switch next {
            case -3, 4 { continue }
            default { sum = add(sum, next) }
        }
    }
    while lt(add@expanded(sum, 1), 100) {
        switch thread {
            case 1 { break }
        }
        sum = mul(sum, 2)
    }
    tile[thread] = cast<u32>(sum)
    barrier
    out[mul(thread, 2)] as u16x3 = cast<u16>(broadcast<3>(tile[xor(thread, 1)]))
    if@predicated eq(thread, 0) { atomic max(total, 0, 5u64) }
}
