/* Linked into a library that clang built with -fsanitize-coverage=inline-8bit-counters.

   If WARPSMITH_COUNTERS names a file, the library's counters are moved into it, and the fuzzer
   that maps the same file sees them even when the compiler aborts. counters.ld gives the counters
   whole pages to themselves. */

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void __sanitizer_cov_8bit_counters_init(char *start, char *stop) {
  const char *path = getenv("WARPSMITH_COUNTERS");
  if (!path) return;
  int file = open(path, O_RDWR | O_CLOEXEC);
  if (file < 0 || ftruncate(file, stop - start) ||
      mmap(start, stop - start, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) == MAP_FAILED) {
    perror(path);
    _exit(1);
  }
  close(file);
}
