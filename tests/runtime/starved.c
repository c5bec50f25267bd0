/* starved.c: fails the n-th allocation, mapping or new thread of the runtime, for every n, while a
 * program uses much of the API. A call must then succeed, or give an error and succeed when it is
 * made again. The results must be right, and no more may be left allocated than without the
 * failure.
 */
#include <hip/hip_runtime_api.h>

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_BLOCKS = 4096, WORDS = 64, SECONDS = 60 };

/* What a child leaves for its parent. */
static struct {
    atomic_long requests, blocks;
    atomic_bool has_failed;
} *tally;

static long failing;
static void *_Atomic blocks[MOST_BLOCKS];

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *block);

static bool
is_ours(void *caller)
{
    Dl_info about;
    return tally && dladdr(caller, &about) &&
           (strstr(about.dli_fname, "/liblockstep.so") || strstr(about.dli_fname, "/libamdhip64"));
}

static bool
must_fail(bool is_from_runtime)
{
    if (!is_from_runtime || ++tally->requests != failing)
        return false;
    tally->has_failed = true;
    errno = ENOMEM;
    return true;
}

static void
exchange(void *old, void *fresh)
{
    for (size_t i = 0; tally && old != fresh && i < MOST_BLOCKS; i++)
        if (blocks[i] == old && atomic_compare_exchange_strong(&blocks[i], &(void *){old}, fresh)) {
            tally->blocks += !old - !fresh;
            return;
        }
}

#define ALLOCATE(old, call)                                                                        \
    bool ours = is_ours(__builtin_return_address(0));                                              \
    void *fresh = must_fail(ours) ? NULL : call;                                                   \
    if (fresh && (ours || (old)))                                                                  \
        exchange(old, fresh);                                                                      \
    return fresh

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *
malloc(size_t size)
{
    ALLOCATE(NULL, __libc_malloc(size));
}

void *
calloc(size_t count, size_t size)
{
    ALLOCATE(NULL, __libc_calloc(count, size));
}

void *
realloc(void *block, size_t size)
{
    ALLOCATE(block, __libc_realloc(block, size));
}

void *
aligned_alloc(size_t alignment, size_t size)
{
    ALLOCATE(NULL, __libc_memalign(alignment, size));
}

void
free(void *block)
{
    exchange(block, NULL);
    __libc_free(block);
}

void *
mmap(void *address, size_t size, int rights, int flags, int file, off_t offset)
{
    if (must_fail(is_ours(__builtin_return_address(0))))
        return MAP_FAILED;
    return (void *)syscall(SYS_mmap, address, size, rights, flags, file, offset);
}

int
pthread_create(pthread_t *thread, const pthread_attr_t *traits, void *(*body)(void *), void *data)
{
    __typeof__(&pthread_create) real = dlsym(RTLD_NEXT, "pthread_create");
    return must_fail(is_ours(__builtin_return_address(0))) ? EAGAIN
                                                           : real(thread, traits, body, data);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static _Noreturn void
give_up(const char *what, hipError_t error)
{
    printf("request %ld: %s: %s\n", failing, what, hipGetErrorName(error));
    fflush(stdout);
    _exit(1);
}

/* A kernel's stack is mapped as it runs. As on a GPU, that failure stays until the device is reset.
 */
static void
judge(const char *call, hipError_t error, bool is_second_try)
{
    if (tally->has_failed && error == hipErrorLaunchOutOfResources)
        _exit(hipDeviceReset() == hipSuccess && hipDeviceSynchronize() == hipSuccess ? 2 : 1);
    if (error != hipSuccess &&
        (is_second_try || !tally->has_failed || error != hipErrorOutOfMemory))
        give_up(call, error);
}

#define CALL(call)                                                                                 \
    for (hipError_t error = hipErrorUnknown, tries = 0; error != hipSuccess; tries++)              \
    judge(#call, error = (call), tries > 0)

static const char kernel[] = "@total = addrspace(1) global i32 5\n"
                             "define amdgpu_kernel void @add(ptr %out) {\n"
                             "  %i = call i32 @llvm.amdgcn.workgroup.id.x()\n"
                             "  %at = getelementptr i32, ptr %out, i32 %i\n"
                             "  %more = load i32, ptr addrspace(1) @total\n"
                             "  %old = atomicrmw add ptr %at, i32 %more monotonic\n"
                             "  ret void\n"
                             "}\n";

static void
count_call(void *calls)
{
    ++*(int *)calls;
}

static void
use_graph(hipFunction_t add, int *numbers, hipStream_t stream)
{
    hipGraph_t graph, copy;
    hipGraphExec_t executable;
    hipGraphNode_t first, second;
    int calls = 0;
    hipKernelNodeParams launch = {.func = add,
                                  .gridDim = {WORDS, 1, 1},
                                  .blockDim = {1, 1, 1},
                                  .kernelParams = (void *[]){(void *)&numbers}};
    CALL(hipGraphCreate(&graph, 0));
    CALL(hipGraphAddKernelNode(&first, graph, NULL, 0, &launch));
    CALL(hipGraphAddHostNode(&second, graph, &first, 1, &(hipHostNodeParams){count_call, &calls}));
    CALL(hipGraphClone(&copy, graph));
    CALL(hipGraphInstantiateWithFlags(&executable, copy, 0));
    CALL(hipGraphLaunch(executable, stream));
    CALL(hipStreamSynchronize(stream));
    if (calls != 1)
        give_up("the graph's host node did not run once", hipSuccess);
    CALL(hipGraphExecDestroy(executable));
    CALL(hipGraphDestroy(copy));
    CALL(hipGraphDestroy(graph));
}

static void
use_other_memory(hipStream_t stream)
{
    void *pinned, *managed, *pooled;
    hipArray_t array;
    hipTextureObject_t texture;
    hipChannelFormatDesc format = {32, 0, 0, 0, hipChannelFormatKindFloat};
    CALL(hipHostMalloc(&pinned, 4096, 0));
    CALL(hipMallocManaged(&managed, 1 << 22, hipMemAttachGlobal));
    CALL(hipMallocAsync(&pooled, 4096, stream));
    CALL(hipMemcpyAsync(pooled, pinned, 4096, hipMemcpyDefault, stream));
    CALL(hipFreeAsync(pooled, stream));
    CALL(hipMallocArray(&array, &format, 8, 8, 0));
    hipResourceDesc resource = {.resType = hipResourceTypeArray, .res.array.array = array};
    CALL(hipCreateTextureObject(&texture, &resource, &(hipTextureDesc){0}, NULL));
    CALL(hipDestroyTextureObject(texture));
    CALL(hipFreeArray(array));
    CALL(hipFree(managed));
    CALL(hipHostFree(pinned));
}

static void *
use_runtime(void *unused)
{
    int *numbers, host[WORDS] = {0};
    hipStream_t streams[2];
    hipEvent_t event;
    hipModule_t module;
    hipFunction_t add;
    CALL(hipMalloc((void **)&numbers, sizeof host));
    CALL(hipStreamCreate(&streams[0]));
    CALL(hipStreamCreateWithFlags(&streams[1], hipStreamNonBlocking));
    CALL(hipEventCreate(&event));
    CALL(hipModuleLoadData(&module, kernel));
    CALL(hipModuleGetFunction(&add, module, "add"));
    CALL(hipMemcpyAsync(numbers, host, sizeof host, hipMemcpyDefault, streams[0]));
    CALL(hipModuleLaunchKernel(add, WORDS, 1, 1, 1, 1, 1, 0, streams[0],
                               (void *[]){(void *)&numbers}, NULL));
    CALL(hipEventRecord(event, streams[0]));
    CALL(hipStreamWaitEvent(streams[1], event, 0));
    CALL(hipMemcpyAsync(host, numbers, sizeof host, hipMemcpyDefault, streams[1]));
    CALL(hipStreamSynchronize(streams[1]));
    if (host[0] != 5 || host[WORDS - 1] != 5)
        give_up("the results are wrong", hipSuccess);
    use_graph(add, numbers, streams[1]);
    use_other_memory(streams[0]);
    CALL(hipModuleUnload(module));
    CALL(hipEventDestroy(event));
    CALL(hipStreamDestroy(streams[0]));
    CALL(hipStreamDestroy(streams[1]));
    CALL(hipFree(numbers));
    CALL(hipDeviceReset());
    return unused;
}

/* Returns the child's wait status. */
static int
run_child(long failing_request, long most_blocks)
{
    tally->requests = tally->blocks = 0;
    tally->has_failed = false;
    failing = failing_request;
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS);
        /* A thread keeps the stacks of its kernels, and a stream's its queue, until it ends. */
        pthread_t user;
        setenv("LOCKSTEP_THREADS", "1", 1);
        if (pthread_create(&user, NULL, use_runtime, NULL) != 0 || pthread_join(user, NULL) != 0)
            _exit(1);
        while (tally->blocks > most_blocks)
            sched_yield();
        _exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

int
main(void)
{
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (tally == MAP_FAILED || run_child(0, MOST_BLOCKS) != 0)
        return 1;
    long left = tally->blocks, failures = 0, request = 1;
    for (bool reached = true; reached; request++) {
        int status = run_child(request, left);
        reached = tally->has_failed;
        if (WIFSIGNALED(status))
            printf("request %ld: %s, with %ld blocks left and not %ld\n", request,
                   strsignal(WTERMSIG(status)), tally->blocks, left);
        failures += status != 0 && WEXITSTATUS(status) != 2;
    }
    printf("%ld requests, %ld failures\n", request - 2, failures);
    return failures > 0 || request < 50;
}
