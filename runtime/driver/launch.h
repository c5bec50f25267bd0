/* launch.h: the parts of a launch that streams and graphs share. */
#ifndef LS_CU_LAUNCH_H
#define LS_CU_LAUNCH_H

#include "runtime/core/launch.h"
#include "runtime/driver/driver.h"

/* What the device reports, and launch attributes must keep to. */
enum { LS_CU_SYNC_DOMAINS = 4, LS_CU_MAX_WINDOW_BYTES = 128 << 20 };

/* Makes the command for a launch in a context. `function` may also be a library's kernel, and takes
 * the place of the launch's own; `extra` may be NULL. After a failure the command holds nothing. */
ls_status ls_cu_launch_command(const struct ls_context *context, const void *function,
                               struct ls_launch launch, void **extra, struct ls_command *command);

/* The same, and it submits the command. */
ls_status ls_cu_launch(CUstream stream, const void *function, struct ls_launch launch,
                       void **extra);

/* These check values alone. */
ls_status ls_cu_valid_launch_attribute(CUlaunchAttributeID id, const CUlaunchAttributeValue *value);
ls_status ls_cu_valid_launch_config(const CUlaunchConfig *config);

#endif
