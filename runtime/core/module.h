/* module.h: code objects, with their kernels and variables. A module is opened for a device when it
 * is first used there, so a program pays nothing for code that it never launches. */
#ifndef LS_MODULE_H
#define LS_MODULE_H

#include "runtime/core/device.h"
#include "runtime/core/image_copy.h"

struct ls_module; /* an object; it belongs to the vendor whose API brought it */

/* A kernel by name, on whichever device it is launched. */
struct ls_function {
    struct ls_object object;
    struct ls_module *module;
    enum ls_vendor vendor; /* the module's */
    ls_handle context;     /* that owns the module, or 0 */
    char *name;
    const void *host;                     /* its address in host code, if it has one */
    atomic_uint index_on[LS_MAX_DEVICES]; /* the kernel's index + 1, once it is known */
    _Atomic(ls_status) failure;           /* of compiling it, which is tried and explained once */
    atomic_int max_dynamic_shared;        /* as set by the program; -1 before */
    atomic_int shared_carveout;
    struct ls_function *next;
};

/* A function on one device. It is valid while the function is. */
struct ls_kernel {
    struct ls_function *function;
    const struct ls_profile *profile; /* the device's, for the function's vendor */
    struct ls_program *program;
    const struct ls_kernel_info *info;
    uint32_t index;
    void *data;
};

struct ls_variable {
    void *address;
    size_t size;
};

/* A module that the program carries: the image must outlast it, and nothing is read yet. */
ls_status ls_module_embed(enum ls_vendor vendor, const void *image, struct ls_module **module);

/* A module of no context, which is opened when it is first used. It takes the image. */
ls_status ls_module_create(enum ls_vendor vendor, struct ls_image_copy image,
                           struct ls_module **module);

/* These open the module for the current device, and the current context owns it. With a size of 0,
 * the image tells its own. */
ls_status ls_module_load(enum ls_vendor vendor, const void *image, size_t size, ls_handle *handle);
ls_status ls_module_load_file(enum ls_vendor vendor, const char *path, ls_handle *handle);

ls_status ls_module_acquire(ls_handle handle, struct ls_module **module);

/* Opens the module for a device. The description lasts as long as the module. */
ls_status ls_module_describe(struct ls_module *module, struct ls_device *device,
                             const struct ls_program_info **info);

/* Gives the variables of a vendor's modules of no context their first values again. */
void ls_modules_reset_variables(enum ls_vendor vendor, const struct ls_device *device);

/* The status for an error of the JIT, whose text becomes the reason. */
ls_status ls_jit_failure(const struct ls_jit_error *error);

/* Ends the handles of the module and its functions. Queued launches still run. */
ls_status ls_module_unload(ls_handle handle);

/* The module's one function of that name, made if need be. Nothing checks that the kernel exists.
 * With `known_to_be_new`, the search is skipped. The reference is the caller's. */
ls_status ls_module_function(struct ls_module *module, const char *name, bool known_to_be_new,
                             struct ls_function **function);

/* The handle of a kernel that exists on the current device. */
ls_status ls_module_find_function(ls_handle module, const char *name, ls_handle *function);

ls_status ls_module_find_variable(struct ls_module *module, struct ls_device *device,
                                  const char *name, struct ls_variable *variable);

/* Makes the one copy of a managed variable, which the host and all devices use. */
ls_status ls_module_add_managed(struct ls_module *module, const char *name, const void *initial,
                                size_t size, size_t alignment, void **address);

ls_status ls_function_acquire(ls_handle handle, struct ls_function **function);
ls_status ls_function_resolve(struct ls_function *function, struct ls_device *device,
                              struct ls_kernel *kernel);

/* The size of the module's variables in constant space. */
size_t ls_kernel_constant_bytes(const struct ls_kernel *kernel);

/* Compiles the kernel for a block shape, unless that has been done. */
ls_status ls_kernel_code(const struct ls_kernel *kernel, const uint32_t block[3],
                         const struct ls_code **code);

#endif
