/* explain.c: the words of the findings that kernels give rise to: what happened, where, in which
 * thread, in which memory, and what follows. */
#include "runtime/check/threads.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

struct text {
    char chars[160];
};

__attribute__((format(printf, 1, 2))) static struct text
text(const char *format, ...)
{
    struct text result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.chars, sizeof result.chars, format, arguments);
    va_end(arguments);
    return result;
}

static void
split_number(uint64_t number, const uint32_t size[3], uint32_t index[3])
{
    for (int axis = 0; axis < 3; axis++) {
        index[axis] = (uint32_t)(number % size[axis]);
        number /= size[axis];
    }
}

static struct text
index_of(uint64_t number, const uint32_t size[3])
{
    uint32_t index[3];
    split_number(number, size, index);
    return text("(%" PRIu32 ",%" PRIu32 ",%" PRIu32 ")", index[0], index[1], index[2]);
}

static struct text
count_of(const uint32_t size[3], const char *thing)
{
    if (size[2] > 1)
        return text("%" PRIu32 "x%" PRIu32 "x%" PRIu32 " %ss", size[0], size[1], size[2], thing);
    if (size[1] > 1)
        return text("%" PRIu32 "x%" PRIu32 " %ss", size[0], size[1], thing);
    return text("%" PRIu32 " %s%s", size[0], thing, size[0] == 1 ? "" : "s");
}

static struct text
access_of(const struct ls_probe *probe)
{
    return text("%" PRIu32 "-byte %s%s", probe->bytes,
                probe->flags & LS_PROBE_IS_ATOMIC ? "atomic " : "",
                probe->kind == LS_PROBE_LOAD    ? "read"
                : probe->kind == LS_PROBE_STORE ? "write"
                                                : "update");
}

/* The parts of a finding. */

static uint64_t
key_of(const struct ls_actor *actor, uint64_t detail)
{
    if (!actor->block)
        return ls_mix(ls_stack_key(&actor->phase->stack), detail);
    return ls_mix(ls_mix((uintptr_t)actor->phase->code, actor->probe->site), detail);
}

static void
note_fault(struct ls_finding *finding, const struct ls_actor *actor, uint32_t lane,
           const char *what)
{
    const struct ls_code *code = actor->phase->code;
    ls_note_site(ls_note(finding, LS_ROLE_FAULT, "%s", what), code, actor->probe->site);
    snprintf(finding->kernel, sizeof finding->kernel, "%s", code->kernel->display_name);
    finding->has_thread = true;
    if (actor->block)
        memcpy(finding->block, actor->block->heard.id, sizeof finding->block);
    split_number(actor->first_thread + lane, actor->phase->block, finding->thread);
}

static void
note_launch(struct ls_finding *finding, const struct ls_phase *phase, const char *lead)
{
    ls_note_ending(
        ls_note_stack(ls_note(finding, LS_ROLE_LAUNCH, "%slaunched", lead), &phase->stack),
        " with %s of %s", count_of(phase->grid, "block").chars,
        count_of(phase->block, "thread").chars);
}

static void
finish(struct ls_finding *finding, const struct ls_actor *actor, bool stops)
{
    note_launch(finding, actor->phase, "");
    if (stops)
        ls_note(
            finding, LS_ROLE_REMARK,
            "the kernel stops here, and the next synchronizing call reports an illegal address");
    ls_finding_end(finding);
}

static const char *
variable_name(const struct ls_launch_state *launch, uint64_t base)
{
    const struct ls_program_info *info = ls_program_info(launch->code->program);
    for (uint32_t i = 0; i < info->variable_count; i++)
        if ((uintptr_t)launch->grid->data + info->variables[i].offset == base)
            return info->variables[i].name;
    return "";
}

static const char *
noun_of(const struct ls_bounds *bounds)
{
    switch (bounds->space) {
    case LS_MEMORY_SPACE_SHARED:
        return !bounds->object                       ? "shared memory"
               : bounds->object->bytes == LS_UNSIZED ? "dynamic shared memory"
                                                     : "shared variable";
    case LS_MEMORY_SPACE_PRIVATE:
        return bounds->object ? "private variable" : "private memory";
    case LS_MEMORY_SPACE_ARGUMENT:
        return "kernel argument";
    default:
        return !bounds->area || bounds->object || bounds->area->kind == LS_AREA_VARIABLE
                   ? "device variable"
                   : "allocation";
    }
}

static void
note_bounds(struct ls_finding *finding, const struct ls_actor *actor,
            const struct ls_bounds *bounds, uint64_t address)
{
    const struct ls_launch_state *launch = actor->block->launch;
    const struct ls_area *area = bounds->area;
    if (!bounds->object && area && area->kind != LS_AREA_SHARED && area->kind != LS_AREA_VARIABLE) {
        ls_note_area(finding, area, address, "");
        return;
    }
    const char *name = bounds->object && *bounds->object->name
                           ? bounds->object->name
                           : variable_name(launch, bounds->base);
    finding->has_memory = true;
    finding->offset = (int64_t)(address - bounds->base);
    finding->size = bounds->size;
    uint32_t site = bounds->object ? bounds->object->site : 0;
    ls_note_site(ls_note(finding, LS_ROLE_ALLOCATION,
                         "offset %" PRId64 " of the %" PRIu64 "-byte %s%s%s%s", finding->offset,
                         bounds->size, noun_of(bounds), *name ? " " : "", name,
                         site ? " declared" : ""),
                 launch->code, site);
}

/* Memory. */

void
ls_explain_bounds(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                  bool stops)
{
    struct ls_finding *finding =
        ls_finding_begin(LS_OUT_OF_BOUNDS, key_of(actor, actor->writes), 1);
    if (!finding)
        return;
    uint64_t address = actor->event->addresses[lane];
    struct text access = access_of(actor->probe);
    if (!bounds->area && !bounds->object && bounds->space != LS_MEMORY_SPACE_PRIVATE) {
        note_fault(finding, actor, lane,
                   address < LS_PAGE_BYTES
                       ? text("%s through a null pointer", access.chars).chars
                       : text("%s at the invalid address %#" PRIx64, access.chars, address).chars);
        finish(finding, actor, stops);
        return;
    }
    const char *noun = noun_of(bounds);
    note_fault(finding, actor, lane,
               text("%s %s of %s%s", access.chars,
                    address < bounds->base ? "before the start" : "past the end",
                    strstr(noun, "memory") ? ""
                    : *noun == 'a'         ? "an "
                                           : "a ",
                    noun)
                   .chars);
    const struct ls_area *hit = ls_area_at(address);
    if (hit && hit != bounds->area && !hit->is_freed && hit->kind == LS_AREA_ALLOCATION)
        ls_note_area(finding, hit, address, "it lands at ");
    note_bounds(finding, actor, bounds, address);
    finish(finding, actor, stops);
}

void
ls_explain_freed(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                 bool stops)
{
    struct ls_finding *finding =
        ls_finding_begin(LS_USE_AFTER_FREE, key_of(actor, actor->writes), 1);
    if (!finding)
        return;
    note_fault(finding, actor, lane,
               text("%s of memory that was freed", access_of(actor->probe).chars).chars);
    ls_note_area(finding, bounds->area, actor->event->addresses[lane], "");
    finish(finding, actor, stops);
}

void
ls_explain_host_pointer(const struct ls_actor *actor, uint32_t lane)
{
    struct ls_finding *finding = ls_finding_begin(LS_HOST_POINTER, key_of(actor, actor->writes), 1);
    if (!finding)
        return;
    note_fault(finding, actor, lane,
               text("%s of the host's own memory", access_of(actor->probe).chars).chars);
    ls_note(finding, LS_ROLE_REMARK,
            "a GPU reaches only device, managed, pinned and registered memory, and this is none of "
            "them");
    finish(finding, actor, false);
}

void
ls_explain_alignment(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                     uint32_t alignment)
{
    struct ls_finding *finding = ls_finding_begin(LS_MISALIGNED, key_of(actor, actor->writes), 1);
    if (!finding)
        return;
    note_fault(finding, actor, lane,
               text("%s at an address that is not a multiple of %" PRIu32 ", as its type requires",
                    actor->writes ? "write" : "read", alignment)
                   .chars);
    note_bounds(finding, actor, bounds, actor->event->addresses[lane]);
    finish(finding, actor, false);
}

/* Returns the probe that had read the value before it came there, or 0. */
static uint32_t
note_origin(struct ls_finding *finding, const struct ls_actor *actor, uint32_t number,
            const char *lead)
{
    const struct ls_launch_state *launch = actor->block->launch;
    const struct ls_code *code = launch->code;
    const struct ls_probe *probe = &code->probes[number];
    const struct ls_taint_source *source = &launch->sources[number];
    ls_note_site(ls_note(finding, LS_ROLE_ORIGIN, "%s", lead), code, probe->site);
    if (probe->kind == LS_PROBE_UNSET) {
        uint32_t site = code->objects[probe->object].site;
        ls_note_site(ls_note(finding, LS_ROLE_ALLOCATION,
                             "from a variable that was given no value%s", site ? ", declared" : ""),
                     code, site);
    } else if (source->is_known && !source->parent) {
        note_bounds(finding, actor, &source->bounds, source->address);
        ls_note(finding, LS_ROLE_REMARK,
                source->state == LS_NEVER_WRITTEN
                    ? "nothing had been written there"
                    : "only uninitialized bytes had been copied there");
    }
    return source->is_known ? source->parent : 0;
}

void
ls_explain_undefined(const struct ls_actor *actor, uint32_t lane, ls_taint taint, const char *what)
{
    enum { LONGEST_CHAIN = 4 };
    struct ls_finding *finding = ls_finding_begin(LS_UNINITIALIZED, key_of(actor, 0), 1);
    if (!finding)
        return;
    note_fault(finding, actor, lane, what);
    uint32_t number = taint >> LS_TAINT_SHIFT;
    for (int i = 0; number && number < LS_MAX_TAINT_SOURCE && i < LONGEST_CHAIN; i++) {
        uint32_t parent =
            note_origin(finding, actor, number, i ? "and before that" : "the value was read");
        number = parent == number ? 0 : parent;
    }
    finish(finding, actor, false);
}

/* Synchronization. */

static struct text
threads_of(const struct ls_actor *actor, ls_lane_set lanes)
{
    uint32_t count = ls_count_lanes(lanes);
    struct text first = index_of(actor->first_thread + ls_lowest_lane(lanes), actor->phase->block);
    if (count == 1)
        return text("thread %s of the same warp does", first.chars);
    return text("thread %s and %" PRIu32 " more of the same warp do", first.chars, count - 1);
}

static struct ls_actor
actor_at(struct ls_block_state *block, uint32_t warp, uint32_t probe)
{
    return (struct ls_actor){.first_thread = warp * block->width,
                             .block = block,
                             .probe = &block->probes[probe],
                             .phase = &block->launch->phase};
}

void
ls_explain_barrier(struct ls_block_state *block, uint32_t warp, uint32_t probe, ls_lane_set passed)
{
    const struct ls_actor actor_then = actor_at(block, warp, probe), *actor = &actor_then;
    ls_lane_set missing = ls_lanes_of_warp(block, warp) & ~passed;
    struct ls_finding *finding = ls_finding_begin(LS_BARRIER_DIVERGENCE, key_of(actor, 0), 1);
    if (!finding)
        return;
    note_fault(finding, actor, ls_lowest_lane(passed), "only part of a warp reaches this barrier");
    ls_note(finding, LS_ROLE_REMARK, "%s not, having returned or taken another branch",
            threads_of(actor, missing).chars);
    finish(finding, actor, false);
}

void
ls_explain_mask(struct ls_block_state *block, uint32_t warp, const struct ls_wrong_mask *mask)
{
    const struct ls_actor actor_then = actor_at(block, warp, mask->probe), *actor = &actor_then;
    ls_lane_set named = mask->named, missing = mask->missing;
    uint32_t lane = mask->lane;
    struct ls_finding *finding = ls_finding_begin(LS_BARRIER_DIVERGENCE, key_of(actor, 1), 1);
    if (!finding)
        return;
    note_fault(finding, actor, lane,
               missing ? "the mask names lanes that do not make this call"
                       : "the mask leaves out a lane that makes this call");
    uint32_t group = lane / 64 * 64;
    ls_note(finding, LS_ROLE_REMARK, "the mask is %#" PRIx64 ", and the lanes here are %#" PRIx64,
            (uint64_t)(named >> group), (uint64_t)(mask->active >> group));
    if (missing)
        ls_note(finding, LS_ROLE_REMARK, "%s not take part", threads_of(actor, missing).chars);
    finish(finding, actor, false);
}

void
ls_explain_hang(const struct ls_phase *phase, const struct ls_hang *hang)
{
    struct ls_finding *finding = ls_finding_begin(LS_DEADLOCK, (uintptr_t)phase->code, 1);
    if (!finding)
        return;
    ls_note_site(ls_note(finding, LS_ROLE_FAULT, "the kernel can never finish"), phase->code,
                 hang->groups[0].site);
    snprintf(finding->kernel, sizeof finding->kernel, "%s", phase->code->kernel->display_name);
    for (uint32_t i = 0; i < hang->count; i++) {
        struct ls_note *note = ls_note(finding, LS_ROLE_OTHER_SIDE, "%s", hang->groups[i].text);
        ls_note_site(note, phase->code, hang->groups[i].site);
    }
    if (hang->advice)
        ls_note(finding, LS_ROLE_REMARK, "%s", hang->advice);
    note_launch(finding, phase, "");
    ls_finding_end(finding);
}

/* Races. */

static const struct ls_probe *
other_probe(const struct ls_race *race)
{
    const struct ls_code *code = race->other_phase->code;
    uint32_t number = race->other.who >> LS_WHO_PROBE_SHIFT;
    return code ? &code->probes[number < code->probe_count ? number : 0] : NULL;
}

static enum ls_finding_kind
kind_of(const struct ls_actor *actor, const struct ls_race *race)
{
    if (race->other_phase != actor->phase)
        return actor->phase->frees ? LS_USE_AFTER_FREE : LS_STREAM_RACE;
    return race->area->kind == LS_AREA_SHARED ? LS_SHARED_RACE : LS_GLOBAL_RACE;
}

static uint64_t
key_of_race(const struct ls_actor *actor, const struct ls_race *race)
{
    const struct ls_phase *other = race->other_phase;
    return key_of(actor, other->code ? ls_mix((uintptr_t)other->code, other_probe(race)->site)
                                     : ls_stack_key(&other->stack));
}

bool
ls_race_is_known(const struct ls_actor *actor, const struct ls_race *race)
{
    return ls_finding_is_known(kind_of(actor, race), key_of_race(actor, race));
}

static void
note_own_side(struct ls_finding *finding, const struct ls_actor *actor, const struct ls_race *race)
{
    const char *own = actor->writes ? "write" : "read",
               *other = race->other_writes ? "write" : "read";
    const struct ls_stack *stack = &actor->phase->stack;
    if (actor->block)
        note_fault(
            finding, actor, race->lane,
            text("%s races with a %s %s", access_of(actor->probe).chars, other,
                 race->other_phase == actor->phase ? "by another thread" : "in another stream")
                .chars);
    else if (actor->phase->frees)
        ls_note_stack(ls_note(finding, LS_ROLE_FAULT, "%s may come before a %s in another stream",
                              ls_stack_call(stack, "a free"), other),
                      stack);
    else if (actor->phase->queue == LS_HOST_QUEUE)
        ls_note_stack(ls_note(finding, LS_ROLE_FAULT, "the host's %s races with a %s in a stream",
                              own, other),
                      stack);
    else
        ls_note_stack(ls_note(finding, LS_ROLE_FAULT,
                              "the %s by %s races with a %s in another stream", own,
                              ls_stack_call(stack, "a copy"), other),
                      stack);
}

static void
note_other_side(struct ls_finding *finding, const struct ls_actor *actor,
                const struct ls_race *race)
{
    const struct ls_phase *phase = race->other_phase;
    const char *verb = race->other_writes ? "write" : "read";
    if (!phase->code) {
        ls_note_stack(ls_note(finding, LS_ROLE_OTHER_SIDE, "the %s is by %s", verb,
                              ls_stack_call(&phase->stack, "a copy")),
                      &phase->stack);
        return;
    }
    if (race->other.who & LS_WHO_ANYONE) {
        ls_note_site(ls_note(finding, LS_ROLE_OTHER_SIDE, "the read is by %s",
                             phase->code->kernel->display_name),
                     phase->code, other_probe(race)->site);
        note_launch(finding, phase, "which was ");
        return;
    }
    uint64_t block = (race->other.moment - phase->first) / LS_MOMENTS_PER_BLOCK;
    bool is_own = phase == actor->phase;
    ls_note_site(ls_note(finding, LS_ROLE_OTHER_SIDE, "the %s is by %s%sblock %s, thread %s", verb,
                         is_own ? "" : phase->code->kernel->display_name, is_own ? "" : ", ",
                         index_of(block, phase->grid).chars,
                         index_of(race->other.who & LS_WHO_THREAD, phase->block).chars),
                 phase->code, other_probe(race)->site);
    if (!is_own)
        note_launch(finding, phase, "which was ");
}

static const char *
what_is_missing(const struct ls_actor *actor, const struct ls_race *race)
{
    if (actor->phase->queue == LS_HOST_QUEUE)
        return "the host has not waited for that work";
    if (race->other_phase != actor->phase)
        return "no event or synchronizing call orders the two streams";
    if (race->other.moment - actor->now.base >= LS_MOMENTS_PER_BLOCK)
        return (actor->who | race->other.who) & LS_WHO_NARROW
                   ? "an atomic for one block does not exclude the threads of another"
                   : "blocks run in any order; only atomics, or a fence and a flag, make this safe";
    if ((race->other.who & LS_WHO_THREAD) / actor->phase->code->width == actor->event->warp)
        return "the two are lanes of one warp, with no __syncwarp or barrier between them";
    return "there is no barrier between the two";
}

void
ls_explain_race(const struct ls_actor *actor, const struct ls_race *race)
{
    struct ls_finding *finding =
        ls_finding_begin(kind_of(actor, race), key_of_race(actor, race), 1);
    if (!finding)
        return;
    note_own_side(finding, actor, race);
    note_other_side(finding, actor, race);
    ls_note(finding, LS_ROLE_REMARK, "%s", what_is_missing(actor, race));
    if (actor->block) {
        struct ls_bounds bounds = ls_bounds_of(actor, race->lane);
        if (bounds.area != race->area)
            bounds = (struct ls_bounds){(struct ls_area *)race->area, NULL, bounds.space,
                                        race->area->base, race->area->size};
        note_bounds(finding, actor, &bounds,
                    ls_max(race->address, actor->event->addresses[race->lane]));
        note_launch(finding, actor->phase, "");
    } else {
        ls_note_area(finding, race->area, race->address, "");
    }
    ls_finding_end(finding);
}
