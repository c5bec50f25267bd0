/* catalog.h: the cases of a back end, for runners. */
#ifndef LS_CONFORMANCE_CATALOG_H
#define LS_CONFORMANCE_CATALOG_H

#include "conformance/case.h"
#include "conformance/report/report.h"

struct ls_case {
    const char *name; /* [FAMILY/]SUITE/NAME[/ROW]... */
    const struct ls_family *family;
    const struct ls_table *table;
    const void *rows[LS_MOST_AXES];
};

/* Sorted by family, suite and table. A table's rows keep their order. */
struct ls_catalog {
    struct ls_case *cases;
    size_t count;
};

/* Loads the modules of the back end's families. Call it once. */
bool ls_catalog_load(const struct ls_subject *subject, struct ls_catalog *catalog, char *problem);

/* Runs a case in this process. Failures go to stderr. `report` may be NULL. */
enum ls_outcome ls_case_run(const struct ls_case *test, const struct ls_subject *subject,
                            FILE *report);

#endif
