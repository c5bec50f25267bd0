/* sm_60_atomic_functions.h: a part of cuda_runtime.h, which programs also include by itself. */
#include "cuda_runtime.h"
