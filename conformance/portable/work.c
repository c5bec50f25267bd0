/* work.c: each kind of stream work, in a form that shows when it ran. */
#include "conformance/portable/work.h"

#include <sched.h>

/* A driver may put the bytes of a short copy into its command, which a case of its own tries. */
enum { LONG_COPY = 1 << 17 };

static void
write_by_kernel(struct mailbox *box, CUstream stream)
{
    gpu_launch(box->move_word, 1, 1, stream, ARGUMENTS(&box->slot, &box->message));
}

static void
write_by_copy(struct mailbox *box, CUstream stream)
{
    OK(cuMemcpyDtoHAsync, box->slot, DEV(box->message), sizeof *box->slot, stream);
}

static void
write_by_2d_copy(struct mailbox *box, CUstream stream)
{
    CUDA_MEMCPY2D copy = {.srcMemoryType = CU_MEMORYTYPE_DEVICE,
                          .srcDevice = DEV(box->message),
                          .srcPitch = 2,
                          .dstMemoryType = CU_MEMORYTYPE_HOST,
                          .dstHost = box->slot,
                          .dstPitch = 2,
                          .WidthInBytes = 2,
                          .Height = 2};
    OK(cuMemcpy2DAsync, &copy, stream);
}

static void
write_by_fill(struct mailbox *box, CUstream stream)
{
    OK(cuMemsetD32Async, DEV(box->slot), MESSAGE, 1, stream);
}

static void
write_on_host(void *box)
{
    *((struct mailbox *)box)->slot = MESSAGE;
}

static void
write_by_host_function(struct mailbox *box, CUstream stream)
{
    OK(cuLaunchHostFunc, stream, write_on_host, box);
}

static void
write_by_value(struct mailbox *box, CUstream stream)
{
    OK(cuStreamWriteValue32, stream, DEV(box->slot), MESSAGE, 0);
}

static void
write_by_graph(struct mailbox *box, CUstream stream)
{
    OK(cuGraphLaunch, box->writing, stream);
}

const struct work writers[] = {
    {"kernel", write_by_kernel, CU_GRAPH_NODE_TYPE_KERNEL},
    {"copy", write_by_copy, CU_GRAPH_NODE_TYPE_MEMCPY},
    {"2d_copy", write_by_2d_copy, CU_GRAPH_NODE_TYPE_MEMCPY},
    {"fill", write_by_fill, CU_GRAPH_NODE_TYPE_MEMSET},
    {"host_function", write_by_host_function, CU_GRAPH_NODE_TYPE_HOST},
    {"value", .submit = write_by_value},
    {"graph", .submit = write_by_graph},
};

static void
read_by_kernel(struct mailbox *box, CUstream stream)
{
    gpu_launch(box->move_word, 1, 1, stream, ARGUMENTS(&box->taken, &box->slot));
}

static void
read_by_copy(struct mailbox *box, CUstream stream)
{
    OK(cuMemcpyHtoDAsync, DEV(box->fetched), box->slot, LONG_COPY, stream);
}

static void
read_on_host(void *argument)
{
    struct mailbox *box = argument;
    *box->taken = *box->slot;
}

static void
read_by_host_function(struct mailbox *box, CUstream stream)
{
    OK(cuLaunchHostFunc, stream, read_on_host, box);
}

static void
read_by_graph(struct mailbox *box, CUstream stream)
{
    OK(cuGraphLaunch, box->reading, stream);
}

const struct work readers[] = {
    {"kernel", .submit = read_by_kernel},
    {"copy", .submit = read_by_copy},
    {"host_function", .submit = read_by_host_function},
    {"graph", .submit = read_by_graph},
};

const struct capture_mode capture_modes[] = {{"global", CU_STREAM_CAPTURE_MODE_GLOBAL},
                                             {"thread_local", CU_STREAM_CAPTURE_MODE_THREAD_LOCAL},
                                             {"relaxed", CU_STREAM_CAPTURE_MODE_RELAXED}};

/* It is run once, since a driver may load a kernel, or upload a graph, at its first launch. */
static CUgraphExec
moving_graph(const struct mailbox *box, uint32_t *to, uint32_t *from)
{
    CUgraph graph = NULL;
    OK(cuGraphCreate, &graph, 0);
    gpu_kernel_node(graph, NULL, 0, box->move_word, ARGUMENTS(&to, &from));
    CUgraphExec executable = gpu_instantiate(graph);
    OK(cuGraphLaunch, executable, NULL);
    OK(cuCtxSynchronize);
    return executable;
}

struct mailbox *
new_mailbox(void)
{
    static struct mailbox box;
    if (!box.reading) {
        box.move_word = gpu_kernel("basic", "move_word");
        box.slot = gpu_pinned_memory(LONG_COPY);
        box.flag = box.slot + 1;
        box.taken = box.slot + 2;
        box.message = gpu_device_memory(sizeof *box.message + LONG_COPY);
        box.fetched = box.message + 1;
        box.writing = moving_graph(&box, box.slot, box.message);
        box.reading = moving_graph(&box, box.taken, box.slot);
    }
    gpu_copy(box.message, (uint32_t[]){MESSAGE, 0}, 2 * sizeof *box.message);
    *box.slot = *box.flag = *box.taken = 0;
    sem_init(&box.gate, 0, 0);
    return &box;
}

uint32_t
message_read(struct mailbox *box)
{
    uint32_t fetched = 0;
    OK(cuCtxSynchronize);
    OK(cuMemcpyDtoH, &fetched, DEV(box->fetched), sizeof fetched);
    return fetched | *box->taken;
}

void
close_mailbox_gate(struct mailbox *box, CUstream stream)
{
    OK(cuLaunchHostFunc, stream, wait_at_gate, &box->gate);
}

void
open_mailbox_gate(struct mailbox *box)
{
    sem_post(&box->gate);
}

/* No right driver depends on this. It only makes a wrong one likelier to show. */
void
dawdle(void)
{
    for (int i = 0; i < 4; i++)
        sched_yield();
}
