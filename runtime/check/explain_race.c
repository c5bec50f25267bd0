/* explain_race.c: the words for a race: both sides, and what would have ordered them. */
#include "runtime/check/wording.h"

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
    return ls_key_of(actor, other->code ? ls_mix((uintptr_t)other->code, other_probe(race)->site)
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
        ls_note_fault(
            finding, actor, race->lane,
            ls_phrase("%s races with a %s %s", ls_access_phrase(actor->probe).chars, other,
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
        ls_note_launch(finding, phase, "which was ");
        return;
    }
    uint64_t block = (race->other.moment - phase->first) / LS_MOMENTS_PER_BLOCK;
    bool is_own = phase == actor->phase;
    ls_note_site(ls_note(finding, LS_ROLE_OTHER_SIDE, "the %s is by %s%sblock %s, thread %s", verb,
                         is_own ? "" : phase->code->kernel->display_name, is_own ? "" : ", ",
                         ls_index_phrase(block, phase->grid).chars,
                         ls_index_phrase(race->other.who & LS_WHO_THREAD, phase->block).chars),
                 phase->code, other_probe(race)->site);
    if (!is_own)
        ls_note_launch(finding, phase, "which was ");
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
        ls_note_bounds(finding, actor, &bounds,
                       ls_max(race->address, actor->event->addresses[race->lane]));
        ls_note_launch(finding, actor->phase, "");
    } else {
        ls_note_area(finding, race->area, race->address, "");
    }
    ls_finding_end(finding);
}
