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
