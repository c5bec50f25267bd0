/* workspace.c: the temporary folder, its files, and the programs that run on them. */
#include "runtime/rtc/workspace.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char prefix[PATH_MAX];

/* The loader may hold a relative name, so this runs before the program can change folder. */
__attribute__((constructor)) static void
find_prefix(void)
{
    Dl_info self;
    if (dladdr(prefix, &self) && realpath(self.dli_fname, prefix))
        for (int depth = 0; depth < 2 && strrchr(prefix, '/'); depth++)
            *strrchr(prefix, '/') = '\0';
}

ls_status
ls_workspace_open(struct ls_workspace *space, struct ls_blob *log)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    LS_SCOPED_BLOB struct ls_blob path = {0};
    LS_TRY(ls_blob_print(&path, "%s/lockstep-rtc-XXXXXX", parent));
    if (!mkdtemp(path.bytes))
        return ls_fail_system(LS_SYSTEM_ERROR, "cannot make a folder in %s: %s", parent,
                              strerror(errno));
    *space = (struct ls_workspace){.folder = path.bytes, .log = log};
    path.bytes = NULL;
    return LS_OK;
}

static void
forget_words(struct ls_workspace *space)
{
    for (size_t i = 0; i < space->words.count; i++)
        free(space->words.items[i]);
    ls_list_clear(&space->words);
}

static int
remove_entry(const char *path, const struct stat *about, int type, struct FTW *place)
{
    (void)about, (void)type, (void)place;
    remove(path);
    return 0;
}

void
ls_workspace_close(struct ls_workspace *space)
{
    enum { OPEN_FOLDERS = 4 };
    if (space->folder)
        nftw(space->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(space->folder);
    forget_words(space);
}

/* Files. */

#define PATH_OF(space, name) path_of((char[PATH_MAX]){0}, space, name)

static const char *
path_of(char *path, const struct ls_workspace *space, const char *name)
{
    snprintf(path, PATH_MAX, "%s/%s", space->folder, name);
    return path;
}

ls_status
ls_workspace_write(const struct ls_workspace *space, const char *name, struct ls_blob contents)
{
    FILE *file = fopen(PATH_OF(space, name), "wbe");
    bool written = file && fwrite(contents.bytes, 1, contents.size, file) == contents.size;
    if ((file && fclose(file) != 0) || !written)
        return ls_fail_system(LS_SYSTEM_ERROR, "cannot write in %s: %s", space->folder,
                              strerror(errno));
    return LS_OK;
}

ls_status
ls_workspace_read(const struct ls_workspace *space, const char *name, struct ls_blob *contents)
{
    return ls_blob_append_file(contents, PATH_OF(space, name));
}

/* Commands. */

void
ls_workspace_word(struct ls_workspace *space, const char *format, ...)
{
    char *word;
    va_list arguments;
    va_start(arguments, format);
    if (ls_list_reserve(&space->words, 2) == LS_OK && vasprintf(&word, format, arguments) >= 0)
        ls_list_append(&space->words, word);
    else
        space->out_of_memory = true;
    va_end(arguments);
}

void
ls_workspace_file(struct ls_workspace *space, const char *before, const char *name)
{
    ls_workspace_word(space, "%s%s/%s", before, space->folder, name);
}

void
ls_workspace_installed(struct ls_workspace *space, const char *path_in_prefix)
{
    ls_workspace_word(space, "%s/%s", prefix, path_in_prefix);
}

void
ls_workspace_llvm(struct ls_workspace *space, const char *program)
{
    ls_workspace_word(space, "%s/%s", LOCKSTEP_LLVM_BINDIR, program);
}

/* Returns an errno value. */
static int
spawn(const struct ls_workspace *space, pid_t *child)
{
    static const char *const outputs[] = {[STDOUT_FILENO] = "stdout", [STDERR_FILENO] = "stderr"};
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    failure = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int file = STDOUT_FILENO; file <= STDERR_FILENO && !failure; file++)
        failure = posix_spawn_file_actions_addopen(&actions, file, PATH_OF(space, outputs[file]),
                                                   O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    char **words = (char **)space->words.items;
    words[space->words.count] = NULL;
    if (!failure)
        failure = posix_spawn(child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* A program that reaps all children takes the status from us. Then a failure shows when the
 * command's result is missing. */
static ls_status
run(const struct ls_workspace *space, struct ls_blob *output)
{
    if (space->out_of_memory)
        return ls_fail_no_memory();
    const char *program = space->words.items[0];
    pid_t child = 0;
    int status = 0, failure = spawn(space, &child);
    errno = failure;
    if (failure)
        return ls_fail_system(LS_NO_COMPILER, "cannot run %s: %s", program, strerror(failure));
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;

    LS_TRY(ls_workspace_read(space, "stdout", output ? output : space->log));
    LS_TRY(ls_workspace_read(space, "stderr", space->log));
    return status == 0 ? LS_OK : ls_fail(LS_COMPILATION_FAILED, "%s failed", program);
}

ls_status
ls_workspace_run(struct ls_workspace *space, struct ls_blob *output)
{
    ls_status status = run(space, output);
    forget_words(space);
    return status;
}

ls_status
ls_workspace_disassemble(struct ls_workspace *space, const char *name, struct ls_blob *text)
{
    ls_workspace_llvm(space, "llvm-dis");
    ls_workspace_word(space, "-o=-");
    ls_workspace_file(space, "", name);
    LS_TRY(ls_workspace_run(space, text));
    return text->size ? LS_OK : ls_fail(LS_COMPILATION_FAILED, "the result is not bitcode");
}

ls_status
ls_workspace_unbundle(struct ls_workspace *space, const char *bundle, bool is_archive,
                      const char *architecture, const char *result)
{
    ls_workspace_llvm(space, "clang-offload-bundler");
    ls_workspace_word(space, "--unbundle");
    ls_workspace_word(space, "--type=%s", is_archive ? "a" : "o");
    ls_workspace_word(space, "--targets=hip-amdgcn-amd-amdhsa--%s", architecture);
    ls_workspace_file(space, "--input=", bundle);
    ls_workspace_file(space, "--output=", result);
    return ls_workspace_run(space, NULL);
}
