/* graph.c: the structure of graphs. The forms without a suffix know no data of edges. */
#include "runtime/driver/graph.h"

ls_status
ls_cuGraphCreate(CUgraph *graph, unsigned int flags)
{
    LS_TRY(ls_check_flags(flags, 0));
    LS_RETURN_HANDLE(graph, handle, ls_graph_create(&handle));
}

ls_status
ls_cuGraphDestroy(CUgraph graph)
{
    return ls_graph_destroy(ls_handle_of(graph));
}

ls_status
ls_cuGraphClone(CUgraph *clone, CUgraph original)
{
    LS_RETURN_HANDLE(clone, handle, ls_graph_clone(ls_handle_of(original), &handle));
}

ls_status
ls_cuGraphNodeFindInClone(CUgraphNode *node, CUgraphNode original, CUgraph clone)
{
    LS_RETURN_HANDLE(node, handle,
                     ls_node_find_in_clone(ls_handle_of(original), ls_handle_of(clone), &handle));
}

ls_status
ls_cuGraphDestroyNode(CUgraphNode node)
{
    return ls_node_destroy(ls_handle_of(node));
}

ls_status
ls_cuGraphAddDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                             const CUgraphEdgeData *edges, size_t count)
{
    return ls_graph_connect(ls_handle_of(graph), ls_cu_nodes(from, edges, count),
                            (const ls_handle *)to);
}

ls_status
ls_cuGraphAddDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                          size_t count)
{
    return ls_cuGraphAddDependencies_v2(graph, from, to, NULL, count);
}

ls_status
ls_cuGraphRemoveDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                                const CUgraphEdgeData *edges, size_t count)
{
    return ls_graph_disconnect(ls_handle_of(graph), ls_cu_nodes(from, edges, count),
                               (const ls_handle *)to);
}

ls_status
ls_cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to,
                             size_t count)
{
    return ls_cuGraphRemoveDependencies_v2(graph, from, to, NULL, count);
}

ls_status
ls_cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count)
{
    return ls_graph_nodes(ls_handle_of(graph), (ls_handle *)nodes, count);
}

ls_status
ls_cuGraphGetRootNodes(CUgraph graph, CUgraphNode *nodes, size_t *count)
{
    return ls_graph_roots(ls_handle_of(graph), (ls_handle *)nodes, count);
}

ls_status
ls_cuGraphGetEdges_v2(CUgraph graph, CUgraphNode *from, CUgraphNode *to, CUgraphEdgeData *edges,
                      size_t *count)
{
    return ls_graph_edges(ls_handle_of(graph), (ls_handle *)from, (ls_handle *)to,
                          (struct ls_edge *)edges, count);
}

ls_status
ls_cuGraphGetEdges(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count)
{
    return ls_cuGraphGetEdges_v2(graph, from, to, NULL, count);
}

ls_status
ls_cuGraphNodeGetDependencies_v2(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
                                 size_t *count)
{
    return ls_node_dependencies(ls_handle_of(node), (ls_handle *)nodes, (struct ls_edge *)edges,
                                count);
}

ls_status
ls_cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode *nodes, size_t *count)
{
    return ls_cuGraphNodeGetDependencies_v2(node, nodes, NULL, count);
}

ls_status
ls_cuGraphNodeGetDependentNodes_v2(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edges,
                                   size_t *count)
{
    return ls_node_dependents(ls_handle_of(node), (ls_handle *)nodes, (struct ls_edge *)edges,
                              count);
}

ls_status
ls_cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode *nodes, size_t *count)
{
    return ls_cuGraphNodeGetDependentNodes_v2(node, nodes, NULL, count);
}

ls_status
ls_cuGraphDebugDotPrint(CUgraph graph, const char *path, unsigned int flags)
{
    return ls_graph_write_dot(ls_handle_of(graph), path, flags);
}
