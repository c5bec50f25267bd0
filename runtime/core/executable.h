/* executable.h: executable graphs, which are snapshots of graphs that can be launched and updated.
 *
 * Launches of one executable never overlap. */
#ifndef LS_EXECUTABLE_H
#define LS_EXECUTABLE_H

#include "runtime/core/plan.h"

struct ls_executable_options {
    bool auto_free; /* a launch first frees what the last one left allocated */
    uint64_t flags; /* the vendor's, kept to be reported */
};

/* `fault` may be NULL. */
ls_status ls_executable_create(ls_handle graph, struct ls_executable_options options,
                               ls_handle *handle, struct ls_plan_fault *fault);

/* Launches that are under way go on. */
ls_status ls_executable_destroy(ls_handle handle);

ls_status ls_executable_get_options(ls_handle handle, struct ls_executable_options *options);

/* On a stream that is being captured, the nodes are recorded as a chain. */
ls_status ls_executable_launch(ls_handle handle, ls_handle stream);

/* `node` is a node of the graph that the executable was made from. Changes affect only later
 * launches. A child graph of another shape is LS_UPDATE_FAILED. */
ls_status ls_executable_set_work(ls_handle handle, ls_handle node, struct ls_work *work);
ls_status ls_executable_set_enabled(ls_handle handle, ls_handle node, bool enabled);
ls_status ls_executable_get_enabled(ls_handle handle, ls_handle node, unsigned *enabled);

struct ls_update_result {
    /* All vendors use these values. */
    enum ls_update_fault {
        LS_UPDATE_OK = 0,
        LS_UPDATE_NOT_TRIED = 1,
        LS_UPDATE_SHAPE = 2,
        LS_UPDATE_KIND = 3,
        LS_UPDATE_PARAMETERS = 5,
        LS_UPDATE_FUNCTION = 7,
        LS_UPDATE_ATTRIBUTES = 8,
    } fault;
    ls_handle node; /* of the new graph, if the fault is one node's */
};

/* Takes the work of all nodes of a graph of the same shape, or fails with LS_UPDATE_FAILED. */
ls_status ls_executable_update(ls_handle handle, ls_handle graph, struct ls_update_result *result);

#endif
