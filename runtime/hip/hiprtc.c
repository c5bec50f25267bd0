/* hiprtc.c: HIP's names for run-time compilation. As in ROCm 6, this file is built into libhiprtc
 * and into libamdhip64; the programs and links themselves are in the core. */
#include "base/util.h"
#include "runtime/core/log.h"
#include "runtime/rtc/rtc.h"

#include <hip/hiprtc.h>

#include <string.h>

/* `stale` is the code for a bad handle. */
static hiprtcResult
result_of(const char *function, ls_status status, hiprtcResult stale)
{
    static const hiprtcResult codes[LS_STATUS_COUNT] = {
        [LS_NO_MEMORY] = HIPRTC_ERROR_OUT_OF_MEMORY,
        [LS_INVALID_VALUE] = HIPRTC_ERROR_INVALID_INPUT,
        [LS_NOT_SUPPORTED] = HIPRTC_ERROR_INVALID_OPTION,
        [LS_NO_BINARY] = HIPRTC_ERROR_INVALID_PROGRAM,
        [LS_FILE_NOT_FOUND] = HIPRTC_ERROR_PROGRAM_CREATION_FAILURE,
        [LS_ILLEGAL_STATE] = HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION,
        [LS_NOT_READY] = HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
        [LS_NOT_FOUND] = HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
        [LS_COMPILATION_FAILED] = HIPRTC_ERROR_COMPILATION,
        [LS_LINK_FAILED] = HIPRTC_ERROR_LINKING,
    };
    if (status == LS_OK)
        return HIPRTC_SUCCESS;
    hiprtcResult code = codes[status] ? codes[status] : HIPRTC_ERROR_INTERNAL_ERROR;
    if (status == LS_INVALID_HANDLE || status == LS_STALE_HANDLE)
        code = stale;
    if (ls_log_level() != LS_LOG_OFF)
        ls_say("%s = %s: %s", function, hiprtcGetErrorString(code), ls_reason());
    return code;
}

#define PROGRAM_RESULT(status) result_of(__func__, status, HIPRTC_ERROR_INVALID_PROGRAM)
#define LINK_RESULT(status) result_of(__func__, status, HIPRTC_ERROR_INVALID_INPUT)

#define NULL_RESULT ls_fail(LS_INVALID_VALUE, "a result pointer is NULL")

const char *
hiprtcGetErrorString(hiprtcResult result)
{
#define NAME(code)                                                                                 \
    case code:                                                                                     \
        return #code
    switch (result) {
        NAME(HIPRTC_SUCCESS);
        NAME(HIPRTC_ERROR_OUT_OF_MEMORY);
        NAME(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
        NAME(HIPRTC_ERROR_INVALID_INPUT);
        NAME(HIPRTC_ERROR_INVALID_PROGRAM);
        NAME(HIPRTC_ERROR_INVALID_OPTION);
        NAME(HIPRTC_ERROR_COMPILATION);
        NAME(HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE);
        NAME(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
        NAME(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
        NAME(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
        NAME(HIPRTC_ERROR_INTERNAL_ERROR);
        NAME(HIPRTC_ERROR_LINKING);
    }
    return "Invalid HIPRTC error code";
}

/* AMD's library gives the version of the NVRTC that it follows. */
hiprtcResult
hiprtcVersion(int *major, int *minor)
{
    if (!major || !minor)
        return PROGRAM_RESULT(NULL_RESULT);
    *major = 9;
    *minor = 0;
    return HIPRTC_SUCCESS;
}

/* Programs. */

hiprtcResult
hiprtcCreateProgram(hiprtcProgram *program, const char *src, const char *name, int num_headers,
                    const char **headers, const char **include_names)
{
    struct ls_rtc_headers list = {num_headers, include_names, headers};
    ls_handle handle;
    ls_status status =
        ls_rtc_create((struct ls_rtc_text){name, src}, list, program ? &handle : NULL);
    if (status == LS_OK && program)
        *program = (hiprtcProgram)handle;
    return PROGRAM_RESULT(status);
}

/* As in AMD's library, a program that is NULL may be destroyed. */
hiprtcResult
hiprtcDestroyProgram(hiprtcProgram *program)
{
    if (!program)
        return PROGRAM_RESULT(NULL_RESULT);
    return PROGRAM_RESULT(*program ? ls_rtc_destroy((ls_handle)*program) : LS_OK);
}

hiprtcResult
hiprtcAddNameExpression(hiprtcProgram program, const char *name_expression)
{
    return PROGRAM_RESULT(ls_rtc_add_name((ls_handle)program, name_expression));
}

hiprtcResult
hiprtcGetLoweredName(hiprtcProgram program, const char *name_expression, const char **lowered_name)
{
    return PROGRAM_RESULT(ls_rtc_symbol((ls_handle)program, name_expression, lowered_name));
}

/* Takes the options that are hiprtc's own, and passes the others on to the compiler. */
static ls_status
read_option(const char *option, struct ls_rtc_request *request, struct ls_list *passed)
{
    LS_REQUIRE(option);
    const char *architecture = ls_after(option, "--gpu-architecture=");
    if (architecture || (architecture = ls_after(option, "--offload-arch="))) {
        request->architecture = request->architecture ? request->architecture : architecture;
        return LS_OK;
    }
    if (strcmp(option, "--hiprtc-no-builtin-header") == 0)
        return ls_list_append(passed, "-U__HIPCC_RTC__");
    request->relocatable |= strcmp(option, "-fgpu-rdc") == 0;
    return !*option || strcmp(option, "-hip-pch") == 0 ? LS_OK
                                                       : ls_list_append(passed, (void *)option);
}

static ls_status
compile(hiprtcProgram program, int count, const char **options)
{
    if (count < 0 || (count && !options))
        return ls_fail(LS_INVALID_VALUE, "the list of %d options is not valid", count);
    struct ls_rtc_request request = {.vendor = LS_AMD};
    LS_SCOPED_LIST struct ls_list passed = {0};
    LS_TRY(ls_list_append(&passed, "-D__HIPCC_RTC__"));
    LS_TRY(ls_list_append(&passed, "--include=hip/detail/rtc.h"));
    for (int i = 0; i < count; i++)
        LS_TRY(read_option(options[i], &request, &passed));
    request.options = (const char *const *)passed.items;
    request.option_count = passed.count;
    return ls_rtc_compile((ls_handle)program, &request);
}

hiprtcResult
hiprtcCompileProgram(hiprtcProgram program, int num_options, const char **options)
{
    return PROGRAM_RESULT(compile(program, num_options, options));
}

/* Gives a result's bytes or its size. A log that is not empty ends with a NUL. */
static ls_status
give(hiprtcProgram program, enum ls_rtc_result which, char *bytes, size_t *size)
{
    if (!bytes && !size)
        return NULL_RESULT;
    struct ls_blob result;
    LS_TRY(ls_rtc_result((ls_handle)program, which, &result));
    if (which == LS_RTC_BITCODE && !result.size)
        return ls_fail(LS_NO_BINARY, "the program was not compiled with -fgpu-rdc");
    result.size += which == LS_RTC_LOG && result.size;
    if (size)
        *size = result.size;
    if (bytes && result.size)
        memcpy(bytes, result.bytes, result.size);
    return LS_OK;
}

hiprtcResult
hiprtcGetProgramLog(hiprtcProgram program, char *log)
{
    return PROGRAM_RESULT(give(program, LS_RTC_LOG, log, NULL));
}

hiprtcResult
hiprtcGetProgramLogSize(hiprtcProgram program, size_t *size)
{
    return PROGRAM_RESULT(give(program, LS_RTC_LOG, NULL, size));
}

hiprtcResult
hiprtcGetCode(hiprtcProgram program, char *code)
{
    return PROGRAM_RESULT(give(program, LS_RTC_CODE, code, NULL));
}

hiprtcResult
hiprtcGetCodeSize(hiprtcProgram program, size_t *size)
{
    return PROGRAM_RESULT(give(program, LS_RTC_CODE, NULL, size));
}

hiprtcResult
hiprtcGetBitcode(hiprtcProgram program, char *bitcode)
{
    return PROGRAM_RESULT(give(program, LS_RTC_BITCODE, bitcode, NULL));
}

hiprtcResult
hiprtcGetBitcodeSize(hiprtcProgram program, size_t *bitcode_size)
{
    return PROGRAM_RESULT(give(program, LS_RTC_BITCODE, NULL, bitcode_size));
}

/* Links. Of the options, only the logs mean anything here: the engine makes the machine code. */

static ls_status
read_link_option(hiprtcJIT_option option, void *value, struct ls_link_logs *logs)
{
    bool is_info = option <= HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES;
    struct ls_blob *log = is_info ? &logs->on_success : &logs->on_failure;
    switch (option) {
    case HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
    case HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
        log->size = (uint32_t)(uintptr_t)value;
        return LS_OK;
    case HIPRTC_JIT_INFO_LOG_BUFFER:
    case HIPRTC_JIT_ERROR_LOG_BUFFER:
        log->bytes = value;
        break;
    case HIPRTC_JIT_GLOBAL_SYMBOL_NAMES:
    case HIPRTC_JIT_GLOBAL_SYMBOL_ADDRESS:
    case HIPRTC_JIT_IR_TO_ISA_OPT_EXT:
        break;
    default:
        return LS_OK;
    }
    return value ? LS_OK : ls_fail(LS_NOT_SUPPORTED, "the value of option %d is NULL", (int)option);
}

static ls_status
create_link(unsigned int count, const hiprtcJIT_option *options, void **values,
            hiprtcLinkState *link)
{
    LS_REQUIRE(link);
    if (count && (!options || !values))
        return ls_fail(LS_INVALID_VALUE, "the list of %u options is NULL", count);
    struct ls_link_logs logs = {0};
    for (unsigned int i = 0; i < count; i++)
        LS_TRY(read_link_option(options[i], values[i], &logs));
    ls_handle handle;
    LS_TRY(ls_link_create(logs, &handle));
    *link = (hiprtcLinkState)handle;
    return LS_OK;
}

hiprtcResult
hiprtcLinkCreate(unsigned int num_options, hiprtcJIT_option *options, void **option_values,
                 hiprtcLinkState *link)
{
    return LINK_RESULT(create_link(num_options, options, option_values, link));
}

/* The bytes themselves tell which of these types they are. */
static ls_status
check_input_type(hiprtcJITInputType type)
{
    if (type < HIPRTC_JIT_INPUT_LLVM_BITCODE ||
        type > HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE)
        return ls_fail(LS_INVALID_VALUE, "an input of type %d is not LLVM bitcode", (int)type);
    return LS_OK;
}

hiprtcResult
hiprtcLinkAddFile(hiprtcLinkState link, hiprtcJITInputType input_type, const char *file_path,
                  unsigned int num_options, hiprtcJIT_option *options, void **option_values)
{
    (void)num_options, (void)options, (void)option_values;
    ls_status status = check_input_type(input_type);
    return LINK_RESULT(status == LS_OK ? ls_link_add_file((ls_handle)link, file_path) : status);
}

hiprtcResult
hiprtcLinkAddData(hiprtcLinkState link, hiprtcJITInputType input_type, void *image,
                  size_t image_size, const char *name, unsigned int num_options,
                  hiprtcJIT_option *options, void **option_values)
{
    (void)name, (void)num_options, (void)options, (void)option_values;
    ls_status status = check_input_type(input_type);
    return LINK_RESULT(status == LS_OK ? ls_link_add((ls_handle)link, image, image_size) : status);
}

hiprtcResult
hiprtcLinkComplete(hiprtcLinkState link, void **bin, size_t *size)
{
    struct ls_blob code;
    ls_status status = bin && size ? ls_link_complete((ls_handle)link, &code) : NULL_RESULT;
    if (status == LS_OK) {
        *bin = code.bytes;
        *size = code.size;
    }
    return LINK_RESULT(status);
}

hiprtcResult
hiprtcLinkDestroy(hiprtcLinkState link)
{
    return LINK_RESULT(ls_link_destroy((ls_handle)link));
}
