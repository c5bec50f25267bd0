/* launch_attributes.c: the values that launches, streams and kernel nodes accept as attributes. */
#include "runtime/driver/launch.h"

static ls_status
check_range(unsigned int value, unsigned int least, unsigned int most, const char *what)
{
    if (value < least || value > most)
        return ls_fail(LS_INVALID_VALUE, "%s must be from %u to %u, not %u", what, least, most,
                       value);
    return LS_OK;
}

static ls_status
check_window(const CUaccessPolicyWindow *window)
{
    if (window->num_bytes > LS_CU_MAX_WINDOW_BYTES)
        return ls_fail(LS_INVALID_VALUE, "a window has at most %d bytes", LS_CU_MAX_WINDOW_BYTES);
    if (!(window->hitRatio >= 0 && window->hitRatio <= 1))
        return ls_fail(LS_INVALID_VALUE, "%g is no share of hits", window->hitRatio);
    if (window->missProp == CU_ACCESS_PROPERTY_PERSISTING)
        return ls_fail(LS_INVALID_VALUE, "misses cannot persist");
    return LS_OK;
}

static ls_status
check_cluster(unsigned int x, unsigned int y, unsigned int z)
{
    if (x > 1 || y > 1 || z > 1)
        return ls_fail(LS_INVALID_CLUSTER, "the device has no clusters of %u x %u x %u blocks", x,
                       y, z);
    return LS_OK;
}

ls_status
ls_cu_valid_launch_attribute(CUlaunchAttributeID id, const CUlaunchAttributeValue *value)
{
    switch (id) {
    case CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW:
        return check_window(&value->accessPolicyWindow);
    case CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY:
        return check_range(value->syncPolicy, CU_SYNC_POLICY_AUTO, CU_SYNC_POLICY_BLOCKING_SYNC,
                           "a way to wait");
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION:
        return check_cluster(value->clusterDim.x, value->clusterDim.y, value->clusterDim.z);
    case CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE:
        return check_range(value->clusterSchedulingPolicyPreference, 0,
                           CU_CLUSTER_SCHEDULING_POLICY_LOAD_BALANCING, "a policy for clusters");
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP:
        return check_range(ls_max(value->memSyncDomainMap.default_, value->memSyncDomainMap.remote),
                           0, LS_CU_SYNC_DOMAINS - 1, "a physical domain");
    case CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN:
        return check_range(value->memSyncDomain, 0, CU_LAUNCH_MEM_SYNC_DOMAIN_REMOTE, "a domain");
    case CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT:
        if ((int)value->sharedMemCarveout == CU_SHAREDMEM_CARVEOUT_DEFAULT)
            return LS_OK;
        return check_range(value->sharedMemCarveout, 0, CU_SHAREDMEM_CARVEOUT_MAX_SHARED,
                           "a share");
    case CU_LAUNCH_ATTRIBUTE_DEVICE_UPDATABLE_KERNEL_NODE:
        return ls_fail(LS_NOT_SUPPORTED, "kernels cannot update the nodes of graphs");
    case CU_LAUNCH_ATTRIBUTE_IGNORE:
    case CU_LAUNCH_ATTRIBUTE_COOPERATIVE:
    case CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION:
    case CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT:
    case CU_LAUNCH_ATTRIBUTE_PRIORITY:
    case CU_LAUNCH_ATTRIBUTE_PREFERRED_CLUSTER_DIMENSION:
    case CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT:
    case CU_LAUNCH_ATTRIBUTE_NVLINK_UTIL_CENTRIC_SCHEDULING:
        return LS_OK;
    default:
        return ls_fail(LS_INVALID_VALUE, "%d is no attribute of a launch", (int)id);
    }
}

ls_status
ls_cu_valid_launch_config(const CUlaunchConfig *config)
{
    LS_REQUIRE(config);
    if (config->numAttrs)
        LS_REQUIRE(config->attrs);
    for (unsigned int i = 0; i < config->numAttrs; i++) {
        const CUlaunchAttribute *each = &config->attrs[i];
        if (each->id == CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY)
            return ls_fail(LS_INVALID_VALUE, "only a stream has a way to wait");
        LS_TRY(ls_cu_valid_launch_attribute(each->id, &each->value));
    }
    return LS_OK;
}
