#define __align__(n) __attribute__((aligned(n)))
struct __align__(4) short2 { short x, y; };
static __attribute__((device)) inline __attribute__((always_inline)) short2 make_short2(short x, short y) { return {x, y}; }

extern "C" __attribute__((global)) void k0(short2 *out0, short *out1) {
    short2 v0 = make_short2(0, 0);
    short v1 = 0;
    for (short _k0 = 7; _k0 > 0; _k0--) {
        for (short _k1 = 7; _k1 > (short)(1 + (_k0 & 1)); _k1--) {
            {
                short _k2 = _k1;
                if (_k2 < 19) {
                    do {
                        v1 = (2 % _k2) ^ v1;
                        v0 = make_short2(1 ^ v0.x, 1 ^ v0.y);
                    } while (_k2 += 2, _k2 < 19);
                }
            }
        }
    }
    out0[0u] = v0;
    out1[0u] = v1;
}
