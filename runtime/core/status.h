/* status.h: how the core reports failure. A status says what kind of failure it was, and each front
 * end maps it to its vendor's code. The reason, in words, stays with the thread for the log. */
#ifndef LS_STATUS_H
#define LS_STATUS_H

#include <errno.h>

typedef enum ls_status {
    LS_OK,
    LS_NOT_READY,
    LS_NOT_SUPPORTED,
    LS_INVALID_VALUE,
    LS_NO_MEMORY,
    LS_SYSTEM_ERROR,
    LS_ILLEGAL_STATE,
    LS_NOT_INITIALIZED,
    LS_NOT_PERMITTED,
    LS_UNKNOWN,

    LS_INVALID_HANDLE, /* null, or not fit for this use */
    LS_STALE_HANDLE,   /* destroyed, invented, or of another kind */

    LS_NO_DEVICE,
    LS_INVALID_DEVICE,
    LS_INVALID_CONTEXT,
    LS_CONTEXT_DESTROYED,
    LS_CONTEXT_IN_USE,
    LS_UNSUPPORTED_LIMIT,
    LS_UNSUPPORTED_AFFINITY,
    LS_INVALID_RESOURCE_TYPE,
    LS_INVALID_RESOURCE_SPLIT,
    LS_PEER_UNSUPPORTED,
    LS_PEER_ALREADY_ENABLED,
    LS_PEER_NOT_ENABLED,

    LS_INVALID_POINTER,
    LS_INVALID_PITCH,
    LS_INVALID_DIRECTION,
    LS_NO_ACCESS,
    LS_ALREADY_REGISTERED,
    LS_NOT_REGISTERED,

    LS_FILE_NOT_FOUND,
    LS_INVALID_IMAGE,
    LS_INVALID_PTX,
    LS_NO_BINARY,
    LS_UNRESOLVED_SYMBOL,
    LS_NO_COMPILER,
    LS_COMPILATION_FAILED,
    LS_LINK_FAILED,
    LS_NOT_FOUND,
    LS_INVALID_SYMBOL,
    LS_INVALID_FUNCTION,

    LS_MISSING_CONFIGURATION,
    LS_INVALID_CONFIGURATION,
    LS_GRID_TOO_LARGE,
    LS_BLOCK_TOO_LARGE,
    LS_SHARED_TOO_LARGE,
    LS_BEYOND_LAUNCH_BOUNDS,
    LS_COOPERATIVE_TOO_LARGE,
    LS_INVALID_CLUSTER,

    LS_NO_GRAPHICS_CONTEXT,
    LS_MAP_FAILED,
    LS_ALREADY_MAPPED,
    LS_NOT_MAPPED,
    LS_NOT_MAPPED_AS_ARRAY,
    LS_NOT_MAPPED_AS_POINTER,

    LS_CAPTURE_UNSUPPORTED,
    LS_CAPTURE_INVALIDATED,
    LS_CAPTURE_MERGE,
    LS_CAPTURE_UNMATCHED,
    LS_CAPTURE_UNJOINED,
    LS_CAPTURE_IMPLICIT,
    LS_CAPTURE_WRONG_THREAD,
    LS_CAPTURED_EVENT,
    LS_CAPTURE_ISOLATION,
    LS_UPDATE_FAILED,
    LS_LOSSY_QUERY, /* the answer would leave out something that matters */

    /* A kernel's faults. They stay with the device, and only hipDeviceReset clears them. */
    LS_ILLEGAL_ADDRESS,
    LS_ASSERTION_FAILED,
    LS_LAUNCH_FAILED,
    LS_LAUNCH_TIMED_OUT,
    LS_LAUNCH_OUT_OF_RESOURCES,

    LS_STATUS_COUNT
} ls_status;

void ls_set_reason(const char *format, ...) __attribute__((format(printf, 1, 2), cold));

/* Why the calling thread's latest failure happened. */
const char *ls_reason(void);
void ls_forget_reason(void);

/* Notes the reason and gives the status: `return ls_fail(LS_NO_MEMORY, "...", ...)`. */
#define ls_fail(status, ...) (ls_set_reason(__VA_ARGS__), (ls_status)(status))

/* The same after a call that has set errno, unless that says that memory ran out. */
#define ls_fail_system(status, ...) ls_fail(errno == ENOMEM ? LS_NO_MEMORY : (status), __VA_ARGS__)

#define ls_fail_no_memory() ls_fail(LS_NO_MEMORY, "the host is out of memory")

/* Returns from the calling function if `call` fails. */
#define LS_TRY(call)                                                                               \
    do {                                                                                           \
        ls_status tried = (call);                                                                  \
        if (tried != LS_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

/* Returns from the calling function if an argument is NULL. */
#define LS_REQUIRE(pointer)                                                                        \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return ls_fail(LS_INVALID_VALUE, "%s is NULL", #pointer);                              \
    } while (0)

/* For a call whose vendor gives one failure a code of its own. The reason stays. */
static inline ls_status
ls_recode(ls_status status, ls_status from, ls_status to)
{
    return status == from ? to : status;
}

#endif
