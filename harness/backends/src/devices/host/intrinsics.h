// CUDA's integer functions, as the CUDA Math API and the Programming Guide define them.

#define CUDA_ORDER(R, A, B)                                                                   \
    static inline R min(A a, B b) { return (R)a < (R)b ? (R)a : (R)b; }                       \
    static inline R max(A a, B b) { return (R)a > (R)b ? (R)a : (R)b; }
// The absolute value of the least number is undefined, and the sanitizer sees that in the negation.
#define CUDA_INTEGER(T)                                                                       \
    CUDA_ORDER(T, T, T)                                                                       \
    CUDA_ORDER(unsigned T, unsigned T, unsigned T)                                            \
    CUDA_ORDER(unsigned T, T, unsigned T)                                                     \
    CUDA_ORDER(unsigned T, unsigned T, T)                                                     \
    static inline T abs(T a) { if (a < 0) a = -a; return a; }
CUDA_INTEGER(int)
CUDA_INTEGER(long)
CUDA_INTEGER(long long)
static inline long labs(long a) { return abs(a); }
static inline long long llabs(long long a) { return abs(a); }

static inline int __popc(unsigned a) { return __builtin_popcount(a); }
static inline int __popcll(uint64_t a) { return __builtin_popcountll(a); }
static inline int __clz(int a) { return a ? __builtin_clz(a) : 32; }
static inline int __clzll(int64_t a) { return a ? __builtin_clzll(a) : 64; }
static inline int __ffs(int a) { return __builtin_ffs(a); }
static inline int __ffsll(int64_t a) { return __builtin_ffsll(a); }
static inline uint64_t __brevll(uint64_t a) {
    uint64_t reversed = 0;
    for (int bit = 0; bit < 64; bit++) reversed = reversed << 1 | (a >> bit & 1);
    return reversed;
}
static inline unsigned __brev(unsigned a) { return __brevll(a) >> 32; }

static inline int __mulhi(int a, int b) { return (int64_t)a * b >> 32; }
static inline unsigned __umulhi(unsigned a, unsigned b) { return (uint64_t)a * b >> 32; }
static inline int64_t __mul64hi(int64_t a, int64_t b) { return (__int128)a * b >> 64; }
static inline uint64_t __umul64hi(uint64_t a, uint64_t b) { return (__uint128_t)a * b >> 64; }

static inline unsigned __funnelshift_l(unsigned lo, unsigned hi, unsigned shift) {
    return ((uint64_t)hi << 32 | lo) << (shift & 31) >> 32;
}
static inline unsigned __funnelshift_r(unsigned lo, unsigned hi, unsigned shift) {
    return ((uint64_t)hi << 32 | lo) >> (shift & 31);
}
// Only three bits of each of the selector's four low nibbles count.
static inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
    uint64_t input = (uint64_t)y << 32 | x;
    unsigned result = 0;
    for (int n = 0; n < 4; n++) result |= (input >> 8 * (selector >> 4 * n & 7) & 0xff) << 8 * n;
    return result;
}

#define CUDA_DOT(T, Lane, Half, Vector)                                                       \
    static inline T __dp4a(T a, T b, T c) {                                                   \
        unsigned sum = c;                                                                     \
        for (int at = 0; at < 32; at += 8) sum += (Lane)(a >> at) * (Lane)(b >> at);          \
        return sum;                                                                           \
    }                                                                                         \
    static inline T __dp2a_lo(T a, T b, T c) {                                                \
        return (unsigned)c + (Half)a * (Lane)b + (Half)(a >> 16) * (Lane)(b >> 8);            \
    }                                                                                         \
    static inline T __dp4a(Vector a, Vector b, T c) {                                         \
        return (unsigned)c + (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);                 \
    }
CUDA_DOT(int, int8_t, int16_t, char4)
CUDA_DOT(unsigned, uint8_t, uint16_t, uchar4)

// The SIMD intrinsics. `value` is computed exactly from the lanes `a` and `b`, and then truncated.
#define CUDA_LANES(name, Lane, value, ...)                                                    \
    static inline unsigned name(unsigned x __VA_ARGS__) {                                     \
        const int bits = 8 * sizeof(Lane), mask = (1 << bits) - 1;                            \
        const int least = (Lane)-1 < 0 ? ~(mask >> 1) : 0, most = least + mask;               \
        unsigned result = 0;                                                                  \
        for (int at = 0; at < 32; at += bits) {                                               \
            int a = (Lane)(x >> at);                                                          \
            value;                                                                            \
            result |= (unsigned)(a & mask) << at;                                             \
        }                                                                                     \
        return result;                                                                        \
    }
#define CUDA_UNARY(stem, value)                                                               \
    CUDA_LANES(__v##stem##2, int16_t, a = value) CUDA_LANES(__v##stem##4, int8_t, a = value)
#define CUDA_BINARY(stem, sign, value)                                                        \
    CUDA_LANES(__v##stem##2, sign short, int b = (sign short)(y >> at); a = value, , unsigned y) \
    CUDA_LANES(__v##stem##4, sign char, int b = (sign char)(y >> at); a = value, , unsigned y)
#define CUDA_BY_SIGN(stem, suffix, value)                                                     \
    CUDA_BINARY(stem##s##suffix, signed, value) CUDA_BINARY(stem##u##suffix, unsigned, value)
CUDA_UNARY(neg, -a)
CUDA_UNARY(abs, abs(a))
CUDA_BINARY(add, unsigned, a + b)
CUDA_BINARY(sub, unsigned, a - b)
CUDA_BINARY(cmpeq, unsigned, -(a == b))
CUDA_BINARY(cmpne, unsigned, -(a != b))
CUDA_BY_SIGN(add, s, min(max(a + b, least), most))
CUDA_BY_SIGN(sub, s, min(max(a - b, least), most))
CUDA_BY_SIGN(min, , min(a, b))
CUDA_BY_SIGN(max, , max(a, b))
CUDA_BY_SIGN(cmplt, , -(a < b))
CUDA_BY_SIGN(cmple, , -(a <= b))
CUDA_BY_SIGN(cmpgt, , -(a > b))
CUDA_BY_SIGN(cmpge, , -(a >= b))

// CUDA's atomics are relaxed: they order no other access, so they hide no race. A thread is never
// interrupted, so a load and a store make an atomic update.
#define CUDA_ATOMIC(name, T, value)                                                           \
    static inline T atomic##name(T *p, T b) {                                                 \
        T a = __atomic_load_n(p, __ATOMIC_RELAXED);                                           \
        __atomic_store_n(p, value, __ATOMIC_RELAXED);                                         \
        return a;                                                                             \
    }
#define CUDA_ATOMIC_ORDER(T) CUDA_ATOMIC(Min, T, min(a, b)) CUDA_ATOMIC(Max, T, max(a, b))
#define CUDA_ATOMICS(T)                                                                       \
    CUDA_ATOMIC(Add, T, (uint64_t)a + b) CUDA_ATOMIC(Exch, T, b) CUDA_ATOMIC_ORDER(T)         \
    CUDA_ATOMIC(And, T, a & b) CUDA_ATOMIC(Or, T, a | b) CUDA_ATOMIC(Xor, T, a ^ b)
CUDA_ATOMICS(int)
CUDA_ATOMICS(unsigned)
CUDA_ATOMICS(uint64_t)
CUDA_ATOMIC_ORDER(int64_t)
CUDA_ATOMIC(Sub, int, (unsigned)a - b)
CUDA_ATOMIC(Sub, unsigned, a - b)

template <class T> static inline T __ldg(const T *p) { return *p; }
