/* musa_version_query.c: prints the version of each part of the MUSA toolkit, as a name and a JSON
 * object. Under the name PART_version it prints that part alone. */
#include "tools/common/tool.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

int
main(int argc, char **argv)
{
    ls_answer_version(argv);
    if (argc > 1 && ls_matches(argv[1], "--help|-h")) {
        printf("Usage: %s\nPrints the version of MUSA that Lockstep stands in for.\n",
               program_invocation_short_name);
        return ls_finish_output();
    }
    static const char *const parts[] = {"musa_toolkits", "mcc", "musa_runtime"};
    const char *name = program_invocation_short_name;
    for (size_t i = 0; i < LS_COUNT_OF(parts); i++)
        if (!ls_matches(name, "*_version") || ls_after(name, parts[i]))
            printf("%s:\n{\n\t\"version\":\t\"%s\",\n\t\"git branch\":\t\"Lockstep\"\n}\n",
                   parts[i], LOCKSTEP_MUSA_VERSION);
    return ls_finish_output();
}
