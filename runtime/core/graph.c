/* graph.c: the life of graphs and nodes. A node's one reference is that of its handle, which its
 * graph ends, and a child graph's is that of its handle, which its node ends. */
#include "runtime/core/context.h"
#include "runtime/core/graph_private.h"

#include <stdlib.h>

static void finish_graph(void *object);
static void finish_node(void *object);

static const struct ls_class graph_class = {"graph", finish_graph};
static const struct ls_class node_class = {"graph node", finish_node};

static void
retire_graphs(struct ls_list *handles)
{
    for (size_t i = 0; i < handles->count; i++)
        ls_handle_retire((ls_handle)handles->items[i], &graph_class);
    ls_list_clear(handles);
}

static void
finish_node(void *object)
{
    struct ls_node *node = object;
    retire_graphs(&node->children);
    ls_release(node->work);
    ls_list_clear(&node->dependencies);
    ls_list_clear(&node->dependents);
    ls_list_clear(&node->edges);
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
    for (size_t i = 0; i < graph->conditions.count; i++)
        ls_release(graph->conditions.items[i]);
    ls_list_clear(&graph->conditions);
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
        return handle && ls_calling_vendor() == LS_AMD ? LS_ILLEGAL_STATE : LS_INVALID_VALUE;
    if (graph->is_lent)
        return ls_fail(LS_ILLEGAL_STATE, "the graph belongs to a capture that has not ended");
    if (graph->parent)
        return ls_fail(LS_INVALID_VALUE, "the graph belongs to a node of another graph");
    return ls_handle_retire(handle, &graph_class);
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
    ls_node_unlink_all(node);
    ls_list_remove(&node->graph->nodes, node);
    ls_handle_retire(node->object.handle, &node_class);
}

struct ls_graph *
ls_node_child_at(const struct ls_node *node, size_t index)
{
    struct ls_graph *child = NULL;
    ls_graph_find((ls_handle)node->children.items[index], &child);
    return child;
}

ls_status
ls_graph_check_lacks(const struct ls_graph *graph, unsigned kinds, const char *action)
{
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct ls_node *node = graph->nodes.items[i];
        if (kinds >> node->work->kind & 1)
            return ls_fail(LS_NOT_SUPPORTED, "a graph with a node of type %s cannot %s",
                           ls_work_name(node->work), action);
        if (node->work->takes_child)
            LS_TRY(ls_graph_check_lacks(ls_node_child_at(node, 0), kinds, action));
    }
    return LS_OK;
}

/* AMD's runtime allows what the others refuse here. */
ls_status
ls_graph_check_shrinkable(const struct ls_graph *graph)
{
    if (ls_calling_vendor() == LS_AMD)
        return LS_OK;
    return ls_graph_check_lacks(graph, LS_MEMORY_WORK, "lose nodes or edges");
}

static ls_status clone_graph(const struct ls_graph *original, struct ls_list *handles);

static ls_status
check_takeable(const struct ls_graph *parent, const struct ls_graph *child)
{
    while (parent->parent)
        parent = parent->parent;
    if (child->parent)
        return ls_fail(LS_NOT_SUPPORTED, "the graph already belongs to a node");
    if (child == parent)
        return ls_fail(LS_INVALID_VALUE, "a graph cannot belong to one of its own nodes");
    return LS_OK;
}

/* Makes the graphs that a node of `parent` with this work owns. One that it takes comes later. */
static ls_status
make_children(const struct ls_graph *parent, const struct ls_work *work, struct ls_list *children)
{
    struct ls_graph *original;
    if (work->kind == LS_WORK_CHILD) {
        LS_TRY(ls_graph_find(work->subject, &original));
        LS_TRY(ls_list_reserve(children, 1));
        if (work->takes_child)
            return check_takeable(parent, original);
        unsigned bound = ls_calling_vendor() == LS_AMD ? LS_CONDITIONAL_WORK : LS_BOUND_WORK;
        LS_TRY(ls_graph_check_lacks(original, bound, "be copied into a node"));
        return clone_graph(original, children);
    }
    LS_TRY(ls_list_reserve(children, work->choice.bodies));
    for (ls_handle body; children->count < work->choice.bodies;) {
        LS_TRY(ls_graph_create(&body));
        ls_list_append(children, (void *)body);
    }
    return LS_OK;
}

/* The node gives up its children for these, and the list gets the old ones. */
static void
adopt_children(struct ls_node *node, struct ls_list *children)
{
    if (node->work->takes_child && children->count == 0)
        ls_list_append(children, (void *)node->work->subject);
    struct ls_list old = node->children;
    node->children = *children;
    *children = old;
    for (size_t i = 0; i < node->children.count; i++)
        ls_node_child_at(node, i)->parent = node->graph;
}

#define SCOPED_GRAPHS __attribute__((cleanup(retire_graphs)))

static ls_status
link_dependencies(struct ls_node *node, struct ls_handles dependencies)
{
    for (size_t i = 0; i < dependencies.count; i++) {
        struct ls_node *dependency;
        LS_TRY(ls_node_find_in(node->graph, dependencies.items[i], &dependency));
        LS_TRY(ls_nodes_link(dependency, node, ls_edge_item(dependencies, i)));
    }
    return LS_OK;
}

ls_status
ls_graph_add(ls_handle graph, struct ls_handles dependencies, struct ls_work *work,
             ls_handle *handle)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *self;
    LS_TRY(ls_graph_find(graph, &self));
    if (dependencies.count && !dependencies.items)
        return ls_fail(LS_INVALID_VALUE, "the list of dependencies is NULL");

    /* The children come first, since a graph may be given a copy of itself as it was. */
    SCOPED_GRAPHS struct ls_list children = {0};
    struct ls_node *node;
    LS_TRY(make_children(self, work, &children));
    LS_TRY(append_node(self, work, &node));
    ls_status status = link_dependencies(node, dependencies);
    if (status != LS_OK) {
        remove_node(node);
        return status;
    }
    adopt_children(node, &children);
    *handle = node->object.handle;
    return LS_OK;
}

ls_status
ls_node_destroy(ls_handle handle)
{
    LS_LOCK_GRAPHS;
    struct ls_node *node;
    LS_TRY(ls_node_find(handle, &node));
    LS_TRY(ls_graph_check_shrinkable(node->graph));
    if (LS_MEMORY_WORK >> node->work->kind & 1)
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
    SCOPED_GRAPHS struct ls_list children = {0};
    LS_TRY(make_children(self->graph, work, &children));
    ls_release(old);
    self->work = ls_retain(work);
    adopt_children(self, &children);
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
        SCOPED_GRAPHS struct ls_list children = {0};
        for (size_t j = 0; j < node->children.count; j++)
            LS_TRY(clone_graph(ls_node_child_at(node, j), &children));
        adopt_children(copy, &children);
    }
    for (size_t i = 0; i < original->nodes.count; i++) {
        const struct ls_node *node = original->nodes.items[i];
        for (size_t j = 0; j < node->dependencies.count; j++) {
            const struct ls_node *dependency = node->dependencies.items[j];
            LS_TRY(ls_nodes_link(clone->nodes.items[dependency->scratch], clone->nodes.items[i],
                                 node->edges.items[j]));
        }
    }
    return LS_OK;
}

/* Appends the clone's handle to a list. */
static ls_status
clone_graph(const struct ls_graph *original, struct ls_list *handles)
{
    LS_SCOPED struct ls_graph *self = ls_object_create(&graph_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    self->is_clone = true;
    LS_TRY(ls_list_reserve(handles, 1));
    LS_TRY(clone_nodes(self, original));
    LS_TRY(ls_graph_copy_user_objects(self, original));
    LS_TRY(ls_handle_publish(self, NULL));
    return ls_list_append(handles, (void *)self->object.handle);
}

ls_status
ls_graph_clone(ls_handle original, ls_handle *handle)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *graph;
    LS_SCOPED_LIST struct ls_list clone = {0};
    LS_TRY(ls_graph_find(original, &graph));
    LS_TRY(ls_graph_check_lacks(graph, LS_BOUND_WORK, "be cloned"));
    LS_TRY(clone_graph(graph, &clone));
    *handle = (ls_handle)clone.items[0];
    return LS_OK;
}
