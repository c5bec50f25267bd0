/* executable.h: executable graphs, which are snapshots of graphs that can be launched and updated.
 *
 * The nodes run one after another on the stream of the launch, in an order that respects their
 * edges: each kernel has all cores anyway. Launches of one executable never overlap. */
#ifndef LS_EXECUTABLE_H
#define LS_EXECUTABLE_H

#include "runtime/core/graph.h"

struct ls_executable_options {
    bool auto_free; /* a launch first frees what the last one left allocated */
    uint64_t flags; /* the vendor's, kept to be reported */
};

ls_status ls_executable_create(ls_handle graph, struct ls_executable_options options,
                               ls_handle *handle);

/* Launches that are under way go on. */
ls_status ls_executable_destroy(ls_handle handle);

ls_status ls_executable_get_options(ls_handle handle, struct ls_executable_options *options);

/* On a stream that is being captured, the nodes are recorded as a chain. */
ls_status ls_executable_launch(ls_handle handle, ls_handle stream);

/* `node` is a node of the graph that the executable was made from. Changes affect only later
 * launches. A child graph of another shape is LS_UPDATE_FAILED. */
ls_status ls_executable_set_work(ls_handle handle, ls_handle node, struct ls_work *work);
ls_status ls_executable_set_enabled(ls_handle handle, ls_handle node, bool enabled);
ls_status ls_executable_get_enabled(ls_handle handle, ls_handle node, bool *enabled);

struct ls_update_result {
    enum ls_update_fault {
        LS_UPDATE_OK,
        LS_UPDATE_SHAPE,
        LS_UPDATE_KIND,
        LS_UPDATE_FUNCTION,
        LS_UPDATE_PARAMETERS,
    } fault;
    ls_handle node; /* of the new graph, if the fault is one node's */
};

/* Takes the work of all nodes of a graph of the same shape, or fails with LS_UPDATE_FAILED. */
ls_status ls_executable_update(ls_handle handle, ls_handle graph, struct ls_update_result *result);

#endif
