/* user_object.c: the count that the program sees ends an object's handle. The object's own
 * references, which executable graphs hold too, decide when its destructor runs. */
#include "runtime/core/user_object.h"

#include "base/util.h"
#include "runtime/core/graph_private.h"

#include <limits.h>
#include <stdlib.h>

struct user_object {
    struct ls_object object;
    struct ls_deferred_call *destructor;
    size_t count; /* the program's references and its graphs' */
};

/* A graph's part of the count. */
struct share {
    struct user_object *object;
    size_t count;
};

static void
finish_user_object(void *object)
{
    struct user_object *self = object;
    LS_LOCK_GRAPHS;
    if (self->destructor)
        ls_graphs_defer(self->destructor);
}

static const struct ls_class user_class = {"user object", finish_user_object};

static ls_status
check_count(size_t count)
{
    if (count == 0 || count > INT_MAX)
        return ls_fail(LS_INVALID_VALUE, "%zu is no number of references", count);
    return LS_OK;
}

ls_status
ls_user_object_create(struct ls_host_call destructor, size_t count, unsigned flags,
                      ls_handle *handle)
{
    LS_TRY(check_count(count));
    if (flags != 1)
        return ls_fail(LS_INVALID_VALUE,
                       "the flags must say that nothing waits for the destructor");
    LS_REQUIRE(destructor.function);
    LS_LOCK_GRAPHS;
    LS_SCOPED struct user_object *self = ls_object_create(&user_class, sizeof *self);
    struct ls_deferred_call *call = malloc(sizeof *call);
    ls_status status = self && call ? ls_handle_publish(self, handle) : ls_fail_no_memory();
    if (status != LS_OK) {
        free(call);
        return status;
    }
    call->call = destructor;
    self->destructor = call;
    self->count = count;
    return LS_OK;
}

static void
count_down(struct user_object *self, size_t count)
{
    if (self->count && (self->count -= ls_min(count, self->count)) == 0)
        ls_handle_retire(self->object.handle, &user_class);
}

static ls_status
find_user_object(ls_handle handle, struct user_object **object)
{
    ls_status status = ls_graphs_find(handle, &user_class, object);
    return handle ? ls_recode(status, LS_INVALID_VALUE, LS_STALE_HANDLE) : status;
}

ls_status
ls_user_object_retain(ls_handle handle, size_t count)
{
    LS_TRY(check_count(count));
    LS_LOCK_GRAPHS;
    struct user_object *self;
    LS_TRY(find_user_object(handle, &self));
    self->count += count;
    return LS_OK;
}

ls_status
ls_user_object_release(ls_handle handle, size_t count)
{
    LS_TRY(check_count(count));
    LS_LOCK_GRAPHS;
    struct user_object *self;
    LS_TRY(find_user_object(handle, &self));
    if (count > self->count)
        return ls_fail(LS_ILLEGAL_STATE, "the object has only %zu references", self->count);
    count_down(self, count);
    return LS_OK;
}

/* The shares of graphs. */

static struct share *
share_of(const struct ls_graph *graph, const struct user_object *object)
{
    for (size_t i = 0; i < graph->user_objects.count; i++) {
        struct share *share = graph->user_objects.items[i];
        if (share->object == object)
            return share;
    }
    return NULL;
}

static ls_status
add_to_share(struct ls_graph *graph, struct user_object *object, size_t count, bool move)
{
    struct share *share = share_of(graph, object);
    if (!share) {
        LS_TRY(ls_list_reserve(&graph->user_objects, 1));
        if (!(share = calloc(1, sizeof *share)))
            return ls_fail_no_memory();
        share->object = ls_retain(object);
        ls_list_append(&graph->user_objects, share);
    }
    share->count += count;
    object->count += move ? 0 : count;
    return LS_OK;
}

static void
take_from_share(struct ls_graph *graph, struct share *share, size_t count)
{
    count_down(share->object, count);
    if ((share->count -= count) == 0) {
        ls_list_remove(&graph->user_objects, share);
        ls_release(share->object);
        free(share);
    }
}

ls_status
ls_graph_retain_user_object(ls_handle graph, ls_handle object, size_t count, bool move)
{
    LS_TRY(check_count(count));
    LS_LOCK_GRAPHS;
    struct ls_graph *owner;
    struct user_object *self;
    LS_TRY(ls_graph_find(graph, &owner));
    LS_TRY(find_user_object(object, &self));
    return add_to_share(owner, self, count, move);
}

ls_status
ls_graph_release_user_object(ls_handle graph, ls_handle object, size_t count)
{
    LS_TRY(check_count(count));
    LS_LOCK_GRAPHS;
    struct ls_graph *owner;
    struct user_object *self;
    LS_TRY(ls_graph_find(graph, &owner));
    LS_TRY(find_user_object(object, &self));
    struct share *share = share_of(owner, self);
    if (!share || count > share->count)
        return ls_fail(LS_ILLEGAL_STATE, "the graph has fewer than %zu references", count);
    take_from_share(owner, share, count);
    return LS_OK;
}

ls_status
ls_graph_copy_user_objects(struct ls_graph *to, const struct ls_graph *from)
{
    for (size_t i = 0; i < from->user_objects.count; i++) {
        const struct share *share = from->user_objects.items[i];
        LS_TRY(add_to_share(to, share->object, share->count, false));
    }
    return LS_OK;
}

void
ls_graph_drop_user_objects(struct ls_graph *graph)
{
    for (size_t i = graph->user_objects.count; i--;) {
        struct share *share = graph->user_objects.items[i];
        take_from_share(graph, share, share->count);
    }
    ls_list_clear(&graph->user_objects);
}

ls_status
ls_graph_hold_user_objects(const struct ls_graph *graph, struct ls_list *held)
{
    LS_TRY(ls_list_reserve(held, graph->user_objects.count));
    for (size_t i = 0; i < graph->user_objects.count; i++) {
        const struct share *share = graph->user_objects.items[i];
        ls_list_append(held, ls_retain(share->object));
    }
    return LS_OK;
}
