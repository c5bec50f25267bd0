/* executable.c: an executable graph is a plan with a lock. Launching submits the plan, and updating
 * compares it with another and takes that one's work. */
#include "runtime/core/executable.h"

#include "base/util.h"
#include "runtime/core/capture.h"
#include "runtime/core/context.h"
#include "runtime/core/graph_memory.h"
#include "runtime/core/graph_private.h"
#include "runtime/core/plan.h"
#include "runtime/core/pool.h"

struct executable {
    struct ls_object object;
    struct ls_executable_options options;
    ls_handle graph;

    pthread_mutex_t lock; /* taken before that of the graphs */
    struct ls_plan plan;
    struct ls_fence last_launch;
    size_t last_found; /* where the search for a node starts, as updates tend to go in order */
};

/* The life of an executable. */

static void
finish_executable(void *object)
{
    struct executable *self = object;
    ls_plan_clear(&self->plan);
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
ls_executable_create(ls_handle graph, struct ls_executable_options options, ls_handle *handle,
                     struct ls_plan_fault *fault)
{
    LS_LOCK_GRAPHS;
    struct ls_graph *source;
    LS_TRY(ls_graph_find(graph, &source));
    if (source->executables)
        LS_TRY(ls_graph_check_lacks(source, LS_BOUND_WORK, "have a second executable"));

    LS_SCOPED struct executable *self = ls_object_create(&executable_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    pthread_mutex_init(&self->lock, NULL);
    self->options = options;
    self->graph = graph;
    LS_TRY(ls_plan_make(graph, &self->plan, fault));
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

ls_status
ls_executable_launch(ls_handle handle, ls_handle stream)
{
    LS_SCOPED struct executable *self = NULL;
    LS_SCOPED struct ls_stream *target = NULL;
    LS_TRY(acquire(handle, &self));
    LS_TRY(ls_stream_acquire(stream, &target));
    LS_TRY(ls_device_check(target->device));
    LS_TRY(ls_capture_check_work(target));
    LS_LOCK(&self->lock);
    if (ls_is_capturing(target))
        return ls_plan_submit(&self->plan, target);

    LS_TRY(ls_stream_follow(target, self->last_launch));
    LS_TRY(settle_allocations(self, target));
    ls_status status = ls_plan_submit(&self->plan, target);
    ls_release(self->last_launch.queue);
    self->last_launch = ls_queue_end(ls_retain(target->queue));
    return status;
}

/* Updating. */

static bool
same_kind(const struct ls_work *old, const struct ls_work *fresh)
{
    return old->kind == fresh->kind &&
           (old->kind != LS_WORK_ACTION || old->command.action.run == fresh->command.action.run);
}

/* AMD's runtime compares only their number. */
static bool
same_dependencies(const struct ls_step *old, const struct ls_step *fresh)
{
    if (old->dependency_count != fresh->dependency_count)
        return false;
    for (size_t i = 0; i < old->dependency_count && ls_calling_vendor() != LS_AMD; i++)
        if (old->dependencies[i] != fresh->dependencies[i])
            return false;
    return true;
}

static enum ls_update_fault
compare_steps(const struct ls_step *old, const struct ls_step *fresh)
{
    if (!same_kind(old->work, fresh->work)) {
        ls_set_reason("a node of type %s cannot become one of type %s", ls_work_name(old->work),
                      ls_work_name(fresh->work));
        return LS_UPDATE_KIND;
    }
    if (!same_dependencies(old, fresh) || old->child_steps != fresh->child_steps) {
        ls_set_reason("a node has other dependencies or other children than before");
        return LS_UPDATE_SHAPE;
    }
    if (old->cooperative != fresh->cooperative && ls_calling_vendor() != LS_AMD) {
        ls_set_reason("a kernel cannot become cooperative, or cease to be");
        return LS_UPDATE_ATTRIBUTES;
    }
    ls_status status = ls_work_check_update(old->work, fresh->work);
    if (status == LS_OK)
        return LS_UPDATE_OK;
    return status == LS_INVALID_FUNCTION ? LS_UPDATE_FUNCTION : LS_UPDATE_PARAMETERS;
}

/* Exchanges the work of `count` steps with that of a plan, if all of them agree. */
static ls_status
exchange_work(struct ls_step *steps, size_t count, struct ls_plan *fresh,
              struct ls_update_result *result)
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
    LS_SCOPED_PLAN struct ls_plan fresh = {0};
    *result = (struct ls_update_result){LS_UPDATE_NOT_TRIED, 0};
    LS_TRY(acquire(handle, &self));
    LS_TRY(ls_plan_make(graph, &fresh, NULL));
    LS_LOCK(&self->lock);
    LS_TRY(exchange_work(self->plan.steps, self->plan.count, &fresh, result));
    struct ls_keepsakes *old = self->plan.keepsakes;
    self->plan.keepsakes = fresh.keepsakes;
    fresh.keepsakes = old;
    struct ls_list conditions = self->plan.conditions;
    self->plan.conditions = fresh.conditions;
    fresh.conditions = conditions;
    return LS_OK;
}

static ls_status
find_step(struct executable *self, ls_handle node, struct ls_step **step)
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
update_child(struct executable *self, struct ls_step *step, struct ls_plan *fresh)
{
    struct ls_update_result result;
    struct ls_keepsakes *kept = fresh->keepsakes;
    LS_TRY(ls_list_reserve(&kept->held, 1));
    LS_TRY(exchange_work(step + 1, step->child_steps, fresh, &result));
    if (kept->held.count) {
        ls_list_append(&kept->held, self->plan.keepsakes);
        self->plan.keepsakes = ls_retain(kept);
    }
    return LS_OK;
}

ls_status
ls_executable_set_work(ls_handle handle, ls_handle node, struct ls_work *work)
{
    LS_SCOPED struct executable *self = NULL;
    LS_SCOPED_PLAN struct ls_plan child = {0};
    LS_TRY(acquire(handle, &self));
    if (work->kind == LS_WORK_CHILD)
        LS_TRY(ls_plan_make(work->subject, &child, NULL));

    LS_LOCK(&self->lock);
    struct ls_step *step;
    LS_TRY(find_step(self, node, &step));
    if (!same_kind(step->work, work))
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
    struct ls_step *step;
    LS_TRY(find_step(self, node, &step));
    enum ls_work_kind kind = step->work->kind;
    if (kind != LS_WORK_KERNEL && kind != LS_WORK_COPY && kind != LS_WORK_FILL)
        return ls_fail(LS_INVALID_VALUE, "a node of type %s cannot be disabled",
                       ls_work_name(step->work));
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
ls_executable_get_enabled(ls_handle handle, ls_handle node, unsigned *enabled)
{
    LS_REQUIRE(enabled);
    bool is_on;
    LS_TRY(use_switch(handle, node, false, &is_on));
    *enabled = is_on;
    return LS_OK;
}
