/* init.c: initialization, versions, and finding functions by name. */
#include "runtime/hip/call.h"

#include <stdio.h>
#include <stdlib.h>

/* In hipGetProcAddress a version is 100 * major + minor. */
enum { VERSION_OF_R0600 = 600, PER_THREAD_STREAM_FLAG = 2 };

ls_status
ls_hipInit(unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    int count;
    return ls_device_count(&count);
}

ls_status
ls_hipRuntimeGetVersion(int *version)
{
    LS_REQUIRE(version);
    *version = HIP_VERSION;
    return LS_OK;
}

ls_status
ls_hipDriverGetVersion(int *version)
{
    return ls_hipRuntimeGetVersion(version);
}

static int
compare_export(const void *name, const void *export)
{
    return strcmp(name, ((const struct ls_hip_export *)export)->name);
}

static const struct ls_hip_export *
find_export(const char *name, const char *suffix)
{
    char full[256];
    snprintf(full, sizeof full, "%s%s", name, suffix);
    return bsearch(full, ls_hip_exports, ls_hip_export_count, sizeof *ls_hip_exports,
                   compare_export);
}

ls_status
ls_hipGetProcAddress(const char *symbol, void **address, int version, uint64_t flags,
                     hipDriverProcAddressQueryResult *result)
{
    LS_REQUIRE(symbol);
    LS_REQUIRE(address);
    const struct ls_hip_export *export = NULL;
    if (version >= VERSION_OF_R0600)
        export = find_export(symbol, "R0600");
    if (!export && flags == PER_THREAD_STREAM_FLAG)
        export = find_export(symbol, "_spt");
    if (!export)
        export = find_export(symbol, "");

    *address = export ? (void *)export->address : NULL;
    if (result)
        *result = export ? HIP_GET_PROC_ADDRESS_SUCCESS : HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return export ? LS_OK : ls_fail(LS_INVALID_VALUE, "there is no function \"%s\"", symbol);
}

const char *
amd_dbgapi_get_build_name(void)
{
    return "Lockstep " LOCKSTEP_VERSION;
}

const char *
amd_dbgapi_get_git_hash(void)
{
    return HIP_VERSION_GITHASH;
}

size_t
amd_dbgapi_get_build_id(void)
{
    return HIP_VERSION_BUILD_ID;
}
