/* driver_types.h: the types and constants of the runtime API. */
#ifndef LS_CUDA_DRIVER_TYPES_H
#define LS_CUDA_DRIVER_TYPES_H

#include "runtime_api/array.h"
#include "runtime_api/copy.h"
#include "runtime_api/device.h"
#include "runtime_api/device_properties.h"
#include "runtime_api/error.h"
#include "runtime_api/graph.h"
#include "runtime_api/graph_node.h"
#include "runtime_api/interop.h"
#include "runtime_api/launch.h"
#include "runtime_api/library.h"
#include "runtime_api/memory.h"
#include "runtime_api/stream.h"
#include "runtime_api/texture.h"

/* Programs test for this to learn that the runtime's types are known. */
#define __DRIVER_TYPES_H__

#endif
