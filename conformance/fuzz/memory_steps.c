/* memory_steps.c: the steps that allocate, write and read memory. */
#include "conformance/fuzz/world.h"

static struct argument
on_device(const struct world *world, int buffer, uint32_t offset)
{
    return ls_argument(world->buffers[buffer].address + offset, "D(b[%d] + %u)", buffer, offset);
}

static struct argument
on_host(const struct world *world, int buffer, uint32_t offset)
{
    return ls_argument(world->buffers[buffer].address + offset, "b[%d] + %u", buffer, offset);
}

static bool
allocate(struct world *world, const struct step *step)
{
    struct memory *buffer = &world->buffers[step->buffer];
    struct argument result = ls_argument(AT(&buffer->address), "(void *)&b[%d]", step->buffer);
    struct argument size = ls_number(buffer->size);
    if (step->buffer == POOLED)
        return TRY(world, cuMemAllocAsync, result, size, ls_stream(world, step->stream));
    if (step->buffer == PINNED)
        return TRY(world, cuMemHostAlloc, result, size, ls_number(0));
    return TRY(world, cuMemAlloc_v2, result, size);
}

void
ls_allocate_step(struct world *world, const struct step *step)
{
    static const uint32_t sizes[] = {64, 250, 1000, LARGEST_BUFFER};
    struct memory *buffer = &world->buffers[step->buffer];
    if (buffer->address || ls_is_capturing(world, step->stream))
        return;
    buffer->size = sizes[ls_choose(world, sizeof sizes / sizeof *sizes)];
    if (!allocate(world, step)) {
        buffer->address = 0;
        return;
    }
    buffer->is_lost = !TRY(world, cuMemsetD8Async, on_device(world, step->buffer, 0),
                           ls_number(ls_choose(world, 256)), ls_number(buffer->size),
                           ls_stream(world, step->stream));
    if (!buffer->is_lost)
        ls_end_use(world, step->stream, 1U << step->buffer);
}

static bool
is_in_a_graph(const struct world *world, int buffer)
{
    for (int i = 0; i < GRAPHS; i++)
        if (world->graphs[i] && world->buffers_of_graph[i] >> buffer & 1)
            return true;
    return world->buffers[buffer].captured_by != NO_STREAM;
}

void
ls_free_step(struct world *world, const struct step *step)
{
    int number = step->buffer;
    bool in_stream =
        number == POOLED && ls_choose(world, 3) && !ls_is_capturing(world, step->stream);
    if (is_in_a_graph(world, number) ||
        !ls_begin_use(world, in_stream ? step->stream : NO_STREAM, 1U << number))
        return;
    struct argument address = on_device(world, number, 0);
    if (in_stream          ? TRY(world, cuMemFreeAsync, address, ls_stream(world, step->stream))
        : number == PINNED ? TRY(world, cuMemFreeHost, on_host(world, number, 0))
                           : TRY(world, cuMemFree_v2, address))
        world->buffers[number].address = 0;
}

/* NVIDIA's driver checks the bounds of plain device memory alone, and not as it captures a fill. */
static uint32_t
choose_offset(struct world *world, int buffer, uint32_t bytes, uint32_t alignment)
{
    uint32_t room = world->buffers[buffer].size - bytes;
    if (buffer < PINNED && bytes > alignment && ls_choose(world, 12) == 0 && !ls_any_capture(world))
        return (room / alignment + 1) * alignment;
    uint32_t offset = ls_choose(world, 3) ? ls_choose(world, room + 1) : room;
    return ls_choose(world, 16) ? offset / alignment * alignment : offset;
}

static uint32_t
choose_count(struct world *world, uint32_t most)
{
    uint32_t roll = ls_choose(world, 16);
    return roll == 0 ? 0 : roll < 4 ? most : 1 + ls_choose(world, most);
}

static bool
fill_rows(struct world *world, const struct step *step)
{
    uint32_t height = 1 + ls_choose(world, 4), most = world->buffers[step->buffer].size / height;
    uint32_t width = choose_count(world, most), pitch = width + ls_choose(world, most - width + 1);
    pitch -= pitch > 0 && ls_choose(world, 8) == 0;
    struct argument place = on_device(
        world, step->buffer, choose_offset(world, step->buffer, pitch * (height - 1) + width, 1));
    struct argument value = ls_number(ls_choose(world, 256));
    return TRY(world, cuMemsetD2D8Async, place, ls_number(pitch), value, ls_number(width),
               ls_number(height), ls_stream(world, step->stream));
}

static bool
fill_elements(struct world *world, const struct step *step)
{
    static const char *const symbols[][2] = {{"cuMemsetD8_v2", "cuMemsetD8Async"},
                                             {"cuMemsetD16_v2", "cuMemsetD16Async"},
                                             {"cuMemsetD32_v2", "cuMemsetD32Async"}};
    uint32_t width = ls_choose(world, 3), bytes = 1U << width;
    uint32_t count = choose_count(world, world->buffers[step->buffer].size / bytes);
    bool is_async = step->stream != 0 || ls_choose(world, 2);
    struct argument arguments[MAX_CALL_ARGUMENTS] = {0};
    arguments[0] =
        on_device(world, step->buffer, choose_offset(world, step->buffer, count * bytes, bytes));
    arguments[1] = ls_number(ls_truncate(ls_choose(world, INT32_MAX), 8 * bytes));
    arguments[2] = ls_number(count);
    if (is_async)
        arguments[3] = ls_stream(world, step->stream);
    return ls_try(world, symbols[width][is_async], arguments);
}

void
ls_fill_step(struct world *world, const struct step *step)
{
    if (ls_begin_use(world, step->stream, 1U << step->buffer) &&
        (ls_choose(world, 4) ? fill_elements : fill_rows)(world, step))
        ls_end_use(world, step->stream, 1U << step->buffer);
}

void
ls_copy_step(struct world *world, const struct step *step)
{
    static const char *const symbols[][2] = {{"cuMemcpyDtoD_v2", "cuMemcpyDtoDAsync_v2"},
                                             {"cuMemcpyHtoD_v2", "cuMemcpyHtoDAsync_v2"},
                                             {"cuMemcpyDtoH_v2", "cuMemcpyDtoHAsync_v2"}};
    int to = step->buffer, from = (to + 1 + (int)ls_choose(world, BUFFERS - 1)) % BUFFERS;
    unsigned both = 1U << to | 1U << from;
    /* On an H100, a small copy from pinned memory has been seen to miss an earlier fill of it. */
    if (from == PINNED && !ls_is_capturing(world, step->stream) &&
        !ls_begin_use(world, NO_STREAM, 1U << from))
        return;
    if (!ls_begin_use(world, step->stream, both))
        return;
    uint32_t sizes[] = {world->buffers[to].size, world->buffers[from].size};
    uint32_t bytes = choose_count(world, sizes[sizes[1] < sizes[0]]);
    bool is_async = step->stream != 0 || ls_choose(world, 2);
    struct argument arguments[MAX_CALL_ARGUMENTS] = {0};
    arguments[0] =
        (to == PINNED ? on_host : on_device)(world, to, choose_offset(world, to, bytes, 1));
    arguments[1] =
        (from == PINNED ? on_host : on_device)(world, from, choose_offset(world, from, bytes, 1));
    arguments[2] = ls_number(bytes);
    if (is_async)
        arguments[3] = ls_stream(world, step->stream);
    if (ls_try(world, symbols[from == PINNED ? 1 : to == PINNED ? 2 : 0][is_async], arguments))
        ls_end_use(world, step->stream, both);
}

void
ls_write_word_step(struct world *world, const struct step *step)
{
    /* NVIDIA's driver refuses a pool's memory here, but not yet when it captures the call. */
    if ((step->buffer == POOLED && ls_is_capturing(world, step->stream)) ||
        !ls_begin_use(world, step->stream, 1U << step->buffer))
        return;
    struct argument place =
        on_device(world, step->buffer, choose_offset(world, step->buffer, 4, 4));
    struct argument value = ls_number(ls_choose(world, INT32_MAX));
    if (TRY(world, cuStreamWriteValue32_v2, ls_stream(world, step->stream), place, value,
            ls_number(0)))
        ls_end_use(world, step->stream, 1U << step->buffer);
}

/* call_program.c has the same sum. */
void
ls_read_step(struct world *world, const struct step *step)
{
    uint8_t host[LARGEST_BUFFER];
    uint32_t size = world->buffers[step->buffer].size, sum = 0;
    if (!ls_begin_use(world, 0, 1U << step->buffer) ||
        !TRY(world, cuMemcpyDtoH_v2, ls_argument(AT(host), "host"),
             on_device(world, step->buffer, 0), ls_number(size)))
        return;
    for (uint32_t i = 0; i < size; i++)
        sum = (sum * 251 + host[i]) % 9973;
    ls_note(world, sum, ls_argument(0, "sum(%u)", size).text);
}
