/* function.h: functions, for the calls of other families that take one. */
#ifndef LS_CU_FUNCTION_H
#define LS_CU_FUNCTION_H

#include "runtime/core/module.h"
#include "runtime/driver/driver.h"

/* The function of a handle that may also be a library's kernel. The reference is the caller's. */
ls_status ls_cu_function(const void *handle, struct ls_function **function);

/* The function on the device that it was loaded for. The kernel has a reference to it. */
ls_status ls_cu_resolve(struct ls_function *function, struct ls_kernel *kernel);

/* The same, for a handle that must be a function's. */
ls_status ls_cu_kernel_of(CUfunction handle, struct ls_kernel *kernel);

void ls_cu_release_kernel(struct ls_kernel *kernel);

/* Marks such a kernel, whose reference is then given up at the end of its block. */
#define LS_SCOPED_KERNEL __attribute__((cleanup(ls_cu_release_kernel)))

ls_status ls_cu_get_attribute(const struct ls_kernel *kernel, CUfunction_attribute attribute,
                              int *value);
ls_status ls_cu_set_attribute(const struct ls_kernel *kernel, CUfunction_attribute attribute,
                              int value);

enum { LS_CU_OLD_ARGUMENT_BYTES = 4096 };

/* What a program has set on a function. ls_cu_settings_lock guards it. */
struct ls_cu_function_settings {
    unsigned given; /* the attributes, a bit each, that have a value below */
    int attributes[CU_FUNC_ATTRIBUTE_MAX];

    /* For launches of the first kind. */
    uint32_t block[3], shared_bytes;
    unsigned char arguments[LS_CU_OLD_ARGUMENT_BYTES];
};

ls_status ls_cu_function_settings(struct ls_function *function,
                                  struct ls_cu_function_settings **settings);

#endif
