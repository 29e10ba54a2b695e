// CUDA's additions to C++, for a host compiler. It includes no header, which keeps it quick.

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDA_ARCH__ 800

#define __global__
#define __device__
#define __host__
#define __grid_constant__
#define __noinline__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(n) __attribute__((aligned(n)))
// The keyword could not follow the `static` that `__shared__` stands for.
#define alignas(n) __align__(n)
#define __shared__ static __attribute__((section(".data.cuda_shared")))
#define __constant__ __attribute__((section(".data.cuda_constant")))

// A space is a section of whole pages. Its variables go to subsection 0, between the two labels.
#define CUDA_SPACE(name)                                                                      \
    __asm__(".pushsection .data.cuda_" #name ", \"aw\"\n"                                     \
            ".globl cuda_" #name "_begin, cuda_" #name "_end\n"                               \
            "cuda_" #name "_begin:\n"                                                         \
            ".subsection 1\n.zero 1\n.balign " CUDA_PAGE "\n"                                 \
            "cuda_" #name "_end:\n"                                                           \
            ".popsection");                                                                   \
    extern "C" unsigned char cuda_##name##_begin[], cuda_##name##_end[];
#ifdef __x86_64__
#define CUDA_PAGE "4096"
#else
#define CUDA_PAGE "65536"
#endif
CUDA_SPACE(shared)
CUDA_SPACE(constant)

typedef __SIZE_TYPE__ size_t;
typedef signed char int8_t;
typedef unsigned char uint8_t, uchar;
typedef short int16_t;
typedef unsigned short uint16_t, ushort;
typedef int int32_t;
typedef unsigned uint32_t, uint;
typedef long long int64_t;
typedef unsigned long long uint64_t;

// Two and four lanes are aligned to their size, up to 16 bytes, and three lanes as one is.
#define CUDA_VECTOR4(T, name, align)                                                          \
    struct alignas(align) name { T x, y, z, w; };                                             \
    static inline name make_##name(T x, T y, T z, T w) { return {x, y, z, w}; }
#define CUDA_VECTORS(T, stem)                                                                 \
    struct stem##1 { T x; };                                                                  \
    struct alignas(2 * sizeof(T)) stem##2 { T x, y; };                                        \
    struct stem##3 { T x, y, z; };                                                            \
    static inline stem##1 make_##stem##1(T x) { return {x}; }                                 \
    static inline stem##2 make_##stem##2(T x, T y) { return {x, y}; }                         \
    static inline stem##3 make_##stem##3(T x, T y, T z) { return {x, y, z}; }                 \
    CUDA_VECTOR4(T, stem##4, sizeof(T) < 8 ? 4 * sizeof(T) : 16)
#define CUDA_WIDE_VECTORS(T, stem)                                                            \
    CUDA_VECTORS(T, stem) CUDA_VECTOR4(T, stem##4_16a, 16) CUDA_VECTOR4(T, stem##4_32a, 32)
CUDA_VECTORS(signed char, char)
CUDA_VECTORS(unsigned char, uchar)
CUDA_VECTORS(short, short)
CUDA_VECTORS(unsigned short, ushort)
CUDA_VECTORS(int, int)
CUDA_VECTORS(unsigned, uint)
CUDA_WIDE_VECTORS(long, long)
CUDA_WIDE_VECTORS(unsigned long, ulong)
CUDA_WIDE_VECTORS(long long, longlong)
CUDA_WIDE_VECTORS(unsigned long long, ulonglong)

// The scheduler defines these.
extern "C" {
extern uint3 threadIdx, blockIdx, blockDim, gridDim;
void __syncthreads();
unsigned __isGlobal(const void *), __isShared(const void *);
unsigned __isConstant(const void *), __isLocal(const void *);
[[noreturn]] void cuda_fault(const char *kind, const char *cause);
// The sanitizers see inside the library's function, but not inside the builtin.
void *memcpy(void *, const void *, size_t);
}

// An address within a space differs from the generic one, so that neither can pass for the other.
#define CUDA_CONVERSIONS(space, test, window)                                                 \
    static inline size_t __cvta_generic_to_##space(const void *p) {                           \
        if (!test(p)) cuda_fault("undefined", "conversion of a pointer to another space");    \
        return (size_t)p + (window << 56);                                                    \
    }                                                                                         \
    static inline void *__cvta_##space##_to_generic(size_t address) {                         \
        return (void *)(address - (window << 56));                                            \
    }
CUDA_CONVERSIONS(global, __isGlobal, 0ul)
CUDA_CONVERSIONS(shared, __isShared, 1ul)
CUDA_CONVERSIONS(constant, __isConstant, 2ul)
CUDA_CONVERSIONS(local, __isLocal, 3ul)

// GCC's sanitizer takes this promise on trust.
static inline void *cuda_assume_aligned(const void *p, size_t align) {
    if ((size_t)p % align) cuda_fault("undefined", "false promise of alignment");
    return (void *)p;
}
#define __builtin_assume_aligned cuda_assume_aligned

// Inline PTX compiles, since a prelude may hold some that nothing calls, but it cannot run.
// What is left of `asm(...)` and of `asm volatile(...)` is an expression that stops the launch.
extern int cuda_ptx;
#define cuda_ptx(...) cuda_ptx
#define volatile(...)
#define __volatile__ volatile
#define asm cuda_fault("unsupported", "the host cannot run inline PTX"), (void)cuda_ptx
#define __asm__ asm
#define __asm asm

// Becomes whatever type a kernel's parameter has.
struct cuda_argument {
    void *bytes;
    template <class T> operator T() const { return *(T *)bytes; }
};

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
