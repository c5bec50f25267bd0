/* symbol.c: a tree of symbols by host address. */
#include "runtime/core/symbol.h"

#include "base/util.h"
#include "runtime/core/fork.h"
#include "runtime/core/log.h"
#include "runtime/core/stream.h"

#include <dlfcn.h>
#include <link.h>
#include <search.h>
#include <stdlib.h>

struct symbol {
    const void *host;
    const char *name; /* in the binary */
    struct ls_binary *binary;
    struct ls_function *function; /* NULL for a variable */
    struct symbol *next_of_binary;
    struct symbol *next_at_address; /* only the first is in the tree */
};

struct ls_binary {
    struct ls_module *module;
    struct symbol *symbols;
    const void *image;
    bool is_used;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;
static atomic_bool is_exiting;

static int
compare_symbols(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)((const struct symbol *)a)->host;
    uintptr_t right = (uintptr_t)((const struct symbol *)b)->host;
    return (left > right) - (left < right);
}

static void
note_exit(void)
{
    is_exiting = true;
}

/* What is given to atexit now runs before the destructor that unregisters the binary. */
static struct symbol *
find_symbol(const void *host)
{
    struct symbol **node = tfind(&(struct symbol){.host = host}, &tree, compare_symbols);
    if (node && !(*node)->binary->is_used)
        (*node)->binary->is_used = atexit(note_exit) == 0;
    return node ? *node : NULL;
}

ls_status
ls_binary_register(enum ls_vendor vendor, const void *image, struct ls_binary **binary)
{
    LS_SCOPED struct ls_module *module = NULL;
    LS_TRY(ls_module_embed(vendor, image, &module));
    *binary = calloc(1, sizeof **binary);
    if (!*binary)
        return ls_fail_no_memory();
    (*binary)->module = ls_retain(module);
    (*binary)->image = image;
    return LS_OK;
}

static void
remove_symbol(struct symbol *symbol)
{
    LS_LOCK(&lock);
    struct symbol **link = tfind(symbol, &tree, compare_symbols);
    if (*link == symbol && !symbol->next_at_address) {
        tdelete(symbol, &tree, compare_symbols);
        return;
    }
    while (*link != symbol)
        link = &(*link)->next_at_address;
    *link = symbol->next_at_address;
}

/* A file's code is unregistered before the destructors of its own globals run, and they may launch
 * it. So it stays, unless its image is about to go. */
static bool
lasts_to_the_end(const void *image)
{
    Dl_info about;
    struct link_map *object;
    return dladdr1(image, &about, (void **)&object, RTLD_DL_LINKMAP) &&
           (is_exiting || !object->l_prev);
}

void
ls_binary_unregister(struct ls_binary *binary)
{
    if (ls_is_orphaned)
        return;
    ls_streams_drain_all();
    if (lasts_to_the_end(binary->image))
        return;
    while (binary->symbols) {
        struct symbol *symbol = binary->symbols;
        binary->symbols = symbol->next_of_binary;
        remove_symbol(symbol);
        ls_release(symbol->function);
        free(symbol);
    }
    ls_module_unload(((struct ls_object *)binary->module)->handle);
    ls_release(binary->module);
    free(binary);
}

static ls_status
add_symbol(struct ls_binary *binary, const void *host, const char *name,
           struct ls_function *function)
{
    struct symbol *symbol = malloc(sizeof *symbol);
    if (!symbol)
        return ls_fail_no_memory();
    LS_LOCK(&lock);
    *symbol = (struct symbol){host, name, binary, function, binary->symbols, NULL};
    struct symbol **link = tsearch(symbol, &tree, compare_symbols);
    if (!link) {
        free(symbol);
        return ls_fail_no_memory();
    }
    while (*link && *link != symbol)
        link = &(*link)->next_at_address;
    *link = symbol;
    binary->symbols = symbol;
    ls_retain(function);
    return LS_OK;
}

ls_status
ls_symbol_add_function(struct ls_binary *binary, const void *host, const char *name)
{
    LS_SCOPED struct ls_function *function = NULL;
    LS_TRY(ls_module_function(binary->module, name, true, &function));
    function->host = host;
    return add_symbol(binary, host, name, function);
}

ls_status
ls_symbol_add_variable(struct ls_binary *binary, const void *host, const char *name)
{
    return add_symbol(binary, host, name, NULL);
}

/* Host code reaches the variable through the pointer, so that is the address that it passes. */
ls_status
ls_symbol_add_managed(struct ls_binary *binary, void **host, const char *name, const void *initial,
                      size_t size, size_t alignment)
{
    *host = (void *)initial; /* the host may use it whatever becomes of the rest */
    LS_TRY(ls_module_add_managed(binary->module, name, initial, size, alignment, host));
    return add_symbol(binary, *host, name, NULL);
}

ls_status
ls_symbol_function(const void *host, struct ls_function **function)
{
    LS_LOCK(&lock);
    const struct symbol *symbol = find_symbol(host);
    if (!symbol || !symbol->function)
        return ls_fail(
            LS_INVALID_FUNCTION,
            "%p is not the address of a kernel, or the constructors of its file have yet to finish",
            host);
    *function = ls_retain(symbol->function);
    return LS_OK;
}

static ls_status
find_variable(const void *host, struct ls_module **module, const char **name)
{
    LS_LOCK(&lock);
    const struct symbol *symbol = find_symbol(host);
    if (!symbol || symbol->function)
        return ls_fail(LS_INVALID_SYMBOL, "%p is not the address of a device variable", host);
    *module = ls_retain(symbol->binary->module);
    *name = symbol->name;
    return LS_OK;
}

ls_status
ls_symbol_variable(const void *host, struct ls_device *device, struct ls_variable *variable)
{
    LS_SCOPED struct ls_module *module = NULL;
    const char *name;
    LS_TRY(find_variable(host, &module, &name));
    return ls_recode(ls_module_find_variable(module, device, name, variable), LS_NOT_FOUND,
                     LS_INVALID_SYMBOL);
}

void
ls_report_registration(ls_status status, const char *what)
{
    if (status != LS_OK)
        ls_say("%s could not be registered: %s", what, ls_reason());
}

ls_status
ls_variable_part(struct ls_variable variable, size_t offset, size_t bytes, void **address)
{
    if (offset > variable.size || bytes > variable.size - offset)
        return ls_fail(LS_INVALID_VALUE, "%zu bytes at offset %zu do not fit in a variable of %zu",
                       bytes, offset, variable.size);
    *address = (char *)variable.address + offset;
    return LS_OK;
}
