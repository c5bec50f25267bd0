/* choice.c: runs a conditional node. What its bodies do is known only when the stream gets there,
 * so the node is one command that carries the commands of its bodies, and runs them itself. */
#include "runtime/core/condition.h"
#include "runtime/core/plan.h"

/* One for each step, in the same order. */
struct part {
    struct ls_command command;
    struct ls_work *conditional;
    size_t inner_parts;
};

struct script {
    struct ls_object object;
    size_t count;
    struct part parts[];
};

struct runner {
    struct ls_device *device;
    uint64_t queue;
};

static void
finish_script(void *object)
{
    struct script *script = object;
    for (size_t i = 0; i < script->count; i++) {
        ls_command_clear(&script->parts[i].command);
        ls_release(script->parts[i].conditional);
    }
}

static void run_choice(const struct part *node, struct runner runner);

static void
run_body(const struct part *node, uint32_t number, struct runner runner)
{
    if (number >= node->conditional->choice.bodies)
        return;
    const struct part *head = node + 1;
    while (number--)
        head += 1 + head->inner_parts;
    for (const struct part *part = head + 1; part <= head + head->inner_parts; part++) {
        if (part->conditional) {
            run_choice(part, runner);
            part += part->inner_parts;
        } else {
            ls_command_run(&part->command, runner.device, runner.queue);
        }
    }
}

static uint32_t
value_of(const struct part *node)
{
    const struct ls_condition *condition = node->conditional->held;
    return __atomic_load_n(condition->word, __ATOMIC_RELAXED);
}

static void
run_choice(const struct part *node, struct runner runner)
{
    switch (node->conditional->choice.kind) {
    case LS_CHOICE_IF:
        run_body(node, value_of(node) == 0, runner);
        break;
    case LS_CHOICE_SWITCH:
        run_body(node, value_of(node), runner);
        break;
    case LS_CHOICE_WHILE:
        /* After a fault, the kernel that was to end the loop no longer runs. */
        while (value_of(node) && ls_device_check(runner.device) == LS_OK)
            run_body(node, 0, runner);
        break;
    }
}

static void
run_script(const struct ls_command *command, struct ls_device *device)
{
    const struct script *script = command->holds[0];
    const uint64_t *queue = ls_command_payload(command);
    run_choice(script->parts, (struct runner){device, *queue});
}

static ls_status
copy_step(const struct ls_step *step, struct part *part)
{
    part->inner_parts = step->child_steps;
    if (step->work->kind == LS_WORK_CONDITIONAL)
        part->conditional = ls_retain(step->work);
    if (step->disabled)
        return LS_OK;
    LS_TRY(ls_command_clone(&part->command, &step->work->command));
    if (step->cooperative && part->command.kind == LS_COMMAND_LAUNCH)
        part->command.launch.cooperative = true;
    return LS_OK;
}

ls_status
ls_choice_command(const struct ls_step *step, uint64_t queue, struct ls_command *command)
{
    static const struct ls_class script_class = {"script", finish_script};
    size_t count = 1 + step->child_steps;
    LS_SCOPED struct script *script =
        ls_object_create(&script_class, sizeof *script + count * sizeof *script->parts);
    if (!script)
        return ls_fail_no_memory();
    script->count = count;
    for (size_t i = 0; i < count; i++)
        LS_TRY(copy_step(&step[i], &script->parts[i]));
    return ls_command_init_action(command, (struct ls_action){.run = run_script}, &queue,
                                  sizeof queue, script);
}
