/* mapped.c: see mapped.h. */
#include "base/mapped.h"

#include "base/util.h"

#include <errno.h>
#include <sys/mman.h>

bool
ls_is_mapped(const void *address, size_t size)
{
    uintptr_t page = (uintptr_t)address / LS_PAGE_BYTES * LS_PAGE_BYTES, end;
    if (__builtin_add_overflow((uintptr_t)address, size, &end) || end > INTPTR_MAX)
        return false;
    /* With MS_ASYNC the call does nothing but look the range up. */
    return msync((void *)page, end - page, MS_ASYNC) == 0 || errno != ENOMEM;
}
