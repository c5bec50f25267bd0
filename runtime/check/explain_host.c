/* explain_host.c: the words of the findings about what the host does with device memory. */
#include "runtime/check/threads.h"

#include <inttypes.h>

static const char *
noun_of(const struct ls_area *area)
{
    static const char *const by_kind[] = {
        [LS_MEMORY_PAGEABLE] = "allocation",        [LS_MEMORY_DEVICE] = "allocation",
        [LS_MEMORY_PINNED] = "pinned allocation",   [LS_MEMORY_REGISTERED] = "registered range",
        [LS_MEMORY_MANAGED] = "managed allocation",
    };
    if (area->kind == LS_AREA_HEAP_BLOCK)
        return "block from a kernel's malloc";
    return area->kind == LS_AREA_VARIABLE ? "device variable" : by_kind[area->allocation.kind];
}

void
ls_note_area(struct ls_finding *finding, const struct ls_area *area, uint64_t address,
             const char *lead)
{
    finding->has_memory = true;
    finding->offset = (int64_t)(address - area->base);
    finding->size = area->size;
    const char *call = ls_stack_call(&area->made, NULL);
    ls_note_stack(ls_note(finding, LS_ROLE_ALLOCATION, "%soffset %" PRId64 " of %s %zu-byte %s%s%s",
                          lead, finding->offset, ls_article(area->size), area->size, noun_of(area),
                          call ? " made by " : "", call ? call : ""),
                  &area->made);
    if (area->is_freed)
        ls_note_stack(
            ls_note(finding, LS_ROLE_FREE, "freed by %s", ls_stack_call(&area->freed, "a kernel")),
            &area->freed);
}

void
ls_explain_host_access(const struct ls_area *area, uint64_t address, bool writes,
                       const struct ls_stack *stack)
{
    struct ls_finding *finding = ls_finding_begin(
        area->is_freed ? LS_USE_AFTER_FREE : LS_HOST_POINTER, ls_stack_key(stack), 1);
    if (!finding)
        return;
    ls_note_stack(ls_note(finding, LS_ROLE_FAULT, "the host %s %s", writes ? "writes to" : "reads",
                          area->is_freed ? "memory that was freed" : "device memory"),
                  stack);
    ls_note_area(finding, area, address, "");
    if (!area->is_freed)
        ls_note(finding, LS_ROLE_REMARK,
                "with a GPU this crashes; copy the data, or use managed memory");
    ls_finding_end(finding);
}

void
ls_explain_refusal(uint64_t address, size_t bytes, enum ls_memory_use use)
{
    const struct ls_area *area = ls_area_near(address);
    bool is_freed = area && area->is_freed && ls_area_holds(area, address, 1);
    if (!is_freed && (!area || use == LS_USE_FREE || area->is_freed))
        return;
    struct ls_stack stack;
    ls_stack_here(&stack);
    struct ls_finding *finding =
        ls_finding_begin(is_freed ? LS_USE_AFTER_FREE : LS_OUT_OF_BOUNDS, ls_stack_key(&stack), 1);
    if (!finding)
        return;
    const char *call = ls_stack_call(&stack, "a call"),
               *verb = use == LS_USE_WRITE ? "write" : "read";
    ls_note_stack(use == LS_USE_FREE
                      ? ls_note(finding, LS_ROLE_FAULT, "%s frees memory a second time", call)
                      : ls_note(finding, LS_ROLE_FAULT, "%s would %s %zu bytes %s", call, verb,
                                bytes,
                                is_freed ? "of memory that was freed"
                                         : "that do not fit in their allocation"),
                  &stack);
    ls_note_area(finding, area, address, "");
    ls_note(finding, LS_ROLE_REMARK, "the call does nothing, and returns an error");
    ls_finding_end(finding);
}

void
ls_explain_leak(const struct ls_area *area)
{
    enum ls_memory_source source = area->allocation.source;
    if (area->is_freed || (source != LS_FROM_ALLOCATOR && source != LS_FROM_POOL))
        return;
    struct ls_finding *finding = ls_finding_begin(LS_LEAK, ls_stack_key(&area->made), 1);
    if (!finding)
        return;
    finding->has_memory = true;
    finding->size = area->size;
    ls_note_stack(ls_note(finding, LS_ROLE_FAULT, "%s %zu-byte %s made by %s is never freed",
                          ls_article(area->size), area->size, noun_of(area),
                          ls_stack_call(&area->made, "a call")),
                  &area->made);
    ls_finding_end(finding);
}
