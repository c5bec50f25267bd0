/* mma.h: products of small matrices, which 32 lanes hold together.
 *
 * Vendors leave a fragment's layout open. Here a lane holds a row of A, a column of B, and every
 * 32nd element of an accumulator, all of which lie in that column. */
#ifndef LS_CUDA_MMA_H
#define LS_CUDA_MMA_H

#include "cuda_bf16.h"

#if __LS_KERNEL_LANGUAGE

#ifdef LS_WITH_MUSA
namespace mtmusa
#else
namespace nvcuda
#endif
{
namespace wmma
{

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision
{
struct tf32;
}

template <class T> struct __stored {
    using type = T;
};
template <> struct __stored<precision::tf32> {
    using type = float;
};

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    static_assert(32 % M == 0 && 32 % N == 0 && M * N >= 32, "no fragment has this shape");
    using element_type = T;
    using storage_element_type = typename __stored<T>::type;
    enum {
        num_elements = __is_same(Use, accumulator) ? M * N / 32 : K,
        num_storage_elements = num_elements
    };

    storage_element_type x[num_elements];

    static __LS_DEVICE int __row(int i)
    {
        const int lane = __lockstep::lane_in_group();
        return __is_same(Use, matrix_a)   ? lane % M
               : __is_same(Use, matrix_b) ? i
                                          : lane / N + 32 / N * i;
    }

    static __LS_DEVICE size_t __offset(int i, unsigned int stride, layout_t layout)
    {
        const size_t row = __row(i),
                     column = __is_same(Use, matrix_a) ? i : __lockstep::lane_in_group() % N;
        return layout == mem_row_major ? row * stride + column : column * stride + row;
    }
};

template <class Fragment>
__LS_DEVICE void
fill_fragment(Fragment &part, const typename Fragment::storage_element_type &value)
{
#pragma unroll
    for (int i = 0; i < part.num_elements; i++)
        part.x[i] = value;
}

/* The barriers keep the accesses apart from those that other lanes make before and after. */
template <class Fragment>
__LS_DEVICE void
load_matrix_sync(Fragment &part, const typename Fragment::storage_element_type *from,
                 unsigned int stride, layout_t layout)
{
    __syncwarp();
#pragma unroll
    for (int i = 0; i < part.num_elements; i++)
        part.x[i] = from[part.__offset(i, stride, layout)];
    __syncwarp();
}

template <class Use, int M, int N, int K, class T, class Layout>
__LS_DEVICE void
load_matrix_sync(fragment<Use, M, N, K, T, Layout> &part, const typename __stored<T>::type *from,
                 unsigned int stride)
{
    static_assert(!__is_same(Use, accumulator), "an accumulator is loaded with a layout");
    load_matrix_sync(part, from, stride,
                     __is_same(Layout, row_major) ? mem_row_major : mem_col_major);
}

template <int M, int N, int K, class T>
__LS_DEVICE void
store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &part, unsigned int stride,
                  layout_t layout)
{
    __syncwarp();
#pragma unroll
    for (int i = 0; i < part.num_elements; i++)
        to[part.__offset(i, stride, layout)] = part.x[i];
    __syncwarp();
}

/* Rounds to 10 bits of mantissa, with ties away from zero. */
__LS_DEVICE float
__float_to_tf32(float x)
{
    return isfinite(x) ? __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1fffu) : x;
}

/* What an element is in a sum. Bytes widen so far that the sum can saturate. */
template <class T>
__LS_DEVICE long long
__widened(T x)
{
    return x;
}
__LS_DEVICE float
__widened(__half x)
{
    return __half2float(x);
}
__LS_DEVICE float
__widened(__nv_bfloat16 x)
{
    return __bfloat162float(x);
}
__LS_DEVICE float
__widened(float x)
{
    return x;
}
__LS_DEVICE double
__widened(double x)
{
    return x;
}

template <class T>
__LS_DEVICE auto
__factor(T x)
{
    return __widened(x);
}
__LS_DEVICE float
__factor(float tf32)
{
    return __uint_as_float(__float_as_uint(tf32) & ~0x1fffu);
}

__LS_DEVICE void
__narrow(__half &to, float x, bool saturate)
{
    to = __float2half(saturate ? x != x ? 0 : max(-65504.0f, min(x, 65504.0f)) : x);
}
__LS_DEVICE void
__narrow(float &to, float x, bool saturate)
{
    to = saturate ? x != x ? 0 : max(-__FLT_MAX__, min(x, __FLT_MAX__)) : x;
}
__LS_DEVICE void
__narrow(double &to, double x, bool)
{
    to = x;
}
__LS_DEVICE void
__narrow(int &to, long long x, bool saturate)
{
    to = int(saturate ? max(-__INT_MAX__ - 1ll, min(x, __INT_MAX__ + 0ll)) : x);
}

template <int M, int N, int K, class D, class A, class LayoutA, class B, class LayoutB, class C>
__LS_DEVICE void
mma_sync(fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, A, LayoutA> &a,
         const fragment<matrix_b, M, N, K, B, LayoutB> &b,
         const fragment<accumulator, M, N, K, C> &c, bool saturate = false)
{
#pragma unroll
    for (int i = 0; i < d.num_elements; i++) {
        const auto row = __shfl_sync(~0u, a, d.__row(i));
        auto sum = __widened(c.x[i]);
#pragma unroll
        for (int k = 0; k < K; k++)
            sum += __factor(row.x[k]) * __factor(b.x[k]);
        __narrow(d.x[i], sum, saturate);
    }
}

} // namespace wmma
}

#endif

#endif
