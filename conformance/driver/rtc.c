/* rtc.c: compiling at run time, through NVRTC and its MUSA namesake. */
#include "conformance/case.h"

#include <cuda.h>
#include <nvrtc.h>

#include <stdlib.h>
#include <string.h>

typedef __typeof__(&nvrtcGetPTXSize) size_getter;
typedef __typeof__(&nvrtcGetPTX) image_getter;

static bool
is_musa(void)
{
    return ls_case_vendor() == LS_CASE_MUSA;
}

static nvrtcProgram
create(const char *source)
{
    static const char *const headers[] = {"#define FACTOR 3\n"}, *const names[] = {"sub/factor.h"};
    nvrtcProgram program;
    OK(nvrtcCreateProgram, &program, source, "given.cu", 1, headers, names);
    return program;
}

/* The vendors name the result differently. */
static CUmodule
load(nvrtcProgram program)
{
    size_getter get_size = ls_case_function(is_musa() ? "mtrtcGetFatBinSize" : "nvrtcGetPTXSize");
    image_getter get_image = ls_case_function(is_musa() ? "mtrtcGetFatBin" : "nvrtcGetPTX");
    size_t size;
    REQUIRE(get_size(program, &size) == NVRTC_SUCCESS);
    char *image = malloc(size);
    REQUIRE(get_image(program, image) == NVRTC_SUCCESS);

    CUcontext context;
    CUmodule module;
    OK(cuInit, 0);
    OK(cuDevicePrimaryCtxRetain, &context, 0);
    OK(cuCtxSetCurrent, context);
    OK(cuModuleLoadData, &module, image);
    free(image);
    return module;
}

/* Runs a kernel that writes one int. */
static int
result_of(CUmodule module, const char *name)
{
    CUfunction kernel;
    CUdeviceptr memory;
    int result;
    OK(cuModuleGetFunction, &kernel, module, name);
    OK(cuMemAlloc, &memory, sizeof result);
    OK(cuLaunchKernel, kernel, 1, 1, 1, 1, 1, 1, 0, NULL, (void *[]){&memory}, NULL);
    OK(cuMemcpyDtoH, &result, memory, sizeof result);
    return result;
}

static bool
log_has(nvrtcProgram program, const char *text)
{
    size_t size;
    OK(nvrtcGetProgramLogSize, program, &size);
    char *log = malloc(size);
    OK(nvrtcGetProgramLog, program, log);
    bool found = EXPECT(strlen(log) + 1 == size) && strstr(log, text);
    free(log);
    return found;
}

CASE(rtc, a_template_is_instantiated_and_named, FROM_MANUAL)
{
    nvrtcProgram program = create("#include \"sub/factor.h\"\n"
                                  "typedef int int64_t;\n"
                                  "template <int N> __global__ void scale(int *out)\n"
                                  "{ *out = max(N * FACTOR, 1) + (int)sqrtf(blockDim.x); }\n");
    const char *name;
    OK(nvrtcAddNameExpression, program, "scale<14>");
    GIVES(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, nvrtcGetLoweredName, program,
          "scale<14>", &name);
    OK(nvrtcCompileProgram, program, 2, (const char *[]){"--use_fast_math", "--ftz=false"});
    GIVES(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, nvrtcAddNameExpression, program,
          "scale<1>");
    GIVES(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID, nvrtcGetLoweredName, program, "scale<2>", &name);
    OK(nvrtcGetLoweredName, program, "scale<14>", &name);
    EXPECT(strcmp(name, "_Z5scaleILi14EEvPi") == 0);
    EXPECT_EQ(result_of(load(program), name), 43);
    OK(nvrtcDestroyProgram, &program);
    EXPECT(program == NULL);
}

CASE(rtc, plain_functions_may_be_the_devices, FROM_MANUAL | ONLY_CUDA)
{
    nvrtcProgram program =
        create("int answer() { return ANSWER; }\n"
               "extern \"C\" __global__ void ask(int *out) { *out = answer(); }\n");
    const char *options[] = {"-default-device", "-DANSWER=42", "--gpu-architecture=compute_75",
                             "--std=c++17"};
    OK(nvrtcCompileProgram, program, 4, options);
    EXPECT_EQ(result_of(load(program), "ask"), 42);
}

CASE(rtc, the_log_tells_a_bad_source_from_a_bad_option, FROM_MANUAL)
{
    nvrtcProgram program = create("__global__ void broken() { missing(); }");
    GIVES(NVRTC_ERROR_COMPILATION, nvrtcCompileProgram, program, 0, NULL);
    EXPECT(log_has(program, "given.cu") && log_has(program, "missing"));

    program = create("");
    GIVES(NVRTC_ERROR_INVALID_OPTION, nvrtcCompileProgram, program, 1,
          (const char *[]){"--no-such-option"});
    EXPECT(log_has(program, "no-such-option"));
    program = create("");
    GIVES(NVRTC_ERROR_INVALID_OPTION, nvrtcCompileProgram, program, 1,
          (const char *[]){"--gpu-architecture=gfx90a"});
}

CASE(rtc, bad_arguments_are_refused, FROM_MANUAL)
{
    nvrtcProgram program = NULL;
    size_t size;
    GIVES(NVRTC_ERROR_INVALID_PROGRAM, nvrtcCreateProgram, NULL, "", NULL, 0, NULL, NULL);
    GIVES(NVRTC_ERROR_INVALID_INPUT, nvrtcCreateProgram, &program, NULL, NULL, 0, NULL, NULL);
    GIVES(NVRTC_ERROR_INVALID_INPUT, nvrtcCreateProgram, &program, "", NULL, 1, NULL, NULL);
    GIVES(NVRTC_ERROR_INVALID_PROGRAM, nvrtcCompileProgram, NULL, 0, NULL);
    GIVES(NVRTC_ERROR_INVALID_PROGRAM, nvrtcGetProgramLogSize, NULL, &size);
    GIVES(NVRTC_ERROR_INVALID_PROGRAM, nvrtcDestroyProgram, NULL);
    GIVES(NVRTC_ERROR_INVALID_INPUT, nvrtcVersion, NULL, NULL);
    EXPECT(strstr(API(nvrtcGetErrorString)(NVRTC_ERROR_COMPILATION), "RTC_ERROR_COMPILATION"));
}

CASE(rtc, architectures_are_listed_in_rising_order, FROM_MANUAL)
{
    int count, architectures[64];
    OK(nvrtcGetNumSupportedArchs, &count);
    REQUIRE(count >= 1 && count <= 64);
    OK(nvrtcGetSupportedArchs, architectures);
    bool has_default = false;
    for (int i = 0; i < count; i++) {
        EXPECT(i == 0 || architectures[i - 1] < architectures[i]);
        has_default |= architectures[i] == BY_VENDOR(.cuda = 80, .musa = 31);
    }
    EXPECT(has_default);
}
