/* node_target.c: gives work to its target, and makes the kinds of work that need few words. */
#include "runtime/core/node_target.h"

#include "runtime/core/context.h"
#include "runtime/core/executable.h"
#include "runtime/core/graph_memory.h"

ls_status
ls_put_work(struct ls_node_target target, struct ls_work *work)
{
    if (target.kind == LS_OLD_NODE)
        return ls_node_set_work(target.node, work);
    if (target.kind == LS_EXECUTABLE_NODE)
        return ls_recode(ls_executable_set_work(target.owner, target.node, work), LS_UPDATE_FAILED,
                         ls_calling_vendor() == LS_AMD ? LS_UNKNOWN : LS_UPDATE_FAILED);
    ls_handle *node = target.result;
    LS_REQUIRE(node);
    return ls_graph_add(target.owner, target.dependencies, work, node);
}

ls_status
ls_put_empty(struct ls_node_target target)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_work_create_on(NULL, LS_WORK_EMPTY, NULL, 0, &work));
    return ls_put_work(target, work);
}

ls_status
ls_put_child(struct ls_node_target target, ls_handle graph, bool take)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_work_create_on(NULL, LS_WORK_CHILD, NULL, 0, &work));
    work->subject = graph;
    work->takes_child = take;
    return ls_put_work(target, work);
}

ls_status
ls_put_host_call(struct ls_node_target target, struct ls_host_call call)
{
    LS_REQUIRE(call.function);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_work_create_on(NULL, LS_WORK_HOST, NULL, 0, &work));
    ls_command_init_host(&work->command, call);
    return ls_put_work(target, work);
}

ls_status
ls_put_event(struct ls_node_target target, enum ls_work_kind kind, ls_handle event)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_work_of_event(kind, event, &work));
    return ls_put_work(target, work);
}

ls_status
ls_node_event(ls_handle node, enum ls_work_kind kind, void *event)
{
    LS_REQUIRE(event);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_get_work(node, kind, &work));
    *(ls_handle *)event = work->subject;
    return LS_OK;
}

ls_status
ls_node_freed_address(ls_handle node, void *address)
{
    LS_REQUIRE(address);
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_node_get_work(node, LS_WORK_FREE, &work));
    *(void **)address = work->address;
    return LS_OK;
}

ls_status
ls_node_target_check_new(struct ls_node_target target)
{
    if (target.kind != LS_NEW_NODE)
        return ls_fail(LS_NOT_SUPPORTED, "a node of this type cannot be changed");
    return LS_OK;
}

ls_status
ls_put_semaphores(struct ls_node_target target, enum ls_work_kind kind,
                  struct ls_semaphore_batch batch)
{
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_semaphore_work(kind, batch, &work));
    return ls_put_work(target, work);
}

ls_status
ls_put_free(struct ls_node_target target, void *address)
{
    LS_TRY(ls_node_target_check_new(target));
    LS_SCOPED struct ls_work *work = NULL;
    LS_TRY(ls_graph_memory_free_work(address, false, &work));
    return ls_put_work(target, work);
}
