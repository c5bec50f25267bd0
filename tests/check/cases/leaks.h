/* leaks.h: memory that has no end. */
#pragma once

#include "support.h"

CASE(leaks, each_kind_of_memory)
{
    void *device, *pinned, *managed, *pitched, *pooled;
    size_t pitch;
    OK(API(Malloc)(&device, 100));                  // FINDS leak
    OK(API(MallocHost)(&pinned, 100));              // FINDS leak
    OK(API(MallocManaged)(&managed, 100));          // FINDS leak
    OK(API(MallocPitch)(&pitched, &pitch, 100, 3)); // FINDS leak
    OK(API(MallocAsync)(&pooled, 100, nullptr));    // FINDS leak
    if (bug)
        return;
    for (void *each : {device, managed, pitched, pooled})
        OK(API(Free)(each));
    OK(API(FreeHost)(pinned));
}

CASE(leaks, freed_by_a_static_destructor)
{
    static const Buffer<> kept(16);
}
