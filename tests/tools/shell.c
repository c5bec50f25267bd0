/* shell.c: runs the commands of the tools' tests. */
#include "tests/tools/shell.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = BUILD_FOLDER "/tests/tools/scratch-XXXXXX";

static const char *
run(const char *command, int *status)
{
    static char output[1 << 16];
    cr_assert_eq(setenv("COMMAND", command, 1), 0);
    /* NOLINTNEXTLINE(bugprone-command-processor): running commands is the purpose. */
    FILE *pipe = popen("exec 2>&1 </dev/null; PATH=\"$BUILD/bin:$PATH\"; eval \"$COMMAND\"", "r");
    cr_assert_not_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    while (!feof(pipe) && !ferror(pipe))
        fgetc(pipe);
    *status = pclose(pipe);
    return output;
}

const char *
succeeds(const char *command)
{
    int status;
    const char *output = run(command, &status);
    cr_assert_eq(status, 0, "%s\nfailed:\n%s", command, output);
    return output;
}

const char *
fails(const char *command)
{
    int status;
    const char *output = run(command, &status);
    /* A shell reports death by a signal as 128 or more. */
    cr_assert(WIFEXITED(status) && WEXITSTATUS(status) > 0 && WEXITSTATUS(status) < 128,
              "%s\nshould have ended with an error:\n%s", command, output);
    return output;
}

void
expect_output(const char *output, const char *pattern)
{
    cr_expect_eq(fnmatch(pattern, output, 0), 0, "%s\nprinted:\n%s\nwhich does not match:\n%s",
                 getenv("COMMAND"), output, pattern);
}

void
enter_scratch_folder(void)
{
    static const char *const unset[] = {
        "LOCKSTEP_DEVICES",    "LOCKSTEP_ISA",  "HCC_AMDGPU_TARGET",
        "HIP_CLANG_PATH",      "HIPCC_VERBOSE", "HIPCC_COMPILE_FLAGS_APPEND",
        "HIP_VISIBLE_DEVICES", "HIPCXX",        "HIPCC_LINK_FLAGS_APPEND",
        "LD_LIBRARY_PATH",     "ROCM_PATH",     "CUDA_VISIBLE_DEVICES",
    };
    for (size_t i = 0; i < sizeof unset / sizeof *unset; i++)
        unsetenv(unset[i]);
    setenv("BUILD", BUILD_FOLDER, 1);
    setenv("PROGRAMS", SOURCE_FOLDER "/programs", 1);
    setenv("PROJECTS", SOURCE_FOLDER "/projects", 1);
    setenv("CC", C_COMPILER, 1);
    setenv("LLVM", LLVM_FOLDER, 1);
    const char *cmake = getenv("LOCKSTEP_TEST_CMAKE");
    setenv("CMAKE", cmake ? cmake : CMAKE_PROGRAM, 1);

    cr_assert_not_null(mkdtemp(scratch));
    cr_assert_eq(chdir(scratch), 0);
}

void
leave_scratch_folder(void)
{
    setenv("SCRATCH", scratch, 1);
    succeeds("cd / && rm -r \"$SCRATCH\"");
}
