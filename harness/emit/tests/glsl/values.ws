threads 1
buffer out: i64[10]
param bytes = u8x3(1, 2, 200)
param n = -7i16
param word = 0x80000001u32

kernel {
    let least = min(-9223372036854775808i64, cast<i64>(-32768i16))
    let@memory main = add(least, 1)
    out[0] = xor(least, main)
    out[1] = cast<i64>(bitcast<i32>(insert(u8x4(1, 2, 3, 4), 3, extract(bytes, and(word, 1)))))
    out[2] = bitcast<i64>(cast<u16>(shuffle<2, 0, 4, 3>(mul(bytes, 3), ramp<3>(1u8, 2))))
    out[3] = cast<i64>(add(abs@fused(n), clz(n)))
    out[4] = cast<i64>(min@fused(max(n, -1), 1))
    out[5] = cast<i64>(add_sat(mul_high(word, word), and@fused(shr(word, 28), 15)))
    out[6] = cast<i64>(and(eq@packed(n, 3), ne@fused(word, 0)))
    out[7] = when(lt(n, 0), cast<i64>(neg@expanded(n)), div(1i64, 0))
}
