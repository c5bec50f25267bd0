/* both_vendors.h: one file may include the headers of both vendors, and each has its own values. */
#include <cudaGL.h>
#include <cudaProfiler.h>
#include <cudaTypedefs.h>
#include <musaGL.h>
#include <musaProfiler.h>
#include <musaTypedefs.h>

#include <assert.h>

static_assert(CUDA_VERSION == 13000 && MUSA_VERSION == 50100, "each has its version");
static_assert(sizeof(CUDA_MEMCPY3D) == 200 && sizeof(MUSA_MEMCPY3D) == 200, "layouts are shared");
static_assert(sizeof(CUgraphNodeParams) == sizeof(MUgraphNodeParams), "MUSA's own nodes fit");
static_assert(MUSA_ERROR_OUT_OF_BOUND == 784 && MU_STREAM_WAIT_VALUE_NEQ == 7, "MUSA has more");
static_assert(MU_JIT_INPUT_MUBIN == 0 && MUSA_ERROR_MTLINK_UNCORRECTABLE == 220, "odd names too");

#if defined(CU_PEERACCESS_DEFAULT) || !defined(MU_PEERACCESS_DEFAULT)
#error "What is MUSA's alone must be in its header alone."
#endif
