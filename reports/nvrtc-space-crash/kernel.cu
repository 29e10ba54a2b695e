__constant__ unsigned k0_c0[1];

extern "C" __global__ void k0(unsigned *in0, unsigned *in1, unsigned *out0, unsigned p0, unsigned p1) {
    if (p0) {
        unsigned *v0 = (unsigned *)__cvta_shared_to_generic(__cvta_generic_to_shared(p1 != 0 ? k0_c0 : in0 + in1[0u]));
        out0[0u] = __isShared(v0) != 0 ? v0[0u] : 0u;
    }
}
