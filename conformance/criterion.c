/* criterion.c: makes each of HIP's own cases a Criterion test of this build's library, under its
 * own name. */
#include "conformance/catalog.h"

#include <criterion/criterion.h>

#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 60 };

struct registration {
    struct criterion_test test;
    struct criterion_test_extra_data data;
};

static struct ls_subject subject;

static struct ls_catalog
load_cases(void)
{
    char problem[LS_PROBLEM_SIZE];
    struct ls_catalog catalog;
    subject = (struct ls_subject){.backend = ls_backend_named("hip"), .prefix = LS_BUILD_PREFIX};
    if (!ls_catalog_load(&subject, &catalog, problem)) {
        fprintf(stderr, "%s\n", problem);
        exit(EXIT_FAILURE);
    }
    return catalog;
}

/* Criterion starts a new process for each test, in which only the test's name is left. */
static void
run_current_case(void)
{
    char name[512];
    snprintf(name, sizeof name, "%s/%s", criterion_current_test->category,
             criterion_current_test->name);
    struct ls_catalog catalog = load_cases();
    const struct ls_case *found = NULL;
    for (size_t i = 0; i < catalog.count; i++)
        if (strcmp(catalog.cases[i].name, name) == 0)
            found = &catalog.cases[i];
    cr_assert_not_null(found);

    enum ls_outcome verdict = ls_case_run(found, &subject, NULL);
    if (verdict == LS_SKIPPED)
        cr_skip_test();
    cr_assert_eq(verdict, LS_PASSED, "its failures are on stderr");
}

static void
enter_test(void)
{
    criterion_internal_test_setup();
    criterion_internal_test_main(run_current_case);
    criterion_internal_test_teardown();
}

static void
register_case(struct criterion_test_set *tests, const struct ls_case *test,
              struct registration *registration)
{
    registration->data = (struct criterion_test_extra_data){.lang_ = CR_LANG_C,
                                                            .kind_ = CR_TEST_NORMAL,
                                                            .identifier_ = test->name,
                                                            .file_ = __FILE__,
                                                            .line_ = __LINE__,
                                                            .timeout = TIMEOUT_SECONDS};
    registration->test = (struct criterion_test){strchr(test->name, '/') + 1, test->table->suite,
                                                 enter_test, &registration->data};
    criterion_register_test(tests, &registration->test);
}

int
main(int argc, char **argv)
{
    static struct registration *registrations;
    struct criterion_test_set *tests = criterion_initialize();
    struct ls_catalog catalog = load_cases();
    registrations = calloc(catalog.count, sizeof *registrations);
    if (!registrations)
        abort();
    for (size_t i = 0; i < catalog.count; i++)
        if (!*catalog.cases[i].family->prefix)
            register_case(tests, &catalog.cases[i], &registrations[i]);

    bool passed = !criterion_handle_args(argc, argv, true) || criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
