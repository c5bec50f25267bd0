/* wording.c: see wording.h. */
#include "runtime/check/wording.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

struct ls_phrase
ls_phrase(const char *format, ...)
{
    struct ls_phrase result;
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

struct ls_phrase
ls_index_phrase(uint64_t number, const uint32_t size[3])
{
    uint32_t index[3];
    split_number(number, size, index);
    return ls_phrase("(%" PRIu32 ",%" PRIu32 ",%" PRIu32 ")", index[0], index[1], index[2]);
}

static struct ls_phrase
count_of(const uint32_t size[3], const char *thing)
{
    if (size[2] > 1)
        return ls_phrase("%" PRIu32 "x%" PRIu32 "x%" PRIu32 " %ss", size[0], size[1], size[2],
                         thing);
    if (size[1] > 1)
        return ls_phrase("%" PRIu32 "x%" PRIu32 " %ss", size[0], size[1], thing);
    return ls_phrase("%" PRIu32 " %s%s", size[0], thing, size[0] == 1 ? "" : "s");
}

struct ls_phrase
ls_access_phrase(const struct ls_probe *probe)
{
    return ls_phrase("%" PRIu32 "-byte %s%s", probe->bytes,
                     probe->flags & LS_PROBE_IS_ATOMIC ? "atomic " : "",
                     probe->kind == LS_PROBE_LOAD    ? "read"
                     : probe->kind == LS_PROBE_STORE ? "write"
                                                     : "update");
}

/* The parts of a finding. */

uint64_t
ls_key_of(const struct ls_actor *actor, uint64_t detail)
{
    if (!actor->block)
        return ls_mix(ls_stack_key(&actor->phase->stack), detail);
    return ls_mix(ls_mix((uintptr_t)actor->phase->code, actor->probe->site), detail);
}

void
ls_note_fault(struct ls_finding *finding, const struct ls_actor *actor, uint32_t lane,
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

void
ls_note_launch(struct ls_finding *finding, const struct ls_phase *phase, const char *lead)
{
    ls_note_ending(
        ls_note_stack(ls_note(finding, LS_ROLE_LAUNCH, "%slaunched", lead), &phase->stack),
        " with %s of %s", count_of(phase->grid, "block").chars,
        count_of(phase->block, "thread").chars);
}

void
ls_finish_finding(struct ls_finding *finding, const struct ls_actor *actor, bool stops)
{
    ls_note_launch(finding, actor->phase, "");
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

const char *
ls_noun_of(const struct ls_bounds *bounds)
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

void
ls_note_bounds(struct ls_finding *finding, const struct ls_actor *actor,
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
                         bounds->size, ls_noun_of(bounds), *name ? " " : "", name,
                         site ? " declared" : ""),
                 launch->code, site);
}
