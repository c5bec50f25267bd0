/* plan.c: makes the plan of a graph, and finds what keeps a graph from having one. */
#include "runtime/core/plan.h"

#include "runtime/core/graph_private.h"

#include <stdlib.h>

struct planner {
    struct ls_plan *plan;
    struct ls_plan_fault fault;
    size_t conditional_nodes;
};

static void
finish_keepsakes(void *object)
{
    struct ls_list *held = &((struct ls_keepsakes *)object)->held;
    for (size_t i = 0; i < held->count; i++)
        ls_release(held->items[i]);
    ls_list_clear(held);
}

void
ls_plan_clear(struct ls_plan *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        ls_release(plan->steps[i].work);
        free(plan->steps[i].dependencies);
    }
    free(plan->steps);
    ls_release(plan->keepsakes);
    ls_list_clear(&plan->conditions);
}

static size_t
count_steps(const struct ls_graph *graph)
{
    size_t count = graph->nodes.count;
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct ls_node *node = graph->nodes.items[i];
        count += node->work->choice.bodies;
        for (size_t j = 0; j < node->children.count; j++)
            count += count_steps(ls_node_child_at(node, j));
    }
    return count;
}

/* On a GPU the device itself decides what runs, so a body can hold only the device's own work. */
static ls_status
check_in_body(struct planner *planner, const struct ls_node *node)
{
    enum ls_work_kind kind = node->work->kind;
    if (kind == LS_WORK_KERNEL || kind == LS_WORK_COPY || kind == LS_WORK_FILL ||
        kind == LS_WORK_EMPTY || kind == LS_WORK_CHILD || kind == LS_WORK_CONDITIONAL)
        return LS_OK;
    planner->fault = (struct ls_plan_fault){LS_PLAN_WRONG_IN_BODY, node->object.handle};
    return ls_fail(LS_INVALID_VALUE, "the body of a conditional node cannot hold one of type %s",
                   ls_work_name(node->work));
}

/* A node's scratch is the index of its step. */
static ls_status
append_step(struct ls_plan *plan, struct ls_node *node)
{
    node->scratch = plan->count;
    struct ls_step *step = &plan->steps[plan->count++];
    *step = (struct ls_step){.node = node->object.handle,
                             .work = ls_retain(node->work),
                             .dependency_count = node->dependencies.count,
                             .cooperative = node->attributes.cooperative};
    if (step->dependency_count &&
        !(step->dependencies = calloc(step->dependency_count, sizeof *step->dependencies)))
        return ls_fail_no_memory();
    for (size_t i = 0; i < step->dependency_count; i++) {
        const struct ls_node *dependency = node->dependencies.items[i];
        step->dependencies[i] = node->scratch - dependency->scratch;
    }
    plan->waits |= node->work->kind == LS_WORK_ACTION || node->work->kind == LS_WORK_SEMAPHORE_WAIT;
    return LS_OK;
}

static ls_status append_graph(struct planner *planner, const struct ls_graph *graph, bool in_body);

static ls_status
append_children(struct planner *planner, const struct ls_node *node, bool in_body)
{
    struct ls_plan *plan = planner->plan;
    bool are_bodies = node->work->kind == LS_WORK_CONDITIONAL;
    planner->conditional_nodes += are_bodies;
    for (size_t i = 0; i < node->children.count; i++) {
        size_t head = plan->count;
        if (are_bodies)
            plan->steps[plan->count++].work = ls_retain(node->work);
        LS_TRY(append_graph(planner, ls_node_child_at(node, i), in_body || are_bodies));
        if (are_bodies)
            plan->steps[head].child_steps = plan->count - head - 1;
    }
    plan->steps[node->scratch].child_steps = plan->count - node->scratch - 1;
    return LS_OK;
}

static ls_status
keep_conditions(struct ls_plan *plan, const struct ls_graph *graph)
{
    for (size_t i = 0; i < graph->conditions.count; i++) {
        LS_TRY(ls_list_append(&plan->conditions, graph->conditions.items[i]));
        LS_TRY(ls_list_append(&plan->keepsakes->held, graph->conditions.items[i]));
        ls_retain(graph->conditions.items[i]);
    }
    return LS_OK;
}

static ls_status
append_graph(struct planner *planner, const struct ls_graph *graph, bool in_body)
{
    struct ls_plan *plan = planner->plan;
    LS_SCOPED_LIST struct ls_list order = {0};
    ls_status status = ls_graph_sort(graph, &order);
    if (status == LS_INVALID_VALUE)
        planner->fault.kind = LS_PLAN_CYCLE;
    LS_TRY(status);
    for (size_t i = 0; i < order.count; i++) {
        struct ls_node *node = order.items[i];
        if (in_body)
            LS_TRY(check_in_body(planner, node));
        plan->forks |= i > 0 && !ls_list_has(&node->dependencies, order.items[i - 1]);
        LS_TRY(append_step(plan, node));
        LS_TRY(append_children(planner, node, in_body));
    }
    LS_TRY(keep_conditions(plan, graph));
    return ls_graph_hold_user_objects(graph, &plan->keepsakes->held);
}

ls_status
ls_plan_make(ls_handle graph, struct ls_plan *plan, struct ls_plan_fault *fault)
{
    static const struct ls_class keepsakes_class = {"keepsakes", finish_keepsakes};
    LS_LOCK_GRAPHS;
    struct ls_graph *self;
    LS_TRY(ls_graph_find(graph, &self));
    plan->steps = calloc(count_steps(self) + 1, sizeof *plan->steps);
    plan->keepsakes = ls_object_create(&keepsakes_class, sizeof *plan->keepsakes);
    if (!plan->steps || !plan->keepsakes)
        return ls_fail_no_memory();

    struct planner planner = {.plan = plan};
    ls_status status = append_graph(&planner, self, false);
    if (status == LS_OK && planner.conditional_nodes < plan->conditions.count) {
        planner.fault.kind = LS_PLAN_UNUSED_CONDITION;
        status = ls_fail(LS_INVALID_VALUE, "a conditional handle of the graph has no node");
    }
    if (fault)
        *fault = planner.fault;
    return status;
}
