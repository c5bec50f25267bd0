/* texture.cu: kernels that read one texel or write one, for texture.c. */

/* What both vendors call a texture object and a surface object. */
using object = unsigned long long;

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

/* Doubles a texel, and gives what it was. */
extern "C" __global__ void
double_texel(float *result, object surface, float x, float y, float)
{
    int x_bytes = (int)x * (int)sizeof(float);
    *result = surf2Dread<float>(surface, x_bytes, (int)y);
    surf2Dwrite(*result * 2, surface, x_bytes, (int)y);
}
