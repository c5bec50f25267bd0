/* arrays.h: what the cases of arrays, textures and interop share. */
#ifndef LS_CONFORMANCE_ARRAYS_H
#define LS_CONFORMANCE_ARRAYS_H

#include "conformance/support.h"

extern const hipChannelFormatDesc one_float, one_int;

/* `texels` may be NULL. Their rows have nothing between them. */
hipArray_t new_array(hipChannelFormatDesc format, hipExtent extent, unsigned int flags,
                     const void *texels);
void write_array(hipArray_t array, const void *texels);

/* An array of floats that are 1, 2, 3 and so on. */
hipArray_t counting_array(hipExtent extent, unsigned int flags);

/* Three levels of 4 x 4, 2 x 2 and 1 x 1 floats, all of which are 10, 20 and 40 in turn. */
hipMipmappedArray_t stepped_mipmap(void);

#endif
