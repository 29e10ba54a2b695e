/* Runs the shader on a Vulkan driver and checks its result. It needs no SDK.
 *
 *     cc host.c -o host -ldl
 *     ./host libvulkan.so.1 kernel.spv
 *
 * VK_DRIVER_FILES selects the driver. Without a module, it only names the device.
 * Exits with 0 if every value is right, 1 if not, and 125 if it cannot run the shader.
 */

{% include "library.c" %}

{% include "launch.c" %}

{% include "vulkan_api.c" %}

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
