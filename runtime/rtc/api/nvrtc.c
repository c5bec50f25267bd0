/* nvrtc.c: the vendor's names for run-time compilation. The build renames this file for MUSA, as it
 * does the headers. The programs themselves are in the core. */
#include "base/util.h"
#include "runtime/core/log.h"
#include "runtime/rtc/rtc.h"

#include <nvrtc.h>

#include <fnmatch.h>
#include <string.h>

#ifdef LS_WITH_MUSA
#define VENDOR LS_MOORE_THREADS
enum { VERSION_MAJOR = 5, VERSION_MINOR = 1 };
#else
#define VENDOR LS_NVIDIA
enum { VERSION_MAJOR = 13, VERSION_MINOR = 0 };
#endif

/* Each code, and the status that it stands for. */
static const struct {
    const char *name;
    ls_status status;
} results[] = {
#define RESULT(code, status) [code] = {#code, status}
    RESULT(NVRTC_SUCCESS, LS_OK),
    RESULT(NVRTC_ERROR_OUT_OF_MEMORY, LS_NO_MEMORY),
    RESULT(NVRTC_ERROR_PROGRAM_CREATION_FAILURE, LS_OK),
    RESULT(NVRTC_ERROR_INVALID_INPUT, LS_INVALID_VALUE),
    RESULT(NVRTC_ERROR_INVALID_PROGRAM, LS_INVALID_HANDLE),
    RESULT(NVRTC_ERROR_INVALID_OPTION, LS_NOT_SUPPORTED),
    RESULT(NVRTC_ERROR_COMPILATION, LS_COMPILATION_FAILED),
    RESULT(NVRTC_ERROR_BUILTIN_OPERATION_FAILURE, LS_OK),
    RESULT(NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION, LS_ILLEGAL_STATE),
    RESULT(NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION, LS_NOT_READY),
    RESULT(NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID, LS_NOT_FOUND),
    RESULT(NVRTC_ERROR_INTERNAL_ERROR, LS_OK),
#undef RESULT
};

static nvrtcResult
result_of(const char *function, ls_status status)
{
    if (status == LS_STALE_HANDLE)
        status = LS_INVALID_HANDLE;
    nvrtcResult code = NVRTC_SUCCESS;
    while (code < NVRTC_ERROR_INTERNAL_ERROR && results[code].status != status)
        code++;
    if (status != LS_OK && ls_log_level() != LS_LOG_OFF)
        ls_say("%s = %s: %s", function, results[code].name, ls_reason());
    return code;
}

#define RESULT(status) result_of(__func__, status)
#define NULL_RESULT ls_fail(LS_INVALID_VALUE, "a result pointer is NULL")

const char *
nvrtcGetErrorString(nvrtcResult result)
{
    return (size_t)result < LS_COUNT_OF(results) ? results[result].name : "NVRTC_ERROR unknown";
}

nvrtcResult
nvrtcVersion(int *major, int *minor)
{
    if (!major || !minor)
        return RESULT(NULL_RESULT);
    *major = VERSION_MAJOR;
    *minor = VERSION_MINOR;
    return NVRTC_SUCCESS;
}

/* `numbers` may be NULL. */
static int
list_architectures(int *numbers)
{
    size_t total;
    const struct ls_profile *profiles = ls_profiles(&total);
    int count = 0;
    for (const struct ls_profile *profile = profiles; profile < profiles + total; profile++) {
        if (profile->vendor != VENDOR)
            continue;
        int number = (int)(10 * profile->major + profile->minor), place = count++;
        for (; numbers && place > 0 && numbers[place - 1] > number; place--)
            numbers[place] = numbers[place - 1];
        if (numbers)
            numbers[place] = number;
    }
    return count;
}

nvrtcResult
nvrtcGetNumSupportedArchs(int *count)
{
    if (!count)
        return RESULT(NULL_RESULT);
    *count = list_architectures(NULL);
    return NVRTC_SUCCESS;
}

nvrtcResult
nvrtcGetSupportedArchs(int *architectures)
{
    if (!architectures)
        return RESULT(NULL_RESULT);
    list_architectures(architectures);
    return NVRTC_SUCCESS;
}

nvrtcResult
nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name, int header_count,
                   const char *const *headers, const char *const *header_names)
{
    /* Unlike HIP's, this compiler takes an empty source. */
    struct ls_rtc_text text = {name, source && !*source ? " " : source};
    struct ls_rtc_headers list = {header_count, header_names, headers};
    ls_handle handle;
    ls_status status = ls_rtc_create(text, list, program ? &handle : NULL);
    if (status == LS_OK && program)
        *program = (nvrtcProgram)handle;
    return RESULT(status);
}

nvrtcResult
nvrtcDestroyProgram(nvrtcProgram *program)
{
    ls_status status = ls_rtc_destroy(program ? (ls_handle)*program : 0);
    if (status == LS_OK && program)
        *program = NULL;
    return RESULT(status);
}

nvrtcResult
nvrtcAddNameExpression(nvrtcProgram program, const char *expression)
{
    return RESULT(ls_rtc_add_name((ls_handle)program, expression));
}

nvrtcResult
nvrtcGetLoweredName(nvrtcProgram program, const char *expression, const char **name)
{
    return RESULT(ls_rtc_symbol((ls_handle)program, expression, name));
}

/* The compiler driver knows the options, and clang tells when neither does. */
static bool
blames_an_option(ls_handle program)
{
    struct ls_blob log;
    return ls_rtc_result(program, LS_RTC_LOG, &log) == LS_OK && log.size &&
           (strstr(log.bytes, "error: unknown argument") ||
            strstr(log.bytes, "error: invalid value") ||
            strstr(log.bytes, "error: unsupported option") || strstr(log.bytes, "cc: error: "));
}

static ls_status
compile(ls_handle program, int count, const char *const *options)
{
    if (count < 0 || (count && !options))
        return ls_fail(LS_INVALID_VALUE, "the list of %d options is not valid", count);
    struct ls_rtc_request request = {.vendor = VENDOR};
    LS_SCOPED_LIST struct ls_list passed = {0};
    LS_TRY(ls_list_append(&passed, "--rtc"));
    LS_TRY(ls_list_append(&passed, "-D__CUDACC_RTC__"));
    for (int i = 0; i < count; i++) {
        LS_REQUIRE(options[i]);
        const char *value = strchr(options[i], '=');
        if (value &&
            fnmatch("-?(-)@(arch|gpu-architecture|offload-arch)=*", options[i], FNM_EXTMATCH) == 0)
            request.architecture = value + 1;
        else if (*options[i])
            LS_TRY(ls_list_append(&passed, (void *)options[i]));
    }
    request.options = (const char *const *)passed.items;
    request.option_count = passed.count;

    ls_status status = ls_rtc_compile(program, &request);
    if (status == LS_COMPILATION_FAILED && blames_an_option(program))
        return ls_fail(LS_NOT_SUPPORTED, "an option is not valid, and the log says which");
    return status;
}

nvrtcResult
nvrtcCompileProgram(nvrtcProgram program, int option_count, const char *const *options)
{
    return RESULT(compile((ls_handle)program, option_count, options));
}

/* Gives a result's bytes or its size. PTX has its NUL already. */
static ls_status
give(nvrtcProgram program, enum ls_rtc_result which, char *bytes, size_t *size)
{
    struct ls_blob result;
    LS_TRY(ls_rtc_result((ls_handle)program, which, &result));
    if (!bytes && !size)
        return NULL_RESULT;
    result.size += which == LS_RTC_LOG;
    if (size)
        *size = result.size;
    if (bytes)
        memcpy(bytes, result.bytes ? result.bytes : "", result.size);
    return LS_OK;
}

#define GETTERS(name, which)                                                                       \
    nvrtcResult nvrtcGet##name##Size(nvrtcProgram program, size_t *size)                           \
    {                                                                                              \
        return RESULT(give(program, which, NULL, size));                                           \
    }                                                                                              \
    nvrtcResult nvrtcGet##name(nvrtcProgram program, char *bytes)                                  \
    {                                                                                              \
        return RESULT(give(program, which, bytes, NULL));                                          \
    }

GETTERS(ProgramLog, LS_RTC_LOG)
GETTERS(CUBIN, LS_RTC_CODE)
#ifdef LS_WITH_MUSA
GETTERS(FatBin, LS_RTC_CODE)
#else
GETTERS(PTX, LS_RTC_CODE)
#endif
