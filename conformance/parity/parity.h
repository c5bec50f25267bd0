/* parity.h: the parts of lockstep-parity. Each ends the program if its file is bad. */
#ifndef LS_CONFORMANCE_PARITY_H
#define LS_CONFORMANCE_PARITY_H

#include "conformance/report/report.h"

/* read.c: a JSON report or a text report. Its cases come sorted by name. */
struct ls_report ls_read_report(const char *path);

/* expectations.c */
struct ls_expectation {
    const char *pattern, *reason;
    size_t uses;
};

struct ls_expectations {
    struct ls_expectation *list;
    size_t count;
};

void ls_read_expectations(const char *path, struct ls_expectations *expectations);
/* Why the case may differ. NULL if it may not. */
const char *ls_explain(struct ls_expectations *expectations, const char *name);

#endif
