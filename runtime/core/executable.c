/* executable.c: an executable graph is a list of steps, in which the steps of a child graph follow
 * that of its node. Launching submits them in turn; updating compares two such lists. */
#include "runtime/core/executable.h"

#include "runtime/core/capture.h"
#include "runtime/core/graph_memory.h"
#include "runtime/core/graph_private.h"
#include "runtime/core/pool.h"
#include "runtime/core/util.h"

#include <stdlib.h>

struct step {
    ls_handle node;
    struct ls_work *work;
    size_t dependency_count;
    size_t child_steps;
    bool cooperative, disabled;
};

/* References that a launch keeps until it is over. */
struct keepsakes {
    struct ls_object object;
    struct ls_list held;
};

struct plan {
    struct step *steps;
    size_t count;
    struct keepsakes *user_objects;
};

struct executable {
    struct ls_object object;
    struct ls_executable_options options;
    ls_handle graph;

    pthread_mutex_t lock; /* taken before that of the graphs */
    struct plan plan;
    struct ls_fence last_launch;
    size_t last_found; /* where the search for a node starts, as updates tend to go in order */
};

/* Plans. */

static void
finish_keepsakes(void *object)
{
    struct ls_list *held = &((struct keepsakes *)object)->held;
    for (size_t i = 0; i < held->count; i++)
        ls_release(held->items[i]);
    ls_list_clear(held);
}

static void
clear_plan(struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        ls_release(plan->steps[i].work);
    free(plan->steps);
    ls_release(plan->user_objects);
}

#define SCOPED_PLAN __attribute__((cleanup(clear_plan)))

static size_t
count_steps(const struct ls_graph *graph)
{
    size_t count = graph->nodes.count;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct ls_node *node = graph->nodes.items[i];
        count += node->child ? count_steps(node->child) : 0;
    }
    return count;
}

static ls_status
append_steps(struct plan *plan, const struct ls_graph *graph)
{
    LS_SCOPED_LIST struct ls_list order = {0};
    LS_TRY(ls_graph_sort(graph, &order));
    for (size_t i = 0; i < order.count; i++) {
        const struct ls_node *node = order.items[i];
        struct step *step = &plan->steps[plan->count++];
        *step = (struct step){.node = node->object.handle,
                              .work = ls_retain(node->work),
                              .dependency_count = node->dependencies.count,
                              .cooperative = node->attributes.cooperative};
        size_t before = plan->count;
        if (node->child)
            LS_TRY(append_steps(plan, node->child));
        step->child_steps = plan->count - before;
    }
    return ls_graph_hold_user_objects(graph, &plan->user_objects->held);
}

static ls_status
make_plan(ls_handle graph, struct plan *plan)
{
    static const struct ls_class keepsakes_class = {"keepsakes", finish_keepsakes};
    LS_LOCK_GRAPHS;
    struct ls_graph *self;
    LS_TRY(ls_graph_find(graph, &self));
    plan->steps = calloc(count_steps(self) + 1, sizeof *plan->steps);
    plan->user_objects = ls_object_create(&keepsakes_class, sizeof *plan->user_objects);
    if (!plan->steps || !plan->user_objects)
        return ls_fail_no_memory();
    return append_steps(plan, self);
}

/* The life of an executable. */

static void
finish_executable(void *object)
{
    struct executable *self = object;
    clear_plan(&self->plan);
    ls_release(self->last_launch.queue);
    pthread_mutex_destroy(&self->lock);
}

static const struct ls_class executable_class = {"executable graph", finish_executable};

static ls_status
acquire(ls_handle handle, struct executable **self)
{
    return ls_handle_acquire(handle, &executable_class, self) == LS_OK ? LS_OK : LS_INVALID_VALUE;
}

ls_status
ls_executable_create(ls_handle graph, struct ls_executable_options options, ls_handle *handle)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *source;
    LS_TRY(ls_graph_find(graph, &source));
    if (source->executables && ls_graph_has_memory_nodes(source))
        return ls_fail(LS_NOT_SUPPORTED, "a graph that allocates or frees has only one executable");

    LS_SCOPED struct executable *self = ls_object_create(&executable_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    pthread_mutex_init(&self->lock, NULL);
    self->options = options;
    self->graph = graph;
    LS_TRY(make_plan(graph, &self->plan));
    LS_TRY(ls_handle_publish(self, handle));
    source->executables++;
    return LS_OK;
}

ls_status
ls_executable_destroy(ls_handle handle)
{
    LS_LOCK_GRAPHS;
    LS_SCOPED struct executable *self = NULL;
    LS_TRY(acquire(handle, &self));
    struct ls_graph *source;
    if (ls_graph_find(self->graph, &source) == LS_OK)
        source->executables--;
    return ls_handle_retire(handle, &executable_class);
}

ls_status
ls_executable_get_options(ls_handle handle, struct ls_executable_options *options)
{
    LS_SCOPED struct executable *self = NULL;
    LS_TRY(acquire(handle, &self));
    *options = self->options;
    return LS_OK;
}

/* Launching. */

static ls_status
settle_allocations(const struct executable *self, struct ls_stream *stream)
{
    for (size_t i = 0; i < self->plan.count; i++) {
        const struct ls_work *work = self->plan.steps[i].work;
        if (work->kind != LS_WORK_ALLOCATE || !ls_graph_memory_is_allocated(work->address))
            continue;
        if (!self->options.auto_free)
            return ls_fail(LS_INVALID_VALUE, "%p, from the last launch, has not been freed",
                           work->address);
        LS_TRY(ls_pool_free(work->address, stream));
    }
    return LS_OK;
}

static ls_status
submit_steps(const struct plan *plan, struct ls_stream *stream)
{
    for (const struct step *step = plan->steps; step < plan->steps + plan->count; step++)
        if (!step->disabled)
            LS_TRY(ls_work_submit(step->work, stream, step->cooperative));
    if (plan->user_objects->held.count == 0)
        return LS_OK;

    struct ls_command command;
    ls_command_init(&command, LS_COMMAND_NOTHING);
    command.holds[0] = ls_retain(plan->user_objects);
    return ls_stream_submit(stream, &command, LS_SUBMIT_LATER, NULL);
}

ls_status
ls_executable_launch(ls_handle handle, ls_handle stream)
{
    LS_SCOPED struct executable *self = NULL;
    LS_SCOPED struct ls_stream *target = NULL;
    LS_TRY(acquire(handle, &self));
    LS_TRY(ls_stream_acquire(stream, &target));
    LS_TRY(ls_device_check(target->device));
    LS_LOCK(&self->lock);
    if (ls_is_capturing(target))
        return submit_steps(&self->plan, target);

    LS_TRY(ls_stream_follow(target, self->last_launch));
    LS_TRY(settle_allocations(self, target));
    ls_status status = submit_steps(&self->plan, target);
    ls_release(self->last_launch.queue);
    self->last_launch = ls_queue_end(ls_retain(target->queue));
    return status;
}

/* Updating. */

static enum ls_update_fault
compare_steps(const struct step *old, const struct step *fresh)
{
    if (old->work->kind != fresh->work->kind) {
        ls_set_reason("a node of type %s cannot become one of type %s", ls_work_name(old->work),
                      ls_work_name(fresh->work));
        return LS_UPDATE_KIND;
    }
    if (old->dependency_count != fresh->dependency_count ||
        old->child_steps != fresh->child_steps) {
        ls_set_reason("a node has other dependencies or other children than before");
        return LS_UPDATE_SHAPE;
    }
    ls_status status = ls_work_check_update(old->work, fresh->work);
    if (status == LS_OK)
        return LS_UPDATE_OK;
    return status == LS_INVALID_FUNCTION ? LS_UPDATE_FUNCTION : LS_UPDATE_PARAMETERS;
}

/* Exchanges the work of `count` steps with that of a plan, if all of them agree. */
static ls_status
exchange_work(struct step *steps, size_t count, struct plan *fresh, struct ls_update_result *result)
{
    *result = (struct ls_update_result){LS_UPDATE_SHAPE, 0};
    if (count != fresh->count)
        return ls_fail(LS_UPDATE_FAILED, "%zu nodes cannot replace %zu", fresh->count, count);
    for (size_t i = 0; i < count; i++) {
        *result = (struct ls_update_result){compare_steps(&steps[i], &fresh->steps[i]),
                                            fresh->steps[i].node};
        if (result->fault != LS_UPDATE_OK)
            return LS_UPDATE_FAILED;
    }
    for (size_t i = 0; i < count; i++) {
        struct ls_work *old = steps[i].work;
        steps[i].work = fresh->steps[i].work;
        steps[i].cooperative = fresh->steps[i].cooperative;
        fresh->steps[i].work = old;
    }
    *result = (struct ls_update_result){LS_UPDATE_OK, 0};
    return LS_OK;
}

ls_status
ls_executable_update(ls_handle handle, ls_handle graph, struct ls_update_result *result)
{
    LS_SCOPED struct executable *self = NULL;
    SCOPED_PLAN struct plan fresh = {0};
    LS_TRY(acquire(handle, &self));
    LS_TRY(make_plan(graph, &fresh));
    LS_LOCK(&self->lock);
    LS_TRY(exchange_work(self->plan.steps, self->plan.count, &fresh, result));
    struct keepsakes *old = self->plan.user_objects;
    self->plan.user_objects = fresh.user_objects;
    fresh.user_objects = old;
    return LS_OK;
}

static ls_status
find_step(struct executable *self, ls_handle node, struct step **step)
{
    enum ls_work_kind kind;
    LS_TRY(ls_node_kind(node, &kind));
    for (size_t tried = 0; tried < self->plan.count; tried++) {
        size_t i = (self->last_found + tried) % self->plan.count;
        if (self->plan.steps[i].node == node) {
            self->last_found = i;
            *step = &self->plan.steps[i];
            return LS_OK;
        }
    }
    return ls_fail(LS_INVALID_VALUE, "the node was not in the graph when it was instantiated");
}

/* The executable keeps the user objects of the old child graph, and gains those of the new. */
static ls_status
update_child(struct executable *self, struct step *step, struct plan *fresh)
{
    struct ls_update_result result;
    struct keepsakes *kept = fresh->user_objects;
    LS_TRY(ls_list_reserve(&kept->held, 1));
    LS_TRY(exchange_work(step + 1, step->child_steps, fresh, &result));
    if (kept->held.count) {
        ls_list_append(&kept->held, self->plan.user_objects);
        self->plan.user_objects = ls_retain(kept);
    }
    return LS_OK;
}

ls_status
ls_executable_set_work(ls_handle handle, ls_handle node, struct ls_work *work)
{
    LS_SCOPED struct executable *self = NULL;
    SCOPED_PLAN struct plan child = {0};
    LS_TRY(acquire(handle, &self));
    if (work->kind == LS_WORK_CHILD)
        LS_TRY(make_plan(work->subject, &child));

    LS_LOCK(&self->lock);
    struct step *step;
    LS_TRY(find_step(self, node, &step));
    if (step->work->kind != work->kind)
        return ls_fail(LS_INVALID_VALUE, "the node is of type %s", ls_work_name(step->work));
    if (child.steps)
        return update_child(self, step, &child);
    LS_TRY(ls_work_check_update(step->work, work));
    ls_release(step->work);
    step->work = ls_retain(work);
    return LS_OK;
}

/* Reads the switch of a node into `*enabled`, after setting it from there if `set` is true. */
static ls_status
use_switch(ls_handle handle, ls_handle node, bool set, bool *enabled)
{
    LS_SCOPED struct executable *self = NULL;
    LS_TRY(acquire(handle, &self));
    LS_LOCK(&self->lock);
    struct step *step;
    LS_TRY(find_step(self, node, &step));
    enum ls_work_kind kind = step->work->kind;
    if (kind != LS_WORK_KERNEL && kind != LS_WORK_COPY && kind != LS_WORK_FILL)
        return ls_fail(LS_INVALID_VALUE, "only kernels, copies and fills can be disabled");
    if (set)
        step->disabled = !*enabled;
    *enabled = !step->disabled;
    return LS_OK;
}

ls_status
ls_executable_set_enabled(ls_handle handle, ls_handle node, bool enabled)
{
    return use_switch(handle, node, true, &enabled);
}

ls_status
ls_executable_get_enabled(ls_handle handle, ls_handle node, bool *enabled)
{
    return use_switch(handle, node, false, enabled);
}
