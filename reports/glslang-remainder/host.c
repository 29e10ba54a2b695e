/* Runs the shader on a Vulkan driver and checks its result. It needs no SDK.
 *
 *     cc host.c -o host -ldl
 *     ./host libvulkan.so.1 kernel.spv
 *
 * VK_DRIVER_FILES selects the driver. Without a module, it only names the device.
 * Exits with 0 if every value is right, 1 if not, and 125 if it cannot run the shader.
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

#define ENTRY "main"
enum { BLOCKS = 1, THREADS = 1 };
enum { BUFFERS = 1, PARAMETERS = 0 };

static const int64_t input_out0[1] = {
    0,
};
static const int64_t expected_out0[1] = {
    0,
};

/* Each table ends with an empty row, since C has no empty arrays. */
static const struct buffer {
    const char *name;
    const void *input, *expected;
    size_t size, lane_size, lanes;
    int is_signed;
} buffers[] = {
    {"out0", input_out0, expected_out0, sizeof input_out0, sizeof *input_out0, 1, 1},
    {0},
};
static const struct parameter {
    const void *value;
    size_t size;
} parameters[] = {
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

/* The part of Vulkan 1.2 that one dispatch needs, laid out for a 64-bit host. */

typedef void *Handle;
typedef uint32_t u32;
typedef uint64_t u64;

#define HEADER u32 type; void *next
typedef struct { HEADER; const char *name; u32 version; const char *engine; u32 engine_version, api; } Application;
typedef struct { HEADER; u32 flags; Application *application; u32 layers; void *layer; u32 extensions; void *extension; } InstanceInfo;
typedef struct { u32 api, driver, vendor, id, type; char name[256]; u64 rest[128]; } Properties;
typedef struct { u32 flags, queues, timestamp_bits, granularity[3]; } QueueFamily;
typedef struct { u32 types; struct { u32 flags, heap; } type[32]; u32 heaps; u64 heap[32]; } MemoryProperties;
/* Any of the three structures of features: the longest has 55. */
typedef struct { HEADER; u32 has[55]; } Features;
typedef struct { HEADER; u32 flags, family, queues; const float *priorities; } QueueInfo;
typedef struct { HEADER; u32 flags, queues; QueueInfo *queue; u32 layers; void *layer; u32 extensions; void *extension, *features; } DeviceInfo;
typedef struct { HEADER; u32 flags; u64 size; u32 usage, sharing, families; void *family; } BufferInfo;
typedef struct { u64 size, alignment; u32 types; } MemoryNeeds;
typedef struct { HEADER; u64 size; u32 memory_type; } MemoryInfo;
typedef struct { u32 binding, type, count, stages; void *samplers; } Binding;
typedef struct { HEADER; u32 flags, bindings; Binding *binding; } SetLayoutInfo;
typedef struct { u32 stages, offset, size; } PushRange;
typedef struct { HEADER; u32 flags, sets; Handle *set; u32 ranges; PushRange *range; } LayoutInfo;
typedef struct { HEADER; u32 flags; size_t size; const u32 *code; } ModuleInfo;
typedef struct { HEADER; u32 flags, stage; Handle module; const char *entry; void *constants; } StageInfo;
typedef struct { HEADER; u32 flags; StageInfo stage; Handle layout, base; int32_t base_index; } PipelineInfo;
typedef struct { u32 type, count; } PoolSize;
typedef struct { HEADER; u32 flags, sets, sizes; PoolSize *size; } DescriptorPoolInfo;
typedef struct { HEADER; Handle pool; u32 sets; Handle *layout; } SetInfo;
typedef struct { Handle buffer; u64 offset, range; } BufferRange;
typedef struct { HEADER; Handle set; u32 binding, element, count, descriptor; void *image; BufferRange *buffer; void *texels; } Write;
typedef struct { HEADER; u32 flags, family; } CommandPoolInfo;
typedef struct { HEADER; Handle pool; u32 level, count; } CommandsInfo;
typedef struct { HEADER; u32 flags; void *inheritance; } BeginInfo;
typedef struct { HEADER; u32 from, to; } Barrier;
typedef struct { HEADER; u32 waits; void *wait, *wait_stages; u32 count; Handle *commands; u32 signals; void *signal; } Submit;

/* VkStructureType */
enum {
    APPLICATION = 0, INSTANCE = 1, QUEUE = 2, DEVICE = 3, SUBMIT = 4, MEMORY = 5, BUFFER = 12,
    MODULE = 16, STAGE = 18, PIPELINE = 29, LAYOUT = 30, SET_LAYOUT = 32, DESCRIPTOR_POOL = 33,
    SET = 34, WRITE = 35, COMMAND_POOL = 39, COMMANDS = 40, BEGIN = 42, BARRIER = 46,
    FEATURES_1_1 = 49, FEATURES_1_2 = 51, FEATURES_1_0 = 1000059000,
};
enum {
    VERSION_1_2 = 1 << 22 | 2 << 12, DISCRETE_GPU = 2, CPU = 4, COMPUTE_QUEUE = 2,
    HOST_VISIBLE_COHERENT = 6, STORAGE_USAGE = 0x20, STORAGE_DESCRIPTOR = 7, COMPUTE_SHADER = 0x20,
    COMPUTE_POINT = 1, COMPUTE_STAGE = 0x800, HOST_STAGE = 0x4000, SHADER_WRITE = 0x40,
    HOST_READ = 0x2000, OUT_OF_DEVICE_MEMORY = -2,
};

int vkCreateInstance(InstanceInfo *, void *, Handle *);
int vkEnumeratePhysicalDevices(Handle, u32 *, Handle *);
void vkGetPhysicalDeviceProperties(Handle, Properties *);
void vkGetPhysicalDeviceQueueFamilyProperties(Handle, u32 *, QueueFamily *);
void vkGetPhysicalDeviceMemoryProperties(Handle, MemoryProperties *);
void vkGetPhysicalDeviceFeatures2(Handle, Features *);
int vkCreateDevice(Handle, DeviceInfo *, void *, Handle *);
void vkGetDeviceQueue(Handle, u32 family, u32 index, Handle *);
int vkCreateBuffer(Handle, BufferInfo *, void *, Handle *);
void vkGetBufferMemoryRequirements(Handle, Handle buffer, MemoryNeeds *);
int vkAllocateMemory(Handle, MemoryInfo *, void *, Handle *);
int vkBindBufferMemory(Handle, Handle buffer, Handle memory, u64 offset);
int vkMapMemory(Handle, Handle memory, u64 offset, u64 size, u32 flags, void **);
int vkCreateDescriptorSetLayout(Handle, SetLayoutInfo *, void *, Handle *);
int vkCreatePipelineLayout(Handle, LayoutInfo *, void *, Handle *);
int vkCreateShaderModule(Handle, ModuleInfo *, void *, Handle *);
int vkCreateComputePipelines(Handle, Handle cache, u32, PipelineInfo *, void *, Handle *);
int vkCreateDescriptorPool(Handle, DescriptorPoolInfo *, void *, Handle *);
int vkAllocateDescriptorSets(Handle, SetInfo *, Handle *);
void vkUpdateDescriptorSets(Handle, u32, Write *, u32, void *);
int vkCreateCommandPool(Handle, CommandPoolInfo *, void *, Handle *);
int vkAllocateCommandBuffers(Handle, CommandsInfo *, Handle *);
int vkBeginCommandBuffer(Handle, BeginInfo *);
void vkCmdBindPipeline(Handle, u32 point, Handle pipeline);
void vkCmdBindDescriptorSets(Handle, u32 point, Handle layout, u32, u32, Handle *, u32, void *);
void vkCmdPushConstants(Handle, Handle layout, u32 stages, u32 offset, u32 size, const void *);
void vkCmdDispatch(Handle, u32, u32, u32);
void vkCmdPipelineBarrier(Handle, u32, u32, u32, u32, Barrier *, u32, void *, u32, void *);
int vkEndCommandBuffer(Handle);
int vkQueueSubmit(Handle, u32, Submit *, Handle fence);
int vkQueueWaitIdle(Handle);

static Handle physical, device;
static u32 family;

static void check(int verdict, const char *call, int result) {
    if (result >= 0) return;
    fprintf(stderr, "%s fails with VkResult %d\n", call, result);
    exit(result == OUT_OF_DEVICE_MEMORY ? CANNOT_TELL : verdict);
}

#define SET_UP(function, ...) check(CANNOT_TELL, #function, CALL(function)(__VA_ARGS__))
/* For the calls in which a driver may compile or run the shader. */
#define TEST(function, ...) check(WRONG, #function, CALL(function)(__VA_ARGS__))

/* A discrete GPU is best, and a CPU is worst. */
static void choose_device(void) {
    Application application = {APPLICATION, .api = VERSION_1_2};
    Handle instance, all[16];
    u32 count = 16;
    SET_UP(vkCreateInstance, &(InstanceInfo){INSTANCE, .application = &application}, NULL, &instance);
    SET_UP(vkEnumeratePhysicalDevices, instance, &count, all);
    Properties best = {0}, next;
    for (u32 i = 0; i < count; i++) {
        QueueFamily families[16];
        u32 families_count = 16, at = 0;
        CALL(vkGetPhysicalDeviceProperties)(all[i], &next);
        CALL(vkGetPhysicalDeviceQueueFamilyProperties)(all[i], &families_count, families);
        while (at < families_count && !(families[at].flags & COMPUTE_QUEUE)) at++;
        if (next.api < VERSION_1_2 || at == families_count) continue;
        if (!physical || (best.type == CPU && next.type != CPU) ||
            (best.type != DISCRETE_GPU && next.type == DISCRETE_GPU))
            physical = all[i], family = at, best = next;
    }
    if (!physical) stop(CANNOT_TELL, "the driver", "no device computes under Vulkan 1.2");
    printf("device: %s\n", best.name);
    fflush(stdout);
}

/* Where each SPIR-V capability's feature is: in which structure, and at which place. */
static const struct { const char *name; u32 capability, minor, place; } FEATURES[] = {
    {"shaderStorageBufferArrayDynamicIndexing", 30, 0, 35},
    {"shaderInt64", 11, 0, 40},
    {"shaderInt16", 22, 0, 41},
    {"storageBuffer16BitAccess", 4433, 1, 0},
    {"storagePushConstant16", 4435, 1, 2},
    {"variablePointersStorageBuffer", 4441, 1, 7},
    {"variablePointers", 4442, 1, 8},
    {"storageBuffer8BitAccess", 4448, 2, 2},
    {"storagePushConstant8", 4450, 2, 4},
    {"shaderBufferInt64Atomics", 12, 2, 5},
    {"shaderSharedInt64Atomics", 12, 2, 6},
    {"shaderInt8", 39, 2, 8},
    {"shaderStorageBufferArrayNonUniformIndexing", 5308, 2, 15},
};

static void open_device(const u32 *code, size_t words) {
    enum { FIRST_INSTRUCTION = 5, OP_CAPABILITY = 2 << 16 | 17 };
    Features has[] = { {FEATURES_1_0, .next = &has[1]}, {FEATURES_1_1, .next = &has[2]}, {FEATURES_1_2} };
    Features on[] = { {FEATURES_1_0, .next = &on[1]}, {FEATURES_1_1, .next = &on[2]}, {FEATURES_1_2} };
    CALL(vkGetPhysicalDeviceFeatures2)(physical, has);
    for (size_t i = 0; i < sizeof FEATURES / sizeof *FEATURES; i++) {
        u32 minor = FEATURES[i].minor, place = FEATURES[i].place;
        on[minor].has[place] = has[minor].has[place];
        for (size_t at = FIRST_INSTRUCTION; at + 1 < words && code[at] == OP_CAPABILITY; at += 2)
            if (code[at + 1] == FEATURES[i].capability && !has[minor].has[place])
                stop(CANNOT_TELL, FEATURES[i].name, "the device lacks it");
    }
    QueueInfo queue = {QUEUE, .family = family, .queues = 1, .priorities = &(float){1}};
    DeviceInfo info = {DEVICE, .next = on, .queues = 1, .queue = &queue};
    SET_UP(vkCreateDevice, physical, &info, NULL, &device);
}

/* Binds a buffer that holds its input, and returns its memory. */
static void *bind(Handle set, u32 binding) {
    Handle buffer, memory;
    /* Drivers check bounds in whole words. */
    BufferInfo info = {BUFFER, .size = (buffers[binding].size + 3) & ~3ull, .usage = STORAGE_USAGE};
    SET_UP(vkCreateBuffer, device, &info, NULL, &buffer);
    MemoryNeeds needs;
    MemoryProperties all;
    CALL(vkGetBufferMemoryRequirements)(device, buffer, &needs);
    CALL(vkGetPhysicalDeviceMemoryProperties)(physical, &all);
    /* Vulkan promises that there is such a type. */
    u32 type = 0;
    while (!(needs.types >> type & 1) || (~all.type[type].flags & HOST_VISIBLE_COHERENT)) type++;
    void *mapped;
    SET_UP(vkAllocateMemory, device, &(MemoryInfo){MEMORY, .size = needs.size, .memory_type = type},
           NULL, &memory);
    SET_UP(vkBindBufferMemory, device, buffer, memory, 0);
    SET_UP(vkMapMemory, device, memory, 0, needs.size, 0, &mapped);
    Write write = {WRITE, .set = set, .binding = binding, .count = 1,
                   .descriptor = STORAGE_DESCRIPTOR, .buffer = &(BufferRange){buffer, 0, info.size}};
    CALL(vkUpdateDescriptorSets)(device, 1, &write, 0, NULL);
    return memcpy(mapped, buffers[binding].input, buffers[binding].size);
}

static Handle create_set(Handle *layout) {
    Binding bindings[BUFFERS + 1];
    for (int i = 0; i < BUFFERS; i++)
        bindings[i] = (Binding){i, STORAGE_DESCRIPTOR, 1, COMPUTE_SHADER, NULL};
    SetLayoutInfo layout_info = {SET_LAYOUT, .bindings = BUFFERS, .binding = bindings};
    SET_UP(vkCreateDescriptorSetLayout, device, &layout_info, NULL, layout);
    Handle pool, set;
    PoolSize size = {STORAGE_DESCRIPTOR, BUFFERS + 1};
    DescriptorPoolInfo pool_info = {DESCRIPTOR_POOL, .sets = 1, .sizes = 1, .size = &size};
    SET_UP(vkCreateDescriptorPool, device, &pool_info, NULL, &pool);
    SET_UP(vkAllocateDescriptorSets, device, &(SetInfo){SET, .pool = pool, .sets = 1, .layout = layout}, &set);
    return set;
}

/* Puts each parameter at the next multiple of its size, and returns the size of the whole. */
static u32 pack_parameters(char *constants) {
    size_t end = 0;
    for (int i = 0; i < PARAMETERS; i++) {
        size_t size = parameters[i].size, start = (end + size - 1) / size * size;
        memcpy(constants + start, parameters[i].value, size);
        end = start + size;
    }
    return (end + 3) & ~3u;
}

static void dispatch(const u32 *code, size_t size, Handle set, Handle set_layout) {
    static char constants[256 * (PARAMETERS + 1)];
    PushRange range = {COMPUTE_SHADER, 0, pack_parameters(constants)};
    Handle layout, module, pipeline, pool, commands, queue;
    LayoutInfo layout_info = {LAYOUT, .sets = 1, .set = &set_layout, .ranges = PARAMETERS > 0, .range = &range};
    SET_UP(vkCreatePipelineLayout, device, &layout_info, NULL, &layout);
    TEST(vkCreateShaderModule, device, &(ModuleInfo){MODULE, .size = size, .code = code}, NULL, &module);
    StageInfo stage = {STAGE, .stage = COMPUTE_SHADER, .module = module, .entry = ENTRY};
    PipelineInfo pipeline_info = {PIPELINE, .stage = stage, .layout = layout};
    TEST(vkCreateComputePipelines, device, NULL, 1, &pipeline_info, NULL, &pipeline);

    SET_UP(vkCreateCommandPool, device, &(CommandPoolInfo){COMMAND_POOL, .family = family}, NULL, &pool);
    SET_UP(vkAllocateCommandBuffers, device, &(CommandsInfo){COMMANDS, .pool = pool, .count = 1}, &commands);
    SET_UP(vkBeginCommandBuffer, commands, &(BeginInfo){BEGIN, .flags = 0});
    CALL(vkCmdBindPipeline)(commands, COMPUTE_POINT, pipeline);
    CALL(vkCmdBindDescriptorSets)(commands, COMPUTE_POINT, layout, 0, 1, &set, 0, NULL);
    if (range.size) CALL(vkCmdPushConstants)(commands, layout, COMPUTE_SHADER, 0, range.size, constants);
    CALL(vkCmdDispatch)(commands, BLOCKS, 1, 1);
    Barrier barrier = {BARRIER, .from = SHADER_WRITE, .to = HOST_READ};
    CALL(vkCmdPipelineBarrier)(commands, COMPUTE_STAGE, HOST_STAGE, 0, 1, &barrier, 0, NULL, 0, NULL);
    SET_UP(vkEndCommandBuffer, commands);
    CALL(vkGetDeviceQueue)(device, family, 0, &queue);
    TEST(vkQueueSubmit, queue, 1, &(Submit){SUBMIT, .count = 1, .commands = &commands}, NULL);
    TEST(vkQueueWaitIdle, queue);
}

int main(int count, char **words) {
    if (count != 2 && count != 3) stop(CANNOT_TELL, "usage", "host LIBVULKAN [MODULE.spv]");
    load(words[1]);
    choose_device();
    if (count == 2) return RIGHT;

    size_t size;
    const u32 *code = (const u32 *)read_file(words[2], &size);
    open_device(code, size / 4);
    Handle set_layout, set = create_set(&set_layout);
    void *memory[BUFFERS + 1];
    for (int i = 0; i < BUFFERS; i++) memory[i] = bind(set, i);
    dispatch(code, size, set, set_layout);

    int wrong = 0;
    for (int i = 0; i < BUFFERS; i++) wrong += compare(&buffers[i], memory[i]);
    printf("wrong lanes: %d\n", wrong);
    fflush(stdout);
    /* The driver's threads are still alive, and its exit handlers are not under test. */
    _Exit(wrong ? WRONG : RIGHT);
}
