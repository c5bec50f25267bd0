// Ray-traces mirror balls on a chequered floor, a thread to a pixel, and writes raytrace.bmp.
// In a terminal it also draws the picture there.
//
//     hipcc raytrace.hip -o raytrace && ./raytrace
#include "check.h"

#include <cstdint>
#include <unistd.h>
#include <vector>

constexpr int width = 960, height = 540, samples = 3, bounces = 5;

struct Ball {
    float3 centre;
    float radius;
    float3 colour;
    float shine;
};

__constant__ Ball balls[] = {
    {{0.0f, 1.0f, 0.4f}, 1.0f, {0.90f, 0.90f, 0.95f}, 0.85f},
    {{-1.9f, 0.7f, -0.4f}, 0.7f, {0.90f, 0.10f, 0.08f}, 0.20f},
    {{1.8f, 0.6f, -0.6f}, 0.6f, {0.05f, 0.30f, 0.90f}, 0.20f},
    {{0.6f, 0.3f, -1.7f}, 0.3f, {1.00f, 0.65f, 0.05f}, 0.30f},
    {{-0.7f, 0.22f, -1.9f}, 0.22f, {0.10f, 0.70f, 0.25f}, 0.15f},
};

struct Hit {
    float distance;
    float3 normal, colour;
    float shine;
};

__device__ float
dot(float3 a, float3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

__device__ float3
unit(float3 v)
{
    return v * rsqrtf(dot(v, v));
}

// The nearest surface along a ray. Its distance is infinite if there is only sky.
__device__ Hit
nearest(float3 from, float3 way)
{
    Hit hit = {INFINITY, {0, 1, 0}, {0, 0, 0}, 0};
    if (way.y < 0) {
        hit.distance = -from.y / way.y;
        float3 spot = from + way * hit.distance;
        bool dark = fmodf(floorf(spot.x) + floorf(spot.z), 2) != 0;
        hit.colour = dark ? float3(0.06f, 0.07f, 0.09f) : float3(0.85f, 0.82f, 0.75f);
        hit.shine = 0.18f;
    }
    for (const Ball &ball : balls) {
        float3 offset = ball.centre - from;
        float along = dot(offset, way);
        float depth = ball.radius * ball.radius - dot(offset, offset) + along * along;
        if (depth < 0 || along < 0)
            continue;
        float distance = along - sqrtf(depth);
        if (distance < hit.distance)
            hit = {distance, unit(way * distance - offset), ball.colour, ball.shine};
    }
    return hit;
}

__device__ float3
sky(float3 way)
{
    float up = sqrtf(fmaxf(way.y, 0));
    return float3(1.0f, 0.78f, 0.60f) * (1 - up) + float3(0.10f, 0.30f, 0.85f) * up;
}

// Neighbouring rays bounce different numbers of times, so the lanes of a warp diverge here.
__device__ float3
trace(float3 from, float3 way)
{
    const float3 sun = unit({-0.6f, 0.9f, -0.5f});
    float3 light = {0, 0, 0};
    float weight = 1;
    for (int bounce = 0; bounce < bounces; bounce++) {
        Hit hit = nearest(from, way);
        float clear = expf(-hit.distance * hit.distance / 900);
        light += sky(way) * (weight * (1 - clear));
        weight *= clear;
        if (weight < 0.01f)
            break;

        from += way * hit.distance + hit.normal * 0.001f;
        way -= hit.normal * (2 * dot(way, hit.normal));
        float sunny = isinf(nearest(from, sun).distance) ? 1 : 0;
        float matt = 0.15f + 0.85f * sunny * fmaxf(dot(hit.normal, sun), 0);
        float glint = sunny * powf(fmaxf(dot(way, sun), 0), 120);
        light += (hit.colour * (matt * (1 - hit.shine)) + glint) * weight;
        weight *= hit.shine;
    }
    return light;
}

// Rows run from the bottom up, and pixels are blue, green, red, as a BMP file has them.
__global__ void
render(uchar4 *picture)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    float3 sum = {0, 0, 0};
    for (int row = 0; row < samples; row++) {
        for (int column = 0; column < samples; column++) {
            float right = (x + float(column) / samples - width / 2.0f) / height;
            float up = (y + float(row) / samples - height / 2.0f) / height;
            sum += trace({0, 1.5f, -6}, unit({right, up - 0.2f, 1.5f}));
        }
    }
    auto level = [](float light) { return 255 * sqrtf(fminf(light / (samples * samples), 1)); };
    picture[y * width + x] = make_uchar4(level(sum.z), level(sum.y), level(sum.x), 255);
}

static bool
save(const std::vector<uchar4> &picture, const char *path)
{
    // The file's size, where its pixels begin, and a 40-byte description: one plane of 32 bits.
    const uint32_t header[13] = {54 + 4 * width * height, 0, 54, 40, width, height, 1 | 32 << 16};
    std::FILE *file = std::fopen(path, "wb");
    if (!file)
        return false;
    bool written = std::fputs("BM", file) >= 0 &&
                   std::fwrite(header, sizeof header, 1, file) == 1 &&
                   std::fwrite(picture.data(), 4, picture.size(), file) == picture.size();
    return std::fclose(file) == 0 && written;
}

// Each character shows two pixels: its upper half is the foreground, the rest the background.
static void
draw(const std::vector<uchar4> &picture)
{
    constexpr int step = width / 80;
    for (int y = height - 1; y >= step; y -= 2 * step) {
        for (int x = 0; x < width; x += step) {
            uchar4 upper = picture[y * width + x], lower = picture[(y - step) * width + x];
            std::printf("\033[38;2;%d;%d;%d;48;2;%d;%d;%dm\u2580", upper.z, upper.y, upper.x,
                        lower.z, lower.y, lower.x);
        }
        std::puts("\033[0m");
    }
}

int
main()
{
    std::vector<uchar4> picture(width * height);
    size_t bytes = picture.size() * sizeof(uchar4);
    uchar4 *on_device;
    CHECK(hipMalloc(&on_device, bytes));
    render<<<dim3((width + 31) / 32, (height + 7) / 8), dim3(32, 8)>>>(on_device);
    CHECK(hipGetLastError());
    CHECK(hipMemcpy(picture.data(), on_device, bytes, hipMemcpyDeviceToHost));
    CHECK(hipFree(on_device));

    if (isatty(STDOUT_FILENO))
        draw(picture);
    if (!save(picture, "raytrace.bmp")) {
        std::perror("raytrace.bmp");
        return 1;
    }
    hipDeviceProp_t device;
    CHECK(hipGetDeviceProperties(&device, 0));
    std::printf("%s traced %d rays and wrote raytrace.bmp\n", device.name,
                width * height * samples * samples);
}
