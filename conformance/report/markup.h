/* markup.h: what the XML and HTML reports share. */
#ifndef LS_CONFORMANCE_MARKUP_H
#define LS_CONFORMANCE_MARKUP_H

#include "base/markup.h"
#include "conformance/report/report.h"

/* What is notable about a case, a line for each record. */
void ls_markup_records(FILE *out, const struct ls_result *result);

/* The suite that begins at this case, as a report of its own. The caller frees `*name`. */
struct ls_report ls_suite_at(const struct ls_report *report, size_t first, char **name);

#endif
