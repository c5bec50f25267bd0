/* types.h: every type and constant of the driver API, and none of its functions. */
#ifndef LS_CUDA_DRIVER_API_TYPES_H
#define LS_CUDA_DRIVER_API_TYPES_H

#include "array.h"
#include "base.h"
#include "context.h"
#include "copy.h"
#include "device.h"
#include "function.h"
#include "graph.h"
#include "graph_node.h"
#include "interop.h"
#include "launch.h"
#include "memory.h"
#include "module.h"
#include "pool.h"
#include "result.h"
#include "stream.h"
#include "tensor.h"
#include "texture.h"
#include "tools.h"
#include "virtual_memory.h"

#endif
