/* common.h: what the cases of every API use. Each family has its own helpers beside it. */
#ifndef LS_CONFORMANCE_COMMON_H
#define LS_CONFORMANCE_COMMON_H

#include "conformance/case.h"

#include <errno.h>
#include <semaphore.h>

/* The list of pointers that a launch takes. */
#define ARGUMENTS(...) ((void *[]){__VA_ARGS__})

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { NO_SUCH_DEVICE = 1000 };

static inline void
need_legacy_stream(void)
{
    if (!ls_case_subject()->backend->null_is_legacy_stream)
        ls_case_skip("it is about the null stream");
}

/* A host function that holds up its stream until the gate is opened. */
static inline void
wait_at_gate(void *gate)
{
    while (sem_wait(gate) != 0 && errno == EINTR)
        ;
}

static inline void
open_gate(sem_t *gate)
{
    sem_post(gate);
}

#endif
