/* handlers.h: keeps our handler of SIGSEGV and SIGBUS ahead of the program's, whenever that is
 * installed. */
#ifndef LS_EXEC_HANDLERS_H
#define LS_EXEC_HANDLERS_H

#include <signal.h>
#include <stdbool.h>

/* Returns whether the signal was ours. Any other goes where it would have gone without us. */
typedef bool ls_fault_handler(siginfo_t *info, void *context);

/* It asks the system, unless this thread has just done so many times. */
void ls_put_handler_first(ls_fault_handler *handler);

bool ls_handler_is_first(void);

#endif
