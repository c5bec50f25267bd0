/* musa_forms.c: the functions and layouts that MUSA keeps from CUDA 12, which is inferred. */
#define __LS_RUNTIME_RELEASE 12
#include "conformance/runtime/support.h"

#define INFERRED (OUR_CHOICE | ONLY_MUSA)

/* As GIVES, for a function whose parameters are not those of the header's. */
#define OLDER_GIVES(code, function, parameters, ...)                                               \
    ls_case_call(LS_CASE_HERE,                                                                     \
                 ((cudaError_t(*) parameters)ls_case_function(#function))(__VA_ARGS__), code,      \
                 #function, #__VA_ARGS__)

CASE(device, has_the_properties_that_cuda_dropped, INFERRED)
{
    struct cudaDeviceProp all;
    int device = -1;
    OK(cudaGetDeviceProperties, &all, 0);
    EXPECT(all.warpSize == attribute_of(cudaDevAttrWarpSize));
    EXPECT(all.clockRate > 0 && all.clockRate == attribute_of(cudaDevAttrClockRate));
    EXPECT(all.memoryClockRate == attribute_of(cudaDevAttrMemoryClockRate));
    EXPECT_EQ(all.computeMode, cudaComputeModeDefault);
    EXPECT_EQ(all.memoryPoolsSupported, 1);
    OK(cudaChooseDevice, &device, &all);
    EXPECT_EQ(device, 0);
}

CASE(managed_memory, names_a_device_by_its_number, INFERRED)
{
    void *managed;
    int where = 0;
    OK(cudaMallocManaged, &managed, 4, cudaMemAttachGlobal);
    OLDER_GIVES(0, cudaMemAdvise, (void *, size_t, int, int), managed, 4,
                cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
    OK(cudaMemRangeGetAttribute, &where, 4, cudaMemRangeAttributePreferredLocation, managed, 4);
    EXPECT_EQ(where, cudaCpuDeviceId);
    OLDER_GIVES(0, cudaMemPrefetchAsync, (void *, size_t, int, void *), managed, 4, 0, NULL);
    OK(cudaMemRangeGetAttribute, &where, 4, cudaMemRangeAttributeLastPrefetchLocation, managed, 4);
    EXPECT_EQ(where, 0);
}

CASE(graph, is_built_without_the_data_of_edges, INFERRED)
{
    int *number = device_ints(1);
    cudaGraph_t graph = new_graph();
    cudaGraphNode_t first, second, from, to;
    cudaGraphExec_t executable;
    struct cudaGraphNodeParams fill = {cudaGraphNodeTypeMemset, .memset = {number, 4, 1, 4, 1, 1}};
    OLDER_GIVES(0, cudaGraphAddNode, (void *, void *, void *, size_t, void *), &first, graph, NULL,
                0, &fill);
    fill.memset.value = 2;
    OLDER_GIVES(0, cudaGraphAddNode, (void *, void *, void *, size_t, void *), &second, graph, NULL,
                0, &fill);
    OLDER_GIVES(0, cudaGraphAddDependencies, (void *, void *, void *, size_t), graph, &second,
                &first, 1);
    OLDER_GIVES(0, cudaGraphGetEdges, (void *, void *, void *, size_t *), graph, &from, &to,
                &(size_t){1});
    EXPECT(from == second && to == first);
    OLDER_GIVES(0, cudaGraphInstantiate, (void *, void *, void *, char *, size_t), &executable,
                graph, &to, NULL, 0);
    run(executable);
    EXPECT_EQ(read_int(number), 1);
}
