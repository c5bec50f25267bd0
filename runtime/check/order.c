/* order.c: see order.h. When the host has no memory, things count as ordered that may not be. */
#include "runtime/check/order.h"

#include "base/util.h"
#include "runtime/core/list.h"

#include <stdlib.h>
#include <string.h>

struct clock {
    struct entry {
        uint64_t queue, ticket;
    } *entries;
    size_t count;
};

struct command {
    struct command *next;
    uint64_t ticket, submission;
    struct clock after;
    struct ls_stack stack;
};

/* The queue's clock from a ticket on. */
struct mark {
    uint64_t ticket;
    struct clock clock;
};

struct timeline {
    uint64_t queue, submitted, begun;
    struct command *first, *last; /* those that have not ended */
    struct clock follows;         /* what the next command must wait for */
    struct clock now;
    struct ls_list marks, phases; /* in order */
    struct timeline *outer;       /* whose command waits on the thread that runs this one's */
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_list timelines;
static struct clock host;
static uint64_t next_moment = LS_MOMENTS_PER_BLOCK, submissions, unfinished;
static bool has_lost_track;
static _Thread_local struct timeline *running;

/* Clocks. */

static struct entry *
entry_of(const struct clock *clock, uint64_t queue)
{
    for (size_t i = 0; i < clock->count; i++)
        if (clock->entries[i].queue == queue)
            return &clock->entries[i];
    return NULL;
}

static uint64_t
known_of(const struct clock *clock, uint64_t queue)
{
    const struct entry *entry = entry_of(clock, queue);
    return entry ? entry->ticket : 0;
}

/* Each of these returns whether the clock has moved. */
static bool
advance(struct clock *clock, uint64_t queue, uint64_t ticket)
{
    if (ticket <= known_of(clock, queue))
        return false;
    struct entry *entry = entry_of(clock, queue);
    if (!entry) {
        struct entry *more = realloc(clock->entries, (clock->count + 1) * sizeof *more);
        has_lost_track |= !more;
        if (!more)
            return false;
        clock->entries = more;
        entry = &more[clock->count++];
    }
    *entry = (struct entry){queue, ticket};
    return true;
}

static bool
merge(struct clock *into, const struct clock *from)
{
    bool moved = false;
    for (size_t i = 0; i < from->count; i++)
        moved |= advance(into, from->entries[i].queue, from->entries[i].ticket);
    return moved;
}

/* Timelines. */

static struct timeline *
find_timeline(uint64_t queue)
{
    for (size_t i = 0; i < timelines.count; i++)
        if (((struct timeline *)timelines.items[i])->queue == queue)
            return timelines.items[i];
    return NULL;
}

/* A copy of `size` bytes at the end of the list, or NULL. */
static void *
append_copy(struct ls_list *list, const void *item, size_t size)
{
    void *copy = malloc(size);
    if (copy && ls_list_append(list, memcpy(copy, item, size)) == LS_OK)
        return copy;
    free(copy);
    has_lost_track = true;
    return NULL;
}

static struct timeline *
timeline_of(uint64_t queue)
{
    struct timeline *line = find_timeline(queue);
    return line ? line : append_copy(&timelines, &(struct timeline){.queue = queue}, sizeof *line);
}

/* How many items have a number of at most `limit` at that offset. The numbers never fall. */
static size_t
count_up_to(const struct ls_list *list, size_t offset, uint64_t limit)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (*(const uint64_t *)((const char *)list->items[middle] + offset) <= limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A ticket that has begun, and all that it is after. */
static bool
learn(struct clock *clock, uint64_t queue, uint64_t ticket)
{
    const struct timeline *line = find_timeline(queue);
    if (!line || !advance(clock, queue, ticket))
        return false;
    size_t count = count_up_to(&line->marks, offsetof(struct mark, ticket), ticket);
    if (count)
        merge(clock, &((const struct mark *)line->marks.items[count - 1])->clock);
    return true;
}

static bool
learn_all(struct clock *clock, const struct clock *from)
{
    bool moved = false;
    for (size_t i = 0; i < from->count; i++)
        moved |= learn(clock, from->entries[i].queue, from->entries[i].ticket);
    return moved;
}

static void
leave_mark(struct timeline *line)
{
    struct mark *mark =
        append_copy(&line->marks, &(struct mark){.ticket = line->begun}, sizeof *mark);
    if (mark)
        merge(&mark->clock, &line->now);
}

/* A wait that needed no command is still part of the queue's end. */
static void
add_fence(struct clock *clock, uint64_t queue, uint64_t ticket)
{
    const struct timeline *line = find_timeline(queue);
    if (line)
        advance(clock, queue, ticket);
    if (line && ticket >= line->submitted && clock != &line->follows)
        merge(clock, &line->follows);
}

void
ls_order_submitted(uint64_t queue, uint64_t ticket)
{
    struct command *command = calloc(1, sizeof *command);
    if (command)
        ls_stack_here(&command->stack);
    LS_LOCK(&lock);
    struct timeline *line = timeline_of(queue);
    if (!command || !line) {
        has_lost_track = true;
        free(command);
        return;
    }
    command->ticket = line->submitted = ticket;
    command->submission = ++submissions;
    command->after = line->follows;
    line->follows = (struct clock){0};
    merge(&command->after, &host);
    *(line->first ? &line->last->next : &line->first) = command;
    line->last = command;
    unfinished++;
}

void
ls_order_follows(uint64_t queue, uint64_t other, uint64_t ticket)
{
    LS_LOCK(&lock);
    struct timeline *line = other == queue ? NULL : timeline_of(queue);
    if (line)
        add_fence(&line->follows, other, ticket);
}

/* A command that waits for another queue begins before that is over, so it learns of it twice. */
static void
learn_what_is_over(struct timeline *line)
{
    const struct clock *after = &line->first->after;
    bool moved = false;
    for (size_t i = 0; i < after->count; i++) {
        const struct timeline *other = find_timeline(after->entries[i].queue);
        if (other && (!other->first || other->first->ticket > after->entries[i].ticket ||
                      known_of(&host, other->queue) >= after->entries[i].ticket))
            moved |= learn(&line->now, other->queue, after->entries[i].ticket);
    }
    if (moved)
        leave_mark(line);
}

void
ls_order_begin(uint64_t queue)
{
    LS_LOCK(&lock);
    struct timeline *line = find_timeline(queue);
    if (!line || !line->first)
        return;
    line->outer = running;
    running = line;
    line->begun = line->first->ticket;
    learn_what_is_over(line);
}

void
ls_order_end(void)
{
    LS_LOCK(&lock);
    struct timeline *line = running;
    if (!line)
        return;
    learn_what_is_over(line);
    struct command *command = line->first;
    line->first = command->next;
    free(command->after.entries);
    free(command);
    unfinished--;
    running = line->outer;
}

/* Forgetting. */

static void
drop_first(struct ls_list *list, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(list->items[i]);
    list->count -= count;
    if (count)
        memmove(list->items, list->items + count, list->count * sizeof *list->items);
}

/* Returns whether nothing is left of it. */
static bool
forget_what_host_knows(struct timeline *line)
{
    uint64_t known = known_of(&host, line->queue);
    size_t marks = count_up_to(&line->marks, offsetof(struct mark, ticket), known);
    for (size_t i = 0; i < marks; i++)
        free(((struct mark *)line->marks.items[i])->clock.entries);
    drop_first(&line->marks, marks);
    drop_first(&line->phases, count_up_to(&line->phases, offsetof(struct ls_phase, ticket), known));

    bool waits = false;
    for (size_t i = 0; i < line->follows.count; i++) {
        struct entry entry = line->follows.entries[i];
        waits |= find_timeline(entry.queue) && entry.ticket > known_of(&host, entry.queue);
    }
    return known >= line->submitted && !waits;
}

static void
remove_timeline(struct timeline *line)
{
    struct entry *entry = entry_of(&host, line->queue);
    if (entry)
        *entry = host.entries[--host.count];
    ls_list_remove(&timelines, line);
    ls_list_clear(&line->marks);
    ls_list_clear(&line->phases);
    free(line->follows.entries);
    free(line->now.entries);
    free(line);
}

void
ls_order_waited(uint64_t queue, uint64_t ticket)
{
    LS_LOCK(&lock);
    struct clock fence = {0};
    add_fence(&fence, queue, ticket);
    if (!running)
        learn_all(&host, &fence);
    else if (learn_all(&running->now, &fence))
        leave_mark(running);
    free(fence.entries);
    for (size_t i = timelines.count; !unfinished && i-- > 0;)
        if (forget_what_host_knows(timelines.items[i]))
            remove_timeline(timelines.items[i]);
}

void
ls_order_tell_host(void)
{
    LS_LOCK(&lock);
    if (running)
        learn(&host, running->queue, running->begun);
}

void
ls_order_hear_host(void)
{
    LS_LOCK(&lock);
    if (running && merge(&running->now, &host))
        leave_mark(running);
}

void
ls_order_catch_up(void)
{
    LS_LOCK(&lock);
    bool moved = false;
    for (size_t i = 0; running && i < timelines.count; i++) {
        const struct timeline *other = timelines.items[i];
        moved |= other != running && learn(&running->now, other->queue, other->begun);
    }
    if (running && moved)
        leave_mark(running);
}

uint64_t
ls_order_submissions(void)
{
    LS_LOCK(&lock);
    return submissions;
}

/* Phases. */

bool
ls_phase_of_command(struct ls_phase *phase)
{
    LS_LOCK(&lock);
    if (running)
        *phase = (struct ls_phase){.queue = running->queue,
                                   .ticket = running->begun,
                                   .submission = running->first->submission,
                                   .stack = running->first->stack};
    return running != NULL;
}

uint64_t
ls_phase_open(struct ls_phase *phase, uint64_t blocks)
{
    LS_LOCK(&lock);
    uint64_t horizon = phase->first = next_moment;
    phase->end = next_moment += blocks * LS_MOMENTS_PER_BLOCK;
    struct timeline *own = find_timeline(phase->queue);
    append_copy(&own->phases, phase, sizeof *phase);
    for (size_t i = 0; i < timelines.count; i++) {
        const struct timeline *other = timelines.items[i];
        size_t known = count_up_to(&other->phases, offsetof(struct ls_phase, ticket),
                                   known_of(&own->now, other->queue));
        if (other != own && known < other->phases.count)
            horizon = ls_min(horizon, ((const struct ls_phase *)other->phases.items[known])->first);
    }
    return horizon;
}

static bool
look_up(uint64_t moment, uint64_t queue, struct ls_phase *found)
{
    LS_LOCK(&lock);
    const struct timeline *own = find_timeline(queue);
    *found = (struct ls_phase){.first = moment, .end = moment + 1};
    for (size_t i = 0; i < timelines.count; i++) {
        const struct timeline *line = timelines.items[i];
        size_t count = count_up_to(&line->phases, offsetof(struct ls_phase, first), moment);
        const struct ls_phase *phase = count ? line->phases.items[count - 1] : NULL;
        if (phase && moment < phase->end) {
            *found = *phase;
            return line != own && !has_lost_track &&
                   phase->ticket > known_of(own ? &own->now : &host, line->queue);
        }
    }
    return false;
}

bool
ls_is_concurrent(uint64_t moment, uint64_t queue, struct ls_verdict *last)
{
    if (moment && (moment < last->phase.first || moment >= last->phase.end))
        last->is_concurrent = look_up(moment, queue, &last->phase);
    return moment && last->is_concurrent;
}
