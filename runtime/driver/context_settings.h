/* context_settings.h: what programs set on a context only to read it back. */
#ifndef LS_CU_CONTEXT_SETTINGS_H
#define LS_CU_CONTEXT_SETTINGS_H

#include "runtime/driver/driver.h"

enum { LS_CU_PATH_BYTES = 1024 };

struct ls_cu_coredump {
    bool on_exception, trigger_host, lightweight, user_trigger;
    unsigned int generation_flags;
    char file[LS_CU_PATH_BYTES], pipe[LS_CU_PATH_BYTES];
};

struct ls_cu_context_settings {
    unsigned long long id; /* of the context's life for which they were made */
    size_t limits[CU_LIMIT_MAX];
    CUfunc_cache cache;
    struct ls_cu_coredump coredump;
};

/* What a context starts with. */
extern struct ls_cu_coredump ls_cu_global_coredump;

/* Those of the current context, for a caller that holds ls_cu_settings_lock. */
ls_status ls_cu_context_settings(struct ls_cu_context_settings **settings);

#endif
