warpsmith 1
threads 2
buffer out: u32[4]
param p = 3u32
kernel {
    let bytes = u8x4(1, 2, 3, 4)
    out[gid] = mul(p, gid)
    if lt(gid, p) { out[add(gid, 2)] = xor(bitcast<u32>(bytes), p) }
}
