/* rtc.c: compiling and linking while the program runs. */
#include "conformance/support.h"

#include <hip/hiprtc.h>

#include <stdlib.h>
#include <unistd.h>

#define BAD_INPUT(function, ...) GIVES(HIPRTC_ERROR_INVALID_INPUT, function, __VA_ARGS__)

static char output[1 << 20];

static hiprtcProgram
new_program(const char *source)
{
    hiprtcProgram program = NULL;
    OK(hiprtcCreateProgram, &program, source, "mine.hip", 0, NULL, NULL);
    return program;
}

static hipModule_t
load(const void *code)
{
    hipModule_t module = NULL;
    OK(hipModuleLoadData, &module, code);
    return module;
}

/* Runs a kernel that stores an int. */
static int
result_of(hipModule_t module, const char *name)
{
    hipFunction_t function = NULL;
    int *result = device_ints(1);
    OK(hipModuleGetFunction, &function, module, name);
    OK(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, ARGUMENTS(&result), NULL);
    return read_int(result);
}

CASE(rtc, compiles_with_headers_options_and_names, FROM_MANUAL)
{
    static const char source[] = "#include \"deep/hundred.h\"\n"
                                 "#include <ten.h>\n"
                                 "#include <stdint.h>\n"
                                 "namespace n { __device__ int bias = 4000; }\n"
                                 "template <int N> __global__ void add(int *sum) {\n"
                                 "  uint64_t half = (int)__half(2.0f * N) / 2;\n"
                                 "  *sum = n::bias + HUNDRED * FACTOR + TEN + half; }\n";
    const char *headers[] = {"#define HUNDRED 100", "#define TEN 10"};
    const char *names[] = {"deep/hundred.h", "ten.h"}, *kernel = NULL, *variable = NULL;
    hiprtcProgram program;
    size_t size = 0;
    OK(hiprtcCreateProgram, &program, source, NULL, 2, headers, names);
    OK(hiprtcAddNameExpression, program, "add<1 + 1>");
    OK(hiprtcAddNameExpression, program, "&n::bias");
    OK(hiprtcCompileProgram, program, 1, (const char *[]){"-DFACTOR=3"});
    OK(hiprtcGetLoweredName, program, "add<1 + 1>", &kernel);
    OK(hiprtcGetLoweredName, program, "&n::bias", &variable);
    OK(hiprtcGetCodeSize, program, &size);
    REQUIRE(size > 0 && size <= sizeof output);
    OK(hiprtcGetCode, program, output);

    hipModule_t module = load(output);
    hipDeviceptr_t bias = NULL;
    EXPECT_EQ(result_of(module, kernel), 4312);
    OK(hipModuleGetGlobal, &bias, &size, module, variable);
    EXPECT_EQ(read_int(bias), 4000);
    GIVES(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID, hiprtcGetLoweredName, program, "add<3>", &kernel);
    GIVES(HIPRTC_ERROR_INVALID_PROGRAM, hiprtcGetBitcodeSize, program, &size);
    GIVES(HIPRTC_ERROR_INVALID_PROGRAM, hiprtcGetBitcode, program, output);
    OK(hiprtcDestroyProgram, &program);
}

CASE(rtc, the_log_names_the_line_of_an_error, FROM_MANUAL)
{
    hiprtcProgram program = new_program("\n__global__ void k() { missing(); }");
    size_t size = 0;
    GIVES(HIPRTC_ERROR_COMPILATION, hiprtcCompileProgram, program, 0, NULL);
    OK(hiprtcGetProgramLogSize, program, &size);
    REQUIRE(size > 0 && size < sizeof output);
    OK(hiprtcGetProgramLog, program, output);
    EXPECT(strstr(output, "mine.hip:2:") && strstr(output, "missing"));
}

CASE(rtc, describes_itself_and_refuses_bad_arguments, FROM_VENDOR_CODE | NO_DEVICE)
{
    hiprtcProgram program = new_program("int x;");
    int major = 0, minor = -1;
    OK(hiprtcVersion, &major, &minor);
    EXPECT(major > 0 && minor >= 0);
    EXPECT(strcmp(API(hiprtcGetErrorString)(HIPRTC_ERROR_LINKING), "HIPRTC_ERROR_LINKING") == 0);
    BAD_INPUT(hiprtcVersion, NULL, NULL);
    BAD_INPUT(hiprtcAddNameExpression, program, "");
    BAD_INPUT(hiprtcGetCode, program, NULL);
    BAD_INPUT(hiprtcGetCodeSize, program, NULL);
    BAD_INPUT(hiprtcGetProgramLog, program, NULL);
    BAD_INPUT(hiprtcGetProgramLogSize, program, NULL);
    BAD_INPUT(hiprtcCreateProgram, &program, "int x;", NULL, 1, NULL, NULL);
    BAD_INPUT(hiprtcDestroyProgram, NULL);
}

/* Leaves the bitcode in `output`. */
static size_t
compile_relocatable(const char *source)
{
    hiprtcProgram program = new_program(source);
    size_t size = 0;
    OK(hiprtcCompileProgram, program, 1, (const char *[]){"-fgpu-rdc"});
    OK(hiprtcGetBitcodeSize, program, &size);
    REQUIRE(size <= sizeof output);
    OK(hiprtcGetBitcode, program, output);
    return size;
}

static void
add_as_file(hiprtcLinkState link, size_t size)
{
    char path[] = "/tmp/lockstep-bitcode-XXXXXX";
    int file = mkstemp(path);
    REQUIRE(file >= 0);
    EXPECT(write(file, output, size) == (ssize_t)size);
    close(file);
    GIVES(0, hiprtcLinkAddFile, link, HIPRTC_JIT_INPUT_LLVM_BITCODE, path, 0, NULL, NULL);
    unlink(path);
    GIVES(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE, hiprtcLinkAddFile, link,
          HIPRTC_JIT_INPUT_LLVM_BITCODE, path, 0, NULL, NULL);
}

CASE(rtc, links_bitcode_once_nothing_is_missing, FROM_MANUAL)
{
    char log[1024] = "";
    hiprtcJIT_option options[] = {HIPRTC_JIT_ERROR_LOG_BUFFER,
                                  HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    hiprtcLinkState link;
    void *code;
    OK(hiprtcLinkCreate, 2, options, (void *[]){log, (void *)sizeof log}, &link);
    size_t size = compile_relocatable("__device__ int answer();\n"
                                      "extern \"C\" __global__ void k(int *p) { *p = answer(); }");
    OK(hiprtcLinkAddData, link, HIPRTC_JIT_INPUT_LLVM_BITCODE, output, size, "k", 0, NULL, NULL);
    GIVES(HIPRTC_ERROR_LINKING, hiprtcLinkComplete, link, &code, &size);
    EXPECT(strstr(log, "answer"));

    add_as_file(link, compile_relocatable("__device__ int answer() { return 42; }"));
    OK(hiprtcLinkComplete, link, &code, &size);
    EXPECT_EQ(result_of(load(code), "k"), 42);
    BAD_INPUT(hiprtcLinkAddData, link, HIPRTC_JIT_INPUT_PTX, output, 1, "k", 0, NULL, NULL);
    OK(hiprtcLinkDestroy, link);
    BAD_INPUT(hiprtcLinkDestroy, link);
    BAD_INPUT(hiprtcLinkCreate, 1, NULL, NULL, &link);
}
