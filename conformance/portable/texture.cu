// texture.cu: one texture access for each thread, at the point that its result then replaces.
#include "conformance/portable/device.h"
#include "conformance/portable/texture.h"

static __device__ float4
sample_as(sampling how, Texture object, float4 at)
{
    switch (how) {
    case SAMPLE_1D:
        return tex1D<float4>(object, at.x);
    case SAMPLE_2D:
        return tex2D<float4>(object, at.x, at.y);
    case SAMPLE_3D:
        return tex3D<float4>(object, at.x, at.y, at.z);
    case SAMPLE_1D_LAYER:
        return tex1DLayered<float4>(object, at.x, static_cast<int>(at.z));
    case SAMPLE_2D_LAYER:
        return tex2DLayered<float4>(object, at.x, at.y, static_cast<int>(at.z));
    default:
        return tex1Dfetch<float4>(object, static_cast<int>(at.x));
    }
}

extern "C" __global__ void
sample_floats(sampling how, Texture object, float4 *points)
{
    points[rank_in_grid()] = sample_as(how, object, points[rank_in_grid()]);
}

template <typename Texel>
static __device__ void
sample_integers(sampling how, Texture object, float4 *points)
{
    float4 at = points[rank_in_grid()];
    reinterpret_cast<Texel *>(points)[rank_in_grid()] =
        how == SAMPLE_2D ? tex2D<Texel>(object, at.x, at.y)
                         : tex1Dfetch<Texel>(object, static_cast<int>(at.x));
}

extern "C" __global__ void
sample_signed(sampling how, Texture object, float4 *points)
{
    sample_integers<int4>(how, object, points);
}

extern "C" __global__ void
sample_unsigned(sampling how, Texture object, float4 *points)
{
    sample_integers<uint4>(how, object, points);
}
