/* world.c: calls that go into the transcript, and the order among the uses of each buffer. */
#include "conformance/fuzz/world.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

/* The three APIs agree on these. */
enum { NOT_READY = 600, NON_BLOCKING = 1, DISABLE_TIMING = 2 };

struct argument
ls_argument(uint64_t value, const char *format, ...)
{
    struct argument argument = {value, ""};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(argument.text, sizeof argument.text, format, arguments);
    va_end(arguments);
    return argument;
}

struct argument
ls_number(uint64_t value)
{
    return ls_argument(value, "%" PRIu64, value);
}

static struct observation *
next_observation(struct world *world)
{
    struct transcript *transcript = world->transcript;
    if (transcript->count == MAX_OBSERVATIONS)
        ls_finish(AGREED);
    struct observation *observation = &transcript->observations[transcript->count++];
    *observation = (struct observation){.value = NEVER_RETURNED};
    return observation;
}

void
ls_note(struct world *world, int64_t value, const char *text)
{
    struct observation *observation = next_observation(world);
    observation->value = value;
    snprintf(observation->text, sizeof observation->text, "%s", text);
}

bool
ls_try(struct world *world, const char *symbol, const struct argument *arguments)
{
    struct observation *observation = next_observation(world);
    FILE *text = fmemopen(observation->text, sizeof observation->text, "w");
    if (!text)
        ls_finish(API_ERROR);
    uint64_t values[MAX_CALL_ARGUMENTS] = {0};
    bool is_query = strstr(symbol, "Query") != NULL;
    fprintf(text, "%s%s(", is_query ? "ready(" : "", ls_function_name(world->vendor, symbol));
    for (size_t i = 0; i < MAX_CALL_ARGUMENTS && arguments[i].text[0]; i++) {
        values[i] = arguments[i].value;
        fprintf(text, "%s%s", i ? ", " : "", arguments[i].text);
    }
    fputs(is_query ? "))" : ")", text);
    fclose(text);
    int code = ls_call_library(symbol, values);
    observation->value = is_query && code == NOT_READY ? 0 : code;
    return observation->value == 0;
}

static bool
is_blocking(int stream)
{
    return stream > 0 && stream < STREAMS - 1;
}

struct argument
ls_stream(struct world *world, int number)
{
    if (number > 0 && !world->streams[number] &&
        !TRY(world, cuStreamCreate, ls_argument(AT(&world->streams[number]), "&s[%d]", number),
             ls_number(is_blocking(number) ? 0 : NON_BLOCKING)))
        ls_finish(AGREED);
    return ls_argument(world->streams[number], "s[%d]", number);
}

static struct argument
event_at(struct world *world, uint64_t *event, const char *array, int number, unsigned flags)
{
    if (!*event && !TRY(world, cuEventCreate, ls_argument(AT(event), "&%s[%d]", array, number),
                        ls_number(flags)))
        ls_finish(AGREED);
    return ls_argument(*event, "%s[%d]", array, number);
}

struct argument
ls_event(struct world *world, int number)
{
    return event_at(world, &world->events[number], "e", number, (unsigned)number);
}

static struct argument
done_event(struct world *world, int buffer)
{
    return event_at(world, &world->buffers[buffer].done, "done", buffer, DISABLE_TIMING);
}

bool
ls_is_capturing(const struct world *world, int stream)
{
    int status = 0;
    if (stream > 0 && world->streams[stream])
        ls_call_library("cuStreamIsCapturing",
                        (uint64_t[MAX_CALL_ARGUMENTS]){world->streams[stream], AT(&status)});
    return status != 0;
}

bool
ls_any_capture(const struct world *world)
{
    for (int stream = 1; stream < STREAMS; stream++)
        if (ls_is_capturing(world, stream))
            return true;
    return false;
}

static bool
follow_last_use(struct world *world, int stream, int buffer)
{
    int last = world->buffers[buffer].last_stream;
    bool by_null_stream = (last == 0 && is_blocking(stream)) || (stream == 0 && is_blocking(last));
    if (stream != NO_STREAM && (last == stream || by_null_stream))
        return true;
    if (stream == NO_STREAM || ls_choose(world, 4) == 0)
        return TRY(world, cuEventSynchronize, done_event(world, buffer));
    struct argument waiter = ls_stream(world, stream);
    return TRY(world, cuStreamWaitEvent, waiter, done_event(world, buffer), ls_number(0));
}

/* In a graph, all uses of a buffer come from one stream, and so are in order. */
bool
ls_begin_use(struct world *world, int stream, unsigned buffers)
{
    bool captures = ls_is_capturing(world, stream);
    for (int i = 0; i < BUFFERS; i++) {
        const struct memory *buffer = &world->buffers[i];
        if (buffers >> i & 1 &&
            (!buffer->address || buffer->is_lost ||
             (captures && buffer->captured_by != NO_STREAM && buffer->captured_by != stream)))
            return false;
    }
    for (int i = 0; i < BUFFERS && !captures; i++)
        if (buffers >> i & 1 && !follow_last_use(world, stream, i))
            return false;
    return true;
}

void
ls_end_use(struct world *world, int stream, unsigned buffers)
{
    bool captures = ls_is_capturing(world, stream);
    for (int i = 0; i < BUFFERS; i++) {
        struct memory *buffer = &world->buffers[i];
        if (!(buffers >> i & 1))
            continue;
        if (captures) {
            buffer->captured_by = stream;
            continue;
        }
        struct argument event = done_event(world, i);
        buffer->is_lost = !TRY(world, cuEventRecord, event, ls_stream(world, stream));
        buffer->last_stream = stream;
    }
}
