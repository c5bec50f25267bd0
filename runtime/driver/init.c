/* init.c: initialization, the version, and finding functions by name. */
#include "runtime/core/fork.h"
#include "runtime/driver/call.h"

#include <string.h>

enum { VERSION_OF_CUDA = 13000, VERSION_OF_MUSA = 50100 };

ls_status
ls_cuInit(unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_TRY(ls_check_process());
    int count;
    LS_TRY(ls_device_count(&count));
    ls_cu_read_launch_mode();
    atomic_store(&ls_cu_is_initialized, true);
    return LS_OK;
}

ls_status
ls_cuDriverGetVersion(int *version)
{
    LS_REQUIRE(version);
    *version = ls_cu_is_musa() ? VERSION_OF_MUSA : VERSION_OF_CUDA;
    return LS_OK;
}

/* NVIDIA's runtime cannot work without its tables, but programs that only load it do. */
ls_status
ls_cuGetExportTable(const void **table, const CUuuid *id)
{
    static atomic_bool was_told;
    LS_REQUIRE(table);
    LS_REQUIRE(id);
    *table = NULL;
    if (memcmp(id, &(CUuuid){0}, sizeof *id) == 0)
        return ls_fail(LS_INVALID_VALUE, "the id is nil");
    if (!atomic_exchange(&was_told, true))
        ls_say("the vendor's own runtime asked for an undocumented table, which Lockstep does not "
               "have. If the program fails, rebuild it with %s",
               ls_cu_is_musa() ? "Lockstep's mcc" : "`nvcc -cudart shared` or `lockstep cc`");
    return ls_fail(LS_NOT_SUPPORTED, "the tables are not documented");
}

/* The newest version of a function that is not above `version`. */
static CUdriverProcAddressQueryResult
find_procedure(const char *name, int version, const struct ls_cu_procedure **found)
{
    CUdriverProcAddressQueryResult result = CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    const struct ls_cu_procedure *each = ls_cu_is_musa() ? ls_musa_procedures : ls_cuda_procedures;
    for (*found = NULL; each->name; each++) {
        if (strcmp(each->name, name) != 0)
            continue;
        if (each->since <= version)
            *found = each;
        result = *found ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT;
    }
    return result;
}

ls_status
ls_cuGetProcAddress_v2(const char *symbol, void **address, int version, cuuint64_t flags,
                       CUdriverProcAddressQueryResult *query_result)
{
    LS_REQUIRE(symbol);
    LS_REQUIRE(address);
    LS_TRY(ls_check_flags(flags, CU_GET_PROC_ADDRESS_LEGACY_STREAM |
                                     CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM));
    if (!ls_cu_is_musa() && version > VERSION_OF_CUDA)
        return ls_fail(LS_INVALID_VALUE, "version %d is newer than this driver's", version);
    bool per_thread = flags ? flags & CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM
                            : ls_cu_default_stream == LS_STREAM_PER_THREAD;

    const struct ls_cu_procedure *found;
    CUdriverProcAddressQueryResult result = find_procedure(symbol, version, &found);
    *address = NULL;
    if (found)
        *address = per_thread ? found->per_thread : found->legacy;
    if (query_result)
        *query_result = result;
    return LS_OK;
}

ls_status
ls_cuGetProcAddress(const char *symbol, void **address, int version, cuuint64_t flags)
{
    LS_REQUIRE(address);
    void *found;
    LS_TRY(ls_cuGetProcAddress_v2(symbol, &found, version, flags, NULL));
    if (!found)
        return ls_fail(LS_NOT_FOUND, "version %d has no \"%s\"", version, symbol);
    *address = found;
    return LS_OK;
}
