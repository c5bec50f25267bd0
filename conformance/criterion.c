/* criterion.c: makes each case a Criterion test of this build's library, under its own name. */
#include "conformance/case.h"

#include <criterion/criterion.h>

#include <stdlib.h>
#include <string.h>

enum { TIMEOUT_SECONDS = 60 };

struct registration {
    struct criterion_test test;
    struct criterion_test_extra_data data;
};

/* Criterion starts a new process for each test, in which only the test's name is left. */
static void
run_current_case(void)
{
    static struct ls_subject subject;
    cr_assert(ls_subject_init(&subject, "hip", NULL, NULL, LS_BUILD_PREFIX));
    const struct ls_case *found = NULL;
    size_t count;
    const struct ls_case *const *cases = ls_cases(&count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(cases[i]->suite, criterion_current_test->category) == 0 &&
            strcmp(cases[i]->name, criterion_current_test->name) == 0)
            found = cases[i];
    cr_assert_not_null(found);

    enum ls_verdict verdict = ls_case_run(found, &subject, NULL);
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
    char *identifier = NULL;
    if (asprintf(&identifier, "%s/%s", test->suite, test->name) < 0)
        abort();
    registration->data = (struct criterion_test_extra_data){.lang_ = CR_LANG_C,
                                                            .kind_ = CR_TEST_NORMAL,
                                                            .identifier_ = identifier,
                                                            .file_ = __FILE__,
                                                            .line_ = __LINE__,
                                                            .timeout = TIMEOUT_SECONDS};
    registration->test =
        (struct criterion_test){test->name, test->suite, enter_test, &registration->data};
    criterion_register_test(tests, &registration->test);
}

int
main(int argc, char **argv)
{
    static struct registration *registrations;
    struct criterion_test_set *tests = criterion_initialize();
    size_t count;
    const struct ls_case *const *cases = ls_cases(&count);
    registrations = calloc(count, sizeof *registrations);
    if (!registrations)
        abort();
    for (size_t i = 0; i < count; i++)
        register_case(tests, cases[i], &registrations[i]);

    bool passed = !criterion_handle_args(argc, argv, true) || criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
