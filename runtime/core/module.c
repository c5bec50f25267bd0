/* module.c: opens modules through the JIT, and gives each device its own variables.
 *
 * Clang turns a managed variable `x` into a pointer `x` and the first value `x.managed`. The
 * runtime allocates the variable and stores its address in the pointer. */
#include "runtime/core/module.h"

#include "runtime/core/context.h"
#include "runtime/core/list.h"
#include "runtime/core/log.h"
#include "runtime/core/memory.h"
#include "runtime/core/suggest.h"
#include "runtime/core/util.h"

#include <stdlib.h>
#include <string.h>

struct managed {
    struct ls_variable variable;
    struct managed *next;
    char name[];
};

/* The module on one device. */
struct instance {
    atomic_bool ready;
    ls_status failure; /* of opening the image, which is tried and explained once */
    const struct ls_profile *profile;
    struct ls_program *program;
    bool owns_program;      /* devices of one profile share it */
    struct ls_region *data; /* NULL if there are no variables */
};

struct ls_module {
    struct ls_object object;
    enum ls_vendor vendor;
    ls_handle context;
    const void *image;
    size_t image_size;
    void *own_image;
    pthread_mutex_t lock;
    struct ls_function *functions; /* their handles keep them alive */
    struct managed *managed;
    struct instance instances[LS_MAX_DEVICES];
};

/* The modules that are made for no context. Their handles keep them alive. */
static pthread_mutex_t unowned_lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_list unowned;

static void
remove_variables(struct instance *instance)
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

static void
finish_module(void *object)
{
    struct ls_module *module = object;
    for (size_t i = 0; i < LS_MAX_DEVICES; i++)
        remove_variables(&module->instances[i]);
    for (size_t i = 0; i < LS_MAX_DEVICES; i++)
        if (module->instances[i].owns_program)
            ls_program_close(module->instances[i].program);
    while (module->managed) {
        struct managed *managed = module->managed;
        module->managed = managed->next;
        ls_allocation_remove(managed->variable.address, LS_FROM_RUNTIME, NULL);
        free(managed);
    }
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

/* Variables. The static functions are called with the module's lock held. */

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

static struct managed *
managed_named(const struct ls_module *module, const char *name)
{
    struct managed *managed = module->managed;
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
    struct managed *managed = malloc(sizeof *managed + strlen(name) + 1);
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
    for (const struct managed *each = module->managed; each; each = each->next) {
        const struct ls_variable_info *pointer =
            variable_named(info, each->name, strlen(each->name));
        if (pointer && pointer->size == sizeof(void *))
            memcpy(data + pointer->offset, &each->variable.address, sizeof(void *));
    }
    return LS_OK;
}

/* Each variable is an allocation, so that a copy past its end is refused. */
static ls_status
make_variables(struct ls_module *module, struct instance *instance, struct ls_device *device)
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

/* Opening. */

static ls_status
open_program(struct ls_module *module, struct instance *instance, const struct ls_profile *profile)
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
            return instance->failure = explain(&error);
        }
        instance->owns_program = true;
    }
    instance->profile = profile;
    return LS_OK;
}

static ls_status
open_instance(struct ls_module *module, struct ls_device *device, struct instance **opened)
{
    struct instance *instance = *opened = &module->instances[device->ordinal];
    if (atomic_load_explicit(&instance->ready, memory_order_acquire))
        return LS_OK;
    LS_LOCK(&module->lock);
    if (atomic_load(&instance->ready))
        return LS_OK;

    LS_TRY(open_program(module, instance, device->profiles[module->vendor]));
    ls_status status = make_variables(module, instance, device);
    if (status == LS_OK)
        atomic_store(&instance->ready, true);
    else
        remove_variables(instance);
    return status;
}

ls_status
ls_module_describe(struct ls_module *module, struct ls_device *device,
                   const struct ls_program_info **info)
{
    struct instance *instance;
    LS_TRY(open_instance(module, device, &instance));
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
    struct instance *instance;
    if (ls_jit_is_debuggable() && ls_device_current(&device) == LS_OK)
        (void)open_instance(*module, device, &instance); /* a failure comes again at a launch */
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
    struct instance *instance;
    LS_TRY(ls_device_ready(&device));
    LS_TRY(open_instance(module, device, &instance));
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

static void
reset_variables(struct ls_module *module, const struct instance *instance)
{
    LS_LOCK(&module->lock);
    if (!instance->ready || !instance->data)
        return;
    const struct ls_program_info *info = ls_program_info(instance->program);
    memset(instance->data->base, 0, info->data_bytes);
    ls_program_initialize(instance->program, instance->data->base);
    bind_managed(module, info, instance->data->base);
}

void
ls_modules_reset_variables(enum ls_vendor vendor, const struct ls_device *device)
{
    LS_LOCK(&unowned_lock);
    for (size_t i = 0; i < unowned.count; i++) {
        struct ls_module *module = unowned.items[i];
        if (module->vendor == vendor)
            reset_variables(module, &module->instances[device->ordinal]);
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

ls_status
ls_module_find_variable(struct ls_module *module, struct ls_device *device, const char *name,
                        struct ls_variable *variable)
{
    struct instance *instance;
    LS_TRY(open_instance(module, device, &instance));
    LS_LOCK(&module->lock);
    const struct managed *managed = managed_named(module, name);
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
kernel_index(const struct instance *instance, const char *name, uint32_t *index)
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
    struct instance *instance;
    uint32_t index;
    LS_TRY(ls_module_acquire(module, &self));
    LS_TRY(ls_device_current(&device));
    LS_TRY(open_instance(self, device, &instance));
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
    struct instance *instance;
    LS_TRY(open_instance(function->module, device, &instance));
    atomic_uint *known = &function->index_on[device->ordinal];
    uint32_t index = atomic_load_explicit(known, memory_order_relaxed) - 1;
    if (index == UINT32_MAX) {
        LS_TRY(ls_recode(kernel_index(instance, function->name, &index), LS_NOT_FOUND,
                         LS_INVALID_FUNCTION));
        atomic_store(known, index + 1);
    }
    *kernel = (struct ls_kernel){
        .function = function,
        .profile = instance->profile,
        .program = instance->program,
        .info = &ls_program_info(instance->program)->kernels[index],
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
