warpsmith 1
blocks 1
threads 64
option arch = "sm_100"
option ptxas_registers = "32"
buffer in0: u8[128] align 16 = [
    57, 127, 2, 223, 0, 0, 112, 31, 101, 242, 2, 168, 0, 255, 201, 1,
    3, 7, 49, 127, 2, 8, 12, 12, 254, 1, 129, 105, 95, 253, 0, 5,
    1, 150, 253, 0, 9, 128, 1, 33, 255, 255, 255, 255, 128, 0, 0, 0,
    0, 41, 9, 0, 38, 254, 0, 255, 96, 232, 1, 114, 54,
]
shared s4: u32[256] align 16
buffer out23: u8[192] align 16
buffer out24: u8x2[64] align 16
buffer in25: u32x2[128] = [
    0x8000807f, 9, 1, 2, 0x1ffffff, 3, 0xe7b7482e, 0x1b7caf7d, 6, 7, 0xfb6d69fb, 1, 0xfffffffe, 0x2ef9cf1d, 0, 0x473e1e23,
    0x61820910, 0x80010101, 0xff000001, 6, 0x21059de3, 0xc8f30dd3, 1, 2, 0, 0x1000080, 0xfffffffc, 0x6a9459de, 0xfff80000, 1, 0x808001ff, 127,
    0x692b1a3c, 1, 1, 1, 1, 0, 4, 0x98aaf2b, 0x8000, 0x7f018080, 8, 0xffffff80, 128, 0x86f6875, 9, 0,
    0x3c6c7a20, 0xffffff00, 0xff7f807f, 0, 0xfffff800, 1, 4, 3, 0x72d8986e, 0x41dd3b00, 1, 0x40001, 0x3e958aeb,
]
buffer io26: u32x2[256] align 16 = [
    0x304165f1, 0xb7d52271, 10, 8, 0xb6eefc51, 0x177ccca, 12, 0xef5676f1, 0x7fffff00, 0xb9de624a, 0xeea193c9, 0x4c14aa5d, 0, 0xfffffff8, 0x34769dcc, 0xfffffffc,
    0, 1, 0xfffffffe, 0x3ffffff, 0xffffffff, 0, 5, 0x800180, 0xfffffffe, 0x2275a479, 0xe1e6f972, 1, 0x80808000, 0, 0x80000000,
]
shared s27: u32x2[256] align 16
buffer out41: u32x2[256] align 16
param p15 = u8x2(8, 204)
param p16 = 1u8

kernel {
    local l18: u8[16] align 16
    local l36: u32x2[4]
    let v19 = cast<u8>(broadcast<2>(blocks))
    let v20 = in0[add(gid, 6u32)]
    for@rotated@vectorize i21 = 0u32 while lt 4u32 step 1u32 {
        s4[add(mul(thread, 4u32), i21)] = xor(0x5fb08565u32, i21)
    }
    for i22 = popcount(cast<u32>(p16)) while lt 16u32 step 1u32 {
        l18[add(0u32, i22)] = xor(cast<u8>(cast<u64>(cast<i32>(v20))), cast<u8>(i22))
    }
    out23[gid] = cast<u8>(extract(s4[add(mul(thread, 4u32), 1u32)] as u32x2 stride 1, 1u32))
    for i37 = 0u32 while lt 4u32 step 1u32 {
        s27[add(mul(thread, 4u32), i37)] = xor(add(mul(cast<u32>(cast<i16>(in25[add(gid, 1u32)])), cast<u32>(cast<i16>(broadcast<2>(v20)))), u32x2(0x7fff)), broadcast<2>(i37))
    }
    for i38 = 0u32 while lt 4u32 step 1u32 {
        l36[add(0u32, i38)] = xor(broadcast<2>(i38), broadcast<2>(i38))
    }
    v20 = cast<u8>(extract(convert<global>(convert<generic>(io26))[add(mul(gid, 4u32), 3u32)], 1u32))
    v20 = xor(v20, cast<u8>(extract(in25[and(io26[add(mul(gid, 4u32), and(cast<u32>(cast<i16>(cast<u8>(cast<u32>(p16)))), 3u32))] as u32, 7u32)], 1u32)))
    if in_space<shared>(offset(convert<generic>(l36), and(extract(in25[1u32], 1u32), 1u32))) {
        let q39 = convert<shared>(offset(convert<generic>(l36), and(extract(in25[1u32], 1u32), 1u32)))
        let v40 = popcount(when(in_space<constant>(when(ge(cast<u32>(v20), cast<u32>(p16)), convert<generic>(offset(io26, mul(gid, 4u32))), convert<generic>(offset(io26, mul(gid, 4u32))))), convert<constant>(when(ge(cast<u32>(v20), cast<u32>(p16)), convert<generic>(offset(io26, mul(gid, 4u32))), convert<generic>(offset(io26, mul(gid, 4u32)))))[0u32] align 2, min(cast<u32>(broadcast<2>(v20)), max(cast<u32>(p15), cast<u32>(p15)))))
        q39 = select(le(extract(v40, 0u32), extract(in25[add(gid, 3u32)], 1u32)), offset(s27, mul(thread, 4u32)), q39)
        q39 = offset(s27, mul(thread, 4u32))
        out41[gid] = q39[0u32]
    } else {
        let q42 = select(gt(cast<i32>(extract(v19, 0u32)), cast<i32>(gid)), offset(in25, and(cast<u32>(cast<i16>(block)), 124u32)), offset(in25, and(extract(in25[2u32], 1u32), 124u32)))
        out41[add(gid, 64u32)] = cast<u32>(shuffle<0, 1>(q42[1u32] as u16x3, u16x3(0x3a36, 12, 0xffff)))
    }
    out41[add(gid, 128u32)] = s27[add(mul(thread, 4u32), 1u32)]
    out41[add(gid, 192u32)] = l36[0u32]
    out23[add(gid, 64u32)] = extract(l18[and(cast<u32>(extract(v19, 1u32)), 3u32)] as u8x2 stride 4@packed, 1u32)
    out24[gid]@packed = v19
    out23[add(gid, 128u32)] = not(v20)
}
