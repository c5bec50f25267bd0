/* services.h: what device code can ask of the host. Shared by the device library, which calls
 * ls_service(which, a, b, c, d), and runtime/exec, which answers. */
#ifndef LS_SERVICES_H
#define LS_SERVICES_H

#include <stdint.h>

enum ls_service {
    LS_SERVICE_PRINTF_BEGIN,  /* (to stderr?) -> message */
    LS_SERVICE_PRINTF_WORD,   /* (message, 64 bits): an integer, a pointer or a double */
    LS_SERVICE_PRINTF_STRING, /* (message, address): the format first, then each %s */
    LS_SERVICE_PRINTF_END,    /* (message) -> characters written */
    LS_SERVICE_MALLOC,        /* (bytes) -> address or 0 */
    LS_SERVICE_FREE,          /* (address) */
    LS_SERVICE_CLOCK,         /* () -> nanoseconds of CLOCK_MONOTONIC */
    LS_SERVICE_ASSERT,        /* (expression, file, line, function); does not return */
    LS_SERVICE_TRAP,          /* (reason, or 0); does not return */
    LS_SERVICE_MULTI_GRID,    /* () -> address of the launch's struct ls_multi_grid, or 0 */
    /* (message, address): the arguments lie there, each aligned. The message then ends with their
     * number, not with its length. */
    LS_SERVICE_PRINTF_PACKED,
    LS_SERVICE_GRID_NUMBER,    /* () -> a number that no other grid has */
    LS_SERVICE_GRID_WORKSPACE, /* () -> address of some zeroed words, if the grid is cooperative */
    LS_SERVICE_NAMED_BARRIER,  /* (number, threads, this warp's votes, wait?) -> all the votes */
};

enum { LS_NAMED_BARRIERS = 16 };

/* One grid's view of a cooperative launch on several devices. */
struct ls_multi_grid {
    uint32_t rank, count;           /* of grids */
    uint64_t first_thread, threads; /* ranks among the threads of all grids */
    uint64_t *arrivals;             /* at barriers, counted by all grids together; starts at 0 */
};

/* Set in `arrivals` by a grid that has failed, for which the others would wait for ever. */
#define LS_GRID_FAILED (1ull << 63)

#endif
