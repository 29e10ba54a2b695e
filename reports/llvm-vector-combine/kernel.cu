#define __align__(n) __attribute__((aligned(n)))
struct __align__(8) uint2 { unsigned x, y; };
static __attribute__((device)) inline __attribute__((always_inline)) uint2 make_uint2(unsigned x, unsigned y) { return {x, y}; }
typedef unsigned simd_u32x2 __attribute__((ext_vector_type(2)));
typedef simd_u32x2 simd_u32x2_align8 __attribute__((may_alias, aligned(8)));

extern "C" __attribute__((global)) void k0(uint2 *out0, uint2 p0) {
    uint2 v0 = make_uint2(
        0xffffffffu + ((0u << 16u) >> 16u) * ((p0.x << 24u) >> 24u) + ((0u << 0u) >> 16u) * ((p0.x << 16u) >> 24u),
        0xffffffffu + ((1u << 16u) >> 16u) * ((p0.y << 24u) >> 24u) + ((1u << 0u) >> 16u) * ((p0.y << 16u) >> 24u)
    );
    *(simd_u32x2_align8 *)out0 = simd_u32x2{v0.x, v0.y} * simd_u32x2{0u, 1u};
}
