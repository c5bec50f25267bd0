/* condition.c: makes conditions, and finds them for nodes. */
#include "runtime/core/condition.h"

#include "runtime/core/graph_private.h"
#include "runtime/core/memory.h"
#include "runtime/core/region.h"

static void
finish_condition(void *object)
{
    struct ls_condition *condition = object;
    if (condition->word)
        ls_allocation_remove(condition->word, LS_FROM_RUNTIME, NULL);
    ls_release(condition->region);
}

ls_status
ls_condition_create(ls_handle graph, const struct ls_device *device, bool resets,
                    uint32_t first_value, uint64_t *handle)
{
    static const struct ls_class condition_class = {"condition", finish_condition};
    LS_SCOPED struct ls_condition *self = ls_object_create(&condition_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    self->resets = resets;
    self->first_value = first_value;
    struct ls_allocation word = {.size = sizeof *self->word,
                                 .kind = LS_MEMORY_DEVICE,
                                 .source = LS_FROM_RUNTIME,
                                 .device = device->ordinal};
    LS_TRY(ls_region_create(word.size, 0, NULL, &self->region));
    LS_TRY(ls_memory_adopt(self->region, word, (void **)&self->word));
    *self->word = 0;

    LS_LOCK_GRAPHS;
    struct ls_graph *owner;
    LS_TRY(ls_graph_find(graph, &owner));
    LS_TRY(ls_list_append(&owner->conditions, self));
    ls_retain(self);
    *handle = (uintptr_t)self->word;
    return LS_OK;
}

static ls_status
find_condition(const struct ls_graph *graph, uint64_t handle, struct ls_condition **condition)
{
    for (; graph; graph = graph->parent) {
        for (size_t i = 0; i < graph->conditions.count; i++) {
            *condition = graph->conditions.items[i];
            if ((uintptr_t)(*condition)->word == handle)
                return LS_OK;
        }
    }
    return ls_fail(LS_INVALID_VALUE, "%#zx is no conditional handle of this graph", (size_t)handle);
}

static bool
is_used_in(const struct ls_graph *graph, const struct ls_condition *condition)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct ls_node *node = graph->nodes.items[i];
        if (node->work->held == condition)
            return true;
        for (size_t j = 0; j < node->children.count; j++)
            if (is_used_in(ls_node_child_at(node, j), condition))
                return true;
    }
    return false;
}

ls_status
ls_work_of_choice(ls_handle graph, uint64_t condition, struct ls_choice choice,
                  struct ls_work **work)
{
    static const uint32_t most_bodies[] = {
        [LS_CHOICE_IF] = 2, [LS_CHOICE_WHILE] = 1, [LS_CHOICE_SWITCH] = UINT16_MAX};
    if ((unsigned)choice.kind > LS_CHOICE_SWITCH)
        return ls_fail(LS_INVALID_VALUE, "%d is no type of conditional node", (int)choice.kind);
    if (choice.bodies == 0 || choice.bodies > most_bodies[choice.kind])
        return ls_fail(LS_INVALID_VALUE, "this type of node has 1 to %u bodies, not %u",
                       most_bodies[choice.kind], choice.bodies);

    LS_LOCK_GRAPHS;
    struct ls_graph *root;
    struct ls_condition *found;
    LS_TRY(ls_graph_find(graph, &root));
    LS_TRY(find_condition(root, condition, &found));
    while (root->parent)
        root = root->parent;
    if (is_used_in(root, found))
        return ls_fail(LS_INVALID_VALUE, "another node has that conditional handle");
    LS_TRY(ls_work_create(LS_WORK_CONDITIONAL, NULL, 0, work));
    (*work)->choice = choice;
    (*work)->held = ls_retain(found);
    return LS_OK;
}
