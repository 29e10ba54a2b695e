// The real NVRTC, with faults injected into its PTX. FAULTS is a list of `from>to`, separated by
// commas, where both sides have the same length. If `to` is `!`, the text aborts the process. With
// `text?` in front, a fault is only in modules that have that text.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int nvrtcGetPTX(void *program, char *ptx) {
    int (*real)(void *, char *) = dlsym(RTLD_NEXT, "nvrtcGetPTX");
    int status = real(program, ptx);
    char faults[] = FAULTS;
    for (char *from = strtok(faults, ","); from; from = strtok(NULL, ",")) {
        char *to = strchr(from, '>');
        *to++ = '\0';
        char *mark = strchr(from, '?');
        if (mark) {
            *mark = '\0';
            if (!strstr(ptx, from)) continue;
            from = mark + 1;
        }
        for (char *at = ptx; (at = strstr(at, from)); at++) {
            if (*to == '!') {
                fprintf(stderr, "fatal error: cannot print %s at offset %td\n", from, at - ptx);
                abort();
            }
            memcpy(at, to, strlen(to));
        }
    }
    return status;
}
