/* registration.c: what the constructors and destructors of nvcc and of our compilers call for a
 * program's own device code. They have no result, so a failure is printed, and the symbol stays
 * unknown. */
#include "jit/jit.h"
#include "runtime/core/log.h"
#include "runtime/core/symbol.h"
#include "runtime/rt/rt.h"

#include <stdlib.h>

enum { CLANG_MAGIC = 0x48495046, NVCC_MAGIC = 0x466243b1, LINKED = 2 };

struct wrapper {
    uint32_t magic, version;
    const void *image;
    const void *const *parts; /* of nvcc's LINKED version: its files' images, and then NULL */
};

/* nvcc leaves a managed variable's first value in the device code. Reading that is put off until
 * host code first uses such a variable. */
struct managed {
    void **host;
    const char *name;
    struct managed *next;
};

struct unit {
    struct ls_binary *binary;
    struct managed *unresolved;
    char *joined; /* the image, if it was made here */
};

struct unit *register_binary(const struct wrapper *wrapper) LS_RT_EXPORT(__, RegisterFatBinary);
void finish_binary(struct unit *unit) LS_RT_EXPORT(__, RegisterFatBinaryEnd);
void unregister_binary(struct unit *unit) LS_RT_EXPORT(__, UnregisterFatBinary);
char resolve_managed(struct unit *unit) LS_RT_EXPORT(__, InitModule);

/* Callers pass further arguments, which say nothing that the device code does not. */
void register_function(struct unit *unit, const void *host, const char *symbol, const char *name)
    LS_RT_EXPORT(__, RegisterFunction);
void register_variable(struct unit *unit, const void *host, const char *symbol, const char *name)
    LS_RT_EXPORT(__, RegisterVar);
void register_managed(struct unit *unit, void **host, const char *symbol, const char *name)
    LS_RT_EXPORT(__, RegisterManagedVar);

/* Clang's managed variables come with their first value. */
void register_managed_pointer(struct unit *unit, void **host, const void *initial, const char *name,
                              size_t size, unsigned alignment)
    LS_RT_EXPORT(__, RegisterManagedPointer);

/* nvcc -rdc links only machine code. The PTX stays with each file. */
static ls_status
join_parts(const void *const *parts, char **joined)
{
    size_t count = 0;
    while (parts[count])
        count++;
    struct ls_link_input *inputs = calloc(count + 1, sizeof *inputs);
    if (!inputs)
        return ls_fail_no_memory();
    for (size_t i = 0; i < count; i++)
        inputs[i].image = parts[i];
    const struct ls_profile *profile = ls_profile_default(LS_RT_VENDOR);
    struct ls_jit_error error;
    *joined = ls_image_join(inputs, count,
                            (struct ls_target){profile->architecture, profile->warp_size}, &error);
    free(inputs);
    return *joined ? LS_OK : ls_jit_failure(&error);
}

static ls_status
fill_unit(struct unit *unit, const struct wrapper *wrapper)
{
    if (!wrapper || (wrapper->magic != CLANG_MAGIC && wrapper->magic != NVCC_MAGIC) ||
        !wrapper->image)
        return ls_fail(LS_INVALID_IMAGE, "its header is not that of a fat binary");
    if (wrapper->magic == NVCC_MAGIC && wrapper->version == LINKED && wrapper->parts)
        LS_TRY(join_parts(wrapper->parts, &unit->joined));
    return ls_binary_register(LS_RT_VENDOR, unit->joined ? unit->joined : wrapper->image,
                              &unit->binary);
}

static void
free_unit(struct unit *unit)
{
    if (unit)
        free(unit->joined);
    free(unit);
}

struct unit *
register_binary(const struct wrapper *wrapper)
{
    struct unit *unit = calloc(1, sizeof *unit);
    ls_status status = unit ? fill_unit(unit, wrapper) : ls_fail_no_memory();
    ls_report_registration(status, "the program's device code");
    if (status == LS_OK)
        return unit;
    free_unit(unit);
    return NULL;
}

/* Each symbol is complete when it is registered. */
void
finish_binary(struct unit *unit)
{
    (void)unit;
}

static struct managed *
drop_first(struct managed *managed)
{
    struct managed *next = managed->next;
    free(managed);
    return next;
}

void
unregister_binary(struct unit *unit)
{
    if (!unit)
        return;
    ls_binary_unregister(unit->binary);
    for (struct managed *managed = unit->unresolved; managed;)
        managed = drop_first(managed);
    free_unit(unit);
}

void
register_function(struct unit *unit, const void *host, const char *symbol, const char *name)
{
    (void)symbol;
    if (unit)
        ls_report_registration(ls_symbol_add_function(unit->binary, host, name), name);
}

void
register_variable(struct unit *unit, const void *host, const char *symbol, const char *name)
{
    (void)symbol;
    if (unit)
        ls_report_registration(ls_symbol_add_variable(unit->binary, host, name), name);
}

void
register_managed_pointer(struct unit *unit, void **host, const void *initial, const char *name,
                         size_t size, unsigned alignment)
{
    if (unit)
        ls_report_registration(
            ls_symbol_add_managed(unit->binary, host, name, initial, size, alignment), name);
}

void
register_managed(struct unit *unit, void **host, const char *symbol, const char *name)
{
    if (!unit)
        return;
    struct managed *managed = malloc(sizeof *managed);
    if (!managed) {
        ls_report_registration(ls_fail_no_memory(), name);
        return;
    }
    *managed = (struct managed){host, name, unit->unresolved};
    unit->unresolved = managed;
    register_variable(unit, host, symbol, name);
}

/* Host code reaches the variable through the pointer, so that is the address that it passes. */
static ls_status
resolve(struct unit *unit, const struct managed *managed)
{
    if (ls_rt_start_context() != cudaSuccess || ls_rt_symbol(managed->host, 0, 0, managed->host))
        return LS_INVALID_SYMBOL;
    return ls_symbol_add_variable(unit->binary, *managed->host, managed->name);
}

char
resolve_managed(struct unit *unit)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (!unit)
        return 0;
    LS_LOCK(&lock);
    ls_log_enter();
    for (; unit->unresolved; unit->unresolved = drop_first(unit->unresolved)) {
        const struct managed *managed = unit->unresolved;
        ls_report_registration(resolve(unit, managed), managed->name);
    }
    ls_log_leave();
    return 1;
}
