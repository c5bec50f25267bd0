/* doctor.c: `lockstep doctor`, which tries the installation as a user would, and says what to fix.
 */
#include "base/profile.h"
#include "base/settings.h"
#include "jit/jit.h"
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A note is about something that only some uses need. */
enum verdict { FINE, NOTE, BROKEN };

static bool is_broken;

/* Each line of `detail` goes under the subject. */
static void
say(enum verdict verdict, const char *subject, const char *detail)
{
    static const char *const words[] = {"ok", "note", "BROKEN"};
    is_broken |= verdict == BROKEN;
    printf("%-7s%s\n", words[verdict], subject);
    for (size_t length; detail && *detail; detail += length + (detail[length] == '\n')) {
        length = strcspn(detail, "\n");
        printf("         %.*s\n", (int)length, detail);
    }
    fflush(stdout);
}

/* Whether a shell command succeeds, and the start of all that it prints. It finds this prefix in
 * $LOCKSTEP_PREFIX. */
static bool
succeeds(const char *command, char **output)
{
    enum { LONGEST = 1500 };
    static char text[LONGEST + 1];
    /* NOLINTNEXTLINE(bugprone-command-processor): the commands are our own constants */
    FILE *pipe = popen(ls_format("(%s) 2>&1", command), "re");
    if (!pipe)
        ls_die("cannot start a shell: %s", strerror(errno));
    text[fread(text, 1, LONGEST, pipe)] = '\0';
    while (!feof(pipe) && !ferror(pipe))
        (void)fgetc(pipe);
    *output = text;
    return pclose(pipe) == 0;
}

static bool
is_known_variable(const char *name)
{
    static const char *const others[] = {"LOCKSTEP_BUILD", "LOCKSTEP_CACHE_DIR", "LOCKSTEP_DEVICES",
                                         "LOCKSTEP_DUMP",  "LOCKSTEP_JOBS",      "LOCKSTEP_PREFIX"};
    bool known = false;
    for (enum ls_setting setting = 0; setting < LS_SETTING_COUNT; setting++)
        known |= strcmp(name, ls_setting_name(setting)) == 0;
    for (size_t i = 0; i < LS_COUNT_OF(others); i++)
        known |= strcmp(name, others[i]) == 0;
    return known;
}

static bool
examine_settings(void)
{
    for (char **entry = environ; *entry; entry++) {
        char *name = ls_format("%.*s", (int)strcspn(*entry, "="), *entry);
        if (ls_after(name, "LOCKSTEP_") && !is_known_variable(name))
            say(NOTE, ls_format("%s is no setting of Lockstep's", name),
                "`lockstep --help` lists them.");
        free(name);
    }
    char problem[256];
    const struct ls_profile *devices[LS_MAX_DEVICES];
    const char *list = ls_setting("LOCKSTEP_DEVICES");
    if (list && ls_profile_parse(list, devices, problem, sizeof problem) == 0)
        say(BROKEN, "LOCKSTEP_DEVICES", problem);
    else if (!ls_check_settings(problem, sizeof problem))
        say(BROKEN, "The settings", problem);
    else
        say(FINE, "The settings", NULL);
    return !is_broken;
}

static void
examine_cache(void)
{
    struct ls_jit_status status;
    char *output;
    ls_jit_status(&status);
    if (!status.cache_folder) {
        say(NOTE, "The kernel cache is off",
            "Every run compiles its kernels again. Set LOCKSTEP_CACHE_DIR to a folder.");
        return;
    }
    setenv("LOCKSTEP_CACHE_DIR", status.cache_folder, 1);
    if (succeeds("umask 077; mkdir -p \"$LOCKSTEP_CACHE_DIR\" &&"
                 "rm \"$(mktemp \"$LOCKSTEP_CACHE_DIR/trial.XXXXXX\")\"",
                 &output))
        say(FINE, ls_format("The kernel cache, in %s", status.cache_folder), NULL);
    else
        say(NOTE, "The kernel cache cannot be written",
            ls_format("%sEvery run compiles its kernels again. Set LOCKSTEP_CACHE_DIR to another "
                      "folder.",
                      output));
}

/* The loader looks in LD_LIBRARY_PATH before it follows a program's run path. */
static void
examine_library_path(void)
{
    static const char script[] = "IFS=:; for ours in \"$LOCKSTEP_PREFIX\"/lib/lib*.so.* "
                                 "\"$LOCKSTEP_PREFIX\"/lib/cuda/*.so.*; do"
                                 "  for folder in $LD_LIBRARY_PATH; do"
                                 "    found=${folder:-.}/${ours##*/};"
                                 "    [ -e \"$found\" ] || continue;"
                                 "    [ \"$found\" -ef \"$ours\" ] || echo \"$found\";"
                                 "    break;"
                                 "  done;"
                                 "done";
    char *others;
    if (succeeds(script, &others) && *others)
        say(NOTE, "LD_LIBRARY_PATH puts other libraries in place of Lockstep's",
            ls_format("%sStart programs with `lockstep run`, or take that folder out.", others));
}

/* With the cache off, so that the kernel's compiler is tried too. */
static void
examine_language(const char *name, const char *compiler, const char *api, const char *extension)
{
    static const char script[] =
        "cd \"$(mktemp -d)\" && trap 'rm -r \"$PWD\"' EXIT && cat >trial.%2$s <<'END' &&\n"
        "#include <stdio.h>\n"
        "__global__ void add(int *sum) { atomicAdd(sum, (int)sqrtf(threadIdx.x * threadIdx.x)); }\n"
        "int main() {\n"
        "    int *sum = 0, error = %3$sMallocManaged(&sum, sizeof *sum);\n"
        "    if (!error) *sum = 0, add<<<2, 100>>>(sum), error = %3$sGetLastError();\n"
        "    if (error || (error = %3$sDeviceSynchronize())) return !!printf(\"error %%d\\n\", "
        "error);\n"
        "    return *sum != 9900 && printf(\"the sum is %%d, not 9900\\n\", *sum);\n"
        "}\n"
        "END\n"
        "\"$LOCKSTEP_PREFIX\"/bin/%1$s trial.%2$s -o trial && LOCKSTEP_CACHE_DIR=off ./trial";
    char *output;
    bool works = succeeds(ls_format(script, compiler, extension, api), &output);
    say(works ? FINE : BROKEN, ls_format("Building and running a %s program", name),
        works ? NULL : output);
}

static void
examine_helper(const char *subject, const char *command, const char *advice)
{
    char *output;
    bool works = succeeds(command, &output);
    say(works ? FINE : NOTE, subject, works ? NULL : advice);
}

int
ls_command_doctor(char **words)
{
    if (*words)
        ls_die("doctor takes no arguments");
    setenv("LOCKSTEP_PREFIX", ls_prefix(), 1);
    printf("Lockstep %s, in %s\n", LOCKSTEP_VERSION, ls_prefix());
    if (examine_settings()) {
        examine_cache();
        examine_library_path();
        examine_language("HIP", "hipcc -include hip/hip_runtime.h", "hip", "hip");
        examine_language("MUSA", "mcc -lmusart", "musa", "mu");
        examine_language("CUDA", "lockstep-cc", "cuda", "cu");
    }
    examine_helper("gdb, for `lockstep debug`",
                   "gdb -batch -nx -ex 'python import gdb; gdb.Objfile.is_file'",
                   "It needs gdb 13 or later, with Python: install the package gdb.");
    examine_helper(
        "hipcc on PATH", "[ \"$(command -v hipcc)\" -ef \"$LOCKSTEP_PREFIX/bin/hipcc\" ]",
        ls_format("There is none, or it is another's. Build under `lockstep run`, or put\n"
                  "%s/bin first on PATH.",
                  ls_prefix()));
    return ls_finish_output() || is_broken;
}
