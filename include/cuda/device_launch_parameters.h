/* device_launch_parameters.h: a part of cuda_runtime.h, which programs also include by itself. */
#include "cuda_runtime.h"
