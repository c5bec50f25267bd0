/* graph_edge.c: the edges between nodes. Both ends list each other, and the later one keeps the
 * edge's data. */
#include "runtime/core/graph_private.h"

enum { PORT_PROGRAMMATIC = 1, PORT_LAUNCH_ORDER = 2, TYPE_PROGRAMMATIC = 1 };

static ls_status
check_edge(const struct ls_node *from, const struct ls_node *to, void *item)
{
    struct ls_edge edge;
    memcpy(&edge, &item, sizeof edge);
    struct ls_edge known = {.from_port = edge.from_port, .type = edge.type};
    if (memcmp(&edge, &known, sizeof edge) != 0 || edge.from_port > PORT_LAUNCH_ORDER ||
        edge.type > TYPE_PROGRAMMATIC)
        return ls_fail(LS_INVALID_VALUE, "the edge has an unknown port or type");
    bool early = edge.type == TYPE_PROGRAMMATIC;
    if ((edge.from_port && from->work->kind != LS_WORK_KERNEL) ||
        (early && to->work->kind != LS_WORK_KERNEL))
        return ls_fail(LS_INVALID_VALUE, "only kernels have ports, and only they can start early");
    if (edge.from_port == (early ? 0 : PORT_PROGRAMMATIC))
        return ls_fail(LS_INVALID_VALUE, "the edge's type does not suit its port");
    return LS_OK;
}

ls_status
ls_nodes_link(struct ls_node *from, struct ls_node *to, void *edge)
{
    if (from == to)
        return ls_fail(LS_INVALID_VALUE, "a node cannot depend on itself");
    if (from->dependents.count < to->dependencies.count ? ls_list_has(&from->dependents, to)
                                                        : ls_list_has(&to->dependencies, from))
        return ls_fail(LS_INVALID_VALUE, "the node already depends on %#zx", from->object.handle);
    LS_TRY(check_edge(from, to, edge));
    LS_TRY(ls_list_reserve(&to->dependencies, 1));
    LS_TRY(ls_list_reserve(&to->edges, 1));
    LS_TRY(ls_list_append(&from->dependents, to));
    ls_list_append(&to->edges, edge);
    return ls_list_append(&to->dependencies, from);
}

void *
ls_edge_between(const struct ls_node *from, const struct ls_node *to)
{
    size_t index = ls_list_find(&to->dependencies, from);
    return index < to->edges.count ? to->edges.items[index] : NULL;
}

static ls_status
unlink_nodes(struct ls_node *from, struct ls_node *to, void *edge)
{
    size_t index = ls_list_find(&to->dependencies, from);
    if (index == to->dependencies.count || to->edges.items[index] != edge)
        return ls_fail(LS_INVALID_VALUE, "the node has no such edge from %#zx",
                       from->object.handle);
    ls_list_remove(&from->dependents, to);
    ls_list_remove_at(&to->dependencies, index);
    ls_list_remove_at(&to->edges, index);
    return LS_OK;
}

void
ls_node_unlink_all(struct ls_node *node)
{
    for (size_t i = node->dependencies.count; i--;)
        unlink_nodes(node->dependencies.items[i], node, node->edges.items[i]);
    for (size_t i = node->dependents.count; i--;) {
        struct ls_node *dependent = node->dependents.items[i];
        unlink_nodes(node, dependent, ls_edge_between(node, dependent));
    }
}

typedef ls_status (*edge_change)(struct ls_node *from, struct ls_node *to, void *edge);

static ls_status
change_edge(const struct ls_graph *graph, struct ls_handles from, const ls_handle *to, size_t index,
            edge_change change)
{
    struct ls_node *first, *second;
    LS_TRY(ls_node_find_in(graph, from.items[index], &first));
    LS_TRY(ls_node_find_in(graph, to[index], &second));
    return change(first, second, ls_edge_item(from, index));
}

static ls_status
change_edges(ls_handle handle, struct ls_handles from, const ls_handle *to, edge_change change,
             edge_change undo)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *graph;
    LS_TRY(ls_graph_find(handle, &graph));
    if (from.count && (!from.items || !to))
        return ls_fail(LS_INVALID_VALUE, "a list of nodes is NULL");
    for (size_t i = 0; i < from.count; i++) {
        ls_status status = change_edge(graph, from, to, i, change);
        if (status == LS_OK)
            continue;
        while (i--)
            change_edge(graph, from, to, i, undo);
        return status;
    }
    return LS_OK;
}

ls_status
ls_graph_connect(ls_handle graph, struct ls_handles from, const ls_handle *to)
{
    return change_edges(graph, from, to, ls_nodes_link, unlink_nodes);
}

static ls_status
find_edges(const struct ls_graph *graph, struct ls_handles from, const ls_handle *to,
           struct ls_list *edges)
{
    for (size_t i = 0; i < from.count; i++) {
        struct ls_node *first, *second;
        LS_TRY(ls_node_find_in(graph, from.items[i], &first));
        LS_TRY(ls_node_find_in(graph, to[i], &second));
        LS_TRY(ls_list_append(edges, ls_edge_between(first, second)));
    }
    return LS_OK;
}

ls_status
ls_graph_disconnect(ls_handle graph, struct ls_handles from, const ls_handle *to)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *self;
    LS_TRY(ls_graph_find(graph, &self));
    LS_TRY(ls_graph_check_shrinkable(self));
    LS_SCOPED_LIST struct ls_list found = {0};
    if (!from.edges && from.items && to) {
        LS_TRY(find_edges(self, from, to, &found));
        from.edges = (const struct ls_edge *)found.items;
    }
    return change_edges(graph, from, to, unlink_nodes, ls_nodes_link);
}
