// OpenCL back end: the first device of the first platform, one in-order queue.
// The workload's source and prelude.cl are read at run time, from the paths
// the compiler was given.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <string>

#define KERNELS 0

#define LAUNCH(kernel, grid, block, ...)                                                           \
    do {                                                                                           \
        static cl_kernel handle = find_kernel(#kernel);                                            \
        enqueue(handle, dim3(grid), dim3(block), __VA_ARGS__);                                     \
    } while (0)

struct dim3 {
    size_t x, y, z;
    dim3(size_t x = 1, size_t y = 1, size_t z = 1) : x(x), y(y), z(z) {}
};

struct alignas(16) float4 {
    float x, y, z, w;
};

inline float4
make_float4(float x, float y, float z, float w)
{
    return {x, y, z, w};
}

inline void
must(cl_int status, const char *what)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "%s: OpenCL error %d\n", what, status);
        exit(2);
    }
}

// The text of a file, without its #include lines.
inline std::string
read_source(const std::string &path)
{
    FILE *file = fopen(path.c_str(), "r");
    if (!file) {
        perror(path.c_str());
        exit(2);
    }
    std::string text = "#line 1\n";
    for (char line[1024]; fgets(line, sizeof line, file);)
        text += std::string(line).rfind("#include", 0) == 0 ? "\n" : line;
    fclose(file);
    return text;
}

struct OpenCL {
    cl_context context;
    cl_command_queue queue;
    cl_program program;

    OpenCL()
    {
        cl_platform_id platform;
        cl_device_id device;
        cl_int status;
        must(clGetPlatformIDs(1, &platform, nullptr), "clGetPlatformIDs");
        must(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr), "clGetDeviceIDs");
        context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
        must(status, "clCreateContext");
        queue = clCreateCommandQueue(context, device, 0, &status);
        must(status, "clCreateCommandQueue");

        std::string here = __FILE__;
        std::string source = read_source(here.substr(0, here.rfind('/') + 1) + "prelude.cl") +
                             read_source(__BASE_FILE__);
        const char *text = source.c_str();
        program = clCreateProgramWithSource(context, 1, &text, nullptr, &status);
        must(status, "clCreateProgramWithSource");
        status = clBuildProgram(program, 1, &device, getenv("BENCH_CL_OPTIONS"), nullptr, nullptr);
        if (status != CL_SUCCESS) {
            std::vector<char> log(1 << 20);
            clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size() - 1, log.data(),
                                  nullptr);
            fputs(log.data(), stderr);
        }
        must(status, "clBuildProgram");
    }
};

inline OpenCL &
opencl()
{
    static OpenCL instance;
    return instance;
}

inline cl_kernel
find_kernel(const char *name)
{
    cl_int status;
    cl_kernel kernel = clCreateKernel(opencl().program, name, &status);
    must(status, name);
    return kernel;
}

template <class... Args>
void
enqueue(cl_kernel kernel, dim3 grid, dim3 block, Args... args)
{
    cl_uint index = 0;
    (must(clSetKernelArg(kernel, index++, sizeof args, &args), "clSetKernelArg"), ...);
    size_t local[] = {block.x, block.y, block.z};
    size_t global[] = {grid.x * block.x, grid.y * block.y, grid.z * block.z};
    cl_uint dims = global[2] > 1 ? 3 : global[1] > 1 ? 2 : 1;
    must(clEnqueueNDRangeKernel(opencl().queue, kernel, dims, nullptr, global, local, 0, nullptr,
                                nullptr),
         "clEnqueueNDRangeKernel");
}

template <class T> using DevicePointer = cl_mem;

template <class T>
cl_mem
device_alloc(size_t count)
{
    cl_int status;
    cl_mem p =
        clCreateBuffer(opencl().context, CL_MEM_READ_WRITE, count * sizeof(T), nullptr, &status);
    must(status, "clCreateBuffer");
    return p;
}

inline void
device_free(cl_mem p)
{
    must(clReleaseMemObject(p), "clReleaseMemObject");
}

inline void
device_fill(cl_mem p, unsigned char byte, size_t bytes)
{
    must(clEnqueueFillBuffer(opencl().queue, p, &byte, 1, 0, bytes, 0, nullptr, nullptr),
         "clEnqueueFillBuffer");
}

inline void
device_write(cl_mem to, const void *from, size_t bytes)
{
    must(clEnqueueWriteBuffer(opencl().queue, to, CL_TRUE, 0, bytes, from, 0, nullptr, nullptr),
         "clEnqueueWriteBuffer");
}

inline void
device_read(void *to, cl_mem from, size_t bytes)
{
    must(clEnqueueReadBuffer(opencl().queue, from, CL_TRUE, 0, bytes, to, 0, nullptr, nullptr),
         "clEnqueueReadBuffer");
}

inline void
device_sync()
{
    must(clFinish(opencl().queue), "clFinish");
}
