threads 4
buffer a: i32[4] = [3, -1, 4, 2]
buffer out: i32[4]
shared s: i32[4]
kernel {
    let sum = when(lt(gid, 3), a[add(gid, 1)], 0)
    for i = 1i32 while lt 7 step 2 { sum = add(sum, i) }
    while gt(sum, 5) { sum = sub(sum, 4) }
    s[gid] = select(lt(a[gid], 0), sum, a[gid])
    barrier
    out[gid] = s[xor(gid, 1)]
}
