/* catalog.c: loads the modules of cases, and spreads their tables out into named cases. */
#include "conformance/catalog.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ONLY_SOME = ONLY_HIP | ONLY_MUSA | ONLY_CUDA };

/* Those of the module that is being loaded. */
static const struct ls_table **tables;
static size_t table_count;

static struct ls_catalog loaded;

void
ls_case_enter(const struct ls_table *table)
{
    tables = ls_grow(tables, table_count, sizeof(void *));
    tables[table_count++] = table;
}

static int
compare_tables(const void *a, const void *b)
{
    const struct ls_table *left = *(const struct ls_table *const *)a;
    const struct ls_table *right = *(const struct ls_table *const *)b;
    int order = strcmp(left->suite, right->suite);
    return order ? order : strcmp(left->name, right->name);
}

/* `test` has a row of each axis before this one, and `name` their names. */
static void
spread(struct ls_case test, size_t axis, const char *name)
{
    const struct ls_axis *along = &test.table->axes[axis];
    if (axis == LS_MOST_AXES || !along->rows) {
        test.name = ls_format("%s", name);
        loaded.cases = ls_grow(loaded.cases, loaded.count, sizeof test);
        loaded.cases[loaded.count++] = test;
        return;
    }
    for (size_t i = 0; i < along->count; i++) {
        test.rows[axis] = (const char *)along->rows + i * along->stride;
        char *longer = ls_format("%s/%s", name, *(const char *const *)test.rows[axis]);
        /* A name is one word, on a command line and in an expectations file. */
        for (char *space; (space = strpbrk(longer, " \t\n"));)
            *space = '_';
        spread(test, axis + 1, longer);
        free(longer);
    }
}

static void
add_tables(const struct ls_family *family, enum ls_case_vendor vendor)
{
    if (table_count)
        qsort(tables, table_count, sizeof(void *), compare_tables);
    for (size_t i = 0; i < table_count; i++) {
        unsigned only = tables[i]->traits & ONLY_SOME;
        if (only && !(only & (unsigned)ONLY_HIP << vendor))
            continue;
        char *name = ls_format("%s%s/%s", family->prefix, tables[i]->suite, tables[i]->name);
        spread((struct ls_case){.family = family, .table = tables[i]}, 0, name);
        free(name);
    }
    table_count = 0;
}

static int
compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool
has_unique_names(char *problem)
{
    const char **names = ls_zeros(loaded.count, sizeof *names);
    for (size_t i = 0; i < loaded.count; i++)
        names[i] = loaded.cases[i].name;
    qsort(names, loaded.count, sizeof *names, compare_names);
    size_t i = 1;
    while (i < loaded.count && strcmp(names[i - 1], names[i]) != 0)
        i++;
    if (i < loaded.count)
        snprintf(problem, LS_PROBLEM_SIZE, "two cases are named %s", names[i]);
    free(names);
    return i >= loaded.count;
}

/* A bundle has only the modules for which the machine has headers. */
bool
ls_catalog_load(const struct ls_subject *subject, struct ls_catalog *catalog, char *problem)
{
    const struct ls_stack *vendor = subject->backend->vendor;
    for (size_t i = 0; i < sizeof vendor->families / sizeof *vendor->families; i++) {
        const struct ls_family *family = &vendor->families[i];
        if (!family->module)
            break;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/lib/lockstep/conformance/%s.so", subject->prefix,
                 family->module);
        if (access(path, F_OK) == 0 && !dlopen(path, RTLD_NOW)) {
            snprintf(problem, LS_PROBLEM_SIZE, "%s", dlerror());
            return false;
        }
        add_tables(family, vendor->id);
    }
    *catalog = loaded;
    if (!loaded.count)
        snprintf(problem, LS_PROBLEM_SIZE, "no cases were built for the back end %s", vendor->name);
    return loaded.count && has_unique_names(problem);
}
