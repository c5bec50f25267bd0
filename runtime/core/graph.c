/* graph.c: the life of graphs and nodes, and the edges between nodes. A node's one reference is
 * that of its handle, which its graph ends. */
#include "runtime/core/graph_private.h"

#include <stdlib.h>

static void finish_graph(void *object);
static void finish_node(void *object);

static const struct ls_class graph_class = {"graph", finish_graph};
static const struct ls_class node_class = {"graph node", finish_node};

static void
retire_graph(const struct ls_graph *graph)
{
    if (graph)
        ls_handle_retire(graph->object.handle, &graph_class);
}

static void
finish_node(void *object)
{
    struct ls_node *node = object;
    retire_graph(node->child);
    ls_release(node->work);
    ls_list_clear(&node->dependencies);
    ls_list_clear(&node->dependents);
    free(node->arguments);
}

static void
finish_graph(void *object)
{
    struct ls_graph *graph = object;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct ls_node *node = graph->nodes.items[i];
        ls_handle_retire(node->object.handle, &node_class);
    }
    ls_list_clear(&graph->nodes);
    ls_graph_drop_user_objects(graph);
}

ls_status
ls_graph_find(ls_handle handle, struct ls_graph **graph)
{
    return ls_graphs_find(handle, &graph_class, graph);
}

ls_status
ls_node_find(ls_handle handle, struct ls_node **node)
{
    return ls_graphs_find(handle, &node_class, node);
}

ls_status
ls_node_find_in(const struct ls_graph *graph, ls_handle handle, struct ls_node **node)
{
    LS_TRY(ls_node_find(handle, node));
    if ((*node)->graph != graph)
        return ls_fail(LS_INVALID_VALUE, "the node %#zx belongs to another graph", handle);
    return LS_OK;
}

ls_status
ls_graph_create(ls_handle *handle)
{
    LS_LOCK_GRAPHS;
    LS_SCOPED struct ls_graph *graph = ls_object_create(&graph_class, sizeof *graph);
    return graph ? ls_handle_publish(graph, handle) : ls_fail_no_memory();
}

ls_status
ls_graph_destroy(ls_handle handle)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *graph;
    if (ls_graph_find(handle, &graph) != LS_OK)
        return handle ? LS_ILLEGAL_STATE : LS_INVALID_VALUE;
    if (graph->is_child)
        return ls_fail(LS_INVALID_VALUE, "the graph belongs to a node of another graph");
    retire_graph(graph);
    return LS_OK;
}

/* Edges. */

static ls_status
link_nodes(struct ls_node *from, struct ls_node *to)
{
    if (from == to)
        return ls_fail(LS_INVALID_VALUE, "a node cannot depend on itself");
    if (from->dependents.count < to->dependencies.count ? ls_list_has(&from->dependents, to)
                                                        : ls_list_has(&to->dependencies, from))
        return ls_fail(LS_INVALID_VALUE, "the node already depends on %#zx", from->object.handle);
    LS_TRY(ls_list_reserve(&to->dependencies, 1));
    LS_TRY(ls_list_append(&from->dependents, to));
    return ls_list_append(&to->dependencies, from);
}

static ls_status
unlink_nodes(struct ls_node *from, struct ls_node *to)
{
    if (!ls_list_remove(&from->dependents, to))
        return ls_fail(LS_INVALID_VALUE, "the node does not depend on %#zx", from->object.handle);
    ls_list_remove(&to->dependencies, from);
    return LS_OK;
}

typedef ls_status (*edge_change)(struct ls_node *from, struct ls_node *to);

static ls_status
change_edge(const struct ls_graph *graph, ls_handle from, ls_handle to, edge_change change)
{
    struct ls_node *first, *second;
    LS_TRY(ls_node_find_in(graph, from, &first));
    LS_TRY(ls_node_find_in(graph, to, &second));
    return change(first, second);
}

static ls_status
change_edges(ls_handle handle, const ls_handle *from, const ls_handle *to, size_t count,
             edge_change change, edge_change undo)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *graph;
    LS_TRY(ls_graph_find(handle, &graph));
    if (count && (!from || !to))
        return ls_fail(LS_INVALID_VALUE, "a list of nodes is NULL");
    for (size_t i = 0; i < count; i++) {
        ls_status status = change_edge(graph, from[i], to[i], change);
        if (status == LS_OK)
            continue;
        while (i--)
            change_edge(graph, from[i], to[i], undo);
        return status;
    }
    return LS_OK;
}

ls_status
ls_graph_connect(ls_handle graph, const ls_handle *from, const ls_handle *to, size_t count)
{
    return change_edges(graph, from, to, count, link_nodes, unlink_nodes);
}

ls_status
ls_graph_disconnect(ls_handle graph, const ls_handle *from, const ls_handle *to, size_t count)
{
    return change_edges(graph, from, to, count, unlink_nodes, link_nodes);
}

/* Nodes. */

static ls_status
append_node(struct ls_graph *graph, struct ls_work *work, struct ls_node **node)
{
    LS_SCOPED struct ls_node *self = ls_object_create(&node_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    LS_TRY(ls_list_reserve(&graph->nodes, 1));
    LS_TRY(ls_handle_publish(self, &self->lineage));
    self->graph = graph;
    self->work = ls_retain(work);
    self->attributes.cooperative = work->kind == LS_WORK_KERNEL && work->command.launch.cooperative;
    *node = self;
    return ls_list_append(&graph->nodes, self);
}

static void
remove_node(struct ls_node *node)
{
    while (node->dependencies.count)
        unlink_nodes(node->dependencies.items[node->dependencies.count - 1], node);
    while (node->dependents.count)
        unlink_nodes(node, node->dependents.items[node->dependents.count - 1]);
    ls_list_remove(&node->graph->nodes, node);
    ls_handle_retire(node->object.handle, &node_class);
}

static bool
is_memory_node(const struct ls_node *node)
{
    return node->work->kind == LS_WORK_ALLOCATE || node->work->kind == LS_WORK_FREE;
}

bool
ls_graph_has_memory_nodes(const struct ls_graph *graph)
{
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (is_memory_node(graph->nodes.items[i]))
            return true;
    return false;
}

static ls_status clone_graph(const struct ls_graph *original, struct ls_graph **clone);

static ls_status
adopt_child(struct ls_node *node, const struct ls_graph *original)
{
    struct ls_graph *child;
    LS_TRY(clone_graph(original, &child));
    child->is_child = true;
    retire_graph(node->child);
    node->child = child;
    return LS_OK;
}

/* Gives a node that runs a child graph its own copy of that graph. */
static ls_status
embed(struct ls_node *node, const struct ls_work *work)
{
    if (work->kind != LS_WORK_CHILD)
        return LS_OK;
    struct ls_graph *original;
    LS_TRY(ls_graph_find(work->subject, &original));
    return adopt_child(node, original);
}

static ls_status
link_dependencies(struct ls_node *node, struct ls_handles dependencies)
{
    for (size_t i = 0; i < dependencies.count; i++) {
        struct ls_node *dependency;
        LS_TRY(ls_node_find_in(node->graph, dependencies.items[i], &dependency));
        LS_TRY(link_nodes(dependency, node));
    }
    return LS_OK;
}

ls_status
ls_graph_add_node(struct ls_graph *graph, struct ls_handles dependencies, struct ls_work *work,
                  struct ls_node **node)
{
    if (dependencies.count && !dependencies.items)
        return ls_fail(LS_INVALID_VALUE, "the list of dependencies is NULL");

    /* The child comes first, since a graph may be given a copy of itself as it was. */
    struct ls_node pending = {0};
    LS_TRY(embed(&pending, work));
    ls_status status = append_node(graph, work, node);
    if (status != LS_OK) {
        retire_graph(pending.child);
        return status;
    }
    (*node)->child = pending.child;
    status = link_dependencies(*node, dependencies);
    if (status != LS_OK)
        remove_node(*node);
    return status;
}

ls_status
ls_graph_add(ls_handle graph, struct ls_handles dependencies, struct ls_work *work,
             ls_handle *handle)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *self;
    struct ls_node *node;
    LS_TRY(ls_graph_find(graph, &self));
    LS_TRY(ls_graph_add_node(self, dependencies, work, &node));
    *handle = node->object.handle;
    return LS_OK;
}

ls_status
ls_node_destroy(ls_handle handle)
{
    LS_LOCK_GRAPHS;
    struct ls_node *node;
    LS_TRY(ls_node_find(handle, &node));
    if (is_memory_node(node))
        return ls_fail(LS_NOT_SUPPORTED, "a node that allocates or frees cannot be destroyed");
    remove_node(node);
    return LS_OK;
}

ls_status
ls_node_set_work(ls_handle node, struct ls_work *work)
{
    LS_LOCK_GRAPHS;
    LS_SCOPED struct ls_work *old = NULL;
    struct ls_node *self;
    LS_TRY(ls_node_get_work(node, work->kind, &old));
    LS_TRY(ls_node_find(node, &self));
    LS_TRY(embed(self, work));
    ls_release(old);
    self->work = ls_retain(work);
    return LS_OK;
}

/* Clones. */

static ls_status
clone_nodes(struct ls_graph *clone, const struct ls_graph *original)
{
    for (size_t i = 0; i < original->nodes.count; i++) {
        struct ls_node *node = original->nodes.items[i], *copy;
        node->scratch = i;
        LS_TRY(append_node(clone, node->work, &copy));
        copy->attributes = node->attributes;
        copy->lineage = node->lineage;
        if (node->child)
            LS_TRY(adopt_child(copy, node->child));
    }
    for (size_t i = 0; i < original->nodes.count; i++) {
        const struct ls_node *node = original->nodes.items[i];
        for (size_t j = 0; j < node->dependents.count; j++) {
            const struct ls_node *dependent = node->dependents.items[j];
            LS_TRY(link_nodes(clone->nodes.items[i], clone->nodes.items[dependent->scratch]));
        }
    }
    return LS_OK;
}

static ls_status
clone_graph(const struct ls_graph *original, struct ls_graph **clone)
{
    LS_SCOPED struct ls_graph *self = ls_object_create(&graph_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    self->is_clone = true;
    LS_TRY(clone_nodes(self, original));
    LS_TRY(ls_graph_copy_user_objects(self, original));
    *clone = self;
    return ls_handle_publish(self, NULL);
}

ls_status
ls_graph_clone(ls_handle original, ls_handle *handle)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *graph, *clone;
    LS_TRY(ls_graph_find(original, &graph));
    if (ls_graph_has_memory_nodes(graph))
        return ls_fail(LS_NOT_SUPPORTED, "a graph that allocates or frees cannot be cloned");
    LS_TRY(clone_graph(graph, &clone));
    *handle = clone->object.handle;
    return LS_OK;
}
