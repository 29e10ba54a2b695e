threads 2
buffer a: i32[16] = [-1, 2, -3, 4, 5, -6, 7, 8, 9, 10, -11, 12, 13, 14, 15, -16]
buffer out: i32x4[4]
kernel {
    let v = a[mul(gid, 8)] as i32x4
    let steps = ramp<4>(cast<i32>(gid), 3)
    out[gid] = max(v, steps)
    out[add(gid, 2)] = add(v, broadcast<4>(a[gid]))
}
