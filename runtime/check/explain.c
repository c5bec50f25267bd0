/* explain.c: the words of the findings that kernels give rise to: what happened, where, in which
 * thread, in which memory, and what follows. */
#include "runtime/check/wording.h"

#include <inttypes.h>
#include <stdio.h>

/* Memory. */

void
ls_explain_bounds(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                  bool stops)
{
    struct ls_finding *finding =
        ls_finding_begin(LS_OUT_OF_BOUNDS, ls_key_of(actor, actor->writes), 1);
    if (!finding)
        return;
    uint64_t address = actor->event->addresses[lane];
    struct ls_phrase access = ls_access_phrase(actor->probe);
    if (!bounds->area && !bounds->object && bounds->space != LS_MEMORY_SPACE_PRIVATE) {
        ls_note_fault(
            finding, actor, lane,
            address < LS_PAGE_BYTES
                ? ls_phrase("%s through a null pointer", access.chars).chars
                : ls_phrase("%s at the invalid address %#" PRIx64, access.chars, address).chars);
        ls_finish_finding(finding, actor, stops);
        return;
    }
    const char *noun = ls_noun_of(bounds);
    ls_note_fault(finding, actor, lane,
                  ls_phrase("%s %s of %s%s", access.chars,
                            address < bounds->base ? "before the start" : "past the end",
                            strstr(noun, "memory") ? ""
                            : *noun == 'a'         ? "an "
                                                   : "a ",
                            noun)
                      .chars);
    const struct ls_area *hit = ls_area_at(address);
    if (hit && hit != bounds->area && !hit->is_freed && hit->kind == LS_AREA_ALLOCATION)
        ls_note_area(finding, hit, address, "it lands at ");
    ls_note_bounds(finding, actor, bounds, address);
    ls_finish_finding(finding, actor, stops);
}

void
ls_explain_freed(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                 bool stops)
{
    struct ls_finding *finding =
        ls_finding_begin(LS_USE_AFTER_FREE, ls_key_of(actor, actor->writes), 1);
    if (!finding)
        return;
    ls_note_fault(
        finding, actor, lane,
        ls_phrase("%s of memory that was freed", ls_access_phrase(actor->probe).chars).chars);
    ls_note_area(finding, bounds->area, actor->event->addresses[lane], "");
    ls_finish_finding(finding, actor, stops);
}

void
ls_explain_host_pointer(const struct ls_actor *actor, uint32_t lane)
{
    struct ls_finding *finding =
        ls_finding_begin(LS_HOST_POINTER, ls_key_of(actor, actor->writes), 1);
    if (!finding)
        return;
    ls_note_fault(
        finding, actor, lane,
        ls_phrase("%s of the host's own memory", ls_access_phrase(actor->probe).chars).chars);
    ls_note(finding, LS_ROLE_REMARK,
            "a GPU reaches only device, managed, pinned and registered memory, and this is none of "
            "them");
    ls_finish_finding(finding, actor, false);
}

void
ls_explain_alignment(const struct ls_actor *actor, const struct ls_bounds *bounds, uint32_t lane,
                     uint32_t alignment)
{
    struct ls_finding *finding =
        ls_finding_begin(LS_MISALIGNED, ls_key_of(actor, actor->writes), 1);
    if (!finding)
        return;
    ls_note_fault(finding, actor, lane,
                  ls_phrase("%s at an address that is not a multiple of %" PRIu32
                            ", as its type requires",
                            actor->writes ? "write" : "read", alignment)
                      .chars);
    ls_note_bounds(finding, actor, bounds, actor->event->addresses[lane]);
    ls_finish_finding(finding, actor, false);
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
        ls_note_bounds(finding, actor, &source->bounds, source->address);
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
    struct ls_finding *finding = ls_finding_begin(LS_UNINITIALIZED, ls_key_of(actor, 0), 1);
    if (!finding)
        return;
    ls_note_fault(finding, actor, lane, what);
    uint32_t number = taint >> LS_TAINT_SHIFT;
    for (int i = 0; number && number < LS_MAX_TAINT_SOURCE && i < LONGEST_CHAIN; i++) {
        uint32_t parent =
            note_origin(finding, actor, number, i ? "and before that" : "the value was read");
        number = parent == number ? 0 : parent;
    }
    ls_finish_finding(finding, actor, false);
}

/* Synchronization. */

static struct ls_phrase
threads_of(const struct ls_actor *actor, ls_lane_set lanes)
{
    uint32_t count = ls_count_lanes(lanes);
    struct ls_phrase first =
        ls_index_phrase(actor->first_thread + ls_lowest_lane(lanes), actor->phase->block);
    if (count == 1)
        return ls_phrase("thread %s of the same warp does", first.chars);
    return ls_phrase("thread %s and %" PRIu32 " more of the same warp do", first.chars, count - 1);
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
    struct ls_finding *finding = ls_finding_begin(LS_BARRIER_DIVERGENCE, ls_key_of(actor, 0), 1);
    if (!finding)
        return;
    ls_note_fault(finding, actor, ls_lowest_lane(passed),
                  "only part of a warp reaches this barrier");
    ls_note(finding, LS_ROLE_REMARK, "%s not, having returned or taken another branch",
            threads_of(actor, missing).chars);
    ls_finish_finding(finding, actor, false);
}

void
ls_explain_mask(struct ls_block_state *block, uint32_t warp, const struct ls_wrong_mask *mask)
{
    const struct ls_actor actor_then = actor_at(block, warp, mask->probe), *actor = &actor_then;
    ls_lane_set named = mask->named, missing = mask->missing;
    uint32_t lane = mask->lane;
    struct ls_finding *finding = ls_finding_begin(LS_BARRIER_DIVERGENCE, ls_key_of(actor, 1), 1);
    if (!finding)
        return;
    ls_note_fault(finding, actor, lane,
                  missing ? "the mask names lanes that do not make this call"
                          : "the mask leaves out a lane that makes this call");
    uint32_t group = lane / 64 * 64;
    ls_note(finding, LS_ROLE_REMARK, "the mask is %#" PRIx64 ", and the lanes here are %#" PRIx64,
            (uint64_t)(named >> group), (uint64_t)(mask->active >> group));
    if (missing)
        ls_note(finding, LS_ROLE_REMARK, "%s not take part", threads_of(actor, missing).chars);
    ls_finish_finding(finding, actor, false);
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
    ls_note_launch(finding, phase, "");
    ls_finding_end(finding);
}
