/* init.c: initialization, versions, error codes, and finding functions by name. */
#include "conformance/driver/support.h"

#include <stdlib.h>
#include <string.h>

static bool
is_musa(void)
{
    return ls_case_vendor() == LS_CASE_MUSA;
}

/* A name without its "cu", in the subject's spelling. It lasts until the next call. */
static const char *
spelled(const char *name)
{
    static char text[64];
    snprintf(text, sizeof text, "%s%s", is_musa() ? "mu" : "cu", name);
    return text;
}

CASE(init, refuses_flags_and_may_be_repeated, FROM_HARDWARE)
{
    int count = 0;
    INVALID(cuInit, 1);
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuDeviceGetCount, &count);
    OK(cuInit, 0);
    OK(cuInit, 0);
    OK(cuDeviceGetCount, &count);
    EXPECT(count > 0);
}

CASE(init, is_needed_by_nearly_all_calls, FROM_HARDWARE | NO_DEVICE)
{
    int number;
    char name[8];
    CUcontext context;
    CUmoduleLoadingMode mode;
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuDeviceGetCount, &number);
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuDeviceGet, &number, 0);
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuDeviceGetName, name, sizeof name, 0);
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuCtxGetCurrent, &context);
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuCtxSetCurrent, NULL);
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuModuleGetLoadingMode, &mode);
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuStreamQuery, NULL);
    GIVES(CUDA_ERROR_NOT_INITIALIZED, cuProfilerStart);
}

CASE(init, is_not_needed_for_the_version, FROM_HARDWARE | NO_DEVICE)
{
    int version = 0;
    OK(cuDriverGetVersion, &version);
    EXPECT(version >= BY_VENDOR(.cuda = 12000, .musa = 50100));
    INVALID(cuDriverGetVersion, NULL);
}

static const struct {
    const char *name, *list;
    CUresult result;
} visible_lists[] = {
    {"empty", "", CUDA_ERROR_NO_DEVICE},
    {"negative", "-1", CUDA_ERROR_NO_DEVICE},
    {"first", "0", CUDA_SUCCESS},
    {"ending_at_a_bad_entry", "0,77,1", CUDA_SUCCESS},
};

TABLE(init, sees_only_the_visible_devices, FROM_HARDWARE | APART, visible_lists)
{
    int count = 0;
    setenv(is_musa() ? "MUSA_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES", row->list, 1);
    GIVES(row->result, cuInit, 0);
    GIVES(row->result ? CUDA_ERROR_NOT_INITIALIZED : CUDA_SUCCESS, cuDeviceGetCount, &count);
    EXPECT_EQ(count, row->result == CUDA_SUCCESS);
}

#define ERROR(name, text) {#name, CUDA_ERROR_##name, text}

static const struct {
    const char *name;
    CUresult code;
    const char *text;
} errors[] = {
    ERROR(INVALID_VALUE, "invalid argument"),
    ERROR(OUT_OF_MEMORY, "out of memory"),
    ERROR(NOT_INITIALIZED, "initialization error"),
    ERROR(INVALID_DEVICE, "invalid device ordinal"),
    ERROR(INVALID_IMAGE, "device kernel image is invalid"),
    ERROR(INVALID_CONTEXT, "invalid device context"),
    ERROR(INVALID_PTX, "a PTX JIT compilation failed"),
    ERROR(FILE_NOT_FOUND, "file not found"),
    ERROR(INVALID_HANDLE, "invalid resource handle"),
    ERROR(NOT_FOUND, "named symbol not found"),
    ERROR(NOT_READY, "device not ready"),
    ERROR(ILLEGAL_ADDRESS, "an illegal memory access was encountered"),
    ERROR(ASSERT, "device-side assert triggered"),
    ERROR(LAUNCH_FAILED, "unspecified launch failure"),
    ERROR(NOT_PERMITTED, "operation not permitted"),
    ERROR(NOT_SUPPORTED, "operation not supported"),
    ERROR(UNKNOWN, "unknown error"),
};

TABLE(error, has_a_name_and_a_text, FROM_HARDWARE | NO_DEVICE, errors)
{
    char expected[64];
    const char *text = NULL;
    snprintf(expected, sizeof expected, "%s_ERROR_%s", is_musa() ? "MUSA" : "CUDA", row->name);
    OK(cuGetErrorName, row->code, &text);
    EXPECT(strcmp(text, expected) == 0);
    OK(cuGetErrorString, row->code, &text);
    EXPECT(strcmp(text, row->text) == 0);
}

CASE(error, an_unknown_code_has_no_name, FROM_HARDWARE | NO_DEVICE)
{
    const char *name = "", *text = "";
    OK(cuGetErrorName, CUDA_SUCCESS, &name);
    EXPECT(strcmp(name, is_musa() ? "MUSA_SUCCESS" : "CUDA_SUCCESS") == 0);
    INVALID(cuGetErrorName, 12345, &name);
    INVALID(cuGetErrorString, 12345, &text);
    EXPECT(!name && !text);
    GIVES(BY_VENDOR(.cuda = CUDA_ERROR_INVALID_VALUE), cuGetErrorName, 784, &name);
}

/* Finding functions. */

struct lookup {
    const char *name, *asked;
    int version;
    bool per_thread;
    const char *symbol;
};

#define LOOKUP(asked, version, per_thread, suffix)                                                 \
    {#asked #suffix "_at_" #version, #asked, version, per_thread, "cu" #asked #suffix}

static const struct lookup cuda_lookups[] = {
    LOOKUP(Init, 12000, false, ),
    LOOKUP(MemAlloc, 3020, false, _v2),
    LOOKUP(MemAlloc, 12000, false, _v2),
    LOOKUP(MemAlloc, 13000, true, _v2),
    LOOKUP(CtxCreate, 11000, false, _v2),
    LOOKUP(CtxCreate, 12000, false, _v3),
    LOOKUP(CtxCreate, 12050, false, _v4),
    LOOKUP(CtxCreate, 13000, false, _v4),
    LOOKUP(CtxSynchronize, 12080, false, ),
    LOOKUP(CtxSynchronize, 13000, false, _v2),
    LOOKUP(LaunchKernel, 12000, false, ),
    LOOKUP(LaunchKernel, 12000, true, _ptsz),
    LOOKUP(MemcpyHtoD, 12000, true, _v2_ptds),
    LOOKUP(StreamGetCaptureInfo, 12000, false, _v2),
    LOOKUP(StreamGetCaptureInfo, 13000, true, _v3_ptsz),
    LOOKUP(GraphInstantiate, 12000, false, _v2),
    LOOKUP(GetProcAddress, 11080, false, ),
    LOOKUP(GetProcAddress, 12000, false, _v2),
};

/* Moore Threads has not said what its version numbers select. */
static const struct lookup musa_lookups[] = {
    LOOKUP(Init, 50100, false, ),
    LOOKUP(MemAlloc, 50100, false, _v2),
    LOOKUP(CtxCreate, 50100, false, _v2),
    LOOKUP(GraphInstantiate, 50100, false, WithFlags),
    LOOKUP(GraphAddDependencies, 50100, false, ),
    LOOKUP(LaunchKernel, 50100, true, _ptsz),
    LOOKUP(MemoryTransfer, 50100, true, _ptds),
};

static void
check_lookup(const struct lookup *row)
{
    need_legacy_stream();
    void *address = NULL;
    CUdriverProcAddressQueryResult result = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    OK(cuGetProcAddress_v2, spelled(row->asked), &address, row->version,
       row->per_thread ? CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM : 0, &result);
    EXPECT_EQ(result, CU_GET_PROC_ADDRESS_SUCCESS);
    EXPECT(address == ls_case_function(row->symbol));
}

TABLE(lookup, gives_the_version_that_is_asked_for, FROM_HARDWARE | ONLY_CUDA | NO_DEVICE,
      cuda_lookups)
{
    check_lookup(row);
}

TABLE(lookup, gives_what_the_header_means, OUR_CHOICE | ONLY_MUSA, musa_lookups)
{
    check_lookup(row);
}

CASE(lookup, an_unknown_name_is_no_error, FROM_HARDWARE | NO_DEVICE)
{
    const char *names[] = {"Nothing", "MemAlloc_v2"};
    void *address = &address;
    CUdriverProcAddressQueryResult result;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        OK(cuGetProcAddress_v2, spelled(names[i]), &address, 12000, 0, &result);
        EXPECT(!address);
        EXPECT_EQ(result, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
    }
    INVALID(cuGetProcAddress_v2, spelled("Init"), &address, 12000, 4, &result);
}

CASE(lookup, minds_the_version, FROM_HARDWARE | ONLY_CUDA | NO_DEVICE)
{
    void *address = &address;
    CUdriverProcAddressQueryResult result;
    OK(cuGetProcAddress_v2, "cuGreenCtxCreate", &address, 12000, 0, &result);
    EXPECT(!address);
    EXPECT_EQ(result, CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
    INVALID(cuGetProcAddress_v2, "cuInit", &address, 99999, 0, &result);

    GIVES(CUDA_ERROR_NOT_FOUND, cuGetProcAddress, "cuGreenCtxCreate", &address, 12000, 0);
    OK(cuGetProcAddress, "cuInit", &address, 12000, 0);
    EXPECT(address == (void *)API(cuInit));
}

CASE(lookup, a_private_table_needs_an_id, FROM_HARDWARE | NO_DEVICE)
{
    const void *table = &table;
    INVALID(cuGetExportTable, &table, &(CUuuid){0});
    EXPECT(!table);
    INVALID(cuGetExportTable, NULL, NULL);
}
