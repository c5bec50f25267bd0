/* module_variables.c: gives each device its own copy of a module's variables. The static functions
 * are called with the module's lock held.
 *
 * Clang turns a managed variable `x` into a pointer `x` and the first value `x.managed`. The
 * runtime allocates the variable and stores its address in the pointer. */
#include "base/util.h"
#include "runtime/core/memory.h"
#include "runtime/core/module_private.h"

#include <stdlib.h>
#include <string.h>

struct ls_managed {
    struct ls_variable variable;
    struct ls_managed *next;
    char name[];
};

static const struct ls_variable_info *
variable_named(const struct ls_program_info *info, const char *name, size_t length)
{
    for (uint32_t i = 0; i < info->variable_count; i++) {
        const char *each = info->variables[i].name;
        if (strncmp(each, name, length) == 0 && each[length] == '\0')
            return &info->variables[i];
    }
    return NULL;
}

static struct ls_managed *
managed_named(const struct ls_module *module, const char *name)
{
    struct ls_managed *managed = module->managed;
    while (managed && strcmp(managed->name, name) != 0)
        managed = managed->next;
    return managed;
}

static ls_status
add_managed(struct ls_module *module, const char *name, const void *initial, size_t size,
            size_t alignment)
{
    LS_SCOPED struct ls_region *region = NULL;
    LS_TRY(ls_region_create(ls_max(size, 1), alignment, NULL, &region));
    memcpy(region->base, initial, size);
    struct ls_managed *managed = malloc(sizeof *managed + strlen(name) + 1);
    if (!managed)
        return ls_fail_no_memory();

    struct ls_allocation wanted = {.size = ls_max(size, 1),
                                   .kind = LS_MEMORY_MANAGED,
                                   .source = LS_FROM_RUNTIME,
                                   .coherent = true};
    ls_status status = ls_memory_adopt(region, wanted, &managed->variable.address);
    if (status != LS_OK) {
        free(managed);
        return status;
    }
    managed->variable.size = size;
    memcpy(managed->name, name, strlen(name) + 1);
    managed->next = module->managed;
    module->managed = managed;
    return LS_OK;
}

ls_status
ls_module_add_managed(struct ls_module *module, const char *name, const void *initial, size_t size,
                      size_t alignment, void **address)
{
    LS_LOCK(&module->lock);
    if (!managed_named(module, name))
        LS_TRY(add_managed(module, name, initial, size, alignment));
    *address = managed_named(module, name)->variable.address;
    return LS_OK;
}

/* PTX has no dots in names, so there it is `x$managed`. */
static const char *
managed_suffix_of(const char *name)
{
    size_t length = strlen(name), suffix_length = strlen(".managed");
    const char *suffix = name + length - ls_min(length, suffix_length);
    return strcmp(suffix, ".managed") == 0 || strcmp(suffix, "$managed") == 0 ? suffix : NULL;
}

/* Allocates the managed variables that no host code has registered, and points to them all. */
static ls_status
bind_managed(struct ls_module *module, const struct ls_program_info *info, char *data)
{
    for (uint32_t i = 0; i < info->variable_count; i++) {
        const struct ls_variable_info *initial = &info->variables[i];
        const char *suffix = managed_suffix_of(initial->name);
        if (!suffix)
            continue;
        const struct ls_variable_info *pointer =
            variable_named(info, initial->name, (size_t)(suffix - initial->name));
        if (pointer && !managed_named(module, pointer->name))
            LS_TRY(add_managed(module, pointer->name, data + initial->offset, initial->size,
                               info->data_alignment));
    }
    for (const struct ls_managed *each = module->managed; each; each = each->next) {
        const struct ls_variable_info *pointer =
            variable_named(info, each->name, strlen(each->name));
        if (pointer && pointer->size == sizeof(void *))
            memcpy(data + pointer->offset, &each->variable.address, sizeof(void *));
    }
    return LS_OK;
}

/* Each variable is an allocation, so that a copy past its end is refused. */
ls_status
ls_instance_make_variables(struct ls_module *module, struct ls_instance *instance,
                           struct ls_device *device)
{
    const struct ls_program_info *info = ls_program_info(instance->program);
    if (info->data_bytes == 0)
        return LS_OK;
    LS_TRY(
        ls_region_create(info->data_bytes, info->data_alignment, &device->memory, &instance->data));
    ls_program_initialize(instance->program, instance->data->base);
    for (uint32_t i = 0; i < info->variable_count; i++) {
        struct ls_allocation variable = {.base = instance->data->base + info->variables[i].offset,
                                         .size = info->variables[i].size,
                                         .kind = LS_MEMORY_DEVICE,
                                         .source = LS_FROM_RUNTIME,
                                         .device = device->ordinal,
                                         .backing = &instance->data->object};
        /* An alias overlaps a variable that is recorded already. */
        if (variable.size)
            LS_TRY(ls_recode(ls_allocation_add(&variable), LS_ALREADY_REGISTERED, LS_OK));
    }
    return bind_managed(module, info, instance->data->base);
}

void
ls_instance_remove_variables(struct ls_instance *instance)
{
    if (!instance->data)
        return;
    const struct ls_program_info *info = ls_program_info(instance->program);
    for (uint32_t i = 0; i < info->variable_count; i++)
        ls_allocation_remove(instance->data->base + info->variables[i].offset, LS_FROM_RUNTIME,
                             NULL);
    ls_release(instance->data);
    instance->data = NULL;
}

void
ls_module_free_managed(struct ls_module *module)
{
    while (module->managed) {
        struct ls_managed *managed = module->managed;
        module->managed = managed->next;
        ls_allocation_remove(managed->variable.address, LS_FROM_RUNTIME, NULL);
        free(managed);
    }
}

void
ls_instance_reset_variables(struct ls_module *module, const struct ls_instance *instance)
{
    LS_LOCK(&module->lock);
    if (!instance->ready || !instance->data)
        return;
    const struct ls_program_info *info = ls_program_info(instance->program);
    memset(instance->data->base, 0, info->data_bytes);
    ls_program_initialize(instance->program, instance->data->base);
    bind_managed(module, info, instance->data->base);
}

ls_status
ls_module_find_variable(struct ls_module *module, struct ls_device *device, const char *name,
                        struct ls_variable *variable)
{
    struct ls_instance *instance;
    LS_TRY(ls_instance_open(module, device, &instance));
    LS_LOCK(&module->lock);
    const struct ls_managed *managed = managed_named(module, name);
    if (managed) {
        *variable = managed->variable;
        return LS_OK;
    }
    const struct ls_variable_info *info =
        variable_named(ls_program_info(instance->program), name, strlen(name));
    if (!info || !instance->data)
        return ls_fail(LS_NOT_FOUND, "the module has no variable \"%s\"", name);
    *variable = (struct ls_variable){instance->data->base + info->offset, info->size};
    return LS_OK;
}
