/* Runs the kernel on an NVIDIA GPU and checks its result. It needs the driver, and no toolkit.
 *
 *     cc host.c -o host -ldl
 *     ./host libcuda.so.1 MODULE
 *
 * MODULE is a cubin, or PTX for the driver to compile. Without one, it only opens the GPU.
 * Exits with 0 if every value is right, 1 if not, and 125 if it cannot run the kernel.
 */

#define _XOPEN_SOURCE 700
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RIGHT = 0, WRONG = 1, CANNOT_TELL = 125 };

/* Calls a function of the loaded library, so that the build needs no headers and no link flags. */
#define CALL(function) ((__typeof__(function) *)find(#function))

static void *library;

static void stop(int status, const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(status);
}

static void load(const char *path) {
    library = dlopen(path, RTLD_LAZY);
    if (!library) stop(CANNOT_TELL, "cannot load the library", dlerror());
}

static void *find(const char *name) {
    void *function = dlsym(library, name);
    if (!function) stop(CANNOT_TELL, name, "the library has no such function");
    return function;
}

/* The contents end in a NUL, which `size` does not count. */
static char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    long end = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    if (end < 0) stop(CANNOT_TELL, path, "cannot read it");
    *size = (size_t)end;
    char *contents = calloc(*size + 1, 1);
    rewind(file);
    if (!contents || fread(contents, 1, *size, file) != *size)
        stop(CANNOT_TELL, path, "cannot read it");
    fclose(file);
    return contents;
}

/* The launch, its inputs and the expected values. */

#define ENTRY "k0"
enum { BLOCKS = 1, THREADS = 1 };
enum { BUFFERS = 1, PARAMETERS = 1 };

static const uint32_t input_out0[2] = {
    0,
};
static const uint32_t expected_out0[2] = {
    0,
};
static const uint32_t parameter_p0[2] = {
    1, 1,
};

/* Each table ends with an empty row, since C has no empty arrays. */
static const struct buffer {
    const char *name;
    const void *input, *expected;
    size_t size, lane_size, lanes;
    int is_signed;
} buffers[] = {
    {"out0", input_out0, expected_out0, sizeof input_out0, sizeof *input_out0, 2, 0},
    {0},
};
static const struct parameter {
    const void *value;
    size_t size;
} parameters[] = {
    {parameter_p0, sizeof parameter_p0},
    {0},
};

static void print_lane(const struct buffer *buffer, const char *bytes) {
    unsigned long long lane = 0, sign = 1ull << (8 * buffer->lane_size - 1);
    memcpy(&lane, bytes, buffer->lane_size);
    if (buffer->is_signed)
        printf("%lld", (long long)((lane ^ sign) - sign));
    else
        printf("%llu", lane);
}

/* Prints the first wrong lanes, and returns how many there are. */
static int compare(const struct buffer *buffer, const char *actual) {
    const char *expected = buffer->expected;
    int wrong = 0;
    for (size_t lane = 0, at = 0; at < buffer->size; lane++, at += buffer->lane_size) {
        if (memcmp(actual + at, expected + at, buffer->lane_size) == 0 || ++wrong > 16) continue;
        printf("%s[%zu]", buffer->name, lane / buffer->lanes);
        if (buffer->lanes > 1) printf(".%zu", lane % buffer->lanes);
        printf(" is ");
        print_lane(buffer, actual + at);
        printf(", expected ");
        print_lane(buffer, expected + at);
        printf("\n");
    }
    return wrong;
}

/* The GPU must be at least sm_80. */
enum { ARCHITECTURE = 80 };

typedef void *Handle;
enum { CAPABILITY_MAJOR = 75, CAPABILITY_MINOR = 76 };

int cuInit(unsigned flags);
int cuGetErrorName(int status, const char **name);
int cuDeviceGet(int *device, int number);
int cuDeviceGetAttribute(int *value, int attribute, int device);
int cuDevicePrimaryCtxRetain(Handle *context, int device);
int cuCtxSetCurrent(Handle context);
int cuCtxSynchronize(void);
int cuModuleLoadData(Handle *module, const void *image);
int cuModuleGetFunction(Handle *function, Handle module, const char *name);
int cuMemAlloc_v2(uint64_t *address, size_t size);
int cuMemcpyHtoD_v2(uint64_t to, const void *from, size_t size);
int cuMemcpyDtoH_v2(void *to, uint64_t from, size_t size);
int cuLaunchKernel(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                   unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                   Handle stream, const void **arguments, void **extra);

/* An invalid module, a missing entry, or a fault or timeout of the kernel. */
static int is_about_the_code(int status) {
    return status == 200 || status == 218 || status == 300 || status == 500 || status == 700 ||
           status == 702 || status == 710 || (status >= 714 && status <= 719);
}

static void check(const char *call, int status) {
    if (status == 0) return;
    const char *name = NULL;
    CALL(cuGetErrorName)(status, &name);
    stop(is_about_the_code(status) ? WRONG : CANNOT_TELL, call, name ? name : "unknown error");
}

#define CUDA(function, ...) check(#function, CALL(function)(__VA_ARGS__))

static void open_gpu(void) {
    int device, major, minor;
    Handle context;
    CUDA(cuInit, 0);
    CUDA(cuDeviceGet, &device, 0);
    CUDA(cuDeviceGetAttribute, &major, CAPABILITY_MAJOR, device);
    CUDA(cuDeviceGetAttribute, &minor, CAPABILITY_MINOR, device);
    if (10 * major + minor < ARCHITECTURE)
        stop(CANNOT_TELL, "the GPU", "it is older than sm_80");
    CUDA(cuDevicePrimaryCtxRetain, &context, device);
    CUDA(cuCtxSetCurrent, context);
}

int main(int count, char **words) {
    if (count != 2 && count != 3) stop(CANNOT_TELL, "usage", "host LIBCUDA [MODULE]");
    load(words[1]);
    open_gpu();
    if (count == 2) return RIGHT;

    size_t size;
    Handle module, kernel;
    CUDA(cuModuleLoadData, &module, read_file(words[2], &size));
    CUDA(cuModuleGetFunction, &kernel, module, ENTRY);

    uint64_t addresses[BUFFERS + 1];
    const void *arguments[BUFFERS + PARAMETERS + 1] = {0};
    for (int i = 0; i < BUFFERS; i++) {
        CUDA(cuMemAlloc_v2, &addresses[i], buffers[i].size);
        CUDA(cuMemcpyHtoD_v2, addresses[i], buffers[i].input, buffers[i].size);
        arguments[i] = &addresses[i];
    }
    for (int i = 0; i < PARAMETERS; i++) arguments[BUFFERS + i] = parameters[i].value;
    CUDA(cuLaunchKernel, kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0, NULL, arguments, NULL);
    check("the kernel", CALL(cuCtxSynchronize)());

    int wrong = 0;
    for (int i = 0; i < BUFFERS; i++) {
        char *actual = malloc(buffers[i].size);
        CUDA(cuMemcpyDtoH_v2, actual, addresses[i], buffers[i].size);
        wrong += compare(&buffers[i], actual);
        free(actual);
    }
    printf("wrong lanes: %d\n", wrong);
    return wrong ? WRONG : RIGHT;
}
