// kernels.cu: one program of all the kernels, which is quicker to build than several.
#include "tests/ptx/addresses.h"
#include "tests/ptx/barriers.h"
#include "tests/ptx/progress.h"
#include "tests/ptx/textures.h"

// nvcc keeps the name vprintf to itself.
#ifdef __clang__
#include "tests/ptx/printing.h"
#endif
