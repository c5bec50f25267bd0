/* symbol.h: kernels and variables by their addresses in host code, which is how a program that
 * carries its own device code names them. All of this works before main, and starts no device. */
#ifndef LS_SYMBOL_H
#define LS_SYMBOL_H

#include "runtime/core/module.h"

struct ls_binary; /* the device code of one executable, library or object file */

ls_status ls_binary_register(enum ls_vendor vendor, const void *image, struct ls_binary **binary);

/* Waits for all devices first, so that a program's last kernels run although it never waits. */
void ls_binary_unregister(struct ls_binary *binary);

/* Several binaries may register one address, as they do for a template. The first one counts. */
ls_status ls_symbol_add_function(struct ls_binary *binary, const void *host, const char *name);
ls_status ls_symbol_add_variable(struct ls_binary *binary, const void *host, const char *name);

/* Allocates a managed variable, and stores its address at `host`. */
ls_status ls_symbol_add_managed(struct ls_binary *binary, void **host, const char *name,
                                const void *initial, size_t size, size_t alignment);

/* The reference is the caller's. */
ls_status ls_symbol_function(const void *host, struct ls_function **function);
ls_status ls_symbol_variable(const void *host, struct ls_device *device,
                             struct ls_variable *variable);

/* The calls that register have no result, so a failure is printed. */
void ls_report_registration(ls_status status, const char *what);

/* The address of some bytes of a variable. */
ls_status ls_variable_part(struct ls_variable variable, size_t offset, size_t bytes,
                           void **address);

#endif
