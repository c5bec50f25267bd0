/* graph.c: the structure of graphs. */
#include "runtime/hip/graph.h"

ls_status
ls_hipGraphCreate(hipGraph_t *graph, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_RETURN_HANDLE(graph, handle, ls_graph_create(&handle));
}

ls_status
ls_hipGraphDestroy(hipGraph_t graph)
{
    return ls_graph_destroy(ls_handle_of(graph));
}

ls_status
ls_hipGraphClone(hipGraph_t *clone, hipGraph_t original)
{
    LS_RETURN_HANDLE(clone, handle, ls_graph_clone(ls_handle_of(original), &handle));
}

ls_status
ls_hipGraphNodeFindInClone(hipGraphNode_t *node, hipGraphNode_t original, hipGraph_t clone)
{
    LS_RETURN_HANDLE(node, handle,
                     ls_node_find_in_clone(ls_handle_of(original), ls_handle_of(clone), &handle));
}

ls_status
ls_hipGraphDestroyNode(hipGraphNode_t node)
{
    return ls_node_destroy(ls_handle_of(node));
}

ls_status
ls_hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to,
                           size_t count)
{
    return ls_graph_connect(ls_handle_of(graph), ls_nodes(from, count), (const ls_handle *)to);
}

ls_status
ls_hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from,
                              const hipGraphNode_t *to, size_t count)
{
    return ls_graph_disconnect(ls_handle_of(graph), ls_nodes(from, count), (const ls_handle *)to);
}

ls_status
ls_hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to, size_t *count)
{
    return ls_graph_edges(ls_handle_of(graph), (ls_handle *)from, (ls_handle *)to, NULL, count);
}

ls_status
ls_hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count)
{
    return ls_graph_sorted_nodes(ls_handle_of(graph), (ls_handle *)nodes, count);
}

ls_status
ls_hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count)
{
    return ls_graph_roots(ls_handle_of(graph), (ls_handle *)nodes, count);
}

ls_status
ls_hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count)
{
    return ls_node_dependencies(ls_handle_of(node), (ls_handle *)nodes, NULL, count);
}

ls_status
ls_hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count)
{
    return ls_node_dependents(ls_handle_of(node), (ls_handle *)nodes, NULL, count);
}

ls_status
ls_hipGraphDebugDotPrint(hipGraph_t graph, const char *path, unsigned int flags)
{
    return ls_graph_write_dot(ls_handle_of(graph), path, flags);
}
