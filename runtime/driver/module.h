/* module.h: what the calls about modules and those about libraries have in common. */
#ifndef LS_CU_MODULE_H
#define LS_CU_MODULE_H

#include "runtime/core/module.h"
#include "runtime/driver/driver.h"

/* The device on which to answer for the code of a context. Code of no context, with 0, is the same
 * on all, so the current one serves, or else the first. */
ls_status ls_cu_device_of_code(ls_handle context, struct ls_device **device);

/* The functions below are for a module that is open on that device, or can be. */

ls_status ls_cu_module_count(struct ls_module *module, struct ls_device *device,
                             unsigned int *count);

/* The reference is the caller's. */
ls_status ls_cu_module_function(struct ls_module *module, struct ls_device *device,
                                const char *name, struct ls_function **function);

/* Either result may be NULL. */
ls_status ls_cu_module_variable(struct ls_module *module, struct ls_device *device,
                                const char *name, CUdeviceptr *address, size_t *size);

/* The function of a kernel's handle, or of a function's that belongs to no context, which is how
 * the runtime API names kernels. The reference is the caller's. */
ls_status ls_cu_kernel_function(const void *handle, struct ls_function **function);

#endif
