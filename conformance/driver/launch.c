/* launch.c: every way to launch a kernel. */
#include "conformance/driver/support.h"

static const struct way {
    const char *name;
    enum { PLAIN, WITH_ATTRIBUTES, COOPERATIVE } kind;
} ways[] = {{"plain", PLAIN}, {"with_attributes", WITH_ATTRIBUTES}, {"cooperative", COOPERATIVE}};

static void
launch_by(const struct way *way, CUresult result, CUfunction function, CUlaunchConfig c,
          void **arguments)
{
    if (way->kind == PLAIN)
        GIVES(result, cuLaunchKernel, function, c.gridDimX, c.gridDimY, c.gridDimZ, c.blockDimX,
              c.blockDimY, c.blockDimZ, c.sharedMemBytes, c.hStream, arguments, NULL);
    else if (way->kind == COOPERATIVE)
        GIVES(result, cuLaunchCooperativeKernel, function, c.gridDimX, c.gridDimY, c.gridDimZ,
              c.blockDimX, c.blockDimY, c.blockDimZ, c.sharedMemBytes, c.hStream, arguments);
    else
        GIVES(result, cuLaunchKernelEx, &c, function, arguments, NULL);
}

#define SHAPE(gx, gy, gz, bx, by, bz) {gx, gy, gz, bx, by, bz, .sharedMemBytes = 0}

struct shape {
    const char *name;
    CUlaunchConfig config;
};

static const struct shape good_shapes[] = {
    {"one_thread", SHAPE(1, 1, 1, 1, 1, 1)},
    {"full_block", SHAPE(2, 1, 1, 1024, 1, 1)},
    {"three_dimensions", SHAPE(2, 3, 2, 5, 3, 2)},
    {"deepest_block", SHAPE(1, 1, 2, 2, 1, 64)},
};

PRODUCT(launch, runs_every_thread_once, FROM_HARDWARE, ways, way, good_shapes, shape)
{
    unsigned int seen[7];
    CUlaunchConfig c = shape->config;
    begin();
    CUdeviceptr words = zeroed_ints(COUNT_OF(seen));
    launch_by(way, CUDA_SUCCESS, kernel_of("driver/control", "survey"), c, ARGUMENTS(&words));
    OK(cuMemcpyDtoH_v2, seen, words, sizeof seen);
    EXPECT_EQ(seen[0],
              c.gridDimX * c.gridDimY * c.gridDimZ * c.blockDimX * c.blockDimY * c.blockDimZ);
    EXPECT(seen[1] + 1 == c.gridDimX && seen[2] + 1 == c.gridDimY && seen[3] + 1 == c.gridDimZ);
    EXPECT(seen[4] + 1 == c.blockDimX && seen[5] + 1 == c.blockDimY && seen[6] + 1 == c.blockDimZ);
}

static const struct shape bad_shapes[] = {
    {"empty_grid", SHAPE(0, 1, 1, 1, 1, 1)},       {"flat_grid", SHAPE(1, 1, 0, 1, 1, 1)},
    {"empty_block", SHAPE(1, 1, 1, 1, 0, 1)},      {"wide_block", SHAPE(1, 1, 1, 1025, 1, 1)},
    {"large_block", SHAPE(1, 1, 1, 33, 32, 1)},    {"deep_block", SHAPE(1, 1, 1, 1, 1, 65)},
    {"wide_grid", SHAPE(1U << 31, 1, 1, 1, 1, 1)}, {"tall_grid", SHAPE(1, 65536, 1, 1, 1, 1)},
    {"deep_grid", SHAPE(1, 1, 65536, 1, 1, 1)},
};

static const struct way ordinary_ways[] = {{"plain", PLAIN}, {"with_attributes", WITH_ATTRIBUTES}};

PRODUCT(launch, refuses_a_shape_and_goes_on, FROM_HARDWARE, ordinary_ways, way, bad_shapes, shape)
{
    begin();
    launch_by(way, CUDA_ERROR_INVALID_VALUE, kernel_of("driver/control", "nothing"), shape->config,
              NULL);
    OK(cuCtxSynchronize);
}

TABLE(launch, needs_a_function_and_its_arguments, FROM_HARDWARE, ways)
{
    CUlaunchConfig one = SHAPE(1, 1, 1, 1, 1, 1);
    begin();
    CUfunction store = kernel_of("driver/control", "store");
    launch_by(row, CUDA_ERROR_INVALID_HANDLE, NULL, one, NULL);
    launch_by(row, CUDA_ERROR_INVALID_VALUE, store, one, NULL);
}

CASE(launch, keeps_to_launch_bounds, FROM_HARDWARE)
{
    begin();
    CUfunction bounded = fresh_kernel("bounded");
    OK(cuLaunchKernel, bounded, 1, 1, 1, 8, 8, 1, 0, NULL, NULL, NULL);
    INVALID(cuLaunchKernel, bounded, 1, 1, 1, 65, 1, 1, 0, NULL, NULL, NULL);
}

static void
check_dynamic_shared(CUfunction function, unsigned int bytes)
{
    CUdeviceptr result = zeroed_ints(1);
    unsigned int words = bytes / 4;
    OK(cuLaunchKernel, function, 1, 1, 1, 2, 1, 1, bytes, NULL, ARGUMENTS(&result, &words), NULL);
    EXPECT(read_int(result) == (int)words);
    INVALID(cuLaunchKernel, function, 1, 1, 1, 2, 1, 1, bytes + 1, NULL, ARGUMENTS(&result, &words),
            NULL);
}

CASE(launch, has_shared_memory_up_to_the_functions_limit, FROM_HARDWARE)
{
    begin();
    CUfunction function = fresh_kernel("use_dynamic");
    int limits[] = {attribute_of(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN), 100};
    check_dynamic_shared(function, attribute_of(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK));
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        OK(cuFuncSetAttribute, function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
           limits[i]);
        check_dynamic_shared(function, limits[i]);
    }
}

/* Packed arguments. */

struct mixed {
    char a;
    double b;
    short c;
    CUdeviceptr to;
    float d;
};

enum { MIXED_BYTES = offsetof(struct mixed, d) + sizeof(float) };

static const struct {
    const char *name;
    size_t size;
    CUresult result;
} packed_sizes[] = {
    {"exact", MIXED_BYTES, CUDA_SUCCESS},
    {"padded", sizeof(struct mixed), CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES},
    {"zero", 0, CUDA_ERROR_INVALID_VALUE},
    {"huge", 40000, CUDA_ERROR_INVALID_VALUE},
};

TABLE(launch, takes_packed_arguments, FROM_HARDWARE, packed_sizes)
{
    begin();
    struct mixed packed = {1, 20, 300, zeroed_ints(1), 4000};
    size_t size = row->size;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     CU_LAUNCH_PARAM_END};
    GIVES(row->result, cuLaunchKernel, kernel_of("driver/control", "mix"), 1, 1, 1, 1, 1, 1, 0,
          NULL, NULL, extra);
    EXPECT_EQ(read_int(packed.to), row->result ? 0 : 4321);
}

CASE(launch, takes_arguments_in_one_way_only, FROM_HARDWARE)
{
    begin();
    struct mixed m = {1, 20, 300, zeroed_ints(1), 4000};
    size_t size = MIXED_BYTES;
    CUfunction mix = fresh_kernel("mix");
    void *arguments[] = {&m.a, &m.b, &m.c, &m.to, &m.d};
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &m, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, NULL};
    INVALID(cuLaunchKernel, mix, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, extra);
    INVALID(cuLaunchKernel, mix, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, &extra[2]);
    INVALID(cuLaunchKernel, mix, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, ARGUMENTS((void *)9, &m, NULL));
    OK(cuLaunchKernel, mix, 1, 1, 1, 1, 1, 1, 0, NULL, arguments, &extra[4]);
    m.a = 2; /* the launch has its own copy */
    EXPECT_EQ(read_int(m.to), 4321);
}

/* Cooperative launches. */

CASE(launch, a_cooperative_grid_is_resident_at_once, FROM_HARDWARE)
{
    int per_unit = 0;
    begin();
    CUfunction meet = fresh_kernel("meet");
    CUdeviceptr arrivals = zeroed_ints(1);
    OK(cuOccupancyMaxActiveBlocksPerMultiprocessor, &per_unit, meet, 256, 0);
    unsigned int blocks = per_unit * attribute_of(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    OK(cuLaunchCooperativeKernel, meet, blocks, 1, 1, 256, 1, 1, 0, NULL, ARGUMENTS(&arrivals));
    EXPECT(read_int(arrivals) == (int)blocks);
    GIVES(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, cuLaunchCooperativeKernel, meet, blocks + 1, 1,
          1, 256, 1, 1, 0, NULL, ARGUMENTS(&arrivals));
    GIVES(CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, cuLaunchCooperativeKernel, meet, 1, 1, 1, 1, 1,
          1, 1 << 20, NULL, ARGUMENTS(&arrivals));
}

CASE(launch, a_list_runs_on_each_of_its_devices, FROM_MANUAL | ONLY_CUDA)
{
    begin();
    CUdeviceptr word = zeroed_ints(1);
    CUDA_LAUNCH_PARAMS part = {fresh_kernel("store"),      1, 1, 1, 1, 1, 1, 0, new_stream(0),
                               ARGUMENTS(&word, &(int){8})};
    OK(cuLaunchCooperativeKernelMultiDevice, &part, 1, 0);
    EXPECT_EQ(read_int(word), 8);
    INVALID(cuLaunchCooperativeKernelMultiDevice, &part, 1, 4);
    INVALID(cuLaunchCooperativeKernelMultiDevice, &part, 0, 0);
    INVALID(cuLaunchCooperativeKernelMultiDevice, NULL, 1, 0);
}

/* Attributes. */

#define ATTRIBUTE(id, ...)                                                                         \
    {                                                                                              \
        CU_LAUNCH_ATTRIBUTE_##id, .value = { __VA_ARGS__ }                                         \
    }

static const struct {
    const char *name;
    CUresult result;
    CUlaunchAttribute attribute;
} attributes[] = {
    {"ignored", CUDA_SUCCESS, ATTRIBUTE(IGNORE, .priority = 9)},
    {"cooperative", CUDA_SUCCESS, ATTRIBUTE(COOPERATIVE, .cooperative = 1)},
    {"priority", CUDA_SUCCESS, ATTRIBUTE(PRIORITY, .priority = -1)},
    {"cluster_of_one", CUDA_SUCCESS, ATTRIBUTE(CLUSTER_DIMENSION, .clusterDim = {1, 1, 1})},
    {"cluster_of_three", CUDA_ERROR_INVALID_CLUSTER_SIZE,
     ATTRIBUTE(CLUSTER_DIMENSION, .clusterDim = {3, 1, 1})},
    {"overlap", CUDA_SUCCESS,
     ATTRIBUTE(PROGRAMMATIC_STREAM_SERIALIZATION, .programmaticStreamSerializationAllowed = 1)},
    {"domain", CUDA_SUCCESS, ATTRIBUTE(MEM_SYNC_DOMAIN, .memSyncDomain = 1)},
    {"unknown_domain", CUDA_ERROR_INVALID_VALUE, ATTRIBUTE(MEM_SYNC_DOMAIN, .memSyncDomain = 5)},
    {"carveout", CUDA_SUCCESS,
     ATTRIBUTE(PREFERRED_SHARED_MEMORY_CARVEOUT, .sharedMemCarveout = 50)},
    {"carveout_too_large", CUDA_ERROR_INVALID_VALUE,
     ATTRIBUTE(PREFERRED_SHARED_MEMORY_CARVEOUT, .sharedMemCarveout = 101)},
    {"of_streams", CUDA_ERROR_INVALID_VALUE, ATTRIBUTE(SYNCHRONIZATION_POLICY, .syncPolicy = 1)},
    {"of_nodes", CUDA_ERROR_NOT_SUPPORTED,
     ATTRIBUTE(DEVICE_UPDATABLE_KERNEL_NODE, .deviceUpdatableKernelNode = {1, NULL})},
    {"unknown", CUDA_ERROR_INVALID_VALUE, {.id = 99}},
};

TABLE(launch, takes_an_attribute, FROM_HARDWARE, attributes)
{
    begin();
    CUdeviceptr word = zeroed_ints(1);
    CUlaunchAttribute attribute = row->attribute;
    CUlaunchConfig config = {2, 1, 1, 1, 1, 1, .hStream = new_stream(0), &attribute, 1};
    GIVES(row->result, cuLaunchKernelEx, &config, kernel_of("driver/control", "store"),
          ARGUMENTS(&word, &(int){3}), NULL);
    EXPECT_EQ(read_int(word), row->result ? 0 : 3);
}

CASE(launch, records_an_untimed_event, FROM_HARDWARE)
{
    sem_t gate;
    begin();
    CUfunction nothing = fresh_kernel("nothing");
    CUlaunchAttribute attribute =
        ATTRIBUTE(LAUNCH_COMPLETION_EVENT, .launchCompletionEvent = {new_event(0), 0});
    CUlaunchConfig config = {1, 1, 1, 1, 1, 1, .hStream = new_stream(0), &attribute, 1};
    GIVES(CUDA_ERROR_NOT_SUPPORTED, cuLaunchKernelEx, &config, nothing, NULL, NULL);
    CUevent event = attribute.value.launchCompletionEvent.event =
        new_event(CU_EVENT_DISABLE_TIMING);
    close_gate(&gate, config.hStream);
    OK(cuLaunchKernelEx, &config, nothing, NULL, NULL);
    EXPECT_EQ(API(cuEventQuery)(event), CUDA_ERROR_NOT_READY);
    open_gate(&gate);
    OK(cuEventSynchronize, event);
    INVALID(cuLaunchKernelEx, NULL, nothing, NULL, NULL);
}

/* Launches of the first kind. */

CASE(launch, takes_its_shape_from_the_function, FROM_HARDWARE | ONLY_CUDA)
{
    begin();
    CUfunction survey = fresh_kernel("survey");
    CUdeviceptr words = zeroed_ints(7);
    OK(cuFuncSetBlockShape, survey, 5, 2, 1);
    OK(cuFuncSetSharedSize, survey, 64);
    OK(cuParamSetv, survey, 0, &words, sizeof words);
    OK(cuParamSetSize, survey, sizeof words);
    OK(cuLaunch, survey);
    EXPECT_EQ(read_int(words), 10);
    OK(cuLaunchGrid, survey, 3, 2);
    EXPECT_EQ(read_int(words), 70);
    OK(cuLaunchGridAsync, survey, 1, 3, new_stream(0));
    EXPECT_EQ(read_int(words), 100);

    INVALID(cuFuncSetBlockShape, survey, 0, 1, 1);
    INVALID(cuFuncSetBlockShape, survey, 1025, 1, 1);
    INVALID(cuFuncSetSharedSize, survey, 99999);
    INVALID(cuLaunchGrid, survey, 0, 1);
    INVALID(cuLaunchGridAsync, survey, -1, 1, NULL);
    BAD_HANDLE(cuLaunch, NULL);
}

CASE(launch, takes_its_arguments_from_the_function, FROM_HARDWARE | ONLY_CUDA)
{
    begin();
    CUfunction mix = fresh_kernel("mix");
    struct mixed m = {0, 20, 300, zeroed_ints(1), 0};
    OK(cuFuncSetBlockShape, mix, 1, 1, 1);
    OK(cuParamSetv, mix, 0, &m, MIXED_BYTES);
    OK(cuParamSeti, mix, 0, 1);
    OK(cuParamSetf, mix, offsetof(struct mixed, d), 4000);
    OK(cuParamSetSize, mix, MIXED_BYTES);
    OK(cuLaunch, mix);
    EXPECT_EQ(read_int(m.to), 4321);

    INVALID(cuParamSetSize, mix, 40000);
    INVALID(cuParamSeti, mix, 40000, 1);
    INVALID(cuParamSetf, mix, 40000, 1);
    INVALID(cuParamSetv, mix, 0, NULL, 8);
}

CASE(launch, takes_only_the_textures_of_its_module, FROM_MANUAL | ONLY_CUDA)
{
    CUmodule module = NULL;
    CUfunction function = NULL;
    CUtexref own = NULL, loose = NULL;
    begin();
    OK(cuModuleLoadData, &module,
       ".version 7.0\n.target sm_80\n.address_size 64\n"
       ".global .texref t;\n.visible .entry k() { ret; }\n");
    OK(cuModuleGetFunction, &function, module, "k");
    OK(cuModuleGetTexRef, &own, module, "t");
    EXPECT(own);
    OK(cuParamSetTexRef, function, CU_PARAM_TR_DEFAULT, own);
    OK(cuTexRefCreate, &loose);
    INVALID(cuParamSetTexRef, function, CU_PARAM_TR_DEFAULT, loose);
    BAD_HANDLE(cuParamSetTexRef, function, CU_PARAM_TR_DEFAULT, NULL);
}
