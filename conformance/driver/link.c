/* link.c: PTX as text, the JIT's logs, and the linker. */
#include "conformance/driver/support.h"

#include <string.h>

#define HEAD ".version 7.0\n.target sm_80\n.address_size 64\n"

static const char caller[] = HEAD ".extern .func (.param .u32 r) answer();\n"
                                  ".visible .entry ask(.param .u64 p) {\n"
                                  "  .reg .b64 a; .reg .b32 x; .param .u32 r;\n"
                                  "  call.uni (r), answer, ();\n"
                                  "  ld.param.u32 x, [r]; ld.param.u64 a, [p]; st.u32 [a], x;\n"
                                  "  ret;\n}\n";
static const char callee[] = HEAD ".visible .func (.param .u32 r) answer() {\n"
                                  "  st.param.u32 [r], 42; ret;\n}\n";
static const char wrong[] = HEAD ".visible .entry k() { bogus; ret; }\n";

/* The options that ask for an error log. */
struct log {
    char text[512];
    CUjit_option options[2];
    void *values[2];
};

static void
open_log(struct log *log, size_t capacity)
{
    *log = (struct log){"untouched",
                        {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES},
                        {log->text, (void *)capacity}};
}

static const struct {
    const char *name, *text;
    CUresult result;
} texts[] = {
    {"a_head_alone", HEAD, CUDA_SUCCESS},
    {"a_leading_comment", "// made by hand\n" HEAD ".visible .entry k() { ret; }", CUDA_SUCCESS},
    {"an_old_version", ".version 3.2\n.target sm_30\n.address_size 64\n.entry k() { ret; }",
     CUDA_SUCCESS},
    {"an_unknown_instruction", wrong, CUDA_ERROR_INVALID_PTX},
    {"an_undefined_function", caller, CUDA_ERROR_INVALID_PTX},
    {"nothing", "", CUDA_ERROR_INVALID_IMAGE},
};

TABLE(ptx, is_loaded_from_memory_and_from_a_file, FROM_HARDWARE | ONLY_CUDA, texts)
{
    CUmodule module;
    begin();
    GIVES(row->result, cuModuleLoadData, &module, row->text);
    GIVES(row->result, cuModuleLoad, &module, file_of(row->text));
}

CASE(ptx, a_log_names_the_line_and_gets_its_length, FROM_HARDWARE | ONLY_CUDA)
{
    struct log log;
    CUmodule module;
    begin();
    open_log(&log, sizeof log.text);
    GIVES(CUDA_ERROR_INVALID_PTX, cuModuleLoadDataEx, &module, wrong, 2, log.options, log.values);
    EXPECT(strstr(log.text, "line 4") && strstr(log.text, "bogus"));
    EXPECT((size_t)log.values[1] == strlen(log.text));

    open_log(&log, 10);
    GIVES(CUDA_ERROR_INVALID_PTX, cuModuleLoadDataEx, &module, wrong, 2, log.options, log.values);
    EXPECT_EQ(strlen(log.text), 9);

    open_log(&log, sizeof log.text);
    OK(cuModuleLoadDataEx, &module, callee, 2, log.options, log.values);
    EXPECT(!log.text[0] && !log.values[1]);
}

CASE(ptx, a_function_gives_the_target_that_it_was_written_for, FROM_HARDWARE | ONLY_CUDA)
{
    CUmodule module;
    CUfunction function;
    int value = 0;
    begin();
    OK(cuModuleLoadData, &module, HEAD ".visible .entry k() .maxntid 64, 1, 1 { ret; }");
    OK(cuModuleGetFunction, &function, module, "k");
    OK(cuFuncGetAttribute, &value, CU_FUNC_ATTRIBUTE_PTX_VERSION, function);
    EXPECT_EQ(value, 80);
    OK(cuFuncGetAttribute, &value, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
    EXPECT_EQ(value, 64);
}

CASE(ptx, a_bad_library_fails_when_it_is_used, FROM_HARDWARE | ONLY_CUDA)
{
    struct log log;
    CUlibrary library;
    CUkernel kernel;
    begin();
    open_log(&log, sizeof log.text);
    OK(cuLibraryLoadData, &library, wrong, log.options, log.values, 2, NULL, NULL, 0);
    EXPECT(strstr(log.text, "line 4"));
    GIVES(CUDA_ERROR_INVALID_PTX, cuLibraryGetKernel, &kernel, library, "k");
}

/* The linker. */

static CUlinkState
new_link(struct log *log)
{
    CUlinkState link = NULL;
    begin();
    open_log(log, sizeof log->text);
    OK(cuLinkCreate_v2, 2, log->options, log->values, &link);
    return link;
}

#define ADD(result, link, text)                                                                    \
    GIVES(result, cuLinkAddData_v2, link, CU_JIT_INPUT_PTX, (void *)(text), sizeof(text), #text,   \
          0, NULL, NULL)

CASE(link, joins_a_caller_and_its_callee, FROM_HARDWARE | ONLY_CUDA)
{
    struct log log;
    CUlinkState link = new_link(&log);
    CUmodule module;
    CUfunction ask;
    void *image = NULL;
    size_t size = 0;
    ADD(CUDA_SUCCESS, link, caller);
    OK(cuLinkAddFile_v2, link, CU_JIT_INPUT_PTX, file_of(callee), 0, NULL, NULL);
    OK(cuLinkComplete, link, &image, &size);
    EXPECT(size > 0);
    OK(cuModuleLoadData, &module, image);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuLinkComplete, link, &image, &size);
    ADD(CUDA_ERROR_INVALID_VALUE, link, callee);
    OK(cuLinkDestroy, link);

    CUdeviceptr answer = zeroed_ints(1);
    OK(cuModuleGetFunction, &ask, module, "ask");
    launch(ask, 1, 1, NULL, ARGUMENTS(&answer));
    EXPECT_EQ(read_int(answer), 42);
}

CASE(link, names_what_is_undefined, FROM_HARDWARE | ONLY_CUDA)
{
    struct log log;
    CUlinkState link = new_link(&log);
    void *image;
    ADD(CUDA_SUCCESS, link, caller);
    /* NVIDIA's driver was seen to give both 300 and 999. */
    EXPECT(API(cuLinkComplete)(link, &image, NULL) != CUDA_SUCCESS);
    EXPECT(strstr(log.text, "answer"));
}

CASE(link, refuses_a_bad_input_and_goes_on, FROM_HARDWARE | ONLY_CUDA)
{
    struct log log;
    CUlinkState link = new_link(&log), other;
    void *image;
    ADD(CUDA_ERROR_INVALID_PTX, link, wrong);
    EXPECT(strstr(log.text, "line 4"));
    INVALID(cuLinkAddData_v2, link, CU_JIT_INPUT_PTX, NULL, 5, NULL, 0, NULL, NULL);
    INVALID(cuLinkAddData_v2, link, CU_JIT_INPUT_PTX, (void *)callee, 0, NULL, 0, NULL, NULL);
    INVALID(cuLinkAddData_v2, link, 9, (void *)callee, sizeof callee, NULL, 0, NULL, NULL);
    GIVES(CUDA_ERROR_FILE_NOT_FOUND, cuLinkAddFile_v2, link, CU_JIT_INPUT_PTX, "/no/such/file", 0,
          NULL, NULL);
    ADD(CUDA_SUCCESS, link, callee);
    OK(cuLinkComplete, link, &image, NULL);
    INVALID(cuLinkCreate_v2, 1, &(CUjit_option){99}, &(void *){NULL}, &other);
    GIVES(CUDA_ERROR_INVALID_HANDLE, cuLinkDestroy, NULL);
}
