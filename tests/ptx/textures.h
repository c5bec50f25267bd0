// textures.h: PTX's own instructions for textures and surfaces, which our headers do not use.
#pragma once

#include "tests/ptx/support.h"

// Two layers of 4 x 3 texels, of which (x, y) in layer z is 100 z + 10 y + x.
inline cudaResourceDesc
numbered_array(unsigned flags)
{
    float texels[24];
    for (int i = 0; i < 24; i++)
        texels[i] = float(i / 12 * 100 + i / 4 % 3 * 10 + i % 4); // NOLINT(*-integer-division)
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaExtent extent = {4, 3, flags & cudaArrayLayered ? size_t(2) : 0};
    cudaResourceDesc resource = {};
    cr_assert_eq(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags), cudaSuccess);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr(texels, 4 * sizeof(float), 4, 3);
    copy.dstArray = resource.res.array.array;
    copy.extent = {4, 3, extent.depth ? extent.depth : 1};
    copy.kind = cudaMemcpyHostToDevice;
    cr_assert_eq(cudaMemcpy3D(&copy), cudaSuccess);
    return resource;
}

inline cudaTextureObject_t
texture_of(const cudaResourceDesc &resource, cudaTextureFilterMode filter)
{
    cudaTextureDesc settings = {};
    settings.filterMode = filter;
    settings.addressMode[0] = settings.addressMode[1] = cudaAddressModeClamp;
    cudaTextureObject_t texture = 0;
    cr_assert_eq(cudaCreateTextureObject(&texture, &resource, &settings, nullptr), cudaSuccess);
    return texture;
}

#define FETCH(instruction, operands, ...)                                                          \
    asm volatile(instruction " {%0, %1, %2, %3}, " operands ";"                                    \
                 : "=f"(v[0]), "=f"(v[1]), "=f"(v[2]), "=f"(v[3])                                  \
                 : __VA_ARGS__)

__global__ void
sample_textures(int *out, cudaTextureObject_t linear, cudaTextureObject_t layered)
{
    float v[4];
    FETCH("tex.2d.v4.f32.f32", "[%4, {%5, %6}]", "l"(linear), "f"(1.25f), "f"(2.0f));
    out[0] = int(4 * v[0]);
    FETCH("tex.a2d.v4.f32.f32", "[%4, {%5, %6, %7, %7}]", "l"(layered), "r"(1), "f"(3.5f),
          "f"(1.0f));
    out[1] = int(v[0]);
    FETCH("tex.level.2d.v4.f32.f32", "[%4, {%5, %5}], %6", "l"(linear), "f"(1.5f), "f"(0.0f));
    out[2] = int(v[0]);
    FETCH("tex.a2d.v4.f32.s32", "[%4, {%5, %6, %7, %7}]", "l"(layered), "r"(1), "r"(1), "r"(2));
    out[3] = int(v[0]);
    FETCH("tld4.r.2d.v4.f32.f32", "[%4, {%5, %5}]", "l"(linear), "f"(2.0f));
    for (int i = 0; i < 4; i++)
        out[4 + i] = int(v[i]);
    asm("txq.width.b32 %0, [%2]; txq.height.b32 %1, [%2];"
        : "=r"(out[8]), "=r"(out[9])
        : "l"(linear));
}

Test(textures, are_filtered_gathered_and_asked_their_size)
{
    cudaTextureObject_t linear =
        texture_of(numbered_array(cudaArrayTextureGather), cudaFilterModeLinear);
    cudaTextureObject_t layered = texture_of(numbered_array(cudaArrayLayered), cudaFilterModePoint);
    std::vector<int> out = run(sample_textures, 1, 1, 10, linear, layered);
    const int expected[] = {63, 113, 11, 121, 21, 22, 12, 11, 4, 3};
    for (int i = 0; i < 10; i++)
        cr_expect_eq(out[i], expected[i], "result %d is %d", i, out[i]);
}

__global__ void
access_surface(int *out, cudaSurfaceObject_t surface)
{
    int x = 4 * (int)threadIdx.x;
    float zeroed, clamped;
    asm volatile("suld.b.2d.b32.zero {%0}, [%1, {%2, 2}];" : "=f"(zeroed) : "l"(surface), "r"(x));
    asm volatile("suld.b.2d.b32.clamp {%0}, [%1, {%2, 7}];" : "=f"(clamped) : "l"(surface), "r"(x));
    asm volatile("sust.b.2d.b32.zero [%0, {%1, 0}], {%2};" ::"l"(surface), "r"(x), "f"(-clamped)
                 : "memory");
    out[threadIdx.x] = int(100 * zeroed + clamped);
}

Test(textures, a_surface_clamps_or_gives_zero_outside)
{
    cudaResourceDesc resource = numbered_array(cudaArraySurfaceLoadStore);
    cudaSurfaceObject_t surface = 0;
    cr_assert_eq(cudaCreateSurfaceObject(&surface, &resource), cudaSuccess);
    std::vector<int> out = run(access_surface, 1, 6, 6, surface);
    float rows[2][4];
    cr_assert_eq(cudaMemcpy2DFromArray(rows, sizeof *rows, resource.res.array.array, 0, 0,
                                       sizeof *rows, 2, cudaMemcpyDeviceToHost),
                 cudaSuccess);
    for (int i = 0; i < 6; i++)
        cr_expect_eq(out[i], i < 4 ? 101 * (20 + i) : 23);
    for (int i = 0; i < 4; i++)
        cr_expect(rows[0][i] == float(-20 - i) && rows[1][i] == float(10 + i));
}
