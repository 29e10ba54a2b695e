#include "shim.h"
#include "kernel.cu"

extern "C" void cuda_call_k0(cuda_argument *cuda_a) { k0(cuda_a[0], cuda_a[1], cuda_a[2]); }
