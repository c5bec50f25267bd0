/* shell.h: runs commands as a user would, each test in an empty folder of its own.
 *
 * Commands find the build's programs on PATH, and these variables: $BUILD, $PROGRAMS and $PROJECTS
 * (the folders of that name here), $CC, $CMAKE, and $LLVM (where stock clang lies).
 */
#ifndef LS_TESTS_SHELL_H
#define LS_TESTS_SHELL_H

#include <criterion/criterion.h>

/* A suite's .init and .fini. */
void enter_scratch_folder(void);
void leave_scratch_folder(void);

/* Each stops the test unless the command ends as its name says. It returns the standard output and
 * error together, which last until the next call. */
const char *succeeds(const char *command);
const char *fails(const char *command);

/* A command that copies caller.hip, callee.hip and module.hip here as .cu files, with `api` in
 * place of hip. */
#define PORT_PROGRAMS(api)                                                                         \
    "for name in caller callee module; do sed 's|hip/hip_|" api "_|; s|hip\\([A-Z]\\)|" api        \
    "\\1|g' \"$PROGRAMS/$name.hip\" >$name.cu; done"

/* The output must match a shell pattern as a whole. */
void expect_output(const char *output, const char *pattern);

#endif
