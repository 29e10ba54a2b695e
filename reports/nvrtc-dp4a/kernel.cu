extern "C" __global__ void k0(int *out0, int p0) {
    int tmp0 = p0 >> 1;
    out0[0u] = 0u + (unsigned)((int)((unsigned)p0 << 24) >> 24) * ((int)((unsigned)tmp0 << 24) >> 24) + (unsigned)((int)((unsigned)p0 << 16) >> 24) * ((int)((unsigned)tmp0 << 16) >> 24) + (unsigned)((int)((unsigned)p0 << 8) >> 24) * ((int)((unsigned)tmp0 << 8) >> 24) + (unsigned)((int)((unsigned)p0 << 0) >> 24) * ((int)((unsigned)tmp0 << 0) >> 24);
}
