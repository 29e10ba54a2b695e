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
