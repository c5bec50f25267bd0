/* accesses.c: finds the memory that a warp's access is meant for, and holds it to those bounds.
 *
 * Usually all lanes derive their addresses from one pointer, and runs.c deals with them. Anything
 * else goes lane by lane. A faulty access still takes place, as on a GPU, unless it would crash or
 * damage the engine: then the kernel stops there. */
#include "runtime/check/threads.h"

#include "base/mapped.h"
#include "runtime/core/region.h"

#include <stdlib.h>
#include <string.h>

static bool
is_within(const struct ls_bounds *bounds, uint64_t address, uint64_t bytes)
{
    return address - bounds->base < bounds->size &&
           bytes <= bounds->size - (address - bounds->base);
}

/* Finding the bounds. */

static inline struct ls_area *
area_of_origin(const struct ls_actor *actor, uint64_t origin)
{
    _Atomic(struct ls_area *) *last = &actor->block->launch->last_areas[actor->event->probe];
    struct ls_area *area = atomic_load_explicit(last, memory_order_acquire);
    if (area && origin - area->base < area->size && !area->is_freed)
        return area;
    area = ls_area_at(origin);
    if (area) {
        ls_prepare_area(actor, area);
        atomic_store_explicit(last, area, memory_order_release);
    }
    return area;
}

/* For an origin that is no variable, it is all the memory of its kind, or its allocation. */
static inline __attribute__((always_inline)) struct ls_bounds
bounds_of(const struct ls_actor *actor, uint32_t lane, uint64_t address)
{
    struct ls_block_state *block = actor->block;
    uint32_t index = actor->event->flags & LS_EVENT_ONE_ORIGIN ? 0 : lane;
    uint32_t number = actor->event->objects[index];
    uint64_t origin = actor->event->origins[index];
    const struct ls_probed_object *object = &block->launch->code->objects[number];
    struct ls_bounds bounds = {.space = number ? object->space : actor->probe->space};
    if (bounds.space == LS_MEMORY_SPACE_UNKNOWN)
        bounds.space = ls_space_at(actor->frame, &block->heard, address);
    if (bounds.space == LS_MEMORY_SPACE_GLOBAL && actor->probe->space == LS_MEMORY_SPACE_UNKNOWN)
        bounds.space = ls_space_at(actor->frame, &block->heard, origin);

    if (bounds.space == LS_MEMORY_SPACE_PRIVATE) {
        bounds.base = (uintptr_t)actor->frame->stack;
        bounds.size = actor->frame->stack_bytes;
    } else if (bounds.space != LS_MEMORY_SPACE_ARGUMENT) {
        bounds.area =
            bounds.space == LS_MEMORY_SPACE_SHARED ? &block->shared : area_of_origin(actor, origin);
        bounds.base = bounds.area ? bounds.area->base : 0;
        bounds.size = bounds.area ? bounds.area->size : 0;
    }
    if (number) {
        bounds.object = object;
        bounds.size =
            object->bytes == LS_UNSIZED ? bounds.base + bounds.size - origin : object->bytes;
        bounds.base = origin;
    }
    return bounds;
}

struct ls_bounds
ls_bounds_of(const struct ls_actor *actor, uint32_t lane)
{
    return bounds_of(actor, lane, actor->event->addresses[lane]);
}

/* What a kernel may use although it is in no area. */
static bool
is_launch_data(const struct ls_actor *actor, uint64_t address)
{
    const struct ls_launch_state *launch = actor->block->launch;
    return address - launch->workspace < launch->workspace_bytes ||
           address - (uintptr_t)launch->grid->data <
               ls_program_info(launch->code->program)->data_bytes ||
           address - (uintptr_t)launch->grid->arguments < launch->code->kernel->argument_bytes;
}

/* A pointer may start outside its allocation, at the end of it, or in the mapping before. */
static void
reconsider(const struct ls_actor *actor, uint32_t lane, struct ls_bounds *bounds)
{
    uint64_t address = actor->event->addresses[lane];
    uint64_t origin = actor->event->origins[actor->event->flags & LS_EVENT_ONE_ORIGIN ? 0 : lane];
    struct ls_area *area = ls_area_at(address);
    if (!area && !bounds->area && ls_region_is_near((void *)address))
        area = ls_area_near(address);
    if (!area)
        return;
    bool is_mapping = area->allocation.source == LS_FROM_MAPPING;
    if (bounds->area && origin != area->base + area->size &&
        !(is_mapping && bounds->area->allocation.source == LS_FROM_MAPPING))
        return;
    ls_prepare_area(actor, area);
    *bounds = (struct ls_bounds){area, NULL, LS_MEMORY_SPACE_GLOBAL, area->base, area->size};
}

/* Faults. */

static bool
is_harmless(const struct ls_actor *actor, const struct ls_bounds *bounds, uint64_t address)
{
    const struct ls_heard_block *block = &actor->block->heard;
    if (bounds->space == LS_MEMORY_SPACE_SHARED)
        return address + LS_SHARED_MARGIN - (uintptr_t)block->shared + actor->bytes <=
               block->shared_bytes + 2 * LS_SHARED_MARGIN;
    if (bounds->space == LS_MEMORY_SPACE_PRIVATE)
        return !actor->writes &&
               address - (uintptr_t)actor->frame->stack + actor->bytes <= actor->frame->stack_bytes;
    if (actor->writes && bounds->size && !ls_region_is_near((void *)address))
        return false;
    struct ls_area *hit = ls_area_at(address);
    if (hit)
        ls_guard_open(hit);
    return ls_is_mapped((void *)address, actor->bytes);
}

/* Returns whether the access is to be checked further. */
static bool
check_bounds(const struct ls_actor *actor, uint32_t lane, struct ls_bounds *bounds, bool *stops)
{
    uint64_t address = actor->event->addresses[lane];
    bool is_global =
        bounds->space == LS_MEMORY_SPACE_GLOBAL || bounds->space == LS_MEMORY_SPACE_CONSTANT;
    if (is_global && !bounds->object && !is_within(bounds, address, actor->bytes)) {
        if (!bounds->area && is_launch_data(actor, address))
            return false;
        reconsider(actor, lane, bounds);
    }
    bool is_freed = bounds->area && bounds->area->is_freed;
    if (is_within(bounds, address, actor->bytes) && !is_freed)
        return true;
    if (is_freed && actor->phase->submission <= bounds->area->freed_after)
        return false;
    bool is_host = is_global && !bounds->area && !bounds->object;
    if (is_host && actor->probe->flags & LS_PROBE_IN_LIBRARY && !actor->writes)
        return false;

    bool is_fatal = !is_harmless(actor, bounds, address);
    *stops |= is_fatal;
    if (is_freed)
        ls_explain_freed(actor, bounds, lane, is_fatal);
    else if (is_host && !is_fatal && !ls_region_is_near((void *)address))
        ls_explain_host_pointer(actor, lane);
    else
        ls_explain_bounds(actor, bounds, lane, is_fatal);
    return false;
}

/* Private memory has no races, and its states are indexed by the place in the stack. */

static uint8_t *
private_states(const struct ls_actor *actor, uint64_t address, uint64_t bytes)
{
    struct ls_warp *warp = &actor->block->warps[actor->event->warp];
    size_t depth = (uintptr_t)actor->frame->stack + actor->frame->stack_bytes - address;
    if (depth > actor->frame->stack_bytes || bytes > depth)
        return NULL;
    if (!warp->private_states || depth > warp->private_bytes) {
        size_t larger = 2 * depth, added = larger - warp->private_bytes;
        uint8_t *states = malloc(larger);
        if (!states)
            return NULL;
        memset(states, LS_DEFINED, added);
        if (warp->private_states)
            memcpy(states + added, warp->private_states, warp->private_bytes);
        free(warp->private_states);
        warp->private_states = states;
        warp->private_bytes = larger;
    }
    return warp->private_states + warp->private_bytes - depth;
}

void
ls_declare_private(const struct ls_actor *actor)
{
    uint64_t bytes = actor->block->launch->code->objects[actor->probe->object].bytes;
    for (ls_lane_set left = actor->event->active; left;) {
        uint8_t *states =
            private_states(actor, actor->event->addresses[ls_take_lane(&left)], bytes);
        if (states)
            memset(states, LS_NEVER_WRITTEN, bytes);
    }
}

static inline void
look_at(struct ls_actor *actor, const struct ls_area *area)
{
    bool is_shared = area->kind == LS_AREA_SHARED;
    actor->now.horizon = is_shared ? actor->now.base + actor->now.floor : actor->block->horizon;
    actor->recent = is_shared ? actor->now.moment : actor->block->phase_first;
}

/* Lanes. */

static ls_taint
check_lane(struct ls_actor *actor, uint32_t lane, bool *stops)
{
    uint64_t address = actor->event->addresses[lane];
    struct ls_bounds bounds = ls_bounds_of(actor, lane);
    if (!check_bounds(actor, lane, &bounds, stops))
        return 0;
    if (address & (ls_needed_alignment(actor->probe) - 1))
        ls_explain_alignment(actor, &bounds, lane, ls_needed_alignment(actor->probe));

    struct ls_area *area = bounds.area;
    uint8_t *states = NULL;
    if (bounds.space == LS_MEMORY_SPACE_PRIVATE) {
        states = private_states(actor, address, actor->bytes);
    } else if (area && ls_area_holds(area, address, actor->bytes)) {
        look_at(actor, area);
        ls_race_lane(actor, area, address, lane);
        if (actor->event->flags & LS_EVENT_HAS_TAINTS ||
            !ls_is_defined(area, address, actor->bytes))
            states = ls_states_at(area, address, actor->bytes);
    }
    return ls_touch_states(actor, &bounds, lane, states);
}

static __attribute__((noinline)) const ls_taint *
check_lanes(struct ls_actor *actor, ls_lane_set lanes)
{
    ls_taint *taints = actor->block->taints;
    bool stops = false;
    memset(taints, 0, actor->block->launch->code->width * sizeof *taints);
    while (lanes) {
        uint32_t lane = ls_take_lane(&lanes);
        taints[lane] = check_lane(actor, lane, &stops);
    }
    if (stops)
        ls_exec_stop(LS_FAULT_ADDRESS);
    return taints;
}

/* Once all of a shared variable is defined, the kernel need not ask about most loads from it. */
static void
try_to_settle(struct ls_actor *actor, const struct ls_bounds *bounds, struct ls_frame *frame)
{
    struct ls_block_state *block = actor->block;
    uint32_t number = actor->event->objects[0];
    uint64_t bit = number && number < 64 ? (uint64_t)1 << number : 0;
    if (!bit || block->tried_objects & bit)
        return;
    block->tried_objects |= bit;
    if (ls_is_defined(bounds->area, bounds->base, bounds->size))
        frame->settled_objects |= bit;
}

static __attribute__((noinline)) const ls_taint *
check_any_access(struct ls_block_state *block, struct ls_frame *frame,
                 const struct ls_warp_event *event)
{
    struct ls_launch_state *launch = block->launch;
    struct ls_actor actor = ls_actor_of(block, frame, event);
    if (event->flags & LS_EVENT_HAS_TAINTS)
        frame->settled_objects = 0;
    if (event->flags & LS_EVENT_HAS_TAINTS || !(event->flags & LS_EVENT_ONE_ORIGIN))
        return check_lanes(&actor, event->active);

    struct ls_bounds bounds = bounds_of(&actor, 0, event->addresses[ls_lowest_lane(event->active)]);
    struct ls_area *area = bounds.area;
    if (!area || area->is_freed || !ls_area_holds(area, bounds.base, bounds.size))
        return check_lanes(&actor, event->active);
    if (area->kind == LS_AREA_SHARED && event->flags & LS_EVENT_NO_SHARED_WRITE)
        try_to_settle(&actor, &bounds, frame);
    if (!actor.writes && area->kind == LS_AREA_ALLOCATION && !bounds.object &&
        !launch->writes_anywhere && area->written_in < launch->first_moment &&
        ls_read_unwritten(block, event, area)) {
        atomic_store_explicit(&launch->unwritten_areas[event->probe], area, memory_order_release);
        return ls_no_taints;
    }
    look_at(&actor, area);
    ls_lane_set left = ls_check_runs(&actor, &bounds);
    return left ? check_lanes(&actor, left) : ls_no_taints;
}

const ls_taint *
ls_check_access(struct ls_block_state *block, struct ls_frame *frame,
                const struct ls_warp_event *event)
{
    struct ls_area *area =
        atomic_load_explicit(&block->launch->unwritten_areas[event->probe], memory_order_acquire);
    if (area && event->flags & LS_EVENT_ONE_ORIGIN && event->origins[0] - area->base < area->size &&
        !area->is_freed && ls_read_unwritten(block, event, area))
        return ls_no_taints;
    return check_any_access(block, frame, event);
}
