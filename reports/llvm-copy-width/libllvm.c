/* Stands in for opt and llc where there is only libLLVM, with the flags that repro.sh uses.
 *
 *     cc libllvm.c -o libllvm -ldl
 *     ./libllvm LIBLLVM opt -mtriple=T -mcpu=C -mattr=A -passes=P -S INPUT.ll -o OUTPUT.ll
 *     ./libllvm LIBLLVM llc -mtriple=T -mcpu=C -mattr=A -O2 INPUT.ll -o OUTPUT.ptx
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

typedef void *Ref;
enum { RETURN_STATUS = 2, ASSEMBLY_FILE = 0, DEFAULT_MODEL = 0 };

void LLVMInitializeNVPTXTargetInfo(void), LLVMInitializeNVPTXTarget(void);
void LLVMInitializeNVPTXTargetMC(void), LLVMInitializeNVPTXAsmPrinter(void);
int LLVMGetTargetFromTriple(const char *, Ref *target, char **message);
Ref LLVMCreateTargetMachine(Ref, const char *, const char *, const char *, int level, int, int);
Ref LLVMCreateTargetDataLayout(Ref machine);
Ref LLVMContextCreate(void);
Ref LLVMCreateMemoryBufferWithMemoryRangeCopy(const char *, size_t, const char *name);
int LLVMParseIRInContext(Ref context, Ref buffer, Ref *module, char **message);
void LLVMSetTarget(Ref module, const char *triple);
void LLVMSetModuleDataLayout(Ref module, Ref layout);
int LLVMVerifyModule(Ref module, int action, char **message);
Ref LLVMCreatePassBuilderOptions(void);
Ref LLVMRunPasses(Ref module, const char *passes, Ref machine, Ref options);
char *LLVMGetErrorMessage(Ref error);
char *LLVMPrintModuleToString(Ref module);
int LLVMTargetMachineEmitToMemoryBuffer(Ref machine, Ref module, int, char **message, Ref *buffer);
const char *LLVMGetBufferStart(Ref buffer);
size_t LLVMGetBufferSize(Ref buffer);

/* What follows `flag` in the word that starts with it. */
static const char *value(char **words, const char *flag) {
    for (; *words; words++)
        if (strncmp(*words, flag, strlen(flag)) == 0) return *words + strlen(flag);
    return "";
}

static void verify(Ref module, const char *complaint) {
    char *message;
    if (CALL(LLVMVerifyModule)(module, RETURN_STATUS, &message)) stop(WRONG, complaint, message);
}

int main(int count, char **words) {
    if (count < 6 || strcmp(words[count - 2], "-o") != 0)
        stop(CANNOT_TELL, "usage", "libllvm LIBLLVM opt|llc FLAG... INPUT.ll -o OUTPUT");
    const char *input = words[count - 3], *output = words[count - 1];
    const char *triple = value(words, "-mtriple="), *passes = value(words, "-passes=");
    int is_opt = strcmp(words[2], "opt") == 0;
    int level = *value(words, "-O") ? atoi(value(words, "-O")) : is_opt ? 0 : 2;

    load(words[1]);
    CALL(LLVMInitializeNVPTXTargetInfo)();
    CALL(LLVMInitializeNVPTXTarget)();
    CALL(LLVMInitializeNVPTXTargetMC)();
    CALL(LLVMInitializeNVPTXAsmPrinter)();
    Ref target, module, buffer;
    char *message;
    if (CALL(LLVMGetTargetFromTriple)(triple, &target, &message))
        stop(CANNOT_TELL, triple, message);
    const char *cpu = value(words, "-mcpu="), *features = value(words, "-mattr=");
    Ref machine = CALL(LLVMCreateTargetMachine)(target, triple, cpu, features, level,
                                                DEFAULT_MODEL, DEFAULT_MODEL);

    size_t size;
    const char *text = read_file(input, &size);
    buffer = CALL(LLVMCreateMemoryBufferWithMemoryRangeCopy)(text, size, input);
    if (CALL(LLVMParseIRInContext)(CALL(LLVMContextCreate)(), buffer, &module, &message))
        stop(WRONG, "the input does not parse", message);
    CALL(LLVMSetTarget)(module, triple);
    CALL(LLVMSetModuleDataLayout)(module, CALL(LLVMCreateTargetDataLayout)(machine));
    verify(module, "the input is broken");

    if (is_opt) {
        Ref options = CALL(LLVMCreatePassBuilderOptions)();
        Ref error = *passes ? CALL(LLVMRunPasses)(module, passes, machine, options) : NULL;
        if (error) stop(CANNOT_TELL, passes, CALL(LLVMGetErrorMessage)(error));
        verify(module, "the output is broken");
        text = CALL(LLVMPrintModuleToString)(module);
        write_file(output, text, strlen(text));
    } else {
        if (CALL(LLVMTargetMachineEmitToMemoryBuffer)(machine, module, ASSEMBLY_FILE, &message,
                                                      &buffer))
            stop(WRONG, "error", message);
        write_file(output, CALL(LLVMGetBufferStart)(buffer), CALL(LLVMGetBufferSize)(buffer));
    }
    return RIGHT;
}
