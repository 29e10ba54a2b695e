warpsmith 1
blocks 1
threads 4
buffer a: i32[4] = [3, -1, 4, 2]
buffer out: i32[4]
shared s: i32[4]

kernel {
    let sum = when(lt(gid, 3u32), a[add(gid, 1u32)], 0i32)
    for i = 1i32 while lt 7i32 step 2i32 {
        sum = add(sum, i)
    }
    while gt(sum, 5i32) {
        sum = sub(sum, 4i32)
    }
    s[gid] = select(lt(a[gid], 0i32), sum, a[gid])
    barrier
    out[gid] = s[xor(gid, 1u32)]
}
