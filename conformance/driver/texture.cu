/* texture.cu: kernels that read one texel or write one, for texture.c. */

/* What both vendors call a texture object and a surface object. */
using object = unsigned long long;

#ifdef __MUSACC__
#define BOUNDARY(mode) musaBoundaryMode##mode
#else
#define BOUNDARY(mode) cudaBoundaryMode##mode
#endif

extern "C" __global__ void
sample_2d(float *result, object texture, float x, float y, float)
{
    *result = tex2D<float>(texture, x, y);
}

extern "C" __global__ void
sample_3d(float *result, object texture, float x, float y, float z)
{
    *result = tex3D<float>(texture, x, y, z);
}

extern "C" __global__ void
sample_layer(float *result, object texture, float x, float y, float layer)
{
    *result = tex2DLayered<float>(texture, x, y, (int)layer);
}

extern "C" __global__ void
sample_level(float *result, object texture, float x, float y, float level)
{
    *result = tex2DLod<float>(texture, x, y, level);
}

extern "C" __global__ void
fetch_float(float *result, object texture, float index, float, float)
{
    *result = tex1Dfetch<float>(texture, (int)index);
}

extern "C" __global__ void
fetch_int(float *result, object texture, float index, float, float)
{
    *result = (float)tex1Dfetch<int>(texture, (int)index);
}

extern "C" __global__ void
sample_1d(float *result, object texture, float x, float, float)
{
    *result = tex1D<float>(texture, x);
}

extern "C" __global__ void
sample_cube(float *result, object texture, float x, float y, float z)
{
    *result = texCubemap<float>(texture, x, y, z);
}

/* The step is from one pixel to the next, along both axes. */
extern "C" __global__ void
sample_by_step(float *result, object texture, float x, float y, float step)
{
    *result = tex2DGrad<float>(texture, x, y, make_float2(step, 0), make_float2(0, step));
}

static __device__ float
channel_of(float4 texel, float channel)
{
    const float channels[] = {texel.x, texel.y, texel.z, texel.w};
    return channels[(int)channel];
}

extern "C" __global__ void
sample_channel(float *result, object texture, float x, float y, float channel)
{
    *result = channel_of(tex2D<float4>(texture, x, y), channel);
}

extern "C" __global__ void
gather(float *result, object texture, float x, float y, float corner)
{
    *result = channel_of(tex2Dgather<float4>(texture, x, y), corner);
}

extern "C" __global__ void
read_or_zero(float *result, object surface, float x, float y, float)
{
    *result = surf2Dread<float>(surface, (int)x * (int)sizeof(float), (int)y, BOUNDARY(Zero));
}

extern "C" __global__ void
read_clamped(float *result, object surface, float x, float y, float)
{
    *result = surf2Dread<float>(surface, (int)x * (int)sizeof(float), (int)y, BOUNDARY(Clamp));
}

/* Doubles a texel, and gives what it was. */
extern "C" __global__ void
double_texel(float *result, object surface, float x, float y, float)
{
    int x_bytes = (int)x * (int)sizeof(float);
    *result = surf2Dread<float>(surface, x_bytes, (int)y);
    surf2Dwrite(*result * 2, surface, x_bytes, (int)y);
}

/* Variables that stand for references. */
__device__ object image, canvas;

extern "C" __global__ void
copy_image_to_canvas()
{
    surf2Dwrite(tex2D<float>(image, 3, 0), canvas, 0, 0);
}
