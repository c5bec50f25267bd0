/* interpreter.c: carries out a sequence, and tidies up after it. */
#include "conformance/fuzz/world.h"

static void
record(struct world *world, const struct step *step)
{
    struct argument event = ls_event(world, step->event);
    TRY(world, cuEventRecord, event, ls_stream(world, step->stream));
}

static void
wait_for_event(struct world *world, const struct step *step)
{
    struct argument stream = ls_stream(world, step->stream);
    TRY(world, cuStreamWaitEvent, stream, ls_event(world, step->event), ls_number(0));
}

static void
await_event(struct world *world, const struct step *step)
{
    if (ls_choose(world, 2))
        TRY(world, cuEventSynchronize, ls_event(world, step->event));
    else
        TRY(world, cuEventQuery, ls_event(world, step->event));
}

static void
destroy_event(struct world *world, const struct step *step)
{
    if (world->events[step->event] && !ls_any_capture(world) &&
        TRY(world, cuEventDestroy_v2, ls_event(world, step->event)))
        world->events[step->event] = 0;
}

static void
await_stream(struct world *world, const struct step *step)
{
    if (ls_choose(world, 2))
        TRY(world, cuStreamSynchronize, ls_stream(world, step->stream));
    else
        TRY(world, cuStreamQuery, ls_stream(world, step->stream));
}

static void
destroy_stream(struct world *world, const struct step *step)
{
    if (!world->streams[step->stream] || ls_is_capturing(world, step->stream) ||
        !TRY(world, cuStreamDestroy_v2, ls_stream(world, step->stream)))
        return;
    world->streams[step->stream] = 0;
    for (int i = 0; i < BUFFERS; i++)
        if (world->buffers[i].last_stream == step->stream)
            world->buffers[i].last_stream = NO_STREAM;
}

static void
await_device(struct world *world, const struct step *step)
{
    (void)step;
    TRY(world, cuCtxSynchronize, {0});
}

static void
begin_capture(struct world *world, const struct step *step)
{
    struct argument mode = ls_number(ls_choose(world, 3));
    TRY(world, cuStreamBeginCapture_v2, ls_stream(world, step->stream), mode);
}

static void
destroy_graph(struct world *world, const struct step *step)
{
    uint64_t *graph = &world->graphs[step->graph];
    if (*graph && TRY(world, cuGraphExecDestroy, ls_argument(*graph, "x[%d]", step->graph)))
        *graph = 0;
}

static void
instantiate(struct world *world, const struct step *step, struct argument graph)
{
    size_t count = 0;
    struct argument none = ls_number(0), counter = ls_argument(AT(&count), "&count");
    if (TRY(world, cuGraphGetNodes, graph, none, counter))
        ls_note(world, (int64_t)count, "count");
    if (TRY(world, cuGraphGetRootNodes, graph, none, counter))
        ls_note(world, (int64_t)count, "count");

    destroy_graph(world, step);
    uint64_t *executable = &world->graphs[step->graph];
    if (!TRY(world, cuGraphInstantiateWithFlags, ls_argument(AT(executable), "&x[%d]", step->graph),
             graph, none))
        *executable = 0;
    world->buffers_of_graph[step->graph] = 0;
    for (int i = 0; i < BUFFERS; i++)
        if (world->buffers[i].captured_by != NO_STREAM)
            world->buffers_of_graph[step->graph] |= 1U << i;
}

static void
end_capture(struct world *world, const struct step *step)
{
    uint64_t graph = 0;
    if (TRY(world, cuStreamEndCapture, ls_stream(world, step->stream),
            ls_argument(AT(&graph), "&g"))) {
        instantiate(world, step, ls_argument(graph, "g"));
        TRY(world, cuGraphDestroy, ls_argument(graph, "g"));
    }
    for (int i = 0; i < BUFFERS && !ls_any_capture(world); i++)
        world->buffers[i].captured_by = NO_STREAM;
}

static void
ask_capture(struct world *world, const struct step *step)
{
    int status = 0;
    if (TRY(world, cuStreamIsCapturing, ls_stream(world, step->stream),
            ls_argument(AT(&status), "(void *)&status")))
        ls_note(world, status, "status");
}

static void
launch_graph(struct world *world, const struct step *step)
{
    uint64_t graph = world->graphs[step->graph];
    unsigned buffers = world->buffers_of_graph[step->graph];
    if (graph && ls_begin_use(world, step->stream, buffers) &&
        TRY(world, cuGraphLaunch, ls_argument(graph, "x[%d]", step->graph),
            ls_stream(world, step->stream)))
        ls_end_use(world, step->stream, buffers);
}

static void (*const actions[STEP_KIND_COUNT])(struct world *world, const struct step *step) = {
    [ALLOCATE] = ls_allocate_step,
    [FREE] = ls_free_step,
    [FILL] = ls_fill_step,
    [COPY] = ls_copy_step,
    [WRITE_WORD] = ls_write_word_step,
    [READ] = ls_read_step,
    [RECORD] = record,
    [WAIT] = wait_for_event,
    [AWAIT_EVENT] = await_event,
    [DESTROY_EVENT] = destroy_event,
    [AWAIT_STREAM] = await_stream,
    [DESTROY_STREAM] = destroy_stream,
    [AWAIT_DEVICE] = await_device,
    [BEGIN_CAPTURE] = begin_capture,
    [END_CAPTURE] = end_capture,
    [ASK_CAPTURE] = ask_capture,
    [LAUNCH_GRAPH] = launch_graph,
    [DESTROY_GRAPH] = destroy_graph,
};

static void
for_each(struct world *world, enum step_kind kind, uint8_t count)
{
    for (uint8_t i = 0; i < count; i++)
        actions[kind](world, &(struct step){kind, i, i, i, i, 0});
}

static bool
tidy_up(struct world *world)
{
    for (int stream = 1; stream < STREAMS; stream++)
        if (ls_is_capturing(world, stream))
            end_capture(world, &(struct step){.stream = stream});
    if (ls_any_capture(world) || !TRY(world, cuCtxSynchronize, {0}))
        return false;
    for_each(world, READ, BUFFERS);
    for_each(world, DESTROY_GRAPH, GRAPHS);
    world->choices = 0;
    for (int buffer = 0; buffer < BUFFERS; buffer++) {
        ls_free_step(world, &(struct step){.buffer = buffer});
        ls_call_library("cuEventDestroy_v2",
                        (uint64_t[MAX_CALL_ARGUMENTS]){world->buffers[buffer].done});
    }
    for_each(world, DESTROY_EVENT, EVENTS);
    for_each(world, DESTROY_STREAM, STREAMS);
    return true;
}

bool
ls_interpret(const struct ls_stack *vendor, const struct sequence *sequence,
             struct transcript *transcript)
{
    struct world world = {.vendor = vendor, .transcript = transcript};
    for (int i = 0; i < BUFFERS; i++)
        world.buffers[i].last_stream = world.buffers[i].captured_by = NO_STREAM;
    for (size_t i = 0; i < sequence->count; i++) {
        world.choices = sequence->steps[i].choices;
        actions[sequence->steps[i].kind](&world, &sequence->steps[i]);
    }
    return tidy_up(&world);
}
