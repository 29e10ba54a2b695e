// Runs a CUDA grid on one CPU thread: block after block, and each GPU thread as a coroutine that
// yields at barriers. The thread sanitizer is told of no order but the one that CUDA promises.

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

// The sanitizers are to watch the kernel, and not its scheduler.
#define UNWATCHED __attribute__((no_sanitize("address", "thread", "undefined")))
// Null unless that sanitizer is linked in.
#define OPTIONAL __attribute__((weak))

extern "C" {
OPTIONAL void *__tsan_get_current_fiber();
OPTIONAL void *__tsan_create_fiber(unsigned flags);
OPTIONAL void __tsan_switch_to_fiber(void *fiber, unsigned flags);
OPTIONAL void __tsan_acquire(void *address);
OPTIONAL void __tsan_release(void *address);
OPTIONAL void __sanitizer_start_switch_fiber(void **, const void *stack, size_t size);
OPTIONAL void __sanitizer_finish_switch_fiber(void *, const void **stack, size_t *size);
OPTIONAL void __sanitizer_print_stack_trace();

struct Index { unsigned x, y, z; } threadIdx, blockIdx, blockDim, gridDim;
int cuda_ptx;
}

struct Range { unsigned char *begin, *end; };

struct Grid {
    void (*kernel)(void **arguments);
    void **arguments;
    unsigned blocks, threads;
    Range shared, constant;
};

struct Thread {
    ucontext_t context;
    void *fiber;
    unsigned char *stack;
    size_t stack_size;
    // Where it waits. Null once it has ended.
    void *barrier;
};

const size_t STACK = 1 << 20, GUARD = 1 << 16;
const unsigned MOST_THREADS = 4096;
const unsigned WITHOUT_ORDER = 1;

static Grid grid;
static Thread scheduler, *current;
// Under the thread sanitizer, each thread of a grid has one to itself: two that shared a fiber could
// not race, and two that shared a stack would. Otherwise every block uses the same ones.
static Thread pool[MOST_THREADS];
// What a barrier's threads release on arrival and acquire on leaving. Two take turns, since one
// thread reaches the next barrier before another has left this one.
static long meetings[MOST_THREADS][2];
static long beginning, completion;
static unsigned phase;

extern "C" [[noreturn]] UNWATCHED void cuda_fault(const char *kind, const char *cause) {
    fprintf(stderr, "cuda: %s: %s\n", kind, cause);
    if (current && __sanitizer_print_stack_trace) __sanitizer_print_stack_trace();
    _exit(1);
}

UNWATCHED static bool holds(Range range, const void *p) { return range.begin <= p && p < range.end; }

extern "C" {
UNWATCHED unsigned __isShared(const void *p) { return holds(grid.shared, p); }
UNWATCHED unsigned __isConstant(const void *p) { return holds(grid.constant, p); }
UNWATCHED unsigned __isLocal(const void *p) {
    return holds({current->stack, current->stack + STACK}, p);
}
UNWATCHED unsigned __isGlobal(const void *p) {
    return !__isShared(p) && !__isConstant(p) && !__isLocal(p);
}
}

UNWATCHED static void arrive() {
    if (!__sanitizer_finish_switch_fiber) return;
    const void *stack;
    size_t size;
    __sanitizer_finish_switch_fiber(nullptr, &stack, &size);
    if (current && !scheduler.stack) {
        scheduler.stack = (unsigned char *)stack;
        scheduler.stack_size = size;
    }
}

// Not `swapcontext`, in which the address sanitizer forgets the bounds of the stack's arrays.
UNWATCHED static void transfer(Thread *from, Thread *to) {
    volatile bool resumed = false;
    getcontext(&from->context);
    if (resumed) return arrive();
    resumed = true;
    current = to == &scheduler ? nullptr : to;
    if (__sanitizer_start_switch_fiber) {
        __sanitizer_start_switch_fiber(nullptr, to->stack, to->stack_size);
    }
    if (to->fiber) __tsan_switch_to_fiber(to->fiber, WITHOUT_ORDER);
    // Through a pointer, the compiler cannot tell the sanitizer that the frames are given up.
    int (*volatile jump)(const ucontext_t *) = setcontext;
    jump(&to->context);
}

extern "C" UNWATCHED void __syncthreads() {
    long *meeting = current->fiber ? &meetings[blockIdx.x][phase % 2] : nullptr;
    current->barrier = __builtin_return_address(0);
    if (meeting) __tsan_release(meeting);
    transfer(current, &scheduler);
    if (meeting) __tsan_acquire(meeting);
}

UNWATCHED static void thread_main() {
    arrive();
    if (current->fiber) __tsan_acquire(&beginning);
    grid.kernel(grid.arguments);
    current->barrier = nullptr;
    if (current->fiber) __tsan_release(&completion);
    transfer(current, &scheduler);
}

UNWATCHED static unsigned char *map(void *at, size_t size) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0);
    void *pages = mmap(at, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (pages == MAP_FAILED) cuda_fault("unsupported", "the launch is too large for the host");
    return (unsigned char *)pages;
}

UNWATCHED static void start(Thread *thread) {
    if (!thread->stack) {
        unsigned char *pages = map(nullptr, GUARD + STACK);
        mprotect(pages, GUARD, PROT_NONE);
        thread->stack = pages + GUARD;
        thread->stack_size = STACK;
    }
    if (scheduler.fiber && !thread->fiber) thread->fiber = __tsan_create_fiber(0);
    getcontext(&thread->context);
    thread->context.uc_stack = {thread->stack, 0, STACK};
    thread->context.uc_link = nullptr;
    makecontext(&thread->context, thread_main, 0);
}

// A block finds nothing of the one before it in shared memory.
UNWATCHED static void renew_shared_memory() {
    // New pages have no history in the thread sanitizer.
    if (scheduler.fiber) map(grid.shared.begin, grid.shared.end - grid.shared.begin);
    for (volatile long *word = (long *)grid.shared.begin; word < (long *)grid.shared.end; word++) {
        *word = 0x5b5b5b5b5b5b5b5b;
    }
}

UNWATCHED static void run_block(Thread *threads) {
    renew_shared_memory();
    if (scheduler.fiber) __tsan_release(&beginning);
    // Where the first thread stopped.
    void *barrier = nullptr;
    for (phase = 0; phase == 0 || barrier; phase++) {
        for (unsigned at = 0; at < grid.threads; at++) {
            // Threads that never wait need only one stack between them.
            Thread *thread = phase == 0 && !barrier && !scheduler.fiber ? threads : threads + at;
            if (phase == 0) start(thread);
            threadIdx = {at, 0, 0};
            transfer(&scheduler, thread);
            if (at == 0) barrier = thread->barrier;
            if (thread->barrier != barrier) {
                cuda_fault("hang", "threads wait at a barrier that others never reach");
            }
        }
    }
}

UNWATCHED static void run_grid(const Grid &launched) {
    grid = launched;
    gridDim = {grid.blocks, 1, 1};
    blockDim = {grid.threads, 1, 1};
    if (__tsan_get_current_fiber) scheduler.fiber = __tsan_get_current_fiber();
    if ((size_t)grid.threads * (scheduler.fiber ? grid.blocks : 1) > MOST_THREADS) {
        cuda_fault("unsupported", "the launch has too many threads for the host");
    }
    for (unsigned block = 0; block < grid.blocks; block++) {
        blockIdx = {block, 0, 0};
        run_block(scheduler.fiber ? pool + block * grid.threads : pool);
    }
    if (scheduler.fiber) __tsan_acquire(&completion);
}

// Memory for an argument: of exactly this size, and aligned as `cudaMalloc` does it.
static unsigned char *allocate(size_t size) {
    void *bytes;
    if (posix_memalign(&bytes, 256, size)) cuda_fault("unsupported", "a buffer is too large");
    return (unsigned char *)bytes;
}

#define CALL cuda_call_k0
const unsigned BLOCKS = 1, THREADS = 1, COUNT = 3;
// A value has nothing expected of it.
const struct { size_t size; const char *initial, *expected; } ARGUMENTS[COUNT + 1] = {
    {4,
     "\xfe\xff\xff\x7f",
     "\xfe\xff\xff\x7f"},
    {4,
     "\xff\xff\xff\xff",
     "\xff\xff\xff\xff"},
    {4,
     "\x00\x00\x00\x00",
     "\x00\x00\x00\x00"},
};

extern "C" {
void CALL(void **arguments);
extern unsigned char cuda_shared_begin[], cuda_shared_end[];
extern unsigned char cuda_constant_begin[], cuda_constant_end[];

UNWATCHED const char *__asan_default_options() {
    return "detect_leaks=0:detect_stack_use_after_return=0:redzone=1024";
}
UNWATCHED const char *__tsan_default_options() { return "halt_on_error=1"; }
}

int main() {
    unsigned char *bytes[COUNT + 1];
    void *arguments[COUNT + 1];
    for (unsigned at = 0; at < COUNT; at++) {
        bytes[at] = allocate(ARGUMENTS[at].size);
        __builtin_memcpy(bytes[at], ARGUMENTS[at].initial, ARGUMENTS[at].size);
        arguments[at] = ARGUMENTS[at].expected ? (void *)&bytes[at] : bytes[at];
    }
    Range shared = {cuda_shared_begin, cuda_shared_end};
    Range constant = {cuda_constant_begin, cuda_constant_end};
    run_grid({CALL, arguments, BLOCKS, THREADS, shared, constant});

    for (unsigned at = 0; at < COUNT; at++) {
        const unsigned char *expected = (const unsigned char *)ARGUMENTS[at].expected;
        for (size_t byte = 0; expected && byte < ARGUMENTS[at].size; byte++) {
            if (bytes[at][byte] == expected[byte]) continue;
            fprintf(stderr, "wrong result: byte %zu of argument %u is 0x%02x, expected 0x%02x\n",
                    byte, at, bytes[at][byte], expected[byte]);
            _exit(1);
        }
    }
    fputs("every value is right\n", stderr);
    _exit(0);
}
