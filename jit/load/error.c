/* error.c: the errors of the JIT's side in the program's process. */
#include "jit/load/load.h"

#include <stdarg.h>
#include <stdio.h>

bool
ls_jit_fail(struct ls_jit_error *error, enum ls_jit_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    vsnprintf(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}
