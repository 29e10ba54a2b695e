/* Stands between libFuzzer and the code around it; see build.rs. It is C because Rust would be
   instrumented in turn. */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define IGNORE(hook) \
  void __wrap___sanitizer_cov_##hook(void) {}
#define IGNORE_COMPARISONS(bytes) IGNORE(trace_cmp##bytes) IGNORE(trace_const_cmp##bytes)

IGNORE(8bit_counters_init)
IGNORE(pcs_init)
IGNORE(trace_pc_indir)
IGNORE(trace_switch)
IGNORE_COMPARISONS(1)
IGNORE_COMPARISONS(2)
IGNORE_COMPARISONS(4)
IGNORE_COMPARISONS(8)

void __real___sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *stop);
void __real___sanitizer_cov_pcs_init(const uintptr_t *start, const uintptr_t *stop);
int __real_main(int count, char **arguments);
extern __thread uintptr_t __sancov_lowest_stack;

/* Returns the only counters that libFuzzer knows of. With a table of places it counts them as
   `cov`. The places are in another process, so the table is blank. */
uint8_t *warpsmith_counters(size_t count) {
  uint8_t *counters = calloc(count, 1);
  uintptr_t *places = calloc(2 * count, sizeof *places);
  if (!counters || !places) abort();
  __real___sanitizer_cov_8bit_counters_init(counters, counters + count);
  __real___sanitizer_cov_pcs_init(places, places + 2 * count);
  return counters;
}

/* libFuzzer also rewards a deep stack, which it measures anew for each input. */
void warpsmith_hide_stack(void) { __sancov_lowest_stack = 0; }

/* Puts defaults in front of the user's flags. docs/fuzzing.md gives the reason for each. */
int __wrap_main(int count, char **arguments) {
  static char *const defaults[] = {"-max_len=32768", "-use_counters=0", "-mutate_depth=1"};
  static char **all;
  int added = sizeof defaults / sizeof *defaults;
  all = calloc(count + added + 1, sizeof *all);
  if (!all) abort();
  all[0] = arguments[0];
  memcpy(all + 1, defaults, sizeof defaults);
  memcpy(all + 1 + added, arguments + 1, (count - 1) * sizeof *all);
  return __real_main(count + added, all);
}
