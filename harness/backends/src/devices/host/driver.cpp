// Follows the scheduler. `driver MODULE SECONDS STEM...` runs each launch `STEM.in` in a child
// process. That leaves `STEM.out`, or else `STEM.log` and the child's wait status in `STEM.status`.
//
// A launch is a line `SYMBOL BLOCKS THREADS ARGUMENTS`, and for each argument a line
// `IS_BUFFER SIZE` and its bytes. The output is the buffers, end to end.

#include <dlfcn.h>
#include <signal.h>
#include <sys/time.h>
#include <sys/wait.h>

// Tells the driver's own trouble from a kernel's.
static void require(bool condition, const char *what) {
    if (!condition) cuda_fault("driver", what);
}

static FILE *open_file(const char *stem, const char *extension, const char *mode) {
    char name[64];
    snprintf(name, sizeof name, "%s.%s", stem, extension);
    FILE *file = fopen(name, mode);
    require(file, "cannot open a launch's file");
    return file;
}

static unsigned char *symbol(void *module, const char *name) {
    void *address = dlsym(module, name);
    require(address, "the module lacks a symbol");
    return (unsigned char *)address;
}

// Fails if this process has run the entry before, which may have changed its static variables.
static bool claim(void *kernel) {
    static void *claimed[256];
    for (void *&place : claimed) {
        if (place == kernel) return false;
        if (!place) return place = kernel;
    }
    return false;
}

// Returns false if the launch needs a new process.
static bool run_launch(void *module, const char *stem, long seconds) {
    FILE *log = open_file(stem, "log", "w");
    dup2(fileno(log), STDERR_FILENO);
    fclose(log);
    FILE *input = open_file(stem, "in", "rb");
    Grid grid;
    char name[256];
    unsigned count;
    int fields = fscanf(input, "%255s %u %u %u", name, &grid.blocks, &grid.threads, &count);
    require(fields == 4, "cannot read a launch");
    grid.kernel = (void (*)(void **))symbol(module, name);
    if (!claim((void *)grid.kernel)) return false;
    grid.shared = {symbol(module, "cuda_shared_begin"), symbol(module, "cuda_shared_end")};
    grid.constant = {symbol(module, "cuda_constant_begin"), symbol(module, "cuda_constant_end")};
    grid.arguments = (void **)calloc(count, sizeof(void *));
    Range *buffers = (Range *)calloc(count, sizeof(Range));
    for (unsigned at = 0; at < count; at++) {
        int is_buffer;
        size_t size;
        fields = fscanf(input, "%d %zu", &is_buffer, &size);
        require(fields == 2 && fgetc(input) == '\n', "cannot read an argument");
        unsigned char *bytes = allocate(size);
        require(fread(bytes, 1, size, input) == size, "cannot read an argument");
        if (is_buffer) buffers[at] = {bytes, bytes + size};
        grid.arguments[at] = is_buffer ? (void *)&buffers[at].begin : bytes;
    }
    fclose(input);

    // SIGVTALRM ends the process. Only time in user mode counts, which load does not stretch.
    itimerval limit = {{0, 0}, {seconds, 0}};
    setitimer(ITIMER_VIRTUAL, &limit, nullptr);
    run_grid(grid);
    limit = {};
    setitimer(ITIMER_VIRTUAL, &limit, nullptr);

    FILE *output = open_file(stem, "out", "wb");
    for (Range *buffer = buffers; buffer < buffers + count; buffer++) {
        if (buffer->begin) fwrite(buffer->begin, 1, buffer->end - buffer->begin, output);
    }
    require(!ferror(output) && !fclose(output), "cannot write the buffers");
    return true;
}

int main(int count, char **words) {
    void *module = dlopen(words[1], RTLD_NOW);
    if (!module) cuda_fault("unsupported", dlerror());
    // The first word whose launch has not ended. Children advance it.
    int protection = PROT_READ | PROT_WRITE;
    void *page = mmap(nullptr, sizeof(int), protection, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(page != MAP_FAILED, "cannot share memory");
    volatile int &next = *(int *)page;
    next = 3;
    // After a few hangs the caller sends the rest again, lest they add up to its own limit.
    for (int hangs = 0; next < count && hangs < 4;) {
        pid_t child = fork();
        require(child >= 0, "cannot start a process");
        if (child == 0) {
            while (next < count && run_launch(module, words[next], atol(words[2]))) {
                next = next + 1;
                // A stray store must not reach another kernel. But fibers are slow to make, so
                // under the thread sanitizer a process lasts until a fault.
                if (!scheduler.fiber) break;
            }
            _exit(0);
        }
        int status;
        require(waitpid(child, &status, 0) == child, "cannot wait for a process");
        if (status == 0 || next == count) continue;
        hangs += WIFSIGNALED(status) && WTERMSIG(status) == SIGVTALRM;
        FILE *file = open_file(words[next], "status", "w");
        require(fprintf(file, "%d", status) > 0 && !fclose(file), "cannot write a status");
        next = next + 1;
    }
    _exit(0);
}
