/* side.h: one side of a copy as the APIs describe it, and where its box then lies. */
#ifndef LS_SIDE_H
#define LS_SIDE_H

#include "runtime/core/command.h"

/* An array, or memory with a pitch and a number of rows in a slice. */
struct ls_side {
    const void *array; /* its name */
    const void *memory;
    size_t pitch, rows;      /* 0 means as much as is copied */
    struct ls_extent origin; /* its width counts bytes */
};

/* A name that is no array's is LS_INVALID_VALUE. */
ls_status ls_side_place(struct ls_side side, struct ls_extent extent, struct ls_place *place);

/* Places both sides of a copy that has its extent. An empty one may have any sides. */
ls_status ls_sides_place(struct ls_side to, struct ls_side from, struct ls_copy *copy);

/* For the calls that count in the elements of an array, if a side is one. This turns the widths of
 * the origins of arrays and of the extent into bytes. */
ls_status ls_sides_to_bytes(struct ls_side *to, struct ls_side *from, struct ls_extent *extent,
                            size_t *element_bytes);

/* Initialises a driver API's description of a 3D copy from that of a 2D one. All vendors give the
 * fields these names. */
#define LS_COPY_2D_AS_3D(p)                                                                        \
    {.srcXInBytes = (p)->srcXInBytes,                                                              \
     .srcY = (p)->srcY,                                                                            \
     .srcMemoryType = (p)->srcMemoryType,                                                          \
     .srcHost = (p)->srcHost,                                                                      \
     .srcDevice = (p)->srcDevice,                                                                  \
     .srcArray = (p)->srcArray,                                                                    \
     .srcPitch = (p)->srcPitch,                                                                    \
     .dstXInBytes = (p)->dstXInBytes,                                                              \
     .dstY = (p)->dstY,                                                                            \
     .dstMemoryType = (p)->dstMemoryType,                                                          \
     .dstHost = (p)->dstHost,                                                                      \
     .dstDevice = (p)->dstDevice,                                                                  \
     .dstArray = (p)->dstArray,                                                                    \
     .dstPitch = (p)->dstPitch,                                                                    \
     .WidthInBytes = (p)->WidthInBytes,                                                            \
     .Height = (p)->Height,                                                                        \
     .Depth = 1}

#endif
