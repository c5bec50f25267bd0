/* graph_dot.c: draws a graph in Graphviz's DOT language. A child graph is a cluster of its own. */
#include "runtime/core/graph_private.h"
#include "runtime/core/module.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { SHOW_ALL = 1 << 0, SHOW_ATTRIBUTES = 1 << 9, SHOW_HANDLES = 1 << 10 };

/* The flag that shows the parameters of each kind of work. */
static const unsigned flag_of[] = {
    [LS_WORK_KERNEL] = 1 << 2,       [LS_WORK_COPY] = 1 << 3,       [LS_WORK_FILL] = 1 << 4,
    [LS_WORK_HOST] = 1 << 5,         [LS_WORK_EVENT_WAIT] = 1 << 6, [LS_WORK_EVENT_RECORD] = 1 << 6,
    [LS_WORK_ALLOCATE] = 1 << 11,    [LS_WORK_FREE] = 1 << 12,      [LS_WORK_ACTION] = 1 << 13,
    [LS_WORK_CONDITIONAL] = 1 << 15,
};

static void
write_kernel_name(FILE *file, const struct ls_work *work)
{
    struct ls_kernel kernel;
    if (ls_function_resolve(work->command.holds[0], work->device, &kernel) != LS_OK)
        return;
    fputs("\\n", file);
    for (const char *c = kernel.info->display_name; *c; c++)
        fprintf(file, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
}

static char
side_letter(enum ls_memory_kind kind, const void *address)
{
    struct ls_allocation allocation;
    if (ls_allocation_find(address, &allocation) && allocation.source == LS_FROM_ARRAY)
        return 'A';
    return kind == LS_MEMORY_DEVICE ? 'D' : 'H';
}

static void
write_summary(FILE *file, const struct ls_work *work)
{
    const struct ls_copy *copy = &work->command.copy;
    fputs(ls_work_name(work), file);
    if (work->kind == LS_WORK_KERNEL)
        write_kernel_name(file, work);
    if (work->command.kind == LS_COMMAND_COPY)
        fprintf(file, "\\n%cto%c", side_letter(copy->from_kind, copy->from.address),
                side_letter(copy->to_kind, copy->to.address));
}

static void
write_box(FILE *file, struct ls_extent extent, struct ls_place to)
{
    fprintf(file, "\\n%zu x %zu x %zu bytes\\nto %p, pitch %zu", extent.width, extent.height,
            extent.depth, (void *)to.address, to.pitch);
}

static void
write_parameters(FILE *file, const struct ls_work *work)
{
    const struct ls_command *command = &work->command;
    const uint32_t *grid = command->launch.grid, *block = command->launch.block;
    if (command->kind == LS_COMMAND_LAUNCH) {
        fprintf(file, "\\n<<<(%u,%u,%u), (%u,%u,%u), %u>>>", grid[0], grid[1], grid[2], block[0],
                block[1], block[2], command->launch.dynamic_shared_bytes);
    } else if (command->kind == LS_COMMAND_COPY) {
        write_box(file, command->copy.extent, command->copy.to);
        fprintf(file, "\\nfrom %p, pitch %zu", (void *)command->copy.from.address,
                command->copy.from.pitch);
    } else if (command->kind == LS_COMMAND_FILL) {
        write_box(file, command->fill.extent, command->fill.to);
        fprintf(file, "\\n%u-byte value %#x", command->fill.element_bytes, command->fill.value);
    } else if (command->kind == LS_COMMAND_HOST) {
        fprintf(file, "\\nfunction %p\\ndata %p", (void *)command->host.function,
                command->host.data);
    } else if (work->kind == LS_WORK_EVENT_RECORD || work->kind == LS_WORK_EVENT_WAIT) {
        fprintf(file, "\\nevent %#zx", work->subject);
    } else if (work->kind == LS_WORK_CONDITIONAL) {
        static const char *const names[] = {"if", "while", "switch"};
        fprintf(file, "\\n%s", names[work->choice.kind]);
    } else if (work->address) {
        fprintf(file, "\\naddress %p", work->address);
    }
}

static void
write_node(FILE *file, const struct ls_node *node, unsigned flags)
{
    fprintf(file, "    n%zx [label=\"", node->object.handle);
    write_summary(file, node->work);
    for (size_t i = 0; i < node->children.count; i++)
        fprintf(file, "\\ng%zx", (ls_handle)node->children.items[i]);
    if (flags & (SHOW_ALL | flag_of[node->work->kind]))
        write_parameters(file, node->work);
    if (flags & (SHOW_ALL | SHOW_ATTRIBUTES) && node->work->kind == LS_WORK_KERNEL)
        fprintf(file, "\\ncooperative %d, priority %d", node->attributes.cooperative,
                node->attributes.priority);
    if (flags & (SHOW_ALL | SHOW_HANDLES))
        fprintf(file, "\\nhandle %#zx", node->object.handle);
    fputs("\"];\n", file);

    for (size_t i = 0; i < node->dependents.count; i++) {
        const struct ls_node *dependent = node->dependents.items[i];
        fprintf(file, "    n%zx -> n%zx;\n", node->object.handle, dependent->object.handle);
    }
}

static void
write_graph(FILE *file, const struct ls_graph *graph, unsigned flags)
{
    ls_handle handle = graph->object.handle;
    fprintf(file, "  subgraph cluster_%zx {\n    label=\"g%zx\";\n", handle, handle);
    for (size_t i = 0; i < graph->nodes.count; i++)
        write_node(file, graph->nodes.items[i], flags);
    fputs("  }\n", file);
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const struct ls_node *node = graph->nodes.items[i];
        for (size_t j = 0; j < node->children.count; j++)
            write_graph(file, ls_node_child_at(node, j), flags);
    }
}

ls_status
ls_graph_write_dot(ls_handle graph, const char *path, unsigned flags)
{
    LS_REQUIRE(path);
    LS_LOCK_GRAPHS;
    struct ls_graph *self;
    LS_TRY(ls_graph_find(graph, &self));
    FILE *file = fopen(path, "we");
    if (!file)
        return ls_fail_system(LS_SYSTEM_ERROR, "cannot open \"%s\": %s", path, strerror(errno));

    fputs("digraph dot {\n  node [shape=box];\n", file);
    write_graph(file, self, flags);
    fputs("}\n", file);
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        return ls_fail_system(LS_SYSTEM_ERROR, "cannot write \"%s\": %s", path, strerror(errno));
    return LS_OK;
}
