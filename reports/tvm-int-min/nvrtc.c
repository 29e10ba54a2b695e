/* A command line for NVRTC. The options go to nvrtcCompileProgram as they are.
 *
 *     cc nvrtc.c -o nvrtc -ldl
 *     ./nvrtc LIBNVRTC OPTION... INPUT.cu -o OUTPUT.ptx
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

static void write_file(const char *path, const char *contents, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(contents, 1, size, file) != size || fclose(file) != 0)
        stop(CANNOT_TELL, path, "cannot write it");
}

typedef void *Program;
enum { INVALID_OPTION = 5, COMPILATION = 6, INTERNAL_ERROR = 11 };

int nvrtcVersion(int *major, int *minor);
int nvrtcCreateProgram(Program *, const char *source, const char *name, int, void *, void *);
int nvrtcCompileProgram(Program, int count, char **options);
int nvrtcGetProgramLogSize(Program, size_t *);
int nvrtcGetProgramLog(Program, char *);
int nvrtcGetPTXSize(Program, size_t *);
int nvrtcGetPTX(Program, char *);
const char *nvrtcGetErrorString(int);

static void check(int status) {
    if (status == 0) return;
    int refused = status == INVALID_OPTION || status == COMPILATION || status == INTERNAL_ERROR;
    stop(refused ? WRONG : CANNOT_TELL, "nvrtc", CALL(nvrtcGetErrorString)(status));
}

/* NVRTC opens its builtins by bare name, which finds a library that is already loaded. */
static void load_builtins(const char *nvrtc) {
    char *folder = realpath(nvrtc, NULL), path[4200];
    if (!folder) return;
    *strrchr(folder, '/') = '\0';
    int major, minor;
    check(CALL(nvrtcVersion)(&major, &minor));
    snprintf(path, sizeof path, "%s/libnvrtc-builtins.so.%d.%d", folder, major, minor);
    dlopen(path, RTLD_LAZY);
}

int main(int count, char **words) {
    if (count < 5 || strcmp(words[count - 2], "-o") != 0)
        stop(CANNOT_TELL, "usage", "nvrtc LIBNVRTC OPTION... INPUT.cu -o OUTPUT.ptx");
    const char *input = words[count - 3], *output = words[count - 1];
    load(words[1]);
    load_builtins(words[1]);

    size_t size;
    Program program;
    check(CALL(nvrtcCreateProgram)(&program, read_file(input, &size), input, 0, NULL, NULL));
    int status = CALL(nvrtcCompileProgram)(program, count - 5, words + 2);
    if (status != 0) {
        check(CALL(nvrtcGetProgramLogSize)(program, &size));
        char *log = calloc(size + 1, 1);
        check(CALL(nvrtcGetProgramLog)(program, log));
        fputs(log, stderr);
    }
    check(status);

    check(CALL(nvrtcGetPTXSize)(program, &size));
    char *ptx = calloc(size + 1, 1);
    check(CALL(nvrtcGetPTX)(program, ptx));
    write_file(output, ptx, strlen(ptx));
    return RIGHT;
}
