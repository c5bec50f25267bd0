/* graph_query.c: reads the structure of a graph, and reads and writes the settings of its nodes. */
#include "base/util.h"
#include "runtime/core/context.h"
#include "runtime/core/graph_private.h"
#include "runtime/core/module.h"

#include <stdlib.h>
#include <string.h>

static ls_status
list_roots(const struct ls_graph *graph, struct ls_list *roots)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        struct ls_node *node = graph->nodes.items[i];
        node->scratch = node->dependencies.count;
        if (node->scratch == 0)
            LS_TRY(ls_list_append(roots, node));
    }
    return LS_OK;
}

/* Kahn's algorithm. A node's scratch counts its dependencies that are not yet listed. */
ls_status
ls_graph_sort(const struct ls_graph *graph, struct ls_list *order)
{
    LS_TRY(list_roots(graph, order));
    for (size_t i = 0; i < order->count; i++) {
        const struct ls_node *node = order->items[i];
        for (size_t j = 0; j < node->dependents.count; j++) {
            struct ls_node *dependent = node->dependents.items[j];
            if (--dependent->scratch == 0)
                LS_TRY(ls_list_append(order, dependent));
        }
    }
    if (order->count < graph->nodes.count)
        return ls_fail(LS_INVALID_VALUE, "the graph has a cycle");
    return LS_OK;
}

static ls_status
report(const struct ls_list *nodes, ls_handle *handles, size_t *count)
{
    LS_REQUIRE(count);
    if (handles && *count == 0 && ls_calling_vendor() != LS_AMD)
        return ls_fail(LS_INVALID_VALUE, "there is an array, but no room in it");
    for (size_t i = 0; handles && i < *count; i++)
        handles[i] = i < nodes->count ? ((struct ls_object *)nodes->items[i])->handle : 0;
    *count = handles ? ls_min(*count, nodes->count) : nodes->count;
    return LS_OK;
}

static ls_status
report_from_graph(ls_handle handle, ls_status (*list)(const struct ls_graph *, struct ls_list *),
                  ls_handle *nodes, size_t *count)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *graph;
    LS_SCOPED_LIST struct ls_list found = {0};
    LS_TRY(ls_graph_find(handle, &graph));
    LS_TRY(list(graph, &found));
    return report(&found, nodes, count);
}

ls_status
ls_graph_nodes(ls_handle graph, ls_handle *nodes, size_t *count)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *self;
    LS_TRY(ls_graph_find(graph, &self));
    return report(&self->nodes, nodes, count);
}

ls_status
ls_graph_sorted_nodes(ls_handle graph, ls_handle *nodes, size_t *count)
{
    return report_from_graph(graph, ls_graph_sort, nodes, count);
}

ls_status
ls_graph_roots(ls_handle graph, ls_handle *nodes, size_t *count)
{
    return report_from_graph(graph, list_roots, nodes, count);
}

/* Reports edges, and the nodes at one end of them. */
static ls_status
report_edges(const struct ls_list *ends, const struct ls_list *found, ls_handle *nodes,
             struct ls_edge *edges, size_t *count)
{
    LS_REQUIRE(count);
    if (edges && !nodes)
        return ls_fail(LS_INVALID_VALUE, "there is room for edges, but none for their nodes");
    for (size_t i = 0; nodes && i < *count; i++) {
        void *edge = i < found->count ? found->items[i] : NULL;
        if (edges)
            memcpy(&edges[i], &edge, sizeof *edges);
        else if (edge)
            return ls_fail(LS_LOSSY_QUERY, "an edge has data, and there is no room for that");
    }
    return report(ends, nodes, count);
}

static ls_status
list_edges_from(const struct ls_node *node, struct ls_list *edges)
{
    for (size_t i = 0; i < node->dependents.count; i++)
        LS_TRY(ls_list_append(edges, ls_edge_between(node, node->dependents.items[i])));
    return LS_OK;
}

ls_status
ls_graph_edges(ls_handle graph, ls_handle *from, ls_handle *to, struct ls_edge *edges,
               size_t *count)
{
    LS_REQUIRE(count);
    if (!from != !to)
        return ls_fail(LS_INVALID_VALUE, "only one of the two arrays is NULL");
    LS_LOCK_GRAPHS;
    struct ls_graph *self;
    LS_TRY(ls_graph_find(graph, &self));

    LS_SCOPED_LIST struct ls_list tails = {0};
    LS_SCOPED_LIST struct ls_list heads = {0};
    LS_SCOPED_LIST struct ls_list found = {0};
    for (size_t i = 0; i < self->nodes.count; i++) {
        struct ls_node *node = self->nodes.items[i];
        LS_TRY(list_edges_from(node, &found));
        for (size_t j = 0; j < node->dependents.count; j++) {
            LS_TRY(ls_list_append(&tails, node));
            LS_TRY(ls_list_append(&heads, node->dependents.items[j]));
        }
    }
    LS_TRY(report(&tails, from, &(size_t){*count}));
    return report_edges(&heads, &found, to, edges, count);
}

ls_status
ls_node_dependencies(ls_handle node, ls_handle *nodes, struct ls_edge *edges, size_t *count)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    LS_TRY(ls_node_find(node, &self));
    return report_edges(&self->dependencies, &self->edges, nodes, edges, count);
}

ls_status
ls_node_dependents(ls_handle node, ls_handle *nodes, struct ls_edge *edges, size_t *count)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    LS_SCOPED_LIST struct ls_list found = {0};
    LS_TRY(ls_node_find(node, &self));
    LS_TRY(list_edges_from(self, &found));
    return report_edges(&self->dependents, &found, nodes, edges, count);
}

ls_status
ls_node_find_in_clone(ls_handle original, ls_handle clone, ls_handle *handle)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *graph;
    struct ls_node *wanted;
    LS_TRY(ls_graph_find(clone, &graph));
    LS_TRY(ls_node_find(original, &wanted));
    if (!graph->is_clone)
        return ls_fail(LS_INVALID_VALUE, "the graph is no clone");
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct ls_node *node = graph->nodes.items[i];
        if (node->lineage == wanted->lineage) {
            *handle = node->object.handle;
            return LS_OK;
        }
    }
    return ls_fail(LS_INVALID_VALUE, "the graph has no clone of the node");
}

/* The settings of a node. */

ls_status
ls_node_kind(ls_handle node, enum ls_work_kind *kind)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    LS_TRY(ls_node_find(node, &self));
    *kind = self->work->kind;
    return LS_OK;
}

static ls_status
find_of_kind(ls_handle handle, enum ls_work_kind kind, struct ls_node **node)
{
    LS_TRY(ls_node_find(handle, node));
    if ((*node)->work->kind != kind)
        return ls_fail(LS_INVALID_VALUE, "the call is not for a node of type %s",
                       ls_work_name((*node)->work));
    return LS_OK;
}

ls_status
ls_node_get_work(ls_handle node, enum ls_work_kind kind, struct ls_work **work)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    LS_TRY(find_of_kind(node, kind, &self));
    *work = ls_retain(self->work);
    return LS_OK;
}

ls_status
ls_node_child(ls_handle node, ls_handle *graph)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    LS_TRY(find_of_kind(node, LS_WORK_CHILD, &self));
    *graph = (ls_handle)self->children.items[0];
    return LS_OK;
}

ls_status
ls_node_bodies(ls_handle node, const ls_handle **graphs)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    LS_TRY(find_of_kind(node, LS_WORK_CONDITIONAL, &self));
    *graphs = (const ls_handle *)self->children.items;
    return LS_OK;
}

static ls_status
make_room_for_arguments(struct ls_node *node, size_t bytes)
{
    if (node->arguments && bytes <= node->arguments_bytes)
        return LS_OK;
    void **larger = realloc(node->arguments, bytes);
    if (!larger)
        return ls_fail_no_memory();
    node->arguments = larger;
    node->arguments_bytes = bytes;
    return LS_OK;
}

/* The pointers come first in the node's buffer, and the values after them. */
ls_status
ls_node_arguments(ls_handle node, void ***arguments)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    struct ls_kernel kernel;
    LS_TRY(find_of_kind(node, LS_WORK_KERNEL, &self));
    const struct ls_command *command = &self->work->command;
    LS_TRY(ls_function_resolve(command->holds[0], self->work->device, &kernel));

    size_t count = kernel.info->argument_count, alignment = command->payload_alignment;
    LS_TRY(
        make_room_for_arguments(self, count * sizeof(void *) + alignment + command->payload_bytes));
    char *values = (char *)ls_round_up((uintptr_t)&self->arguments[count], alignment);
    memcpy(values, ls_command_payload(command), command->payload_bytes);
    for (size_t i = 0; i < count; i++)
        self->arguments[i] = values + kernel.info->arguments[i].offset;
    *arguments = count ? self->arguments : NULL;
    return LS_OK;
}

ls_status
ls_node_get_attributes(ls_handle node, struct ls_kernel_attributes *attributes)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    LS_TRY(find_of_kind(node, LS_WORK_KERNEL, &self));
    *attributes = self->attributes;
    return LS_OK;
}

ls_status
ls_node_set_attributes(ls_handle node, const struct ls_kernel_attributes *attributes)
{
    LS_LOCK_GRAPHS;
    struct ls_node *self;
    LS_TRY(find_of_kind(node, LS_WORK_KERNEL, &self));
    self->attributes = *attributes;
    return LS_OK;
}
