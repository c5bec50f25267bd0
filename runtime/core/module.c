/* module.c: opens modules through the JIT, and finds their functions. */
#include "base/util.h"
#include "runtime/core/context.h"
#include "runtime/core/list.h"
#include "runtime/core/log.h"
#include "runtime/core/module_private.h"
#include "runtime/core/suggest.h"

#include <stdlib.h>
#include <string.h>

/* The modules that are made for no context. Their handles keep them alive. */
static pthread_mutex_t unowned_lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_list unowned;

static void
finish_module(void *object)
{
    struct ls_module *module = object;
    for (size_t i = 0; i < LS_MAX_DEVICES; i++)
        ls_instance_remove_variables(&module->instances[i]);
    for (size_t i = 0; i < LS_MAX_DEVICES; i++)
        if (module->instances[i].owns_program)
            ls_program_close(module->instances[i].program);
    ls_module_free_managed(module);
    free(module->own_image);
    pthread_mutex_destroy(&module->lock);
}

static void
finish_function(void *object)
{
    struct ls_function *function = object;
    free(function->name);
    ls_release(function->module);
}

static const struct ls_class module_class = {"module", finish_module};
static const struct ls_class function_class = {"function", finish_function};

ls_status
ls_jit_failure(const struct ls_jit_error *error)
{
    static const ls_status status_of[] = {
        [LS_JIT_OK] = LS_UNKNOWN,
        [LS_JIT_NO_MEMORY] = LS_NO_MEMORY,
        [LS_JIT_INVALID_IMAGE] = LS_INVALID_IMAGE,
        [LS_JIT_INVALID_PTX] = LS_INVALID_PTX,
        [LS_JIT_NO_BINARY] = LS_NO_BINARY,
        [LS_JIT_UNRESOLVED] = LS_UNRESOLVED_SYMBOL,
        [LS_JIT_UNSUPPORTED] = LS_NOT_SUPPORTED,
        [LS_JIT_NO_COMPILER] = LS_NO_COMPILER,
        [LS_JIT_INTERNAL] = LS_UNKNOWN,
    };
    return ls_fail(status_of[error->code], "%s", error->text);
}

/* The JIT's text tells the user what to do, which no error code can, so it is always printed. */
static ls_status
explain(const struct ls_jit_error *error)
{
    ls_say("%s", error->text);
    return ls_jit_failure(error);
}

/* Opening. */

static ls_status
open_program(struct ls_module *module, struct ls_instance *instance,
             const struct ls_profile *profile)
{
    if (instance->failure != LS_OK)
        return ls_fail(instance->failure, "the module could not be opened, as was explained above");
    for (size_t i = 0; i < LS_MAX_DEVICES && !instance->program; i++)
        if (module->instances[i].profile == profile)
            instance->program = module->instances[i].program;

    if (!instance->program) {
        struct ls_target target = {profile->architecture, profile->warp_size};
        struct ls_jit_error error;
        if (!ls_program_open(module->image, module->image_size, target, &instance->program,
                             &error)) {
            instance->program = NULL;
            ls_status status = explain(&error);
            instance->failure = ls_recode(status, LS_NO_MEMORY, LS_OK); /* that may pass */
            return status;
        }
        instance->owns_program = true;
    }
    instance->profile = profile;
    return LS_OK;
}

ls_status
ls_instance_open(struct ls_module *module, struct ls_device *device, struct ls_instance **opened)
{
    struct ls_instance *instance = *opened = &module->instances[device->ordinal];
    if (atomic_load_explicit(&instance->ready, memory_order_acquire))
        return LS_OK;
    LS_LOCK(&module->lock);
    if (atomic_load(&instance->ready))
        return LS_OK;

    LS_TRY(open_program(module, instance, device->profiles[module->vendor]));
    ls_status status = ls_instance_make_variables(module, instance, device);
    if (status == LS_OK)
        atomic_store(&instance->ready, true);
    else
        ls_instance_remove_variables(instance);
    return status;
}

ls_status
ls_module_describe(struct ls_module *module, struct ls_device *device,
                   const struct ls_program_info **info)
{
    struct ls_instance *instance;
    LS_TRY(ls_instance_open(module, device, &instance));
    *info = ls_program_info(instance->program);
    return LS_OK;
}

static ls_status
new_module(enum ls_vendor vendor, const void *image, size_t size, struct ls_module **module)
{
    *module = ls_object_create(&module_class, sizeof **module);
    if (!*module)
        return ls_fail_no_memory();
    (*module)->vendor = vendor;
    (*module)->image = image;
    (*module)->image_size = size;
    pthread_mutex_init(&(*module)->lock, NULL);
    return LS_OK;
}

static ls_status
publish_unowned(struct ls_module *module)
{
    LS_LOCK(&unowned_lock);
    LS_TRY(ls_list_reserve(&unowned, 1));
    LS_TRY(ls_handle_publish(module, NULL));
    return ls_list_append(&unowned, module);
}

ls_status
ls_module_embed(enum ls_vendor vendor, const void *image, struct ls_module **module)
{
    size_t size = ls_image_size(image);
    ls_suggest_image(image, size);
    LS_TRY(new_module(vendor, image, size, module));
    struct ls_device *device;
    struct ls_instance *instance;
    if (ls_jit_is_debuggable() && ls_device_current(&device) == LS_OK)
        (void)ls_instance_open(*module, device, &instance); /* a failure comes again at a launch */
    return publish_unowned(*module);
}

static ls_status
take_image(enum ls_vendor vendor, struct ls_image_copy image, struct ls_module **module)
{
    ls_status status = new_module(vendor, image.bytes, image.size, module);
    if (status == LS_OK)
        (*module)->own_image = image.bytes;
    else
        free(image.bytes);
    return status;
}

ls_status
ls_module_create(enum ls_vendor vendor, struct ls_image_copy image, struct ls_module **module)
{
    LS_TRY(take_image(vendor, image, module));
    return publish_unowned(*module);
}

static ls_status
load(enum ls_vendor vendor, struct ls_image_copy image, ls_handle *handle)
{
    LS_SCOPED struct ls_module *module = NULL;
    LS_TRY(take_image(vendor, image, &module));
    module->context = ls_context_owner();

    struct ls_device *device;
    struct ls_instance *instance;
    LS_TRY(ls_device_ready(&device));
    LS_TRY(ls_instance_open(module, device, &instance));
    LS_TRY(ls_handle_publish(module, handle));
    ls_context_adopt(*handle, ls_module_unload);
    return LS_OK;
}

ls_status
ls_module_load(enum ls_vendor vendor, const void *image, size_t size, ls_handle *handle)
{
    struct ls_image_copy copy;
    LS_TRY(ls_image_copy(image, size, &copy));
    return load(vendor, copy, handle);
}

ls_status
ls_module_load_file(enum ls_vendor vendor, const char *path, ls_handle *handle)
{
    struct ls_image_copy copy;
    LS_TRY(ls_image_read(path, &copy));
    return load(vendor, copy, handle);
}

void
ls_modules_reset_variables(enum ls_vendor vendor, const struct ls_device *device)
{
    LS_LOCK(&unowned_lock);
    for (size_t i = 0; i < unowned.count; i++) {
        struct ls_module *module = unowned.items[i];
        if (module->vendor == vendor)
            ls_instance_reset_variables(module, &module->instances[device->ordinal]);
    }
}

static ls_status
retire(struct ls_module *module)
{
    LS_LOCK(&unowned_lock);
    ls_list_remove(&unowned, module);
    return ls_handle_retire(module->object.handle, &module_class);
}

ls_status
ls_module_acquire(ls_handle handle, struct ls_module **module)
{
    return ls_handle_acquire(handle, &module_class, module);
}

ls_status
ls_module_unload(ls_handle handle)
{
    LS_SCOPED struct ls_module *module = NULL;
    LS_TRY(ls_module_acquire(handle, &module));
    LS_TRY(retire(module));
    ls_handles_destroy_owned(handle, false);
    LS_LOCK(&module->lock);
    while (module->functions) {
        struct ls_function *function = module->functions;
        module->functions = function->next;
        ls_handle_retire(function->object.handle, &function_class);
    }
    return LS_OK;
}

/* Functions. */

ls_status
ls_module_function(struct ls_module *module, const char *name, bool known_to_be_new,
                   struct ls_function **function)
{
    LS_LOCK(&module->lock);
    for (struct ls_function *each = module->functions; each && !known_to_be_new;
         each = each->next) {
        if (strcmp(each->name, name) == 0) {
            *function = ls_retain(each);
            return LS_OK;
        }
    }

    LS_SCOPED struct ls_function *made = ls_object_create(&function_class, sizeof *made);
    if (!made || !(made->name = strdup(name)))
        return ls_fail_no_memory();
    made->module = ls_retain(module);
    made->vendor = module->vendor;
    made->context = module->context;
    made->max_dynamic_shared = -1;
    LS_TRY(ls_handle_publish(made, NULL));
    made->next = module->functions;
    module->functions = made;
    *function = ls_retain(made);
    return LS_OK;
}

static ls_status
kernel_index(const struct ls_instance *instance, const char *name, uint32_t *index)
{
    const struct ls_program_info *info = ls_program_info(instance->program);
    for (*index = 0; *index < info->kernel_count; ++*index)
        if (strcmp(info->kernels[*index].name, name) == 0)
            return LS_OK;
    return ls_fail(LS_NOT_FOUND, "the module has no kernel \"%s\"", name);
}

ls_status
ls_module_find_function(ls_handle module, const char *name, ls_handle *function)
{
    LS_SCOPED struct ls_module *self = NULL;
    LS_SCOPED struct ls_function *found = NULL;
    struct ls_device *device;
    struct ls_instance *instance;
    uint32_t index;
    LS_TRY(ls_module_acquire(module, &self));
    LS_TRY(ls_device_current(&device));
    LS_TRY(ls_instance_open(self, device, &instance));
    LS_TRY(kernel_index(instance, name, &index));
    LS_TRY(ls_module_function(self, name, false, &found));
    *function = found->object.handle;
    return LS_OK;
}

ls_status
ls_function_acquire(ls_handle handle, struct ls_function **function)
{
    return ls_recode(ls_handle_acquire(handle, &function_class, function), LS_STALE_HANDLE,
                     LS_INVALID_HANDLE);
}

ls_status
ls_function_resolve(struct ls_function *function, struct ls_device *device,
                    struct ls_kernel *kernel)
{
    struct ls_instance *instance;
    LS_TRY(ls_instance_open(function->module, device, &instance));
    atomic_uint *known = &function->index_on[device->ordinal];
    uint32_t index = atomic_load_explicit(known, memory_order_relaxed) - 1;
    if (index == UINT32_MAX) {
        LS_TRY(ls_recode(kernel_index(instance, function->name, &index), LS_NOT_FOUND,
                         LS_INVALID_FUNCTION));
        atomic_store(known, index + 1);
    }
    struct ls_jit_error error;
    const struct ls_kernel_info *info = ls_program_kernel(instance->program, index, &error);
    if (!info)
        return explain(&error);
    *kernel = (struct ls_kernel){
        .function = function,
        .profile = instance->profile,
        .program = instance->program,
        .info = info,
        .index = index,
        .data = instance->data ? instance->data->base : NULL,
    };
    return LS_OK;
}

size_t
ls_kernel_constant_bytes(const struct ls_kernel *kernel)
{
    const struct ls_program_info *info = ls_program_info(kernel->program);
    size_t bytes = 0;
    for (uint32_t i = 0; i < info->variable_count; i++)
        if (info->variables[i].constant_space)
            bytes += info->variables[i].size;
    return bytes;
}

ls_status
ls_kernel_code(const struct ls_kernel *kernel, const uint32_t block[3], const struct ls_code **code)
{
    ls_status failure = atomic_load(&kernel->function->failure);
    if (failure != LS_OK)
        return ls_fail(failure, "%s could not be compiled, as was explained above",
                       kernel->info->display_name);
    struct ls_jit_error error;
    if (ls_program_code(kernel->program, kernel->index, block, code, &error))
        return LS_OK;
    failure = explain(&error);
    if (failure != LS_NO_MEMORY)
        atomic_store(&kernel->function->failure, failure);
    return failure;
}
