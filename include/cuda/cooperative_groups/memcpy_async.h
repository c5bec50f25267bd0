/* memcpy_async.h: copies that a group makes together. Each thread makes its part at once, so
 * waiting is only meeting. */
#ifndef LS_CUDA_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H
#define LS_CUDA_COOPERATIVE_GROUPS_MEMCPY_ASYNC_H

#include "../cooperative_groups.h"

#if __LS_KERNEL_LANGUAGE

namespace cooperative_groups
{

template <class Group, class T>
__LS_DEVICE void memcpy_async(const Group &group, T *to, size_t capacity, const T *from,
                              size_t count)
{
    for (size_t i = group.thread_rank(); i < min(capacity, count); i += group.size())
        __builtin_memcpy(to + i, from + i, sizeof(T));
}

template <class Group, class T, class Size>
__LS_DEVICE void memcpy_async(const Group &group, T *to, const T *from, const Size &size)
{
    const size_t bytes = size, whole = bytes / sizeof(T), rest = bytes % sizeof(T);
    memcpy_async(group, to, whole, from, whole);
    memcpy_async(group, (char *)(to + whole), rest, (const char *)(from + whole), rest);
}

template <class Group, class Size>
__LS_DEVICE void memcpy_async(const Group &group, void *to, const void *from, const Size &size)
{
    memcpy_async(group, (char *)to, size_t(size), (const char *)from, size_t(size));
}

template <class Group> __LS_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned int Stages, class Group> __LS_DEVICE void wait_prior(const Group &group)
{
    group.sync();
}

} // namespace cooperative_groups

#endif

#endif
