/* array.c: arrays. No call makes one yet, so no handle can be that of an array. */
#include "runtime/hip/array.h"

hipChannelFormatDesc
hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind)
{
    return (hipChannelFormatDesc){x, y, z, w, kind};
}

ls_status
ls_hip_array_element_bytes(hipArray_const_t array, size_t *bytes)
{
    *bytes = 0;
    return ls_fail(LS_INVALID_VALUE, "%p is no array", (const void *)array);
}

ls_status
ls_hip_array_place(hipArray_const_t array, hipPos origin, struct ls_extent extent,
                   struct ls_place *place)
{
    (void)origin, (void)extent, (void)place;
    return ls_fail(LS_INVALID_VALUE, "%p is no array", (const void *)array);
}
